//! The sequence of play: phases, their steps, and the actions of open steps.

pub(super) mod read;

use crate::files::{Code, SourceSpan, suggest};
use indexmap::IndexMap;

/// The phase that play starts in.
pub(crate) const ROOT_PHASE: &str = "game";
/// What caps a repeating phase that states no limit.
const USUAL_LIMIT: u32 = 10_000;

#[derive(Debug)]
pub(crate) struct Phase {
    /// If given, each pass is announced in the log.
    pub label: Option<String>,
    pub steps: Vec<Step>,
    /// How many passes it makes; `None` if it goes on until something ends it.
    pub times: Option<u32>,
    /// Tested before each pass.
    pub as_long_as: Option<Code>,
    /// Tested after each pass.
    pub until: Option<Code>,
    pub stated_limit: Option<u32>,
    pub at_limit: Option<Code>,
    pub origin: SourceSpan,
}

impl Phase {
    pub fn repeats(&self) -> bool {
        self.times != Some(1)
    }

    pub fn limit(&self) -> u32 {
        self.stated_limit.or(self.times).unwrap_or(USUAL_LIMIT)
    }
}

#[derive(Debug)]
pub(crate) struct Step {
    pub name: String,
    pub when: Option<Code>,
    pub kind: StepKind,
    pub origin: SourceSpan,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Body {
    Run(Code),
    Phase(usize),
}

#[derive(Debug)]
pub(crate) enum StepKind {
    Table(Body),
    InTurn { body: Body, who: Option<Code>, next: Option<Code>, skip: Option<Code> },
    Sealed { run: Code, then: Option<Code>, who: Option<Code> },
    Open(OpenStep),
}

#[derive(Debug)]
pub(crate) struct OpenStep {
    pub prompt: String,
    pub who: Option<Code>,
    /// Those that a seat chooses among.
    pub actions: Vec<usize>,
    /// The most actions that one seat may take.
    pub limit: u32,
    /// A seat can mark itself ready only while this holds, or once it has reached the limit.
    pub ready_when: Option<Code>,
    /// Why it cannot, in a player's words.
    pub not_ready: Option<String>,
    /// What runs when each timer expires.
    pub timers: IndexMap<String, Code>,
    /// The timer that does not wait for answers, by its place.
    pub deadline: Option<usize>,
    /// How many seconds a person has for a question that holds up a live table.
    pub patience: Option<u32>,
    /// A seat takes the first of these whose `when` holds, and has no say in it.
    pub forced_actions: Vec<usize>,
}

/// What `confirm = true` asks.
pub(crate) const ARE_YOU_SURE: &str = "Are you sure?";

#[derive(Debug)]
pub(crate) struct Action {
    pub label: String,
    pub about: String,
    /// What a person is asked before taking it.
    pub confirm: Option<String>,
    pub run: Code,
    pub when: Option<Code>,
    /// A seat that is ready may take it, and stays ready.
    pub while_ready: bool,
    /// Gives a reason to show it barred, or nothing.
    pub why_not: Option<Code>,
    /// Gives what it can be done to. Each of those is a choice of its own.
    pub targets: Option<Code>,
    pub forced: bool,
}

impl StepKind {
    /// As a file's `kind` writes it.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Table(_) => "table",
            Self::InTurn { .. } => "in-turn",
            Self::Sealed { .. } => "sealed",
            Self::Open(_) => "open",
        }
    }
}

impl Step {
    pub fn inner_phase(&self) -> Option<usize> {
        match self.kind {
            StepKind::Table(Body::Phase(phase)) | StepKind::InTurn { body: Body::Phase(phase), .. } => Some(phase),
            _ => None,
        }
    }
}

/// Finds `phase` or `phase.step`, as the index of each.
pub(crate) fn find_step(phases: &IndexMap<String, Phase>, path: &str) -> Result<(usize, usize), String> {
    let (phase, step) = path.split_once('.').map_or((path, None), |(phase, step)| (phase, Some(step)));
    let (place, _, found) = phases
        .get_full(phase)
        .ok_or_else(|| format!("there is no phase `{phase}`: {}", suggest(phase, phases.keys())))?;
    let Some(step) = step else { return Ok((place, 0)) };
    let names = found.steps.iter().map(|step| &step.name);
    let step = names
        .clone()
        .position(|name| name == step)
        .ok_or_else(|| format!("`{phase}` has no step `{step}`: {}", suggest(step, names)))?;
    Ok((place, step))
}
