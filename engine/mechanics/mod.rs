//! What the rules of any game are made of: questions, events, modifiers and vetoes, and the functions by which scripts
//! use them. It is the host of [`language`](crate::language), and knows nothing of Rhai.

mod api;
mod ask;
mod bind;
pub(crate) mod check;
mod choose;
mod declaration;
pub(crate) mod derive;
mod events;
mod explain;
mod hooks;
mod in_force;
mod lines;
mod loose;
mod menu;
mod moves;
mod names;
mod offer;
mod parameters;
mod paying;
mod play;
mod properties;
mod reference;
mod risk;
mod routes;
mod rulebook;
mod runtime;
pub(crate) mod snippets;
mod trace;
mod twins;
mod vetoes;

#[cfg(test)]
pub(crate) use api::listing::{HostCall, host_calls};
pub(crate) use api::{declarations, named as declarations_named};
pub(crate) use ask::{MOST_INPUTS, Question, ask, sealed};
pub(crate) use choose::seat_of;
pub(crate) use declaration::{Conduct, Declaration, Form};
pub(crate) use explain::explain;
pub(crate) use loose::Script;
pub(crate) use menu::{Menu, Pick, Readiness};
pub(crate) use names::NameKind;
pub(crate) use offer::{KEYS as CHOICE_KEYS, Offer};
pub(crate) use parameters::{ParameterType, actor};
pub(crate) use play::{Exit, Fallible, Fault, OPENING_MARK, Pilot, Play, Scope};
pub(crate) use properties::{Declared, Meaning, declared};
pub(crate) use reference::{definitions, manual_entry, reference};
pub(crate) use rulebook::Rulebook;
pub(crate) use runtime::Runtime;
