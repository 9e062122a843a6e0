//! Many games among bots. Game N depends only on the seed and N, so threads, batches and shards change nothing.

use std::ops::Range;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::bots::{Bench, Bot};
use crate::definition::Definition;
use crate::files::{Code, Problems};
use crate::flow::{Director, Driver, Game, Rules, Setup, digest, quoted};
use crate::mechanics::snippets;
use crate::state::{Input, Outcome, Random, Sighting, State, Usage, Viewer, World};
use crate::stop;

const SCORE: &str = "score";

/// Room for so many is made at the start of a game.
const USUAL_INPUTS: usize = 32;

/// Batches grow to this size while they are quick, which bounds memory and what Ctrl-C loses.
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
    /// Each game is between two of the bots, and not among them all.
    pub(crate) is_round_robin: bool,
}

/// One game of a study.
pub(crate) struct Played {
    pub number: u64,
    pub seed: u64,
    pub(super) digest: u64,
    pub decisions: u64,
    /// Why the search fell back, each time that it did.
    pub(super) fallbacks: Vec<String>,
    /// Processor time, of a game with a search in it.
    pub(super) slowest_answer: Duration,
    /// Empty unless the table remembers.
    pub(super) sightings: Vec<Sighting>,
    /// `rounds`, `score`, and what scripts recorded.
    pub measures: Vec<(SmolStr, i64)>,
    /// Each seat's, if the game declares a `score` and that can be worked out.
    pub scores: Vec<i64>,
    /// Each seat's team at the end; empty in a game without teams.
    pub teams: Vec<Option<usize>>,
    /// For each declared difference, each seat's.
    pub differences: Vec<Vec<String>>,
    /// How each seat won, if the game tells ways of winning apart. Only the winners' count.
    pub(super) won_as: Vec<String>,
    pub(super) usage: Box<Usage>,
    pub result: Result<Outcome, Problems>,
}

#[derive(Default)]
struct Thinking {
    fallbacks: Vec<String>,
    slowest_answer: Duration,
}

/// `arguments` load the rules.
pub(crate) fn replay_command(arguments: &str, seed: u64, seats: &[String]) -> String {
    format!("turnwright play {arguments} --seed {seed} --seats {}", quoted(&seats.join(",")))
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
        Self { rules: rules.clone(), bots: vec![Bot::usual(rules)], games, seed: 0, is_round_robin: false }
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

    pub(crate) fn seating(&self, game: u64) -> impl Iterator<Item = &Bot> {
        let (players, bots) = (self.rules.game.players() as u64, self.bots.len() as u64);
        let place = move |seat: u64| match self.is_round_robin && bots > 1 {
            true => (game + seat % 2 * (1 + game / bots % (bots - 1))) % bots,
            false => (seat + game) % players.max(bots) % bots,
        };
        (0..players).map(move |seat| &self.bots[place(seat) as usize])
    }

    /// Its problems, and a command that plays it again.
    pub(super) fn describe_failure(&self, played: &Played, problems: &Problems) -> String {
        let seats: Vec<_> = self.seating(played.number).map(ToString::to_string).collect();
        format!("{problems}\n  {}", replay_command(&self.rules.arguments(), played.seed, &seats))
    }

    /// `None` if the study is being stopped.
    pub(super) fn play(&self, number: u64) -> Option<Played> {
        self.play_seated(number, &self.seating(number).collect::<SmallVec<[&Bot; 8]>>())
    }

    pub(super) fn play_seated(&self, number: u64, bots: &[&Bot]) -> Option<Played> {
        if stop::is_requested() {
            return None;
        }
        let (game, seed) = (&self.rules.game, game_seed(self.seed, number));
        let mut world = World::new(game.clone(), State::clone(&self.rules.start));
        world.set_seed(seed);
        world.usage = Some(Usage::new(game).into());
        world.tape.inputs.reserve(USUAL_INPUTS);
        let mut thinking = Thinking::default();
        let searched = if bots.iter().any(|bot| bot.searches()) {
            self.search(seed, bots, &mut thinking).map(|inputs| world.tape.inputs = inputs)
        } else {
            Ok(())
        };
        let (run, mut bench) =
            (Driver { rules: &self.rules, director: &Director::default() }, Bench::new(bots.iter().copied(), seed));
        let groups = searched
            .and_then(|()| Ok(run.straight(&mut world, Some(&mut bench))?))
            .and_then(|()| Ok((self.differences(&world.state)?, self.won_as(&world.state)?)));
        if stop::is_requested() {
            return None;
        }
        let ((differences, won_as), result) = match groups {
            Ok(groups) => (groups, Ok(world.state.outcome.take().expect("bots answer everything"))),
            Err(problems) => (Default::default(), Err(problems)),
        };
        let scores = if result.is_ok() { final_scores(&self.rules, &mut world) } else { Vec::new() };
        add_measures(game, &mut world.state, &scores);
        let teams =
            game.seats().filter(|_| game.teams.slot.is_some()).map(|seat| world.state.team_of(game, seat)).collect();
        Some(Played {
            number,
            seed,
            digest: digest(&world.tape.inputs, result.as_ref().ok()),
            decisions: world.tape.inputs.iter().filter(|input| matches!(input, Input::Answer { .. })).count() as u64,
            fallbacks: thinking.fallbacks,
            slowest_answer: thinking.slowest_answer,
            sightings: world.state.sightings().to_vec(),
            measures: world.state.measures,
            scores,
            teams,
            differences,
            won_as,
            usage: world.usage.expect("set above"),
            result,
        })
    }

    /// A search needs positions, so its games are played prompt by prompt. They leave their inputs, to be replayed and counted.
    fn search(&self, seed: u64, bots: &[&Bot], thinking: &mut Thinking) -> Result<Vec<Input>, Problems> {
        let mut game = Game::new(&self.rules, Setup::seeded(seed))?;
        while let Some(seat) = game.prompts().first().map(|prompt| prompt.seat).filter(|_| !stop::is_requested()) {
            let started = ThreadTime::try_now();
            let decision = bots[seat].decide(&game, seat)?.expect("the seat has a prompt");
            thinking.slowest_answer =
                thinking.slowest_answer.max(started.map(|started| started.elapsed()).unwrap_or_default());
            thinking.fallbacks.extend(decision.fallback);
            game.answer(seat, &decision.choice)?;
        }
        Ok(game.inputs().to_vec())
    }

    fn differences(&self, state: &State) -> Result<Vec<Vec<String>>, Problems> {
        self.rules.game.differences.values().map(|code| self.words_for_seats(state, *code)).collect()
    }

    fn won_as(&self, state: &State) -> Result<Vec<String>, Problems> {
        self.rules.game.about.won_as.map_or(Ok(Vec::new()), |code| self.words_for_seats(state, code))
    }

    fn words_for_seats(&self, state: &State, code: Code) -> Result<Vec<String>, Problems> {
        let values = self.rules.read(state, |play| snippets::for_each_seat(play, code))?;
        Ok(values.iter().map(|value| state.label(&self.rules.game, value, Viewer::Referee)).collect())
    }
}

/// By seat, if the game has any. A `score` that fails does not fail the game, as play never runs it. `fuzz` reports it.
pub(super) fn final_scores(rules: &Rules, world: &mut World) -> Vec<i64> {
    let work_out = |code| rules.read_in("`score`", world, None, |play| snippets::number_for_each_seat(play, code)).ok();
    rules.game.about.score.and_then(work_out).unwrap_or_default()
}

/// Adds the rounds and the scores to what the scripts have recorded. A game that records a `score` keeps its own.
fn add_measures(game: &Definition, state: &mut State, scores: &[i64]) {
    let is_recorded = |wanted: &str| state.measures.iter().any(|(name, _)| name == wanted);
    let rounds = if is_recorded("rounds") { state.round(game) } else { state.rounds_played(game) };
    if !scores.is_empty() && !is_recorded(SCORE) {
        state.measures.extend(scores.iter().map(|score| (SmolStr::new_static(SCORE), *score)));
    }
    state.measures.extend((rounds > 0).then(|| ("rounds".into(), rounds.into())));
}

/// A batch that is stopped is left out whole, or short games would count for too much.
pub(super) fn in_batches<T>(
    games: Range<u64>,
    progress: impl Fn(u64),
    play: impl Fn(Range<u64>) -> T,
    mut count: impl FnMut(T),
) {
    let (mut next, mut size) = (games.start, 4 * rayon::current_num_threads() as u64);
    while next < games.end {
        progress(next - games.start);
        let (started, end) = (Instant::now(), games.end.min(next + size));
        let batch = play(next..end);
        if stop::is_requested() {
            break;
        }
        count(batch);
        next = end;
        if started.elapsed().as_secs_f64() < QUICK_BATCH_SECONDS {
            size = LARGEST_BATCH.min(size * 2);
        }
    }
}
