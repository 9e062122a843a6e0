//! Reads a game's boards, and numbers their cells as one list.

use super::blueprint::Blueprint;
use super::marks::{read_edges, read_regions};
use super::tiling::lay_tiling;
use super::track::lay_track;
use super::{Board, Boards, COMPASS, Layout, MOST_CELLS};
use crate::definition::SeenBy;
use crate::definition::cards::read_stand_in;
use crate::files::{DataNode, DataReader, DataTable, keys};
use crate::value::{Cell, Seat, Value};
use indexmap::IndexMap;
use smol_str::format_smolstr;
use std::ops::Range;

/// The name of the one under `[board]`.
const PLAIN_BOARD: &str = "board";

impl Boards {
    pub(in crate::definition) fn read(reader: &DataReader, root: &DataNode, players: usize) -> Self {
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

    fn read_one(&mut self, reader: &DataReader, name: &str, table: DataTable, players: usize) {
        let (blueprint, key) = (Blueprint::read(reader, table), table.node.key);
        let is_personal = table.one_of("per", &[("table", false), ("seat", true)]).unwrap_or(false);
        let seen_by = SeenBy::read(reader, table, "seen_by").unwrap_or(SeenBy::All);
        if seen_by.needs_owner() && !is_personal {
            reader.complain(key, format!("the board `{name}` has no owner to be seen by"), "add `per = \"seat\"`");
        }
        let owners: Vec<_> = if is_personal { (0..players).map(Seat::at).map(Some).collect() } else { vec![None] };
        let cells = self.cells.len() + owners.len() * blueprint.cells.len();
        if cells > MOST_CELLS {
            let message = format!("this makes {cells} cells in all, and the most is {MOST_CELLS}");
            return reader.complain(key, message, "make the board smaller; each seat's counts");
        }
        let columns = self.links.len() + self.fields.len() + blueprint.links.len() + blueprint.fields.len();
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
                layout: blueprint.layout,
                grows: blueprint.grows,
                cells: self.cells.len()..self.cells.len() + blueprint.cells.len(),
                spots: blueprint.spots.clone(),
                prefix: owner.map_or_else(String::new, |seat| format!("seat{}.", seat.0)) + own_name.as_str(),
                key,
            };
            self.add(&blueprint, board);
        }
        self.has_maps |= table.get("map").is_some();
        self.stand_in |= read_stand_in(table).unwrap_or(false);
        let shown =
            table.items("shown").iter().filter_map(|field| reader.find(field, "cell field", self.fields.keys()));
        self.shown.extend(shown);
        self.facing.extend(table.items("facing").iter().filter_map(|way| reader.find(way, "direction", COMPASS)));
    }

    fn add(&mut self, blueprint: &Blueprint, board: Board) {
        let Range { start, end } = board.cells;
        let cell = |own: usize| Cell::at(start + own);
        self.cells.extend(blueprint.cells.iter().map(|(name, at)| (format_smolstr!("{}{name}", board.prefix), *at)));
        self.labels.extend(blueprint.labels.iter().map(|(own, label)| (cell(*own), label.clone())));
        self.board_of.resize(end, self.list.len());
        self.outlines.extend_from_slice(&blueprint.outlines);
        self.neighbours
            .extend((0..blueprint.cells.len()).map(|own| blueprint.neighbours(own).into_iter().map(cell).collect()));
        append(&mut self.links, &blueprint.links, start..end, |to| to.map(cell));
        append(&mut self.fields, &blueprint.fields, start..end, Value::clone);
        for (forth, back) in &blueprint.axes {
            let axis = self.links.get_index_of(*forth).zip(self.links.get_index_of(*back));
            self.axes.extend(
                axis.filter(|(forth, back)| !self.axes.iter().any(|own| [own.0, own.1].contains(forth.min(back)))),
            );
        }
        self.edges.resize(end, Vec::new());
        for (name, pairs) in &blueprint.edges {
            let (feature, _) = self.features.insert_full(name.clone());
            for (from, to) in pairs.iter().flat_map(|(one, other)| [(*one, *other), (*other, *one)]) {
                let edges = &mut self.edges[start + from];
                edges.extend(Some((cell(to), feature)).filter(|edge| !edges.contains(edge)));
            }
        }
        for (name, cells) in &blueprint.regions {
            self.regions.entry(name.clone()).or_default().extend(cells.iter().copied().map(cell));
        }
        self.list.push(board);
    }
}

impl Blueprint {
    fn read(reader: &DataReader, table: DataTable) -> Self {
        let mut blueprint = Self::default();
        let kinds = ["grid", "hexes", "track"];
        let given = kinds.iter().enumerate().find_map(|(place, kind)| Some((place, *kind, table.get(kind)?)));
        if let Some((place, kind, node)) = given {
            table.forbid(&kinds[place + 1..], "a board is a grid, hexes or a track, and only one of them");
            match kind {
                "track" => lay_track(&mut blueprint, reader, node),
                _ => lay_tiling(&mut blueprint, reader, table, kind, node),
            }
        }
        if !matches!(blueprint.layout, Layout::Tiled(_)) {
            table.forbid(&["map", "legend"], "a map needs `grid = {}` or `hexes = {}` beside it");
        }
        blueprint.read_cells(reader, table.get("cells"), table.node.key);
        let count = blueprint.cells.len();
        blueprint.links.values_mut().for_each(|link| link.resize(count, None));
        blueprint.fields.values_mut().for_each(|field| field.resize(count, Value::Nothing));
        blueprint.outlines.resize(count, Vec::new());
        read_edges(&mut blueprint, reader, table.get("edges"));
        read_regions(&mut blueprint, reader, table.get("regions"));
        blueprint
    }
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
