//! Going back to an earlier answer of a game.

use super::driver::Failure;
use super::game::{Game, Refusal};

impl Game {
    /// How many entries the log has, secret ones too.
    pub(crate) fn log_entries(&self) -> usize {
        self.log.len()
    }

    /// The places of the answers among the inputs.
    pub(crate) fn answer_places(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.inputs.len()).filter(|place| self.inputs[*place].answerer().is_some())
    }

    /// The game as it waited for the answer at this place.
    pub(crate) fn before_input(&self, place: usize) -> Result<Self, Failure> {
        let inputs = self.inputs[..place].to_vec();
        Self::start(&self.rules, self.setup, self.director.clone(), self.origin.clone(), inputs)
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
