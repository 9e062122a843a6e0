//! Finds the line of a script that did something. A stretch is run again and made to fail there, as an error has a place.

use std::cell::Cell;

use super::{Interrupt, Prompt, World};
use crate::value::Holder;

/// An act is anything that changes, logs or asks.
#[derive(Debug, Default)]
pub(crate) struct Probe {
    /// How long the log was at each act so far.
    pub acts: Vec<usize>,
    pub fails_at_act: Option<usize>,
    pub asked: Vec<Asked>,
}

/// A question, whether or not it had to wait.
#[derive(Debug)]
pub(crate) struct Asked {
    pub prompt: Prompt,
    /// Whose turn it was.
    pub actor: Option<Holder>,
    /// Its place among the acts.
    pub act: usize,
}

/// How often the rules have listed a shuffled zone, and what is to happen from some listing on.
#[derive(Debug, Default)]
pub(crate) struct Listings {
    pub count: Cell<usize>,
    /// The first listing to come in another order, and the key to that order.
    pub reordered: Option<(usize, u64)>,
    pub fails_at: Option<usize>,
}

impl World {
    #[inline]
    pub fn count_act(&mut self) -> Result<(), Interrupt> {
        if self.probe.is_some() { self.probe_act() } else { Ok(()) }
    }

    #[cold]
    fn probe_act(&mut self) -> Result<(), Interrupt> {
        let logged = self.log_length();
        let Some(probe) = &mut self.probe else { return Ok(()) };
        probe.acts.push(logged);
        if probe.fails_at_act == Some(probe.acts.len() - 1) { Err("it is here".to_owned().into()) } else { Ok(()) }
    }
}
