//! How much the server takes. docs/browser.md states each figure.

use std::time::{Duration, Instant};

pub const LARGEST_MESSAGE: usize = 16 << 10;
pub const TABLES_KEPT: usize = 2_000;
pub const TABLES_AWAKE: usize = 200;
pub const CONNECTIONS_A_LINK: usize = 20;
pub const SEARCH_ITERATIONS: u32 = 5_000;
pub const LOADING_AT_ONCE: usize = 4;
/// A table that nobody is at is put away after this long, and woken by its next visitor.
pub const IDLE: Duration = Duration::from_secs(60);

/// A burst, and then so many a second.
pub struct Allowance {
    burst: f64,
    a_second: f64,
    left: f64,
    counted_at: Instant,
}

impl Allowance {
    pub fn of_messages() -> Self {
        Self::new(400.0, 100.0)
    }

    pub fn of_lobby_requests() -> Self {
        Self::new(120.0, 2.0)
    }

    fn new(burst: f64, a_second: f64) -> Self {
        Self { burst, a_second, left: burst, counted_at: Instant::now() }
    }

    pub fn take(&mut self) -> bool {
        let passed = std::mem::replace(&mut self.counted_at, Instant::now()).elapsed().as_secs_f64();
        self.left = self.burst.min(self.left + passed * self.a_second);
        let is_allowed = self.left >= 1.0;
        self.left -= f64::from(u8::from(is_allowed));
        is_allowed
    }
}
