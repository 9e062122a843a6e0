//! Many games among bots.

use serde_json::Value as Json;

use super::findings::{Findings, ShardEntry};
use super::sitting::Sitting;
use crate::files::Problem;
use crate::lab::sim::Played;
use crate::lab::sim_shard::SimShard;
use crate::lab::write_up::WriteUp;
use crate::lab::{Report, Study};

const SEED_COLUMN: usize = 1;

impl Sitting<'_> {
    /// `add_row`, if given, hears of each game in order, under the [`row_headings`].
    pub fn simulate(
        &self,
        study: &Study,
        add_row: Option<&mut (dyn FnMut(Vec<String>) + Send)>,
    ) -> Result<Findings, Problem> {
        let place = self.place();
        let each = add_row.map(|add_row| |played: &Played| add_row(row(study, played)));
        let tally = self.lab.on_threads(|| study.tally(place.games(study.games), each, self.progress))?;
        let shard = SimShard { part: place.part, parts: place.parts, subject: study.subject(), tally };
        let mut report = shard.report();
        report.stopped = self.is_cut_short(report.games, study.games);
        Ok(findings(&report, self.portion.map(|_| ShardEntry::Shard(&shard))))
    }
}

pub(super) fn findings(report: &Report, totals: Option<ShardEntry>) -> Findings {
    Findings::new(report, totals, WriteUp::of_report(report), report.games, report.failed)
}

pub(crate) fn row_headings(study: &Study) -> Vec<String> {
    let [before, after] = study.columns();
    [before, vec!["measures".into()], after].concat()
}

fn row(study: &Study, played: &Played) -> Vec<String> {
    let text = |cell: Json| match cell {
        Json::Null => String::new(),
        Json::String(words) => words,
        other => other.to_string(),
    };
    let (cells, means) = study.cells(played);
    let [mut row, after] = cells.map(|cells| cells.into_iter().map(text).collect::<Vec<_>>());
    row[SEED_COLUMN] = seed_cell(played.seed);
    let measures: Vec<_> = means.iter().map(|(name, mean)| format!("{name}={}", (mean * 1e3).round() / 1e3)).collect();
    row.push(measures.join("; "));
    row.extend(after);
    row
}

/// A spreadsheet keeps only 15 digits of a number, so a seed is written as text: 3873_4398_7569_4337.
fn seed_cell(seed: u64) -> String {
    let digits = seed.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(4).rev().map(String::from_utf8_lossy).collect();
    groups.join("_")
}
