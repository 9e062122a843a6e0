//! What can only be looped over: `range` with a step, `chars` and `bits`.

use super::lists::start_of;
use super::{LibraryResult, define, give, number};
use crate::language::bindings::Bindings;
use crate::language::error::{ErrorKind, Indexed};
use crate::language::indexing::place_in;
use crate::language::machine::{Host, Machine};
use crate::value::{Object, Value};

pub(super) fn add<H: Host>(bindings: &mut Bindings<H>) {
    define(bindings, "range", 2, |_, arguments| match (arguments[0].as_range(), number(&arguments[1])) {
        (Some(range), Some(step)) if !range.is_inclusive => {
            stepped::<H>([range.start, range.end, step].map(Value::from))
        }
        _ => Ok(number(&arguments[0])
            .zip(number(&arguments[1]))
            .and_then(|(from, to)| super::super::tree::Operator::UpTo.on_numbers(from, to))),
    });
    define(bindings, "range", 3, |_, arguments| {
        let are_alike = arguments.iter().all(|own| number(own).is_some())
            || arguments.iter().all(|own| own.as_fraction().is_some());
        if are_alike { stepped::<H>([0, 1, 2].map(|place| arguments[place].clone())) } else { Ok(None) }
    });
    define(bindings, "contains", 2, |_, arguments| {
        Ok(arguments[0]
            .as_range()
            .zip(number(&arguments[1]))
            .map(|(range, number)| range.numbers().contains(&number).into()))
    });
    for count in 1..=3 {
        define(bindings, "chars", count, chars);
        define(bindings, "bits", count, bits);
    }
}

fn stepped<H: Host>(bounds: [Value; 3]) -> LibraryResult<H> {
    if next(&bounds[0], &bounds[2]).as_ref() == Some(&bounds[0]) {
        return Err(
            ErrorKind::Library { name: "ErrorArithmetic".into(), message: "step value cannot be zero".into() }.into()
        );
    }
    give::<H>(Object::Steps(bounds))
}

fn next(at: &Value, step: &Value) -> Option<Value> {
    match (at, step) {
        (Value::Number(at), Value::Number(step)) => at.checked_add(*step).map(Value::from),
        _ => Some((at.as_fraction()? + step.as_fraction()?).into()),
    }
}

fn order(a: &Value, b: &Value) -> Option<std::cmp::Ordering> {
    a.as_fraction().map_or_else(|| Some(a.cmp(b)), |a| a.partial_cmp(&b.as_fraction()?))
}

/// The numbers of `range(from, to, step)`. There are none if the step leads away from the end.
pub(in crate::language) fn steps([from, to, step]: &[Value; 3]) -> impl Iterator<Item = Value> {
    let direction = next(from, step).and_then(|second| order(from, &second));
    std::iter::successors(Some(from.clone()), |at| next(at, step))
        .take_while(move |at| direction.is_some() && order(at, to) == direction && next(at, step).is_some())
}

/// A start and a count, from what follows the first argument.
fn stretch(arguments: &[Value]) -> Option<(i64, i64)> {
    match arguments {
        [] => Some((0, i64::MAX)),
        [Value::Number(start)] => Some((*start, i64::MAX)),
        [Value::Number(start), Value::Number(count)] => Some((*start, *count)),
        [range] => range.as_range().map(|range| {
            let start = range.start.max(0);
            (start, range.end.saturating_sub(start).saturating_add(range.is_inclusive.into()))
        }),
        _ => None,
    }
}

fn chars<H: Host>(machine: &mut Machine<H>, arguments: &mut [Value]) -> LibraryResult<H> {
    let (Some(text), Some((start, count))) = (arguments[0].as_str(), stretch(&arguments[1..])) else { return Ok(None) };
    machine.meter.pay(text.len())?;
    give::<H>(Object::Sequence(
        text.chars().skip(start_of(start, text.chars().count())).take(count.max(0) as usize).collect(),
    ))
}

fn bits<H: Host>(machine: &mut Machine<H>, arguments: &mut [Value]) -> LibraryResult<H> {
    let (Some(bits), Some((start, count))) = (number(&arguments[0]), stretch(&arguments[1..])) else { return Ok(None) };
    machine.meter.pay(64)?;
    let places = (place_in(Indexed::Bits, 64, &start.into())?..64).take(count.max(0) as usize);
    give::<H>(Object::Sequence(places.map(|place| bits >> place & 1 == 1).collect()))
}
