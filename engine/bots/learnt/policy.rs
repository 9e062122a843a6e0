//! A learnt bot's weights, and how they turn a question into a chance for each choice.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{NoteTopic, describe, topic_of};
use crate::mechanics::{Play, Question};
use crate::state::Random;

/// The places among a trait's weights: its own, that of its square, and then one for each fact.
pub(crate) const ALWAYS: usize = 0;
pub(crate) const SQUARED: usize = 1;
pub(crate) const FIRST_FACT: usize = 2;

/// In earnest, it takes a worse choice less often than in practice. It still mixes those that it likes about as well.
pub(crate) const SHARPNESS: f32 = 2.0;
/// No reading counts as further than this many spreads from the usual, so a mod's large number upsets nothing.
const FURTHEST: f32 = 4.0;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Policy {
    /// The id of the game that it learnt.
    pub game: String,
    /// How many games it has learnt from.
    pub games: u64,
    pub facts: IndexSet<String, FxBuildHasher>,
    pub topics: IndexMap<String, Topic, FxBuildHasher>,
}

/// How it answers one kind of question.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Topic {
    /// How often a game it is asked.
    pub asked: f32,
    /// By fact; `None` for one that it does not heed here.
    pub scales: Vec<Option<Scale>>,
    pub traits: IndexMap<String, Trait, FxBuildHasher>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Trait {
    /// `None` for a flag.
    pub scale: Option<Scale>,
    /// The share of the questions in which some choice has it.
    pub offered: f32,
    pub weights: Vec<f32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Scale {
    pub usual: f32,
    pub spread: f32,
}

impl Scale {
    /// How many spreads a reading is above the usual.
    #[inline]
    pub fn of(self, reading: f32) -> f32 {
        ((reading - self.usual) / self.spread).clamp(-FURTHEST, FURTHEST)
    }
}

/// One trait of one choice.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ChoiceTrait {
    pub choice: u32,
    /// Its place among the topic's.
    pub of_trait: u32,
    pub amount: f32,
}

/// One question as a policy sees it.
pub(crate) struct Weighing {
    pub topic: usize,
    /// By fact.
    pub readings: Vec<f32>,
    /// What a trait's weights are multiplied by.
    pub situation: Vec<f32>,
    pub marks: Vec<ChoiceTrait>,
    /// By choice.
    pub scores: Vec<f32>,
}

impl Policy {
    /// `None` for a kind of question that it has never met.
    pub fn appraise(&self, play: &mut Play, question: &Question) -> Option<Weighing> {
        let (place, _, topic) = self.topics.get_full(&topic_of(question))?;
        let (mut readings, mut marks) = (vec![0.0; self.facts.len()], Vec::with_capacity(16 * question.count()));
        describe(play, question, |about, name, reading| match about {
            NoteTopic::Situation => {
                self.facts.get_index_of(name).into_iter().for_each(|fact| readings[fact] += reading.amount())
            }
            NoteTopic::Choice(choice) => {
                marks.extend(topic.traits.get_full(name).map(|(place, _, known)| ChoiceTrait {
                    choice: choice as u32,
                    of_trait: place as u32,
                    amount: known.scale.map_or(1.0, |scale| scale.of(reading.amount())),
                }))
            }
        });
        let scaled =
            topic.scales.iter().zip(&readings).map(|(scale, reading)| scale.map_or(0.0, |scale| scale.of(*reading)));
        let situation: Vec<f32> = [1.0, 0.0].into_iter().chain(scaled).collect();
        let (mut likings, mut scores) = (vec![None; topic.traits.len()], vec![0.0; question.count()]);
        for &ChoiceTrait { choice, of_trait, amount } in &marks {
            let weights = &topic.traits[of_trait as usize].weights;
            let liking = *likings[of_trait as usize].get_or_insert_with(|| dot(weights, &situation));
            scores[choice as usize] += amount * (liking + amount * weights[SQUARED]);
        }
        Some(Weighing { topic: place, readings, situation, marks, scores })
    }

    /// The place of its answer, if it knows the kind of question.
    pub fn pick(&self, play: &mut Play, question: &Question, luck: &mut Random) -> Option<usize> {
        Some(luck.weighted(&self.appraise(play, question)?.chances(SHARPNESS)))
    }
}

impl Topic {
    /// Gives a fact another scale, and changes the weights so that the scores stay as they were.
    pub fn rescale(&mut self, fact: usize, new: Scale) {
        let Some(old) = self.scales[fact].replace(new) else { return };
        for known in self.traits.values_mut() {
            let for_each_unit = known.weights[FIRST_FACT + fact] / old.spread;
            known.weights[FIRST_FACT + fact] = for_each_unit * new.spread;
            known.weights[ALWAYS] += for_each_unit * (new.usual - old.usual);
        }
    }
}

impl Weighing {
    /// By choice. At a `sharpness` of 1, a score that is higher by 1 is taken e times as often.
    pub fn chances(&self, sharpness: f32) -> Vec<f32> {
        let best = self.scores.iter().copied().fold(f32::MIN, f32::max);
        let mut chances: Vec<f32> = self.scores.iter().map(|score| rough_exp((score - best) * sharpness)).collect();
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        chances
    }
}

/// For powers up to 0, by arithmetic that gives the same bits on every machine.
fn rough_exp(power: f32) -> f32 {
    const HALVINGS: u32 = 8;
    const LOWEST: f32 = -20.0;
    let root = 1.0 + power.max(LOWEST) / (1 << HALVINGS) as f32;
    (0..HALVINGS).fold(root, |root, _| root * root)
}

/// Added up in lanes, which is quick and in one fixed order.
#[inline]
pub(crate) fn dot(one: &[f32], other: &[f32]) -> f32 {
    const LANES: usize = 16;
    let ((ones, one_rest), (others, other_rest)) = (one.as_chunks::<LANES>(), other.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (one, other) in ones.iter().zip(others) {
        for lane in 0..LANES {
            sums[lane] += one[lane] * other[lane];
        }
    }
    sums.iter().sum::<f32>() + one_rest.iter().zip(other_rest).map(|(one, other)| one * other).sum::<f32>()
}
