//! The traits of one choice: its name, its words, and the card, cell, piece or number that it is about.
//!
//! A choice's `value` and a question's `context` are not shown to a person, so they are not used.

use smallvec::SmallVec;

use super::facts::Landmarks;
use super::notes::{Notes, Whose, word_of};
use crate::definition::name_at;
use crate::mechanics::Offer;
use crate::value::{Card, Cell, Holder, Key, Text, Value};

/// Longer lines count as this long.
const LONGEST_LINE: usize = 5;
const ORDINALS: [&str; 3] = ["first", "second", "third"];

impl Notes<'_, '_> {
    /// `numbers` are the lowest and highest of the choices that are numbers.
    pub fn choice(&mut self, offer: Offer, seen: &Landmarks, numbers: Option<(i64, i64)>) {
        if !matches!(offer.subject, Value::Seat(_) | Value::Piece(_)) {
            self.choice_name(&offer.name(self.play));
        }
        match (offer.subject, numbers) {
            _ if offer.is_blind() => {}
            (Value::Number(number), Some((lowest, highest))) => {
                self.number(&["number"], *number as f32);
                self.number(&["above the lowest"], number.abs_diff(lowest) as f32);
                self.number(&["below the highest"], number.abs_diff(highest) as f32);
                for (end, name) in [(lowest, "the lowest"), (highest, "the highest")] {
                    if *number == end {
                        self.flag(&[name]);
                    }
                }
            }
            (subject, _) if let Some(items) = subject.as_list() => {
                self.number(&["length"], items.len() as f32);
                for (item, ordinal) in items.iter().zip(ORDINALS) {
                    self.within(&[ordinal], |notes| notes.part(item, seen));
                }
                if let [from, to] = items {
                    self.step(from, to, seen);
                }
            }
            (subject, _) => self.thing(subject, seen),
        }
        self.details(offer, seen);
    }

    fn choice_name(&mut self, name: &str) {
        self.flag(&["is", name]);
        if let Some((start, _)) = name.split_once([':', ' ', '-', '+']) {
            self.flag(&["starts", start]);
        }
        if let Some(&card) = self.game.cards.kinds.get_index_of(name).as_ref() {
            self.fields(&self.game.cards.kinds[card]);
        }
    }

    /// What a choice that is written as a map shows besides.
    fn details(&mut self, offer: Offer, seen: &Landmarks) {
        let at = match offer.detail(Key::At) {
            Some(cell @ Value::Cell(_)) => cell,
            _ => offer.shown_as(self.play, self.seat),
        };
        if at != offer.subject {
            self.within(&["at"], |notes| notes.part(at, seen));
        }
        if let Some(from) = offer.detail(Key::From) {
            self.within(&["from"], |notes| notes.part(from, seen));
            self.step(from, at, seen);
        }
        for key in [Key::Label, Key::About] {
            if let Some(text) = offer.detail(key).and_then(Value::as_text) {
                self.within(&["says"], |notes| drop(notes.numbers_in(&text)));
            }
        }
        for (what, percent) in offer.percents(self.play) {
            self.number(&["risk of", word_of(Text::as_value(&what)).unwrap_or("something")], percent);
        }
    }

    /// Like a thing, where the choice's name does not tell which it is.
    fn part(&mut self, item: &Value, seen: &Landmarks) {
        match item {
            Value::Card(card) if let Ok(kind) = self.play.reader().kind_of(*card) => {
                self.choice_name(&self.game.cards.kinds[kind].id);
            }
            Value::Cell(cell) => self.flag(&["is", self.game.boards.name(*cell)]),
            Value::Number(number) => self.number(&["number"], *number as f32),
            _ if let Some(word) = word_of(item) => self.flag(&["is", word]),
            _ => {}
        }
        self.thing(item, seen);
    }

    fn thing(&mut self, thing: &Value, seen: &Landmarks) {
        match *thing {
            Value::Card(card) => self.card(card, seen),
            Value::Cell(cell) => self.cell(cell, seen),
            Value::Piece(piece) => {
                self.piece(piece);
                if let Ok(Some(cell)) = self.play.reader().cell_of(piece) {
                    self.within(&["on"], |notes| notes.cell(cell, seen));
                }
            }
            Value::Seat(seat) => {
                self.flag(&[self.side_of(Some(seat)).word(), "seat"]);
                self.values(Holder::Seat(seat));
            }
            _ => {}
        }
    }

    fn card(&mut self, card: Card, seen: &Landmarks) {
        let (game, reader) = (self.game, self.play.reader());
        let (Ok(kind), Ok(zone)) = (reader.kind_of(card), reader.zone_of(card)) else { return };
        self.flag(&["in", self.side_of(game.zones.owner(zone)).word(), game.zones.kind_name(zone)]);
        self.number(&["copies I have"], seen.owned.iter().filter(|owned| **owned == kind).count() as f32);
        self.values(Holder::Card(card));
        let fields = |kind: usize| &game.cards.kinds[kind].fields.values;
        let own = fields(kind);
        let is_category = |slot: &usize| !game.cards.fields[*slot].is_picture && word_of(&own[*slot]).is_some();
        let categories: SmallVec<[usize; 4]> = (0..own.len()).filter(is_category).collect();
        for &slot in &categories {
            let field = name_at(&game.cards.fields, slot);
            for (name, _) in seen.words.iter().filter(|(_, word)| *word == own[slot]) {
                self.flag(&[field, "matches", name]);
            }
            for spread in seen.spreads.iter().filter(|spread| !spread.cards.is_empty()) {
                let alike = spread.cards.iter().filter(|other| fields(**other)[slot] == own[slot]).count();
                self.number(&["same", field, "in", spread.side.word(), spread.zone], alike as f32);
            }
        }
        // Numbers are held against those of the cards that share its first category, as of a suit.
        let is_peer = |other: &&usize| categories.first().is_none_or(|slot| fields(**other)[*slot] == own[*slot]);
        for (slot, value) in own.iter().enumerate() {
            let Value::Number(number) = *value else { continue };
            for spread in &seen.spreads {
                let peers = spread.cards.iter().filter(is_peer);
                let Some(best) = peers.filter_map(|other| fields(*other)[slot].as_number()).max() else { continue };
                let verb = match number.cmp(&best) {
                    std::cmp::Ordering::Less => "under",
                    std::cmp::Ordering::Equal => "level with",
                    std::cmp::Ordering::Greater => "over",
                };
                self.flag(&[name_at(&game.cards.fields, slot), verb, "best of", spread.side.word(), spread.zone]);
            }
        }
    }

    fn side_in(&self, cell: Cell) -> Option<Whose> {
        self.play.reader().owner_in(cell).map(|owner| self.side_of(owner))
    }

    fn cell(&mut self, cell: Cell, seen: &Landmarks) {
        let boards = &self.game.boards;
        self.ground(cell);
        let (across, down) = boards.cells[cell.index()];
        self.number(&["across"], across as f32);
        self.number(&["down"], down as f32);
        for (name, _) in boards.regions.iter().filter(|(_, cells)| cells.contains(&cell)) {
            self.flag(&["in", name]);
        }
        if let Some(piece) = self.play.reader().newest_in(cell) {
            self.within(&["holds"], |notes| notes.piece(piece));
        }
        let neighbours = &boards.neighbours[cell.index()];
        self.number(&["neighbours"], neighbours.len() as f32);
        let beside: SmallVec<[Whose; 8]> = neighbours.iter().filter_map(|cell| self.side_in(*cell)).collect();
        for side in Whose::ALL.into_iter().filter(|side| seen.pieces.iter().any(|(other, _)| other == side)) {
            self.number(&[side.word(), "pieces beside"], beside.iter().filter(|other| **other == side).count() as f32);
        }
        for (name, link) in &boards.links {
            if let Some(side) = link[cell.index()].and_then(|next| self.side_in(next)) {
                self.flag(&[side.word(), "piece to", name]);
            }
        }
        for side in [Whose::Own, Whose::Rival] {
            self.lines(cell, side);
        }
        if let Some(distance) = self.nearest_rival(cell, seen) {
            self.number(&["distance to rival"], distance);
        }
    }

    /// The lines of one side's pieces that a piece in this cell would join.
    fn lines(&mut self, cell: Cell, side: Whose) {
        let boards = &self.game.boards;
        for (forth, back) in &boards.axes {
            let run = |link: usize| {
                let cells = std::iter::successors(Some(cell), |cell| boards.links[link][cell.index()]);
                cells.skip(1).take(LONGEST_LINE).take_while(|cell| self.side_in(*cell) == Some(side)).count()
            };
            let length = LONGEST_LINE.min(run(*forth) + run(*back));
            if length > 0 {
                self.flag(&["joins", side.word(), "line of", itoa::Buffer::new().format(length)]);
            }
        }
    }

    fn nearest_rival(&self, cell: Cell, seen: &Landmarks) -> Option<f32> {
        let boards = &self.game.boards;
        let (x, y) = boards.cells[cell.index()];
        let is_rival =
            |(side, other): &&(Whose, Cell)| *side == Whose::Rival && boards.place_of(*other) == boards.place_of(cell);
        let places = seen.pieces.iter().filter(is_rival).map(|(_, other)| boards.cells[other.index()]);
        let nearest =
            places.map(|(across, down)| (across - x) * (across - x) + (down - y) * (down - y)).reduce(f64::min);
        nearest.map(|squared| squared.sqrt() as f32)
    }

    /// Which way a move goes.
    fn step(&mut self, from: &Value, to: &Value, seen: &Landmarks) {
        let cell_of = |value: &Value| match *value {
            Value::Cell(cell) => Some(cell),
            Value::Piece(piece) => self.play.reader().cell_of(piece).ok()?,
            _ => None,
        };
        let (Some(from), Some(to)) = (cell_of(from), cell_of(to)) else { return };
        let (start, end) = (self.game.boards.cells[from.index()], self.game.boards.cells[to.index()]);
        self.number(&["goes across"], (end.0 - start.0) as f32);
        self.number(&["goes down"], (end.1 - start.1) as f32);
        if let (Some(before), Some(after)) = (self.nearest_rival(from, seen), self.nearest_rival(to, seen)) {
            self.number(&["nears rival"], before - after);
        }
    }
}
