//! How much the server takes. docs/hosting.md states each figure.

use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

pub const LARGEST_MESSAGE: usize = 16 << 10;
pub const TABLES_KEPT: usize = 2_000;
pub const TABLES_AWAKE: usize = 200;
pub const SEARCH_ITERATIONS: u32 = 5_000;
/// A table that nobody is at is put away after this long, and woken by its next visitor.
pub const IDLE: Duration = Duration::from_secs(30);
/// Room for deep scripts, so that a stack seldom has to grow.
pub const THREAD_STACK: usize = 8 << 20;
const OPEN_REQUESTS: usize = 256;
const OPEN_SOCKETS: usize = 10_000;

/// How much goes on at once.
pub struct Capacity {
    /// Turns at a thread, for each kind of work, so that none holds up the others.
    pub lobby: Semaphore,
    pub tables: Semaphore,
    pub bots: Semaphore,
    pub sockets: Semaphore,
    /// Connections that are not WebSockets.
    pub requests: usize,
    /// How long a request may take to arrive, and how often a connection is pinged.
    pub patience: Duration,
}

impl Capacity {
    /// Connections leave a quarter of the files that the process may have open, so that tables can always be saved.
    pub fn of_this_process(patience: Duration) -> Self {
        let files = most_open_files();
        Self {
            lobby: Semaphore::new(4),
            tables: Semaphore::new(6),
            bots: Semaphore::new(12),
            sockets: Semaphore::new(OPEN_SOCKETS.min(files / 2)),
            requests: OPEN_REQUESTS.min(files / 4),
            patience,
        }
    }
}

#[cfg(unix)]
fn most_open_files() -> usize {
    // SAFETY: it only reads one of the process's limits.
    usize::try_from(unsafe { libc::sysconf(libc::_SC_OPEN_MAX) }).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn most_open_files() -> usize {
    usize::MAX
}

/// The allocator would otherwise hold what a table has freed until it is next busy.
pub fn give_back_memory() {
    mimalloc::collect(true);
}

/// Huge pages speed up simulations, but would make each thread here hold megabytes that it does not use.
pub fn do_without_huge_pages() {
    // SAFETY: it sets a flag of the process, and is given no pointer.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::prctl(libc::PR_SET_THP_DISABLE, 1, 0, 0, 0);
    }
}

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
