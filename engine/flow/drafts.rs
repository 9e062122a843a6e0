//! In an open step, an action's opening answers are a private draft. They join the game once the action changes something.

use std::sync::Arc;

use smol_str::SmolStr;

use super::attempt::Attempt;
use super::driver::Failure;
use super::game::{Game, Refusal};
use crate::state::{Input, Prompt};

/// What the game keeps for one seat outside the recorded inputs.
#[derive(Debug, Clone, Default)]
pub(super) struct Draft {
    pub answers: Vec<SmolStr>,
    /// The number of the seat's current prompt.
    pub number: u32,
    pub last_answer: Option<(u32, SmolStr)>,
    /// Why another seat's action cut this draft short.
    pub lapsed: Option<String>,
    /// What was answered for the seat, when its time ran out.
    pub timed_out: Option<String>,
    question: Option<Prompt>,
}

impl Draft {
    pub fn renumber(&mut self) {
        self.number += 1;
        self.last_answer = None;
    }
}

/// The seat's next question, if its action has changed nothing so far.
fn next_question(attempt: &Attempt, seat: usize) -> Option<Prompt> {
    match attempt.world.prompts.as_slice() {
        [prompt] if prompt.seat == seat && !attempt.mark.has_moved && !attempt.world.wrote => {
            Some(Prompt { can_withdraw: true, place: 0, ..prompt.clone() })
        }
        _ => None,
    }
}

impl Game {
    /// Whether an open step is waiting for somebody to begin an action.
    pub(crate) fn is_between_actions(&self) -> bool {
        self.snapshot.open_step().is_some() && self.step_inputs().is_empty() && self.chance_request().is_none()
    }

    /// Whether the seat is ready in a live step. It may still act, but nobody waits for it.
    pub fn is_resting(&self, seat: usize) -> bool {
        let is_ready = self.state.open_step().is_some_and(|open| {
            open.seats.iter().zip(&open.ready).any(|(other, ready)| other.index() == seat && *ready)
        });
        is_ready && self.setup.live && self.is_between_actions()
    }

    /// How many answers the seat's draft holds.
    pub(crate) fn drafted(&self, seat: usize) -> usize {
        self.drafts[seat].answers.len()
    }

    fn try_draft(&self, seat: usize, answers: &[SmolStr]) -> Result<Attempt, Failure> {
        self.attempt(answers.iter().map(|answer| Input::Answer { seat, answer: answer.clone() }).collect())
    }

    pub(super) fn extend_draft(&mut self, seat: usize, choice: &str) -> Result<(), Refusal> {
        let answers = [&self.drafts[seat].answers[..], &[choice.into()]].concat();
        let attempt = self.try_draft(seat, &answers)?;
        let draft = &mut self.drafts[seat];
        draft.question = next_question(&attempt, seat);
        if draft.question.is_some() {
            draft.answers = answers;
        } else {
            draft.answers.clear();
            self.accept(attempt);
        }
        Ok(())
    }

    /// Drops the action that a seat has begun, if it has changed nothing yet.
    pub fn withdraw(&mut self, seat: usize) -> Result<(), Refusal> {
        if !self.prompt(seat).is_some_and(|prompt| prompt.can_withdraw) {
            return Err(Refusal::Illegal("there is no action to withdraw".into()));
        }
        let draft = &mut self.drafts[seat];
        draft.renumber();
        (draft.answers, draft.question) = (Vec::new(), None);
        self.list_prompts();
        Ok(())
    }

    pub(super) fn count_answer(&mut self, seat: usize, choice: &str) {
        let draft = &mut self.drafts[seat];
        (draft.last_answer, draft.lapsed, draft.timed_out) = (Some((draft.number, choice.into())), None, None);
        draft.number += 1;
        self.list_prompts();
    }

    /// Checks each draft again by name, and cuts it back to what is still legal.
    pub(super) fn review_drafts(&mut self, is_same_step: bool) {
        for seat in 0..self.drafts.len() {
            if is_same_step && !self.is_between_actions() || self.drafts[seat].answers.is_empty() {
                continue;
            }
            let mut answers = if is_same_step { self.drafts[seat].answers.clone() } else { Vec::new() };
            let (mut question, mut reason) = (None, None);
            while question.is_none() && !answers.is_empty() {
                match self.try_draft(seat, &answers) {
                    Ok(attempt) => question = next_question(&attempt, seat),
                    Err(Failure::Misfit { reason: misfit, .. }) => reason = Some(misfit),
                    Err(Failure::Script(_)) => {}
                }
                answers.truncate(answers.len() - usize::from(question.is_none()));
            }
            let draft = &mut self.drafts[seat];
            if answers.len() < draft.answers.len() {
                draft.renumber();
                draft.lapsed = Some(reason.map_or_else(
                    || "the table has changed".into(),
                    |reason| format!("the table has changed: {reason}"),
                ));
            }
            (draft.answers, draft.question) = (answers, question);
        }
        self.list_prompts();
    }

    pub(super) fn list_prompts(&mut self) {
        if self.is_between_actions() {
            let shown = |menu: &Prompt| self.drafts[menu.seat].question.as_ref().unwrap_or(menu).clone();
            self.prompts = self.menus.iter().map(shown).collect();
        }
        let patience = self.patience();
        for prompt in Arc::make_mut(&mut self.prompts) {
            prompt.number = self.drafts[prompt.seat].number;
            prompt.limit_to(patience);
        }
    }
}
