//! Maps, counters, tiles, resources, dice, piles, tricks and teams.

mod boards;
mod cards;
mod dice;
mod drawing;
mod own_names;
mod pieces;
mod queries;
mod resources;
mod secret_boards;
mod teams;
mod towns;

use serde_json::Value;

use crate::support::Desk;

/// A game in `g` with these sections, which ends at once.
fn game(sections: &str) -> Desk {
    Desk::with_bare_game(sections)
}

/// A game in `g` whose one step is the function `play_it`.
fn playing(players: usize, sections: &str, script: &str) -> Desk {
    let desk = Desk::new();
    let phases = "[phases.game]\nsteps = [{ run = 'play_it' }]";
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = {players}\n{sections}\n{phases}"));
    desk.write("g/scripts/rules.rhai", script);
    desk
}

/// The first line of the error that a script ends in.
#[track_caller]
fn error_of(desk: &Desk, script: &str) -> String {
    let output = desk.write("try.rhai", script).run("run try.rhai --game g");
    assert_eq!(output.code, 1, "{}", output.stdout);
    output.stderr.lines().find(|line| line.starts_with("error")).unwrap_or_default().to_owned()
}

/// The names in the list that a script gives, with spaces between.
#[track_caller]
fn names(desk: &Desk, script: &str) -> String {
    let result = desk.result_of(script);
    result.as_array().unwrap().iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
}

/// Runs one scenario test, which must pass.
#[track_caller]
fn passes(desk: &Desk, test: &str) {
    desk.write("g/tests/one.toml", format!("[[test]]\nname = 'one'\n{test}"));
    desk.assert_scenarios_pass("g");
}
