//! Rule options, which players may change, and constants, which name a game's numbers.

use indexmap::IndexMap;

use super::shape::Shape;
use crate::files::{DataNode, DataReader, SourceSpan, keys};
use crate::value::Value;

#[derive(Debug)]
pub(crate) struct RuleOption {
    pub about: String,
    pub shape: Shape,
    pub default: Value,
    pub value: Value,
    pub origin: SourceSpan,
}

/// `chosen` holds what mods and settings gave, the last word last.
pub(super) fn read_options(
    reader: &mut DataReader,
    section: Option<&DataNode>,
    chosen: &[(String, DataNode)],
) -> IndexMap<String, RuleOption> {
    let mut options = IndexMap::new();
    for (name, node) in reader.entries(section) {
        reader.check_property_name(name, node.key);
        let table = reader.table(node, &keys("option"));
        let Some(default_node) = table.require("default", "3") else { continue };
        let shape = Shape::read(reader, table, Some(default_node));
        let default = shape.value(reader, default_node).unwrap_or_else(|| shape.blank());
        let given = chosen.iter().rfind(|(key, _)| key == name).map(|(_, node)| node);
        let value = given.and_then(|node| shape.value(reader, node)).unwrap_or_else(|| default.clone());
        let about = table.string("about");
        options.insert(
            name.to_owned(),
            RuleOption { about, shape, default, value, origin: given.unwrap_or(default_node).span },
        );
    }
    reader.numbers.extend(options.iter().filter_map(|(name, option)| Some((name.clone(), option.value.as_number()?))));
    options
}

pub(super) fn read_constants(reader: &mut DataReader, section: Option<&DataNode>) -> IndexMap<String, Value> {
    let mut constants = IndexMap::new();
    for (name, node) in reader.entries(section) {
        reader.check_property_name(name, node.key);
        let value = reader.value(node);
        if let Some(number) = value.as_number() {
            reader.numbers.entry(name.to_owned()).or_insert(number);
        }
        constants.insert(name.to_owned(), value);
    }
    constants
}
