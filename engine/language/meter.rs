//! Counts the work since the last input, in fuel. Memory and the clock are looked at now and then, as backstops.
//!
//! A unit of fuel is about one node of a script, or one item that a library or host function handles.

use std::time::Duration;

use cpu_time::ThreadTime;

use super::error::ErrorKind;
use super::memory::memory_held;

/// Between one answer and the next.
const FUEL: i64 = 60_000_000;
/// Fuel between looks at the memory and the clock.
const STRIDE: i64 = 100_000;
const MOST_MEMORY: isize = 128 << 20;
/// Over all the answers of one step, or of a game that bots play in one go.
const MOST_MEMORY_IN_ALL: isize = 320 << 20;
const LONGEST: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub(crate) struct Meter {
    /// What may be spent before the next look.
    at_hand: i64,
    reserve: i64,
    memory_at_input: isize,
    memory_at_entry: isize,
    /// The clock is slow to read, so it is started only at the first look.
    started: Option<ThreadTime>,
}

impl Meter {
    pub(super) fn new() -> Self {
        let held = memory_held();
        Self { at_hand: STRIDE, reserve: FUEL - STRIDE, memory_at_input: held, memory_at_entry: held, started: None }
    }

    /// An input has come, so the count starts again.
    #[inline]
    pub fn refuel(&mut self) -> Result<(), ErrorKind> {
        *self = Self { memory_at_entry: self.memory_at_entry, ..Self::new() };
        if self.memory_at_input.wrapping_sub(self.memory_at_entry) > MOST_MEMORY_IN_ALL {
            return Err(ErrorKind::TooLarge);
        }
        Ok(())
    }

    /// The fuel that has gone since the last input.
    pub fn spent(&self) -> u64 {
        (FUEL - self.reserve - self.at_hand) as u64
    }

    /// Leaves some of the memory that is held out of the total.
    #[inline]
    pub fn forgive(&mut self, bytes: isize) {
        self.memory_at_entry = self.memory_at_entry.wrapping_add(bytes);
    }

    /// Leaves out all of it.
    pub fn forgive_all(&mut self) {
        self.memory_at_entry = memory_held();
    }

    /// True if it is time to [`look`](Self::look).
    #[inline(always)]
    pub(super) fn spend(&mut self, fuel: usize) -> bool {
        self.at_hand -= fuel as i64;
        self.at_hand < 0
    }

    #[cold]
    pub(super) fn look(&mut self) -> Result<(), ErrorKind> {
        let (left, held) = (self.reserve + self.at_hand, memory_held());
        if held.wrapping_sub(self.memory_at_input) > MOST_MEMORY
            || held.wrapping_sub(self.memory_at_entry) > MOST_MEMORY_IN_ALL
        {
            return Err(ErrorKind::TooLarge);
        }
        self.started = self.started.or_else(|| ThreadTime::try_now().ok());
        if left < 0 || self.started.is_some_and(|started| started.elapsed() > LONGEST) {
            return Err(ErrorKind::TooLong);
        }
        self.at_hand = left.min(STRIDE);
        self.reserve = left - self.at_hand;
        Ok(())
    }

    #[inline]
    pub fn pay(&mut self, fuel: usize) -> Result<(), ErrorKind> {
        if self.spend(fuel) { self.look() } else { Ok(()) }
    }
}
