//! Reads a pool of dice: the kind of die, and each modifier after it.

use std::ops::Range;

use pest::iterators::Pair;

use super::expr::{DiceError, DiceExpr, DiceKind, Relation};
use super::notes;
use super::parse::{D66, DiceBuilder, Rule, integer, relation, span_of};
use super::pool::{DieKind, Explosion, FaceTest, MOST_SIDES, Pool, Rerolls, Select};

const USUAL_EXPLOSIONS: u32 = 9;
const MOST_EXPLOSIONS: i64 = 100;

impl DiceBuilder<'_> {
    pub(super) fn pool(&mut self, count: DiceExpr, dice: Pair<Rule>, span: &Range<usize>) -> Result<Pool, DiceError> {
        let mut parts = dice.into_inner();
        let (die, sides) = self.die(parts.next().expect("dice have sides"))?;
        let (rerolls, selects) = (Rerolls::default(), Vec::new());
        let mut pool = Pool { count, sides, die, rerolls, explosion: None, floor: None, selects, successes: None };
        for modifier in parts.clone() {
            self.modify(&mut pool, modifier)?;
        }
        if let Some(count) = pool.count.number() {
            pool.checked_count(count.into())?;
        }
        if let Some(sides) = pool.sides.number() {
            let faces = pool.checked_faces(sides.into(), span)?;
            self.notes.extend(notes::on_explosion(&pool, faces, parts));
        }
        Ok(pool)
    }

    /// The kind of die, and its number of sides.
    fn die(&mut self, sides: Pair<Rule>) -> Result<(DieKind, DiceExpr), DiceError> {
        let span = span_of(&sides);
        let (die, count) = match (sides.as_rule(), sides.as_str()) {
            (Rule::percent, _) => (DieKind::Numbered, 100),
            (Rule::fudge, _) => (DieKind::Fudge, 3),
            (Rule::listed, _) => {
                let faces = sides.into_inner().filter(|part| part.as_rule() == Rule::integer);
                let faces = faces.map(|face| small_integer(&face)).collect::<Result<Vec<_>, _>>()?;
                let count = faces.len();
                (DieKind::Listed(faces), count)
            }
            (Rule::number, sixes @ ("66" | "666")) if self.d66 == D66::TensAndUnits => {
                let add_digit = |results: Vec<i64>, _| {
                    results.iter().flat_map(|tens| (1..=6).map(move |units| tens * 10 + units)).collect()
                };
                let results = sixes.chars().fold(vec![0], add_digit);
                let count = results.len();
                (DieKind::Digits(results), count)
            }
            _ => return Ok((DieKind::Numbered, self.build(sides)?)),
        };
        Ok((die, DiceExpr::constant(count as i64, span)))
    }

    fn modify(&mut self, pool: &mut Pool, modifier: Pair<Rule>) -> Result<(), DiceError> {
        let (rule, span, text) = (modifier.as_rule(), span_of(&modifier), modifier.as_str().to_lowercase());
        let (mut comparison, mut number, mut worked_out) = (Relation::Equal, None, None);
        for part in modifier.into_inner() {
            match part.as_rule() {
                Rule::relation => comparison = relation(part.as_str()),
                Rule::number | Rule::integer => number = Some(small_integer(&part)?),
                Rule::group => worked_out = Some(self.build(part)?),
                _ => {}
            }
        }
        let test = number.map(|number| FaceTest(comparison, number));
        let explosion = |test, adds_dice| Explosion { test, depth: USUAL_EXPLOSIONS, adds_dice };
        match rule {
            Rule::drop if pool.count.number().is_some_and(|count| number >= Some(count)) => {
                let message = "this drops every die: for a rolled number of dice, write it like (1d4)d6";
                return Err(DiceError::new(&span, message));
            }
            Rule::select | Rule::drop => {
                let keep = text.starts_with('k');
                let highest = if keep { !text.starts_with("kl") } else { text.starts_with("dh") };
                let count = worked_out.unwrap_or_else(|| DiceExpr::constant(number.unwrap_or(1), span));
                pool.selects.push(Select { keep, highest, count });
            }
            Rule::reroll if text.starts_with("ro") => pool.rerolls.once.extend(test),
            Rule::reroll => pool.rerolls.always.extend(test),
            Rule::floor => set_once(&mut pool.floor, number, &span)?,
            Rule::successes => set_once(&mut pool.successes, test, &span)?,
            Rule::extra => set_once(&mut pool.explosion, Some(explosion(test, true)), &span)?,
            Rule::compound => set_once(&mut pool.explosion, Some(explosion(test, false)), &span)?,
            Rule::explode => {
                set_once(&mut pool.explosion, Some(explosion(None, false)), &span)?;
                limit_explosion(pool, number, &span)?;
            }
            _ => limit_explosion(pool, number, &span)?,
        }
        Ok(())
    }
}

impl DiceExpr {
    /// The dice that end a sum or a product.
    pub(super) fn last_pool(&mut self) -> Option<(&mut Pool, &Range<usize>)> {
        match &mut self.kind {
            DiceKind::Pool(pool) => Some((pool, &self.span)),
            DiceKind::Binary(binary, _, right) if binary.is_arithmetic() => right.last_pool(),
            _ => None,
        }
    }
}

fn small_integer(pair: &Pair<Rule>) -> Result<i64, DiceError> {
    let number = Some(integer(pair)?).filter(|number| number.abs() <= MOST_SIDES);
    number.ok_or_else(|| DiceError::new(&span_of(pair), "this number is too large"))
}

fn set_once<T>(place: &mut Option<T>, value: Option<T>, span: &Range<usize>) -> Result<(), DiceError> {
    if place.is_some() {
        return Err(DiceError::new(span, "these dice already have a modifier of this kind"));
    }
    *place = value;
    Ok(())
}

fn limit_explosion(pool: &mut Pool, depth: Option<i64>, span: &Range<usize>) -> Result<(), DiceError> {
    match (&mut pool.explosion, depth) {
        (None, _) => return Err(DiceError::new(span, "`limit` goes after an explosion, as in d6!limit3")),
        (Some(explosion), Some(depth @ 1..=MOST_EXPLOSIONS)) => explosion.depth = depth as u32,
        (_, Some(_)) => {
            return Err(DiceError::new(span, format!("a die may explode from 1 to {MOST_EXPLOSIONS} times")));
        }
        (_, None) => {}
    }
    Ok(())
}
