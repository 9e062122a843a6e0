//! What a game does when time runs out. It has no clock: whoever hosts a live game measures the time, and tells it.

use super::game::{Game, Refusal};
use super::undo::Undoable;
use crate::definition::{OpenStep, name_at};
use crate::files::Problem;
use crate::state::{Clock, Input, Prompt};
use crate::value::Key;

/// A deadline gives up after so many defaults, as the rules must be asking in a circle.
const MOST_DEFAULTS: usize = 1000;

/// A clock that the rules have started. Two are equal only if they are the same start.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Started {
    pub step: u32,
    pub clock: Clock,
}

impl Game {
    fn open_step(&self) -> Option<&OpenStep> {
        self.state.open_step().and(self.state.frames.last())?.open_step(&self.rules.game)
    }

    /// The name and length in seconds of the timer that is running. Whoever hosts a live game keeps the clock.
    pub fn timer(&self) -> Option<(&str, u32)> {
        let timer = self.state.open_step()?.timer.as_ref()?;
        Some((name_at(&self.open_step()?.timers, timer.index), timer.clock.seconds))
    }

    pub(crate) fn timer_clock(&self) -> Option<Started> {
        Some(Started { step: self.state.open_steps_begun, clock: self.state.open_step()?.timer.as_ref()?.clock })
    }

    fn is_deadline_running(&self) -> bool {
        let timer = self.state.open_step().and_then(|open| open.timer.as_ref());
        timer.is_some_and(|timer| Some(timer.index) == self.open_step().and_then(|step| step.deadline))
    }

    pub(crate) fn can_timer_expire(&self) -> bool {
        self.is_deadline_running() || self.timer().is_some() && self.is_between_actions()
    }

    /// Records that the timer has run out. The step's `deadline` first gives waiting questions their defaults. Any other
    /// timer is refused while an action holds the table.
    pub fn expire_timer(&mut self) -> Result<(), Refusal> {
        if !self.is_deadline_running() {
            return self.record_expiry();
        }
        let (clock, step, mut game) = (self.timer_clock(), self.state.open_steps_begun, self.clone());
        game.take_defaults(step)?;
        // One of those answers may have ended the step, or started the timer afresh.
        if game.timer_clock() == clock && game.outcome().is_none() {
            game.record_expiry()?;
            game.take_defaults(step)?;
        }
        game.undoable = Undoable::default();
        *self = game;
        Ok(())
    }

    fn record_expiry(&mut self) -> Result<(), Refusal> {
        let (timer, _) = self
            .timer()
            .filter(|_| self.is_between_actions())
            .ok_or_else(|| Refusal::Illegal("no timer can run out now".into()))?;
        self.add(0, Input::Timer { timer: timer.into() })?;
        self.undoable = Undoable::default();
        Ok(())
    }

    /// Answers all but menus, for as long as play stays in that open step. A draft that has no default is dropped.
    fn take_defaults(&mut self, step: u32) -> Result<(), Refusal> {
        for _ in 0..MOST_DEFAULTS {
            let is_same_step = self.state.open_step().is_some() && self.state.open_steps_begun == step;
            let Some(prompt) = self.prompts.iter().find(|prompt| is_same_step && !self.is_menu(prompt)) else {
                return Ok(());
            };
            if prompt.can_withdraw && prompt.default.is_none() {
                self.withdraw(prompt.seat)?;
            } else {
                self.time_out(prompt.seat)?;
            }
        }
        Err(Refusal::Failed(Problem::new("the deadline cannot pass, as each default leads to another question").into()))
    }

    fn is_menu(&self, prompt: &Prompt) -> bool {
        self.is_between_actions() && !prompt.can_withdraw && prompt.topic == Key::Action.word().as_str()
    }

    /// Answers a seat's prompt as its time has run out: with its default, or else by passing, or else the first choice.
    pub fn time_out(&mut self, seat: usize) -> Result<(), Refusal> {
        let prompt =
            self.prompt(seat).ok_or_else(|| Refusal::Illegal("this seat is not being asked anything".into()))?;
        let name = prompt.last_resort().to_owned();
        let label = prompt.choices.iter().find(|choice| choice.name == name).map_or(&name, |choice| &choice.label);
        let notice = format!("time ran out, so \"{}\" was answered for you: {label}", prompt.text);
        self.answer(seat, &name)?;
        (self.drafts[seat].last_answer, self.drafts[seat].lapsed) = (None, Some(notice.clone()));
        self.drafts[seat].timed_out = Some(notice);
        self.undoable = Undoable::default();
        Ok(())
    }

    /// What was answered for the seat, if time has run out on it since it last answered.
    pub fn timed_out(&self, seat: usize) -> Option<&str> {
        self.drafts[seat].timed_out.as_deref()
    }

    /// How long a question may take while it holds up the other seats.
    pub(super) fn patience(&self) -> Option<u32> {
        self.open_step()?.patience.filter(|_| self.setup.live && !self.is_between_actions())
    }
}
