use rhai::{Array, Dynamic, ImmutableString as Text, Map};

use super::index_of;
use crate::definition::{Card, EffectUse, Holder, OPERATIONS, Operation, Seat, Value, suggest};
use crate::script::convert::to_value;
use crate::script::effects::EventHandle;
use crate::script::host::{Call, Outcome};
use crate::script::offer::{typed, unknown_key};
use crate::script::table::Api;
use crate::state::LastingKind;

pub(super) fn add(api: &mut Api) {
    api.section("Effects and events");
    api.add(
        "play(cards, seat) -> result",
"Runs the `played` script of a card, or of each of a list, with the seat as `owner`, and counts it as played in `sim`. It moves nothing.",
|call: Call, cards: Dynamic, seat: Seat| call.handles(cards, "a card")?.into_iter().try_fold(Dynamic::UNIT, |_, card| call.play(card, seat, Dynamic::UNIT)),
    );
    api.add("play(card, seat, target) -> result", "", |call: Call, card: Card, seat: Seat, target: Dynamic| {
        call.play(card, seat, target)
    });
    api.add("emit(event) -> map", "Runs the `before` hooks, the event's `run` and the `after` hooks. Gives the fields as they ended, and `cancelled`.", |call: Call, event: Text| {
        call.emit(&event, Map::new())
    });
    api.add("emit(event, fields) -> map", "", |call: Call, event: Text, fields: Map| call.emit(&event, fields));
    api.add(
        "cancel(event)",
        "In a `before` hook: the event does not happen, and no more of its hooks run.",
        |call: Call, event: EventHandle| call.cancel_event(event),
    );
    api.add(
        "modify(holder, value, change)",
        "Adds a lasting modifier to a derived value, such as `#{ add: 3, lasts: \"turn\", label: \"Tailwind\" }`. `layer` is optional.",
        modify,
    );
    api.add(
        "attach(holder, effect, lasts)",
        "Puts a named effect in force for a time, with the holder as its `owner`.",
        |call: Call, holder: Holder, effect: Text, lasts: Text| attach(call, holder, effect, lasts, Array::new()),
    );
    api.add("attach(holder, effect, lasts, arguments)", "", attach);
    api.add(
        "has_lasting(holder, label) -> flag",
        "Whether a lasting modifier or effect with this label is on the holder, begun or not.",
        |call: Call, holder: Holder, label: Text| {
            Ok(call.state().lasting.iter().any(|lasting| lasting.target == holder && lasting.label == label.as_str()))
        },
    );
    api.add("end_lasting(holder, label)", "Ends those early.", |call: Call, holder: Holder, label: Text| {
        let mut world = call.world();
        world.write()?;
        world.state.lasting.retain(|lasting| lasting.target != holder || lasting.label != label.as_str());
        Ok(())
    });
    api.add(
        "veto(verb, actor, target) -> text",
        "Why this is forbidden, or `()` if it is not.",
        |call: Call, verb: Text, actor: Holder, target: Dynamic| {
            Ok(call
                .objection(call.verb(&verb)?, actor, &target)?
                .filter(|objection| !objection.is_warning)
                .map(|objection| objection.reason))
        },
    );
    api.add(
        "explain(holder, value) -> text",
        "What a derived value is made of, such as `base 3, Tailwind +2`.",
        |call: Call, holder: Holder, name: Text| {
            let mut parts = Vec::new();
            let slot = derived_slot(call, holder, &name)?;
            call.bot_may_see(|| call.state().value_audience(call.game(), holder, slot))?;
            call.derive(holder, slot, Some(&mut parts))?;
            Ok(parts.iter().map(|part| part.words()).collect::<Vec<_>>().join(", "))
        },
    );
}

fn derived_slot(call: Call, holder: Holder, name: &str) -> Outcome<usize> {
    let values = call.game().values(call.state().class(holder));
    let slot = index_of(values, "value", name)?;
    if values[slot].derived {
        Ok(slot)
    } else {
        Err(format!("`{name}` is not derived: give it a `base`, or assign to it").into())
    }
}

fn modify(call: Call, holder: Holder, name: Text, mut change: Map) -> Outcome<()> {
    const KEYS: [&str; 8] = ["set", "add", "multiply", "at_least", "at_most", "lasts", "label", "layer"];
    if let Some(key) = change.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(unknown_key("a modifier", key, &KEYS));
    }
    let slot = derived_slot(call, holder, &name)?;
    let given: Vec<_> =
        OPERATIONS.iter().filter_map(|(key, operation)| Some((*operation, change.remove(*key)?))).collect();
    let [(operation, amount)] = given.as_slice() else {
        return Err("a modifier takes exactly one of set, add, multiply, at_least and at_most".into());
    };
    let amount = to_value(amount)?;
    if *operation != Operation::Set && !matches!(amount, Value::Number(_)) {
        return Err(format!("this modifier needs a number, not {}", amount.kind()).into());
    }
    let layers = &call.game().about.layers;
    let find_layer = |name: Text| {
        layers
            .iter()
            .position(|layer| *layer == name)
            .ok_or_else(|| format!("there is no layer `{name}`: {}", suggest(&name, layers)))
    };
    let mut text = |key: &str| typed(change.remove(key).unwrap_or_default(), key, "text");
    let layer = text("layer")?.map_or(Ok(0), find_layer)?;
    let lasts: Text = text("lasts")?.ok_or("a modifier needs `lasts`, such as \"turn\" or \"game\"")?;
    let label: Text = text("label")?.ok_or("a modifier needs a `label`, to say where it comes from")?;
    Ok(call.world().add_lasting(
        LastingKind::Modifier { slot, layer, operation: *operation, amount },
        label.as_str().into(),
        holder,
        &lasts,
    )?)
}

fn attach(call: Call, holder: Holder, name: Text, lasts: Text, arguments: Array) -> Outcome<()> {
    let effect = index_of(&call.game().effects, "effect", &name)?;
    let declared = &call.game().effects[effect];
    if arguments.len() != declared.params.len() {
        return Err(
            format!("`{name}` takes {} value(s): ({})", declared.params.len(), declared.params.join(", ")).into()
        );
    }
    let usage = EffectUse { effect, arguments: arguments.iter().map(to_value).collect::<Outcome<_>>()? };
    Ok(call.world().add_lasting(LastingKind::Effect(usage), declared.label.as_str().into(), holder, &lasts)?)
}
