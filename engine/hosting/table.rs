//! A game with its players, and every way in which they can change it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::seating::Seating;
use super::take_back::Proposal;
use crate::bots::Bot;
use crate::files::Problems;
use crate::flow::{Game, Refusal, Save};
use crate::lab::sim::replay_command;
use crate::state::Prompt;

/// It is cheap to copy, so a change can be tried on a copy and count only once that is stored.
#[derive(Clone)]
pub(crate) struct Table {
    game: Arc<Game>,
    pub seating: Seating,
    /// A person may take an answer back even after seeing what came of it.
    pub allows_take_backs: bool,
    pub ledger: Ledger,
    #[cfg(feature = "server")]
    pub edits: super::online::Edits,
    pub(super) proposal: Option<Proposal>,
    /// How many times its past has changed, by an undo or an edit.
    pub(super) rewrites: u32,
}

/// What a table remembers beside its game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ledger {
    pub(super) notes: Vec<Note>,
    /// The fingerprint of edited files that the host has turned down.
    pub(super) declined_rules: Option<String>,
    /// If the game went back in order to fit an edit, how many answers it was left with.
    pub(super) went_back_to: Option<usize>,
}

/// A line of the log that comes from the table, and not from the rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Note {
    /// How many of the game's log entries come before it.
    pub after: usize,
    pub text: String,
}

/// A bot's answer.
pub(crate) struct BotsAnswer {
    pub choice: String,
    /// Why it could not search, as a sentence that may quote a private line.
    pub excuse: Option<String>,
}

impl Table {
    pub fn new(game: Game, seating: Seating) -> Self {
        Self {
            game: game.into(),
            seating,
            allows_take_backs: false,
            ledger: Ledger::default(),
            #[cfg(feature = "server")]
            edits: Default::default(),
            proposal: None,
            rewrites: 0,
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// What each seat is called.
    pub fn called(&self) -> &[String] {
        self.game.rules.wording().called
    }

    /// Whether one seat can ever know what another does not.
    pub fn has_secrets(&self) -> bool {
        self.game.rules.book.has_secrets
    }

    /// The command that plays the same game again among the same bots.
    pub fn replay_command(&self) -> String {
        replay_command(&self.game.rules.arguments(), self.game.setup.seed, self.seating.players())
    }

    /// Has a seat's bot think, on this thread. `None` if it has no bot, or is not being asked.
    pub fn bots_answer(&self, seat: usize) -> Result<Option<BotsAnswer>, Problems> {
        let Some(bot) = self.seating.bot(seat) else { return Ok(None) };
        let Some(decision) = Bot::named(self.game.rules(), bot)?.decide(&self.game, seat)? else { return Ok(None) };
        let excuse =
            decision.fallback.map(|cause| format!("{} could not always search, as {cause}.", self.called()[seat]));
        Ok(Some(BotsAnswer { choice: decision.choice, excuse }))
    }

    pub fn save(&self) -> Save {
        let mut save = self.game.save();
        save.seats = self.seating.players().to_vec();
        save
    }

    /// Gives the game an input. Playing on ends any talk of taking back.
    pub fn play(&mut self, input: impl FnOnce(&mut Game) -> Result<(), Refusal>) -> Result<(), Refusal> {
        input(Arc::make_mut(&mut self.game))?;
        self.proposal = None;
        Ok(())
    }

    /// The same, for a change to what has already happened.
    pub(super) fn rewrite(&mut self, change: impl FnOnce(&mut Game) -> Result<(), Refusal>) -> Result<(), Refusal> {
        self.play(change)?;
        self.rewrites += 1;
        let entries = self.game.log_entries();
        self.ledger.notes.iter_mut().for_each(|note| note.after = note.after.min(entries));
        Ok(())
    }

    pub fn undo(&mut self, seat: usize) -> Result<(), Refusal> {
        self.rewrite(|game| game.undo(seat))
    }

    /// The question of the bot that is next to answer. A bot that is ready in a live step leaves the people to finish.
    pub fn bots_question(&self, last_to_answer: Option<usize>) -> Option<&Prompt> {
        let is_bots = |prompt: &&Prompt| self.seating.bot(prompt.seat).is_some() && !self.game.is_resting(prompt.seat);
        let asked = self.game.prompts().iter().filter(is_bots);
        asked.min_by_key(|prompt| (!prompt.can_withdraw, Some(prompt.seat) <= last_to_answer, prompt.seat))
    }

    pub(super) fn note(&mut self, text: String) {
        self.ledger.notes.push(Note { after: self.game.log_entries(), text });
    }
}
