//! Cards, charts and options as JSON, for `show` and the browser table.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::{Axis, CardKind, Chart, ChartCell, Definition, RuleOption, name_at};
use crate::files::Amendment;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Chart"))]
pub(crate) struct ChartListing {
    id: String,
    name: String,
    rule: String,
    /// What picks the row, and what picks the column.
    roll: Option<String>,
    column: Option<String>,
    columns: Option<Vec<String>>,
    shift: Option<String>,
    rows: Vec<ChartRow>,
    legend: IndexMap<String, String>,
    origin: String,
    changes: Vec<Json>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ChartRow {
    heading: String,
    cells: Vec<ChartCellListing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChartCell"))]
struct ChartCellListing {
    value: Json,
    source: &'static str,
    origin: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RuleOption"))]
pub(crate) struct OptionListing {
    name: String,
    value: Json,
    default: Json,
    #[serde(rename = "type")]
    kind: &'static str,
    min: Option<i64>,
    max: Option<i64>,
    one_of: Vec<String>,
    about: String,
    origin: String,
    changes: Vec<Json>,
}

fn source(stand_in: bool) -> &'static str {
    if stand_in { "stand-in" } else { "published" }
}

impl Definition {
    pub fn change_json(&self, change: &Amendment) -> Json {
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
        self.cards.fields.keys().zip(card.fields.json()).for_each(|(name, value)| entry[name] = value);
        let origins: Json = card.origins.iter().map(|(key, span)| (key, self.sources.place(*span))).collect();
        let zone = card.zone.map(|zone| name_at(&self.zones.kinds, zone));
        let rest = json!({ "text": card.text, "zone": zone, "source": source(card.stand_in), "origin": self.sources.place(card.origin), "origins": origins });
        rest.as_object().into_iter().flatten().for_each(|(key, value)| entry[key] = value.clone());
        // A game's own field of such a name keeps its place.
        if let Some(picture) = self.picture_of(card).filter(|_| !self.cards.fields.contains_key("picture")) {
            entry["picture"] = picture.text.into();
        }
        if !self.cards.fields.contains_key("changes") {
            entry["changes"] = self.paths_of(card).flat_map(|path| self.changes_json(&path)).collect();
        }
        entry
    }

    pub fn chart_listing(&self, id: &str, chart: &Chart) -> ChartListing {
        let notation = |axis: &Axis| axis.picked_by.as_ref().map(ToString::to_string);
        let cell = |cell: &ChartCell| ChartCellListing {
            value: cell.value.plain_json(),
            source: source(cell.stand_in),
            origin: self.sources.place(cell.origin),
        };
        let row = |(heading, cells): (&String, &Vec<ChartCell>)| ChartRow {
            heading: heading.clone(),
            cells: cells.iter().map(cell).collect(),
        };
        let columns = chart.columns.as_ref();
        ChartListing {
            id: id.to_owned(),
            name: chart.label.clone(),
            rule: chart.rule.clone(),
            roll: notation(&chart.rows),
            column: columns.and_then(notation),
            columns: columns.map(|axis| axis.headings.clone()),
            shift: columns.and_then(|axis| axis.shift.as_ref()).map(ToString::to_string),
            rows: chart.rows.headings.iter().zip(&chart.cells).map(row).collect(),
            legend: chart.legend.clone(),
            origin: self.sources.place(chart.origin),
            changes: self.changes_json(&["charts", id]),
        }
    }

    pub fn option_listing(&self, name: &str, option: &RuleOption) -> OptionListing {
        let shape = &option.shape;
        OptionListing {
            name: name.to_owned(),
            value: option.value.plain_json(),
            default: option.default.plain_json(),
            kind: shape.type_name(),
            min: (shape.min > i64::MIN).then_some(shape.min),
            max: (shape.max < i64::MAX).then_some(shape.max),
            one_of: shape.one_of.clone(),
            about: option.about.clone(),
            origin: self.sources.place(option.origin),
            changes: self.changes_json(&["options", name]),
        }
    }

    pub fn option_listings(&self) -> Vec<OptionListing> {
        self.options.iter().map(|(name, option)| self.option_listing(name, option)).collect()
    }
}
