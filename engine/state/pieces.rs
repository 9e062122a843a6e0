//! Pieces, and which cell each stands in.

use super::{Audience, Interrupt, Level, State, World, Writer};
use crate::definition::Definition;
use crate::value::{Cell, Holder, Piece, Seat, Value, text};

const MOST_PIECES: usize = 60_000;
/// Room for so many is made with the first.
const USUAL_PIECES: usize = 16;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PieceState {
    pub kind: usize,
    pub owner: Option<Seat>,
    /// From 1, among its owner's pieces of this kind.
    pub number: usize,
    pub cell: Option<Cell>,
    /// The piece that came into the same cell just before it.
    earlier: Option<Piece>,
    pub shown: Audience,
    pub removed: bool,
    pub(super) values: Vec<Value>,
}

impl State {
    pub fn piece_audience(&self, game: &Definition, piece: Piece) -> Audience {
        let piece = &self.pieces[piece.index()];
        Audience::of(game.pieces[piece.kind].seen_by, piece.owner) | piece.shown
    }

    /// The pieces in a cell, the latest arrival first.
    #[inline]
    pub fn newest_first(&self, cell: Cell) -> impl Iterator<Item = Piece> {
        std::iter::successors(self.newest_in_cell[cell.index()], |piece| self.pieces[piece.index()].earlier)
    }

    pub(super) fn remove_piece(&mut self, piece: Piece) {
        self.put(piece, None);
        self.pieces[piece.index()].removed = true;
        if let Ok(place) = self.live_pieces.binary_search(&piece) {
            self.live_pieces.remove(place);
        }
        self.retain_lasting(|lasting| lasting.target != Holder::Piece(piece));
    }

    #[inline]
    pub fn newest_in(&self, cell: Cell) -> Option<Piece> {
        self.newest_in_cell[cell.index()]
    }

    pub(super) fn put(&mut self, piece: Piece, cell: Option<Cell>) {
        let PieceState { cell: from, earlier, .. } = self.pieces[piece.index()];
        if let Some(from) = from {
            let later = self.newest_first(from).find(|other| self.pieces[other.index()].earlier == Some(piece));
            *later.map_or(&mut self.newest_in_cell[from.index()], |later| &mut self.pieces[later.index()].earlier) =
                earlier;
        }
        self.pieces[piece.index()].cell = cell;
        self.pieces[piece.index()].earlier = cell.and_then(|cell| self.newest_in_cell[cell.index()].replace(piece));
    }
}

impl Writer<'_> {
    pub fn create_piece(&mut self, kind: usize, owner: Option<Seat>) -> Result<Piece, Interrupt> {
        let (game, state) = (&self.world.game, &mut self.world.state);
        if state.pieces.len() >= MOST_PIECES {
            return Err(format!("a game may create at most {MOST_PIECES} pieces").into());
        }
        let mut siblings = state.live_pieces.iter().rev().map(|piece| &state.pieces[piece.index()]);
        let number =
            siblings.find(|other| other.kind == kind && other.owner == owner).map_or(1, |latest| latest.number + 1);
        let declared = &game.pieces[kind].values;
        let values =
            if declared.is_empty() { Vec::new() } else { declared.values().map(|value| value.start.clone()).collect() };
        if state.pieces.is_empty() {
            state.pieces.reserve(USUAL_PIECES);
            state.live_pieces.reserve(USUAL_PIECES);
        }
        let (piece, shown) = (Piece::at(state.pieces.len()), Audience::NOBODY);
        state.pieces.push(PieceState { kind, owner, number, cell: None, earlier: None, shown, removed: false, values });
        state.live_pieces.push(piece);
        self.world.note_presence_of(piece, " is made");
        Ok(piece)
    }

    /// Puts a piece in a cell as its latest arrival, or takes it off the board.
    pub fn place_piece(&mut self, piece: Piece, cell: Option<Cell>) -> Result<(), Interrupt> {
        let world = &mut *self.world;
        let PieceState { kind, cell: from, removed, .. } = world.state.pieces[piece.index()];
        if removed {
            return Err("this piece has been destroyed".to_owned().into());
        }
        world.state.put(piece, cell);
        if world.log.is_some() && (from.is_some() || cell.is_some()) {
            let (level, audience) =
                (Level::of(world.game.pieces[kind].quiet), world.state.piece_audience(&world.game, piece));
            world.note(level, audience, |_| {
                cell.map_or_else(|| text![piece, " leaves the board"], |cell| text![piece, " → ", cell])
            });
        }
        Ok(())
    }

    /// Its values can still be read, but no query finds it and it takes no more turns.
    pub fn destroy_piece(&mut self, piece: Piece) -> Result<(), Interrupt> {
        self.place_piece(piece, None)?;
        self.world.effect_changes += u64::from(!self.world.state.lasting.is_empty());
        self.world.state.remove_piece(piece);
        self.world.note_presence_of(piece, " is destroyed");
        Ok(())
    }

    pub fn show_piece(&mut self, piece: Piece, audience: Audience) {
        let state = &mut self.world.state;
        state.news += 1;
        state.pieces[piece.index()].shown = state.pieces[piece.index()].shown | audience;
        let cell = state.pieces[piece.index()].cell;
        self.world.note_unsaid(|_| audience, |_| text![piece, " is shown at ", cell]);
    }
}

impl World {
    #[inline]
    fn note_presence_of(&mut self, piece: Piece, what: &str) {
        self.note_unsaid(|world| world.state.piece_audience(&world.game, piece), |_| text![piece, what]);
    }
}
