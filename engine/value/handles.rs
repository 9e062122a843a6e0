//! Handles to the things in a game.

use super::Value;

macro_rules! handles {
    ($($name:ident => $variant:ident),*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub usize);

        impl $name {
            #[inline(always)]
            pub fn at(index: usize) -> Self {
                Self(index)
            }

            #[inline(always)]
            pub fn index(self) -> usize {
                self.0
            }
        }

        impl From<$name> for Value {
            #[inline(always)]
            fn from(handle: $name) -> Self {
                Self::$variant(handle)
            }
        }
    )*};
}

handles!(Seat => Seat, Card => Card, Piece => Piece, Cell => Cell, Zone => Zone, EventId => Event);

/// The kinds of value whose properties the game supplies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum HandleKind {
    Game,
    Options,
    Constants,
    Seat,
    Card,
    Piece,
    Cell,
    Zone,
    Event,
}

impl HandleKind {
    pub const COUNT: usize = 9;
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

/// A kind of [`Holder`]; each kind of piece is its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    Table,
    Seat,
    Card,
    Cell,
    Piece(usize),
}

impl Class {
    pub fn handle_kind(self) -> HandleKind {
        match self {
            Self::Table => HandleKind::Game,
            Self::Seat => HandleKind::Seat,
            Self::Card => HandleKind::Card,
            Self::Cell => HandleKind::Cell,
            Self::Piece(_) => HandleKind::Piece,
        }
    }

    /// The holder of this class at an index.
    #[inline]
    pub fn holder(self, index: usize) -> Holder {
        match self {
            Self::Table => Holder::Table,
            Self::Seat => Holder::Seat(Seat(index)),
            Self::Card => Holder::Card(Card(index)),
            Self::Cell => Holder::Cell(Cell(index)),
            Self::Piece(_) => Holder::Piece(Piece(index)),
        }
    }
}

impl Holder {
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Table => 0,
            Self::Seat(Seat(index)) | Self::Card(Card(index)) | Self::Piece(Piece(index)) | Self::Cell(Cell(index)) => {
                index
            }
        }
    }
}

impl From<Holder> for Value {
    #[inline]
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::Table => Self::Game,
            Holder::Seat(seat) => seat.into(),
            Holder::Card(card) => card.into(),
            Holder::Piece(piece) => piece.into(),
            Holder::Cell(cell) => cell.into(),
        }
    }
}

impl Value {
    /// Its kind and index, if it is a handle.
    #[inline(always)]
    pub fn as_handle(&self) -> Option<(HandleKind, usize)> {
        Some(match *self {
            Self::Game => (HandleKind::Game, 0),
            Self::Options => (HandleKind::Options, 0),
            Self::Constants => (HandleKind::Constants, 0),
            Self::Seat(Seat(index)) => (HandleKind::Seat, index),
            Self::Card(Card(index)) => (HandleKind::Card, index),
            Self::Piece(Piece(index)) => (HandleKind::Piece, index),
            Self::Cell(Cell(index)) => (HandleKind::Cell, index),
            Self::Zone(Zone(index)) => (HandleKind::Zone, index),
            Self::Event(EventId(index)) => (HandleKind::Event, index),
            _ => return None,
        })
    }

    /// Whether it is a seat, card, piece, cell or zone.
    #[inline(always)]
    pub fn is_thing(&self) -> bool {
        matches!(self, Self::Seat(_) | Self::Card(_) | Self::Piece(_) | Self::Cell(_) | Self::Zone(_))
    }

    #[inline]
    pub fn as_holder(&self) -> Option<Holder> {
        match *self {
            Self::Game => Some(Holder::Table),
            Self::Seat(seat) => Some(Holder::Seat(seat)),
            Self::Card(card) => Some(Holder::Card(card)),
            Self::Piece(piece) => Some(Holder::Piece(piece)),
            Self::Cell(cell) => Some(Holder::Cell(cell)),
            _ => None,
        }
    }
}
