//! The cards and answers that seats have seen, kept only for a game whose bots ask for them.

use std::sync::Arc;

use smol_str::SmolStr;

use super::{Audience, State, World};
use crate::value::{Card, Seat, Text, Zone};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sighting {
    pub seen_by: Audience,
    pub round: u32,
    pub what: Seen,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Seen {
    /// A place in the card list. One that was shown or made where it lies comes from there too.
    Card {
        kind: usize,
        from: Zone,
        to: Zone,
    },
    Answer {
        seat: Seat,
        topic: Option<Text>,
        name: SmolStr,
    },
}

impl State {
    /// The same table, which from now on remembers.
    pub fn remembering(self) -> Self {
        Self { sightings: Some(Arc::default()), ..self }
    }

    /// Oldest first.
    pub fn sightings(&self) -> &[Sighting] {
        self.sightings.as_ref().map_or(&[], |sightings| sightings)
    }
}

impl World {
    #[inline(always)]
    pub fn remembers(&self) -> bool {
        self.state.sightings.is_some()
    }

    /// The card is now where it has come to.
    #[inline(always)]
    pub(super) fn remember_card(&mut self, card: Card, from: Zone, seen_by: Audience) {
        if self.remembers() {
            let (kind, to) = (self.state.cards[card.index()].kind, self.state.zone_of(card));
            self.remember(seen_by, Seen::Card { kind, from, to });
        }
    }

    #[cold]
    pub fn remember(&mut self, seen_by: Audience, what: Seen) {
        let round = self.state.round(&self.game);
        if let Some(sightings) = &mut self.state.sightings {
            Arc::make_mut(sightings).push(Sighting { seen_by, round, what });
        }
    }
}
