//! Changing what a seat cannot see, as samples and the fuzzer's twins do.

use std::collections::BTreeMap;

use super::{Random, State};
use crate::definition::{Definition, SeenBy, Type, ValueDef};
use crate::value::{Card, Cell, Holder, Piece, Seat, Value, Zone};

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

    /// The cards that the seat cannot see, zone by zone.
    pub fn unseen_cards(&self, game: &Definition, seat: Seat) -> Vec<Card> {
        let cards = self.zones.iter().flat_map(|pile| &pile.cards).copied();
        cards.filter(|card| !self.card_audience(game, *card).has(seat)).collect()
    }

    /// One of these cards, which come zone by zone. Each zone is as likely, so a hand counts for as much as a deck.
    pub fn any_held(&self, cards: &[Card], luck: &mut Random) -> Option<Card> {
        let zones: Vec<&[Card]> = cards.chunk_by(|a, b| self.zone_of(*a) == self.zone_of(*b)).collect();
        let zone = *luck.pick(&zones)?;
        luck.pick(zone).copied()
    }

    /// The same for two zones if, as far as the seat knows, their unseen cards could have changed places.
    fn pool_of(&self, game: &Definition, seat: Seat, zone: Zone) -> (usize, Option<Zone>) {
        (self.mixed_with[zone.index()], Some(zone).filter(|_| self.knowers(game, zone).has(seat)))
    }

    /// Whether a seat that sees neither card has no way to tell which is which.
    pub fn may_be_confused(&self, game: &Definition, seat: Seat, a: Card, b: Card) -> bool {
        let may_take = |card, other: Card| game.zones.may_hold(self.zone_of(card), self.cards[other.index()].kind);
        self.pool_of(game, seat, self.zone_of(a)) == self.pool_of(game, seat, self.zone_of(b))
            && self.card_kind(game, a).back == self.card_kind(game, b).back
            && may_take(a, b)
            && may_take(b, a)
    }

    /// Call [`sort_zones`](Self::sort_zones) once all faces are changed.
    pub fn swap_faces(&mut self, a: Card, b: Card) {
        let (first, second) = (self.cards[a.index()].kind, self.cards[b.index()].kind);
        (self.cards[a.index()].kind, self.cards[b.index()].kind) = (second, first);
    }

    pub fn sort_zones(&mut self, game: &Definition) {
        for (zone, pile) in game.zones.handles().zip(&mut self.zones) {
            let unordered = if game.zones.kind(zone).sorted { 0..pile.cards.len() } else { pile.unordered.clone() };
            pile.cards[unordered].sort_by_key(|card| self.cards[card.index()].kind);
        }
    }

    pub fn unseen_pieces(&self, game: &Definition, seat: Seat) -> Vec<Piece> {
        self.live_pieces.iter().copied().filter(|piece| !self.piece_audience(game, *piece).has(seat)).collect()
    }

    /// Any cell of the board that a piece is on.
    pub fn any_cell_beside(&self, game: &Definition, piece: Piece, luck: &mut Random) -> Option<Cell> {
        let cells = &game.boards.of(self.pieces[piece.index()].cell?).cells;
        Some(Cell::at(cells.start + luck.below(cells.len())))
    }

    /// With no log line. A piece that stands there already takes the place that this one leaves, if it is `swapped`.
    pub fn shift_piece(&mut self, piece: Piece, cell: Cell, swapped: &[Piece]) {
        if let Some(other) = self.newest_in(cell).filter(|other| swapped.contains(other)) {
            self.put(other, self.pieces[piece.index()].cell);
        }
        self.put(piece, Some(cell));
    }

    /// Every stored value, by holder and slot.
    pub fn stored_values(&self, game: &Definition) -> Vec<(Holder, usize)> {
        let holders = [Holder::Table]
            .into_iter()
            .chain(game.seats().map(Holder::Seat))
            .chain(game.boards.handles().map(Holder::Cell))
            .chain(self.zones.iter().flat_map(|pile| &pile.cards).map(|card| Holder::Card(*card)))
            .chain(self.live_pieces.iter().map(|piece| Holder::Piece(*piece)));
        let slots = |holder| {
            let declared = game.values(self.class(holder)).values().enumerate();
            declared.filter(|(_, declared)| !declared.derived).map(move |(slot, _)| (holder, slot))
        };
        holders.flat_map(slots).collect()
    }

    pub fn has_holder(&self, game: &Definition, holder: Holder) -> bool {
        holder == Holder::Table || self.has(game, &holder.into())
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
        for card in self.unseen_cards(game, seat).into_iter().filter(|card| !kept(*card)) {
            pools
                .entry((self.pool_of(game, seat, self.zone_of(card)), &self.card_kind(game, card).back))
                .or_default()
                .push(card);
        }
        for mut cards in pools.into_values() {
            let mut faces: Vec<usize> = cards.iter().map(|card| self.cards[card.index()].kind).collect();
            faces.sort_unstable();
            luck.shuffle(&mut faces);
            cards.sort_by_key(|card| !game.zones.is_choosy(self.zone_of(*card)));
            for card in cards {
                let Some(place) = faces.iter().rposition(|face| game.zones.may_hold(self.zone_of(card), *face)) else {
                    return false;
                };
                self.cards[card.index()].kind = faces.remove(place);
            }
        }
        self.sort_zones(game);
        true
    }

    /// Guesses the stored values that the seat cannot see, and forgets the pieces and modifiers that it cannot.
    pub fn guess_values(&mut self, game: &Definition, seat: Seat, luck: &mut Random) {
        self.guess_teams(game, seat, luck);
        self.unseen_pieces(game, seat).into_iter().for_each(|piece| self.forget_piece(game, piece));
        for (holder, slot) in self.stored_values(game) {
            let declared = &game.values(self.class(holder))[slot];
            if !self.value_audience(game, holder, slot).has(seat) && declared.seen_by != SeenBy::Membership {
                let is_only_covered = declared.seen_by == SeenBy::All;
                let guessed = if is_only_covered { None } else { any_value(declared, luck) };
                *self.value_mut(game, holder, slot) = guessed.unwrap_or_else(|| declared.start.clone());
            }
        }
        let is_seen = |lasting| self.lasting_audience(game, lasting).has(seat);
        let mut are_seen = self.lasting.iter().map(is_seen).collect::<Vec<_>>().into_iter();
        self.retain_lasting(|_| are_seen.next() == Some(true));
    }

    /// A value that the seat sees may still hold it, so nothing of it is left to read.
    fn forget_piece(&mut self, game: &Definition, piece: Piece) {
        self.remove_piece(piece);
        let kind = game.pieces.values().position(|kind| kind.seen_by != SeenBy::All).unwrap_or_default();
        self.pieces[piece.index()].blank(game, kind);
    }

    /// The table with what the seat cannot see guessed, for a position that is not retold. A new part of the state must say
    /// here how it is kept from the seat.
    pub fn imagined(&self, game: &Definition, seat: Seat, luck: &mut Random) -> Option<Self> {
        let mut state = self.clone();
        state.guess_values(game, seat, luck);
        let is_dealt = state.redeal_cards(game, seat, luck, |_| false);
        let Self {
            // Guessed or dealt afresh above.
            values: _,
            cards: _,
            zones: _,
            pieces: _,
            live_pieces: _,
            newest_in_cell: _,
            lasting: _,
            // Everybody sees these.
            mixed_with: _,
            frames: _,
            open_steps_begun: _,
            past_rounds: _,
            capped: _,
            outcome: _,
            called: _,
            blanking: _,
            // The seat keeps its own.
            sightings,
            // No seat sees these, and no rule reads them but for the key, which the caller replaces.
            stream_counts,
            order_key,
            news,
            measures,
        } = &mut state;
        sightings
            .iter_mut()
            .for_each(|all| std::sync::Arc::make_mut(all).retain(|sighting| sighting.seen_by.has(seat)));
        stream_counts.fill(0);
        (*order_key, *news, *measures) = Default::default();
        is_dealt.then_some(state)
    }

    pub fn has_same_values(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

/// Any value in the declared range, if there is one.
pub(crate) fn any_value(declared: &ValueDef, luck: &mut Random) -> Option<Value> {
    let shape = &declared.shape;
    match shape.kind {
        Type::Number if shape.max.saturating_sub(shape.min) < WIDEST_RANGE => {
            Some(Value::Number(shape.min + luck.below((shape.max - shape.min + 1) as usize) as i64))
        }
        Type::Flag => Some((luck.below(2) == 1).into()),
        Type::Text => luck.pick(&shape.one_of).map(|word| shape.word_value(word)),
        _ => None,
    }
}
