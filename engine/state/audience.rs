//! Who looks at a game, and sets of those who may see something.

use std::ops::BitOr;

use crate::definition::SeenBy;
use crate::value::Seat;

/// Whose eyes a view or a log is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    /// A seat, counted from 0.
    Seat(usize),
    /// Somebody who sees only what is public.
    Spectator,
    /// Somebody who sees everything.
    Referee,
}

/// One bit a seat, and a top bit for onlookers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Audience(u32);

const ONLOOKERS: u32 = 1 << 31;

impl Audience {
    pub const ALL: Self = Self(u32::MAX);
    pub const NOBODY: Self = Self(0);

    pub fn only(seat: Seat) -> Self {
        Self(1 << seat.0)
    }

    #[inline]
    pub fn of(seen_by: SeenBy, owner: Option<Seat>) -> Self {
        match (seen_by, owner) {
            (SeenBy::All, _) => Self::ALL,
            (SeenBy::Owner, Some(owner)) => Self::only(owner),
            (SeenBy::Others, Some(owner)) => Self(!(Self::only(owner).0 | ONLOOKERS)),
            _ => Self::NOBODY,
        }
    }

    /// Everybody who is not in it.
    pub fn others(self) -> Self {
        Self(!self.0)
    }

    pub fn has(self, seat: Seat) -> bool {
        self.covers(Self::only(seat))
    }

    pub fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn includes(self, viewer: Viewer) -> bool {
        match viewer {
            Viewer::Seat(seat) => seat < 31 && self.has(Seat::at(seat)),
            Viewer::Spectator => self.0 & ONLOOKERS != 0,
            Viewer::Referee => true,
        }
    }
}

impl BitOr for Audience {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl From<Seat> for Viewer {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat.index())
    }
}
