//! Running a stretch of a game again on another state or other inputs, as the search and the fuzzer do.

use super::game::Game;
use crate::state::{Input, State, World};

impl Game {
    /// Plays these inputs with the log on, and no further. `None` if they do not fit.
    pub(crate) fn replayed(&self, start: &State, inputs: Vec<Input>) -> Option<World> {
        let mut world = self.world_at(start, inputs);
        (world.log, world.tape.seed) = (Some(Vec::new()), None);
        self.run().straight(&mut world, None).ok().map(|()| world)
    }

    /// What could have come at a place without the seat's knowing, each as often as it is likely. Dice are public.
    pub(crate) fn other_inputs(&self, start: &State, inputs: &[Input], place: usize, seat: usize) -> Vec<Input> {
        let before = || self.replayed(start, inputs[..place].to_vec());
        match &inputs[place] {
            Input::Answer { seat: other, .. } if *other != seat => {
                let prompts =
                    before().into_iter().flat_map(|world| world.prompts).filter(|prompt| prompt.seat == *other);
                prompts
                    .flat_map(|prompt| prompt.choices)
                    .map(|choice| Input::Answer { seat: *other, answer: choice.name.into() })
                    .collect()
            }
            Input::Chance { chance, .. } => {
                let request = before().and_then(|world| world.chance_request).filter(|request| !request.is_die);
                let outcomes = request.into_iter().flat_map(|request| request.outcomes);
                outcomes
                    .flat_map(|(name, weight)| {
                        vec![Input::Chance { chance: chance.clone(), outcome: name.into() }; weight]
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}
