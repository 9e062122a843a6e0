//! What each card is worth to a seat.

use super::findings::{Findings, ShardEntry};
use super::sitting::Sitting;
use crate::files::{Content, Problem};
use crate::lab::worth::{Experiment, Worth};
use crate::lab::write_up::WriteUp;
use crate::lab::{Method, Study};

/// The cards to do without, and how.
pub(crate) struct Appraisal {
    experiment: Experiment,
    games: u64,
}

impl Appraisal {
    /// The study must be loaded from this, in which each card has a blank twin.
    pub fn content(content: Content) -> Content {
        Content { has_blanks: true, ..content }
    }

    /// Of the cards that `only` names, or else of all.
    pub fn new(study: &Study, only: &[String], by: Option<Method>) -> Result<Self, Problem> {
        Ok(Self {
            experiment: Experiment::new(study, Experiment::cards(&study.rules.game, only)?, by),
            games: study.games,
        })
    }
}

impl Sitting<'_> {
    pub fn appraise(&self, appraisal: &Appraisal) -> Result<Findings, Problem> {
        let place = self.place();
        let shard = self.lab.on_threads(|| appraisal.experiment.run(place, self.progress))?;
        let mut report = shard.report();
        report.stopped = self.is_cut_short(report.games, appraisal.games);
        Ok(findings(&report, self.portion.map(|_| ShardEntry::WorthShard(&shard))))
    }
}

/// A game that fails only without a card is no fault of the rules, and is not counted as a failure.
pub(super) fn findings(report: &Worth, totals: Option<ShardEntry>) -> Findings {
    Findings::new(report, totals, WriteUp::of_worth(report), report.games, report.failed)
}
