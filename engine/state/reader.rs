//! How scripts read the state: through a reader that knows whom it reads for.

use std::borrow::Cow;

use smol_str::SmolStr;

use super::guards::{self, Guard};
use super::{Audience, Lasting, OpenState, PhaseFrame, PieceState, Reads, Sighting, State, ValueColumn, World};
use crate::definition::{CardKind, Definition, SeenBy};
use crate::value::{Card, Cell, Class, Holder, Piece, Seat, Text, Value, Zone};

/// The observer has asked for something that it cannot see.
#[derive(Debug)]
pub(crate) struct Unseen;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Observer {
    /// The rules, which see everything.
    Rules,
    /// The same, while what they read is noted in the world's [`Reads`].
    Watched,
    /// A bot, which sees what its seat does.
    Bot(Seat),
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    game: &'a Definition,
    world: &'a World,
    observer: Observer,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(game: &'a Definition, world: &'a World, observer: Observer) -> Self {
        Self { game, world, observer }
    }

    #[inline(always)]
    fn state(self) -> &'a State {
        &self.world.state
    }

    #[inline(always)]
    fn is_unchecked(self) -> bool {
        matches!(self.observer, Observer::Rules)
    }

    /// The one place where sight is tested.
    #[inline(always)]
    fn look(self, audience: impl FnOnce() -> Audience) -> Result<(), Unseen> {
        match self.observer {
            Observer::Rules => Ok(()),
            Observer::Bot(seat) => audience().has(seat).then_some(()).ok_or(Unseen),
            Observer::Watched => {
                self.note(|reads| reads.seen_by = reads.seen_by.among(audience()));
                Ok(())
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn note(self, note: impl FnOnce(&mut Reads)) {
        if let (Observer::Watched, Some(reads)) = (self.observer, &self.world.reads)
            && guards::holds(Guard::HiddenReads)
        {
            note(&mut reads.borrow_mut());
        }
    }

    #[inline(always)]
    fn look_at_card(self, card: Card) -> Result<(), Unseen> {
        self.look(|| self.state().card_audience(self.game, card))
    }

    #[inline(always)]
    pub fn look_at_piece(self, piece: Piece) -> Result<&'a PieceState, Unseen> {
        self.look(|| self.state().piece_audience(self.game, piece))?;
        Ok(&self.state().pieces[piece.index()])
    }

    #[inline(always)]
    pub fn look_at_value(self, holder: Holder, slot: usize) -> Result<(), Unseen> {
        self.look(|| self.state().value_audience(self.game, holder, slot))
    }

    /// To find a cell empty is to learn where a hidden piece is not. With no cell, every board is searched, and beyond.
    fn search_board(self, cell: Option<Cell>, is_sought: impl Fn(usize, Option<Seat>) -> bool) {
        let (game, state) = (self.game, self.state());
        self.note(|reads| {
            let kinds = game.pieces.values().enumerate().filter(|(_, kind)| kind.seen_by != SeenBy::All);
            for (place, kind) in kinds {
                for owner in game.seats().map(Some).chain([None]).filter(|owner| is_sought(place, *owner)) {
                    reads.seen_by = reads.seen_by.among(match (kind.seen_by, cell) {
                        (SeenBy::Board, Some(cell)) => state.board_audience(game, game.boards.place_of(cell)),
                        (seen_by, _) => state.audience_of(game, seen_by, owner),
                    });
                }
            }
        });
    }

    /// To a bot, a piece that it cannot see is not there.
    #[inline(always)]
    fn knows(self, piece: Piece) -> bool {
        !matches!(self.observer, Observer::Bot(_)) || self.look_at_piece(piece).is_ok()
    }

    #[inline(always)]
    pub fn class(self, holder: Holder) -> Result<Class, Unseen> {
        match holder {
            Holder::Piece(piece) => self.piece_kind(piece).map(Class::Piece),
            _ => Ok(self.state().class(holder)),
        }
    }

    #[inline]
    pub fn stored(self, holder: Holder, slot: usize) -> Result<&'a Value, Unseen> {
        if !self.is_unchecked() {
            self.look_at_stored(holder, slot)?;
        }
        Ok(self.state().value(self.game, holder, slot))
    }

    #[inline(never)]
    fn look_at_stored(self, holder: Holder, slot: usize) -> Result<(), Unseen> {
        let declared = &self.game.values(self.state().class(holder))[slot];
        if declared.internal || declared.seen_by != SeenBy::All {
            self.note(|reads| _ = reads.values.insert((holder, slot)));
        }
        self.look_at_value(holder, slot)
    }

    /// A stored value by the quickest way, if nothing has to be checked.
    #[inline(always)]
    pub fn unobserved(self, column: ValueColumn, holder: usize) -> Option<&'a Value> {
        self.is_unchecked().then(|| self.state().value_in(column, holder))
    }

    /// The same, for a piece.
    #[inline(always)]
    pub fn unobserved_of(self, piece: Piece, slot: usize) -> Option<&'a Value> {
        self.is_unchecked().then(|| &self.state().pieces[piece.index()].values[slot])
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

    /// A zone's cards, bottom first, as far as the first that cannot be seen. Shuffled ones come in a chance order.
    #[inline]
    pub fn cards_until_unseen(self, zone: Zone) -> (Cow<'a, [Card]>, Result<(), Unseen>) {
        if self.is_unchecked() && !self.is_shuffled(zone) {
            return (self.state().cards_in(zone).into(), Ok(()));
        }
        self.list_with_care(zone)
    }

    #[inline(never)]
    fn list_with_care(self, zone: Zone) -> (Cow<'a, [Card]>, Result<(), Unseen>) {
        let (state, cards) = (self.state(), self.state().cards_in(zone));
        if cards.iter().any(|card| self.look_at_card(*card).is_err())
            && let Observer::Bot(seat) = self.observer
        {
            let shown = state.cards_as_shown(self.game, zone, seat.into()).into_iter();
            return (shown.take_while(|card| self.look_at_card(*card).is_ok()).collect(), Err(Unseen));
        }
        self.in_chance_order(zone)
    }

    /// A bot is not told an order that chance has yet to show.
    fn in_chance_order(self, zone: Zone) -> (Cow<'a, [Card]>, Result<(), Unseen>) {
        let (state, listings) = (self.state(), &self.world.listings);
        if state.zones[zone.index()].unordered.len() < 2
            || matches!(self.observer, Observer::Bot(_))
            || self.game.readings.ignores_shuffles_in_lists()
        {
            return (state.cards_in(zone).into(), Ok(()));
        }
        let listing = listings.count.replace(listings.count.get() + 1);
        if listings.fails_at == Some(listing) {
            return (Cow::default(), Err(Unseen));
        }
        let key = listings.reordered.filter(|(first, _)| listing >= *first).map_or(state.order_key, |(_, key)| key);
        (state.cards_in_chance_order(zone, key).into(), self.look(|| Audience::NOBODY))
    }

    #[inline]
    pub fn cards_in(self, zone: Zone) -> Result<Cow<'a, [Card]>, Unseen> {
        let (cards, rest) = self.cards_until_unseen(zone);
        rest.map(|()| cards)
    }

    /// For work in which their order can make no difference, such as counting.
    #[inline]
    pub fn cards_in_no_order(self, zone: Zone) -> Result<&'a [Card], Unseen> {
        let cards = self.state().cards_in(zone);
        if !self.is_unchecked() {
            cards.iter().try_for_each(|card| self.look_at_card(*card))?;
        }
        Ok(cards)
    }

    /// The places in the card list of a zone's cards, in that list's order. It is enough to know what the zone holds.
    pub fn contents(self, zone: Zone) -> Result<Vec<usize>, Unseen> {
        let (game, state) = (self.game, self.state());
        for card in state.cards_in(zone) {
            self.look(|| state.card_audience(game, *card) | state.knowers(game, zone))?;
        }
        Ok(state.contents(zone))
    }

    /// The same, for as many of them as a bot sees or knows of.
    pub fn known_contents(self, zone: Zone) -> Vec<usize> {
        let (game, state) = (self.game, self.state());
        let is_known = self.look(|| state.zone_audience(game, zone) | state.knowers(game, zone)).is_ok();
        let known = state.cards_in(zone).iter().filter(|card| is_known || self.look_at_card(**card).is_ok());
        let mut kinds: Vec<usize> = known.map(|card| state.cards[card.index()].kind).collect();
        kinds.sort_unstable();
        kinds
    }

    /// What a bot's seat has seen. The rules have no such memory.
    pub fn sightings(self) -> Option<impl Iterator<Item = &'a Sighting>> {
        let Observer::Bot(seat) = self.observer else { return None };
        Some(self.state().sightings().iter().filter(move |sighting| sighting.seen_by.has(seat)))
    }

    /// Only a zone that everybody sees has any.
    pub fn empty_piles(self, zone: Zone) -> impl Iterator<Item = usize> {
        self.state().empty_piles(zone)
    }

    pub fn played_by(self, card: Card) -> Result<Option<Seat>, Unseen> {
        self.look_at_card(card).map(|()| self.state().cards[card.index()].played_by())
    }

    /// Undoes the chance order of cards that have been listed from a shuffled zone. `None` for any other items.
    pub fn back_in_list_order(self, items: &[Value]) -> Option<Vec<Card>> {
        let cards = items.iter().map(|item| if let Value::Card(card) = item { Some(*card) } else { None });
        let zone = self.state().zone_of(cards.clone().next()??);
        self.is_shuffled(zone).then(|| self.state().back_in_list_order(zone, cards.collect::<Option<_>>()?))?
    }

    pub fn face_up_in(self, zone: Zone) -> Result<Vec<Card>, Unseen> {
        let is_face_up = |card: &Card| self.is_face_up(Holder::Card(*card));
        let face_up: Vec<Card> = self.state().cards_in(zone).iter().copied().filter(is_face_up).collect();
        if face_up.len() < 2 || !self.is_shuffled(zone) {
            return Ok(face_up);
        }
        let (cards, listed) = self.in_chance_order(zone);
        listed.map(|()| cards.iter().copied().filter(is_face_up).collect())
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

    #[inline]
    pub fn is_shuffled(self, zone: Zone) -> bool {
        !self.state().zones[zone.index()].unordered.is_empty()
    }

    #[inline]
    pub fn is_face_up(self, holder: Holder) -> bool {
        self.state().face_audience(self.game, holder) == Audience::ALL
    }

    pub fn is_public(self, holder: Holder, slot: usize) -> bool {
        self.state().value_audience(self.game, holder, slot) == Audience::ALL
    }

    /// A stored value, unless the seat cannot see it.
    pub fn value_seen_by(self, seat: Seat, holder: Holder, slot: usize) -> Result<Option<&'a Value>, Unseen> {
        Ok(Some(self.stored(holder, slot)?).filter(|_| self.state().value_audience(self.game, holder, slot).has(seat)))
    }

    /// What others have been shown of a thing is known only to those who see it.
    pub fn sees(self, seat: Seat, holder: Holder) -> Result<bool, Unseen> {
        let audience = self.state().face_audience(self.game, holder);
        if self.game.teams.slot.is_some() && audience != Audience::ALL {
            // What a seat sees can tell its team.
            self.look(|| self.state().membership_audience(self.game, seat))?;
        }
        self.look(|| audience | Audience::only(seat)).map(|()| audience.has(seat))
    }

    /// To a bot, a seat whose team it does not know is in none.
    pub fn members(self, team: usize) -> impl Iterator<Item = Seat> {
        let is_member = move |seat: &Seat| {
            let known = self.game.teams.slot.and_then(|slot| self.stored(Holder::Seat(*seat), slot).ok());
            known == Some(&self.game.teams.list[team].word)
        };
        self.game.seats().filter(is_member)
    }

    #[inline(always)]
    pub fn piece_kind(self, piece: Piece) -> Result<usize, Unseen> {
        self.look_at_piece(piece).map(|piece| piece.kind)
    }

    #[inline(always)]
    pub fn piece_owner(self, piece: Piece) -> Result<Option<Seat>, Unseen> {
        self.look_at_piece(piece).map(|piece| piece.owner)
    }

    pub fn is_destroyed(self, piece: Piece) -> Result<bool, Unseen> {
        self.look_at_piece(piece).map(|piece| piece.removed)
    }

    #[inline(always)]
    pub fn cell_of(self, piece: Piece) -> Result<Option<Cell>, Unseen> {
        self.look_at_piece(piece).map(|piece| piece.cell)
    }

    #[inline(always)]
    pub fn newest_in(self, cell: Cell) -> Option<Piece> {
        match self.observer {
            Observer::Rules => self.state().newest_in(cell),
            observer => Self::newest_known(self.game, self.world, observer, cell),
        }
    }

    /// Whose the latest arrival is, if there is one.
    #[inline(always)]
    pub fn owner_in(self, cell: Cell) -> Option<Option<Seat>> {
        self.newest_in(cell).map(|piece| self.state().pieces[piece.index()].owner)
    }

    #[inline(always)]
    pub fn is_free(self, cell: Cell) -> bool {
        self.newest_in(cell).is_none()
    }

    #[cold]
    #[inline(never)]
    fn newest_known(game: &Definition, world: &World, observer: Observer, cell: Cell) -> Option<Piece> {
        Reader::new(game, world, observer).newest_first(cell).next()
    }

    #[inline]
    pub fn newest_first(self, cell: Cell) -> impl Iterator<Item = Piece> {
        if !self.is_unchecked() {
            self.search_board(Some(cell), |_, _| true);
        }
        self.state().newest_first(cell).filter(move |piece| self.knows(*piece))
    }

    /// The cells that have a piece, once for each.
    #[inline]
    pub fn taken_cells(self) -> impl Iterator<Item = Cell> {
        if !self.is_unchecked() {
            self.search_board(None, |_, _| true);
        }
        let known = self.state().live_pieces.iter().filter(move |piece| self.knows(**piece));
        known.filter_map(move |piece| self.state().pieces[piece.index()].cell)
    }

    /// Oldest first. With no owner, everybody's.
    #[inline]
    pub fn pieces_of(self, kind: usize, owner: Option<Seat>) -> impl Iterator<Item = Piece> {
        let is_sought = move |its_kind, its_owner| its_kind == kind && (owner.is_none() || its_owner == owner);
        if !self.is_unchecked() {
            self.search_board(None, is_sought);
        }
        self.state().live_pieces.iter().copied().filter(move |piece| {
            let facts = &self.state().pieces[piece.index()];
            is_sought(facts.kind, facts.owner) && self.knows(*piece)
        })
    }

    /// How many there are, seen or not, which is what looking through them costs.
    pub fn size_of_pieces(self) -> usize {
        self.state().live_pieces.len()
    }

    /// The same, for those that came into a piece's cell after it.
    #[inline]
    pub fn size_of_pile_on(self, piece: Piece) -> usize {
        let cell = self.state().pieces[piece.index()].cell;
        cell.map_or(0, |cell| self.state().newest_first(cell).take_while(|other| *other != piece).count())
    }

    /// The same, for lasting modifiers and effects.
    pub fn size_of_lasting(self) -> usize {
        self.state().lasting.len()
    }

    /// The stable name of a value.
    pub fn id(self, value: &Value) -> Result<SmolStr, Unseen> {
        if !self.is_unchecked() {
            let mut audience = Audience::ALL;
            value.each_holder(&mut |holder| audience = audience.among(self.state().audience(self.game, holder)));
            self.look(|| audience)?;
        }
        Ok(self.state().id(self.game, value))
    }

    /// Whose a card is.
    pub fn card_owner(self, card: Card) -> Result<Option<Seat>, Unseen> {
        self.look_at_card(card).map(|()| self.state().owner(self.game, Holder::Card(card)))
    }

    /// To a bot, what its view does not list is not there.
    pub fn has_lasting(self, holder: Holder, label: &Text) -> Result<bool, Unseen> {
        self.look(|| self.state().audience(self.game, holder))?;
        self.look_at_lasting();
        let is_known = |lasting: &Lasting| match self.observer {
            Observer::Bot(seat) => self.state().lasting_audience(self.game, lasting).has(seat),
            _ => true,
        };
        let mut on_holder = self.state().lasting.iter().filter(|lasting| lasting.target == holder);
        Ok(on_holder.any(|lasting| lasting.is_called(self.game, label) && is_known(lasting)))
    }

    fn look_at_lasting(self) {
        self.note(|reads| reads.has_lasting = true);
    }

    /// Effects may be in force from these zones, so what happens depends on their cards.
    #[cold]
    pub fn look_for_effects(self, zones: &[Zone]) {
        self.look_at_lasting();
        zones.iter().for_each(|zone| _ = self.cards_in_no_order(*zone));
    }

    pub fn frames(self) -> &'a [PhaseFrame] {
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
