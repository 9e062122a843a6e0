//! Lays out a board of squares or of hexes.

use smol_str::{SmolStr, format_smolstr};

use super::blueprint::Blueprint;
use super::lattice::{Lattice, Spot};
use super::terrain::TerrainMap;
use super::{Headings, Layout};
use crate::files::{DataNode, DataReader, DataTable, column_letters, keys};
use crate::value::Value;

const LONGEST_SIDE: i64 = 140;

#[derive(Clone, Copy, PartialEq)]
enum Outline {
    Rectangle,
    Rhombus,
    Hexagon,
}

#[derive(Clone, Copy, PartialEq)]
enum Numbering {
    Letters,
    Digits,
    /// By the way from the middle.
    Compass,
}

/// Rows and columns count from 0 at the top left.
struct Tiling {
    lattice: Lattice,
    outline: Outline,
    numbering: Numbering,
    /// In a rectangle of hexes, the first row or column is among those that are shifted.
    shifts_first: bool,
    rows: i64,
    columns: i64,
}

/// `kind` is `grid` or `hexes`, and `board` the table that has it.
pub(super) fn lay_tiling(
    blueprint: &mut Blueprint,
    reader: &DataReader,
    board: DataTable,
    kind: &str,
    node: &DataNode,
) {
    let picture = TerrainMap::read(reader, board);
    let tiling = Tiling::read(reader, reader.table(node, &keys(kind)), kind == "hexes", picture.as_ref());
    (blueprint.layout, blueprint.grows) = (Layout::Tiled(tiling.lattice), tiling.numbering == Numbering::Compass);
    let lengths: Vec<usize> = (0..tiling.rows).map(|row| tiling.columns_of(row).count()).collect();
    let picture = picture.filter(|picture| picture.fits(reader, &lengths));
    for row in tiling.rows_in_order() {
        for (place, column) in tiling.columns_of(row).enumerate() {
            let fields = picture.as_ref().map_or(Some(&[][..]), |picture| picture.fields_at(row as usize, place));
            if let Some(fields) = fields {
                tiling.add_cell(blueprint, row, column, fields);
            }
        }
    }
    add_links(blueprint, tiling.lattice);
}

impl Tiling {
    fn read(reader: &DataReader, table: DataTable, is_hexes: bool, picture: Option<&TerrainMap>) -> Self {
        let styles = [("pointy", Lattice::PointyHexes), ("flat", Lattice::FlatHexes)];
        let outlines =
            [("rectangle", Outline::Rectangle), ("rhombus", Outline::Rhombus), ("hexagon", Outline::Hexagon)];
        let numberings = [("a1", Numbering::Letters), ("0101", Numbering::Digits)];
        let mut tiling = Self {
            lattice: match is_hexes {
                true => table.one_of("style", &styles).unwrap_or(Lattice::PointyHexes),
                false => Lattice::Squares { has_diagonals: table.is("diagonals") },
            },
            outline: table.one_of("shape", &outlines).unwrap_or(Outline::Rectangle),
            numbering: table.one_of("numbering", &numberings).unwrap_or(Numbering::Letters),
            shifts_first: table.one_of("shifted", &[("even", false), ("odd", true)]).unwrap_or(false),
            rows: 1,
            columns: 1,
        };
        let size = |key, drawn: Option<usize>, most| match drawn.filter(|_| table.get(key).is_none()) {
            Some(drawn) => (drawn as i64).clamp(1, most),
            None => table.require(key, "8").and_then(|node| reader.formula(node, 1..=most)).unwrap_or(1),
        };
        (tiling.rows, tiling.columns) = if table.get("grows").is_some() {
            table.forbid(&["rows", "columns", "side", "shape", "numbering"], "a board that grows has no set outline");
            tiling.numbering = Numbering::Compass;
            [2 * size("grows", None, LONGEST_SIDE / 2) + 1; 2].into()
        } else if tiling.outline == Outline::Hexagon {
            table.forbid(&["rows", "columns"], "a hexagon's size is its `side`");
            [2 * size("side", picture.map(|picture| picture.height().div_ceil(2)), LONGEST_SIDE / 2) - 1; 2].into()
        } else {
            table.forbid(&["side"], "it is for `shape = \"hexagon\"`");
            let rows = size("rows", picture.map(TerrainMap::height), LONGEST_SIDE);
            (rows, size("columns", picture.map(TerrainMap::width), LONGEST_SIDE))
        };
        if tiling.outline != Outline::Rectangle {
            table.forbid(&["shifted"], "it is for a rectangle");
        }
        tiling
    }

    /// A chessboard's cells are listed from the bottom.
    fn rows_in_order(&self) -> Vec<i64> {
        if self.lattice.is_hexes() { (0..self.rows).collect() } else { (0..self.rows).rev().collect() }
    }

    /// A hexagon is a rhombus without its sharp corners.
    fn columns_of(&self, row: i64) -> std::ops::Range<i64> {
        let middle = self.rows / 2;
        match self.outline {
            Outline::Hexagon => (middle - row).max(0)..self.columns.min(self.columns + middle - row),
            _ => 0..self.columns,
        }
    }

    fn spot(&self, row: i64, column: i64) -> Spot {
        let shift = |line: i64| match self.outline {
            Outline::Rectangle => (line + i64::from(self.shifts_first)) % 2,
            _ => line,
        };
        match self.lattice {
            Lattice::Squares { .. } => Spot { x: column, y: row },
            Lattice::PointyHexes => Spot { x: 2 * column + shift(row), y: row },
            Lattice::FlatHexes => Spot { x: column, y: 2 * row + shift(column) },
        }
    }

    /// The numbers that scripts and players know a row and a column by.
    fn numbers(&self, row: i64, column: i64) -> (i64, i64) {
        match self.numbering {
            Numbering::Compass => (self.rows / 2 - row, column - self.columns / 2),
            _ if self.lattice.is_hexes() => (row + 1, column + 1),
            _ => (self.rows - row, column + 1),
        }
    }

    /// The parts of a cell's name that tell its row and its column.
    fn headings(&self, row: i64, column: i64) -> (SmolStr, SmolStr) {
        let (row, column) = self.numbers(row, column);
        let way = |steps: i64, on: char, back: char| match steps {
            0 => SmolStr::default(),
            1.. => format_smolstr!("{on}{steps}"),
            _ => format_smolstr!("{back}{}", -steps),
        };
        let digits = if self.rows.max(self.columns) > 99 { 3 } else { 2 };
        match self.numbering {
            Numbering::Letters => (format_smolstr!("{row}"), column_letters(column as usize - 1).into()),
            Numbering::Digits => (format_smolstr!("{row:0digits$}"), format_smolstr!("{column:0digits$}")),
            Numbering::Compass => (way(row, 'n', 's'), way(column, 'e', 'w')),
        }
    }

    fn add_cell(&self, blueprint: &mut Blueprint, row: i64, column: i64, fields: &[(String, Value)]) {
        let (cell, spot, (row_heading, column_heading)) =
            (blueprint.cells.len(), self.spot(row, column), self.headings(row, column));
        let headings = Headings { row: row_heading, column: column_heading };
        let name = match self.numbering {
            Numbering::Compass if headings.row.is_empty() && headings.column.is_empty() => "centre".into(),
            Numbering::Compass => format_smolstr!("{}{}", headings.row, headings.column),
            _ => format_smolstr!("{}{}", headings.column, headings.row),
        };
        blueprint.cells.insert(name, self.lattice.centre(spot));
        blueprint.outlines.push(self.lattice.outline(spot));
        blueprint.spots.insert(spot, headings);
        let (row_number, column_number) = self.numbers(row, column);
        blueprint.set_field("row", cell, Value::Number(row_number));
        blueprint.set_field("column", cell, Value::Number(column_number));
        fields.iter().for_each(|(name, value)| blueprint.set_field(name, cell, value.clone()));
        let columns = self.columns_of(row);
        let sides = [
            ("top", row == 0),
            ("bottom", row == self.rows - 1),
            ("left", column == columns.start),
            ("right", column == columns.end - 1),
        ];
        for (side, is_on_it) in sides {
            blueprint.regions.entry(side.into()).or_default().extend(is_on_it.then_some(cell));
        }
    }
}

fn add_links(blueprint: &mut Blueprint, lattice: Lattice) {
    let ways = lattice.links();
    let (forth, back) = ways.split_at(ways.len() / 2);
    blueprint.axes = forth.iter().zip(back).map(|(forth, back)| (forth.0, back.0)).collect();
    for way in ways {
        for cell in 0..blueprint.cells.len() {
            let spot = blueprint.spots.get_index(cell).map(|(spot, _)| spot.along(*way));
            blueprint.set_link(way.0, cell, spot.and_then(|spot| blueprint.spots.get_index_of(&spot)));
        }
    }
}
