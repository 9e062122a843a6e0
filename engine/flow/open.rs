//! Open steps: every seat may act until all are ready. Each action is one tick.

use rhai::Dynamic;

use super::machine::Machine;
use crate::definition::{OpenStep, Seat, name_at};
use crate::script::{Exit, Fault, Offer, Outcome, Question, ToScript};
use crate::state::{Audience, Input, Level, OpenState, Stage, token};

impl Machine<'_> {
    pub fn begin_open(self, step: &OpenStep) -> Outcome<()> {
        let mut seats =
            self.actors(step.who)?.into_iter().map(|actor| self.0.seat_of(actor)).collect::<Outcome<Vec<_>>>()?;
        seats.dedup();
        let count = seats.len();
        let begun = self.0.state().open_steps_begun;
        self.0.world().state_mut().open_steps_begun += 1;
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
        self.frame(|frame| frame.stage = Stage::Open(open));
        Ok(())
    }

    fn open<T>(self, change: impl FnOnce(&mut OpenState) -> T) -> T {
        change(self.0.world().state_mut().open_step_mut().expect("play is in an open step"))
    }

    pub fn open_tick(self, step: &OpenStep) -> Outcome<()> {
        if self.open(|open| open.closed || open.ready.iter().all(|ready| *ready)) {
            self.next_step();
            return Ok(());
        }
        let (live, next) = {
            let world = self.0.world();
            (world.live, world.tape.peek().cloned())
        };
        let (count, rotation, timer) = self.open(|open| (open.seats.len(), open.rotation, open.timer.clone()));
        let pilot = self.0.host.pilot.borrow().clone().filter(|_| live && next.is_none());
        let first = pilot.map_or(if live { 0 } else { rotation }, |pilot| {
            pilot.borrow_mut().arrival(count + usize::from(timer.is_some()))
        });
        if let Some(timer) = timer {
            let expiry = Input::Timer { timer: name_at(&step.timers, timer.index).into() };
            let is_due = next.is_none() && if live { first == count } else { timer.actions_left == 0 };
            if is_due || next.as_ref() == Some(&expiry) {
                let mut world = self.0.world();
                if is_due {
                    world.tape.record(expiry)
                } else {
                    world.tape.cursor += 1
                }
                world.state.news += 1;
                drop(world);
                self.open(|open| open.timer = None);
                return self.perform(step.timers[timer.index], []);
            }
        }
        for place in (0..count).map(|offset| (first + offset) % count) {
            let seat = self.open(|open| open.seats[place]);
            if live
                && next.as_ref().is_some_and(
                    |next| !matches!(next, Input::Answer { seat: answering, .. } if *answering == seat.index()),
                )
            {
                continue;
            }
            let Some(menu) = self.menu(step, place, seat, live)? else { continue };
            match self.0.ask(&menu) {
                Err(Fault::Exit(Exit::Waiting)) if live => {}
                chosen => {
                    return self.act(
                        place,
                        seat,
                        menu.legal[chosen?].value.as_int().ok().map(|action| action as usize),
                    );
                }
            }
        }
        Err(Fault::Exit(if next.is_some() {
            Exit::Misfit("no seat can do that in this step".into())
        } else {
            Exit::Waiting
        }))
    }

    /// What a seat can do now. In rotation, a ready seat is passed over unless it has something to do while ready.
    fn menu(self, step: &OpenStep, place: usize, seat: Seat, live: bool) -> Outcome<Option<Question>> {
        let (is_ready, taken) = self.open(|open| (open.ready[place], open.taken[place]));
        let actions = &self.0.game().actions;
        let mut offers = Vec::new();
        for index in step.actions.iter().filter(|_| taken < step.limit) {
            let action = &actions[*index];
            if (live || !is_ready || action.while_ready)
                && action.when.map_or(Ok(true), |when| self.0.holds(when, [seat.to_script()]))?
            {
                offers.push(
                    Offer::labelled(name_at(actions, *index), &action.label, index.to_script()).about(&action.about),
                );
            }
        }
        if is_ready && offers.is_empty() {
            return Ok(None);
        }
        let is_free = is_ready || offers.is_empty();
        if !(is_ready && live)
            && (is_free || step.ready_when.map_or(Ok(true), |when| self.0.holds(when, [seat.to_script()]))?)
        {
            offers.push(Offer::labelled("ready", if is_ready { "Keep waiting" } else { "Ready" }, Dynamic::UNIT));
        }
        Ok(Some(Question::new(seat, step.prompt.as_str().into(), "action".into(), offers)))
    }

    fn act(self, place: usize, seat: Seat, action: Option<usize>) -> Outcome<()> {
        let action = action.map(|action| &self.0.game().actions[action]);
        let was_ready = self.open(|open| {
            let was_ready = open.ready[place];
            open.rotation = (place + 1) % open.seats.len();
            open.ready[place] = action.is_none_or(|action| was_ready && action.while_ready);
            open.taken[place] += u32::from(action.is_some());
            open.acting = action.map(|_| seat);
            open.timer
                .iter_mut()
                .filter(|_| !was_ready)
                .for_each(|timer| timer.actions_left = timer.actions_left.saturating_sub(1));
            was_ready
        });
        let Some(action) = action else {
            self.0
                .world()
                .note_with(Level::of(was_ready), Audience::ALL, |_| format!("{} is ready", token(&seat.into())));
            return Ok(());
        };
        self.0.world().wrote = false;
        self.perform(action.run, [seat.to_script()])?;
        self.open(|open| open.acting = None);
        Ok(())
    }
}
