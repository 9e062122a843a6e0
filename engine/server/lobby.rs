//! What the lobby is told of the games on offer, and making a table from what a visitor chose.

use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::catalogue::{Catalogue, Served};
use super::limits::SEARCH_ITERATIONS;
use super::shelf::Shelf;
use super::store::Record;
use crate::bots::Bot;
use crate::definition::OptionListing;
use crate::files::{Content, Problem, Problems, SETTING_FILE, suggest};
use crate::flow::{Game, Rules, Setup};
use crate::hosting::{HUMAN, Seating, Table};

const USUAL_PACE: u64 = 600;
const SLOWEST_PACE: u64 = 10_000;
const LONGEST_NAME: usize = 30;

/// What the lobby sends. A visitor can name only what the catalogue offers, and never a path.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Order {
    pub game: String,
    pub mods: Vec<String>,
    pub options: IndexMap<String, Json>,
    seats: Vec<String>,
    names: Vec<String>,
    hot_seat: bool,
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
pub(super) enum Listed {
    Game(Box<Offering>),
    Broken { id: String, name: String, error: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Offering {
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

/// A visitor has typed no flags, so a fault in an option is told without its place among them.
pub(super) fn in_plain_words(problems: &Problems) -> String {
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
    fn content(&self, served: &Served) -> Result<Content, Problems> {
        let mut content = served.open()?;
        for id in &self.mods {
            let offered = content.game.mod_ids();
            if !offered.contains(id) {
                return Err(refusal(format!("there is no mod `{id}`: {}", suggest(id, offered))));
            }
            content = content.with_mod(id)?;
        }
        Ok(content)
    }

    pub fn content_with_options(&self, served: &Served) -> Result<Content, Problems> {
        let mut content = self.content(served)?;
        for (name, value) in &self.options {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            if !crate::language::is_identifier(name) || value.trim_start().starts_with('{') {
                return Err(refusal(format!("`{name}` is not a rule option")));
            }
            content = content.set(name, &value);
        }
        Ok(content)
    }

    fn rules(&self, served: &Served, shelf: &Shelf) -> Result<Rules, Problems> {
        let mut content = self.content_with_options(served)?.players(self.seats.len());
        let tidy =
            |name: &String| name.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
        content.names = self.names.iter().take(self.seats.len()).map(tidy).collect();
        shelf.load(&content)
    }
}

impl Catalogue {
    pub(super) fn list(&self) -> Vec<Listed> {
        let entry = |served: &Served| match served.open().and_then(|content| offering(served, content)) {
            Ok(offering) => Listed::Game(offering.into()),
            Err(problems) => Listed::Broken { id: served.key(), name: served.key(), error: in_plain_words(&problems) },
        };
        self.games.iter().map(entry).collect()
    }

    /// The options and bots that a game has with these mods.
    pub(super) fn preview(&self, order: &Order) -> Result<Offering, Problems> {
        let served = self.find(&order.game)?;
        offering(served, order.content(served)?)
    }

    pub(super) fn set_up(&self, order: Order, shelf: &Shelf, folder: &Path) -> Result<Record, Problems> {
        let served = self.find(&order.game)?;
        let rules = order.rules(served, shelf)?;
        for name in order.seats.iter().filter(|name| *name != HUMAN) {
            if Bot::named(&rules, name)?.iterations() > SEARCH_ITERATIONS {
                return Err(refusal(format!("a search here may have at most {SEARCH_ITERATIONS} iterations")));
            }
        }
        let seed = order.seed.as_ref().map(Seed::number).transpose()?.or(self.seed);
        let live = rules.game.has_open_steps() && !order.hot_seat && order.seats.iter().any(|seat| seat == HUMAN);
        let game = Game::new(&rules, Setup { live, ..Setup::seeded(seed.unwrap_or_else(rand::random)) })?;
        let mut record = Record::new(folder, rules.id(), order.seats.clone(), order.hot_seat);
        record.names.clone_from(&rules.content.names);
        record.pace = order.pace.unwrap_or(USUAL_PACE).min(SLOWEST_PACE);
        record.is_seed_chosen = seed.is_some();
        record.take_backs = order.take_backs;
        record.game_folder = served.folder().filter(|folder| folder.to_str().is_some());
        record.create(&Table::new(game, Seating::kept(order.seats)))?;
        Ok(record)
    }
}

fn offering(served: &Served, content: Content) -> Result<Offering, Problems> {
    let offered_mod = |id: String| {
        let manifest = content.game.files[&format!("mods/{id}/mod.toml")].parse::<toml::Table>().ok();
        let about = manifest.as_ref().and_then(|manifest| manifest.get("mod")?.get("about")?.as_str());
        OfferedMod { about: about.map(str::to_owned), id }
    };
    let rules = Rules::load(content.clone())?;
    let (game, about) = (&rules.game, &rules.game.about);
    Ok(Offering {
        id: served.key(),
        name: about.name.clone(),
        about: about.summary.clone(),
        players: [about.fewest_players, about.most_players],
        usual_players: game.players(),
        mods: content.game.mod_ids().into_iter().map(offered_mod).collect(),
        mods_in_force: game.mods.clone(),
        options: game.option_listings(),
        bots: Bot::names(&rules),
    })
}
