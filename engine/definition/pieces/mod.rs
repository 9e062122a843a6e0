//! The kinds of piece, the designs that a kind may list, and the pieces that a game starts with.

mod designs;
mod dice;
mod face;

use indexmap::IndexMap;

pub(super) use self::designs::read_designs;
pub(crate) use self::designs::{Design, Side};
pub(crate) use self::dice::Die;
use super::Definition;
use super::fields::{Field, Fields};
use super::sight::SeenBy;
use super::values::{Values, read_values};
use crate::files::{Node, Reader, Span, keys, suggest};
use crate::value::{Cell, Seat};

/// In one game, from its start to its end.
pub(crate) const MOST_PIECES: usize = 60_000;

#[derive(Debug)]
pub(crate) struct PieceKind {
    pub label: String,
    /// How it is drawn on the board; `{seat}` stands for its owner's symbol.
    pub symbol: String,
    pub seen_by: SeenBy,
    pub quiet: bool,
    pub values: Values,
    pub fields: Fields,
    pub die: Option<Die>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct StartingPiece {
    pub kind: usize,
    pub design: Option<usize>,
    pub owner: Option<Seat>,
    pub cell: Option<Cell>,
}

/// The boards must have been read.
pub(super) fn read_kinds(reader: &Reader, root: &Node, game: &mut Definition) {
    let usual_sight = if game.boards.has_secrets { SeenBy::Board } else { SeenBy::All };
    for (name, node) in reader.entries(root.get("pieces")) {
        reader.check_id(name, node.key);
        let table = reader.table(node, &keys("piece"));
        let kind = PieceKind {
            label: table.text("label").map_or_else(|| name.replace(['_', '-'], " "), str::to_owned),
            symbol: table.text("symbol").unwrap_or("{seat}").to_owned(),
            seen_by: SeenBy::read(reader, table, "seen_by").unwrap_or(usual_sight),
            quiet: table.is("quiet"),
            values: read_values(reader, table.get("values"), Some("piece"), SeenBy::All),
            fields: read_fields(reader, table.get("fields")),
            die: None,
        };
        table.get("symbol").into_iter().for_each(|symbol| warn_of_placeholders(reader, symbol, &kind));
        let kind = game.pieces.insert_full(name.to_owned(), kind).0;
        table.get("start").into_iter().for_each(|start| read_start(reader, start, kind, game));
    }
    for (name, node) in reader.entries(root.get("dice")) {
        dice::read_dice(reader, name, node, game);
    }
}

fn read_fields(reader: &Reader, section: Option<&Node>) -> Fields {
    let mut fields = IndexMap::new();
    for (name, node) in reader.entries(section) {
        reader.check_property_name(name, node.key);
        // Games had fields called `picture` before every piece did.
        if name == "id" || keys("design").contains(&name) && name != "picture" {
            let hint = "remove this line, as its column is read without it; or choose another name";
            reader.complain(node.key, format!("every piece already has `{name}`"), hint);
        } else {
            fields.insert(name.to_owned(), Field::read(reader, name, node));
        }
    }
    fields
}

/// Cells for pieces that nobody owns, or a table of them by seat.
fn read_start(reader: &Reader, start: &Node, kind: usize, game: &mut Definition) {
    let by_seat = start.entries().map(|(seat, cells)| (read_owners(reader, seat, cells.key, game), cells));
    let lots: Vec<_> = by_seat.chain(start.table().is_none().then_some((vec![None], start))).collect();
    for (owners, cells) in lots {
        for owner in owners {
            for cell in read_cells(reader, cells, owner, game) {
                add_starting(
                    reader,
                    StartingPiece { kind, design: None, owner, cell: Some(cell) },
                    1,
                    cells.span,
                    game,
                );
            }
        }
    }
}

/// A seat's name, `seat0` or `each`. It gives none for a seat that is empty in this game.
fn read_owners(reader: &Reader, name: &str, span: Span, game: &Definition) -> Vec<Option<Seat>> {
    let names = &game.about.all_seat_names;
    let is_meant = |(place, own): (usize, &String)| {
        own.to_lowercase() == name.to_lowercase() || name.eq_ignore_ascii_case(&format!("seat{place}"))
    };
    match names.iter().enumerate().position(is_meant) {
        Some(place) => game.seats().filter(|seat| seat.index() == place).map(Some).collect(),
        None if name.eq_ignore_ascii_case("each") => game.seats().map(Some).collect(),
        None => {
            let hint = suggest(name, names.iter().map(String::as_str).chain(["each"]));
            reader.error(span, format!("there is no seat `{name}`"), hint).unwrap_or_default()
        }
    }
}

fn read_cells(reader: &Reader, node: &Node, owner: Option<Seat>, game: &Definition) -> Vec<Cell> {
    let mut cells = Vec::new();
    for item in node.items() {
        let text = reader.word(item).unwrap_or_default();
        for name in text.split(|letter: char| letter.is_whitespace() || ",;".contains(letter)) {
            let unknown = || {
                let Some(board) = game.boards.list.iter().find(|board| game.boards.find_on(board, name).is_some())
                else {
                    let hint = suggest(name, game.boards.handles().map(|cell| game.boards.short_name(cell)));
                    return reader.error(item.span, format!("there is no cell `{name}`"), hint);
                };
                let hint = format!("name its board, as in `{}.{name}`, and give an `owner` for a seat's", board.name);
                reader.error(item.span, format!("`{name}` is a cell of more than one board"), hint)
            };
            cells.extend((!name.is_empty()).then(|| game.boards.find_for(owner, name).or_else(unknown)).flatten());
        }
    }
    cells
}

fn add_starting(reader: &Reader, piece: StartingPiece, copies: usize, span: Span, game: &mut Definition) {
    let (before, pieces) = (game.starting_pieces.len(), &mut game.starting_pieces);
    if before <= MOST_PIECES {
        pieces.extend(std::iter::repeat_n(piece, copies));
        if pieces.len() > MOST_PIECES {
            reader.complain(span, format!("a game may have at most {MOST_PIECES} pieces"), "start with fewer");
        }
    }
}

fn warn_of_placeholders(reader: &Reader, symbol: &Node, kind: &PieceKind) {
    let own = kind.values.keys().chain(kind.fields.keys()).map(String::as_str);
    let known: Vec<&str> = ["seat", "seat_lower", "number"].into_iter().chain(own).collect();
    let names = symbol.text().unwrap_or_default().split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    for name in names.filter(|name| !known.contains(name)) {
        reader.warn(
            symbol.span,
            format!("`{{{name}}}` is not filled in, and is drawn as it stands"),
            suggest(name, &known),
        );
    }
}
