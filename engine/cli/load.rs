//! From flags to loaded rules, bots and starting positions.

use std::path::Path;

use super::args::{Start, Variant};
use super::{Done, Failure, output};
use crate::bots::Bot;
use crate::files::{Content, LARGEST_FILE, Problem, ProblemKind, Problems, SETTING_FILE, read_text};
use crate::flow::Rules;
use crate::lab::{Position, Study, Suite};

impl Variant {
    pub(super) fn content(&self, game: &str) -> Done<Content> {
        self.apply(Content::open(game).map_err(blame)?)
    }

    pub(super) fn apply(&self, mut content: Content) -> Done<Content> {
        content.players = self.players.or(content.players);
        let is_hidden =
            |name: &&String| content.game.mod_ids().contains(name) && Path::new(name).join("mod.toml").is_file();
        for name in self
            .mods
            .iter()
            .filter(is_hidden)
            .filter(|name| !is_same_folder(name, &content.game.path(&format!("mods/{name}"))))
        {
            output::warn(&format!(
                "`{name}` is the game's own mod of that name. For the folder here, write --mod ./{name}"
            ));
        }
        let content = self.mods.iter().try_fold(content, |content, name| content.with_mod(name)).map_err(blame)?;
        Ok(self.settings.iter().fold(content, |content, (key, value)| content.set(key, value)))
    }

    pub(super) fn load(&self, game: &str) -> Done<Rules> {
        load(self.content(game)?)
    }

    /// The given seed, or a fresh one.
    pub fn any_seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }
}

impl Start {
    /// `None` if no test is named.
    pub(super) fn position(&self, mut content: Content) -> Done<Option<Position>> {
        let Some(wanted) = self.from.as_deref().or(self.after.as_deref()) else { return Ok(None) };
        let is_file = Path::new(wanted).is_file();
        if is_file {
            let inside = content
                .game
                .files
                .keys()
                .find(|path| Path::new(&content.game.path(path)) == Path::new(wanted))
                .cloned();
            content.game.files.insert(
                inside.unwrap_or_else(|| format!("tests/{wanted}")),
                read_text(Path::new(wanted), LARGEST_FILE)?.into(),
            );
        }
        Ok(Some(Suite::read(content)?.position(wanted, self.after.is_some()).map_err(blame)?))
    }
}

fn is_same_folder(one: &str, other: &str) -> bool {
    Path::new(one).canonicalize().ok() == Path::new(other).canonicalize().ok()
}

/// Adds the files of those bots that are named by one.
pub(super) fn with_bots(content: Content, names: &[String]) -> Done<Content> {
    content.with_bots(names).map_err(Failure::Usage)
}

pub(super) fn bots(rules: &Rules, names: &[String]) -> Done<Vec<Bot>> {
    Bot::all_named(rules, names).map_err(Failure::Usage)
}

pub(super) fn study(content: Content, names: &[String], games: u64, variant: &Variant) -> Done<Study> {
    let rules = load(with_bots(content, names)?)?;
    Ok(Study::new(&rules, games).bots(bots(&rules, names)?).seed(variant.seed.unwrap_or(0)))
}

pub(super) fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

pub(super) fn load(content: Content) -> Done<Rules> {
    let rules = Rules::load(content).map_err(blame)?;
    // Play stops at an assignment that cannot be made, in the same words.
    output::report(rules.warnings().iter().filter(|warning| warning.kind != ProblemKind::ReadOnly));
    Ok(rules)
}

/// A game that does not exist, a bad `--set` and a wrong `--players` are faults of the call, and not of the content.
pub(super) fn blame(problems: Problems) -> Failure {
    let is_the_calls = |problem: &Problem| problem.file == SETTING_FILE || problem.is_callers;
    if problems.iter().filter(|problem| problem.is_error()).all(is_the_calls) {
        Failure::Usage(problems)
    } else {
        Failure::Content(problems)
    }
}
