//! Cards in zones. A shuffle only marks cards as unordered; chance happens when one of them is needed.

use std::ops::Range;

use rustc_hash::FxHashSet;
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Audience, Interrupt, Level, Lots, State, Stream, Viewer, World, Writer};
use crate::definition::{CardKind, Definition, MOST_CARDS, SeenBy, ZoneKind};
use crate::value::{Card, Class, Seat, Value, Zone, text};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CardState {
    pub kind: usize,
    pub zone: Zone,
    /// Who sees it beyond those who see its zone. Cleared when it moves.
    pub shown: Audience,
    /// Something lasting is on it, which sets it apart from its other copies.
    pub(super) has_lasting: bool,
    /// In a trick, the seat that it came from.
    player: Option<u8>,
}

impl CardState {
    fn new(kind: usize, zone: Zone) -> Self {
        Self { kind, zone, shown: Audience::NOBODY, has_lasting: false, player: None }
    }

    pub fn played_by(&self) -> Option<Seat> {
        self.player.map(|seat| Seat::at(seat.into()))
    }

    pub fn set_player(&mut self, seat: Option<Seat>) {
        self.player = seat.map(|seat| seat.0 as u8);
    }
}

/// A zone's cards, bottom first.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Pile {
    pub cards: Vec<Card>,
    /// The places whose order chance has not yet decided. They are kept in the card list's order.
    pub unordered: Range<usize>,
    pub(super) shuffles: u32,
    /// If everybody sees it and it stacks its cards, every card that it has held, by place in the card list.
    pub(super) stocked: Vec<usize>,
}

impl Pile {
    #[inline]
    fn note_stock(&mut self, zone: &ZoneKind, card: usize) {
        if zone.stacks
            && zone.seen_by == SeenBy::All
            && let Err(place) = self.stocked.binary_search(&card)
        {
            self.stocked.insert(place, card);
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum End {
    Top,
    Bottom,
}

impl State {
    pub(super) fn lay_out_cards(&mut self, game: &Definition) {
        self.zones = vec![Pile::default(); game.zones.all.len()];
        for (kind, card) in game.cards.kinds.values().enumerate() {
            for zone in card
                .zone
                .into_iter()
                .flat_map(|zone| game.zones.of_kind(zone))
                .flat_map(|zone| std::iter::repeat_n(zone, card.copies))
            {
                self.zones[zone.index()].cards.push(Card::at(self.cards.len()));
                self.cards.push(CardState::new(kind, zone));
                self.zones[zone.index()].note_stock(game.zones.kind(zone), kind);
            }
        }
        for zone in game.zones.handles().filter(|zone| game.zones.kind(*zone).starts_shuffled) {
            self.zones[zone.index()].unordered = 0..self.zones[zone.index()].cards.len();
        }
    }

    #[inline]
    pub fn card_kind<'a>(&self, game: &'a Definition, card: Card) -> &'a CardKind {
        &game.cards.kinds[self.cards[card.index()].kind]
    }

    pub fn cards_in(&self, zone: Zone) -> &[Card] {
        &self.zones[zone.index()].cards
    }

    pub fn zone_of(&self, card: Card) -> Zone {
        self.cards[card.index()].zone
    }

    #[inline]
    pub fn card_audience(&self, game: &Definition, card: Card) -> Audience {
        let CardState { zone, shown, .. } = self.cards[card.index()];
        self.zone_audience(game, zone) | shown
    }

    #[inline]
    pub fn zone_audience(&self, game: &Definition, zone: Zone) -> Audience {
        self.audience_of(game, game.zones.kind(zone).seen_by, game.zones.owner(zone))
    }

    /// Those who know which cards a zone holds, though they may see none.
    #[inline]
    pub fn knowers(&self, game: &Definition, zone: Zone) -> Audience {
        self.audience_of(game, game.zones.kind(zone).known_to, game.zones.owner(zone))
    }

    /// The cards of which a supply has had some and has none now, by place in the card list.
    pub fn empty_piles(&self, zone: Zone) -> impl Iterator<Item = usize> {
        let Pile { cards, stocked, .. } = &self.zones[zone.index()];
        let is_gone = |kind: &usize| cards.binary_search_by_key(kind, |card| self.cards[card.index()].kind).is_err();
        stocked.iter().copied().filter(is_gone)
    }

    /// The places in the card list of a zone's cards, in order, so that nothing is told of where each lies.
    pub fn contents(&self, zone: Zone) -> Vec<usize> {
        let mut kinds: Vec<usize> = self.cards_in(zone).iter().map(|card| self.cards[card.index()].kind).collect();
        kinds.sort_unstable();
        kinds
    }

    pub fn place_of(&self, card: Card) -> usize {
        // A whole zone is moved from its bottom card up, and a single card mostly from the top.
        let cards = self.cards_in(self.zone_of(card));
        if cards[0] == card {
            0
        } else {
            cards.iter().rposition(|other| *other == card).expect("a card is in its zone")
        }
    }

    /// A zone's cards as a viewer is shown them: where their order is not known, those that are seen come first.
    pub fn cards_as_shown(&self, game: &Definition, zone: Zone, viewer: Viewer) -> Vec<Card> {
        let Pile { mut cards, unordered, .. } = self.zones[zone.index()].clone();
        let unordered = if game.zones.kind(zone).sorted { 0..cards.len() } else { unordered };
        cards[unordered].sort_by_key(|card| {
            (!self.card_audience(game, *card).includes(viewer)).then(|| &self.card_kind(game, *card).back)
        });
        cards
    }

    /// A zone's cards as a rule meets them. The order of the shuffled ones lasts until the next shuffle, and takes no input,
    /// so that merely searching a deck changes no game. Saves depend on it.
    pub(super) fn cards_in_chance_order(&self, zone: Zone, key: u64) -> Vec<Card> {
        let Pile { mut cards, unordered, shuffles, .. } = self.zones[zone.index()].clone();
        let rank = |card: &Card| {
            let numbers = [zone.index() as u32, shuffles, card.index() as u32];
            xxh3_64_with_seed(numbers.map(u32::to_le_bytes).as_flattened(), key)
        };
        cards[unordered].sort_by_cached_key(rank);
        cards
    }

    /// `None` unless these are some of the zone's cards in their chance order.
    pub(super) fn back_in_list_order(&self, zone: Zone, cards: Vec<Card>) -> Option<Vec<Card>> {
        let mut listed = self.cards_in_chance_order(zone, self.order_key).into_iter();
        if !cards.iter().all(|card| listed.any(|other| other == *card)) {
            return None;
        }
        let wanted: FxHashSet<Card> = cards.into_iter().collect();
        Some(self.cards_in(zone).iter().copied().filter(|card| wanted.contains(card)).collect())
    }

    /// Whether a card's place in its zone means anything.
    pub fn has_fixed_place(&self, game: &Definition, card: Card) -> bool {
        let zone = self.zone_of(card);
        !game.zones.kind(zone).sorted && !self.zones[zone.index()].unordered.contains(&self.place_of(card))
    }

    /// Moves a card with no log line and no check.
    pub fn relocate(&mut self, game: &Definition, card: Card, to: Zone, end: End) {
        let place = self.place_of(card);
        let from = &mut self.zones[self.cards[card.index()].zone.index()];
        from.cards.remove(place);
        from.unordered = from.unordered.start - usize::from(place < from.unordered.start)
            ..from.unordered.end - usize::from(place < from.unordered.end);
        self.cards[card.index()].zone = to;
        self.cards[card.index()].shown = Audience::NOBODY;
        self.insert(game, card, end);
    }

    fn insert(&mut self, game: &Definition, card: Card, end: End) {
        let CardState { kind, zone, .. } = self.cards[card.index()];
        let pile = &mut self.zones[zone.index()];
        if game.zones.kind(zone).sorted {
            let place = pile.cards.partition_point(|other| self.cards[other.index()].kind <= kind);
            pile.cards.insert(place, card);
            pile.note_stock(game.zones.kind(zone), kind);
        } else if end == End::Top {
            pile.cards.push(card);
        } else {
            pile.cards.insert(0, card);
            pile.unordered = pile.unordered.start + 1..pile.unordered.end + 1;
        }
    }

    /// The top card, or `None` if chance has yet to decide which that is.
    #[inline]
    pub fn settled_top(&self, zone: Zone) -> Option<Option<Card>> {
        let Pile { cards, unordered, .. } = &self.zones[zone.index()];
        (unordered.end < cards.len() || unordered.len() < 2).then(|| cards.last().copied())
    }
}

/// The cards of a zone from some place up, as lots. A card's name is its id, with a number if an earlier copy differs from it.
struct Drawable {
    zone: Zone,
    places: Range<usize>,
}

impl Drawable {
    fn cards<'a>(&self, state: &'a State) -> &'a [Card] {
        &state.cards_in(self.zone)[self.places.clone()]
    }

    /// The slots that hold a kind of card.
    fn copies(&self, state: &State, kind: usize) -> impl Iterator<Item = (usize, Card)> {
        self.cards(state).iter().copied().enumerate().filter(move |(_, card)| state.cards[card.index()].kind == kind)
    }

    /// The first copy that is like the card in a slot: which copy it is, and its slot.
    fn first_copy_like(&self, game: &Definition, state: &State, slot: usize) -> (usize, usize) {
        let card = self.cards(state)[slot];
        let mut copies = self.copies(state, state.cards[card.index()].kind).enumerate();
        copies
            .find(|(_, (_, other))| state.cards_alike(game, *other, card))
            .map_or((0, slot), |(copy, (slot, _))| (copy, slot))
    }
}

impl Lots for Drawable {
    fn count(&self) -> usize {
        self.places.len()
    }

    fn thing(&self, state: &State, slot: usize) -> Value {
        self.cards(state)[slot].into()
    }

    fn name(&self, game: &Definition, state: &State, slot: usize) -> SmolStr {
        let id = &state.card_kind(game, self.cards(state)[slot]).id;
        let are_all_alike = game.card_values.len() == 1 && state.lasting.is_empty();
        match if are_all_alike { 0 } else { self.first_copy_like(game, state, slot).0 } {
            0 => id.clone(),
            copy => format_smolstr!("{id}#{}", copy + 1),
        }
    }

    fn find(&self, game: &Definition, state: &State, name: &str) -> Option<usize> {
        let (id, copy) = name.split_once('#').map_or(Some((name, 1)), |(id, copy)| Some((id, copy.parse().ok()?)))?;
        let (slot, _) = self.copies(state, game.cards.kinds.get_index_of(id)?).nth(usize::checked_sub(copy, 1)?)?;
        (self.name(game, state, slot) == name).then_some(slot)
    }

    fn first_like(&self, game: &Definition, state: &State, slot: usize) -> usize {
        self.first_copy_like(game, state, slot).1
    }
}

impl Writer<'_> {
    fn random_place(&mut self, zone: Zone, places: Range<usize>) -> Result<usize, Interrupt> {
        let (label, start) = (self.world.game.zone_id(zone).clone(), places.start);
        Ok(start + self.chance(Stream::Zone(zone), label, &Drawable { zone, places })?)
    }

    /// The top card, which chance decides now if it has not yet.
    pub fn top_card(&mut self, zone: Zone) -> Result<Option<Card>, Interrupt> {
        if let Some(top) = self.world.state.settled_top(zone) {
            return Ok(top);
        }
        let place = self.random_place(zone, self.world.state.zones[zone.index()].unordered.clone())?;
        self.world.note_reordering(zone);
        let pile = &mut self.world.state.zones[zone.index()];
        let card = pile.cards.remove(place);
        pile.cards.push(card);
        pile.unordered.end -= 1;
        Ok(Some(card))
    }

    /// Takes the top card. A sorted zone has no top, so chance picks among all its cards.
    pub fn draw(&mut self, from: Zone, to: Zone) -> Result<Option<Card>, Interrupt> {
        let card = match self.world.state.cards_in(from).len() {
            count @ 2.. if self.world.game.zones.kind(from).sorted => {
                let place = self.random_place(from, 0..count)?;
                Some(self.world.state.cards_in(from)[place])
            }
            _ => self.top_card(from)?,
        };
        if let Some(card) = card {
            self.move_card(card, to, End::Top)?;
            self.world.count_drawn(card);
        }
        Ok(card)
    }

    pub fn move_card(&mut self, card: Card, to: Zone, end: End) -> Result<(), Interrupt> {
        let world = &mut *self.world;
        let (from, before) = (world.state.zone_of(card), world.state.card_audience(&world.game, card));
        world.reface(card, to);
        world.state.relocate(&world.game, card, to, end);
        world.after_move(card, from, before)
    }

    /// The log says where cards go, and not at which end.
    pub fn note_moving_under(&mut self, zone: Zone) {
        let audience = |world: &World| world.state.zone_audience(&world.game, zone);
        self.world.note_unsaid(audience, |_| text!["to the bottom of ", zone]);
    }

    pub fn check_holds(&self, zone: Zone, kind: usize) -> Result<(), Interrupt> {
        let game = &self.world.game;
        if game.zones.may_hold(zone, kind) || game.readings.creates_cards_anywhere() {
            return Ok(());
        }
        Err(format!("`{}` may not hold {}: see its `holds`", game.zone_id(zone), game.cards.kinds[kind].name).into())
    }

    pub fn create_card(&mut self, kind: usize, zone: Zone) -> Result<Card, Interrupt> {
        let world = &mut *self.world;
        if world.state.cards.len() >= MOST_CARDS {
            return Err(format!("a game may have at most {MOST_CARDS} cards").into());
        }
        let card = Card::at(world.state.cards.len());
        world.state.cards.push(CardState::new(kind, zone));
        world.state.add_values(&world.game, Class::Card);
        world.reface(card, zone);
        world.state.insert(&world.game, card, End::Top);
        world.remember_card(card, zone, world.state.card_audience(&world.game, card));
        world.note_presence(card);
        world.note(world.zone_level(zone), Audience::ALL, |_| text![card, " is added to ", zone]);
        if world.game.zones.kind(zone).known_to != SeenBy::Nobody {
            world.state.news += 1;
            let knowers =
                world.state.knowers(&world.game, zone).among(world.state.card_audience(&world.game, card).others());
            world.note(world.zone_level(zone), knowers, |world| {
                text!["it is ", world.game.cards.kinds[kind].name.as_str()]
            });
        }
        Ok(card)
    }

    pub fn shuffle(&mut self, zone: Zone) {
        let world = &mut *self.world;
        let State { cards, zones, .. } = &mut world.state;
        let pile = &mut zones[zone.index()];
        pile.cards
            .iter()
            .for_each(|card| (cards[card.index()].shown, cards[card.index()].player) = (Audience::NOBODY, None));
        if !world.game.zones.kind(zone).sorted {
            pile.cards.sort_unstable_by_key(|card| (cards[card.index()].kind, *card));
            pile.unordered = 0..pile.cards.len();
            pile.shuffles = pile.shuffles.wrapping_add(1);
        }
        world.note_reordering(zone);
        world.note(world.zone_level(zone), Audience::ALL, |_| text![zone, " is shuffled"]);
    }

    /// Lets more people see a card where it lies.
    pub fn show_card(&mut self, card: Card, audience: Audience) {
        let world = &mut *self.world;
        let is_news = !world.state.card_audience(&world.game, card).covers(audience);
        world.state.cards[card.index()].shown = world.state.cards[card.index()].shown | audience;
        if is_news {
            world.state.news += 1;
            world.note_presence(card);
            world.count_if_in_play(card);
            let zone = world.state.zone_of(card);
            world.remember_card(card, zone, audience);
            let verb = if audience == Audience::ALL { " is turned face up in " } else { " is shown in " };
            world.note(world.zone_level(zone), audience, |_| text![card, verb, zone]);
            if world.log.is_some() && world.state.has_fixed_place(&world.game, card) {
                world.note_unsaid(|_| audience, |world| text!["it lies in place ", world.state.place_of(card) + 1]);
            }
        }
    }

    /// Undoes every showing of a card.
    pub fn conceal_card(&mut self, card: Card) {
        let world = &mut *self.world;
        let shown = std::mem::take(&mut world.state.cards[card.index()].shown);
        let losing_sight = shown.among(world.state.card_audience(&world.game, card).others());
        world.note_presence(card);
        world.note_unsaid(|_| losing_sight, |world| text!["a card is hidden in ", world.state.zone_of(card)]);
    }

    /// Each card takes the other's place. Between fixed places, a card that was turned up stays so.
    pub fn swap_cards(&mut self, a: Card, b: Card) -> Result<(), Interrupt> {
        self.world.reface(a, self.world.state.zone_of(b));
        self.world.reface(b, self.world.state.zone_of(a));
        let (game, state) = (&self.world.game, &mut self.world.state);
        let before = [a, b].map(|card| (card, state.zone_of(card), state.card_audience(game, card)));
        if [a, b].iter().all(|card| state.has_fixed_place(game, *card)) {
            let places = [a, b].map(|card| state.place_of(card));
            for (card, other) in [(a, 1), (b, 0)] {
                state.zones[before[other].1.index()].cards[places[other]] = card;
                state.cards[card.index()].zone = before[other].1;
            }
        } else {
            state.relocate(game, a, before[1].1, End::Top);
            state.relocate(game, b, before[0].1, End::Top);
        }
        self.world.effect_changes += 1;
        before.into_iter().try_for_each(|(card, from, audience)| self.world.after_move(card, from, audience))
    }
}

impl World {
    /// `before` is who saw the card where it was.
    fn after_move(&mut self, card: Card, from: Zone, before: Audience) -> Result<(), Interrupt> {
        let (to, mut after) = (self.state.zone_of(card), self.state.card_audience(&self.game, card));
        if !self.state.card_kind(&self.game, card).effects.is_empty() {
            self.note_reordering(from);
            self.note_reordering(to);
        }
        if !self.game.zones.may_hold(to, self.state.cards[card.index()].kind) {
            let zone = self.game.zone_id(to).as_str();
            return Err(Interrupt::Error(text!["`", zone, "` may not hold ", card, ": see its `holds`"]));
        }
        if self.game.zones.have_memory && from != to {
            after = after | self.remember_move(card, from, to);
        }
        self.state.news += u32::from(!before.covers(after));
        if before | after != Audience::ALL {
            self.state.mix(from, to);
        }
        self.count_if_in_play(card);
        self.remember_card(card, from, before | after);
        self.note_move(card, from, to, before | after);
        self.note_crossing(card, from, to);
        Ok(())
    }

    /// Notes who has played a card to a trick. Gives those who can tell the card by what the two zones now hold.
    #[inline(never)]
    fn remember_move(&mut self, card: Card, from: Zone, to: Zone) -> Audience {
        let (game, state) = (&*self.game, &mut self.state);
        let actor = || state.owner(game, state.actor()?);
        let player = state.cards[card.index()].played_by().or(game.zones.owner(from)).or_else(actor);
        state.cards[card.index()].set_player(player.filter(|_| game.zones.kind(to).is_trick));
        state.knowers(game, from) | state.knowers(game, to)
    }

    /// A card has come into a zone, or been turned there.
    fn note_presence(&mut self, card: Card) {
        if !self.state.card_kind(&self.game, card).effects.is_empty() {
            self.note_reordering(self.state.zone_of(card));
        }
    }

    /// The effects that a zone's cards have in force, or their order, may have changed.
    fn note_reordering(&mut self, zone: Zone) {
        self.effect_changes += u64::from(self.game.zones.kind(zone).has_effects);
    }

    fn zone_level(&self, zone: Zone) -> Level {
        Level::of(self.game.zones.kind(zone).quiet)
    }
}
