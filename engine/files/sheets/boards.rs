//! Reads a board's terrain from a sheet: laid out as the map is, or with a row for each cell.

use indexmap::IndexMap;

use super::columns::Header;
use super::declared::SheetSettings;
use super::faults::is_sound;
use super::grid::{Grid, Row};
use super::tables;
use crate::files::reader::DataReader;
use crate::files::source::column_letters;
use crate::files::tree::{Data, DataNode, whole_number};

/// No board has more rows, so blank ones beyond it need not be made.
const MOST_ROWS: usize = 200;

/// Of the column that names the cells. Without one of these, it is the first.
const NAME_HEADINGS: [&str; 3] = ["cell", "hex", "square"];

/// Puts a key of a board where the section says that the board is.
pub(super) fn on_board(declared: &SheetSettings, key: &str, node: DataNode) -> DataNode {
    let board = DataNode::holding(key, DataNode { key: declared.key.unwrap_or(node.key), ..node });
    match &declared.board {
        Some(name) if name.text != "board" => DataNode::holding("boards", DataNode::holding(&name.text, board)),
        _ => DataNode::holding("board", board),
    }
}

/// A list of rows, each a list of marks.
pub(super) fn read_map(reader: &DataReader, grid: &Grid, declared: &SheetSettings) -> DataNode {
    let headings = match declared.header_row {
        Some(number) => grid.rows.iter().position(|row| row.number == number),
        None => {
            let titles = grid.rows.iter().take_while(|row| row.filled().count() <= 2).count();
            grid.rows.iter().take(titles + 2).position(numbers_columns)
        }
    };
    if headings.is_none() {
        warn_of_title(reader, grid);
    }
    let body = &grid.rows[headings.map_or(0, |row| row + 1)..];
    let is_number = |row: &Row| whole_number(row.text(0)).is_some();
    let margin = match headings {
        Some(row) => {
            grid.rows[row].filled().map(|(place, _)| place).find(|place| *place > 0 || !body.iter().all(is_number))
        }
        None => None,
    };
    let first_number = headings.map_or(1, |row| grid.rows[row].number + 1);
    let mut rows = Vec::new();
    for row in body {
        let blank = DataNode::new(Data::List(Vec::new()), row.span(0));
        rows.resize((row.number - first_number).min(MOST_ROWS).max(rows.len()), blank);
        let end = row.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1);
        let marks = row.cells[..end].iter().skip(margin.unwrap_or(0)).map(|cell| {
            let is_read = !cell.is_blank() && is_sound(reader, cell, false);
            DataNode::new(if is_read { Data::Loose(cell.text.clone()) } else { Data::Nothing }, cell.span)
        });
        rows.push(DataNode::new(Data::List(marks.collect()), row.span(0)));
    }
    DataNode::new(Data::List(rows), grid.start())
}

/// Without column numbers below it, a title cannot be told from a row of the map with one cell filled.
fn warn_of_title(reader: &DataReader, grid: &Grid) {
    let [first, rest @ ..] = &grid.rows[..] else { return };
    let words = first.text(0);
    let is_used_below = rest.iter().flat_map(Row::filled).any(|(_, cell)| cell.text == words);
    if first.filled().count() == 1 && words.contains(' ') && !is_used_below {
        let hint = "if it is a title, remove it, or put a row that numbers the columns above the map";
        reader.warn(first.span(0), format!("`{words}` is read as a cell of the map"), hint);
    }
}

/// Whether a row only counts the columns: `1, 2, 3`, `A, B, C`, or the same after a corner cell.
fn numbers_columns(row: &Row) -> bool {
    let counts_from = |corner: usize| {
        let mut headings = row.filled().filter(|(place, _)| *place >= corner).enumerate().peekable();
        let is_next = |(count, (_, cell)): (usize, (_, &super::grid::Cell))| {
            whole_number(&cell.text) == Some(count as i64 + 1) || cell.text.eq_ignore_ascii_case(&column_letters(count))
        };
        headings.peek().is_some() && row.filled().count() > 2 && headings.all(is_next)
    };
    counts_from(0) || counts_from(1)
}

/// A table of cells by name. The columns `x` and `y` place a cell, and the others are its fields.
pub(super) fn read_cells(reader: &DataReader, grid: &Grid, header: &Header, declared: &SheetSettings) -> DataNode {
    let mut cells: IndexMap<String, DataNode> = IndexMap::new();
    let table = tables::read(reader, grid, header, declared);
    for row in table.items() {
        let headed = row.entries().find(|(heading, _)| NAME_HEADINGS.contains(heading));
        let Some((name_heading, named)) = headed.or_else(|| row.entries().next()) else { continue };
        let entries = row.entries().filter(|(heading, _)| *heading != name_heading);
        let Some(name) = named.text() else {
            reader.complain(named.span, "this row names no cell", format!("put its name under `{name_heading}`"));
            continue;
        };
        let mut cell = DataNode::empty_table(named.span);
        for (field, value) in entries.filter(|(_, value)| !matches!(value.data, Data::Nothing)) {
            let entry = DataNode::holding(field, value.clone());
            cell.merge(
                if ["x", "y", "label", "beside"].contains(&field) { entry } else { DataNode::holding("fields", entry) },
                "",
                &mut |_, _, _| {},
            );
        }
        if let Some(first) = cells.insert(name.to_owned(), cell) {
            let hint = format!("it is also at {}", reader.sources.place(first.span));
            reader.complain(named.span, format!("the cell `{name}` has two rows"), hint);
        }
    }
    for (field, _) in table.items().iter().take(1).flat_map(DataNode::entries) {
        warn_of_text_among_numbers(reader, &cells, field);
    }
    DataNode::new(Data::Table(cells), grid.start())
}

/// A cell's fields are not declared, so only the rest of the column can show that `n/a` is a slip.
fn warn_of_text_among_numbers(reader: &DataReader, cells: &IndexMap<String, DataNode>, field: &str) {
    let values = cells.values().filter_map(|cell| cell.get("fields")?.get(field));
    let (numbers, others): (Vec<&DataNode>, Vec<&DataNode>) =
        values.partition(|value| value.text().is_none_or(|text| text.parse::<f64>().is_ok_and(f64::is_finite)));
    if numbers.len() <= others.len() {
        return;
    }
    for (value, text) in others.iter().filter_map(|value| Some((value, value.text()?))) {
        if !tables::has_thousands(text) {
            let message = format!("`{text}` is read as text, though most of `{field}` are numbers");
            reader.warn(value.span, message, "write a number, or leave it blank");
        }
    }
}
