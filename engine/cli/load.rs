//! From flags to loaded rules, bots and starting positions.

use std::path::Path;

use super::args::{BotBatch, Start, Variant};
use super::{CommandFailure, Done, output};
use crate::disk::reading::read_game_file;
use crate::hosting::contents::{is_callers_fault, warnings_before_play};
use crate::hosting::start::TestPosition;
use crate::{Content, Plan, Problems, Rules, Study};

impl Variant {
    pub(super) fn content(&self, game: &str) -> Done<Content> {
        self.apply(Content::open(game).map_err(blame)?)
    }

    pub(super) fn apply(&self, mut content: Content) -> Done<Content> {
        if let Some(players) = self.players {
            content = content.players(players);
        }
        for name in self.mods.iter().filter(|name| is_hidden_by_own_mod(name, &content)) {
            output::warn(&format!(
                "`{name}` is the game's own mod of that name. For the folder here, write --mod ./{name}"
            ));
        }
        let content = self.mods.iter().try_fold(content, |content, name| content.with_mod(name)).map_err(blame)?;
        Ok(self.settings.iter().fold(content, |content, (key, value)| content.set(key, value)))
    }

    pub(super) fn name_idle_mods(&self, content: &Content) {
        let ids = content.mod_ids();
        if self.mods.is_empty() && !ids.is_empty() {
            output::warn(&format!("Its own mods are left out unless named with --mod: {}", ids.join(", ")));
        }
    }

    pub(super) fn plan(&self, games: u64, bots: &[String]) -> Plan {
        Plan { games, bots: bots.to_vec(), seed: self.seed.unwrap_or(0), ..Plan::default() }
    }

    pub(super) fn load(&self, game: &str) -> Done<Rules> {
        load(self.content(game)?)
    }

    /// The given seed, or a fresh one.
    pub fn any_seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }
}

impl BotBatch {
    pub(super) fn plan(&self) -> Plan {
        self.batch.game.variant.plan(self.batch.games, &self.bots)
    }
}

impl Start {
    /// `None` if no test is named.
    pub(super) fn position(&self, content: Content) -> Done<Option<TestPosition>> {
        let Some(wanted) = self.from.as_deref().or(self.after.as_deref()) else { return Ok(None) };
        let text = Some(Path::new(wanted)).filter(|path| path.is_file()).map(read_game_file).transpose()?;
        Ok(Some(TestPosition::find(content, wanted, text, self.after.is_some()).map_err(blame)?))
    }
}

/// Whether a mod's folder here goes by the name of another, which is the game's own.
fn is_hidden_by_own_mod(name: &String, content: &Content) -> bool {
    let (here, own) = (Path::new(name), Path::new(content.name()).join("mods").join(name));
    content.mod_ids().contains(name)
        && here.join("mod.toml").is_file()
        && here.canonicalize().ok() != own.canonicalize().ok()
}

/// Adds the files of those bots that are named by one.
pub(super) fn with_bots(content: Content, names: &[String]) -> Done<Content> {
    content.with_bots(names).map_err(CommandFailure::Usage)
}

pub(super) fn study(content: Content, plan: &Plan) -> Done<Study> {
    plan.study(&load(with_bots(content, &plan.bots)?)?).map_err(CommandFailure::Usage)
}

pub(super) fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

pub(super) fn load(content: Content) -> Done<Rules> {
    let rules = Rules::load(content).map_err(blame)?;
    output::report(warnings_before_play(&rules));
    Ok(rules)
}

pub(super) fn blame(problems: Problems) -> CommandFailure {
    if problems.iter().filter(|problem| problem.is_error()).all(is_callers_fault) {
        CommandFailure::Usage(problems)
    } else {
        CommandFailure::Content(problems)
    }
}
