//! The fields that a game declares for its cards or for a kind of piece, and what each one gives for them.

use indexmap::IndexMap;

use super::look::PictureName;
use super::shape::{Shape, Type};
use crate::files::{DataNode, DataReader, DataTable, SourceSpan, is_picture_name, keys, suggest};
use crate::value::Value;

#[derive(Debug)]
pub(crate) struct Field {
    pub label: String,
    pub shape: Shape,
    /// Left off the face.
    pub internal: bool,
    /// It names files, as most of its values show. A face has the picture, and not its name.
    pub is_picture: bool,
    /// What a blank means, unless one is an error.
    pub default: Option<Value>,
    /// Other fields, and the values for which this one is needed.
    only_for: Option<DataNode>,
    pub key: SourceSpan,
}

pub(crate) type Fields = IndexMap<String, Field>;

/// What one card or piece has for the fields.
#[derive(Debug, Clone, Default)]
pub(crate) struct Filled {
    pub values: Vec<Value>,
    /// By field, what its face shows in place of a value, as `X` for a cost that counts as 0.
    printed: Vec<(usize, Value)>,
}

/// How messages speak of what has the fields.
#[derive(Clone, Copy)]
pub(super) struct Bearer<'a> {
    pub noun: &'a str,
    /// Where its fields are declared.
    pub section: &'a str,
}

impl Field {
    pub(super) fn read(reader: &DataReader, name: &str, node: &DataNode) -> Self {
        let table = reader.table(node, &keys("field"));
        table.forbid(&["params"], "only a field of type \"script\" takes them");
        let shape = Shape::read(reader, table, table.get("default"));
        let default = (table.get("default").and_then(|node| shape.value(reader, node)))
            .or(table.is("optional").then_some(Value::Nothing))
            .or_else(|| (shape.counts_resources() && table.get("only_for").is_none()).then(|| shape.blank()));
        let only_for = table.get("only_for").cloned();
        Self {
            label: table.label(name),
            shape,
            internal: table.is("internal"),
            is_picture: false,
            default,
            only_for,
            key: node.key,
        }
    }

    /// Whether a face has nothing to say of it.
    pub fn is_blank(&self, value: &Value) -> bool {
        match value {
            _ if self.is_picture => true,
            Value::Nothing | Value::False => true,
            Value::Number(number) => *number == 0 && self.default == Some(Value::Number(0)),
            other => other.plain().is_empty() || other.as_str().is_some_and(is_picture_name),
        }
    }
}

/// `rows` is the table of cards or pieces.
pub(super) fn mark_pictures(fields: &mut Fields, rows: Option<&DataNode>) {
    for (name, field) in fields.iter_mut().filter(|(_, field)| field.shape.kind == Type::Text) {
        let texts = rows.into_iter().flat_map(DataNode::entries).filter_map(|(_, row)| row.get(name)?.text());
        field.is_picture = texts.map(|text| if is_picture_name(text) { 1 } else { -1 }).sum::<i64>() > 0;
    }
}

pub(super) fn check_conditions(reader: &DataReader, fields: &Fields, Bearer { noun, .. }: Bearer) {
    for (other, node) in fields.values().flat_map(|field| reader.entries(field.only_for.as_ref())) {
        match fields.get(other) {
            Some(field) => node.items().iter().for_each(|item| drop(field.shape.value(reader, item))),
            None => {
                reader.complain(node.key, format!("there is no {noun} field `{other}`"), suggest(other, fields.keys()));
            }
        }
    }
}

impl Filled {
    pub(super) fn read(reader: &DataReader, row: DataTable, fields: &Fields, Bearer { noun, section }: Bearer) -> Self {
        let given = |(name, field): (&String, &Field)| {
            row.get(name).map_or_else(|| field.default.clone(), |node| field.shape.value(reader, node))
        };
        let given: Vec<Option<Value>> = fields.iter().map(given).collect();
        let has = |(other, wanted): (&str, &DataNode)| {
            let value = fields.get_index_of(other).and_then(|place| given[place].as_ref());
            wanted.items().iter().any(|item| value == Some(&reader.value(item)))
        };
        let read = |((name, field), value): ((&String, &Field), &Option<Value>)| {
            let applies = field.only_for.as_ref().is_none_or(|only_for| only_for.entries().all(has));
            if row.get(name).is_none() && !applies {
                return Value::Nothing;
            }
            if row.get(name).is_none() && value.is_none() {
                reader.complain(
                    row.node.blanks.iter().find(|(column, _)| column == name).map_or(row.node.key, |(_, cell)| *cell),
                    format!("this {noun} has no `{name}`"),
                    format!("fill it in, or give `{name}` a default under [{section}]"),
                );
            }
            value.clone().unwrap_or_default()
        };
        let values: Vec<Value> = fields.iter().zip(&given).map(read).collect();
        let printed = |(place, (name, field)): (usize, (&String, &Field))| {
            let words = match field.shape.kind {
                Type::Number => row.get(name)?.printed.as_deref().filter(|text| !text.is_empty())?.to_owned(),
                Type::Cell => {
                    let Value::Cell(own) = values[place] else { return None };
                    let given = row.get(name).and_then(|node| reader.cell(node));
                    given.or_else(|| reader.cells.values().find(|(cell, _)| *cell == own))?.1.clone()
                }
                _ => field.shape.amounts_in_words(&values[place])?,
            };
            Some((place, Value::text(&words)))
        };
        Self { printed: fields.iter().enumerate().filter_map(printed).collect(), values }
    }

    /// What a piece has that is of no design.
    pub fn blank(fields: &Fields) -> Self {
        let values = fields.values().map(|field| field.default.clone().unwrap_or_default());
        Self { values: values.collect(), printed: Vec::new() }
    }

    /// The row's `picture`, or else the first field that names one.
    pub(super) fn picture(&self, reader: &DataReader, row: &DataNode, fields: &Fields) -> Option<PictureName> {
        let in_field = |((name, field), value): ((&String, &Field), &Value)| {
            let text =
                value.as_str().filter(|text| field.is_picture && !text.is_empty() || is_picture_name(text))?.to_owned();
            Some(PictureName { text, span: row.get(name).map_or(field.key, |node| node.span) })
        };
        match row.get("picture").filter(|_| !fields.contains_key("picture")) {
            Some(node) => PictureName::read(reader, node),
            None => fields.iter().zip(&self.values).find_map(in_field),
        }
    }

    /// A field as it is printed.
    pub fn shown(&self, place: usize) -> &Value {
        self.printed.iter().find(|(field, _)| *field == place).map_or(&self.values[place], |(_, text)| text)
    }

    /// Each field as a file would give it.
    pub fn json(&self) -> impl Iterator<Item = serde_json::Value> {
        let written = |(place, value)| if let &Value::Cell(_) = value { self.shown(place) } else { value };
        self.values.iter().enumerate().map(written).map(Value::plain_json)
    }

    /// The fields that a face shows.
    pub fn face<'a>(&'a self, fields: &'a Fields) -> impl Iterator<Item = (&'a String, &'a Field, &'a Value)> {
        let all = fields.iter().enumerate().map(|(place, (name, field))| (name, field, self.shown(place)));
        all.filter(|(_, field, value)| !field.internal && !field.is_blank(value))
    }

    /// Those fields in a few words: "hero, Attack 3, Health 4".
    pub fn summary(&self, fields: &Fields) -> String {
        let words = self.face(fields).map(|(_, field, value)| field.words(value));
        words.collect::<Vec<_>>().join(", ")
    }
}

impl Field {
    /// One that [`Filled::face`] has given, as it is read out.
    pub fn words(&self, value: &Value) -> String {
        match value {
            Value::True | Value::False => self.label.clone(),
            _ if self.shape.kind == Type::Number => format!("{} {}", self.label, value.plain()),
            _ if self.shape.counts_resources() => format!("{}: {}", self.label, value.plain()),
            other => other.plain(),
        }
    }
}

/// Joins those that are not empty.
pub(crate) fn sentences(parts: [&str; 2]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(". ")
}
