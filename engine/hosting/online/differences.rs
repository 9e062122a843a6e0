//! How a game has come out differently under edited rules.

use serde_json::Value as Json;

use crate::flow::{Game, LogLine, Panel, View};
use crate::state::Viewer;

const MOST_LISTED: usize = 6;

/// A sentence for each difference that the viewer can see.
pub(super) fn differences(old: &Game, new: &Game, viewer: Viewer) -> Vec<String> {
    let mut found = match (old.view(viewer), new.view(viewer)) {
        (Ok(old), Ok(new)) => on_the_table(&old, &new),
        _ => Vec::new(),
    };
    if found.len() > MOST_LISTED {
        let more = found.split_off(MOST_LISTED).len();
        found.push(format!("and {more} more on the table"));
    }
    let told = |game: &Game| game.log(viewer).into_iter().filter(|line| !line.detail).collect::<Vec<_>>();
    found.extend(in_the_log(&told(old), &told(new)));
    found
}

fn panels(view: &View) -> impl Iterator<Item = &Panel> {
    view.fixed_panels().chain(view.pieces.iter().map(|piece| &piece.panel))
}

fn on_the_table(old: &View, new: &View) -> Vec<String> {
    let now: indexmap::IndexMap<&String, &Panel> = panels(new).map(|panel| (&panel.id, panel)).collect();
    let mut found: Vec<String> =
        panels(old).filter_map(|was| Some(in_panel(was, now.get(&was.id)?))).flatten().collect();
    for was in &old.pieces {
        let piece = new.pieces.iter().find(|piece| piece.panel.id == was.panel.id);
        match piece.and_then(|piece| piece.cell.as_ref()) {
            cell if cell == was.cell.as_ref() => {}
            Some(cell) => found.push(format!("{} is now at {cell}", was.panel.label)),
            None => found.push(format!("{} is no longer on the board", was.panel.label)),
        }
    }
    found.extend(new.outcome.iter().map(|outcome| format!("The game is now over: {}", outcome.reason)));
    found
}

fn in_panel(old: &Panel, new: &Panel) -> Vec<String> {
    let words = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut found = Vec::new();
    for was in &old.values {
        if let Some(now) = new.values.iter().find(|now| now.name == was.name && now.value != was.value) {
            found.push(format!(
                "{}: {} was {}, and is now {}",
                new.label,
                now.label,
                words(&was.value),
                words(&now.value)
            ));
        }
    }
    for was in &old.zones {
        let Some(now) = new.zones.iter().find(|now| now.name == was.name) else { continue };
        if !was.cards.iter().map(|card| &card.id).eq(now.cards.iter().map(|card| &card.id)) {
            found.push(format!("{}: {} holds other cards", new.label, now.label));
        }
    }
    found
}

fn in_the_log(old: &[LogLine], new: &[LogLine]) -> Option<String> {
    let first = (0..old.len().max(new.len()))
        .find(|place| old.get(*place).map(|line| &line.text) != new.get(*place).map(|line| &line.text))?;
    let heading = old[..first].iter().rfind(|line| line.heading);
    let from = heading.map_or("the start", |line| &line.text);
    let quoted =
        |lines: &[LogLine]| lines.get(first).map_or_else(|| "nothing".into(), |line| format!("\"{}\"", line.text));
    Some(format!("The log differs from {from} on: it said {}, and now says {}", quoted(old), quoted(new)))
}
