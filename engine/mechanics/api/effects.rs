use crate::definition::{EffectUse, OPERATIONS, Operation, name_at};
use crate::files::suggest;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::names::NameKind;
use crate::mechanics::offer::{typed, unknown_key};
use crate::mechanics::parameters::{EffectName, EventName, PropertyName, Several, VerbName};
use crate::mechanics::play::{Fallible, Play};
use crate::mechanics::properties::{self, Meaning};
use crate::mechanics::{derive, events, vetoes};
use crate::state::{LastingKind, Terms};
use crate::value::{Card, EventId, Holder, Key, Map, Phrase, Seat, Text, Value};

pub(in crate::mechanics) const MODIFIER_KEYS: [&str; 9] =
    ["set", "add", "multiply", "at_least", "at_most", "lasts", "until_leaves", "label", "layer"];
pub(in crate::mechanics) const ATTACHMENT_KEYS: [&str; 4] = ["lasts", "until_leaves", "uses", "label"];

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// Runs the `played` script of a card, or of each of a list, with the seat as `owner`, and counts it as played
        /// in `sim`. It moves nothing.
        #[script(function, Asks, gives = "result")]
        fn play(play: &mut Play, cards: Several<Card>, seat: Seat) -> Fallible<Value> {
            cards.into_iter().try_fold(Value::Nothing, |_, card| events::play_card(play, card, seat, &Value::Nothing))
        }

        #[script(function, Asks, gives = "result")]
        fn play(play: &mut Play, card: Card, seat: Seat, target: &Value) -> Fallible<Value> {
            events::play_card(play, card, seat, target)
        }

        /// Runs the `before` hooks, the event's `run` and the `after` hooks. Gives the fields as they ended, and
        /// `cancelled`.
        #[script(function, Asks)]
        fn emit(play: &mut Play, event: EventName) -> Fallible<Map> {
            events::emit(play, event.place, &Map::default())
        }

        #[script(function, Asks)]
        fn emit(play: &mut Play, event: EventName, fields: &Map) -> Fallible<Map> {
            events::emit(play, event.place, fields)
        }

        /// Emits one event for each map of fields, or for each `[event, fields]`, [all at once](timing.md#at-once).
        #[script(function, Asks, gives = "list", since = 2)]
        fn emit_together(play: &mut Play, event: EventName, batch: &[Value]) -> Fallible<Value> {
            let fields = |item: &'_ Value| format!("each event needs a map of its fields, not {}", item.kind());
            let events = batch.iter().map(|item| Ok((event.place, item.as_map().ok_or_else(|| fields(item))?)));
            events::emit_together(play, &events.collect::<Fallible<Vec<_>>>()?)
        }

        #[script(function, Asks, gives = "list", since = 2)]
        fn emit_together(play: &mut Play, pairs: &[Value]) -> Fallible<Value> {
            let events = pairs.iter().map(|pair| named_event(play, pair)).collect::<Fallible<Vec<_>>>()?;
            events::emit_together(play, &events)
        }

        /// In a `before` hook: the event does not happen, and no more of its hooks run.
        #[script(function, Writes)]
        fn cancel(play: &mut Play, event: EventId) -> Fallible<()> {
            events::cancel(play, event)
        }

        /// Adds a lasting modifier to a derived value, such as `#{ add: 3, lasts: "turn", label: "Tailwind" }`. `layer`
        /// is optional.
        #[script(function, Writes)]
        fn modify(play: &mut Play, holder: Holder, value: PropertyName, change: &Map) -> Fallible<()> {
            modify(play, holder, value, change)
        }

        /// Puts a named effect in force for a time, with the holder as its `owner`. `terms` is a map of `lasts`, `uses`,
        /// `until_leaves` and `label`.
        #[script(function, Writes)]
        fn attach(play: &mut Play, holder: Holder, effect: EffectName, lasts: Text) -> Fallible<()> {
            attach(play, holder, effect, (Terms { lasts: lasts.as_str(), ..Terms::default() }, None), &[])
        }

        #[script(function, Writes)]
        fn attach(
            play: &mut Play,
            holder: Holder,
            effect: EffectName,
            lasts: Text,
            arguments: &[Value],
        ) -> Fallible<()> {
            attach(play, holder, effect, (Terms { lasts: lasts.as_str(), ..Terms::default() }, None), arguments)
        }

        #[script(function, Writes, since = 2)]
        fn attach(play: &mut Play, holder: Holder, effect: EffectName, terms: &Map) -> Fallible<()> {
            attach(play, holder, effect, read_terms(terms)?, &[])
        }

        #[script(function, Writes, since = 2)]
        fn attach(
            play: &mut Play,
            holder: Holder,
            effect: EffectName,
            terms: &Map,
            arguments: &[Value],
        ) -> Fallible<()> {
            attach(play, holder, effect, read_terms(terms)?, arguments)
        }

        /// In a hook of an attached effect: ends that one, and no other like it.
        #[script(function, Writes, since = 2)]
        fn end_effect(play: &mut Play) -> Fallible<()> {
            let unattached = "only a hook of an attached effect can end it: to end a card's effect, move the card";
            let attachment = play.running_attachment().ok_or(unattached)?;
            play.meter.pay(play.reader().size_of_lasting())?;
            play.writer()?.end_attachment(&attachment);
            Ok(())
        }

        /// Whether a lasting modifier or effect with this label, or an effect with this id, is on the holder, begun or not.
        #[script(function, Reads)]
        fn has_lasting(play: &mut Play, holder: Holder, label: Text) -> Fallible<bool> {
            play.meter.pay(play.reader().size_of_lasting())?;
            Ok(play.reader().has_lasting(holder, &label)?)
        }

        /// Ends those early.
        #[script(function, Writes)]
        fn end_lasting(play: &mut Play, holder: Holder, label: Text) -> Fallible<()> {
            play.meter.pay(play.reader().size_of_lasting())?;
            play.writer()?.end_lasting(holder, &label);
            Ok(())
        }

        /// Why this is forbidden, or `()` if it is not.
        #[script(function, Reads)]
        fn veto(play: &mut Play, verb: VerbName, actor: Holder, target: &Value) -> Fallible<Option<Text>> {
            let objection = vetoes::objection(play, verb.place, actor, target)?;
            Ok(objection.filter(|objection| !objection.is_warning).map(|objection| objection.reason))
        }

        /// What a derived value is made of, such as `base 3, Tailwind +2`.
        #[script(function, Reads)]
        fn explain(play: &mut Play, holder: Holder, value: PropertyName) -> Fallible<Text> {
            let (slot, mut parts, mut words) = (derived_slot(play, holder, value)?, Vec::new(), Phrase::default());
            play.reader().look_at_value(holder, slot)?;
            derive::work_out(play, holder, slot, Some(&mut parts))?;
            play.meter.pay(40 * parts.len())?;
            for (place, part) in parts.iter().enumerate() {
                words.add(if place > 0 { ", " } else { "" }.into());
                words.add(part.words().into());
            }
            Ok(words.finish())
        }
    )
}

fn derived_slot(play: &Play, holder: Holder, name: PropertyName) -> Fallible<usize> {
    let spelled = name.0.as_str().unwrap_or_default();
    match properties::find(play, holder, name.0) {
        Ok(Meaning::Derived { slot }) => Ok(slot),
        Ok(Meaning::Stored { .. }) => {
            Err(format!("`{spelled}` is not derived: give it a `base`, or assign to it").into())
        }
        _ => {
            let values = play.game().values(play.reader().class(holder)?);
            Err(format!("there is no value `{spelled}`: {}", suggest(spelled, values.keys())).into())
        }
    }
}

fn modify(play: &mut Play, holder: Holder, name: PropertyName, change: &Map) -> Fallible<()> {
    let (mut given, mut operations) = (None, 0);
    let (mut layer, mut lasts, mut label, mut until_leaves) = (None, None, None, None);
    change.try_each(|key, value| {
        let text = || typed(value, value.is_text(), key, "text");
        match (key.key(), OPERATIONS.iter().find(|(name, _)| *name == key.as_str())) {
            (Some(Key::Layer), _) => layer = text()?,
            (Some(Key::Lasts), _) => lasts = text()?.and_then(Value::as_str),
            (Some(Key::Label), _) => label = text()?.and_then(Value::as_text),
            (Some(Key::UntilLeaves), _) => until_leaves = card_in(value, key)?,
            (_, Some((_, operation))) => (given, operations) = (Some((*operation, value)), operations + 1),
            _ => return Err(unknown_key("a modifier", key, &MODIFIER_KEYS)),
        }
        Ok(())
    })?;
    let slot = derived_slot(play, holder, name)?;
    let (Some((operation, amount)), 1) = (given, operations) else {
        return Err("a modifier takes exactly one of set, add, multiply, at_least and at_most".into());
    };
    play.meter.pay(16 + amount.weight())?;
    amount.check_storable()?;
    if operation != Operation::Set && !matches!(amount, Value::Number(_)) {
        return Err(format!("this modifier needs a number, not {}", amount.kind()).into());
    }
    let layer = layer.map_or(Ok(0), |name| play.book().names(NameKind::Layer).find(name))?;
    let lasts =
        lasts.or(until_leaves.map(|_| "game")).ok_or("a modifier needs `lasts`, such as \"turn\" or \"game\"")?;
    let label = label.ok_or("a modifier needs a `label`, to say where it comes from")?;
    let modifier = LastingKind::Modifier { slot, layer, operation, amount: amount.clone() };
    Ok(play.writer()?.add_lasting(modifier, label, holder, Terms { lasts, until_leaves, uses: None })?)
}

fn named_event<'v>(play: &Play, pair: &'v Value) -> Fallible<(usize, &'v Map)> {
    match pair.as_list() {
        Some([name, fields])
            if name.is_text()
                && let Some(fields) = fields.as_map() =>
        {
            Ok((play.book().names(NameKind::Event).find(name)?, fields))
        }
        _ => Err("each item needs an event and its fields, as in [\"damage\", #{ amount: 2 }]".into()),
    }
}

fn card_in(value: &Value, key: &Text) -> Fallible<Option<Card>> {
    typed(value, matches!(value, Value::Card(_)), key, "a card")?;
    Ok(if let Value::Card(card) = value { Some(*card) } else { None })
}

/// With the label, if they give one.
fn read_terms(given: &Map) -> Fallible<(Terms<'_>, Option<Text>)> {
    let (mut terms, mut label) = (Terms { lasts: "game", ..Terms::default() }, None);
    given.try_each(|key, value| {
        let text = || typed(value, value.is_text(), key, "text");
        match (key.key(), value) {
            (Some(Key::Lasts), _) => terms.lasts = text()?.and_then(Value::as_str).unwrap_or(terms.lasts),
            (Some(Key::Label), _) => label = text()?.and_then(Value::as_text),
            (Some(Key::UntilLeaves), _) => terms.until_leaves = card_in(value, key)?,
            (Some(Key::Uses), Value::Number(uses @ 1..=1_000_000)) => terms.uses = Some(*uses as u32),
            (Some(Key::Uses), _) => return Err("`uses` is a number from 1 to 1000000".into()),
            _ => return Err(unknown_key("an attachment", key, &ATTACHMENT_KEYS)),
        }
        Ok(())
    })?;
    Ok((terms, label))
}

fn attach(
    play: &mut Play,
    holder: Holder,
    effect: EffectName,
    (terms, label): (Terms, Option<Text>),
    arguments: &[Value],
) -> Fallible<()> {
    let (name, declared) = (name_at(&play.game().effects, effect.place), &play.game().effects[effect.place]);
    if arguments.len() != declared.params.len() {
        return Err(
            format!("`{name}` takes {} value(s): ({})", declared.params.len(), declared.params.join(", ")).into()
        );
    }
    play.meter.pay(16 + arguments.iter().map(Value::weight).sum::<usize>())?;
    arguments.iter().try_for_each(Value::check_storable)?;
    if terms.uses.is_some() && declared.hooks.is_empty() {
        return Err(format!("`uses` counts the times that a hook runs, and `{name}` has none").into());
    }
    let kind = LastingKind::Effect(EffectUse { effect: effect.place, arguments: arguments.to_vec() }.into());
    Ok(play.writer()?.add_lasting(kind, label.unwrap_or_else(|| declared.label.as_str().into()), holder, terms)?)
}
