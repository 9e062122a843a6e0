//! The parts of Rhai's standard library that are written here: what games commonly use, whatever takes a callback or
//! looks inside a list, and what could grow without bound in one call. The rest goes to `bridge`.

mod callbacks;
mod lists;
mod maps;
mod reflection;
mod sequences;
mod sweeps;
mod text;

use super::bindings::Bindings;
use super::error::Fault;
use super::machine::{Host, Machine};
use crate::value::Value;

pub(super) use sequences::steps;
pub(super) use sweeps::{Sweep, sweep_map};

const LONGEST_RANGE: i64 = 10_000;

/// The functions that change their first argument: a list, a map or text.
pub(crate) const CHANGING: [&str; 28] = [
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "drain",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "pop",
    "push",
    "remove",
    "replace",
    "retain",
    "reverse",
    "set",
    "shift",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "split",
    "trim",
    "truncate",
];

/// What a function of the library gives: `None` if it is not for such arguments.
type LibraryResult<H> = Result<Option<Value>, Fault<<H as Host>::Exit>>;

pub(super) fn add_to<H: Host>(bindings: &mut Bindings<H>) {
    for add in [lists::add, maps::add, text::add, sweeps::add, callbacks::add, sequences::add, reflection::add] {
        add(bindings);
    }
    define(bindings, "abs", 1, |_, arguments| Ok(number(&arguments[0]).and_then(i64::checked_abs).map(Value::from)));
    define(bindings, "sign", 1, |_, arguments| Ok(number(&arguments[0]).map(|number| number.signum().into())));
    define(bindings, "is_even", 1, |_, arguments| Ok(number(&arguments[0]).map(|number| (number % 2 == 0).into())));
    define(bindings, "is_odd", 1, |_, arguments| Ok(number(&arguments[0]).map(|number| (number % 2 != 0).into())));
    define(bindings, "to_float", 1, |_, arguments| Ok(number(&arguments[0]).map(|number| (number as f64).into())));
    define(bindings, "min", 2, |_, arguments| {
        Ok(number(&arguments[0]).zip(number(&arguments[1])).map(|(a, b)| a.min(b).into()))
    });
    define(bindings, "max", 2, |_, arguments| {
        Ok(number(&arguments[0]).zip(number(&arguments[1])).map(|(a, b)| a.max(b).into()))
    });
}

fn define<H: Host>(
    bindings: &mut Bindings<H>,
    name: &str,
    count: usize,
    function: impl Fn(&mut Machine<H>, &mut [Value]) -> LibraryResult<H> + 'static,
) {
    bindings.add_function(name, count, move |machine, arguments| {
        let given = function(machine, arguments);
        machine.flow(given)
    });
}

fn give<H: Host>(value: impl Into<Value>) -> LibraryResult<H> {
    Ok(Some(value.into()))
}

/// For a function whose work is to change its first argument.
fn change_to<H: Host>(target: &mut Value, value: impl Into<Value>) -> LibraryResult<H> {
    *target = value.into();
    give::<H>(())
}

fn number(value: &Value) -> Option<i64> {
    if let Value::Number(number) = value { Some(*number) } else { None }
}

/// A list of the items of a list, a zone or a range.
#[inline]
pub(crate) fn items<H: Host>(machine: &mut Machine<H>, things: Value) -> Result<Value, Fault<H::Exit>> {
    if things.as_list().is_some() { Ok(things) } else { listed(machine, &things) }
}

fn listed<H: Host>(machine: &mut Machine<H>, things: &Value) -> Result<Value, Fault<H::Exit>> {
    if let Value::Zone(zone) = things {
        let (cards, rest) = H::cards_in(machine, *zone);
        return rest.map(|()| cards);
    }
    match things.as_range().map(|range| range.numbers()) {
        Some(numbers) if numbers.end().saturating_sub(*numbers.start()) < LONGEST_RANGE => {
            let list: Value = numbers.collect();
            machine.meter.pay(list.weight())?;
            Ok(list)
        }
        Some(_) => Err(format!("a range here may hold at most {LONGEST_RANGE} numbers").into()),
        None => Err(format!("expected a list, a zone or a range, but got {}", things.kind()).into()),
    }
}
