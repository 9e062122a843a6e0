//! Looking back over a game: what a viewer would have seen along the way, and what each answer was.

use std::sync::Arc;

use super::game::{Game, Refusal};
use super::run::Failure;
use super::view::View;
use crate::state::{Film, Input, Prompt, State, Still, Viewer, shown_lines};

/// A point in a game, from which later play can be shown. An undo past it spoils it.
#[derive(Debug, Clone)]
pub(crate) struct Cue {
    state: Arc<State>,
    snapshot: Arc<State>,
    inputs_before_snapshot: usize,
    entries_before_snapshot: usize,
    entries: usize,
}

/// The table as a viewer would have seen it between two questions.
pub(crate) struct Glimpse {
    /// How long the whole log was.
    pub entries: usize,
    pub view: View,
}

/// An answer, in its own seat's words.
pub(crate) struct Answered {
    pub prompt: Prompt,
    pub label: String,
    pub phases: Vec<String>,
}

impl Game {
    pub(crate) fn cue(&self) -> Cue {
        Cue {
            state: self.state.clone(),
            snapshot: self.snapshot.clone(),
            inputs_before_snapshot: self.settled.0,
            entries_before_snapshot: self.settled.1,
            entries: self.log.len(),
        }
    }

    /// Where the seat last answered, or else the first question of the game.
    pub(crate) fn cue_of_last_answer(&self, seat: usize) -> Cue {
        let first = || self.answer_places().next();
        let earlier = self.last_answer_of(seat).or_else(first).and_then(|place| self.before_input(place).ok());
        earlier.as_ref().unwrap_or(self).cue()
    }

    /// Plays again from a cue, which gives the first glimpse. A moment at which a derived value cannot be worked out is left out.
    pub(crate) fn glimpses_since(&self, cue: &Cue, viewer: Viewer) -> Vec<Glimpse> {
        let inputs = self.inputs.get(cue.inputs_before_snapshot..).filter(|_| cue.entries < self.log.len());
        let Some(inputs) = inputs else { return Vec::new() };
        let mut world = self.world_at(&cue.snapshot, inputs.to_vec());
        world.tape.earlier = cue.inputs_before_snapshot;
        world.log = Some(Vec::new());
        world.film = Some(Film::from_entry(cue.entries - cue.entries_before_snapshot, viewer).into());
        if self.run().straight(&mut world, None).is_err() {
            return Vec::new();
        }
        world.take_still();
        let Some(film) = world.film.filter(|film| !film.stills.is_empty()) else { return Vec::new() };
        let first = Still { entries: cue.entries - cue.entries_before_snapshot, state: State::clone(&cue.state) };
        [first]
            .into_iter()
            .chain(film.stills)
            .filter_map(|still| {
                let view = self.view_of(&still.state, viewer).ok()?;
                Some(Glimpse { entries: cue.entries_before_snapshot + still.entries, view })
            })
            .collect()
    }

    /// How many entries the log has, secret ones too.
    pub(crate) fn log_entries(&self) -> usize {
        self.log.len()
    }

    /// For each line of a viewer's log, the place of its first entry.
    pub(crate) fn log_places(&self, viewer: Viewer) -> impl Iterator<Item = usize> {
        shown_lines(&self.log, viewer).map(|line| line.place)
    }

    /// The places of the answers among the inputs.
    pub(crate) fn answer_places(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.inputs.len()).filter(|place| self.inputs[*place].answerer().is_some())
    }

    pub(crate) fn last_answer_of(&self, seat: usize) -> Option<usize> {
        self.inputs.iter().rposition(|input| input.answerer() == Some(seat))
    }

    /// The game as it waited for the answer at this place.
    pub(crate) fn before_input(&self, place: usize) -> Result<Self, Failure> {
        let inputs = self.inputs[..place].to_vec();
        Self::start(&self.rules, self.setup, self.director.clone(), self.origin.clone(), inputs)
    }

    /// `None` if the input at this place is not an answer.
    pub(crate) fn answered_at(&self, place: usize) -> Option<Answered> {
        let Input::Answer { seat, answer } = self.inputs.get(place)? else { return None };
        let earlier = self.before_input(place).ok()?;
        let prompt = earlier.prompt(*seat)?.clone();
        let chosen = prompt.choices.iter().find(|choice| choice.name == *answer);
        let label = chosen.map_or_else(|| answer.to_string(), |choice| choice.label.clone());
        Some(Answered { prompt, label, phases: earlier.view(Viewer::Spectator).ok()?.phases })
    }

    /// Goes back to the seat's last real decision, whatever has been seen since.
    pub(crate) fn take_back(&mut self, seat: usize) -> Result<(), Refusal> {
        let own: Vec<usize> =
            self.answer_places().filter(|place| self.inputs[*place].answerer() == Some(seat)).collect();
        for &place in own.iter().rev() {
            let mut earlier = self.before_input(place)?;
            if place != own[0] && earlier.prompt(seat).is_some_and(|prompt| prompt.choices.len() == 1) {
                continue;
            }
            // Half of one's own action would hold up a live table.
            let is_own_action = earlier.step_inputs().iter().all(|input| input.answerer() == Some(seat));
            if self.setup.live && earlier.snapshot.open_step().is_some() && is_own_action {
                earlier = self.before_input(earlier.settled.0)?;
            }
            self.go_back_to(earlier);
            return Ok(());
        }
        Err(Refusal::Illegal("you have not answered anything yet".into()))
    }
}
