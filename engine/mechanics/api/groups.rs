//! Cells that belong together.

use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::Several;
use crate::mechanics::play::{Fallible, Play};
use crate::mechanics::routes::holds;
use crate::value::{Cell, Function, HandleKind, List, Seat};

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// The cell, and all that are joined to it: by pieces of the same owner, or as the closure says.
        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn connected(play: &mut Play, cell: Cell) -> Fallible<List> {
            let (owner, mut is_free) = (play.reader().owner_in(cell), every_cell(play, true)?);
            spread(play, cell, &mut is_free, |play, _, to| Ok(play.reader().owner_in(to) == owner))
        }

        #[script(function, Reads, since = 2, items = HandleKind::Cell, closure = "|from, to| joined")]
        fn connected(play: &mut Play, cell: Cell, joins: &Function) -> Fallible<List> {
            let mut is_free = every_cell(play, true)?;
            spread(play, cell, &mut is_free, |play, from, to| holds(play, joins, &mut [from.into(), to.into()]))
        }

        /// Parts a list of cells into lists that are each connected.
        #[script(function, Reads, since = 2)]
        fn groups(play: &mut Play, cells: Several<Cell>) -> Fallible<List> {
            groups(play, &cells, |_, _, _| Ok(true))
        }

        #[script(function, Reads, since = 2, closure = "|from, to| joined")]
        fn groups(play: &mut Play, cells: Several<Cell>, joins: &Function) -> Fallible<List> {
            groups(play, &cells, |play, from, to| holds(play, joins, &mut [from.into(), to.into()]))
        }

        /// The others' pieces that lie in unbroken lines between a cell and a piece of the seat's.
        #[script(function, Reads, since = 2, items = HandleKind::Piece)]
        fn flanked(play: &mut Play, cell: Cell, seat: Seat) -> Fallible<List> {
            let (boards, reader, mut flanked, mut steps) = (&play.game().boards, play.reader(), List::default(), 0);
            for link in boards.axes.iter().flat_map(|(forth, back)| [forth, back]) {
                let leads_to = &boards.links[*link][..];
                let line =
                    std::iter::successors(leads_to[cell.index()], |at| leads_to[at.index()]).take(leads_to.len());
                let mut owners = line.clone().map_while(|at| reader.owner_in(at)).inspect(|_| steps += 1);
                let length = owners.position(|owner| owner == Some(seat)).unwrap_or(0);
                line.take(length).filter_map(|at| reader.newest_in(at)).for_each(|piece| flanked.push(piece.into()));
            }
            play.meter.pay(8 + steps)?;
            Ok(flanked)
        }
    )
}

fn every_cell(play: &mut Play, flag: bool) -> Fallible<Vec<bool>> {
    play.meter.pay(8 + play.game().boards.cells.len() / 32)?;
    Ok(vec![flag; play.game().boards.cells.len()])
}

fn groups(play: &mut Play, cells: &[Cell], joins: impl Fn(&mut Play, Cell, Cell) -> Fallible<bool>) -> Fallible<List> {
    let (mut is_free, mut groups) = (every_cell(play, false)?, List::default());
    cells.iter().for_each(|cell| is_free[cell.index()] = true);
    for cell in cells {
        if is_free[cell.index()] {
            groups.push(spread(play, *cell, &mut is_free, &joins)?.into());
        }
    }
    Ok(groups)
}

/// Takes a cell, and every free one that is joined to it, nearest first.
fn spread(
    play: &mut Play,
    first: Cell,
    is_free: &mut [bool],
    joins: impl Fn(&mut Play, Cell, Cell) -> Fallible<bool>,
) -> Fallible<List> {
    let (mut group, mut done) = (Several::from_slice(&[first]), 0);
    is_free[first.index()] = false;
    while let Some(&from) = group.get(done) {
        let neighbours = &play.game().boards.neighbours[from.index()];
        play.meter.pay(2 + neighbours.len())?;
        for &to in neighbours {
            if is_free[to.index()] && joins(play, from, to)? {
                is_free[to.index()] = false;
                group.push(to);
            }
        }
        done += 1;
    }
    Ok(group.into_iter().collect())
}
