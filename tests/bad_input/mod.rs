//! One mistake in the starter game beside its whole message. `cargo insta test --accept` renews the messages.

mod flags;
mod playing;
mod scripts;
mod sheets;
mod toml;

use crate::support::Desk;

const TOML: &str = "g/game.toml";
const SHEET: &str = "g/cards.csv";
const SCRIPT: &str = "g/scripts/round.rhai";

fn checked(file: &str, old: &str, new: &str) -> String {
    message(Desk::with_starter().edit(file, old, new), "check g", 1)
}

fn played(file: &str, old: &str, new: &str) -> String {
    message(Desk::with_starter().edit(file, old, new), "play g --seats random,random --seed 1 --json", 1)
}

fn refused(command: &str) -> String {
    message(&Desk::with_starter(), command, 2)
}

#[track_caller]
fn message(desk: &Desk, command: &str, code: i32) -> String {
    let output = desk.run(command);
    assert_eq!(output.code, code, "{}", output.stderr);
    output.stderr
}

#[test]
fn check_reports_everything_in_one_pass() {
    let desk = Desk::with_starter();
    desk.edit(TOML, "shuffled = true", "shufled = true").edit(SHEET, "Knight,4,3", "Knight,4,x").edit(
        SCRIPT,
        "seat.strength",
        "seat.strenght",
    );
    let report = desk.run("check g --json").json();
    let places: Vec<_> = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| format!("{}:{}:{}", problem["file"].as_str().unwrap(), problem["line"], problem["column"]))
        .collect();
    assert_eq!(places, ["g/game.toml:23:30", "g/cards.csv:4:17", "g/scripts/round.rhai:17:43"]);
}
