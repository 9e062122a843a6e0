//! Who looks at a game, and sets of those who may see something.

use std::ops::BitOr;

use super::State;
use crate::definition::{Definition, SeenBy};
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

impl State {
    /// Who sees a thing that has this owner. What goes by its board is for the caller to settle.
    #[inline]
    pub fn audience_of(&self, game: &Definition, seen_by: SeenBy, owner: Option<Seat>) -> Audience {
        match (seen_by, owner) {
            (SeenBy::All, _) => Audience::ALL,
            (SeenBy::Owner, Some(owner)) => Audience::only(owner),
            (SeenBy::Nobody, _) => Audience::NOBODY,
            _ => self.rarer_audience(game, seen_by, owner),
        }
    }

    #[inline(never)]
    fn rarer_audience(&self, game: &Definition, seen_by: SeenBy, owner: Option<Seat>) -> Audience {
        match (seen_by, owner) {
            (SeenBy::Others, Some(owner)) => Audience(!(Audience::only(owner).0 | ONLOOKERS)),
            (SeenBy::OwnersTeam, Some(owner)) => self.with_teammates(game, owner),
            (SeenBy::Team(team), _) => self.members(game, team.into()),
            (SeenBy::Membership, Some(owner)) => self.membership_audience(game, owner),
            _ => Audience::NOBODY,
        }
    }

    /// Who sees what is on a board, by its place.
    pub fn board_audience(&self, game: &Definition, board: usize) -> Audience {
        let board = &game.boards.list[board];
        self.audience_of(game, board.seen_by, board.owner)
    }
}

impl FromIterator<Seat> for Audience {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NOBODY, |all, seat| all | Self::only(seat))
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
