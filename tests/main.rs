//! Tests through the binary and the public library.

mod bad_input;
mod commands;
mod dice;
mod docs;
mod mechanisms;
mod open_steps;
mod oracles;
mod sandbox;
mod saves;
mod scenario_failures;
mod secrets;
mod sheets;
mod shipped;
mod support;
mod terminal;
