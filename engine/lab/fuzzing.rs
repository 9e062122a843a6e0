//! The `fuzz` command: many random games, until a few have failed.

use rayon::prelude::*;

use super::fuzz::{FuzzFailure, fuzz_game};
use super::sim::game_seed;
use super::studies::Lab;
use crate::files::{Problem, ProblemKind, Problems};
use crate::flow::Rules;
use crate::state::LongestStep;
use crate::stop;

/// In one step.
const MANY_ANSWERS: usize = 200;
/// The fuzzer stops after this many, since one fault usually fails many games.
const MOST_FAILURES: usize = 5;
const BATCH: u64 = 20;

/// What [`Lab::fuzz`] found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FuzzReport {
    /// How many games were played.
    pub games: u64,
    /// How many of them failed.
    pub failed: usize,
    /// The first few of those, each with its game's number.
    pub failures: Vec<(u64, FuzzFailure)>,
    /// Warnings about rules that work, but slowly.
    pub advice: Vec<Problem>,
}

impl Lab<'_> {
    /// As `fuzz`, which loads [strict](crate::Content::strict) content. It ends early after a few failures, and if it is
    /// stopped it reports on the games so far. `progress` hears how many those are.
    pub fn fuzz(
        &self,
        rules: &Rules,
        games: u64,
        seed: u64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<FuzzReport, Problems> {
        Ok(self.on_threads(|| fuzz_games(rules, games, seed, progress))?)
    }
}

fn fuzz_games(rules: &Rules, wanted: u64, seed: u64, progress: &dyn Fn(u64)) -> FuzzReport {
    let (mut games, mut failures, mut longest_step) = (0, Vec::new(), LongestStep::default());
    while games < wanted && failures.len() < MOST_FAILURES {
        progress(games);
        let batch = games..wanted.min(games + BATCH);
        let played: Vec<_> = (batch.clone())
            .into_par_iter()
            .filter(|_| !stop::is_requested())
            .map(|number| (number, fuzz_game(rules, game_seed(seed, number), number)))
            .collect();
        if stop::is_requested() {
            break;
        }
        games = batch.end;
        for (number, (failure, longest)) in played {
            failures.extend(failure.map(|failure| (number, failure)));
            longest_step = longest_step.max(longest);
        }
    }
    let failed = failures.len();
    failures.truncate(MOST_FAILURES);
    FuzzReport { games, failed, failures, advice: Vec::from_iter(advice(rules, longest_step)) }
}

/// What to tell the author of a step that takes so many answers that play by hand grows slow.
fn advice(rules: &Rules, longest: LongestStep) -> Option<Problem> {
    let step = rules
        .game
        .phases
        .get_index(longest.phase)?
        .1
        .steps
        .get(longest.step)
        .filter(|_| longest.answers >= MANY_ANSWERS)?;
    let message =
        format!("this step took {} answers in one go, and is run again from its start at each", longest.answers);
    let hint = "split it: let a repeating phase, or turns, ask a few questions at a time";
    Some(rules.game.sources.problem(step.origin, message).kind(ProblemKind::Limit).hint(hint).warning())
}
