//! The boards of a scene. A number for a cell is its place in `cells`, and lengths are in cell widths.

use indexmap::IndexMap;
use serde::Serialize;

use super::overlay::{Overlay, box_around};
use crate::definition::{Board, Boards, Definition, Gallery, Lattice, Layout, Spot, TERRAIN, name_at};
use crate::value::{Cell, Class, Seat, Value};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Boards"))]
pub(crate) struct BoardsScene {
    /// That of the first board.
    layout: LayoutName,
    /// Cells hold cards.
    has_tiles: bool,
    cells: Vec<CellScene>,
    boards: Vec<BoardScene>,
    edges: Vec<Edge>,
    /// Those that have a colour.
    regions: IndexMap<String, Vec<usize>>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Layout"))]
enum LayoutName {
    Free,
    Grid,
    Hexes,
    Track,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Board"))]
struct BoardScene {
    name: String,
    label: String,
    owner: Option<usize>,
    layout: LayoutName,
    grows: bool,
    first: usize,
    count: usize,
    /// The bearing of each side of a cell, in degrees clockwise from straight up.
    sides: Vec<f64>,
    picture: Option<BoardPicture>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BoardPicture {
    /// Among the scene's pictures.
    place: usize,
    /// Left, top, width and height.
    area: [f64; 4],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Cell"))]
struct CellScene {
    name: String,
    short_name: String,
    /// Its field `label` or `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    label: Option<String>,
    at: [f64; 2],
    outline: Option<Vec<[f64; 2]>>,
    section: Option<String>,
    terrain: Option<String>,
    fields: IndexMap<String, String>,
    links: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Edge {
    feature: String,
    between: [usize; 2],
}

impl From<Layout> for LayoutName {
    fn from(layout: Layout) -> Self {
        match layout {
            Layout::Free => Self::Free,
            Layout::Tiled(lattice) if lattice.is_hexes() => Self::Hexes,
            Layout::Tiled(_) => Self::Grid,
            Layout::Track { .. } => Self::Track,
        }
    }
}

impl BoardsScene {
    pub fn of(game: &Definition, gallery: &Gallery) -> Self {
        let boards = &game.boards;
        let edges = boards.handles().flat_map(|cell| boards.edges[cell.index()].iter().map(move |edge| (cell, *edge)));
        let edges = edges.filter(|(cell, (other, _))| cell < other).map(|(cell, (other, feature))| Edge {
            feature: boards.features[feature].clone(),
            between: [cell.index(), other.index()],
        });
        let regions = boards.regions.iter().filter(|(name, _)| game.look.colours.contains_key(*name));
        let mut scene = Self {
            layout: boards.list.first().map(|board| board.layout).unwrap_or_default().into(),
            has_tiles: game.zones.kinds.values().any(|zone| zone.per == Class::Cell),
            cells: boards.handles().map(|cell| self::cell(boards, cell)).collect(),
            boards: boards.list.iter().map(board).collect(),
            edges: edges.collect(),
            regions: regions
                .map(|(name, cells)| (name.clone(), cells.iter().map(|cell| cell.index()).collect()))
                .collect(),
        };
        (0..boards.list.len()).for_each(|place| scene.lay_over_picture(game, gallery, place));
        scene
    }

    fn lay_over_picture(&mut self, game: &Definition, gallery: &Gallery, place: usize) {
        let (board, drawn) = (&game.boards.list[place], &mut self.boards[place]);
        let Some(map) = game.look.maps.get(&board.name).filter(|_| !board.cells.is_empty()) else { return };
        let picture = gallery.place(&map.picture);
        // Squares, hexes and tracks can do without it.
        if picture.is_none() && board.layout != Layout::Free {
            return;
        }
        let Overlay { area, cells } =
            Overlay::of(&game.boards, board, map, picture.map(|place| gallery.pictures[place].size));
        drawn.picture = picture.map(|place| BoardPicture { place, area });
        let Some(places) = cells else { return };
        (drawn.layout, drawn.sides) = (LayoutName::Free, Vec::new());
        for (cell, (at, corners)) in self.cells[board.cells.clone()].iter_mut().zip(places) {
            cell.at = rounded(at);
            cell.outline = (!corners.is_empty()).then(|| corners.into_iter().map(rounded).collect());
        }
    }

    /// Whether a board's picture says where its cells are, so that it has no scale of its own.
    pub fn is_map(&self, board: usize) -> bool {
        matches!(self.boards[board], BoardScene { layout: LayoutName::Free, picture: Some(_), .. })
    }

    /// What a cell is called where it is drawn. Only cells of one's own show labels.
    pub fn written_name(&self, cell: Cell) -> &str {
        let CellScene { label, short_name, .. } = &self.cells[cell.index()];
        let board = self.boards.iter().position(|board| cell.index() < board.first + board.count);
        let is_free = |board: usize| matches!(self.boards[board].layout, LayoutName::Free);
        label.as_ref().filter(|_| board.is_some_and(is_free)).unwrap_or(short_name)
    }

    /// All that is drawn of one board: left, top, width and height.
    pub fn extent(&self, board: usize) -> [f64; 4] {
        let BoardScene { first, count, picture, .. } = &self.boards[board];
        // A border is drawn outside its cells, unless they lie on a picture.
        let margin = if picture.is_some() { 0.0 } else { 0.16 };
        // On a map, a point has its name under it.
        let (aside, below) = if self.is_map(board) { (1.0, 0.8) } else { (0.5, 0.5) };
        let corners = |cell: &CellScene| {
            let [x, y] = cell.at;
            cell.outline.clone().unwrap_or_else(|| vec![[x - aside, y - 0.5], [x + aside, y + below]])
        };
        let of_picture = picture
            .iter()
            .flat_map(|BoardPicture { area: [x, y, width, height], .. }| [[*x, *y], [x + width, y + height]]);
        let points = self.cells[*first..first + count].iter().flat_map(corners).chain(of_picture);
        let [left, top, width, height] = box_around(points.map(|[x, y]| (x, y)));
        [left - margin, top - margin, width + 2.0 * margin, height + 2.0 * margin]
    }
}

fn rounded((x, y): (f64, f64)) -> [f64; 2] {
    [x, y].map(|number| (number * 100.0).round() / 100.0)
}

fn board(board: &Board) -> BoardScene {
    let bearings = |lattice: Lattice| {
        let centres = lattice.sides().iter().map(|side| lattice.centre(Spot::default().along(*side)));
        centres.map(|(x, y)| x.atan2(-y).to_degrees().rem_euclid(360.0).round()).collect::<Vec<_>>()
    };
    BoardScene {
        name: board.name.to_string(),
        label: board.label.clone(),
        owner: board.owner.map(Seat::index),
        layout: board.layout.into(),
        grows: board.grows,
        first: board.cells.start,
        count: board.cells.len(),
        sides: board.lattice().map(bearings).unwrap_or_default(),
        picture: None,
    }
}

fn cell(boards: &Boards, cell: Cell) -> CellScene {
    let (place, board) = (cell.index(), boards.of(cell));
    let field = |name: &str| {
        boards.fields.get(name).map(|values| &values[place]).filter(|value| !value.is_nothing()).map(Value::plain)
    };
    let shown = boards.shown.iter().map(|shown| name_at(&boards.fields, *shown));
    let is_free = board.layout == Layout::Free;
    let links = boards.links.get("ahead").filter(|_| !is_free).and_then(|link| link[place]).into_iter();
    let beside = boards.neighbours[place].iter().copied().filter(|_| board.grows || is_free);
    let outline = Some(&boards.outlines[place]).filter(|corners| !corners.is_empty());
    CellScene {
        name: boards.name(cell).to_string(),
        short_name: boards.short_name(cell).to_owned(),
        label: field("label").or_else(|| field("name")),
        at: rounded(boards.cells[place]),
        outline: outline.map(|corners| corners.iter().copied().map(rounded).collect()),
        section: field("section"),
        terrain: field(TERRAIN),
        fields: shown.filter_map(|name| Some((name.to_owned(), field(name)?))).collect(),
        links: links.chain(beside).map(Cell::index).collect(),
    }
}
