//! Running a stretch of a game again on another state or other inputs, as the fuzzer does.

use std::ops::Range;

use super::driver::Failure;
use super::game::Game;
use crate::mechanics::{Fallible, Pilot, Play, Question};
use crate::state::{Input, Probe, State, World};

/// One tick that takes inputs, with the ticks on either side of it that take none.
pub(crate) struct Stretch {
    pub start: State,
    /// Their places among the game's.
    pub inputs: Range<usize>,
}

struct StretchFinder<'a> {
    is_wanted: &'a dyn Fn(usize, &Range<usize>) -> bool,
    wanted: Vec<Stretch>,
    count: usize,
    start: State,
    first_input: usize,
}

impl StretchFinder<'_> {
    fn cut(&mut self, world: &World) {
        let inputs = self.first_input..world.tape.cursor;
        if inputs.is_empty() {
            return;
        }
        if (self.is_wanted)(self.count, &inputs) {
            self.wanted.push(Stretch { start: self.start.clone(), inputs });
        }
        self.start.clone_from(&world.state);
        (self.count, self.first_input) = (self.count + 1, world.tape.cursor);
    }
}

impl Pilot for StretchFinder<'_> {
    fn pick(&mut self, _: &mut Play, _: &Question) -> Fallible<Option<usize>> {
        Ok(None)
    }

    fn stops_after_tick(&mut self, world: &mut World) -> bool {
        self.cut(world);
        false
    }
}

impl Game {
    /// The game so far, in stretches. Each is asked for by its number and the places of its inputs.
    pub(crate) fn stretches(&self, is_wanted: &dyn Fn(usize, &Range<usize>) -> bool) -> Vec<Stretch> {
        let start = State::clone(&self.origin);
        if self.inputs.is_empty() {
            return vec![Stretch { start, inputs: 0..0 }];
        }
        let mut world = self.world_apart(&start, self.inputs.clone());
        let mut cutter = StretchFinder { is_wanted, wanted: Vec::new(), count: 0, start, first_input: 0 };
        if self.run().straight(&mut world, Some(&mut cutter)).is_ok() {
            cutter.cut(&world);
        }
        cutter.wanted
    }

    /// Plays these inputs and no more, noting all that is logged, asked and read.
    pub(crate) fn probed(&self, start: &State, inputs: Vec<Input>, probe: Probe) -> (World, Result<(), Failure>) {
        let mut world = self.world_apart(start, inputs);
        (world.log, world.probe, world.reads) = (Some(Vec::new()), Some(probe.into()), Some(Box::default()));
        let ran = self.run().straight(&mut world, None);
        (world, ran)
    }

    /// A world that is no part of this game's play: it has no seed, and no inputs before these.
    pub(super) fn world_apart(&self, start: &State, inputs: Vec<Input>) -> World {
        let mut world = self.world_at(start, inputs);
        (world.tape.seed, world.tape.earlier) = (None, 0);
        world
    }
}
