//! `fuzz`: random games under every invariant.

use serde_json::json;

use super::args::{FuzzArgs, GameArgs};
use super::progress::{Progress, lab};
use super::{CommandFailure, Done, load, output};
use crate::disk::writing::write_within;
use crate::{FuzzFailure, FuzzReport};

pub(super) fn fuzz(arguments: &FuzzArgs, json: bool) -> Done {
    let (GameArgs { game, variant }, wanted) = (&arguments.batch.game, arguments.batch.games);
    let (rules, seed) = (load::load(variant.content(game)?.strict())?, variant.seed.unwrap_or(0));
    let progress = Progress::new(wanted);
    let FuzzReport { games, failed, failures: found, advice } =
        lab(arguments.batch.threads).fuzz(&rules, wanted, seed, &|done| progress.show(done))?;
    let extent = progress.finish(games);
    let mut failures = Vec::new();
    for (number, FuzzFailure { message, save }) in &found {
        let path = arguments.saves.join(format!("{}-{seed}-{number}.json", rules.id()));
        write_within(&path, save.to_json())?;
        if !json {
            say!("Game {number}: {message}\n  turnwright replay {}\n", path.display());
        }
        failures.push(json!({ "game": number, "message": message, "save": path.to_string_lossy() }));
    }
    if json {
        let mut report = json!({ "games": games, "failed": failed, "failures": failures, "advice": advice });
        if extent.is_stopped() {
            report["stopped"] = json!(true);
        }
        output::json(&report)
    } else {
        output::report(&advice);
        say!("{games} games, {failed} failed")
    }
    extent.conclude(if failed == 0 { Ok(()) } else { Err(CommandFailure::Reported) })
}
