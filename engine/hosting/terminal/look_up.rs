//! Answers to what a person asks about the table, such as `why` and `card NAME`.

use super::view::{card_face, card_name, words};
use super::{Style, pieces};
use crate::files::{Problems, suggest};
use crate::flow::{Game, Panel, View};
use crate::state::Viewer;

fn panels(view: &View) -> impl Iterator<Item = &Panel> {
    [&view.table].into_iter().chain(&view.seats).chain(view.pieces.iter().map(|piece| &piece.panel)).chain(&view.cells)
}

/// What each derived value is made of.
pub(crate) fn explain(style: Style, view: &View) -> String {
    let changed = panels(view)
        .flat_map(|panel| panel.values.iter().filter(|value| !value.parts.is_empty()).map(move |value| (panel, value)));
    let lines: Vec<_> = changed
        .map(|(panel, value)| {
            style.hang(
                "  ",
                &format!("{}, {} {}: {}", panel.label, value.label, words(&value.value), value.parts.join(", ")),
            )
        })
        .collect();
    if lines.is_empty() { "Nothing changes any number now.".into() } else { lines.join("\n") }
}

pub(crate) fn list_zones(style: Style, view: &View, name: &str) -> String {
    let mut lines = Vec::new();
    for panel in panels(view) {
        for zone in panel.zones.iter().filter(|zone| {
            zone.label.to_lowercase().contains(&name.to_lowercase())
                && (zone.cards.iter().any(|card| card.id.is_some()) || !zone.contents.is_empty())
        }) {
            lines.push(format!("{}, {}:", panel.label, zone.label));
            if !zone.contents.is_empty() {
                let counts: Vec<String> =
                    zone.contents.iter().map(|card| format!("{} x{}", card.name, card.count)).collect();
                lines.push(style.hang("  ", &format!("in an unknown order: {}", counts.join(", "))));
                continue;
            }
            for copies in zone.cards.chunk_by(|a, b| zone.stacks && a == b) {
                let count = if zone.stacks { format!(" x{}", copies.len()) } else { String::new() };
                lines.push(style.hang("  ", &format!("{}{count}{}", card_name(&copies[0]), card_face(&copies[0]))));
            }
        }
    }
    if lines.is_empty() { "You can see no card in a zone of that name.".into() } else { lines.join("\n") }
}

pub(crate) fn describe_pieces(style: Style, game: &Game, viewer: Viewer, name: &str) -> Result<String, Problems> {
    let found = pieces::describe(style, &game.rules.game, &game.view(viewer)?, name);
    Ok(found.unwrap_or_else(|| "You can see no such piece with more to it than its symbol.".into()))
}

/// If no card is called so, a piece may be.
pub(crate) fn describe_cards(style: Style, game: &Game, viewer: Viewer, name: &str) -> Result<String, Problems> {
    let (cards, wanted) = (&game.rules.game.cards, name.to_lowercase());
    let found = cards.kinds.values().filter(|card| card.name.to_lowercase().contains(&wanted) || card.id == wanted);
    let lines: Vec<_> =
        found.map(|card| style.hang("  ", &format!("{} - {}", card.name, cards.describe(card)))).collect();
    if !lines.is_empty() {
        return Ok(lines.join("\n"));
    }
    let unknown = || format!("No card is called that: {}", suggest(name, cards.kinds.values().map(|card| &card.name)));
    Ok(pieces::describe(style, &game.rules.game, &game.view(viewer)?, name).unwrap_or_else(unknown))
}
