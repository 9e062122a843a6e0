//! What the page needs to know of a game's declarations. It is the same for every visitor, and holds nothing of the play.

use serde_json::{Value as Json, json};

use super::thread::Table;
use crate::definition::{CardKind, Definition, Layout, Type};
use crate::value::{Class, Value};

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
        "board": board(game),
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
        .map(|field| kind.fields[field].plain());
    let numbers = game.cards.face(kind).filter(|(_, field, _)| field.shape.kind == Type::Number);
    let numbers =
        numbers.map(|(name, field, value)| json!({ "name": name, "label": field.label, "value": value.plain_json() }));
    let words = game.cards.face(kind).filter_map(|(_, field, value)| match value {
        _ if field.shape.kind == Type::Number => None,
        Value::True | Value::False => Some(field.label.clone()),
        other => Some(other.plain()),
    });
    json!({ "name": kind.name, "text": kind.text, "sort": sort, "numbers": numbers.collect::<Json>(), "words": words.collect::<Json>() })
}

fn board(game: &Definition) -> Json {
    let (board, has_tiles) = (&game.board, game.zones.kinds.values().any(|zone| zone.per == Class::Cell));
    let rounded = |(x, y): &(f64, f64)| [x, y].map(|number| (number * 100.0).round() / 100.0);
    let cell = |(place, (name, centre)): (usize, (_, &(f64, f64)))| {
        let shown = board
            .shown
            .iter()
            .filter_map(|field| board.fields.get_index(*field))
            .filter(|(_, values)| values[place] != Value::Nothing);
        let links = board
            .links
            .iter()
            .filter(|(name, _)| board.layout == Layout::Free || *name == "ahead")
            .filter_map(|(_, link)| Some(link[place]?.index()));
        json!({
            "name": name,
            "at": rounded(centre),
            "outline": board.outlines.get(place).map(|corners| corners.iter().map(rounded).collect::<Vec<_>>()),
            "section": board.fields.get("section").map(|sections| sections[place].plain()),
            "fields": shown.map(|(name, values)| (name, values[place].plain())).collect::<Json>(),
            "links": links.collect::<Vec<_>>(),
        })
    };
    let layout = match board.layout {
        Layout::Free => "free",
        Layout::Grid { .. } => "grid",
        Layout::Track { .. } => "track",
    };
    json!({ "layout": layout, "has_tiles": has_tiles, "cells": board.cells.iter().enumerate().map(cell).collect::<Json>() })
}
