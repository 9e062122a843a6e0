//! The size of a printed card.

use crate::files::{DataNode, DataReader};
use std::str::FromStr;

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
    pub(super) fn read(reader: &DataReader, node: &DataNode) -> Option<Self> {
        let text = reader.text(node)?;
        text.parse().map_err(|hint| reader.complain(node.span, format!("`{text}` is not a size of card"), hint)).ok()
    }
}
