//! A game's boards. Their cells are numbered as one list, with named links, fixed fields and a place in the drawing.

mod lattice;
mod marks;
mod plan;
mod terrain;
mod tiling;
mod track;

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use smallvec::SmallVec;
use smol_str::{SmolStr, format_smolstr};

pub(crate) use self::lattice::{COMPASS, Lattice, Spot};
use self::plan::Plan;
pub(crate) use self::terrain::TERRAIN;
pub(crate) use self::track::SECTION_LENGTH;
use super::cards::read_stand_in;
use super::sight::SeenBy;
use crate::files::{Node, Reader, Span, Table, keys};
use crate::value::{Cell, Seat, Value};

/// On all the boards together.
const MOST_CELLS: usize = 20_000;
/// The name of the one under `[board]`.
const PLAIN_BOARD: &str = "board";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Layout {
    #[default]
    Free,
    Tiled(Lattice),
    Track {
        lanes: usize,
    },
}

/// The parts of a cell's name, as they stand at the edge of a drawing.
#[derive(Debug, Clone)]
pub(crate) struct Headings {
    pub row: SmolStr,
    pub column: SmolStr,
}

/// One board on the table. Those of one name, one for each seat, follow each other.
#[derive(Debug)]
pub(crate) struct Board {
    pub name: String,
    pub label: String,
    pub owner: Option<Seat>,
    pub seen_by: SeenBy,
    pub layout: Layout,
    pub grows: bool,
    pub cells: Range<usize>,
    /// One for each of its cells, if it is of squares or hexes.
    pub spots: IndexMap<Spot, Headings>,
    /// What the stable names of its cells start with.
    pub prefix: String,
    pub key: Span,
}

#[derive(Debug, Default)]
pub(crate) struct Boards {
    pub list: Vec<Board>,
    /// Each cell's stable name, and its centre on its own board, in cell widths with y downward.
    pub cells: IndexMap<SmolStr, (f64, f64)>,
    /// By cell, its board's place in the list.
    board_of: Vec<usize>,
    /// By cell, its corners; none for a square. On a track they run along its inner edge, and back along its outer one.
    pub outlines: Vec<Vec<(f64, f64)>>,
    pub neighbours: Vec<SmallVec<[Cell; 6]>>,
    /// For each link, where it leads from each cell.
    pub links: IndexMap<String, Vec<Option<Cell>>>,
    /// For each field, its value in each cell.
    pub fields: IndexMap<String, Vec<Value>>,
    /// Pairs of opposite links, along which lines run.
    pub axes: Vec<(usize, usize)>,
    /// What can lie on an edge.
    pub features: IndexSet<String>,
    /// By cell, each feature on its edges, with the cell on the other side.
    pub edges: Vec<Vec<(Cell, usize)>>,
    /// Each one's cells, in order.
    pub regions: IndexMap<String, Vec<Cell>>,
    /// By seat, the point of the compass that it faces; empty unless a board says.
    pub facing: Vec<usize>,
    /// Fields that the drawing shows.
    pub shown: IndexSet<usize>,
    pub has_secrets: bool,
    /// Some board's terrain is given as a picture.
    pub has_maps: bool,
    pub stand_in: bool,
    pub key: Span,
}

impl Boards {
    pub(super) fn read(reader: &Reader, root: &Node, players: usize) -> Self {
        let mut boards = Self::default();
        let plain = root.get("board").map(|node| (PLAIN_BOARD, node));
        for (name, node) in plain.into_iter().chain(reader.entries(root.get("boards"))) {
            if boards.list.iter().any(|board| board.name == name) {
                reader.complain(node.key, format!("there is a board called `{name}` already"), "choose another name");
            }
            reader.check_property_name(name, node.key);
            boards.key = if boards.list.is_empty() { node.key } else { boards.key };
            boards.read_one(reader, name, reader.table(node, &keys("board")), players);
        }
        boards.has_secrets = boards.list.iter().any(|board| board.seen_by != SeenBy::All);
        boards
    }

    fn read_one(&mut self, reader: &Reader, name: &str, table: Table, players: usize) {
        let (plan, key) = (Plan::read(reader, table), table.node.key);
        let is_personal = table.one_of("per", &[("table", false), ("seat", true)]).unwrap_or(false);
        let seen_by = SeenBy::read(reader, table, "seen_by").unwrap_or(SeenBy::All);
        if seen_by.needs_owner() && !is_personal {
            reader.complain(key, format!("the board `{name}` has no owner to be seen by"), "add `per = \"seat\"`");
        }
        let owners: Vec<_> = if is_personal { (0..players).map(Seat::at).map(Some).collect() } else { vec![None] };
        let cells = self.cells.len() + owners.len() * plan.cells.len();
        if cells > MOST_CELLS {
            let message = format!("this makes {cells} cells in all, and the most is {MOST_CELLS}");
            return reader.complain(key, message, "make the board smaller; each seat's counts");
        }
        let columns = self.links.len() + self.fields.len() + plan.links.len() + plan.fields.len();
        if !self.list.is_empty() && !reader.has_room(columns * cells, "cell fields and links", key) {
            return;
        }
        for owner in owners {
            let own_name = if name == PLAIN_BOARD { String::new() } else { format!("{name}.") };
            let board = Board {
                name: name.to_owned(),
                label: table.label(name),
                owner,
                seen_by,
                layout: plan.layout,
                grows: plan.grows,
                cells: self.cells.len()..self.cells.len() + plan.cells.len(),
                spots: plan.spots.clone(),
                prefix: owner.map_or_else(String::new, |seat| format!("seat{}.", seat.0)) + own_name.as_str(),
                key,
            };
            self.add(&plan, board);
        }
        self.has_maps |= table.get("map").is_some();
        self.stand_in |= read_stand_in(table).unwrap_or(false);
        let shown =
            table.items("shown").iter().filter_map(|field| reader.find(field, "cell field", self.fields.keys()));
        self.shown.extend(shown);
        self.facing.extend(table.items("facing").iter().filter_map(|way| reader.find(way, "direction", COMPASS)));
    }

    fn add(&mut self, plan: &Plan, board: Board) {
        let Range { start, end } = board.cells;
        let cell = |own: usize| Cell::at(start + own);
        self.cells.extend(plan.cells.iter().map(|(name, at)| (format_smolstr!("{}{name}", board.prefix), *at)));
        self.board_of.resize(end, self.list.len());
        self.outlines.extend_from_slice(&plan.outlines);
        self.neighbours.extend((0..plan.cells.len()).map(|own| plan.neighbours(own).into_iter().map(cell).collect()));
        append(&mut self.links, &plan.links, start..end, |to| to.map(cell));
        append(&mut self.fields, &plan.fields, start..end, Value::clone);
        for (forth, back) in &plan.axes {
            let axis = self.links.get_index_of(*forth).zip(self.links.get_index_of(*back));
            self.axes.extend(
                axis.filter(|(forth, back)| !self.axes.iter().any(|own| [own.0, own.1].contains(forth.min(back)))),
            );
        }
        self.edges.resize(end, Vec::new());
        for (name, pairs) in &plan.edges {
            let (feature, _) = self.features.insert_full(name.clone());
            for (from, to) in pairs.iter().flat_map(|(one, other)| [(*one, *other), (*other, *one)]) {
                let edges = &mut self.edges[start + from];
                edges.extend(Some((cell(to), feature)).filter(|edge| !edges.contains(edge)));
            }
        }
        for (name, cells) in &plan.regions {
            self.regions.entry(name.clone()).or_default().extend(cells.iter().copied().map(cell));
        }
        self.list.push(board);
    }

    pub fn name(&self, cell: Cell) -> &SmolStr {
        self.cells.get_index(cell.index()).expect("a handle names a cell").0
    }

    /// Its name on its own board.
    pub fn short_name(&self, cell: Cell) -> &str {
        &self.name(cell)[self.of(cell).prefix.len()..]
    }

    pub fn handles(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.cells.len()).map(Cell::at)
    }

    #[inline]
    pub fn place_of(&self, cell: Cell) -> usize {
        self.board_of[cell.index()]
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> &Board {
        &self.list[self.place_of(cell)]
    }

    /// The cell of a board that has this short name.
    pub fn find_on(&self, board: &Board, name: &str) -> Option<Cell> {
        let find = |name: String| self.cells.get_index_of(format!("{}{name}", board.prefix).as_str());
        spellings(name).into_iter().find_map(find).filter(|cell| board.cells.contains(cell)).map(Cell::at)
    }

    /// A cell as a file names it for a seat's piece: in full, or as much as tells it from the others that the seat can mean.
    pub(super) fn find_for(&self, owner: Option<Seat>, name: &str) -> Option<Cell> {
        let (board_name, short_name) = name.rsplit_once('.').map_or((None, name), |(board, cell)| (Some(board), cell));
        let is_meant = |board: &&Board| {
            (board.owner.is_none() || board.owner == owner) && board_name.is_none_or(|name| name == board.name)
        };
        let mut found = self.list.iter().filter(is_meant).filter_map(|board| self.find_on(board, short_name));
        self.cells.get_index_of(name).map(Cell::at).or_else(|| found.next().filter(|_| found.next().is_none()))
    }

    #[inline]
    pub fn features_between(&self, from: Cell, to: Cell) -> impl Iterator<Item = usize> {
        self.edges[from.index()].iter().filter(move |(other, _)| *other == to).map(|(_, feature)| *feature)
    }
}

impl Board {
    pub fn handles(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.cells.clone().map(Cell::at)
    }

    pub fn lattice(&self) -> Option<Lattice> {
        if let Layout::Tiled(lattice) = self.layout { Some(lattice) } else { None }
    }

    /// Only for a cell of its own, on squares or hexes.
    pub fn spot(&self, cell: Cell) -> Spot {
        *self.spots.get_index(cell.index() - self.cells.start).expect("each cell has its spot").0
    }

    pub fn cell_at(&self, spot: Spot) -> Option<Cell> {
        self.spots.get_index_of(&spot).map(|own| Cell::at(self.cells.start + own))
    }

    /// Whether scripts list its cells by its name.
    pub fn is_named(&self) -> bool {
        !self.prefix.is_empty()
    }
}

/// What a typed name may stand for. A spreadsheet drops the nought of `0304`.
fn spellings(name: &str) -> [String; 4] {
    [name.to_owned(), name.to_lowercase(), format!("{name:0>4}"), format!("{name:0>6}")]
}

/// Adds one board's columns to those of all, and leaves blank the ones that it lacks.
fn append<T, U: Default + Clone>(
    all: &mut IndexMap<String, Vec<U>>,
    own: &IndexMap<String, Vec<T>>,
    cells: Range<usize>,
    convert: impl Fn(&T) -> U,
) {
    for (name, column) in own {
        let whole = all.entry(name.clone()).or_default();
        whole.resize(cells.start, U::default());
        whole.extend(column.iter().map(&convert));
    }
    all.values_mut().for_each(|whole| whole.resize(cells.end, U::default()));
}
