//! The boundary with Rhai: linking, the sandbox, host functions, questions, effects and static checks.

mod api;
mod ask;
mod check;
mod convert;
mod definitions;
mod derive;
mod effects;
mod errors;
mod host;
mod link;
mod memory;
mod meter;
mod offer;
mod properties;
mod risk;
mod runtime;
mod sandbox;
mod table;
mod trace;
mod traps;

pub(crate) use ask::Question;
pub(crate) use convert::{ToScript, to_value};
pub(crate) use definitions::definitions;
pub(crate) use host::{Call, Exit, Fault, Outcome, Pilot, Scope};
pub(crate) use link::LARGEST_SCRIPT;
pub use memory::Metered;
pub(crate) use offer::Offer;
pub(crate) use runtime::{Runtime, Script};
pub(crate) use sandbox::THREAD_STACK;
pub(crate) use table::reference;
