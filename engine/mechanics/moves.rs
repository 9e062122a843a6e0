//! One question about which piece is to move, and where to.

use super::choose::{self, QuestionSettings};
use super::parameters::{Several, Taken};
use super::play::{Fallible, Play};
use crate::value::{Cell, Function, Holder, Key, Piece, Seat, Text, Value};

/// `movers` are pieces, or cells. `destinations` gives the cells that each can go to.
pub(super) fn choose_move(
    play: &mut Play,
    who: Holder,
    text: &Text,
    movers: &[Value],
    destinations: &Function,
    settings: &QuestionSettings,
) -> Fallible<Value> {
    let mut reaches: Vec<(&Value, Several<Cell>)> = Vec::new();
    for (place, mover) in movers.iter().enumerate() {
        play.meter.pay(place / 16)?;
        if !matches!(mover, Value::Piece(_) | Value::Cell(_)) {
            return Err(format!("what moves must be a piece or a cell, not {}", mover.kind()).into());
        }
        if movers[..place].contains(mover) {
            continue;
        }
        let given = play.call(destinations, &mut [mover.clone()])?;
        let cells = given.one_or_many().iter().filter(|cell| !cell.is_nothing());
        let mut cells = match cells.clone().count() == given.one_or_many().len() {
            true => Several::<Cell>::take(play, &given)?,
            // A step off the edge of the board is no move.
            false => Several::<Cell>::take(play, &cells.cloned().collect())?,
        };
        cells.sort_unstable();
        cells.dedup();
        play.meter.pay(4 * cells.len())?;
        reaches.push((mover, cells));
    }
    let (seat, mut moves) = (choose::seat_of(play, who)?, Vec::new());
    for (mover, cells) in &reaches {
        if !has_twin_on_top(play, seat, mover, cells, &reaches)? {
            moves.extend(cells.iter().map(|cell| [(*mover).clone(), (*cell).into()].into_iter().collect::<Value>()));
        }
    }
    let chosen = choose::one_move(play, who, text, &moves, settings)?;
    let (piece, from, to) = match *chosen.one_or_many() {
        [Value::Piece(piece), Value::Cell(to)] => (Some(piece), play.reader().cell_of(piece)?, to),
        [Value::Cell(from), Value::Cell(to)] => (play.reader().newest_in(from), Some(from), to),
        _ => return Ok(Value::Nothing),
    };
    Ok(Value::map([(Key::Piece.word(), piece.into()), (Key::From.word(), from.into()), (Key::To.word(), to.into())]))
}

/// Of like pieces in one cell that have the same moves, only the topmost is offered.
fn has_twin_on_top(
    play: &mut Play,
    seat: Seat,
    mover: &Value,
    cells: &[Cell],
    reaches: &[(&Value, Several<Cell>)],
) -> Fallible<bool> {
    let Value::Piece(piece) = *mover else { return Ok(false) };
    let Some(cell) = play.state().pieces[piece.index()].cell else { return Ok(false) };
    let on_top: Several<Piece> = play.state().newest_first(cell).take_while(|other| *other != piece).collect();
    play.meter.pay(on_top.len() * (1 + reaches.len() / 16 + play.reader().size_of_lasting()))?;
    let moves_alike = |twin: Piece| reaches.iter().any(|(other, own)| **other == twin.into() && own[..] == *cells);
    Ok(on_top.into_iter().any(|other| play.state().pieces_alike(play.game(), seat, piece, other) && moves_alike(other)))
}
