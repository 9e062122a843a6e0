//! Values as a script prints them, and the names of their types.

use std::fmt::Write;

use super::error::{ErrorKind, Fault};
use super::machine::{Host, Machine};
use crate::value::{Function, LONGEST_TEXT, Object, Phrase, Text, Value, text};

/// Fuel for each unit of weight that is written out.
const WRITING: usize = 8;

/// What `type_of` gives.
pub(super) fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Nothing => "()",
        Value::False | Value::True => "bool",
        Value::Number(_) => "i64",
        Value::Fraction(_) => "f64",
        Value::Letter(_) => "char",
        Value::Word(_) => "string",
        Value::EmptyList => "array",
        Value::Game => "game",
        Value::Options => "options",
        Value::Constants => "constants",
        Value::Seat(_) => "seat",
        Value::Card(_) => "card",
        Value::Piece(_) => "piece",
        Value::Cell(_) => "cell",
        Value::Zone(_) => "zone",
        Value::Event(_) => "event",
        Value::Shared(object) => match &**object {
            Object::List(_) => "array",
            Object::Map(_) => "map",
            Object::Phrase(_) | Object::Characters(_) => "string",
            Object::Range(range) if range.is_inclusive => "range=",
            Object::Range(_) | Object::Steps(_) | Object::Sequence(_) => "range",
            Object::Function(_) => "Fn",
            Object::Chance(_) => "chance",
            Object::Bytes(_) => "blob",
        },
    }
}

/// A designer's word for what `type_of` gives.
pub(super) fn plain_type(type_name: &str) -> &str {
    match type_name {
        "i64" => "number",
        "f64" => "fraction",
        "()" => "nothing",
        "bool" => "true or false",
        "array" => "list",
        "Fn" => "function",
        "string" => "text",
        other => other,
    }
}

pub(super) fn function_name(function: &Function) -> Text {
    match function {
        Function::Named(name) => name.clone(),
        Function::Closure { code, .. } => format!("anon${code:016x}").into(),
    }
}

/// As `${value}` writes it, but for a chance, whose odds only the host can work out.
pub(super) fn plain_text(value: &Value) -> Text {
    match value {
        Value::Nothing => Text::default(),
        _ if value.is_text() || value.is_thing() => text![value.clone()],
        Value::Fraction(_) => super::bridge::to_rhai(value).to_string().into(),
        _ => debug_text(value),
    }
}

/// As it is written within a list.
pub(super) fn debug_text(value: &Value) -> Text {
    let mut written = String::new();
    write_debug(value, &mut written);
    written.into()
}

/// It gives up once the text is past the limit.
fn write_debug(value: &Value, out: &mut String) {
    if out.len() > LONGEST_TEXT {
        return;
    }
    let separator = |place: usize| if place == 0 { "" } else { ", " };
    if let Some(items) = value.as_list() {
        out.push('[');
        for (place, item) in items.iter().enumerate() {
            out.push_str(separator(place));
            write_debug(item, out);
        }
        return out.push(']');
    }
    if let Some(map) = value.as_map() {
        out.push_str("#{");
        for (place, (key, item)) in map.sorted().into_iter().enumerate() {
            let _ = write!(out, "{}{:?}: ", separator(place), key.as_str());
            write_debug(item, out);
        }
        return out.push('}');
    }
    let _ = match (value, value.object()) {
        _ if value.is_text() => write!(out, "{:?}", value.as_str().unwrap_or("")),
        _ if value.is_thing() => write!(out, "{}", text![value.clone()]),
        (Value::Number(number), _) => write!(out, "{number}"),
        (Value::False | Value::True, _) => write!(out, "{}", value.plain()),
        (Value::Letter(_), _) => write!(out, "{}", value.as_letter().unwrap_or_default()),
        (Value::Fraction(bits), _) => write!(out, "{:?}", f64::from_bits(*bits)),
        (_, Some(Object::Range(_) | Object::Bytes(_))) => {
            write!(out, "{}", super::bridge::to_rhai(value))
        }
        (_, Some(Object::Function(function))) => write!(out, "Fn({})", function_name(function)),
        _ => write!(out, "{}", type_name(value)),
    };
}

#[inline]
pub(super) fn within_limit(text: Text) -> Result<Text, ErrorKind> {
    match text.as_value().object() {
        Some(Object::Characters(characters)) if characters.len() > LONGEST_TEXT => Err(ErrorKind::TextTooLong),
        _ => Ok(text),
    }
}

impl<H: Host> Machine<'_, H> {
    /// As `${value}` writes it.
    pub(crate) fn text_of(&mut self, value: &Value) -> Result<Text, Fault<H::Exit>> {
        if let Some(text) = value.as_text() {
            return Ok(text);
        }
        if value.as_chance().is_some() {
            return H::chance_text(self, value);
        }
        self.meter.pay(WRITING * (2 + value.weight()))?;
        Ok(within_limit(plain_text(value))?)
    }

    #[inline(always)]
    pub(super) fn add_to_phrase(&mut self, phrase: &mut Phrase, value: Value) -> Result<(), Fault<H::Exit>> {
        match phrase.push(value) {
            Ok(()) => Ok(()),
            Err(other) => self.add_written(phrase, &other),
        }
    }

    #[inline(never)]
    fn add_written(&mut self, phrase: &mut Phrase, value: &Value) -> Result<(), Fault<H::Exit>> {
        if !value.is_nothing() {
            phrase.add(self.text_of(value)?.into());
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn finish_phrase(&mut self, phrase: Phrase) -> Result<Value, ErrorKind> {
        self.meter.pay(phrase.longest() / 8)?;
        Ok(within_limit(phrase.finish())?.into())
    }
}
