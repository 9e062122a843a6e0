//! `sim --csv`: a row for each game.

use std::path::Path;

use crate::bots::Bot;
use crate::disk::Replacement;
use crate::files::Problem;
use crate::lab::{Played, Study};

pub(super) struct Rows {
    writer: csv::Writer<Replacement>,
}

impl Rows {
    pub fn new(path: &Path, study: &Study) -> Result<Self, Problem> {
        let mut rows = Self { writer: csv::Writer::from_writer(Replacement::new(path)?) };
        let game = &study.rules.game;
        let of_seat = |seat| {
            ["bot", "won"]
                .into_iter()
                .chain(game.differences.keys().map(String::as_str))
                .map(move |what| format!("seat{seat}_{what}"))
        };
        let fixed = ["game", "seed", "result", "reason", "decisions", "rounds"].map(String::from);
        rows.write(fixed.into_iter().chain((0..game.players()).flat_map(of_seat)).chain(["measures".into()]));
        Ok(rows)
    }

    /// A spreadsheet would run a cell that starts like a formula.
    fn write(&mut self, cells: impl Iterator<Item = String>) {
        let as_text =
            |cell: String| if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell };
        // The file keeps its first error for `finish`.
        let _ = self.writer.write_record(cells.map(as_text));
    }

    pub fn add(&mut self, study: &Study, played: &Played) {
        let (result, reason) = match &played.result {
            Ok(outcome) if outcome.capped => ("capped", outcome.reason.clone()),
            Ok(outcome) => (if outcome.winners.is_empty() { "drawn" } else { "won" }, outcome.reason.clone()),
            Err(problems) => ("failed", problems.iter().map(|problem| problem.message.as_str()).collect()),
        };
        let mut means = played.means();
        let [decisions, rounds] =
            ["decisions", "rounds"].map(|name| means.remove(name).map_or_else(String::new, |mean| mean.to_string()));
        let of_seat = |(seat, bot): (usize, &Bot)| {
            let won = u8::from(played.winners().is_some_and(|winners| winners.contains(&seat)));
            let groups = (0..study.rules.game.differences.len()).map(move |place| {
                played.differences.get(place).map_or_else(String::new, |groups| groups[seat].clone())
            });
            [bot.to_string(), won.to_string()].into_iter().chain(groups)
        };
        let measures = means
            .iter()
            .map(|(name, mean)| format!("{name}={}", (mean * 1e3).round() / 1e3))
            .collect::<Vec<_>>()
            .join("; ");
        let fixed = [played.number.to_string(), played.seed.to_string(), result.into(), reason, decisions, rounds];
        self.write(
            fixed.into_iter().chain(study.seating(played.number).enumerate().flat_map(of_seat)).chain([measures]),
        );
    }

    pub fn finish(self) -> Result<(), Problem> {
        self.writer.into_inner().map_err(|error| Problem::new(error.error().to_string()))?.finish()
    }
}
