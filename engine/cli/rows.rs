//! `sim --csv`: a row for each game.

use std::io::Write;
use std::path::Path;

use crate::Problem;
use crate::disk::writing::Replacement;

pub(super) struct Rows {
    writer: csv::Writer<Replacement>,
}

impl Rows {
    pub fn new(path: &Path, headings: Vec<String>) -> Result<Self, Problem> {
        let mut file = Replacement::new(path)?;
        // Without this mark, Excel takes the file for Windows-1252. The file keeps its first error for `finish`.
        let _ = file.write_all("\u{feff}".as_bytes());
        let mut rows = Self { writer: csv::Writer::from_writer(file) };
        rows.add(headings);
        Ok(rows)
    }

    /// A spreadsheet would run a cell that starts like a formula.
    pub fn add(&mut self, cells: Vec<String>) {
        let is_negative = |cell: &str| cell.parse().is_ok_and(|number: i32| number < 0 && number.to_string() == cell);
        let is_formula = |cell: &str| cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative(cell);
        let _ = self
            .writer
            .write_record(cells.into_iter().map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell }));
    }

    pub fn finish(self) -> Result<(), Problem> {
        self.writer.into_inner().map_err(|error| Problem::new(error.error().to_string()))?.finish()
    }
}
