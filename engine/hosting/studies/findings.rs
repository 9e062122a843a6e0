//! What a study found, ready to be given out.

use serde::Serialize;

use crate::hosting::terminal::{Style, columns};
use crate::lab::compare::CompareShard;
use crate::lab::sim_shard::SimShard;
use crate::lab::worth::WorthShard;
use crate::lab::write_up::WriteUp;

pub(crate) struct Findings {
    /// The report, and after it the totals if it is of a portion.
    pub json: String,
    pub games: u64,
    pub has_failures: bool,
    write_up: WriteUp,
}

/// A portion's totals, under the key that tells which command they are from.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ShardEntry<'a> {
    Shard(&'a SimShard),
    CompareShard(&'a CompareShard),
    WorthShard(&'a WorthShard),
}

#[derive(Serialize)]
struct WithTotals<'a, R> {
    #[serde(flatten)]
    report: R,
    #[serde(flatten)]
    totals: ShardEntry<'a>,
}

impl Findings {
    pub(super) fn new(
        report: &impl Serialize,
        totals: Option<ShardEntry>,
        write_up: WriteUp,
        games: u64,
        failed: u64,
    ) -> Self {
        let json = match totals {
            Some(totals) => serde_json::to_string_pretty(&WithTotals { report, totals }),
            None => serde_json::to_string_pretty(report),
        };
        Self { json: json.expect("plain data"), games, has_failures: failed > 0, write_up }
    }

    pub fn html(&self) -> String {
        self.write_up.html()
    }

    /// For the terminal. Unless it is `in_full`, a long section is only named.
    pub fn lines(&self, style: Style, in_full: bool) -> Vec<String> {
        let set_in = |rows: &[Vec<String>]| textwrap::indent(&columns(rows), "  ");
        let mut lines = vec![self.write_up.title.clone()];
        lines.extend(self.write_up.lead.iter().map(|line| style.hang("", line)));
        for section in &self.write_up.sections {
            if let Some(flag) = section.folded_by.filter(|_| !in_full) {
                lines.push(format!("\n{}: {flag} prints the table, and --html charts it.", section.title));
                continue;
            }
            lines.push(format!("\n{}", section.title));
            if !section.rows.is_empty() {
                let rows = section.rows.iter().map(|row| row.cells.clone());
                lines.push(set_in(&[section.headings.clone()].into_iter().chain(rows).collect::<Vec<_>>()));
            }
            lines.extend(section.notes.iter().map(|note| style.hang("  ", note)));
            if let Some(chart) = &section.chart {
                lines.push(format!("\n{}; ┊ is the game as it is", chart.title));
                lines.push(set_in(&chart.rows()));
            }
            lines.extend(section.commands.iter().cloned());
        }
        lines
    }
}
