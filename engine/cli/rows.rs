//! `sim --csv`: a row for each game.

use std::io::Write;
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
        let mut file = Replacement::new(path)?;
        // Without this mark, Excel takes the file for Windows-1252. The file keeps its first error for `finish`.
        let _ = file.write_all("\u{feff}".as_bytes());
        let mut rows = Self { writer: csv::Writer::from_writer(file) };
        let game = &study.rules.game;
        let of_seat = |seat| {
            ["bot", "won"]
                .into_iter()
                .chain(game.differences.keys().map(String::as_str))
                .map(move |what| format!("seat{seat}_{what}"))
        };
        let scores =
            game.seats().filter(|_| game.about.score.is_some()).map(|seat| format!("seat{}_score", seat.index()));
        let fixed = ["game", "seed", "result", "reason", "decisions", "rounds"].map(String::from);
        let teams = game.seats().filter(|_| game.teams.slot.is_some()).map(|seat| format!("seat{}_team", seat.index()));
        let seats = (0..game.players()).flat_map(of_seat);
        rows.write(fixed.into_iter().chain(seats).chain(["measures".into()]).chain(scores).chain(teams));
        Ok(rows)
    }

    /// A spreadsheet would run a cell that starts like a formula.
    fn write(&mut self, cells: impl Iterator<Item = String>) {
        let is_negative = |cell: &str| cell.parse().is_ok_and(|number: i32| number < 0 && number.to_string() == cell);
        let is_formula = |cell: &str| cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative(cell);
        let _ = self.writer.write_record(cells.map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell }));
    }

    pub fn add(&mut self, study: &Study, played: &Played) {
        let (result, reason) = match &played.result {
            Ok(outcome) if outcome.capped => ("capped", outcome.reason.clone()),
            Ok(outcome) if outcome.lost => ("lost", outcome.reason.clone()),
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
        let scored = study.rules.game.seats().filter(|_| study.rules.game.about.score.is_some());
        let scores = scored.map(|seat| played.scores.get(seat.index()).map(i64::to_string).unwrap_or_default());
        let team_name = |team: &Option<usize>| Some(study.rules.game.teams.list.get_index((*team)?)?.0.clone());
        let teams = played.teams.iter().map(|team| team_name(team).unwrap_or_default());
        let fixed = [played.number.to_string(), seed_cell(played.seed), result.into(), reason, decisions, rounds];
        self.write(
            fixed
                .into_iter()
                .chain(study.seating(played.number).enumerate().flat_map(of_seat))
                .chain([measures])
                .chain(scores)
                .chain(teams),
        );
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
