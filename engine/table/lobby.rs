//! The games on offer, and making a table from what a visitor chose.

use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::limits::SEARCH_ITERATIONS;
use super::store::{HUMAN, Record};
use crate::bots::Bot;
use crate::files::{Content, Problem, Problems, suggest};
use crate::flow::{Game, Rules, Setup};

const USUAL_PACE: u64 = 600;
const SLOWEST_PACE: u64 = 10_000;
const LONGEST_NAME: usize = 30;

pub(crate) struct Catalogue {
    /// Each with the mods and settings that the server was started with.
    pub games: Vec<Content>,
    pub seed: Option<u64>,
}

/// What the lobby sends. A visitor can name only what the catalogue offers, and never a path.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    game: String,
    #[serde(default)]
    mods: Vec<String>,
    #[serde(default)]
    options: IndexMap<String, Json>,
    #[serde(default)]
    seats: Vec<String>,
    #[serde(default)]
    names: Vec<String>,
    #[serde(default)]
    hot_seat: bool,
    seed: Option<u64>,
    pace: Option<u64>,
}

fn refusal(message: String) -> Problems {
    Problem::new(message).into()
}

/// What the lobby calls a game: its id, or its folder's own name.
fn key(content: &Content) -> String {
    Path::new(&content.game.name).file_name().map_or_else(|| "game".into(), |name| name.to_string_lossy().into_owned())
}

impl Catalogue {
    pub(super) fn list(&self) -> Json {
        let entry = |content: &Content| {
            let mut entry = content
                .read_again()
                .and_then(describe)
                .unwrap_or_else(|problems| json!({ "name": key(content), "error": problems.to_string() }));
            entry["id"] = json!(key(content));
            entry
        };
        self.games.iter().map(entry).collect()
    }

    fn content(&self, order: &Order) -> Result<Content, Problems> {
        let offered = self.games.iter().find(|content| key(content) == order.game);
        let mut content = offered
            .ok_or_else(|| {
                refusal(format!(
                    "there is no game `{}`: {}",
                    order.game,
                    suggest(&order.game, self.games.iter().map(key))
                ))
            })?
            .read_again()?;
        for id in &order.mods {
            let offered = content.game.mod_ids();
            content = if offered.contains(id) {
                content.with_mod(id)?
            } else {
                return Err(refusal(format!("there is no mod `{id}`: {}", suggest(id, offered))));
            };
        }
        Ok(content)
    }

    /// The options and bots that a game has with these mods.
    pub(super) fn preview(&self, order: &Order) -> Result<Json, Problems> {
        describe(self.content(order)?)
    }

    pub(super) fn set_up(&self, order: Order, folder: &Path) -> Result<Record, Problems> {
        let mut content = self.content(&order)?.players(order.seats.len());
        for (name, value) in &order.options {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            if !crate::language::is_identifier(name) || value.trim_start().starts_with('{') {
                return Err(refusal(format!("`{name}` is not a rule option")));
            }
            content = content.set(name, &value);
        }
        let rules = Rules::load(content)?;
        for name in order.seats.iter().filter(|name| *name != HUMAN) {
            if Bot::named(&rules, name)?.iterations() > SEARCH_ITERATIONS {
                return Err(refusal(format!("a search here may have at most {SEARCH_ITERATIONS} iterations")));
            }
        }
        let seed = order.seed.or(self.seed);
        let live = rules.game.has_open_steps() && !order.hot_seat && order.seats.iter().any(|seat| seat == HUMAN);
        let game = Game::new(&rules, Setup { live, ..Setup::seeded(seed.unwrap_or_else(rand::random)) })?;
        let mut record = Record::new(folder, rules.id(), order.seats, order.hot_seat);
        record.names = order
            .names
            .iter()
            .take(record.seats.len())
            .map(|name| name.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect())
            .collect();
        (record.pace, record.is_seed_chosen) = (order.pace.unwrap_or(USUAL_PACE).min(SLOWEST_PACE), seed.is_some());
        record.create(&game)?;
        Ok(record)
    }
}

fn describe(content: Content) -> Result<Json, Problems> {
    let about_mod = |id: String| {
        let manifest = content.game.files[&format!("mods/{id}/mod.toml")].parse::<toml::Table>().ok();
        let about = manifest.as_ref().and_then(|manifest| manifest.get("mod")?.get("about")?.as_str());
        json!({ "id": id, "about": about })
    };
    let rules = Rules::load(content.clone())?;
    let (game, about) = (&rules.game, &rules.game.about);
    Ok(json!({
        "name": about.name, "about": about.summary, "players": [about.fewest_players, about.most_players], "usual_players": game.players(),
        "mods": content.game.mod_ids().into_iter().map(about_mod).collect::<Json>(), "mods_in_force": game.mods,
        "options": game.options.iter().map(|(name, option)| game.option_json(name, option)).collect::<Json>(),
        "bots": Bot::names(&rules),
    }))
}
