//! Dice notation: parsing, rolling and exact odds.

mod distribution;
mod expr;
mod modifiers;
mod notes;
mod odds;
mod parse;
mod pool;
mod pool_odds;
mod range;
mod ratio;
mod roll;

pub use distribution::{Odds, fraction, percent};
pub use expr::{Dice, DiceError};
pub(crate) use parse::{D66, Notation, Rule};
pub(crate) use pool::Faces;
pub(crate) use range::HeadingRange;
pub(crate) use ratio::{Ratio, RatioSpan};
pub use roll::{Roll, RolledDie};
