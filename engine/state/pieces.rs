//! Pieces, and which cell each stands in.

use super::{Audience, Interrupt, Level, State, World, Writer};
use crate::definition::{Definition, Design, Lattice, MOST_PIECES, SeenBy, Side, StartingPiece, sentences};
use crate::value::{Cell, Holder, Piece, Seat, Text, Value, text};

/// Room for so many is made with the first.
const USUAL_PIECES: usize = 16;

#[derive(Debug, PartialEq)]
pub(crate) struct PieceState {
    pub kind: usize,
    pub owner: Option<Seat>,
    /// What its stable name is made of, with its kind.
    pub origin: Origin,
    pub is_flipped: bool,
    /// By how many sides it has been turned clockwise.
    pub turns: u8,
    /// The place of the board that it last stood on, in a game with a secret board.
    pub(super) board: Option<u16>,
    pub cell: Option<Cell>,
    /// The piece that came into the same cell just before it.
    pub(super) earlier: Option<Piece>,
    pub shown: Audience,
    pub removed: bool,
    pub(super) values: Vec<Value>,
}

/// How a piece came into the game.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) struct Origin {
    design: Option<u16>,
    first_owner: Option<u8>,
    /// From 1, among the pieces of its kind that came in alike.
    pub number: u32,
}

impl Origin {
    #[inline]
    pub fn design(self) -> Option<usize> {
        self.design.map(usize::from)
    }

    pub fn first_owner(self) -> Option<Seat> {
        self.first_owner.map(|seat| Seat::at(seat.into()))
    }
}

impl PieceState {
    #[inline]
    pub fn design<'g>(&self, game: &'g Definition) -> Option<&'g Design> {
        self.origin.design().map(|design| &game.designs[design])
    }

    /// The side that is up, if it has a design.
    #[inline]
    pub fn side<'g>(&self, game: &'g Definition) -> Option<&'g Side> {
        self.design(game).map(|design| &design.sides[usize::from(self.is_flipped)])
    }

    /// The fields that its face leaves out, and its text.
    pub fn about(&self, game: &Definition) -> String {
        self.design(game)
            .zip(self.side(game))
            .map(|(design, side)| sentences([&side.summary, &design.text]))
            .unwrap_or_default()
    }

    pub fn field(&self, game: &Definition, field: usize) -> Value {
        match self.side(game) {
            Some(side) => side.fields.values[field].clone(),
            None => game.pieces[self.kind].fields[field].default.clone().unwrap_or_default(),
        }
    }

    /// The cells that it turns on. A tile turns on those with as many sides as it has edges.
    pub fn lattice(&self, game: &Definition) -> Option<Lattice> {
        let edges = self.edges(game, 0).count();
        let own = self.cell.and_then(|cell| game.boards.of(cell).lattice());
        let mut all = own.into_iter().chain(game.boards.list.iter().filter_map(|board| board.lattice()));
        all.find(|lattice| edges == 0 || lattice.sides().len() == edges)
    }

    /// A tile's edges, clockwise, as they would lie after so many more turns.
    pub fn edges<'g>(&self, game: &'g Definition, more_turns: usize) -> impl Iterator<Item = &'g Value> + use<'g> {
        let edges = self.side(game).map_or(&[][..], |side| &side.edges);
        let turns = (usize::from(self.turns) + more_turns) % edges.len().max(1);
        let (rest, first) = edges.split_at(edges.len() - turns);
        first.iter().chain(rest)
    }

    /// Leaves nothing to be read of what it was.
    pub(super) fn blank(&mut self, game: &Definition, kind: usize) {
        let values = game.pieces[kind].values.values().map(|value| value.start.clone()).collect();
        let origin = Origin { number: 1, ..Origin::default() };
        *self = Self { kind, owner: None, origin, is_flipped: false, turns: 0, board: None, values, ..*self };
    }
}

impl State {
    pub(super) fn lay_out_pieces(&mut self, game: &Definition) {
        let mut numbers = rustc_hash::FxHashMap::default();
        for &StartingPiece { kind, design, owner, cell } in &game.starting_pieces {
            let number = numbers.entry((kind, design, owner)).or_default();
            *number += 1;
            let piece = self.add_piece(game, kind, design, owner, *number);
            self.note_board(game, piece, cell);
            self.put(piece, cell);
        }
    }

    #[inline]
    fn add_piece(
        &mut self,
        game: &Definition,
        kind: usize,
        design: Option<usize>,
        owner: Option<Seat>,
        number: u32,
    ) -> Piece {
        let declared = &game.pieces[kind].values;
        let values =
            if declared.is_empty() { Vec::new() } else { declared.values().map(|value| value.start.clone()).collect() };
        let piece = Piece::at(self.pieces.len());
        self.pieces.push(PieceState {
            kind,
            owner,
            origin: Origin {
                design: design.map(|design| design as u16),
                first_owner: owner.map(|seat| seat.0 as u8),
                number,
            },
            is_flipped: false,
            turns: 0,
            board: None,
            cell: None,
            earlier: None,
            shown: Audience::NOBODY,
            removed: false,
            values,
        });
        self.live_pieces.push(piece);
        piece
    }

    fn note_board(&mut self, game: &Definition, piece: Piece, cell: Option<Cell>) {
        if let Some(cell) = cell.filter(|_| game.boards.has_secrets) {
            self.pieces[piece.index()].board = Some(game.boards.place_of(cell) as u16);
        }
    }

    pub fn piece_audience(&self, game: &Definition, piece: Piece) -> Audience {
        let piece = &self.pieces[piece.index()];
        let declared = match (game.pieces[piece.kind].seen_by, piece.board) {
            (SeenBy::Board, Some(board)) => self.board_audience(game, board.into()),
            (SeenBy::Board, None) => self.audience_of(game, SeenBy::Owner, piece.owner),
            (seen_by, _) => self.audience_of(game, seen_by, piece.owner),
        };
        declared | piece.shown
    }

    /// Whether a seat can see that two pieces are the same in everything but their names.
    pub fn pieces_alike(&self, game: &Definition, seat: Seat, a: Piece, b: Piece) -> bool {
        let looks = |piece: Piece| {
            let own = &self.pieces[piece.index()];
            (own.kind, own.origin.design, own.owner, own.cell, own.is_flipped, own.turns, own.shown, &own.values)
        };
        let is_all_seen = |holder: Holder| {
            let mut slots = 0..game.values(self.class(holder)).len();
            self.audience(game, holder).has(seat)
                && slots.all(|slot| self.value_audience(game, holder, slot).has(seat))
                && self.lasting.iter().all(|lasting| lasting.target != holder)
        };
        looks(a) == looks(b) && is_all_seen(Holder::Piece(a)) && is_all_seen(Holder::Piece(b))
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
    pub fn create_piece(
        &mut self,
        kind: usize,
        design: Option<usize>,
        owner: Option<Seat>,
    ) -> Result<Piece, Interrupt> {
        let (game, state) = (&self.world.game, &mut self.world.state);
        if state.pieces.len() >= MOST_PIECES {
            return Err(format!("a game may create at most {MOST_PIECES} pieces").into());
        }
        let mut siblings = state.live_pieces.iter().rev().map(|piece| &state.pieces[piece.index()]);
        let is_sibling = |other: &&PieceState| {
            other.kind == kind && other.origin.first_owner() == owner && other.origin.design() == design
        };
        let number = siblings.find(is_sibling).map_or(1, |latest| latest.origin.number + 1);
        if state.pieces.is_empty() {
            state.pieces.reserve(USUAL_PIECES);
            state.live_pieces.reserve(USUAL_PIECES);
        }
        let piece = state.add_piece(game, kind, design, owner, number);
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
        if world.game.boards.has_secrets {
            world.change_sight_of(piece, |state, game| state.note_board(game, piece, cell));
        }
        world.effect_changes += u64::from(world.game.has_piece_effects);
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
        if self.world.log.is_some() && self.world.state.is_die(&self.world.game, piece) {
            let kind = self.world.state.pieces[piece.index()].kind;
            self.world
                .note(Level::of(self.world.game.pieces[kind].quiet), Audience::ALL, |_| text![piece, " is taken away"]);
        }
        Ok(())
    }

    pub fn set_owner(&mut self, piece: Piece, owner: Option<Seat>) {
        let world = &mut *self.world;
        let before = world.state.piece_audience(&world.game, piece);
        let whose = || owner.map_or_else(|| "nobody".into(), Value::from);
        world.note_about(piece, before, |_| text![piece, " passes to ", whose()]);
        world.change_sight_of(piece, |state, _| state.pieces[piece.index()].owner = owner);
        // Its values may be seen by its owner alone.
        world.state.news += u32::from(!world.state.pieces[piece.index()].values.is_empty());
        if world.log.is_some() && !before.covers(world.state.piece_audience(&world.game, piece)) {
            let newcomers = world.state.piece_audience(&world.game, piece).among(before.others());
            world.note_about(piece, newcomers, |_| text![piece, " is handed over"]);
        }
    }

    pub fn flip_piece(&mut self, piece: Piece) {
        let world = &mut *self.world;
        world.state.pieces[piece.index()].is_flipped ^= true;
        world.note_about(piece, Audience::ALL, |world| match world.state.pieces[piece.index()].side(&world.game) {
            Some(side) if !side.face.is_empty() => text![piece, " is flipped to ", side.face.as_str()],
            _ => text![piece, " is flipped"],
        });
    }

    /// `facing` is the name of the way that it then points.
    pub fn turn_piece(&mut self, piece: Piece, turns: usize, facing: &str) {
        self.world.state.pieces[piece.index()].turns = turns as u8;
        self.world.note_about(piece, Audience::ALL, |_| text![piece, " is turned to face ", facing.replace('_', "-")]);
    }

    pub fn show_piece(&mut self, piece: Piece, audience: Audience) {
        self.world.effect_changes += u64::from(self.world.game.has_piece_effects);
        let newcomers = audience.among(self.world.state.piece_audience(&self.world.game, piece).others());
        let state = &mut self.world.state;
        state.news += 1;
        state.pieces[piece.index()].shown = state.pieces[piece.index()].shown | audience;
        let cell = state.pieces[piece.index()].cell;
        self.world.note_unsaid(|_| audience, |_| text![piece, " is shown at ", cell]);
        if self.world.state.pieces[piece.index()].origin.design().is_some() && newcomers != Audience::NOBODY {
            self.world.note_about(piece, newcomers, |_| text![piece, " comes into sight"]);
        }
    }

    /// Undoes every showing of a piece.
    pub fn conceal_piece(&mut self, piece: Piece) {
        let world = &mut *self.world;
        world.effect_changes += u64::from(world.game.has_piece_effects);
        let shown = world.state.pieces[piece.index()].shown;
        world.change_sight_of(piece, |state, _| state.pieces[piece.index()].shown = Audience::NOBODY);
        world.note_unsaid(|_| shown, |_| "a piece is no longer shown".into());
    }
}

impl World {
    /// Adds a line for those of an audience who see the piece, with the cell that tells it from its like.
    #[inline]
    fn note_about(&mut self, piece: Piece, among: Audience, words: impl FnOnce(&Self) -> Text) {
        if self.log.is_some() {
            let PieceState { kind, cell, .. } = self.state.pieces[piece.index()];
            let audience = self.state.piece_audience(&self.game, piece).among(among);
            let place = cell.map_or_else(Text::default, |cell| text![cell, ": "]);
            self.note(Level::of(self.game.pieces[kind].quiet), audience, |world| text![place, words(world)]);
        }
    }

    /// Makes a change after which others may see a piece, and some no longer do.
    fn change_sight_of(&mut self, piece: Piece, change: impl FnOnce(&mut State, &Definition)) {
        let before = self.state.piece_audience(&self.game, piece);
        change(&mut self.state, &self.game);
        let after = self.state.piece_audience(&self.game, piece);
        self.state.news += u32::from(!before.covers(after));
        if let Some(cell) = self.state.pieces[piece.index()].cell.filter(|_| !after.covers(before)) {
            let level = Level::of(self.game.pieces[self.state.pieces[piece.index()].kind].quiet);
            self.note(level, before.among(after.others()), |_| text!["the piece in ", cell, " goes out of sight"]);
        }
    }

    #[inline]
    fn note_presence_of(&mut self, piece: Piece, what: &str) {
        self.note_unsaid(|world| world.state.piece_audience(&world.game, piece), |_| text![piece, what]);
    }
}
