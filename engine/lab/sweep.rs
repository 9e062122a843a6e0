//! The settings that a sweep covers.

use indexmap::IndexMap;

use crate::files::Problem;

/// Of one key, in a sweep or a search.
pub(crate) const MOST_VALUES: usize = 100;
const MOST_SETTINGS: usize = 400;

/// Every way of giving each swept key a value. With no sweep, there is one.
pub(crate) fn settings(sweeps: &[(String, Vec<String>)]) -> Result<Vec<IndexMap<String, String>>, Problem> {
    let unfit = sweeps.iter().find(|(_, values)| !(1..=MOST_VALUES).contains(&values.len()));
    let fault = match sweeps {
        _ if let Some((key, _)) = unfit => format!("a sweep needs from 1 to {MOST_VALUES} values of `{key}`"),
        [_, _, _, ..] => "a sweep may cover at most two keys".to_owned(),
        [(first, _), (second, _)] if first == second => format!("`{first}` is swept twice"),
        [(_, first), (_, second)] if first.len() * second.len() > MOST_SETTINGS => {
            format!("a sweep may have at most {MOST_SETTINGS} settings")
        }
        _ => {
            let with_each_value = |settings: Vec<IndexMap<_, _>>, (key, values): &(String, Vec<String>)| {
                let with = |earlier: &IndexMap<_, _>, value: &String| {
                    earlier.clone().into_iter().chain([(key.clone(), value.clone())]).collect()
                };
                settings.iter().flat_map(|earlier| values.iter().map(|value| with(earlier, value))).collect()
            };
            return Ok(sweeps.iter().fold(vec![IndexMap::new()], with_each_value));
        }
    };
    Err(Problem::new(fault).hint("`tune` searches among many values at once"))
}

/// The values of `2..5` or `a,b,c`, as `--sweep` reads them. A range that is too long to sweep is cut just past the limit.
pub fn sweep_values(text: &str) -> Vec<String> {
    match ends(text).and_then(|[low, high]| Some((low.parse::<i64>().ok()?, high.parse::<i64>().ok()?))) {
        Some((low, high)) => (low..=high).take(MOST_VALUES + 1).map(|value| value.to_string()).collect(),
        None => text.split(',').map(str::to_owned).collect(),
    }
}

/// The ends of `2..5` or `2..=5`.
pub(crate) fn ends(text: &str) -> Option<[&str; 2]> {
    text.split_once("..").map(|(low, high)| [low.trim(), high.trim_start_matches('=').trim()])
}
