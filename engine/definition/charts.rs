//! Charts in one or two dimensions, typed as they are printed.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use num_rational::BigRational;
use num_traits::One;

use super::cards::read_stand_in;
use super::keys::keys;
use super::problem::suggest;
use super::reader::{Reader, Table};
use super::source::Span;
use super::tree::{Data, Node};
use crate::dice::{Dice, Range};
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
    /// A number off either end reads the nearest row or column, and is not an error.
    pub reads_nearest: bool,
    /// What each result code means.
    pub legend: IndexMap<String, String>,
    pub origin: Span,
}

#[derive(Debug)]
pub(crate) struct ChartCell {
    pub value: Value,
    pub stand_in: bool,
    pub origin: Span,
}

#[derive(Debug)]
pub(crate) struct Axis {
    /// What picks a heading. For headings that are words, it is the name of one input.
    pub picked_by: Option<Dice>,
    pub headings: Vec<String>,
    /// Empty if the headings are words.
    pub ranges: Vec<Range>,
}

impl Chart {
    pub fn find(&self, axis: &Axis, key: &Value) -> Result<usize, String> {
        let label = &self.label;
        match key {
            Value::Number(number) if !axis.ranges.is_empty() => {
                let distance = |range: &Range| {
                    if range.contains(*number) {
                        0
                    } else {
                        number.abs_diff(range.low).min(number.abs_diff(range.high))
                    }
                };
                let nearest = axis.ranges.iter().map(distance).enumerate().min_by_key(|(_, distance)| *distance);
                let found =
                    nearest.filter(|(_, distance)| *distance == 0 || self.reads_nearest).map(|(place, _)| place);
                found.ok_or_else(|| {
                    format!("{number} is off the chart {label}: extend the chart, or give it `off_chart = \"nearest\"`")
                })
            }
            other => {
                let word = other.plain();
                let place = axis.headings.iter().position(|heading| *heading == word);
                place.ok_or_else(|| {
                    format!("the chart {label} has no heading `{word}`: {}", suggest(&word, &axis.headings))
                })
            }
        }
    }

    /// The inputs that a roll on this chart needs.
    pub fn inputs(&self) -> impl Iterator<Item = &String> + Clone {
        [Some(&self.rows), self.columns.as_ref()]
            .into_iter()
            .flatten()
            .filter_map(|axis| axis.picked_by.as_ref())
            .flat_map(Dice::names)
    }

    pub fn check_inputs(&self, given: &[(&str, Value)]) -> Result<(), String> {
        if let Some((name, _)) = given.iter().find(|(name, _)| !self.inputs().any(|input| input == name)) {
            return Err(format!("the chart {} takes no `{name}`: {}", self.label, suggest(name, self.inputs())));
        }
        match self.inputs().find(|input| !given.iter().any(|(name, _)| name == input)) {
            Some(name) => Err(format!("the chart {} needs a value for `{name}`", self.label)),
            None if self.rows.picked_by.is_none() => Err(format!("the chart {} has no `roll`", self.label)),
            None => Ok(()),
        }
    }

    /// The exact odds of each result, in the chart's order. The work done is added to `work`.
    pub fn odds(&self, given: &[(&str, Value)], work: &mut u64) -> Result<IndexMap<Value, BigRational>, String> {
        self.check_inputs(given)?;
        let mut chances = |axis: Option<&Axis>| -> Result<IndexMap<usize, BigRational>, String> {
            let Some((axis, dice)) = axis.and_then(|axis| Some((axis, axis.picked_by.as_ref()?))) else {
                return Ok([(0, One::one())].into());
            };
            if let Some(word) = axis.word(given) {
                return Ok([(self.find(axis, word)?, One::one())].into());
            }
            let mut by_heading = IndexMap::<usize, BigRational>::new();
            let odds = dice.odds_counting(&|name| number_named(given, name), work).map_err(|error| error.message)?;
            for (total, chance) in odds.outcomes() {
                *work += A_FRACTION;
                *by_heading.entry(self.find(axis, &Value::Number(total))?).or_default() += chance;
            }
            Ok(by_heading)
        };
        let (columns, rows) = (chances(self.columns.as_ref())?, chances(Some(&self.rows))?);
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

pub(crate) fn number_named(given: &[(&str, Value)], name: &str) -> Option<i64> {
    given.iter().find(|(other, _)| *other == name)?.1.as_number()
}

impl Axis {
    /// The input that names a heading, if the headings are words.
    pub fn word<'a>(&self, given: &'a [(&str, Value)]) -> Option<&'a Value> {
        let name = self.picked_by.as_ref().filter(|_| self.ranges.is_empty())?.names().first()?;
        given.iter().find(|(other, _)| other == name).map(|(_, value)| value)
    }

    fn read(reader: &Reader, headings: Vec<(String, Span)>, picker: Option<&Node>) -> Self {
        let picked_by = picker.and_then(|node| reader.dice(node));
        let parsed: Vec<_> = headings.iter().map(|(heading, _)| Range::parse(heading)).collect();
        let is_numeric = parsed.iter().any(Option::is_some)
            || picked_by.as_ref().is_some_and(|dice| dice.has_dice() || dice.names().len() != 1);
        let mut ranges = Vec::new();
        for ((heading, span), range) in headings.iter().zip(parsed).filter(|_| is_numeric) {
            match range {
                Some(range) if range.low <= range.high => ranges.push((range, heading, *span)),
                Some(_) => reader.complain(*span, format!("`{heading}` runs backwards"), "put the lower number first"),
                None => reader.complain(
                    *span,
                    format!("`{heading}` is not a number or a range"),
                    "write it like 7, 2-8, 12+ or <=6",
                ),
            }
        }
        let in_order: Vec<Range> = ranges.iter().map(|(range, ..)| *range).collect();
        ranges.sort_by_key(|(range, ..)| *range);
        for pair in ranges.windows(2).filter(|_| in_order.len() == headings.len()) {
            let ((lower, lower_heading, _), (upper, heading, span)) = (pair[0], pair[1]);
            if upper.low <= lower.high {
                reader.complain(
                    span,
                    format!("`{heading}` overlaps `{lower_heading}`"),
                    "each number must have exactly one heading",
                );
            } else if upper.low > lower.high + 1 {
                reader.complain(
                    span,
                    format!("nothing covers {}, between `{lower_heading}` and `{heading}`", lower.high + 1),
                    "widen one of them, or add the missing heading",
                );
            }
        }
        Self { picked_by, headings: headings.into_iter().map(|(heading, _)| heading).collect(), ranges: in_order }
    }
}

pub(super) fn read_charts(reader: &Reader, section: Option<&Node>) -> IndexMap<String, Chart> {
    reader.entries(section).filter_map(|(id, node)| Some((id.to_owned(), read_chart(reader, id, node)?))).collect()
}

/// A row's cells: a list, or one line of text with spaces between them.
pub(super) fn row_cells(sources: &super::Sources, row: &Node) -> Vec<Node> {
    let Some(line) = row.text() else { return row.items().to_vec() };
    let placement = sources.placement(row.span, line);
    let cell = |word: &str| {
        let start = word.as_ptr() as usize - line.as_ptr() as usize;
        Node::new(Data::Loose(word.to_owned()), placement.span(start..start + word.len()))
    };
    line.split_whitespace().map(cell).collect()
}

fn read_chart(reader: &Reader, id: &str, node: &Node) -> Option<Chart> {
    reader.check_id(id, node.key);
    let table = reader.table(node, &keys("chart"));
    let errors_before = reader.problems.borrow().len();
    let rows: Vec<_> = reader.entries(table.require("rows", "{ \"1-3\" = \"miss\", \"4-6\" = \"hit\" }")).collect();
    let columns = table.get("columns").map(|node| {
        let headings = row_cells(reader.sources, node)
            .iter()
            .filter_map(|heading| Some((reader.word(heading)?, heading.span)))
            .collect();
        Axis::read(reader, headings, table.get("roll").and_then(|_| table.require("column", "\"speed\"")))
    });
    if columns.is_none() {
        table.forbid(&["column"], "list the headings as `columns`");
    }
    let width = columns.as_ref().map_or(1, |axis| axis.headings.len());
    if (rows.is_empty() || width == 0) && reader.problems.borrow().len() == errors_before {
        reader.complain(node.key, format!("the chart `{id}` is empty"), "give it at least one row and column");
    }
    let legend: IndexMap<_, _> = reader
        .entries(table.get("legend"))
        .filter_map(|(code, node)| Some((code.to_owned(), reader.text(node)?.to_owned())))
        .collect();
    let stand_in = read_stand_in(table).unwrap_or(false);
    let read_cell = |node: &Node| {
        let value = reader.value(node);
        if !legend.is_empty() && !legend.contains_key(&value.plain()) {
            reader.complain(
                node.span,
                format!("`{}` is not in this chart's legend", value.plain()),
                suggest(&value.plain(), legend.keys()),
            );
        }
        ChartCell { value, stand_in, origin: node.span }
    };
    let read_row = |(heading, row): &(&str, &Node)| {
        let cells: Vec<_> = if columns.is_some() {
            row_cells(reader.sources, row).iter().map(read_cell).collect()
        } else {
            vec![read_cell(row)]
        };
        if cells.len() != width {
            reader.complain(
                row.span,
                format!("row `{heading}` has {} cells, but the chart has {width} columns", cells.len()),
                "give one cell for each column",
            );
        }
        cells
    };
    let mut chart = Chart {
        label: table.label(id),
        rule: table.string("rule"),
        cells: rows.iter().map(read_row).collect(),
        rows: Axis::read(
            reader,
            rows.iter().map(|(heading, row)| ((*heading).to_owned(), row.key)).collect(),
            table.get("roll"),
        ),
        columns,
        reads_nearest: table.one_of("off_chart", &[("error", false), ("nearest", true)]).unwrap_or(false),
        legend,
        origin: node.key,
    };
    if reader.problems.borrow().len() == errors_before {
        mark_sources(reader, table, &mut chart);
        check_reach(reader, table, &chart);
    }
    Some(chart)
}

/// `stand_ins` and `published` list the rows (`"7-9"`) or cells (`"7-9/2"`) that differ from the chart's `source`.
fn mark_sources(reader: &Reader, table: Table, chart: &mut Chart) {
    for (item, stand_in) in [("stand_ins", true), ("published", false)]
        .into_iter()
        .flat_map(|(key, mark)| table.items(key).iter().map(move |item| (item, mark)))
    {
        let place = reader.word(item).unwrap_or_default();
        let (row, column) = place.split_once('/').map_or((place.as_str(), None), |(row, column)| (row, Some(column)));
        let find = |axis: &Axis, heading: &str| {
            chart
                .find(axis, &Value::text(heading))
                .map_err(|error| reader.report(reader.sources.problem(item.span, error)))
                .ok()
        };
        let column = column.zip(chart.columns.as_ref()).map(|(heading, axis)| find(axis, heading));
        let Some(row) = find(&chart.rows, row) else { continue };
        let marked = chart.cells[row]
            .iter_mut()
            .enumerate()
            .filter(|(place, _)| column.is_none_or(|column| column == Some(*place)));
        marked.for_each(|(_, cell)| cell.stand_in = stand_in);
    }
}

/// A roll with no inputs can be checked against the chart's ends now.
fn check_reach(reader: &Reader, table: Table, chart: &Chart) {
    for (key, axis) in [("roll", Some(&chart.rows)), ("column", chart.columns.as_ref())] {
        let (Some(node), Some(axis)) = (table.get(key), axis) else { continue };
        let Some(dice) = axis.picked_by.as_ref().filter(|dice| dice.names().is_empty()) else { continue };
        match dice.odds(&|_| None) {
            Ok(odds) => {
                let totals: BTreeSet<i64> = odds.outcomes().map(|(total, _)| total).collect();
                let off = totals
                    .first()
                    .into_iter()
                    .chain(totals.last())
                    .find_map(|total| chart.find(axis, &Value::Number(*total)).err());
                off.into_iter().for_each(|error| reader.report(reader.sources.problem(node.span, error)));
            }
            Err(error) => reader.dice_error(node, error),
        }
    }
}
