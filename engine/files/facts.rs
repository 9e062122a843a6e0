//! What is known of a file besides its text.

use serde::{Deserialize, Serialize};

/// A row and a column, each from 0.
pub(crate) type CellPlace = (u32, u32);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Facts {
    /// The first line that is not UTF-8, in a file that was therefore read as Windows-1252.
    pub legacy_line: Option<usize>,
    pub is_hidden: bool,
    pub merges: Vec<Merge>,
    pub faults: Vec<(CellPlace, CellFault)>,
    /// Why a workbook gave no text.
    pub unopened: Option<Unopened>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Merge {
    pub first: CellPlace,
    pub last: CellPlace,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CellFault {
    Error,
    FormulaWithoutValue,
    UnclosedQuote,
    MergedTooWidely,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Unopened {
    /// Nothing says what it holds.
    Unwanted,
    Unsupported,
    Unreadable(String),
}
