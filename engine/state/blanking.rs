//! An experiment in which one card is blank whenever one seat has it.

use super::{State, World};
use crate::definition::{Definition, SeenBy, blank_of};
use crate::value::{Card, Seat, Zone};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Blanking {
    pub seat: Seat,
    /// Its place in the card list.
    pub card: usize,
}

impl State {
    /// The same table at the start of such an experiment.
    pub fn blanking(mut self, game: &Definition, blanking: Blanking) -> Self {
        self.blanking = Some(blanking);
        for card in (0..self.cards.len()).map(Card::at) {
            self.reface(game, card, self.zone_of(card));
        }
        self
    }

    /// Gives a card the face that it is to have in a zone, and tells whether that is another. One that the seat plays to
    /// the table stays blank there.
    fn reface(&mut self, game: &Definition, card: Card, zone: Zone) -> bool {
        let Some(Blanking { seat, card: whole }) = self.blanking else { return false };
        let blank = blank_of(whole);
        let (kind, place) = (&mut self.cards[card.index()].kind, game.zones.kind(zone));
        let wanted = match game.zones.owner(zone) {
            _ if *kind != whole && *kind != blank => return false,
            Some(owner) if owner == seat => blank,
            None if place.seen_by == SeenBy::All && !place.stacks => *kind,
            _ => whole,
        };
        std::mem::replace(kind, wanted) != wanted
    }
}

impl World {
    /// Comes before a card is put in a zone.
    #[inline(always)]
    pub(super) fn reface(&mut self, card: Card, zone: Zone) {
        if self.state.blanking.is_some() && self.state.reface(&self.game, card, zone) {
            self.effect_changes += 1;
        }
    }
}
