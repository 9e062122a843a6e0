//! A step that takes many answers is kept waiting on a thread of its own, so that each answer does not run it all
//! again.
//!
//! It is only a short cut. The position is still the snapshot and the inputs, and a copy of the game starts without it.

use std::fmt;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use super::driver::{Driver, Failure, Mark};
use super::machine::Director;
use super::rules::Rules;
use crate::language::THREAD_STACK;
use crate::mechanics::{Fallible, Pilot, Play, Question};
use crate::state::{Access, Input, State, World};

/// With fewer answers than this, running a step again costs less than handing over to a thread.
pub(super) const ANSWERS_TO_PAUSE: usize = 32;

#[derive(Default)]
pub(super) struct Paused(Option<Box<Mutex<PausedStep>>>);

struct PausedStep {
    requests: Sender<Resumption>,
    stops: Receiver<Halt>,
    /// The thread lends its world while it waits.
    world: Option<Box<World>>,
}

type Inspection = Box<dyn FnOnce(&mut Play, &Question) + Send>;

struct Resumption {
    world: Box<World>,
    /// Without one, the answer is on the world's tape.
    visit: Option<Inspection>,
}

enum Halt {
    Asking(Box<World>),
    Ended(Box<Advance>),
}

/// The thread's end of the line.
struct Relay {
    requests: Receiver<Resumption>,
    stops: Sender<Halt>,
}

/// What has come of an answer. The world's tape holds only the inputs after those that were known.
pub(super) type Advance = Result<(World, Mark), Failure>;

impl Paused {
    /// Runs a step whose tape ends with a new answer. `None` if no thread can be had.
    pub fn start(&mut self, rules: &Rules, director: &Arc<Director>, mut world: World) -> Option<Advance> {
        let ((requests, own_requests), (own_stops, stops)) = (channel(), channel());
        let (rules, director, known) = (rules.clone(), director.clone(), world.tape.inputs.len() - 1);
        let run = move || {
            let mut relay = Relay { requests: own_requests, stops: own_stops };
            let mark = Driver { rules: &rules, director: &director }.marking(&mut world, Some(&mut relay));
            let _ = relay.stops.send(Halt::Ended(mark.map(|mark| (world, mark)).into()));
        };
        std::thread::Builder::new().stack_size(THREAD_STACK).spawn(run).ok()?;
        self.follow(PausedStep { requests, stops, world: None }, known)
    }

    /// `None` if no step is paused.
    pub fn resume(&mut self, answer: Input) -> Option<Advance> {
        let mut step = self.0.take()?.into_inner().ok()?;
        let mut world = step.world.take()?;
        let known = world.tape.inputs.len();
        world.tape.inputs.push(answer);
        step.requests.send(Resumption { world, visit: None }).ok()?;
        self.follow(step, known)
    }

    fn follow(&mut self, step: PausedStep, known: usize) -> Option<Advance> {
        let mut lent = match step.stops.recv().ok()? {
            Halt::Asking(lent) => lent,
            Halt::Ended(mut ended) => {
                ended.iter_mut().for_each(|(world, _)| drop(world.tape.inputs.drain(..known)));
                return Some(*ended);
            }
        };
        let mut world = World::new(lent.game.clone(), lent.state.clone());
        world.tape.inputs = lent.tape.inputs[known..].to_vec();
        world.log = lent.log.replace(Vec::new());
        world.log_at_questions = std::mem::take(&mut lent.log_at_questions);
        world.prompts = std::mem::take(&mut lent.prompts);
        self.0 = Some(Mutex::new(PausedStep { world: Some(lent), ..step }).into());
        Some(Ok((world, Mark::default())))
    }

    /// Has `visit` look at the question that waits. `None` if no step is paused.
    pub fn visit<T: Send + 'static>(
        &self,
        visit: impl FnOnce(&mut Play, &Question) -> T + Send + 'static,
    ) -> Option<T> {
        let (mut step, (sender, result)) = (self.0.as_ref()?.lock().ok()?, channel());
        let visit: Inspection = Box::new(move |play, question| drop(sender.send(visit(play, question))));
        let world = step.world.take()?;
        step.requests.send(Resumption { world, visit: Some(visit) }).ok()?;
        let Halt::Asking(world) = step.stops.recv().ok()? else { return None };
        step.world = Some(world);
        result.recv().ok()
    }
}

impl Pilot for Relay {
    fn pick(&mut self, _: &mut Play, _: &Question) -> Fallible<Option<usize>> {
        Ok(None)
    }

    fn wait_for_answer(&mut self, play: &mut Play, question: &Question) -> bool {
        // A later step, or a sealed part, waits in the usual way.
        if play.world().has_moved || play.world().access != Access::Full {
            return false;
        }
        loop {
            let empty = World::new(play.world().game.clone(), State::default());
            let lent = self.stops.send(Halt::Asking(std::mem::replace(play.world(), empty).into()));
            let Some(Resumption { world, visit }) = lent.ok().and_then(|()| self.requests.recv().ok()) else {
                return false;
            };
            *play.world() = *world;
            match visit {
                Some(visit) => visit(play, question),
                None => return true,
            }
        }
    }
}

impl Clone for Paused {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Paused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Paused").field(&self.0.is_some()).finish()
    }
}
