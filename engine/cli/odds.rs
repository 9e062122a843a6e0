//! `odds`: the exact odds of a roll or a chart.

use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde_json::json;

use super::roll::report_doubts;
use super::{Done, args, output, usage};
use crate::dice::fraction;
use crate::hosting::dice::{Chances, TypedRoll};
use crate::hosting::terminal::columns;

const LONGEST_BAR: f64 = 40.0;
/// A longer fraction is left to --json.
const LONGEST_FRACTION: usize = 24;

pub(super) fn odds(arguments: &args::OddsArgs, json: bool) -> Done {
    let (chances, notes) = if let Some(game) = &arguments.game {
        (Chances::of_chart(&arguments.variant.load(game)?, &arguments.expr, &arguments.numbers), Vec::new())
    } else {
        let dice = TypedRoll::new(&arguments.expr, &arguments.numbers).map_err(usage)?;
        let notes = report_doubts(&dice);
        (dice.chances(), notes)
    };
    let Chances { outcomes, mean, picked, has_stand_ins } = chances.map_err(usage)?;
    if has_stand_ins {
        output::warn("This chart has stand-in cells.");
    }
    if json {
        let outcomes: serde_json::Map<_, _> =
            outcomes.iter().map(|(result, chance)| (result.clone(), json!(fraction(chance)))).collect();
        output::json(
            &json!({ "outcomes": outcomes, "mean": mean.as_ref().map(fraction), "picked": picked, "notes": notes }),
        );
        return Ok(());
    }
    let decimal = |ratio: &BigRational| ratio.to_f64().unwrap_or(0.0);
    let short =
        |ratio: &BigRational| Some(fraction(ratio)).filter(|text| text.len() <= LONGEST_FRACTION).unwrap_or_default();
    let likeliest = outcomes.iter().map(|(_, chance)| decimal(chance)).fold(0.0, f64::max);
    let row = |(result, chance): &(String, BigRational)| {
        vec![
            result.clone(),
            format!("{:6.2}%", decimal(chance) * 100.0),
            short(chance),
            "#".repeat((decimal(chance) / likeliest * LONGEST_BAR).round() as usize),
        ]
    };
    say!("{}", columns(&outcomes.iter().map(row).collect::<Vec<_>>()));
    mean.iter().for_each(|mean| say!("mean {:.3}  {}", decimal(mean), short(mean)));
    picked.iter().for_each(|account| say!("{account}"));
    Ok(())
}
