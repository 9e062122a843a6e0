//! `show`'s topic `pieces`.

use super::change_lines;
use crate::definition::{Definition, Design, Side, name_at};
use crate::value::Value;

pub(super) fn show_design(game: &Definition, id: &str, design: &Design) -> String {
    let copies = game.starts_of(id);
    let cells: Vec<&str> = copies.iter().flatten().map(|cell| game.boards.name(*cell).as_str()).collect();
    let (origin, path) =
        (game.sources.place(design.origin), ["pieces", name_at(&game.pieces, design.kind), "list", id]);
    let [front, back] = design.sides.each_ref().map(side_words);
    let parts = [
        Some(front.clone()),
        (back != front).then(|| format!("Flipped: {back}")),
        Some(design.text.clone()),
        (!cells.is_empty()).then(|| format!("Starts at {}", cells.join(", "))),
    ];
    let details: String =
        parts.into_iter().flatten().filter(|part| !part.is_empty()).map(|part| format!("\n    {part}")).collect();
    format!("{} ({id}) x{}  [{origin}]{details}{}", design.name, copies.len(), change_lines(game, &path, "    "))
}

fn side_words(side: &Side) -> String {
    let edges: Vec<String> = side.edges.iter().map(Value::plain).collect();
    let edges = if edges.is_empty() { String::new() } else { format!("Edges: {}", edges.join(" ")) };
    [side.face.as_str(), &side.summary, &edges]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}
