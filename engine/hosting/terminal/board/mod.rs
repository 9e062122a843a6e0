//! Draws the boards as text: squares and hexes whole, a track around its pieces, and anything else as a list.

mod canvas;
mod tiled;
mod track;

use std::collections::HashMap;

use self::canvas::width_of;
use crate::definition::{Board, Boards, Definition, Layout, name_at};
use crate::flow::{CardView, Panel, PieceView, View};
use crate::hosting::terminal::Style;
use crate::state::Viewer;
use crate::value::{Cell, Value};

/// The columns between two boards that are side by side.
const GAP: usize = 4;

struct Drawing<'a> {
    style: Style,
    game: &'a Definition,
    boards: &'a Boards,
    board: &'a Board,
    view: &'a View,
    /// The pieces in each occupied cell, from the bottom.
    stacks: HashMap<Cell, Vec<&'a PieceView>>,
}

/// Boards go side by side while they fit. The viewer's own come last, nearest the question.
pub(super) fn draw(style: Style, game: &Definition, view: &View, viewer: Viewer) -> Vec<String> {
    let mut boards: Vec<&Board> = game.boards.list.iter().filter(|board| !board.cells.is_empty()).collect();
    boards.sort_by_key(|board| (board.owner.is_some(), board.owner.map(Viewer::from) == Some(viewer)));
    let titled = |board: &Board| -> Vec<String> {
        let title = match board.owner {
            Some(seat) => Some(format!("{}, {}:", board.label, game.seat_name(seat))),
            None => (game.boards.list.len() > 1).then(|| format!("{}:", board.label)),
        };
        let drawing = draw_one(style, game, board, view, viewer);
        title.into_iter().chain(drawing.iter().flat_map(|part| part.split('\n')).map(str::to_owned)).collect()
    };
    let mut rows: Vec<Vec<String>> = Vec::new();
    for drawing in boards.into_iter().map(titled) {
        match rows.last_mut().filter(|row| widest(row) + GAP + widest(&drawing) <= style.width) {
            Some(row) => put_beside(row, &drawing),
            None => rows.push(drawing),
        }
    }
    rows.concat()
}

fn widest(lines: &[String]) -> usize {
    lines.iter().map(|line| width_of(line)).max().unwrap_or(0)
}

fn put_beside(left: &mut Vec<String>, right: &[String]) {
    let column = widest(left) + GAP;
    left.resize(left.len().max(right.len()), String::new());
    for (line, more) in left.iter_mut().zip(right).filter(|(_, more)| !more.is_empty()) {
        *line = format!("{line}{}{more}", " ".repeat(column - width_of(line)));
    }
}

fn draw_one(style: Style, game: &Definition, board: &Board, view: &View, viewer: Viewer) -> Vec<String> {
    let mut drawing = Drawing { style, game, boards: &game.boards, board, view, stacks: HashMap::new() };
    let placed =
        view.pieces.iter().filter_map(|piece| Some((game.boards.cells.get_index_of(piece.cell.as_deref()?)?, piece)));
    let placed = placed.filter(|(cell, _)| board.cells.contains(cell));
    placed.clone().for_each(|(cell, piece)| drawing.stacks.entry(Cell::at(cell)).or_default().push(piece));
    drawing.stacks.values_mut().for_each(|stack| stack.sort_by_key(|piece| piece.height));
    let own = placed.clone().find(|(_, piece)| piece.owner.map(Viewer::Seat) == Some(viewer));
    match board.layout {
        Layout::Tiled(lattice) => drawing.tiled(lattice),
        Layout::Track { lanes: 1 } => drawing.list(drawing.occupied_stretch()),
        Layout::Track { lanes } => drawing.lanes(lanes, own.or(placed.clone().next()).map(|(cell, _)| cell)),
        Layout::Free => drawing.list(board.handles().collect()),
    }
}

impl Drawing<'_> {
    fn symbols(&self, cell: Cell) -> Option<String> {
        Some(self.stacks.get(&cell)?.iter().map(|piece| piece.symbol.as_str()).collect())
    }

    /// The same with spaces between; or if that is too wide, the top piece and how many lie under it.
    fn symbols_within(&self, cell: Cell, room: usize) -> String {
        let symbols: Vec<&str> =
            self.stacks.get(&cell).into_iter().flatten().map(|piece| piece.symbol.as_str()).collect();
        match &symbols[..] {
            [under @ .., top] if width_of(&symbols.join(" ")) > room && !under.is_empty() => {
                let count = format!("+{}", under.len());
                top.chars().take(room.saturating_sub(count.len())).chain(count.chars()).collect()
            }
            _ => symbols.join(" "),
        }
    }

    fn panel(&self, cell: Cell) -> Option<&Panel> {
        self.view.cells.get(cell.index())
    }

    fn shown(&self, cell: Cell) -> impl Iterator<Item = (&str, &Value)> {
        let fields = self
            .boards
            .shown
            .iter()
            .map(move |field| (name_at(&self.boards.fields, *field), &self.boards.fields[*field][cell.index()]));
        fields.filter(|(_, value)| !value.is_nothing())
    }

    fn shown_values(&self, cell: Cell) -> impl Iterator<Item = String> {
        self.shown(cell).map(|(_, value)| value.plain())
    }

    fn shown_fields(&self, cell: Cell) -> impl Iterator<Item = String> {
        self.shown(cell).map(|(name, value)| match value {
            Value::Number(number) => format!("{} {number}", name.replace('_', " ")),
            other => other.plain(),
        })
    }

    /// Its values and cards. On squares and hexes, a value is left out while it is as it started.
    fn belongings(&self, cell: Cell) -> Vec<String> {
        let Some(panel) = self.panel(cell) else { return Vec::new() };
        let card = |card: &CardView| match card.id {
            Some(_) => [card.name.as_str(), card.text.as_str()].join(" - ").trim_end_matches([' ', '-']).to_owned(),
            None => "?".into(),
        };
        let is_usual = |name: &str, value: &serde_json::Value| {
            self.board.lattice().is_some() && self.game.cell_values[name].start.plain_json() == *value
        };
        let values =
            panel.values.iter().filter(|value| !is_usual(&value.name, &value.value)).filter_map(super::view::value);
        values.chain(panel.zones.iter().flat_map(|zone| &zone.cards).map(card)).collect()
    }

    /// Only a list of one's own cells cannot show which are neighbours.
    fn ways_from(&self, cell: Cell) -> Option<String> {
        let names: Vec<&str> =
            self.boards.neighbours[cell.index()].iter().map(|other| self.boards.short_name(*other)).collect();
        (self.board.layout == Layout::Free && !names.is_empty()).then(|| format!("to {}", names.join(" / ")))
    }

    fn list(&self, cells: Vec<Cell>) -> Vec<String> {
        let width = cells.iter().map(|cell| width_of(self.boards.short_name(*cell))).max().unwrap_or(0).max(4);
        let row = |cell: Cell| {
            let label = self.boards.labels.get(&cell).cloned().into_iter();
            let about = label.chain(self.shown_fields(cell)).chain(self.belongings(cell)).chain(self.ways_from(cell));
            let about: Vec<String> = about.collect();
            let lead =
                format!("{:>width$} {:<5} ", self.boards.short_name(cell), self.symbols(cell).unwrap_or_default());
            self.style.hang(&lead, &about.join(", "))
        };
        cells.into_iter().map(row).collect()
    }
}
