//! One game of a bot against itself, and what it teaches.

use std::collections::BTreeMap;

use super::census::{Census, Moments};
use super::critic::{self, Critic};
use super::descent::add_times;
use crate::bots::learnt::{Policy, SHARPNESS, SQUARED, Weighing};
use crate::files::Problems;
use crate::flow::{Director, Driver, Rules};
use crate::lab::sim::final_scores;
use crate::mechanics::{Fallible, Pilot, Play, Question};
use crate::state::{Random, State, World};

/// How much of the credit for a later turn of fortune goes to the choice before.
const CREDIT_CARRIED: f32 = 0.9;
/// How much of its curiosity goes to the choices that it has all but given up.
const SECOND_CHANCES: f32 = 0.3;
/// What a lead in the game's `score` counts for, for each spread of such leads, beside 1 for a win.
const WORTH_OF_LEAD: f64 = 0.1;
/// A game of more questions than this teaches only by these, so that memory is bounded.
const MOST_STEPS: usize = 20_000;

/// All that stays the same during a batch of games.
pub(super) struct Coach<'c> {
    pub rules: &'c Rules,
    pub policy: &'c Policy,
    pub critic: &'c Critic,
    /// Of leads in the game's `score`.
    pub leads: Moments,
    /// What keeping its choices open is worth, beside a better result.
    pub curiosity: f32,
}

/// One question, and its answer.
pub(super) struct Exchange {
    seat: usize,
    pub appraisal: Weighing,
    pub chances: Vec<f32>,
    chosen: usize,
}

struct Pupil<'p> {
    policy: &'p Policy,
    sharpness: f32,
    luck: Random,
    steps: Vec<Exchange>,
    census: Option<Census>,
    fuel: u64,
}

/// What watching a game has shown.
#[derive(Default)]
pub(super) struct Observations {
    pub census: Census,
    pub leads: Moments,
    /// What the rules spent.
    pub fuel: u64,
}

/// The way to go, by one game or several.
pub(super) struct Lesson {
    /// By topic and trait.
    pub policy: BTreeMap<(usize, usize), Vec<f32>>,
    pub critic: critic::Weights,
    /// Of how much better each choice turned out than was guessed.
    pub advantages: Moments,
}

impl Pilot for Pupil<'_> {
    fn pick(&mut self, play: &mut Play, question: &Question) -> Fallible<Option<usize>> {
        self.fuel += play.meter.spent();
        if crate::stop::is_requested() {
            return Ok(None);
        }
        if question.count() == 1 {
            return Ok(Some(0));
        }
        self.census.iter_mut().for_each(|census| census.count(play, question));
        let Some(appraisal) = self.policy.appraise(play, question) else {
            return Ok(Some(self.luck.below(question.count())));
        };
        let chances = appraisal.chances(self.sharpness);
        let chosen = self.luck.weighted(&chances);
        if self.census.is_none() && self.steps.len() < MOST_STEPS {
            self.steps.push(Exchange { seat: question.seat.index(), appraisal, chances, chosen });
        }
        Ok(Some(chosen))
    }
}

impl Coach<'_> {
    fn play(&self, seed: u64, sharpness: f32, census: Option<Census>) -> Result<(Pupil<'_>, World), Problems> {
        let mut world = World::new(self.rules.game.clone(), State::clone(&self.rules.start));
        world.set_seed(seed);
        let mut pupil = Pupil {
            policy: self.policy,
            sharpness,
            luck: Random::new(seed, "pupil", 0),
            steps: Vec::new(),
            census,
            fuel: 0,
        };
        Driver { rules: self.rules, director: &Director::default() }.straight(&mut world, Some(&mut pupil))?;
        Ok((pupil, world))
    }

    /// A game played in earnest.
    pub fn perform(&self, seed: u64) -> Result<Vec<Exchange>, Problems> {
        Ok(self.play(seed, SHARPNESS, None)?.0.steps)
    }

    pub fn survey(&self, seed: u64) -> Result<Observations, Problems> {
        // Or the fuel would depend on what this thread has played before.
        self.rules.forget_dice();
        let (pupil, mut world) = self.play(seed, 1.0, Some(Census::default()))?;
        let mut survey =
            Observations { census: pupil.census.unwrap_or_default(), fuel: pupil.fuel, ..Observations::default() };
        survey.census.games = 1.0;
        self.leads(&mut world).into_iter().for_each(|lead| survey.leads.add(lead));
        Ok(survey)
    }

    /// By seat, its `score` less the best of its rivals', if the game has scores.
    fn leads(&self, world: &mut World) -> Vec<f64> {
        let (game, scores) = (&self.rules.game, final_scores(self.rules, world));
        if scores.is_empty() {
            return Vec::new();
        }
        game.seats().map(|seat| world.state.lead(game, seat, &scores)).collect()
    }

    /// By seat. A game that was capped is lost by all, so that stalling does not pay.
    fn rewards(&self, world: &mut World) -> Vec<f32> {
        let (leads, players) = (self.leads(world), self.rules.game.players());
        let (usual, spread) = self.leads.among(self.leads.count);
        let reward = |seat: usize| {
            let result = match &world.state.outcome {
                Some(outcome) if outcome.capped || outcome.lost => 0.0,
                Some(outcome) if outcome.winners.is_empty() => 1.0 / players.max(2) as f64,
                outcome => f64::from(outcome.as_ref().is_some_and(|outcome| outcome.winners.contains(&seat))),
            };
            let lead = leads.get(seat).filter(|_| spread > 0.0).map_or(0.0, |lead| (lead - usual) / spread);
            (result + WORTH_OF_LEAD * lead.clamp(-3.0, 3.0)) as f32
        };
        (0..players).map(reward).collect()
    }

    pub fn practise(&self, seed: u64) -> Result<Lesson, Problems> {
        let (pupil, mut world) = self.play(seed, 1.0, None)?;
        let mut lesson =
            Lesson { policy: BTreeMap::new(), critic: self.critic.no_slope(), advantages: Moments::default() };
        // By seat, going backwards: the next guess or the result, and how much better than guessed things went from there.
        let mut later: Vec<(f32, f32)> = self.rewards(&mut world).into_iter().map(|reward| (reward, 0.0)).collect();
        for step in pupil.steps.iter().rev() {
            let guess = self.critic.guess(&step.appraisal);
            let (next_value, next_advantage) = later[step.seat];
            let advantage = next_value - guess.value + CREDIT_CARRIED * next_advantage;
            later[step.seat] = (guess.value, advantage);
            self.critic.add_slope(&mut lesson.critic, &guess, advantage);
            lesson.advantages.add(advantage.into());
            self.add_slope(&mut lesson, step, advantage);
        }
        Ok(lesson)
    }

    /// Makes the choice likelier by as much as it turned out better than was guessed.
    fn add_slope(&self, lesson: &mut Lesson, step: &Exchange, advantage: f32) {
        let Exchange { appraisal, chances, chosen, .. } = step;
        let usual_score: f32 = chances.iter().zip(&appraisal.scores).map(|(chance, score)| chance * score).sum();
        let pull = |choice: usize| {
            let evening_out = chances[choice] * (usual_score - appraisal.scores[choice]);
            // That fades as a choice is given up, and this does not.
            let reviving = SECOND_CHANCES * (1.0 / chances.len() as f32 - chances[choice]);
            advantage * (f32::from(choice == *chosen) - chances[choice]) + self.curiosity * (evening_out + reviving)
        };
        // By trait: on its liking, and on its square.
        let mut pulls = vec![(0.0f32, 0.0f32); self.policy.topics[appraisal.topic].traits.len()];
        for mark in &appraisal.marks {
            let (plain, squared) = &mut pulls[mark.of_trait as usize];
            let pull = pull(mark.choice as usize) * mark.amount;
            (*plain, *squared) = (*plain + pull, *squared + pull * mark.amount);
        }
        for (place, (plain, squared)) in pulls.into_iter().enumerate() {
            // A trait that every choice shares is pulled both ways alike.
            if plain.abs() + squared.abs() > 1e-5 {
                let slope = lesson.policy.entry((appraisal.topic, place)).or_default();
                slope.resize(appraisal.situation.len(), 0.0);
                add_times(slope, &appraisal.situation, plain);
                slope[SQUARED] += squared;
            }
        }
    }
}

impl Lesson {
    pub fn joined(mut self, other: Self) -> Self {
        for (place, slope) in other.policy {
            self.policy.entry(place).and_modify(|sums| add_times(sums, &slope, 1.0)).or_insert(slope);
        }
        self.critic.absorb(other.critic);
        self.advantages.absorb(other.advantages);
        self
    }
}
