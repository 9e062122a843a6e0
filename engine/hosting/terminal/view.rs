//! Draws a view as text.

use serde_json::Value as Json;

use super::{board, pieces};
use crate::files::Problems;
use crate::flow::{CardView, Game, Panel, ValueView, ZoneView};
use crate::hosting::terminal::Style;
use crate::state::Viewer;

/// A zone with more cards than this lists only their names.
const MOST_IN_FULL: usize = 12;

pub(crate) fn draw(game: &Game, viewer: Viewer, style: Style) -> Result<String, Problems> {
    let view = game.view(viewer)?;
    let title = if view.phases.is_empty() { String::new() } else { format!(" {} ", view.phases.join(", ")) };
    let mut lines = vec![style.dim(&format!("──{title:─<rest$}", rest = style.width - 2))];
    let rules = &*game.rules.game;
    lines.extend(board::draw(style, rules, &view, viewer));
    let panel = |own: &Panel, name: &str, in_full| panel(own, name, in_full, game.rules.wording().called, style);
    let loose = pieces::list(style, rules, &view, None);
    let table = panel(&view.table, &style.bold("Table"), true);
    if table.len() > 1
        || !values(&view.table).is_empty()
        || view.pieces.iter().any(|piece| piece.owner.is_none() && (piece.is_die || piece.id.is_some()))
    {
        lines.extend(table);
    }
    lines.extend(loose);
    // The viewer comes last, nearest the question.
    let own = |seat: usize| viewer == Viewer::Seat(seat);
    for seat in (0..view.seats.len()).filter(|seat| !own(*seat)).chain((0..view.seats.len()).filter(|seat| own(*seat)))
    {
        let marks = [(own(seat), " (you)"), (view.ready.contains(&seat), " (ready)")]
            .map(|(is_so, mark)| if is_so { mark } else { "" })
            .concat();
        let name = style.bold(&format!("{}{marks}", view.seats[seat].label));
        let mut own_lines = panel(&view.seats[seat], &name, own(seat) || view.seats.len() == 2);
        own_lines.extend(pieces::list(style, rules, &view, Some(seat)));
        if own_lines != [name] || view.ready.contains(&seat) {
            lines.extend(own_lines);
        }
    }
    Ok(lines.join("\n"))
}

/// Keeping a die is no reason to draw the whole table again.
pub(crate) fn dice_if_nothing_else_differs(before: &str, after: &str) -> Option<String> {
    let changed: Vec<&str> =
        before.lines().zip(after.lines()).filter(|(old, new)| old != new).map(|(_, new)| new).collect();
    let are_dice =
        before.lines().count() == after.lines().count() && changed.iter().all(|line| line.ends_with(pieces::KEPT_KEY));
    are_dice.then(|| changed.join("\n"))
}

pub(super) fn words(value: &Json) -> String {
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
        Json::Object(counts) if value.is_resources => {
            let held = counts
                .iter()
                .filter(|(_, count)| **count != 0)
                .map(|(name, count)| format!("{count} {}", name.replace('_', " ")));
            let held = Some(held.collect::<Vec<_>>().join(", ")).filter(|held| !held.is_empty());
            Some(format!("{} ({})", value.label, held.as_deref().unwrap_or("none")))
        }
        other => Some(words(other)).filter(|words| !words.is_empty()).map(|words| format!("{} {words}", value.label)),
    }
}

pub(super) fn values(panel: &Panel) -> String {
    panel.values.iter().filter_map(value).chain(panel.lasting.iter().cloned()).collect::<Vec<_>>().join(", ")
}

pub(super) fn card_name(card: &CardView) -> String {
    let marks: Vec<_> = card.values.iter().filter_map(value).collect();
    match &card.id {
        None => format!("a face-down {}", card.back),
        Some(_) if marks.is_empty() => card.name.clone(),
        Some(_) => format!("{} [{}]", card.name, marks.join(", ")),
    }
}

pub(super) fn card_face(card: &CardView) -> String {
    let parts =
        [card.summary.as_str(), card.text.as_str()].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>();
    if parts.is_empty() { String::new() } else { format!(" - {}", parts.join(". ")) }
}

/// Piles and hidden zones go on the first line as counts; the others get lines of their own.
fn panel(panel: &Panel, name: &str, in_full: bool, seats: &[String], style: Style) -> Vec<String> {
    let card_name = |card: &CardView| match card.played_by {
        Some(seat) => format!("{} ({})", card_name(card), seats[seat]),
        None => card_name(card),
    };
    let is_counted =
        |zone: &&ZoneView| zone.pile || zone.cards.iter().all(|card| card.id.is_none() && card.played_by.is_none());
    let count = |zone: &ZoneView| {
        let top = zone
            .cards
            .last()
            .filter(|card| card.id.is_some())
            .map_or_else(String::new, |card| format!(" (top: {})", card.name));
        let known = if zone.contents.is_empty() {
            String::new()
        } else {
            format!(" (`zone {}` lists them)", zone.label.to_lowercase())
        };
        format!("{} {}{top}{known}", zone.label, zone.cards.len())
    };
    let counts: Vec<String> =
        panel.zones.iter().filter(is_counted).filter(|zone| zone.pile || !zone.cards.is_empty()).map(count).collect();
    let summary =
        [values(panel), counts.join(", ")].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" | ");
    let mut lines = vec![if summary.is_empty() { name.to_owned() } else { style.hang(&format!("{name}  "), &summary) }];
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
            lines.push(
                style.hang(&prefix, &zone.cards.chunk_by(|a, b| a == b).map(name).collect::<Vec<_>>().join(", ")),
            );
            continue;
        }
        let is_mixed = zone.cards.iter().any(|card| card.face_up);
        for (place, copies) in zone.cards.chunk_by(|a, b| a == b).enumerate() {
            let (card, prefix) =
                (&copies[0], if place == 0 { prefix.clone() } else { " ".repeat(prefix.chars().count()) });
            let count = if copies.len() > 1 { format!(" x{}", copies.len()) } else { String::new() };
            let state = if is_mixed && !card.face_up && card.id.is_some() { " (face down)" } else { "" };
            lines.push(
                style.hang(&prefix, &format!("{}{count}{state}{}", card_name(card), style.dim(&card_face(card)))),
            );
        }
    }
    for zone in panel.zones.iter().filter(|zone| !zone.empty_piles.is_empty()) {
        let names: Vec<&str> = zone.empty_piles.iter().map(|pile| pile.name.as_str()).collect();
        lines.push(style.hang(&format!("  {} has run out of: ", zone.label), &names.join(", ")));
    }
    lines
}
