//! Players that are programs.

mod scripted;
mod search;

use std::fmt;

use crate::files::{Problem, Problems, suggest};
use crate::flow::{Game, Rules, Sample};
use crate::mechanics::{Fallible, Pilot, Play, Question};
use crate::state::{Prompt, Random};
use crate::value::Seat;

const USUAL_ITERATIONS: u32 = 200;
const MOST_ITERATIONS: u32 = 1_000_000;

/// A way of answering prompts. No bot sees more than its seat does. It displays as the name that it was given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bot {
    name: String,
    /// The Rhai function that it asks, or with which it searches; without one it picks at random.
    function: Option<String>,
    /// How many games it tries before each answer.
    iterations: u32,
}

/// A bot's answer.
pub(crate) struct Decision {
    pub choice: String,
    /// Why the search found no game that fits what its seat has seen, and so did not search.
    pub fallback: Option<String>,
}

impl Bot {
    /// Any legal choice, evenly.
    pub fn random() -> Self {
        Self { name: "random".into(), function: None, iterations: 0 }
    }

    /// `random`, `search`, `search:ITERATIONS`, or NAME for the game's Rhai function `bot_NAME`.
    pub fn named(rules: &Rules, name: &str) -> Result<Self, Problems> {
        let bot = |function, iterations| Ok(Self { name: name.to_owned(), function, iterations });
        let searching = |iterations| bot(scripted::function(rules, "scripted"), iterations);
        match (name, name.strip_prefix("search:").map(str::parse)) {
            ("random", _) => bot(None, 0),
            ("search", _) => searching(USUAL_ITERATIONS),
            (_, Some(Ok(iterations @ 1..=MOST_ITERATIONS))) => searching(iterations),
            (_, Some(_)) => Err(Problem::new(format!("`{name}` needs from 1 to {MOST_ITERATIONS} iterations"))
                .hint("write it like search:200")
                .into()),
            _ => match scripted::function(rules, name) {
                Some(function) => bot(Some(function), 0),
                None => Err(Problem::new(format!("{} has no bot called `{name}`", rules.name()))
                    .hint(suggest(name, Self::names(rules)))
                    .into()),
            },
        }
    }

    /// The game's `scripted` bot if it has one, or else `random`.
    pub fn usual(rules: &Rules) -> Self {
        Self::named(rules, "scripted").unwrap_or_else(|_| Self::random())
    }

    /// The game's own bots, then those that play any game.
    pub(crate) fn names(rules: &Rules) -> Vec<String> {
        scripted::names(rules).into_iter().chain(["search", "random"].map(String::from)).collect()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn iterations(&self) -> u32 {
        self.iterations
    }

    /// One that does not search can answer from within a running script.
    pub(crate) fn searches(&self) -> bool {
        self.iterations > 0
    }

    /// The name of its answer to a seat's prompt, if the seat has one.
    pub fn choose(&self, game: &Game, seat: usize) -> Result<Option<String>, Problems> {
        Ok(self.decide(game, seat)?.map(|decision| decision.choice))
    }

    pub(crate) fn decide(&self, game: &Game, seat: usize) -> Result<Option<Decision>, Problems> {
        self.decide_while(game, seat, &|| !crate::stop::is_requested())
    }

    /// A search is cut short once its answer is no longer wanted.
    pub(crate) fn decide_while(
        &self,
        game: &Game,
        seat: usize,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Option<Decision>, Problems> {
        let Some(prompt) = game.prompt(seat) else { return Ok(None) };
        if let [only] = prompt.choices.as_slice() {
            return Ok(Some(Decision { choice: only.name.clone(), fallback: None }));
        }
        let answered = game.answered(seat) + if prompt.can_withdraw { game.drafted(seat) } else { 0 };
        let player = Player { answered: answered as u64, ..Player::new(self, game.setup.seed, seat) };
        let search_seed = player.luck().seed();
        if self.function.is_none() && !self.searches() {
            return Ok(Some(Decision { choice: player.any_choice(prompt), fallback: None }));
        }
        if !self.searches() {
            return Ok(Some(Decision { choice: player.advice(game)?, fallback: None }));
        }
        let search = |samples: &[Sample]| -> Result<String, Problems> {
            // A script may read `internal` values, so even its advice is taken in a sample.
            let advice = player.clone().advice_in(game, &samples[0])?;
            Ok(search::search(self, game, prompt, samples, &advice, search_seed, is_wanted)?.unwrap_or(advice))
        };
        let cause = match game.samples(Seat::at(seat), search::samples_wanted(self)) {
            Ok(samples) => match search(&samples) {
                Err(problems) if samples[0].is_rough => {
                    let failure = problems.iter().next().map(Problem::in_one_line).unwrap_or_default();
                    format!("the rules failed in the games that it guessed: {failure}")
                }
                searched => return Ok(Some(Decision { choice: searched?, fallback: None })),
            },
            Err(cause) => cause,
        };
        Ok(Some(Decision { choice: player.advice(game)?, fallback: Some(cause) }))
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The place of a script's answer among the legal choices, or of a random one.
#[inline]
fn follow(function: Option<&str>, play: &mut Play, question: &Question, luck: &mut Random) -> Fallible<usize> {
    let chosen = function.map(|function| scripted::pick(play, function, question, luck)).transpose()?.flatten();
    Ok(chosen.unwrap_or_else(|| luck.below(question.count())))
}

/// A bot in a seat. Its luck comes from the seed and its own count of answers, so it plays alike in `play` and in `sim`.
#[derive(Clone)]
struct Player {
    function: Option<String>,
    stream: u64,
    seat: usize,
    answered: u64,
}

impl Player {
    fn new(bot: &Bot, seed: u64, seat: usize) -> Self {
        Self { function: bot.function.clone(), stream: Random::stream(seed, "bots"), seat, answered: 0 }
    }

    fn luck(&self) -> Random {
        Random::within(self.stream, self.answered << 8 | self.seat as u64)
    }

    fn any_choice(&self, prompt: &Prompt) -> String {
        prompt.choices[self.luck().below(prompt.choices.len())].name.clone()
    }

    /// The name of its answer to the question that waits for it.
    fn advice(self, game: &Game) -> Result<String, Problems> {
        let mut visitor = self.clone();
        let visit = move |play: &mut Play, question: &Question| {
            Some(question.offer(visitor.pick(play, question).ok()?).name(play))
        };
        if let Some(name) = game.visit_question(visit).flatten() {
            return Ok(name.into());
        }
        let mut adviser = Adviser { player: self, advice: None };
        game.consult(adviser.player.seat, &mut adviser)?;
        Ok(adviser.advice.unwrap_or_default())
    }

    fn advice_in(self, game: &Game, sample: &Sample) -> Result<String, Problems> {
        let prompt = game.prompt(self.seat).expect("the seat is being asked");
        if self.function.is_none() {
            return Ok(self.any_choice(prompt));
        }
        let mut adviser = Adviser { player: self, advice: None };
        game.run().straight(&mut game.world_at(&sample.snapshot, sample.inputs.clone()), Some(&mut adviser))?;
        Ok(adviser.advice.unwrap_or_else(|| prompt.choices[0].name.clone()))
    }

    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<usize> {
        let place = if question.count() > 1 {
            follow(self.function.as_deref(), play, question, &mut self.luck())
        } else {
            Ok(0)
        };
        self.answered += 1;
        place
    }
}

/// A bot that does not search in every seat.
pub(crate) struct Bench(Vec<Player>);

impl Bench {
    pub fn new<'a>(bots: impl IntoIterator<Item = &'a Bot>, seed: u64) -> Self {
        let player = |(seat, bot)| Player::new(bot, seed, seat);
        Self(bots.into_iter().enumerate().map(player).collect())
    }
}

impl Pilot for Bench {
    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        if crate::stop::is_requested() {
            return Ok(None);
        }
        self.0[question.seat.index()].pick(play, question).map(Some)
    }
}

/// Notes what a bot would answer, and leaves the question waiting.
struct Adviser {
    player: Player,
    advice: Option<String>,
}

impl Pilot for Adviser {
    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        if question.seat.index() == self.player.seat && self.advice.is_none() {
            self.advice = Some(question.offer(self.player.pick(play, question)?).name(play).into());
        }
        Ok(None)
    }
}
