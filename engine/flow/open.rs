//! Open steps: every seat may act until all are ready. Each action is one tick.

use smallvec::SmallVec;

use super::machine::{actors, frame_mut, next_step, perform};
use crate::definition::{Action, OpenStep, name_at};
use crate::files::Code;
use crate::mechanics::{self, Exit, Fallible, Fault, Menu, Pick, Play, Question, Readiness, snippets};
use crate::state::{ASK_FIRST, Access, Audience, Input, Level, OpenState, Stage, Timer};
use crate::value::{Key, Seat, Text, Value, text};

/// A forced action that is due.
#[derive(Clone, Copy)]
struct Duty<'a> {
    /// The seat's place in the step.
    place: usize,
    action: &'a Action,
}

/// What came of giving a seat its chance.
#[derive(PartialEq)]
enum Opportunity {
    Taken,
    /// It has nothing to do, or its question waits while others go on.
    Left,
}

fn open<'p>(play: &'p Play) -> &'p OpenState {
    play.state().open_step().expect("play is in an open step")
}

fn open_mut<'p>(play: &'p mut Play) -> &'p mut OpenState {
    frame_mut(play).open_step_mut().expect("play is in an open step")
}

pub(super) fn begin(play: &mut Play, step: &OpenStep) -> Fallible<()> {
    let mut seats: Vec<Seat> = Vec::new();
    for actor in actors(play, step.who)? {
        let seat = mechanics::seat_of(play, actor)?;
        let may_repeat = play.game().readings.repeats_seats_in_open_steps() && seats.last() != Some(&seat);
        if may_repeat || !seats.contains(&seat) {
            seats.push(seat);
        }
    }
    let (count, begun) = (seats.len(), play.state().open_steps_begun);
    play.world().state_mut().open_steps_begun += 1;
    // A different seat goes first each time.
    let rotation = begun as usize % count.max(1);
    let open = OpenState {
        seats,
        ready: vec![false; count],
        taken: vec![0; count],
        rotation,
        timer: None,
        head_start: None,
        clocks_started: 0,
        closed: false,
    };
    frame_mut(play).stage = Stage::Open(open);
    Ok(())
}

pub(super) fn tick(play: &mut Play, step: &OpenStep) -> Fallible<()> {
    let (duties, is_closed) = (duties(play, step)?, open(play).closed);
    if duties.is_empty() && (is_closed || open(play).ready.iter().all(|ready| *ready)) {
        next_step(play);
        return Ok(());
    }
    let (live, next) = (play.world().live, play.world().tape.peek().cloned());
    if let Some(duty) = duties.first().filter(|_| !live) {
        return compel(play, *duty).map(drop);
    }
    let (count, timer) = (open(play).seats.len(), open(play).timer.clone().filter(|_| !is_closed));
    let first = match (live, &next) {
        (false, _) => open(play).rotation,
        (true, Some(_)) => 0,
        (true, None) => {
            let among = count + usize::from(timer.is_some());
            play.with_pilot(|pilot, play| pilot.arrival(play.world(), among)).unwrap_or(0)
        }
    };
    if let Some(Timer { index, actions_left, .. }) = timer {
        let expiry = Input::Timer { timer: name_at(&step.timers, index).into() };
        let is_due = next.is_none() && if live { first == count } else { actions_left == 0 };
        if is_due || next.as_ref() == Some(&expiry) {
            return expire(play, step.timers[index], is_due.then_some(expiry));
        }
    }
    for place in (0..count).map(|offset| (first + offset) % count) {
        let seat = open(play).seats[place];
        if live && next.as_ref().is_some_and(|next| next.answerer() != Some(seat.index())) {
            continue;
        }
        let chance = match duties.iter().find(|duty| duty.place == place) {
            Some(duty) => compel(play, *duty)?,
            None if is_closed => Opportunity::Left,
            None => offer_menu(play, step, place)?,
        };
        if chance == Opportunity::Taken {
            return Ok(());
        }
    }
    Err(Fault::Exit(if next.is_some() {
        Exit::Misfit("no seat can do that in this step".into())
    } else {
        Exit::Waiting
    }))
}

/// A seat that has one is no longer ready.
fn duties<'a>(play: &mut Play<'a>, step: &OpenStep) -> Fallible<SmallVec<[Duty<'a>; 2]>> {
    let mut duties = SmallVec::<[Duty; 2]>::new();
    for action in &step.forced_actions {
        let action = &play.game().actions[*action];
        let when = action.when.expect("a forced action has a condition");
        for place in 0..open(play).seats.len() {
            let seat = open(play).seats[place];
            if duties.iter().all(|duty| duty.place != place) && snippets::holds(play, when, &[seat.into()])? {
                open_mut(play).ready[place] = false;
                duties.push(Duty { place, action });
            }
        }
    }
    Ok(duties)
}

/// Nothing may change before the seat's first answer, so that others can act while that question waits.
fn compel(play: &mut Play, Duty { place, action }: Duty) -> Fallible<Opportunity> {
    let (seat, answers) = (open(play).seats[place], play.world().answers);
    play.world().wrote = false;
    let done = play.restricted(Access::AskFirst(seat), |play| perform(play, action.run, &[seat.into()]));
    let has_answered = play.world().answers > answers;
    match done {
        Ok(()) if !has_answered => Err(snippets::bad_result(play, action.run, ASK_FIRST.into())),
        Err(Fault::Exit(Exit::Waiting)) if !has_answered && play.world().live => Ok(Opportunity::Left),
        done => done.map(|()| Opportunity::Taken),
    }
}

/// `unrecorded` is the timer's input, if it is not on the tape yet.
fn expire(play: &mut Play, run: Code, unrecorded: Option<Input>) -> Fallible<()> {
    let world = play.world();
    match unrecorded {
        Some(expiry) => world.tape.record(expiry),
        None => world.tape.cursor += 1,
    }
    world.state.news += 1;
    open_mut(play).timer = None;
    perform(play, run, &[])
}

fn offer_menu(play: &mut Play, step: &OpenStep, place: usize) -> Fallible<Opportunity> {
    let (live, open) = (play.world().live, open(play));
    let standing = Readiness { seat: open.seats[place], is_ready: open.ready[place], actions_taken: open.taken[place] };
    // In rotation a menu decides who is asked next, which everybody sees. In a live step it is the seat's own affair.
    let told = if live { Audience::only(standing.seat) } else { Audience::ALL };
    let mut menu = Menu::default();
    if !play.privately(told, |play| menu.fill(play, step, standing)).0? {
        return Ok(Opportunity::Left);
    }
    let (prompt, topic) = (Text::from(step.prompt.as_str()), Text::from(Key::Action.word()));
    let mut question = Question::new(standing.seat, &prompt, Some(&topic));
    menu.add_to(play, &mut question)?;
    match mechanics::ask(play, &question) {
        Err(Fault::Exit(Exit::Waiting)) if live => Ok(Opportunity::Left),
        chosen => act(play, place, Pick::of(question.offer(chosen?))).map(|()| Opportunity::Taken),
    }
}

fn act(play: &mut Play, place: usize, pick: Pick) -> Fallible<()> {
    let (action, target) = match pick {
        Pick::Ready => (None, None),
        Pick::Action { place, target } => (Some(&play.game().actions[place]), target),
    };
    let open = open_mut(play);
    let (seat, was_ready) = (open.seats[place], open.ready[place]);
    open.rotation = (place + 1) % open.seats.len();
    open.ready[place] = action.is_none_or(|action| was_ready && action.while_ready);
    open.taken[place] += u32::from(action.is_some());
    if let Some(timer) = open.timer.as_mut().filter(|_| !was_ready) {
        timer.actions_left = timer.actions_left.saturating_sub(1);
    }
    let Some(action) = action else {
        play.world().note(Level::of(was_ready), Audience::ALL, |_| text![seat, " is ready"]);
        return Ok(());
    };
    play.world().wrote = false;
    let arguments: SmallVec<[Value; 2]> = [seat.into()].into_iter().chain(target.cloned()).collect();
    perform(play, action.run, &arguments)
}
