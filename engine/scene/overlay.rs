//! Lays a board over its picture.

use crate::definition::{Board, Boards, Layout, PictureMap, PicturePlace};

type Point = (f64, f64);

/// A piece is no wider than this share of the picture, however far apart the cells are.
const WIDEST_CELL: f64 = 0.07;
/// In pixels, for cells that all lie at one point.
const NARROWEST_CELL: f64 = 0.01;
/// Of the way to the nearest other cell.
const ROOM_AT_A_POINT: f64 = 0.8;
const ROOM_IN_AN_OUTLINE: f64 = 0.55;
const LEAST_OF_AN_EVEN_SHARE: f64 = 0.25;
const CELLS_MEASURED: usize = 200;

/// Lengths are in cell widths.
pub(super) struct Overlay {
    /// Where the picture lies: left, top, width and height.
    pub area: [f64; 4],
    /// Each cell's centre and corners, if the picture says where they all are.
    pub cells: Option<Vec<(Point, Vec<Point>)>>,
}

/// Left, top, width and height.
pub(super) fn box_around(points: impl Iterator<Item = Point>) -> [f64; 4] {
    let [left, top, right, bottom] = points
        .fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], |[left, top, right, bottom], (x, y)| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        });
    [left, top, right - left, bottom - top]
}

impl Overlay {
    /// `size` is the picture's, if it can be shown.
    pub fn of(boards: &Boards, board: &Board, map: &PictureMap, size: Option<[f64; 2]>) -> Self {
        let spread = box_around(map.places.values().map(|place| place.at));
        let [width, height] = size.unwrap_or([spread[2], spread[3]]);
        let is_all_placed = map.places.len() == board.cells.len() && map.places.len() > 2;
        if is_all_placed || board.layout == Layout::Free && !map.places.is_empty() {
            return Self::of_places(board, map, [width, height]);
        }
        let area = match fit(boards, board, map) {
            Some([(left, across), (top, down)]) => [left, top, width * across, height * down],
            None => box_around(board.cells.clone().flat_map(|cell| corners(boards, cell))),
        };
        Self { area, cells: None }
    }

    /// A cell with no place stands in a row below the picture.
    fn of_places(board: &Board, map: &PictureMap, [width, height]: [f64; 2]) -> Self {
        // A few towns that lie close together do not make specks of all the pieces.
        let even_share = (width * height / board.cells.len() as f64).sqrt() * LEAST_OF_AN_EVEN_SHARE;
        let widest = width.max(height) * WIDEST_CELL;
        let unit = pixels_to_a_cell(map).max(even_share).min(widest).max(NARROWEST_CELL);
        let scaled = |(x, y): &Point| (x / unit, y / unit);
        let mut strays = 0.0;
        let cells = (0..board.cells.len()).map(|cell| match map.places.get(&cell) {
            Some(place) => (scaled(&place.at), place.outline.iter().map(scaled).collect()),
            None => {
                strays += 1.0;
                ((strays - 0.5, height / unit + 0.6), Vec::new())
            }
        });
        Self { area: [0.0, 0.0, width / unit, height / unit], cells: Some(cells.collect()) }
    }
}

fn corners(boards: &Boards, cell: usize) -> Vec<Point> {
    let (x, y) = boards.cells[cell];
    let square = || vec![(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)];
    Some(boards.outlines[cell].clone()).filter(|outline| !outline.is_empty()).unwrap_or_else(square)
}

/// So that pieces fit in most cells. One cramped pair does not shrink them all.
fn pixels_to_a_cell(map: &PictureMap) -> f64 {
    let mut rooms: Vec<f64> = Vec::new();
    for place in map.places.values().take(CELLS_MEASURED) {
        let distances = map.places.values().map(|other| (other.at.0 - place.at.0).hypot(other.at.1 - place.at.1));
        let share = if place.outline.is_empty() { ROOM_AT_A_POINT } else { ROOM_IN_AN_OUTLINE };
        rooms.push(distances.filter(|distance| *distance > 0.0).fold(f64::MAX, f64::min) * share);
    }
    rooms.sort_by(f64::total_cmp);
    rooms[rooms.len() / 4]
}

/// Across and down: where the picture's first pixel lies, and how long a pixel is, going by the cells that are placed.
fn fit(boards: &Boards, board: &Board, map: &PictureMap) -> Option<[(f64, f64); 2]> {
    let along = |axis: fn(Point) -> f64| {
        let pair =
            |(cell, place): (&usize, &PicturePlace)| (axis(place.at), axis(boards.cells[board.cells.start + cell]));
        let pairs: Vec<Point> = map.places.iter().map(pair).collect();
        let mean = |part: fn(&Point) -> f64| pairs.iter().map(part).sum::<f64>() / pairs.len() as f64;
        let (pixel, cell) = (mean(|pair| pair.0), mean(|pair| pair.1));
        let together: f64 = pairs.iter().map(|pair| (pair.0 - pixel) * (pair.1 - cell)).sum();
        let in_cells: f64 = pairs.iter().map(|pair| (pair.1 - cell).powi(2)).sum();
        (pixel, cell, Some(in_cells / together).filter(|scale| in_cells > 0.2 && scale.is_finite() && *scale > 0.0))
    };
    let (across, down) = (along(|point| point.0), along(|point| point.1));
    // Two cells of one row say nothing of the height, which then keeps the picture's shape.
    let either = across.2.or(down.2)?;
    Some([across, down].map(|(pixel, cell, scale)| (cell - pixel * scale.unwrap_or(either), scale.unwrap_or(either))))
}
