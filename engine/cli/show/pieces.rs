//! `show`'s topics `pieces` and `boards`.

use serde_json::{Value as Json, json};

use super::change_lines;
use crate::cli::play::board;
use crate::definition::{Definition, Design, Side, name_at};
use crate::flow::Rules;
use crate::state::Viewer;
use crate::value::{Cell, Value};

pub(super) fn show_design(game: &Definition, id: &str, design: &Design) -> (Json, String) {
    let (kind, place) = (name_at(&game.pieces, design.kind), game.designs.get_index_of(id));
    let copies: Vec<_> = game.starting_pieces.iter().filter(|piece| piece.design == place).collect();
    let cells: Vec<&str> = copies.iter().filter_map(|piece| Some(game.boards.name(piece.cell?).as_str())).collect();
    let [front, back] = design.sides.each_ref().map(|side| side_json(game, design, side));
    let (origin, path) = (game.sources.place(design.origin), ["pieces", kind, "list", id]);
    let mut entry = json!({
        "id": id, "kind": kind, "name": design.name, "text": design.text, "copies": copies.len(), "start": cells,
        "flipped": back, "origin": origin, "changes": game.changes_json(&path),
    });
    front.as_object().into_iter().flatten().for_each(|(key, value)| entry[key] = value.clone());
    let [front, back] = design.sides.each_ref().map(side_words);
    let parts = [
        Some(front.clone()),
        (back != front).then(|| format!("Flipped: {back}")),
        Some(design.text.clone()),
        (!cells.is_empty()).then(|| format!("Starts at {}", cells.join(", "))),
    ];
    let details: String =
        parts.into_iter().flatten().filter(|part| !part.is_empty()).map(|part| format!("\n    {part}")).collect();
    (
        entry,
        format!("{} ({id}) x{}  [{origin}]{details}{}", design.name, copies.len(), change_lines(game, &path, "    ")),
    )
}

fn side_json(game: &Definition, design: &Design, side: &Side) -> Json {
    let fields = game.pieces[design.kind].fields.keys().zip(side.fields.values.iter().map(Value::plain_json));
    json!({ "face": side.face, "fields": fields.collect::<Json>(), "edges": side.edges.iter().map(Value::plain_json).collect::<Json>() })
}

fn side_words(side: &Side) -> String {
    let edges: Vec<String> = side.edges.iter().map(Value::plain).collect();
    let edges = if edges.is_empty() { String::new() } else { format!("Edges: {}", edges.join(" ")) };
    [side.face.as_str(), &side.summary, &edges]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}

/// Each board with the pieces that start on it.
pub(super) fn show_boards(rules: &Rules) -> (Json, String) {
    let boards = &rules.game.boards;
    let cell = |cell: Cell| {
        let names =
            |cells: &mut dyn Iterator<Item = Cell>| cells.map(|cell| boards.name(cell).as_str()).collect::<Json>();
        let fields = boards.fields.iter().filter(|(_, values)| !values[cell.index()].is_nothing());
        let edges = boards.edges[cell.index()].iter();
        let regions = boards.regions.iter().filter(|(_, cells)| cells.binary_search(&cell).is_ok());
        json!({
            "name": boards.name(cell),
            "fields": fields.map(|(name, values)| (name, values[cell.index()].plain_json())).collect::<Json>(),
            "neighbours": names(&mut boards.neighbours[cell.index()].iter().copied()),
            "edges": edges.map(|(other, feature)| json!({ "to": boards.name(*other), "feature": boards.features[*feature] })).collect::<Json>(),
            "regions": regions.map(|(name, _)| name.as_str()).collect::<Json>(),
        })
    };
    let entries = boards.list.iter().map(|board| {
        json!({ "name": board.name, "owner": board.owner.map(|seat| seat.index()), "cells": board.handles().map(cell).collect::<Json>() })
    });
    let drawing = match rules.view_of_start() {
        _ if boards.list.is_empty() => format!("{} has none.", rules.name()),
        Ok(view) => board::draw(&rules.game, &view, Viewer::Referee).join("\n"),
        Err(problems) => problems.to_string(),
    };
    (entries.collect(), drawing)
}
