//! Turnwright runs tabletop games that are written as TOML and Rhai files.
//!
//! Load a game, list its choices, answer, look, copy and save:
//!
//! ```
//! use turnwright::{Content, Game, Rules, Save, Setup, Viewer};
//!
//! let toml = r#"
//!     game = { id = "dice-duel", players = 2 }
//!     options.goal = { default = 20 }
//!     values.seat.points = 0
//!     phases.game = { repeat = true, steps = [{ kind = "in-turn", run = "throw_dice" }] }"#;
//! let rhai = r#"fn throw_dice(seat) {
//!     seat.points += roll(choose(seat, "Which dice?", ["1d12", "2d6"]));
//!     if seat.points >= options.goal { end_game(seat, "first to the goal"); }
//! }"#;
//! // `Content::open` reads a built-in game or a folder.
//! let content = Content::from_files("duel", [("game.toml", toml), ("scripts/rules.rhai", rhai)]);
//! let rules = Rules::load(content.set("goal", "30"))?;
//!
//! let mut game = Game::new(&rules, Setup::seeded(7))?;
//! let opening = game.clone();
//! while let Some(prompt) = game.prompts().first().cloned() {
//!     assert!(game.view(Viewer::Seat(prompt.seat))?.waiting_for.contains(&prompt.seat));
//!     game.answer(prompt.seat, &prompt.choices[0].name)?;
//! }
//! assert!(opening.outcome().is_none());
//! let text = game.save().to_json();
//! assert_eq!(Save::from_json("a save", &text)?.resume()?.outcome(), game.outcome());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Have bots play many games:
//!
//! ```
//! use turnwright::{Bot, Content, Rules, Study, built_in_games};
//!
//! let rules = Rules::load(Content::open(built_in_games()[0])?)?;
//! let report = Study::new(&rules, 4).bots(vec![Bot::usual(&rules), Bot::random()]).seed(1).run()?;
//! assert_eq!((report.games, report.failed), (4, 0));
//! println!("{:?}", report.bots["random"].interval);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod bots;
#[cfg(feature = "cli")]
mod cli;
mod definition;
pub mod dice;
#[cfg(feature = "cli")]
mod disk;
#[cfg(feature = "cli")]
mod editor;
mod encoding;
mod files;
mod flow;
#[cfg(feature = "cli")]
mod hosting;
mod lab;
mod language;
mod lookup;
mod mechanics;
#[cfg(feature = "cli")]
mod page;
mod print;
mod scene;
#[cfg(feature = "server")]
mod server;
mod starters;
mod state;
mod stop;
mod value;

pub use bots::Bot;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use encoding::{Encoding, Episode, Habits, Node, Reward, Turn};
pub use files::{Content, Problem, ProblemKind, Problems, SCHEMAS, Severity, built_in_games};
pub use flow::{
    CardView, Counted, Game, Glimpse, LogLine, Panel, PieceView, QuickGame, Refusal, Rules, Save, Setup, ValueView,
    View, ZoneView,
};
pub use lab::{
    Aims, CardReport, Change, Coverage, Evaluation, ExactOdds, FlipReport, FuzzFailure, FuzzReport, Lab, Mean, Method,
    Mishap, Plan, Rate, Report, Study, Subject, TestReport, TestResult, Workbench, Workers, odds_of_roll, sweep_values,
};
pub use language::Metered;
pub use lookup::{LanguageServer, schema, script_reference};
pub use print::{PrintOptions, Printout};
pub use starters::Starter;
pub use state::{ChanceRequest, Choice, Forbidden, Input, Outcome, Prompt, Risk, Span, Viewer};
pub use stop::Stop;
