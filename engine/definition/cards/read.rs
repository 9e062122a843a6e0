//! Reads the card list.

use super::{CardKind, Cards, MOST_CARDS, ScriptField, read_stand_in};
use crate::definition::Definition;
use crate::definition::effects::read::read_own_effects;
use crate::definition::fields::{Bearer, Field, Filled, check_conditions, mark_pictures};
use crate::files::{DataNode, DataReader, MOST_COPIES, keys, readable};
use indexmap::IndexMap;
use smol_str::SmolStr;

const MOST_PROBLEMS: usize = 500;
const BEARER: Bearer = Bearer { noun: "card", section: "card_fields" };

/// Also adds the effects that cards give directly to `game.effects`.
pub(in crate::definition) fn read_cards(reader: &DataReader, root: &DataNode, game: &mut Definition) -> Cards {
    let mut cards = Cards::default();
    for (name, node) in reader.entries(root.get("card_fields")) {
        reader.check_property_name(name, node.key);
        // Games had fields of that name before every card did.
        if keys("card").contains(&name) && name != "picture" {
            reader.complain(
                node.key,
                format!("every card already has `{name}`"),
                "remove this line, or choose another name",
            );
        } else if node.get("type").and_then(DataNode::text) == Some("script") {
            let table = reader.table(node, &["type", "params", "default"]);
            let mut field = ScriptField { params: table.names("params"), default: None, key: node.key };
            field.default = table.code("default", &field.variables());
            cards.scripts.insert(name.to_owned(), field);
        } else {
            cards.fields.insert(name.to_owned(), Field::read(reader, name, node));
        }
    }
    mark_pictures(&mut cards.fields, root.get("cards"));
    check_conditions(reader, &cards.fields, BEARER);

    let own_keys = cards.fields.keys().chain(cards.scripts.keys()).map(String::as_str);
    let keys: Vec<&str> = keys("card").into_iter().chain(own_keys).collect();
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
        let effects = read_own_effects(reader, table, id, &name, game);
        let scripts = cards.scripts.iter().map(|(name, field)| table.code(name, &field.variables()).or(field.default));
        let (text, fields) = (table.string("text"), Filled::read(reader, table, &cards.fields, BEARER));
        let picture = fields.picture(reader, node, &cards.fields).filter(|_| !cards.scripts.contains_key("picture"));
        let kind = CardKind {
            id: id.into(),
            name,
            written_text: text.clone(),
            text,
            picture,
            back: table.text("back").unwrap_or("card").into(),
            copies: table.formula("copies", 0..=MOST_COPIES).unwrap_or(1) as usize,
            zone: table
                .get("zone")
                .map_or(game.about.card_zone, |node| reader.find(node, "zone", game.zones.kinds.keys())),
            stand_in: read_stand_in(table).unwrap_or(false),
            fields,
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

/// A card that a mod adds without its deck's back could be told apart face down.
fn warn_of_bare_backs(reader: &DataReader, kinds: &IndexMap<SmolStr, CardKind>) {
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
