//! The threads that studies are played on.

use crate::files::Problem;
use crate::stop::Stop;

/// Threads that have room for deep scripts. No count means every core.
pub(super) fn pool(threads: Option<usize>, stop: Stop) -> Result<rayon::ThreadPool, Problem> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .stack_size(crate::language::THREAD_STACK)
        .start_handler(move |_| stop.heed())
        .build()
        .map_err(|error| Problem::new(format!("cannot start threads: {error}")).hint("use fewer --threads"))
}
