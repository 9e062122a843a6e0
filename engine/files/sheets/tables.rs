//! Reads a plain table into a constant: a list with a map for each row.

use indexmap::IndexMap;

use super::columns::Header;
use super::declared::SheetSettings;
use super::faults::{is_in_shape, is_sound};
use super::grid::{Cell, Grid, Row};
use super::rows::is_comment;
use super::slug;
use crate::files::reader::DataReader;
use crate::files::tree::{Data, DataNode};

/// The first row with most of its cells filled, since titles and notes have few.
pub(super) fn header_row(grid: &Grid, declared: &SheetSettings) -> Option<usize> {
    let mut candidates = Header::candidates(grid, declared);
    let filled = |row: &usize| grid.rows[*row].filled().count();
    candidates.retain(|row| filled(row) > 1 && grid.rows[*row].text(0) == "#" || !is_comment(&grid.rows[*row]));
    let most = candidates.iter().map(filled).max()?;
    let first = candidates.iter().position(|row| 2 * filled(row) > most)?;
    let has_number = |row: &usize| grid.rows[*row].filled().any(|(_, cell)| cell.text.starts_with(char::is_numeric));
    Some(match &candidates[first..] {
        // The upper of two rows of headings only groups the columns.
        [upper, lower, body, ..]
            if filled(lower) > filled(upper)
                && !has_number(lower)
                && has_number(body)
                && !grid.rows[*upper].text(0).is_empty() =>
        {
            *lower
        }
        rows => rows[0],
    })
}

pub(super) fn header(grid: &Grid, declared: &SheetSettings) -> Option<Header> {
    let by_heading = |heading: &str| Some(slug(heading, '_')).filter(|name| !name.is_empty());
    Some(Header::at(grid, header_row(grid, declared)?, declared, by_heading))
}

/// Those below the header that are no comments, and are in shape.
pub(super) fn body<'g>(reader: &DataReader, grid: &'g Grid, header: &Header) -> Vec<&'g Row> {
    let is_read = |row: &&Row| !is_comment(row) && is_in_shape(reader, grid, row, header.columns.len());
    header.body(grid).iter().filter(is_read).collect()
}

/// `blank` is what an empty cell holds.
pub(super) fn value(
    reader: &DataReader,
    declared: &SheetSettings,
    field: &str,
    cell: Option<&Cell>,
    blank: DataNode,
) -> DataNode {
    let Some(cell) = cell else { return blank };
    match declared.meaning(field, true, cell) {
        Some(DataNode { data: Data::Nothing, .. }) => blank,
        Some(meant) => meant,
        None if cell.is_blank() || !is_sound(reader, cell, field.contains("date")) => blank,
        None if cell.text == "TRUE" || cell.text == "FALSE" => {
            DataNode::new(Data::Flag(cell.text == "TRUE"), cell.span)
        }
        None => {
            if has_thousands(&cell.text) {
                reader.warn(
                    cell.span,
                    format!("`{}` is read as text", cell.text),
                    "for a number, leave out what parts its digits",
                );
            }
            DataNode::new(Data::Loose(cell.text.clone()), cell.span)
        }
    }
}

/// `1,500`, which is one and a half in some countries. Six groups or more are a list, such as an outline's corners.
pub(super) fn has_thousands(text: &str) -> bool {
    let groups: Vec<&str> = text.split([',', '.', ' ', '\u{202f}']).collect();
    let are_digits = groups.iter().all(|group| !group.is_empty() && group.bytes().all(|digit| digit.is_ascii_digit()));
    are_digits && (2..6).contains(&groups.len()) && groups[1..].iter().all(|group| group.len() == 3)
}

pub(super) fn read(reader: &DataReader, grid: &Grid, header: &Header, declared: &SheetSettings) -> DataNode {
    header.check_doubles(reader, declared, &[]);
    let read_row = |row: &Row| {
        let mut map = IndexMap::new();
        for (place, column) in header.columns.iter().enumerate() {
            for field in &column.fields {
                let blank = DataNode::new(Data::Nothing, row.span(place));
                map.insert(field.clone(), value(reader, declared, field, row.cells.get(place), blank));
            }
        }
        DataNode::new(Data::Table(map), row.span(0))
    };
    DataNode::new(Data::List(body(reader, grid, header).into_iter().map(read_row).collect()), grid.start())
}
