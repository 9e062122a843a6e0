//! A game as text for a terminal. It gives the lines, and the command line prints them.

mod board;
mod choice_keys;
mod log;
mod look_up;
mod moves;
mod pieces;
mod question;
mod show;
mod style;
mod view;

pub(crate) use choice_keys::ChoiceKeys;
pub(crate) use log::Bookmarks;
pub(crate) use look_up::{describe_cards, describe_pieces, explain, list_zones};
pub(crate) use question::{chance_question, question_lines};
pub(crate) use show::{ShowTopic, describe, sheets_read, show};
pub(crate) use style::{Style, columns, game_of};
pub(crate) use view::{dice_if_nothing_else_differs, draw};
