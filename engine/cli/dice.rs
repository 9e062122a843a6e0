//! `roll` and `odds`.

use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde_json::json;

use super::args;
use super::load::fresh_seed;
use super::{Done, Failure, output, usage};
use crate::definition::{Axis, Chart, number_named};
use crate::dice::{Dice, DiceError, fraction};
use crate::files::Problem;
use crate::lab::odds::{check_inputs, doubts_about, fault_in, given};
use crate::state::Random;
use crate::value::Value;

const LONGEST_BAR: f64 = 40.0;
/// A longer fraction is left to --json.
const LONGEST_FRACTION: usize = 24;

fn refused(notation: &str, error: DiceError) -> Failure {
    let problem = fault_in(notation, error);
    usage(if problem.message.starts_with("no number is given") {
        problem.hint("give it with --with NAME=N")
    } else {
        problem
    })
}

fn parse(notation: &str, given: &[(&str, Value)]) -> Done<Dice> {
    let dice: Dice = notation.parse().map_err(|error| refused(notation, error))?;
    check_inputs(&dice, given).map_err(usage)?;
    Ok(dice)
}

/// Says where the notation may not mean what its author thinks, and gives the same words for JSON.
fn report_notes(dice: &Dice) -> Vec<&str> {
    output::report(&doubts_about(dice));
    dice.notes().iter().map(|note| note.message.as_str()).collect()
}

/// How the inputs come to a row or a column, where no dice have a say in it.
fn account_for_inputs(chart: &Chart, given: &[(&str, Value)]) -> Vec<String> {
    let account = |(what, axis): (&str, &Axis)| Some(axis.account(what, &axis.pick_without_dice(given)?.ok()?));
    ["row", "column"].into_iter().zip(chart.axes()).filter_map(account).collect()
}

pub(super) fn roll(arguments: &args::Roll, json: bool) -> Done {
    let (given, seed) = (given(&arguments.numbers), arguments.seed.unwrap_or_else(fresh_seed));
    let mut luck = Random::new(seed, "dice", 0);
    let mut throw = |lowest: i64, highest: i64| Ok(lowest + luck.below((highest - lowest + 1) as usize) as i64);
    let dice = parse(&arguments.expr, &given)?;
    let notes = report_notes(&dice);
    let roll =
        dice.roll(&|name| number_named(&given, name), &mut throw).map_err(|error| refused(&arguments.expr, error))?;
    if json {
        let dice: Vec<_> = roll.dice.iter().map(|die| json!({ "value": die.value, "kept": die.kept })).collect();
        output::json(&json!({ "total": roll.total, "dice": dice, "seed": seed, "notes": notes }));
    } else {
        let faces: Vec<String> = roll.dice.iter().map(ToString::to_string).collect();
        say!("{}{}", roll.total, if faces.len() > 1 { format!("  [{}]", faces.join(", ")) } else { String::new() });
    }
    Ok(())
}

pub(super) fn odds(arguments: &args::Odds, json: bool) -> Done {
    let (expr, given) = (&arguments.expr, given(&arguments.numbers));
    let outcomes: Vec<(Value, BigRational)>;
    let (mut notes, mut picked) = (Vec::new(), Vec::new());
    let mean = if let Some(game) = &arguments.game {
        let rules = arguments.variant.load(game)?;
        let chart = rules.chart(expr).map_err(usage)?;
        outcomes = chart
            .odds(&given, &mut 0)
            .map_err(|error| usage(Problem::new(error).hint("give each input with --with NAME=N")))?
            .into_iter()
            .collect();
        picked = account_for_inputs(chart, &given);
        if chart.has_stand_ins() {
            output::warn("This chart has stand-in cells.");
        }
        outcomes
            .iter()
            .map(|(result, chance)| Some(chance * num_bigint::BigInt::from(result.as_number()?)))
            .sum::<Option<BigRational>>()
    } else {
        let dice = parse(expr, &given)?;
        notes.extend(report_notes(&dice).into_iter().map(str::to_owned));
        let odds = dice.odds(&|name| number_named(&given, name)).map_err(|error| refused(expr, error))?;
        outcomes = odds.outcomes().map(|(total, chance)| (Value::Number(total), chance)).collect();
        Some(odds.mean())
    };
    if json {
        let outcomes: serde_json::Map<_, _> =
            outcomes.iter().map(|(result, chance)| (result.plain(), json!(fraction(chance)))).collect();
        output::json(
            &json!({ "outcomes": outcomes, "mean": mean.as_ref().map(fraction), "picked": picked, "notes": notes }),
        );
        return Ok(());
    }
    let decimal = |ratio: &BigRational| ratio.to_f64().unwrap_or(0.0);
    let short =
        |ratio: &BigRational| Some(fraction(ratio)).filter(|text| text.len() <= LONGEST_FRACTION).unwrap_or_default();
    let likeliest = outcomes.iter().map(|(_, chance)| decimal(chance)).fold(0.0, f64::max);
    let row = |(result, chance): &(Value, BigRational)| {
        vec![
            result.plain(),
            format!("{:6.2}%", decimal(chance) * 100.0),
            short(chance),
            "#".repeat((decimal(chance) / likeliest * LONGEST_BAR).round() as usize),
        ]
    };
    say!("{}", output::columns(&outcomes.iter().map(row).collect::<Vec<_>>()));
    mean.iter().for_each(|mean| say!("mean {:.3}  {}", decimal(mean), short(mean)));
    picked.iter().for_each(|account| say!("{account}"));
    Ok(())
}
