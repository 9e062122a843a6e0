//! Functions of lists.

use super::{LibraryResult, change_to, define, give, number};
use crate::language::bindings::Bindings;
use crate::language::error::{ErrorKind, Fault};
use crate::language::indexing::place_of;
use crate::language::machine::{Host, Machine, fits};
use crate::value::{HEAVIEST, List, Value};

/// Items that are moved along a list for one unit of fuel.
const MOVED_FOR_ONE: usize = 16;

/// Where a stretch that starts at an index does, once the index is brought within the list.
pub(super) fn start_of(index: i64, length: usize) -> usize {
    if index < 0 { (length as i64).saturating_add(index).max(0) as usize } else { length.min(index as usize) }
}

/// Changes a list, paying for the copy and for the items that move. `change` gives the function's result.
pub(super) fn change<H: Host, T: Into<Value>>(
    machine: &mut Machine<H>,
    target: &mut Value,
    fuel: usize,
    change: impl FnOnce(&mut List) -> T,
) -> LibraryResult<H> {
    machine.pay_to_own(target)?;
    machine.meter.pay(fuel)?;
    let result = target.list_mut().map(|list| change(list).into());
    fits(target)?;
    Ok(result)
}

/// Defines a function whose first argument is a list, which is given with its length.
fn on_list<H: Host>(
    bindings: &mut Bindings<H>,
    name: &str,
    count: usize,
    function: impl Fn(&mut Machine<H>, &mut Value, usize, &mut [Value]) -> LibraryResult<H> + 'static,
) {
    define(bindings, name, count, move |machine, arguments| {
        let (list, rest) = arguments.split_first_mut().expect("it takes an argument");
        list.as_list().map(<[Value]>::len).map_or(Ok(None), |length| function(machine, list, length, rest))
    });
}

pub(super) fn add<H: Host>(bindings: &mut Bindings<H>) {
    on_list(bindings, "len", 1, |_, _, length, _| give::<H>(length));
    on_list(bindings, "is_empty", 1, |_, _, length, _| give::<H>(length == 0));
    on_list(bindings, "get", 2, |_, list, length, rest| {
        Ok(number(&rest[0]).map(|index| list.one_or_many().get(start_of(index, length)).cloned().into()))
    });
    on_list(bindings, "contains", 2, |machine, list, _, rest| {
        give::<H>(position(machine, list, &rest[0], 0)?.is_some())
    });
    on_list(bindings, "index_of", 2, |machine, list, _, rest| index_of(machine, list, &rest[0], 0));
    on_list(bindings, "index_of", 3, |machine, list, length, rest| {
        number(&rest[1]).map_or(Ok(None), |start| index_of(machine, list, &rest[0], start_of(start, length)))
    });
    on_list(bindings, "extract", 2, |machine, list, length, rest| match (number(&rest[0]), rest[0].as_range()) {
        (Some(start), _) => extract(machine, list, start_of(start, length), i64::MAX),
        (_, Some(range)) => {
            let start = range.start.max(0);
            let count = (range.end.max(start) - start).saturating_add(range.is_inclusive.into());
            extract(machine, list, start_of(start, length), count)
        }
        _ => Ok(None),
    });
    on_list(bindings, "extract", 3, |machine, list, length, rest| match (number(&rest[0]), number(&rest[1])) {
        (Some(start), Some(count)) => extract(machine, list, start_of(start, length), count),
        _ => Ok(None),
    });
    add_changes(bindings);
}

fn add_changes<H: Host>(bindings: &mut Bindings<H>) {
    on_list(bindings, "push", 2, |machine, list, _, rest| change(machine, list, 0, |list| list.push(rest[0].take())));
    on_list(bindings, "append", 2, |machine, list, _, rest| match rest[0].as_list() {
        Some(more) => give::<H>(machine.extend_list(list, more)?),
        None => Ok(None),
    });
    on_list(bindings, "insert", 3, |machine, list, length, rest| {
        let Some(place) = number(&rest[0]).map(|index| start_of(index, length)) else { return Ok(None) };
        change(machine, list, (length - place) / MOVED_FOR_ONE, |list| list.insert(place, rest[1].take()))
    });
    on_list(bindings, "set", 3, |machine, list, length, rest| {
        match number(&rest[0]).map(|index| start_of(index, length)) {
            Some(place) if place < length => {
                change(machine, list, 0, |list| list.edit(place, |item| *item = rest[1].take()))
            }
            place => Ok(place.map(|_| Value::Nothing)),
        }
    });
    on_list(bindings, "pop", 1, |machine, list, length, _| remove(machine, list, length, -1));
    on_list(bindings, "shift", 1, |machine, list, length, _| remove(machine, list, length, 0));
    on_list(bindings, "remove", 2, |machine, list, length, rest| {
        number(&rest[0]).map_or(Ok(None), |index| remove(machine, list, length, index))
    });
    on_list(bindings, "clear", 1, |_, list, _, _| change_to::<H>(list, Value::EmptyList));
    on_list(bindings, "truncate", 2, |machine, list, length, rest| {
        let Some(kept) = number(&rest[0]).map(|kept| start_of(kept.max(0), length)) else { return Ok(None) };
        change(machine, list, length - kept, |list| (kept..length).rev().for_each(|place| drop(list.remove(place))))
    });
    on_list(bindings, "reverse", 1, |machine, list, length, _| {
        change(machine, list, length / 2, |list| list.reorder().reverse())
    });
    on_list(bindings, "pad", 3, |machine, list, length, rest| {
        let Some(missing) = number(&rest[0]).map(|wanted| (wanted.max(0) as usize).saturating_sub(length)) else {
            return Ok(None);
        };
        if missing.saturating_mul(1 + rest[1].weight()) > HEAVIEST {
            return Err(ErrorKind::TooLarge.into());
        }
        change(machine, list, missing, |list| list.extend(std::iter::repeat_n(rest[1].clone(), missing)))
    });
    on_list(bindings, "sort", 1, |machine, list, length, _| {
        let items = list.one_or_many();
        if !items.iter().all(|item| number(item).is_some()) && !items.iter().all(Value::is_text) {
            return Ok(None);
        }
        change(machine, list, list.weight() * (length + 1).ilog2() as usize, |list| list.reorder().sort())
    });
    on_list(bindings, "dedup", 1, |machine, list, length, _| {
        machine.meter.pay(length)?;
        let mut kept = List::default();
        for item in list.one_or_many() {
            // As in Rhai, what cannot be compared is not a duplicate.
            let is_repeat = match kept.last().map(|last| machine.equal(last, item)) {
                Some(Err(Fault::Error(error))) if error.is_catchable() => false,
                other => other.transpose()?.unwrap_or(false),
            };
            kept.extend((!is_repeat).then(|| item.clone()));
        }
        change_to::<H>(list, kept)
    });
}

fn remove<H: Host>(machine: &mut Machine<H>, list: &mut Value, length: usize, index: i64) -> LibraryResult<H> {
    match place_of(index, length) {
        Some(place) => change(machine, list, (length - place) / MOVED_FOR_ONE, |list| list.remove(place)),
        None => give::<H>(()),
    }
}

fn extract<H: Host>(machine: &mut Machine<H>, list: &Value, start: usize, count: i64) -> LibraryResult<H> {
    let taken: Value = list.one_or_many()[start..].iter().take(count.max(0) as usize).cloned().collect();
    machine.meter.pay(taken.one_or_many().len())?;
    give::<H>(taken)
}

fn position<H: Host>(
    machine: &mut Machine<H>,
    list: &Value,
    wanted: &Value,
    start: usize,
) -> Result<Option<usize>, Fault<H::Exit>> {
    let items = list.one_or_many();
    let mut found = None;
    for (place, item) in items.iter().enumerate().skip(start) {
        if machine.equal(item, wanted)? {
            found = Some(place);
            break;
        }
    }
    machine.meter.pay((found.unwrap_or(items.len()) - start) / 2)?;
    Ok(found)
}

/// Given a function, or the name of a script's, `index_of` takes it for a test.
fn index_of<H: Host>(machine: &mut Machine<H>, list: &Value, wanted: &Value, start: usize) -> LibraryResult<H> {
    let is_defined = |name: &str| (0..=2).any(|count| machine.script_function(name, count).is_some());
    if wanted.as_function().is_some() || wanted.as_str().is_some_and(is_defined) {
        return Ok(None);
    }
    give::<H>(position(machine, list, wanted, start)?.map_or(-1, |place| place as i64))
}
