//! A chart's rows, or its columns, and how one of them is picked.

use std::fmt;

use super::strengths::{Fit, OddsScale};
use crate::dice::{Dice, HeadingRange};
use crate::files::suggest;
use crate::value::Value;

/// The inputs of a roll, by name.
pub(super) type RollInputs<'a> = &'a [(&'a str, Value)];

#[derive(Debug)]
pub(crate) struct Axis {
    /// The chart's label, for messages.
    pub(super) chart: String,
    pub picked_by: Option<Picker>,
    /// How many headings to move on from the one that is picked.
    pub shift: Option<Dice>,
    pub headings: Vec<String>,
    pub(super) scale: AxisScale,
    /// What is off either end reads the nearest heading, and is not an error.
    pub(super) reads_nearest: bool,
    /// The key that says so.
    pub(super) off_key: &'static str,
}

#[derive(Debug)]
pub(crate) enum Picker {
    /// Dice or arithmetic. For headings that are words, it is the name of one input.
    Formula(Dice),
    /// `attack : defence`.
    Strengths(Dice, Dice),
}

#[derive(Debug)]
pub(super) enum AxisScale {
    Words,
    /// Each range, with the place of its heading.
    Numbers(Vec<(HeadingRange, usize)>),
    Odds(OddsScale),
}

/// How a heading was come to.
pub(crate) struct Picked {
    pub place: usize,
    key: Value,
    fit: Fit,
    /// The place before the shift.
    unshifted: usize,
    shift: i64,
}

impl fmt::Display for Picker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Formula(dice) => dice.fmt(f),
            Self::Strengths(one, other) => write!(f, "{one} : {other}"),
        }
    }
}

impl Axis {
    pub(super) fn formulas(&self) -> impl Iterator<Item = &Dice> + Clone {
        let formulas = match &self.picked_by {
            None => [None, None],
            Some(Picker::Formula(dice)) => [Some(dice), None],
            Some(Picker::Strengths(one, other)) => [Some(one), Some(other)],
        };
        formulas.into_iter().flatten()
    }

    /// The input that picks a heading as it is, with no roll or sum.
    fn word<'a>(&self, given: RollInputs<'a>) -> Option<&'a Value> {
        let Some(Picker::Formula(dice)) = &self.picked_by else { return None };
        let ([name], false) = (dice.names(), dice.has_dice()) else { return None };
        let (_, value) = given.iter().find(|(other, _)| other == name)?;
        (matches!(self.scale, AxisScale::Words) || value.as_number().is_none()).then_some(value)
    }

    /// What must be rolled, or worked out, for [`pick`](Self::pick).
    pub fn roll(&self, given: RollInputs) -> Option<&Dice> {
        match &self.picked_by {
            Some(Picker::Formula(dice)) if self.word(given).is_none() => Some(dice),
            _ => None,
        }
    }

    /// Picks a heading if no dice have a say in it.
    pub fn pick_without_dice(&self, given: RollInputs) -> Option<Result<Picked, String>> {
        match self.roll(given) {
            Some(dice) if dice.has_dice() => None,
            Some(sum) => Some(calculate(sum, given).and_then(|total| self.pick(given, Some(total)))),
            None => self.picked_by.as_ref().map(|_| self.pick(given, None)),
        }
    }

    /// `total` is that of the [`roll`](Self::roll), if there is one.
    pub fn pick(&self, given: RollInputs, total: Option<i64>) -> Result<Picked, String> {
        let key = match (&self.picked_by, total) {
            (_, Some(total)) => Value::Number(total),
            (Some(Picker::Strengths(one, other)), _) => {
                [calculate(one, given)?, calculate(other, given)?].into_iter().map(Value::Number).collect()
            }
            _ => self.word(given).cloned().unwrap_or_default(),
        };
        let (unshifted, fit) = self.fit(&key)?;
        let shift = match &self.shift {
            None => 0,
            Some(shift) => {
                let is_given = |name: &str| given.iter().any(|(other, _)| *other == name);
                let number = |name: &str| if is_given(name) { number_named(given, name) } else { Some(0) };
                shift.calculate(&number).map_err(|error| error.message)?
            }
        };
        let place = (unshifted as i64 + shift).clamp(0, self.headings.len() as i64 - 1) as usize;
        Ok(Picked { place, key, fit, unshifted, shift })
    }

    /// The place of the heading for a number, a word, or odds.
    pub fn find(&self, key: &Value) -> Result<usize, String> {
        Ok(self.fit(key)?.0)
    }

    fn fit(&self, key: &Value) -> Result<(usize, Fit), String> {
        if let (AxisScale::Numbers(ranges), Value::Number(number)) = (&self.scale, key) {
            let distance = |range: &HeadingRange| number.abs_diff((*number).clamp(range.low, range.high));
            return match ranges.iter().min_by_key(|(range, _)| distance(range)) {
                Some((range, place)) if range.contains(*number) || self.reads_nearest => Ok((*place, Fit::Exact)),
                _ => Err(self.off_the_chart(key)),
            };
        }
        let word = key.plain();
        if let Some(place) = self.headings.iter().position(|heading| *heading == word) {
            return Ok((place, Fit::Exact));
        }
        let AxisScale::Odds(scale) = &self.scale else {
            return Err(format!(
                "the chart {} has no heading `{word}`: {}",
                self.chart,
                suggest(&word, &self.headings)
            ));
        };
        match scale.find(key).map_err(|reason| format!("the chart {} takes odds, and {reason}", self.chart))? {
            (_, Fit::Clamped) if !self.reads_nearest => Err(self.off_the_chart(key)),
            found => Ok(found),
        }
    }

    fn off_the_chart(&self, key: &Value) -> String {
        let (key, chart, off_key) = (spell(key), &self.chart, self.off_key);
        format!("{key} is off the chart {chart}: extend the chart, or give it `{off_key} = \"nearest\"`")
    }

    /// "7:3 rounds down to column 2:1, shifted 1 right to 3:1", where `what` is "column".
    pub fn account(&self, what: &str, picked: &Picked) -> String {
        let (key, heading) = (spell(&picked.key), &self.headings[picked.unshifted]);
        let found = match picked.fit {
            Fit::Exact if picked.key.as_list().is_some() && key != *heading => format!("{key} is {what} {heading}"),
            Fit::Exact => format!("{what} {heading}"),
            Fit::RoundedDown => format!("{key} rounds down to {what} {heading}"),
            Fit::RoundedUp => format!("{key} rounds up to {what} {heading}"),
            Fit::Clamped => format!("{key} is off the chart, so {what} {heading}"),
        };
        if picked.shift == 0 {
            return found;
        }
        let (steps, way) = (picked.shift.unsigned_abs(), if picked.shift > 0 { "right" } else { "left" });
        let arrival = if picked.place.abs_diff(picked.unshifted) as u64 == steps { "to" } else { "but stopping at" };
        format!("{found}, shifted {steps} {way} {arrival} {}", self.headings[picked.place])
    }
}

fn calculate(sum: &Dice, given: RollInputs) -> Result<i64, String> {
    sum.calculate(&|name| number_named(given, name)).map_err(|error| error.message)
}

/// Two strengths as `7:3`.
fn spell(key: &Value) -> String {
    match key.as_list() {
        Some([one, other]) => format!("{}:{}", one.plain(), other.plain()),
        _ => key.plain(),
    }
}

pub(crate) fn number_named(given: &[(&str, Value)], name: &str) -> Option<i64> {
    given.iter().find(|(other, _)| *other == name)?.1.as_number()
}
