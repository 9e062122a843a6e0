//! `sim --csv`: a row for each game.

use std::io::Write;
use std::path::Path;

use serde_json::Value as Json;

use crate::disk::Replacement;
use crate::files::Problem;
use crate::lab::{Played, Study};

const SEED_COLUMN: usize = 1;

pub(super) struct Rows {
    writer: csv::Writer<Replacement>,
}

impl Rows {
    pub fn new(path: &Path, study: &Study) -> Result<Self, Problem> {
        let mut file = Replacement::new(path)?;
        // Without this mark, Excel takes the file for Windows-1252. The file keeps its first error for `finish`.
        let _ = file.write_all("\u{feff}".as_bytes());
        let mut rows = Self { writer: csv::Writer::from_writer(file) };
        let [before, after] = study.columns();
        rows.write(before.into_iter().chain(["measures".into()]).chain(after));
        Ok(rows)
    }

    /// A spreadsheet would run a cell that starts like a formula.
    fn write(&mut self, cells: impl Iterator<Item = String>) {
        let is_negative = |cell: &str| cell.parse().is_ok_and(|number: i32| number < 0 && number.to_string() == cell);
        let is_formula = |cell: &str| cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative(cell);
        let _ = self.writer.write_record(cells.map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell }));
    }

    pub fn add(&mut self, study: &Study, played: &Played) {
        let text = |cell: Json| match cell {
            Json::Null => String::new(),
            Json::String(words) => words,
            other => other.to_string(),
        };
        let (cells, means) = study.cells(played);
        let [mut before, after] = cells.map(|cells| cells.into_iter().map(text).collect::<Vec<_>>());
        before[SEED_COLUMN] = seed_cell(played.seed);
        let measures: Vec<_> =
            means.iter().map(|(name, mean)| format!("{name}={}", (mean * 1e3).round() / 1e3)).collect();
        self.write(before.into_iter().chain([measures.join("; ")]).chain(after));
    }

    pub fn finish(self) -> Result<(), Problem> {
        self.writer.into_inner().map_err(|error| Problem::new(error.error().to_string()))?.finish()
    }
}

/// A spreadsheet keeps only 15 digits of a number, so a seed is written as text: 3873_4398_7569_4337.
fn seed_cell(seed: u64) -> String {
    let digits = seed.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(4).rev().map(String::from_utf8_lossy).collect();
    groups.join("_")
}
