use rhai::{Array, Dynamic, FnPtr};

use crate::definition::Value;
use crate::script::convert::{kind_of, to_value};
use crate::script::host::{Call, Outcome};
use crate::script::table::Api;
use crate::state::token;

pub(super) fn add(api: &mut Api) {
    api.section("Lists");
    api.add(
        "sorted_by(things, |thing| key) -> list",
        "Lowest key first; equals keep their order. A key that is a list breaks ties with its later items.",
        |call: Call, things: Dynamic, key: FnPtr| {
            let mut keyed = keyed(call, things, &key)?;
            keyed.sort_by(|a, b| a.0.cmp(&b.0));
            Ok(keyed.into_iter().map(|(_, thing)| thing).collect::<Array>())
        },
    );
    api.add(
        "highest(things, |thing| key) -> list",
        "All that share the highest key.",
        |call: Call, things: Dynamic, key: FnPtr| extremes(call, things, &key, Ord::max),
    );
    api.add(
        "lowest(things, |thing| key) -> list",
        "All that share the lowest.",
        |call: Call, things: Dynamic, key: FnPtr| extremes(call, things, &key, Ord::min),
    );
    api.add(
        "without(things, unwanted) -> list",
        "All but one thing, or but a list of things.",
        |call: Call, things: Dynamic, unwanted: Dynamic| {
            let unwanted = match to_value(&unwanted)? {
                Value::List(items) => items.to_vec(),
                one => vec![one],
            };
            let things = call.items(things)?;
            call.charge(things.len() * unwanted.len())?;
            let things = things.into_iter().map(|thing| Ok((!unwanted.contains(&to_value(&thing)?)).then_some(thing)));
            things.filter_map(Result::transpose).collect::<Outcome<Array>>()
        },
    );
    api.add("listed(things) -> text", "`A, B and C`, or `nothing`.", |call: Call, things: Dynamic| {
        let names =
            call.items(things)?.iter().map(|thing| Ok(token(&to_value(thing)?))).collect::<Outcome<Vec<_>>>()?;
        Ok(match names.split_last() {
            None => "nothing".to_owned(),
            Some((only, [])) => only.clone(),
            Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        })
    });
    // These replace Rhai's own, which look every function up afresh for each item.
    api.add(
        "filter(things, |thing| flag) -> list",
        "Rhai's list functions that also take a zone or a range.",
        |call: Call, things: Dynamic, test: FnPtr| filter(call, things, &test),
    );
    api.add("map(things, |thing| value) -> list", "", |call: Call, things: Dynamic, change: FnPtr| {
        map(call, things, &change)
    });
    api.add("find(things, |thing| flag) -> thing", "", |call: Call, things: Dynamic, test: FnPtr| {
        first(call, things, &test, true)
    });
    api.add("some(things, |thing| flag) -> flag", "", |call: Call, things: Dynamic, test: FnPtr| {
        Ok(first(call, things, &test, true)?.is_some())
    });
    api.add("all(things, |thing| flag) -> flag", "", |call: Call, things: Dynamic, test: FnPtr| {
        Ok(first(call, things, &test, false)?.is_none())
    });
    // Rhai prefers an exact type to any type, so its own would still be picked for lists.
    for name in ["filter", "map", "find", "some", "all"] {
        api.also_for(name, std::any::TypeId::of::<Array>());
    }
    // Rhai's own would swallow the closure's errors.
    for name in ["sort", "sort_by", "dedup"] {
        api.unlisted(name, |_: Call, _: Array, _: FnPtr| -> Outcome<()> {
            Err("this would hide errors in its closure: use `sorted_by`".into())
        });
    }
}

fn passes(call: Call, test: &FnPtr, thing: &Dynamic, place: usize) -> Outcome<bool> {
    let answer = call.closure_at(test, thing, place)?;
    Ok(answer.as_bool().map_err(|_| format!("this closure must give true or false, but gave {}", kind_of(&answer)))?)
}

fn filter(call: Call, things: Dynamic, test: &FnPtr) -> Outcome<Array> {
    let kept = |(place, thing)| passes(call, test, &thing, place).map(|passes| passes.then_some(thing)).transpose();
    call.items(things)?.into_iter().enumerate().filter_map(kept).collect()
}

fn map(call: Call, things: Dynamic, change: &FnPtr) -> Outcome<Array> {
    call.items(things)?.iter().enumerate().map(|(place, thing)| call.closure_at(change, thing, place)).collect()
}

/// The first thing for which the test gives `wanted`.
fn first(call: Call, things: Dynamic, test: &FnPtr, wanted: bool) -> Outcome<Option<Dynamic>> {
    for (place, thing) in call.items(things)?.into_iter().enumerate() {
        if passes(call, test, &thing, place)? == wanted {
            return Ok(Some(thing));
        }
    }
    Ok(None)
}

fn keyed(call: Call, things: Dynamic, key: &FnPtr) -> Outcome<Vec<(Value, Dynamic)>> {
    let keyed = call
        .items(things)?
        .into_iter()
        .map(|thing| Ok((to_value(&call.closure(key, thing.clone())?)?, thing)))
        .collect::<Outcome<Vec<_>>>()?;
    match keyed.windows(2).find(|pair| pair[0].0.kind() != pair[1].0.kind()) {
        Some(pair) => Err(format!("{} cannot be compared with {}", pair[0].0.kind(), pair[1].0.kind()).into()),
        None => Ok(keyed),
    }
}

fn extremes(call: Call, things: Dynamic, key: &FnPtr, better: fn(Value, Value) -> Value) -> Outcome<Array> {
    let keyed = keyed(call, things, key)?;
    let best = keyed.iter().map(|(key, _)| key.clone()).reduce(better);
    Ok(keyed.into_iter().filter(|(key, _)| Some(key) == best.as_ref()).map(|(_, thing)| thing).collect())
}
