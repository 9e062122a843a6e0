//! Effects that act: when their card is played, and around events.

use smallvec::SmallVec;

use super::derive::is_cancelled;
use super::in_force::{self, Active, Concern};
use super::play::{Fallible, Play};
use super::snippets;
use super::trace::{self, Occasion};
use crate::definition::name_at;
use crate::files::suggest;
use crate::language::Update;
use crate::state::guards::{self, Guard};
use crate::value::{Card, EventId, Holder, Key, Map, Seat, Value, Word};

/// An event in progress.
pub(super) struct EventState {
    event: usize,
    fields: SmallVec<[Value; 4]>,
    is_cancelled: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Moment {
    Before,
    After,
}

/// Runs a card's `played` scripts, and gives what the last one gave.
pub(super) fn play_card(play: &mut Play, card: Card, seat: Seat, target: &Value) -> Fallible<Value> {
    let mut result = Value::Nothing;
    play.world().count_played(card, Some(seat));
    let kind = play.reader().kind_of(card)?;
    for usage in &play.game().cards.kinds[kind].effects {
        let active = Active {
            index: usage.effect,
            effect: &play.game().effects[usage.effect],
            arguments: (&usage.arguments).into(),
            card: Some(card),
            owner: Some(Holder::Seat(seat)),
        };
        if let Some(code) = active.effect.played
            && !is_cancelled(play, &active)?
        {
            trace::fired(play, &active, Occasion::Acting, || "is played".into());
            result = active
                .run(play, std::slice::from_ref(target), |play, variables| snippets::run(play, code, variables))?;
        }
    }
    Ok(result)
}

/// Runs the `before` hooks, the event's own rule and the `after` hooks. Gives the fields as they ended, and
/// `cancelled`.
pub(super) fn emit(play: &mut Play, event: usize, given: &Map) -> Fallible<Map> {
    play.writer()?;
    let names = &play.book().event_fields[event];
    play.meter.pay(16 + 2 * names.len())?;
    let fields: SmallVec<_> = names.iter().filter_map(|name| given.get_word(*name).cloned()).collect();
    if fields.len() != names.len() || fields.len() != given.len() {
        return Err(misfit_fields(play, event, given).into());
    }
    let id = EventId::at(play.host.events.len());
    play.host.events.push(EventState { event, fields, is_cancelled: false });
    let resolved = resolve(play, event, id);
    let mut ended = play.host.events.pop().expect("pushed above");
    resolved?;
    let mut result = Map::default();
    names.iter().zip(&mut ended.fields).for_each(|(name, field)| result.add_new(*name, field.take()));
    result.insert(Key::Cancelled.word().into(), ended.is_cancelled.into());
    Ok(result)
}

#[cold]
fn misfit_fields(play: &Play, event: usize, given: &Map) -> String {
    let names = &play.book().event_fields[event];
    let is_declared = |key: &str| names.iter().any(|name| name.as_str() == key);
    if let Some((key, _)) = given.sorted().iter().find(|(key, _)| !is_declared(key.as_str())) {
        return no_field(play, event, key.as_str());
    }
    let missing = names.iter().find(|name| given.get_word(**name).is_none()).map_or("", |name| name.as_str());
    format!("the event `{}` needs `{missing}`", name_at(&play.game().events, event))
}

fn no_field(play: &Play, event: usize, name: &str) -> String {
    let events = &play.game().events;
    format!("the event `{}` has no field `{name}`: {}", name_at(events, event), suggest(name, &events[event].fields))
}

fn resolve(play: &mut Play, event: usize, id: EventId) -> Fallible<()> {
    run_hooks(play, event, id, Moment::Before)?;
    if play.host.events[id.index()].is_cancelled {
        return Ok(());
    }
    if let Some(code) = play.game().events[event].run {
        snippets::run(play, code, &[id.into()])?;
    }
    run_hooks(play, event, id, Moment::After)
}

fn run_hooks(play: &mut Play, event: usize, id: EventId, moment: Moment) -> Fallible<()> {
    let concern = if moment == Moment::Before { Concern::Before(event) } else { Concern::After(event) };
    let Some(hooked) = in_force::concerned(play, concern)? else { return Ok(()) };
    let zone_of = |play: &Play, active: &Active| active.card.map(|card| play.state().zone_of(card));
    let zones: SmallVec<[_; 8]> = hooked.actives.iter().map(|active| zone_of(play, active)).collect();
    play.meter.pay(4 * zones.len())?;
    for (active, zone) in hooked.actives.iter().zip(zones) {
        if moment == Moment::Before && play.host.events[id.index()].is_cancelled {
            break;
        }
        // An earlier hook may have moved the card.
        if zone_of(play, active) != zone || is_cancelled(play, active)? {
            continue;
        }
        let (word, hooks) = match moment {
            Moment::Before => ("before", &active.effect.before),
            Moment::After => ("after", &active.effect.after),
        };
        let (_, code) = hooks.iter().find(|(hooked, _)| *hooked == event).expect("it is concerned");
        let events = &play.game().events;
        trace::fired(play, active, Occasion::Acting, || format!("runs {word} `{}`", name_at(events, event)).into());
        active.run(play, &[id.into()], |play, variables| snippets::run(play, *code, variables))?;
    }
    Ok(())
}

/// A field of an event in progress.
#[inline]
pub(super) fn field<'p>(play: &'p mut Play, id: EventId, name: Word) -> Fallible<&'p mut Value> {
    let event = in_progress(play, id)?.event;
    match play.book().event_fields[event].iter().position(|field| *field == name) {
        Some(place) => Ok(&mut play.host.events[id.index()].fields[place]),
        None => Err(no_field(play, event, name.as_str()).into()),
    }
}

/// Giving a field the value that it has is no change, and is allowed anywhere.
pub(super) fn set_field(play: &mut Play, id: EventId, name: Word, update: Update) -> Fallible<()> {
    let may_change = check_access(play);
    let field = field(play, id, name)?;
    match may_change {
        Ok(()) => *field = update.applied_to(field.take()),
        Err(refusal) if update.applied_to(field.clone()) != *field => return Err(refusal),
        Err(_) => {}
    }
    Ok(())
}

/// An event is shared, so a sealed part could pass a secret to the next through it.
#[inline]
fn check_access(play: &mut Play) -> Fallible<()> {
    if play.may_write() || play.game().readings.lets_any_script_change_events() || !guards::holds(Guard::SealedEvents) {
        return Ok(());
    }
    Err(play.world().refuse_writing().into())
}

pub(super) fn cancel(play: &mut Play, id: EventId) -> Fallible<()> {
    check_access(play)?;
    in_progress(play, id)?.is_cancelled = true;
    Ok(())
}

#[inline]
fn in_progress<'p>(play: &'p mut Play, id: EventId) -> Fallible<&'p mut EventState> {
    Ok(play.host.events.get_mut(id.index()).ok_or("this event is over")?)
}
