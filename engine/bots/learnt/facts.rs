//! The facts of a seat's situation: progress, values, cards and pieces, named from where it sits.

use smallvec::SmallVec;

use super::notes::{Notes, Whose, word_of};
use crate::definition::{Layout, name_at};
use crate::mechanics::Question;
use crate::value::{Cell, Class, Holder, Piece, TextPart, Value, Zone};

/// On a board of up to this many cells, what is on each is a fact.
const SMALL_BOARD: usize = 64;
/// How many cells of a track a seat looks ahead of its lone piece.
const CELLS_AHEAD: usize = 4;
/// A question with no topic goes by so many of its first words.
const OPENING_WORDS: usize = 3;

/// The cards that lie open in one zone, by place in the card list.
pub(super) struct Spread<'a> {
    pub side: Whose,
    pub zone: &'a str,
    pub cards: SmallVec<[usize; 16]>,
}

/// What was seen on the way that choices are to be held against.
#[derive(Default)]
pub(super) struct Landmarks<'a> {
    pub spreads: Vec<Spread<'a>>,
    /// The cards that the seat knows to be in its zones, in the card list's order.
    pub owned: Vec<usize>,
    /// The table's values that are words.
    pub words: Vec<(&'a str, Value)>,
    /// Where the pieces stand that it sees.
    pub pieces: Vec<(Whose, Cell)>,
}

/// The name of the kind of question that this is.
pub(crate) fn topic_of(question: &Question) -> String {
    if let Some(topic) = question.topic.and_then(|topic| word_of(topic.as_value())) {
        return topic.to_owned();
    }
    let mut words = String::new();
    question.wording().each_part(&mut |part| {
        if let TextPart::Words(more) = part {
            words.push_str(more);
        }
    });
    let words = words.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.take(OPENING_WORDS).collect::<Vec<_>>().join(" ")
}

impl<'a> Notes<'_, 'a> {
    pub fn situation(&mut self, question: &Question) -> Landmarks<'a> {
        let mut seen = Landmarks::default();
        self.progress();
        self.number(&["picked so far"], question.chosen.len() as f32);
        let picked = question.chosen.iter().filter_map(|value| match value {
            Value::Card(card) => self.play.reader().kind_of(*card).ok(),
            _ => None,
        });
        self.cards(&["picked"], &picked.collect::<Vec<_>>());
        self.within(&["asked"], |notes| {
            for thing in notes.numbers_in(question.wording()) {
                match thing {
                    Value::Piece(piece) => notes.piece(piece),
                    Value::Cell(cell) => notes.ground(cell),
                    _ => notes.plain("about", &thing),
                }
            }
        });
        for (slot, name) in self.game.table_values.keys().enumerate() {
            let Some(value) = self.shown_value(Holder::Table, slot) else { continue };
            self.plain(name, &value);
            seen.words.extend(word_of(&value).is_some().then_some((name.as_str(), value)));
        }
        for seat in self.game.seats() {
            self.holding(Holder::Seat(seat), self.side_of(Some(seat)), "");
        }
        self.zones(&mut seen);
        self.pieces(&mut seen);
        if self.game.boards.cells.len() <= SMALL_BOARD && !self.game.cell_values.is_empty() {
            for cell in self.game.boards.handles() {
                self.within(&[self.game.boards.name(cell)], |notes| notes.values(Holder::Cell(cell)));
            }
        }
        seen
    }

    fn progress(&mut self) {
        let reader = self.play.reader();
        let repeating = reader.frames().iter().filter(|frame| self.game.phases[frame.phase].repeats());
        let passes: SmallVec<[(usize, u32); 4]> = repeating.map(|frame| (frame.phase, frame.pass)).collect();
        let actor = reader.actor();
        for (phase, pass) in passes {
            self.number(&[name_at(&self.game.phases, phase), "number"], pass as f32);
        }
        self.flag(&["I am seat", itoa::Buffer::new().format(self.seat.index())]);
        match actor {
            Some(Holder::Seat(seat)) if seat == self.seat => self.flag(&["my turn"]),
            Some(Holder::Piece(piece)) => self.within(&["acting"], |notes| notes.piece(piece)),
            _ => {}
        }
    }

    /// The values of a seat or of its piece. Those of several rivals add up, and each number also counts towards a lead.
    fn holding(&mut self, holder: Holder, side: Whose, kind: &str) {
        let Ok(class) = self.play.reader().class(holder) else { return };
        let rivals = self.game.seats().filter(|seat| self.side_of(Some(*seat)) == Whose::Rival).count();
        for (slot, name) in self.game.values(class).keys().enumerate() {
            let Some(value) = self.shown_value(holder, slot) else { continue };
            self.within(&[side.word(), kind], |notes| notes.plain(name, &value));
            match (value, side) {
                (Value::Number(number), Whose::Own) if rivals > 0 => {
                    self.number(&["lead in", kind, name], number as f32)
                }
                (Value::Number(number), Whose::Rival) => {
                    self.number(&["lead in", kind, name], -number as f32 / rivals as f32);
                }
                _ => {}
            }
        }
    }

    /// By place in the card list, those of a zone's cards that the seat sees or knows of, in that list's order.
    pub fn known_cards(&self, zone: Zone) -> Vec<usize> {
        self.play.reader().known_contents(zone)
    }

    fn zones(&mut self, seen: &mut Landmarks<'a>) {
        let zones = &self.game.zones;
        for (place, (name, kind)) in zones.kinds.iter().enumerate() {
            if kind.internal || kind.per == Class::Cell {
                continue;
            }
            for zone in zones.of_kind(place) {
                let (side, cards) = (self.side_of(zones.owner(zone)), self.known_cards(zone));
                self.number(&[side.word(), name, "count"], self.play.reader().count(zone) as f32);
                if kind.stacks || kind.in_play {
                    self.copies(&[side.word(), name], &cards);
                }
                if !kind.stacks && !kind.pile {
                    self.cards(&[side.word(), name], &cards);
                    seen.spreads.push(Spread { side, zone: name, cards: cards.as_slice().into() });
                }
                if side == Whose::Own {
                    seen.owned.extend(cards);
                }
            }
        }
        seen.owned.sort_unstable();
        self.number(&["my cards count"], seen.owned.len() as f32);
        self.cards(&["my cards"], &seen.owned);
    }

    fn copies(&mut self, place: &[&str], cards: &[usize]) {
        self.within(place, |notes| {
            for copies in cards.chunk_by(usize::eq) {
                notes.number(&[&notes.game.cards.kinds[copies[0]].id], copies.len() as f32);
            }
        });
    }

    /// The total of each number field, and how many cards there are of each category.
    fn cards(&mut self, place: &[&str], cards: &[usize]) {
        if cards.is_empty() {
            return;
        }
        let list = &self.game.cards;
        self.within(place, |notes| {
            for (slot, name) in list.fields.keys().enumerate().filter(|(slot, _)| !list.fields[*slot].is_picture) {
                let (mut total, mut counts) = (0.0, SmallVec::<[(&Value, f32); 8]>::new());
                for value in cards.iter().map(|card| &list.kinds[*card].fields.values[slot]) {
                    match value.as_number() {
                        Some(number) => total += number as f32,
                        None if let Some((_, count)) = counts.iter_mut().find(|(other, _)| *other == value) => {
                            *count += 1.0;
                        }
                        None => counts.push((value, 1.0)),
                    }
                }
                if total != 0.0 {
                    notes.number(&["total", name], total);
                }
                for (word, count) in counts.iter().filter_map(|(value, count)| Some((word_of(value)?, *count))) {
                    notes.number(&["with", name, word], count);
                }
            }
        });
    }

    fn pieces(&mut self, seen: &mut Landmarks) {
        let game = self.game;
        for (kind, name) in game.pieces.keys().enumerate() {
            let reader = self.play.reader();
            let place = |piece: Piece| {
                Some((piece, self.side_of(reader.piece_owner(piece).ok()?), reader.cell_of(piece).ok()?))
            };
            let pieces: Vec<(Piece, Whose, Option<Cell>)> = reader.pieces_of(kind, None).filter_map(place).collect();
            for side in Whose::ALL {
                let count = pieces.iter().filter(|piece| piece.1 == side).count();
                if count > 0 {
                    self.number(&[side.word(), name, "count"], count as f32);
                }
            }
            let is_one_each = pieces.len() <= game.players();
            for (piece, side, cell) in pieces {
                self.holding(Holder::Piece(piece), side, name);
                if game.pieces[kind].die.is_some() {
                    self.die(piece, side, name);
                }
                let Some(cell) = cell else { continue };
                seen.pieces.push((side, cell));
                if is_one_each {
                    self.within(&[side.word(), name], |notes| notes.way(cell, side == Whose::Own));
                } else if game.boards.cells.len() <= SMALL_BOARD {
                    self.flag(&[side.word(), name, "on", game.boards.name(cell)]);
                }
            }
        }
    }

    /// How many dice show each number is more to the point than their sum.
    fn die(&mut self, die: Piece, side: Whose, kind: &str) {
        if let Some(Value::Number(face)) = self.shown_value(Holder::Piece(die), crate::definition::Die::FACE) {
            self.flag(&[side.word(), kind, "showing", itoa::Buffer::new().format(face)]);
        }
    }

    /// The cell of a seat's one piece, and on a track those that it is coming to.
    fn way(&mut self, mut cell: Cell, looks_ahead: bool) {
        self.within(&["on"], |notes| notes.ground(cell));
        let boards = &self.game.boards;
        let is_on_track = looks_ahead && matches!(boards.of(cell).layout, Layout::Track { .. });
        let Some(ahead) = boards.links.get("ahead").filter(|_| is_on_track) else { return };
        for distance in 1..=CELLS_AHEAD {
            let Some(next) = ahead[cell.index()] else { return };
            cell = next;
            self.within(&[itoa::Buffer::new().format(distance), "ahead"], |notes| {
                notes.ground(cell);
                if !notes.play.reader().is_free(cell) {
                    notes.flag(&["is taken"]);
                }
            });
        }
    }

    /// A cell's fields and values, and the cards that lie open on it.
    pub fn ground(&mut self, cell: Cell) {
        let game = self.game;
        for (name, values) in &game.boards.fields {
            self.plain(name, &values[cell.index()]);
        }
        self.values(Holder::Cell(cell));
        for zone in game.zones.of_holder(Holder::Cell(cell)).filter(|zone| !game.zones.kind(*zone).internal) {
            self.cards(&[game.zones.kind_name(zone)], &self.known_cards(zone));
        }
    }
}
