//! Reads the `[look]` table.

use super::{CardFaces, Look, PictureName, Printing, maps};
use crate::definition::{CardKind, Definition, TERRAIN, name_at};
use crate::files::{DataNode, DataReader, is_picture_name, keys, suggest};
use crate::value::Value;
use indexmap::IndexMap;

const PLACES: [&str; 3] = ["centre", "side", "folded"];
const SHAPES: [&str; 7] = ["disc", "square", "arrow", "cross", "counter", "symbol", "tile"];

impl Look {
    pub(in crate::definition) fn read(reader: &DataReader, root: &DataNode, game: &Definition) -> Self {
        let absent = DataNode::empty_table(root.span);
        let node = root.get("look").unwrap_or(&absent);
        let table = reader.table(node, &keys("look"));
        let known = if node.entries().next().is_some() { names(game) } else { Vec::new() };
        let texts = |key, check: &dyn Fn(&str, &DataNode, &str)| {
            let entry = |(name, node): (&str, &DataNode)| {
                let text = reader.text(node)?;
                warn_if_unknown(reader, game, (name, node), &known);
                check(name, node, text);
                Some((name.to_owned(), text.to_owned()))
            };
            reader.entries(table.get(key)).filter_map(entry).collect()
        };
        let fields = game.cards.fields.keys();
        let cards_by = table.get("cards_by").and_then(|node| reader.find(node, "card field", fields.clone()));
        let mut icons: IndexMap<String, String> = texts("icons", &|_, _, _| {});
        let picture = |key, name: &str| Some((name.to_owned(), PictureName::read(reader, table.get(key)?.get(name)?)?));
        let icon_pictures = icons.extract_if(.., |_, icon| is_picture_name(icon));
        let icon_pictures = icon_pictures.filter_map(|(name, _)| picture("icons", &name)).collect();
        let named: IndexMap<String, String> = texts("pictures", &|_, _, _| {});
        let mut pictures = backs_that_are_pictures(game);
        pictures.extend(named.keys().filter_map(|name| picture("pictures", name)));
        let maps = maps::read_maps(reader, root, table.get("cells"), &pictures, game);
        Self {
            cards_by: cards_by.map(|field| name_at(&game.cards.fields, field).to_owned()),
            icons,
            icon_pictures,
            pictures,
            faces: forgiving(reader, game, "faces", || CardFaces::read(reader, table.get("faces"), game, cards_by)),
            maps,
            printing: forgiving(reader, game, "print", || {
                Printing::read(reader, table.get("print").unwrap_or(&absent), game)
            }),
            colours: texts("colours", &|_, node, text| {
                if !text
                    .strip_prefix('#')
                    .is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
                {
                    reader.expected::<()>(node, "a colour", "\"#3a7d44\"");
                }
            }),
            shapes: texts("shapes", &|_, node, _| {
                reader.find(node, "shape", SHAPES);
            }),
            zones: reader
                .entries(table.get("zones"))
                .filter_map(|(name, node)| {
                    warn_if_unknown(reader, game, (name, node), &game.zones.kinds.keys().cloned().collect::<Vec<_>>());
                    Some((name.to_owned(), PLACES[reader.find(node, "place", PLACES)?].to_owned()))
                })
                .collect(),
            finish: table.get("finish").and_then(|node| {
                let sections = game.boards.fields.get("section").into_iter().flatten().map(Value::plain);
                let sections: indexmap::IndexSet<String> = sections.collect();
                // A mod may have laid another track.
                if game.mods.is_empty() || game.changes.within(&["look", "finish"]).next().is_some() {
                    reader.find(node, "section", &sections)?;
                }
                reader.text(node).map(str::to_owned)
            }),
        }
    }
}

/// A sheet's `back` column may name a file.
fn backs_that_are_pictures(game: &Definition) -> IndexMap<String, PictureName> {
    let picture = |card: &CardKind| {
        let (_, span) = card.origins.iter().find(|(key, _)| key == "back" && is_picture_name(&card.back))?;
        Some((card.back.to_string(), PictureName { text: card.back.to_string(), span: *span }))
    };
    game.cards.kinds.values().rev().filter_map(picture).collect()
}

/// A mod may take away a field or an option that the game's look rests on, and must still be playable.
fn forgiving<T>(reader: &DataReader, game: &Definition, key: &str, read: impl FnOnce() -> T) -> T {
    let earlier = reader.problems.borrow().len();
    let read = read();
    if !game.changes.all().is_empty() && game.changes.within(&["look", key]).next().is_none() {
        let own = reader.problems.borrow_mut().split_off(earlier);
        own.into_iter().for_each(|problem| reader.report(problem.warning()));
    }
    read
}

fn warn_if_unknown(reader: &DataReader, game: &Definition, (name, node): (&str, &DataNode), known: &[String]) {
    // A mod may have taken it away.
    if game.mods.is_empty() && !known.iter().any(|known| known == name) {
        let problem = reader.sources.problem(node.key, format!("nothing in this game goes by `{name}`"));
        reader.report(problem.hint(suggest(name, known)).warning());
    }
}

/// Everything that a hint can be about.
fn names(game: &Definition) -> Vec<String> {
    let cards = game.cards.kinds.values().flat_map(|card| {
        card.fields.values.iter().map(Value::plain).chain([card.id.to_string(), card.back.to_string()])
    });
    let values = game.classes().flat_map(|class| game.values(class).keys());
    let declared =
        values.chain(game.cards.fields.keys()).chain(game.pieces.keys()).chain(&game.about.all_seat_names).cloned();
    let boards = &game.boards;
    let ground = ["section", TERRAIN].into_iter().filter_map(|field| boards.fields.get(field)).flatten();
    let edges = game.designs.values().flat_map(|design| &design.sides).flat_map(|side| &side.edges);
    let faces = game.pieces.values().flat_map(|kind| &kind.die).flat_map(|die| &die.faces);
    let marks = boards.features.iter().chain(boards.regions.keys()).chain(game.designs.keys()).cloned();
    let counted = game.classes().flat_map(|class| game.values(class).values()).flat_map(|value| &value.shape.resources);
    let words = game.cards.fields.values().flat_map(|field| field.shape.one_of.clone());
    let texts =
        game.cards.kinds.values().map(|card| &card.text).chain(game.designs.values().map(|design| &design.text));
    let in_texts =
        texts.flat_map(|text| text.split(':').skip(1)).filter(|word| !word.contains(' ')).map(str::to_lowercase);
    let pieces = || game.pieces.keys().chain(game.designs.keys());
    let owned = game.about.all_seat_names.iter().flat_map(|seat| pieces().map(move |piece| format!("{seat} {piece}")));
    cards
        .chain(in_texts)
        .chain(owned)
        .chain(boards.list.iter().map(|board| board.name.clone()))
        .chain(game.about.resources.iter().cloned())
        .chain(words)
        .chain(declared)
        .chain(ground.chain(edges).chain(faces).map(Value::plain))
        .chain(marks)
        .chain(counted.map(ToString::to_string))
        .chain(["board".into()])
        .collect::<indexmap::IndexSet<_>>()
        .into_iter()
        .collect()
}
