//! Taking an answer back. It is barred once the rules have drawn by chance, or read something that its seat cannot see.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::game::{Game, Refusal};
use super::retell::Sample;
use crate::state::{Input, Reads, State, Viewer, World, has_seen_dice_since_answering};
use crate::value::{Holder, Seat};

/// In a longer step, what cannot be vouched for is not looked into.
const MOST_INPUTS_LOOKED_INTO: usize = 200;

/// The latest answers, which are all one seat's, and after which nobody has been shown anything new.
#[derive(Debug, Clone, Default)]
pub(super) struct Undoable {
    seat: usize,
    /// Their places among the inputs.
    positions: Vec<usize>,
    /// The step in which the last was given, if it is at hand.
    step: Option<StepStart>,
    /// Whether the last has taught its seat nothing. It takes time to find out, so it is left until somebody asks.
    is_harmless: OnceLock<bool>,
}

/// What a save keeps of that.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct LatestAnswers {
    seat: usize,
    inputs: Vec<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct StepStart {
    snapshot: Arc<State>,
    /// How many inputs and log entries come before it.
    settled: (usize, usize),
}

impl Game {
    pub(crate) fn last_answer_of(&self, seat: usize) -> Option<usize> {
        self.inputs.iter().rposition(|input| input.answerer() == Some(seat))
    }

    pub(super) fn step_start(&self) -> StepStart {
        StepStart { snapshot: self.snapshot.clone(), settled: self.settled }
    }

    /// Hears that a seat has answered, within that step. `is_news` if somebody may have learnt something from it.
    pub(super) fn note_undoable(&mut self, seat: usize, position: usize, step: StepStart, is_news: bool) {
        if self.undoable.seat != seat || is_news {
            self.undoable = Undoable { seat, ..Undoable::default() };
        }
        if !is_news && self.inputs.len() > position && self.outcome().is_none() {
            self.undoable.positions.push(position);
            (self.undoable.step, self.undoable.is_harmless) = (Some(step), OnceLock::new());
        }
    }

    pub(super) fn latest_answers(&self) -> Option<LatestAnswers> {
        let Undoable { seat, positions, .. } = &self.undoable;
        (!positions.is_empty()).then(|| LatestAnswers { seat: *seat, inputs: positions.clone() })
    }

    /// A save's checksum does not cover these, so they are checked.
    pub(super) fn restore_latest_answers(&mut self, LatestAnswers { seat, inputs }: &LatestAnswers) {
        let is_own = |place: &usize| self.inputs.get(*place).and_then(Input::answerer) == Some(*seat);
        if inputs.is_sorted() && inputs.iter().all(is_own) && self.outcome().is_none() {
            self.undoable = Undoable { seat: *seat, positions: inputs.clone(), ..Undoable::default() };
        }
    }

    /// Whether [`undo`](Self::undo) has an answer of this seat's to take back.
    pub fn can_undo(&self, seat: usize) -> bool {
        let Undoable { seat: last_seat, positions, is_harmless, .. } = &self.undoable;
        let judged = |position: &usize| *is_harmless.get_or_init(|| self.is_harmless(seat, *position) == Some(true));
        self.prompt(seat).is_some_and(|prompt| prompt.can_withdraw)
            || *last_seat == seat && positions.last().is_some_and(judged)
    }

    /// `None` if the seat can undo. The reason rests only on what the viewer has seen.
    pub(crate) fn why_no_undo(&self, seat: usize, viewer: Viewer) -> Option<String> {
        if self.can_undo(seat) {
            return None;
        }
        if self.outcome().is_some() {
            return Some("the game is over".into());
        }
        let Some(last) = self.last_answer_of(seat) else { return Some("you have not answered anything yet".into()) };
        // Everybody has seen whom the game waited for, unless several were asked at once.
        let is_asked_alone = self.prompt(seat).is_some() && self.sealed_from.is_none() && !self.setup.live;
        let other = self.inputs[last + 1..].iter().find_map(Input::answerer).filter(|_| is_asked_alone);
        Some(match other {
            _ if has_seen_dice_since_answering(&self.log, viewer) => "dice have been rolled since".into(),
            Some(other) => format!("{} has answered since", self.rules.wording().seat_name(Seat::at(other))),
            None => "something new has been seen, or somebody else has acted".into(),
        })
    }

    /// Takes back the seat's last answer, if nobody has learnt anything or acted since.
    pub fn undo(&mut self, seat: usize) -> Result<(), Refusal> {
        if self.prompt(seat).is_some_and(|prompt| prompt.can_withdraw) {
            return self.withdraw(seat);
        }
        if let Some(reason) = self.why_no_undo(seat, Viewer::Seat(seat)) {
            return Err(Refusal::Illegal(format!("there is nothing to undo: {reason}")));
        }
        let mut positions = self.undoable.positions.clone();
        let position = positions.pop().expect("there is an answer to undo");
        self.go_back_to(self.without_answers_from(seat, position)?);
        self.undoable = Undoable { seat, positions, ..Undoable::default() };
        Ok(())
    }

    fn without_answers_from(&self, seat: usize, position: usize) -> Result<Self, Refusal> {
        // Later answers are other seats' sealed ones, or the rest of this seat's action.
        let is_kept =
            |(place, input): &(usize, &Input)| *place < position || input.answerer().is_some_and(|other| other != seat);
        let kept = self.inputs.iter().enumerate().filter(is_kept).map(|(_, input)| input.clone()).collect();
        let mut earlier = Self::start(&self.rules, self.setup, self.director.clone(), self.origin.clone(), kept)?;
        earlier.memory = self.memory.clone();
        Ok(earlier)
    }

    /// A script may have kept a secret in a variable, so all that was read since the start of the step counts.
    fn is_harmless(&self, seat: usize, position: usize) -> Option<bool> {
        let is_own = |input: &Input| input.answerer() == Some(seat);
        let step = match &self.undoable.step {
            Some(step) => step.clone(),
            None => self.without_answers_from(seat, position).ok()?.step_start(),
        };
        let (before, has_unshown_state) = (&self.inputs[step.settled.0..position], self.rules.book.has_unshown_state);
        if !has_unshown_state && before.iter().all(is_own) {
            return Some(true);
        }
        let reads = self.reads_since(&step, seat)?;
        if !reads.seen_by.has(Seat::at(seat)) {
            return Some(false);
        }
        let game = &self.rules.game;
        let is_internal = |(holder, slot): &(Holder, usize)| game.values(self.state.class(*holder))[*slot].internal;
        let internal: Vec<_> = reads.values.iter().copied().filter(is_internal).collect();
        let has_lasting = reads.has_lasting && has_unshown_state;
        let has_no_doubt = internal.is_empty() && !has_lasting && self.undrawn(before).all(is_own);
        if has_no_doubt
            || self.inputs[..position].iter().all(is_own)
                && *self.origin == self.rules.start.shuffled_by(self.setup.seed)
        {
            return Some(true);
        }
        if before.len() > MOST_INPUTS_LOOKED_INTO {
            return Some(false);
        }
        // No view shows these. The seat knows them only if they are the same in every game that fits what it has met.
        let answer = self.inputs[..position].iter().filter(|input| is_own(input)).count();
        let versions = self.versions_at(Seat::at(seat), answer, &step.snapshot, step.settled.1)?;
        let agrees = |version: &Sample| {
            let others_sealed = version.is_sealed && self.sealed_from.is_some();
            let known = &before[..self.sealed_from.filter(|_| others_sealed).unwrap_or(before.len()).min(before.len())];
            self.undrawn(known).zip(self.undrawn(&version.inputs).map(Some).chain([None])).all(|(a, b)| Some(a) == b)
                && internal.iter().all(|value| self.has_same_value(&step.snapshot, &version.snapshot, *value))
                && (!has_lasting || has_same_lasting(&step.snapshot, &version.snapshot))
        };
        Some(versions.iter().all(agrees))
    }

    /// A card that was drawn is no secret of the script's until it reads the face.
    fn undrawn<'a>(&'a self, inputs: &'a [Input]) -> impl Iterator<Item = &'a Input> {
        let zones = &self.rules.game.zones.ids;
        inputs.iter().filter(|input| !matches!(input, Input::Chance { chance, .. } if zones.contains(chance)))
    }

    /// What the rules have read from the start of a step until now, and what the seat's view is worked out from.
    fn reads_since(&self, step: &StepStart, seat: usize) -> Option<Reads> {
        let inputs = self.inputs[step.settled.0..].to_vec();
        let mut world = World { reads: Some(Box::default()), ..self.world_at(&step.snapshot, inputs) };
        world.tape.earlier = step.settled.0;
        self.run().straight(&mut world, None).ok()?;
        self.view_in(&mut world, Viewer::Seat(seat)).ok()?;
        Some(world.reads?.into_inner())
    }

    fn has_same_value(&self, real: &State, version: &State, (holder, slot): (Holder, usize)) -> bool {
        let game = &self.rules.game;
        if !real.has_holder(game, holder) {
            return true;
        }
        // Which copy of a card lies where is a matter of luck, so cards go by their places.
        let counterpart = match holder {
            Holder::Card(card) => {
                version.cards_in(real.zone_of(card)).get(real.place_of(card)).copied().map(Holder::Card)
            }
            _ => Some(holder).filter(|holder| version.has_holder(game, *holder)),
        };
        counterpart.is_some_and(|other| {
            version.class(other) == real.class(holder)
                && version.id(game, version.value(game, other, slot)) == real.id(game, real.value(game, holder, slot))
        })
    }
}

fn has_same_lasting(real: &State, version: &State) -> bool {
    let terms = |state: &State| -> Vec<_> {
        state
            .lasting
            .iter()
            .map(|lasting| (lasting.kind.clone(), lasting.until, lasting.dormant, lasting.uses))
            .collect()
    };
    terms(real) == terms(version)
}
