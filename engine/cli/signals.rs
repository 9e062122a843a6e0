//! Ctrl-C, and the other signals that ask a command to end.

use super::{Done, Failure, output};
use crate::stop;

/// What a shell reports for a command that Ctrl-C has ended.
pub(super) const STOPPED: u8 = 130;

/// A hang-up is left ignored if it is so already, as under `nohup`.
pub(super) fn on_signal(handler: impl FnMut() + Send + 'static) {
    let was_ignored = ignore_hang_up();
    let _ = ctrlc::set_handler(handler);
    if was_ignored {
        ignore_hang_up();
    }
}

/// Gives whether it was ignored before.
#[cfg(unix)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_up() -> bool {
    false
}

/// A progress bar. The first Ctrl-C asks for the report so far; the second leaves at once.
pub(super) struct Progress {
    bar: indicatif::ProgressBar,
    wanted: u64,
}

/// How far a study came.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    done: u64,
    wanted: u64,
}

impl Progress {
    pub fn new(games: u64) -> Self {
        on_signal(|| {
            if stop::request() {
                std::process::exit(STOPPED.into());
            }
        });
        Self { bar: output::progress_bar(games), wanted: games }
    }

    /// For work of so many steps, which mean nothing to the user.
    pub fn in_percent(steps: u64) -> Self {
        Self::new(steps).styled("{wide_bar} {percent}%, {msg}, {eta} left")
    }

    pub fn without_end() -> Self {
        Self::new(u64::MAX).styled("{spinner} {pos} games in {elapsed}")
    }

    fn styled(self, template: &str) -> Self {
        self.bar.set_style(indicatif::ProgressStyle::with_template(template).expect("a valid template"));
        self
    }

    pub fn add(&self, more: u64) {
        self.bar.inc(more);
    }

    /// Puts words beside the bar.
    pub fn say(&self, words: String) {
        self.bar.set_message(words);
    }

    /// Gives a line in place of the bar, where there is no terminal to draw it in.
    pub fn log(&self, line: &str) {
        if self.bar.is_hidden() {
            output::warn(line);
        }
    }

    pub fn show(&self, done: u64) {
        self.bar.set_position(done);
    }

    pub fn finish(self, done: u64) -> Reach {
        Reach { done, wanted: self.wanted }
    }
}

impl Reach {
    pub fn is_stopped(self) -> bool {
        stop::is_requested() && self.done < self.wanted
    }

    /// The last word of a command, after its report.
    pub fn conclude(self, outcome: Done) -> Done {
        if !self.is_stopped() {
            return outcome;
        }
        output::warn(&format!("Stopped early, after {} of {} games.", self.done, self.wanted));
        outcome.and(Err(Failure::Stopped))
    }
}
