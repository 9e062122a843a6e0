//! A game in progress: the state at the start of the current step, and the inputs since.

use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;

use super::drafts::Draft;
use super::machine::Director;
use super::paused::{ANSWERS_TO_PAUSE, Paused};
use super::rules::Rules;
use super::run::{Failure, Mark, Run, digest};
use crate::definition::{Problem, Problems, StepKind, name_at};
use crate::mechanics::{Pilot, Play, Question};
use crate::state::{ChanceRequest, Entry, Input, Outcome, Prompt, State, Tape, World};

/// How a game is to be played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Decides every die and draw.
    pub seed: u64,
    /// In open steps all seats act at once, and not in rotation.
    pub live: bool,
    /// The game waits to be told each chance outcome, through [`Game::supply`].
    pub ask_chance: bool,
}

impl Setup {
    /// An ordinary game with this seed.
    pub fn seeded(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }
}

/// Why an input changed nothing.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Refusal {
    /// It is not legal now; the text is fit to show to whoever gave it.
    Illegal(String),
    /// It is legal, but the rules then failed. This may name secrets.
    Failed(Problems),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal(reason) => f.write_str(reason),
            Self::Failed(problems) => problems.fmt(f),
        }
    }
}

impl std::error::Error for Refusal {}

impl From<Refusal> for Problems {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Illegal(reason) => Problem::new(reason).into(),
            Refusal::Failed(problems) => problems,
        }
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Misfit { reason, .. } => Self::Illegal(reason),
            script => Self::Failed(script.into()),
        }
    }
}

/// One game, stopped at its next prompts or at its end. It is plain data: clone it to keep a position.
#[derive(Debug, Clone)]
pub struct Game {
    pub(crate) rules: Rules,
    pub(crate) setup: Setup,
    pub(super) director: Arc<Director>,
    /// The state before the first input.
    origin: Arc<State>,
    /// The state when the current step began.
    pub(crate) snapshot: Arc<State>,
    /// The state as the waiting script has left it.
    pub(crate) state: Arc<State>,
    pub(super) inputs: Vec<Input>,
    /// How many inputs and log entries come before the snapshot.
    pub(super) settled: (usize, usize),
    /// How many of the inputs are each seat's answers, and how many of the current step's are anybody's.
    answered: Vec<usize>,
    step_answers: usize,
    pub(super) log: Vec<Entry>,
    /// For each question that waits, its place among the inputs and how long the log was there.
    log_at_questions: Vec<(usize, usize)>,
    /// What the step itself asks; a seat's draft stands in front of it.
    pub(super) step_prompts: Vec<Prompt>,
    pub(super) prompts: Vec<Prompt>,
    /// If a sealed question waits, where its answers begin among the step's inputs.
    pub(crate) sealed_from: Option<usize>,
    chance_request: Option<ChanceRequest>,
    pub(super) drafts: Vec<Draft>,
    /// The seat that gave the latest answers, and where those stand that nobody has learnt anything from.
    undoable: (usize, Vec<usize>),
    paused: Paused,
}

/// What came of running the current step again.
pub(super) struct Attempt {
    pub world: World,
    pub mark: Mark,
    /// How many of the game's inputs, and of its log entries, come before those of `world`.
    kept_inputs: usize,
    kept_log: usize,
}

fn answering(input: &Input) -> Option<usize> {
    if let Input::Answer { seat, .. } = input { Some(*seat) } else { None }
}

impl Game {
    /// Starts a game and plays to its first prompt.
    pub fn new(rules: &Rules, setup: Setup) -> Result<Self, Problems> {
        Ok(Self::start(rules, setup, Arc::default(), rules.start.clone(), Vec::new())?)
    }

    pub(crate) fn start(
        rules: &Rules,
        setup: Setup,
        director: Arc<Director>,
        state: Arc<State>,
        inputs: Vec<Input>,
    ) -> Result<Self, Failure> {
        let mut game = Self {
            rules: rules.clone(),
            setup,
            director,
            origin: state.clone(),
            snapshot: state.clone(),
            state,
            inputs: Vec::new(),
            settled: (0, 0),
            answered: vec![0; rules.game.players()],
            step_answers: 0,
            log: Vec::new(),
            log_at_questions: Vec::new(),
            step_prompts: Vec::new(),
            prompts: Vec::new(),
            sealed_from: None,
            chance_request: None,
            drafts: vec![Draft::default(); rules.game.players()],
            undoable: (0, Vec::new()),
            paused: Paused::default(),
        };
        game.accept(game.attempt(inputs)?);
        Ok(game)
    }

    /// The same game from its start, set up another way.
    pub(crate) fn restarted(&self, setup: Setup, change: impl FnOnce(&mut Director)) -> Result<Self, Failure> {
        let mut director = Director::clone(&self.director);
        change(&mut director);
        Self::start(&self.rules, setup, director.into(), self.origin.clone(), self.inputs.clone())
    }

    /// Runs from the snapshot on these inputs, changing nothing.
    pub(super) fn attempt(&self, inputs: Vec<Input>) -> Result<Attempt, Failure> {
        let mut world = self.world_at(&self.snapshot, inputs);
        world.log = Some(Vec::new());
        let mark = self.run().marking(&mut world, None)?;
        Ok(Attempt { world, mark, kept_inputs: self.settled.0, kept_log: self.settled.1 })
    }

    /// The same, with one more input. What leads up to an answer is in the log already, and is not worded again.
    fn attempt_with(&mut self, place: usize, input: Input) -> Result<Attempt, Failure> {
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
        Ok(Attempt { world, mark, kept_inputs: self.settled.0, kept_log })
    }

    pub(crate) fn run(&self) -> Run<'_> {
        Run { rules: &self.rules, director: &self.director }
    }

    pub(crate) fn world_at(&self, state: &State, inputs: Vec<Input>) -> World {
        let mut world = World::new(self.rules.game.clone(), state.clone());
        world.tape = Tape { inputs, cursor: 0, seed: (!self.setup.ask_chance).then_some(self.setup.seed) };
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
            self.step_answers = self.step_inputs().iter().filter_map(answering).count();
            self.snapshot = mark.state.into();
        }
        self.step_prompts =
            world.prompts.into_iter().map(|prompt| Prompt { place: prompt.place - mark.inputs, ..prompt }).collect();
        self.chance_request = world.chance_request;
        self.sealed_from = world.sealed_from.map(|from| from - mark.inputs);
        let is_same_step =
            world.state.open_step().is_some() && world.state.open_steps_begun == self.state.open_steps_begun;
        self.state = world.state.into();
        self.review_drafts(is_same_step);
    }

    fn replace_inputs(&mut self, from: usize, inputs: Vec<Input>) {
        for seat in inputs.iter().filter_map(answering) {
            self.answered[seat] += 1;
            self.step_answers += 1;
        }
        for seat in self.inputs.splice(from.., inputs).filter_map(|input| answering(&input)) {
            self.answered[seat] -= 1;
            self.step_answers -= 1;
        }
    }

    /// How many of the log's entries are past changing, short of an undo.
    pub(super) fn fixed_log(&self) -> usize {
        self.log_at_questions.iter().map(|(_, length)| *length).min().unwrap_or(self.settled.1)
    }

    pub(crate) fn step_inputs(&self) -> &[Input] {
        &self.inputs[self.settled.0..]
    }

    /// How many answers a seat has given.
    pub(crate) fn answered(&self, seat: usize) -> usize {
        self.answered[seat]
    }

    fn add(&mut self, place: usize, input: Input) -> Result<(), Refusal> {
        let attempt = self.attempt_with(place, input)?;
        self.accept(attempt);
        Ok(())
    }

    /// The rules being played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The questions that wait, at most one for each seat. Show each only to its own seat.
    pub fn prompts(&self) -> &[Prompt] {
        &self.prompts
    }

    /// The question that waits for a seat.
    pub fn prompt(&self, seat: usize) -> Option<&Prompt> {
        self.prompts.iter().find(|prompt| prompt.seat == seat)
    }

    /// The chance event that waits, in a game set up with `ask_chance`.
    pub fn chance_request(&self) -> Option<&ChanceRequest> {
        self.chance_request.as_ref()
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.state.outcome.as_ref()
    }

    /// Every input so far, secret ones too.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// A fingerprint of the inputs and the result.
    pub fn digest(&self) -> String {
        format!("{:016x}", digest(&self.inputs, self.outcome()))
    }

    /// Answers a seat's prompt with a choice's name, and plays on to the next prompts.
    pub fn answer(&mut self, seat: usize, choice: &str) -> Result<(), Refusal> {
        let place = self.check_choice(seat, choice)?;
        let (news, position) = (self.state.news, self.settled.0 + place);
        let is_plain = !self.is_between_actions();
        if is_plain {
            self.add(place, Input::Answer { seat, answer: choice.into() })?;
        } else {
            self.extend_draft(seat, choice)?;
        }
        self.count_answer(seat, choice);
        if self.undoable.0 != seat || self.state.news != news {
            self.undoable = (seat, Vec::new());
        }
        if self.state.news == news && self.inputs.len() > position && self.outcome().is_none() {
            self.undoable.1.push(position);
        }
        Ok(())
    }

    /// As [`answer`](Self::answer), for the prompt with this [`number`](Prompt::number). Sent twice, it counts once.
    pub fn answer_numbered(&mut self, seat: usize, number: u32, choice: &str) -> Result<(), Refusal> {
        match self.drafts.get(seat) {
            Some(draft) if draft.last_answer == Some((number, choice.into())) => Ok(()),
            Some(draft) if draft.number != number => Err(Refusal::Illegal(
                draft.lapsed.clone().unwrap_or_else(|| "that question is no longer being asked".into()),
            )),
            _ => self.answer(seat, choice),
        }
    }

    fn check_choice(&self, seat: usize, choice: &str) -> Result<usize, Refusal> {
        let prompt =
            self.prompt(seat).ok_or_else(|| Refusal::Illegal("this seat is not being asked anything".into()))?;
        if prompt.choices.iter().any(|legal| legal.name == choice) {
            return Ok(prompt.place);
        }
        let reason = prompt
            .forbidden
            .iter()
            .find(|forbidden| forbidden.name == choice)
            .map(|forbidden| forbidden.reason.clone());
        Err(Refusal::Illegal(
            reason
                .or_else(|| self.drafts[seat].lapsed.clone())
                .unwrap_or_else(|| format!("`{choice}` is not one of the choices now")),
        ))
    }

    /// Gives the waiting chance event its outcome, by name.
    pub fn supply(&mut self, outcome: &str) -> Result<(), Refusal> {
        let request =
            self.chance_request.as_ref().ok_or_else(|| Refusal::Illegal("nothing is left to chance now".into()))?;
        self.add(
            self.step_inputs().len(),
            Input::Chance { chance: SmolStr::new(&request.label), outcome: outcome.into() },
        )?;
        self.undoable.1.clear();
        Ok(())
    }

    /// The name and length in seconds of the timer that is running. Whoever hosts a live game keeps the clock.
    pub fn timer(&self) -> Option<(&str, u32)> {
        let (frame, timer) = (self.state.frames.last()?, self.state.open_step()?.timer.as_ref()?);
        let StepKind::Open(step) = &self.rules.game.phases[frame.phase].steps[frame.step].kind else { return None };
        Some((name_at(&step.timers, timer.index), timer.seconds))
    }

    /// Records that the timer has run out. It is refused while an action holds the table.
    pub fn expire_timer(&mut self) -> Result<(), Refusal> {
        let (timer, _) = self
            .timer()
            .filter(|_| self.is_between_actions())
            .ok_or_else(|| Refusal::Illegal("no timer can run out now".into()))?;
        self.add(0, Input::Timer { timer: timer.into() })?;
        self.undoable.1.clear();
        Ok(())
    }

    /// Takes back the seat's last answer, if nobody has learnt anything or acted since.
    pub fn undo(&mut self, seat: usize) -> Result<(), Refusal> {
        if self.prompt(seat).is_some_and(|prompt| prompt.can_withdraw) {
            return self.withdraw(seat);
        }
        let (last_seat, mut positions) = self.undoable.clone();
        let refusal = || {
            Refusal::Illegal("there is nothing to undo: something new has been seen, or somebody else has acted".into())
        };
        let position = positions.pop().filter(|_| last_seat == seat).ok_or_else(refusal)?;
        // Later answers are other seats' sealed ones, or the rest of this seat's action.
        let kept = self.inputs.iter().enumerate().filter(|(place, input)| {
            *place < position || matches!(input, Input::Answer { seat: other, .. } if *other != seat)
        });
        let earlier = Self::start(
            &self.rules,
            self.setup,
            self.director.clone(),
            self.origin.clone(),
            kept.map(|(_, input)| input.clone()).collect(),
        )?;
        self.go_back_to(earlier);
        self.undoable = (seat, positions);
        Ok(())
    }

    /// Becomes an earlier position. A prompt that is no longer the same gets a new number, so that a late answer is refused.
    pub(crate) fn go_back_to(&mut self, earlier: Self) {
        let later = std::mem::replace(self, earlier);
        self.drafts.clone_from(&later.drafts);
        self.drafts.resize(self.rules.game.players(), Draft::default());
        self.review_drafts(
            self.state.open_step().is_some() && self.state.open_steps_begun == later.state.open_steps_begun,
        );
        for seat in 0..self.drafts.len() {
            if self.prompt(seat) != later.prompt(seat) {
                self.drafts[seat].renumber();
            }
        }
        self.list_prompts();
    }

    /// Whether [`undo`](Self::undo) has an answer of this seat's to take back.
    pub fn can_undo(&self, seat: usize) -> bool {
        self.undoable.0 == seat && !self.undoable.1.is_empty()
            || self.prompt(seat).is_some_and(|prompt| prompt.can_withdraw)
    }
}
