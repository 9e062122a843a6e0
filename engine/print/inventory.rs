//! How many of each card and piece a game needs.

use std::collections::BTreeMap;

use super::{counted, listed};
use crate::bots::Bot;
use crate::definition::{Definition, name_at};
use crate::flow::{Game, PieceView, Rules, Setup};
use crate::state::State;
use crate::value::{Seat, Value};

/// What rules make as they go is counted in so many games of random play, of at most so many answers.
const TRIAL_GAMES: u64 = 8;
const TRIAL_ANSWERS: usize = 1_500;

/// What tells one piece from another on paper.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness {
    pub kind: usize,
    pub owner: Option<usize>,
    pub design: Option<usize>,
}

pub(super) struct PieceLot {
    pub likeness: Likeness,
    pub count: usize,
}

pub(super) struct Inventory {
    /// By a card's place in the list; none is 0.
    pub cards: BTreeMap<usize, usize>,
    /// Without the dice.
    pub pieces: Vec<PieceLot>,
    /// The faces of its dice are to be printed.
    pub has_dice: bool,
    /// The names of those whose numbers come from trial games.
    estimated: Vec<String>,
}

/// The most of each that there have been at once.
#[derive(Default)]
struct Peaks {
    cards: BTreeMap<usize, usize>,
    pieces: BTreeMap<Likeness, usize>,
}

impl Peaks {
    /// A piece that has no design and stands nowhere is only a rule's bookkeeping, unless the game starts with it.
    fn take(&mut self, game: &Definition, state: &State, is_start: bool) {
        let mut now = Self::default();
        state.cards.iter().for_each(|card| *now.cards.entry(card.kind).or_default() += 1);
        for piece in state.pieces.iter().filter(|piece| !piece.removed && game.pieces[piece.kind].die.is_none()) {
            let design = piece.origin.design();
            // A listed piece is the same piece whoever holds it, and a tile has nobody's colour.
            let owner = if design.is_some() { piece.origin.first_owner() } else { piece.owner };
            let owner = owner.filter(|_| !game.is_tile(piece.kind, design));
            if is_start || design.is_some() || piece.cell.is_some() {
                *now.pieces.entry(Likeness { kind: piece.kind, owner: owner.map(Seat::index), design }).or_default() +=
                    1;
            }
        }
        raise(&mut self.cards, now.cards);
        raise(&mut self.pieces, now.pieces);
    }

    /// A game that fails has still shown what it made by then.
    fn take_in_play(&mut self, rules: &Rules, seed: u64) -> Option<()> {
        let mut game = Game::new(rules, Setup::seeded(seed)).ok()?;
        for _ in 0..TRIAL_ANSWERS {
            self.take(&rules.game, &game.state, false);
            let seat = game.prompts().first()?.seat;
            let choice = Bot::random().choose(&game, seat).ok()??;
            game.answer(seat, &choice).ok()?;
        }
        Some(())
    }
}

fn raise<K: Ord>(most: &mut BTreeMap<K, usize>, counts: BTreeMap<K, usize>) {
    for (key, count) in counts {
        let own = most.entry(key).or_default();
        *own = count.max(*own);
    }
}

impl Inventory {
    pub fn of(rules: &Rules) -> Self {
        let game = &*rules.game;
        let (mut start, mut most) = (Peaks::default(), Peaks::default());
        start.take(game, &rules.start, true);
        most.take(game, &rules.start, true);
        if start.cards.len() < game.cards.kinds.len() || game.pieces.values().any(|kind| kind.die.is_none()) {
            for seed in 0..TRIAL_GAMES {
                most.take_in_play(rules, seed);
            }
        }
        let mut inventory = Self { cards: BTreeMap::new(), pieces: Vec::new(), has_dice: true, estimated: Vec::new() };
        inventory.count_cards(game, &start, &most);
        inventory.count_pieces(game, &start, most);
        inventory
    }

    fn count_cards(&mut self, game: &Definition, start: &Peaks, most: &Peaks) {
        for (place, card) in game.cards.kinds.values().enumerate() {
            let printing = &game.look.printing;
            let is_shared = card.zone.is_some_and(|zone| printing.shared.contains(&zone)) && card.copies > 0;
            let stated =
                printing.copies.get(card.id.as_str()).or(is_shared.then_some(&card.copies)).or(start.cards.get(&place));
            if stated.is_none() && most.cards.contains_key(&place) {
                self.estimated.push(card.name.clone());
            }
            self.cards
                .extend(stated.or(most.cards.get(&place)).filter(|count| **count > 0).map(|count| (place, *count)));
        }
    }

    /// What one seat has needed, any may. A number that the game states is for each seat, if its pieces have owners.
    fn count_pieces(&mut self, game: &Definition, start: &Peaks, Peaks { pieces: mut most, .. }: Peaks) {
        let stated = |like: &Likeness| {
            let copies = &game.look.printing.copies;
            let own = like.design.and_then(|design| copies.get(name_at(&game.designs, design)));
            own.or(copies.get(name_at(&game.pieces, like.kind))).copied()
        };
        let kinds = (0..game.pieces.len()).filter(|kind| {
            game.pieces[*kind].die.is_none() && game.designs.values().all(|design| design.kind != *kind)
        });
        let designs = game.designs.values().enumerate().map(|(place, design)| (design.kind, Some(place)));
        for (kind, design) in kinds.map(|kind| (kind, None)).chain(designs) {
            let unowned = Likeness { kind, owner: None, design };
            let is_its = |like: &Likeness| (like.kind, like.design) == (kind, design);
            if stated(&unowned).is_some() && !most.keys().any(is_its) {
                most.insert(unowned, 0);
            }
            let made = most
                .iter()
                .filter(|(like, count)| is_its(like) && like.owner.is_some() && start.pieces.get(like) != Some(count));
            if let Some(count) = made.map(|(_, count)| *count).max().filter(|_| design.is_none()) {
                raise(
                    &mut most,
                    (0..game.players()).map(|seat| (Likeness { owner: Some(seat), ..unowned }, count)).collect(),
                );
            }
        }
        for (likeness, count) in most {
            let name = likeness.name(game);
            if stated(&likeness).is_none()
                && start.pieces.get(&likeness) != Some(&count)
                && !self.estimated.contains(&name)
            {
                self.estimated.push(name);
            }
            let count = stated(&likeness).unwrap_or(count);
            self.pieces.extend((count > 0).then_some(PieceLot { likeness, count }));
        }
    }

    pub fn card_count(&self) -> usize {
        self.cards.values().sum()
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.iter().map(|lot| lot.count).sum()
    }

    pub fn remarks(&self, rules: &Rules) -> Vec<String> {
        let (game, about) = (&rules.game, &rules.game.about);
        let is_stated = |name: &str| game.look.printing.copies.contains_key(name);
        let cards = game.cards.kinds.values().enumerate();
        let cards = cards.filter(|(place, card)| !self.cards.contains_key(place) && !is_stated(&card.id));
        let kinds = game.pieces.iter().enumerate().filter(|(place, (name, kind))| {
            kind.die.is_none() && !is_stated(name) && self.pieces.iter().all(|lot| lot.likeness.kind != *place)
        });
        let absent: Vec<String> =
            cards.map(|(_, card)| card.name.clone()).chain(kinds.map(|(_, (_, kind))| kind.label.clone())).collect();
        let way = "To print a number of your own, give it under [look.print.copies].";
        let (players, most) = (counted(game.players(), "player"), about.most_players);
        let is_by_players = game.players() < most && !(self.cards.is_empty() && self.pieces.is_empty());
        let remarks = [
            is_by_players
                .then(|| format!("This is a set for {players}. The game takes up to {most}, who may need more.")),
            (!self.estimated.is_empty()).then(|| {
                let names = listed(&self.estimated);
                format!("Play makes these, so the most that any of {TRIAL_GAMES} random games used are printed: {names}. {way}")
            }),
            (!absent.is_empty()).then(|| {
                format!("Left out, as the game starts with none and random play made none: {}. {way}", listed(&absent))
            }),
        ];
        remarks.into_iter().flatten().collect()
    }
}

impl Likeness {
    pub fn name(self, game: &Definition) -> String {
        self.design.map_or(&game.pieces[self.kind].label, |design| &game.designs[design].name).clone()
    }

    /// Its front, and its other side if it has one. `number` counts its copies from 1.
    pub fn sides(self, game: &Definition, number: u32) -> Vec<PieceView> {
        let sides = if self.design.is_some_and(|design| game.designs[design].is_two_sided) { 2 } else { 1 };
        let owner = self.owner.map(Seat::at);
        (0..sides).map(|side| PieceView::unplayed(game, self.kind, self.design, owner, number, side == 1)).collect()
    }
}

/// The faces of a die that cannot be had from a shop, because they are not 1, 2, 3 and so on, or have pictures.
pub(super) fn custom_faces(game: &Definition, kind: usize) -> Option<&[Value]> {
    let die = game.pieces[kind].die.as_ref()?;
    let is_drawn = |face: &Value| game.look.pictures.contains_key(&face.plain());
    let is_ordinary = die.numbers.iter().copied().eq(1..=die.faces.len() as i64) && !die.faces.iter().any(is_drawn);
    Some(&die.faces[..]).filter(|_| !is_ordinary)
}

pub(super) fn dice_count(game: &Definition, kind: usize) -> usize {
    game.starting_pieces.iter().filter(|piece| piece.kind == kind).count()
}
