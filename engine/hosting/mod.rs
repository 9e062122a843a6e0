//! What the shells are built on: a hosted game, and all else for which they would have to know a game's insides.
//!
//! Nothing here reads a file, a socket or a clock. The terminal uses a [`Table`]. The server puts one in a room, tells it
//! the time, and carries its messages.

pub(crate) mod contents;
pub(crate) mod dice;
#[cfg(feature = "server")]
pub(crate) mod online;
pub(crate) mod replay;
mod seating;
pub(crate) mod start;
pub(crate) mod studies;
mod table;
mod take_back;
pub(crate) mod terminal;

pub(crate) use seating::{HUMAN, Seating};
pub(crate) use table::Table;
