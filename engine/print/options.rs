//! How somebody wants a game printed.

use serde::Serialize;

use crate::definition::{INCH, Size};

const MOST_BLEED: f64 = 5.0;
const MOST_OFFSET: f64 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Matter {
    Cards,
    Pieces,
    Boards,
    Charts,
    Rules,
}

/// How a game is to be printed. By default it is all of the game, on A4.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Wishes"))]
pub struct PrintOptions {
    pub(super) paper: Paper,
    /// In place of the game's usual one.
    #[serde(skip)]
    pub(super) card_size: Option<Size>,
    /// How far colour runs past each cut.
    pub(super) bleed: f64,
    /// Each page that is to be cut is followed by its other side.
    pub(super) backs: bool,
    /// How far that side is moved, right and down, for a printer that does not line them up.
    pub(super) offset: [f64; 2],
    pub(super) saves_ink: bool,
    /// Empty for everything.
    #[serde(skip)]
    pub(super) only: Vec<Matter>,
}

impl PrintOptions {
    /// Sets what a flag of `print` does: `paper`, `size`, `bleed` or `offset`; `backs` or `save-ink`, which are `true` or
    /// `false`; or `only`, which adds one part each time. The error says what the value should be.
    pub fn set(&mut self, flag: &str, value: &str) -> Result<(), String> {
        let switch = || value.parse().map_err(|_| "use true or false");
        match flag {
            "paper" => self.paper = Paper::named(value).ok_or("use a4 or letter")?,
            "size" => self.card_size = Some(value.parse()?),
            "bleed" => self.bleed = bleed(value)?,
            "offset" => self.offset = offset(value)?,
            "backs" => self.backs = switch()?,
            "save-ink" => self.saves_ink = switch()?,
            "only" => self.only.push(Matter::named(value).ok_or("use cards, pieces, boards, charts or rules")?),
            _ => return Err(format!("printing has no option `{flag}`")),
        }
        Ok(())
    }
}

impl Matter {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "cards" => Self::Cards,
            "pieces" => Self::Pieces,
            "boards" => Self::Boards,
            "charts" => Self::Charts,
            "rules" => Self::Rules,
            _ => return None,
        })
    }
}

impl Paper {
    fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "a4" => Some(Self::A4),
            "letter" => Some(Self::Letter),
            _ => None,
        }
    }

    pub fn size(self) -> [f64; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
    }
}

fn millimetres(text: &str) -> Option<f64> {
    let (number, scale) =
        text.trim().strip_suffix("in").map_or((text.trim().trim_end_matches("mm"), 1.0), |inches| (inches, INCH));
    Some(number.trim().parse::<f64>().ok()? * scale)
}

fn bleed(text: &str) -> Result<f64, String> {
    let width = millimetres(&text.replace(',', ".")).filter(|width| (0.0..=MOST_BLEED).contains(width));
    width.ok_or(format!("bleed is from 0 to {MOST_BLEED} millimetres"))
}

fn offset(text: &str) -> Result<[f64; 2], String> {
    let length = |text| millimetres(text).filter(|length| length.abs() <= MOST_OFFSET);
    let lengths = text.split_once(',').and_then(|(right, down)| Some([length(right)?, length(down)?]));
    lengths.ok_or(format!("an offset is millimetres right and down, each within {MOST_OFFSET}, such as 1.5,-0.5"))
}
