//! The kinds of piece, the designs that a kind may list, and the pieces that a game starts with.

pub(super) mod designs;
mod dice;
mod face;
pub(super) mod kinds;
mod start;

use super::effects::EffectUse;
use super::fields::{Fields, Filled};
use super::look::PictureName;
use super::seen_by::SeenBy;
use super::values::Values;
use crate::files::SourceSpan;
use crate::value::{Cell, Seat, Value};

/// In one game, from its start to its end.
pub(crate) const MOST_PIECES: usize = 60_000;

#[derive(Debug)]
pub(crate) struct PieceKind {
    pub label: String,
    /// How it is drawn on the board; `{seat}` stands for its owner's symbol.
    pub symbol: String,
    pub seen_by: SeenBy,
    pub quiet: bool,
    pub values: Values,
    pub fields: Fields,
    pub die: Option<Die>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct StartingPiece {
    pub kind: usize,
    pub design: Option<usize>,
    pub owner: Option<Seat>,
    pub cell: Option<Cell>,
}

#[derive(Debug)]
pub(crate) struct Design {
    pub kind: usize,
    /// The design whose id it goes by: itself, or the first row of its name if it was numbered after that, as `pawn-2`.
    pub namesake: usize,
    /// The seats that start with some.
    pub owners: Vec<Option<Seat>>,
    pub name: String,
    pub text: String,
    /// In place of its kind's.
    pub symbol: Option<String>,
    /// The front, and then the side that is up when it is flipped.
    pub sides: [Side; 2],
    pub is_two_sided: bool,
    pub effects: Vec<EffectUse>,
    pub stand_in: bool,
    pub origin: SourceSpan,
}

#[derive(Debug, Default)]
pub(crate) struct Side {
    pub fields: Filled,
    /// Its printed numbers; may be empty.
    pub face: String,
    /// The fields that are not among those, in a few words.
    pub summary: String,
    /// Clockwise; empty unless it is a tile.
    pub edges: Vec<Value>,
    pub picture: Option<PictureName>,
}

#[derive(Debug)]
pub(crate) struct Die {
    pub faces: Vec<Value>,
    /// The same, if they are all numbers; or else empty.
    pub numbers: Vec<i64>,
    pub is_personal: bool,
    pub key: SourceSpan,
}

impl Die {
    /// The places of its values.
    pub const FACE: usize = 0;
    pub const KEPT: usize = 1;
}
