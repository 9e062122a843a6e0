//! Where a board's cells lie on its picture. No rule can read any of this.

use indexmap::IndexMap;

use super::{PictureMap, PictureName, PicturePlace};
use crate::definition::{Board, Definition, Layout};
use crate::files::{Data, DataNode, DataReader, suggest};
use crate::value::Cell;

const MOST_CORNERS: usize = 1_000;

/// By the board's name. `section` is `[look.cells]`.
pub(super) fn read_maps(
    reader: &DataReader,
    root: &DataNode,
    section: Option<&DataNode>,
    pictures: &IndexMap<String, PictureName>,
    game: &Definition,
) -> IndexMap<String, PictureMap> {
    let mut maps = IndexMap::new();
    let mut pictured: Vec<(&Board, &DataNode)> = Vec::new();
    for board in &game.boards.list {
        let declared = root.get("boards").and_then(|boards| boards.get(&board.name)).or(root.get("board"));
        let Some(declared) = declared.filter(|_| !maps.contains_key(&board.name)) else { continue };
        let own = declared.get("picture").and_then(|node| PictureName::read(reader, node));
        if let Some(picture) = pictures.get(&board.name).cloned().or(own) {
            let places = places_of_own_cells(reader, game, board, declared);
            maps.insert(board.name.clone(), PictureMap { picture, places });
            pictured.push((board, declared));
        }
    }
    for (name, node) in reader.entries(section) {
        let (board_name, cell_name) = name.rsplit_once('.').map_or((None, name), |(board, cell)| (Some(board), cell));
        let mut boards = pictured.iter().filter(|(board, _)| board_name.is_none_or(|name| name == board.name));
        match boards.find_map(|(board, _)| Some((board, game.boards.find_on(board, cell_name)?))) {
            Some((board, cell)) => {
                maps[&board.name]
                    .places
                    .extend(read_place(reader, node).map(|place| (cell.index() - board.cells.start, place)));
            }
            None if pictured.is_empty() => {
                reader.warn(node.key, "no board has a picture to place this on", "give its board a `picture`");
            }
            None => {
                let cells =
                    pictured.iter().flat_map(|(board, _)| board.handles()).map(|cell| game.boards.short_name(cell));
                reader.warn(node.key, format!("no board with a picture has a cell `{name}`"), suggest(name, cells));
            }
        }
    }
    pictured.iter().for_each(|(board, _)| warn_of_unplaced(reader, game, board, &maps[&board.name]));
    maps
}

/// A sheet of cells gives their outlines as a field.
fn places_of_own_cells(
    reader: &DataReader,
    game: &Definition,
    board: &Board,
    declared: &DataNode,
) -> IndexMap<usize, PicturePlace> {
    let place = |(name, cell): (&str, &DataNode)| {
        let outline = cell.get("outline").or_else(|| cell.get("fields")?.get("outline"));
        let outline = outline.and_then(|node| read_place(reader, node));
        let index = game.boards.find_on(board, name)?.index();
        let point = cell.get("x").zip(cell.get("y")).and_then(|(x, y)| match board.layout {
            Layout::Free => Some(game.boards.cells[index]),
            _ => Some((*numbers_in(x)?.first()?, *numbers_in(y)?.first()?)),
        });
        let place = match (point, outline) {
            (Some(at), outline) => PicturePlace { at, outline: outline.map(|place| place.outline).unwrap_or_default() },
            (None, outline) => outline?,
        };
        Some((index - board.cells.start, place))
    };
    declared.get("cells").into_iter().flat_map(DataNode::entries).filter_map(place).collect()
}

fn warn_of_unplaced(reader: &DataReader, game: &Definition, board: &Board, map: &PictureMap) {
    let span = map.picture.span;
    if board.layout != Layout::Free {
        if map.places.len() == 1 {
            let hint = "under [look.cells], place two that are far apart, and the rest follow";
            reader.warn(span, "one cell is not enough to lay this board over its picture", hint);
        }
        if let Some([one, other]) = reversed_pair(game, board, map) {
            let message = format!("`{one}` and `{other}` lie the other way round on the board");
            reader.warn(span, message, "`turnwright show GAME boards` draws it; pixels count from the top left");
        }
    } else if let Some(cell) =
        board.handles().find(|cell| !map.places.contains_key(&(cell.index() - board.cells.start)))
    {
        let (name, others) = (game.boards.short_name(cell), board.cells.len() - map.places.len() - 1);
        let more = if others > 0 { format!(", nor have {others} more") } else { String::new() };
        let hint = format!("give it `x` and `y` in pixels, or write `{name} = [X, Y]` under [look.cells]");
        reader.warn(span, format!("the cell `{name}` has no place on this picture{more}"), hint);
    }
}

/// The first two cells that are placed, if the rest are to follow them and the picture would have to be turned over.
fn reversed_pair<'g>(game: &'g Definition, board: &Board, map: &PictureMap) -> Option<[&'g str; 2]> {
    let ((first, on_picture), (second, other_on_picture)) = map.places.get_index(0).zip(map.places.get_index(1))?;
    let cells = [first, second].map(|cell| board.cells.start + cell);
    let between = |(x, y): (f64, f64), (other_x, other_y): (f64, f64)| [other_x - x, other_y - y];
    let drawn = between(game.boards.cells[cells[0]], game.boards.cells[cells[1]]);
    let placed = between(on_picture.at, other_on_picture.at);
    let is_reversed = drawn.iter().zip(placed).any(|(drawn, placed)| drawn.abs() > 0.6 && drawn * placed <= 0.0);
    (is_reversed && map.places.len() < board.cells.len())
        .then(|| cells.map(|cell| game.boards.short_name(Cell::at(cell))))
}

/// Every number in a value, however it is nested or spaced.
fn numbers_in(node: &DataNode) -> Option<Vec<f64>> {
    match &node.data {
        Data::Number(number) => Some(vec![*number as f64]),
        Data::List(items) => Some(items.iter().map(numbers_in).collect::<Option<Vec<_>>>()?.concat()),
        _ => {
            let words = node.text()?.split(|letter: char| letter.is_whitespace() || ",;()[]".contains(letter));
            words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
        }
    }
}

fn read_place(reader: &DataReader, node: &DataNode) -> Option<PicturePlace> {
    let numbers =
        numbers_in(node).filter(|numbers| numbers.iter().all(|number| number.abs() < 1e6)).unwrap_or_default();
    let corners: Vec<(f64, f64)> = numbers.as_chunks().0.iter().map(|[x, y]| (*x, *y)).collect();
    match corners[..] {
        [at] if numbers.len() == 2 => Some(PicturePlace { at, outline: Vec::new() }),
        [_, _, _, ..] if numbers.len().is_multiple_of(2) && corners.len() <= MOST_CORNERS => {
            Some(PicturePlace { at: middle_of(&corners), outline: corners })
        }
        _ => {
            let hint =
                format!("write a point as [420, 310], or 3 to {MOST_CORNERS} corners as \"10,20 200,30 180,220\"");
            reader.error(node.span, "this is neither a point nor an outline", hint)
        }
    }
}

/// A point inside, even if the outline is a crescent: the middle of its widest stretch, half way down.
fn middle_of(corners: &[(f64, f64)]) -> (f64, f64) {
    let heights = || corners.iter().map(|(_, y)| *y);
    let y = heights().fold(f64::MAX, f64::min).midpoint(heights().fold(f64::MIN, f64::max));
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut crossings: Vec<f64> = sides
        .filter(|(from, to)| (from.1 <= y) != (to.1 <= y))
        .map(|(from, to)| from.0 + (y - from.1) / (to.1 - from.1) * (to.0 - from.0))
        .collect();
    crossings.sort_by(f64::total_cmp);
    let widest = crossings.as_chunks().0.iter().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)));
    (widest.map_or(corners[0].0, |[left, right]| left.midpoint(*right)), y)
}
