//! What was read from each sheet, and what was not.

use serde::Serialize;

use super::columns::{Header, by_letter};
use super::grid::Grid;
use crate::files::source::SourceSpan;

#[derive(Debug, Default, Serialize)]
pub(crate) struct SheetSummary {
    pub sheet: String,
    /// `cards`, `table` or `chart`; none if it was passed over.
    pub holds: Option<&'static str>,
    /// What scripts call the table or the chart.
    pub id: Option<String>,
    /// How many cards or rows were read.
    pub rows: usize,
    pub columns: Vec<ReadColumn>,
    pub unread_columns: Vec<String>,
    pub unread_rows: Vec<UnreadRow>,
    /// Why it was passed over.
    pub reason: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct ReadColumn {
    pub heading: String,
    pub fields: Vec<String>,
    #[serde(skip)]
    pub span: SourceSpan,
}

#[derive(Debug, Serialize)]
pub(crate) struct UnreadRow {
    pub row: usize,
    pub reason: &'static str,
}

impl SheetSummary {
    pub(super) fn of(sheet: String, holds: &'static str, grid: &Grid, header: &Header) -> Self {
        let mut summary = Self { sheet, holds: Some(holds), ..Self::default() };
        for (place, column) in header.columns.iter().enumerate() {
            let words: Vec<&str> = column.heading.split_whitespace().collect();
            let heading = if words.is_empty() { by_letter(place) } else { words.join(" ") };
            if !column.fields.is_empty() {
                summary.columns.push(ReadColumn { heading, fields: column.fields.clone(), span: column.span });
            } else if !words.is_empty()
                || header
                    .body(grid)
                    .iter()
                    .any(|row| row.cells.get(place).is_some_and(|cell| !cell.is_blank() && !cell.is_covered))
            {
                summary.unread_columns.push(heading);
            }
        }
        let above = grid.rows[..header.row].iter().map(|row| UnreadRow { row: row.number, reason: "above the header" });
        summary.unread_rows.extend(above);
        summary
    }

    /// The table of `keys.toml` that each row is.
    pub fn row_table(&self) -> Option<&'static str> {
        match self.holds? {
            "cards" => Some("card"),
            "pieces" => Some("design"),
            _ => None,
        }
    }

    pub(super) fn passed_over(sheet: String, reason: String) -> Self {
        Self { sheet, reason: Some(reason), ..Self::default() }
    }
}
