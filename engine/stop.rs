//! A request, such as Ctrl-C, that all long work in the process should end. Only a command that is about to exit makes one.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Gives whether one had been made already.
#[cfg(feature = "cli")]
pub(crate) fn request() -> bool {
    IS_REQUESTED.swap(true, Ordering::Relaxed)
}

pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}
