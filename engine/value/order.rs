//! Equality, order and hashing of the values that a game can hold. A script's own `==` is in `language/`.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use triomphe::Arc;

use super::{Card, Cell, Object, Piece, Seat, Value, Zone};

impl Value {
    /// Values of different kinds are in this order.
    fn rank(&self) -> u8 {
        match self {
            Self::Nothing => 0,
            Self::Number(_) => 1,
            Self::False | Self::True => 2,
            text if text.is_text() => 3,
            Self::Seat(_) => 4,
            Self::Card(_) => 5,
            Self::Piece(_) => 6,
            Self::Cell(_) => 7,
            Self::Zone(_) => 8,
            list if list.as_list().is_some() => 9,
            map if map.as_map().is_some() => 10,
            _ => 11,
        }
    }

    #[inline]
    pub fn is_same_kind(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Number(_), Self::Number(_))) || self.rank() == other.rank()
    }

    /// What tells apart the values of one variant, if that is a plain number.
    #[inline(always)]
    fn payload(&self) -> Option<u64> {
        match *self {
            Self::Number(number) => Some(number as u64),
            Self::Fraction(bits) | Self::Letter(bits) => Some(bits),
            Self::Seat(Seat(index))
            | Self::Card(Card(index))
            | Self::Piece(Piece(index))
            | Self::Cell(Cell(index))
            | Self::Zone(Zone(index)) => Some(index as u64),
            Self::Event(event) => Some(event.index() as u64),
            _ => None,
        }
    }

    #[inline(never)]
    fn equals_other(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shared(_), _) | (_, Self::Shared(_)) => self.has_same_contents(other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other) && self.payload() == other.payload(),
        }
    }

    #[inline(never)]
    fn has_same_contents(&self, other: &Self) -> bool {
        if let (Self::Shared(a), Self::Shared(b)) = (self, other)
            && Arc::ptr_eq(a, b)
        {
            return true;
        }
        if let Some(items) = self.as_list() {
            return other.as_list() == Some(items);
        }
        match (self.object(), other.object()) {
            (Some(Object::Map(a)), Some(Object::Map(b))) => {
                let differs = a.try_each(|key, item| if b.get(key) == Some(item) { Ok(()) } else { Err(()) }).is_err();
                a.len() == b.len() && !differs
            }
            (Some(Object::Range(a)), Some(Object::Range(b))) => a == b,
            _ => self.is_text() && other.is_text() && self.as_str() == other.as_str(),
        }
    }

    /// A hash on which equal values agree, in any process.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        match self.payload() {
            Some(payload) => payload.wrapping_add(1).wrapping_mul(SPREAD),
            None => self.text_fingerprint().unwrap_or_else(|| self.contents_fingerprint()),
        }
    }

    fn contents_fingerprint(&self) -> u64 {
        let mix =
            |sum: u64, item: &Self| (sum ^ item.fingerprint()).rotate_left(23).wrapping_mul(0xf135_7aea_2e62_a9c5);
        match (self.as_list(), self.as_map()) {
            (Some(items), _) => items.iter().fold(1, mix),
            (_, Some(map)) => map.sorted().iter().fold(2, |sum, (key, item)| mix(mix(sum, key.as_value()), item)),
            _ => self.rank().into(),
        }
    }
}

impl PartialEq for Value {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Word(a), Self::Word(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Card(a), Self::Card(b)) => a == b,
            _ => self.equals_other(other),
        }
    }
}

impl Eq for Value {}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Self::Number(a), Self::Number(b)) = (self, other) { a.cmp(b) } else { compare(self, other) }
    }
}

fn compare(a: &Value, b: &Value) -> Ordering {
    a.rank().cmp(&b.rank()).then_with(|| match (a.as_list(), a.as_map().zip(b.as_map())) {
        (Some(items), _) => Some(items).cmp(&b.as_list()),
        (_, Some((a, b))) => {
            let (a, b) = (a.sorted(), b.sorted());
            a.iter().map(|(key, item)| (key.as_str(), item)).cmp(b.iter().map(|(key, item)| (key.as_str(), item)))
        }
        _ => (a.as_flag(), a.payload(), a.as_str()).cmp(&(b.as_flag(), b.payload(), b.as_str())),
    })
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}
