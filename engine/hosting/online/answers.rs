//! Looking back at the answers of a game.

use crate::flow::Game;
use crate::flow::stills::Cue;
use crate::state::{Input, Prompt, Viewer};

/// An answer, in its own seat's words.
pub(super) struct Answered {
    pub prompt: Prompt,
    pub label: String,
    pub phases: Vec<String>,
}

impl Game {
    /// Where the seat last answered, or else the first question of the game.
    pub(super) fn cue_of_last_answer(&self, seat: usize) -> Cue {
        let first = || self.answer_places().next();
        let earlier = self.last_answer_of(seat).or_else(first).and_then(|place| self.before_input(place).ok());
        earlier.as_ref().unwrap_or(self).cue()
    }

    /// `None` if the input at this place is not an answer.
    pub(super) fn answered_at(&self, place: usize) -> Option<Answered> {
        let Input::Answer { seat, answer } = self.inputs().get(place)? else { return None };
        let earlier = self.before_input(place).ok()?;
        let prompt = earlier.prompt(*seat)?.clone();
        let chosen = prompt.choices.iter().find(|choice| choice.name == *answer);
        let label = chosen.map_or_else(|| answer.to_string(), |choice| choice.label.clone());
        Some(Answered { prompt, label, phases: earlier.view(Viewer::Spectator).ok()?.phases })
    }
}
