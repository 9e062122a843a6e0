//! The parts of a view, as programs and the page are given them.

use serde::Serialize;

use crate::state;

/// The table, as one viewer sees it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    /// The labelled phases in progress, outermost first, such as "Round 3".
    pub phases: Vec<String>,
    /// The seats that play is waiting for.
    pub waiting_for: Vec<usize>,
    /// In an open step, the seats that are ready.
    pub ready: Vec<usize>,
    /// What belongs to no seat.
    pub table: Panel,
    /// Each seat's values and zones.
    pub seats: Vec<Panel>,
    /// The cells that have values or zones.
    pub cells: Vec<Panel>,
    /// The pieces that the viewer can see, oldest first.
    pub pieces: Vec<PieceView>,
    /// How the game ended, once it has.
    pub outcome: Option<state::Outcome>,
}

impl View {
    /// The table's, then the seats', then the cells'.
    pub(crate) fn fixed_panels(&self) -> impl Iterator<Item = &Panel> {
        [&self.table].into_iter().chain(&self.seats).chain(&self.cells)
    }
}

/// The values and zones of the table, a seat, a cell or a piece.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Panel {
    /// Its stable name.
    pub id: String,
    /// What a player calls it.
    pub label: String,
    /// The values that the viewer can see.
    pub values: Vec<ValueView>,
    /// Its zones.
    pub zones: Vec<ZoneView>,
    /// The labels of the lasting modifiers and effects on it.
    pub lasting: Vec<String>,
}

/// One value.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Value"))]
#[non_exhaustive]
pub struct ValueView {
    /// As scripts write it.
    pub name: String,
    /// As players read it.
    pub label: String,
    /// A number, a flag, words, a list or map of those, or null.
    pub value: serde_json::Value,
    /// What a derived value is made of, if anything changes its base.
    pub parts: Vec<String>,
    /// It is a map from each of some resources to its count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_resources: bool,
}

/// One zone.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Zone"))]
#[non_exhaustive]
pub struct ZoneView {
    /// As scripts write it.
    pub name: String,
    /// As players read it.
    pub label: String,
    /// It is best drawn as a count and a top card.
    pub pile: bool,
    /// Its cards, bottom first; where their order is not known, those that are seen come first.
    pub cards: Vec<CardView>,
    /// Like cards lie in one pile.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stacks: bool,
    /// The piles that have run out, if it stacks. Each has a count of 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub empty_piles: Vec<Counted>,
    /// What it holds, if the viewer knows that without seeing its cards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub contents: Vec<Counted>,
}

/// How many there are of one card.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Counted {
    /// Its id in the card list.
    pub id: String,
    /// Its name.
    pub name: String,
    /// How many.
    pub count: usize,
}

/// One card. If the viewer cannot see its face, all but `back` and `played_by` is empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Card"))]
#[non_exhaustive]
pub struct CardView {
    /// Its id in the card list.
    pub id: Option<String>,
    /// Its name.
    pub name: String,
    /// Its fields, in a few words.
    pub summary: String,
    /// Its text.
    pub text: String,
    /// What its back shows.
    pub back: String,
    /// Everybody sees it.
    pub face_up: bool,
    /// The values that play has given it.
    pub values: Vec<ValueView>,
    /// In a trick, the seat that played it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub played_by: Option<usize>,
}

/// One piece.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Piece"))]
#[non_exhaustive]
pub struct PieceView {
    /// Its kind.
    pub kind: String,
    /// Its owner.
    pub owner: Option<usize>,
    /// The name of its cell.
    pub cell: Option<String>,
    /// How it is drawn.
    pub symbol: String,
    /// Its names and values.
    pub panel: Panel,
    /// How many of the pieces that the viewer sees lie under it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub height: usize,
    /// Its id in its kind's list, if it is from one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its name in that list.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The numbers on the side that is up, such as `4-4-3`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub face: String,
    /// Its other fields, in a few words, and its text.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// Its other side is up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flipped: bool,
    /// By how many sides it has been turned clockwise.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub turns: usize,
    /// A tile's edges as it lies now, clockwise from the north.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edges: Vec<String>,
    /// It is a die, whose values are `face` and `kept`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_die: bool,
}

/// One line of the log.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LogLine {
    /// The words.
    pub text: String,
    /// The same words in stretches that say what they name. Empty if they name nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<state::Span>,
    /// It opens a phase, or ends the game.
    pub heading: bool,
    /// Most readers will not want it.
    pub detail: bool,
    /// It tells a result that players should not miss.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub moment: bool,
    /// The workings behind it, such as a rule's id or a chart's row. Each is also a line of detail, just before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub footnotes: Vec<String>,
    /// The faces of the dice that it, or its footnotes, tell of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<i64>,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}
