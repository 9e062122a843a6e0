//! A game with its players, and every way in which they can change it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::edits::Edit;
use super::seating::Seating;
use super::take_back::Proposal;
use crate::files::Problems;
use crate::flow::{Game, LogLine, Refusal, Save};
use crate::state::{Prompt, Viewer};

/// It is cheap to copy, so a change can be tried on a copy and count only once that is stored.
#[derive(Clone)]
pub(crate) struct Table {
    game: Arc<Game>,
    pub seating: Seating,
    /// A person may take an answer back even after seeing what came of it.
    pub allows_take_backs: bool,
    pub ledger: Ledger,
    /// The game as it stood before its rules were last edited.
    pub before_edit: Option<Arc<Save>>,
    pub(super) edit: Edit,
    pub(super) proposal: Option<Proposal>,
    /// How many times its past has changed, by an undo or an edit.
    pub(super) rewrites: u32,
}

/// What a table remembers beside its game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ledger {
    notes: Vec<Note>,
    /// The fingerprint of edited files that the host has turned down.
    pub(super) declined_rules: Option<String>,
    /// If the game went back in order to fit an edit, how many answers it was left with.
    pub(super) went_back_to: Option<usize>,
}

/// A line of the log that comes from the table, and not from the rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Note {
    /// How many of the game's log entries come before it.
    after: usize,
    text: String,
}

impl Table {
    pub fn new(game: Game, seating: Seating) -> Self {
        Self {
            game: game.into(),
            seating,
            allows_take_backs: false,
            ledger: Ledger::default(),
            before_edit: None,
            edit: Edit::None,
            proposal: None,
            rewrites: 0,
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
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

    /// Drops the latest note that says this.
    pub(super) fn unsay(&mut self, text: &str) {
        if let Some(place) = self.ledger.notes.iter().rposition(|note| note.text == text) {
            self.ledger.notes.remove(place);
        }
    }

    /// The lines that people read, each with the place of its first entry. A roll is among them even if it was a quiet one.
    pub(super) fn log_of(&self, game: &Game, viewer: Viewer) -> Vec<(usize, LogLine)> {
        let mut lines: Vec<(usize, LogLine)> = Vec::new();
        for (place, line) in game.log_places(viewer).zip(game.log(viewer)) {
            // A roll that is this line's footnote is told with it.
            for footnote in line.footnotes.iter().filter(|_| !line.dice.is_empty()) {
                let since_told = lines.iter().rev().take_while(|(_, earlier)| earlier.footnotes.is_empty());
                let found =
                    since_told.enumerate().find(|(_, (_, earlier))| earlier.detail && earlier.text == *footnote);
                if let Some((back, _)) = found {
                    lines.remove(lines.len() - 1 - back);
                }
            }
            if !line.detail || !line.dice.is_empty() {
                lines.push((place, line));
            }
        }
        for note in self.ledger.notes.iter().filter(|note| note.after <= game.log_entries()) {
            let line = LogLine { text: note.text.clone(), ..LogLine::default() };
            let place = note.after.saturating_sub(1);
            lines.insert(lines.partition_point(|(other, _)| *other <= place), (place, line));
        }
        lines.iter_mut().for_each(|(_, line)| line.detail = false);
        lines
    }

    /// An error may name secrets, so only a host who has no human rival is given its words.
    pub(super) fn failure(&self, problems: &Problems, is_host: bool) -> String {
        if is_host && self.seating.humans().count() < 2 {
            return problems.to_string();
        }
        let what = match problems.iter().find(|problem| problem.line > 0) {
            Some(problem) => format!("the rules failed at {}:{}", problem.file, problem.line),
            None => "the game could not go on".into(),
        };
        format!("{what}, and nothing has changed. The server's terminal says why")
    }
}
