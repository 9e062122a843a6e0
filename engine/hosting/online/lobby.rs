//! What the lobby is told of a game on offer, and what a visitor chooses there.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::shelf::Shelf;
use crate::bots::Bot;
use crate::definition::OptionListing;
use crate::files::mods::SETTING_FILE;
use crate::files::{Content, Problem, Problems, suggest};
use crate::flow::{Game, Rules, Setup};
use crate::hosting::{HUMAN, Seating, Table};

const USUAL_PACE: u64 = 600;
const SLOWEST_PACE: u64 = 10_000;
const LONGEST_NAME: usize = 30;

/// What the lobby sends. A visitor can name only what the catalogue offers, and never a path.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Order {
    pub game: String,
    pub mods: Vec<String>,
    pub options: IndexMap<String, Json>,
    seats: Vec<String>,
    names: Vec<String>,
    pub hot_seat: bool,
    take_backs: bool,
    seed: Option<Seed>,
    pace: Option<u64>,
}

/// A browser's numbers have too few digits for some, so it may come as text.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a seed is a whole number, or its digits as text")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Seed {
    Number(u64),
    Digits(String),
}

#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Listed {
    Game(Box<Offering>),
    Broken { id: String, name: String, error: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Offering {
    id: String,
    name: String,
    about: String,
    /// The fewest and the most.
    players: [usize; 2],
    usual_players: usize,
    mods: Vec<OfferedMod>,
    mods_in_force: Vec<String>,
    options: Vec<OptionListing>,
    bots: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OfferedMod {
    id: String,
    about: Option<String>,
}

fn refusal(message: String) -> Problems {
    Problem::new(message).into()
}

pub(crate) fn no_such_game(key: &str, offered: Vec<String>) -> Problem {
    Problem::new(format!("there is no game `{key}`: {}", suggest(key, offered)))
}

/// A visitor has typed no flags, so a fault in an option is told without its place among them.
pub(crate) fn in_plain_words(problems: &Problems) -> String {
    let words = |problem: &Problem| match (&problem.hint, problem.file.as_str()) {
        (Some(hint), "" | SETTING_FILE) => format!("{}: {hint}", problem.message),
        (None, "" | SETTING_FILE) => problem.message.clone(),
        _ => problem.to_string(),
    };
    problems.iter().filter(|problem| problem.is_error()).map(words).collect::<Vec<_>>().join("\n\n")
}

impl Seed {
    fn number(&self) -> Result<u64, Problems> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Digits(digits) => {
                digits.trim().parse().map_err(|_| refusal(format!("a seed is a whole number from 0 to {}", u64::MAX)))
            }
        }
    }
}

impl Order {
    /// `content` is the game as it is served.
    pub fn with_mods(&self, mut content: Content) -> Result<Content, Problems> {
        for id in &self.mods {
            let offered = content.mod_ids();
            if !offered.contains(id) {
                return Err(refusal(format!("there is no mod `{id}`: {}", suggest(id, offered))));
            }
            content = content.with_mod(id)?;
        }
        Ok(content)
    }

    pub fn with_mods_and_options(&self, content: Content) -> Result<Content, Problems> {
        let mut content = self.with_mods(content)?;
        for (name, value) in &self.options {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            if !crate::language::is_identifier(name) || value.trim_start().starts_with('{') {
                return Err(refusal(format!("`{name}` is not a rule option")));
            }
            content = content.set(name, &value);
        }
        Ok(content)
    }

    /// What the players are called, as far as they have said.
    pub fn names(&self) -> Vec<String> {
        let tidy =
            |name: &String| name.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
        self.names.iter().take(self.seats.len()).map(tidy).collect()
    }

    /// It fails if a seat's bot is unknown, or would search for more than `most_iterations`.
    pub fn rules(&self, content: Content, shelf: &Shelf, most_iterations: u32) -> Result<Rules, Problems> {
        let content = self.with_mods_and_options(content)?.players(self.seats.len());
        let rules = shelf.load(&Content { names: self.names(), ..content })?;
        for name in self.seats.iter().filter(|name| *name != HUMAN) {
            if Bot::named(&rules, name)?.iterations() > most_iterations {
                return Err(refusal(format!("a search here may have at most {most_iterations} iterations")));
            }
        }
        Ok(rules)
    }

    pub fn seed(&self) -> Result<Option<u64>, Problems> {
        self.seed.as_ref().map(Seed::number).transpose()
    }

    /// In milliseconds.
    pub fn pace(&self) -> u64 {
        self.pace.unwrap_or(USUAL_PACE).min(SLOWEST_PACE)
    }

    pub fn table(&self, rules: &Rules, seed: u64) -> Result<Table, Problems> {
        let live = rules.game.has_open_steps() && !self.hot_seat && self.seats.iter().any(|seat| seat == HUMAN);
        let game = Game::new(rules, Setup { live, ..Setup::seeded(seed) })?;
        let mut table = Table::new(game, Seating::kept(self.seats.clone()));
        table.allows_take_backs = self.take_backs;
        Ok(table)
    }
}

impl Offering {
    /// `id` is what the lobby calls the game.
    pub fn of(id: String, content: Content) -> Result<Self, Problems> {
        let offered_mod = |id: String| {
            let manifest = content.game.files[&format!("mods/{id}/mod.toml")].parse::<toml::Table>().ok();
            let about = manifest.as_ref().and_then(|manifest| manifest.get("mod")?.get("about")?.as_str());
            OfferedMod { about: about.map(str::to_owned), id }
        };
        let rules = Rules::load(content.clone())?;
        Ok(Self {
            id,
            name: rules.name().to_owned(),
            about: rules.summary().to_owned(),
            players: rules.player_range(),
            usual_players: rules.game.players(),
            mods: content.mod_ids().into_iter().map(offered_mod).collect(),
            mods_in_force: rules.game.mods.clone(),
            options: rules.game.option_listings(),
            bots: Bot::names(&rules),
        })
    }
}
