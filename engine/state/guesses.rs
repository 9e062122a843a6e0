//! While a game is retold from one seat's side, whatever that seat was not told is guessed: draws, picks, secret dice and
//! other seats' answers.

use std::collections::VecDeque;

use super::{Audience, Random};
use crate::value::{Seat, Value};

/// What one guess is to be, if it can.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Wish {
    /// One of the likeliest things.
    Likely,
    /// Anything, evenly.
    Any,
    For(Value),
    Among(Vec<Value>),
    /// One of the likeliest other things.
    Not(Value),
}

#[derive(Debug, Clone)]
pub(crate) struct Guess {
    pub thing: Value,
    /// How long the log was.
    pub logged: usize,
}

#[derive(Debug)]
pub(crate) struct Guesses {
    pub seat: Seat,
    pub luck: Random,
    /// For the guesses to come, in order.
    pub wishes: VecDeque<Wish>,
    pub made: Vec<Guess>,
    /// The faces of the dice that the seat saw.
    pub dice: VecDeque<i64>,
}

impl Guesses {
    /// Gives the slot of one of `among` things.
    pub fn guess(
        &mut self,
        among: usize,
        logged: usize,
        thing: impl Fn(usize) -> Value,
        likelihood: impl Fn(usize) -> usize,
    ) -> usize {
        if among == 1 {
            return 0;
        }
        let wish = self.wishes.pop_front().unwrap_or(Wish::Likely);
        let wished = match &wish {
            Wish::For(wished) => (0..among).find(|slot| thing(*slot) == *wished),
            Wish::Among(wished) => (0..among).find(|slot| wished.contains(&thing(*slot))),
            Wish::Any => Some(self.luck.below(among)),
            _ => None,
        };
        let slot = wished.unwrap_or_else(|| {
            let is_allowed = |slot: &usize| !matches!(&wish, Wish::Not(unwanted) if thing(*slot) == *unwanted);
            let mut slots: Vec<_> = (0..among).filter(is_allowed).map(|slot| (likelihood(slot), slot)).collect();
            let most = slots.iter().map(|(likelihood, _)| *likelihood).max();
            slots.retain(|(likelihood, _)| Some(*likelihood) == most);
            self.luck.pick(&slots).map_or(0, |(_, slot)| *slot)
        });
        self.made.push(Guess { thing: thing(slot), logged });
        slot
    }

    /// The next face that the seat saw, if it sees this die.
    pub(super) fn seen_face(&mut self, seen_by: Audience) -> Option<i64> {
        if seen_by.has(self.seat) { self.dice.pop_front() } else { None }
    }
}
