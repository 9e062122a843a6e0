//! A state with its rules, inputs and log: everything that a running script can touch.

use std::cell::RefCell;
use std::sync::Arc;

use super::log::Lately;
use super::{ChanceRequest, Entry, Film, Listings, PhaseFrame, Probe, Prompt, Reads, State, Tape, Usage};
use crate::definition::Definition;
use crate::dice::DiceError;
use crate::value::{Card, Seat, Text};

/// Why an operation did not finish.
#[derive(Debug)]
pub(crate) enum Interrupt {
    /// It needs an input that has not come yet.
    Waiting,
    /// The next recorded input is not one that the rules allow here.
    Misfit(String),
    Error(Text),
}

impl From<String> for Interrupt {
    fn from(message: String) -> Self {
        Self::Error(message.into())
    }
}

impl From<DiceError> for Interrupt {
    fn from(error: DiceError) -> Self {
        error.message.into()
    }
}

/// What the running script may do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Access {
    Full,
    /// Only read, and ask this seat.
    Sealed(Seat),
    /// Only read, until this seat has answered a question.
    AskFirst(Seat),
    /// Only read, and add to the log.
    Narrate,
    /// Only read. It says what kind of script this is.
    Read(&'static str),
}

/// The step that has taken the most answers in one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LongestStep {
    pub answers: usize,
    pub phase: usize,
    pub step: usize,
}

pub(crate) struct World {
    pub game: Arc<Definition>,
    pub state: State,
    pub tape: Tape,
    /// `None` when nobody will read it.
    pub log: Option<Vec<Entry>>,
    /// The log starts when the answer at this place on the tape is taken. What comes before has been worded already.
    pub log_from: Option<usize>,
    /// For each waiting question, its place on the tape and the length of the log there.
    pub log_at_questions: Vec<(usize, usize)>,
    /// The dice that the next entry will tell of.
    pub thrown: Vec<i64>,
    pub lately: Lately,
    /// The memory that the log has taken since this was last cleared.
    pub log_bytes: isize,
    /// `None` unless somebody wants to know what the rules read.
    pub reads: Option<Box<RefCell<Reads>>>,
    pub probe: Option<Box<Probe>>,
    /// `None` unless somebody is to be shown each change in turn.
    pub film: Option<Box<Film>>,
    pub listings: Listings,
    pub access: Access,
    /// Whether anything has changed since this was last cleared.
    pub wrote: bool,
    /// Something has changed since the invariants were last checked.
    pub is_unchecked: bool,
    /// Goes up at every change, so that what is worked out from the state can be kept until then.
    pub changes: u64,
    /// How many of those were only to the frames.
    pub frame_changes: u64,
    /// As `changes`, for those that can put an effect in force or end one, apart from adding something lasting.
    pub effect_changes: u64,
    /// Open steps take actions as they arrive, and not in rotation.
    pub live: bool,
    pub prompts: Vec<Prompt>,
    pub chance_request: Option<ChanceRequest>,
    /// If sealed parts are waiting, where their answers begin on the tape.
    pub sealed_from: Option<usize>,
    /// Whether any tick has been completed.
    pub has_moved: bool,
    /// How many answers have been taken.
    pub answers: usize,
    pub longest_step: LongestStep,
    /// Between the last input and the end of the run.
    pub fuel_spent: u64,
    /// Kept only for a simulation.
    pub usage: Option<Box<Usage>>,
    /// While effects are traced, the lines of this step that would otherwise repeat at every reading of a value.
    pub traced: Option<Vec<String>>,
    /// During an event that hooks look back on, the cards that have left play and still have their values.
    pub remembered: Option<Vec<Card>>,
}

impl World {
    pub fn new(game: Arc<Definition>, state: State) -> Self {
        let (tape, prompts) = Default::default();
        Self {
            game,
            state,
            tape,
            log: None,
            log_from: None,
            log_at_questions: Vec::new(),
            thrown: Vec::new(),
            lately: Lately::default(),
            log_bytes: 0,
            reads: None,
            probe: None,
            film: None,
            listings: Listings::default(),
            access: Access::Full,
            wrote: false,
            is_unchecked: true,
            changes: 0,
            frame_changes: 0,
            effect_changes: 0,
            live: false,
            prompts,
            chance_request: None,
            sealed_from: None,
            has_moved: false,
            answers: 0,
            longest_step: Default::default(),
            fuel_spent: 0,
            usage: None,
            traced: None,
            remembered: None,
        }
    }

    /// Has scripts narrate and word their endings as if for a log, but keeps none.
    pub fn narrate_unlogged(&mut self) {
        self.log_from = Some(usize::MAX);
    }

    /// Leaves all chance from here on to a seed.
    pub fn set_seed(&mut self, seed: u64) {
        (self.tape.seed, self.state.order_key) = (Some(seed), seed);
    }

    /// For the changes that the engine makes of its own accord. Scripts go through a [`Writer`](super::Writer).
    pub fn state_mut(&mut self) -> &mut State {
        self.changes += 1;
        self.effect_changes += 1;
        &mut self.state
    }

    /// Leaves the innermost phase.
    #[inline]
    pub fn pop_frame(&mut self) {
        let left = self.frames_mut().pop().filter(|frame| self.game.phases[frame.phase].repeats());
        if let Some(frame) = left.filter(|_| self.state.round(&self.game) == 0) {
            self.state.past_rounds = frame.pass;
            self.changes += 1;
        }
    }

    /// For moving play on.
    #[inline]
    pub fn frames_mut(&mut self) -> &mut Vec<PhaseFrame> {
        self.changes += 1;
        self.frame_changes += 1;
        &mut self.state.frames
    }

    /// Goes up at every change to anything but the frames.
    pub fn writes(&self) -> u64 {
        self.changes - self.frame_changes
    }
}
