//! Functions of text, and printing.

use super::{LibraryResult, change_to, define, give, number};
use crate::language::bindings::Bindings;
use crate::language::display::{debug_text, within_limit};
use crate::language::error::ErrorKind;
use crate::language::machine::{Host, Machine};
use crate::language::tree::Operator;
use crate::value::{LONGEST_TEXT, Object, Text, Value};

/// Defines a function of two texts.
fn on_two<H: Host>(bindings: &mut Bindings<H>, name: &str, function: impl Fn(&str, &str) -> bool + 'static) {
    define(bindings, name, 2, move |machine, arguments| {
        let (Some(text), Some(other)) = (arguments[0].as_str(), arguments[1].as_str()) else { return Ok(None) };
        machine.meter.pay(text.len() / 4)?;
        give::<H>(function(text, other))
    });
}

pub(super) fn add<H: Host>(bindings: &mut Bindings<H>) {
    define(bindings, "len", 1, |machine, arguments| {
        let Some(text) = arguments[0].as_str() else { return Ok(None) };
        machine.meter.pay(text.len() / 16)?;
        give::<H>(text.chars().count())
    });
    define(bindings, "is_empty", 1, |_, arguments| Ok(arguments[0].as_str().map(|text| text.is_empty().into())));
    on_two(bindings, "contains", |text, part| text.contains(part));
    on_two(bindings, "starts_with", |text, start| text.starts_with(start));
    on_two(bindings, "ends_with", |text, end| text.ends_with(end));
    define(bindings, "append", 2, |machine, arguments| match arguments {
        [text, more] if text.is_text() && !matches!(more.object(), Some(Object::Bytes(_))) => {
            give::<H>(machine.combine(Operator::Add, text, more.take())?)
        }
        _ => Ok(None),
    });
    define(bindings, "pad", 3, pad);
    define(bindings, "replace", 3, replace);

    define(bindings, "to_string", 1, |machine, arguments| give::<H>(machine.text_of(&arguments[0])?));
    define(bindings, "to_debug", 1, |machine, arguments| give::<H>(debugged(machine, &arguments[0])?));
    define(bindings, "print", 1, |machine, arguments| {
        let line = machine.text_of(&arguments[0])?;
        print(machine, &line)
    });
    define(bindings, "debug", 1, |machine, arguments| {
        let line = debugged(machine, &arguments[0])?;
        print(machine, &line)
    });
    for name in ["print", "debug"] {
        define(bindings, name, 0, |machine, _| print(machine, &Text::default()));
    }
}

fn debugged<H: Host>(machine: &mut Machine<H>, value: &Value) -> Result<Text, ErrorKind> {
    machine.meter.pay(8 * (2 + value.weight()))?;
    within_limit(debug_text(value))
}

fn print<H: Host>(machine: &mut Machine<H>, line: &Text) -> LibraryResult<H> {
    machine.meter.pay(50 + line.as_value().weight())?;
    H::print(machine, line);
    give::<H>(())
}

/// The characters of a text or a letter.
fn characters(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_letter().map(String::from))
}

/// Rhai's own never ends if the filler is empty.
fn pad<H: Host>(machine: &mut Machine<H>, arguments: &mut [Value]) -> LibraryResult<H> {
    let (Some(text), Some(length), Some(filler)) =
        (arguments[0].as_str(), number(&arguments[1]), characters(&arguments[2]))
    else {
        return Ok(None);
    };
    if length > LONGEST_TEXT as i64 {
        return Err(ErrorKind::TextTooLong.into());
    }
    let missing = (length.max(0) as usize).saturating_sub(text.chars().count());
    machine.meter.pay(text.len() / 4 + filler.len() / 4 + missing)?;
    let padded: String = text.chars().chain(filler.chars().cycle().take(missing)).collect();
    change_to::<H>(&mut arguments[0], within_limit(padded.into())?)
}

/// Rhai's own builds the result, however large, before its size is checked.
fn replace<H: Host>(machine: &mut Machine<H>, arguments: &mut [Value]) -> LibraryResult<H> {
    let (Some(text), Some(old), Some(new)) =
        (arguments[0].as_str(), characters(&arguments[1]), characters(&arguments[2]))
    else {
        return Ok(None);
    };
    let added = text.matches(&old).count() * new.len();
    if added > LONGEST_TEXT {
        return Err(ErrorKind::TextTooLong.into());
    }
    machine.meter.pay(20 + text.len() + (old.len() + new.len() + added) / 4)?;
    let replaced = within_limit(text.replace(&old, &new).into())?;
    change_to::<H>(&mut arguments[0], replaced)
}
