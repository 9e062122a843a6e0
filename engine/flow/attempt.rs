//! Running a game's current step again with more inputs, and keeping what comes of it.

use super::driver::{Driver, Failure, Mark};
use super::game::Game;
use super::paused::{ANSWERS_TO_PAUSE, Paused};
use crate::mechanics::{Fallible, Pilot, Play, Question};
use crate::state::{Input, State, Tape, World};

/// What came of running the current step again.
pub(super) struct Attempt {
    pub world: World,
    pub mark: Mark,
    /// How many of the game's inputs, and of its log entries, come before those of `world`.
    kept_inputs: usize,
    kept_log: usize,
}

struct NameFinder<'a> {
    seat: usize,
    former: &'a str,
    name: Option<String>,
}

impl Pilot for NameFinder<'_> {
    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        if question.seat.index() == self.seat {
            self.name = question.find_recorded(play, self.former).map(|place| question.offer(place).name(play).into());
        }
        Ok(None)
    }
}

impl Game {
    /// Runs from the snapshot on these inputs, changing nothing.
    pub(super) fn attempt(&self, inputs: Vec<Input>) -> Result<Attempt, Failure> {
        let mut world = self.world_at(&self.snapshot, inputs);
        world.log = Some(Vec::new());
        let mark = self.run().marking(&mut world, None)?;
        self.check_order(&world)?;
        Ok(Attempt { world, mark, kept_inputs: self.settled.0, kept_log: self.settled.1 })
    }

    /// The same, with one more input. What leads up to an answer is in the log already, and is not worded again.
    pub(super) fn attempt_with(&mut self, place: usize, input: Input) -> Result<Attempt, Failure> {
        let inputs = |game: &Self| {
            [&game.step_inputs()[..place], std::slice::from_ref(&input), &game.step_inputs()[place..]].concat()
        };
        let is_answered =
            |(at, _): &&(usize, usize)| *at == self.settled.0 + place && matches!(input, Input::Answer { .. });
        let Some(&(_, kept_log)) = self.log_at_questions.iter().find(is_answered).filter(|_| !self.director.trace)
        else {
            self.paused = Paused::default();
            return self.attempt(inputs(self));
        };
        let muted_world = |game: &Self| World { log_from: Some(place), ..game.world_at(&game.snapshot, inputs(game)) };
        let is_long = self.step_answers >= ANSWERS_TO_PAUSE && self.sealed_from.is_none() && !self.setup.ask_chance;
        let mut progress = self.paused.resume(input.clone());
        if progress.is_none() && is_long {
            let world = muted_world(self);
            progress = self.paused.start(&self.rules, &self.director, world);
        }
        if let Some((world, mark)) = progress.transpose()? {
            return Ok(Attempt { world, mark, kept_inputs: self.inputs.len(), kept_log });
        }
        let mut world = muted_world(self);
        let mark = self.run().marking(&mut world, None)?;
        self.check_order(&world)?;
        Ok(Attempt { world, mark, kept_inputs: self.settled.0, kept_log })
    }

    pub(crate) fn run(&self) -> Driver<'_> {
        Driver { rules: &self.rules, director: &self.director }
    }

    pub(crate) fn world_at(&self, state: &State, inputs: Vec<Input>) -> World {
        let mut world = World::new(self.rules.game.clone(), state.clone());
        let seed = (!self.setup.ask_chance).then_some(self.setup.seed);
        world.tape = Tape { inputs, earlier: self.settled.0, seed, ..Tape::default() };
        world.live = self.setup.live;
        world
    }

    /// The step's inputs, and then the seat's draft.
    pub(crate) fn inputs_to_prompt(&self, seat: usize) -> Vec<Input> {
        let drafted = self.drafts[seat].answers.iter().filter(|_| self.is_between_actions());
        self.step_inputs()
            .iter()
            .cloned()
            .chain(drafted.map(|answer| Input::Answer { seat, answer: answer.clone() }))
            .collect()
    }

    /// Runs the step again, so that a pilot can look at the question that waits for a seat.
    pub(crate) fn consult(&self, seat: usize, pilot: &mut dyn Pilot) -> Result<(), Failure> {
        self.run().straight(&mut self.world_at(&self.snapshot, self.inputs_to_prompt(seat)), Some(pilot))
    }

    /// The name that a choice has now, if it once had this one. Such names told secrets, so only a test may use them.
    pub(crate) fn renamed_choice(&self, seat: usize, former: &str) -> Option<String> {
        let mut finder = NameFinder { seat, former, name: None };
        self.consult(seat, &mut finder).ok().and(finder.name)
    }

    /// Has `visit` look at the question that waits, if that can be done without running the step again.
    pub(crate) fn visit_question<T: Send + 'static>(
        &self,
        visit: impl FnOnce(&mut Play, &Question) -> T + Send + 'static,
    ) -> Option<T> {
        self.paused.visit(visit)
    }

    pub(super) fn accept(&mut self, Attempt { world, mark, kept_inputs, kept_log }: Attempt) {
        self.replace_inputs(kept_inputs, world.tape.inputs);
        self.log.splice(kept_log.., world.log.unwrap_or_default());
        let placed = |(place, length)| (self.settled.0 + place, kept_log + length);
        self.log_at_questions = world.log_at_questions.into_iter().map(placed).collect();
        if mark.has_moved {
            self.settled = (self.settled.0 + mark.inputs, kept_log + mark.log);
            self.step_answers = self.step_inputs().iter().filter_map(Input::answerer).count();
            self.snapshot = mark.state.into();
        }
        (self.chance_request, self.fuel_spent) = (world.chance_request, world.fuel_spent);
        let mut prompts = world.prompts;
        prompts.iter_mut().for_each(|prompt| prompt.place -= mark.inputs);
        if self.is_between_actions() {
            self.menus = prompts;
        } else {
            (self.menus, self.prompts) = (Vec::new(), prompts.into());
        }
        self.sealed_from = world.sealed_from.map(|from| from - mark.inputs);
        let is_same_step =
            world.state.open_step().is_some() && world.state.open_steps_begun == self.state.open_steps_begun;
        self.state = world.state.into();
        self.review_drafts(is_same_step);
    }

    fn replace_inputs(&mut self, from: usize, inputs: Vec<Input>) {
        for seat in inputs.iter().filter_map(Input::answerer) {
            self.answered[seat] += 1;
            self.step_answers += 1;
        }
        for seat in self.inputs.splice(from.., inputs).filter_map(|input| input.answerer()) {
            self.answered[seat] -= 1;
            self.step_answers -= 1;
        }
    }

    /// How many of the log's entries are past changing, short of an undo.
    pub(super) fn fixed_log(&self) -> usize {
        // Sealed answers are put in order as they come.
        let at_questions = self.log_at_questions.iter().filter(|_| self.sealed_from.is_none());
        at_questions.map(|(_, length)| *length).min().unwrap_or(self.settled.1)
    }
}
