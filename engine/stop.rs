//! Requests, such as Ctrl-C, that long work should end.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static HEEDED: OnceCell<Stop> = const { OnceCell::new() };
}

/// Ends the work of one [`Lab`](crate::Lab), from any thread.
#[derive(Debug, Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// The work fails soon after, and so does any that the lab is given later.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether that has been asked for.
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Has this thread heed it, for as long as the thread lives.
    pub(crate) fn heed(&self) {
        HEEDED.with(|heeded| _ = heeded.set(self.clone()));
    }
}

/// Whether the work that this thread does should end.
pub(crate) fn is_requested() -> bool {
    HEEDED.with(|heeded| heeded.get().is_some_and(Stop::is_requested))
}
