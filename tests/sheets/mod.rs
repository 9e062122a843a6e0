//! Sheets as designers keep them.

mod headings;
mod other_files;
mod saving;
mod starting;
mod workbooks;

use crate::support::Desk;

/// A bare game with these sections, and this as its `cards.csv`.
fn with_sheet(sections: &str, sheet: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with_bare_game(sections);
    desk.write("g/cards.csv", sheet);
    desk
}

/// A line for each card of the game `g`, with the values of these keys.
#[track_caller]
fn listed(desk: &Desk, keys: &str) -> Vec<String> {
    let word = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line = |card: &serde_json::Value| keys.split(' ').map(|key| word(&card[key])).collect::<Vec<_>>().join("|");
    desk.run("show g cards --json").ok().json().as_array().unwrap().iter().map(line).collect()
}
