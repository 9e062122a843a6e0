//! One hosted game: its seats, undo, clocks, edited rules and the messages of its visitors.
//!
//! Nothing here reads a file, a socket or a clock. The terminal uses a [`Table`]. The server puts one in a [`Room`], tells
//! it the time, and carries its messages.

mod audience;
mod beats;
mod bots;
mod clocks;
mod differences;
mod edits;
mod messages;
mod room;
mod scene;
mod seating;
mod table;
mod take_back;
#[cfg(test)]
mod tests;

pub(crate) use audience::{Role, VisitorId};
pub(crate) use bots::{Job, Thought};
pub(crate) use messages::{Links, Message, Request};
pub(crate) use room::{Keeper, Room};
pub(crate) use scene::{CardFace, Scene};
pub(crate) use seating::{HUMAN, Seating};
pub(crate) use table::{Ledger, Table};
