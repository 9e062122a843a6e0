use rhai::{Array, Dynamic, FnPtr};

use crate::definition::Value;
use crate::script::convert::to_value;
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
            let things = call
                .items(things)?
                .into_iter()
                .map(|thing| Ok((!unwanted.contains(&to_value(&thing)?)).then_some(thing)));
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
    // Rhai's own would swallow the closure's errors.
    for name in ["sort", "sort_by", "dedup"] {
        api.unlisted(name, |_: Call, _: Array, _: FnPtr| -> Outcome<()> {
            Err("this would hide errors in its closure: use `sorted_by`".into())
        });
    }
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
