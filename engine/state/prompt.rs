//! What a game waits for.

use serde::Serialize;

use super::Span;
use crate::value::Key;

/// A question that a seat must answer, worded for that seat's eyes.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Prompt {
    /// Who is asked, from 0.
    pub seat: usize,
    /// Changes each time that this seat answers, and never because another seat acts.
    pub number: u32,
    /// The question.
    pub text: String,
    /// The same words in stretches that say what they name. Empty if they name nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Span>,
    /// The stable name of the piece whose turn it is, if the seat sees one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub piece: Option<String>,
    /// A short stable name for this kind of question, if the rules give one.
    pub topic: String,
    /// Every legal answer.
    pub choices: Vec<Choice>,
    /// If it asks for several, the cards picked so far, each as [`Choice::card`] names one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chosen_cards: Vec<(String, usize)>,
    /// What cannot be chosen, and why.
    pub forbidden: Vec<Forbidden>,
    /// The question belongs to an action that has changed nothing yet, and can be withdrawn.
    pub can_withdraw: bool,
    /// The name of the choice that is taken if time runs out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<String>,
    /// How long a person has to answer, in a live game. Whoever hosts the game keeps the clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u32>,
    /// Where the answer goes among the inputs of the current step.
    #[serde(skip)]
    pub(crate) place: usize,
    /// How many have been picked so far, if it asks for several.
    #[serde(skip)]
    pub(crate) picked: usize,
}

impl Prompt {
    /// Gives it a time limit, unless it has one.
    pub(crate) fn limit_to(&mut self, seconds: Option<u32>) {
        if self.seconds.is_none() && seconds.is_some() {
            (self.default, self.seconds) = (Some(self.last_resort().to_owned()), seconds);
        }
    }

    /// What is taken if time runs out and the question cannot be dropped: its default, passing, or the first choice.
    pub(crate) fn last_resort(&self) -> &str {
        let pass = self.choices.iter().rfind(|choice| choice.name == Key::Pass.word().as_str());
        self.default.as_ref().unwrap_or(&pass.unwrap_or(&self.choices[0]).name)
    }
}

/// One legal answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    /// The stable name by which it is given and saved.
    pub name: String,
    /// What a player reads.
    pub label: String,
    /// More about it, such as a card's text; may be empty.
    pub about: String,
    /// A rule frowns on it, but allows it.
    pub warning: Option<String>,
    /// What a person is asked before it is taken, if the rules want them to be sure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confirm: Option<String>,
    /// What may come of it.
    pub risks: Vec<Risk>,
    /// The card that it stands for: its zone's stable name, and its place among that zone's cards in the seat's view.
    pub card: Option<(String, usize)>,
    /// The name of the cell that it stands for or leads to.
    pub cell: Option<String>,
    /// The stable name of the piece or seat that it stands for.
    pub holder: Option<String>,
    /// If it is a move to `cell`, the name of the cell that it starts from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// If it lays a tile, by how many sides that is turned clockwise from how it lies now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<i64>,
}

/// The exact odds of something that a choice may lead to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Risk {
    /// Words to follow the odds, such as "to flip".
    pub what: String,
    /// As `p/q`.
    pub chance: String,
    /// As a whole percentage.
    pub percent: String,
}

/// An answer that the rules forbid.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Forbidden {
    /// The name that it would have had.
    pub name: String,
    /// What a player reads.
    pub label: String,
    /// Why it is forbidden.
    pub reason: String,
}

/// A chance event that waits to be told its outcome, as when a referee rolls real dice.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChanceRequest {
    /// What is left to chance, such as `d6` or `seat0.deck`.
    pub label: String,
    /// A die, and not a draw or a pick.
    pub is_die: bool,
    /// Each outcome's name and weight.
    pub outcomes: Vec<(String, usize)>,
}
