//! Reads which pieces a game starts with, whose they are and where they stand.

use super::{MOST_PIECES, StartingPiece};
use crate::definition::Definition;
use crate::files::{DataNode, DataReader, SourceSpan, suggest};
use crate::value::{Cell, Seat};

/// Cells for pieces that nobody owns, or a table of them by seat.
pub(super) fn read_start(reader: &DataReader, start: &DataNode, kind: usize, game: &mut Definition) {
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
pub(super) fn read_owners(reader: &DataReader, name: &str, span: SourceSpan, game: &Definition) -> Vec<Option<Seat>> {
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

pub(super) fn read_cells(reader: &DataReader, node: &DataNode, owner: Option<Seat>, game: &Definition) -> Vec<Cell> {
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

pub(super) fn add_starting(
    reader: &DataReader,
    piece: StartingPiece,
    copies: usize,
    span: SourceSpan,
    game: &mut Definition,
) {
    let (before, pieces) = (game.starting_pieces.len(), &mut game.starting_pieces);
    if before <= MOST_PIECES {
        pieces.extend(std::iter::repeat_n(piece, copies));
        if pieces.len() > MOST_PIECES {
            reader.complain(span, format!("a game may have at most {MOST_PIECES} pieces"), "start with fewer");
        }
    }
}
