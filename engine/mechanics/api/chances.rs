//! Exact chances, which scripts can combine and show beside a choice.

use super::dice::storable;
use crate::definition::name_at;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::{ChanceArgument, ChartName, NotationArgument, SharedMap};
use crate::mechanics::play::{Fallible, Play};
use crate::mechanics::risk::{self};
use crate::value::{Formula, Value};
use num_traits::ToPrimitive;

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// The exact chance that a comparison such as `"2d6 < damage"` holds, for a choice's `risks`. It costs nothing
        /// until it is shown.
        #[script(function, Reads, gives = "chance")]
        fn chance(play: &mut Play, notation: NotationArgument, numbers: SharedMap) -> Fallible<Value> {
            play.meter.pay(numbers.0.weight())?;
            numbers.0.check_storable()?;
            risk::chance(Formula::Dice { notation: notation.0, numbers: numbers.0.clone() })
        }

        /// The chance that a chart gives a result, or any of a list.
        #[script(function, Reads, gives = "chance")]
        fn chart_chance(play: &mut Play, chart: ChartName, inputs: SharedMap, results: &Value) -> Fallible<Value> {
            let (id, declared) = (name_at(&play.game().charts, chart.place), &play.game().charts[chart.place]);
            declared.check_inputs(
                &inputs.0.as_map().map(|inputs| storable(play, inputs)).transpose()?.unwrap_or_default(),
            )?;
            play.meter.pay(results.weight())?;
            results.check_storable()?;
            let is_unknown = |result: &&Value| match result.as_str() {
                Some(name) => !declared.legend.contains_key(name),
                None => !declared.legend.contains_key(&result.plain()),
            };
            if let Some(unknown) = results.one_or_many().iter().filter(|_| !declared.legend.is_empty()).find(is_unknown)
            {
                return Err(format!("`{}` is not in the legend of `{id}`", unknown.plain()).into());
            }
            risk::chance(Formula::Chart { chart: chart.place, inputs: inputs.0.clone(), results: results.clone() })
        }

        /// For independent chances.
        #[script(function, Reads, gives = "chance")]
        fn both(_: &mut Play, chance: ChanceArgument, other: ChanceArgument) -> Fallible<Value> {
            risk::chance(Formula::Both(chance.0.clone(), other.0.clone()))
        }

        #[script(function, Reads, gives = "chance")]
        fn either(_: &mut Play, chance: ChanceArgument, other: ChanceArgument) -> Fallible<Value> {
            opposite(risk::chance(Formula::Both(opposite(chance.0.clone())?, opposite(other.0.clone())?))?)
        }

        /// That it does not happen.
        #[script(function, Reads, gives = "chance")]
        fn opposite(_: &mut Play, chance: ChanceArgument) -> Fallible<Value> {
            opposite(chance.0.clone())
        }

        /// Rounded to a whole number. In text, a chance reads like `9%`.
        #[script(value_property, Reads)]
        fn percent(play: &mut Play, chance: ChanceArgument) -> Fallible<i64> {
            Ok((risk::probability(play, chance.0)? * num_bigint::BigInt::from(100)).round().to_i64().unwrap_or(0))
        }
    )
}

fn opposite(chance: Value) -> Fallible<Value> {
    risk::chance(Formula::Opposite(chance))
}
