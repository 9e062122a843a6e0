//! Finds out which facts and traits a game has, and how large they run, by watching a bot play. Better play comes to
//! other places, so it is taken again and again.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::bots::learnt::{FIRST_FACT, NoteTopic, Noted, Policy, Scale, Topic, Trait, describe, topic_of};
use crate::mechanics::{Play, Question};

const MOST_TOPICS: usize = 100;
const MOST_FACTS: usize = 400;
/// For each topic.
const MOST_TRAITS: usize = 500;
/// A fact or trait that is met less often is passed over.
const FEWEST_MEETINGS: f64 = 3.0;
/// Readings are counts, so a smaller spread only means that something is rare.
const LEAST_SPREAD: f64 = 0.5;
/// What the earlier censuses count for, beside a new one.
const FADING: f64 = 0.6;

type ByName<T> = IndexMap<String, T, FxBuildHasher>;

/// The sums from which a mean and a spread come.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Moments {
    pub count: f64,
    total: f64,
    squares: f64,
}

impl Moments {
    pub fn add(&mut self, reading: f64) {
        self.absorb(Self { count: 1.0, total: reading, squares: reading * reading });
    }

    pub fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.total += other.total;
        self.squares += other.squares;
    }

    pub fn fade(&mut self) {
        *self = Self { count: self.count * FADING, total: self.total * FADING, squares: self.squares * FADING };
    }

    /// The mean and the standard deviation among so many readings, of which those that it lacks were 0.
    pub fn among(self, count: f64) -> (f64, f64) {
        let mean = self.total / count.max(f64::MIN_POSITIVE);
        (mean, (self.squares / count.max(f64::MIN_POSITIVE) - mean * mean).max(0.0).sqrt())
    }

    pub fn scale_among(self, count: f64) -> Scale {
        let (usual, spread) = self.among(count);
        Scale { usual: usual as f32, spread: spread.max(LEAST_SPREAD) as f32 }
    }

    fn varies_among(self, count: f64) -> bool {
        let (usual, spread) = self.among(count);
        self.count >= FEWEST_MEETINGS && spread > 1e-4 * usual.abs().max(1.0)
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct TraitCount {
    readings: Moments,
    is_number: bool,
    /// The questions in which it told one choice from another.
    telling: f64,
}

#[derive(Debug, Default)]
struct TopicCount {
    questions: f64,
    facts: ByName<Moments>,
    traits: ByName<TraitCount>,
}

#[derive(Debug, Default)]
pub(super) struct Census {
    pub games: f64,
    pub questions: f64,
    /// How many notes those questions took.
    pub notes: f64,
    topics: ByName<TopicCount>,
}

fn entry<'m, T: Default>(map: &'m mut ByName<T>, name: &str) -> &'m mut T {
    let place = map.get_index_of(name).unwrap_or_else(|| map.insert_full(name.to_owned(), T::default()).0);
    &mut map[place]
}

impl Census {
    pub fn count(&mut self, play: &mut Play, question: &Question) {
        let topic = entry(&mut self.topics, &topic_of(question));
        let (mut facts, mut traits) = (ByName::<f32>::default(), ByName::<Vec<f32>>::default());
        describe(play, question, |about, name, reading| {
            self.notes += 1.0;
            let NoteTopic::Choice(choice) = about else { return *entry(&mut facts, name) += reading.amount() };
            let count = entry(&mut topic.traits, name);
            count.readings.add(reading.amount().into());
            count.is_number |= matches!(reading, Noted::Number(_));
            let by_choice = entry(&mut traits, name);
            by_choice.resize(question.count(), 0.0);
            by_choice[choice] += if count.is_number { 0.5 + reading.amount() } else { 1.0 };
        });
        facts.iter().for_each(|(name, reading)| entry(&mut topic.facts, name).add((*reading).into()));
        for (name, by_choice) in &traits {
            topic.traits[name].telling += f64::from(by_choice.iter().any(|reading| *reading != by_choice[0]));
        }
        topic.questions += 1.0;
        self.questions += 1.0;
    }

    pub fn absorb(&mut self, other: Self) {
        self.games += other.games;
        self.questions += other.questions;
        self.notes += other.notes;
        for (name, more) in other.topics {
            let topic = self.topics.entry(name).or_default();
            topic.questions += more.questions;
            more.facts.into_iter().for_each(|(name, more)| topic.facts.entry(name).or_default().absorb(more));
            for (name, more) in more.traits {
                let count = topic.traits.entry(name).or_default();
                count.readings.absorb(more.readings);
                count.is_number |= more.is_number;
                count.telling += more.telling;
            }
        }
    }

    pub fn fade(&mut self) {
        [&mut self.games, &mut self.questions, &mut self.notes].into_iter().for_each(|count| *count *= FADING);
        for topic in self.topics.values_mut() {
            topic.questions *= FADING;
            topic.facts.values_mut().for_each(Moments::fade);
            for count in topic.traits.values_mut() {
                count.readings.fade();
                count.telling *= FADING;
            }
        }
    }

    /// A fact's readings at questions of any topic.
    pub fn overall(&self, fact: &str) -> Moments {
        let mut all = Moments::default();
        self.topics.values().filter_map(|topic| topic.facts.get(fact)).for_each(|moments| all.absorb(*moments));
        all
    }

    /// Gives a policy a place for what is new, and today's scales, without changing how it plays.
    pub fn extend(&self, policy: &mut Policy) {
        self.add_facts(policy);
        let mut topics: Vec<_> = self.topics.iter().collect();
        topics.sort_by(|a, b| b.1.questions.total_cmp(&a.1.questions));
        for (name, _) in topics {
            if policy.topics.len() < MOST_TOPICS {
                policy.topics.entry(name.clone()).or_default();
            }
        }
        for (name, topic) in &mut policy.topics {
            topic.scales.resize(policy.facts.len(), None);
            let counted = self.topics.get(name);
            counted.into_iter().for_each(|counted| counted.add_traits(topic));
            topic.traits.values_mut().for_each(|known| known.weights.resize(FIRST_FACT + policy.facts.len(), 0.0));
            let Some(counted) = counted else { continue };
            topic.asked = (counted.questions / self.games) as f32;
            for (place, fact) in policy.facts.iter().enumerate() {
                if let Some(moments) = counted.facts.get(fact).filter(|fact| fact.varies_among(counted.questions)) {
                    topic.rescale(place, moments.scale_among(counted.questions));
                }
            }
        }
    }

    /// The commonest first. Half of the room that is left is kept for what better play may come to.
    fn add_facts(&self, policy: &mut Policy) {
        let mut new = ByName::<f64>::default();
        for topic in self.topics.values() {
            for (name, moments) in &topic.facts {
                if moments.varies_among(topic.questions) && !policy.facts.contains(name) {
                    *entry(&mut new, name) += moments.count;
                }
            }
        }
        new.sort_by(|_, one, _, other| other.total_cmp(one));
        let room = MOST_FACTS.saturating_sub(policy.facts.len());
        policy.facts.extend(new.into_keys().take(room - room / 4));
    }
}

impl TopicCount {
    fn add_traits(&self, topic: &mut Topic) {
        let mut counts: Vec<_> = self.traits.iter().collect();
        counts.sort_by(|a, b| b.1.telling.total_cmp(&a.1.telling));
        for (name, count) in counts {
            let offered = (count.telling / self.questions) as f32;
            if let Some(known) = topic.traits.get_mut(name) {
                known.offered = offered;
            } else if count.telling >= FEWEST_MEETINGS && topic.traits.len() < MOST_TRAITS {
                let scale = count.is_number.then(|| count.readings.scale_among(count.readings.count));
                topic.traits.insert(name.clone(), Trait { scale, offered, weights: Vec::new() });
            }
        }
    }
}
