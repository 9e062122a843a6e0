//! The one value of scripts and of the state. Copying one is cheap: lists, maps and long texts are shared until they
//! change.

mod chance;
mod handles;
mod list;
mod map;
mod order;
mod text;
mod word;
mod written;

use triomphe::Arc;

pub(crate) use chance::{Chance, Formula};
pub(crate) use handles::{Card, Cell, Class, EventId, HandleKind, Holder, Piece, Seat, Zone};
pub(crate) use list::{List, Splice};
pub(crate) use map::Map;
pub(crate) use text::{LONGEST_TEXT, Phrase, Text, TextPart, text};
pub(crate) use word::{Key, Word};

/// How deep the lists and maps that a game holds may nest.
const DEEPEST_STORED: usize = 16;
/// The weight of an object apart from its contents.
const OBJECT_WEIGHT: usize = 10;
/// The most that one value may weigh: about 64 MB, were nothing in it shared.
pub(crate) const HEAVIEST: usize = 4_000_000;

/// Every payload is eight bytes and only one is counted, so that a value travels in two registers.
#[derive(Debug, Clone, Default)]
pub(crate) enum Value {
    #[default]
    Nothing,
    False,
    True,
    Number(i64),
    /// The bits of an `f64`.
    Fraction(u64),
    /// The code of a `char`.
    Letter(u64),
    Word(Word),
    EmptyList,
    Game,
    Options,
    Constants,
    Seat(Seat),
    Card(Card),
    Piece(Piece),
    Cell(Cell),
    Zone(Zone),
    Event(EventId),
    Shared(Arc<Object>),
}

#[derive(Debug, Clone)]
pub(crate) enum Object {
    List(List),
    Map(Map),
    Phrase(Phrase),
    /// Text that is too long or too new to be a word.
    Characters(String),
    Range(Range),
    Function(Function),
    Chance(Chance),
    /// What `range(from, to, step)` gives.
    Steps([Value; 3]),
    /// What `chars` and `bits` give, which can only be looped over.
    Sequence(List),
    Bytes(Vec<u8>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Range {
    pub start: i64,
    pub end: i64,
    pub is_inclusive: bool,
}

/// A closure, or a function that goes by its name.
#[derive(Debug, Clone)]
pub(crate) enum Function {
    Closure { code: usize, captured: List },
    Named(Text),
}

impl Range {
    /// Its numbers, in order.
    pub fn numbers(self) -> std::ops::RangeInclusive<i64> {
        match (self.is_inclusive, self.end.checked_sub(1)) {
            (true, _) => self.start..=self.end,
            (false, Some(last)) => self.start..=last,
            (false, None) => 0..=self.end,
        }
    }
}

impl Object {
    #[inline(never)]
    fn weight(&self) -> usize {
        OBJECT_WEIGHT
            + match self {
                Self::List(list) => list.weight(),
                Self::Map(map) => map.weight(),
                Self::Phrase(phrase) => phrase.longest() / size_of::<Value>(),
                other => other.weight_of_rare(),
            }
    }

    #[cold]
    fn weight_of_rare(&self) -> usize {
        match self {
            Self::Sequence(list) | Self::Function(Function::Closure { captured: list, .. }) => list.weight(),
            Self::Function(Function::Named(name)) => name.as_value().weight(),
            Self::Characters(characters) => characters.len() / size_of::<Value>(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Chance(chance) => chance.weight(),
            _ => 0,
        }
    }
}

impl From<Object> for Value {
    #[inline(always)]
    fn from(object: Object) -> Self {
        Self::Shared(Arc::new(object))
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(flag: bool) -> Self {
        if flag { Self::True } else { Self::False }
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Value {
    #[inline]
    fn from(count: usize) -> Self {
        Self::Number(count as i64)
    }
}

impl From<f64> for Value {
    fn from(fraction: f64) -> Self {
        Self::Fraction(fraction.to_bits())
    }
}

impl From<char> for Value {
    fn from(letter: char) -> Self {
        Self::Letter(letter.into())
    }
}

impl From<()> for Value {
    #[inline]
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Nothing, T::into)
    }
}

impl Value {
    /// Takes it, leaving nothing.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }

    #[inline(always)]
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    #[inline(always)]
    pub fn object(&self) -> Option<&Object> {
        if let Self::Shared(object) = self { Some(object) } else { None }
    }

    /// The object, if nothing else holds it.
    #[inline]
    pub fn own_object(&mut self) -> Option<&mut Object> {
        if let Self::Shared(object) = self { Arc::get_mut(object) } else { None }
    }

    /// Whether changing it would first have to copy it.
    #[inline]
    pub fn is_held_elsewhere(&self) -> bool {
        matches!(self, Self::Shared(object) if !object.is_unique())
    }

    #[inline(always)]
    pub fn as_flag(&self) -> Option<bool> {
        match self {
            Self::True => Some(true),
            Self::False => Some(false),
            _ => None,
        }
    }

    /// The value as a formula sees it.
    #[inline]
    pub fn as_number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            other => other.as_flag().map(i64::from),
        }
    }

    pub fn as_fraction(&self) -> Option<f64> {
        if let Self::Fraction(bits) = self { Some(f64::from_bits(*bits)) } else { None }
    }

    pub fn as_letter(&self) -> Option<char> {
        if let Self::Letter(code) = self { char::from_u32(*code as u32) } else { None }
    }

    #[inline]
    pub fn as_range(&self) -> Option<Range> {
        if let Object::Range(range) = self.object()? { Some(*range) } else { None }
    }

    #[inline]
    pub fn as_function(&self) -> Option<&Function> {
        if let Object::Function(function) = self.object()? { Some(function) } else { None }
    }

    /// How large it would be with nothing shared, in values. Comparing, printing or storing it costs about as much.
    #[inline(always)]
    pub fn weight(&self) -> usize {
        self.object().map_or(0, Object::weight)
    }

    /// What it adds to the weight of a list or map. Each level adds a little more than it holds, so that the one limit
    /// on weight also keeps nesting under 2,000 levels, and dropping or comparing a value cannot overflow the stack.
    #[inline(always)]
    fn weight_within(&self) -> usize {
        self.object().map(Object::weight).map_or(0, |weight| weight + (weight >> 8))
    }

    /// Why a game cannot hold it, if it cannot.
    #[inline(always)]
    pub fn check_storable(&self) -> Result<(), String> {
        self.check_storable_at(0)
    }

    /// The same, for a value that is to stand within so many lists.
    #[inline(always)]
    pub fn check_storable_at(&self, depth: usize) -> Result<(), String> {
        match self {
            Self::Nothing | Self::False | Self::True | Self::Number(_) | Self::Word(_) => Ok(()),
            Self::Seat(_) | Self::Card(_) | Self::Piece(_) | Self::Cell(_) | Self::Zone(_) => Ok(()),
            _ if self.is_text() => Ok(()),
            _ => self.check_contents(depth),
        }
    }

    fn check_contents(&self, depth: usize) -> Result<(), String> {
        match (self.as_list(), self.as_map()) {
            (None, None) => Err(format!("a game cannot hold {}", self.kind())),
            _ if depth > DEEPEST_STORED => Err(format!("lists and maps may nest at most {DEEPEST_STORED} deep")),
            (Some(items), _) => items.iter().try_for_each(|item| item.check_storable_at(depth + 1)),
            (_, Some(map)) => map.try_each(|_, item| item.check_storable_at(depth + 1)),
        }
    }

    /// A copy that shares nothing, so that threads do not contend for its count.
    pub fn unshared(&self) -> Self {
        match self.object() {
            Some(Object::List(items)) => items.iter().map(Self::unshared).collect(),
            Some(Object::Map(map)) => {
                let mut copy: Map = map.sorted().into_iter().map(|(key, item)| (key, item.unshared())).collect();
                copy.is_amounts = map.is_amounts;
                copy.into()
            }
            Some(other) => other.clone().into(),
            None => self.clone(),
        }
    }
}
