//! Reads the kinds of piece.

use super::start::read_start;
use super::{PieceKind, dice};
use crate::definition::fields::{Field, Fields};
use crate::definition::values::read_values;
use crate::definition::{Definition, SeenBy};
use crate::files::{DataNode, DataReader, keys, suggest};
use indexmap::IndexMap;

/// The boards must have been read.
pub(in crate::definition) fn read_kinds(reader: &DataReader, root: &DataNode, game: &mut Definition) {
    let usual_sight = if game.boards.has_secrets { SeenBy::Board } else { SeenBy::All };
    for (name, node) in reader.entries(root.get("pieces")) {
        reader.check_id(name, node.key);
        let table = reader.table(node, &keys("piece"));
        let kind = PieceKind {
            label: table.text("label").map_or_else(|| name.replace(['_', '-'], " "), str::to_owned),
            symbol: table.text("symbol").unwrap_or("{seat}").to_owned(),
            seen_by: SeenBy::read(reader, table, "seen_by").unwrap_or(usual_sight),
            quiet: table.is("quiet"),
            values: read_values(reader, table.get("values"), Some("piece"), SeenBy::All),
            fields: read_fields(reader, table.get("fields")),
            die: None,
        };
        table.get("symbol").into_iter().for_each(|symbol| warn_of_placeholders(reader, symbol, &kind));
        let kind = game.pieces.insert_full(name.to_owned(), kind).0;
        table.get("start").into_iter().for_each(|start| read_start(reader, start, kind, game));
    }
    for (name, node) in reader.entries(root.get("dice")) {
        dice::read_dice(reader, name, node, game);
    }
}

fn read_fields(reader: &DataReader, section: Option<&DataNode>) -> Fields {
    let mut fields = IndexMap::new();
    for (name, node) in reader.entries(section) {
        reader.check_property_name(name, node.key);
        // Games had fields called `picture` before every piece did.
        if name == "id" || keys("design").contains(&name) && name != "picture" {
            let hint = "remove this line, as its column is read without it; or choose another name";
            reader.complain(node.key, format!("every piece already has `{name}`"), hint);
        } else {
            fields.insert(name.to_owned(), Field::read(reader, name, node));
        }
    }
    fields
}

pub(super) fn warn_of_placeholders(reader: &DataReader, symbol: &DataNode, kind: &PieceKind) {
    let own = kind.values.keys().chain(kind.fields.keys()).map(String::as_str);
    let known: Vec<&str> = ["seat", "seat_lower", "number"].into_iter().chain(own).collect();
    let names = symbol.text().unwrap_or_default().split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    for name in names.filter(|name| !known.contains(name)) {
        reader.warn(
            symbol.span,
            format!("`{{{name}}}` is not filled in, and is drawn as it stands"),
            suggest(name, &known),
        );
    }
}
