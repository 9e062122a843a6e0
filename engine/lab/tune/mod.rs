//! Searches for the fewest changes by which a game meets some goals, and then tests the winner afresh.

pub(super) mod goals;
mod knobs;
mod race;
mod search;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::learn::{Course, Learner};
use super::{Aims, Report, Study, Subject};
use crate::bots::Bot;
use crate::files::{Problem, Problems};
use crate::stop;
pub(crate) use goals::{Gauges, Goal};
pub(crate) use knobs::{Allowed, Knob};
use race::{Players, Race, are_met, gauges};
use search::other_seed;

/// The second bot has this share of a usual course, for each game of the study.
const COURSE_FOR_EACH_GAME: f64 = 0.15 / 2_000.0;
const SECOND_BOT: &str = "a newly learnt bot";

pub(crate) struct Brief {
    pub study: Study,
    pub knobs: Vec<Knob>,
    pub goals: Vec<Goal>,
    /// With none, a bot learns the winning rules and takes the first bot's place.
    pub second_bots: Vec<Bot>,
}

#[derive(Debug, Serialize)]
pub(crate) struct SecondOpinion {
    pub bots: Vec<String>,
    pub reached: bool,
    pub after: Gauges,
}

/// Its figures are all from seeds that the search did not use.
#[derive(Debug, Serialize)]
pub(crate) struct Tuning {
    pub changes: IndexMap<String, serde_json::Value>,
    /// What those values are today.
    pub was: IndexMap<String, serde_json::Value>,
    pub reached: bool,
    pub before: Gauges,
    pub after: Gauges,
    /// `None` in a game with nothing to choose.
    pub second: Option<SecondOpinion>,
    /// The paths at which no value changed any game.
    pub ignored: Vec<String>,
    /// How many settings were played, and how many others did not load.
    pub tried: usize,
    pub refused: usize,
    pub first_refusal: Option<String>,
    /// Some setting met the goals on the seeds of the search.
    pub looked_reached: bool,
    /// For each of `before` and `after`.
    pub games: u64,
    pub fresh_seed: u64,
    pub failed: u64,
    pub first_failure: Option<String>,
    pub subject: Subject,
}

/// A value as `--set` takes it, in its own type.
fn typed(text: Option<&String>) -> serde_json::Value {
    let Some(text) = text else { return serde_json::Value::Null };
    let number = text.parse::<i64>().ok().map(Into::into);
    number.or(text.parse::<bool>().ok().map(Into::into)).unwrap_or_else(|| text.as_str().into())
}

impl Brief {
    pub fn new(study: Study, aims: &Aims) -> Result<Self, Problems> {
        let about = |name: &str, fault: String| Problem::new(format!("for `{name}`, {fault}"));
        let (mut varied, mut goals) = (Vec::new(), Vec::new());
        for (path, values) in &aims.vary {
            varied.push((path.clone(), Allowed::read(values).map_err(|fault| about(path, fault))?));
        }
        for (group, within) in &aims.even {
            goals.push(Goal::Even {
                group: group.clone(),
                within: Goal::margin(*within).map_err(|fault| about(group, fault))?,
            });
        }
        for (measure, range @ [low, high]) in &aims.ranges {
            if !(low.is_finite() && high.is_finite() && low <= high) {
                return Err(about(measure, "give two numbers, the lowest first".into()).into());
            }
            goals.push(Goal::Aim { measure: measure.clone(), range: *range });
        }
        if varied.is_empty() || goals.is_empty() {
            return Err(Problem::new("a search needs a value to vary, and a goal: `even` or `aim`").into());
        }
        let knobs = Knob::all(&study.rules, &varied)?;
        Ok(Self { knobs, goals, second_bots: Bot::all_named(&study.rules, &aims.confirm_with)?, study })
    }

    /// `None` if it is stopped. `progress` hears of the games that the second opinion's own bot plays.
    pub fn tune(&self, players: Players, progress: &(dyn Fn(u64) + Sync)) -> Result<Option<Tuning>, Problems> {
        let Self { study, knobs, goals, .. } = self;
        let mut race = Race { study, knobs, goals, players, entries: BTreeMap::new() };
        race.check()?;
        let found = if stop::is_requested() { race.today() } else { race.search() };
        let (winner, fresh_seed) = (race.trimmed(found.clone()), other_seed(study, "fresh"));
        let play_with = |players: Players, study: &Study| {
            let study = study.clone().seed(fresh_seed);
            Report::of(study.subject(), &players(&[(&study, 0..study.games)])[0])
        };
        let play = |study: &Study| play_with(players, study);
        let tuned = race.study_of(&winner)?;
        let before = play(study);
        let after = if winner == race.today() { before.clone() } else { play(&tuned) };
        let second = self.second_study(&tuned, progress).map(|second| {
            let goals: Vec<Goal> = goals.iter().map(|goal| goal.with_bots_of(study, &second)).collect();
            // A bot that has just learnt is in no file, so it cannot be sent anywhere.
            let here: Players = &|batches| Study::tallies(batches, progress);
            let after = gauges(&goals, &play_with(if self.second_bots.is_empty() { here } else { players }, &second));
            SecondOpinion {
                bots: second.subject().bots,
                reached: are_met(after.as_ref()),
                after: after.unwrap_or_default(),
            }
        });
        let changed = || knobs.iter().zip(&winner).filter(|(_, value)| value.is_some());
        let tried = race.entries.values().flatten().count();
        Ok((!stop::is_requested()).then(|| Tuning {
            changes: changed().map(|(knob, value)| (knob.path.clone(), typed(value.as_ref()))).collect(),
            was: changed().map(|(knob, _)| (knob.path.clone(), typed(knob.today.as_ref()))).collect(),
            reached: are_met(gauges(goals, &after).as_ref()),
            before: gauges(goals, &before).unwrap_or_default(),
            after: gauges(goals, &after).unwrap_or_default(),
            second,
            ignored: race.ignored(),
            tried,
            refused: race.entries.len() - tried,
            first_refusal: race.first_refusal(),
            looked_reached: race.meets_goals(&found),
            games: study.games,
            fresh_seed,
            failed: after.failed,
            first_failure: after.failures.first().map(|failure| format!("{}\n  {}", failure.message, failure.command)),
            subject: study.subject(),
        }))
    }

    fn second_study(&self, tuned: &Study, progress: &(dyn Fn(u64) + Sync)) -> Option<Study> {
        if !self.second_bots.is_empty() {
            return Some(tuned.clone().bots(self.second_bots.clone()));
        }
        let (mut learner, mut told) = (Learner::new(&tuned.rules, Default::default(), tuned.seed), 0);
        let tell = |learner: &Learner, _| {
            progress(learner.played - std::mem::replace(&mut told, learner.played));
            true
        };
        learner.take(Course::Share((COURSE_FOR_EACH_GAME * tuned.games as f64).min(1.0)), tell).ok()?;
        let mut second = tuned.clone();
        second.bots[0] = Bot::learnt(SECOND_BOT, learner.policy);
        Some(second)
    }
}

impl Tuning {
    /// What came of it, in a sentence.
    pub fn verdict(&self) -> String {
        let changes =
            if self.changes.len() == 1 { "1 change".into() } else { format!("{} changes", self.changes.len()) };
        match (self.reached, self.changes.is_empty()) {
            (true, true) => "The game meets the goals as it is, so nothing is changed.".into(),
            (true, false) => format!("The goals are reached with {changes}."),
            (false, true) if self.tried == 1 && self.refused == 0 => {
                "The game misses a goal, but these games could not tell that from chance, so nothing is changed. Try more --games.".into()
            }
            (false, _) if self.looked_reached => {
                "The goals are not reached: a setting met them on the seeds of the search, but not on fresh ones. Try more --games.".into()
            }
            (false, true) => format!("No setting reaches the goals: none of the {} tried comes nearer than today's.", self.tried),
            (false, false) => format!("No setting reaches the goals. The nearest of the {} tried has {changes}.", self.tried),
        }
    }
}
