//! Games that a seat could not tell from the real one. Each is played from the start on nothing but what the seat has met,
//! so that no secret can be in it, wherever the rules may keep one.
//!
//! A few versions are carried from each of the seat's questions to the next. They depend only on the seed and on what the
//! seat had met by then, so remembering them saves time and changes nothing.

mod experience;
mod mend;
mod sight;
mod telling;

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex};

use experience::{Experience, Moment, Progress};
use mend::{Mender, hidden_values_read};
use sight::Sight;
use telling::{Goal, Stop, Telling, wishes_of};

use super::game::Game;
use crate::definition::name_at;
use crate::state::guards::{self, Guard};
use crate::state::{Input, Random, State, Wish};
use crate::value::Seat;

const VERSIONS: usize = 8;
/// How far back a version can go, in ticks that guessed something.
const MOST_STOPS: usize = 48;
/// For each seat.
const MOMENTS_REMEMBERED: usize = 4;
/// In questions and ticks. Only when every version has failed are a few given the longer time.
const PATIENCE: usize = 600;
const LONG_PATIENCE: usize = 20_000;
const LONG_TRIES: usize = 3;
/// So many of the latest guesses are each made otherwise in some version, if they can be.
const GUESSES_VARIED: usize = 4 * VERSIONS;

/// A game at a seat's question: the state at the start of the step, and the inputs since.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sample {
    pub snapshot: Arc<State>,
    pub inputs: Vec<Input>,
    /// The question is sealed. The answers that others have sealed are left out.
    pub is_sealed: bool,
}

/// The versions at some moment, or why there are none.
type Versions = Result<Vec<Telling>, String>;

/// Shared by a game and its clones.
#[derive(Clone, Default)]
pub(super) struct Memory(Arc<Mutex<VecDeque<(Seat, Moment, Versions)>>>);

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Memory")
    }
}

impl Memory {
    /// The versions at the latest of these moments that has any.
    fn recall(&self, seat: Seat, moments: &[Moment]) -> Option<(usize, Versions)> {
        let kept = self.0.lock().ok()?;
        let is_met = |moment: &Moment| moments.get(moment.progress.answers) == Some(moment);
        let fitting = kept.iter().filter(|(other, moment, _)| *other == seat && is_met(moment));
        let (_, moment, versions) = fitting.max_by_key(|(_, moment, _)| moment.progress.answers)?;
        Some((moment.progress.answers, versions.clone()))
    }

    fn keep(&self, seat: Seat, moment: Moment, versions: &Versions) {
        let Ok(mut kept) = self.0.lock() else { return };
        let own: Vec<usize> = (0..kept.len()).filter(|place| kept[*place].0 == seat).collect();
        if own.len() >= MOMENTS_REMEMBERED {
            kept.remove(own[0]);
        }
        kept.push_back((seat, moment, versions.clone()));
    }
}

struct Reteller<'a> {
    game: &'a Game,
    experience: Experience,
}

impl Game {
    /// Up to `wanted` different samples for a seat that is being asked, or why there are none.
    pub(crate) fn samples(&self, seat: Seat, wanted: usize) -> Result<Vec<Sample>, String> {
        let inputs = self.inputs_to_prompt(seat.index());
        if !guards::holds(Guard::RetoldSamples) {
            return Ok(vec![Sample { snapshot: self.snapshot.clone(), inputs, is_sealed: self.sealed_from.is_some() }]);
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
        let reteller = Reteller { game: self, experience: Experience::new(&self.rules.game, seat, &log, &inputs) };
        reteller.samples(&sight, wanted)
    }

    /// The versions at the question to which a seat gave one of its answers, counted from 0. `snapshot` is the real state at
    /// the start of that step, when the log was so long.
    pub(super) fn versions_at(&self, seat: Seat, answer: usize, snapshot: (&State, usize)) -> Option<Vec<Sample>> {
        let reteller =
            Reteller { game: self, experience: Experience::new(&self.rules.game, seat, &self.log, &self.inputs) };
        reteller.experience.moments.get(answer)?;
        Some(reteller.versions(answer, snapshot).ok()?.iter().map(|telling| sample_of(telling, seat)).collect())
    }
}

fn sample_of(telling: &Telling, seat: Seat) -> Sample {
    let sealed_from = telling.ending.sealed_from;
    let is_known = |(place, input): &(usize, &Input)| {
        sealed_from.is_none_or(|from| *place < from)
            || matches!(input, Input::Answer { seat: other, .. } if *other == seat.index())
    };
    let inputs = telling.ending.inputs.iter().enumerate().filter(is_known).map(|(_, input)| input.clone()).collect();
    Sample { snapshot: telling.last_stop().state.clone(), inputs, is_sealed: sealed_from.is_some() }
}

impl Reteller<'_> {
    fn goal(&self, answer: usize) -> Goal<'_> {
        let progress = self.experience.moments[answer].progress;
        Goal { game: self.game, experience: &self.experience, progress, sight: None }
    }

    fn luck(&self, purpose: &str, answer: usize) -> Random {
        Random::new(self.game.setup.seed, purpose, (answer as u64) << 8 | self.experience.seat.index() as u64)
    }

    fn samples(&self, sight: &Sight, wanted: usize) -> Result<Vec<Sample>, String> {
        let now = self.experience.moments.len() - 1;
        let versions = self.versions(now, (&self.game.snapshot, self.game.settled.1))?;
        let (goal, mut luck) = (Goal { sight: Some(sight), ..self.goal(now) }, self.luck("samples", now));
        let starts = versions.iter().take(wanted).map(|version| version.stops.clone()).collect();
        let mut tellings = bring_to(goal, starts, &mut luck)?;
        let (mut mender, count) = (Mender::new(goal, &mut luck), tellings.len());
        for place in count..wanted {
            let version = &tellings[place % count];
            let varied = mender.vary(version, place / count - 1, |_| Wish::Any);
            let varied = varied.unwrap_or_else(|| version.clone());
            let has_cards = !varied.last_stop().state.cards.is_empty();
            tellings.push(has_cards.then(|| mender.redeal(&varied)).flatten().unwrap_or(varied));
        }
        let mut samples: Vec<Sample> = tellings.iter().map(|telling| sample_of(telling, goal.seat())).collect();
        if samples.iter().all(|sample| *sample == samples[0]) {
            samples.truncate(1);
        }
        Ok(samples)
    }

    fn versions(&self, answer: usize, (snapshot, logged): (&State, usize)) -> Versions {
        let (game, seat) = (self.game, self.experience.seat);
        // Where a view shows the whole state, a secret can only be in the step that is running.
        let (origin, start) = match game.rules.book.has_unshown_state {
            true => (&*game.origin, Progress::default()),
            false => (snapshot, self.experience.progress_at(&game.log[..logged])),
        };
        let recalled = game.memory.recall(seat, &self.experience.moments[..=answer]);
        let recalled = recalled.filter(|(moment, _)| *moment >= start.answers);
        let (next, mut versions) = match recalled {
            Some((moment, versions)) => (moment + 1, versions),
            None => (start.answers, Ok(self.first_versions(origin, start))),
        };
        for moment in next..=answer {
            let Ok(earlier) = &versions else { break };
            versions = self.carry(earlier, moment);
            if crate::stop::is_requested() {
                return Err("it was stopped".into());
            }
            if answer - moment < MOMENTS_REMEMBERED || versions.is_err() {
                game.memory.keep(seat, self.experience.moments[moment], &versions);
            }
        }
        versions
    }

    fn first_versions(&self, origin: &State, start: Progress) -> Vec<Telling> {
        let (rules, seat) = (&self.game.rules, self.experience.seat);
        let is_public = !rules.book.has_unshown_state || origin.shuffled_by(0) == *rules.start;
        let mut luck = self.luck("origin", start.answers);
        let version = |_| {
            let state = if is_public { origin.clone() } else { origin.imagined(&rules.game, seat, &mut luck)? };
            let order_key = if rules.game.cards.kinds.is_empty() { 0 } else { luck.seed() };
            Some(Telling { stops: vec![Stop::at(state.shuffled_by(order_key), start)], ending: Arc::default() })
        };
        (0..VERSIONS).filter_map(version).collect()
    }

    /// From the moment before to this one.
    fn carry(&self, earlier: &[Telling], moment: usize) -> Versions {
        let (goal, mut luck) = (self.goal(moment), self.luck("versions", moment));
        let found = bring_to(goal, earlier.iter().map(|version| version.stops.clone()).collect(), &mut luck)?;
        let mut versions: Vec<Telling> = found.iter().cycle().take(VERSIONS).cloned().collect();
        let since = earlier[0].last_stop().progress.lines;
        let recent = versions[0].stops.iter().rev().take_while(|stop| stop.progress.lines >= since);
        let fresh = recent.map(|stop| stop.guesses.len()).sum::<usize>().min(GUESSES_VARIED);
        let mut mender = Mender::new(goal, &mut luck);
        for back in 0..fresh {
            let guesses: Vec<_> = versions.iter().map(|version| guess_from_end(version, back)).collect();
            if guesses.iter().all(|guess| *guess == guesses[0]) {
                let version = &mut versions[1 + back % (VERSIONS - 1)];
                *version = mender.vary(version, back, Wish::Not).unwrap_or_else(|| version.clone());
            }
        }
        for version in &mut versions {
            version.stops.drain(..version.stops.len().saturating_sub(MOST_STOPS));
        }
        Ok(versions)
    }
}

fn guess_from_end(telling: &Telling, back: usize) -> Option<&crate::value::Value> {
    telling.stops.iter().flat_map(|stop| stop.guesses.iter()).nth_back(back).map(|guess| &guess.thing)
}

/// Plays on from each list of stops, and gives the tellings that come true.
fn bring_to(goal: Goal, starts: Vec<Vec<Stop>>, luck: &mut Random) -> Versions {
    let mended = |stops: Vec<Stop>| {
        let wishes = wishes_of(&stops[stops.len() - 1..]);
        let telling = goal.tell(stops, wishes, luck, false);
        Mender::new(goal, luck).mend(telling, PATIENCE)
    };
    let (found, mut failed): (Vec<_>, Vec<_>) = starts.into_iter().map(mended).partition(|one| one.ending.is_true);
    if !found.is_empty() {
        return Ok(found);
    }
    failed.sort_by_key(|telling| std::cmp::Reverse(telling.ending.score));
    let mut mender = Mender::new(goal, luck);
    let mut tried_longer = failed.iter().take(LONG_TRIES).map(|telling| mender.mend(telling.clone(), LONG_PATIENCE));
    match tried_longer.find(|telling| telling.ending.is_true) {
        Some(telling) => Ok(vec![telling]),
        None => Err(failed.first().map_or_else(|| "its cards cannot be dealt".into(), |best| cause(goal, best, luck))),
    }
}

/// What the best of the tellings could not get right.
fn cause(goal: Goal, best: &Telling, luck: &mut Random) -> String {
    let last = &best.stops[best.stops.len() - 1..];
    let watched = goal.tell(last.to_vec(), wishes_of(last), luck, true);
    let (game, state) = (&goal.game.rules.game, &watched.last_stop().state);
    let what = match goal.lines_from(best.ending.score.0).first() {
        Some(line) => format!("the line \"{}\"", line.words),
        None => "its view and its question".into(),
    };
    let has_lasting = watched.ending.reads.as_ref().is_some_and(|reads| reads.has_lasting);
    let culprit = match (hidden_values_read(goal, &watched).last(), state.lasting.last()) {
        (Some((holder, slot)), _) => format!("the value `{}`", name_at(game.values(state.class(*holder)), *slot)),
        (None, Some(lasting)) if has_lasting => {
            format!("the effect `{}`", state.render(game, &lasting.label, goal.seat().into()))
        }
        _ => "the hidden cards, pieces, picks and answers".into(),
    };
    format!("no guess at {culprit} explains {what}")
}
