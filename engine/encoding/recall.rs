//! All that one viewer has met in a game, in a space that does not grow with the game.

use std::collections::VecDeque;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use crate::definition::Definition;
use crate::state::{Entry, Level, Viewer, lines_met};

/// So many of the latest lines are kept as words.
const LINES_KEPT: usize = 12;

#[derive(Debug, Clone, Default)]
pub(super) struct Recall {
    /// A fingerprint of every line that it has read.
    read: u128,
    /// One of each action that it has taken, and of all that it knew then.
    done: u128,
    latest: VecDeque<Arc<str>>,
}

pub(super) fn chained(earlier: u128, more: &[u8]) -> u128 {
    xxh3_128(&[&earlier.to_le_bytes(), more].concat())
}

impl Recall {
    /// How the log is cut into parts must leave no trace, as where a step ends may be a secret.
    pub fn read(&mut self, game: &Definition, entries: &[Entry], viewer: Viewer) {
        for line in lines_met(entries, viewer) {
            let words = line.particulars(game);
            self.read = chained(self.read, words.as_bytes());
            if line.level() != Level::Unsaid {
                self.latest.push_back(words.into());
                self.latest.drain(..self.latest.len().saturating_sub(LINES_KEPT));
            }
        }
    }

    pub fn note_action(&mut self, knowledge: u128, action: usize) {
        self.done = chained(self.done ^ knowledge, &(action as u64).to_le_bytes());
    }

    pub fn fingerprint(&self) -> u128 {
        chained(self.read, &self.done.to_le_bytes())
    }

    pub fn latest_lines(&self) -> impl Iterator<Item = &str> {
        self.latest.iter().map(|line| &**line)
    }
}
