//! Walks the phases and steps, one small tick at a time. A tick that must wait is run again from its start.

use std::collections::VecDeque;

use super::open;
use crate::definition::{Body, Definition, Phase, ROOT_PHASE, Step, StepKind};
use crate::files::Code;
use crate::mechanics::{self, Exit, Fallible, Fault, Play, Scope, Script, snippets};
use crate::state::{self, Audience, Level, PhaseFrame, Stage, State, World};
use crate::value::{Holder, Value};

/// How a test or the fuzzer steers a game.
#[derive(Debug, Clone, Default)]
pub(crate) struct Director {
    /// Played in place of the flow.
    pub script: Option<Script>,
    /// Play pauses just before this phase and step.
    pub pause_at: Option<(usize, usize)>,
    pub check_invariants: bool,
    /// The log tells everybody which effects fire, secret ones too.
    pub trace: bool,
    /// All chance is to be asked for, so the order in which a script lists a shuffled zone must not matter.
    pub checks_order: bool,
    /// The game starts from a sample, whose shuffled zones are already in an order of their own.
    pub is_imagined: bool,
}

/// Puts play just before a step, in the given pass of the outermost repeating phase, within `actor`'s turn if that is needed or given.
pub(crate) fn jump_to(
    game: &Definition,
    state: &mut State,
    (phase, step): (usize, usize),
    round: u32,
    actor: Option<Holder>,
) -> Result<(), String> {
    let mut frames = vec![PhaseFrame { phase, pass: 1, step, stage: Stage::Before }];
    let own_step = game.phases[phase].steps.get(step).map(|step| &step.kind);
    let turns = |current| Stage::Turns { queue: Some(VecDeque::new()), current: Some(current) };
    let root = game.phases.get_index_of(ROOT_PHASE);
    while Some(frames[0].phase) != root {
        let steps =
            game.phases.values().enumerate().flat_map(|(outer, phase)| {
                phase.steps.iter().enumerate().map(move |(place, step)| (outer, place, step))
            });
        let (phase, step, found) = steps
            .into_iter()
            .find(|(.., step)| step.inner_phase() == Some(frames[0].phase))
            .ok_or("play never reaches this phase")?;
        let stage = match found.kind {
            StepKind::InTurn { .. } => turns(actor.ok_or("this is inside a turn: say whose, with `actor`")?),
            _ => Stage::Inside,
        };
        frames.insert(0, PhaseFrame { phase, pass: 1, step, stage });
    }
    if let (Some(actor), Some(StepKind::InTurn { .. }), true) =
        (actor, own_step, frames.iter().all(|frame| frame.actor().is_none()))
    {
        frames.last_mut().expect("it holds the step's own frame").stage =
            Stage::Turns { queue: Some([actor].into()), current: None };
    }
    frames.iter_mut().filter(|frame| game.phases[frame.phase].repeats()).take(1).for_each(|frame| frame.pass = round);
    state.frames = frames;
    Ok(())
}

#[inline]
pub(super) fn frame<'p>(play: &'p Play) -> &'p PhaseFrame {
    play.state().frames.last().expect("play is in a phase")
}

#[inline]
pub(super) fn frame_mut<'p>(play: &'p mut Play) -> &'p mut PhaseFrame {
    play.world().frames_mut().last_mut().expect("play is in a phase")
}

/// What most of the flow's scripts are given.
#[inline]
fn current_actor(play: &Play) -> [Value; 1] {
    [play.state().actor().into()]
}

/// `None` if there is no condition.
#[inline]
fn holds(play: &mut Play, condition: Option<Code>) -> Fallible<Option<bool>> {
    condition.map(|condition| snippets::holds(play, condition, &current_actor(play))).transpose()
}

/// False if the next tick only moves play on to a pass or a round of turns.
pub(super) fn is_likely_to_ask(world: &World) -> bool {
    let Some(PhaseFrame { phase, step, stage, .. }) = world.state.frames.last() else { return false };
    match (stage, world.game.phases[*phase].steps.get(*step).map(|step| &step.kind)) {
        (Stage::BetweenPasses, _) | (Stage::Before, Some(StepKind::InTurn { .. })) => false,
        (Stage::Turns { queue: Some(queue), .. }, _) => !queue.is_empty(),
        _ => true,
    }
}

pub(super) fn tick(play: &mut Play) -> Fallible<()> {
    let game = play.game();
    if play.state().frames.is_empty() {
        play.world()
            .frames_mut()
            .push(PhaseFrame::new(game.phases.get_index_of(ROOT_PHASE).expect("checked when loaded")));
    }
    let PhaseFrame { phase, step, ref stage, .. } = *frame(play);
    let phase = &game.phases[phase];
    let ticked = match (stage, phase.steps.get(step)) {
        (Stage::BetweenPasses, _) => begin_pass(play, phase),
        (_, None) => next_pass(play, phase),
        (Stage::Before, Some(step)) => begin_step(play, step),
        (_, Some(Step { kind: StepKind::InTurn { body, next, skip, .. }, .. })) => match next_actor(play, *next) {
            Ok(Some(actor)) => take_turn(play, actor, *body, *skip),
            // Nothing can happen between the last turn of a pass and the next pass, so they share a tick.
            Ok(None) if next.is_none() && step + 1 == phase.steps.len() => {
                next_step(play);
                next_pass(play, phase)
            }
            over => over.map(|_| next_step(play)),
        },
        (_, Some(Step { kind: StepKind::Open(step), .. })) => open::tick(play, step),
        (_, Some(_)) => unreachable!("a step that plays a phase is never on top"),
    };
    absorb_stop(play, ticked)
}

#[inline(always)]
pub(super) fn absorb_stop(play: &mut Play, ticked: Fallible<()>) -> Fallible<()> {
    match ticked {
        Err(Fault::Exit(Exit::Stop(scope))) => unwind(play, scope),
        Err(Fault::Exit(Exit::GameOver)) => {}
        other => return other,
    }
    Ok(())
}

/// Runs a step's script, which `stop("step")` leaves.
pub(super) fn perform(play: &mut Play, code: Code, arguments: &[Value]) -> Fallible<()> {
    match snippets::run(play, code, arguments) {
        Ok(_) | Err(Fault::Exit(Exit::Stop(Scope::Step))) => Ok(()),
        Err(fault) => Err(fault),
    }
}

fn begin_pass(play: &mut Play, phase: &Phase) -> Fallible<()> {
    let passes = frame(play).pass;
    let is_done = phase.times.is_some_and(|times| passes >= times)
        || passes > 0 && holds(play, phase.until)? == Some(true)
        || holds(play, phase.as_long_as)? == Some(false);
    if is_done {
        return leave_phase(play);
    }
    if passes >= phase.limit() {
        return end_at_limit(play, phase);
    }
    let frame = frame_mut(play);
    (frame.pass, frame.step, frame.stage) = (passes + 1, 0, Stage::Before);
    let (index, world) = (frame.phase, play.world());
    world.review_lasting(|state| state.wake_for_pass(index));
    if let Some(label) = &phase.label {
        world.note(Level::Heading, Audience::ALL, |_| {
            if phase.repeats() { format!("{label} {}", passes + 1).into() } else { label.as_str().into() }
        });
    }
    Ok(())
}

fn next_pass(play: &mut Play, phase: &Phase) -> Fallible<()> {
    end_pass(play);
    begin_pass(play, phase)
}

#[cold]
fn end_at_limit(play: &mut Play, phase: &Phase) -> Fallible<()> {
    play.world().state_mut().capped = true;
    phase.at_limit.map_or(Ok(()), |at_limit| perform(play, at_limit, &[]))?;
    let world = play.world();
    world.note(Level::Heading, Audience::ALL, |_| "Nobody wins: round limit".into());
    world.state.outcome = Some(state::Outcome {
        winners: Vec::new(),
        reason: "round limit".into(),
        sentence: None,
        capped: true,
        lost: false,
    });
    Ok(())
}

fn end_pass(play: &mut Play) {
    let frame = frame_mut(play);
    frame.stage = Stage::BetweenPasses;
    let phase = frame.phase;
    play.world().review_lasting(|state| state.expire_with_pass(phase));
}

fn leave_phase(play: &mut Play) -> Fallible<()> {
    if play.state().frames.len() == 1 {
        return Err("the last step is done and the game has not ended: call `end_game`, or make a phase repeat".into());
    }
    play.world().pop_frame();
    if matches!(frame(play).stage, Stage::Inside) {
        next_step(play)
    } else {
        end_turn(play)
    }
    Ok(())
}

pub(super) fn next_step(play: &mut Play) {
    let frame = frame_mut(play);
    (frame.step, frame.stage) = (frame.step + 1, Stage::Before);
}

pub(super) fn actors(play: &mut Play, who: Option<Code>) -> Fallible<Vec<Holder>> {
    let Some(who) = who else { return Ok(play.game().seats().map(Holder::Seat).collect()) };
    let listed = snippets::run(play, who, &current_actor(play))?;
    let listed = listed
        .as_list()
        .ok_or_else(|| snippets::bad_result(play, who, "`who` must give a list of seats or pieces".into()))?;
    listed.iter().map(|actor| mechanics::actor(actor).map_err(|error| snippets::bad_result(play, who, error))).collect()
}

fn begin_step(play: &mut Play, step: &Step) -> Fallible<()> {
    if holds(play, step.when)? == Some(false) {
        next_step(play);
        return Ok(());
    }
    match &step.kind {
        StepKind::Table(Body::Run(run)) => {
            perform(play, *run, &current_actor(play))?;
            next_step(play);
        }
        StepKind::Table(Body::Phase(phase)) => {
            frame_mut(play).stage = Stage::Inside;
            play.world().frames_mut().push(PhaseFrame::new(*phase));
        }
        StepKind::InTurn { who, next, .. } => {
            let queue = if next.is_some() { None } else { Some(actors(play, *who)?.into()) };
            frame_mut(play).stage = Stage::Turns { queue, current: None };
        }
        StepKind::Sealed { run, then, who } => {
            let actors = actors(play, *who)?;
            let results = mechanics::sealed(play, &actors, |play, actor| snippets::run(play, *run, &[actor.into()]))?;
            for (actor, result) in actors.into_iter().zip(results.iter()) {
                then.map_or(Ok(()), |then| perform(play, then, &[actor.into(), result.clone()]))?;
            }
            next_step(play);
        }
        StepKind::Open(step) => open::begin(play, step)?,
    }
    Ok(())
}

/// `None` once the turns are over.
fn next_actor(play: &mut Play, next: Option<Code>) -> Fallible<Option<Holder>> {
    if let Stage::Turns { queue: Some(queue), .. } = &mut frame_mut(play).stage {
        return Ok(queue.pop_front());
    }
    let Some(next) = next else { return Ok(None) };
    match snippets::run(play, next, &current_actor(play))? {
        Value::Nothing => Ok(None),
        given => mechanics::actor(&given).map(Some).map_err(|error| snippets::bad_result(play, next, error)),
    }
}

fn take_turn(play: &mut Play, actor: Holder, body: Body, skip: Option<Code>) -> Fallible<()> {
    let is_gone = matches!(actor, Holder::Piece(piece) if play.reader().is_destroyed(piece)?);
    if is_gone || skip.map_or(Ok(false), |skip| snippets::holds(play, skip, &[actor.into()]))? {
        return Ok(());
    }
    set_current(play, Some(actor));
    let game = play.game();
    play.world().review_lasting(|state| state.wake_for_turn(game, actor));
    match body {
        Body::Run(run) => {
            perform(play, run, &[actor.into()])?;
            end_turn(play);
        }
        Body::Phase(phase) => play.world().frames_mut().push(PhaseFrame::new(phase)),
    }
    Ok(())
}

fn set_current(play: &mut Play, actor: Option<Holder>) {
    if let Stage::Turns { current, .. } = &mut frame_mut(play).stage {
        *current = actor;
    }
}

fn end_turn(play: &mut Play) {
    play.world().review_lasting(State::expire_with_turn);
    set_current(play, None);
}

/// Ends every turn and pass inside the one that was stopped, and then that one.
#[cold]
fn unwind(play: &mut Play, scope: Scope) {
    if scope == Scope::Step {
        if frame(play).stage != Stage::BetweenPasses {
            next_step(play);
        }
        return;
    }
    loop {
        let (phase, is_in_turn) = (frame(play).phase, frame(play).actor().is_some());
        if is_in_turn {
            end_turn(play);
            if scope == Scope::Turn {
                return;
            }
        }
        end_pass(play);
        if scope == Scope::Phase(phase) {
            return;
        }
        play.world().pop_frame();
    }
}
