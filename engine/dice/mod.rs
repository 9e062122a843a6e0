//! Dice notation: parsing, rolling and exact odds.

mod distribution;
mod expr;
mod odds;
mod parse;
mod pool_odds;
mod range;
mod roll;

pub use distribution::{Odds, fraction, percent};
pub use expr::{Dice, DiceError};
pub(crate) use parse::{Notation, Rule};
pub(crate) use range::Range;
pub use roll::{Roll, RolledDie};
