//! The one difference that a twin starts with.

use crate::definition::Definition;
use crate::state::State;
use crate::value::{Card, Cell, Holder, Piece, Value};

pub(super) enum Discrepancy {
    /// Each card with its new kind.
    Faces(Vec<(Card, usize)>),
    Place(Piece, Cell),
    Value {
        holder: Holder,
        slot: usize,
        new: Value,
    },
}

impl Discrepancy {
    pub fn made_to(&self, game: &Definition, state: &State) -> State {
        let mut state = state.clone();
        match self {
            Self::Faces(faces) => {
                faces.iter().for_each(|(card, kind)| state.cards[card.index()].kind = *kind);
                state.sort_zones(game);
            }
            Self::Place(piece, cell) => state.shift_piece(*piece, *cell, &[]),
            Self::Value { holder, slot, new } => *state.value_mut(game, *holder, *slot) = new.clone(),
        }
        state
    }

    /// Whether what it changes stood in the earlier state as it does in the later.
    pub fn finds_alike(&self, game: &Definition, earlier: &State, later: &State) -> bool {
        match *self {
            Self::Faces(ref faces) => {
                faces.iter().all(|(card, _)| earlier.cards.get(card.index()) == later.cards.get(card.index()))
            }
            Self::Place(piece, _) => earlier.pieces.get(piece.index()) == later.pieces.get(piece.index()),
            Self::Value { holder, slot, .. } => {
                earlier.has_holder(game, holder) && earlier.value(game, holder, slot) == later.value(game, holder, slot)
            }
        }
    }

    /// Whether it is to a value that stands at its declared start.
    pub fn finds_blank(&self, game: &Definition, state: &State) -> bool {
        let Self::Value { holder, slot, .. } = *self else { return false };
        *state.value(game, holder, slot) == game.values(state.class(holder))[slot].start
    }
}
