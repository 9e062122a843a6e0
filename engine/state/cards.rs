//! Cards in zones. A shuffle only marks cards as unordered; chance happens when one of them is needed.

use std::ops::Range;

use smol_str::{SmolStr, format_smolstr};

use super::{Audience, Interrupt, Level, State, Stream, Viewer, World, token};
use crate::definition::{Card, CardKind, Class, Definition, MOST_CARDS, Zone};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CardState {
    pub kind: usize,
    pub zone: Zone,
    /// Who sees it beyond those who see its zone. Cleared when it moves.
    pub shown: Audience,
}

/// A zone's cards, bottom first.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Pile {
    pub cards: Vec<Card>,
    /// The places whose order chance has not yet decided. They are kept in the card list's order.
    pub unordered: Range<usize>,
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
                self.cards.push(CardState { kind, zone, shown: Audience::NOBODY });
            }
        }
        for zone in game.zones.handles().filter(|zone| game.zones.kind(*zone).starts_shuffled) {
            self.zones[zone.index()].unordered = 0..self.zones[zone.index()].cards.len();
        }
    }

    pub fn card_kind<'a>(&self, game: &'a Definition, card: Card) -> &'a CardKind {
        &game.cards.kinds[self.cards[card.index()].kind]
    }

    pub fn cards_in(&self, zone: Zone) -> &[Card] {
        &self.zones[zone.index()].cards
    }

    pub fn zone_of(&self, card: Card) -> Zone {
        self.cards[card.index()].zone
    }

    pub fn card_audience(&self, game: &Definition, card: Card) -> Audience {
        let CardState { zone, shown, .. } = self.cards[card.index()];
        Audience::of(game.zones.kind(zone).seen_by, game.zones.owner(zone)) | shown
    }

    fn place_of(&self, card: Card) -> usize {
        self.cards_in(self.zone_of(card)).iter().rposition(|other| *other == card).expect("a card is in its zone")
    }

    /// A zone's cards as a viewer is shown them: where their order is not known, those that are seen come first.
    pub fn cards_as_shown(&self, game: &Definition, zone: Zone, viewer: Viewer) -> Vec<Card> {
        let Pile { mut cards, unordered } = self.zones[zone.index()].clone();
        let unordered = if game.zones.kind(zone).sorted { 0..cards.len() } else { unordered };
        cards[unordered].sort_by_key(|card| {
            (!self.card_audience(game, *card).includes(viewer)).then(|| &self.card_kind(game, *card).back)
        });
        cards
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
        } else if end == End::Top {
            pile.cards.push(card);
        } else {
            pile.cards.insert(0, card);
            pile.unordered = pile.unordered.start + 1..pile.unordered.end + 1;
        }
    }

    /// A stable name for one of some cards: its id, and a number if an earlier copy differs from it.
    fn name_among(&self, game: &Definition, cards: &[Card], place: usize) -> SmolStr {
        let (card, id) = (cards[place], &self.card_kind(game, cards[place]).id);
        if game.card_values.len() == 1 && self.lasting.is_empty() {
            return id.clone();
        }
        let mut copies = cards.iter().filter(|other| self.cards[other.index()].kind == self.cards[card.index()].kind);
        match copies.position(|other| self.cards_alike(game, *other, card)) {
            Some(copy @ 1..) => format_smolstr!("{id}#{}", copy + 1),
            _ => id.clone(),
        }
    }
}

impl World {
    fn random_card(&mut self, zone: Zone) -> Result<Card, Interrupt> {
        let name = |world: &World, slot| world.state.name_among(&world.game, world.state.cards_in(zone), slot);
        let slot = self.chance(Stream::Zone(zone), self.game.zone_id(zone), self.state.cards_in(zone).len(), &name)?;
        Ok(self.state.cards_in(zone)[slot])
    }

    /// The top card, which chance decides now if it has not yet.
    pub fn top_card(&mut self, zone: Zone) -> Result<Option<Card>, Interrupt> {
        let Pile { cards, unordered } = &self.state.zones[zone.index()];
        if unordered.end < cards.len() || unordered.len() < 2 {
            return Ok(cards.last().copied());
        }
        let (start, count) = (unordered.start, unordered.len());
        let name =
            |world: &World, slot| world.state.name_among(&world.game, &world.state.cards_in(zone)[start..], slot);
        let slot = self.chance(Stream::Zone(zone), self.game.zone_id(zone), count, &name)?;
        let pile = &mut self.state.zones[zone.index()];
        pile.cards[start + slot..].rotate_left(1);
        pile.unordered.end -= 1;
        Ok(pile.cards.last().copied())
    }

    /// Takes the top card. A sorted zone has no top, so chance picks among all its cards.
    pub fn draw(&mut self, from: Zone, to: Zone) -> Result<Option<Card>, Interrupt> {
        let card = match self.state.cards_in(from) {
            [_, _, ..] if self.game.zones.kind(from).sorted => Some(self.random_card(from)?),
            _ => self.top_card(from)?,
        };
        if let Some(card) = card {
            self.move_card(card, to, End::Top)?;
            self.count_drawn(card);
        }
        Ok(card)
    }

    pub fn move_card(&mut self, card: Card, to: Zone, end: End) -> Result<(), Interrupt> {
        self.write()?;
        let (from, before) = (self.state.zone_of(card), self.state.card_audience(&self.game, card));
        self.state.relocate(&self.game, card, to, end);
        self.after_move(card, from, before)
    }

    /// `before` is who saw the card where it was.
    fn after_move(&mut self, card: Card, from: Zone, before: Audience) -> Result<(), Interrupt> {
        let (to, after) = (self.state.zone_of(card), self.state.card_audience(&self.game, card));
        if !self.game.zones.may_hold(to, self.state.cards[card.index()].kind) {
            return Err(
                format!("`{}` may not hold {}: see its `holds`", self.game.zone_id(to), token(&card.into())).into()
            );
        }
        self.state.news += u32::from(!before.covers(after));
        if before | after != Audience::ALL {
            self.state.mix(from, to);
        }
        self.count_if_in_play(card);
        self.note_move(card, from, to, before | after);
        Ok(())
    }

    pub fn create_card(&mut self, kind: usize, zone: Zone) -> Result<Card, Interrupt> {
        self.write()?;
        if self.state.cards.len() >= MOST_CARDS {
            return Err(format!("a game may have at most {MOST_CARDS} cards").into());
        }
        let card = Card::at(self.state.cards.len());
        self.state.cards.push(CardState { kind, zone, shown: Audience::NOBODY });
        self.state.add_values(&self.game, Class::Card);
        self.state.insert(&self.game, card, End::Top);
        self.note_with(self.zone_level(zone), Audience::ALL, |_| {
            format!("{} is added to {}", token(&card.into()), token(&zone.into()))
        });
        Ok(card)
    }

    pub fn shuffle(&mut self, zone: Zone) -> Result<(), Interrupt> {
        self.write()?;
        let State { cards, zones, .. } = &mut self.state;
        let pile = &mut zones[zone.index()];
        pile.cards.iter().for_each(|card| cards[card.index()].shown = Audience::NOBODY);
        if !self.game.zones.kind(zone).sorted {
            pile.cards.sort_by_key(|card| (cards[card.index()].kind, *card));
            pile.unordered = 0..pile.cards.len();
        }
        self.note_with(self.zone_level(zone), Audience::ALL, |_| format!("{} is shuffled", token(&zone.into())));
        Ok(())
    }

    /// Lets more people see a card where it lies.
    pub fn show_card(&mut self, card: Card, audience: Audience) -> Result<(), Interrupt> {
        self.write()?;
        let is_news = !self.state.card_audience(&self.game, card).covers(audience);
        self.state.cards[card.index()].shown = self.state.cards[card.index()].shown | audience;
        if is_news {
            self.state.news += 1;
            self.count_if_in_play(card);
            let zone = self.state.zone_of(card);
            let verb = if audience == Audience::ALL { "turned face up" } else { "shown" };
            self.note_with(self.zone_level(zone), audience, |_| {
                format!("{} is {verb} in {}", token(&card.into()), token(&zone.into()))
            });
        }
        Ok(())
    }

    /// Each card takes the other's place. Between fixed places, a card that was turned up stays so.
    pub fn swap_cards(&mut self, a: Card, b: Card) -> Result<(), Interrupt> {
        self.write()?;
        let before = [a, b].map(|card| (card, self.state.zone_of(card), self.state.card_audience(&self.game, card)));
        if [a, b].iter().all(|card| self.state.has_fixed_place(&self.game, *card)) {
            let places = [a, b].map(|card| self.state.place_of(card));
            for (card, other) in [(a, 1), (b, 0)] {
                self.state.zones[before[other].1.index()].cards[places[other]] = card;
                self.state.cards[card.index()].zone = before[other].1;
            }
        } else {
            self.state.relocate(&self.game, a, before[1].1, End::Top);
            self.state.relocate(&self.game, b, before[0].1, End::Top);
        }
        before.into_iter().try_for_each(|(card, from, audience)| self.after_move(card, from, audience))
    }

    fn zone_level(&self, zone: Zone) -> Level {
        Level::of(self.game.zones.kind(zone).quiet)
    }
}
