//! Draws squares and hexes. A board with nothing but pieces on it takes a character or so for each cell. One with
//! terrain, edges or tiles is drawn as a map, with an outline around each cell and a key below.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::Drawing;
use super::canvas::{Canvas, width_of};
use crate::definition::{Lattice, Spot, TERRAIN};
use crate::hosting::terminal::columns;
use crate::value::Cell;

/// What stands for each feature of an edge, in their order.
const FEATURE_MARKS: [char; 6] = ['~', '=', '#', '%', '*', '!'];
/// The columns that a cell has for its name or its pieces.
const ROOM: usize = 5;
const BLANK: &str = ".";

/// The outline of a cell: each side, clockwise, as where its strokes go from the cell's top left.
type Sides = &'static [&'static [(usize, usize, &'static str)]];

/// How cells of one shape are drawn as a map.
struct Pen {
    /// How far one unit of a spot is, in columns and in rows.
    pitch: (usize, usize),
    sides: Sides,
    /// Where the mark of each of a tile's edges goes.
    tile_marks: &'static [(usize, usize)],
    /// Where the line of pieces starts. The name is above it and the terrain below.
    inside: (usize, usize),
}

const SQUARES: Pen = Pen {
    pitch: (8, 4),
    sides: &[
        &[(1, 0, "-------")],
        &[(8, 1, "|"), (8, 2, "|"), (8, 3, "|")],
        &[(1, 4, "-------")],
        &[(0, 1, "|"), (0, 2, "|"), (0, 3, "|")],
    ],
    tile_marks: &[(4, 1), (7, 2), (4, 3), (1, 2)],
    inside: (2, 2),
};
const FLAT_HEXES: Pen = Pen {
    pitch: (7, 2),
    sides: &[
        &[(2, 0, "_____")],
        &[(7, 1, "\\"), (8, 2, "\\")],
        &[(8, 3, "/"), (7, 4, "/")],
        &[(2, 4, "_____")],
        &[(0, 3, "\\"), (1, 4, "\\")],
        &[(1, 1, "/"), (0, 2, "/")],
    ],
    tile_marks: &[(4, 1), (7, 2), (7, 3), (4, 3), (1, 3), (1, 2)],
    inside: (2, 2),
};
const POINTY_HEXES: Pen = Pen {
    pitch: (4, 4),
    sides: &[
        &[(5, 0, "`-.")],
        &[(8, 1, "|"), (8, 2, "|"), (8, 3, "|")],
        &[(5, 4, ".-'")],
        &[(1, 4, "`-.")],
        &[(0, 1, "|"), (0, 2, "|"), (0, 3, "|")],
        &[(1, 0, ".-'")],
    ],
    tile_marks: &[(6, 1), (7, 2), (6, 3), (2, 3), (1, 2), (2, 1)],
    inside: (2, 2),
};

impl Drawing<'_> {
    pub(super) fn tiled(&self, lattice: Lattice) -> Vec<String> {
        let cells = self.cells_in_use();
        let has_terrain = cells.iter().any(|cell| self.terrain(*cell).is_some());
        let has_edges = cells.iter().any(|cell| !self.boards.edges[cell.index()].is_empty());
        let has_tiles = cells.iter().any(|cell| self.tile_in(*cell).is_some());
        let mut lines = match has_terrain || has_edges || has_tiles {
            true => self.map(lattice, &cells),
            false if lattice.is_hexes() => self.small_hexes(lattice, &cells),
            false => self.small_squares(&cells),
        };
        lines.extend(self.notes(&cells));
        lines
    }

    /// All its cells; or if it grows, those that hold something and those beside them.
    fn cells_in_use(&self) -> Vec<Cell> {
        if !self.board.grows {
            return self.board.handles().collect();
        }
        let holds_cards =
            |cell: &Cell| self.panel(*cell).is_some_and(|panel| panel.zones.iter().any(|zone| !zone.cards.is_empty()));
        let taken = self.board.handles().filter(|cell| self.stacks.contains_key(cell) || holds_cards(cell));
        let around = taken.flat_map(|cell| self.boards.neighbours[cell.index()].iter().copied().chain([cell]));
        let middle = Cell::at(self.board.cells.start + self.board.cells.len() / 2);
        around.chain([middle]).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn terrain(&self, cell: Cell) -> Option<String> {
        let terrain = &self.boards.fields.get(TERRAIN)?[cell.index()];
        (!terrain.is_nothing()).then(|| terrain.plain())
    }

    /// The edges of its topmost tile.
    fn tile_in(&self, cell: Cell) -> Option<&[String]> {
        self.stacks.get(&cell)?.iter().rfind(|piece| !piece.edges.is_empty()).map(|piece| &piece.edges[..])
    }

    /// The middle row and column of a board that grows have no name.
    fn headings(&self, cell: Cell) -> [&str; 2] {
        let headings = &self.board.spots[cell.index() - self.board.cells.start];
        [&headings.row, &headings.column].map(|heading| if heading.is_empty() { "-" } else { heading.as_str() })
    }

    fn small_squares(&self, cells: &[Cell]) -> Vec<String> {
        let (corner, far) = self.bounds(cells);
        let size = |from: i64, to: i64| (to - from) as usize + 2;
        let mut rows = vec![vec![String::new(); size(corner.x, far.x)]; size(corner.y, far.y)];
        for cell in cells {
            let (spot, [row, column], last) = (self.board.spot(*cell), self.headings(*cell), rows.len() - 1);
            let (across, down) = ((spot.x - corner.x) as usize + 1, (spot.y - corner.y) as usize);
            rows[down][across] = self.symbols(*cell).unwrap_or_else(|| BLANK.into());
            (rows[down][0], rows[last][across]) = (format!("{row:>3}"), column.into());
        }
        vec![columns(&rows)]
    }

    /// Straight rows under a full first one have headings. Otherwise each empty cell shows its name.
    fn small_hexes(&self, lattice: Lattice, cells: &[Cell]) -> Vec<String> {
        let (corner, is_pointy) = (self.bounds(cells).0, lattice == Lattice::PointyHexes);
        let (first_row, others): (Vec<Cell>, Vec<Cell>) =
            cells.iter().partition(|cell| self.board.spot(**cell).y == corner.y);
        let columns: BTreeSet<&str> = first_row.iter().map(|cell| self.headings(*cell)[1]).collect();
        let has_headings = is_pointy && others.iter().all(|cell| columns.contains(self.headings(*cell)[1]));
        let mark = |cell: &Cell| match self.symbols(*cell) {
            Some(symbols) if has_headings => symbols,
            Some(symbols) => format!("[{symbols}]"),
            None => if has_headings { BLANK } else { self.boards.short_name(*cell) }.to_owned(),
        };
        let marks: Vec<String> = cells.iter().map(mark).collect();
        let widest = marks.iter().map(String::as_str).chain(columns).map(width_of).max().unwrap_or(1);
        let half = (widest.min(2 * ROOM) + 2).div_ceil(2);
        let (pitch, mut canvas, mut last_row) = (if is_pointy { half } else { 2 * half }, Canvas::default(), None);
        for (cell, mark) in cells.iter().zip(&marks) {
            let (spot, [row, column]) = (self.board.spot(*cell), self.headings(*cell));
            let across = ROOM + (spot.x - corner.x) as usize * pitch;
            let down = usize::from(has_headings) + (spot.y - corner.y) as usize;
            canvas.write(across, down, mark);
            if has_headings && last_row.replace(row) != Some(row) {
                canvas.write(across - ROOM, down, &format!("{row:>3}"));
            }
            if has_headings && spot.y == corner.y {
                canvas.write(across, 0, column);
            }
        }
        canvas.lines()
    }

    /// The least and the greatest of each coordinate.
    fn bounds(&self, cells: &[Cell]) -> (Spot, Spot) {
        let spots = || cells.iter().map(|cell| self.board.spot(*cell));
        let corner = |end: fn(i64, i64) -> i64| spots().reduce(|a, b| Spot { x: end(a.x, b.x), y: end(a.y, b.y) });
        (corner(i64::min).unwrap_or_default(), corner(i64::max).unwrap_or_default())
    }

    /// A map that is wider than the screen is drawn in strips, from the left.
    fn map(&self, lattice: Lattice, cells: &[Cell]) -> Vec<String> {
        let pen = match lattice {
            Lattice::Squares { .. } => &SQUARES,
            Lattice::FlatHexes => &FLAT_HEXES,
            Lattice::PointyHexes => &POINTY_HEXES,
        };
        let (corner, units) =
            (self.bounds(cells).0, (self.style.width.saturating_sub(ROOM + 4) / pen.pitch.0 + 1) as i64);
        let mut strips: IndexMap<i64, Vec<Cell>> = IndexMap::new();
        cells
            .iter()
            .for_each(|cell| strips.entry((self.board.spot(*cell).x - corner.x) / units).or_default().push(*cell));
        strips.sort_keys();
        let tile_marks = self.tile_marks();
        let mut lines: Vec<String> =
            strips.values().flat_map(|strip| self.strip(lattice, pen, strip, &tile_marks)).collect();
        let features = cells.iter().flat_map(|cell| &self.boards.edges[cell.index()]).map(|(_, feature)| *feature);
        let features = features
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(|feature| (feature_mark(feature), &self.boards.features[feature]));
        let is_used =
            |word: &String| cells.iter().filter_map(|cell| self.tile_in(*cell)).any(|edges| edges.contains(word));
        let words = tile_marks.iter().filter(|(word, _)| is_used(word)).map(|(word, mark)| (*mark, word));
        let key: Vec<String> =
            features.chain(words).map(|(mark, name)| format!("{mark} {}", name.replace('_', " "))).collect();
        lines.extend((!key.is_empty()).then(|| self.style.hang("Edges: ", &key.join(", "))));
        lines
    }

    /// A letter for each word that the game's tiles have on their edges: the first of its own that is still free.
    fn tile_marks(&self) -> IndexMap<String, char> {
        let mut marks = IndexMap::new();
        for word in self.game.designs.values().flat_map(|design| &design.sides).flat_map(|side| &side.edges) {
            let word = word.plain();
            let is_free =
                |letter: &char| width_of(&letter.to_string()) == 1 && marks.values().all(|mark| mark != letter);
            let mark = word.chars().chain('A'..='Z').find(is_free).unwrap_or('?');
            marks.entry(word).or_insert(mark);
        }
        marks
    }

    fn strip(&self, lattice: Lattice, pen: &Pen, cells: &[Cell], tile_marks: &IndexMap<String, char>) -> Vec<String> {
        let (corner, mut canvas) = (self.bounds(cells).0, Canvas::default());
        let origin = |cell: Cell| {
            let spot = self.board.spot(cell);
            ((spot.x - corner.x) as usize * pen.pitch.0, (spot.y - corner.y) as usize * pen.pitch.1)
        };
        let usual = self.usual_terrain();
        for &cell in cells {
            let (left, top) = origin(cell);
            for (side, strokes) in lattice.sides().iter().zip(pen.sides) {
                let beyond = self.board.cell_at(self.board.spot(cell).along(*side));
                let feature = beyond.and_then(|beyond| self.boards.features_between(cell, beyond).last());
                for (across, down, stroke) in *strokes {
                    let marked = feature.map(|feature| feature_mark(feature).to_string().repeat(stroke.len()));
                    canvas.write(left + across, top + down, marked.as_deref().unwrap_or(stroke));
                }
            }
            let (column, row) = (left + pen.inside.0, top + pen.inside.1);
            if let Some(edges) = self.tile_in(cell) {
                canvas.centre(column, row, ROOM, &self.symbols_within(cell, ROOM));
                for ((across, down), word) in pen.tile_marks.iter().zip(edges) {
                    canvas.write(left + across, top + down, &tile_marks[word].to_string());
                }
                continue;
            }
            canvas.centre(column - 1, row, ROOM + 2, &self.symbols_within(cell, ROOM + 2));
            let name = self.boards.short_name(cell);
            let spare = usize::from(width_of(name) > ROOM && lattice != Lattice::FlatHexes);
            canvas.centre(column - spare, row - 1, ROOM + 2 * spare, name);
            let ground = self.terrain(cell).filter(|terrain| Some(terrain) != usual.as_ref());
            let shown = self.shown_values(cell).collect::<Vec<_>>().join(" ");
            let ground = ground.filter(|terrain| shown.is_empty() || width_of(terrain) + width_of(&shown) <= ROOM + 1);
            let ground = format!("{} {shown}", ground.unwrap_or_default());
            canvas.centre(column - 1, row + 1, ROOM + 2, ground.trim());
        }
        canvas.lines()
    }

    /// The terrain of most cells, which is left unwritten.
    fn usual_terrain(&self) -> Option<String> {
        let mut counts: IndexMap<Option<String>, usize> = IndexMap::new();
        self.board.handles().for_each(|cell| *counts.entry(self.terrain(cell)).or_default() += 1);
        counts.into_iter().find(|(_, count)| 2 * count > self.board.cells.len())?.0
    }

    /// What the cells have no room for: their values and cards, and the terrain under no name.
    fn notes(&self, cells: &[Cell]) -> Vec<String> {
        let usual = self.usual_terrain().map(|terrain| format!("Unmarked ground is {terrain}."));
        let noted = cells.iter().filter_map(|cell| {
            let about = self.belongings(*cell).join(", ");
            (!about.is_empty()).then(|| format!("{} {about}", self.boards.short_name(*cell)))
        });
        let noted = Some(noted.collect::<Vec<_>>().join("; ")).filter(|notes| !notes.is_empty());
        usual.into_iter().chain(noted.map(|notes| self.style.hang("  ", &notes))).collect()
    }
}

fn feature_mark(feature: usize) -> char {
    FEATURE_MARKS[feature % FEATURE_MARKS.len()]
}
