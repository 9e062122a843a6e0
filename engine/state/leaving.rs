//! What ends when a card leaves play.

use super::{Lasting, LastingKind, World, Writer};
use crate::value::{Card, Holder, Zone};

impl World {
    /// The card has moved.
    #[inline]
    pub(super) fn note_crossing(&mut self, card: Card, from: Zone, to: Zone) {
        if self.game.has_values_for_play || self.remembered.is_some() || !self.state.lasting.is_empty() {
            match (self.game.zones.kind(from).in_play, self.game.zones.kind(to).in_play) {
                (true, false) => self.leave_play(card),
                (false, true) => self.enter_play(card),
                _ => {}
            }
        }
    }

    fn leave_play(&mut self, card: Card) {
        let is_its_own = |lasting: &Lasting| {
            lasting.target == Holder::Card(card) && matches!(lasting.kind, LastingKind::Modifier { .. })
        };
        self.end_lasting_if(|lasting| lasting.until_leaves == Some(card) && !is_its_own(lasting));
        match &mut self.remembered {
            Some(cards) => cards.push(card),
            None => self.forget(card),
        }
    }

    /// A card that comes back during the event that removed it comes back new.
    fn enter_play(&mut self, card: Card) {
        if let Some(cards) = self.remembered.as_mut().filter(|cards| cards.contains(&card)) {
            cards.retain(|other| *other != card);
            self.forget(card);
        }
    }

    fn forget(&mut self, card: Card) {
        self.end_lasting_if(|lasting| lasting.until_leaves == Some(card));
        let game = self.game.clone();
        for (slot, value) in game.card_values.values().enumerate().filter(|(_, value)| value.lasts_in_play) {
            if *self.state.value(&game, Holder::Card(card), slot) != value.start {
                // The start was checked when the game was loaded.
                let _ = Writer { world: self }.set_value(Holder::Card(card), slot, value.start.clone());
            }
        }
    }

    /// From now on, a card that leaves play keeps its values and modifiers, for hooks that look back. Gives what
    /// [`stop_remembering`](Self::stop_remembering) takes.
    pub fn start_remembering(&mut self) -> bool {
        let is_outermost = self.remembered.is_none();
        self.remembered.get_or_insert_default();
        is_outermost
    }

    /// `is_over` is false while the event waits for an answer, with which it will be played again.
    pub fn stop_remembering(&mut self, is_outermost: bool, is_over: bool) {
        for card in self.remembered.take_if(|_| is_outermost).filter(|_| is_over).unwrap_or_default() {
            // A call that failed may have been taken back, and the move with it.
            if card.index() < self.state.cards.len() && !self.game.zones.kind(self.state.zone_of(card)).in_play {
                self.changes += 1;
                self.forget(card);
            }
        }
    }
}
