//! Walks the phases and steps, one small tick at a time. A tick that must wait is run again from its start.

use std::collections::VecDeque;

use rhai::Dynamic;

use crate::definition::{Body, Code, Definition, Holder, Phase, Piece, ROOT_PHASE, Step, StepKind};
use crate::script::{Call, Exit, Fault, Outcome, Scope, Script, ToScript};
use crate::state::{self, Audience, Frame, Level, Stage, State};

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
}

/// Puts play just before a step, in the given pass of the outermost repeating phase, within `actor`'s turn if that is needed or given.
pub(crate) fn jump_to(
    game: &Definition,
    state: &mut State,
    (phase, step): (usize, usize),
    round: u32,
    actor: Option<Holder>,
) -> Result<(), String> {
    let mut frames = vec![Frame { phase, pass: 1, step, stage: Stage::Before }];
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
        frames.insert(0, Frame { phase, pass: 1, step, stage });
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

#[derive(Clone, Copy)]
pub(super) struct Machine<'a>(pub Call<'a>);

impl<'a> Machine<'a> {
    pub fn frame<T>(self, change: impl FnOnce(&mut Frame) -> T) -> T {
        change(self.0.world().state_mut().frames.last_mut().expect("play is in a phase"))
    }

    pub fn actor(self) -> [Dynamic; 1] {
        [self.0.state().actor().to_script()]
    }

    pub fn tick(self) -> Outcome<()> {
        let game = self.0.game();
        if self.0.state().frames.is_empty() {
            self.0
                .world()
                .state_mut()
                .frames
                .push(Frame::new(game.phases.get_index_of(ROOT_PHASE).expect("checked when loaded")));
        }
        let (phase, step) = self.frame(|frame| (&game.phases[frame.phase], frame.step));
        let (is_between, is_before) =
            self.frame(|frame| (frame.stage == Stage::BetweenPasses, frame.stage == Stage::Before));
        let outcome = match phase.steps.get(step) {
            _ if is_between => self.begin_pass(phase),
            None => {
                self.end_pass();
                Ok(())
            }
            Some(step) if is_before => self.begin_step(step),
            Some(Step { kind: StepKind::InTurn { body, next, skip, .. }, .. }) => self.take_turn(*body, *next, *skip),
            Some(Step { kind: StepKind::Open(open), .. }) => self.open_tick(open),
            Some(_) => unreachable!("a step that plays a phase is never on top"),
        };
        self.absorb_stop(outcome)
    }

    pub fn absorb_stop(self, outcome: Outcome<()>) -> Outcome<()> {
        match outcome {
            Err(Fault::Exit(Exit::Stop(scope))) => self.unwind(scope),
            Err(Fault::Exit(Exit::GameOver)) => {}
            other => return other,
        }
        Ok(())
    }

    /// Runs a step's script, which `stop("step")` leaves.
    pub fn perform(self, code: Code, arguments: impl IntoIterator<Item = Dynamic>) -> Outcome<()> {
        match self.0.code(code, arguments) {
            Ok(_) | Err(Fault::Exit(Exit::Stop(Scope::Step))) => Ok(()),
            Err(fault) => Err(fault),
        }
    }

    fn begin_pass(self, phase: &Phase) -> Outcome<()> {
        let passes = self.frame(|frame| frame.pass);
        let is_done = phase.times.is_some_and(|times| passes >= times)
            || passes > 0 && phase.until.map_or(Ok(false), |until| self.0.holds(until, self.actor()))?
            || !phase.as_long_as.map_or(Ok(true), |condition| self.0.holds(condition, self.actor()))?;
        if is_done {
            return self.leave_phase();
        }
        if passes >= phase.limit() {
            self.0.world().state_mut().capped = true;
            phase.at_limit.map_or(Ok(()), |at_limit| self.perform(at_limit, []))?;
            let mut world = self.0.world();
            world.note(Level::Heading, Audience::ALL, "Nobody wins: round limit");
            world.state.outcome =
                Some(state::Outcome { winners: Vec::new(), reason: "round limit".into(), capped: true });
            return Ok(());
        }
        let index = self.frame(|frame| {
            *frame = Frame { pass: passes + 1, step: 0, stage: Stage::Before, ..*frame };
            frame.phase
        });
        let mut world = self.0.world();
        world.state_mut().wake_for_pass(index);
        if let Some(label) = &phase.label {
            world.note_with(Level::Heading, Audience::ALL, |_| {
                if phase.repeats() { format!("{label} {}", passes + 1) } else { label.clone() }
            });
        }
        Ok(())
    }

    fn end_pass(self) {
        let phase = self.frame(|frame| {
            frame.stage = Stage::BetweenPasses;
            frame.phase
        });
        self.0.world().state_mut().expire_with_pass(phase);
    }

    fn leave_phase(self) -> Outcome<()> {
        if self.0.state().frames.len() == 1 {
            return Err(
                "the last step is done and the game has not ended: call `end_game`, or make a phase repeat".into()
            );
        }
        self.0.world().state_mut().frames.pop();
        if self.frame(|frame| frame.stage == Stage::Inside) {
            self.next_step()
        } else {
            self.end_turn()
        }
        Ok(())
    }

    pub fn next_step(self) {
        self.frame(|frame| (frame.step, frame.stage) = (frame.step + 1, Stage::Before));
    }

    pub fn actors(self, who: Option<Code>) -> Outcome<Vec<Holder>> {
        let Some(who) = who else { return Ok(self.0.game().seats().map(Holder::Seat).collect()) };
        let listed = self.0.code(who, self.actor())?;
        let listed =
            listed.into_array().map_err(|_| self.0.bad_result(who, "`who` must give a list of seats or pieces"))?;
        listed.iter().map(|actor| self.0.actor(actor).map_err(|error| self.0.bad_result(who, &error))).collect()
    }

    fn begin_step(self, step: &Step) -> Outcome<()> {
        if !step.when.map_or(Ok(true), |when| self.0.holds(when, self.actor()))? {
            self.next_step();
            return Ok(());
        }
        match &step.kind {
            StepKind::Table(Body::Run(run)) => {
                self.perform(*run, self.actor())?;
                self.next_step();
            }
            StepKind::Table(Body::Phase(phase)) => {
                self.frame(|frame| frame.stage = Stage::Inside);
                self.0.world().state_mut().frames.push(Frame::new(*phase));
            }
            StepKind::InTurn { who, next, .. } => {
                let queue = if next.is_some() { None } else { Some(self.actors(*who)?.into()) };
                self.frame(|frame| frame.stage = Stage::Turns { queue, current: None });
            }
            StepKind::Sealed { run, then, who } => {
                let actors = self.actors(*who)?;
                let results = self.0.sealed(&actors, |actor| self.0.code(*run, [actor]))?;
                for (actor, result) in actors.into_iter().zip(results) {
                    then.map_or(Ok(()), |then| self.perform(then, [actor.to_script(), result]))?;
                }
                self.next_step();
            }
            StepKind::Open(open) => self.begin_open(open)?,
        }
        Ok(())
    }

    fn take_turn(self, body: Body, next: Option<Code>, skip: Option<Code>) -> Outcome<()> {
        let queued = self.frame(|frame| {
            if let Stage::Turns { queue: Some(queue), .. } = &mut frame.stage { Some(queue.pop_front()) } else { None }
        });
        let actor = match (queued, next) {
            (None, Some(next)) => {
                let given = self.0.code(next, self.actor())?;
                (!given.is_unit())
                    .then(|| self.0.actor(&given).map_err(|error| self.0.bad_result(next, &error)))
                    .transpose()?
            }
            _ => queued.flatten(),
        };
        let Some(actor) = actor else {
            self.next_step();
            return Ok(());
        };
        let is_gone = matches!(actor, Holder::Piece(Piece(piece)) if self.0.state().pieces[usize::from(piece)].removed);
        if is_gone || skip.map_or(Ok(false), |skip| self.0.holds(skip, [actor.to_script()]))? {
            return Ok(());
        }
        self.set_current(Some(actor));
        self.0.world().state_mut().wake_for_turn(self.0.game(), actor);
        match body {
            Body::Run(run) => {
                self.perform(run, [actor.to_script()])?;
                self.end_turn();
            }
            Body::Phase(phase) => self.0.world().state_mut().frames.push(Frame::new(phase)),
        }
        Ok(())
    }

    pub fn set_current(self, actor: Option<Holder>) {
        self.frame(|frame| {
            if let Stage::Turns { current, .. } = &mut frame.stage {
                *current = actor;
            }
        });
    }

    fn end_turn(self) {
        self.0.world().state_mut().expire_with_turn();
        self.set_current(None);
    }

    /// Ends every turn and pass inside the one that was stopped, and then that one.
    fn unwind(self, scope: Scope) {
        if scope == Scope::Step {
            return if self.frame(|frame| frame.stage != Stage::BetweenPasses) {
                self.next_step()
            };
        }
        loop {
            let (phase, is_in_turn) = self.frame(|frame| (frame.phase, frame.actor().is_some()));
            if is_in_turn {
                self.end_turn();
                if scope == Scope::Turn {
                    return;
                }
            }
            self.end_pass();
            if scope == Scope::Phase(phase) {
                return;
            }
            self.0.world().state_mut().frames.pop();
        }
    }
}
