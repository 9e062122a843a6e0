//! Players that are programs.

mod guide;
pub(crate) mod learnt;
pub(crate) mod name;
mod player;
mod scripted;
mod search;

use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::files::{Content, Problem, Problems};
use crate::flow::{Game, Rules, Sample};
use crate::state::Prompt;
use crate::value::Seat;
use guide::Guide;
use learnt::Policy;
use name::{BotName, mentions};
pub(crate) use player::Bench;
use player::Player;

const USUAL_ITERATIONS: u32 = 200;
const MOST_ITERATIONS: u32 = 1_000_000;
/// The search's one parameter.
const PLAYOUTS: &str = "playouts";

/// A way of answering prompts. No bot sees more than its seat does. It displays as the name that it was given.
#[derive(Debug, Clone, PartialEq)]
pub struct Bot {
    name: String,
    /// What it answers by, or searches with.
    guide: Guide,
    /// How many games it tries before each answer.
    iterations: u32,
    /// Its playouts lean to the moves that have done well.
    learns_moves: bool,
    /// The id of a card that it picks only if it must.
    shunned: Option<SmolStr>,
}

// Every weight of a learnt bot is a number.
impl Eq for Bot {}

/// A bot's answer.
pub(crate) struct Decision {
    pub choice: String,
    /// Why the search found no game that fits what its seat has seen, and so did not search.
    pub fallback: Option<String>,
}

impl Bot {
    /// Any legal choice, evenly.
    pub fn random() -> Self {
        Self::guided("random", Guide::Luck)
    }

    fn guided(name: &str, guide: Guide) -> Self {
        Self { name: name.to_owned(), guide, iterations: 0, learns_moves: false, shunned: None }
    }

    pub(crate) fn learnt(name: &str, policy: Policy) -> Self {
        Self::guided(name, Guide::Learnt(Arc::new(policy)))
    }

    /// `random`, `search`, `search:ITERATIONS`, NAME for the game's Rhai function `bot_NAME`, or a file's name that was given
    /// to [`Content::with_bot`](crate::Content::with_bot). Parameters follow in brackets: `money(card=baker)`.
    pub fn named(rules: &Rules, name: &str) -> Result<Self, Problems> {
        let call = BotName::of(name)?;
        let iterations = match (call.head, call.head.strip_prefix("search:").map(str::parse)) {
            ("search", _) => USUAL_ITERATIONS,
            (_, Some(Ok(iterations @ 1..=MOST_ITERATIONS))) => iterations,
            (_, Some(_)) => {
                let problem = Problem::new(format!("`{name}` needs from 1 to {MOST_ITERATIONS} iterations"));
                return Err(problem.hint("write it like search:200").into());
            }
            (_, None) => return Ok(Self::guided(name, Guide::called(rules, &call)?)),
        };
        let guide = match call.parameters[..] {
            [] => Self::usual(rules).guide,
            [(PLAYOUTS, guide)] => Guide::called(rules, &BotName::of(guide)?)?,
            _ => {
                let problem = Problem::new(format!("the search's one parameter is `{PLAYOUTS}`"));
                return Err(problem.hint("write it like \"search(playouts=mine.bot)\"").into());
            }
        };
        let learns_moves = guide == Guide::Luck && call.parameters.is_empty();
        Ok(Self { iterations, learns_moves, ..Self::guided(name, guide) })
    }

    pub(crate) fn all_named(rules: &Rules, names: &[String]) -> Result<Vec<Self>, Problems> {
        names.iter().map(|name| Self::named(rules, name)).collect()
    }

    /// The same bot, forbidden a card.
    pub(crate) fn shunning(&self, card: &SmolStr) -> Self {
        Self { shunned: Some(card.clone()), ..self.clone() }
    }

    /// The names of the choices that it may make.
    fn allowed<'p>(&self, prompt: &'p Prompt) -> Vec<&'p str> {
        let names = prompt.choices.iter().map(|choice| choice.name.as_str());
        let is_allowed = |name: &&str| self.shunned.as_ref().is_none_or(|card| !mentions(name, card));
        if names.clone().any(|name| is_allowed(&name)) { names.filter(is_allowed).collect() } else { names.collect() }
    }

    /// The game's `scripted` bot if it has one, or else `random`.
    pub fn usual(rules: &Rules) -> Self {
        Self::named(rules, "scripted").unwrap_or_else(|_| Self::random())
    }

    /// The game's own bots, then those that play any game.
    pub fn names(rules: &Rules) -> Vec<String> {
        let learnt = rules.content.learnt_bots().map(|(name, _)| name.to_owned());
        scripted::names(rules).into_iter().chain(learnt).chain(["search", "random"].map(String::from)).collect()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// How many games it tries out before each answer.
    pub fn iterations(&self) -> u32 {
        self.iterations
    }

    /// Whether it tries games out before it answers, and so takes a while.
    pub fn searches(&self) -> bool {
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
        let mut player = Player::new(self, game.setup.seed, seat);
        player.answered = answered as u64;
        let search_seed = player.luck().seed();
        if player.is_careless() && !self.searches() {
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

impl Content {
    /// Adds the files that these names of bots speak of, as [`with_bot`](Self::with_bot) does.
    pub fn with_bots(self, names: &[String]) -> Result<Self, Problems> {
        names.iter().filter_map(|name| name::file_of(name)).try_fold(self, Self::with_bot)
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
