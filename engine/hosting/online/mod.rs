//! A table that people reach from their browsers: its room, its visitors' messages, and the lobby that sets it.

mod answers;
mod beats;
mod bots;
mod clocks;
mod consent;
mod differences;
mod edits;
mod lobby;
mod messages;
mod names;
mod room;
mod shelf;
mod summary;
mod telling;
#[cfg(test)]
mod tests;
mod visitors;

pub(crate) use super::table::Ledger;
pub(crate) use bots::{Job, Thought};
pub(crate) use edits::{Edits, with_library_of};
pub(crate) use lobby::{Listed, Offering, Order, in_plain_words, no_such_game};
pub(crate) use messages::{Links, Message, Request};
pub(crate) use names::{download_name, with_names};
pub(crate) use room::{Keeper, Pictures, Room};
pub(crate) use shelf::Shelf;
pub(crate) use summary::{Summary, Whereabouts};
pub(crate) use visitors::{Role, VisitorId};
