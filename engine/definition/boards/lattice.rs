//! The geometry of squares and hexes, in whole numbers.

use smallvec::SmallVec;

/// Clockwise.
pub(crate) const COMPASS: [&str; 8] =
    ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"];

/// The distance between two rows of pointy hexes, in cell widths.
const HEX_PITCH: f64 = 0.866_025_403_784_438_6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lattice {
    Squares { has_diagonals: bool },
    PointyHexes,
    FlatHexes,
}

/// A cell's centre, with y downward. Along a straight line of hexes, whether a row or a column, it counts half cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub x: i64,
    pub y: i64,
}

/// A link's name, and how far it leads.
pub(crate) type Way = (&'static str, i64, i64);

/// What a straight line meets next: one cell that it goes through, or the two that it runs between.
pub(crate) type Crossing = SmallVec<[Spot; 2]>;

const SQUARE_SIDES: [Way; 4] = [("north", 0, -1), ("east", 1, 0), ("south", 0, 1), ("west", -1, 0)];
const SQUARE_WAYS: [Way; 8] = [
    ("north", 0, -1),
    ("north_east", 1, -1),
    ("east", 1, 0),
    ("south_east", 1, 1),
    ("south", 0, 1),
    ("south_west", -1, 1),
    ("west", -1, 0),
    ("north_west", -1, -1),
];
const POINTY_SIDES: [Way; 6] = [
    ("north_east", 1, -1),
    ("east", 2, 0),
    ("south_east", 1, 1),
    ("south_west", -1, 1),
    ("west", -2, 0),
    ("north_west", -1, -1),
];
const FLAT_SIDES: [Way; 6] = [
    ("north", 0, -2),
    ("north_east", 1, -1),
    ("south_east", 1, 1),
    ("south", 0, 2),
    ("south_west", -1, 1),
    ("north_west", -1, -1),
];

impl Spot {
    pub fn along(self, (_, x, y): Way) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }
}

impl Lattice {
    pub fn is_hexes(self) -> bool {
        !matches!(self, Self::Squares { .. })
    }

    /// Clockwise, as are all lists of ways.
    pub fn sides(self) -> &'static [Way] {
        match self {
            Self::Squares { .. } => &SQUARE_SIDES,
            Self::PointyHexes => &POINTY_SIDES,
            Self::FlatHexes => &FLAT_SIDES,
        }
    }

    pub fn links(self) -> &'static [Way] {
        if self.is_hexes() { self.sides() } else { &SQUARE_WAYS }
    }

    pub fn ways_to_neighbours(self) -> &'static [Way] {
        if self == (Self::Squares { has_diagonals: true }) { self.links() } else { self.sides() }
    }

    /// In cell widths.
    pub fn centre(self, Spot { x, y }: Spot) -> (f64, f64) {
        match self {
            Self::Squares { .. } => (x as f64, y as f64),
            Self::PointyHexes => (x as f64 / 2.0, y as f64 * HEX_PITCH),
            Self::FlatHexes => (x as f64 * HEX_PITCH, y as f64 / 2.0),
        }
    }

    /// Empty for a square.
    pub fn outline(self, spot: Spot) -> Vec<(f64, f64)> {
        let (x, y) = self.centre(spot);
        let corner = |(across, down): &(i64, i64)| match self {
            Self::FlatHexes => (x + *across as f64 * HEX_PITCH / 3.0, y + *down as f64 / 2.0),
            _ => (x + *across as f64 / 2.0, y + *down as f64 * HEX_PITCH / 3.0),
        };
        self.corners().iter().filter(|_| self.is_hexes()).map(corner).collect()
    }

    pub fn steps(self, from: Spot, to: Spot) -> usize {
        let (across, down) = (from.x.abs_diff(to.x) as usize, from.y.abs_diff(to.y) as usize);
        match self {
            Self::Squares { has_diagonals: true } => across.max(down),
            Self::Squares { has_diagonals: false } => across + down,
            Self::PointyHexes => down + across.saturating_sub(down) / 2,
            Self::FlatHexes => across + down.saturating_sub(across) / 2,
        }
    }

    /// From a cell's centre, in the units of [`stretched`](Self::stretched).
    fn corners(self) -> &'static [(i64, i64)] {
        match self {
            Self::Squares { .. } => &[(-1, -1), (1, -1), (1, 1), (-1, 1)],
            Self::PointyHexes => &[(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)],
            Self::FlatHexes => &[(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)],
        }
    }

    /// Stretching puts every corner on whole numbers, and keeps straight lines straight.
    fn stretched(self, x: i64, y: i64) -> (i64, i64) {
        match self {
            Self::Squares { .. } => (2 * x, 2 * y),
            Self::PointyHexes => (x, 3 * y),
            Self::FlatHexes => (3 * x, y),
        }
    }

    /// How far a stretched point lies along a stretched line, in some unit of its own.
    fn progress(self, point: (i64, i64), line: (i64, i64)) -> i64 {
        let (across, down) = (point.0 * line.0, point.1 * line.1);
        match self {
            Self::Squares { .. } => across + down,
            Self::PointyHexes => 3 * across + down,
            Self::FlatHexes => across + 3 * down,
        }
    }

    /// What the line from one centre to another meets, in order, without its ends. A hex that it touches only at a
    /// corner does not count.
    pub fn crossings(self, from: Spot, to: Spot) -> Vec<Crossing> {
        let line = self.stretched(to.x - from.x, to.y - from.y);
        let mut met: Vec<(i64, bool, Spot)> = Vec::new();
        for x in from.x.min(to.x) - 1..=from.x.max(to.x) + 1 {
            for y in from.y.min(to.y) - 1..=from.y.max(to.y) + 1 {
                let is_a_centre = !self.is_hexes() || (x - from.x + y - from.y) % 2 == 0;
                let centre = self.stretched(x - from.x, y - from.y);
                if is_a_centre && let Some((progress, is_grazed)) = self.meeting(centre, line) {
                    met.extend(
                        Some((progress, is_grazed, Spot { x, y })).filter(|(.., spot)| ![from, to].contains(spot)),
                    );
                }
            }
        }
        met.sort_by_key(|(progress, is_grazed, _)| (*progress, *is_grazed));
        let crossings = met.chunk_by(|one, next| one.1 && next.1 && one.0 == next.0);
        crossings.map(|cells| cells.iter().map(|(.., spot)| *spot).collect()).collect()
    }

    /// Twice the progress at which a line meets the cell with this centre, and whether it only runs along its rim.
    fn meeting(self, centre: (i64, i64), line: (i64, i64)) -> Option<(i64, bool)> {
        let side_of = |(x, y): (i64, i64)| (x * line.1 - y * line.0).signum();
        let corners = self.corners().iter().map(|(x, y)| (centre.0 + x, centre.1 + y));
        let has_corner = |side| corners.clone().any(|corner| side_of(corner) == side);
        let touched: SmallVec<[i64; 2]> =
            corners.clone().filter(|corner| side_of(*corner) == 0).map(|corner| self.progress(corner, line)).collect();
        let (progress, is_grazed) = match touched[..] {
            _ if has_corner(-1) && has_corner(1) => (2 * self.progress(centre, line), false),
            [first, second] => (first + second, true),
            [only] if !self.is_hexes() => (2 * only, true),
            _ => return None,
        };
        (0..2 * self.progress(line, line)).contains(&progress).then_some((progress, is_grazed))
    }
}
