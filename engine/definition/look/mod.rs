//! The `[look]` table: optional hints for drawing a game, in the browser and on paper.

mod faces;
pub(super) mod gallery;
mod maps;
mod paper;
mod read;
mod size;
pub(super) mod text;

use indexmap::IndexMap;
use serde::Serialize;

pub(crate) use self::size::{INCH, Size};
use crate::files::{DataNode, DataReader, SourceSpan};

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Look {
    /// The card field whose value picks a card's colour and icon.
    pub cards_by: Option<String>,
    /// By that field's value, a card's back, a seat's name, a kind of piece, a track section's name, or `board`.
    pub colours: IndexMap<String, String>,
    /// A few characters, by that field's value, a card's id, or the name of a value or field.
    pub icons: IndexMap<String, String>,
    /// By kind of piece.
    pub shapes: IndexMap<String, String>,
    /// Where a zone is drawn, by its name.
    #[cfg_attr(test, ts(type = "Record<string, \"centre\" | \"side\" | \"folded\">"))]
    pub zones: IndexMap<String, String>,
    /// The section of a track before which the finish line lies.
    pub finish: Option<String>,
    #[serde(skip)]
    pub icon_pictures: IndexMap<String, PictureName>,
    #[serde(skip)]
    pub pictures: IndexMap<String, PictureName>,
    #[serde(skip)]
    pub faces: CardFaces,
    /// By the board's name.
    #[serde(skip)]
    pub maps: IndexMap<String, PictureMap>,
    #[serde(skip)]
    pub printing: Printing,
}

/// A picture as a sheet or `[look]` names it.
#[derive(Debug, Clone)]
pub(crate) struct PictureName {
    pub text: String,
    pub span: SourceSpan,
}

impl PictureName {
    /// Empty text names none.
    pub(super) fn read(reader: &DataReader, node: &DataNode) -> Option<Self> {
        let text = reader.word(node).filter(|text| !text.trim().is_empty())?;
        Some(Self { text, span: node.span })
    }
}

/// Something of a card's that has a place on its face.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FacePart {
    Name,
    Text,
    Field(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum PictureStyle {
    #[default]
    Cropped,
    Whole,
    /// It is the finished card.
    Alone,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Face {
    pub name: Vec<FacePart>,
    pub cost: Vec<FacePart>,
    pub line: Vec<FacePart>,
    pub text: Vec<FacePart>,
    pub stats: Vec<FacePart>,
    /// A file's name with marks in it, such as `art/{id}.png`.
    picture: Option<PictureName>,
    pub picture_style: PictureStyle,
    pub size: Option<Size>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct CardFaces {
    usual: Face,
    by_kind: IndexMap<String, Face>,
}

/// In the picture's pixels, from its top left corner.
#[derive(Debug, Clone)]
pub(crate) struct PicturePlace {
    pub at: (f64, f64),
    /// Empty for a point.
    pub outline: Vec<(f64, f64)>,
}

#[derive(Debug, Clone)]
pub(crate) struct PictureMap {
    pub picture: PictureName,
    /// By a cell's place on its own board.
    pub places: IndexMap<usize, PicturePlace>,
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
