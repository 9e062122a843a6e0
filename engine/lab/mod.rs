//! Finding out about a game: scenario tests, simulation and fuzzing.

mod compare;
mod fuzz;
mod leaks;
mod learn;
pub(crate) mod mutate;
pub(crate) mod page;
mod ratings;
mod report;
mod scenario;
#[cfg(test)]
mod secrecy;
mod shards;
mod sim;
mod statistics;
mod tally;
mod tree;
pub(crate) mod tune;
mod workbench;
mod worth;

pub(crate) use compare::{CompareShard, Comparison, Pairing};
pub(crate) use fuzz::{FuzzFailure, advice, fuzz_game, recheck};
pub(crate) use learn::{Course, Learner, Review};
pub(crate) use report::SimShard;
pub use report::{CardReport, Coverage, Mishap, Report, Subject};
pub(crate) use scenario::{Position, Suite, TestReport, TestResult, write_scenario};
pub(crate) use shards::{Place, Shard};
pub use sim::Study;
pub(crate) use sim::{Played, game_seed, replay_command};
pub use statistics::{Mean, Rate};
pub(crate) use tree::walk_tree;
pub(crate) use workbench::{Printout, Workbench};
pub(crate) use worth::{Experiment, Method, Worth, WorthShard};

/// Runs work on a pool whose threads have room for deep scripts. No count means every core.
pub(crate) fn on_threads<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, crate::Problem> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .stack_size(crate::language::THREAD_STACK)
        .build();
    Ok(pool
        .map_err(|error| crate::Problem::new(format!("cannot start threads: {error}")).hint("use fewer --threads"))?
        .install(work))
}
