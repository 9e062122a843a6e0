//! The odds of a roll or a chart, in a few lines.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::definition::Chart;
use crate::dice::{Dice, fraction};
use crate::value::Value;

/// Past so many, only the likeliest results are listed.
const MOST_RESULTS: usize = 30;
const LONGEST_FRACTION: usize = 15;

pub(super) fn of_roll(notation: &str) -> Option<String> {
    let dice: Dice = notation.parse().ok()?;
    let odds = match dice.odds(&|_| Some(0)) {
        Ok(odds) => odds,
        Err(error) => return Some(format!("{notation}\nIts odds are not known: {}", error.message)),
    };
    let results = odds.outcomes().map(|(total, chance)| (total.to_string(), chance)).collect();
    let mean = odds.mean().to_f64().unwrap_or(0.0);
    let mean = format!("{mean:.2}");
    let heading =
        format!("{notation}{}: mean {}", assuming(dice.names().iter()), mean.strip_suffix('0').unwrap_or(&mean));
    Some(format!("{heading}\n{}", listed(results)))
}

/// None if its inputs are words, or if 0 is off the chart.
pub(super) fn of_chart(chart: &Chart) -> Option<String> {
    let inputs: indexmap::IndexSet<&String> = chart.inputs().collect();
    let given: Vec<_> = inputs.iter().map(|name| (name.as_str(), Value::Number(0))).collect();
    let results = chart.odds(&given, &mut 0).ok()?.into_iter().map(|(result, chance)| (result.plain(), chance));
    Some(format!("Odds{}\n{}", assuming(inputs.into_iter()), listed(results.collect())))
}

fn assuming<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let zeros: Vec<String> = names.map(|name| format!("{name} = 0")).collect();
    if zeros.is_empty() { String::new() } else { format!(" with {}", zeros.join(", ")) }
}

fn listed(mut results: Vec<(String, BigRational)>) -> String {
    let count = results.len();
    let mut chances: Vec<f64> = results.iter().map(|(_, chance)| chance.to_f64().unwrap_or(0.0)).collect();
    chances.sort_by(|a, b| b.total_cmp(a));
    if let Some(least) = chances.get(MOST_RESULTS - 1) {
        results.retain(|(_, chance)| chance.to_f64().unwrap_or(0.0) >= *least);
        results.truncate(MOST_RESULTS);
    }
    let width = results.iter().map(|(result, _)| result.chars().count()).max().unwrap_or(0);
    let line = |(result, chance): &(String, BigRational)| {
        let exact = Some(fraction(chance)).filter(|text| text.len() <= LONGEST_FRACTION).unwrap_or_default();
        format!("{result:>width$}  {:6.2}%  {exact}", chance.to_f64().unwrap_or(0.0) * 100.0).trim_end().to_owned()
    };
    let rest = (count > results.len()).then(|| format!("and {} more, none likelier", count - results.len()));
    results.iter().map(line).chain(rest).collect::<Vec<_>>().join("\n")
}
