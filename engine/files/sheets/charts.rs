//! Reads a chart that is laid out as it is printed: the dice in the corner, and headings along the top and down the side.

use indexmap::IndexMap;

use super::columns::Header;
use super::declared::SheetSettings;
use super::faults::is_sound;
use super::grid::{Grid, Row};
use super::tables::{body, header_row, value};
use crate::dice::{Dice, HeadingRange};
use crate::files::reader::DataReader;
use crate::files::tree::{Data, DataNode};

/// The input that picks a column, if neither the corner nor the TOML names one.
const COLUMN_INPUT: &str = "column";

pub(super) fn header(grid: &Grid, declared: &SheetSettings) -> Option<Header> {
    let row = header_row(grid, declared).or(Some(0).filter(|_| !grid.rows.is_empty()))?;
    // With a blank corner, the header of a narrow chart has only half of its cells filled.
    let starts_further_in = |above: &usize| {
        grid.rows[*above].filled().next().map(|(place, _)| place)
            > grid.rows[row].filled().next().map(|(place, _)| place)
    };
    let row = row
        .checked_sub(1)
        .filter(|_| declared.header_row.is_none() && grid.rows[row].filled().count() == 2)
        .filter(starts_further_in)
        .unwrap_or(row);
    let mut header =
        Header::at(grid, row, declared, |heading| Some(heading.to_owned()).filter(|name| !name.is_empty()));
    let side = header.body(grid).iter().filter_map(|row| Some(row.filled().next()?.0)).min()?;
    header.columns.get_mut(side)?.fields = vec!["roll".to_owned()];
    Some(header)
}

/// The lines of one cell under a chart, such as its legend.
pub(super) fn take_footnotes(grid: &mut Grid, header: &Header) -> Vec<Row> {
    let is_note = |row: &&Row| {
        row.filled().count() == 1 && row.filled().all(|(_, cell)| HeadingRange::parse(&cell.text).is_none())
    };
    let count = header.body(grid).iter().rev().take_while(is_note).count();
    grid.rows.split_off(grid.rows.len() - count)
}

/// The dice in a corner such as `2d6 + morale` or `Roll (d100)`.
fn dice_in(corner: &str) -> Option<String> {
    let is_roll = |text: &&str| text.parse::<Dice>().is_ok_and(|dice| dice.has_dice());
    [corner.trim()].into_iter().chain(corner.split([' ', '\n', '(', ')', ':'])).find(is_roll).map(str::to_owned)
}

/// `written` is what the TOML files say of the chart. The sheet gives the rest.
pub(super) fn read(
    reader: &DataReader,
    grid: &Grid,
    header: &Header,
    declared: &SheetSettings,
    written: Option<&DataNode>,
) -> DataNode {
    let mut places = (0..header.columns.len()).filter(|place| !header.columns[*place].fields.is_empty());
    let (side, results) = (places.next().unwrap_or(0), places.collect::<Vec<_>>());
    let (corner, is_written) =
        (&header.columns[side], |key: &str| written.is_some_and(|chart| chart.get(key).is_some()));
    let (roll, input) =
        corner.heading.split_once('\\').map_or((&*corner.heading, None), |(roll, input)| (roll, Some(input.trim())));
    let has_columns = results.len() != 1 || input.is_some() || is_written("column");

    // Tens down the side, and units along the top.
    let is_square = results.iter().map(|place| &header.columns[*place].heading).eq(["1", "2", "3", "4", "5", "6"]);
    let is_d66 = is_square && input.is_none() && dice_in(roll).is_some_and(|dice| dice.eq_ignore_ascii_case("d66"));
    let (roll, input) = if is_d66 { ("d6", Some("d6")) } else { (roll, input) };

    header.check_doubles(reader, declared, &["roll"]);
    let mut rows = IndexMap::new();
    for row in body(reader, grid, header) {
        let Some(heading) = row.cells.get(side).filter(|cell| !cell.is_blank()) else {
            reader.complain(row.span(side), "this row of the chart has no heading", "give it one, or start it with #");
            continue;
        };
        let cell = |place: &usize| {
            let blank = DataNode::new(Data::Text(String::new()), row.span(*place));
            let (cell, column) = (row.cells.get(*place), &header.columns[*place].heading);
            if cell.is_some_and(|cell| cell.is_blank() && declared.meaning(column, true, cell).is_none()) {
                let hint = "fill it in, or say what a blank means in the sheet's section: means = { \"\" = \"-\" }";
                reader.warn(blank.span, "this cell of the chart is blank, so its result is empty text", hint);
            }
            value(reader, declared, column, cell, blank)
        };
        let cells = if has_columns {
            DataNode::new(Data::List(results.iter().map(cell).collect()), heading.span)
        } else {
            cell(&results[0])
        };
        if is_sound(reader, heading, false)
            && rows.insert(heading.text.clone(), DataNode { key: heading.span, ..cells }).is_some()
        {
            reader.complain(heading.span, format!("there are two rows `{}`", heading.text), "remove one of them");
        }
    }

    let in_corner = |data: Data| DataNode::new(data, corner.span);
    let mut chart = IndexMap::from([("rows".to_owned(), in_corner(Data::Table(rows)))]);
    let dice = dice_in(roll).filter(|_| !is_written("roll"));
    if has_columns {
        let headings = results.iter().map(|place| &grid.rows[header.row].cells[*place]);
        let headings = headings.filter(|cell| is_sound(reader, cell, false));
        let headings = headings.map(|cell| DataNode::new(Data::Loose(cell.text.clone()), cell.span));
        chart.insert("columns".into(), in_corner(Data::List(headings.collect())));
        if !is_written("column") && (dice.is_some() || is_written("roll")) {
            chart.insert("column".into(), in_corner(Data::Text(input.unwrap_or(COLUMN_INPUT).into())));
        }
    }
    chart.extend(dice.map(|dice| ("roll".into(), in_corner(Data::Text(dice)))));
    in_corner(Data::Table(chart))
}
