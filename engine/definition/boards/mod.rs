//! A game's boards. Their cells are numbered as one list, with named links, fixed fields and a place in the drawing.

mod blueprint;
mod lattice;
mod marks;
mod read;
mod terrain;
mod tiling;
mod track;

use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use smallvec::SmallVec;
use smol_str::SmolStr;

pub(crate) use self::lattice::{COMPASS, Lattice, Spot};
pub(crate) use self::terrain::TERRAIN;
use super::seen_by::SeenBy;
use crate::files::SourceSpan;
use crate::value::{Cell, Seat, Value};

/// On all the boards together.
const MOST_CELLS: usize = 20_000;
/// The length of every section in a cell's `back` and `front`, by which cells of different lanes compare.
pub(crate) const SECTION_LENGTH: i64 = 1_000_000;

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
    pub key: SourceSpan,
}

#[derive(Debug, Default)]
pub(crate) struct Boards {
    pub list: Vec<Board>,
    /// Each cell's stable name, and its centre on its own board, in cell widths with y downward.
    pub cells: IndexMap<SmolStr, (f64, f64)>,
    /// What players call the cells that say.
    pub labels: IndexMap<Cell, String>,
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
    pub key: SourceSpan,
}

impl Boards {
    pub fn name(&self, cell: Cell) -> &SmolStr {
        self.cells.get_index(cell.index()).expect("a handle names a cell").0
    }

    /// Its name on its own board.
    pub fn short_name(&self, cell: Cell) -> &str {
        &self.name(cell)[self.of(cell).prefix.len()..]
    }

    /// Each way in which a file may write a cell, in lower case, with the cell and what players read. One that could
    /// mean two cells is left out.
    pub(super) fn by_spelling(&self) -> IndexMap<String, (Cell, String)> {
        let mut all = IndexMap::<String, Option<Cell>>::new();
        let words = |cell: Cell| self.labels.get(&cell).map_or(self.short_name(cell), String::as_str);
        for cell in self.handles() {
            for spelling in [self.name(cell).as_str(), self.short_name(cell), words(cell)] {
                let meant = all.entry(spelling.to_lowercase()).or_insert(Some(cell));
                *meant = meant.filter(|other| *other == cell);
            }
        }
        all.into_iter().filter_map(|(spelling, cell)| Some((spelling, (cell?, words(cell?).to_owned())))).collect()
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
