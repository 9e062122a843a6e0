//! Many games among bots. Game N depends only on the seed and N, so threads and batches change nothing.

use std::collections::BTreeMap;
use std::time::Instant;

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;
use smol_str::SmolStr;
use xxhash_rust::xxh3::Xxh3;

use super::statistics::{Mean, Rate, Sums};
use crate::bots::{Bench, Bot};
use crate::definition::Problems;
use crate::flow::{Director, Rules, Run, digest};
use crate::state::{Input, Outcome, Random, State, World};

/// Batches grow to this size while they are quick, which bounds memory and keeps Ctrl-C prompt.
const LARGEST_BATCH: u64 = 8_192;
const QUICK_BATCH_SECONDS: f64 = 0.25;
const MOST_LISTED: usize = 10;
const MOST_ENDINGS: usize = 50;

pub(crate) fn game_seed(seed: u64, game: u64) -> u64 {
    Random::new(seed, "games", game).seed()
}

pub(crate) struct Study<'a> {
    pub rules: &'a Rules,
    pub bots: &'a [Bot],
    pub games: u64,
    pub seed: u64,
}

struct Played {
    digest: u64,
    decisions: u64,
    rounds: u32,
    measures: Vec<(SmolStr, i64)>,
    result: Result<Outcome, Problems>,
}

/// A capped or failed game, and how to see it again.
#[derive(Debug, Serialize)]
pub(crate) struct Mishap {
    pub game: u64,
    pub seed: u64,
    pub seats: Vec<String>,
    pub message: String,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Report {
    pub games: u64,
    pub finished: u64,
    pub capped: u64,
    pub failed: u64,
    pub draws: u64,
    pub decisions: u64,
    pub seconds: f64,
    pub seed: u64,
    pub digest: String,
    pub seats: Vec<Rate>,
    pub bots: IndexMap<String, Rate>,
    /// How many games ended for each reason.
    pub endings: BTreeMap<String, u64>,
    /// `decisions`, `rounds`, and whatever scripts record.
    pub measures: IndexMap<String, Mean>,
    pub mods: Vec<String>,
    pub stand_ins: Vec<String>,
    pub failures: Vec<Mishap>,
    pub capped_games: Vec<Mishap>,
}

impl Study<'_> {
    /// Bots move one seat along with each game.
    fn seating(&self, game: u64) -> impl Iterator<Item = &Bot> {
        let (players, bots) = (self.rules.game.players() as u64, self.bots.len() as u64);
        (0..players).map(move |seat| &self.bots[((seat + game) % players.max(bots) % bots) as usize])
    }

    fn play(&self, game: u64) -> Played {
        let seed = game_seed(self.seed, game);
        let mut world = World::new(self.rules.game.clone(), State::clone(&self.rules.start));
        world.tape.seed = Some(seed);
        let run = Run {
            rules: self.rules,
            director: &Director::default(),
            pilot: Some(Bench::pilot(self.seating(game).cloned(), seed)),
        };
        let result = run
            .straight(&mut world)
            .map(|()| world.state.outcome.take().expect("bots answer everything"))
            .map_err(Problems::from);
        Played {
            digest: digest(&world.tape.inputs, result.as_ref().ok()),
            decisions: world.tape.inputs.iter().filter(|input| matches!(input, Input::Answer { .. })).count() as u64,
            rounds: world.state.round(&world.game),
            measures: world.state.measures,
            result,
        }
    }

    /// `proceed` hears how many games are done, and may end the study early.
    pub fn run(&self, proceed: impl Fn(u64) -> bool) -> Report {
        let mut tally = Tally { seat_wins: vec![0; self.rules.game.players()], ..Tally::default() };
        tally.bots = self.bots.iter().map(|bot| (bot.to_string(), (0, 0))).collect();
        let (started, mut batch) = (Instant::now(), 4 * rayon::current_num_threads() as u64);
        while tally.report.games < self.games && proceed(tally.report.games) {
            let (first, batch_started) = (tally.report.games, Instant::now());
            let played: Vec<Played> =
                (first..self.games.min(first + batch)).into_par_iter().map(|game| self.play(game)).collect();
            played.into_iter().for_each(|played| tally.add(self, played));
            if batch_started.elapsed().as_secs_f64() < QUICK_BATCH_SECONDS {
                batch = LARGEST_BATCH.min(batch * 2);
            }
        }
        let Tally { report, digest, seat_wins, bots, measures } = tally;
        Report {
            seconds: started.elapsed().as_secs_f64(),
            seed: self.seed,
            digest: format!("{:016x}", digest.digest()),
            seats: seat_wins.into_iter().map(|wins| Rate::of(wins, report.finished)).collect(),
            bots: bots.into_iter().map(|(name, (wins, seats))| (name, Rate::of(wins, seats))).collect(),
            measures: measures.into_iter().map(|(name, sums)| (name.into(), sums.mean())).collect(),
            mods: self.rules.game.mods.clone(),
            stand_ins: self.rules.game.stand_ins(),
            ..report
        }
    }
}

#[derive(Default)]
struct Tally {
    report: Report,
    digest: Xxh3,
    seat_wins: Vec<u64>,
    /// Wins, and seats held.
    bots: IndexMap<String, (u64, u64)>,
    measures: IndexMap<SmolStr, Sums>,
}

impl Tally {
    fn add(&mut self, study: &Study, played: Played) {
        let report = &mut self.report;
        let game = report.games;
        let list = |mishaps: &mut Vec<Mishap>, message: &dyn ToString| {
            if mishaps.len() < MOST_LISTED {
                let seats = study.seating(game).map(Bot::to_string).collect();
                mishaps.push(Mishap { game, seed: game_seed(study.seed, game), seats, message: message.to_string() });
            }
        };
        report.games += 1;
        report.decisions += played.decisions;
        self.digest.update(&played.digest.to_le_bytes());
        let outcome = match played.result {
            Ok(outcome) => outcome,
            Err(problems) => {
                report.failed += 1;
                return list(&mut report.failures, &problems);
            }
        };
        let rounds = (played.rounds > 0).then(|| ("rounds".into(), played.rounds.into()));
        for (name, value) in
            [("decisions".into(), played.decisions as i64)].into_iter().chain(rounds).chain(played.measures)
        {
            self.measures.entry(name).or_default().add(value);
        }
        if outcome.capped {
            report.capped += 1;
            return list(&mut report.capped_games, &outcome.reason);
        }
        report.finished += 1;
        report.draws += u64::from(outcome.winners.is_empty());
        for (seat, bot) in study.seating(game).enumerate() {
            let won = u64::from(outcome.winners.contains(&seat));
            let (wins, seats) = &mut self.bots[bot.name()];
            (*wins, *seats) = (*wins + won, *seats + 1);
            self.seat_wins[seat] += won;
        }
        let is_listed = report.endings.len() < MOST_ENDINGS || report.endings.contains_key(&outcome.reason);
        *report.endings.entry(if is_listed { outcome.reason } else { "(other)".into() }).or_default() += 1;
    }
}
