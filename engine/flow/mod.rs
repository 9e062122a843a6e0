//! Playing: loaded rules, the machine that walks their phases, and games that can be viewed, copied and saved.

mod attempt;
mod drafts;
mod driver;
mod game;
#[cfg(feature = "cli")]
mod history;
mod machine;
mod open;
mod order;
mod paused;
mod quick;
mod retell;
mod rules;
mod save;
mod sprint;
pub(crate) mod stills;
pub(crate) mod time;
mod undo;
mod view;
mod what_if;

pub(crate) use driver::{Driver, Failure, digest};
pub use game::{Game, Refusal, Setup};
pub(crate) use machine::{Director, jump_to};
pub use quick::{Glimpse, QuickGame};
pub(crate) use retell::Sample;
pub use rules::Rules;
pub(crate) use rules::quoted;
pub use save::Save;
pub use view::{CardView, Counted, LogLine, Panel, PieceView, ValueView, View, ZoneView};
pub(crate) use what_if::Stretch;
#[cfg(feature = "cli")]
pub(crate) use {save::LARGEST_SAVE, view::Bookmark};
