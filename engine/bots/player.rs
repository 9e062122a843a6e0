//! A bot in a seat, answering from within a running script.

use smol_str::SmolStr;

use super::Bot;
use super::guide::Guide;
use super::name::mentions;
use crate::files::Problems;
use crate::flow::{Game, Sample};
use crate::mechanics::{Fallible, Pilot, Play, Question};
use crate::state::{Prompt, Random};

/// Its luck comes from the seed and its own count of answers, so it plays alike in `play` and in `sim`.
#[derive(Clone)]
pub(super) struct Player {
    guide: Guide,
    shunned: Option<SmolStr>,
    stream: u64,
    seat: usize,
    pub answered: u64,
}

impl Player {
    pub fn new(bot: &Bot, seed: u64, seat: usize) -> Self {
        let (guide, shunned) = (bot.guide.unshared(), bot.shunned.clone());
        Self { guide, shunned, stream: Random::stream(seed, "bots"), seat, answered: 0 }
    }

    pub fn luck(&self) -> Random {
        Random::within(self.stream, self.answered << 8 | self.seat as u64)
    }

    /// Whether its answer needs no look at the table.
    pub fn is_careless(&self) -> bool {
        self.guide == Guide::Luck && self.shunned.is_none()
    }

    pub fn any_choice(&self, prompt: &Prompt) -> String {
        prompt.choices[self.luck().below(prompt.choices.len())].name.clone()
    }

    /// The name of its answer to the question that waits for it.
    pub fn advice(self, game: &Game) -> Result<String, Problems> {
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

    pub fn advice_in(self, game: &Game, sample: &Sample) -> Result<String, Problems> {
        let prompt = game.prompt(self.seat).expect("the seat is being asked");
        if self.is_careless() {
            return Ok(self.any_choice(prompt));
        }
        let mut adviser = Adviser { player: self, advice: None };
        game.run().straight(&mut game.world_at(&sample.snapshot, sample.inputs.clone()), Some(&mut adviser))?;
        Ok(adviser.advice.unwrap_or_else(|| prompt.choices[0].name.clone()))
    }

    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<usize> {
        let place = if question.count() > 1 { self.guide.pick(play, question, &mut self.luck()) } else { Ok(0) };
        self.answered += 1;
        match &self.shunned {
            Some(card) => Ok(self.instead_of(card, place?, play, question)),
            None => place,
        }
    }

    /// It is asked again only if it wants the card, so until then it plays just as it would have.
    #[cold]
    fn instead_of(&self, card: &str, wanted: usize, play: &mut Play, question: &Question) -> usize {
        let is_allowed = |place: &usize| !mentions(&question.offer(*place).name(play), card);
        if is_allowed(&wanted) {
            return wanted;
        }
        let (allowed, mut luck): (Vec<usize>, _) = ((0..question.count()).filter(is_allowed).collect(), self.luck());
        match allowed[..] {
            [] => wanted,
            [only] => only,
            // A script may insist on the card.
            _ => {
                allowed[self
                    .guide
                    .pick(play, &question.narrowed(&allowed), &mut luck)
                    .unwrap_or_else(|_| luck.below(allowed.len()))]
            }
        }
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
