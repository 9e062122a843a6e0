//! Many games among bots. Game N depends only on the seed and N, so threads, batches and shards change nothing.

use std::ops::Range;
use std::time::Instant;

use rayon::prelude::*;
use smol_str::SmolStr;

use super::report::{Report, Subject};
use super::tally::Tally;
use crate::bots::{Bench, Bot};
use crate::definition::Problems;
use crate::flow::{Director, Game, Rules, Run, Setup, digest};
use crate::mechanics::snippets;
use crate::state::{Input, Outcome, Random, State, Usage, Viewer, World};

/// Room for so many is made at the start of a game.
const USUAL_INPUTS: usize = 32;

/// Batches grow to this size while they are quick, which bounds memory and keeps Ctrl-C prompt.
const LARGEST_BATCH: u64 = 32_768;
const QUICK_BATCH_SECONDS: f64 = 0.2;

pub(crate) fn game_seed(seed: u64, game: u64) -> u64 {
    Random::new(seed, "games", game).seed()
}

/// Many games among bots, which move one seat along with each game.
#[derive(Debug, Clone)]
pub struct Study {
    pub(crate) rules: Rules,
    pub(crate) bots: Vec<Bot>,
    pub(crate) games: u64,
    pub(crate) seed: u64,
}

/// One game of a study.
pub(crate) struct Played {
    pub number: u64,
    pub seed: u64,
    pub(super) digest: u64,
    pub decisions: u64,
    pub(super) fallbacks: u64,
    /// `rounds`, and what scripts recorded.
    pub measures: Vec<(SmolStr, i64)>,
    /// For each declared difference, each seat's.
    pub differences: Vec<Vec<String>>,
    pub(super) usage: Box<Usage>,
    pub result: Result<Outcome, Problems>,
}

impl Played {
    /// The winners, if it was neither capped nor failed.
    pub fn winners(&self) -> Option<&[usize]> {
        self.result.as_ref().ok().filter(|outcome| !outcome.capped).map(|outcome| outcome.winners.as_slice())
    }
}

impl Study {
    /// That many games with the game's usual bot, from seed 0.
    pub fn new(rules: &Rules, games: u64) -> Self {
        Self { rules: rules.clone(), bots: vec![Bot::usual(rules)], games, seed: 0 }
    }

    /// Sets the bots. An empty list changes nothing.
    #[must_use]
    pub fn bots(self, bots: Vec<Bot>) -> Self {
        if bots.is_empty() { self } else { Self { bots, ..self } }
    }

    /// Sets the seed from which each game's own comes.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays the games on every core.
    pub fn run(&self) -> Result<Report, Problems> {
        Ok(super::on_threads(None, || {
            Report::of(self.subject(), &self.tally(0..self.games, None::<fn(&Played)>, |_| true))
        })?)
    }

    pub(crate) fn subject(&self) -> Subject {
        Subject::of(self)
    }

    pub(crate) fn seating(&self, game: u64) -> impl Iterator<Item = &Bot> {
        let (players, bots) = (self.rules.game.players() as u64, self.bots.len() as u64);
        (0..players).map(move |seat| &self.bots[((seat + game) % players.max(bots) % bots) as usize])
    }

    pub(super) fn play(&self, number: u64) -> Played {
        let (game, seed) = (&self.rules.game, game_seed(self.seed, number));
        let mut world = World::new(game.clone(), State::clone(&self.rules.start));
        (world.tape.seed, world.usage) = (Some(seed), Some(Usage::new(game).into()));
        world.tape.inputs.reserve(USUAL_INPUTS);
        let mut fallbacks = 0;
        let searched = if self.bots.iter().any(Bot::searches) {
            self.search(number, &mut world.tape.inputs, &mut fallbacks)
        } else {
            Ok(())
        };
        let (run, mut bench) =
            (Run { rules: &self.rules, director: &Director::default() }, Bench::new(self.seating(number), seed));
        let differences = searched
            .and_then(|()| Ok(run.straight(&mut world, Some(&mut bench))?))
            .and_then(|()| self.differences(&world.state));
        let (differences, result) = match differences {
            Ok(differences) => (differences, Ok(world.state.outcome.take().expect("bots answer everything"))),
            Err(problems) => (Vec::new(), Err(problems)),
        };
        let rounds = world.state.round(game);
        world.state.measures.extend((rounds > 0).then(|| ("rounds".into(), rounds.into())));
        Played {
            number,
            seed,
            digest: digest(&world.tape.inputs, result.as_ref().ok()),
            decisions: world.tape.inputs.iter().filter(|input| matches!(input, Input::Answer { .. })).count() as u64,
            fallbacks,
            measures: world.state.measures,
            differences,
            usage: world.usage.expect("set above"),
            result,
        }
    }

    /// A search needs positions, so its games are played prompt by prompt. They leave their inputs, to be replayed and counted.
    fn search(&self, number: u64, inputs: &mut Vec<Input>, fallbacks: &mut u64) -> Result<(), Problems> {
        let mut game = Game::new(&self.rules, Setup::seeded(game_seed(self.seed, number)))?;
        let bots: Vec<&Bot> = self.seating(number).collect();
        while let Some(seat) = game.prompts().first().map(|prompt| prompt.seat) {
            let decision = bots[seat].decide(&game, seat)?.expect("the seat has a prompt");
            *fallbacks += u64::from(decision.fell_back);
            game.answer(seat, &decision.choice)?;
        }
        *inputs = game.inputs().to_vec();
        Ok(())
    }

    fn differences(&self, state: &State) -> Result<Vec<Vec<String>>, Problems> {
        let game = &self.rules.game;
        let of_seats = |code: &_| {
            let values = self.rules.read(state, |play| snippets::for_each_seat(play, *code))?;
            Ok(values.iter().map(|value| state.label(game, value, Viewer::Referee)).collect())
        };
        game.differences.values().map(of_seats).collect()
    }

    /// `each`, if given, hears of the games in order. `proceed` hears how many are done, and may end the study early.
    pub(crate) fn tally(
        &self,
        games: Range<u64>,
        mut each: Option<impl FnMut(&Played)>,
        proceed: impl Fn(u64) -> bool,
    ) -> Tally {
        let (started, mut tally, is_kept) = (Instant::now(), Tally::default(), each.is_some());
        let add = |(mut part, mut kept): (Tally, Vec<Played>), number| {
            let played = self.play(number);
            part.add(self, &played);
            kept.extend(is_kept.then_some(played));
            (part, kept)
        };
        in_batches(games, proceed, |batch| {
            for (part, kept) in batch.into_par_iter().fold(Default::default, add).collect::<Vec<_>>() {
                tally.absorb(part);
                each.iter_mut().for_each(|each| kept.iter().for_each(each));
            }
        });
        tally.seconds = started.elapsed().as_secs_f64();
        tally
    }
}

pub(super) fn in_batches(games: Range<u64>, proceed: impl Fn(u64) -> bool, mut work: impl FnMut(Range<u64>)) {
    let (mut next, mut size) = (games.start, 4 * rayon::current_num_threads() as u64);
    while next < games.end && proceed(next - games.start) {
        let (started, end) = (Instant::now(), games.end.min(next + size));
        work(next..end);
        next = end;
        if started.elapsed().as_secs_f64() < QUICK_BATCH_SECONDS {
            size = LARGEST_BATCH.min(size * 2);
        }
    }
}
