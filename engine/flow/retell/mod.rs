//! Games that a seat could not tell from the real one. Each is played from the start on nothing but what the seat has met,
//! so that no secret can be in it, wherever the rules may keep one. If none can be found, they start again from what the
//! seat's view showed as the step began.

mod cause;
mod experience;
mod memory;
mod mend;
mod sight;
mod telling;
mod versions;

use std::sync::Arc;

use experience::Experience;
pub(super) use memory::Memory;
use mend::Mender;
use sight::Sight;
use telling::{Destination, Telling};
use versions::{LONG_PATIENCE, Reteller, bring_to};

use super::game::{Game, Setup};
use super::machine::Director;
use crate::files::{Problem, Problems};
use crate::state::guards::{self, Guard};
use crate::state::{Input, Random, State, Wish};
use crate::value::Seat;

/// A game at a seat's question: the state at the start of the step, and the inputs since.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sample {
    pub snapshot: Arc<State>,
    pub inputs: Vec<Input>,
    /// The question is sealed. The answers that others have sealed are left out.
    pub is_sealed: bool,
    /// It was not played from the start, so it may be a position that the rules could never reach.
    pub is_rough: bool,
}

impl Game {
    /// Games that a seat which is being asked could not tell from this one. What it cannot see is dealt afresh, to fit all
    /// that it has seen and done, and each has luck of its own from here on. Their logs begin with the current step.
    pub fn imagine(&self, seat: usize, count: usize, seed: u64) -> Result<Vec<Self>, Problems> {
        if self.prompt(seat).is_none() {
            return Err(Problem::new("only a seat that is being asked can have its game sampled").into());
        }
        let setup = |seed| Setup { seed, ..self.setup };
        let reseeded = Self { setup: setup(seed), memory: Memory::default(), ..self.clone() };
        let samples = reseeded
            .samples(Seat::at(seat), count.max(1))
            .map_err(|cause| Problem::new(format!("no game was found that fits what this seat has seen: {cause}")))?;
        let director = Arc::new(Director { is_imagined: true, ..Director::default() });
        let start = |(number, sample): (u64, &Sample)| {
            let setup = setup(Random::new(seed, "imagined", number).seed());
            let mut game =
                Self::start(&self.rules, setup, director.clone(), sample.snapshot.clone(), sample.inputs.clone())?;
            game.drafts[seat].number = self.drafts[seat].number;
            game.list_prompts();
            Ok(game)
        };
        (0..count as u64).zip(samples.iter().cycle()).map(start).collect()
    }

    /// Whether it comes from [`imagine`](Self::imagine). No inputs lead to such a game, so a save cannot hold it.
    pub fn is_imagined(&self) -> bool {
        self.director.is_imagined
    }

    /// Up to `wanted` different samples for a seat that is being asked, or why there are none.
    pub(crate) fn samples(&self, seat: Seat, wanted: usize) -> Result<Vec<Sample>, String> {
        let inputs = self.inputs_to_prompt(seat.index());
        if !guards::holds(Guard::RetoldSamples) {
            let (snapshot, is_sealed) = (self.snapshot.clone(), self.sealed_from.is_some());
            return Ok(vec![Sample { snapshot, inputs, is_sealed, is_rough: false }]);
        }
        let unreadable = || "its own view of the game cannot be worked out".to_owned();
        let (log, state) = if inputs.len() > self.step_inputs().len() {
            let world = self.attempt(inputs.clone()).map_err(|_| unreadable())?.world;
            ([&self.log[..self.settled.1], &world.log.unwrap_or_default()].concat().into(), world.state.into())
        } else {
            (std::borrow::Cow::from(&self.log), self.state.clone())
        };
        let prompt = self.prompt(seat.index()).ok_or_else(unreadable)?;
        let sight = Sight::new(self, &state, prompt).map_err(|_| unreadable())?;
        let inputs = [&self.inputs[..self.settled.0], &inputs].concat();
        let experience = Experience::new(&self.rules.game, seat, &log, &inputs);
        let step = (self.snapshot.clone(), experience.progress_at(&log[..self.settled.1]));
        Reteller { game: self, experience, step }.samples(&sight, wanted)
    }

    /// The versions at the question to which a seat gave one of its answers, counted from 0, if they fit all that it had
    /// met. `snapshot` is the real state at the start of that step, when the log was `logged` long.
    pub(super) fn versions_at(
        &self,
        seat: Seat,
        answer: usize,
        snapshot: &Arc<State>,
        logged: usize,
    ) -> Option<Vec<Sample>> {
        let experience = Experience::new(&self.rules.game, seat, &self.log, &self.inputs);
        experience.moments.get(answer)?;
        let step = (snapshot.clone(), experience.progress_at(&self.log[..logged]));
        let versions = Reteller { game: self, experience, step }.versions(answer)?;
        (!versions.has_forgotten).then(|| versions.tellings.iter().map(|telling| sample_of(telling, seat)).collect())
    }
}

fn sample_of(telling: &Telling, seat: Seat) -> Sample {
    let sealed_from = telling.ending.sealed_from;
    let is_known = |(place, input): &(usize, &Input)| {
        sealed_from.is_none_or(|from| *place < from) || input.answerer() == Some(seat.index())
    };
    let inputs = telling.ending.inputs.iter().enumerate().filter(is_known).map(|(_, input)| input.clone()).collect();
    Sample { snapshot: telling.last_stop().state.clone(), inputs, is_sealed: sealed_from.is_some(), is_rough: false }
}

impl Reteller<'_> {
    fn samples(&self, sight: &Sight, wanted: usize) -> Result<Vec<Sample>, String> {
        let now = self.experience.moments.len() - 1;
        let versions = self.versions(now).ok_or("it was stopped")?;
        if let Some(loss) = &versions.lost {
            return Err(loss.cause.clone());
        }
        let (goal, mut luck) =
            (Destination { sight: Some(sight), ..self.goal(now, &versions.bookkeeping) }, self.luck("samples", now));
        let starts = &versions.tellings[..wanted.min(versions.tellings.len())];
        let found = bring_to(goal, starts, LONG_PATIENCE, &mut luck);
        let is_rough = versions.has_forgotten || found.is_err();
        let mut tellings = found.or_else(|_| self.afresh(goal, &self.step, &versions, &mut luck))?;
        let count = tellings.len();
        for place in count..wanted {
            let (version, back) = (&tellings[place % count], place / count - 1);
            let has_cards = !version.last_stop().state.cards.is_empty();
            // Views are slow, so only the last change is checked against the seat's.
            let first_goal = if has_cards { Destination { sight: None, ..goal } } else { goal };
            let varied = Mender::new(first_goal, &mut luck).vary(version, back, |_| Wish::Any);
            let changed = match (has_cards, varied) {
                (true, varied) => Mender::new(goal, &mut luck).redeal(varied.as_ref().unwrap_or(version)),
                (false, varied) => varied,
            };
            tellings.push(changed.unwrap_or_else(|| version.clone()));
        }
        let mut samples: Vec<Sample> =
            tellings.iter().map(|telling| Sample { is_rough, ..sample_of(telling, goal.seat()) }).collect();
        if samples.iter().all(|sample| *sample == samples[0]) {
            samples.truncate(1);
        }
        Ok(samples)
    }
}
