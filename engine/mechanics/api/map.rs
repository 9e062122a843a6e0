//! What lies near, between and beyond the cells of a board.

use super::board::paid;
use crate::definition::{Board, COMPASS, Lattice};
use crate::files::suggest;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::names::NameKind;
use crate::mechanics::parameters::{CountArgument, FeatureName, RegionName, Several};
use crate::mechanics::play::{Fallible, Play};
use crate::mechanics::routes::{self, RouteTerms, Routes};
use crate::value::{Cell, Function, HandleKind, Holder, Key, List, Map, Seat, Text, Value};

/// Clockwise, as the compass is.
const RELATIVE_WAYS: [&str; 8] =
    ["forward", "forward_right", "right", "back_right", "back", "back_left", "left", "forward_left"];

pub(super) fn places() -> Vec<Declaration> {
    declare!(
        /// The name of its board.
        #[script(property, Reads, since = 2)]
        fn board(play: &mut Play, cell: Cell) -> Fallible<Text> {
            Ok(play.game().boards.of(cell).name.as_str().into())
        }

        /// Its name on its own board, such as `a1`.
        #[script(property, Reads, since = 2)]
        fn short_name(play: &mut Play, cell: Cell) -> Fallible<Text> {
            Ok(play.game().boards.short_name(cell).into())
        }

        /// The seat whose board it is on, or `()`.
        #[script(property, Reads, since = 2)]
        fn owner(play: &mut Play, cell: Cell) -> Fallible<Option<Seat>> {
            Ok(play.game().boards.of(cell).owner)
        }

        /// The cell of a board, such as `seat.sea`, that has a short name, or the same one as another cell; or `()`.
        #[script(function, Reads, since = 2)]
        fn cell_on(play: &mut Play, board: &[Value], name: &Value) -> Fallible<Option<Cell>> {
            play.meter.pay(40)?;
            let boards = &play.game().boards;
            match (board.first(), name, name.as_str()) {
                (Some(Value::Cell(first)), Value::Cell(like), _) => {
                    Ok(boards.find_on(boards.of(*first), boards.short_name(*like)))
                }
                (Some(Value::Cell(first)), _, Some(name)) => Ok(boards.find_on(boards.of(*first), name)),
                _ => Err("`cell_on` takes a board's cells, and then a cell or its short name".into()),
            }
        }

        /// The cells of a [region](boards.md#edges-and-regions): on every board, or on one seat's.
        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn region(play: &mut Play, region: RegionName) -> Fallible<List> {
            paid(play, play.game().boards.regions[region.place].iter().copied().collect())
        }

        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn region(play: &mut Play, region: RegionName, seat: Seat) -> Fallible<List> {
            let boards = &play.game().boards;
            play.meter.pay(8 + boards.regions[region.place].len())?;
            if boards.regions[region.place].iter().all(|cell| boards.of(*cell).owner.is_none()) {
                return Err("this region is on no seat's own board, so leave out the seat".into());
            }
            Ok(boards.regions[region.place]
                .iter()
                .copied()
                .filter(|cell| boards.of(*cell).owner == Some(seat))
                .collect())
        }

        /// Whether a cell, or any of a list, is in the region.
        #[script(function, Reads, since = 2)]
        fn touches(play: &mut Play, cells: Several<Cell>, region: RegionName) -> Fallible<bool> {
            let members = &play.game().boards.regions[region.place];
            Ok(cells.iter().any(|cell| members.binary_search(cell).is_ok()))
        }

        /// Whether a feature, such as a river, lies on the edge between two cells.
        #[script(function, Reads, since = 2)]
        fn crosses(play: &mut Play, from: Cell, to: Cell, feature: FeatureName) -> Fallible<bool> {
            Ok(play.game().boards.features_between(from, to).any(|own| own == feature.place))
        }

        /// Those of the cells that hold a piece or a card.
        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn occupied(play: &mut Play, cells: Several<Cell>) -> Fallible<List> {
            Ok(cells.into_iter().filter(|cell| is_occupied(play, *cell)).collect())
        }

        /// Those that are empty and lie beside such a one. With none yet, the one in the middle.
        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn frontier(play: &mut Play, cells: Several<Cell>) -> Fallible<List> {
            let boards = &play.game().boards;
            let (taken, mut empty): (Several<Cell>, Several<Cell>) =
                cells.iter().copied().partition(|cell| is_occupied(play, *cell));
            if taken.is_empty() {
                return Ok(cells.get(cells.len() / 2).copied().into_iter().collect());
            }
            let mut beside: Vec<Cell> =
                taken.iter().flat_map(|cell| &boards.neighbours[cell.index()]).copied().collect();
            empty.sort_unstable();
            beside.sort_unstable();
            beside.dedup();
            play.meter.pay(beside.len())?;
            Ok(beside.into_iter().filter(|cell| empty.binary_search(cell).is_ok()).collect())
        }
    )
}

pub(super) fn distances() -> Vec<Declaration> {
    declare!(
        /// The cells beside a cell, or beside any of a list.
        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn neighbours(play: &mut Play, cells: Several<Cell>) -> Fallible<List> {
            let beside = |cell: &Cell| play.game().boards.neighbours[cell.index()].iter().copied();
            let mut all: smallvec::SmallVec<[Cell; 48]> = cells.iter().flat_map(beside).collect();
            play.meter.pay(all.len())?;
            if cells.len() > 1 {
                all.sort_unstable();
                all.dedup();
            }
            paid(play, all.into_iter().collect())
        }

        /// How many steps apart two cells are, or `()` if there is no way.
        #[script(function, Reads, since = 2)]
        fn distance(play: &mut Play, from: Cell, to: Cell) -> Fallible<Option<usize>> {
            let board = play.game().boards.of(from);
            match board.lattice() {
                _ if !board.cells.contains(&to.index()) => Ok(None),
                Some(lattice) => Ok(Some(lattice.steps(board.spot(from), board.spot(to)))),
                None => Ok(Routes::find(play, from, i64::MAX, &RouteTerms::default(), Some(to))?
                    .cost(to)
                    .map(|cost| cost as usize)),
            }
        }

        /// The other cells that are at most so many steps away.
        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn cells_within(play: &mut Play, cell: Cell, steps: CountArgument) -> Fallible<List> {
            let board = play.game().boards.of(cell);
            let Some(lattice) = board.lattice() else {
                return Ok(Routes::find(play, cell, steps.0 as i64, &RouteTerms::default(), None)?.reached().collect());
            };
            play.meter.pay(8 + board.cells.len())?;
            let is_near = |other: &Cell| (1..=steps.0).contains(&lattice.steps(board.spot(cell), board.spot(*other)));
            Ok(board.handles().filter(is_near).collect())
        }

        /// The cells that a straight line passes through or along, without its ends.
        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn cells_between(play: &mut Play, from: Cell, to: Cell) -> Fallible<List> {
            Ok(crossings(play, from, to)?.into_iter().flatten().flatten().collect())
        }

        /// Whether nothing on that line blocks it. Where it runs between two cells, both must.
        #[script(function, Reads, since = 2, closure = "|cell| blocks")]
        fn in_sight(play: &mut Play, from: Cell, to: Cell, blocks: &Function) -> Fallible<bool> {
            in_sight(play, from, to, blocks, None)
        }

        /// The same, where a feature of an edge, such as a wall, blocks it too.
        #[script(function, Reads, since = 2, closure = "|cell| blocks")]
        fn in_sight(play: &mut Play, from: Cell, to: Cell, blocks: &Function, wall: FeatureName) -> Fallible<bool> {
            in_sight(play, from, to, blocks, Some(wall.place))
        }

        /// The other cells that so many points can reach. See [Moving](map-queries.md#moving) for the terms.
        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn reachable(play: &mut Play, from: Cell, points: i64) -> Fallible<List> {
            Ok(Routes::find(play, from, points, &RouteTerms::default(), None)?.reached().collect())
        }

        #[script(function, Reads, since = 2, items = HandleKind::Cell)]
        fn reachable(play: &mut Play, from: Cell, points: i64, going: RouteTerms) -> Fallible<List> {
            Ok(Routes::find(play, from, points, &going, None)?.reached().collect())
        }

        /// What reaching each of those costs, by its name. The first cell costs 0.
        #[script(function, Reads, since = 2)]
        fn path_costs(play: &mut Play, from: Cell, points: i64, going: RouteTerms) -> Fallible<Map> {
            let (routes, mut costs) = (Routes::find(play, from, points, &going, None)?, Map::default());
            for cell in routes.reached().chain([from]) {
                costs.insert(play.book().names(NameKind::Cell).text(cell.index()), routes.cost(cell).into());
            }
            Ok(costs)
        }

        /// Gives the `cells` entered, in order, and their `cost`; or `()` if there is no way.
        #[script(function, Reads, since = 2, gives = "map")]
        fn cheapest_path(play: &mut Play, from: Cell, to: Cell) -> Fallible<Value> {
            cheapest_path(play, from, to, &RouteTerms::default())
        }

        #[script(function, Reads, since = 2, gives = "map")]
        fn cheapest_path(play: &mut Play, from: Cell, to: Cell, going: RouteTerms) -> Fallible<Value> {
            cheapest_path(play, from, to, &going)
        }
    )
}

pub(super) fn directions() -> Vec<Declaration> {
    declare!(
        /// The links that lead to its neighbours, clockwise.
        #[script(function, Reads, since = 2)]
        fn directions(play: &mut Play, cell: Cell) -> Fallible<List> {
            let boards = &play.game().boards;
            play.meter.pay(8 + boards.neighbours[cell.index()].len() * boards.links.len())?;
            Ok(boards.neighbours[cell.index()].iter().filter_map(|other| direction(play, cell, *other)).collect())
        }

        /// The link that leads from one cell to the other, or `()`.
        #[script(function, Reads, since = 2)]
        fn direction(play: &mut Play, from: Cell, to: Cell) -> Fallible<Option<Text>> {
            play.meter.pay(play.game().boards.links.len())?;
            Ok(direction(play, from, to))
        }

        /// The link that is `"forward"`, `"left"`, `"back_right"` and so on for a seat or a piece.
        #[script(function, Reads, since = 2)]
        fn relative(play: &mut Play, who: Holder, way: Text) -> Fallible<Text> {
            let unknown = || format!("`{way}` is not a way: {}", suggest(way.as_str(), RELATIVE_WAYS));
            let eighths = RELATIVE_WAYS.iter().position(|own| *own == way.as_str()).ok_or_else(unknown)?;
            let (lattice, facing) = outlook(play, who)?;
            let link = turned(lattice, facing, eighths)
                .and_then(|link| play.book().names(NameKind::Link).place_of_spelled(link));
            let advice = "use another way, or give the board a `facing` for each seat";
            let link =
                link.ok_or_else(|| format!("facing {facing}, these cells have no link that is `{way}`: {advice}"))?;
            Ok(play.book().names(NameKind::Link).text(link))
        }
    )
}

#[inline]
fn is_occupied(play: &Play, cell: Cell) -> bool {
    let mut zones = play.game().zones.of_holder(Holder::Cell(cell));
    !play.reader().is_free(cell) || zones.any(|zone| play.reader().count(zone) > 0)
}

/// What a line meets, with `None` where there is no cell.
fn crossings(play: &mut Play, from: Cell, to: Cell) -> Fallible<Vec<smallvec::SmallVec<[Option<Cell>; 2]>>> {
    let board = play.game().boards.of(from);
    let lattice = board.lattice().filter(|_| board.cells.contains(&to.index()));
    let lattice = lattice.ok_or("a straight line needs both its ends on one board of squares or hexes")?;
    let (from, to) = (board.spot(from), board.spot(to));
    play.meter.pay(((from.x.abs_diff(to.x) + 3) * (from.y.abs_diff(to.y) + 3)) as usize)?;
    let crossings = lattice.crossings(from, to).into_iter();
    Ok(crossings.map(|spots| spots.into_iter().map(|spot| board.cell_at(spot)).collect()).collect())
}

/// Sight passes from cell to cell along the line, by either of two that it runs between, and over gaps in the board.
fn in_sight(play: &mut Play, from: Cell, to: Cell, blocks: &Function, wall: Option<usize>) -> Fallible<bool> {
    let boards = &play.game().boards;
    let is_open = |one: &Cell, other: Cell| boards.features_between(*one, other).all(|feature| Some(feature) != wall);
    let mut lit = Several::from_slice(&[from]);
    for crossing in crossings(play, from, to)?.into_iter().filter(|cells| cells.iter().any(Option::is_some)) {
        let mut next = Several::new();
        for cell in crossing.into_iter().flatten() {
            if lit.iter().any(|before| is_open(before, cell)) && !routes::holds(play, blocks, &mut [cell.into()])? {
                next.push(cell);
            }
        }
        lit = next;
    }
    Ok(lit.iter().any(|before| is_open(before, to)))
}

fn cheapest_path(play: &mut Play, from: Cell, to: Cell, terms: &RouteTerms) -> Fallible<Value> {
    let routes = Routes::find(play, from, i64::MAX, terms, Some(to))?;
    let path = |cost: i64| {
        Value::map([(Key::Cells.word(), routes.path_to(to).into_iter().collect()), (Key::Cost.word(), cost.into())])
    };
    Ok(routes.cost(to).filter(|_| to == from || routes.can_end_in(to)).map(path).unwrap_or_default())
}

fn direction(play: &Play, from: Cell, to: Cell) -> Option<Text> {
    let link = play.game().boards.links.values().position(|link| link[from.index()] == Some(to))?;
    Some(play.book().names(NameKind::Link).text(link))
}

/// The cells that a seat or a piece looks out over, and the point of the compass that it faces.
fn outlook(play: &Play, who: Holder) -> Fallible<(Lattice, &'static str)> {
    let game = play.game();
    match who {
        Holder::Piece(piece) => {
            let (lattice, turns) = super::pieces::bearing(play, piece)?;
            Ok((lattice, lattice.sides()[turns].0))
        }
        Holder::Seat(seat) => {
            let usual = if game.players() == 2 { 4 * seat.index() } else { 2 * seat.index() % COMPASS.len() };
            let facing = game.boards.facing.get(seat.index()).copied().unwrap_or(usual);
            Ok((game.boards.list.iter().find_map(Board::lattice).ok_or(super::pieces::NO_SIDES)?, COMPASS[facing]))
        }
        _ => Err("only a seat or a piece faces any way".into()),
    }
}

/// One who faces a hex's side has no plain left or right, and its other ways are a sixth of a turn apart.
fn turned(lattice: Lattice, facing: &str, eighths: usize) -> Option<&'static str> {
    let sides = lattice.sides();
    match sides.iter().position(|side| side.0 == facing).filter(|_| lattice.is_hexes()) {
        Some(side) => {
            let sixths = [Some(0), Some(1), None, Some(2), Some(3), Some(4), None, Some(5)][eighths]?;
            Some(sides[(side + sixths) % sides.len()].0)
        }
        None => Some(COMPASS[(COMPASS.iter().position(|point| *point == facing)? + eighths) % COMPASS.len()]),
    }
}
