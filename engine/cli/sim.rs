//! `sim` and `fuzz`: many games on every core.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use serde_json::json;

use super::args::{Fuzz, GameArgs, Sim};
use super::{Done, Failure, output};
use crate::bots::Bot;
use crate::definition::Problem;
use crate::flow::Rules;
use crate::lab::{FuzzFailure, Report, Study, fuzz_game, game_seed, on_threads};

/// The fuzzer stops after this many, since one fault usually fails many games.
const MOST_FAILURES: usize = 5;
const FUZZ_BATCH: u64 = 40;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C asks for the report so far; the second leaves at once.
fn catch_interrupt() {
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

pub(super) fn sim(arguments: &Sim, json: bool) -> Done {
    let GameArgs { game, variant } = &arguments.batch.game;
    let rules = variant.load(game)?;
    let bots: Vec<Bot> =
        arguments.bots.iter().map(|name| Bot::named(&rules, name)).collect::<Result<_, _>>().map_err(Failure::Usage)?;
    let bots = if bots.is_empty() { vec![Bot::usual(&rules)] } else { bots };
    let study = Study { rules: &rules, bots: &bots, games: arguments.batch.games, seed: variant.seed.unwrap_or(0) };
    catch_interrupt();
    let bar = output::progress_bar(study.games);
    let report = on_threads(arguments.batch.threads, || {
        study.run(|done| {
            bar.set_position(done);
            !INTERRUPTED.load(Ordering::Relaxed)
        })
    })?;
    drop(bar);
    if json {
        output::json(&report)
    } else {
        print_report(&rules, &report, &format!("{game}{}", variant.flags()))
    }
    if report.failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn print_report(rules: &Rules, report: &Report, game: &str) {
    let Report { games, finished, draws, capped, failed, decisions, seconds, seed, digest, .. } = report;
    say!("{game}: {games} games, seed {seed}, digest {digest}");
    say!(
        "{finished} finished ({draws} drawn), {capped} capped, {failed} failed; {decisions} decisions in {seconds:.2} s\n"
    );
    let rates = rules.seat_names().iter().zip(&report.seats).map(|(name, rate)| (format!("seat {name}"), rate));
    let rates = rates.chain(report.bots.iter().map(|(name, rate)| (format!("bot {name}"), rate)));
    let mut rows = vec![["", "wins", "rate", "95% interval"].map(String::from).to_vec()];
    rows.extend(rates.map(|(name, rate)| {
        let [low, high] = rate.interval.map(|end| end * 100.0);
        vec![
            name,
            format!("{} of {}", rate.wins, rate.games),
            format!("{:.1}%", rate.win_rate * 100.0),
            format!("{low:.1} to {high:.1}%"),
        ]
    }));
    rows.push(Vec::new());
    rows.push(["", "count", "mean", "95% interval"].map(String::from).to_vec());
    rows.extend(report.measures.iter().map(|(name, mean)| {
        vec![
            name.clone(),
            mean.count.to_string(),
            format!("{:.2}", mean.mean),
            format!("{:.2} to {:.2}", mean.interval[0], mean.interval[1]),
        ]
    }));
    say!("{}\n", output::columns(&rows));
    report.endings.iter().for_each(|(reason, count)| say!("{count:>8} ended: {reason}"));
    if !report.stand_ins.is_empty() {
        say!("\nThese figures rest on stand-ins: {}.", report.stand_ins.join(", "));
    }
    for (what, mishap) in report
        .capped_games
        .iter()
        .take(3)
        .map(|mishap| ("was capped", mishap))
        .chain(report.failures.iter().take(3).map(|mishap| ("failed", mishap)))
    {
        say!(
            "\nGame {} {what}: {}\n  turnwright play {game} --seed {} --seats {}",
            mishap.game,
            mishap.message,
            mishap.seed,
            mishap.seats.join(",")
        );
    }
}

pub(super) fn fuzz(arguments: &Fuzz, json: bool) -> Done {
    let (GameArgs { game, variant }, wanted) = (&arguments.batch.game, arguments.batch.games);
    let (rules, seed) = (variant.load(game)?, variant.seed.unwrap_or(0));
    let (mut games, mut found): (u64, Vec<(u64, FuzzFailure)>) = (0, Vec::new());
    catch_interrupt();
    let bar = output::progress_bar(wanted);
    on_threads(arguments.batch.threads, || {
        while games < wanted && found.len() < MOST_FAILURES && !INTERRUPTED.load(Ordering::Relaxed) {
            let batch = games..wanted.min(games + FUZZ_BATCH);
            games = batch.end;
            found.par_extend(
                batch
                    .into_par_iter()
                    .filter_map(|number| Some((number, fuzz_game(&rules, game_seed(seed, number), number)?))),
            );
            bar.set_position(games);
        }
    })?;
    drop(bar);
    let mut failures = Vec::new();
    for (number, FuzzFailure { message, save }) in found.iter().take(MOST_FAILURES) {
        let path = arguments.saves.join(format!("{}-{seed}-{number}.json", rules.id()));
        std::fs::create_dir_all(&arguments.saves).map_err(|error| {
            Problem::new(format!("cannot make this folder: {error}")).in_file(arguments.saves.display())
        })?;
        output::write_atomically(&path, &save.to_json())?;
        if !json {
            say!("Game {number}: {message}\n  turnwright replay {}\n", path.display());
        }
        failures.push(json!({ "game": number, "message": message, "save": path.to_string_lossy() }));
    }
    if json {
        output::json(&json!({ "games": games, "failed": found.len(), "failures": failures }))
    } else {
        say!("{games} games, {} failed", found.len())
    }
    if found.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}
