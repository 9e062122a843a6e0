//! Bots think away from their table, on a copy of the game, so that they block nobody.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::bots::Bot;
use crate::files::Problems;
use crate::flow::Game;
use crate::hosting::Table;
use crate::state::{Prompt, Viewer};

/// A question for a bot, to be thought about on any thread.
pub(crate) struct Job {
    game: Arc<Game>,
    prompt: Prompt,
    bot: String,
    is_wanted: Arc<AtomicBool>,
    /// The least time that the answer should take, so that people can follow the game.
    pub pause: Duration,
}

pub(crate) struct Thought {
    pub(super) prompt: Prompt,
    pub(super) choice: Result<String, Problems>,
    is_wanted: Arc<AtomicBool>,
}

impl Job {
    pub fn think(self) -> Thought {
        let is_wanted = || self.is_wanted.load(Ordering::Relaxed);
        let decision = Bot::named(self.game.rules(), &self.bot)
            .and_then(|bot| bot.decide_while(&self.game, self.prompt.seat, &is_wanted));
        let choice = decision.map(|decision| decision.map(|decision| decision.choice).unwrap_or_default());
        Thought { prompt: self.prompt, choice, is_wanted: self.is_wanted }
    }
}

#[derive(Default)]
pub(super) struct Bots {
    /// While one is thinking, the way to call it off.
    thinking: Option<Arc<AtomicBool>>,
    last_seat: Option<usize>,
    /// How long the public log was when a bot last paused.
    lines_seen: usize,
}

impl Bots {
    /// The next bot's question, unless one is being thought about.
    pub fn next_job(&mut self, table: &Table, pace: Duration) -> Option<Job> {
        let prompt = table.bots_question(self.last_seat).filter(|_| self.thinking.is_none())?;
        // The pause depends only on what is public, so it tells nothing of the bot's hand.
        let lines = table.game().log(Viewer::Spectator).iter().filter(|line| !line.detail).count();
        let has_news = std::mem::replace(&mut self.lines_seen, lines) != lines;
        self.last_seat = Some(prompt.seat);
        Some(Job {
            game: table.game().clone(),
            prompt: prompt.clone(),
            bot: table.seating.bot(prompt.seat)?.to_owned(),
            is_wanted: self.thinking.insert(AtomicBool::new(true).into()).clone(),
            pause: if has_news { pace } else { Duration::ZERO },
        })
    }

    pub fn call_off(&mut self) {
        self.thinking.iter().for_each(|is_wanted| is_wanted.store(false, Ordering::Relaxed));
    }

    /// Gives the thought back unless it was called off, and so may have been cut short.
    pub fn finish(&mut self, thought: Thought) -> Option<Thought> {
        self.thinking = None;
        thought.is_wanted.load(Ordering::Relaxed).then_some(thought)
    }
}
