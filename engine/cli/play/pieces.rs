//! Lists the pieces that have more to say than their symbol on the board: counters, tiles, dice, and those with values.

use super::table::values;
use crate::cli::output::hang;
use crate::definition::Definition;
use crate::flow::{PieceView, View};
use crate::value::Cell;

/// More pieces than this that are off the board and have no values are only counted.
const MOST_SPARES_LISTED: usize = 8;

pub(super) fn list(game: &Definition, view: &View, owner: Option<usize>) -> Vec<String> {
    let own = view.pieces.iter().filter(|piece| piece.owner == owner);
    let (dice, others): (Vec<_>, Vec<_>) = own.partition(|piece| piece.is_die && piece.cell.is_none());
    let mut lines: Vec<String> = dice.chunk_by(|a, b| a.kind == b.kind).map(dice_line).collect();
    let is_spare = |piece: &&PieceView| piece.id.is_some() && piece.cell.is_none() && values(&piece.panel).is_empty();
    let spares = others.iter().copied().filter(is_spare).count();
    let listed = others.iter().filter(|piece| spares <= MOST_SPARES_LISTED || !is_spare(piece));
    lines.extend(
        listed.filter(|piece| !piece.is_die && !is_laid_tile(game, piece)).filter_map(|piece| piece_line(game, piece)),
    );
    lines.extend((spares > MOST_SPARES_LISTED).then(|| format!("  Off the board: {spares} pieces")));
    lines
}

/// Every piece from a list whose name has these letters in it, in full.
pub(super) fn describe(game: &Definition, view: &View, wanted: &str) -> String {
    let is_wanted = |piece: &&PieceView| piece.panel.label.to_lowercase().contains(&wanted.to_lowercase());
    let lines: Vec<String> = view.pieces.iter().filter(is_wanted).filter_map(|piece| piece_line(game, piece)).collect();
    if lines.is_empty() {
        "You can see no such piece with more to it than its symbol.".into()
    } else {
        lines.join("\n")
    }
}

fn cell_of(game: &Definition, piece: &PieceView) -> Option<Cell> {
    game.boards.cells.get_index_of(piece.cell.as_deref()?).map(Cell::at)
}

/// A growing board may come to hold dozens, and the map shows each one's edges.
fn is_laid_tile(game: &Definition, piece: &PieceView) -> bool {
    let is_laid = cell_of(game, piece).is_some_and(|cell| game.boards.of(cell).grows);
    is_laid && !piece.edges.is_empty() && values(&piece.panel).is_empty()
}

fn piece_line(game: &Definition, piece: &PieceView) -> Option<String> {
    let (label, values) = (&piece.panel.label, values(&piece.panel));
    let turned = (piece.turns > 0 && piece.edges.is_empty()).then(|| {
        let lattice = cell_of(game, piece).and_then(|cell| game.boards.of(cell).lattice());
        lattice.map(|lattice| {
            format!("facing {}", lattice.sides()[piece.turns % lattice.sides().len()].0.replace('_', "-"))
        })
    });
    let pose = [piece.flipped.then(|| "flipped".to_owned()), turned.flatten()].into_iter().flatten();
    let details: Vec<String> = pose.chain([values, piece.about.clone()]).filter(|part| !part.is_empty()).collect();
    if piece.id.is_none() {
        return (!details.is_empty()).then(|| hang("  ", &format!("{label}: {}", details.join(", "))));
    }
    let place =
        cell_of(game, piece).map_or_else(|| "off the board".into(), |cell| format!("at {}", game.cell_label(cell)));
    let head = [label.as_str(), piece.face.as_str(), &place].into_iter().filter(|part| !part.is_empty());
    let line = [head.collect::<Vec<_>>().join(" "), details.join(", ")].join(": ");
    Some(hang(&format!("  {:<4} ", piece.symbol), line.trim_end_matches([':', ' '])))
}

/// `Cup: 3, [5], 6`, where brackets mark a kept die.
fn dice_line(dice: &[&PieceView]) -> String {
    let is_kept = |die: &PieceView| die.panel.values.iter().any(|value| value.name == "kept" && value.value == true);
    let face = |die: &&PieceView| match die.symbol.as_str() {
        "" => "?".to_owned(),
        face if is_kept(die) => format!("[{face}]"),
        face => face.to_owned(),
    };
    let key = if dice.iter().any(|die| is_kept(die)) { " (kept in brackets)" } else { "" };
    let faces: Vec<String> = dice.iter().map(face).collect();
    hang(&format!("  {}: ", crate::files::readable(&dice[0].kind)), &format!("{}{key}", faces.join(", ")))
}
