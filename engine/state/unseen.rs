//! Dealing afresh what a seat cannot see. The result depends only on what the seat knows, and on luck.

use std::collections::BTreeMap;

use super::{Audience, Lasting, LastingKind, Random, State};
use crate::definition::{Definition, Type, ValueDef};
use crate::value::{Card, Holder, Seat, Value, Zone};

/// A number with a wider range than this is taken to have none.
const WIDEST_RANGE: i64 = 10_000;

impl State {
    /// Notes that a card has passed between two zones without everybody seeing which.
    #[inline]
    pub(super) fn mix(&mut self, from: Zone, to: Zone) {
        let (a, b) = (self.mixed_with[from.index()], self.mixed_with[to.index()]);
        if a != b {
            self.mixed_with.iter_mut().filter(|group| **group == a.max(b)).for_each(|group| *group = a.min(b));
        }
    }

    /// Gives new faces to the cards that the seat cannot see, but for those that are `kept`. Handles stay where they are.
    /// It is false if the zones' `holds` could not be met this time.
    pub fn redeal_cards(
        &mut self,
        game: &Definition,
        seat: Seat,
        luck: &mut Random,
        kept: impl Fn(Card) -> bool,
    ) -> bool {
        let mut pools: BTreeMap<_, Vec<Card>> = BTreeMap::new();
        for card in self
            .zones
            .iter()
            .flat_map(|pile| &pile.cards)
            .filter(|card| !self.card_audience(game, **card).has(seat) && !kept(**card))
        {
            pools
                .entry((self.mixed_with[self.zone_of(*card).index()], &self.card_kind(game, *card).back))
                .or_default()
                .push(*card);
        }
        for mut cards in pools.into_values() {
            let mut faces: Vec<usize> = cards.iter().map(|card| self.cards[card.index()].kind).collect();
            faces.sort_unstable();
            (1..faces.len()).for_each(|place| faces.swap(place, luck.below(place + 1)));
            cards.sort_by_key(|card| !game.zones.is_choosy(self.zone_of(*card)));
            for card in cards {
                let Some(place) = faces.iter().rposition(|face| game.zones.may_hold(self.zone_of(card), *face)) else {
                    return false;
                };
                self.cards[card.index()].kind = faces.remove(place);
            }
        }
        for (zone, pile) in game.zones.handles().zip(&mut self.zones) {
            let unordered = if game.zones.kind(zone).sorted { 0..pile.cards.len() } else { pile.unordered.clone() };
            pile.cards[unordered].sort_by_key(|card| self.cards[card.index()].kind);
        }
        true
    }

    /// Guesses the stored values that the seat cannot see, and forgets the pieces and modifiers that it cannot.
    pub fn guess_values(&mut self, game: &Definition, seat: Seat, luck: &mut Random) {
        for piece in self.live_pieces.clone() {
            if !self.piece_audience(game, piece).has(seat) {
                self.remove_piece(piece);
            }
        }
        let holders: Vec<Holder> = [Holder::Table]
            .into_iter()
            .chain(game.seats().map(Holder::Seat))
            .chain(game.board.handles().filter(|_| !game.cell_values.is_empty()).map(Holder::Cell))
            .chain(
                self.zones
                    .iter()
                    .filter(|_| game.card_values.len() > 1)
                    .flat_map(|pile| &pile.cards)
                    .map(|card| Holder::Card(*card)),
            )
            .chain(self.live_pieces.iter().map(|piece| Holder::Piece(*piece)))
            .collect();
        for holder in holders {
            for (slot, declared) in game.values(self.class(holder)).values().enumerate() {
                if !declared.derived && !self.value_audience(game, holder, slot).has(seat) {
                    let is_only_covered = Audience::of(declared.seen_by, None) == Audience::ALL;
                    *self.value_mut(game, holder, slot) =
                        if is_only_covered { declared.start.clone() } else { guess(declared, luck) };
                }
            }
        }
        let is_seen = |lasting: &Lasting| match lasting.kind {
            LastingKind::Modifier { slot, .. } => self.value_audience(game, lasting.target, slot).has(seat),
            LastingKind::Effect(_) => self.audience(game, lasting.target).has(seat),
        };
        let mut are_seen = self.lasting.iter().map(is_seen).collect::<Vec<_>>().into_iter();
        self.retain_lasting(|_| are_seen.next() == Some(true));
        self.stream_counts.fill(0);
    }
}

/// Any value in the declared range; with none, the starting value.
fn guess(declared: &ValueDef, luck: &mut Random) -> Value {
    let shape = &declared.shape;
    match shape.kind {
        Type::Number if shape.max.saturating_sub(shape.min) < WIDEST_RANGE => {
            Value::Number(shape.min + luck.below((shape.max - shape.min + 1) as usize) as i64)
        }
        Type::Flag => (luck.below(2) == 1).into(),
        Type::Text if !shape.one_of.is_empty() => Value::text(&shape.one_of[luck.below(shape.one_of.len())]),
        _ => declared.start.clone(),
    }
}
