//! Charts in one or two dimensions, typed as they are printed.

mod axis;
mod headings;
pub(super) mod read;
mod strengths;

use indexmap::IndexMap;
use num_rational::BigRational;
use num_traits::One;

use axis::RollInputs;
pub(crate) use axis::{Axis, Picked, number_named};

use crate::dice::Dice;
use crate::files::{SourceSpan, suggest};
use crate::value::Value;

/// The work of one sum of exact fractions, in the units that dice count.
const A_FRACTION: u64 = 20;

#[derive(Debug)]
pub(crate) struct Chart {
    pub label: String,
    /// The id of the rule that it belongs to, for the log.
    pub rule: String,
    pub rows: Axis,
    pub columns: Option<Axis>,
    /// By row, then column.
    pub cells: Vec<Vec<ChartCell>>,
    /// What each result code means.
    pub legend: IndexMap<String, String>,
    pub origin: SourceSpan,
}

#[derive(Debug)]
pub(crate) struct ChartCell {
    pub value: Value,
    pub stand_in: bool,
    pub origin: SourceSpan,
}

impl Chart {
    pub fn axes(&self) -> impl Iterator<Item = &Axis> + Clone {
        [Some(&self.rows), self.columns.as_ref()].into_iter().flatten()
    }

    /// The inputs that a roll on this chart takes.
    pub fn inputs(&self) -> impl Iterator<Item = &String> + Clone {
        self.axes().flat_map(|axis| axis.formulas().chain(&axis.shift)).flat_map(Dice::names)
    }

    pub fn check_inputs(&self, given: RollInputs) -> Result<(), String> {
        self.axes().try_for_each(|axis| self.check_inputs_of(axis, given))?;
        if self.rows.picked_by.is_none() { Err(format!("the chart {} has no `roll`", self.label)) } else { Ok(()) }
    }

    /// Those of the other axis may be left out.
    pub fn check_inputs_of(&self, axis: &Axis, given: RollInputs) -> Result<(), String> {
        if let Some((name, _)) = given.iter().find(|(name, _)| !self.inputs().any(|input| input == name)) {
            return Err(format!("the chart {} takes no `{name}`: {}", self.label, suggest(name, self.inputs())));
        }
        match axis.formulas().flat_map(Dice::needs).find(|input| !given.iter().any(|(name, _)| name == input)) {
            Some(name) => Err(format!("the chart {} needs a value for `{name}`", self.label)),
            None => Ok(()),
        }
    }

    /// The exact odds of each result, in the chart's order. The work done is added to `work`.
    pub fn odds(&self, given: RollInputs, work: &mut u64) -> Result<IndexMap<Value, BigRational>, String> {
        self.check_inputs(given)?;
        let columns = match &self.columns {
            Some(axis) => chances(axis, given, work)?,
            None => [(0, One::one())].into(),
        };
        let rows = chances(&self.rows, given, work)?;
        *work += A_FRACTION * (rows.len() * columns.len()) as u64;
        let mut odds: IndexMap<Value, BigRational> = IndexMap::new();
        for (row, row_chance) in rows {
            for (column, column_chance) in &columns {
                *odds.entry(self.cells[row][*column].value.clone()).or_default() += &row_chance * column_chance;
            }
        }
        Ok(odds)
    }

    pub fn has_stand_ins(&self) -> bool {
        self.cells.iter().flatten().any(|cell| cell.stand_in)
    }
}

/// The chance of each heading, by its place.
fn chances(axis: &Axis, given: RollInputs, work: &mut u64) -> Result<IndexMap<usize, BigRational>, String> {
    let Some(dice) = axis.roll(given) else {
        return Ok([(axis.pick(given, None)?.place, One::one())].into());
    };
    let mut by_heading = IndexMap::<usize, BigRational>::new();
    let odds = dice.odds_counting(&|name| number_named(given, name), work).map_err(|error| error.message)?;
    for (total, chance) in odds.outcomes() {
        *work += A_FRACTION;
        *by_heading.entry(axis.pick(given, Some(total))?.place).or_default() += chance;
    }
    Ok(by_heading)
}
