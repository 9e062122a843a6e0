//! Each card's face, as the table and the printed page both draw it.

use serde::Serialize;

use crate::definition::{CardKind, Definition, FacePart, Gallery, PictureStyle, Run, TextSubject, Type};
use crate::value::{Text, Value};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CardFace {
    name: String,
    text: String,
    back: String,
    /// The value of the field that picks its colour.
    sort: Option<String>,
    /// All its fields that are not internal, wherever they are placed.
    numbers: Vec<CardNumber>,
    words: Vec<String>,
    pub slots: Slots,
    /// Its place among the scene's pictures.
    pub picture: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CardNumber {
    name: String,
    label: String,
    value: serde_json::Value,
}

/// What stands in each place on a face.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Slots {
    name: String,
    cost: Vec<Badge>,
    line: Vec<String>,
    text: Vec<Paragraph>,
    stats: Vec<Badge>,
    pub picture_style: PictureStyle,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Badge {
    /// The field's.
    name: String,
    label: String,
    /// Empty for a flag, which its label tells.
    value: Vec<Run>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Paragraph {
    runs: Vec<Run>,
    is_flavour: bool,
}

impl CardFace {
    pub fn of(game: &Definition, card: &CardKind, gallery: &Gallery) -> Self {
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        for (name, field, value) in card.fields.face(&game.cards.fields) {
            if field.shape.kind == Type::Number {
                numbers.push(CardNumber {
                    name: name.to_owned(),
                    label: field.label.clone(),
                    value: value.plain_json(),
                });
            } else {
                words.push(field.words(value));
            }
        }
        Self {
            name: card.name.clone(),
            text: card.text.clone(),
            back: card.back.to_string(),
            sort: game.sort_of(card),
            numbers,
            words,
            slots: Slots::of(game, card),
            picture: game.picture_of(card).and_then(|name| gallery.place(&name)),
        }
    }
}

impl Slots {
    fn of(game: &Definition, card: &CardKind) -> Self {
        let (face, subject) = (game.face_of(card), TextSubject::card(game, card));
        let field_at = |place: usize| {
            let (name, field) = game.cards.fields.get_index(place)?;
            Some((name, field, card.fields.shown(place))).filter(|(_, field, value)| !field.is_blank(value))
        };
        let words = |part: &FacePart| match *part {
            FacePart::Name => Some(card.name.clone()),
            FacePart::Text => Some(card.text.clone()).filter(|text| !text.is_empty()),
            FacePart::Field(place) => field_at(place).map(|(_, field, value)| field.words(value)),
        };
        let badge = |part: &FacePart| {
            let FacePart::Field(place) = *part else {
                return Some(Badge { name: String::new(), label: words(part)?, value: Vec::new() });
            };
            let (name, field, value) = field_at(place)?;
            let value = match value {
                Value::True => Vec::new(),
                _ => subject.runs(&with_icons(&value.plain(), &field.shape.resources)),
            };
            Some(Badge { name: name.clone(), label: field.label.clone(), value })
        };
        let paragraph = |part: &FacePart| {
            let written = if *part == FacePart::Text { card.written_text.clone() } else { words(part)? };
            let is_flavour = matches!(part, FacePart::Field(place) if field_at(*place)?.0.starts_with("flavo"));
            Some(Paragraph { runs: subject.runs(&written), is_flavour }).filter(|_| !written.is_empty())
        };
        Self {
            name: face.name.iter().filter_map(words).collect::<Vec<_>>().join(" "),
            cost: face.cost.iter().filter_map(badge).collect(),
            line: face.line.iter().filter_map(words).collect(),
            text: face.text.iter().filter_map(paragraph).collect(),
            stats: face.stats.iter().filter_map(badge).collect(),
            picture_style: face.picture_style,
        }
    }

    /// The names under which it may show an icon.
    pub fn icons(&self) -> impl Iterator<Item = &str> {
        let badges = || self.cost.iter().chain(&self.stats);
        let runs =
            badges().flat_map(|badge| &badge.value).chain(self.text.iter().flat_map(|paragraph| &paragraph.runs));
        badges().map(|badge| badge.name.as_str()).chain(runs.filter_map(|run| run.icon.as_deref()))
    }
}

/// `2 wood, 1 stone/gold` as `2 :wood:, 1 :stone:/:gold:`.
fn with_icons(amounts: &str, resources: &[Text]) -> String {
    const JOINTS: [char; 3] = [' ', ',', '/'];
    let mark = |word: &str| match word.trim_end_matches(JOINTS) {
        name if resources.iter().any(|resource| resource.as_str() == name) => word.replace(name, &format!(":{name}:")),
        _ => word.to_owned(),
    };
    amounts.split_inclusive(JOINTS).map(mark).collect()
}
