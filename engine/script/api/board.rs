use rhai::{Dynamic, ImmutableString as Text};

use super::{count, index_of};
use crate::definition::{Cell, Piece, Seat, Value, name_at, suggest};
use crate::script::convert::GameHandle;
use crate::script::host::{Call, Outcome};
use crate::script::table::Api;

pub(super) fn add(api: &mut Api) {
    api.section("Pieces and the board");
    api.add(
        "create(kind) -> piece",
        "Makes a piece, off the board, with or without an owner.",
        |call: Call, kind: Text| create(call, &kind, None),
    );
    api.add("create(kind, owner) -> piece", "", |call: Call, kind: Text, owner: Seat| create(call, &kind, Some(owner)));
    api.add(
        "place(piece, cell)",
        "Puts a piece in a cell, as its latest arrival.",
        |call: Call, piece: Piece, cell: Cell| Ok(call.world().place_piece(piece, Some(cell))?),
    );
    api.add("lift(piece)", "Takes a piece off the board.", |call: Call, piece: Piece| {
        Ok(call.world().place_piece(piece, None)?)
    });
    api.add(
        "destroy(piece)",
        "Removes a piece from the game. Its values can still be read.",
        |call: Call, piece: Piece| Ok(call.world().destroy_piece(piece)?),
    );
    api.add(
        "pieces(kind) -> list",
        "The pieces of a kind, oldest first: all, or one seat's.",
        |call: Call, kind: Text| pieces(call, &kind, None),
    );
    api.add("pieces(kind, owner) -> list", "", |call: Call, kind: Text, owner: Seat| pieces(call, &kind, Some(owner)));
    api.add("piece.kind -> text", "Its kind.", |call: Call, piece: Piece| {
        Ok(name_at(&call.game().pieces, call.state().pieces[piece.index()].kind).to_owned())
    });
    api.add("piece.owner -> seat", "Its owner, or `()`.", |call: Call, piece: Piece| {
        Ok(call.state().pieces[piece.index()].owner)
    });
    api.add("piece.cell -> cell", "Where it stands, or `()`.", |call: Call, piece: Piece| {
        call.bot_may_see(|| call.state().piece_audience(call.game(), piece))?;
        Ok(call.state().pieces[piece.index()].cell)
    });
    api.add("piece.destroyed -> flag", "Whether it has been destroyed.", |call: Call, piece: Piece| {
        Ok(call.state().pieces[piece.index()].removed)
    });
    api.add("game.cells -> list", "Every cell.", |call: Call, _: GameHandle| {
        Ok(call.game().board.handles().collect::<Vec<_>>())
    });
    api.add("game.empty_cells -> list", "Every cell with no piece in it.", |call: Call, _: GameHandle| {
        Ok(cell_list(call.game().board.handles().filter(|cell| newest(call, *cell).is_none())))
    });
    api.add("game.board_is_full -> flag", "Whether there is none.", |call: Call, _: GameHandle| {
        Ok(call.game().board.handles().all(|cell| newest(call, cell).is_some()))
    });
    api.add(
        "cell_named(name) -> cell",
        "A cell by its name, such as `\"b2\"`, `\"3-17\"` or `\"0\"`.",
        |call: Call, name: Text| {
            let cells = &call.game().board.cells;
            Ok(Cell::at(
                cells
                    .get_index_of(name.as_str())
                    .ok_or_else(|| format!("there is no cell `{name}`: {}", suggest(&name, cells.keys())))?,
            ))
        },
    );
    api.add("cell.pieces -> list", "The pieces in it, in order of arrival.", |call: Call, cell: Cell| {
        let state = call.state();
        Ok(state.pieces_in(cell).into_iter().filter(|piece| is_known(call, *piece)).collect::<Vec<_>>())
    });
    api.add("cell.piece -> piece", "Its latest arrival, or `()`.", |call: Call, cell: Cell| Ok(newest(call, cell)));
    api.add("cell.is_empty -> flag", "Whether no piece is in it.", |call: Call, cell: Cell| {
        Ok(newest(call, cell).is_none())
    });
    api.add(
        "walk(cell, link, steps) -> cell",
        "Follows a link that many times; `()` past an edge.",
        |call: Call, cell: Cell, link: Text, steps: i64| {
            let link = &call.game().board.links[link_named(call, &link)?];
            Ok((0..count(steps)?.min(MOST_STEPS)).try_fold(cell, |cell, _| link[cell.index()]))
        },
    );
    api.add(
        "ray(cell, link, steps) -> list",
        "The cells passed through, up to that many, not counting the first.",
        |call: Call, cell: Cell, link: Text, steps: i64| {
            Ok(call.game().board.ray(cell, link_named(call, &link)?).take(count(steps)?).collect::<Vec<_>>())
        },
    );
    api.add(
        "free_run(cell, link) -> number",
        "How many empty cells follow before a piece or an edge.",
        |call: Call, cell: Cell, link: Text| {
            Ok(call
                .game()
                .board
                .ray(cell, link_named(call, &link)?)
                .take_while(|cell| newest(call, *cell).is_none())
                .count())
        },
    );
    api.add(
        "seek(cell, link, field, steps) -> number",
        "How many steps, from 0 to `steps`, lead to the first cell that has the field, or `()`.",
        |call: Call, cell: Cell, link: Text, field: Text, steps: i64| {
            let board = &call.game().board;
            let values = &board.fields[index_of(&board.fields, "cell field", &field)?];
            let cells = [cell].into_iter().chain(board.ray(cell, link_named(call, &link)?));
            Ok(cells
                .take(count(steps.saturating_add(1).max(0))?)
                .position(|cell| values[cell.index()] != Value::Nothing))
        },
    );
    api.add(
        "distance(from, to, link) -> number",
        "How many times the link must be followed, or `()` if it never gets there.",
        |call: Call, from: Cell, to: Cell, link: Text| {
            Ok([from]
                .into_iter()
                .chain(call.game().board.ray(from, link_named(call, &link)?))
                .position(|cell| cell == to))
        },
    );
    api.add(
        "open_ends(link) -> list",
        "The last empty cell of each line along a link: where a piece would come to rest.",
        |call: Call, link: Text| {
            let (board, state) = (&call.game().board, call.state());
            let is_free = |cell: Cell| {
                state.newest_first(cell).next().is_none()
                    || call.host.bot_seat.get().is_some() && newest(call, cell).is_none()
            };
            let ends = board
                .handles()
                .zip(&board.links[link_named(call, &link)?])
                .filter(|(cell, next)| is_free(*cell) && !next.is_some_and(is_free));
            Ok(cell_list(ends.map(|(cell, _)| cell)))
        },
    );
    api.add(
        "longest_line(cell) -> number",
        "The longest straight run of one owner's pieces through a cell.",
        |call: Call, cell: Cell| {
            let owner_in = |cell| newest(call, cell).map(|piece| call.state().pieces[piece.index()].owner);
            let (board, Some(owner)) = (&call.game().board, owner_in(cell)) else { return Ok(0) };
            let run = |link| {
                board.ray(cell, link).take_while(|other| *other != cell && owner_in(*other) == Some(owner)).count()
            };
            Ok(board
                .axes
                .iter()
                .map(|(forth, back)| (1 + run(*forth) + run(*back)).min(board.cells.len()))
                .max()
                .unwrap_or(1))
        },
    );
}

const MOST_STEPS: usize = 1_000_000;

fn cell_list(cells: impl Iterator<Item = Cell>) -> Dynamic {
    let mut list = Vec::with_capacity(16);
    list.extend(cells.map(Dynamic::from));
    Dynamic::from_array(list)
}

/// To a bot, a piece that its seat cannot see is not there.
fn is_known(call: Call, piece: Piece) -> bool {
    call.host.bot_seat.get().is_none_or(|seat| call.state().piece_audience(call.game(), piece).has(seat))
}

#[inline]
fn newest(call: Call, cell: Cell) -> Option<Piece> {
    if call.host.bot_seat.get().is_none() {
        return call.state().newest_first(cell).next();
    }
    call.state().newest_first(cell).find(|piece| is_known(call, *piece))
}

fn link_named(call: Call, name: &str) -> Outcome<usize> {
    Ok(index_of(&call.game().board.links, "link", name)?)
}

fn create(call: Call, kind: &str, owner: Option<Seat>) -> Outcome<Piece> {
    Ok(call.world().create_piece(index_of(&call.game().pieces, "kind of piece", kind)?, owner)?)
}

fn pieces(call: Call, kind: &str, owner: Option<Seat>) -> Outcome<Vec<Piece>> {
    let (kind, state) = (index_of(&call.game().pieces, "kind of piece", kind)?, call.state());
    let is_wanted = |piece: &Piece| {
        state.pieces[piece.index()].kind == kind && (owner.is_none() || state.pieces[piece.index()].owner == owner)
    };
    Ok(state.live_pieces.iter().copied().filter(is_wanted).filter(|piece| is_known(call, *piece)).collect())
}
