//! Values in words and in JSON.

use super::{Holder, Object, Value};

impl Value {
    /// What sort of value it is, to follow "expected" or "but got".
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Number(_) => "a number",
            Self::False | Self::True => "true or false",
            Self::Fraction(_) => "a fraction",
            Self::Letter(_) => "a single character (text takes double quotes)",
            Self::Word(_) => "text",
            Self::EmptyList => "a list",
            Self::Game => "the game",
            Self::Options | Self::Constants => "a table of settings",
            Self::Seat(_) => "a seat",
            Self::Card(_) => "a card",
            Self::Piece(_) => "a piece",
            Self::Cell(_) => "a cell",
            Self::Zone(_) => "a zone",
            Self::Event(_) => "an event",
            Self::Shared(object) => match **object {
                Object::List(_) => "a list",
                Object::Map(_) => "a map",
                Object::Phrase(_) | Object::Characters(_) => "text",
                Object::Range(_) => "a range",
                Object::Function(_) => "a function",
                Object::Chance(_) => "a chance",
                Object::Steps(_) | Object::Sequence(_) | Object::Bytes(_) => "a value of another kind",
            },
        }
    }

    /// Writes the value out, asking `name` for each handle.
    pub fn write(&self, name: &dyn Fn(&Value) -> String) -> String {
        if let Some(items) = self.as_list() {
            return items.iter().map(|item| item.write(name)).collect::<Vec<_>>().join(", ");
        }
        if let Some(map) = self.as_map() {
            let entries = map.sorted().into_iter().map(|(key, item)| format!("{key} {}", item.write(name)));
            return entries.collect::<Vec<_>>().join(", ");
        }
        match (self, self.as_str()) {
            (_, Some(text)) => text.to_owned(),
            (Self::Nothing, _) => "none".into(),
            (Self::Number(number), _) => number.to_string(),
            (Self::False, _) => "false".into(),
            (Self::True, _) => "true".into(),
            (handle, _) if handle.is_thing() => name(handle),
            (other, _) => other.kind().to_owned(),
        }
    }

    /// Writes out a value from a game's files, which holds no handle.
    pub fn plain(&self) -> String {
        self.write(&|handle| handle.kind().to_owned())
    }

    /// Visits every seat, card, piece and cell that it is or lists.
    pub fn each_holder(&self, visit: &mut dyn FnMut(Holder)) {
        match (self.as_holder(), self.as_list(), self.as_map()) {
            (Some(holder), ..) => visit(holder),
            (_, Some(items), _) => items.iter().for_each(|item| item.each_holder(visit)),
            (_, _, Some(map)) => map.entries().for_each(|(_, item)| item.each_holder(visit)),
            _ => {}
        }
    }

    /// Asks `name` for each handle, and each text, since a text may hold handles.
    pub fn to_json(&self, name: &dyn Fn(&Value) -> String) -> serde_json::Value {
        if let Some(items) = self.as_list() {
            return items.iter().map(|item| item.to_json(name)).collect();
        }
        if let Some(map) = self.as_map() {
            return map.sorted().into_iter().map(|(key, item)| (name(key.as_value()), item.to_json(name))).collect();
        }
        match self {
            Self::Nothing => serde_json::Value::Null,
            Self::Number(number) => (*number).into(),
            Self::False => false.into(),
            Self::True => true.into(),
            text if text.is_text() => name(text).into(),
            other => other.write(name).into(),
        }
    }

    pub fn plain_json(&self) -> serde_json::Value {
        self.to_json(&Self::plain)
    }
}
