//! The card list: its typed fields, and one entry for each different card.

use indexmap::IndexMap;
use smol_str::SmolStr;

use super::Definition;
use super::effects::{Effect, EffectUse, OWN_EFFECT, read_effect, read_uses};
use super::shape::{Shape, Type};
use crate::files::{Code, MOST_COPIES, Node, Reader, SOURCES, Span, Table, keys, readable, suggest};
use crate::value::Value;

pub(crate) const MOST_CARDS: usize = 20_000;
const MOST_PROBLEMS: usize = 500;

#[derive(Debug)]
pub(crate) struct CardField {
    pub label: String,
    pub shape: Shape,
    /// Left off the card's face.
    pub internal: bool,
    /// Its default is 0, so a 0 is left off the face too.
    blank_is_zero: bool,
    pub key: Span,
}

/// A field that holds Rhai, which rules call like a function of the card.
#[derive(Debug)]
pub(crate) struct ScriptField {
    pub params: Vec<String>,
    pub key: Span,
}

#[derive(Debug)]
pub(crate) struct CardKind {
    pub id: SmolStr,
    pub name: String,
    pub text: String,
    /// What those who cannot see its face call it.
    pub back: SmolStr,
    pub copies: usize,
    /// The kind of zone that its copies start in.
    pub zone: Option<usize>,
    pub stand_in: bool,
    pub fields: Vec<Value>,
    /// By field, what its face shows in place of a value, as `X` for a cost that counts as 0.
    printed: Vec<(usize, Value)>,
    pub scripts: Vec<Option<Code>>,
    pub effects: Vec<EffectUse>,
    pub origin: Span,
    /// Where each key that the card gives stands.
    pub origins: Vec<(String, Span)>,
}

#[derive(Debug, Default)]
pub(crate) struct Cards {
    pub fields: IndexMap<String, CardField>,
    pub scripts: IndexMap<String, ScriptField>,
    pub kinds: IndexMap<SmolStr, CardKind>,
}

/// What a card that leaves a field blank gets.
struct Blank<'a> {
    default: Option<Value>,
    /// Other fields and the values for which this one is needed.
    only_for: Option<&'a Node>,
}

pub(super) fn read_stand_in(table: Table) -> Option<bool> {
    table.one_of("source", &SOURCES)
}

/// Also adds the effects that cards give directly to `game.effects`.
pub(super) fn read_cards(reader: &Reader, root: &Node, game: &mut Definition) -> Cards {
    let mut cards = Cards::default();
    let (mut blanks, mut default_scripts) = (Vec::new(), Vec::new());
    for (name, node) in reader.entries(root.get("card_fields")) {
        reader.check_property_name(name, node.key);
        if keys("card").contains(&name) {
            reader.complain(
                node.key,
                format!("every card already has `{name}`"),
                "remove this line, or choose another name",
            );
        } else if node.get("type").and_then(Node::text) == Some("script") {
            let table = reader.table(node, &["type", "params", "default"]);
            let field = ScriptField { params: table.names("params"), key: node.key };
            default_scripts.push(table.code("default", &field.variables()));
            cards.scripts.insert(name.to_owned(), field);
        } else {
            let table = reader.table(node, &keys("field"));
            table.forbid(&["params"], "only a field of type \"script\" takes them");
            let shape = Shape::read(table, table.get("default"));
            let default = table
                .get("default")
                .and_then(|node| shape.value(reader, node))
                .or(table.is("optional").then_some(Value::Nothing));
            let blank_is_zero = default == Some(Value::Number(0));
            blanks.push(Blank { default, only_for: table.get("only_for") });
            cards.fields.insert(
                name.to_owned(),
                CardField {
                    label: table.label(name),
                    shape,
                    internal: table.is("internal"),
                    blank_is_zero,
                    key: node.key,
                },
            );
        }
    }
    for (other, node) in blanks.iter().flat_map(|blank| reader.entries(blank.only_for)) {
        match cards.fields.get(other) {
            Some(field) => node.items().iter().for_each(|item| drop(field.shape.value(reader, item))),
            None => reader.complain(
                node.key,
                format!("there is no card field `{other}`"),
                suggest(other, cards.fields.keys()),
            ),
        }
    }

    let own_keys = cards.fields.keys().chain(cards.scripts.keys()).map(String::as_str);
    let (hooks, keys): (_, Vec<&str>) = (keys("hooks"), keys("card").into_iter().chain(own_keys).collect());
    let mut kinds = IndexMap::new();
    let (mut total, mut has_homeless) = (0, false);
    let listed = root.get("cards").map_or(0, |section| section.entries().count()).min(MOST_CARDS);
    let fields = root.get("card_fields").map_or(root.span, |section| section.key);
    if !reader.has_room(listed * (cards.fields.len() + cards.scripts.len()), "card fields", fields) {
        return cards;
    }
    for (id, node) in reader.entries(root.get("cards")) {
        if reader.problems.borrow().len() > MOST_PROBLEMS {
            let message =
                format!("there are more than {MOST_PROBLEMS} problems, so the cards from here on were not read");
            reader.complain(node.key, message, "mend those above, and check again");
            break;
        }
        reader.check_id(id, node.key);
        let table = reader.table(node, &keys);
        let name = table.get("name").and_then(|node| reader.word(node)).unwrap_or_else(|| readable(id));
        let mut effects = table.get("effect").map_or_else(Vec::new, |node| read_uses(reader, node, &game.effects));
        if hooks.iter().any(|key| table.get(key).is_some()) {
            let effect = Effect { label: name.clone(), ..read_effect(reader, table, Vec::new(), false, game) };
            effects.push(EffectUse {
                effect: game.effects.insert_full(format!("{OWN_EFFECT}{id}"), effect).0,
                arguments: Vec::new(),
            });
        }
        let scripts = cards
            .scripts
            .iter()
            .zip(&default_scripts)
            .map(|((name, field), default)| table.code(name, &field.variables()).or(*default));
        let kind = CardKind {
            id: id.into(),
            name,
            text: table.string("text"),
            back: table.text("back").unwrap_or("card").into(),
            copies: table.formula("copies", 0..=MOST_COPIES).unwrap_or(1) as usize,
            zone: table
                .get("zone")
                .map_or(game.about.card_zone, |node| reader.find(node, "zone", game.zones.kinds.keys())),
            stand_in: read_stand_in(table).unwrap_or(false),
            fields: read_fields(reader, table, &cards.fields, &blanks),
            printed: printed_numbers(node, &cards.fields),
            scripts: scripts.collect(),
            effects,
            origin: node.key,
            origins: node.entries().map(|(key, value)| (key.to_owned(), value.span)).collect(),
        };
        if kind.copies > 0
            && kind.zone.is_none()
            && table.get("zone").is_none()
            && !std::mem::replace(&mut has_homeless, true)
        {
            reader.complain(
                node.key,
                format!("the card `{id}` has nowhere to start"),
                "give it a `zone`, or set `card_zone` under [game]",
            );
        }
        total += kind.copies * kind.zone.map_or(0, |zone| game.zones.of_kind(zone).count());
        if total.max(kinds.len()) > MOST_CARDS {
            reader.complain(node.key, format!("a game may have at most {MOST_CARDS} cards"), "lower the `copies`");
            break;
        }
        kinds.insert(kind.id.clone(), kind);
    }
    warn_of_bare_backs(reader, &kinds);
    Cards { kinds, ..cards }
}

fn printed_numbers(card: &Node, fields: &IndexMap<String, CardField>) -> Vec<(usize, Value)> {
    let printed = |(name, node): (&str, &Node)| {
        let place = fields.get_index_of(name).filter(|place| fields[*place].shape.kind == Type::Number)?;
        Some((place, Value::text(node.printed.as_deref().filter(|text| !text.is_empty())?)))
    };
    card.entries().filter_map(printed).collect()
}

/// A card that a mod adds without its deck's back could be told apart face down.
fn warn_of_bare_backs(reader: &Reader, kinds: &IndexMap<SmolStr, CardKind>) {
    let has_back = |card: &CardKind| card.origins.iter().any(|(key, _)| key == "back");
    let backs: IndexMap<_, _> =
        kinds.values().filter(|card| has_back(card)).map(|card| (card.zone, &card.back)).collect();
    for card in kinds.values().filter(|card| !has_back(card) && card.copies > 0) {
        if let Some(back) = backs.get(&card.zone).filter(|back| ***back != card.back) {
            let problem = reader.sources.problem(
                card.origin,
                "this card has no `back`, so it can be told from the others of its zone face down",
            );
            reader.report(problem.hint(format!("give it one, such as \"{back}\"")).warning());
        }
    }
}

fn read_fields(reader: &Reader, card: Table, fields: &IndexMap<String, CardField>, blanks: &[Blank]) -> Vec<Value> {
    let given: Vec<Option<Value>> = fields
        .iter()
        .zip(blanks)
        .map(|((name, field), blank)| {
            card.get(name).map_or_else(|| blank.default.clone(), |node| field.shape.value(reader, node))
        })
        .collect();
    let has = |(other, wanted): (&str, &Node)| {
        let value = fields.get_index_of(other).and_then(|place| given[place].as_ref());
        wanted.items().iter().any(|item| value == Some(&reader.value(item)))
    };
    let read = |((name, blank), value): ((&String, &Blank), &Option<Value>)| {
        let applies = blank.only_for.is_none_or(|only_for| only_for.entries().all(has));
        if card.get(name).is_none() && !applies {
            return Value::Nothing;
        }
        if card.get(name).is_none() && value.is_none() {
            reader.complain(
                card.node.blanks.iter().find(|(column, _)| column == name).map_or(card.node.key, |(_, cell)| *cell),
                format!("this card has no `{name}`"),
                format!("fill it in, or give `{name}` a default under [card_fields]"),
            );
        }
        value.clone().unwrap_or_default()
    };
    fields.keys().zip(blanks).zip(&given).map(read).collect()
}

impl ScriptField {
    fn variables(&self) -> Vec<&str> {
        ["card"].into_iter().chain(self.params.iter().map(String::as_str)).collect()
    }
}

impl Cards {
    /// A card's fields and text, on one line.
    pub fn describe(&self, kind: &CardKind) -> String {
        let parts = [self.summary(kind), kind.text.replace('\n', " ")];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(". ")
    }

    /// The fields that a card's face shows.
    pub fn face<'a>(&'a self, kind: &'a CardKind) -> impl Iterator<Item = (&'a String, &'a CardField, &'a Value)> {
        let is_blank = |field: &CardField, value: &Value| match value {
            Value::Nothing | Value::False => true,
            Value::Number(number) => *number == 0 && field.blank_is_zero,
            other => other.plain().is_empty(),
        };
        let shown = |place: usize| {
            kind.printed.iter().find(|(field, _)| *field == place).map_or(&kind.fields[place], |(_, text)| text)
        };
        self.fields
            .iter()
            .enumerate()
            .map(move |(place, (name, field))| (name, field, shown(place)))
            .filter(move |(_, field, value)| !field.internal && !is_blank(field, value))
    }

    /// Those fields in a few words: "hero, Attack 3, Health 4".
    pub fn summary(&self, kind: &CardKind) -> String {
        let words = self.face(kind).map(|(_, field, value)| match value {
            Value::True | Value::False => field.label.clone(),
            _ if field.shape.kind == Type::Number => format!("{} {}", field.label, value.plain()),
            other => other.plain(),
        });
        words.collect::<Vec<_>>().join(", ")
    }
}
