//! Stills of the state as a run goes by, so that somebody can be shown what happened in order.
//!
//! A still is taken only after a log entry that the viewer sees, so neither their number nor their timing tells a secret.

use super::{Author, Level, State, Viewer, World};
use crate::language::count_memory_as;

/// What happens after so many is seen only in its result.
const MOST_STILLS: usize = 400;

pub(crate) struct Film {
    viewer: Viewer,
    /// How many of the log's entries have been looked through, or are of no interest.
    entries_seen: usize,
    pub stills: Vec<Still>,
}

pub(crate) struct Still {
    /// How long the log was.
    pub entries: usize,
    pub state: State,
}

impl Film {
    pub fn from_entry(entries_seen: usize, viewer: Viewer) -> Self {
        Self { viewer, entries_seen, stills: Vec::new() }
    }
}

impl World {
    /// Called between one change and the next, where the state is whole.
    #[inline]
    pub fn take_still(&mut self) {
        if self.film.is_some() {
            self.take_still_if_news();
        }
    }

    #[cold]
    fn take_still_if_news(&mut self) {
        let (Some(film), Some(log)) = (&mut self.film, &self.log) else { return };
        let Some(fresh) = log.get(film.entries_seen..) else { return };
        let is_news = fresh.iter().any(|entry| {
            entry.audience.includes(film.viewer) && entry.author != Author::Answer && entry.level != Level::Mark
        });
        film.entries_seen = log.len();
        if is_news && film.stills.len() < MOST_STILLS {
            count_memory_as(0, || film.stills.push(Still { entries: log.len(), state: self.state.clone() }));
        }
    }
}
