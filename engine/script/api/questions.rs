use rhai::{Array, Dynamic, FnPtr, ImmutableString as Text, Map};

use super::count;
use crate::definition::Holder;
use crate::script::ask::Settings;
use crate::script::host::{Call, Outcome};
use crate::script::table::Api;

pub(super) fn add(api: &mut Api) {
    api.section("Questions");
    api.add(
        "choose(who, text, choices) -> choice",
        "Asks a seat, or a piece's owner, for one of a list, zone or range. See [Questions](scripts.md#questions) for choices written as maps, and the settings.",
        |call: Call, who: Holder, text: Text, choices: Dynamic| call.choose(who, text, call.items(choices)?, Settings::default()),
    );
    api.add(
        "choose(who, text, choices, settings) -> choice",
        "",
        |call: Call, who: Holder, text: Text, choices: Dynamic, settings: Map| {
            call.choose(who, text, call.items(choices)?, Settings::read(call, settings)?)
        },
    );
    api.add(
        "choose_some(who, text, choices, how_many) -> list",
        "Asks for several, one at a time. `how_many` is a number or a range such as `0..=2`.",
        |call: Call, who: Holder, text: Text, choices: Dynamic, wanted: Dynamic| {
            choose_some(call, who, text, choices, wanted, Map::new())
        },
    );
    api.add("choose_some(who, text, choices, how_many, settings) -> list", "", choose_some);
    api.add("confirm(who, text) -> flag", "Asks yes or no.", |call: Call, who: Holder, text: Text| {
        confirm(call, who, text, Map::new())
    });
    api.add("confirm(who, text, settings) -> flag", "", confirm);
    api.add(
        "sealed(actors, |actor| ...) -> list",
        "Runs the closure for each actor in secret, and gives the results together. It may ask its own actor, and may not change, roll or log anything.",
        |call: Call, actors: Array, part: FnPtr| {
            let actors = actors.iter().map(|actor| call.actor(actor)).collect::<Result<Vec<_>, _>>()?;
            call.sealed(&actors, |actor| call.closure(&part, actor))
        },
    );
}

fn choose_some(
    call: Call,
    who: Holder,
    text: Text,
    choices: Dynamic,
    wanted: Dynamic,
    settings: Map,
) -> Outcome<Array> {
    let ends = if wanted.is_int() { vec![wanted] } else { call.items(wanted)? };
    let end = |end: Option<&Dynamic>| {
        count(
            end.and_then(|end| end.as_int().ok())
                .ok_or("`how_many` must be a number or a range with something in it")?,
        )
    };
    call.choose_some(
        who,
        &text,
        call.items(choices)?,
        end(ends.first())?..=end(ends.last())?,
        &Settings::read(call, settings)?,
    )
}

fn confirm(call: Call, who: Holder, text: Text, settings: Map) -> Outcome<Dynamic> {
    let answer =
        |id: &str, value: bool| Dynamic::from_map([("id".into(), id.into()), ("value".into(), value.into())].into());
    let mut settings = Settings::read(call, settings)?;
    let mut yes = answer("yes", true);
    // A veto can forbid only the yes.
    yes.write_lock::<Map>()
        .into_iter()
        .for_each(|mut yes| yes.extend(settings.take_verb(call).map(|verb| ("verb".into(), verb.into()))));
    call.choose(who, text, vec![yes, answer("no", false)], settings)
}
