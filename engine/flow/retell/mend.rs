//! Mends a telling that has strayed, by small changes to what the seat cannot see. A change that does no harm is kept.

use std::sync::Arc;

use super::telling::{Destination, Telling, Waypoint, wishes_of};
use crate::definition::{Definition, Type};
use crate::state::{Random, State, Wish, any_value};
use crate::value::{Card, Cell, Holder, Value};

/// After so many tries that get no further, what the rules read is watched, which is slower.
const TRIES_BEFORE_WATCHING: usize = 6;
/// After so many, an earlier guess may be at fault, and the telling starts again from further back.
const TRIES_BEFORE_GOING_BACK: usize = 40;
/// Cards and numbers are looked for within so many lines.
const LINES_AHEAD: usize = 3;

/// Where to play on from, and what to guess.
type Repair = (Vec<Waypoint>, Vec<Wish>);

struct NamedCard {
    card: Card,
    right: usize,
    is_wrong: bool,
}

pub(super) struct Mender<'a> {
    goal: Destination<'a>,
    game: &'a Definition,
    luck: &'a mut Random,
}

impl<'a> Mender<'a> {
    pub fn new(goal: Destination<'a>, luck: &'a mut Random) -> Self {
        Self { goal, game: &goal.game.rules.game, luck }
    }

    /// Gives the best telling found. It gives up once `patience`, in questions and ticks, is spent on no new line.
    pub fn mend(&mut self, mut telling: Telling, patience: usize) -> Telling {
        let mut best = telling.clone();
        let (mut spent, mut stalls, mut depth, mut is_new) = (0, 0, 1, true);
        while !telling.ending.is_true && spent < patience && !crate::stop::is_requested() {
            let is_going_back = stalls >= TRIES_BEFORE_GOING_BACK * depth.min(4);
            let pinned = is_new.then(|| self.pin_faces(&telling)).flatten();
            let (stops, wishes) = match pinned {
                _ if is_going_back => self.go_back(&best, depth),
                Some(change) => change,
                None => self.any_change(&telling, stalls),
            };
            let is_value_changed = stops.len() == telling.stops.len()
                && !stops[stops.len() - 1].state.has_same_values(&telling.last_stop().state);
            let is_watched = stalls >= TRIES_BEFORE_WATCHING;
            let other = self.goal.tell(stops, wishes, self.luck, is_watched);
            let (score, was) = (other.ending.score, telling.ending.score);
            spent += other.ending.cost;
            stalls = if score.0 > was.0 || is_going_back { 0 } else { stalls + 1 };
            depth = if is_going_back { depth % 64 * 2 } else { depth }.max(1);
            is_new = match is_value_changed {
                _ if is_going_back || other.ending.is_true => true,
                // The rules might never give that value, so it must earn its place.
                true => score > was,
                // Half a line can mislead, so it is overlooked now and then.
                false => score >= was || score.0 == was.0 && self.luck.one_in(4),
            };
            if is_new {
                telling = other;
            }
            if telling.ending.score.0 > best.ending.score.0 {
                (spent, depth) = (0, 1);
            }
            if telling.ending.score >= best.ending.score {
                best = telling.clone();
            }
        }
        if telling.ending.is_true { telling } else { best }
    }

    /// The same telling but for one guess, counted from its end, if that is as true.
    pub fn vary(&mut self, telling: &Telling, back: usize, wish: fn(Value) -> Wish) -> Option<Telling> {
        let (stops, wishes) = self.guess_again(telling, back, wish, true)?;
        Some(self.goal.tell(stops, wishes, self.luck, false)).filter(|other| other.ending.is_true)
    }

    /// The same, with the cards that the seat cannot see dealt afresh.
    pub fn redeal(&mut self, telling: &Telling) -> Option<Telling> {
        let shown: Vec<Card> = telling.ending.told.iter().flat_map(|told| &told.cards).map(|(card, _)| *card).collect();
        let mut state = State::clone(&telling.last_stop().state);
        state.redeal_cards(self.game, self.goal.seat(), self.luck, |card| shown.contains(&card)).then_some(())?;
        let (stops, wishes) = with_last_state(telling, state);
        Some(self.goal.tell(stops, wishes, self.luck, false)).filter(|other| other.ending.is_true)
    }

    fn any_change(&mut self, telling: &Telling, stalls: usize) -> Repair {
        if let Some(change) = self.luck.one_in(3).then(|| self.correct_number(telling)).flatten() {
            return change;
        }
        let edited = match self.luck.below(10) {
            0 | 1 => self.plant_card(telling),
            2 | 3 => self.evict_card(telling),
            4 | 5 => self.edit_value(telling),
            6 => self.shift_piece(telling),
            _ => None,
        };
        let reach = 1 + self.luck.below(2 + stalls / 2);
        let (back, keeps_later) = (telling.ending.blameless + self.luck.below(reach), self.luck.one_in(2));
        let wish = if self.luck.one_in(2) { Wish::Not } else { |_| Wish::Any };
        (edited.map(|state| with_last_state(telling, state)))
            .or_else(|| self.guess_again(telling, back, wish, keeps_later))
            .unwrap_or_else(|| (telling.stops.clone(), Vec::new()))
    }

    fn guess_again(
        &self,
        telling: &Telling,
        back: usize,
        wish: fn(Value) -> Wish,
        keeps_later: bool,
    ) -> Option<Repair> {
        let mut count = 0;
        let from = telling.stops.iter().rposition(|stop| {
            count += stop.guesses.len();
            count > back
        })?;
        let (place, mut wishes) = (count - 1 - back, wishes_of(&telling.stops[from..]));
        wishes[place] = wish(telling.stops[from].guesses[place].thing.clone());
        wishes.truncate(if keeps_later { count } else { place + 1 });
        Some((self.stops_until(telling, from), wishes))
    }

    fn go_back(&self, telling: &Telling, depth: usize) -> Repair {
        (self.stops_until(telling, telling.stops.len().saturating_sub(1 + depth)), Vec::new())
    }

    /// The faces that have been found for cards since that stop are taken back to it.
    fn stops_until(&self, telling: &Telling, last: usize) -> Vec<Waypoint> {
        let mut stops = telling.stops[..=last].to_vec();
        let (earlier, later) = (&mut stops[last].state, &telling.last_stop().state);
        if earlier.cards.iter().zip(&later.cards).any(|(card, later)| card.kind != later.kind) {
            let state = Arc::make_mut(earlier);
            state.cards.iter_mut().zip(&later.cards).for_each(|(card, later)| card.kind = later.kind);
            state.sort_zones(self.game);
        }
        stops
    }

    /// Each card that the last tick has named, with the kind that it should have had.
    fn cards_named(&self, telling: &Telling) -> Vec<NamedCard> {
        let lines = telling.ending.told.iter().zip(self.goal.lines_from(telling.last_stop().progress.lines));
        let mut named = Vec::new();
        for (told, seen) in lines.take_while(|(told, seen)| told.cards.len() == seen.kinds.len()) {
            let pairs = told.cards.iter().zip(&seen.kinds);
            named.extend(pairs.map(|(&(card, kind), &right)| NamedCard { card, right, is_wrong: kind != right }));
        }
        named
    }

    /// Where a line has named the wrong card, gives that card the right face. A card that the seat could see before it was
    /// shuffled has to keep its face, so another is drawn instead.
    fn pin_faces(&mut self, telling: &Telling) -> Option<Repair> {
        let (stop, named) = (telling.last_stop(), self.cards_named(telling));
        named.iter().find(|one| one.is_wrong)?;
        let mut state = State::clone(&stop.state);
        let (mut free, mut has_changed) = (state.unseen_cards(self.game, self.goal.seat()), false);
        free.retain(|card| !named.iter().any(|one| one.card == *card && !one.is_wrong));
        let mut redrawn = Vec::new();
        for one in &named {
            let place = free.iter().position(|other| *other == one.card);
            let is_pinned = place.is_some_and(|place| {
                free.remove(place);
                self.give_face(&mut state, one.card, one.right, &free)
            });
            has_changed |= is_pinned;
            redrawn.extend((!is_pinned).then_some(one));
        }
        let mut wishes = wishes_of(std::slice::from_ref(stop));
        if redrawn.iter().any(|one| one.is_wrong) {
            for (wish, guess) in wishes.iter_mut().zip(stop.guesses.iter()) {
                // The card may have been named before it was shuffled, too.
                let Some(one) = redrawn.iter().rfind(|one| guess.thing == one.card.into()) else { continue };
                let copies = (0..state.cards.len()).filter(|place| state.cards[*place].kind == one.right);
                *wish = Wish::Among(copies.map(|place| Card::at(place).into()).collect());
                has_changed |= one.is_wrong;
            }
        }
        state.sort_zones(self.game);
        has_changed.then(|| (with_last_state(telling, state).0, wishes))
    }

    /// Takes the face from one of the `free` cards. A card that the rules have created needs no partner.
    fn give_face(&mut self, state: &mut State, card: Card, face: usize, free: &[Card]) -> bool {
        if state.cards[card.index()].kind == face {
            return false;
        }
        let has_face = |other: &Card| state.cards[other.index()].kind == face;
        let mut partners: Vec<Card> = free.iter().copied().filter(has_face).collect();
        partners.retain(|other| state.may_be_confused(self.game, self.goal.seat(), card, *other));
        let is_near = |other: &Card| state.zone_of(*other) == state.zone_of(card);
        if partners.iter().any(is_near) {
            partners.retain(is_near);
        }
        let is_created = card.index() >= self.goal.game.rules.start.cards.len();
        let is_known = state.knowers(self.game, state.zone_of(card)).has(self.goal.seat());
        match self.luck.pick(&partners) {
            Some(partner) => state.swap_faces(card, *partner),
            None if is_created && !is_known => state.cards[card.index()].kind = face,
            None => return false,
        }
        true
    }

    /// Puts a card that is about to be named where it could come from.
    fn plant_card(&mut self, telling: &Telling) -> Option<State> {
        let coming = self.goal.lines_from(telling.ending.score.0).iter().take(LINES_AHEAD);
        let named: Vec<_> = coming.flat_map(|line| line.kinds.iter().map(|kind| (*kind, line.zone))).collect();
        let (face, zone) = *self.luck.pick(&named)?;
        let mut state = State::clone(&telling.last_stop().state);
        let free = state.unseen_cards(self.game, self.goal.seat());
        let there: Vec<Card> = free.iter().copied().filter(|card| Some(state.zone_of(*card)) == zone).collect();
        let card = self.luck.pick(&there).copied().or_else(|| state.any_held(&free, self.luck))?;
        self.give_face(&mut state, card, face, &free).then_some(())?;
        state.sort_zones(self.game);
        Some(state)
    }

    /// Takes away a card that may be in the way, such as one that would have had to be played.
    fn evict_card(&mut self, telling: &Telling) -> Option<State> {
        let stop = telling.last_stop();
        let free = stop.state.unseen_cards(self.game, self.goal.seat());
        let named = self.cards_named(telling);
        let wrong = named.iter().find(|one| one.is_wrong).map(|one| Value::from(one.card));
        let in_the_way: Vec<Value> = stop.guesses.iter().map(|guess| guess.thing.clone()).chain(wrong).collect();
        let suspects: Vec<Card> = free.iter().copied().filter(|card| in_the_way.contains(&(*card).into())).collect();
        let suspect = self.luck.pick(&suspects).copied().filter(|_| !self.luck.one_in(3));
        let card = suspect.or_else(|| stop.state.any_held(&free, self.luck))?;
        let may_swap =
            |other: &Card| *other != card && stop.state.may_be_confused(self.game, self.goal.seat(), card, *other);
        let partners: Vec<Card> = free.iter().copied().filter(may_swap).collect();
        let mut state = State::clone(&stop.state);
        state.swap_faces(card, *self.luck.pick(&partners)?);
        state.sort_zones(self.game);
        Some(state)
    }

    /// Where a line has the wrong number, puts the right one in a guess or a hidden value that holds the wrong one.
    fn correct_number(&mut self, telling: &Telling) -> Option<Repair> {
        let (stop, line) = (telling.last_stop(), telling.ending.score.0);
        let told = telling.ending.told.get(line - stop.progress.lines)?;
        let mut pairs = words_of(&told.words).zip(words_of(&self.goal.lines_from(line).first()?.words));
        let (wrong, right) = pairs.find(|(told, seen)| told != seen)?;
        let (wrong, right) = (Value::Number(wrong.parse().ok()?), Value::Number(right.parse().ok()?));
        let guesses: Vec<usize> = (0..stop.guesses.len()).filter(|place| stop.guesses[*place].thing == wrong).collect();
        if let Some(place) = self.luck.pick(&guesses).filter(|_| self.luck.one_in(2)) {
            let mut wishes = wishes_of(std::slice::from_ref(stop));
            wishes[*place] = Wish::For(right);
            return Some((telling.stops.clone(), wishes));
        }
        let mut state = State::clone(&stop.state);
        let mut holding = state.stored_values(self.game);
        holding.retain(|(holder, slot)| {
            *state.value(self.game, *holder, *slot) == wrong
                && !state.value_audience(self.game, *holder, *slot).has(self.goal.seat())
                && self.game.values(state.class(*holder))[*slot].shape.refuses(&right).is_none()
        });
        let (holder, slot) = *self.luck.pick(&holding)?;
        *state.value_mut(self.game, holder, slot) = right;
        Some(with_last_state(telling, state))
    }

    fn coming_words(&self, telling: &Telling) -> Vec<&'a str> {
        let coming = self.goal.lines_from(telling.ending.score.0).iter().take(LINES_AHEAD);
        coming.flat_map(|line| words_of(&line.words)).collect()
    }

    /// Changes a value that the rules have read and the seat cannot see, often to something that is about to be named.
    fn edit_value(&mut self, telling: &Telling) -> Option<State> {
        let state = &telling.last_stop().state;
        let (holder, slot) = *self.luck.pick(&hidden_values_read(self.goal, telling))?;
        let declared = &self.game.values(state.class(holder))[slot];
        let (words, old) = (self.coming_words(telling), state.value(self.game, holder, slot));
        let named: Vec<Value> = match old {
            Value::Number(_) => words.iter().filter_map(|word| word.parse().ok()).map(Value::Number).collect(),
            Value::Cell(_) => self.cells_named(&words).into_iter().map(Value::Cell).collect(),
            _ if declared.shape.kind == Type::Seat => {
                self.game.seats().map(Value::Seat).chain([Value::Nothing]).collect()
            }
            _ if old.is_text() => words.iter().map(|word| Value::text(word)).collect(),
            _ => Vec::new(),
        };
        let step = 1 + self.luck.below(3) as i64;
        let nearby = old
            .as_number()
            .map(|old| Value::Number(old.saturating_add(if self.luck.one_in(2) { step } else { -step })));
        let candidates = [self.luck.pick(&named).cloned(), any_value(declared, self.luck), nearby];
        let fitting: Vec<Value> =
            candidates.into_iter().flatten().filter(|value| declared.shape.refuses(value).is_none()).collect();
        let mut state = State::clone(state);
        *state.value_mut(self.game, holder, slot) = self.luck.pick(&fitting)?.clone();
        Some(state)
    }

    fn cells_named(&self, words: &[&str]) -> Vec<Cell> {
        self.game.boards.handles().filter(|cell| words.contains(&self.game.boards.short_name(*cell))).collect()
    }

    fn shift_piece(&mut self, telling: &Telling) -> Option<State> {
        let state = &telling.last_stop().state;
        let mut pieces = state.unseen_pieces(self.game, self.goal.seat());
        pieces.retain(|piece| state.pieces[piece.index()].cell.is_some());
        let piece = *self.luck.pick(&pieces)?;
        // The seat's own answer, such as the cell that it shot at, comes just before.
        let earlier =
            &self.goal.experience.lines[telling.ending.score.0.min(self.goal.progress.lines).saturating_sub(1)..];
        let mut words = self.coming_words(telling);
        words.extend(earlier.first().into_iter().flat_map(|line| line.words.split(' ')));
        let (mut named, board) = (self.cells_named(&words), self.game.boards.of(state.pieces[piece.index()].cell?));
        named.retain(|cell| board.cells.contains(&cell.index()));
        let named = self.luck.pick(&named).copied().filter(|_| self.luck.one_in(2));
        let cell = named.or_else(|| state.any_cell_beside(self.game, piece, self.luck))?;
        let mut state = State::clone(state);
        state.shift_piece(piece, cell, &pieces);
        Some(state)
    }
}

fn with_last_state(telling: &Telling, state: State) -> Repair {
    let mut stops = telling.stops.clone();
    let last = stops.len() - 1;
    stops[last].state = state.into();
    (stops, wishes_of(&telling.stops[last..]))
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '-')
}

/// An `internal` value that nothing has touched is left alone, unless it is the view that has to be explained.
fn is_unknown(goal: Destination, state: &State, holder: Holder, slot: usize) -> bool {
    let (game, class) = (&goal.game.rules.game, state.class(holder));
    let declared = &game.values(class)[slot];
    let is_suspect = goal.sight.is_some() || *state.value(game, holder, slot) != declared.start;
    !state.value_audience(game, holder, slot).has(goal.seat())
        || goal.bookkeeping.doubts(class, slot)
        || declared.internal && is_suspect && !goal.bookkeeping.covers(class, slot)
}

/// The stored values that the seat does not know among those that a telling has read. Secret ones are likelier to be at
/// fault, so `internal` ones are given only if there are none.
pub(super) fn hidden_values_read(goal: Destination, telling: &Telling) -> Vec<(Holder, usize)> {
    let (game, state) = (&goal.game.rules.game, &telling.last_stop().state);
    let read = telling.ending.reads.iter().flat_map(|reads| &reads.values).copied();
    let (internal, secret): (Vec<_>, Vec<_>) = read
        .filter(|(holder, slot)| state.has_holder(game, *holder) && is_unknown(goal, state, *holder, *slot))
        .partition(|(holder, slot)| state.value_audience(game, *holder, *slot).has(goal.seat()));
    if secret.is_empty() { internal } else { secret }
}
