//! `[look.print]`: how large things are on paper, and how many there are of those that play makes.

use super::{Printing, Size};
use crate::definition::Definition;
use crate::files::{DataNode, DataReader, MOST_COPIES, keys, suggest};

impl Printing {
    pub(super) fn read(reader: &DataReader, node: &DataNode, game: &Definition) -> Self {
        let table = reader.table(node, &keys("printing"));
        let cards = game.cards.kinds.keys().map(|id| id.as_str());
        let known: Vec<&str> = cards.chain(game.pieces.keys().chain(game.designs.keys()).map(String::as_str)).collect();
        let count = |(name, node): (&str, &DataNode)| {
            if game.mods.is_empty() && !known.contains(&name) {
                reader.warn(node.key, format!("no card or piece goes by `{name}`"), suggest(name, &known));
            }
            Some((name.to_owned(), reader.formula(node, 0..=MOST_COPIES)? as usize))
        };
        let board_width = |(name, node): (&str, &DataNode)| {
            let boards = || game.boards.list.iter().map(|board| &board.name);
            if !boards().any(|board| board == name) {
                reader.warn(node.key, format!("there is no board `{name}`"), suggest(name, boards()));
            }
            Some((name.to_owned(), reader.formula(node, 20..=3_000)? as f64))
        };
        let width = |key| table.formula(key, 8..=150).map(|millimetres| millimetres as f64);
        Self {
            card: table.get("card").and_then(|node| Size::read(reader, node)),
            cell: width("cell"),
            counter: width("counter"),
            boards: reader.entries(table.get("boards")).filter_map(board_width).collect(),
            art_bleed: table.formula("art_bleed", 0..=10).unwrap_or(0) as f64,
            copies: reader.entries(table.get("copies")).filter_map(count).collect(),
            shared: table
                .items("shared")
                .iter()
                .filter_map(|zone| reader.find(zone, "zone", game.zones.kinds.keys()))
                .collect(),
        }
    }
}
