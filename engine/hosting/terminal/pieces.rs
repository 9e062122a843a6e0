//! Lists the pieces that have more to say than their symbol on the board: counters, tiles, dice, and those with values.

use super::view::values;
use crate::definition::Definition;
use crate::flow::{PieceView, View};
use crate::hosting::terminal::{Style, columns};
use crate::value::{Cell, Seat};

/// A seat's pieces that are off the board are only counted if there are more than this.
const MOST_SPARES_LISTED: usize = 8;

pub(super) const KEPT_KEY: &str = " (kept in brackets)";

#[derive(PartialEq)]
enum Listing {
    Die,
    /// In a bag or a stock, and only counted.
    Spare,
    /// In a few words, beside others.
    Brief,
    Full,
}

pub(super) fn list(style: Style, game: &Definition, view: &View, owner: Option<usize>) -> Vec<String> {
    let mut own: Vec<&PieceView> = view.pieces.iter().filter(|piece| piece.owner == owner).collect();
    if owner.is_none() {
        own.sort_by_key(|piece| cell_of(game, piece).filter(|_| piece.id.is_some()));
    }
    let is_stock = owner.is_none()
        || own.iter().filter(|piece| piece.id.is_some() && piece.cell.is_none()).count() > MOST_SPARES_LISTED;
    let listing = |piece: &PieceView| match cell_of(game, piece) {
        None if piece.is_die => Some(Listing::Die),
        _ if piece.is_die => None,
        None if piece.id.is_some() && is_stock => Some(Listing::Spare),
        None if piece.id.is_none() && piece.panel.values.is_empty() && !game.boards.cells.is_empty() => {
            Some(Listing::Spare)
        }
        _ if piece.id.is_none() || !values(&piece.panel).is_empty() => Some(Listing::Full),
        // The map shows all that matters of most laid tiles, and there may be dozens.
        Some(cell) if game.boards.of(cell).grows && !piece.edges.is_empty() => None,
        Some(_) if piece.edges.is_empty() && !piece.face.is_empty() => Some(Listing::Brief),
        _ => Some(Listing::Full),
    };
    let listed =
        |how: Listing| own.iter().copied().filter(|piece| listing(piece).as_ref() == Some(&how)).collect::<Vec<_>>();
    let mut lines: Vec<String> =
        listed(Listing::Die).chunk_by(|a, b| a.kind == b.kind).map(|dice| dice_line(style, dice)).collect();
    lines.extend(in_brief(style, game, &listed(Listing::Brief)));
    lines.extend(
        listed(Listing::Full).into_iter().filter_map(|piece| piece_line(style, game, piece, &name(game, piece))),
    );
    lines.extend(
        Some(listed(Listing::Spare).len())
            .filter(|spares| *spares > 0)
            .map(|spares| format!("  Off the board: {spares}")),
    );
    lines
}

/// Every piece whose name has these letters in it, in full.
pub(super) fn describe(style: Style, game: &Definition, view: &View, wanted: &str) -> Option<String> {
    let is_wanted = |piece: &&PieceView| {
        piece.panel.label.to_lowercase().contains(&wanted.to_lowercase()) || piece.symbol.eq_ignore_ascii_case(wanted)
    };
    let lines: Vec<String> =
        view.pieces.iter().filter(is_wanted).filter_map(|piece| in_full(style, game, piece)).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// The one tile that a question is about, if no map shows it.
pub(super) fn tile_in_hand(style: Style, game: &Definition, asked_about: &[PieceView]) -> Option<String> {
    let [tile] = asked_about else { return None };
    in_full(style, game, tile).filter(|_| tile.cell.is_none() && !tile.edges.is_empty())
}

fn in_full(style: Style, game: &Definition, piece: &PieceView) -> Option<String> {
    let line = piece_line(style, game, piece, &piece.panel.label)?;
    let mut lattices = game.boards.list.iter().filter_map(|board| board.lattice());
    let first = lattices.find(|lattice| lattice.sides().len() == piece.edges.len()).map(|own| own.sides()[0].0);
    let first = first.unwrap_or_default().replace('_', "-");
    let edges = format!("Edges, clockwise from the {first}: {}", piece.edges.join(", "));
    Some(if piece.edges.is_empty() { line } else { format!("{line}\n{}", style.hang("    ", &edges)) })
}

fn cell_of(game: &Definition, piece: &PieceView) -> Option<Cell> {
    game.boards.cells.get_index_of(piece.cell.as_deref()?).map(Cell::at)
}

/// Under its owner's heading, a listed piece need not say whose it is.
fn name(game: &Definition, piece: &PieceView) -> String {
    let whose = piece.owner.filter(|_| piece.id.is_some()).map(|seat| format!("{}'s ", game.seat_name(Seat::at(seat))));
    whose.and_then(|whose| piece.panel.label.strip_prefix(&whose)).unwrap_or(&piece.panel.label).to_owned()
}

fn pose(game: &Definition, piece: &PieceView) -> Vec<String> {
    let lattice = cell_of(game, piece).and_then(|cell| game.boards.of(cell).lattice());
    let sides = lattice.filter(|_| piece.turns > 0 && piece.edges.is_empty()).map(|lattice| lattice.sides());
    let facing = sides.map(|sides| format!("facing {}", sides[piece.turns % sides.len()].0.replace('_', "-")));
    piece.flipped.then(|| "flipped".to_owned()).into_iter().chain(facing).collect()
}

/// Counters, several to a line.
fn in_brief(style: Style, game: &Definition, pieces: &[&PieceView]) -> Vec<String> {
    let entry = |piece: &&PieceView| {
        let star = if piece.about.is_empty() { "" } else { "*" };
        let place = cell_of(game, piece).map(|cell| game.wording().cell_label(cell)).unwrap_or_default();
        let words = format!("  {} {}{star} {} at {place}", piece.symbol, name(game, piece), piece.face);
        [vec![words], pose(game, piece)].concat().join(", ")
    };
    let entries: Vec<String> = pieces.iter().map(entry).collect();
    let Some(widest) = entries.iter().map(|entry| entry.chars().count()).max() else { return Vec::new() };
    let rows: Vec<Vec<String>> = entries.chunks((style.width / (widest + 2)).max(1)).map(<[_]>::to_vec).collect();
    let note = pieces.iter().any(|piece| !piece.about.is_empty()).then(|| "  * `piece NAME` tells more".to_owned());
    [columns(&rows)].into_iter().chain(note).collect()
}

fn piece_line(style: Style, game: &Definition, piece: &PieceView, name: &str) -> Option<String> {
    let mut details = [pose(game, piece), vec![values(&piece.panel), piece.about.clone()]].concat();
    details.retain(|part| !part.is_empty());
    if piece.id.is_none() {
        return (!details.is_empty()).then(|| style.hang("  ", &format!("{name}: {}", details.join(", "))));
    }
    let place = cell_of(game, piece)
        .map_or_else(|| "off the board".into(), |cell| format!("at {}", game.wording().cell_label(cell)));
    let head: Vec<&str> = [name, piece.face.as_str(), &place].into_iter().filter(|part| !part.is_empty()).collect();
    let line = [head.join(" "), details.join(", ")].join(": ");
    Some(style.hang(&format!("  [{}] ", piece.symbol), line.trim_end_matches([':', ' '])))
}

/// `Cup: 3, [5], 6`, where brackets mark a kept die.
fn dice_line(style: Style, dice: &[&PieceView]) -> String {
    let is_kept = |die: &PieceView| die.panel.values.iter().any(|value| value.name == "kept" && value.value == true);
    let face = |die: &&PieceView| match die.symbol.as_str() {
        "" => "?".to_owned(),
        face if is_kept(die) => format!("[{face}]"),
        face => face.to_owned(),
    };
    let key = if dice.iter().any(|die| is_kept(die)) { KEPT_KEY } else { "" };
    let faces: Vec<String> = dice.iter().map(face).collect();
    style.hang(&format!("  {}: ", crate::files::readable(&dice[0].kind)), &format!("{}{key}", faces.join(", ")))
}
