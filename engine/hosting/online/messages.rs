//! What a table and its visitors say to each other. The page's types are made from these.

use serde::{Deserialize, Serialize};

use super::beats::Beat;
use crate::flow::{LogLine, View};
use crate::hosting::take_back::Proposal;
use crate::scene::Scene;
use crate::state::Prompt;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TableRequest"))]
pub(crate) enum Request {
    /// `number` is the prompt's, so that an answer sent twice counts once.
    Answer {
        number: u32,
        choice: String,
    },
    Undo,
    /// Asks to take back one's last answer, where the table allows that.
    TakeBack,
    /// Answers somebody who has asked that.
    Consent {
        agree: bool,
    },
    /// In hot-seat play, whose secrets the screen shows.
    Sit {
        seat: Option<usize>,
    },
    /// Shows that this browser also holds the host's link.
    Host {
        key: String,
    },
    /// The host's decision about edited rules that the game no longer fits.
    Rules {
        rewind: bool,
    },
    /// The host goes back to the rules from before the last edit.
    UndoEdit,
    /// A finished game, as it stood after this many answers.
    Review {
        step: usize,
    },
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Message {
    Scene(Box<Scene>),
    State(Box<StateMessage>),
    Accepted {
        number: Option<u32>,
    },
    Refused {
        number: Option<u32>,
        reason: String,
    },
    /// The connection ends, and trying again at once would not help.
    Closed {
        reason: String,
    },
}

impl Message {
    pub fn refused(reason: impl Into<String>) -> Self {
        Self::Refused { number: None, reason: reason.into() }
    }

    pub fn closed(reason: impl Into<String>) -> Self {
        Self::Closed { reason: reason.into() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "State"))]
pub(crate) struct StateMessage {
    #[serde(flatten)]
    pub standing: Standing,
    /// `log` replaces the lines from this one on.
    pub log_from: usize,
    pub log: Vec<LogLine>,
    /// How the table came to this, since the last state or the seat's last answer.
    pub beats: Vec<Beat>,
    /// Seconds left on the table's timer, and for the seat's question.
    pub timer: Option<u64>,
    pub time_to_answer: Option<u64>,
}

/// The part of a state that stays true until something happens.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Standing {
    pub seat: Option<usize>,
    pub is_hot_seat: bool,
    pub view: View,
    pub prompt: Option<Prompt>,
    pub can_undo: bool,
    /// Whose answer an undo or a take-back would be of. On a shared screen, that may be the person who has just left it.
    pub undo_seat: Option<usize>,
    pub why_no_undo: Option<String>,
    pub can_take_back: bool,
    pub proposal: Option<Proposal>,
    pub timed_out: Option<String>,
    pub review: Option<Review>,
    pub stoppage: Option<String>,
    pub edit: Option<EditNotice>,
    pub can_undo_edit: bool,
    pub links: Option<Links>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Review {
    pub steps: usize,
    pub step: usize,
    /// The answer that led here, while the visitor is looking back.
    pub answer: Option<ReviewedAnswer>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewedAnswer {
    pub seat: usize,
    pub question: String,
    pub label: String,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum EditNotice {
    /// `changes` are those to what had already happened.
    Taken {
        files: Vec<String>,
        count: u32,
        changes: Vec<String>,
    },
    Broken {
        error: String,
    },
    /// `input` counts from 1, and `about` says what it was.
    Misfit {
        files: Vec<String>,
        input: usize,
        about: String,
        answers_lost: usize,
    },
}

/// Paths on the server.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Links {
    pub host: String,
    pub spectator: String,
    pub hot_seat: Option<String>,
    pub seats: Vec<Option<String>>,
}
