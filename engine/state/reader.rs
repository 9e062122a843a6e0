//! How scripts read the state: through a reader that knows whom it reads for.

use smol_str::SmolStr;

use super::{Audience, Column, Frame, Lasting, OpenState, PieceState, State, World};
use crate::definition::{CardKind, Definition};
use crate::value::{Card, Cell, Class, Holder, Piece, Seat, Value, Zone};

/// The observer has asked for something that it cannot see.
#[derive(Debug)]
pub(crate) struct Unseen;

/// With no observer it reads for the rules, which see everything.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    game: &'a Definition,
    world: &'a World,
    observer: Option<Seat>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(game: &'a Definition, world: &'a World, observer: Option<Seat>) -> Self {
        Self { game, world, observer }
    }

    #[inline(always)]
    fn state(self) -> &'a State {
        &self.world.state
    }

    /// The one place where sight is tested.
    #[inline(always)]
    fn look(self, audience: impl FnOnce() -> Audience) -> Result<(), Unseen> {
        match self.observer {
            Some(seat) if !audience().has(seat) => Err(Unseen),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn look_at_card(self, card: Card) -> Result<(), Unseen> {
        self.look(|| self.state().card_audience(self.game, card))
    }

    #[inline(always)]
    pub fn look_at_value(self, holder: Holder, slot: usize) -> Result<(), Unseen> {
        self.look(|| self.state().value_audience(self.game, holder, slot))
    }

    /// To an observer, a piece that it cannot see is not there.
    #[inline(always)]
    fn knows(self, piece: Piece) -> bool {
        self.look(|| self.state().piece_audience(self.game, piece)).is_ok()
    }

    pub fn class(self, holder: Holder) -> Class {
        self.state().class(holder)
    }

    #[inline]
    pub fn stored(self, holder: Holder, slot: usize) -> Result<&'a Value, Unseen> {
        self.look_at_value(holder, slot)?;
        Ok(self.state().value(self.game, holder, slot))
    }

    /// A stored value by the quickest way, if there is no observer.
    #[inline(always)]
    pub fn unobserved(self, column: Column, holder: usize) -> Option<&'a Value> {
        self.observer.is_none().then(|| self.state().value_in(column, holder))
    }

    /// The same, for a piece.
    #[inline(always)]
    pub fn unobserved_of(self, piece: Piece, slot: usize) -> Option<&'a Value> {
        self.observer.is_none().then(|| &self.piece(piece).values[slot])
    }

    /// A card's place in the card list.
    #[inline(always)]
    pub fn kind_of(self, card: Card) -> Result<usize, Unseen> {
        self.look_at_card(card).map(|()| self.state().cards[card.index()].kind)
    }

    /// What is printed on a card.
    #[inline(always)]
    pub fn face(self, card: Card) -> Result<&'a CardKind, Unseen> {
        self.kind_of(card).map(|kind| &self.game.cards.kinds[kind])
    }

    #[inline]
    pub fn zone_of(self, card: Card) -> Result<Zone, Unseen> {
        self.look_at_card(card).map(|()| self.state().zone_of(card))
    }

    /// A zone's cards, bottom first, as far as the first that cannot be seen.
    #[inline]
    pub fn cards_until_unseen(self, zone: Zone) -> (&'a [Card], Result<(), Unseen>) {
        let cards = self.state().cards_in(zone);
        match self.observer.and_then(|_| cards.iter().position(|card| self.look_at_card(*card).is_err())) {
            Some(unseen) => (&cards[..unseen], Err(Unseen)),
            None => (cards, Ok(())),
        }
    }

    #[inline]
    pub fn cards_in(self, zone: Zone) -> Result<&'a [Card], Unseen> {
        let (cards, rest) = self.cards_until_unseen(zone);
        rest.map(|()| cards)
    }

    pub fn face_up_in(self, zone: Zone) -> impl Iterator<Item = Card> {
        self.state()
            .cards_in(zone)
            .iter()
            .copied()
            .filter(move |card| self.audience(Holder::Card(*card)) == Audience::ALL)
    }

    #[inline]
    pub fn count(self, zone: Zone) -> usize {
        self.state().cards_in(zone).len()
    }

    /// The top card, or `None` if chance has yet to decide which that is.
    #[inline]
    pub fn settled_top(self, zone: Zone) -> Option<Option<Card>> {
        self.state().settled_top(zone)
    }

    pub fn is_shuffled(self, zone: Zone) -> bool {
        !self.state().zones[zone.index()].unordered.is_empty()
    }

    /// Who can see a thing.
    #[inline]
    pub fn audience(self, holder: Holder) -> Audience {
        self.state().audience(self.game, holder)
    }

    /// What is known of a piece to whoever holds its handle.
    #[inline(always)]
    fn piece(self, piece: Piece) -> &'a PieceState {
        &self.state().pieces[piece.index()]
    }

    #[inline(always)]
    pub fn piece_kind(self, piece: Piece) -> usize {
        self.piece(piece).kind
    }

    #[inline(always)]
    pub fn piece_owner(self, piece: Piece) -> Option<Seat> {
        self.piece(piece).owner
    }

    pub fn is_destroyed(self, piece: Piece) -> bool {
        self.piece(piece).removed
    }

    #[inline(always)]
    pub fn cell_of(self, piece: Piece) -> Result<Option<Cell>, Unseen> {
        if self.knows(piece) { Ok(self.piece(piece).cell) } else { Err(Unseen) }
    }

    #[inline(always)]
    pub fn newest_in(self, cell: Cell) -> Option<Piece> {
        match self.observer {
            None => self.state().newest_in(cell),
            Some(observer) => Self::newest_known(self.game, self.world, observer, cell),
        }
    }

    #[inline(always)]
    pub fn is_free(self, cell: Cell) -> bool {
        self.newest_in(cell).is_none()
    }

    #[cold]
    #[inline(never)]
    fn newest_known(game: &Definition, world: &World, observer: Seat, cell: Cell) -> Option<Piece> {
        Reader::new(game, world, Some(observer)).newest_first(cell).next()
    }

    pub fn newest_first(self, cell: Cell) -> impl Iterator<Item = Piece> {
        self.state().newest_first(cell).filter(move |piece| self.knows(*piece))
    }

    /// Oldest first.
    #[inline]
    pub fn live_pieces(self) -> impl Iterator<Item = Piece> {
        self.state().live_pieces.iter().copied().filter(move |piece| self.knows(*piece))
    }

    /// How many there are, seen or not, which is what looking through them costs.
    pub fn size_of_pieces(self) -> usize {
        self.state().live_pieces.len()
    }

    /// The stable name of a value.
    pub fn id(self, value: &Value) -> Result<SmolStr, Unseen> {
        if let Value::Card(card) = value {
            self.look_at_card(*card)?;
        }
        Ok(self.state().id(self.game, value))
    }

    /// Whose a card is.
    pub fn card_owner(self, card: Card) -> Result<Option<Seat>, Unseen> {
        self.look_at_card(card).map(|()| self.state().owner(self.game, Holder::Card(card)))
    }

    pub fn lasting(self) -> &'a [Lasting] {
        &self.state().lasting
    }

    pub fn frames(self) -> &'a [Frame] {
        &self.state().frames
    }

    pub fn round(self) -> u32 {
        self.state().round(self.game)
    }

    pub fn actor(self) -> Option<Holder> {
        self.state().actor()
    }

    pub fn open_step(self) -> Option<&'a OpenState> {
        self.state().open_step()
    }

    pub fn is_live(self) -> bool {
        self.world.live
    }
}
