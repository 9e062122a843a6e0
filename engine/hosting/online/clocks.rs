//! The clocks of a live table: its timer, people's head start, and each person's time for a question.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::flow::Game;
use crate::flow::time::Started;
use crate::hosting::Table;

#[derive(Default)]
pub(super) struct Clocks {
    timer: Option<Running<Started>>,
    head_start: Option<Running<Started>>,
    /// By seat.
    questions: BTreeMap<usize, Running<Asking>>,
}

struct Running<T> {
    /// What is being timed. When that changes, the clock starts again.
    subject: T,
    ends: Duration,
}

/// A prompt's number stays the same when another seat's action changes the question, so the topic counts too.
#[derive(PartialEq)]
struct Asking {
    number: u32,
    topic: String,
}

pub(super) enum Due {
    Timer,
    Question { seat: usize },
}

fn carried_on<T: PartialEq>(before: Option<Running<T>>, subject: T, seconds: u32, now: Duration) -> Running<T> {
    let fresh = |subject| Running { subject, ends: now + Duration::from_secs(seconds.into()) };
    before.filter(|running| running.subject == subject).unwrap_or_else(|| fresh(subject))
}

/// The latest head start that people have been given in this step.
fn head_start(game: &Game) -> Option<Started> {
    Some(Started { step: game.state.open_steps_begun, clock: game.state.open_step()?.head_start? })
}

impl Clocks {
    /// Starts and stops clocks to match the game.
    pub fn follow(&mut self, table: &Table, now: Duration) {
        let game = table.game();
        let follow = |before: Option<Running<Started>>, started: Option<Started>| {
            started.filter(|_| game.setup.live).map(|started| carried_on(before, started, started.clock.seconds, now))
        };
        self.timer = follow(self.timer.take(), game.timer_clock());
        self.head_start = follow(self.head_start.take(), head_start(game));
        let mut before = std::mem::take(&mut self.questions);
        for prompt in table.seating.humans().filter_map(|seat| game.prompt(seat)) {
            let Some(seconds) = prompt.seconds else { continue };
            let asking = Asking { number: prompt.number, topic: prompt.topic.clone() };
            self.questions.insert(prompt.seat, carried_on(before.remove(&prompt.seat), asking, seconds, now));
        }
    }

    pub fn due(&self, now: Duration) -> Option<Due> {
        let late = self.questions.iter().find(|(_, question)| question.ends <= now);
        let timer = self.timer.as_ref().filter(|timer| timer.ends <= now);
        late.map(|(seat, _)| Due::Question { seat: *seat }).or(timer.map(|_| Due::Timer))
    }

    /// When there is next something to do.
    pub fn next_alarm(&self, now: Duration) -> Option<Duration> {
        let head_start = self.head_start.as_ref().map(|running| running.ends).filter(|ends| *ends > now);
        self.questions.values().map(|question| question.ends).chain(self.timer_ends()).chain(head_start).min()
    }

    pub fn is_head_start(&self, now: Duration) -> bool {
        self.head_start.as_ref().is_some_and(|running| running.ends > now)
    }

    pub fn timer_ends(&self) -> Option<Duration> {
        self.timer.as_ref().map(|timer| timer.ends)
    }

    pub fn question_ends(&self, seat: usize) -> Option<Duration> {
        self.questions.get(&seat).map(|question| question.ends)
    }
}

/// Rounded up.
pub(super) fn seconds_until(end: Duration, now: Duration) -> u64 {
    end.saturating_sub(now).as_secs_f64().ceil() as u64
}
