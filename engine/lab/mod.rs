//! Finding out about a game: scenario tests, simulation and fuzzing.

mod checking;
mod compare;
mod fuzz;
mod leaks;
mod learn;
pub(crate) mod mutate;
pub(crate) mod odds;
mod orders;
pub(crate) mod page;
mod plan;
mod ratings;
mod report;
mod rows;
mod scenario;
#[cfg(test)]
mod secrecy;
mod shards;
mod sim;
mod statistics;
mod studies;
pub(crate) mod sweep;
mod tally;
mod tree;
pub(crate) mod tune;
mod workbench;
mod worth;

pub(crate) use compare::{CompareShard, Comparison, Naming, Pairing};
pub(crate) use fuzz::{FuzzFailure, advice, fuzz_game, recheck};
pub(crate) use learn::{Course, Learner, Review};
pub use odds::{ExactOdds, odds_of_roll};
pub use orders::Workers;
pub(crate) use plan::MOST_GAMES;
pub use plan::{Aims, Change, Plan};
pub(crate) use report::SimShard;
pub use report::{CardReport, Coverage, Mishap, Report, Subject};
pub(crate) use scenario::{Position, Suite, TestReport, TestResult, write_scenario};
pub(crate) use shards::{Place, Shard};
pub use sim::Study;
pub(crate) use sim::{Played, game_seed, replay_command};
pub use statistics::{Mean, Rate};
pub use studies::Lab;
pub(crate) use studies::MOST_THREADS;
pub use sweep::sweep_values;
pub(crate) use tree::walk_tree;
pub(crate) use workbench::{Printout, Workbench};
pub use worth::Method;
pub(crate) use worth::{Experiment, Worth, WorthShard};

use crate::files::Problem;
use crate::stop::Stop;

/// Threads that have room for deep scripts. No count means every core.
fn pool(threads: Option<usize>, stop: Stop) -> Result<rayon::ThreadPool, Problem> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .stack_size(crate::language::THREAD_STACK)
        .start_handler(move |_| stop.heed())
        .build()
        .map_err(|error| Problem::new(format!("cannot start threads: {error}")).hint("use fewer --threads"))
}

pub(crate) fn on_threads<T: Send>(threads: Option<usize>, work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
    Ok(pool(threads, Stop::default())?.install(work))
}
