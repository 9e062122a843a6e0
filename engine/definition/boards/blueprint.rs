//! One board as it is declared, with its cells numbered from 0. A board for each seat is made from one blueprint.

use indexmap::{IndexMap, IndexSet};
use smol_str::SmolStr;

use super::{Headings, Layout, MOST_CELLS, Spot};
use crate::files::{DataNode, DataReader, DataTable, SourceSpan, keys, suggest};
use crate::value::Value;

#[derive(Default)]
pub(super) struct Blueprint {
    pub layout: Layout,
    pub grows: bool,
    /// Each cell's name, and its centre.
    pub cells: IndexMap<SmolStr, (f64, f64)>,
    pub outlines: Vec<Vec<(f64, f64)>>,
    /// Empty unless it is of squares or hexes.
    pub spots: IndexMap<Spot, Headings>,
    pub links: IndexMap<String, Vec<Option<usize>>>,
    pub fields: IndexMap<String, Vec<Value>>,
    /// By cell, for those that have any.
    pub labels: IndexMap<usize, String>,
    beside: IndexMap<usize, IndexSet<usize>>,
    /// Pairs of opposite links.
    pub axes: Vec<(&'static str, &'static str)>,
    /// For each feature, the pairs of cells that it lies between.
    pub edges: IndexMap<String, Vec<(usize, usize)>>,
    pub regions: IndexMap<String, Vec<usize>>,
}

impl Blueprint {
    pub fn set_link(&mut self, name: &str, from: usize, to: Option<usize>) {
        put(&mut self.links, name, from, to);
    }

    pub fn set_field(&mut self, name: &str, cell: usize, value: Value) {
        put(&mut self.fields, name, cell, value);
    }

    pub fn name(&self, cell: usize) -> &str {
        self.cells.get_index(cell).map_or("", |(name, _)| name)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let mut spellings = super::spellings(name).into_iter().take(if self.spots.is_empty() { 1 } else { usize::MAX });
        spellings.find_map(|name| self.cells.get_index_of(name.as_str()))
    }

    pub fn require(&self, reader: &DataReader, name: &str, span: SourceSpan) -> Option<usize> {
        self.find(name)
            .or_else(|| reader.error(span, format!("there is no cell `{name}`"), suggest(name, self.cells.keys())))
    }

    /// The cells beside one, each once. On squares and hexes they come clockwise.
    pub fn neighbours(&self, cell: usize) -> Vec<usize> {
        let mut neighbours = Vec::new();
        let mut add = |link: &Vec<Option<usize>>| {
            neighbours.extend(link[cell].filter(|other| *other != cell && !neighbours.contains(other)));
        };
        match self.layout {
            Layout::Tiled(lattice) => lattice.ways_to_neighbours().iter().for_each(|way| add(&self.links[way.0])),
            _ => self.links.values().for_each(add),
        }
        let beside = self.beside.get(&cell).into_iter().flatten().copied();
        let more: Vec<usize> = beside.filter(|other| *other != cell && !neighbours.contains(other)).collect();
        neighbours.extend(more);
        neighbours
    }

    /// Cells given one by one: new ones, or more links and fields for those that are laid already.
    pub fn read_cells(&mut self, reader: &DataReader, section: Option<&DataNode>, board: SourceSpan) {
        let listed: Vec<_> =
            reader.entries(section).map(|(name, node)| (name, reader.table(node, &keys("cell")))).collect();
        for (name, table) in &listed {
            if self.find(name).is_some() {
                continue;
            }
            reader.check_id(name, table.node.key);
            if self.layout != Layout::Free || self.cells.len() >= MOST_CELLS {
                let message = format!("this board has no room for a cell `{name}`");
                reader.complain(table.node.key, message, suggest(name, self.cells.keys()));
                // The rest are still read, or scripts would be blamed for the fields that they give.
                if self.layout == Layout::Free { return } else { break }
            }
            // A drawing program gives fractions of a pixel.
            let fraction = |key| table.get(key)?.text()?.parse().ok().filter(|number: &f64| number.abs() <= 10_000.0);
            let coordinate = |key| fraction(key).or_else(|| Some(table.formula(key, -10_000..=10_000)? as f64));
            self.cells.insert(
                (*name).into(),
                (coordinate("x").unwrap_or(self.cells.len() as f64), coordinate("y").unwrap_or(0.0)),
            );
        }
        let own = |key| {
            listed.iter().flat_map(move |(_, table)| table.get(key)).flat_map(DataNode::entries).map(|(name, _)| name)
        };
        let columns = own("links").chain(own("fields")).collect::<std::collections::BTreeSet<_>>().len();
        if !reader.has_room(columns * self.cells.len(), "cell fields and links", board) {
            return;
        }
        for (name, table) in listed {
            let Some(cell) = self.find(name) else { continue };
            for (link, node) in reader.entries(table.get("links")) {
                reader.check_property_name(link, node.key);
                self.set_link(link, cell, reader.find(node, "cell", self.cells.keys()));
            }
            for (field, node) in reader.entries(table.get("fields")) {
                reader.check_property_name(field, node.key);
                self.set_field(field, cell, reader.value(node));
            }
            if let Some(label) = table.get("label").and_then(|node| reader.word(node)) {
                self.set_field("label", cell, Value::text(&label));
                self.labels.insert(cell, label);
            }
            self.read_beside(reader, table, cell);
        }
    }

    fn read_beside(&mut self, reader: &DataReader, table: DataTable, cell: usize) {
        if self.layout != Layout::Free {
            return table.forbid(&["beside"], "squares, hexes and tracks have their neighbours: give it a link");
        }
        for node in table.items("beside") {
            // A sheet lists them in one cell.
            let names = reader.word(node).unwrap_or_default();
            for name in names.split([',', ';']).map(str::trim).filter(|name| !name.is_empty()) {
                if let Some(other) = self.require(reader, name, node.span) {
                    self.beside.entry(cell).or_default().insert(other);
                    self.beside.entry(other).or_default().insert(cell);
                }
            }
        }
    }
}

fn put<T: Default>(columns: &mut IndexMap<String, Vec<T>>, name: &str, cell: usize, value: T) {
    let place = columns.get_index_of(name).unwrap_or_else(|| columns.insert_full(name.to_owned(), Vec::new()).0);
    let column = &mut columns[place];
    column.resize_with(column.len().max(cell + 1), T::default);
    column[cell] = value;
}
