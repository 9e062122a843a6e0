//! Runs the hooks of one moment: which they are, in what order, and whether each still applies when its turn comes.

mod missed;
mod order;

use std::rc::Rc;

use smallvec::SmallVec;

use super::derive::is_cancelled;
use super::in_force::{self, Active, Concern, Concerned};
use super::play::{Fallible, Play};
use super::snippets;
use super::trace::{self, Occasion};
use crate::definition::{Definition, Hook, HookOrder, Moment, name_at};
use crate::value::{EventId, Zone};

pub(super) use missed::trace_cancelled;

/// A hook that is due to run.
pub(super) struct DueHook<'a> {
    list: Rc<Concerned<'a>>,
    place: usize,
    hook: &'a Hook,
    id: EventId,
    /// Where its card was when it fell due.
    zone: Option<Zone>,
    /// The count of changes to effects then.
    as_of: u64,
    standing: HookStanding,
}

#[derive(Clone, Copy, PartialEq)]
enum HookStanding {
    /// It runs if its card has not moved, and it has not ended.
    InForce,
    /// It runs wherever its card is by now, unless it has been ended.
    LookingBack,
    /// The event took it out of force, and it runs all the same.
    Departed,
}

pub(super) type Queue<'a> = SmallVec<[DueHook<'a>; 4]>;

impl<'a> DueHook<'a> {
    fn active(&self) -> &Active<'a> {
        &self.list.actives[self.place]
    }

    fn occasion(&self, game: &Definition) -> String {
        occasion(game, self.hook.moment, self.hook.event)
    }

    #[inline]
    fn trace_missed(&self, play: &mut Play, reason: impl FnOnce() -> String) {
        missed::note(play, self.active(), (self.hook.moment, self.hook.event), Occasion::Acting, reason);
    }

    /// Why it is not to run after all, if what has happened since it fell due says so.
    #[inline]
    fn obstacle(&self, play: &mut Play) -> Fallible<Option<&'static str>> {
        let active = self.active();
        if self.hook.moment == Moment::Before && play.host.events[self.id.index()].is_cancelled {
            return Ok(Some("the event is cancelled"));
        }
        if self.standing == HookStanding::InForce && active.card.map(|card| play.state().zone_of(card)) != self.zone {
            return Ok(Some("an earlier hook has moved it"));
        }
        if let Some(piece) = active.piece().filter(|_| self.standing == HookStanding::InForce)
            && !in_force::is_on_show(play.game(), play.state(), piece)
        {
            return Ok(Some("an earlier hook has removed it"));
        }
        if let Some(attachment) = active.attachment.as_ref().filter(|_| self.standing != HookStanding::Departed)
            && play.world().effect_changes != self.as_of
            && !play.game().readings.fires_ended_effects()
        {
            let place = play.state().place_of_attachment(attachment);
            play.meter.pay(place.unwrap_or(play.state().lasting.len()) / 16)?;
            return Ok(place.is_none().then_some("it has ended"));
        }
        Ok(None)
    }

    /// Whether it would run now. The trace is told why not.
    #[inline]
    fn applies(&self, play: &mut Play<'a>) -> Fallible<bool> {
        if let Some(obstacle) = self.obstacle(play)? {
            self.trace_missed(play, || obstacle.into());
            return Ok(false);
        }
        if self.standing == HookStanding::InForce && is_cancelled(play, self.active())? {
            return Ok(false);
        }
        let Some(condition) = self.hook.when else { return Ok(true) };
        let test = |play: &mut Play, variables: &[_]| snippets::holds(play, condition, variables);
        let holds = self.active().run(play, &[self.id.into()], test)?;
        if !holds {
            let game = play.game();
            self.trace_missed(play, || trace::falsehood(game, condition));
        }
        Ok(holds)
    }

    #[inline]
    fn run(&self, play: &mut Play<'a>) -> Fallible<()> {
        let (active, game) = (self.active(), play.game());
        trace::fired(play, active, Occasion::Acting, || format!("runs {}", self.occasion(game)).into());
        if let Some(attachment) = active.attachment.as_ref().filter(|_| active.counts_uses) {
            // It is spent first, so that an event which the hook emits cannot use it again.
            play.meter.pay(play.state().lasting.len() / 16)?;
            play.writer()?.spend_use(attachment);
        }
        active.act(play, self.hook.run, &self.id.into()).map(drop)
    }
}

/// "after `damage`".
fn occasion(game: &Definition, moment: Moment, event: usize) -> String {
    format!("{} `{}`", moment.word(), name_at(&game.events, event))
}

/// The hooks that are in force now, in the listed order.
#[inline]
fn in_force<'a>(play: &mut Play<'a>, id: EventId, moment: Moment, queue: &mut Queue<'a>) -> Fallible<()> {
    let event = play.host.events[id.index()].event;
    let Some(list) = in_force::concerned(play, Concern::Hook(moment, event))? else { return Ok(()) };
    play.meter.pay(4 * list.actives.len())?;
    for (place, active) in list.actives.iter().enumerate() {
        let hook = active.effect.hook(moment, event).expect("it is concerned");
        let zone = active.card.map(|card| play.state().zone_of(card));
        queue.push(DueHook {
            list: list.clone(),
            place,
            hook,
            id,
            zone,
            as_of: play.world().effect_changes,
            standing: HookStanding::InForce,
        });
    }
    Ok(())
}

/// The hooks that fall due at a moment of one event.
#[inline]
pub(super) fn gather<'a>(play: &mut Play<'a>, id: EventId, moment: Moment, queue: &mut Queue<'a>) -> Fallible<()> {
    in_force(play, id, moment, queue)?;
    if play.world().traced.is_some() {
        missed::trace_out_of_force(play, id, moment, queue);
    }
    Ok(())
}

/// The `after` hooks as they stand just before an event happens. `all` says that every one looks back.
pub(super) fn look_back<'a>(play: &mut Play<'a>, id: EventId, all: bool) -> Fallible<Queue<'a>> {
    let mut earlier = Queue::new();
    in_force(play, id, Moment::After, &mut earlier)?;
    for due in &mut earlier {
        let looks_back = all || due.hook.looks_back || play.game().events[due.hook.event].looks_back;
        if looks_back && !is_cancelled(play, due.active())? {
            due.standing = HookStanding::LookingBack;
        }
    }
    Ok(earlier)
}

/// Those of `earlier` that look back or are still in force, and then any that the event has put in force.
pub(super) fn gather_since<'a>(
    play: &mut Play<'a>,
    id: EventId,
    earlier: Queue<'a>,
    queue: &mut Queue<'a>,
) -> Fallible<()> {
    let (mut now, start) = (Queue::new(), queue.len());
    in_force(play, id, Moment::After, &mut now)?;
    for due in earlier {
        let found = now.iter().position(|other| other.active().is_same(due.active()));
        play.meter.pay(now.len() / 8)?;
        match (found.map(|place| now.remove(place)), due.standing) {
            (Some(_), HookStanding::LookingBack) => queue.push(due),
            (None, HookStanding::LookingBack) => queue.push(DueHook { standing: HookStanding::Departed, ..due }),
            (still, _) => queue.extend(still),
        }
    }
    queue.extend(now);
    if play.world().traced.is_some() {
        missed::trace_out_of_force(play, id, Moment::After, &queue[start..]);
    }
    Ok(())
}

#[inline]
pub(super) fn run_all<'a>(play: &mut Play<'a>, queue: &[DueHook<'a>]) -> Fallible<()> {
    let events = &play.game().events;
    let is_plain = |due: &DueHook| {
        let event = &events[due.hook.event];
        due.hook.priority == 0
            && event.order == HookOrder::Listed
            && event.chosen_by[due.hook.moment as usize].is_none()
    };
    if queue.len() > 1 && !queue.iter().all(is_plain) {
        return order::run_in_order(play, queue);
    }
    for due in queue {
        if due.applies(play)? {
            due.run(play)?;
        }
    }
    Ok(())
}
