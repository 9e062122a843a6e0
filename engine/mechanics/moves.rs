//! One question about which piece is to move, and where to.

use super::choose::{self, Settings};
use super::parameters::{Several, Taken};
use super::play::{Fallible, Play};
use crate::value::{Cell, Function, Holder, Key, Text, Value};

/// `movers` are pieces, or cells. `destinations` gives the cells that each can go to.
pub(super) fn choose_move(
    play: &mut Play,
    who: Holder,
    text: &Text,
    movers: &[Value],
    destinations: &Function,
    settings: &Settings,
) -> Fallible<Value> {
    let mut moves: Vec<Value> = Vec::new();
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
        moves.extend(cells.into_iter().map(|cell| [mover.clone(), cell.into()].into_iter().collect::<Value>()));
    }
    let chosen = choose::one_move(play, who, text, &moves, settings)?;
    let (piece, from, to) = match *chosen.one_or_many() {
        [Value::Piece(piece), Value::Cell(to)] => (Some(piece), play.reader().cell_of(piece)?, to),
        [Value::Cell(from), Value::Cell(to)] => (play.reader().newest_in(from), Some(from), to),
        _ => return Ok(Value::Nothing),
    };
    Ok(Value::map([(Key::Piece.word(), piece.into()), (Key::From.word(), from.into()), (Key::To.word(), to.into())]))
}
