//! Runs the machine from a state until the game ends or has to wait.

use super::machine::{self, Director};
use super::rules::Rules;
use crate::files::{Problem, Problems};
use crate::language::ErrorKind;
use crate::mechanics::{Exit, Fallible, Fault, MOST_INPUTS, Pilot, Play, explain, snippets};
use crate::state::{self, Input, LongestStep, Stage, State, World};

/// So that steps which run no script cannot go on for ever either.
const TICK_FUEL: usize = 16;
/// If the fuel runs out after so many ticks with no answer, the flow is at fault, and not the script that was running.
const MANY_TICKS: usize = 10_000;

#[derive(Debug)]
pub(crate) enum Failure {
    Script(Box<Problem>),
    /// The input at this place is not one that the rules allow.
    Misfit {
        at: usize,
        reason: String,
    },
}

impl Failure {
    /// For a run that was made to fail in order to find a line: a problem at that line, if it did fail there.
    pub fn place_for(failure: Option<Self>, message: String) -> Problem {
        let Some(Self::Script(mut problem)) = failure else { return Problem::new(message) };
        problem.message = message;
        *problem
    }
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
#[derive(Debug, Clone, Default)]
pub(super) struct Mark {
    /// Meaningless unless `has_moved`.
    pub state: State,
    pub inputs: usize,
    pub log: usize,
    /// Whether any earlier tick was completed.
    pub has_moved: bool,
    /// Of the state it is to keep only the frames, and those only before a tick that is likely to ask.
    pub is_of_frames_alone: bool,
    /// If it has kept them, how often anything else had changed.
    pub writes: Option<u64>,
}

pub(crate) struct Driver<'a> {
    pub rules: &'a Rules,
    pub director: &'a Director,
}

impl Driver<'_> {
    /// Plays on with no way back, for a pilot that answers everything.
    pub fn straight(self, world: &mut World, pilot: Option<&mut dyn Pilot>) -> Result<(), Failure> {
        self.advance(world, pilot, None)
    }

    pub(super) fn marking(self, world: &mut World, pilot: Option<&mut dyn Pilot>) -> Result<Mark, Failure> {
        let mut mark = Mark::default();
        self.advance(world, pilot, Some(&mut mark))?;
        Ok(mark)
    }

    pub(super) fn advance(
        self,
        world: &mut World,
        pilot: Option<&mut dyn Pilot>,
        mark: Option<&mut Mark>,
    ) -> Result<(), Failure> {
        let work = |play: &mut Play| {
            let ran = ticks(play, self.director, mark);
            play.world().fuel_spent = play.meter.spent();
            ran
        };
        let ran = self.rules.with_runtime(|runtime| runtime.enter(world, pilot, work));
        let at = world.tape.cursor;
        match ran {
            Err(Fault::Error(error)) => Err(Failure::Script(
                explain(&self.rules.book, &world.state, &error, self.director.script.as_ref()).into(),
            )),
            Err(Fault::Exit(Exit::Misfit(reason))) => Err(Failure::Misfit { at, reason: reason.into() }),
            _ if world.tape.peek().is_some() => Err(Failure::Misfit { at, reason: "nothing is waiting for it".into() }),
            _ => Ok(()),
        }
    }
}

fn ticks(play: &mut Play, director: &Director, mut mark: Option<&mut Mark>) -> Fallible<()> {
    let mut unanswered = 0;
    loop {
        let world = play.world();
        world.break_log();
        world.take_still();
        if director.trace {
            world.traced = Some(Vec::new());
        }
        if let Some(mark) = &mut mark {
            if mark.is_of_frames_alone {
                mark.writes = (world.has_moved && machine::is_likely_to_ask(world)).then(|| {
                    mark.state.frames.clone_from(&world.state.frames);
                    world.writes()
                });
            } else if world.has_moved {
                mark.state.clone_from(&world.state);
            }
            let logged = world.log_length();
            (mark.inputs, mark.log, mark.has_moved) = (world.tape.cursor, logged, world.has_moved);
        }
        let step = world.state.frames.last().map(|frame| (frame.phase, frame.step));
        let is_paused =
            || step == director.pause_at && world.state.frames.last().is_some_and(|frame| frame.stage == Stage::Before);
        if world.state.outcome.is_some() || world.has_moved && (director.script.is_some() || is_paused()) {
            return Ok(());
        }
        let (answers_before, inputs_before, is_replaying) =
            (world.answers, world.tape.cursor, world.tape.peek().is_some());
        if is_replaying {
            // When this tick was played, the memory of the earlier ones was not in the count.
            world.log_bytes = 0;
            play.meter.forgive_all();
        }
        match tick(play, director) {
            Err(Fault::Error(error)) if matches!(error.kind, ErrorKind::TooLong) && unanswered > MANY_TICKS => {
                return Err(endless());
            }
            ticked => ticked?,
        }
        let world = play.world();
        world.has_moved = true;
        let answers = world.answers - answers_before;
        unanswered = if answers == 0 { unanswered + 1 } else { 0 };
        if let Some((phase, step)) = step.filter(|_| answers > world.longest_step.answers) {
            world.longest_step = LongestStep { answers, phase, step };
        }
        if world.tape.earlier + world.tape.cursor > MOST_INPUTS {
            return Err(endless());
        }
        // A timer, or a referee's die, began a new allowance when it came.
        if is_replaying && world.tape.cursor > inputs_before && answers == 0 {
            play.meter.refuel()?;
        }
        if play.meter.pay(TICK_FUEL).is_err() {
            return Err(endless());
        }
        if play.with_pilot(|pilot, play| pilot.stops_after_tick(play.world())) == Some(true) {
            return Ok(());
        }
    }
}

#[inline]
fn tick(play: &mut Play, director: &Director) -> Fallible<()> {
    match &director.script {
        Some(script) => {
            let ran = script.run(play).map(drop);
            machine::absorb_stop(play, ran)?;
        }
        None => machine::tick(play)?,
    }
    // Marking a seat ready, and the like, changes nothing that they could be about.
    if director.check_invariants && std::mem::take(&mut play.world().is_unchecked) {
        play.apart(check_invariants)?;
    }
    Ok(())
}

fn endless() -> Fault {
    "the game goes on without end: check what stops its repeating phases and its `next` functions".into()
}

fn check_invariants(play: &mut Play) -> Fallible<()> {
    for (name, invariant) in &play.game().invariants {
        if !snippets::holds(play, *invariant, &[])? {
            return Err(snippets::bad_result(play, *invariant, format!("the invariant `{name}` is broken")));
        }
    }
    Ok(())
}

/// A fingerprint of a game's inputs and result.
pub(crate) fn digest<'a>(inputs: impl IntoIterator<Item = &'a Input>, outcome: Option<&state::Outcome>) -> u64 {
    let inputs = inputs.into_iter();
    let mut bytes = Vec::with_capacity(16 * (1 + inputs.size_hint().0));
    for input in inputs {
        let name = match input {
            Input::Answer { seat, answer } => {
                bytes.push(*seat as u8);
                answer
            }
            Input::Chance { chance, outcome } => {
                bytes.push(b'c');
                bytes.extend_from_slice(chance.as_bytes());
                outcome
            }
            Input::Timer { timer } => {
                bytes.push(b't');
                timer
            }
        };
        bytes.push(0xff);
        bytes.extend_from_slice(name.as_bytes());
        bytes.push(0xff);
    }
    bytes.extend(outcome.into_iter().flat_map(|outcome| {
        [if outcome.lost { b'l' } else { b'o' }, outcome.capped.into()]
            .into_iter()
            .chain(outcome.winners.iter().map(|seat| *seat as u8))
    }));
    xxhash_rust::xxh3::xxh3_64(&bytes)
}
