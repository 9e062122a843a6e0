//! The least that it takes to stop at each question: a snapshot, the inputs since, and the names of the choices.
//!
//! In many games each question is the first thing that its tick does. A hasty sprint counts on that, and copies no state:
//! it only winds the frames back. If it is wrong it is lost, and a careful one must play its answers again.

use std::mem::{swap, take};
use std::sync::Arc;

use super::driver::{Driver, Mark};
use super::machine::Director;
use super::paused::ANSWERS_TO_PAUSE;
use super::rules::Rules;
use crate::mechanics::{Exit, Fallible, Fault, Pilot, Play, Question};
use crate::state::{Input, Outcome, State, Tape, World};
use crate::value::Text;

#[derive(Debug, Clone)]
pub(super) struct BareQuestion {
    pub seat: usize,
    pub names: Arc<[Text]>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Sprint {
    seed: u64,
    snapshot: State,
    inputs: Vec<Input>,
    /// How many inputs come before the snapshot.
    earlier: usize,
    pub waiting: Vec<BareQuestion>,
    pub outcome: Option<Outcome>,
    /// It and the spare state are kept so that their memory is used again.
    mark: Mark,
    spare: State,
}

/// Gives one answer, and lists the questions that then wait.
struct Lister<'a> {
    /// A seat, and the place of its choice.
    answer: Option<(usize, usize)>,
    waiting: &'a mut Vec<BareQuestion>,
}

impl Pilot for Lister<'_> {
    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        if let Some((_, place)) = self.answer.take_if(|(seat, _)| *seat == question.seat.index()) {
            return Ok(Some(place));
        }
        question.check_wording(play)?;
        let names = (0..question.count()).map(|place| question.offer(place).name_as_text(play)).collect();
        self.waiting.push(BareQuestion { seat: question.seat.index(), names });
        Err(Fault::Exit(Exit::Waiting))
    }
}

impl Sprint {
    /// `None` if it is lost on the way.
    pub fn after(rules: &Rules, seed: u64, answers: &[(usize, Text)], is_hasty: bool) -> Option<Box<Self>> {
        let mut sprint = Box::new(Self { seed, snapshot: rules.start.shuffled_by(seed), ..Self::default() });
        sprint.mark.is_of_frames_alone = is_hasty;
        sprint.run(rules, None)?;
        answers.iter().try_for_each(|(seat, name)| sprint.answer(rules, *seat, name.as_str()).map(drop))?;
        Some(sprint)
    }

    pub fn is_hasty(&self) -> bool {
        self.mark.is_of_frames_alone
    }

    /// Gives the choice's name. `None` if the answer is illegal or fails, or for any other reason the sprint is lost.
    pub fn answer(&mut self, rules: &Rules, seat: usize, choice: &str) -> Option<Text> {
        let asked = self.waiting.iter().find(|asked| asked.seat == seat)?;
        let place = asked.names.iter().position(|name| name.as_str() == choice)?;
        let name = asked.names[place].clone();
        // A game can pause a long step, which here would be run again for every answer.
        if self.inputs.iter().filter_map(Input::answerer).count() >= ANSWERS_TO_PAUSE {
            return None;
        }
        self.run(rules, Some((seat, place))).map(|()| name)
    }

    fn run(&mut self, rules: &Rules, answer: Option<(usize, usize)>) -> Option<()> {
        let is_hasty = self.is_hasty();
        if !is_hasty {
            self.spare.clone_from(&self.snapshot);
        }
        let state = if is_hasty { &mut self.snapshot } else { &mut self.spare };
        let mut world = World::new(rules.game.clone(), take(state));
        world.tape =
            Tape { inputs: take(&mut self.inputs), earlier: self.earlier, seed: Some(self.seed), ..Tape::default() };
        world.narrate_unlogged();
        self.waiting.clear();
        let (run, mark) = (Driver { rules, director: &Director::default() }, &mut self.mark);
        run.advance(&mut world, Some(&mut Lister { answer, waiting: &mut self.waiting }), Some(mark)).ok()?;
        let has_only_asked = Some(world.writes()) == mark.writes && world.tape.inputs.len() == mark.inputs;
        swap(state, &mut world.state);
        (self.inputs, self.outcome) = (take(&mut world.tape.inputs), state.outcome.take());
        if is_hasty && self.outcome.is_none() {
            has_only_asked.then(|| swap(&mut state.frames, &mut mark.state.frames))?;
        } else if mark.has_moved {
            swap(&mut self.snapshot, &mut mark.state);
        }
        self.inputs.drain(..mark.inputs);
        self.earlier += mark.inputs;
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Content, built_in_games};
    use crate::state::Random;

    #[test]
    fn a_hasty_sprint_that_is_not_lost_has_the_snapshot_of_a_careful_one() {
        let mut compared = 0;
        for name in built_in_games() {
            let rules = Rules::load(Content::open(name).unwrap()).unwrap();
            let (mut careful, mut luck) = (Sprint::after(&rules, 1, &[], false).unwrap(), Random::new(1, "answers", 0));
            for _ in 0..300 {
                let Some(asked) = careful.waiting.first().cloned() else { break };
                let choice = luck.pick(&asked.names).unwrap().as_str();
                // Starting afresh each time, so that the steps after one that loses it are tried too.
                let mut hasty = careful.clone();
                hasty.mark.is_of_frames_alone = true;
                let is_kept = hasty.answer(&rules, asked.seat, choice).is_some();
                if careful.answer(&rules, asked.seat, choice).is_none() {
                    break;
                }
                if is_kept && careful.outcome.is_none() {
                    assert_eq!((&hasty.snapshot, &hasty.inputs), (&careful.snapshot, &careful.inputs), "{name}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 500, "{compared}");
    }
}
