//! What the page needs to know of a game's declarations. It is the same for every visitor, and holds nothing of the play.

mod boards;

use indexmap::IndexMap;
use serde::Serialize;

use self::boards::BoardsScene;
use super::table::Table;
use crate::definition::{CardKind, ChartListing, Definition, Look, OptionListing, Type, ZoneKind};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Scene {
    name: String,
    seats: Vec<SeatScene>,
    /// Whoever chose the seed could know every card to come, so the players are told.
    is_seed_chosen: bool,
    has_secrets: bool,
    allows_take_backs: bool,
    look: Look,
    board: BoardsScene,
    cards: IndexMap<String, CardFace>,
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
struct SeatScene {
    name: String,
    symbol: String,
    /// `human`, or a bot's name.
    player: String,
    nickname: Option<String>,
    /// The name by which prompts and the log know it.
    called: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CardFace {
    name: String,
    text: String,
    /// The value of the field that picks its colour.
    sort: Option<String>,
    numbers: Vec<CardNumber>,
    words: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CardNumber {
    name: String,
    label: String,
    value: serde_json::Value,
}

impl Scene {
    pub(super) fn of(table: &Table, is_seed_chosen: bool) -> Self {
        let rules = &table.game().rules;
        let (game, about) = (&rules.game, &rules.game.about);
        let seat = |seat: usize| SeatScene {
            name: about.seat_names[seat].clone(),
            symbol: about.seat_symbols[seat].clone(),
            player: table.seating.players().get(seat).cloned().unwrap_or_default(),
            nickname: rules.content.names.get(seat).cloned(),
            called: rules.wording().called[seat].clone(),
        };
        let zones = |is_wanted: fn(&ZoneKind) -> bool| {
            game.zones.kinds.iter().filter(|(_, zone)| is_wanted(zone)).map(|(name, _)| name.clone()).collect()
        };
        Self {
            name: about.name.clone(),
            seats: (0..game.players()).map(seat).collect(),
            is_seed_chosen,
            has_secrets: rules.book.has_secrets,
            allows_take_backs: table.allows_take_backs,
            look: game.look.clone(),
            board: BoardsScene::of(game),
            cards: game.cards.kinds.values().map(|kind| (kind.id.to_string(), face(game, kind))).collect(),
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

fn face(game: &Definition, kind: &CardKind) -> CardFace {
    let sorting_field = game.look.cards_by.as_ref().and_then(|field| game.cards.fields.get_index_of(field));
    let (mut numbers, mut words) = (Vec::new(), Vec::new());
    for (name, field, value) in kind.fields.face(&game.cards.fields) {
        if field.shape.kind == Type::Number {
            numbers.push(CardNumber { name: name.to_owned(), label: field.label.clone(), value: value.plain_json() });
        } else {
            words.push(field.words(value));
        }
    }
    let sort = sorting_field.map(|field| kind.fields.values[field].plain());
    CardFace { name: kind.name.clone(), text: kind.text.clone(), sort, numbers, words }
}
