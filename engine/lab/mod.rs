//! Finding out about a game: scenario tests, simulation and fuzzing.

mod fuzz;
pub(crate) mod mutate;
mod scenario;
mod sim;
mod statistics;
mod tree;

pub(crate) use fuzz::{FuzzFailure, fuzz_game};
pub(crate) use scenario::{Suite, TestReport, TestResult};
pub(crate) use sim::{Report, Study, game_seed};
pub(crate) use tree::walk_tree;

/// Runs work on a pool whose threads have room for deep scripts. No count means every core.
pub(crate) fn on_threads<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, crate::Problem> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .stack_size(crate::script::THREAD_STACK)
        .build();
    Ok(pool
        .map_err(|error| crate::Problem::new(format!("cannot start threads: {error}")).hint("use fewer --threads"))?
        .install(work))
}
