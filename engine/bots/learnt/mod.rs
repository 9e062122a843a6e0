//! Bots that have learnt a game. One gives each choice a score: the sum, over the choice's traits, of a liking that
//! depends linearly on the facts of its seat's situation. All go by name.

mod facts;
mod file;
mod notes;
mod policy;
mod traits;

use std::cell::Cell;

pub(crate) use facts::topic_of;
pub(crate) use notes::Noted;
use notes::Notes;
pub(crate) use policy::{ALWAYS, FIRST_FACT, Policy, SHARPNESS, SQUARED, Scale, Topic, Trait, Weighing, dot};

use crate::mechanics::{Play, Question};
use crate::value::Value;

/// What a note is about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum NoteTopic {
    Situation,
    /// The choice at this place.
    Choice(usize),
}

/// Gives `take` the facts of the situation, and then each choice's traits in turn.
pub(crate) fn describe(play: &mut Play, question: &Question, mut take: impl FnMut(NoteTopic, &str, Noted)) {
    let numbers = question.offers().filter_map(|offer| match offer.subject {
        Value::Number(number) if !offer.is_blind() => Some((*number, *number)),
        _ => None,
    });
    let numbers = numbers.reduce(|(lowest, highest), (number, _)| (lowest.min(number), highest.max(number)));
    let about = Cell::new(NoteTopic::Situation);
    let mut take = |name: &str, reading| take(about.get(), name, reading);
    let work = |play: &mut Play| {
        let mut notes = Notes::new(play, question.seat, &mut take);
        let seen = notes.situation(question);
        for (place, offer) in question.offers().enumerate() {
            about.set(NoteTopic::Choice(place));
            notes.choice(offer, &seen, numbers);
        }
    };
    play.as_bot(question.seat, &Value::Nothing, work);
}
