//! A table's bots think on a thread of their own, on a copy of the game, so that they block nobody.

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::store::HUMAN;
use super::thread::{Event, Table, spawn};
use crate::bots::Bot;
use crate::files::Problems;
use crate::flow::{Game, Refusal};
use crate::state::{Prompt, Viewer};

struct Job {
    game: Game,
    prompt: Prompt,
    bot: String,
    /// The answer is held back until then, so that people can follow the game.
    not_before: Instant,
}

pub(super) struct Thought {
    prompt: Prompt,
    choice: Result<String, Problems>,
}

pub(super) struct Bots {
    jobs: Sender<Job>,
    is_thinking: bool,
    /// The seat that last acted, after which the next is looked for.
    last_seat: usize,
    /// How long the public log was when a bot last waited.
    log_seen: usize,
}

impl Bots {
    pub fn start(table: Sender<Event>) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        spawn(move || {
            for Job { game, prompt, bot, not_before } in queue {
                let choice = Bot::named(game.rules(), &bot)
                    .and_then(|bot| bot.choose(&game, prompt.seat))
                    .map(Option::unwrap_or_default);
                std::thread::sleep(not_before.saturating_duration_since(Instant::now()));
                let _ = table.send(Event::Thought(Thought { prompt, choice }.into()));
            }
        })?;
        Ok(Self { jobs, is_thinking: false, last_seat: 0, log_seen: 0 })
    }

    /// Sets the next bot thinking, if one is asked something. A bot that is ready leaves the people to finish.
    pub fn prompt(&mut self, table: &Table) {
        let (game, seats) = (&table.game, &table.record.seats);
        let waiting = game
            .prompts()
            .iter()
            .filter(|prompt| seats.get(prompt.seat).is_some_and(|name| name != HUMAN) && !game.is_resting(prompt.seat));
        let next = waiting.min_by_key(|prompt| (!prompt.can_withdraw, prompt.seat <= self.last_seat, prompt.seat));
        let Some(prompt) = next.filter(|_| !self.is_thinking) else { return };
        // The wait depends only on what is public, so it tells nothing of the bot's hand.
        let logged = game.log(Viewer::Spectator).iter().filter(|line| !line.detail).count();
        let wait = Duration::from_millis(if std::mem::replace(&mut self.log_seen, logged) == logged {
            0
        } else {
            table.record.pace
        });
        let job = Job {
            game: game.clone(),
            prompt: prompt.clone(),
            bot: seats[prompt.seat].clone(),
            not_before: Instant::now() + wait,
        };
        (self.last_seat, self.is_thinking) = (prompt.seat, self.jobs.send(job).is_ok());
    }

    /// An answer that the table has moved past is dropped, and the bot is asked again.
    pub fn act(&mut self, table: &mut Table, Thought { prompt, choice }: Thought) {
        self.is_thinking = false;
        if table.holds_bots_back() {
            return;
        }
        let choice = choice.inspect_err(|problems| super::report(problems)).map_err(Refusal::Failed);
        match choice.and_then(|choice| table.change(|game| game.answer_numbered(prompt.seat, prompt.number, &choice))) {
            Err(Refusal::Failed(problems)) => table.stoppage = Some(problems),
            Err(Refusal::Illegal(_)) | Ok(()) => {}
        }
    }
}
