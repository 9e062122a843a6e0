use std::cmp::Ordering;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::mechanics::declaration::{Conduct, Declaration, Form, Parameter, declare};
use crate::mechanics::parameters::{ParameterType, Things};
use crate::mechanics::play::{Fallible, Play};
use crate::value::{Function, List, Phrase, Text, Value};

/// With more unwanted things than this, `without` puts them in a table.
const MOST_SCANNED: usize = 16;

/// How many pairs of a thing and an unwanted one count as a unit of fuel.
const PAIRS_A_UNIT: usize = 64;

type Keyed<'v> = SmallVec<[(Value, &'v Value); 16]>;

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// Lowest key first; equals keep their order. A key that is a list breaks ties with its later items.
        #[script(function, Reads, closure = "|thing| key", selects = true)]
        fn sorted_by(play: &mut Play, things: Things, key: &Function) -> Fallible<List> {
            let mut keyed = Keyed::new();
            add_keys(play, &things, key, &mut keyed)?;
            let size: usize = keyed.iter().map(|(key, _)| 1 + key.weight() / 8).sum();
            play.meter.pay(size * size.max(1).ilog2() as usize)?;
            keyed.sort_by(|a, b| a.0.cmp(&b.0));
            Ok(keyed.iter().map(|(_, thing)| (*thing).clone()).collect())
        }

        /// All that share the highest key.
        #[script(function, Reads, closure = "|thing| key", selects = true)]
        fn highest(play: &mut Play, things: Things, key: &Function) -> Fallible<List> {
            extremes(play, &things, key, Ordering::Greater)
        }

        /// All that share the lowest.
        #[script(function, Reads, closure = "|thing| key", selects = true)]
        fn lowest(play: &mut Play, things: Things, key: &Function) -> Fallible<List> {
            extremes(play, &things, key, Ordering::Less)
        }

        /// All but one thing, or but a list of things.
        #[script(function, Reads, selects = true)]
        fn without(play: &mut Play, things: Things, unwanted: &Value) -> Fallible<List> {
            pay_for_storable(play, unwanted.one_or_many())?;
            pay_for_storable(play, &things)?;
            play.meter.pay(things.len() * unwanted.one_or_many().len() / PAIRS_A_UNIT)?;
            let (unwanted, mut kept) = (unwanted.one_or_many(), List::with_capacity(things.len()));
            if let [only] = unwanted {
                kept.extend(things.iter().filter(|thing| *thing != only).cloned());
            } else if unwanted.len() <= MOST_SCANNED {
                kept.extend(things.iter().filter(|thing| !unwanted.iter().any(|one| one == *thing)).cloned());
            } else {
                let unwanted: FxHashSet<&Value> = unwanted.iter().collect();
                kept.extend(things.iter().filter(|thing| !unwanted.contains(thing)).cloned());
            }
            Ok(kept)
        }

        /// `A, B and C`, or `nothing`.
        #[script(function, Reads)]
        fn listed(play: &mut Play, things: Things) -> Fallible<Text> {
            pay_for_storable(play, &things)?;
            let mut words = Phrase::default();
            for (place, thing) in things.iter().enumerate() {
                if place > 0 {
                    words.add(play.book().wording.joiners[usize::from(place + 1 == things.len())].clone());
                }
                words.add(thing.clone());
            }
            Ok(if things.is_empty() { "nothing".into() } else { words.finish() })
        }
    )
}

pub(super) fn from_the_language() -> Vec<Declaration> {
    let sweep = |name, closure, result, about: &[&str]| {
        let parameters = vec![
            Parameter { name: "things", takes: ParameterType::Any },
            Parameter { name: "closure", takes: ParameterType::Function },
        ];
        Declaration::new(Form::Function, name, parameters, result, Conduct::Reads, about).closure(closure)
    };
    vec![
        sweep(
            "filter",
            "|thing| flag",
            ParameterType::List,
            &["Rhai's list functions that also take a zone or a range."],
        )
        .selects(true),
        sweep("map", "|thing| value", ParameterType::List, &[]),
        sweep("find", "|thing| flag", ParameterType::Any, &[]).gives("thing"),
        sweep("some", "|thing| flag", ParameterType::Flag, &[]),
        sweep("all", "|thing| flag", ParameterType::Flag, &[]),
    ]
}

#[inline(always)]
fn pay_for_storable(play: &mut Play, values: &[Value]) -> Fallible<()> {
    play.meter.pay(2 * values.len())?;
    for value in values.iter().filter(|value| !matches!(value, Value::Number(_) | Value::Card(_))) {
        play.meter.pay(value.weight())?;
        value.check_storable()?;
    }
    Ok(())
}

/// Fills `keyed` with each thing and its key.
fn add_keys<'v>(play: &mut Play, things: &'v [Value], key: &Function, keyed: &mut Keyed<'v>) -> Fallible<()> {
    play.call_on_each(key, things, |play, thing, key| {
        if !matches!(key, Value::Number(_)) {
            pay_for_storable(play, std::slice::from_ref(&key))?;
        }
        keyed.push((key, thing));
        Ok(())
    })?;
    match keyed.windows(2).find(|pair| !pair[0].0.is_same_kind(&pair[1].0)) {
        Some(pair) => Err(format!("{} cannot be compared with {}", pair[0].0.kind(), pair[1].0.kind()).into()),
        None => Ok(()),
    }
}

fn extremes(play: &mut Play, things: &[Value], key: &Function, better: Ordering) -> Fallible<List> {
    let mut keyed = Keyed::new();
    add_keys(play, things, key, &mut keyed)?;
    let best = keyed.iter().map(|(key, _)| key).reduce(|best, key| if key.cmp(best) == better { key } else { best });
    Ok(keyed.iter().filter(|(key, _)| Some(key) == best).map(|(_, thing)| (*thing).clone()).collect())
}
