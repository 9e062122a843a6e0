//! Splits a board over pages.

use serde::Serialize;

use super::scale::{PrintScale, is_plan, own_cell, printed, room};
use super::{Holds, Page, Paper, check_length};
use crate::definition::Definition;
use crate::files::Problem;
use crate::scene::Scene;

/// A strip of the next page's part, to glue it on.
const OVERLAP: f64 = 6.0;

/// One page's part of a board.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BoardPage {
    /// Its place among the scene's.
    board: usize,
    /// The width of a cell.
    cell: f64,
    /// It lies on its side.
    is_turned: bool,
    /// The part that is printed, overlap and all, in cell widths: left, top, width and height.
    window: [f64; 4],
    /// How much of that, at the right and at the foot, goes under the next page.
    overlap: [f64; 2],
}

/// How many pages a length takes, and how much of it each has before its overlap.
fn split(length: f64, room: f64) -> (usize, f64) {
    let parts = ((length - OVERLAP) / (room - OVERLAP) - 1e-9).ceil().max(1.0);
    (parts as usize, (length - OVERLAP) / parts)
}

pub(super) fn pages(
    game: &Definition,
    scene: &Scene,
    scale: &PrintScale,
    paper: Paper,
    remarks: &mut Vec<String>,
) -> Result<Vec<Page>, Problem> {
    let mut pages = Vec::new();
    for place in printed(game) {
        let (board, extent) = (&game.boards.list[place], scene.board.extent(place));
        let owner = board.owner.map_or_else(String::new, |seat| format!(" ({})", game.seat_name(seat)));
        let title = format!("{}{owner}{}", board.label, if is_plan(game) { ": where the cards are laid" } else { "" });
        let cell = own_cell(game, scene, place, paper).unwrap_or(scale.cell);
        let parts = |is_turned| [0, 1].map(|axis| split(extent[2 + axis] * cell, room(paper, is_turned)[axis]));
        let count = |[(columns, _), (rows, _)]: [(usize, f64); 2]| columns.saturating_mul(rows);
        let is_turned = count(parts(true)) < count(parts(false));
        let [(columns, across), (rows, down)] = parts(is_turned);
        check_length(pages.len().saturating_add(count(parts(is_turned))))?;
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let corner = [extent[0] + column as f64 * across / cell, extent[1] + row as f64 * down / cell];
            let window = [corner[0], corner[1], (across + OVERLAP) / cell, (down + OVERLAP) / cell];
            let overlap = [column + 1 < columns, row + 1 < rows].map(|has_next| if has_next { OVERLAP } else { 0.0 });
            let caption = match rows * columns {
                1 => title.clone(),
                _ => format!("{title}, row {} of {rows}, column {} of {columns}", row + 1, column + 1),
            };
            pages.push(Page {
                caption,
                holds: Holds::Board(BoardPage { board: place, cell, is_turned, window, overlap }),
            });
        }
        if rows * columns > 1 {
            let how =
                "Cut each along its marks at the left and the top, and glue it over its neighbours' spare strips.";
            let remark = format!("{} is {columns} by {rows} pages. {how}", board.label);
            remarks.extend(Some(remark).filter(|remark| !remarks.contains(remark)));
        }
    }
    let growing: indexmap::IndexSet<&str> =
        game.boards.list.iter().filter(|board| board.grows).map(|board| board.label.as_str()).collect();
    remarks.extend(growing.iter().map(|label| format!("{label} grows as it is laid, so it needs no printed board.")));
    Ok(pages)
}
