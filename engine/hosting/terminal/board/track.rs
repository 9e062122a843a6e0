//! Draws a track as the stretch around its pieces.

use super::Drawing;
use crate::definition::boards::SECTION_LENGTH;
use crate::value::Cell;

/// How much of a one-lane track is shown beyond the last and the first piece.
const BEHIND: usize = 3;
const AHEAD: usize = 6;
/// Characters for each cell of the lane that has most in a section.
const CELL_WIDTH: usize = 2;
const MARGIN: usize = 8;

impl Drawing<'_> {
    /// The shortest part of the loop that holds every piece, with a little more at each end.
    pub(super) fn occupied_stretch(&self) -> Vec<Cell> {
        let length = self.board.cells.len();
        let mut occupied: Vec<usize> = self.stacks.keys().map(|cell| cell.index() - self.board.cells.start).collect();
        occupied.sort_unstable();
        let gaps = occupied
            .iter()
            .zip(occupied.iter().cycle().skip(1))
            .map(|(from, to)| ((to + length - from - 1) % length, *to));
        let (gap, first) = gaps.max().unwrap_or((0, BEHIND));
        (0..length.min(length - gap + BEHIND + AHEAD))
            .map(|step| Cell::at(self.board.cells.start + (first + step + length * BEHIND - BEHIND) % length))
            .collect()
    }

    /// The track unrolled, running to the right with lane 1 on top. Cells that overlap on the track overlap here.
    pub(super) fn lanes(&self, lanes: usize, focus: Option<usize>) -> Vec<String> {
        let number = |field: &str, cell: usize| self.boards.fields[field][cell].as_number().unwrap_or(0);
        let section_of = |cell| (number("back", cell) / SECTION_LENGTH) as usize;
        let cells = self.board.cells.clone();
        let mut widths = vec![0; section_of(cells.end - 1) + 1];
        for cell in cells.clone() {
            let in_lane =
                (SECTION_LENGTH as f64 / (number("front", cell) - number("back", cell)) as f64).round() as usize;
            widths[section_of(cell)] = widths[section_of(cell)].max(in_lane * CELL_WIDTH);
        }
        let lap: usize = widths.iter().sum();
        let x = |cell: usize| {
            widths[..section_of(cell)].iter().sum::<usize>()
                + ((number("back", cell) % SECTION_LENGTH + 1) as f64 * widths[section_of(cell)] as f64
                    / SECTION_LENGTH as f64)
                    .round() as usize
        };
        let span = lap.min(self.style.width - MARGIN);
        let left = (focus.map_or(0, x) + lap - span / 8) % lap;
        let column = |cell| Some((x(cell) + lap - left) % lap).filter(|column| *column < span);
        let mut rows = vec![vec![' '; span]; lanes + 1];
        let mut notes: indexmap::IndexMap<(usize, String), Vec<String>> = indexmap::IndexMap::new();
        for (cell, column) in cells.clone().filter_map(|cell| Some((cell, column(cell)?))) {
            let (lane, is_first) = (number("lane", cell) as usize, number("back", cell) % SECTION_LENGTH == 0);
            let symbol = self.symbols(Cell::at(cell)).unwrap_or_else(|| if is_first { "|" } else { "·" }.into());
            rows[lane][column..]
                .iter_mut()
                .zip(symbol.chars().take(CELL_WIDTH))
                .for_each(|(slot, letter)| *slot = letter);
            let name = self.boards.fields["section"][cell].plain();
            if lane == 1 && (is_first || column < CELL_WIDTH) {
                rows[0][column..]
                    .iter_mut()
                    .zip(name.chars().chain(std::iter::repeat(' ')).take(widths[section_of(cell)]))
                    .for_each(|(slot, letter)| *slot = letter);
            }
            notes.entry((section_of(cell), name)).or_insert_with(|| {
                let firsts =
                    cells.clone().filter(|other| number("back", *other) == section_of(cell) as i64 * SECTION_LENGTH);
                firsts.map(|first| self.shown_fields(Cell::at(first)).collect::<Vec<_>>().join(", ")).collect()
            });
        }
        let label = |lane: usize| if lane == 0 { " lane".to_owned() } else { format!("{lane:>5}") };
        let mut lines: Vec<String> = rows
            .iter()
            .enumerate()
            .map(|(lane, row)| format!("{} {}", label(lane), row.iter().collect::<String>().trim_end()))
            .collect();
        for ((_, name), by_lane) in notes.iter().filter(|(_, by_lane)| by_lane.iter().any(|note| !note.is_empty())) {
            // "limit 8", "limit 10" reads better as "limit 8, 10".
            let shared = by_lane[0].rsplit_once(' ').map_or("", |(words, _)| words);
            let figures: Vec<&str> =
                by_lane.iter().map(|note| note.strip_prefix(shared).unwrap_or(note).trim()).collect();
            lines.push(self.style.hang("      ", &format!("{name}, {shared} from lane 1: {}", figures.join(", "))));
        }
        let beyond: Vec<String> = cells
            .filter(|cell| column(*cell).is_none())
            .filter_map(|cell| {
                Some(format!("{} at {}", self.symbols(Cell::at(cell))?, self.boards.name(Cell::at(cell))))
            })
            .collect();
        lines.extend(
            (!beyond.is_empty()).then(|| self.style.hang("      ", &format!("Out of view: {}", beyond.join(", ")))),
        );
        lines
    }
}
