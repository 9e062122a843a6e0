//! `[look.print]`: how large things are on paper, and how many there are of those that play makes.

use std::str::FromStr;

use indexmap::IndexMap;

use crate::definition::Definition;
use crate::files::{MOST_COPIES, Node, Reader, keys, suggest};

pub(crate) const INCH: f64 = 25.4;
/// In inches, as printers and sleeves have them.
const NAMED_SIZES: [(&str, [f64; 2]); 5] = [
    ("poker", [2.5, 3.5]),
    ("bridge", [2.25, 3.5]),
    ("mini", [1.75, 2.5]),
    ("square", [2.5, 2.5]),
    ("tarot", [2.75, 4.75]),
];
const LEAST_SIDE: f64 = 20.0;
const LARGEST: [f64; 2] = [190.0, 255.0];

/// A card's, in millimetres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Size {
    pub width: f64,
    pub height: f64,
}

impl Default for Size {
    fn default() -> Self {
        let [width, height] = NAMED_SIZES[0].1.map(|inches| inches * INCH);
        Self { width, height }
    }
}

impl FromStr for Size {
    /// What to write instead.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase().replace([' ', '\u{a0}'], "").replace(',', ".").replace('"', "in");
        let named = NAMED_SIZES.iter().find(|(name, _)| *name == text).map(|(_, sides)| sides.map(|side| side * INCH));
        let measured = || {
            let (unit, scale) =
                [("in", INCH), ("cm", 10.0)].into_iter().find(|(unit, _)| text.ends_with(unit)).unwrap_or(("mm", 1.0));
            let (width, height) = text.split_once(['x', '×', '*'])?;
            let length = |side: &str| Some(side.trim_end_matches(unit).parse::<f64>().ok()? * scale);
            Some([length(width)?, length(height)?])
        };
        let names = NAMED_SIZES.map(|(name, _)| name).join(", ");
        let [width, height] =
            named.or_else(measured).ok_or(format!("use one of {names}, or write 63x88 or 2.5x3.5in"))?;
        let [short, long] = LARGEST;
        if !(width >= LEAST_SIDE && height >= LEAST_SIDE && width.min(height) <= short && width.max(height) <= long) {
            return Err(format!("a card is from {LEAST_SIDE}x{LEAST_SIDE} to {short}x{long} mm; for inches, add `in`"));
        }
        Ok(Self { width, height })
    }
}

impl Size {
    pub(super) fn read(reader: &Reader, node: &Node) -> Option<Self> {
        let text = reader.text(node)?;
        text.parse().map_err(|hint| reader.complain(node.span, format!("`{text}` is not a size of card"), hint)).ok()
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Printing {
    pub card: Option<Size>,
    /// Widths, in millimetres.
    pub cell: Option<f64>,
    pub counter: Option<f64>,
    /// By a board's name, how wide the whole of it is.
    pub boards: IndexMap<String, f64>,
    /// How far finished cards' and backs' pictures already run past the cut.
    pub art_bleed: f64,
    /// By a card's id, a piece's id or a kind of piece.
    pub copies: IndexMap<String, usize>,
    /// The kinds of zone whose cards are printed once, though each seat has such a zone.
    pub shared: Vec<usize>,
}

impl Printing {
    pub(super) fn read(reader: &Reader, node: &Node, game: &Definition) -> Self {
        let table = reader.table(node, &keys("printing"));
        let cards = game.cards.kinds.keys().map(|id| id.as_str());
        let known: Vec<&str> = cards.chain(game.pieces.keys().chain(game.designs.keys()).map(String::as_str)).collect();
        let count = |(name, node): (&str, &Node)| {
            if game.mods.is_empty() && !known.contains(&name) {
                reader.warn(node.key, format!("no card or piece goes by `{name}`"), suggest(name, &known));
            }
            Some((name.to_owned(), reader.formula(node, 0..=MOST_COPIES)? as usize))
        };
        let board_width = |(name, node): (&str, &Node)| {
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
