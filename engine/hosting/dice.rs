//! Rolls and charts as somebody types them, with their inputs.

use num_rational::BigRational;

use crate::definition::{Axis, number_named};
use crate::dice::{Dice, DiceError, Roll};
use crate::files::Problem;
use crate::flow::Rules;
use crate::lab::odds::{check_inputs, doubts_about, fault_in, given};
use crate::state::Random;
use crate::value::Value;

pub(crate) struct TypedRoll<'a> {
    notation: &'a str,
    dice: Dice,
    inputs: Vec<(&'a str, Value)>,
}

/// The exact odds of a roll or a chart.
pub(crate) struct Chances {
    pub outcomes: Vec<(String, BigRational)>,
    /// If every result is a number.
    pub mean: Option<BigRational>,
    /// How the inputs come to a chart's row or column, where no dice have a say in it.
    pub picked: Vec<String>,
    pub has_stand_ins: bool,
}

fn refused(notation: &str, error: DiceError) -> Problem {
    let problem = fault_in(notation, error);
    if problem.message.starts_with("no number is given") { problem.hint("give it with --with NAME=N") } else { problem }
}

impl<'a> TypedRoll<'a> {
    pub fn new(notation: &'a str, inputs: &'a [(String, String)]) -> Result<Self, Problem> {
        let (dice, inputs) = (notation.parse().map_err(|error| refused(notation, error))?, given(inputs));
        check_inputs(&dice, &inputs)?;
        Ok(Self { notation, dice, inputs })
    }

    /// Where the notation may not mean what its author thinks.
    pub fn doubts(&self) -> Vec<Problem> {
        doubts_about(&self.dice)
    }

    pub fn throw(&self, seed: u64) -> Result<Roll, Problem> {
        let mut luck = Random::new(seed, "dice", 0);
        let mut throw = |lowest: i64, highest: i64| Ok(lowest + luck.below((highest - lowest + 1) as usize) as i64);
        self.dice
            .roll(&|name| number_named(&self.inputs, name), &mut throw)
            .map_err(|error| refused(self.notation, error))
    }

    pub fn chances(&self) -> Result<Chances, Problem> {
        let odds =
            self.dice.odds(&|name| number_named(&self.inputs, name)).map_err(|error| refused(self.notation, error))?;
        let outcomes = odds.outcomes().map(|(total, chance)| (total.to_string(), chance)).collect();
        Ok(Chances { outcomes, mean: Some(odds.mean()), picked: Vec::new(), has_stand_ins: false })
    }
}

impl Chances {
    pub fn of_chart(rules: &Rules, name: &str, inputs: &[(String, String)]) -> Result<Self, Problem> {
        let (chart, inputs) = (rules.chart(name)?, given(inputs));
        let odds = chart
            .odds(&inputs, &mut 0)
            .map_err(|error| Problem::new(error).hint("give each input with --with NAME=N"))?;
        let account = |(what, axis): (&str, &Axis)| Some(axis.account(what, &axis.pick_without_dice(&inputs)?.ok()?));
        Ok(Self {
            mean: odds
                .iter()
                .map(|(result, chance)| Some(chance * num_bigint::BigInt::from(result.as_number()?)))
                .sum(),
            outcomes: odds.into_iter().map(|(result, chance)| (result.plain(), chance)).collect(),
            picked: ["row", "column"].into_iter().zip(chart.axes()).filter_map(account).collect(),
            has_stand_ins: chart.has_stand_ins(),
        })
    }
}
