use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::{CellFieldName, CellName, CountArgument, GameArgument, LinkName};
use crate::mechanics::play::{Fallible, Play};
use crate::state::Reader;
use crate::value::{Cell, HandleKind, List, Piece, Seat};

const MOST_STEPS: usize = 1_000_000;

pub(super) fn cells() -> Vec<Declaration> {
    declare!(
        /// Every cell.
        #[script(property, Reads, items = HandleKind::Cell)]
        fn cells(play: &mut Play, _game: GameArgument) -> Fallible<List> {
            pay_for_board(play)?;
            Ok(play.game().boards.handles().collect())
        }

        /// Every cell with no piece in it.
        #[script(property, Reads, items = HandleKind::Cell)]
        fn empty_cells(play: &mut Play, _game: GameArgument) -> Fallible<List> {
            pay_for_board(play)?;
            let (board, reader) = (&play.game().boards, play.reader());
            let mut empty = List::with_capacity(board.cells.len());
            empty.extend(board.handles().filter(|cell| reader.is_free(*cell)));
            Ok(empty)
        }

        /// Whether there is none.
        #[script(property, Reads)]
        fn board_is_full(play: &mut Play, _game: GameArgument) -> Fallible<bool> {
            let first_empty = play.game().boards.handles().position(|cell| play.reader().is_free(cell));
            play.meter.pay(first_empty.unwrap_or(play.game().boards.cells.len()))?;
            Ok(first_empty.is_none())
        }

        /// A cell by its name, such as `"b2"`, `"3-17"` or `"0"`.
        #[script(function, Reads)]
        fn cell_named(_: &mut Play, name: CellName) -> Fallible<Cell> {
            Ok(Cell::at(name.place))
        }

        /// The pieces in it, in order of arrival.
        #[script(property, Reads, items = HandleKind::Piece)]
        fn pieces(play: &mut Play, cell: Cell) -> Fallible<List> {
            let mut pieces: List = play.reader().newest_first(cell).collect();
            pieces.reorder().reverse();
            paid(play, pieces)
        }

        /// Its latest arrival, or `()`.
        #[script(property, Reads)]
        fn piece(play: &mut Play, cell: Cell) -> Fallible<Option<Piece>> {
            Ok(play.reader().newest_in(cell))
        }

        /// Whether no piece is in it.
        #[script(property, Reads)]
        fn is_empty(play: &mut Play, cell: Cell) -> Fallible<bool> {
            Ok(play.reader().is_free(cell))
        }

        /// Follows a link that many times; `()` past an edge.
        #[script(function, Reads)]
        fn walk(play: &mut Play, cell: Cell, link: LinkName, steps: CountArgument) -> Fallible<Option<Cell>> {
            let (steps, mut end) = (steps.0.min(MOST_STEPS), Some(cell));
            let leads_to = &play.game().boards.links[link.place][..];
            let mut taken = 0;
            while let Some(at) = end
                && taken < steps
            {
                (end, taken) = (leads_to[at.index()], taken + 1);
            }
            play.meter.pay(taken)?;
            Ok(end)
        }

        /// The cells passed through, up to that many, not counting the first.
        #[script(function, Reads, items = HandleKind::Cell)]
        fn ray(play: &mut Play, cell: Cell, link: LinkName, steps: CountArgument) -> Fallible<List> {
            let mut cells = List::default();
            follow(
                play,
                cell,
                link,
                steps.0,
                #[inline(always)]
                |_, cell| {
                    cells.push(cell.into());
                    false
                },
            )?;
            Ok(cells)
        }

        /// How many empty cells follow before a piece or an edge.
        #[script(function, Reads)]
        fn free_run(play: &mut Play, cell: Cell, link: LinkName) -> Fallible<usize> {
            // Where the pieces are few beside the cells of the line, it is quicker to look at each of them.
            let lines = play.book().lines[link.place].as_ref();
            if let Some(lines) = lines.filter(|lines| 2 * play.reader().size_of_pieces() < lines.length_through(cell)) {
                play.meter.pay(play.reader().size_of_pieces())?;
                let ahead = play.reader().taken_cells().filter_map(|taken| lines.steps(cell, taken));
                let to_edge = lines.cells_after(cell).unwrap_or(play.game().boards.cells.len());
                return Ok(ahead.min().map_or(to_edge, |steps| steps - 1));
            }
            let (steps, is_blocked) = follow(play, cell, link, usize::MAX, |reader, cell| !reader.is_free(cell))?;
            Ok(steps - usize::from(is_blocked))
        }

        /// How many steps, from 0 to `steps`, lead to the first cell that has the field, or `()`.
        #[script(function, Reads)]
        fn seek(
            play: &mut Play,
            cell: Cell,
            link: LinkName,
            field: CellFieldName,
            steps: i64,
        ) -> Fallible<Option<usize>> {
            let (values, Ok(most)) = (&play.game().boards.fields[field.place][..], usize::try_from(steps)) else {
                return Ok(None);
            };
            steps_to(play, cell, link, most, |cell| !values[cell.index()].is_nothing())
        }

        /// How many times the link must be followed, or `()` if it never gets there.
        #[script(function, Reads)]
        fn distance(play: &mut Play, from: Cell, to: Cell, link: LinkName) -> Fallible<Option<usize>> {
            match &play.book().lines[link.place] {
                Some(lines) if from != to => Ok(lines.steps(from, to)),
                _ => steps_to(play, from, link, usize::MAX, |cell| cell == to),
            }
        }

        /// The last empty cell of each line along a link: where a piece would come to rest.
        #[script(function, Reads, items = HandleKind::Cell)]
        fn open_ends(play: &mut Play, link: LinkName) -> Fallible<List> {
            pay_for_board(play)?;
            let (board, reader) = (&play.game().boards, play.reader());
            let is_free = |cell: Cell| reader.is_free(cell);
            let cells = board.handles().zip(&board.links[link.place]);
            Ok(cells
                .filter(|(cell, next)| is_free(*cell) && !next.is_some_and(is_free))
                .map(|(cell, _)| cell)
                .collect())
        }

        /// The longest straight run of one owner's pieces through a cell.
        #[script(function, Reads)]
        fn longest_line(play: &mut Play, cell: Cell) -> Fallible<usize> {
            let (board, reader) = (&play.game().boards, play.reader());
            let Some(owner) = reader.owner_in(cell) else { return Ok(0) };
            let mut longest = 1;
            for (forth, back) in &board.axes {
                let line = 1
                    + run_of(reader, owner, cell, &board.links[*forth])
                    + run_of(reader, owner, cell, &board.links[*back]);
                longest = longest.max(line.min(board.cells.len()));
            }
            play.meter.pay(board.axes.len() * longest)?;
            Ok(longest)
        }
    )
}

#[inline]
fn pay_for_board(play: &mut Play) -> Fallible<()> {
    Ok(play.meter.pay(8 + play.game().boards.cells.len())?)
}

#[inline]
pub(super) fn paid(play: &mut Play, list: List) -> Fallible<List> {
    play.meter.pay(8 + list.len())?;
    Ok(list)
}

/// Follows a link to an edge, to a cell that `is_last`, or for `most` steps; but never twice round a loop.
/// Gives the steps taken, and whether it came to such a cell.
#[inline(always)]
fn follow(
    play: &mut Play,
    start: Cell,
    link: LinkName,
    most: usize,
    mut is_last: impl FnMut(Reader, Cell) -> bool,
) -> Fallible<(usize, bool)> {
    let (leads_to, reader) = (&play.game().boards.links[link.place][..], play.reader());
    let (most, mut at, mut steps, mut is_found) = (most.min(leads_to.len()), start, 0, false);
    while steps < most {
        let Some(next) = leads_to[at.index()] else { break };
        (at, steps) = (next, steps + 1);
        if is_last(reader, at) {
            is_found = true;
            break;
        }
    }
    play.meter.pay(4 + steps)?;
    Ok((steps, is_found))
}

/// How many steps, up to `most`, lead to the first cell that is wanted.
#[inline(always)]
fn steps_to(
    play: &mut Play,
    start: Cell,
    link: LinkName,
    most: usize,
    is_wanted: impl Fn(Cell) -> bool,
) -> Fallible<Option<usize>> {
    if is_wanted(start) {
        return Ok(Some(0));
    }
    let (steps, is_found) = follow(play, start, link, most, |_, cell| is_wanted(cell))?;
    Ok(is_found.then_some(steps))
}

/// How many of an owner's pieces follow one another from a cell along a link.
#[inline(always)]
fn run_of(reader: Reader, owner: Option<Seat>, start: Cell, leads_to: &[Option<Cell>]) -> usize {
    let (mut at, mut run) = (start, 0);
    while let Some(next) = leads_to[at.index()]
        && reader.owner_in(next) == Some(owner)
        && next != start
        && run < leads_to.len()
    {
        (at, run) = (next, run + 1);
    }
    run
}
