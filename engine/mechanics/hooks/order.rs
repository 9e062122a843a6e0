//! Puts hooks in order: by priority, then from the active seat, and then as a player chooses.

use std::collections::VecDeque;

use super::DueHook;
use crate::definition::{HookOrder, OWN_EFFECT, name_at};
use crate::files::Code;
use crate::mechanics::ask::{self, Question};
use crate::mechanics::offer::Offer;
use crate::mechanics::play::{Fallible, Play};
use crate::mechanics::snippets;
use crate::state::Audience;
use crate::value::{Holder, Seat, Text, Value, text};

struct Ranked<'q, 'a> {
    due: &'q DueHook<'a>,
    /// The lowest runs first: its priority, and then its owner's place.
    rank: (i64, usize),
    /// Who may put others of its rank before it.
    chooser: Option<Seat>,
}

pub(super) fn run_in_order<'a>(play: &mut Play<'a>, queue: &[DueHook<'a>]) -> Fallible<()> {
    let mut waiting = queue.iter().map(|due| rank(play, due)).collect::<Fallible<Vec<_>>>()?;
    waiting.sort_by_key(|ranked| ranked.rank);
    let mut waiting = VecDeque::from(waiting);
    while let Some(first) = waiting.front() {
        if !first.due.applies(play)? {
            waiting.pop_front();
            continue;
        }
        let next = first.chooser.map_or(Ok(0), |seat| choose_next(play, seat, &waiting))?;
        waiting.remove(next).expect("it is one of them").due.run(play)?;
    }
    Ok(())
}

/// Runs a script that names a seat, or something that a seat owns, or nothing.
fn seat_named(play: &mut Play, script: Code, variables: &[Value]) -> Fallible<Option<Seat>> {
    let named = snippets::read(play, "a script that orders hooks", script, variables)?;
    match named.as_holder() {
        Some(holder) => Ok(play.state().owner(play.game(), holder)),
        None if named.is_nothing() => Ok(None),
        None => Err(snippets::bad_result(
            play,
            script,
            format!("this must give a seat or what a seat owns, not {}", named.kind()),
        )),
    }
}

fn rank<'q, 'a>(play: &mut Play<'a>, due: &'q DueHook<'a>) -> Fallible<Ranked<'q, 'a>> {
    let (game, owner) = (play.game(), due.active().owner);
    let (event, seat_of) = (&game.events[due.hook.event], |play: &Play, holder| play.state().owner(game, holder));
    let mut place = 0;
    if let Some(own) = owner.and_then(|owner| seat_of(play, owner)).filter(|_| event.order != HookOrder::Listed) {
        let active = match event.active {
            Some(script) => seat_named(play, script, &[due.id.into()])?,
            None => play.state().actor().and_then(|actor| seat_of(play, actor)),
        };
        let steps = (own.index() + game.players() - active.map_or(0, Seat::index)) % game.players();
        place = if event.order == HookOrder::ActiveFirst { 1 + steps } else { game.players() - steps };
    }
    let chooser = match event.chosen_by[due.hook.moment as usize].filter(|_| is_public(play, due)) {
        Some(script) => seat_named(play, script, &[due.id.into(), owner.into()])?,
        None => None,
    };
    Ok(Ranked { due, rank: (-due.hook.priority, place), chooser })
}

/// To offer any other would tell of it.
fn is_public(play: &Play, due: &DueHook) -> bool {
    let source = due.active().card.map(Holder::Card).or(due.active().owner);
    source.is_none_or(|source| play.state().audience(play.game(), source) == Audience::ALL)
}

/// The place of the one that the seat picks, among those of the first one's priority that it may order.
fn choose_next<'a>(play: &mut Play<'a>, seat: Seat, waiting: &VecDeque<Ranked<'_, 'a>>) -> Fallible<usize> {
    let mut places = vec![0];
    for (place, other) in waiting.iter().enumerate().skip(1) {
        let is_rival = other.chooser == Some(seat) && other.rank.0 == waiting[0].rank.0 && is_public(play, other.due);
        play.meter.pay(places.len())?;
        if is_rival && places.iter().all(|kept| !are_alike(play, waiting[*kept].due, other.due)) {
            // It gets its line of the trace when its turn comes.
            let traced = play.world().traced.take();
            let applies = other.due.applies(play);
            play.world().traced = traced;
            places.extend(applies?.then_some(place));
        }
    }
    if places.len() == 1 {
        return Ok(0);
    }
    let mut names: Vec<String> = Vec::new();
    let mut choices: Vec<(Value, Text)> = Vec::new();
    for due in places.iter().map(|place| waiting[*place].due) {
        let (name, label) = (name(play, due), label(play, due));
        let copy = names.iter().filter(|other| **other == name).count() + 1;
        choices.push(match copy {
            1 => (Value::text(&name), label),
            _ => (Value::text(&format!("{name}#{copy}")), text![label, format!(" #{copy}")]),
        });
        names.push(name);
    }
    let (words, topic) =
        (format!("Which goes next, {}?", waiting[0].due.occasion(play.game()).replace('`', "")).into(), "order".into());
    let mut question = Question::new(seat, &words, Some(&topic));
    question.detailed.extend(choices.iter().map(|(name, label)| Offer::labelled(name, label, name)));
    Ok(places[ask::ask(play, &question)?])
}

/// Whether their order cannot matter, as far as everybody can see.
fn are_alike(play: &Play, one: &DueHook, other: &DueHook) -> bool {
    let (first, second) = (one.active(), other.active());
    let have_like_sources = match (first.card, second.card) {
        (Some(a), Some(b)) => first.arguments == second.arguments && play.state().cards_alike(play.game(), a, b),
        (None, None) => first.arguments.is_empty(),
        _ => false,
    };
    one.id == other.id && first.index == second.index && first.owner == second.owner && have_like_sources
}

fn name(play: &Play, due: &DueHook) -> String {
    match due.active().card {
        Some(card) => play.state().card_kind(play.game(), card).id.to_string(),
        None if let Some(piece) = due.active().piece() => play.state().id(play.game(), &piece.into()).into(),
        None => name_at(&play.game().effects, due.active().index).to_owned(),
    }
}

/// "Helm (Red)", with the effect's own label if a card has it by name.
fn label(play: &Play, due: &DueHook) -> Text {
    let active = due.active();
    let is_named = active.card.is_some() && !name_at(&play.game().effects, active.index).starts_with(OWN_EFFECT);
    let effect = if is_named { format!(": {}", active.effect.label) } else { String::new() };
    let owner = active
        .owner
        .filter(|owner| *owner != Holder::Table)
        .map_or_else(Text::default, |owner| text![" (", owner, ")"]);
    text![active.source_name(play), effect, owner]
}
