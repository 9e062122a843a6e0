//! The values that a game can hold, and handles to the things in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use smol_str::SmolStr;

macro_rules! handles {
    ($($name:ident),*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub u16);

        impl $name {
            pub fn at(index: usize) -> Self {
                Self(index as u16)
            }

            pub fn index(self) -> usize {
                self.0.into()
            }
        }

        impl From<$name> for Value {
            fn from(handle: $name) -> Self {
                Self::$name(handle)
            }
        }
    )*};
}

handles!(Seat, Card, Piece, Cell, Zone);

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    #[default]
    Nothing,
    Number(i64),
    Flag(bool),
    Text(SmolStr),
    Seat(Seat),
    Card(Card),
    Piece(Piece),
    Cell(Cell),
    Zone(Zone),
    List(Arc<[Value]>),
    Map(Arc<BTreeMap<SmolStr, Value>>),
}

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn map(entries: impl IntoIterator<Item = (SmolStr, Value)>) -> Self {
        Self::Map(Arc::new(entries.into_iter().collect()))
    }

    /// The value as a formula sees it.
    pub fn as_number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Flag(flag) => Some((*flag).into()),
            _ => None,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Number(_) => "a number",
            Self::Flag(_) => "true or false",
            Self::Text(_) => "text",
            Self::Seat(_) => "a seat",
            Self::Card(_) => "a card",
            Self::Piece(_) => "a piece",
            Self::Cell(_) => "a cell",
            Self::Zone(_) => "a zone",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
        }
    }

    /// Writes the value out, asking `name` for each handle.
    pub fn write(&self, name: &dyn Fn(&Value) -> String) -> String {
        match self {
            Self::Nothing => "none".into(),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => text.to_string(),
            Self::List(items) => items.iter().map(|item| item.write(name)).collect::<Vec<_>>().join(", "),
            Self::Map(map) => {
                map.iter().map(|(key, item)| format!("{key} {}", item.write(name))).collect::<Vec<_>>().join(", ")
            }
            handle => name(handle),
        }
    }

    /// Writes out a value from a game's files, which holds no handle.
    pub fn plain(&self) -> String {
        self.write(&|handle| handle.kind().to_owned())
    }

    pub fn to_json(&self, name: &dyn Fn(&Value) -> String) -> serde_json::Value {
        match self {
            Self::Nothing => serde_json::Value::Null,
            Self::Number(number) => (*number).into(),
            Self::Flag(flag) => (*flag).into(),
            Self::List(items) => items.iter().map(|item| item.to_json(name)).collect(),
            Self::Map(map) => map.iter().map(|(key, item)| (key.to_string(), item.to_json(name))).collect(),
            other => other.write(name).into(),
        }
    }

    pub fn plain_json(&self) -> serde_json::Value {
        self.to_json(&Self::plain)
    }
}

/// Something that has values or zones of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Table,
    Seat(Seat),
    Card(Card),
    Piece(Piece),
    Cell(Cell),
}

impl From<Holder> for Value {
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::Table => Self::Nothing,
            Holder::Seat(seat) => seat.into(),
            Holder::Card(card) => card.into(),
            Holder::Piece(piece) => piece.into(),
            Holder::Cell(cell) => cell.into(),
        }
    }
}

/// A kind of [`Holder`]; each kind of piece is its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Table,
    Seat,
    Card,
    Cell,
    Piece(usize),
}
