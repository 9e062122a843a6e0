//! Draws a board as text: a grid whole, a track as the stretch around its pieces, and anything else as a list.

use std::collections::HashMap;

use crate::cli::output::{columns, hang, width};
use crate::definition::{Board, Layout, SECTION_LENGTH};
use crate::files::column_letters;
use crate::flow::View;
use crate::state::Viewer;
use crate::value::{Cell, Value};

/// How much of a one-lane track is shown beyond the last and the first piece.
const BEHIND: usize = 3;
const AHEAD: usize = 6;
/// Characters for each cell of the lane that has most in a section.
const CELL_WIDTH: usize = 2;
const MARGIN: usize = 8;

struct Drawing<'a> {
    board: &'a Board,
    view: &'a View,
    /// The symbols in each occupied cell.
    symbols: HashMap<usize, String>,
}

pub(super) fn draw(board: &Board, view: &View, viewer: Viewer) -> Vec<String> {
    let mut drawing = Drawing { board, view, symbols: HashMap::new() };
    let placed =
        || view.pieces.iter().filter_map(|piece| Some((board.cells.get_index_of(piece.cell.as_deref()?)?, piece)));
    placed().for_each(|(cell, piece)| drawing.symbols.entry(cell).or_default().push_str(&piece.symbol));
    let own = placed().find(|(_, piece)| piece.owner.map(Viewer::Seat) == Some(viewer)).map(|(cell, _)| cell);
    match board.layout {
        Layout::Grid { columns } => drawing.grid(columns),
        Layout::Track { lanes: 1 } => drawing.list(drawing.occupied_stretch()),
        Layout::Track { lanes } => drawing.lanes(lanes, own.or(placed().next().map(|(cell, _)| cell))),
        Layout::Free => drawing.list((0..board.cells.len()).collect()),
    }
}

impl Drawing<'_> {
    fn grid(&self, across: usize) -> Vec<String> {
        let mark = |cell| self.symbols.get(&cell).cloned().unwrap_or_else(|| ".".into());
        let rows = (0..self.board.cells.len() / across).rev().map(|row| {
            [format!("{:>3}", row + 1)]
                .into_iter()
                .chain((0..across).map(|column| mark(row * across + column)))
                .collect()
        });
        vec![columns(
            &rows
                .chain([[String::new()].into_iter().chain((0..across).map(column_letters)).collect()])
                .collect::<Vec<_>>(),
        )]
    }

    /// The shortest part of the loop that holds every piece, with a little more at each end.
    fn occupied_stretch(&self) -> Vec<usize> {
        let length = self.board.cells.len();
        let mut occupied: Vec<usize> = self.symbols.keys().copied().collect();
        occupied.sort_unstable();
        let gaps = occupied
            .iter()
            .zip(occupied.iter().cycle().skip(1))
            .map(|(from, to)| ((to + length - from - 1) % length, *to));
        let (gap, first) = gaps.max().unwrap_or((0, BEHIND));
        (0..length.min(length - gap + BEHIND + AHEAD))
            .map(|step| (first + step + length * BEHIND - BEHIND) % length)
            .collect()
    }

    fn shown_fields(&self, cell: usize) -> impl Iterator<Item = String> {
        let fields = self.board.shown.iter().filter_map(|field| self.board.fields.get_index(*field));
        fields.filter(move |(_, values)| values[cell] != Value::Nothing).map(move |(name, values)| {
            match &values[cell] {
                Value::Number(number) => format!("{} {number}", name.replace('_', " ")),
                other => other.plain(),
            }
        })
    }

    fn list(&self, cells: Vec<usize>) -> Vec<String> {
        let row = |cell: usize| {
            let cards =
                self.view.cells.get(cell).into_iter().flat_map(|panel| &panel.zones).flat_map(|zone| &zone.cards);
            let cards = cards.map(|card| {
                if card.id.is_some() {
                    [card.name.as_str(), card.text.as_str()].join(" - ").trim_end_matches([' ', '-']).to_owned()
                } else {
                    "?".into()
                }
            });
            let values =
                self.view.cells.get(cell).into_iter().flat_map(|panel| &panel.values).filter_map(super::table::value);
            let about: Vec<String> = self.shown_fields(cell).chain(values).chain(cards).collect();
            hang(
                &format!(
                    "{:>4} {:<5} ",
                    self.board.name(Cell::at(cell)),
                    self.symbols.get(&cell).map_or("", String::as_str)
                ),
                &about.join(", "),
            )
        };
        cells.into_iter().map(row).collect()
    }

    /// The track unrolled, running to the right with lane 1 on top. Cells that overlap on the track overlap here.
    fn lanes(&self, lanes: usize, focus: Option<usize>) -> Vec<String> {
        let number = |field: &str, cell: usize| self.board.fields[field][cell].as_number().unwrap_or(0);
        let section_of = |cell| (number("back", cell) / SECTION_LENGTH) as usize;
        let cells = 0..self.board.cells.len();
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
        let span = lap.min(width() - MARGIN);
        let left = (focus.map_or(0, x) + lap - span / 8) % lap;
        let column = |cell| Some((x(cell) + lap - left) % lap).filter(|column| *column < span);
        let mut rows = vec![vec![' '; span]; lanes + 1];
        let mut notes: indexmap::IndexMap<(usize, String), Vec<String>> = indexmap::IndexMap::new();
        for (cell, column) in cells.clone().filter_map(|cell| Some((cell, column(cell)?))) {
            let (lane, is_first) = (number("lane", cell) as usize, number("back", cell) % SECTION_LENGTH == 0);
            let symbol = self.symbols.get(&cell).map_or(if is_first { "|" } else { "·" }, String::as_str);
            rows[lane][column..]
                .iter_mut()
                .zip(symbol.chars().take(CELL_WIDTH))
                .for_each(|(slot, letter)| *slot = letter);
            let name = self.board.fields["section"][cell].plain();
            if lane == 1 && (is_first || column < CELL_WIDTH) {
                rows[0][column..]
                    .iter_mut()
                    .zip(name.chars().chain(std::iter::repeat(' ')).take(widths[section_of(cell)]))
                    .for_each(|(slot, letter)| *slot = letter);
            }
            notes.entry((section_of(cell), name)).or_insert_with(|| {
                let firsts =
                    cells.clone().filter(|other| number("back", *other) == section_of(cell) as i64 * SECTION_LENGTH);
                firsts.map(|first| self.shown_fields(first).collect::<Vec<_>>().join(", ")).collect()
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
            lines.push(hang("      ", &format!("{name}, {shared} from lane 1: {}", figures.join(", "))));
        }
        let beyond: Vec<String> = cells
            .filter(|cell| column(*cell).is_none())
            .filter_map(|cell| Some(format!("{} at {}", self.symbols.get(&cell)?, self.board.name(Cell::at(cell)))))
            .collect();
        lines.extend((!beyond.is_empty()).then(|| hang("      ", &format!("Out of view: {}", beyond.join(", ")))));
        lines
    }
}
