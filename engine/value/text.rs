//! Text: words, numbers and handles, which are joined up only when somebody reads them.
//!
//! A script may also treat text as characters, to compare or cut it. There a handle is spelt as seven characters that
//! name no secret, and is recognised again when the result is worded.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use smallvec::SmallVec;
use smol_str::{SmolStr, SmolStrBuilder};

use super::word::{LONGEST_WORD, fingerprint};
use super::{Card, Cell, Key, Object, Piece, Seat, Value, Word, Zone};

/// In bytes.
pub(crate) const LONGEST_TEXT: usize = 100_000;
/// A phrase of more parts is joined up, so that adding to a text again and again stays cheap.
const MOST_PARTS: usize = 32;
const LONGEST_NUMBER: usize = 20;
const HANDLE_START: char = '\u{1}';
const HANDLE_END: char = '\u{2}';

/// A [`Value`] that is known to be text.
#[derive(Debug, Clone)]
pub(crate) struct Text(Value);

/// Text in the making, or not yet read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Phrase {
    /// Words, characters, numbers and handles.
    parts: SmallVec<[Value; 5]>,
    /// No less than the length of its spelling.
    longest: usize,
    spelling: OnceLock<SmolStr>,
}

pub(crate) enum TextPart<'a> {
    Words(&'a str),
    /// It may name nothing in this game, since a script can change a handle's spelling.
    Handle(Value),
}

/// Text from words, numbers, handles and other values: `text![card, " is added to ", zone]`.
macro_rules! text {
    ($($part:expr),* $(,)?) => {{
        let mut phrase = $crate::value::Phrase::default();
        $(phrase.add($part.into());)*
        phrase.finish()
    }};
}
pub(crate) use text;

impl Phrase {
    #[inline]
    pub fn longest(&self) -> usize {
        self.longest
    }

    #[inline(always)]
    pub fn push_word(&mut self, word: Word) {
        self.longest += word.as_str().len();
        self.parts.push(Value::Word(word));
    }

    /// Adds text, a number or a handle. Anything else is given back.
    #[inline(always)]
    pub fn push(&mut self, part: Value) -> Result<(), Value> {
        self.longest += match &part {
            Value::Word(word) => word.as_str().len(),
            Value::Number(_) => LONGEST_NUMBER,
            thing if thing.is_thing() => LONGEST_NUMBER,
            _ => return self.push_object(part),
        };
        self.parts.push(part);
        Ok(())
    }

    #[inline(never)]
    fn push_object(&mut self, part: Value) -> Result<(), Value> {
        match part.object() {
            Some(Object::Characters(characters)) => {
                self.longest += characters.len();
                self.parts.push(part);
            }
            Some(Object::Phrase(phrase)) => {
                self.longest += phrase.longest;
                self.parts.extend(phrase.parts.iter().cloned());
            }
            _ => return Err(part),
        }
        Ok(())
    }

    /// Adds any value that a game can hold, as the log writes it.
    pub fn add(&mut self, value: Value) {
        let Err(other) = self.push(value) else { return };
        let entries: Vec<(Option<Text>, &Value)> = match (other.as_list(), other.as_map()) {
            (Some(items), _) => items.iter().map(|item| (None, item)).collect(),
            (_, Some(map)) => map.sorted().into_iter().map(|(key, item)| (Some(key), item)).collect(),
            _ => return self.add(other.plain().into()),
        };
        let comma = Value::from(", ");
        for (place, (key, item)) in entries.into_iter().enumerate() {
            if place > 0 {
                self.add(comma.clone());
            }
            if let Some(key) = key {
                self.add(format!("{key} ").into());
            }
            self.add(item.clone());
        }
    }

    #[inline(always)]
    pub fn finish(mut self) -> Text {
        match self.parts.len() {
            1 if self.parts[0].is_text() => Text(self.parts[0].take()),
            count if count > MOST_PARTS || self.longest > LONGEST_TEXT => self.joined(),
            _ => Text(Object::Phrase(self).into()),
        }
    }

    #[cold]
    fn joined(&self) -> Text {
        let mut characters = String::new();
        self.spell(|words| characters.push_str(words));
        characters.into()
    }

    #[inline]
    fn spell(&self, mut write: impl FnMut(&str)) {
        for part in &self.parts {
            match part {
                Value::Word(word) => write(word.as_str()),
                Value::Number(number) => write(itoa::Buffer::new().format(*number)),
                other => match other.as_str() {
                    Some(characters) => write(characters),
                    None => write(std::str::from_utf8(&spell_handle(other)).expect("it is ASCII")),
                },
            }
        }
    }

    /// Choices are told apart by this, and most are never spelled out.
    fn fingerprint(&self) -> u64 {
        let (mut letters, mut length) = ([0; LONGEST_WORD], 0);
        for part in &self.parts {
            let Value::Word(word) = part else { return fingerprint(self.as_str().as_bytes()) };
            for letter in word.as_str().bytes() {
                let Some(place) = letters.get_mut(length) else { return fingerprint(self.as_str().as_bytes()) };
                (*place, length) = (letter, length + 1);
            }
        }
        fingerprint(&letters[..length])
    }

    fn as_str(&self) -> &str {
        self.spelling.get_or_init(|| {
            let mut spelling = SmolStrBuilder::new();
            self.spell(|words| spelling.push_str(words));
            spelling.finish()
        })
    }
}

fn spell_handle(handle: &Value) -> [u8; 7] {
    let (letter, index) = match *handle {
        Value::Seat(Seat(index)) => (b's', index),
        Value::Card(Card(index)) => (b'c', index),
        Value::Piece(Piece(index)) => (b'p', index),
        Value::Cell(Cell(index)) => (b'l', index),
        Value::Zone(Zone(index)) => (b'z', index),
        _ => unreachable!("a phrase holds no other kind of part"),
    };
    let digit = |shift: usize| b'A' + (index >> shift & 15) as u8;
    [HANDLE_START as u8, letter, digit(12), digit(8), digit(4), digit(0), HANDLE_END as u8]
}

/// A script may have changed the case of the spelling, or spoilt it.
fn read_handle(spelling: &str) -> Option<Value> {
    let (letter, digits) = spelling.split_at_checked(1).filter(|(_, digits)| digits.len() == 4)?;
    let index =
        digits.bytes().fold(0, |index, digit| index * 16 + usize::from(digit.to_ascii_uppercase().wrapping_sub(b'A')));
    match letter {
        "s" | "S" => Some(Seat(index).into()),
        "c" | "C" => Some(Card(index).into()),
        "p" | "P" => Some(Piece(index).into()),
        "l" | "L" => Some(Cell(index).into()),
        "z" | "Z" => Some(Zone(index).into()),
        _ => None,
    }
}

fn split_characters(characters: &str, visit: &mut dyn FnMut(TextPart)) {
    let mut stretches = characters.split(HANDLE_START);
    visit(TextPart::Words(stretches.next().unwrap_or("")));
    for stretch in stretches {
        let (spelling, rest) = stretch.split_once(HANDLE_END).unwrap_or(("", stretch));
        visit(read_handle(spelling).map_or(TextPart::Words("?"), TextPart::Handle));
        visit(TextPart::Words(rest));
    }
}

impl Text {
    /// Text from a game's files.
    pub fn lasting(text: &str) -> Self {
        if text.len() <= LONGEST_WORD { Word::new(text).into() } else { text.into() }
    }

    /// Gives the value back if it is not text.
    #[inline]
    pub fn from_value(value: Value) -> Result<Self, Value> {
        if value.is_text() { Ok(Self(value)) } else { Err(value) }
    }

    #[inline(always)]
    pub fn as_value(&self) -> &Value {
        &self.0
    }

    #[inline(always)]
    pub fn as_word(&self) -> Option<Word> {
        if let Value::Word(word) = self.0 { Some(word) } else { None }
    }

    /// Its characters, as a script sees them. People read it through `State::render`.
    #[inline]
    pub fn as_str(&self) -> &str {
        self.0.as_str().unwrap_or("")
    }

    #[inline]
    pub fn to_name(&self) -> SmolStr {
        self.as_word().map_or_else(|| self.as_str().into(), Word::to_name)
    }

    #[inline(always)]
    pub fn key(&self) -> Option<Key> {
        self.as_word().map_or_else(|| Key::named(self.as_str()), Word::key)
    }

    /// Whether these characters, which were a text's, spell a handle or part of one.
    #[inline]
    pub fn spells_a_handle(characters: &str) -> bool {
        characters.bytes().any(|byte| byte == HANDLE_START as u8 || byte == HANDLE_END as u8)
    }

    pub fn each_part(&self, visit: &mut dyn FnMut(TextPart)) {
        let Some(Object::Phrase(phrase)) = self.0.object() else { return split_characters(self.as_str(), visit) };
        // Text that was cut within a handle's spelling may be whole again.
        if phrase.parts.iter().filter_map(Value::as_str).any(|words| words.contains([HANDLE_START, HANDLE_END])) {
            return split_characters(self.as_str(), visit);
        }
        for part in &phrase.parts {
            match (part, part.as_str()) {
                (_, Some(words)) => visit(TextPart::Words(words)),
                (Value::Number(number), _) => visit(TextPart::Words(itoa::Buffer::new().format(*number))),
                (handle, _) => visit(TextPart::Handle(handle.clone())),
            }
        }
    }
}

impl Value {
    /// Text from a game's files.
    pub fn text(text: &str) -> Self {
        Text::lasting(text).into()
    }

    #[inline(always)]
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Word(_)) || matches!(self.object(), Some(Object::Phrase(_) | Object::Characters(_)))
    }

    #[inline]
    pub fn as_text(&self) -> Option<Text> {
        self.is_text().then(|| Text(self.clone()))
    }

    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Word(word) => Some(word.as_str()),
            other => match other.object()? {
                Object::Phrase(phrase) => Some(phrase.as_str()),
                Object::Characters(characters) => Some(characters),
                _ => None,
            },
        }
    }

    /// A hash of its characters, if it is text.
    #[inline]
    pub(super) fn text_fingerprint(&self) -> Option<u64> {
        match (self, self.object()) {
            (Self::Word(word), _) => Some(word.fingerprint()),
            (_, Some(Object::Phrase(phrase))) => Some(phrase.fingerprint()),
            _ => self.as_str().map(|characters| fingerprint(characters.as_bytes())),
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        Key::Blank.word().into()
    }
}

impl From<Word> for Text {
    #[inline(always)]
    fn from(word: Word) -> Self {
        Self(Value::Word(word))
    }
}

impl From<String> for Text {
    fn from(characters: String) -> Self {
        Self(Object::Characters(characters).into())
    }
}

impl From<&str> for Text {
    fn from(characters: &str) -> Self {
        characters.to_owned().into()
    }
}

impl From<Text> for Value {
    #[inline(always)]
    fn from(text: Text) -> Self {
        text.0
    }
}

impl From<Word> for Value {
    #[inline(always)]
    fn from(word: Word) -> Self {
        Self::Word(word)
    }
}

impl From<String> for Value {
    fn from(characters: String) -> Self {
        Text::from(characters).0
    }
}

impl From<&str> for Value {
    fn from(characters: &str) -> Self {
        Text::from(characters).0
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Text {}

impl Hash for Text {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.text_fingerprint().unwrap_or(0));
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
