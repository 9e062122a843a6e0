//! Where play stands in the phases and steps.

use std::collections::VecDeque;

use super::State;
use crate::definition::{Definition, OpenStep, StepKind};
use crate::value::{Holder, Seat};

/// One phase in progress.
#[derive(Debug, PartialEq)]
pub(crate) struct PhaseFrame {
    pub phase: usize,
    /// From 1; 0 until the first pass begins.
    pub pass: u32,
    pub step: usize,
    pub stage: Stage,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Stage {
    /// About to begin a pass, or to leave the phase.
    BetweenPasses,
    /// About to begin `step`.
    Before,
    /// The phase that `step` names is being played.
    Inside,
    /// `queue` is `None` when actors are given one at a time.
    Turns {
        queue: Option<VecDeque<Holder>>,
        current: Option<Holder>,
    },
    Open(OpenState),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct OpenState {
    pub seats: Vec<Seat>,
    /// By place in `seats`, as `taken` is.
    pub ready: Vec<bool>,
    pub taken: Vec<u32>,
    /// The place of the seat that acts next in rotation.
    pub rotation: usize,
    pub timer: Option<Timer>,
    /// The latest time that people were given ahead of bots.
    pub head_start: Option<Clock>,
    pub clocks_started: u32,
    /// The rules have ended it early.
    pub closed: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Timer {
    /// Its place among the step's timers.
    pub index: usize,
    pub clock: Clock,
    /// In rotation there is no clock, and it runs out after this many more actions.
    pub actions_left: u32,
}

/// A length of real time, which whoever hosts the game measures.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Clock {
    /// Tells it from every other of its step, so that one started afresh is seen to be new.
    pub serial: u32,
    pub seconds: u32,
}

impl OpenState {
    pub fn start_clock(&mut self, seconds: usize) -> Clock {
        self.clocks_started += 1;
        Clock { serial: self.clocks_started, seconds: seconds as u32 }
    }
}

impl PhaseFrame {
    /// What the rules say of its current step, if that is an open one.
    pub fn open_step<'g>(&self, game: &'g Definition) -> Option<&'g OpenStep> {
        match &game.phases[self.phase].steps.get(self.step)?.kind {
            StepKind::Open(step) => Some(step),
            _ => None,
        }
    }

    pub fn new(phase: usize) -> Self {
        Self { phase, pass: 0, step: 0, stage: Stage::BetweenPasses }
    }

    pub fn actor(&self) -> Option<Holder> {
        if let Stage::Turns { current, .. } = self.stage { current } else { None }
    }

    pub fn open_step_mut(&mut self) -> Option<&mut OpenState> {
        if let Stage::Open(open) = &mut self.stage { Some(open) } else { None }
    }
}

impl State {
    /// Whose turn it is, in the innermost turn.
    pub fn actor(&self) -> Option<Holder> {
        self.frames.iter().rev().find_map(PhaseFrame::actor)
    }

    /// The pass of the outermost repeating phase; 0 outside one.
    pub fn round(&self, game: &Definition) -> u32 {
        self.frames.iter().find(|frame| game.phases[frame.phase].repeats()).map_or(0, |frame| frame.pass)
    }

    /// The same, or else the passes that the last such phase made.
    pub fn rounds_played(&self, game: &Definition) -> u32 {
        Some(self.round(game)).filter(|round| *round > 0).unwrap_or(self.past_rounds)
    }

    /// How many turns are in progress, one within another.
    pub fn turn_depth(&self) -> usize {
        self.frames.iter().filter_map(PhaseFrame::actor).count()
    }

    pub fn open_step(&self) -> Option<&OpenState> {
        if let Stage::Open(open) = &self.frames.last()?.stage { Some(open) } else { None }
    }
}
