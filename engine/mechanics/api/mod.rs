//! The functions and properties that every game's scripts can use, a file to a topic.
//!
//! They reach the game only through its reader, writer and speaker.

mod board;
mod bots;
mod cards;
mod chances;
mod charts;
mod dice;
mod effects;
mod flow;
mod groups;
#[cfg(test)]
pub(super) mod listing;
mod lists;
mod map;
mod picks;
mod pieces;
mod queries;
mod questions;
mod resources;
mod seats;
mod table_dice;
mod teams;
mod telling;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::declaration::Declaration;

pub(super) use effects::{ATTACHMENT_KEYS, MODIFIER_KEYS};

/// The keys of the maps that host functions give to scripts.
pub(super) const RESULT_KEYS: [&str; 22] = [
    "id",
    "round",
    "seat",
    "lost",
    "piece",
    "from",
    "to",
    "cells",
    "cost",
    "any",
    "chosen",
    "cancelled",
    "luck",
    "topic",
    "context",
    "choices",
    "name",
    "value",
    "total",
    "faces",
    "result",
    "meaning",
];

pub(super) struct Section {
    pub title: &'static str,
    pub declarations: Vec<Declaration>,
}

pub(super) static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    let section = |title, parts: &[fn() -> Vec<Declaration>]| Section {
        title,
        declarations: parts.iter().flat_map(|part| part()).collect(),
    };
    vec![
        section("Questions", &[questions::declarations]),
        section("Flow and the log", &[flow::declarations, telling::declarations]),
        section("Only in `run`", &[flow::only_in_run]),
        section("Only in a bot", &[bots::declarations]),
        section("Open steps", &[flow::open_steps]),
        section("Seats and values", &[seats::declarations, teams::declarations]),
        section("Resources", &[resources::declarations]),
        section("Cards and zones", &[cards::properties, cards::piles, queries::declarations, cards::moves]),
        section("Pieces and the board", &[pieces::presence, pieces::properties, pieces::turning, board::cells]),
        section("The map", &[map::places, map::distances, groups::declarations, map::directions]),
        section(
            "Dice and charts",
            &[dice::rolls, charts::declarations, picks::declarations, table_dice::declarations, chances::declarations],
        ),
        section("Effects and events", &[effects::declarations]),
        section("Lists", &[lists::declarations, lists::from_the_language]),
    ]
});

pub(crate) fn declarations() -> impl Iterator<Item = &'static Declaration> + Clone {
    SECTIONS.iter().flat_map(|section| &section.declarations)
}

/// The functions and properties of one name.
pub(crate) fn named(name: &str) -> impl Iterator<Item = &'static Declaration> + Clone + use<> {
    static BY_NAME: LazyLock<FxHashMap<&str, Vec<&Declaration>>> = LazyLock::new(|| {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        declarations().for_each(|declaration| by_name.entry(declaration.name).or_default().push(declaration));
        by_name
    });
    BY_NAME.get(name).into_iter().flatten().copied()
}
