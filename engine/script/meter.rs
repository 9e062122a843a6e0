//! Stops a script that takes too many operations, too much time or too much memory.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::memory;

/// Operations between one answer and the next.
const FUEL: i64 = 3_000_000;
/// A stopped script gets this long to raise an ordinary error, which keeps its line.
const GRACE: i64 = 20;
/// Some of Rhai's operations take as long as their lists are, so counting them is not enough.
const LONGEST: Duration = Duration::from_secs(1);
/// The processor's own clock ignores other programs, but is slow to read, so it is started only after this long.
const BRISK: Duration = Duration::from_millis(20);
const CHECK_EVERY: i64 = 16;
const MOST_MEMORY: isize = 128 << 20;

const TOO_LONG: &str = "this step ran for too long: look for a loop that never ends";
const TOO_LARGE: &str = "this step took too much memory: look for a list, map or text that keeps growing";

#[derive(Default)]
pub(crate) struct Meter {
    /// Below zero, the script is being stopped.
    pub fuel: Cell<i64>,
    is_out_of_memory: Cell<bool>,
    memory_at_entry: Cell<isize>,
    started: Cell<Option<Instant>>,
    timed_from: Cell<Option<ThreadTime>>,
}

impl Meter {
    /// Memory is counted from here, through any number of steps.
    pub(super) fn enter(&self) {
        self.memory_at_entry.set(memory::held());
        self.refuel();
    }

    pub fn refuel(&self) {
        self.fuel.set(FUEL);
        self.is_out_of_memory.set(false);
        self.started.set(None);
        self.timed_from.set(None);
    }

    /// Counts operations. False once the script must stop at any cost.
    #[inline]
    pub fn spend(&self, operations: i64) -> bool {
        let fuel = self.fuel.get() - operations;
        self.fuel.set(fuel);
        if memory::held().wrapping_sub(self.memory_at_entry.get()) > MOST_MEMORY {
            self.is_out_of_memory.set(true);
            self.fuel.set(fuel.min(-1));
        } else if fuel % CHECK_EVERY == 0 && (0..FUEL - 4 * CHECK_EVERY).contains(&fuel) && self.is_late() {
            self.fuel.set(-1);
        }
        fuel >= -GRACE
    }

    #[cold]
    fn is_late(&self) -> bool {
        match (self.started.get(), self.timed_from.get()) {
            (None, _) => self.started.set(Some(Instant::now())),
            (Some(started), None) if started.elapsed() > BRISK => self.timed_from.set(ThreadTime::try_now().ok()),
            (Some(started), Some(from)) => return started.elapsed() > LONGEST && from.elapsed() > LONGEST,
            _ => {}
        }
        false
    }

    /// Why the script is being stopped, if it is.
    #[inline]
    pub fn objection(&self) -> Option<&'static str> {
        (self.fuel.get() < 0).then(|| if self.is_out_of_memory.get() { TOO_LARGE } else { TOO_LONG })
    }
}
