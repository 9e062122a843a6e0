//! Carries a few versions of a game from each of a seat's questions to the next.

use std::cmp::Reverse;
use std::sync::Arc;

use super::cause::cause;
use super::experience::{Elapsed, Experience};
use super::memory::MOMENTS_REMEMBERED;
use super::mend::Mender;
use super::telling::{Destination, Telling, Waypoint, wishes_of};
use crate::flow::Game;
use crate::state::{Bookkeeping, Random, State, Wish};
use crate::value::Value;

/// How far back a version can go, in ticks that guessed something.
const MOST_STOPS: usize = 48;
/// In questions and ticks. Only when every version has failed are a few given longer.
const PATIENCE: usize = 600;
pub(super) const LONG_PATIENCE: usize = 1_000;
const LAST_PATIENCE: usize = 6_000;
/// From so many seats on, each version has so much to guess that a person would be kept waiting for the usual number.
const LARGE_TABLE: usize = 6;
/// So many of the latest guesses are each made otherwise in some version, if they can be.
const GUESSES_VARIED: usize = 32;

struct Effort {
    versions: usize,
    /// How many are given longer, when all have failed.
    long_tries: usize,
}

impl Effort {
    fn of(game: &Game) -> Self {
        match game.rules.game.players() < LARGE_TABLE {
            true => Self { versions: 8, long_tries: 3 },
            false => Self { versions: 4, long_tries: 1 },
        }
    }
}

#[derive(Clone)]
pub(super) struct Versions {
    /// If they are lost, these came nearest.
    pub tellings: Vec<Telling>,
    pub lost: Option<Loss>,
    /// They have been started afresh, and may not fit what the seat met before that.
    pub has_forgotten: bool,
    pub bookkeeping: Bookkeeping,
}

#[derive(Clone)]
pub(super) struct Loss {
    /// The start of the step that cannot be told, and the first moment that was missed in it.
    step: Elapsed,
    moment: usize,
    pub cause: String,
}

/// Tellings that have come true, or else those that came nearest.
type BestTellings = Result<Vec<Telling>, Vec<Telling>>;

pub(super) struct Reteller<'a> {
    pub game: &'a Game,
    pub experience: Experience,
    /// The real state at the start of the step that is asked about, and how far the seat had come there.
    pub step: (Arc<State>, Elapsed),
}

impl Reteller<'_> {
    pub fn goal<'a>(&'a self, moment: usize, bookkeeping: &'a Bookkeeping) -> Destination<'a> {
        let progress = self.experience.moments[moment].progress;
        Destination { game: self.game, experience: &self.experience, bookkeeping, progress, sight: None }
    }

    pub fn luck(&self, purpose: &str, moment: usize) -> Random {
        Random::new(self.game.setup.seed, purpose, (moment as u64) << 8 | self.experience.seat.index() as u64)
    }

    /// `None` if the work is stopped.
    pub fn versions(&self, wanted: usize) -> Option<Versions> {
        let (game, seat) = (self.game, self.experience.seat);
        // Where a view shows the whole state, a secret can only be in the step that is running.
        let (origin, start) = match game.rules.book.has_unshown_state {
            true => (&game.origin, Elapsed::default()),
            false => (&self.step.0, self.step.1),
        };
        let recalled = game.memory.recall(seat, &self.experience.moments[..=wanted]);
        let (next, mut versions) = match recalled.filter(|(moment, _)| *moment >= start.answers) {
            Some((moment, versions)) => (moment + 1, versions),
            None => (start.answers, self.first_versions(origin, start)),
        };
        for moment in next..=wanted {
            versions = self.advance(versions, moment)?;
            if crate::stop::is_requested() {
                return None;
            }
            if wanted - moment < MOMENTS_REMEMBERED {
                game.memory.keep(seat, self.experience.moments[moment], &versions);
            }
        }
        Some(versions)
    }

    fn first_versions(&self, origin: &State, start: Elapsed) -> Versions {
        let (rules, seat) = (&self.game.rules, self.experience.seat);
        let is_public = !rules.book.has_unshown_state || origin.shuffled_by(0) == *rules.start;
        let tellings = self.starting_with(start, |_, luck| {
            if is_public { Some(origin.clone()) } else { origin.imagined(&rules.game, seat, luck) }
        });
        Versions { tellings, lost: None, has_forgotten: false, bookkeeping: Bookkeeping::default() }
    }

    fn starting_with(&self, start: Elapsed, state: impl Fn(usize, &mut Random) -> Option<State>) -> Vec<Telling> {
        let mut luck = self.luck("origin", start.answers);
        let version = |place| {
            let state = state(place, &mut luck)?;
            let order_key = if state.cards.is_empty() { 0 } else { luck.seed() };
            Some(Telling { stops: vec![Waypoint::at(state.shuffled_by(order_key), start)], ending: Arc::default() })
        };
        (0..Effort::of(self.game).versions).filter_map(version).collect()
    }

    /// From the moment before to this one.
    fn advance(&self, mut versions: Versions, moment: usize) -> Option<Versions> {
        let (known, rules) = (versions.bookkeeping.clone(), &self.game.rules);
        let (goal, mut luck) = (self.goal(moment, &known), self.luck("versions", moment));
        if versions.lost.is_none() {
            match bring_to(goal, &versions.tellings, LONG_PATIENCE, &mut luck) {
                Ok(found) => {
                    versions.tellings = spread(goal, &versions.tellings, found, &mut luck);
                    if rules.book.has_unshown_state {
                        let states: Vec<&State> = versions.tellings.iter().map(|one| &*one.last_stop().state).collect();
                        versions.bookkeeping.learn_from(&rules.game, goal.seat(), &states);
                    }
                    return Some(versions);
                }
                Err(nearest) => versions.tellings = nearest,
            }
        }
        versions.has_forgotten = true;
        for guess in &versions.tellings {
            versions.bookkeeping.doubt_guesses_in(&rules.game, goal.seat(), &guess.last_stop().state);
        }
        let step = self.step_at(moment)?;
        let same_loss = versions.lost.as_ref().filter(|loss| loss.step == step.1);
        let first_missed = same_loss.map_or(moment, |loss| loss.moment);
        // A failure takes long, so each new try at the same step waits twice as long as the last.
        if (moment - first_missed + 1).is_power_of_two() {
            match self.afresh(goal, &step, &versions, &mut luck) {
                Ok(found) => {
                    (versions.tellings, versions.lost) = (spread(goal, &found, found.clone(), &mut luck), None)
                }
                Err(cause) => versions.lost = Some(Loss { step: step.1, moment: first_missed, cause }),
            }
        }
        Some(versions)
    }

    /// Gives up on the past, and starts from what the seat saw of the table as a step began.
    pub fn afresh(
        &self,
        goal: Destination,
        (snapshot, start): &(Arc<State>, Elapsed),
        Versions { tellings: nearest, bookkeeping, .. }: &Versions,
        luck: &mut Random,
    ) -> Result<Vec<Telling>, String> {
        let rules = &self.game.rules;
        let fresh = self.starting_with(*start, |place, luck| {
            let guess = nearest.iter().cycle().nth(place).map_or(&rules.start, |telling| &telling.last_stop().state);
            match rules.book.has_unshown_state {
                true => snapshot.grafted(&rules.game, goal.seat(), guess, bookkeeping, rules.start.cards.len(), luck),
                false => Some(State::clone(snapshot)),
            }
        });
        bring_to(goal, &fresh, LAST_PATIENCE, luck).map_err(|failed| match failed.first() {
            Some(best) => cause(goal, best, luck),
            None => "its cards cannot be dealt".into(),
        })
    }

    /// The start of the step in which the seat was asked at some moment.
    fn step_at(&self, moment: usize) -> Option<(Arc<State>, Elapsed)> {
        if moment >= self.step.1.answers {
            return Some(self.step.clone());
        }
        let (game, seat) = (self.game, self.experience.seat.index());
        let mut own = (0..game.inputs.len()).filter(|place| game.inputs[*place].answerer() == Some(seat));
        let inputs = game.inputs[..own.nth(moment)?].to_vec();
        let earlier = Game::start(&game.rules, game.setup, game.director.clone(), game.origin.clone(), inputs).ok()?;
        Some((earlier.snapshot, self.experience.progress_at(&earlier.log[..earlier.settled.1])))
    }
}

/// Plays each on from its last stop.
pub(super) fn bring_to(goal: Destination, starts: &[Telling], long_patience: usize, luck: &mut Random) -> BestTellings {
    let mended = |start: &Telling| {
        let wishes = wishes_of(std::slice::from_ref(start.last_stop()));
        let telling = goal.tell(start.stops.clone(), wishes, luck, false);
        Mender::new(goal, luck).mend(telling, PATIENCE)
    };
    let (found, mut failed): (Vec<_>, Vec<_>) = starts.iter().map(mended).partition(|one| one.ending.is_true);
    if !found.is_empty() {
        return Ok(found);
    }
    failed.sort_by_key(|telling| Reverse(telling.ending.score));
    failed.truncate(Effort::of(goal.game).long_tries);
    for telling in &mut failed {
        *telling = Mender::new(goal, luck).mend(telling.clone(), long_patience);
        if telling.ending.is_true {
            return Ok(vec![telling.clone()]);
        }
    }
    Err(failed)
}

/// Makes up the number of versions, and has them differ in the guesses that were made since `earlier`.
fn spread(goal: Destination, earlier: &[Telling], found: Vec<Telling>, luck: &mut Random) -> Vec<Telling> {
    let count = Effort::of(goal.game).versions;
    let mut versions: Vec<Telling> = found.iter().cycle().take(count).cloned().collect();
    let since = earlier[0].last_stop().progress.lines;
    let recent = versions[0].stops.iter().rev().take_while(|stop| stop.progress.lines >= since);
    let fresh = recent.map(|stop| stop.guesses.len()).sum::<usize>().min(GUESSES_VARIED);
    let mut mender = Mender::new(goal, luck);
    for back in 0..fresh {
        let guesses: Vec<_> = versions.iter().map(|version| guess_from_end(version, back)).collect();
        if guesses.iter().all(|guess| *guess == guesses[0]) {
            let version = &mut versions[1 + back % (count - 1)];
            *version = mender.vary(version, back, Wish::Not).unwrap_or_else(|| version.clone());
        }
    }
    for version in &mut versions {
        version.stops.drain(..version.stops.len().saturating_sub(MOST_STOPS));
    }
    versions
}

fn guess_from_end(telling: &Telling, back: usize) -> Option<&Value> {
    telling.stops.iter().flat_map(|stop| stop.guesses.iter()).nth_back(back).map(|guess| &guess.thing)
}
