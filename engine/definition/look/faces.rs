//! `[look.faces]`: which field goes where on a card, for each kind of card.

use indexmap::IndexMap;

use super::text::TextSubject;
use super::{CardFaces, Face, FacePart, PictureName, PictureStyle, Size};
use crate::definition::fields::Field;
use crate::definition::{CardKind, Definition, Type};
use crate::files::{DataNode, DataReader, DataTable, keys, suggest};
use crate::value::Value;

/// The face that stands for every kind.
const ALL: &str = "all";
const PRICES: [&str; 5] = ["cost", "price", "mana", "mana_cost", "casting_cost"];
/// In letters. A field that is ever longer is prose, and goes under the text.
const LONGEST_LABEL: usize = 32;

impl CardFaces {
    /// `cards_by` is the place of the field that tells the kinds apart.
    pub(super) fn read(
        reader: &DataReader,
        section: Option<&DataNode>,
        game: &Definition,
        cards_by: Option<usize>,
    ) -> Self {
        let given: IndexMap<&str, &DataNode> = reader.entries(section).collect();
        let all = given.get(ALL).map(|node| reader.table(node, &keys("card_face")));
        let usual = Face::read(reader, all, None, game);
        let own_face = |(sort, node): (&&str, &&DataNode)| {
            warn_if_no_kind(reader, game, cards_by, (sort, node));
            ((*sort).to_owned(), Face::read(reader, Some(reader.table(node, &keys("card_face"))), all, game))
        };
        Self { usual, by_kind: given.iter().filter(|(sort, _)| **sort != ALL).map(own_face).collect() }
    }
}

/// What a face can go by, the most particular first: a card's id, its sort, its other words, and its back.
fn kinds_of(card: &CardKind, cards_by: Option<usize>) -> impl Iterator<Item = String> {
    let sort = cards_by.map(|field| card.fields.values[field].plain());
    let words = card.fields.values.iter().filter_map(Value::as_str).map(str::to_owned);
    [card.id.to_string()].into_iter().chain(sort).chain(words).chain([card.back.to_string()])
}

fn warn_if_no_kind(reader: &DataReader, game: &Definition, cards_by: Option<usize>, (kind, node): (&str, &DataNode)) {
    let declared = game.cards.fields.values().flat_map(|field| field.shape.one_of.clone());
    let used = game.cards.kinds.values().flat_map(|card| kinds_of(card, cards_by));
    let kinds: indexmap::IndexSet<String> = [ALL.into()].into_iter().chain(declared).chain(used).collect();
    // A mod may have taken it away.
    if game.mods.is_empty() && !kinds.contains(kind) {
        reader.warn(node.key, format!("no card is of the kind `{kind}`"), suggest(kind, &kinds));
    }
}

impl Face {
    /// A key that a kind's `own` table lacks is that of `all`. A field that neither places goes where its type suggests.
    fn read(reader: &DataReader, own: Option<DataTable>, all: Option<DataTable>, game: &Definition) -> Self {
        let names = || ["name", "text"].into_iter().chain(game.cards.fields.keys().map(String::as_str));
        let parts_in = |reader: &DataReader, table: Option<DataTable>, key: &str| {
            let places = table?.get(key)?.items().iter().filter_map(|item| reader.find(item, "card field", names()));
            let part = |place: usize| {
                [FacePart::Name, FacePart::Text].get(place).copied().unwrap_or_else(|| FacePart::Field(place - 2))
            };
            Some(places.map(part).collect::<Vec<_>>())
        };
        // The faults of `all` have been told already.
        let silent = DataReader::new(reader.sources);
        let slots = ["name", "cost", "line", "text", "stats"];
        let own_slots = slots.map(|key| parts_in(reader, own, key));
        let is_moved = |part: &FacePart| own_slots.iter().flatten().flatten().any(|own| own == part);
        let inherited = |key| parts_in(&silent, all, key).map(|parts| parts.into_iter().filter(|part| !is_moved(part)));
        let given: Vec<Option<Vec<FacePart>>> = own_slots
            .iter()
            .zip(slots)
            .map(|(own, key)| own.clone().or_else(|| Some(inherited(key)?.collect())))
            .collect();

        let is_placed = |part: &FacePart| given.iter().flatten().flatten().any(|placed| placed == part);
        let fields = game.cards.fields.iter().enumerate().filter(|(_, (_, field))| !field.internal);
        let usual: Vec<(&str, FacePart)> = [("name", FacePart::Name), ("text", FacePart::Text)]
            .into_iter()
            .chain(fields.map(|(place, (name, field))| (usual_slot(game, place, name, field), FacePart::Field(place))))
            .filter(|(_, part)| !is_placed(part))
            .collect();
        let is_displaced = given[1].as_ref().is_some_and(|corner| !corner.is_empty());
        let usual: Vec<_> = usual
            .into_iter()
            .map(|(key, part)| (if key == "cost" && is_displaced { "stats" } else { key }, part))
            .collect();
        let [name, cost, line, text, stats] = [0, 1, 2, 3, 4].map(|slot| {
            let by_type = || usual.iter().filter(|(key, _)| *key == slots[slot]).map(|(_, part)| *part).collect();
            given[slot].clone().unwrap_or_else(by_type)
        });

        let teller = |key: &str| match (own.and_then(|own| own.get(key)), all.and_then(|all| all.get(key))) {
            (Some(node), _) => Some((reader, node)),
            (None, node) => Some((&silent, node?)),
        };
        let styles = [PictureStyle::Cropped, PictureStyle::Whole, PictureStyle::Alone];
        let style =
            |(reader, node): (&DataReader, &DataNode)| reader.find(node, "style", ["cropped", "whole", "alone"]);
        Self {
            name,
            cost,
            line,
            text,
            stats,
            picture: teller("picture").and_then(|(reader, node)| read_pattern(reader, node, game)),
            picture_style: teller("picture_style").and_then(style).map(|place| styles[place]).unwrap_or_default(),
            size: teller("size").and_then(|(reader, node)| Size::read(reader, node)),
        }
    }
}

fn usual_slot(game: &Definition, place: usize, name: &str, field: &Field) -> &'static str {
    let is_long = |card: &CardKind| card.fields.values[place].plain().chars().count() > LONGEST_LABEL;
    match field.shape.kind {
        Type::Cost => "cost",
        Type::Number | Type::Resources | Type::Text if PRICES.contains(&name) => "cost",
        Type::Number | Type::Resources => "stats",
        Type::Text if game.cards.kinds.values().any(is_long) => "text",
        _ => "line",
    }
}

/// A field's name stands for the file that the field names.
fn read_pattern(reader: &DataReader, node: &DataNode, game: &Definition) -> Option<PictureName> {
    let text = reader.text(node)?;
    if !text.contains(['{', '.']) {
        reader.find(node, "card field", game.cards.fields.keys())?;
        return Some(PictureName { text: format!("{{{text}}}"), span: node.span });
    }
    Some(PictureName { text: text.to_owned(), span: node.span })
}

impl Definition {
    /// The value of the field that tells kinds of card apart.
    pub fn sort_of(&self, card: &CardKind) -> Option<String> {
        let field = self.cards.fields.get_index_of(self.look.cards_by.as_ref()?)?;
        Some(Value::plain(&card.fields.values[field]))
    }

    pub fn face_of(&self, card: &CardKind) -> &Face {
        let CardFaces { usual, by_kind } = &self.look.faces;
        let cards_by = self.look.cards_by.as_ref().and_then(|field| self.cards.fields.get_index_of(field));
        kinds_of(card, cards_by).find_map(|kind| by_kind.get(&kind)).unwrap_or(usual)
    }

    /// The more that a name is the card's own, the sooner it counts.
    pub fn picture_of(&self, card: &CardKind) -> Option<PictureName> {
        let by_face = || {
            let PictureName { text, span } = self.face_of(card).picture.as_ref()?;
            let cell = card.origins.iter().find(|(key, _)| *text == format!("{{{key}}}")).map(|(_, cell)| *cell);
            let filled = TextSubject::card(self, card).filled_in(text);
            let is_blank =
                filled.is_empty() || self.cards.fields.keys().any(|key| filled.contains(&format!("{{{key}}}")));
            (!is_blank).then(|| PictureName { text: filled, span: cell.unwrap_or(*span) })
        };
        let in_look = |key: &str| self.look.pictures.get(key).cloned();
        let in_column = || card.picture.clone().filter(|_| card.origins.iter().any(|(key, _)| key == "picture"));
        (in_look(&card.id).or_else(in_column).or_else(by_face))
            .or_else(|| card.picture.clone())
            .or_else(|| in_look(&self.sort_of(card)?))
    }
}
