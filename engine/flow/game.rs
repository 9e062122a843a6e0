//! A game in progress: the state at the start of the current step, and the inputs since.

use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;

use super::drafts::Draft;
use super::driver::{Failure, digest};
use super::machine::Director;
use super::paused::Paused;
use super::retell::Memory;
use super::rules::Rules;
use super::undo::Undoable;
use crate::files::{Problem, Problems};
use crate::state::{ChanceRequest, Entry, Input, Outcome, Prompt, State};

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
    pub(super) origin: Arc<State>,
    /// The state when the current step began.
    pub(crate) snapshot: Arc<State>,
    /// The state as the waiting script has left it.
    pub(crate) state: Arc<State>,
    pub(super) inputs: Vec<Input>,
    /// How many inputs and log entries come before the snapshot.
    pub(super) settled: (usize, usize),
    /// How many of the inputs are each seat's answers, and how many of the current step's are anybody's.
    pub(super) answered: Vec<usize>,
    pub(super) step_answers: usize,
    pub(super) log: Vec<Entry>,
    /// For each question that waits, its place among the inputs and how long the log was there.
    pub(super) log_at_questions: Vec<(usize, usize)>,
    /// Between the actions of an open step, what the step itself asks. A seat's draft stands in front of it.
    pub(super) menus: Vec<Prompt>,
    pub(super) prompts: Arc<[Prompt]>,
    /// If a sealed question waits, where its answers begin among the step's inputs.
    pub(super) sealed_from: Option<usize>,
    pub(super) chance_request: Option<ChanceRequest>,
    pub(super) drafts: Vec<Draft>,
    pub(super) undoable: Undoable,
    pub(super) memory: Memory,
    pub(super) paused: Paused,
    /// What the rules spent after the last input. It is not known in a step that is paused.
    pub(crate) fuel_spent: u64,
}

impl Game {
    /// Starts a game and plays to its first prompt.
    pub fn new(rules: &Rules, setup: Setup) -> Result<Self, Problems> {
        let director = Director { checks_order: setup.ask_chance, ..Director::default() };
        Ok(Self::start(rules, setup, director.into(), rules.start.clone(), Vec::new())?)
    }

    pub(crate) fn start(
        rules: &Rules,
        setup: Setup,
        director: Arc<Director>,
        mut state: Arc<State>,
        inputs: Vec<Input>,
    ) -> Result<Self, Failure> {
        if !director.is_imagined {
            Arc::make_mut(&mut state).order_key = setup.seed;
        }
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
            menus: Vec::new(),
            prompts: Arc::default(),
            sealed_from: None,
            chance_request: None,
            drafts: vec![Draft::default(); rules.game.players()],
            undoable: Undoable::default(),
            memory: Memory::default(),
            paused: Paused::default(),
            fuel_spent: 0,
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

    pub(crate) fn step_inputs(&self) -> &[Input] {
        &self.inputs[self.settled.0..]
    }

    /// How many answers a seat has given.
    pub(crate) fn answered(&self, seat: usize) -> usize {
        self.answered[seat]
    }

    pub(super) fn add(&mut self, place: usize, input: Input) -> Result<(), Refusal> {
        let attempt = self.attempt_with(place, input)?;
        self.accept(attempt);
        Ok(())
    }

    /// The rules being played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How it was set up. The seed tells every card to come.
    pub fn setup(&self) -> Setup {
        self.setup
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
        let (news, position, step) = (self.state.news, self.settled.0 + place, self.step_start());
        let is_plain = !self.is_between_actions();
        if is_plain {
            self.add(place, Input::Answer { seat, answer: choice.into() })?;
        } else {
            self.extend_draft(seat, choice)?;
        }
        self.count_answer(seat, choice);
        self.note_undoable(seat, position, step, self.state.news != news);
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
        self.undoable = Undoable::default();
        Ok(())
    }

    /// Drops the inputs and the log from before the current step, and gives that part of the log. The game is then cheap
    /// to copy however long it has been, but it can no longer be saved, undone or retold.
    pub(crate) fn forget_past(&mut self) -> Vec<Entry> {
        let (inputs, logged) = std::mem::take(&mut self.settled);
        self.inputs.drain(..inputs);
        self.log_at_questions
            .iter_mut()
            .for_each(|(place, length)| (*place, *length) = (*place - inputs, *length - logged));
        (self.origin, self.undoable) = (self.snapshot.clone(), Undoable::default());
        self.log.drain(..logged).collect()
    }

    /// The part of the log that has not been forgotten.
    pub(crate) fn entries(&self) -> &[Entry] {
        &self.log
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
}
