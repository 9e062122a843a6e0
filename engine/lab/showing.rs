//! A game's content as resolved, with where each value came from.

use serde_json::{Value as Json, json};

use crate::definition::ROOT_PHASE;
use crate::flow::Rules;

impl Rules {
    /// The JSON of `show`, for `cards`, `pieces`, `boards`, `charts`, `options`, `flow`, `rules`, `sheets` or `mods`.
    /// `None` for any other topic.
    pub fn show(&self, topic: &str) -> Option<Json> {
        let game = &self.game;
        Some(match topic {
            "cards" => self.cards().into(),
            "pieces" => game.designs.iter().map(|(id, design)| game.design_json(id, design)).collect(),
            "boards" => game.boards_json(),
            "charts" => game.charts.iter().map(|(id, chart)| json!(game.chart_listing(id, chart))).collect(),
            "options" => json!(game.option_listings()),
            "flow" => game.phase_json(game.phases.get_index_of(ROOT_PHASE).unwrap_or(0)),
            "rules" => self.content.rule_pages().collect(),
            "sheets" => json!(game.sheets),
            "mods" => game.changes.all().iter().map(|change| game.change_json(change)).collect(),
            _ => return None,
        })
    }
}
