//! Forms that mean one thing here, and another to people who know other dice rollers. Each note gives a spelling of both.

use std::ops::Range;

use pest::iterators::Pairs;

use super::expr::{DiceError, Relation};
use super::parse::{Rule, integer, span_of};
use super::pool::{Faces, Pool};

/// With fewer dice, comparing the total is the usual thing to want.
const FEWEST_IN_A_POOL: i64 = 3;

pub(super) fn on_explosion(pool: &Pool, faces: Faces, mut modifiers: Pairs<Rule>) -> Option<DiceError> {
    let explosion = pool.explosion?;
    let written = modifiers.find(|part| matches!(part.as_rule(), Rule::explode | Rule::compound | Rule::extra))?;
    let depth = written.clone().into_inner().next().and_then(|number| integer(&number).ok());
    let message = match (written.as_rule(), depth) {
        (Rule::explode, Some(depth)) if (2..=faces.highest()).contains(&depth) => format!(
            "`!{depth}` explodes the highest face at most {depth} times: write `!limit{depth}` to say so, or \
             `e{depth}` to explode on a {depth}"
        ),
        (Rule::explode, _) if pool.successes.is_some() => {
            "`!` adds each new throw to the same die, which counts once: write `!!` to say so, or `e` for extra dice \
             that count too"
                .into()
        }
        _ if !faces.iter().any(|face| explosion.is_set_off(face, faces)) => {
            format!("no face explodes on `{}`: to compare the total, put the dice in brackets", written.as_str())
        }
        _ => return None,
    };
    Some(DiceError::new(&span_of(&written), message))
}

/// For dice that stand right before a comparison with a number. `written` is the comparison, such as `>=5`.
pub(super) fn on_comparison(
    pool: &Pool,
    (relation, target): (Relation, i64),
    written: &str,
    span: &Range<usize>,
) -> Option<DiceError> {
    let (count, sides) = (pool.count.number()?, pool.sides.number()?);
    let could_be_a_face = target <= sides && matches!(relation, Relation::AtLeast | Relation::More | Relation::Equal);
    if !could_be_a_face || pool.successes.is_some() || !pool.selects.is_empty() {
        return None;
    }
    let other = match pool.explosion {
        Some(_) => format!("`e{written}` to explode on those faces"),
        None if count >= FEWEST_IN_A_POOL || count > 1 && target <= count => {
            format!("`cs{written}` to count the dice that pass")
        }
        None => return None,
    };
    let message =
        format!("this compares the total, and gives 1 or 0: put the dice in brackets to say so, or write {other}");
    Some(DiceError::new(span, message))
}

/// For dice that stand right before `x` and a number.
pub(super) fn on_multiplier(pool: &Pool, factor: i64, span: &Range<usize>) -> Option<DiceError> {
    let message = format!("`x{factor}` multiplies the total: write `*{factor}` to say so, or `e{factor}` to explode");
    (pool.sides.number() == Some(factor)).then(|| DiceError::new(span, message))
}
