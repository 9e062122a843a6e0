//! Takes a bot through a course: term by term, a census and then batches of practice.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::census::{Census, Moments};
use super::critic::Critic;
use super::descent::Climber;
use super::practice::{Coach, Lesson};
use crate::bots::learnt::{ALWAYS, FIRST_FACT, Policy, SQUARED, Topic};
use crate::files::{Problem, Problems};
use crate::flow::Rules;
use crate::state::Random;
use crate::stop;

/// A course has so many terms, each of which begins with a census.
const TERMS: u64 = 40;
const SHORTEST_TERM: u64 = 200;
/// With no number of games given, a course is this much work, or else these games. The unit is about a nanosecond of
/// the machine that the manual's figures are from, but it is counted, so that every machine plays the same games.
const USUAL_WORK: f64 = 170e9;
const USUAL_GAMES: u64 = 200_000;
const WORK_OF_FUEL: f64 = 7.0;
const WORK_OF_NOTE: f64 = 130.0;
const WORK_OF_FACT: f64 = 35.0;

/// A batch has at least so many games, and about so many questions if games are short.
const SMALLEST_BATCH: u64 = 16;
const QUESTIONS_IN_BATCH: f64 = 1_000.0;
const QUESTIONS_IN_CENSUS: f64 = 3_000.0;
const MOST_GAMES_IN_CENSUS: u64 = 256;
const CENSUS_BATCH: u64 = 8;

/// The step for a trait's own weight.
const PACE: f32 = 0.03;
/// Where there are more facts than this, their weights take smaller steps, since their noise adds up.
const FEW_FACTS: f32 = 4.0;
/// The share of each step by which a fact's weight is drawn to 0, so that only those stay that earn their place.
const THRIFT: f32 = 0.03;
/// Beside the spread of advantages. With much less, it settles on the first plan that works.
const CURIOSITY: f32 = 0.16;
/// By the end of a course, its steps and its curiosity have shrunk by this share.
const SETTLING: f32 = 0.9;
/// The critic has so many batches to itself at the start.
const CRITICS_HEAD_START: u64 = 10;

/// How much to learn.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Course {
    Games(u64),
    /// This share of the usual work.
    Share(f64),
}

impl Course {
    /// So many games, or else the usual work.
    pub fn of(games: Option<u64>) -> Self {
        games.map_or(Self::Share(1.0), Self::Games)
    }
}

pub(crate) struct Learner {
    rules: Rules,
    seed: u64,
    pub policy: Policy,
    critic: Critic,
    census: Census,
    climbers: BTreeMap<(usize, usize), Climber>,
    leads: Moments,
    advantages: Moments,
    batches: u64,
    /// The games of this course, failed ones too.
    pub played: u64,
    pub failed: u64,
    pub first_failure: Option<Problems>,
}

impl Learner {
    /// It starts from what `policy` knows, which may be nothing.
    pub fn new(rules: &Rules, policy: Policy, seed: u64) -> Self {
        Self {
            rules: rules.clone(),
            seed,
            policy: Policy { game: rules.id().to_owned(), ..policy },
            critic: Critic::default(),
            census: Census::default(),
            climbers: BTreeMap::new(),
            leads: Moments::default(),
            advantages: Moments::default(),
            batches: 0,
            played: 0,
            failed: 0,
            first_failure: None,
        }
    }

    /// `goes_on` hears the share that is done, after each batch. Gives whether the course was finished.
    pub fn take(&mut self, course: Course, mut goes_on: impl FnMut(&Self, f64) -> bool) -> Result<bool, Problems> {
        let terms = match course {
            Course::Games(games) => (games / SHORTEST_TERM).clamp(1, TERMS),
            Course::Share(share) => ((TERMS as f64 * share.sqrt()) as u64).max(1),
        };
        let earlier = self.policy.games as f64;
        for term in 0..terms {
            let Some(work) = self.take_census()? else { return Ok(false) };
            let games = match course {
                Course::Games(games) => games / terms + u64::from(term < games % terms),
                Course::Share(share) => {
                    (share * (USUAL_WORK / work).min(USUAL_GAMES as f64) / terms as f64).ceil() as u64
                }
            };
            let questions_a_game = (self.census.questions / self.census.games).max(1.0);
            let batch = SMALLEST_BATCH.max((QUESTIONS_IN_BATCH / questions_a_game) as u64);
            // A short course is better spent in many small steps.
            let batch = batch.min((games * terms / 100).max(4));
            // A bot that has learnt much already is not unsettled by a little more.
            let behind = earlier / (earlier + (games * terms) as f64);
            for start in (0..games).step_by(batch as usize) {
                let done = (term as f64 + start as f64 / games as f64) / terms as f64;
                if !goes_on(self, done)
                    || !self.practise(batch.min(games - start), (behind + (1.0 - behind) * done) as f32)
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    pub(super) fn coach(&self, curiosity: f32) -> Coach<'_> {
        Coach { rules: &self.rules, policy: &self.policy, critic: &self.critic, leads: self.leads, curiosity }
    }

    /// `None` if it is being stopped.
    pub(super) fn each_game<T: Send>(
        &self,
        stream: &str,
        numbers: Range<u64>,
        play: impl Fn(u64) -> Result<T, Problems> + Sync,
    ) -> Option<Vec<Result<T, Problems>>> {
        let seed = self.seed;
        let results = numbers.into_par_iter().map(|number| play(Random::new(seed, stream, number).seed())).collect();
        (!stop::is_requested()).then_some(results)
    }

    /// Gives the work of one game, or `None` if it is being stopped.
    fn take_census(&mut self) -> Result<Option<f64>, Problems> {
        let (mut census, mut fuel, mut failure) = (Census::default(), 0, None);
        self.leads.fade();
        let first = self.policy.games * MOST_GAMES_IN_CENSUS;
        for start in (first..first + MOST_GAMES_IN_CENSUS).step_by(CENSUS_BATCH as usize) {
            let coach = self.coach(0.0);
            let Some(surveys) = self.each_game("census", start..start + CENSUS_BATCH, |seed| coach.survey(seed)) else {
                return Ok(None);
            };
            for survey in surveys {
                match survey {
                    Ok(survey) => {
                        census.absorb(survey.census);
                        self.leads.absorb(survey.leads);
                        fuel += survey.fuel;
                    }
                    Err(problems) => failure = failure.or(Some(problems)),
                }
            }
            if let Some(failure) = failure.take_if(|_| census.games == 0.0) {
                return Err(failure.note("every game failed, so there is nothing to learn from"));
            }
            if census.questions >= QUESTIONS_IN_CENSUS {
                break;
            }
        }
        if census.questions == 0.0 && self.policy.topics.is_empty() {
            let problem =
                Problem::new(format!("{} asks nobody to choose, so there is nothing to learn", self.rules.name()));
            return Err(problem.into());
        }
        let (games, questions, notes) = (census.games, census.questions, census.notes);
        self.census.fade();
        self.census.absorb(census);
        self.census.extend(&mut self.policy);
        self.critic.extend(&self.policy, &self.census, &mut Random::new(self.seed, "critic", self.policy.games));
        let facts = questions * self.policy.facts.len() as f64;
        Ok(Some((WORK_OF_FUEL * fuel as f64 + WORK_OF_NOTE * notes + WORK_OF_FACT * facts) / games))
    }

    /// `done` is the share of the course that is behind. False if it is being stopped.
    fn practise(&mut self, games: u64, done: f32) -> bool {
        let eagerness = 1.0 - SETTLING * done;
        let (_, spread) = self.advantages.among(self.advantages.count);
        let coach = self.coach(CURIOSITY * spread as f32 * eagerness);
        let numbers = self.policy.games..self.policy.games + games;
        let Some(lessons) = self.each_game("practice", numbers, |seed| coach.practise(seed)) else { return false };
        self.policy.games += games;
        self.played += games;
        let mut note_failure = |problems| {
            self.failed += 1;
            self.first_failure.get_or_insert(problems);
        };
        let lessons = lessons.into_iter().filter_map(|lesson| lesson.map_err(&mut note_failure).ok());
        let Some(lesson) = lessons.reduce(Lesson::joined) else { return true };
        self.advantages.fade();
        self.advantages.absorb(lesson.advantages);
        self.critic.climb(lesson.critic);
        self.batches += 1;
        if self.batches > CRITICS_HEAD_START {
            self.climb(&lesson.policy, eagerness);
        }
        true
    }

    fn climb(&mut self, slopes: &BTreeMap<(usize, usize), Vec<f32>>, eagerness: f32) {
        let own_pace = PACE * eagerness;
        let pace_in = |topic: &Topic| {
            let fewness = (FEW_FACTS / topic.scales.iter().flatten().count() as f32).min(1.0);
            own_pace * (fewness * fewness.sqrt()).sqrt()
        };
        let paces: Vec<f32> = self.policy.topics.values().map(pace_in).collect();
        for (&(topic, place), slope) in slopes {
            let (pace, thrift) = (paces[topic], THRIFT * paces[topic]);
            let known = &mut self.policy.topics[topic].traits[place];
            let mut ways = self.climbers.entry((topic, place)).or_default().directions(slope);
            known.weights[ALWAYS] += own_pace * ways.next().unwrap_or(0.0);
            // A flag's square is itself.
            let squared_pace = if known.scale.is_some() { own_pace / 2.0 } else { 0.0 };
            known.weights[SQUARED] += squared_pace * ways.next().unwrap_or(0.0);
            for (weight, way) in known.weights[FIRST_FACT..].iter_mut().zip(ways) {
                let moved = *weight + pace * way;
                *weight = moved - moved.clamp(-thrift, thrift);
            }
        }
    }
}
