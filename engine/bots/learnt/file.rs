//! A learnt bot as a TOML file.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::policy::{ALWAYS, FIRST_FACT, Policy, SQUARED, Scale, Topic, Trait};
use crate::files::Problem;

const FORMAT: u32 = 1;
/// Only so many weights of facts are written: those that count for most.
const MOST_WRITTEN: usize = 6_000;
/// Of a file's traits times its facts.
const MOST_WEIGHTS: usize = 20_000_000;
/// No number in a file is larger, so that no sum of them overflows.
const LARGEST_NUMBER: f64 = 1e15;
const LEAST_SPREAD: f64 = 0.001;

const HEADING: &str = "\
# A bot that `turnwright learn` has made. It goes wherever a bot does, as in --bots FILE.bot,random.
# It gives each choice a score, by adding up how it likes the choice's traits. It likes a trait by `always`, and by more
# or less `with` each fact that is above its usual. A pair of numbers is the usual reading and its spread.

";

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BotFile {
    format: u32,
    game: String,
    games: u64,
    #[serde(default)]
    topics: IndexMap<String, TopicEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TopicEntry {
    #[serde(default)]
    asked: Number,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    facts: IndexMap<String, [Number; 2]>,
    #[serde(default)]
    traits: IndexMap<String, TraitEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TraitEntry {
    #[serde(default)]
    offered: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[Number; 2]>,
    #[serde(default)]
    always: Number,
    #[serde(default, skip_serializing_if = "Number::is_nought")]
    squared: Number,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    with: IndexMap<String, Number>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(try_from = "f64")]
struct Number(f64);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.abs() <= LARGEST_NUMBER { Ok(Self(number)) } else { Err(format!("{number:e} is too large")) }
    }
}

impl Number {
    fn rounded(number: f32) -> Self {
        Self((f64::from(number) * 1000.0).round().clamp(-LARGEST_NUMBER, LARGEST_NUMBER) / 1000.0 + 0.0)
    }

    fn is_nought(&self) -> bool {
        self.0 == 0.0
    }

    fn get(self) -> f32 {
        self.0 as f32
    }
}

fn written(scale: Scale) -> [Number; 2] {
    [scale.usual, scale.spread].map(Number::rounded)
}

fn read_scale([usual, spread]: [Number; 2]) -> Scale {
    Scale { usual: usual.get(), spread: spread.0.max(LEAST_SPREAD) as f32 }
}

/// How much a weight can be expected to move the bot's play.
fn importance(topic: &Topic, known: &Trait, weight: f32) -> f32 {
    weight.abs() * (topic.asked * known.offered).sqrt().sqrt()
}

impl Policy {
    pub fn to_text(&self) -> String {
        let mut importances = Vec::new();
        for topic in self.topics.values() {
            for known in topic.traits.values() {
                importances.extend(known.weights[FIRST_FACT..].iter().map(|weight| importance(topic, known, *weight)));
            }
        }
        importances.sort_unstable_by(|a, b| b.total_cmp(a));
        let least = importances.get(MOST_WRITTEN).copied().unwrap_or(0.0);
        let topics = self.topics.iter().map(|(name, topic)| (name.clone(), self.entry(topic, least))).collect();
        let file = BotFile { format: FORMAT, game: self.game.clone(), games: self.games, topics };
        format!("{HEADING}{}", toml::to_string(&file).expect("plain data"))
    }

    fn entry(&self, topic: &Topic, least: f32) -> TopicEntry {
        let mut facts = IndexMap::new();
        let mut traits = IndexMap::new();
        for (name, known) in &topic.traits {
            let mut with = IndexMap::new();
            for ((fact, scale), weight) in self.facts.iter().zip(&topic.scales).zip(&known.weights[FIRST_FACT..]) {
                let rounded = Number::rounded(*weight);
                if let Some(scale) = scale.filter(|_| importance(topic, known, *weight) > least && !rounded.is_nought())
                {
                    with.insert(fact.clone(), rounded);
                    facts.insert(fact.clone(), written(scale));
                }
            }
            with.sort_by(|_, one, _, other| other.0.abs().total_cmp(&one.0.abs()));
            let [always, squared] = [ALWAYS, SQUARED].map(|place| Number::rounded(known.weights[place]));
            if !(always.is_nought() && squared.is_nought() && with.is_empty()) {
                let (offered, scale) = (Number::rounded(known.offered), known.scale.map(written));
                traits.insert(name.clone(), TraitEntry { offered, scale, always, squared, with });
            }
        }
        facts.sort_keys();
        traits.sort_keys();
        TopicEntry { asked: Number::rounded(topic.asked), facts, traits }
    }

    /// Reads a bot that is to play the game with this id.
    pub fn of_game(id: &str, path: &str, text: &str) -> Result<Self, Problem> {
        let policy = Self::from_text(path, text)?;
        if policy.game != id {
            let problem = Problem::new(format!("this bot has learnt `{}`, not `{id}`", policy.game)).in_file(path);
            return Err(problem.hint("if that is the same game by another id, change `game` in this file"));
        }
        Ok(policy)
    }

    /// `path` is for messages.
    pub fn from_text(path: &str, text: &str) -> Result<Self, Problem> {
        let unreadable = |error: toml::de::Error| {
            Problem::new(format!("this is not a bot that `learn` wrote: {}", error.message())).at(
                path,
                text,
                error.span().unwrap_or(0..0),
            )
        };
        let file: BotFile = toml::from_str(text).map_err(|error| match toml::from_str(text) {
            Ok(Version { format }) if format > FORMAT => too_new(path, format),
            _ => unreadable(error),
        })?;
        if file.format > FORMAT {
            return Err(too_new(path, file.format));
        }
        let facts = file.topics.values().flat_map(|topic| topic.facts.keys().cloned()).collect();
        let mut policy =
            Self { game: file.game, games: file.games.min(LARGEST_NUMBER as u64), facts, ..Self::default() };
        let rows: usize = file.topics.values().map(|topic| 1 + topic.traits.len()).sum();
        if rows * policy.facts.len() > MOST_WEIGHTS {
            return Err(Problem::new(format!("a bot may have at most {MOST_WEIGHTS} traits times facts")).in_file(path));
        }
        for (name, entry) in file.topics {
            let topic = policy.topic(entry).map_err(|fact| {
                let message = format!("the topic `{name}` has a weight with `{fact}`, which is not among its facts");
                Problem::new(message).in_file(path)
            })?;
            policy.topics.insert(name, topic);
        }
        Ok(policy)
    }

    /// Fails with the name of a fact that has no scale.
    fn topic(&self, entry: TopicEntry) -> Result<Topic, String> {
        let scales = self.facts.iter().map(|fact| entry.facts.get(fact).copied().map(read_scale)).collect();
        let mut topic = Topic { asked: entry.asked.get(), scales, ..Topic::default() };
        for (name, known) in entry.traits {
            let mut weights = vec![0.0; FIRST_FACT + self.facts.len()];
            (weights[ALWAYS], weights[SQUARED]) = (known.always.get(), known.squared.get());
            for (fact, weight) in known.with {
                let place = self.facts.get_index_of(&fact).filter(|_| entry.facts.contains_key(&fact)).ok_or(fact)?;
                weights[FIRST_FACT + place] = weight.get();
            }
            let (scale, offered) = (known.scale.map(read_scale), known.offered.get());
            topic.traits.insert(name, Trait { scale, offered, weights });
        }
        Ok(topic)
    }
}

fn too_new(path: &str, format: u32) -> Problem {
    Problem::new(format!("this bot is in format {format}, and this version reads only up to {FORMAT}"))
        .in_file(path)
        .hint("use a newer Turnwright, or learn it again")
}
