//! Reads the `[charts]` section.

use indexmap::IndexMap;

use super::axis::{Axis, AxisScale};
use super::headings::{Heading, PossibleTotals, read_scale};
use super::strengths::Rounding;
use super::{Chart, ChartCell};
use crate::definition::cards::read_stand_in;
use crate::files::{DataNode, DataReader, DataTable, keys, row_cells, suggest};
use crate::value::Value;

const OFF_CHART: [(&str, bool); 2] = [("error", false), ("nearest", true)];
const ROUNDINGS: [(&str, Rounding); 3] =
    [("down", Rounding::Down), ("up", Rounding::Up), ("nearest", Rounding::Nearest)];

/// What a chart's rows and its columns share.
#[derive(Clone, Copy)]
struct AxisSettings<'a> {
    label: &'a str,
    rounding: Option<Rounding>,
    reads_nearest: bool,
}

pub(crate) fn read_charts(reader: &DataReader, section: Option<&DataNode>) -> IndexMap<String, Chart> {
    reader.entries(section).map(|(id, node)| (id.to_owned(), read_chart(reader, id, node))).collect()
}

fn read_chart(reader: &DataReader, id: &str, node: &DataNode) -> Chart {
    reader.check_id(id, node.key);
    let table = reader.table(node, &keys("chart"));
    let (errors_before, label) = (reader.error_count(), table.label(id));
    let shared = AxisSettings {
        label: &label,
        rounding: table.one_of("rounding", &ROUNDINGS),
        reads_nearest: table.one_of("off_chart", &OFF_CHART).unwrap_or(false),
    };
    let rows: Vec<_> = reader.entries(table.require("rows", "{ \"1-3\" = \"miss\", \"4-6\" = \"hit\" }")).collect();
    let columns = table.get("columns").map(|node| read_columns(reader, table, node, shared));
    if columns.is_none() {
        table.forbid(&["column", "off_columns", "shift"], "list the headings as `columns`");
    }
    let width = columns.as_ref().map_or(1, |axis| axis.headings.len());
    if (rows.is_empty() || width == 0) && reader.error_count() == errors_before {
        reader.complain(node.key, format!("the chart `{id}` is empty"), "give it at least one row and column");
    }
    let legend: IndexMap<_, _> = reader
        .entries(table.get("legend"))
        .filter_map(|(code, node)| Some((code.to_owned(), reader.text(node)?.to_owned())))
        .collect();
    let stand_in = read_stand_in(table).unwrap_or(false);
    let read_cell = |node: &DataNode| {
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
    let read_row = |(heading, row): &(&str, &DataNode)| {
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
    let cells = rows.iter().map(read_row).collect();
    let headings = rows.iter().map(|(heading, row)| Heading { text: (*heading).to_owned(), span: row.key }).collect();
    let rows = read_axis(reader, headings, table.get("roll"), shared, "off_chart");
    let mut chart = Chart { rule: table.string("rule"), label, cells, rows, columns, legend, origin: node.key };
    if reader.error_count() == errors_before {
        mark_sources(reader, table, &mut chart);
        if !chart.axes().any(|axis| matches!(axis.scale, AxisScale::Odds(_))) {
            table.forbid(&["rounding"], "it is for headings that are odds, such as 1:2");
        }
    }
    chart
}

fn read_columns(reader: &DataReader, table: DataTable, node: &DataNode, shared: AxisSettings) -> Axis {
    let heading = |node: &DataNode| Some(Heading { text: reader.word(node)?, span: node.span });
    let headings = row_cells(reader.sources, node).iter().filter_map(heading).collect();
    let picker = if table.get("roll").is_some() { table.require("column", "\"speed\"") } else { None };
    let axis = match table.one_of("off_columns", &OFF_CHART) {
        Some(reads_nearest) => {
            read_axis(reader, headings, picker, AxisSettings { reads_nearest, ..shared }, "off_columns")
        }
        None => read_axis(reader, headings, picker, shared, "off_chart"),
    };
    let shift = table.get("shift").and_then(|node| match reader.dice(node)? {
        dice if dice.has_dice() => {
            reader.error(node.span, "dice cannot be rolled here", "roll in a script, and pass the number")
        }
        sum => Some(sum),
    });
    Axis { shift, ..axis }
}

fn read_axis(
    reader: &DataReader,
    headings: Vec<Heading>,
    picker: Option<&DataNode>,
    shared: AxisSettings,
    off_key: &'static str,
) -> Axis {
    let errors_before = reader.error_count();
    let (picked_by, scale, reach) = read_scale(reader, &headings, picker, shared.rounding);
    let axis = Axis {
        chart: shared.label.to_owned(),
        picked_by,
        shift: None,
        headings: headings.iter().map(|heading| heading.text.clone()).collect(),
        scale,
        reads_nearest: shared.reads_nearest,
        off_key,
    };
    if let (Some(node), Some(reach), true) =
        (picker, reach, reader.error_count() == errors_before && !headings.is_empty())
    {
        check_reach(reader, node, &axis, &headings, &reach);
    }
    axis
}

/// A roll with no inputs can be checked against the chart now.
fn check_reach(reader: &DataReader, roll: &DataNode, axis: &Axis, headings: &[Heading], reach: &PossibleTotals) {
    let (Some(lowest), Some(highest), AxisScale::Numbers(ranges)) = (reach.first(), reach.last(), &axis.scale) else {
        return;
    };
    let ends = [lowest, highest].map(|total| axis.find(&Value::Number(*total)));
    if let Some(error) = ends.iter().find_map(|end| end.as_ref().err()) {
        return reader.report(reader.sources.problem(roll.span, error));
    }
    let mut comes_up = vec![false; headings.len()];
    ends.into_iter().flatten().for_each(|place| comes_up[place] = true);
    for (range, place) in ranges {
        comes_up[*place] |= reach.range(range.low..=range.high).next().is_some();
    }
    let dice = roll.text().unwrap_or_default();
    let hint = match dice.contains("d66") {
        true => "`d66` is two dice, read as tens and units: for one die of 66 sides, write d(66)".to_owned(),
        false => format!("its totals run from {lowest} to {highest}: change the heading, or give the roll a modifier"),
    };
    for (heading, _) in headings.iter().zip(comes_up).filter(|(_, comes_up)| !comes_up) {
        reader.warn(heading.span, format!("`{}` can never come up on {dice}", heading.text), &hint);
    }
}

/// `stand_ins` and `published` list the rows (`"7-9"`) or cells (`"7-9/2"`) that differ from the chart's `source`.
fn mark_sources(reader: &DataReader, table: DataTable, chart: &mut Chart) {
    for (key, stand_in) in [("stand_ins", true), ("published", false)] {
        for item in table.items(key) {
            match find_cells(chart, &reader.word(item).unwrap_or_default()) {
                Ok((row, Some(column))) => chart.cells[row][column].stand_in = stand_in,
                Ok((row, None)) => chart.cells[row].iter_mut().for_each(|cell| cell.stand_in = stand_in),
                Err(error) => reader.report(reader.sources.problem(item.span, error)),
            }
        }
    }
}

fn find_cells(chart: &Chart, place: &str) -> Result<(usize, Option<usize>), String> {
    // A heading may have a slash of its own.
    let ends = place.match_indices('/').map(|(at, _)| at).chain([place.len()]);
    let end = ends.clone().rfind(|end| chart.rows.headings.iter().any(|heading| *heading == place[..*end]));
    let end = end.or(ends.min()).unwrap_or_default();
    let column = place.get(end + 1..).zip(chart.columns.as_ref());
    let column = column.map(|(heading, axis)| axis.find(&Value::text(heading))).transpose()?;
    Ok((chart.rows.find(&Value::text(&place[..end]))?, column))
}
