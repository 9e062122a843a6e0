//! Hot reload: when a served folder changes, each of its games is replayed under the new rules.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::hall::Hall;
use super::lobby::Catalogue;
use super::thread::{Event, Table};
use crate::files::Problems;
use crate::flow::{Failure, Refusal, Rules};

const PAUSE: Duration = Duration::from_millis(250);

/// What came of the latest edit.
#[derive(Default)]
pub(super) enum Edit {
    #[default]
    None,
    /// The files that changed, and how many edits have been taken, so that each is news.
    Taken(Vec<String>, u64),
    Broken(String),
    /// The game fits these rules only up to the input at this place.
    Misfit(Rules, usize, Vec<String>),
}

impl Edit {
    pub fn describe(&self, is_host: bool) -> Json {
        match self {
            Self::Taken(files, count) => json!({ "kind": "taken", "files": files, "count": count }),
            Self::Broken(error) => json!({ "kind": "broken", "error": error }),
            Self::Misfit(_, input, files) if is_host => json!({ "kind": "misfit", "files": files, "input": input + 1 }),
            _ => Json::Null,
        }
    }
}

pub(super) fn watch(hall: Arc<Hall>) {
    std::thread::spawn(move || {
        let files = || {
            hall.catalogue
                .games
                .iter()
                .map(|content| content.read_again().map(|content| content.for_play()))
                .collect::<Vec<_>>()
        };
        let mut before = files();
        loop {
            std::thread::sleep(PAUSE);
            if std::mem::replace(&mut before, files()) != before {
                hall.tell_all(|| Event::FilesChanged);
            }
        }
    });
}

impl Table {
    /// True if the rules are now new ones.
    pub(super) fn reload(&mut self, catalogue: &Catalogue) -> bool {
        let is_served = catalogue.games.iter().any(|content| content.game.name == self.game.rules.content.game.name);
        if !is_served || self.game.outcome().is_some() {
            return false;
        }
        self.edit = self.try_edit().unwrap_or_else(|problems| Edit::Broken(problems.to_string()));
        matches!(self.edit, Edit::Taken(..))
    }

    fn try_edit(&mut self) -> Result<Edit, Problems> {
        let edited = self.game.rules.content.read_again()?;
        let files = self.game.rules.content.changed_files(&edited);
        if files.is_empty() {
            return Ok(Edit::None);
        }
        let rules = Rules::load(edited)?;
        match self.game.save().replay_until(&rules, false, usize::MAX) {
            Ok(replayed) => self.change(|game| {
                *game = replayed;
                Ok(())
            })?,
            Err(Failure::Misfit { at, .. }) => return Ok(Edit::Misfit(rules, at, files)),
            Err(failure) => {
                let problems = Problems::from(failure);
                super::report(&problems);
                return Ok(Edit::Broken(self.failure(&problems, true)));
            }
        }
        Ok(Edit::Taken(files, if let Edit::Taken(_, count) = self.edit { count + 1 } else { 1 }))
    }

    /// Goes back to the last input that fits the new rules, or keeps the old ones.
    pub(super) fn settle_edit(&mut self, rewind: bool) -> Result<(), Refusal> {
        if let (Edit::Misfit(..), true) = (&self.edit, rewind) {
            // Play may have moved on, or been undone, since the offer was made.
            self.edit = self.try_edit().map_err(Refusal::Failed)?;
        }
        if let Edit::Misfit(rules, at, files) = std::mem::take(&mut self.edit)
            && rewind
        {
            let earlier = self.game.save().replay_until(&rules, false, at)?;
            self.change(|game| {
                game.go_back_to(earlier);
                Ok(())
            })?;
            self.edit = Edit::Taken(files, 1);
        }
        Ok(())
    }
}
