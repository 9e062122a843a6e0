//! Turnwright runs tabletop games that are written as TOML and Rhai files.
//!
//! ```
//! use turnwright::{Content, Game, Rules, Save, Setup, Viewer};
//!
//! let rules = Rules::load(Content::open("athletes")?.set("wins_needed", "1"))?;
//! let mut game = Game::new(&rules, Setup::seeded(7))?;
//! while let Some(prompt) = game.prompts().first().cloned() {
//!     let view = game.view(Viewer::Seat(prompt.seat))?;
//!     assert!(view.waiting_for.contains(&prompt.seat));
//!     game.answer(prompt.seat, &prompt.choices[0].name)?;
//! }
//! let text = game.save().to_json();
//! assert_eq!(Save::from_json("a save", &text)?.resume()?.outcome(), game.outcome());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
// The lab and much of the definition are read only by the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod bots;
#[cfg(feature = "cli")]
mod cli;
mod definition;
pub mod dice;
mod flow;
mod lab;
mod script;
mod state;

pub use bots::Bot;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use definition::{Content, Problem, Problems, Severity, built_in_games};
pub use flow::{CardView, Game, LogLine, Panel, PieceView, Refusal, Rules, Save, Setup, ValueView, View, ZoneView};
pub use state::{ChanceRequest, Choice, Forbidden, Input, Outcome, Prompt, Risk, Viewer};
