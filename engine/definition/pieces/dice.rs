//! Dice that stay on the table. Each is a piece with two values, so it is hidden, guessed and moved as pieces are.

use super::start::add_starting;
use super::{Die, PieceKind, StartingPiece};
use crate::definition::Definition;
use crate::definition::seen_by::SeenBy;
use crate::definition::shape::{Shape, Type};
use crate::definition::values::ValueDef;
use crate::files::{Data, DataNode, DataReader, MOST_COPIES, keys, whole_number};
use crate::value::Value;

const MOST_FACES: i64 = 1_000;

pub(super) fn read_dice(reader: &DataReader, name: &str, node: &DataNode, game: &mut Definition) {
    reader.check_property_name(name, node.key);
    if game.pieces.contains_key(name) {
        return reader.complain(node.key, format!("there is a kind of piece called `{name}`"), "choose another name");
    }
    let table = reader.table(node, &keys("dice"));
    let is_personal = table.one_of("per", &[("table", false), ("seat", true)]).unwrap_or(false);
    let seen_by = SeenBy::read(reader, table, "seen_by").unwrap_or(SeenBy::All);
    if seen_by.needs_owner() && !is_personal {
        reader.complain(node.key, format!("the dice `{name}` have no owner to be seen by"), "add `per = \"seat\"`");
    }
    let faces = table.get("faces").and_then(|node| read_faces(reader, node)).unwrap_or_else(|| numbered(6));
    let numbers: Vec<i64> = faces.iter().map(Value::as_number).collect::<Option<_>>().unwrap_or_default();
    let shape = match numbers.iter().min().zip(numbers.iter().max()) {
        Some((min, max)) => Shape { min: *min, max: *max, ..Shape::of(Type::Number) },
        None => {
            let words: indexmap::IndexSet<String> = faces.iter().map(Value::plain).collect();
            Shape { one_of: words.into_iter().collect(), has_numbers: true, ..Shape::of(Type::Text) }
        }
    };
    let value = |name: &str, shape, start| {
        (name.to_owned(), ValueDef { seen_by, ..ValueDef::plain(name, shape, start, node.key) })
    };
    let kind = PieceKind {
        label: table.text("label").map_or_else(|| format!("{} die", name.replace('_', " ")), str::to_owned),
        symbol: "{face}".into(),
        seen_by: SeenBy::All,
        quiet: table.is("quiet"),
        values: [value("face", shape, faces[0].clone()), value("kept", Shape::of(Type::Flag), Value::False)].into(),
        fields: Default::default(),
        die: Some(Die { faces, numbers, is_personal, key: node.key }),
    };
    let kind = game.pieces.insert_full(name.to_owned(), kind).0;
    let count = table.formula("count", 0..=MOST_COPIES).unwrap_or(1) as usize;
    let owners: Vec<_> = if is_personal { game.seats().map(Some).collect() } else { vec![None] };
    for owner in owners {
        add_starting(reader, StartingPiece { kind, design: None, owner, cell: None }, count, node.key, game);
    }
}

fn numbered(sides: i64) -> Vec<Value> {
    (1..=sides).map(Value::Number).collect()
}

/// How many there are, or a list of them.
fn read_faces(reader: &DataReader, node: &DataNode) -> Option<Vec<Value>> {
    let Data::List(items) = &node.data else { return reader.formula(node, 1..=MOST_FACES).map(numbered) };
    if !(1..=MOST_FACES as usize).contains(&items.len()) {
        return reader.error(node.span, format!("a die has from 1 to {MOST_FACES} faces"), "change the list");
    }
    let face = |word: String| whole_number(&word).map_or_else(|| Value::text(&word), Value::Number);
    items.iter().map(|item| reader.word(item).map(face)).collect()
}
