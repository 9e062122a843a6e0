//! What the page needs to know of a game's declarations. It is the same for every visitor, and holds nothing of the play.

mod boards;
mod cards;
mod overlay;
mod pictures;

use indexmap::IndexMap;
use serde::Serialize;

use self::boards::BoardsScene;
pub(crate) use self::cards::CardFace;
use self::pictures::PicturesScene;
use crate::definition::{ChartListing, Gallery, Look, OptionListing, ZoneKind};
use crate::flow::Rules;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Scene {
    name: String,
    pub seats: Vec<SeatScene>,
    /// Whoever chose the seed could know every card to come, so the players are told.
    pub is_seed_chosen: bool,
    has_secrets: bool,
    pub allows_take_backs: bool,
    look: Look,
    pictures: PicturesScene,
    pub board: BoardsScene,
    pub cards: IndexMap<String, CardFace>,
    spread_zones: Vec<String>,
    /// The zones whose face-up cards have their effects, and tricks.
    zones_in_play: Vec<String>,
    rules: String,
    charts: Vec<ChartListing>,
    options: Vec<OptionListing>,
    mods: Vec<String>,
    stand_ins: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SeatScene {
    name: String,
    symbol: String,
    /// `human`, or a bot's name.
    pub player: String,
    nickname: Option<String>,
    /// The name by which prompts and the log know it.
    called: String,
}

impl Scene {
    /// With nobody at the table.
    pub fn of_rules(rules: &Rules, gallery: &Gallery) -> Self {
        let (game, about) = (&rules.game, &rules.game.about);
        let seat = |seat: usize| SeatScene {
            name: about.seat_names[seat].clone(),
            symbol: about.seat_symbols[seat].clone(),
            player: String::new(),
            nickname: rules.content.names.get(seat).cloned(),
            called: rules.wording().called[seat].clone(),
        };
        let zones = |is_wanted: fn(&ZoneKind) -> bool| {
            game.zones.kinds.iter().filter(|(_, zone)| is_wanted(zone)).map(|(name, _)| name.clone()).collect()
        };
        Self {
            name: about.name.clone(),
            seats: (0..game.players()).map(seat).collect(),
            is_seed_chosen: false,
            has_secrets: rules.book.has_secrets,
            allows_take_backs: false,
            look: game.look.clone(),
            pictures: PicturesScene::of(game, gallery),
            board: BoardsScene::of(game, gallery),
            cards: game
                .cards
                .kinds
                .values()
                .map(|kind| (kind.id.to_string(), CardFace::of(game, kind, gallery)))
                .collect(),
            spread_zones: zones(|zone| zone.spread),
            zones_in_play: zones(|zone| zone.in_play || zone.is_trick),
            rules: rules.content.rule_pages().collect::<Vec<_>>().join("\n\n"),
            charts: game.charts.iter().map(|(id, chart)| game.chart_listing(id, chart)).collect(),
            options: game.option_listings(),
            mods: game.mods.clone(),
            stand_ins: game.stand_ins(),
        }
    }
}
