//! Draws a view as text.

use serde_json::Value as Json;

use super::board;
use super::screen::Screen;
use crate::cli::output::{hang, width};
use crate::files::Problems;
use crate::flow::{CardView, Game, Panel, ValueView, View, ZoneView};
use crate::state::Viewer;

/// A zone with more cards than this lists only their names.
const MOST_IN_FULL: usize = 12;

pub(super) fn draw(game: &Game, viewer: Viewer, screen: &Screen) -> Result<String, Problems> {
    let view = game.view(viewer)?;
    let title = if view.phases.is_empty() { String::new() } else { format!(" {} ", view.phases.join(", ")) };
    let mut lines = vec![screen.dim(&format!("──{title:─<rest$}", rest = width() - 2))];
    lines.extend(board::draw(&game.rules.game.board, &view, viewer));
    let pieces_of =
        |owner: Option<usize>| view.pieces.iter().filter(move |piece| piece.owner == owner).map(|piece| &piece.panel);
    let piece_line = |piece: &Panel| {
        Some(values(piece))
            .filter(|values| !values.is_empty())
            .map(|values| hang("  ", &format!("{}: {values}", piece.label)))
    };
    let table = panel(&view.table, &screen.bold("Table"), true, screen);
    if table.len() > 1 || !values(&view.table).is_empty() {
        lines.extend(table);
    }
    lines.extend(pieces_of(None).filter_map(piece_line));
    // The viewer comes last, nearest the question.
    let own = |seat: usize| viewer == Viewer::Seat(seat);
    for seat in (0..view.seats.len()).filter(|seat| !own(*seat)).chain((0..view.seats.len()).filter(|seat| own(*seat)))
    {
        let marks = [(own(seat), " (you)"), (view.ready.contains(&seat), " (ready)")]
            .map(|(is_so, mark)| if is_so { mark } else { "" })
            .concat();
        let name = screen.bold(&format!("{}{marks}", view.seats[seat].label));
        let mut own_lines = panel(&view.seats[seat], &name, own(seat) || view.seats.len() == 2, screen);
        own_lines.extend(pieces_of(Some(seat)).filter_map(piece_line));
        if own_lines != [name] || view.ready.contains(&seat) {
            lines.extend(own_lines);
        }
    }
    Ok(lines.join("\n"))
}

fn words(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(" "),
        Json::Object(map) => {
            map.iter().map(|(key, item)| format!("{key} {}", words(item))).collect::<Vec<_>>().join(" ")
        }
        Json::Null => String::new(),
        other => other.to_string(),
    }
}

pub(super) fn value(value: &ValueView) -> Option<String> {
    match &value.value {
        Json::Bool(flag) => flag.then(|| value.label.clone()),
        other => Some(words(other)).filter(|words| !words.is_empty()).map(|words| format!("{} {words}", value.label)),
    }
}

fn values(panel: &Panel) -> String {
    panel.values.iter().filter_map(value).chain(panel.lasting.iter().cloned()).collect::<Vec<_>>().join(", ")
}

fn card_name(card: &CardView) -> String {
    let marks: Vec<_> = card.values.iter().filter_map(value).collect();
    match &card.id {
        None => format!("a face-down {}", card.back),
        Some(_) if marks.is_empty() => card.name.clone(),
        Some(_) => format!("{} [{}]", card.name, marks.join(", ")),
    }
}

fn card_face(card: &CardView) -> String {
    let parts =
        [card.summary.as_str(), card.text.as_str()].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>();
    if parts.is_empty() { String::new() } else { format!(" - {}", parts.join(". ")) }
}

/// Piles and hidden zones go on the first line as counts; the others get lines of their own.
fn panel(panel: &Panel, name: &str, in_full: bool, screen: &Screen) -> Vec<String> {
    let is_counted = |zone: &&ZoneView| zone.pile || zone.cards.iter().all(|card| card.id.is_none());
    let count = |zone: &ZoneView| {
        let top = zone
            .cards
            .last()
            .filter(|card| card.id.is_some())
            .map_or_else(String::new, |card| format!(" (top: {})", card.name));
        format!("{} {}{top}", zone.label, zone.cards.len())
    };
    let counts: Vec<String> =
        panel.zones.iter().filter(is_counted).filter(|zone| zone.pile || !zone.cards.is_empty()).map(count).collect();
    let summary =
        [values(panel), counts.join(", ")].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" | ");
    let mut lines = vec![if summary.is_empty() { name.to_owned() } else { hang(&format!("{name}  "), &summary) }];
    for zone in panel.zones.iter().filter(|zone| !is_counted(zone)) {
        let prefix = format!("  {}: ", zone.label);
        if !in_full || zone.cards.len() > MOST_IN_FULL || zone.cards.iter().all(|card| card_face(card).is_empty()) {
            let name = |copies: &[CardView]| {
                if copies.len() > 1 {
                    format!("{} x{}", card_name(&copies[0]), copies.len())
                } else {
                    card_name(&copies[0])
                }
            };
            lines.push(hang(&prefix, &zone.cards.chunk_by(|a, b| a == b).map(name).collect::<Vec<_>>().join(", ")));
            continue;
        }
        let is_mixed = zone.cards.iter().any(|card| card.face_up);
        for (place, copies) in zone.cards.chunk_by(|a, b| a == b).enumerate() {
            let (card, prefix) =
                (&copies[0], if place == 0 { prefix.clone() } else { " ".repeat(prefix.chars().count()) });
            let count = if copies.len() > 1 { format!(" x{}", copies.len()) } else { String::new() };
            let state = if is_mixed && !card.face_up && card.id.is_some() { " (face down)" } else { "" };
            lines.push(hang(&prefix, &format!("{}{count}{state}{}", card_name(card), screen.dim(&card_face(card)))));
        }
    }
    lines
}

fn panels(view: &View) -> impl Iterator<Item = &Panel> {
    [&view.table].into_iter().chain(&view.seats).chain(view.pieces.iter().map(|piece| &piece.panel)).chain(&view.cells)
}

/// What each derived value is made of.
pub(super) fn explain(view: &View) -> String {
    let changed = panels(view)
        .flat_map(|panel| panel.values.iter().filter(|value| !value.parts.is_empty()).map(move |value| (panel, value)));
    let lines: Vec<_> = changed
        .map(|(panel, value)| {
            hang("  ", &format!("{}, {} {}: {}", panel.label, value.label, words(&value.value), value.parts.join(", ")))
        })
        .collect();
    if lines.is_empty() { "Nothing changes any number now.".into() } else { lines.join("\n") }
}

pub(super) fn list_zones(view: &View, name: &str) -> String {
    let mut lines = Vec::new();
    for panel in panels(view) {
        for zone in panel.zones.iter().filter(|zone| {
            zone.label.to_lowercase().contains(&name.to_lowercase()) && zone.cards.iter().any(|card| card.id.is_some())
        }) {
            lines.push(format!("{}, {}:", panel.label, zone.label));
            lines.extend(zone.cards.iter().map(|card| hang("  ", &format!("{}{}", card_name(card), card_face(card)))));
        }
    }
    if lines.is_empty() { "You can see no card in a zone of that name.".into() } else { lines.join("\n") }
}
