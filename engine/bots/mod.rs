//! Players that are programs.

mod scripted;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use crate::definition::{Problem, Problems, suggest};
use crate::flow::{Game, Rules};
use crate::script::{Call, Outcome, Pilot, Question};
use crate::state::{Input, Random};

/// A way of answering prompts. No bot sees more than its seat does.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bot {
    /// Any legal choice, evenly.
    Random,
    /// The game's Rhai function `bot_NAME(seat, question)`.
    Scripted(String),
}

impl Bot {
    /// `random`, or the name of one of the game's own bots.
    pub fn named(rules: &Rules, name: &str) -> Result<Self, Problems> {
        let scripted = scripted::names(rules);
        match name {
            "random" => Ok(Self::Random),
            _ if scripted.iter().any(|other| other == name) => Ok(Self::Scripted(name.to_owned())),
            _ => Err(Problem::new(format!("{} has no bot called `{name}`", rules.name()))
                .hint(suggest(name, scripted.iter().map(String::as_str).chain(["random"])))
                .into()),
        }
    }

    /// The game's `scripted` bot if it has one, or else `random`.
    pub fn usual(rules: &Rules) -> Self {
        Self::named(rules, "scripted").unwrap_or(Self::Random)
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Random => "random",
            Self::Scripted(name) => name,
        }
    }

    /// The name of its answer to a seat's prompt, if the seat has one.
    pub fn choose(&self, game: &Game, seat: usize) -> Result<Option<String>, Problems> {
        let answered = game
            .inputs()
            .iter()
            .filter(|input| matches!(input, Input::Answer { seat: other, .. } if *other == seat))
            .count();
        let drafted = game.prompt(seat).filter(|prompt| prompt.can_withdraw).map_or(0, |_| game.drafted(seat));
        let player = Player { bot: self.clone(), seed: game.setup.seed, seat, answered: (answered + drafted) as u64 };
        let adviser = Rc::new(RefCell::new(Adviser { player, advice: None }));
        if game.prompt(seat).is_some() {
            game.consult(seat, adviser.clone())?;
        }
        Ok(adviser.borrow_mut().advice.take())
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A bot in a seat. Its luck comes from the seed and its own count of answers, so it plays alike in `play` and in `sim`.
struct Player {
    bot: Bot,
    seed: u64,
    seat: usize,
    answered: u64,
}

impl Player {
    fn pick(&mut self, call: Call, question: &Question) -> Outcome<usize> {
        let mut luck = Random::new(self.seed, "bots", self.answered << 8 | self.seat as u64);
        self.answered += 1;
        let chosen = match &self.bot {
            Bot::Scripted(name) if question.legal.len() > 1 => scripted::pick(call, name, question, &mut luck)?,
            _ => None,
        };
        Ok(chosen.unwrap_or_else(|| luck.below(question.legal.len())))
    }
}

/// A bot in every seat.
pub(crate) struct Bench(Vec<Player>);

impl Bench {
    pub fn pilot(bots: impl IntoIterator<Item = Bot>, seed: u64) -> Rc<RefCell<dyn Pilot>> {
        Rc::new(RefCell::new(Self(
            bots.into_iter().enumerate().map(|(seat, bot)| Player { bot, seed, seat, answered: 0 }).collect(),
        )))
    }
}

impl Pilot for Bench {
    fn pick(&mut self, call: Call, question: &Question) -> Outcome<Option<usize>> {
        self.0[question.seat.index()].pick(call, question).map(Some)
    }
}

/// Notes what a bot would answer, and leaves the question waiting.
struct Adviser {
    player: Player,
    advice: Option<String>,
}

impl Pilot for Adviser {
    fn pick(&mut self, call: Call, question: &Question) -> Outcome<Option<usize>> {
        if question.seat.index() == self.player.seat && self.advice.is_none() {
            self.advice = Some(question.legal[self.player.pick(call, question)?].name(call).into());
        }
        Ok(None)
    }
}
