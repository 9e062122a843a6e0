//! How somebody wants a game printed.

use clap::ValueEnum;
use serde::Serialize;

use crate::definition::{INCH, Size};

const MOST_BLEED: f64 = 5.0;
const MOST_OFFSET: f64 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub enum Matter {
    Cards,
    Pieces,
    Boards,
    Charts,
    Rules,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Wishes {
    pub paper: Paper,
    /// In place of the game's usual one.
    #[serde(skip)]
    pub card_size: Option<Size>,
    /// How far colour runs past each cut.
    pub bleed: f64,
    /// Each page that is to be cut is followed by its other side.
    pub backs: bool,
    /// How far that side is moved, right and down, for a printer that does not line them up.
    pub offset: [f64; 2],
    pub saves_ink: bool,
    /// Empty for everything.
    #[serde(skip)]
    pub only: Vec<Matter>,
}

impl Paper {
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

pub(crate) fn bleed(text: &str) -> Result<f64, String> {
    let width = millimetres(&text.replace(',', ".")).filter(|width| (0.0..=MOST_BLEED).contains(width));
    width.ok_or(format!("bleed is from 0 to {MOST_BLEED} millimetres"))
}

pub(crate) fn offset(text: &str) -> Result<[f64; 2], String> {
    let length = |text| millimetres(text).filter(|length| length.abs() <= MOST_OFFSET);
    let lengths = text.split_once(',').and_then(|(right, down)| Some([length(right)?, length(down)?]));
    lengths.ok_or(format!("an offset is millimetres right and down, each within {MOST_OFFSET}, such as 1.5,-0.5"))
}
