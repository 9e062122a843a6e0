//! Tests through the binary and the public library.

mod bad_input;
mod bots;
mod charts;
mod check;
mod commands;
mod dice;
mod differential;
mod editing;
mod format_1;
mod fuzzing;
mod indexes;
mod lab;
mod live_play;
mod long_work;
mod manual;
mod mechanisms;
mod mods;
mod no_loss;
mod open_steps;
mod oracles;
mod readers;
mod sandbox;
mod saves;
mod scenario_failures;
mod script_checks;
mod secrets;
#[cfg(feature = "server")]
mod server;
mod sheets;
mod shelf;
mod shipped;
mod support;
mod telling;
mod terminal;
mod timing;
