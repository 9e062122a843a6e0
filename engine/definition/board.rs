//! A board: cells with named links, fixed fields and a place in the drawing.

use indexmap::IndexMap;
use smol_str::SmolStr;

use super::cards::read_stand_in;
use super::track::lay_track;
use crate::files::{Node, Reader, Span, Table, column_letters, keys, suggest};
use crate::value::{Cell, Value};

pub(super) const MOST_CELLS: usize = 20_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Layout {
    #[default]
    Free,
    Grid {
        columns: usize,
    },
    Track {
        lanes: usize,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Board {
    pub layout: Layout,
    /// Each cell's name, and its centre in cell widths with y downward.
    pub cells: IndexMap<SmolStr, (f64, f64)>,
    /// On a track, each cell's corners: along its inner edge, then back along its outer one.
    pub outlines: Vec<Vec<(f64, f64)>>,
    /// For each link, where it leads from each cell.
    pub links: IndexMap<String, Vec<Option<Cell>>>,
    /// For each field, its value in each cell.
    pub fields: IndexMap<String, Vec<Value>>,
    /// Pairs of opposite links, along which lines run.
    pub axes: Vec<(usize, usize)>,
    /// Fields that the drawing shows.
    pub shown: Vec<usize>,
    pub stand_in: bool,
    pub key: Span,
}

impl Board {
    pub(super) fn read(reader: &Reader, node: &Node) -> Self {
        let table = reader.table(node, &keys("board"));
        let mut board = Self { stand_in: read_stand_in(table).unwrap_or(false), key: node.key, ..Self::default() };
        if let Some(grid) = table.get("grid") {
            table.forbid(&["track"], "a board is a grid or a track, not both");
            board.lay_grid(reader, reader.table(grid, &keys("grid")));
        } else if let Some(track) = table.get("track") {
            lay_track(&mut board, reader, track);
        }
        board.read_cells(reader, table.get("cells"));
        let count = board.cells.len();
        board.links.values_mut().for_each(|link| link.resize(count, None));
        board.fields.values_mut().for_each(|field| field.resize(count, Value::Nothing));
        board.shown = table
            .items("shown")
            .iter()
            .filter_map(|field| reader.find(field, "cell field", board.fields.keys()))
            .collect();
        board
    }

    pub(super) fn set_link(&mut self, name: &str, from: usize, to: Option<usize>) {
        put(&mut self.links, name, from, to.map(Cell::at));
    }

    pub(super) fn set_field(&mut self, name: &str, cell: usize, value: Value) {
        put(&mut self.fields, name, cell, value);
    }

    /// Cells are named as on a chessboard, `a1` at the bottom left, and listed row by row from there.
    fn lay_grid(&mut self, reader: &Reader, table: Table) {
        let size = |key| table.require(key, "8").and_then(|node| reader.formula(node, 1..=140)).unwrap_or(1);
        let (rows, columns) = (size("rows"), size("columns"));
        self.layout = Layout::Grid { columns: columns as usize };
        self.axes = vec![(0, 1), (2, 3), (4, 5), (6, 7)];
        let directions = [
            ("north", 0, 1),
            ("south", 0, -1),
            ("east", 1, 0),
            ("west", -1, 0),
            ("north_east", 1, 1),
            ("south_west", -1, -1),
            ("north_west", -1, 1),
            ("south_east", 1, -1),
        ];
        for (cell, (row, column)) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))).enumerate()
        {
            self.cells.insert(
                format!("{}{}", column_letters(column as usize), row + 1).into(),
                (column as f64, (rows - 1 - row) as f64),
            );
            self.set_field("row", cell, Value::Number(row + 1));
            self.set_field("column", cell, Value::Number(column + 1));
            for (name, across, up) in directions {
                let (column, row) = (column + across, row + up);
                self.set_link(
                    name,
                    cell,
                    ((0..rows).contains(&row) && (0..columns).contains(&column))
                        .then_some((row * columns + column) as usize),
                );
            }
        }
    }

    /// Cells given one by one: new ones, or more links and fields for those of a grid or track.
    fn read_cells(&mut self, reader: &Reader, section: Option<&Node>) {
        let listed: Vec<_> =
            reader.entries(section).map(|(name, node)| (name, reader.table(node, &keys("cell")))).collect();
        for (name, table) in &listed {
            if self.cells.contains_key(*name) {
                continue;
            }
            reader.check_id(name, table.node.key);
            if self.layout != Layout::Free || self.cells.len() >= MOST_CELLS {
                return reader.complain(
                    table.node.key,
                    format!("this board has no room for a cell `{name}`"),
                    suggest(name, self.cells.keys()),
                );
            }
            let coordinate = |key| table.formula(key, -10_000..=10_000).map(|number| number as f64);
            self.cells.insert(
                (*name).into(),
                (coordinate("x").unwrap_or(self.cells.len() as f64), coordinate("y").unwrap_or(0.0)),
            );
        }
        let own = |key| {
            listed.iter().flat_map(move |(_, table)| table.get(key)).flat_map(Node::entries).map(|(name, _)| name)
        };
        let columns = own("links").chain(own("fields")).collect::<std::collections::BTreeSet<_>>().len();
        if !reader.has_room(columns * self.cells.len(), "cell fields and links", self.key) {
            return;
        }
        for (name, table) in listed {
            let cell = self.cells.get_index_of(name).expect("added above");
            for (link, node) in reader.entries(table.get("links")) {
                reader.check_property_name(link, node.key);
                self.set_link(link, cell, reader.find(node, "cell", self.cells.keys()));
            }
            for (field, node) in reader.entries(table.get("fields")) {
                reader.check_property_name(field, node.key);
                self.set_field(field, cell, reader.value(node));
            }
        }
    }

    pub fn name(&self, cell: Cell) -> &SmolStr {
        self.cells.get_index(cell.index()).expect("a handle names a cell").0
    }

    pub fn handles(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.cells.len()).map(Cell::at)
    }
}

fn put<T: Default>(columns: &mut IndexMap<String, Vec<T>>, name: &str, cell: usize, value: T) {
    let place = columns.get_index_of(name).unwrap_or_else(|| columns.insert_full(name.to_owned(), Vec::new()).0);
    let column = &mut columns[place];
    column.resize_with(column.len().max(cell + 1), T::default);
    column[cell] = value;
}
