//! Structured text: words, in stretches that say what they name.

use serde::Serialize;

/// A stretch of a log line or a question. Joined up, the stretches are its text.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Span {
    /// The words.
    pub text: String,
    /// The seat that they name, or whose thing they name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// The id of the card that they name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The name of the cell that they name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<String>,
    /// The stable name of the piece that they name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<String>,
}

impl Span {
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn names_something(&self) -> bool {
        self.seat.is_some() || self.card.is_some() || self.cell.is_some() || self.piece.is_some()
    }
}

/// Text that names nothing needs no stretches.
pub(super) fn if_telling(spans: Vec<Span>) -> Vec<Span> {
    if spans.iter().any(Span::names_something) { spans } else { Vec::new() }
}
