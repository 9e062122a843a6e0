//! Reads a board's terrain from a sheet: laid out as the map is, or with a row for each cell.

use indexmap::IndexMap;

use super::columns::Header;
use super::declared::Declared;
use super::faults::is_sound;
use super::grid::{Grid, Row};
use super::tables;
use crate::files::reader::Reader;
use crate::files::source::column_letters;
use crate::files::tree::{Data, Node, whole_number};

/// No board has more rows, so blank ones beyond it need not be made.
const MOST_ROWS: usize = 200;

/// Puts a key of a board where the section says that the board is.
pub(super) fn on_board(declared: &Declared, key: &str, node: Node) -> Node {
    let board = Node::holding(key, Node { key: declared.key.unwrap_or(node.key), ..node });
    match &declared.board {
        Some(name) if name.text != "board" => Node::holding("boards", Node::holding(&name.text, board)),
        _ => Node::holding("board", board),
    }
}

/// A list of rows, each a list of marks.
pub(super) fn read_map(reader: &Reader, grid: &Grid, declared: &Declared) -> Node {
    let headings = match declared.header_row {
        Some(number) => grid.rows.iter().position(|row| row.number == number),
        None => grid.rows.iter().take(2).position(numbers_columns),
    };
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
        let blank = Node::new(Data::List(Vec::new()), row.span(0));
        rows.resize((row.number - first_number).min(MOST_ROWS).max(rows.len()), blank);
        let end = row.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1);
        let marks = row.cells[..end].iter().skip(margin.unwrap_or(0)).map(|cell| {
            let is_read = !cell.is_blank() && is_sound(reader, cell, false);
            Node::new(if is_read { Data::Loose(cell.text.clone()) } else { Data::Nothing }, cell.span)
        });
        rows.push(Node::new(Data::List(marks.collect()), row.span(0)));
    }
    Node::new(Data::List(rows), grid.start())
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
pub(super) fn read_cells(reader: &Reader, grid: &Grid, header: &Header, declared: &Declared) -> Node {
    let mut cells: IndexMap<String, Node> = IndexMap::new();
    for row in tables::read(reader, grid, header, declared).items() {
        let mut entries = row.entries();
        let Some((_, named)) = entries.next() else { continue };
        let Some(name) = named.text() else {
            reader.complain(named.span, "this row names no cell", "put the cell's name in the first column");
            continue;
        };
        let mut cell = Node::empty_table(named.span);
        for (field, value) in entries.filter(|(_, value)| !matches!(value.data, Data::Nothing)) {
            let entry = Node::holding(field, value.clone());
            cell.merge(
                if ["x", "y"].contains(&field) { entry } else { Node::holding("fields", entry) },
                "",
                &mut |_, _, _| {},
            );
        }
        if let Some(first) = cells.insert(name.to_owned(), cell) {
            let hint = format!("it is also at {}", reader.sources.place(first.span));
            reader.complain(named.span, format!("the cell `{name}` has two rows"), hint);
        }
    }
    Node::new(Data::Table(cells), grid.start())
}
