//! What a study played.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::sim::Study;
use crate::definition::OWN_EFFECT;

/// What was played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Subject {
    /// The game's name.
    pub game: String,
    /// A fingerprint of its files, mods and settings.
    pub content: String,
    /// The seats' names.
    pub seats: Vec<String>,
    /// The bots' names.
    pub bots: Vec<String>,
    /// The mods' ids.
    pub mods: Vec<String>,
    /// Every rule option's value.
    pub options: IndexMap<String, serde_json::Value>,
    /// The parts of the content that are invented in place of published ones.
    pub stand_ins: Vec<String>,
    /// The game and flags that load these rules.
    pub arguments: String,
    pub(super) seed: u64,
    pub(super) games: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    round_robin: bool,
    pub(super) differences: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) teams: Vec<String>,
    /// Each card's id and name, and whether the game has any copy.
    pub(super) cards: Vec<(String, String, bool)>,
    /// Empty for an effect that could not fire.
    pub(super) effects: Vec<String>,
    pub(super) rows: Vec<String>,
}

impl Subject {
    /// Whether the same games were played, wherever the files lay.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        *self == Self { arguments: self.arguments.clone(), ..other.clone() }
    }

    fn of(study: &Study) -> Self {
        let game = &study.rules.game;
        let is_idle = |index: usize| {
            let users: Vec<_> = game
                .cards
                .kinds
                .values()
                .filter(|card| card.effects.iter().any(|usage| usage.effect == index))
                .collect();
            game.effects[index].is_switched_off || !users.is_empty() && users.iter().all(|card| card.copies == 0)
        };
        Self {
            game: game.about.name.clone(),
            content: study.rules.content.fingerprint(),
            seats: game.about.seat_names.clone(),
            bots: study.bots.iter().map(ToString::to_string).collect(),
            mods: game.mods.clone(),
            options: study.rules.options(),
            stand_ins: game.stand_ins(),
            arguments: study.rules.arguments(),
            seed: study.seed,
            games: study.games,
            round_robin: study.is_round_robin,
            teams: game.teams.list.keys().cloned().collect(),
            differences: game.differences.keys().cloned().collect(),
            cards: game
                .cards
                .kinds
                .values()
                .map(|card| (card.id.to_string(), card.name.clone(), card.copies > 0))
                .collect(),
            effects: game
                .effects
                .keys()
                .enumerate()
                .map(|(index, name)| if is_idle(index) { "" } else { name.trim_start_matches(OWN_EFFECT) }.to_owned())
                .collect(),
            rows: game
                .charts
                .iter()
                .flat_map(|(id, chart)| chart.rows.headings.iter().map(move |row| format!("{id}: {row}")))
                .collect(),
        }
    }
}

impl Study {
    pub(crate) fn subject(&self) -> Subject {
        Subject::of(self)
    }
}
