//! A state with its rules, inputs and log: everything that a running script can touch.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ChanceRequest, Entry, Prompt, State, Tape, Usage};
use crate::definition::{Definition, Holder, Seat, Value};
use crate::dice::DiceError;

/// Why an operation did not finish.
#[derive(Debug)]
pub(crate) enum Interrupt {
    /// It needs an input that has not come yet.
    Waiting,
    /// The next recorded input is not one that the rules allow here.
    Misfit(String),
    Error(String),
}

impl From<String> for Interrupt {
    fn from(message: String) -> Self {
        Self::Error(message)
    }
}

impl From<DiceError> for Interrupt {
    fn from(error: DiceError) -> Self {
        Self::Error(error.message)
    }
}

/// What the running script may do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Access {
    Full,
    /// Only read, and ask this seat.
    Sealed(Seat),
    /// Only read. It says what kind of script this is.
    Read(&'static str),
}

pub(crate) struct World {
    pub game: Arc<Definition>,
    pub state: State,
    pub tape: Tape,
    /// `None` when nobody will read it.
    pub log: Option<Vec<Entry>>,
    /// The dice that the next entry will tell of.
    pub thrown: Vec<i64>,
    /// Entries before this belong to earlier steps, and no longer change.
    pub log_settled: usize,
    pub access: Access,
    /// Whether anything has changed since this was last cleared.
    pub wrote: bool,
    /// Something has changed since the invariants were last checked.
    pub is_unchecked: bool,
    /// Derived values, kept until the state next changes. The key ends with the layers taken in, and whether cancelling is ignored.
    pub derived: FxHashMap<(Holder, usize, usize, bool), Value>,
    /// Open steps take actions as they arrive, and not in rotation.
    pub live: bool,
    pub prompts: Vec<Prompt>,
    pub chance_request: Option<ChanceRequest>,
    /// If sealed parts are waiting, where their answers begin on the tape.
    pub sealed_from: Option<usize>,
    /// Kept only for a simulation.
    pub usage: Option<Box<Usage>>,
    /// While effects are traced, the lines of this step that would otherwise repeat at every reading of a value.
    pub traced: Option<Vec<String>>,
}

impl World {
    pub fn new(game: Arc<Definition>, state: State) -> Self {
        let (tape, prompts) = Default::default();
        Self {
            game,
            state,
            tape,
            log: None,
            thrown: Vec::new(),
            log_settled: 0,
            access: Access::Full,
            wrote: false,
            is_unchecked: true,
            derived: FxHashMap::default(),
            live: false,
            prompts,
            chance_request: None,
            sealed_from: None,
            usage: None,
            traced: None,
        }
    }

    /// For the changes that the engine makes of its own accord.
    pub fn state_mut(&mut self) -> &mut State {
        self.derived.clear();
        &mut self.state
    }

    /// Every change asks here first.
    pub fn write(&mut self) -> Result<(), Interrupt> {
        self.derived.clear();
        self.is_unchecked = true;
        self.speak()
    }

    /// A log line or a measure asks here, since no rule can read it back.
    pub fn speak(&mut self) -> Result<(), Interrupt> {
        match self.access {
            Access::Full => self.wrote = true,
            Access::Sealed(_) => {
                let advice = "return what was chosen, and act on it in `then`";
                return Err(format!(
                    "a sealed part may only ask its own seat: it cannot change, roll or log anything; {advice}"
                )
                .into());
            }
            Access::Read(what) => {
                return Err(format!("{what} may only read: it cannot change, roll, log or ask anything").into());
            }
        }
        Ok(())
    }
}
