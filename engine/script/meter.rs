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
const MOST_MEMORY: isize = 48 << 20;
/// Operations between looks at the clock and the memory. Once a script holds more than a little, every one is watched.
const STRIDE: i64 = 24;
const A_LITTLE_MEMORY: isize = 1 << 20;

const TOO_LONG: &str = "this step ran for too long: look for a loop that never ends";
const TOO_LARGE: &str = "this step took too much memory: look for a list, map or text that keeps growing";

#[derive(Default)]
pub(crate) struct Meter {
    /// Below zero, the script is being stopped.
    fuel: Cell<i64>,
    /// The fuel below which the script is next looked at.
    next_look: Cell<i64>,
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
        self.set_fuel(FUEL);
        self.is_out_of_memory.set(false);
        self.started.set(None);
        self.timed_from.set(None);
    }

    fn set_fuel(&self, fuel: i64) {
        self.fuel.set(fuel);
        self.next_look.set((fuel - STRIDE).max(0));
    }

    /// Runs work on an allowance of its own, so that the rules cost the same with it and without.
    pub fn apart<T, E>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let fuel = self.fuel.get();
        self.set_fuel(FUEL);
        work().inspect(|_| self.set_fuel(fuel))
    }

    /// Counts operations. True if it is time to [`look`](Self::look).
    #[inline]
    pub fn spend(&self, operations: i64) -> bool {
        self.fuel.set(self.fuel.get() - operations);
        self.fuel.get() < self.next_look.get()
    }

    pub(super) fn look_at_once(&self) {
        self.next_look.set(i64::MAX);
    }

    /// True once the script must stop at any cost.
    #[cold]
    pub(super) fn look(&self) -> bool {
        let (fuel, taken) = (self.fuel.get(), memory::held().wrapping_sub(self.memory_at_entry.get()));
        if fuel >= 0 && (taken > MOST_MEMORY || fuel < FUEL - 4 * STRIDE && self.is_late()) {
            self.is_out_of_memory.set(taken > MOST_MEMORY);
            self.fuel.set(-1);
        }
        self.next_look.set(if taken > A_LITTLE_MEMORY { fuel } else { fuel - STRIDE }.max(0));
        fuel < -GRACE
    }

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
