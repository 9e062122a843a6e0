//! What the page needs to know of a game's declarations. It is the same for every visitor, and holds nothing of the play.

use serde_json::{Value as Json, json};

use super::thread::Table;
use crate::definition::{Board, Boards, CardKind, Definition, Lattice, Layout, Spot, TERRAIN, Type, name_at};
use crate::value::{Cell, Class, Seat, Value};

pub(super) fn scene(table: &Table) -> Json {
    let (rules, record) = (&table.game.rules, &table.record);
    let game = &rules.game;
    let seat = |(seat, name): (usize, &String)| json!({ "name": name, "symbol": game.about.seat_symbols[seat], "player": record.seats.get(seat), "nickname": record.names.get(seat) });
    json!({
        "type": "scene",
        "name": game.about.name,
        "seats": game.about.seat_names.iter().enumerate().map(seat).collect::<Json>(),
        "is_seed_chosen": record.is_seed_chosen,
        "has_secrets": rules.book.has_secrets,
        "look": game.look,
        "board": boards(game),
        "cards": game.cards.kinds.values().map(|kind| (kind.id.as_str(), card(game, kind))).collect::<Json>(),
        "spread_zones": game.zones.kinds.iter().filter(|(_, zone)| zone.spread).map(|(name, _)| name).collect::<Vec<_>>(),
        "rules": rules.content.rule_pages().collect::<Vec<_>>().join("\n\n"),
        "charts": game.charts.iter().map(|(id, chart)| game.chart_json(id, chart)).collect::<Json>(),
        "options": game.options.iter().map(|(name, option)| game.option_json(name, option)).collect::<Json>(),
        "stand_ins": game.stand_ins(),
    })
}

fn card(game: &Definition, kind: &CardKind) -> Json {
    let sort = game
        .look
        .cards_by
        .as_ref()
        .and_then(|field| game.cards.fields.get_index_of(field))
        .map(|field| kind.fields.values[field].plain());
    let numbers = kind.fields.face(&game.cards.fields).filter(|(_, field, _)| field.shape.kind == Type::Number);
    let numbers =
        numbers.map(|(name, field, value)| json!({ "name": name, "label": field.label, "value": value.plain_json() }));
    let words = kind.fields.face(&game.cards.fields).filter_map(|(_, field, value)| match value {
        _ if field.shape.kind == Type::Number => None,
        other => Some(field.words(other)),
    });
    json!({ "name": kind.name, "text": kind.text, "sort": sort, "numbers": numbers.collect::<Json>(), "words": words.collect::<Json>() })
}

fn rounded((x, y): (f64, f64)) -> [f64; 2] {
    [x, y].map(|number| (number * 100.0).round() / 100.0)
}

fn layout_name(layout: Layout) -> &'static str {
    match layout {
        Layout::Free => "free",
        Layout::Tiled(lattice) if lattice.is_hexes() => "hexes",
        Layout::Tiled(_) => "grid",
        Layout::Track { .. } => "track",
    }
}

/// Cells are referred to by their place in `cells`.
fn boards(game: &Definition) -> Json {
    let boards = &game.boards;
    let edges = boards.handles().flat_map(|cell| boards.edges[cell.index()].iter().map(move |edge| (cell, *edge)));
    let edges = edges.filter(|(cell, (other, _))| cell < other).map(|(cell, (other, feature))| {
        json!({ "feature": boards.features[feature], "between": [cell.index(), other.index()] })
    });
    let regions = boards.regions.iter().filter(|(name, _)| game.look.colours.contains_key(*name));
    json!({
        "layout": layout_name(boards.list.first().map(|board| board.layout).unwrap_or_default()),
        "has_tiles": game.zones.kinds.values().any(|zone| zone.per == Class::Cell),
        "cells": boards.handles().map(|cell| self::cell(boards, cell)).collect::<Json>(),
        "boards": boards.list.iter().map(board).collect::<Json>(),
        "edges": edges.collect::<Json>(),
        "regions": regions.map(|(name, cells)| (name, cells.iter().map(|cell| cell.index()).collect::<Json>())).collect::<Json>(),
    })
}

fn board(board: &Board) -> Json {
    // In degrees, clockwise from straight up.
    let bearings = |lattice: Lattice| {
        let centres = lattice.sides().iter().map(|side| lattice.centre(Spot::default().along(*side)));
        centres.map(|(x, y)| x.atan2(-y).to_degrees().rem_euclid(360.0).round()).collect::<Vec<_>>()
    };
    json!({
        "name": board.name,
        "label": board.label,
        "owner": board.owner.map(Seat::index),
        "layout": layout_name(board.layout),
        "grows": board.grows,
        "first": board.cells.start,
        "count": board.cells.len(),
        "sides": board.lattice().map(bearings).unwrap_or_default(),
    })
}

fn cell(boards: &Boards, cell: Cell) -> Json {
    let (place, board) = (cell.index(), boards.of(cell));
    let field = |name: &str| boards.fields.get(name).map(|values| &values[place]).filter(|value| !value.is_nothing());
    let shown = boards
        .shown
        .iter()
        .filter_map(|shown| Some((name_at(&boards.fields, *shown), field(name_at(&boards.fields, *shown))?.plain())));
    let is_drawn = |name: &str| board.layout == Layout::Free || name == "ahead";
    let links = boards.links.iter().filter(|(name, _)| is_drawn(name)).filter_map(|(_, link)| link[place]);
    let beside = boards.neighbours[place].iter().copied().filter(|_| board.grows);
    let outline = Some(&boards.outlines[place]).filter(|corners| !corners.is_empty());
    json!({
        "name": boards.name(cell),
        "short_name": boards.short_name(cell),
        "at": rounded(boards.cells[place]),
        "outline": outline.map(|corners| corners.iter().copied().map(rounded).collect::<Vec<_>>()),
        "section": field("section").map(Value::plain),
        "terrain": field(TERRAIN).map(Value::plain),
        "fields": shown.collect::<Json>(),
        "links": links.chain(beside).map(Cell::index).collect::<Vec<_>>(),
    })
}
