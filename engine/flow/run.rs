//! Runs the machine from a state until the game ends or has to wait.

use std::cell::RefCell;
use std::rc::Rc;

use super::machine::{Director, Machine};
use super::rules::Rules;
use crate::definition::{Problem, Problems};
use crate::script::{Call, Exit, Fault, Outcome, Pilot, Runtime};
use crate::state::{self, Input, Stage, State, World};

/// In operations, so that steps which run no script cannot go on for ever either.
const TICK_COST: i64 = 16;
pub(super) const MOST_INPUTS: usize = 200_000;

#[derive(Debug)]
pub(crate) enum Failure {
    Script(Box<Problem>),
    /// The input at this place is not one that the rules allow.
    Misfit {
        at: usize,
        reason: String,
    },
}

impl From<Failure> for Problems {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Script(problem) => (*problem).into(),
            Failure::Misfit { at, reason } => {
                Problem::new(format!("input {} does not fit the rules: {reason}", at + 1)).into()
            }
        }
    }
}

/// The start of the tick that has to wait.
pub(super) struct Mark {
    pub state: State,
    pub inputs: usize,
    pub log: usize,
    /// Whether any earlier tick was completed.
    pub has_moved: bool,
}

pub(crate) struct Run<'a> {
    pub rules: &'a Rules,
    pub director: &'a Director,
    pub pilot: Option<Rc<RefCell<dyn Pilot>>>,
}

impl Run<'_> {
    /// Plays on with no way back, for a pilot that answers everything.
    pub fn straight(self, world: &mut World) -> Result<(), Failure> {
        self.advance(world, None)
    }

    pub(super) fn marking(self, world: &mut World) -> Result<Mark, Failure> {
        let mut mark = Mark { state: State::default(), inputs: 0, log: 0, has_moved: false };
        self.advance(world, Some(&mut mark))?;
        Ok(mark)
    }

    fn advance(self, world: &mut World, mark: Option<&mut Mark>) -> Result<(), Failure> {
        let director = self.director;
        self.rules.with_runtime(|runtime| {
            runtime.enter(world, self.pilot, |call| {
                let outcome = ticks(runtime, call, director, mark);
                let at = call.world().tape.cursor;
                let is_left_over = call.world().tape.peek().is_some();
                match outcome {
                    Err(Fault::Error(error)) => {
                        Err(Failure::Script(runtime.explain(&error, director.script.as_ref()).into()))
                    }
                    Err(Fault::Exit(Exit::Misfit(reason))) => Err(Failure::Misfit { at, reason }),
                    _ if is_left_over => Err(Failure::Misfit { at, reason: "nothing is waiting for it".into() }),
                    _ => Ok(()),
                }
            })
        })
    }
}

fn ticks(runtime: &Runtime, call: Call, director: &Director, mut mark: Option<&mut Mark>) -> Outcome<()> {
    let (machine, mut has_moved) = (Machine(call), false);
    loop {
        let inputs = {
            let mut world = call.world();
            world.log_settled = world.log.as_ref().map_or(0, Vec::len);
            world.traced = director.trace.then(Vec::new);
            if let Some(mark) = &mut mark {
                mark.state.clone_from(&world.state);
                (mark.inputs, mark.log, mark.has_moved) = (world.tape.cursor, world.log_settled, has_moved);
            }
            let is_paused = world.state.frames.last().is_some_and(|frame| {
                frame.stage == Stage::Before && Some((frame.phase, frame.step)) == director.pause_at
            });
            if world.state.outcome.is_some() || has_moved && (is_paused || director.script.is_some()) {
                return Ok(());
            }
            world.tape.cursor
        };
        match &director.script {
            Some(script) => machine.absorb_stop(runtime.run(call, script).map(drop))?,
            None => machine.tick()?,
        }
        has_moved = true;
        // Marking a seat ready, and the like, changes nothing that they could be about.
        if director.check_invariants && std::mem::take(&mut call.world().is_unchecked) {
            call.host.meter.apart(|| check_invariants(call))?;
        }
        let is_answered = {
            let tape = &call.world().tape;
            tape.inputs[inputs..tape.cursor].iter().any(|input| matches!(input, Input::Answer { .. }))
        };
        if is_answered {
            call.refuel();
        }
        call.host.meter.spend(TICK_COST);
        if call.host.meter.objection().is_some() || inputs > MOST_INPUTS {
            return Err(
                "the game goes on without end: check what stops its repeating phases and its `next` functions".into()
            );
        }
    }
}

fn check_invariants(call: Call) -> Outcome<()> {
    for (name, invariant) in &call.game().invariants {
        if !call.holds(*invariant, [])? {
            return Err(call.bad_result(*invariant, &format!("the invariant `{name}` is broken")));
        }
    }
    Ok(())
}

/// A fingerprint of a game's inputs and result.
pub(crate) fn digest<'a>(inputs: impl IntoIterator<Item = &'a Input>, outcome: Option<&state::Outcome>) -> u64 {
    let mut bytes = Vec::new();
    for input in inputs {
        let (tag, label, name) = match input {
            Input::Answer { seat, answer } => (*seat as u8, "", answer),
            Input::Chance { chance, outcome } => (b'c', chance.as_str(), outcome),
            Input::Timer { timer } => (b't', "", timer),
        };
        bytes.push(tag);
        for text in [label, name] {
            bytes.extend_from_slice(text.as_bytes());
            bytes.push(0xff);
        }
    }
    bytes.extend(outcome.into_iter().flat_map(|outcome| {
        [b'o', outcome.capped.into()].into_iter().chain(outcome.winners.iter().map(|seat| *seat as u8))
    }));
    xxhash_rust::xxh3::xxh3_64(&bytes)
}
