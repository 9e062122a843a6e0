//! The lines and loops that a link makes of the board, by which distances along it are found without walking.

use crate::value::Cell;

#[derive(Debug)]
pub(super) struct LinkLines {
    /// By cell.
    spots: Vec<LinePlace>,
}

#[derive(Debug, Clone, Copy)]
struct LinePlace {
    /// Its line goes by the index of that line's first cell.
    line: u32,
    place: u32,
    length: u32,
    is_loop: bool,
}

impl LinkLines {
    /// `None` if two cells lead to the same one, so that lines merge.
    pub fn of(leads_to: &[Option<Cell>]) -> Option<Self> {
        let mut is_led_to = vec![false; leads_to.len()];
        if leads_to.iter().flatten().any(|next| std::mem::replace(&mut is_led_to[next.index()], true)) {
            return None;
        }
        let mut spots = vec![None; leads_to.len()];
        // Once the lines with a start are done, every cell that is left is on a loop.
        for first in (0..leads_to.len()).filter(|cell| !is_led_to[*cell]).chain(0..leads_to.len()) {
            if spots[first].is_some() {
                continue;
            }
            let next = |cell: &usize| leads_to[*cell].map(Cell::index).filter(|next| *next != first);
            let cells = || std::iter::successors(Some(first), next);
            let (line, length, is_loop) = (first as u32, cells().count() as u32, is_led_to[first]);
            cells().zip(0..).for_each(|(cell, place)| spots[cell] = Some(LinePlace { line, place, length, is_loop }));
        }
        Some(Self { spots: spots.into_iter().flatten().collect() })
    }

    /// The fewest steps, and at least one, that lead from one cell to another.
    #[inline]
    pub fn steps(&self, from: Cell, to: Cell) -> Option<usize> {
        let (from, to) = (&self.spots[from.index()], &self.spots[to.index()]);
        match (from.line == to.line, to.place > from.place) {
            (true, true) => Some((to.place - from.place) as usize),
            (true, false) if from.is_loop => Some((from.length + to.place - from.place) as usize),
            _ => None,
        }
    }

    /// How many cells follow one before an edge; `None` on a loop.
    #[inline]
    pub fn cells_after(&self, cell: Cell) -> Option<usize> {
        let spot = &self.spots[cell.index()];
        (!spot.is_loop).then(|| (spot.length - spot.place - 1) as usize)
    }

    #[inline]
    pub fn length_through(&self, cell: Cell) -> usize {
        self.spots[cell.index()].length as usize
    }
}
