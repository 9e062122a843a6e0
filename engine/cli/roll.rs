//! `roll`: one throw of some dice.

use serde_json::json;

use super::load::fresh_seed;
use super::{Done, args, output, usage};
use crate::hosting::dice::TypedRoll;

/// Says where the notation may not mean what its author thinks, and gives the same words for JSON.
pub(super) fn report_doubts(dice: &TypedRoll) -> Vec<String> {
    let doubts = dice.doubts();
    output::report(&doubts);
    doubts.into_iter().map(|doubt| doubt.message).collect()
}

pub(super) fn roll(arguments: &args::RollArgs, json: bool) -> Done {
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let dice = TypedRoll::new(&arguments.expr, &arguments.numbers).map_err(usage)?;
    let notes = report_doubts(&dice);
    let roll = dice.throw(seed).map_err(usage)?;
    if json {
        let dice: Vec<_> = roll.dice.iter().map(|die| json!({ "value": die.value, "kept": die.kept })).collect();
        output::json(&json!({ "total": roll.total, "dice": dice, "seed": seed, "notes": notes }));
    } else {
        let faces: Vec<String> = roll.dice.iter().map(ToString::to_string).collect();
        say!("{}{}", roll.total, if faces.len() > 1 { format!("  [{}]", faces.join(", ")) } else { String::new() });
    }
    Ok(())
}
