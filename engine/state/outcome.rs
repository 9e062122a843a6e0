//! How a game ends.

use serde::Serialize;

/// How a game ended.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcome {
    /// The winning seats, from 0; empty for a draw, or if all have lost.
    pub winners: Vec<usize>,
    /// Why, in the rules' words.
    pub reason: String,
    /// The result as players are told it, if the rules word it themselves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sentence: Option<String>,
    /// A phase hit its limit.
    pub capped: bool,
    /// Everybody has lost.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lost: bool,
}
