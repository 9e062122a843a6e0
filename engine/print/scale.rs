//! How large boards and their pieces are printed.

use super::Paper;
use super::inventory::Likeness;
use crate::definition::Definition;
use crate::scene::Scene;
use crate::value::Class;

pub(super) const MARGIN: f64 = 11.0;
/// The widths of a cell: the usual, that of one that holds a tile, and the range within which a board is fitted to a page.
const USUAL_CELL: f64 = 22.0;
const TILE_CELL: f64 = 46.0;
const FITTED_CELL: [f64; 2] = [20.0, 40.0];
/// As a share of a cell's width, and its limits.
const COUNTER_SHARE: f64 = 0.72;
const COUNTER: [f64; 2] = [12.0, 26.0];

/// Squares, hexes and tracks have cells of one width, so that a piece fits wherever it goes.
pub(super) struct PrintScale {
    pub cell: f64,
    counter: f64,
}

pub(super) fn room(paper: Paper, is_turned: bool) -> [f64; 2] {
    let [width, height] = paper.size().map(|length| length - 2.0 * MARGIN);
    if is_turned { [height, width] } else { [width, height] }
}

/// The widest cell with which a board fits on one page.
pub(super) fn fitting_cell([.., width, height]: [f64; 4], paper: Paper) -> f64 {
    let with = |[across, down]: [f64; 2]| (across / width).min(down / height);
    with(room(paper, false)).max(with(room(paper, true)))
}

/// A board that grows is only the table that its tiles are laid on.
pub(super) fn printed(game: &Definition) -> impl Iterator<Item = usize> {
    (0..game.boards.list.len())
        .filter(|board| !game.boards.list[*board].grows && !game.boards.list[*board].cells.is_empty())
}

impl PrintScale {
    pub fn of(game: &Definition, scene: &Scene, paper: Paper) -> Self {
        let with_cells = || printed(game).filter(|board| own_cell(game, scene, *board, paper).is_none());
        let fitting = with_cells().map(|board| fitting_cell(scene.board.extent(board), paper)).reduce(f64::min);
        let fitted = fitting.filter(|cell| *cell >= FITTED_CELL[0]).map(|cell| cell.min(FITTED_CELL[1]).floor());
        let kinds = (0..game.pieces.len()).map(|kind| (kind, None));
        let mut pieces =
            kinds.chain(game.designs.values().enumerate().map(|(place, design)| (design.kind, Some(place))));
        let for_tiles = pieces.any(|(kind, design)| game.is_tile(kind, design)).then_some(TILE_CELL);
        let cell = game.look.printing.cell.or(for_tiles).or(fitted).unwrap_or(USUAL_CELL);
        let narrowest = printed(game).map(|board| own_cell(game, scene, board, paper).unwrap_or(cell)).reduce(f64::min);
        let counter = (narrowest.unwrap_or(cell) * COUNTER_SHARE).round().clamp(COUNTER[0], COUNTER[1]);
        Self { cell, counter: game.look.printing.counter.unwrap_or(counter) }
    }

    /// Of the square that it is cut from. A hex is longer from corner to corner than its cell is wide.
    pub fn width_of(&self, game: &Definition, Likeness { kind, design, .. }: Likeness) -> f64 {
        let edges = design.map(|design| game.designs[design].sides[0].edges.len()).filter(|count| *count > 0);
        let sides = edges.or_else(|| game.boards.list.iter().find_map(|board| Some(board.lattice()?.sides().len())));
        match sides {
            _ if !game.is_tile(kind, design) => self.counter,
            Some(6) => self.cell / 30f64.to_radians().cos(),
            _ => self.cell,
        }
    }
}

/// The width of a cell, for a board that does not share the others'.
pub(super) fn own_cell(game: &Definition, scene: &Scene, board: usize, paper: Paper) -> Option<f64> {
    let (extent, printing) = (scene.board.extent(board), &game.look.printing);
    let on_one_page = fitting_cell(extent, paper);
    if let Some(width) = printing.boards.get(&game.boards.list[board].name) {
        Some(width / extent[2])
    } else if scene.board.is_map(board) {
        // It takes up to two pages each way.
        Some(USUAL_CELL.min(on_one_page * 1.95).max(on_one_page.min(FITTED_CELL[1])))
    } else {
        is_plan(game).then(|| on_one_page.min(FITTED_CELL[1]))
    }
}

/// Boards whose cells hold cards are printed only to show where those are laid.
pub(super) fn is_plan(game: &Definition) -> bool {
    let printing = &game.look.printing;
    game.zones.kinds.values().any(|zone| zone.per == Class::Cell)
        && printing.cell.is_none()
        && printing.boards.is_empty()
}
