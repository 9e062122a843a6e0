//! `fuzz`: random games under every invariant.

use rayon::prelude::*;
use serde_json::json;

use super::args::{Fuzz, GameArgs};
use super::signals::Progress;
use super::{Done, Failure, load, output};
use crate::lab::{FuzzFailure, advice, fuzz_game, game_seed, on_threads};
use crate::state::LongestStep;
use crate::{disk, stop};

/// The fuzzer stops after this many, since one fault usually fails many games.
const MOST_FAILURES: usize = 5;
const BATCH: u64 = 20;

pub(super) fn fuzz(arguments: &Fuzz, json: bool) -> Done {
    let (GameArgs { game, variant }, wanted) = (&arguments.batch.game, arguments.batch.games);
    let (rules, seed) = (load::load(variant.content(game)?.strict())?, variant.seed.unwrap_or(0));
    let (mut games, mut found): (u64, Vec<(u64, FuzzFailure)>) = (0, Vec::new());
    let (progress, mut longest_step) = (Progress::new(wanted), LongestStep::default());
    on_threads(arguments.batch.threads, || {
        while games < wanted && found.len() < MOST_FAILURES {
            progress.show(games);
            let batch = games..wanted.min(games + BATCH);
            let played: Vec<_> = (batch.clone())
                .into_par_iter()
                .filter(|_| !stop::is_requested())
                .map(|number| (number, fuzz_game(&rules, game_seed(seed, number), number)))
                .collect();
            if stop::is_requested() {
                break;
            }
            games = batch.end;
            for (number, (failure, longest)) in played {
                found.extend(failure.map(|failure| (number, failure)));
                longest_step = longest_step.max(longest);
            }
        }
    })?;
    let reach = progress.finish(games);
    let mut failures = Vec::new();
    for (number, FuzzFailure { message, save }) in found.iter().take(MOST_FAILURES) {
        let path = arguments.saves.join(format!("{}-{seed}-{number}.json", rules.id()));
        disk::write_within(&path, save.to_json())?;
        if !json {
            say!("Game {number}: {message}\n  turnwright replay {}\n", path.display());
        }
        failures.push(json!({ "game": number, "message": message, "save": path.to_string_lossy() }));
    }
    let advice = Vec::from_iter(advice(&rules, longest_step));
    if json {
        let mut report = json!({ "games": games, "failed": found.len(), "failures": failures, "advice": advice });
        if reach.is_stopped() {
            report["stopped"] = json!(true);
        }
        output::json(&report)
    } else {
        output::report(&advice);
        say!("{games} games, {} failed", found.len())
    }
    reach.conclude(if found.is_empty() { Ok(()) } else { Err(Failure::Reported) })
}
