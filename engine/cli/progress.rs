//! Long work: its progress bar, and stopping it early.

use std::sync::LazyLock;

use super::signals::{STOPPED, on_signal};
use super::{CommandFailure, Done, output};
use crate::{Lab, Stop};

static STOP: LazyLock<Stop> = LazyLock::new(Stop::default);

/// One that a [`Progress`] stops. No count of threads means every core.
pub(super) fn lab(threads: Option<usize>) -> Lab<'static> {
    let mut lab = Lab::default();
    (lab.threads, lab.stop) = (threads, STOP.clone());
    lab
}

/// A progress bar. The first Ctrl-C asks for the report so far; the second leaves at once.
pub(super) struct Progress {
    bar: indicatif::ProgressBar,
    wanted: u64,
}

/// How far a study came.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    done: u64,
    wanted: u64,
}

impl Progress {
    pub fn new(games: u64) -> Self {
        on_signal(|| {
            if STOP.is_requested() {
                std::process::exit(STOPPED.into());
            }
            STOP.request();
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

    pub fn finish(self, done: u64) -> Extent {
        Extent { done, wanted: self.wanted }
    }
}

impl Extent {
    pub fn is_stopped(self) -> bool {
        STOP.is_requested() && self.done < self.wanted
    }

    /// The last word of a command, after its report.
    pub fn conclude(self, outcome: Done) -> Done {
        if !self.is_stopped() {
            return outcome;
        }
        output::warn(&format!("Stopped early, after {} of {} games.", self.done, self.wanted));
        outcome.and(Err(CommandFailure::Stopped))
    }
}
