//! Functions of maps.

use super::{LibraryResult, change_to, define, give};
use crate::language::bindings::Bindings;
use crate::language::bridge::to_rhai_whole;
use crate::language::display::within_limit;
use crate::language::error::ErrorKind;
use crate::language::machine::{Host, Machine, fits};
use crate::value::{Map, Text, Value};

/// Fuel for putting a map's entries in order.
pub(super) fn sorting(map: &Map) -> usize {
    map.len() * (2 + (map.len() + 1).ilog2() as usize)
}

fn reading<H: Host>(
    bindings: &mut Bindings<H>,
    name: &str,
    read: impl Fn(&mut Machine<H>, &Map) -> Result<Value, ErrorKind> + 'static,
) {
    define(bindings, name, 1, move |machine, arguments| {
        Ok(arguments[0].as_map().map(|map| read(machine, map)).transpose()?)
    });
}

/// Defines a function of a map and a key.
fn by_key<H: Host>(
    bindings: &mut Bindings<H>,
    name: &str,
    count: usize,
    function: impl Fn(&mut Machine<H>, &mut [Value], Text) -> LibraryResult<H> + 'static,
) {
    define(bindings, name, count, move |machine, arguments| {
        match arguments[0].as_map().and_then(|_| arguments[1].as_text()) {
            Some(key) => {
                machine.meter.pay(key.as_value().weight())?;
                function(machine, arguments, key)
            }
            None => Ok(None),
        }
    });
}

fn change<H: Host>(
    machine: &mut Machine<H>,
    target: &mut Value,
    change: impl FnOnce(&mut Map) -> Value,
) -> LibraryResult<H> {
    machine.pay_to_own(target)?;
    let result = target.map_mut().map(change);
    fits(target)?;
    Ok(result)
}

pub(super) fn add<H: Host>(bindings: &mut Bindings<H>) {
    reading(bindings, "len", |_, map| Ok(map.len().into()));
    reading(bindings, "is_empty", |_, map| Ok((map.len() == 0).into()));
    reading(bindings, "keys", |machine, map| {
        machine.meter.pay(sorting(map))?;
        Ok(map.sorted().into_iter().map(|(key, _)| key).collect())
    });
    reading(bindings, "values", |machine, map| {
        machine.meter.pay(sorting(map))?;
        Ok(map.sorted().into_iter().map(|(_, item)| item.clone()).collect())
    });
    define(bindings, "to_json", 1, |machine, arguments| {
        if arguments[0].as_map().is_none() {
            return Ok(None);
        }
        machine.meter.pay(32 * arguments[0].weight())?;
        let json =
            crate::language::with_room_for_trees(|| rhai::format_map_as_json(&to_rhai_whole(&arguments[0]).cast()));
        give::<H>(within_limit(json.into())?)
    });
    by_key(bindings, "contains", 2, |_, arguments, key| {
        Ok(arguments[0].as_map().map(|map| map.get(&key).is_some().into()))
    });
    by_key(bindings, "get", 2, |_, arguments, key| Ok(arguments[0].as_map().map(|map| map.get(&key).cloned().into())));
    by_key(bindings, "set", 3, |machine, arguments, key| {
        let item = arguments[2].take();
        change(machine, &mut arguments[0], |map| {
            map.insert(key, item);
            Value::Nothing
        })
    });
    by_key(bindings, "remove", 2, |machine, arguments, key| {
        match arguments[0].as_map().and_then(|map| map.get(&key)) {
            Some(_) => change(machine, &mut arguments[0], |map| map.remove(&key).into()),
            None => give::<H>(()),
        }
    });
    define(bindings, "clear", 1, |_, arguments| match arguments[0].as_map() {
        Some(_) => change_to::<H>(&mut arguments[0], Map::default()),
        None => Ok(None),
    });
    for (name, replaces) in [("mixin", true), ("fill_with", false)] {
        define(bindings, name, 2, move |machine, arguments| {
            let [target, other] = arguments else { return Ok(None) };
            let (Some(_), Some(other)) = (target.as_map(), other.as_map()) else { return Ok(None) };
            machine.meter.pay(sorting(other))?;
            change(machine, target, |map| {
                for (key, item) in other.sorted() {
                    if replaces || map.get(&key).is_none() {
                        map.insert(key, item.clone());
                    }
                }
                Value::Nothing
            })
        });
    }
}
