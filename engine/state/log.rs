//! Adding to the log.

use super::entry::{EntryBody, Move};
use super::{Audience, Author, Entry, Level, World};
use crate::language::{count_memory_as, memory_held};
use crate::value::{Card, Holder, Text, Zone};

/// How many changes of value a reader is told of, from one question or step to the next.
const MOST_CHANGES: usize = 200;

/// What has been logged since the last question, or the start of the step.
#[derive(Debug, Clone, Default)]
pub(crate) struct Lately {
    last_move: Option<(Zone, Zone)>,
    /// Changes of value are counted apart by level and audience, so that a secret one moves no other's limit.
    changes: Vec<((Level, Audience), usize)>,
}

impl World {
    /// In entries; 0 if there is no log.
    #[inline]
    pub fn log_length(&self) -> usize {
        self.log.as_ref().map_or(0, Vec::len)
    }

    /// Adds an entry, whose text is built only if somebody will read it.
    #[inline]
    pub fn note(&mut self, level: Level, audience: Audience, text: impl FnOnce(&Self) -> Text) {
        self.note_as(Author::Engine, level, audience, text);
    }

    #[inline]
    pub fn note_as(&mut self, author: Author, level: Level, audience: Audience, text: impl FnOnce(&Self) -> Text) {
        if self.log.is_some() {
            self.add_text(author, level, audience, &text(self));
        }
    }

    /// Notes a change that a view shows without a word.
    #[inline]
    pub(super) fn note_unsaid(&mut self, audience: impl FnOnce(&Self) -> Audience, text: impl FnOnce(&Self) -> Text) {
        if self.log.is_some() {
            self.add_text(Author::Engine, Level::Unsaid, audience(self), &text(self));
        }
    }

    fn add_text(&mut self, author: Author, level: Level, audience: Audience, text: &Text) {
        let held = memory_held();
        let body = EntryBody::Text { parts: self.state.parts(&self.game, text).into(), dice: self.thrown[..].into() };
        self.thrown.clear();
        self.log_bytes += memory_held().wrapping_sub(held);
        self.add_entry(Entry { level, author, audience, body });
    }

    fn add_entry(&mut self, entry: Entry) {
        self.log_bytes += size_of::<Entry>() as isize;
        let log = self.log.get_or_insert_default();
        // The log is charged by the entry. Its room doubles now and then, which is no one step's doing.
        count_memory_as(size_of::<Entry>(), || log.push(entry));
    }

    /// Starts afresh, at a question or a step.
    #[inline]
    pub fn break_log(&mut self) {
        self.lately.last_move = None;
        self.lately.changes.clear();
    }

    #[inline]
    pub(super) fn note_move(&mut self, card: Card, from: Zone, to: Zone, seen_by: Audience) {
        if self.log.is_none() {
            return;
        }
        let follows_another = self.lately.last_move.replace((from, to)) == Some((from, to));
        let moved = Move { from, to, card, kind: self.state.cards[card.index()].kind, seen_by, follows_another };
        let level = Level::of(self.game.zones.kind(from).quiet || self.game.zones.kind(to).quiet);
        self.add_entry(Entry { level, author: Author::Engine, audience: Audience::ALL, body: EntryBody::Moved(moved) });
    }

    /// Whether there is room to tell of one more change of value. The first that is left out is logged as such.
    pub(super) fn has_room_for_change(&mut self, level: Level, audience: Audience) -> bool {
        let changes = &mut self.lately.changes;
        let place = changes.iter().position(|(other, _)| *other == (level, audience)).unwrap_or_else(|| {
            changes.push(((level, audience), 0));
            changes.len() - 1
        });
        changes[place].1 += 1;
        let count = changes[place].1;
        if count == MOST_CHANGES + 1 {
            self.note(level, audience, |_| "and more values change".into());
        }
        count <= MOST_CHANGES
    }

    /// Not for a card's or a piece's number, as their names depend on the moment.
    pub(super) fn note_count(&mut self, level: Level, audience: Audience, of: (Holder, usize), change: (i64, i64)) {
        let ((holder, slot), (before, after)) = (of, change);
        let body = EntryBody::Counted { holder, slot: slot as u32, before, after };
        self.add_entry(Entry { level, author: Author::Engine, audience, body });
    }
}
