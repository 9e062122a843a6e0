//! A sheet as rows of cells, each of which knows where it stands.

use super::dialect::{CsvField, CsvRecord, Dialect, Quoting};
use super::workbook::MOST_CELLS;
use crate::files::facts::{CellFault, Facts, Merge};
use crate::files::source::{SourceSpan, Sources};

#[derive(Clone)]
pub(super) struct Cell {
    pub text: String,
    pub span: SourceSpan,
    pub fault: Option<CellFault>,
    /// It is covered by a merged cell that starts to its left.
    pub is_covered: bool,
}

pub(super) struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<Cell>,
}

pub(super) struct Grid {
    pub file: usize,
    pub delimiter: char,
    pub rows: Vec<Row>,
}

impl Cell {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty() && self.fault.is_none()
    }
}

impl Row {
    /// With their columns. A merged cell counts once.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &Cell)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_blank() && !cell.is_covered)
    }

    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// That of its first cell if it stops short of the column.
    pub fn span(&self, column: usize) -> SourceSpan {
        self.cells.get(column).unwrap_or(&self.cells[0]).span
    }
}

impl Grid {
    /// Also adds the sheet to the sources. Blank rows are left out.
    pub fn read(sources: &mut Sources, name: String, text: &str, dialect: Dialect, facts: &Facts) -> Self {
        let file = sources.add_sheet(name, text.into(), dialect);
        let cell = |field: CsvField| Cell {
            text: field.text,
            span: SourceSpan::new(file, field.bytes),
            fault: (field.quoting == Quoting::Unclosed).then_some(CellFault::UnclosedQuote),
            is_covered: false,
        };
        let row =
            |record: CsvRecord| Row { number: record.number, cells: record.fields.into_iter().map(cell).collect() };
        let mut grid = Self { file, delimiter: dialect.delimiter(), rows: dialect.records(text).map(row).collect() };
        // Only a workbook's tab has facts, and its text has a record for every row.
        for ((row, column), fault) in &facts.faults {
            if let Some(cell) = grid.rows.get_mut(*row as usize).and_then(|row| row.cells.get_mut(*column as usize)) {
                cell.fault = Some(*fault);
            }
        }
        let has_own_text: Vec<bool> = grid.rows.iter().map(|row| row.filled().next().is_some()).collect();
        let mut room = 8 * MOST_CELLS as usize;
        facts.merges.iter().for_each(|merge| grid.spread(*merge, &mut room));
        grid.rows =
            grid.rows.into_iter().zip(has_own_text).filter_map(|(row, is_kept)| is_kept.then_some(row)).collect();
        grid
    }

    /// Gives a merged cell's value to each that it covers. Once there is no `room` for more text, they are faulty instead.
    fn spread(&mut self, Merge { first, last }: Merge, room: &mut usize) {
        let (top, left) = (first.0 as usize, first.1 as usize);
        let Some(shown) = self.rows.get(top).and_then(|row| row.cells.get(left)).cloned() else { return };
        for row in self.rows.iter_mut().take(last.0 as usize + 1).skip(top) {
            for (column, cell) in row.cells.iter_mut().enumerate().take(last.1 as usize + 1).skip(left) {
                let Some(left_over) = room.checked_sub(shown.text.len() + 1) else {
                    cell.fault = Some(CellFault::MergedTooWidely);
                    return;
                };
                (*room, *cell) = (left_over, Cell { is_covered: column > left, ..shown.clone() });
            }
        }
    }

    pub fn start(&self) -> SourceSpan {
        self.rows
            .first()
            .and_then(|row| row.filled().next())
            .map_or(SourceSpan::new(self.file, 0..0), |(_, cell)| cell.span)
    }
}
