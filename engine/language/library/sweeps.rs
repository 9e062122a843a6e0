//! `filter`, `map`, `find`, `some` and `all`. They take a list, a zone or a range, and a test must give true or false.

use super::items;
use super::maps::sorting;
use crate::language::bindings::Bindings;
use crate::language::error::ErrorKind;
use crate::language::machine::{Flow, Host, Machine, Unfinished};
use crate::language::site::Site;
use crate::value::{HEAVIEST, List, Map, Text, Value};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::language) enum Sweep {
    Filter,
    Map,
    Find,
    Some,
    All,
}

const SWEEPS: [(&str, Sweep); 5] =
    [("filter", Sweep::Filter), ("map", Sweep::Map), ("find", Sweep::Find), ("some", Sweep::Some), ("all", Sweep::All)];

/// Without a site, whoever made the call gives it one.
#[cold]
#[inline(never)]
fn refuse<H: Host>(machine: &mut Machine<H>, error: ErrorKind, site: Option<&Site>) -> Unfinished {
    let stop = machine.stop(error.into());
    site.map_or(stop, |site| machine.locate(site))
}

#[cold]
fn not_a_flag(answer: &Value) -> ErrorKind {
    ErrorKind::Refused(format!("this closure must give true or false, but gave {}", answer.kind()).into())
}

impl Sweep {
    pub fn named(name: &str) -> Option<Self> {
        SWEEPS.iter().find(|(own, _)| *own == name).map(|(_, sweep)| *sweep)
    }

    /// `ask` is given each item and its place.
    #[inline(always)]
    pub fn over<H: Host>(
        self,
        machine: &mut Machine<H>,
        items: &[Value],
        site: Option<&Site>,
        mut ask: impl FnMut(&mut Machine<H>, &Value, usize) -> Flow,
    ) -> Flow {
        let mut kept = if self == Self::Map { List::with_capacity(items.len()) } else { List::default() };
        for (place, item) in items.iter().enumerate() {
            match (self, ask(machine, item, place)?) {
                (Self::Map, answer) => {
                    kept.push(answer);
                    if kept.weight() > HEAVIEST {
                        return Err(refuse(machine, ErrorKind::TooLarge, site));
                    }
                }
                (Self::Filter, Value::True) => kept.push(item.clone()),
                (Self::Find, Value::True) => return Ok(item.clone()),
                (Self::Some, Value::True) => return Ok(Value::True),
                (Self::All, Value::False) => return Ok(Value::False),
                (_, Value::True | Value::False) => {}
                (_, other) => return Err(refuse(machine, not_a_flag(&other), site)),
            }
        }
        Ok(match self {
            Self::Filter | Self::Map => kept.into(),
            Self::Find => Value::Nothing,
            Self::Some => Value::False,
            Self::All => Value::True,
        })
    }
}

/// A map's own `filter` or `map`. `ask` is given each key and item.
pub(in crate::language) fn sweep_map<H: Host>(
    machine: &mut Machine<H>,
    sweep: Sweep,
    map: &Value,
    mut ask: impl FnMut(&mut Machine<H>, &Text, &Value) -> Flow,
) -> Flow {
    let (map, mut kept) = (map.as_map().expect("it is a map"), Map::default());
    machine.meter.pay(sorting(map)).map_err(|error| refuse(machine, error, None))?;
    for (key, item) in map.sorted() {
        match (sweep, ask(machine, &key, item)?) {
            (Sweep::Map, answer) => kept.insert(key, answer),
            (_, Value::True) => kept.insert(key, item.clone()),
            _ => {}
        }
        if kept.weight() > HEAVIEST {
            return Err(refuse(machine, ErrorKind::TooLarge, None));
        }
    }
    Ok(kept.into())
}

pub(super) fn add<H: Host>(bindings: &mut Bindings<H>) {
    for (name, sweep) in SWEEPS {
        bindings.add_function(name, 2, move |machine, arguments| {
            let [things, callback] = arguments else { return Ok(None) };
            let Some(function) = callback.as_function() else { return Ok(None) };
            if things.as_map().is_some() && matches!(sweep, Sweep::Filter | Sweep::Map) {
                let ask = |machine: &mut Machine<H>, key: &Text, item: &Value| {
                    super::callbacks::ask(machine, function, &mut item.clone(), &[key.clone().into()], None)
                };
                return sweep_map(machine, sweep, things, ask).map(Some);
            }
            let list = items(machine, things.clone());
            let list = machine.flow(list)?;
            let count = [1, 2, 0].into_iter().find(|count| machine.routine_taking(function, *count).is_some());
            let ask = |machine: &mut Machine<H>, item: &Value, place: usize| match count {
                Some(0) => machine.invoke(function, Some(&mut item.clone()), &mut []),
                _ => machine.invoke(function, None, &mut [item.clone(), place.into()][..count.unwrap_or(1)]),
            };
            sweep.over(machine, list.one_or_many(), None, ask).map(Some)
        });
    }
}
