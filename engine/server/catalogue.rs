//! The games that a server offers. Their files are read afresh each time, since they may be edited at any moment.

use std::path::{Path, PathBuf};

use crate::hosting::online::{no_such_game, with_library_of};
use crate::{Content, Problem, Problems, built_in_games};

pub(crate) struct Catalogue {
    pub games: Vec<Served>,
    pub seed: Option<u64>,
}

/// A game, with the mods and settings that the server was started with.
pub(crate) struct Served {
    /// A built-in id or a folder, as it was typed.
    pub game: String,
    pub mods: Vec<String>,
    pub settings: Vec<(String, String)>,
    pub players: Option<usize>,
}

/// Where a game's folder really is, however it is spelt. A built-in game has none.
fn folder_of(game: &str) -> Option<PathBuf> {
    let path = Path::new(game).canonicalize().ok().filter(|_| !built_in_games().contains(&game))?;
    if path.is_file() { path.parent().map(Path::to_owned) } else { Some(path) }
}

impl Served {
    pub(super) fn folder(&self) -> Option<PathBuf> {
        folder_of(&self.game)
    }

    /// What the lobby calls it: its id, or its folder's own name.
    pub(super) fn key(&self) -> String {
        let path = Path::new(&self.game);
        let folder = path.parent().filter(|_| path.ends_with("game.toml")).unwrap_or(path);
        folder.file_name().map_or_else(|| "game".into(), |name| name.to_string_lossy().into_owned())
    }

    pub(super) fn open(&self) -> Result<Content, Problems> {
        let mut content = Content::open(&self.game)?;
        if let Some(players) = self.players {
            content = content.players(players);
        }
        let content = self.mods.iter().try_fold(content, |content, name| content.with_mod(name))?;
        Ok(self.settings.iter().fold(content, |content, (key, value)| content.set(key, value)))
    }

    /// A table's content, with its files as they are now.
    pub(super) fn files_for(&self, played: &Content) -> Result<Content, Problems> {
        played.with_files_of(with_library_of(self.open()?, played))
    }

    pub(super) fn can_be_edited(&self) -> bool {
        !built_in_games().contains(&self.game.as_str()) || !self.mods.is_empty()
    }
}

impl Catalogue {
    pub(super) fn find(&self, key: &str) -> Result<&Served, Problem> {
        let found = self.games.iter().find(|served| served.key() == key);
        found.ok_or_else(|| no_such_game(key, self.games.iter().map(Served::key).collect()))
    }

    /// A table's game, if it is one that is served. `folder` is where it was when the table was made.
    pub(super) fn serving(&self, played: &Content, folder: Option<&Path>) -> Option<&Served> {
        let folders = [folder.map(Path::to_owned), folder_of(played.name())];
        let is_its_game = |served: &&Served| match served.folder() {
            None => served.game == played.name(),
            own => folders.contains(&own),
        };
        self.games.iter().find(is_its_game)
    }
}
