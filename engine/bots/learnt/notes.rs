//! Puts what a seat sees into named numbers. It reads as a scripted bot does, so it cannot come by a secret.

use smallvec::SmallVec;

use crate::definition::{CardKind, Definition, name_at};
use crate::mechanics::{Play, derive};
use crate::value::{Card, Holder, Piece, Seat, Text, TextPart, Value};

/// Of a list or a map, no more items than this are noted.
const MOST_ITEMS: usize = 64;
/// Longer text is prose, and no category.
const LONGEST_WORD: usize = 40;

/// What is noted under a name.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Noted {
    /// Something is so. It is 0 where it is left out.
    Flag,
    Number(f32),
}

impl Noted {
    pub fn amount(self) -> f32 {
        if let Self::Number(number) = self { number } else { 1.0 }
    }
}

/// Whose a thing is, as the seat would say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Whose {
    Own,
    Ally,
    Rival,
    Nobody,
}

impl Whose {
    pub const ALL: [Self; 4] = [Self::Own, Self::Ally, Self::Rival, Self::Nobody];

    pub fn word(self) -> &'static str {
        match self {
            Self::Own => "my",
            Self::Ally => "ally",
            Self::Rival => "rival",
            Self::Nobody => "",
        }
    }
}

pub(super) struct Notes<'n, 'a> {
    pub play: &'n mut Play<'a>,
    pub game: &'a Definition,
    pub seat: Seat,
    /// By seat.
    sides: SmallVec<[Whose; 8]>,
    /// The start of every name that is noted now.
    name: String,
    pub take: &'n mut dyn FnMut(&str, Noted),
}

impl<'n, 'a> Notes<'n, 'a> {
    /// The play must be observed by the seat's bot.
    pub fn new(play: &'n mut Play<'a>, seat: Seat, take: &'n mut dyn FnMut(&str, Noted)) -> Self {
        let (game, reader) = (play.game(), play.reader());
        let team = (0..game.teams.list.len()).find(|team| reader.members(*team).any(|member| member == seat));
        let side = |other| match team {
            _ if other == seat => Whose::Own,
            Some(team) if reader.members(team).any(|member| member == other) => Whose::Ally,
            _ => Whose::Rival,
        };
        Self { sides: game.seats().map(side).collect(), play, game, seat, name: String::with_capacity(96), take }
    }

    pub fn side_of(&self, owner: Option<Seat>) -> Whose {
        owner.map_or(Whose::Nobody, |seat| self.sides[seat.index()])
    }

    /// Has these words go before every name that `work` notes.
    #[inline]
    pub fn within(&mut self, words: &[&str], work: impl FnOnce(&mut Self)) {
        let length = self.name.len();
        for word in words.iter().filter(|word| !word.is_empty()) {
            if !self.name.is_empty() {
                self.name.push(' ');
            }
            self.name.push_str(word);
        }
        work(self);
        self.name.truncate(length);
    }

    #[inline]
    pub fn flag(&mut self, words: &[&str]) {
        self.within(words, |notes| (notes.take)(&notes.name, Noted::Flag));
    }

    #[inline]
    pub fn number(&mut self, words: &[&str], number: f32) {
        self.within(words, |notes| (notes.take)(&notes.name, Noted::Number(number)));
    }

    /// A value or a field. Of a thing that it holds, only which thing it is.
    pub fn plain(&mut self, name: &str, value: &Value) {
        match value {
            Value::Nothing | Value::False | Value::EmptyList => {}
            Value::True => self.flag(&[name]),
            Value::Number(number) => self.number(&[name], *number as f32),
            Value::Seat(seat) => self.flag(&[name, "is", self.side_of(Some(*seat)).word(), "seat"]),
            Value::Card(card) => self.within(&[name], |notes| notes.face(*card)),
            _ if let Some(word) = word_of(value) => self.flag(&[name, "is", word]),
            _ if let Some(items) = value.as_list() => {
                self.number(&[name, "length"], items.len() as f32);
                for (place, item) in items.iter().take(MOST_ITEMS).enumerate() {
                    word_of(item).into_iter().for_each(|word| self.flag(&[name, "has", word]));
                    // A list may be a row of pits, or a whole board.
                    if !matches!(item, Value::Card(_)) {
                        self.within(&[name, "item"], |notes| notes.plain(itoa::Buffer::new().format(place), item));
                    }
                }
            }
            _ if let Some(map) = value.as_map() => {
                for (key, item) in map.sorted().into_iter().take(MOST_ITEMS) {
                    if let Some(key) = word_of(key.as_value()) {
                        self.within(&[name], |notes| notes.plain(key, item));
                    }
                }
            }
            _ if value.is_text() => {}
            _ => self.flag(&[name, "is set"]),
        }
    }

    /// A value that the seat's view shows.
    pub fn shown_value(&mut self, holder: Holder, slot: usize) -> Option<Value> {
        let class = self.play.reader().class(holder).ok()?;
        if self.game.values(class)[slot].internal {
            return None;
        }
        self.play.reader().look_at_value(holder, slot).ok()?;
        derive::value(self.play, holder, slot).ok()
    }

    pub fn values(&mut self, holder: Holder) {
        let Ok(class) = self.play.reader().class(holder) else { return };
        // A card's first value is the engine's own.
        let first = usize::from(matches!(holder, Holder::Card(_)));
        for (slot, name) in self.game.values(class).keys().enumerate().skip(first) {
            if let Some(value) = self.shown_value(holder, slot) {
                self.plain(name, &value);
            }
        }
    }

    /// What is printed on a card, if the seat sees it.
    pub fn face(&mut self, card: Card) {
        if let Ok(kind) = self.play.reader().kind_of(card) {
            self.fields(&self.game.cards.kinds[kind]);
        }
    }

    pub fn fields(&mut self, card: &CardKind) {
        for ((name, field), value) in self.game.cards.fields.iter().zip(&card.fields.values) {
            if !field.is_picture {
                self.plain(name, value);
            }
        }
    }

    /// Its kind, owner, fields and values, if the seat sees it.
    pub fn piece(&mut self, piece: Piece) {
        let game = self.game;
        let Ok(facts) = self.play.reader().look_at_piece(piece) else { return };
        let (kind, owner) = (facts.kind, facts.owner);
        let fields: SmallVec<[Value; 6]> =
            (0..game.pieces[kind].fields.len()).map(|field| facts.field(game, field)).collect();
        self.flag(&[self.side_of(owner).word(), name_at(&game.pieces, kind)]);
        for ((name, field), value) in game.pieces[kind].fields.iter().zip(&fields) {
            if !field.is_picture {
                self.plain(name, value);
            }
        }
        self.values(Holder::Piece(piece));
    }

    /// The numbers in a text, each named by the word beside it. Gives the things that the text names.
    pub fn numbers_in(&mut self, text: &Text) -> SmallVec<[Value; 2]> {
        let (mut words, mut things) = (String::new(), SmallVec::new());
        text.each_part(&mut |part| match part {
            TextPart::Words(more) => words.push_str(more),
            TextPart::Handle(thing) => things.extend(self.play.state().has(self.game, &thing).then_some(thing)),
        });
        if !words.contains(|letter: char| letter.is_ascii_digit()) {
            return things;
        }
        let words: SmallVec<[&str; 16]> = words.split_whitespace().collect();
        let bare = |place: usize| words.get(place).map(|word| word.trim_matches(|end: char| ",.:;?!()%".contains(end)));
        let as_name = |place: usize| bare(place).filter(|word| word.starts_with(char::is_alphabetic));
        for place in 0..words.len() {
            let Some(number) = bare(place).and_then(|word| word.parse::<i32>().ok()) else { continue };
            let ends_clause = !words[place].ends_with(|end: char| end.is_ascii_digit());
            match (as_name(place + 1).filter(|_| !ends_clause), place.checked_sub(1).and_then(as_name)) {
                // One coin and two coins are the same thing.
                (Some(after), _) => self.number(&["#", after.trim_end_matches('s')], number as f32),
                (None, before) => self.number(&[before.unwrap_or_default(), "#"], number as f32),
            }
        }
        things
    }
}

/// Text that can serve as a category: it is short, and has no handle in it, whose spelling might tell a secret.
pub(super) fn word_of(value: &Value) -> Option<&str> {
    let is_plain = |word: &&str| (1..=LONGEST_WORD).contains(&word.len()) && !Text::spells_a_handle(word);
    value.as_str().filter(is_plain)
}
