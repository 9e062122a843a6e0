//! Dice notation and exact chances, each worked out once, and only when somebody looks.

use std::rc::Rc;

use num_rational::BigRational;
use num_traits::One;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::play::{Fallible, Play};
use crate::definition::number_named;
use crate::dice::{Dice, DiceError};
use crate::value::{Chance, Formula, Map, Object, Text, Value};

const MOST_CACHED: usize = 10_000;
const MOST_PARTS: usize = 200;
/// The fuel for a unit of the dice's own count of work.
const DICE_FUEL: usize = 5;

/// A map's entries, as dice and charts take them.
pub(super) type Inputs<'a> = SmallVec<[(&'a str, Value); 4]>;

#[derive(Default)]
pub(super) struct DiceCache {
    parsed: FxHashMap<Text, Rc<Dice>>,
    odds: FxHashMap<Formula, BigRational>,
}

pub(super) fn inputs(map: &Map) -> Inputs<'_> {
    map.entries().map(|(name, value)| (name, value.clone())).collect()
}

pub(super) fn dice(play: &mut Play, notation: &Text) -> Fallible<Rc<Dice>> {
    if let Some(known) = play.host.scratch.dice.parsed.get(notation) {
        return Ok(known.clone());
    }
    play.meter.pay(100 + 50 * notation.as_str().len())?;
    let misspelt = |error: DiceError| format!("in `{notation}`, at character {}: {error}", error.span.start + 1);
    let dice = Rc::new(Dice::parse(notation.as_str(), play.game().readings.d66()).map_err(misspelt)?);
    let parsed = &mut play.host.scratch.dice.parsed;
    if parsed.len() == MOST_CACHED {
        parsed.clear();
    }
    parsed.insert(notation.clone(), dice.clone());
    Ok(dice)
}

/// Pays for the work that `counted` counts, whether or not it succeeds.
pub(super) fn paying<'a, T>(
    play: &mut Play<'a>,
    counted: impl FnOnce(&mut Play<'a>, &mut u64) -> Fallible<T>,
) -> Fallible<T> {
    let mut work = 0;
    let result = counted(play, &mut work);
    play.meter.pay(8 + DICE_FUEL * work as usize)?;
    result
}

pub(super) fn chance(formula: Formula) -> Fallible<Value> {
    let parts_of = |chance: &Value| chance.as_chance().map_or(0, |chance| chance.parts);
    let parts = match &formula {
        Formula::Both(first, second) => parts_of(first) + parts_of(second),
        Formula::Opposite(chance) => parts_of(chance),
        _ => 0,
    };
    if parts >= MOST_PARTS {
        return Err(format!("a chance may be made of at most {MOST_PARTS} parts").into());
    }
    Ok(Object::Chance(Chance { formula, parts: parts + 1 }).into())
}

pub(super) fn probability(play: &mut Play, chance: &Value) -> Fallible<BigRational> {
    let formula = &chance.as_chance().ok_or_else(|| format!("expected a chance, but got {}", chance.kind()))?.formula;
    play.meter.pay(50)?;
    if let Some(known) = play.host.scratch.dice.odds.get(formula) {
        return Ok(known.clone());
    }
    let probability = match formula {
        Formula::Both(first, second) => {
            let product = probability(play, first)? * probability(play, second)?;
            play.meter.pay((product.denom().bits() as usize).pow(2) / 256)?;
            return Ok(product);
        }
        Formula::Opposite(chance) => return Ok(BigRational::one() - probability(play, chance)?),
        Formula::Dice { notation, numbers } => {
            let (dice, given) = (dice(play, notation)?, numbers.as_map().map(inputs).unwrap_or_default());
            paying(play, |_, work| {
                Ok(dice.odds_counting(&|name| number_named(&given, name), work)?.chance(|total| total != 0))
            })?
        }
        Formula::Chart { chart, inputs: given, results } => {
            let given = given.as_map().map(inputs).unwrap_or_default();
            let odds = paying(play, |play, work| Ok(play.game().charts[*chart].odds(&given, work)?))?;
            odds.into_iter().filter(|(result, _)| results.one_or_many().contains(result)).map(|(_, odds)| odds).sum()
        }
    };
    let odds = &mut play.host.scratch.dice.odds;
    if odds.len() < MOST_CACHED {
        odds.insert(formula.clone(), probability.clone());
    }
    Ok(probability)
}
