//! Exact odds of a whole expression.

use std::ops::Range;

use num_bigint::BigUint;
use num_rational::Rational64;

use super::distribution::{Distribution, Odds};
use super::expr::{Dice, DiceError, DiceExpr, DiceKind, NamedNumbers};
use super::pool::Pool;
use super::pool_odds::pool_odds;

/// About a second of work.
const BUDGET: u64 = 12_000_000;
/// What a step on a sorted map costs, against one on an array.
pub(super) const MAP_STEP: u64 = 10;

pub(super) struct Budget(u64);

impl Budget {
    pub fn spend(&mut self, work: u64, span: &Range<usize>) -> Result<(), DiceError> {
        let refusal =
            || DiceError::new(span, "this has too many outcomes to work out exactly: use fewer or smaller dice");
        self.0 = self.0.checked_sub(work).ok_or_else(refusal)?;
        Ok(())
    }
}

impl Dice {
    /// The exact odds of each total. `names` gives each named number.
    pub fn odds(&self, names: &dyn Fn(&str) -> Option<i64>) -> Result<Odds, DiceError> {
        self.odds_counting(names, &mut 0)
    }

    /// The same, adding to `work` what it has taken. About 12,000,000 take a second.
    pub(crate) fn odds_counting(&self, names: NamedNumbers, work: &mut u64) -> Result<Odds, DiceError> {
        let mut budget = Budget(BUDGET);
        let totals = distribution(self.reading(names), names, &mut budget);
        *work += BUDGET - budget.0;
        let totals = totals?;
        if let Some(fraction) = totals.weights.keys().find(|total| !total.is_integer()) {
            let span = self.bare_division.as_ref().unwrap_or(&self.root.span);
            return Err(DiceError::new(
                span,
                format!("this can give {fraction}: put floor(...) or ceil(...) around it"),
            ));
        }
        Ok(Odds(totals.map(|total| total.to_integer())))
    }
}

fn distribution(
    expr: &DiceExpr,
    names: NamedNumbers,
    budget: &mut Budget,
) -> Result<Distribution<Rational64>, DiceError> {
    Ok(match &expr.kind {
        DiceKind::Number(number) => Distribution::certain(*number),
        DiceKind::Name(name) => Distribution::certain(expr.look_up(name, names)?),
        DiceKind::Unary(unary, operand) => distribution(operand, names, budget)?.map(|value| unary.apply(value)),
        DiceKind::Binary(binary, left, right) => {
            let (left, right) = (distribution(left, names, budget)?, distribution(right, names, budget)?);
            budget.spend((left.weights.len() * right.weights.len()) as u64 * MAP_STEP, &expr.span)?;
            let mut combined = Distribution::empty(&left.total * &right.total);
            for (a, a_weight) in &left.weights {
                for (b, b_weight) in &right.weights {
                    combined.add(binary.apply(*a, *b, &expr.span)?, a_weight * b_weight);
                }
            }
            combined
        }
        DiceKind::Pool(pool) => {
            let (counts, sizes) =
                (distribution(&pool.count, names, budget)?, distribution(&pool.sides, names, budget)?);
            let (selections, mut parts) = (selections(pool, names, budget)?, Vec::new());
            for (count, count_weight) in &counts.weights {
                for (sides, sides_weight) in &sizes.weights {
                    let (count, faces) = (pool.checked_count(*count)?, pool.checked_faces(*sides, &expr.span)?);
                    for (chosen, chosen_weight) in &selections {
                        let totals = pool_odds(pool, count, faces, chosen, budget, &expr.span)?;
                        parts.push((count_weight * sides_weight * chosen_weight, totals));
                    }
                }
            }
            Distribution::mix(parts).map(Rational64::from)
        }
    })
}

/// Every way in which the counts to keep and drop can come out, with its weight.
fn selections(pool: &Pool, names: NamedNumbers, budget: &mut Budget) -> Result<Vec<(Vec<usize>, BigUint)>, DiceError> {
    let mut ways = vec![(Vec::new(), BigUint::from(1u8))];
    for select in &pool.selects {
        let (counts, mut longer) = (distribution(&select.count, names, budget)?, Vec::new());
        budget.spend((ways.len() * counts.weights.len()) as u64 * MAP_STEP, &select.count.span)?;
        for (count, count_weight) in &counts.weights {
            let count = select.checked_count(*count)?;
            longer.extend(
                ways.iter().map(|(earlier, weight)| ([&earlier[..], &[count]].concat(), weight * count_weight)),
            );
        }
        ways = longer;
    }
    Ok(ways)
}
