//! Everything that decides which rules are played: files, mods, settings and the number of players.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::files::{Folder, built_in_games};
use super::problem::{Problem, Problems, suggest};

/// A game's files, with the mods, settings and number of players to play it with. Load it with [`Rules::load`](crate::Rules::load).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub(crate) players: Option<usize>,
    pub(crate) settings: Vec<String>,
    pub(crate) game: Folder,
    pub(crate) mods: Vec<Folder>,
    pub(crate) library: Folder,
}

impl Content {
    /// Reads a built-in game by id, or a folder. To name a folder that is called like a built-in game, write `./name`.
    pub fn open(game: &str) -> Result<Self, Problems> {
        let folder = match Folder::built_in(game) {
            Some(folder) => folder,
            None => open_folder(game, "game", built_in_games())?,
        };
        Ok(Self::of(folder))
    }

    /// A game from paths and their text, for programs that keep their files elsewhere.
    pub fn from_files<'a>(name: &str, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let files = files.into_iter().map(|(path, text)| (path.to_owned(), text.into())).collect();
        Self::of(Folder { name: name.to_owned(), files })
    }

    fn of(game: Folder) -> Self {
        Self { players: None, settings: Vec::new(), game, mods: Vec::new(), library: Folder::library() }
    }

    /// Sets the number of players. Without it, the game's usual number play.
    #[must_use]
    pub fn players(mut self, players: usize) -> Self {
        self.players = Some(players);
        self
    }

    /// Sets a rule option (`laps`) or any field by its path (`cards.ace.copies`).
    #[must_use]
    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.settings.push(format!("{key}={value}"));
        self
    }

    /// Adds a mod on top of those already added: the id of one in the game's `mods` folder, or a folder.
    pub fn with_mod(mut self, id_or_folder: &str) -> Result<Self, Problems> {
        let shipped = self.game.mod_ids();
        self.mods.push(match shipped.iter().any(|id| id == id_or_folder) {
            true => self.game.subfolder(&format!("mods/{id_or_folder}")),
            false => open_folder(id_or_folder, "mod", shipped)?,
        });
        Ok(self)
    }

    /// The same rules without the files that play never reads, as a save holds them.
    pub(crate) fn for_play(&self) -> Self {
        let mut content = self.clone();
        for folder in content.mods.iter_mut().chain([&mut content.game, &mut content.library]) {
            folder.files.retain(|path, _| !path.starts_with("tests/") && !path.starts_with("mods/"));
        }
        content
    }
}

fn open_folder<S: AsRef<str>>(name: &str, kind: &str, ids: Vec<S>) -> Result<Folder, Problem> {
    let manifest = format!("{kind}.toml");
    let path = Path::new(name);
    let folder = match path.parent() {
        Some(parent) if path.ends_with(&manifest) => {
            if parent.as_os_str().is_empty() {
                Path::new(".")
            } else {
                parent
            }
        }
        _ => path,
    };
    if !folder.is_dir() {
        return Err(Problem::new(format!("there is no {kind} or folder called `{name}`"))
            .hint(suggest(name, ids))
            .of_caller());
    }
    if !folder.join(&manifest).exists() {
        let problem = Problem::new(format!("this folder has no {manifest}")).in_file(name);
        return Err(problem.hint(format!("`turnwright new` makes a {kind} to start from")));
    }
    Folder::on_disk(folder)
}
