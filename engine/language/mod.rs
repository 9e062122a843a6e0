//! Rhai, without its interpreter: Rhai's parser, then one resolved tree, then closures over
//! [`Value`](crate::value::Value).
//!
//! It knows no game. Whatever a script can do to one comes through a [`Host`] and its [`Bindings`].

mod bindings;
mod bridge;
mod calls;
mod change;
mod compile;
mod display;
mod error;
mod indexing;
mod library;
mod link;
mod lower;
mod machine;
mod memory;
mod meter;
mod operators;
mod parse;
mod site;
mod stack;
mod switch;
pub(crate) mod tree;

pub(crate) use bindings::{Bindings, Property, Update, getter_name};
pub(crate) use bridge::standard_library;
pub(crate) use compile::CompiledProgram;
pub(crate) use error::{Callee, Error, ErrorKind, Fault};
pub(crate) use library::{CHANGING, items};
pub(crate) use link::{Loose, Program};
pub(crate) use machine::{Host, Machine};
pub use memory::Metered;
pub(crate) use memory::{count_memory_as, memory_held};
pub(crate) use parse::{LARGEST_SCRIPT, is_identifier, is_reserved, syntax_error};
pub(crate) use site::Site;
pub(crate) use stack::{THREAD_STACK, with_room_for_trees};
