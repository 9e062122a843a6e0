//! What a learnt bot prefers, and when. Its weights overlap, so this goes by what it does in games against itself.

use std::collections::BTreeMap;

use serde::Serialize;

use super::descent::add_times;
use super::practice::Exchange;
use crate::bots::learnt::{FIRST_FACT, Policy};
use crate::files::printable;

/// For each topic: the choices that it makes most, and the other traits that sway it most.
const MOST_CHOICES: usize = 10;
const MOST_TRAITS: usize = 3;
const FEWEST_OFFERS: f32 = 20.0;
/// A weaker correlation with a fact is not worth telling.
const WEAKEST_TIE: f32 = 0.3;

#[derive(Debug, Serialize)]
pub(crate) struct Habit {
    /// A choice, such as `is ace`, or a trait, such as `kind is money` or `highest cost`.
    pub name: String,
    /// How many times a game it is picked, by all seats together.
    pub a_game: f32,
    /// The share of the times that it is on offer.
    pub rate: f32,
    /// What that share would be in random play.
    pub by_chance: f32,
    /// The facts that go most with picking it, and with not picking it.
    pub rises_with: Option<String>,
    pub falls_with: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct TopicHabits {
    pub topic: String,
    /// How many times a game, of all seats together.
    pub asked: f32,
    pub habits: Vec<Habit>,
}

/// Of the questions in which only some choices had a trait, or its highest amount.
#[derive(Default)]
struct TraitSums {
    offers: f32,
    by_chance: f32,
    picks: f32,
    /// A pick counts by how far it is above chance, or a choice would seem to be liked more for having fewer rivals.
    leanings_squared: f32,
    /// By fact.
    facts: Vec<f32>,
    facts_squared: Vec<f32>,
    leanings_by_facts: Vec<f32>,
}

#[derive(Default)]
pub(super) struct Watcher {
    pub games: u64,
    pub questions: usize,
    /// By topic: how often it was asked, and the sums of each trait.
    topics: BTreeMap<usize, (f32, BTreeMap<usize, TraitSums>)>,
}

impl Watcher {
    pub fn watch(&mut self, Exchange { appraisal, chances, .. }: &Exchange) {
        let (asked, traits) = self.topics.entry(appraisal.topic).or_default();
        *asked += 1.0;
        self.questions += 1;
        let mut amounts = BTreeMap::<usize, Vec<f32>>::new();
        for mark in &appraisal.marks {
            let by_choice = amounts.entry(mark.of_trait as usize).or_insert_with(|| vec![f32::MIN; chances.len()]);
            by_choice[mark.choice as usize] = mark.amount;
        }
        let facts = &appraisal.situation[FIRST_FACT..];
        let squares: Vec<f32> = facts.iter().map(|fact| fact * fact).collect();
        for (place, by_choice) in amounts {
            let highest = by_choice.iter().copied().fold(f32::MIN, f32::max);
            let having = || chances.iter().zip(&by_choice).filter(|(_, amount)| **amount == highest);
            if having().count() < chances.len() {
                let picks = having().map(|(chance, _)| chance).sum();
                traits.entry(place).or_default().add(
                    picks,
                    having().count() as f32 / chances.len() as f32,
                    facts,
                    &squares,
                );
            }
        }
    }

    /// The commonest questions first.
    pub fn habits(&self, policy: &Policy) -> Vec<TopicHabits> {
        let games = self.games as f32;
        let of_topic = |(place, (asked, traits)): (&usize, &(f32, BTreeMap<usize, TraitSums>))| {
            let (name, topic) = policy.topics.get_index(*place)?;
            let habit = |(place, sums): (&usize, &TraitSums)| {
                let (name, known) = topic.traits.get_index(*place).filter(|_| sums.offers >= FEWEST_OFFERS)?;
                let name = if known.scale.is_some() { format!("highest {name}") } else { name.clone() };
                Some(sums.habit(printable(&name), games, policy))
            };
            let habits = most_telling(traits.iter().filter_map(habit).collect());
            (!habits.is_empty()).then(|| TopicHabits { topic: printable(name), asked: asked / games, habits })
        };
        let mut all: Vec<TopicHabits> = self.topics.iter().filter_map(of_topic).collect();
        all.sort_by(|a, b| b.asked.total_cmp(&a.asked));
        all
    }
}

fn most_telling(habits: Vec<Habit>) -> Vec<Habit> {
    let (mut choices, mut traits): (Vec<_>, Vec<_>) =
        habits.into_iter().partition(|habit| habit.name.starts_with("is "));
    choices.sort_by(|a, b| b.a_game.total_cmp(&a.a_game));
    choices.truncate(MOST_CHOICES);
    let sway = |habit: &Habit| habit.a_game * (1.0 - habit.by_chance / habit.rate.max(f32::MIN_POSITIVE));
    traits.retain(|habit| sway(habit) > 0.0 && choices.iter().all(|choice| choice.a_game != habit.a_game));
    traits.sort_by(|a, b| sway(b).total_cmp(&sway(a)));
    traits.dedup_by_key(|habit| habit.a_game);
    choices.into_iter().chain(traits.into_iter().take(MOST_TRAITS)).collect()
}

impl TraitSums {
    fn add(&mut self, picks: f32, by_chance: f32, facts: &[f32], squares: &[f32]) {
        self.offers += 1.0;
        self.by_chance += by_chance;
        self.picks += picks;
        let leaning = picks - by_chance;
        self.leanings_squared += leaning * leaning;
        for (sums, numbers, factor) in [
            (&mut self.facts, facts, 1.0),
            (&mut self.facts_squared, squares, 1.0),
            (&mut self.leanings_by_facts, facts, leaning),
        ] {
            sums.resize(facts.len(), 0.0);
            add_times(sums, numbers, factor);
        }
    }

    fn correlation(&self, fact: usize) -> f32 {
        // Less than this is rounding, or a habit that hardly varies.
        const LEAST_VARIANCE: f32 = 0.01;
        let (leaning, usual) = ((self.picks - self.by_chance) / self.offers, self.facts[fact] / self.offers);
        let variances = [
            self.leanings_squared / self.offers - leaning * leaning,
            self.facts_squared[fact] / self.offers - usual * usual,
        ];
        if variances.iter().any(|variance| *variance < LEAST_VARIANCE) {
            return 0.0;
        }
        (self.leanings_by_facts[fact] / self.offers - leaning * usual) / (variances[0] * variances[1]).sqrt()
    }

    fn habit(&self, name: String, games: f32, policy: &Policy) -> Habit {
        let tied = |sign: f32| {
            // Much goes with the time of the game, which says it best.
            let clarity = |fact: usize| if policy.facts[fact].ends_with(" number") { 1.25 } else { 1.0 };
            let ties = (0..self.facts.len()).map(|fact| (sign * clarity(fact) * self.correlation(fact), fact));
            let (_, fact) = ties.filter(|(tie, _)| *tie > WEAKEST_TIE).max_by(|a, b| a.0.total_cmp(&b.0))?;
            Some(printable(&policy.facts[fact]))
        };
        Habit {
            name,
            a_game: self.picks / games,
            rate: self.picks / self.offers,
            by_chance: self.by_chance / self.offers,
            rises_with: tied(1.0),
            falls_with: tied(-1.0),
        }
    }
}
