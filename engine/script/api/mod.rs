//! The functions and properties that every game's scripts can use, a file to a topic.

mod board;
mod cards;
mod dice;
mod effects;
mod flow;
mod lists;
mod questions;
mod seats;

use super::table::Api;

/// The keys of the maps that host functions give to scripts.
pub(super) const RESULT_KEYS: [&str; 8] =
    ["chosen", "cancelled", "luck", "topic", "context", "choices", "name", "value"];

pub(super) fn built_in() -> Api {
    let mut api = Api::default();
    for add in [questions::add, flow::add, seats::add, cards::add, board::add, dice::add, effects::add, lists::add] {
        add(&mut api);
    }
    api
}

/// The place of a name in a map, or an error that suggests the nearest.
fn index_of<V>(map: &indexmap::IndexMap<String, V>, what: &str, name: &str) -> Result<usize, String> {
    map.get_index_of(name)
        .ok_or_else(|| format!("there is no {what} `{name}`: {}", crate::definition::suggest(name, map.keys())))
}

fn count(number: i64) -> Result<usize, String> {
    usize::try_from(number).map_err(|_| format!("a count cannot be {number}"))
}
