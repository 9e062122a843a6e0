//! Joins what a seat sees of the real table to the hidden things of a guessed one.

use super::{Audience, Bookkeeping, Lasting, LastingKind, PieceState, Random, State};
use crate::definition::Definition;
use crate::value::{Card, Holder, Piece, Seat, Value};

impl State {
    /// Keeps what the seat's view shows and the bookkeeping, and deals its hidden cards afresh. All else comes from `guess`,
    /// or is blank. Cards from `first_created` on were made by the rules.
    pub fn grafted(
        &self,
        game: &Definition,
        seat: Seat,
        guess: &Self,
        bookkeeping: &Bookkeeping,
        first_created: usize,
        luck: &mut Random,
    ) -> Option<Self> {
        let mut state = self.clone();
        let is_unknown =
            |card: &Card| card.index() >= first_created && !self.knowers(game, self.zone_of(*card)).has(seat);
        for card in self.unseen_cards(game, seat).into_iter().filter(is_unknown) {
            state.cards[card.index()].kind = self.guess_face(game, card, guess, luck)?;
        }
        let mut state = state.imagined(game, seat, luck)?;
        for piece in guess.unseen_pieces(game, seat) {
            state.copy_piece(&guess.pieces[piece.index()]);
        }
        for (holder, slot) in state.stored_values(game) {
            let declared = &game.values(state.class(holder))[slot];
            let is_unvouched = declared.internal && !bookkeeping.covers(state.class(holder), slot);
            if is_unvouched || !state.value_audience(game, holder, slot).has(seat) {
                let guessed = guess.value_for(game, &state, holder, slot);
                *state.value_mut(game, holder, slot) = guessed.unwrap_or_else(|| declared.start.clone());
            }
        }
        state.graft_showings(game, seat, guess);
        state.graft_lasting(game, seat, guess);
        Some(state)
    }

    fn guess_face(&self, game: &Definition, card: Card, guess: &Self, luck: &mut Random) -> Option<usize> {
        let fits = |kind: &usize| {
            game.cards.kinds[*kind].back == self.card_kind(game, card).back
                && game.zones.may_hold(self.zone_of(card), *kind)
        };
        let any = || luck.pick(&(0..game.cards.kinds.len()).filter(fits).collect::<Vec<_>>()).copied();
        guess.cards.get(card.index()).map(|other| other.kind).filter(fits).or_else(any)
    }

    /// What this table has for a value of another table's holder, in that table's terms.
    pub(super) fn value_for(&self, game: &Definition, other: &Self, holder: Holder, slot: usize) -> Option<Value> {
        self.translate(self.value(game, other.counterpart(holder, self)?, slot), other)
    }

    /// What stands for the same thing on another table.
    fn counterpart(&self, holder: Holder, other: &Self) -> Option<Holder> {
        match holder {
            Holder::Card(card) => {
                let there = other.cards_in(self.zone_of(card));
                let is_alike = |copy: &&Card| other.cards[copy.index()].kind == self.cards[card.index()].kind;
                let in_place = there.get(self.place_of(card));
                in_place
                    .filter(is_alike)
                    .or_else(|| there.iter().find(is_alike))
                    .or(in_place)
                    .copied()
                    .map(Holder::Card)
            }
            Holder::Piece(piece) => {
                let name = |piece: &PieceState| (piece.kind, piece.origin);
                let is_alike = |like: &&Piece| name(&other.pieces[like.index()]) == name(&self.pieces[piece.index()]);
                other.live_pieces.iter().find(is_alike).copied().map(Holder::Piece)
            }
            _ => Some(holder),
        }
    }

    /// The same value, about the things of another table.
    fn translate(&self, value: &Value, other: &Self) -> Option<Value> {
        let mut names_things = false;
        value.each_holder(&mut |holder| names_things |= matches!(holder, Holder::Card(_) | Holder::Piece(_)));
        match (value.as_list(), value.as_holder()) {
            _ if !names_things => Some(value.clone()),
            (Some(items), _) => Some(items.iter().filter_map(|item| self.translate(item, other)).collect()),
            _ if let Some(map) = value.as_map() => {
                let entries =
                    map.sorted().into_iter().filter_map(|(key, item)| Some((key, self.translate(item, other)?)));
                Some(Value::map(entries))
            }
            (_, holder) => self.counterpart(holder?, other).map(Value::from),
        }
    }

    fn copy_piece(&mut self, original: &PieceState) {
        let (piece, mut copy) = (Piece::at(self.pieces.len()), original.clone());
        copy.cell = None;
        self.pieces.push(copy);
        self.live_pieces.push(piece);
        self.put(piece, original.cell);
    }

    /// The seat does not know which hidden cards other seats have been shown.
    fn graft_showings(&mut self, game: &Definition, seat: Seat, guess: &Self) {
        for card in self.unseen_cards(game, seat) {
            self.cards[card.index()].shown = Audience::NOBODY;
        }
        for guessed in guess.unseen_cards(game, seat) {
            if let Some(Holder::Card(card)) = guess.counterpart(Holder::Card(guessed), self) {
                let shown = &mut self.cards[card.index()].shown;
                *shown = *shown | guess.cards[guessed.index()].shown;
            }
        }
    }

    /// A view shows that an effect lasts, but not its arguments, nor what it does to a value that is not shown.
    fn graft_lasting(&mut self, game: &Definition, seat: Seat, guess: &Self) {
        let is_shown = |state: &Self, lasting: &Lasting| match &lasting.kind {
            _ if lasting.until_leaves.is_some_and(|card| !state.card_audience(game, card).has(seat)) => false,
            LastingKind::Modifier { slot, .. } => {
                !game.values(state.class(lasting.target))[*slot].internal
                    && state.lasting_audience(game, lasting).has(seat)
            }
            LastingKind::Effect(used) => used.arguments.is_empty() && state.lasting_audience(game, lasting).has(seat),
        };
        let translated = |lasting: &Lasting| {
            let mut lasting = Lasting { target: guess.counterpart(lasting.target, self)?, ..lasting.clone() };
            if let Some(card) = &mut lasting.until_leaves {
                let Holder::Card(own) = guess.counterpart(Holder::Card(*card), self)? else { return None };
                *card = own;
            }
            let terms = match &mut lasting.kind {
                LastingKind::Modifier { amount, .. } => std::slice::from_mut(amount),
                LastingKind::Effect(used) => &mut std::sync::Arc::make_mut(used).arguments,
            };
            for term in terms {
                *term = guess.translate(term, self)?;
            }
            Some(lasting)
        };
        let guessed = guess.lasting.iter().filter(|lasting| !is_shown(guess, lasting)).filter_map(translated);
        let lasting = self.lasting.iter().filter(|lasting| is_shown(self, lasting)).cloned().chain(guessed).collect();
        self.replace_lasting(lasting);
    }
}
