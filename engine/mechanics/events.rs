//! Effects that act: when their card is played, and around events.

use smallvec::SmallVec;

use super::derive::{is_cancelled, note_last_known};
use super::hooks::{self, Queue};
use super::in_force::Active;
use super::play::{Exit, Fallible, Fault, Play};
use super::snippets;
use super::trace::{self, Occasion};
use crate::definition::{Moment, name_at};
use crate::files::suggest;
use crate::language::Update;
use crate::state::guards::{self, Guard};
use crate::value::{Card, EventId, Holder, Key, Map, Seat, Value, Word};

/// An event in progress.
pub(super) struct EventState {
    pub event: usize,
    pub fields: SmallVec<[Value; 4]>,
    pub is_cancelled: bool,
}

/// Runs a card's `played` scripts, and gives what the last one gave.
pub(super) fn play_card(play: &mut Play, card: Card, seat: Seat, target: &Value) -> Fallible<Value> {
    let mut result = Value::Nothing;
    play.world().count_played(card, Some(seat));
    let kind = play.reader().kind_of(card)?;
    for usage in &play.game().cards.kinds[kind].effects {
        let active =
            Active::new(play.game(), usage.effect, (&usage.arguments).into(), Some(card), Some(Holder::Seat(seat)));
        if let Some(code) = active.effect.played
            && !is_cancelled(play, &active)?
        {
            trace::fired(play, &active, Occasion::Acting, || "is played".into());
            result = active.act(play, code, target)?;
        }
    }
    Ok(result)
}

/// Runs the `before` hooks, the event's own rule and the `after` hooks. Gives the fields as they ended, and
/// `cancelled`.
pub(super) fn emit(play: &mut Play, event: usize, given: &Map) -> Fallible<Map> {
    let id = start(play, event, given)?;
    let resolved = match play.game().events[event].may_look_back {
        true => resolve_looking_back(play, &[id], false),
        false => resolve(play, event, id),
    };
    let ended = play.host.events.pop().expect("it was started");
    resolved.map(|()| outcome(play, ended))
}

/// The same for several at once: all their `before` hooks, then all their rules, and then all their `after` hooks.
pub(super) fn emit_together(play: &mut Play, events: &[(usize, &Map)]) -> Fallible<Value> {
    let outer = play.host.events.len();
    let ids: Fallible<Vec<EventId>> = events.iter().map(|(event, given)| start(play, *event, given)).collect();
    let resolved = ids.and_then(|ids| resolve_looking_back(play, &ids, true));
    let ended = play.host.events.split_off(outer);
    resolved.map(|()| ended.into_iter().map(|event| Value::from(outcome(play, event))).collect())
}

#[inline(always)]
fn start(play: &mut Play, event: usize, given: &Map) -> Fallible<EventId> {
    play.writer()?;
    let names = &play.book().event_fields[event];
    play.meter.pay(16 + 2 * names.len())?;
    let fields: SmallVec<_> = names.iter().filter_map(|name| given.get_word(*name).cloned()).collect();
    if fields.len() != names.len() || fields.len() != given.len() {
        return Err(misfit_fields(play, event, given).into());
    }
    play.host.events.push(EventState { event, fields, is_cancelled: false });
    Ok(EventId::at(play.host.events.len() - 1))
}

#[inline(always)]
fn outcome(play: &Play, mut ended: EventState) -> Map {
    let (mut result, names) = (Map::default(), &play.book().event_fields[ended.event]);
    names.iter().zip(&mut ended.fields).for_each(|(name, field)| result.add_new(*name, field.take()));
    result.insert(Key::Cancelled.word().into(), ended.is_cancelled.into());
    result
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
    run_hooks(play, id, Moment::Before)?;
    if !goes_ahead(play, id) {
        return Ok(());
    }
    if let Some(code) = play.game().events[event].run {
        snippets::run(play, code, &[id.into()])?;
    }
    run_hooks(play, id, Moment::After)
}

#[inline]
fn goes_ahead(play: &mut Play, id: EventId) -> bool {
    let is_cancelled = play.host.events[id.index()].is_cancelled;
    if is_cancelled {
        hooks::trace_cancelled(play, id);
    }
    !is_cancelled
}

fn run_hooks(play: &mut Play, id: EventId, moment: Moment) -> Fallible<()> {
    let mut queue = Queue::new();
    hooks::gather(play, id, moment, &mut queue)?;
    hooks::run_all(play, &queue)
}

/// `all` says that every `after` hook looks back, and not only those that are declared to.
#[inline(never)]
fn resolve_looking_back(play: &mut Play, ids: &[EventId], all: bool) -> Fallible<()> {
    ids.iter().try_for_each(|id| run_hooks(play, *id, Moment::Before))?;
    let happening: Vec<EventId> = ids.iter().copied().filter(|id| goes_ahead(play, *id)).collect();
    let earlier = happening.iter().map(|id| hooks::look_back(play, *id, all)).collect::<Fallible<Vec<_>>>()?;
    let (is_outermost, known) = (play.world().start_remembering(), play.host.last_known.len());
    let result = happen(play, &happening, earlier);
    play.host.last_known.truncate(known);
    play.world().stop_remembering(is_outermost, !matches!(result, Err(Fault::Exit(Exit::Waiting))));
    result
}

fn happen<'a>(play: &mut Play<'a>, ids: &[EventId], earlier: Vec<Queue<'a>>) -> Fallible<()> {
    let fields = ids.iter().flat_map(|id| &play.host.events[id.index()].fields);
    let named: Vec<Card> =
        fields.filter_map(|field| if let Value::Card(card) = field { Some(*card) } else { None }).collect();
    for card in named {
        if play.game().zones.kind(play.state().zone_of(card)).in_play {
            note_last_known(play, card)?;
        }
    }
    for id in ids {
        if let Some(code) = play.game().events[play.host.events[id.index()].event].run {
            snippets::run(play, code, &[(*id).into()])?;
        }
    }
    let mut queue = Queue::new();
    ids.iter().zip(earlier).try_for_each(|(id, earlier)| hooks::gather_since(play, *id, earlier, &mut queue))?;
    hooks::run_all(play, &queue)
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
