//! The totals of one part of a simulation.

use serde::{Deserialize, Serialize};

use super::report::Report;
use super::shards::{Place, Shard};
use super::subject::Subject;
use super::tally::Tally;

/// One of several parts of a study.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SimShard {
    /// From 1.
    pub part: u64,
    pub parts: u64,
    pub subject: Subject,
    pub tally: Tally,
}

impl SimShard {
    pub fn report(&self) -> Report {
        Report::of(self.subject.clone(), &self.tally)
    }
}

impl Shard for SimShard {
    fn place(&self) -> Place {
        Place { part: self.part, parts: self.parts }
    }

    fn planned(&self) -> u64 {
        self.subject.games
    }

    fn played(&self) -> u64 {
        self.tally.games
    }

    fn is_of_same_study(&self, other: &Self) -> bool {
        self.subject.is_like(&other.subject)
    }

    fn absorb(&mut self, next: Self) {
        self.tally.absorb(next.tally);
    }
}
