//! The typed values that the table, seats, cards, cells and pieces hold.

use indexmap::IndexMap;

use super::seen_by::SeenBy;
use super::shape::{Shape, Type};
use crate::files::{Code, DataNode, DataReader, SourceSpan, keys, readable};
use crate::value::Value;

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
    /// It goes back to its start when its card leaves play.
    pub lasts_in_play: bool,
    pub key: SourceSpan,
}

pub(crate) type Values = IndexMap<String, ValueDef>;

/// The derived flag that switches a card's effects off. It is every card's first value.
pub(crate) const CANCELLED: &str = "cancelled";

/// The duration that ends when a card leaves play.
pub(crate) const IN_PLAY: &str = "in play";

impl ValueDef {
    pub(super) fn plain(name: &str, shape: Shape, start: Value, key: SourceSpan) -> Self {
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
            lasts_in_play: false,
            key,
        }
    }

    pub(super) fn cancelled() -> Self {
        Self { derived: true, ..Self::plain(CANCELLED, Shape::of(Type::Flag), Value::False, SourceSpan::default()) }
    }
}

/// `holder` is the variable by which a derived value's base knows what it belongs to.
pub(super) fn read_values(
    reader: &DataReader,
    section: Option<&DataNode>,
    holder: Option<&str>,
    usual_sight: SeenBy,
) -> Values {
    let read = |(name, node): (&str, &DataNode)| {
        reader.check_property_name(name, node.key);
        (name.to_owned(), read_value(reader, name, node, holder, usual_sight))
    };
    reader.entries(section).map(read).collect()
}

fn read_value(reader: &DataReader, name: &str, node: &DataNode, holder: Option<&str>, usual_sight: SeenBy) -> ValueDef {
    if node.table().is_none() {
        return ValueDef {
            seen_by: usual_sight,
            ..ValueDef::plain(name, Shape::like(node), reader.value(node), node.key)
        };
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
    let shape = Shape::read(reader, table, first);
    let start = first.and_then(|start| shape.value(reader, start)).unwrap_or_else(|| shape.blank());
    if derived || holder != Some("card") {
        table.forbid(&["lasts"], "it is for a card's value that has no `base`");
    }
    let internal = table.is("internal");
    ValueDef {
        label: table.label(name),
        derived,
        base: scripted_base.and_then(|base| reader.code(base, holder.as_slice())),
        seen_by: SeenBy::read(reader, table, "seen_by").unwrap_or(usual_sight),
        quiet: internal || table.is("quiet"),
        internal,
        lasts_in_play: table.one_of("lasts", &[(IN_PLAY, true), ("game", false)]).unwrap_or(false),
        ..ValueDef::plain(name, shape, start, node.key)
    }
}
