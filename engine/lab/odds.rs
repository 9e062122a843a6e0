//! The exact odds of a roll or a chart, with its inputs given as a user types them.

use num_rational::BigRational;

use crate::definition::{Chart, number_named};
use crate::dice::{Dice, DiceError};
use crate::files::{Problem, Problems, suggest, whole_number};
use crate::flow::Rules;
use crate::value::Value;

/// Each result, with its probability.
pub type ExactOdds = Vec<(serde_json::Value, BigRational)>;

pub(crate) fn given(inputs: &[(String, String)]) -> Vec<(&str, Value)> {
    let value = |text: &str| whole_number(text).map_or_else(|| Value::text(text), Value::Number);
    inputs.iter().map(|(name, text)| (name.as_str(), value(text))).collect()
}

pub(crate) fn fault_in(notation: &str, error: DiceError) -> Problem {
    Problem::new(&error.message).at("roll", notation, error.span)
}

/// A number that the roll does not use is a mistake.
pub(crate) fn check_inputs(dice: &Dice, given: &[(&str, Value)]) -> Result<(), Problem> {
    match given.iter().find(|(name, _)| !dice.names().iter().any(|used| used == name)) {
        Some((name, _)) => {
            Err(Problem::new(format!("this roll does not use `{name}`")).hint(suggest(name, dice.names())))
        }
        None => Ok(()),
    }
}

/// Where the notation may not mean what its author thinks.
pub(crate) fn doubts_about(dice: &Dice) -> Vec<Problem> {
    dice.notes().iter().map(|note| fault_in(&dice.to_string(), note.clone()).warning()).collect()
}

/// As `odds`. The warnings say where the notation may not mean what its author thinks.
pub fn odds_of_roll(notation: &str, inputs: &[(String, String)]) -> Result<(ExactOdds, Vec<Problem>), Problems> {
    let (dice, given) = (notation.parse::<Dice>().map_err(|error| fault_in(notation, error))?, given(inputs));
    check_inputs(&dice, &given)?;
    let odds = dice.odds(&|name| number_named(&given, name)).map_err(|error| fault_in(notation, error))?;
    Ok((odds.outcomes().map(|(total, chance)| (total.into(), chance)).collect(), doubts_about(&dice)))
}

impl Rules {
    pub(crate) fn chart(&self, name: &str) -> Result<&Chart, Problem> {
        let charts = &self.game.charts;
        let unknown =
            || Problem::new(format!("{} has no chart `{name}`", self.name())).hint(suggest(name, charts.keys()));
        charts.get(name).ok_or_else(unknown)
    }

    /// As `odds --game`. There is a warning if the chart has stand-in cells.
    pub fn odds_of_chart(
        &self,
        name: &str,
        inputs: &[(String, String)],
    ) -> Result<(ExactOdds, Vec<Problem>), Problems> {
        let chart = self.chart(name)?;
        let odds = chart.odds(&given(inputs), &mut 0).map_err(Problem::new)?;
        let warning =
            chart.has_stand_ins().then(|| Problem::new(format!("the chart `{name}` has stand-in cells")).warning());
        Ok((odds.into_iter().map(|(result, chance)| (result.plain_json(), chance)).collect(), Vec::from_iter(warning)))
    }
}
