//! Who sits in each seat: a person, or a bot.

use crate::bots::Bot;
use crate::files::{Problem, Problems};
use crate::flow::Rules;

pub(crate) const HUMAN: &str = "human";

/// Bots go by name, since edited rules may change what a name means.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Seating(Vec<String>);

impl Seating {
    /// As a save or a table keeps it: [`HUMAN`] or a bot's name, for each seat.
    pub fn kept(players: Vec<String>) -> Self {
        Self(players)
    }

    /// Seats that are not named get the last bot named, or the game's usual one. With none named, a person has the first.
    pub fn filled(rules: &Rules, named: &[String]) -> Result<Self, Problems> {
        let seats = rules.seat_names().len();
        if named.len() > seats {
            let problem = Problem::new(format!("--seats names {} players, but {seats} are playing", named.len()));
            return Err(problem.hint("change --seats or --players").into());
        }
        let mut players = if named.is_empty() { vec![HUMAN.to_owned()] } else { named.to_vec() };
        for name in players.iter().filter(|name| *name != HUMAN) {
            Bot::named(rules, name).map_err(|problems| problems.note("a person is `human`"))?;
        }
        let last_bot = players.last().filter(|name| *name != HUMAN).cloned();
        players.resize(seats, last_bot.unwrap_or_else(|| Bot::usual(rules).to_string()));
        Ok(Self::kept(players))
    }

    pub fn players(&self) -> &[String] {
        &self.0
    }

    /// The name of a seat's bot, if it has one.
    pub fn bot(&self, seat: usize) -> Option<&str> {
        self.0.get(seat).map(String::as_str).filter(|name| *name != HUMAN)
    }

    pub fn is_human(&self, seat: usize) -> bool {
        self.0.get(seat).is_some_and(|name| name == HUMAN)
    }

    pub fn humans(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|seat| self.is_human(*seat))
    }
}
