//! One game of a study, as a row of a table.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};

use super::sim::{Played, Study};

/// What every game has a column for, whatever its scripts record.
const COUNTS: [&str; 2] = ["decisions", "rounds"];

/// A whole number stays one.
fn figure(mean: f64) -> Json {
    if mean.fract() == 0.0 && mean.abs() < 1e15 { json!(mean as i64) } else { json!(mean) }
}

impl Study {
    /// The names of the columns that come before the measures, and of those that come after.
    pub(crate) fn columns(&self) -> [Vec<String>; 2] {
        let game = &self.rules.game;
        let of_seat = |seat| {
            let names = ["bot", "won"].into_iter().chain(game.differences.keys().map(String::as_str));
            names.map(move |what| format!("seat{seat}_{what}"))
        };
        let for_each_seat = |what: &'static str, is_wanted: bool| {
            (0..game.players()).filter(move |_| is_wanted).map(move |seat| format!("seat{seat}_{what}"))
        };
        let fixed = ["game", "seed", "result", "reason"].into_iter().chain(COUNTS).map(String::from);
        let scores = for_each_seat("score", game.about.score.is_some());
        [
            fixed.chain((0..game.players()).flat_map(of_seat)).collect(),
            scores.chain(for_each_seat("team", game.teams.slot.is_some())).collect(),
        ]
    }

    /// What a game has in those columns, and the means of its other measures.
    pub(crate) fn cells<'p>(&self, played: &'p Played) -> ([Vec<Json>; 2], BTreeMap<&'p str, f64>) {
        let (game, mut means) = (&self.rules.game, played.means());
        let (result, reason) = match &played.result {
            Ok(outcome) if outcome.capped => ("capped", outcome.reason.clone()),
            Ok(outcome) if outcome.lost => ("lost", outcome.reason.clone()),
            Ok(outcome) => (if outcome.winners.is_empty() { "drawn" } else { "won" }, outcome.reason.clone()),
            Err(problems) => ("failed", problems.iter().map(|problem| problem.message.as_str()).collect()),
        };
        let mut before = vec![json!(played.number), json!(played.seed), json!(result), json!(reason)];
        before.extend(COUNTS.map(|name| means.remove(name).map_or(Json::Null, figure)));
        for (seat, bot) in self.seating(played.number).enumerate() {
            let has_won = played.winners().is_some_and(|winners| winners.contains(&seat));
            before.extend([json!(bot.name()), json!(u8::from(has_won))]);
            let group = |place| json!(played.differences.get(place).map(|groups: &Vec<String>| &groups[seat]));
            before.extend((0..game.differences.len()).map(group));
        }
        let scored = (0..game.players()).filter(|_| game.about.score.is_some());
        let team_name = |team: &Option<usize>| json!(team.and_then(|team| Some(game.teams.list.get_index(team)?.0)));
        let after = scored.map(|seat| json!(played.scores.get(seat))).chain(played.teams.iter().map(team_name));
        ([before, after.collect()], means)
    }

    /// With a column for each measure.
    pub(super) fn row(&self, columns: &[Vec<String>; 2], played: &Played) -> Map<String, Json> {
        let (cells, means) = self.cells(played);
        let mut row: Map<_, _> = columns.iter().flatten().cloned().zip(cells.into_iter().flatten()).collect();
        for (name, mean) in means {
            let name = if row.contains_key(name) { format!("measure_{name}") } else { name.to_owned() };
            row.insert(name, figure(mean));
        }
        row
    }
}
