//! Cards, charts and options as JSON, for `show` and the browser table.

use serde_json::{Value as Json, json};

use super::{Axis, CardKind, Chart, ChartCell, Definition, RuleOption, name_at};
use crate::files::Change;

fn source(stand_in: bool) -> &'static str {
    if stand_in { "stand-in" } else { "published" }
}

impl Definition {
    pub fn change_json(&self, change: &Change) -> Json {
        let (path, origin) = (change.written_path(), self.sources.place(change.span));
        json!({ "mod": change.by, "change": change.verb.word(), "path": path, "origin": origin })
    }

    /// What mods and settings have done to the thing at a path.
    pub fn changes_json(&self, path: &[&str]) -> Vec<Json> {
        self.changes.within(path).map(|change| self.change_json(change)).collect()
    }

    /// Where a card is written, and each of its named effects.
    pub fn paths_of<'a>(&'a self, card: &'a CardKind) -> impl Iterator<Item = [&'a str; 2]> {
        let effects = card.effects.iter().map(|used| ["effects", name_at(&self.effects, used.effect)]);
        [["cards", card.id.as_str()]].into_iter().chain(effects)
    }

    pub fn card_json(&self, card: &CardKind) -> Json {
        let mut entry = json!({ "id": card.id, "name": card.name, "copies": card.copies });
        self.cards.fields.keys().zip(&card.fields.values).for_each(|(name, value)| entry[name] = value.plain_json());
        let origins: Json = card.origins.iter().map(|(key, span)| (key, self.sources.place(*span))).collect();
        let zone = card.zone.map(|zone| name_at(&self.zones.kinds, zone));
        let rest = json!({ "text": card.text, "zone": zone, "source": source(card.stand_in), "origin": self.sources.place(card.origin), "origins": origins });
        rest.as_object().into_iter().flatten().for_each(|(key, value)| entry[key] = value.clone());
        // A game's own field of this name keeps its place.
        if !self.cards.fields.contains_key("changes") {
            entry["changes"] = self.paths_of(card).flat_map(|path| self.changes_json(&path)).collect();
        }
        entry
    }

    pub fn chart_json(&self, id: &str, chart: &Chart) -> Json {
        let notation = |axis: &Axis| axis.picked_by.as_ref().map(ToString::to_string);
        let cell = |cell: &ChartCell| json!({ "value": cell.value.plain_json(), "source": source(cell.stand_in), "origin": self.sources.place(cell.origin) });
        let row = |(heading, cells): (&String, &Vec<ChartCell>)| json!({ "heading": heading, "cells": cells.iter().map(cell).collect::<Json>() });
        json!({
            "id": id, "name": chart.label, "rule": chart.rule, "roll": notation(&chart.rows),
            "column": chart.columns.as_ref().and_then(notation), "columns": chart.columns.as_ref().map(|axis| &axis.headings),
            "shift": chart.columns.as_ref().and_then(|axis| axis.shift.as_ref()).map(ToString::to_string),
            "rows": chart.rows.headings.iter().zip(&chart.cells).map(row).collect::<Json>(),
            "legend": chart.legend, "origin": self.sources.place(chart.origin),
            "changes": self.changes_json(&["charts", id]),
        })
    }

    pub fn option_json(&self, name: &str, option: &RuleOption) -> Json {
        let shape = &option.shape;
        json!({
            "name": name, "value": option.value.plain_json(), "default": option.default.plain_json(), "type": shape.type_name(),
            "min": (shape.min > i64::MIN).then_some(shape.min), "max": (shape.max < i64::MAX).then_some(shape.max),
            "one_of": shape.one_of, "about": option.about, "origin": self.sources.place(option.origin),
            "changes": self.changes_json(&["options", name]),
        })
    }
}
