//! The typed values that the table, seats, cards, cells and pieces hold, and the kinds of piece.

use indexmap::IndexMap;

use super::shape::{Shape, Type};
use crate::files::{Code, Node, Reader, Span, Table, keys, readable};
use crate::value::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SeenBy {
    All,
    Owner,
    /// Every seat but the owner, as with a card held facing outward.
    Others,
    Nobody,
}

impl SeenBy {
    pub(super) fn read(table: Table) -> Option<Self> {
        table.one_of(
            "seen_by",
            &[("all", Self::All), ("owner", Self::Owner), ("others", Self::Others), ("nobody", Self::Nobody)],
        )
    }
}

#[derive(Debug)]
pub(crate) struct ValueDef {
    pub label: String,
    pub shape: Shape,
    pub start: Value,
    /// Worked out from its base and the modifiers in force, and never assigned.
    pub derived: bool,
    /// A derived value without one has `start` as its base.
    pub base: Option<Code>,
    /// Some effect has a modifier for it.
    pub modified: bool,
    pub seen_by: SeenBy,
    /// Its changes are left out of the ordinary log.
    pub quiet: bool,
    /// Bookkeeping: quiet, and not drawn on the table.
    pub internal: bool,
    pub key: Span,
}

pub(crate) type Values = IndexMap<String, ValueDef>;

/// The derived flag that switches a card's effects off. It is every card's first value.
pub(crate) const CANCELLED: &str = "cancelled";

impl ValueDef {
    fn plain(name: &str, shape: Shape, start: Value, key: Span) -> Self {
        Self {
            label: readable(name),
            shape,
            start,
            derived: false,
            base: None,
            modified: false,
            seen_by: SeenBy::All,
            quiet: false,
            internal: false,
            key,
        }
    }

    pub(super) fn cancelled() -> Self {
        Self { derived: true, ..Self::plain(CANCELLED, Shape::of(Type::Flag), Value::False, Span::default()) }
    }
}

/// `holder` is the variable by which a derived value's base knows what it belongs to.
pub(super) fn read_values(reader: &Reader, section: Option<&Node>, holder: Option<&str>) -> Values {
    let read = |(name, node): (&str, &Node)| {
        reader.check_property_name(name, node.key);
        (name.to_owned(), read_value(reader, name, node, holder))
    };
    reader.entries(section).map(read).collect()
}

fn read_value(reader: &Reader, name: &str, node: &Node, holder: Option<&str>) -> ValueDef {
    if node.table().is_none() {
        return ValueDef::plain(name, Shape::like(node), reader.value(node), node.key);
    }
    let table = reader.table(node, &keys("value"));
    let (scripted_base, fixed_base) = match table.get("base") {
        Some(base) if base.text().is_some() => (Some(base), None),
        other => (None, other),
    };
    let derived = table.get("base").is_some();
    if derived {
        table.forbid(&["start"], "a value with a `base` is worked out, so it has no start");
    }
    let first = fixed_base.or(table.get("start"));
    let shape = Shape::read(table, first);
    let start = first.and_then(|start| shape.value(reader, start)).unwrap_or_else(|| shape.blank());
    let internal = table.is("internal");
    ValueDef {
        label: table.label(name),
        derived,
        base: scripted_base.and_then(|base| reader.code(base, holder.as_slice())),
        seen_by: SeenBy::read(table).unwrap_or(SeenBy::All),
        quiet: internal || table.is("quiet"),
        internal,
        ..ValueDef::plain(name, shape, start, node.key)
    }
}

#[derive(Debug)]
pub(crate) struct PieceKind {
    pub label: String,
    /// How it is drawn on the board; `{seat}` stands for its owner's symbol.
    pub symbol: String,
    pub seen_by: SeenBy,
    pub quiet: bool,
    pub values: Values,
}

pub(super) fn read_pieces(reader: &Reader, section: Option<&Node>) -> IndexMap<String, PieceKind> {
    let read = |(name, node): (&str, &Node)| {
        reader.check_id(name, node.key);
        let table = reader.table(node, &keys("piece"));
        let kind = PieceKind {
            label: table.text("label").map_or_else(|| name.replace(['_', '-'], " "), str::to_owned),
            symbol: table.text("symbol").unwrap_or("{seat}").to_owned(),
            seen_by: SeenBy::read(table).unwrap_or(SeenBy::All),
            quiet: table.is("quiet"),
            values: read_values(reader, table.get("values"), Some("piece")),
        };
        (name.to_owned(), kind)
    };
    reader.entries(section).map(read).collect()
}
