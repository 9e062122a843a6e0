//! Open steps: every seat may act until all are ready. Each action is one tick.

use super::machine::{actors, frame_mut, next_step, perform};
use crate::definition::{OpenStep, name_at};
use crate::files::Code;
use crate::mechanics::{self, Exit, Fallible, Fault, Play, Question, snippets};
use crate::state::{Audience, Input, Level, OpenState, Stage, Timer};
use crate::value::{Key, Seat, Text, Value, text};

fn open<'p>(play: &'p Play) -> &'p OpenState {
    play.state().open_step().expect("play is in an open step")
}

fn open_mut<'p>(play: &'p mut Play) -> &'p mut OpenState {
    frame_mut(play).open_step_mut().expect("play is in an open step")
}

pub(super) fn begin(play: &mut Play, step: &OpenStep) -> Fallible<()> {
    let mut seats = actors(play, step.who)?
        .into_iter()
        .map(|actor| mechanics::seat_of(play, actor))
        .collect::<Fallible<Vec<_>>>()?;
    seats.dedup();
    let (count, begun) = (seats.len(), play.state().open_steps_begun);
    play.world().state_mut().open_steps_begun += 1;
    // A different seat goes first each time.
    let rotation = begun as usize % count.max(1);
    let open = OpenState {
        seats,
        ready: vec![false; count],
        taken: vec![0; count],
        rotation,
        acting: None,
        timer: None,
        closed: false,
    };
    frame_mut(play).stage = Stage::Open(open);
    Ok(())
}

pub(super) fn tick(play: &mut Play, step: &OpenStep) -> Fallible<()> {
    if open(play).closed || open(play).ready.iter().all(|ready| *ready) {
        next_step(play);
        return Ok(());
    }
    let (live, next) = (play.world().live, play.world().tape.peek().cloned());
    let (count, timer) = (open(play).seats.len(), open(play).timer.clone());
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
    let (prompt, topic) = (Text::from(step.prompt.as_str()), Text::from(Key::Action.word()));
    for place in (0..count).map(|offset| (first + offset) % count) {
        let seat = open(play).seats[place];
        let is_anothers = |next: &Input| next.answerer() != Some(seat.index());
        let mut menu = Question::new(seat, &prompt, Some(&topic));
        if live && next.as_ref().is_some_and(is_anothers) {
            continue;
        }
        // In rotation a menu decides who is asked next, which everybody sees. In a live step it is the seat's own affair.
        let told = if live { Audience::only(seat) } else { Audience::ALL };
        if !play.privately(told, |play| fill_menu(play, step, place, &mut menu)).0? {
            continue;
        }
        match mechanics::ask(play, &menu) {
            Err(Fault::Exit(Exit::Waiting)) if live => {}
            chosen => return act(play, place, menu.offer(chosen?).value),
        }
    }
    Err(Fault::Exit(if next.is_some() {
        Exit::Misfit("no seat can do that in this step".into())
    } else {
        Exit::Waiting
    }))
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

/// Adds what a seat can do now. False if it is passed over, as a ready seat is that has nothing to do while ready.
fn fill_menu<'q, 'a: 'q>(
    play: &mut Play<'a>,
    step: &OpenStep,
    place: usize,
    menu: &mut Question<'q>,
) -> Fallible<bool> {
    let (is_ready, taken, live) = (open(play).ready[place], open(play).taken[place], play.world().live);
    let (wording, seat) = (&play.book().wording, [menu.seat.into()]);
    let holds = |play: &mut Play, when: Option<Code>| when.map_or(Ok(true), |when| snippets::holds(play, when, &seat));
    for index in step.actions.iter().filter(|_| taken < step.limit) {
        let action = &play.game().actions[*index];
        if (live || !is_ready || action.while_ready) && holds(play, action.when)? {
            menu.add(play, &wording.actions[*index])?;
        }
    }
    if is_ready && menu.count() == 0 {
        return Ok(false);
    }
    let is_free = is_ready || menu.count() == 0;
    if !(is_ready && live) && (is_free || holds(play, step.ready_when)?) {
        menu.add(play, if is_ready { &wording.keep_waiting } else { &wording.ready })?;
    }
    Ok(true)
}

/// `chosen` is the place of an action, or nothing for being ready.
fn act(play: &mut Play, place: usize, chosen: &Value) -> Fallible<()> {
    let action = chosen.as_number().map(|action| &play.game().actions[action as usize]);
    let open = open_mut(play);
    let (seat, was_ready): (Seat, _) = (open.seats[place], open.ready[place]);
    open.rotation = (place + 1) % open.seats.len();
    open.ready[place] = action.is_none_or(|action| was_ready && action.while_ready);
    open.taken[place] += u32::from(action.is_some());
    open.acting = action.map(|_| seat);
    if let Some(timer) = open.timer.as_mut().filter(|_| !was_ready) {
        timer.actions_left = timer.actions_left.saturating_sub(1);
    }
    let Some(action) = action else {
        play.world().note(Level::of(was_ready), Audience::ALL, |_| text![seat, " is ready"]);
        return Ok(());
    };
    play.world().wrote = false;
    perform(play, action.run, &[seat.into()])?;
    open_mut(play).acting = None;
    Ok(())
}
