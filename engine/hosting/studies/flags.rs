//! Reads the values of the lab's flags. An error says how to write one.

use crate::bots::name;
use crate::lab::sweep::{MOST_VALUES, ends, sweep_values};
use crate::lab::tune::{Allowed, Goal};

/// Mends a list of bots that has been split at every comma, even those among a bot's parameters.
pub(crate) fn rejoined_bots(pieces: &[String]) -> Vec<String> {
    name::split(&pieces.join(",")).into_iter().map(str::to_owned).collect()
}

pub(crate) fn swept(values: &str) -> Result<Vec<String>, String> {
    let values = sweep_values(values);
    if (1..=MOST_VALUES).contains(&values.len()) {
        Ok(values)
    } else {
        Err(format!("give from 1 to {MOST_VALUES} values, the lowest first"))
    }
}

pub(crate) fn vary(text: &str) -> Result<(String, String), String> {
    // A chart's heading may have `=` in it.
    let text = text.replace("..=", "..");
    let (path, values) = text.rsplit_once('=').ok_or("write it like cards.ace.cost=2..5")?;
    Allowed::read(values)?;
    Ok((path.trim().to_owned(), values.to_owned()))
}

pub(crate) fn aim(text: &str) -> Result<(String, [f64; 2]), String> {
    let text = text.replace("..=", "..");
    let miswritten = "write it like rounds=8..12, the lowest first";
    let (measure, range) = text.rsplit_once('=').ok_or(miswritten)?;
    let number = |end: &str| end.trim_end_matches('%').parse::<f64>().ok().filter(|end| end.is_finite());
    match ends(range).map(|ends| ends.map(number)) {
        Some([Some(low), Some(high)]) if low <= high => Ok((measure.trim().to_owned(), [low, high])),
        _ => Err(miswritten.into()),
    }
}

pub(crate) fn within(text: &str) -> Result<f64, String> {
    Goal::margin(text.trim_end_matches('%').parse().unwrap_or(f64::NAN))
}
