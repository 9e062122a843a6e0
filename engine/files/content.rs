//! Everything that decides which rules are played: files, mods, settings and the number of players.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::folder::{Folder, LEARNT, LONE_BOT, built_in_games, extension};
use super::problem::{Problem, Problems, nearest, suggest};
use super::readings::Readings;
use super::storage::{LARGEST_FILE, read_text};

/// A game's files, with the mods, settings and number of players to play it with. Load it with [`Rules::load`](crate::Rules::load).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Content {
    pub(crate) players: Option<usize>,
    pub(crate) settings: Vec<String>,
    /// What each seat's player is called, or nothing. Only wording reads these, and no rule can.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) names: Vec<String>,
    pub(crate) game: Folder,
    pub(crate) mods: Vec<Folder>,
    pub(crate) library: Folder,
    #[serde(default = "Readings::first", skip_serializing_if = "Readings::is_first")]
    pub(crate) readings: Readings,
    /// Comparing unlike types is an error. That slows every operator, so only tests and the fuzzer ask for it.
    #[serde(skip)]
    pub(crate) is_strict: bool,
    /// Each card has a blank twin, for experiments.
    #[serde(skip)]
    pub(crate) has_blanks: bool,
    /// The learnt bots that have been added, by the names of their files.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) bots: BTreeMap<String, Arc<str>>,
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
        let files = files.into_iter().map(|(path, text)| (path.to_owned(), text.into()));
        Self::of(Folder::of_texts(name, files))
    }

    pub(crate) fn of(game: Folder) -> Self {
        Self {
            players: None,
            settings: Vec::new(),
            names: Vec::new(),
            game,
            mods: Vec::new(),
            library: Folder::library(),
            readings: Readings::LATEST,
            is_strict: false,
            has_blanks: false,
            bots: BTreeMap::new(),
        }
    }

    /// The id or folder that it was opened by.
    pub fn name(&self) -> &str {
        &self.game.name
    }

    /// The ids of the mods in the game's own `mods` folder.
    pub fn mod_ids(&self) -> Vec<String> {
        self.game.mod_ids()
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
        let mut own =
            ["mods", "tests/mods"].into_iter().map(|folder| self.game.subfolder(&format!("{folder}/{id_or_folder}")));
        let folder = own
            .find(|folder| folder.files.contains_key("mod.toml"))
            .map_or_else(|| open_folder(id_or_folder, "mod", self.game.mod_ids()), Ok)?;
        self.mods.push(folder);
        Ok(self)
    }

    /// Adds a bot's file: one that `learn` has written, or Rhai with a `bot_` function. The bot then goes by that path.
    pub fn with_bot(mut self, path: &str) -> Result<Self, Problems> {
        if extension(path) == LEARNT {
            // The game's own, or a save's, stands in for a file that is not there.
            if Path::new(path).exists() || self.learnt_bots().all(|(name, _)| name != path) {
                self.bots.insert(path.to_owned(), read_text(Path::new(path), LARGEST_FILE)?.into());
            }
        } else if !self.mods.iter().any(|folder| folder.name == path) {
            let manifest = format!("[mod]\nid = \"bot-{}\"\n", self.mods.len() + 1);
            let files = [
                ("mod.toml".into(), manifest.into()),
                (LONE_BOT.into(), read_text(Path::new(path), LARGEST_FILE)?.into()),
            ];
            self.mods.push(Folder::of_texts(path, files));
        }
        Ok(self)
    }

    /// Without the files that [`with_bot`](Self::with_bot) has added.
    pub(crate) fn without_bots(&self) -> Self {
        let mods = self.mods.iter().filter(|folder| !folder.is_lone_bot()).cloned().collect();
        Self { mods, bots: BTreeMap::new(), ..self.clone() }
    }

    /// Each one's name and text: those that were added, and then those in the `bots` folders, the last mod's first.
    pub(crate) fn learnt_bots(&self) -> impl Iterator<Item = (&str, &str)> {
        let files = self.mods.iter().rev().chain([&self.game]).flat_map(|folder| &folder.files);
        let own = files.filter_map(|(path, text)| Some((path.strip_prefix("bots/")?, &**text)));
        let added = self.bots.iter().map(|(name, text)| (name.as_str(), &**text));
        added.chain(own.filter(|(name, _)| extension(name) == LEARNT))
    }

    /// The same choices, with whatever is in a folder on disk as it is now.
    pub fn read_again(&self) -> Result<Self, Problems> {
        let is_built_in = built_in_games().contains(&self.game.name.as_str());
        self.with_files_of(if is_built_in {
            self.clone()
        } else {
            Self { library: self.library.clone(), ..Self::open(&self.game.name)? }
        })
    }

    /// The RULES.md of the game and of each mod.
    pub(crate) fn rule_pages(&self) -> impl Iterator<Item = String> {
        [&self.game]
            .into_iter()
            .chain(&self.mods)
            .filter_map(|folder| folder.files.get("RULES.md"))
            .map(|page| super::printable(page))
    }

    /// Makes it an error to compare unlike types, as tests and the fuzzer do. Play is then slower.
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// The same choices, with another game's files and the mods as they are now. A mod that is gone stays as it was.
    pub fn with_files_of(&self, other: Self) -> Result<Self, Problems> {
        let mut content = Self { game: other.game, library: other.library, ..self.clone() };
        for folder in &mut content.mods {
            let own_name = Path::new(&folder.name).file_name().map(ToOwned::to_owned);
            let namesake = other.mods.iter().find(|other| Path::new(&other.name).file_name() == own_name.as_deref());
            match folder.name.strip_prefix(&self.game.path("")).map(|inside| content.game.subfolder(inside)) {
                Some(shipped) if !shipped.files.is_empty() => *folder = shipped,
                _ if Path::new(&folder.name).join("mod.toml").is_file() => {
                    *folder = Folder::on_disk(Path::new(&folder.name))?
                }
                _ if let Some(namesake) = namesake => *folder = namesake.clone(),
                _ => {}
            }
        }
        Ok(content)
    }

    /// The files that play reads and that differ in the other, which has the same mods.
    pub fn changed_files(&self, other: &Self) -> Vec<String> {
        let folders = |content: Self| [content.game, content.library].into_iter().chain(content.mods);
        let mut changed = Vec::new();
        for (place, (old, new)) in folders(self.for_play()).zip(folders(other.for_play())).enumerate() {
            let paths: std::collections::BTreeSet<_> = old.files.keys().chain(new.files.keys()).collect();
            let differing = paths
                .into_iter()
                .filter(|path| old.files.get(*path) != new.files.get(*path) || old.layout(path) != new.layout(path));
            changed.extend(differing.map(|path| if place == 0 { path.clone() } else { new.path(path) }));
        }
        changed
    }

    /// A fingerprint of everything that play depends on, wherever the folders are.
    pub(crate) fn fingerprint(&self) -> String {
        let content = self.for_play();
        let folders = || [&content.game, &content.library].into_iter().chain(&content.mods);
        let files: Vec<_> = folders().map(|folder| &folder.files).collect();
        let mut bytes = serde_json::to_vec(&(files, &self.settings)).expect("plain data");
        for layout in
            folders().flat_map(|folder| folder.files.keys().filter_map(|path| Some((path, folder.layout(path)?))))
        {
            serde_json::to_writer(&mut bytes, &layout).expect("plain data");
        }
        bytes.extend(self.bots.values().flat_map(|text| text.bytes()));
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
    }

    /// The same rules without the files that play never reads, as a save holds them.
    pub(crate) fn for_play(&self) -> Self {
        let mut content = self.clone();
        for folder in content.mods.iter_mut().chain([&mut content.game, &mut content.library]) {
            folder.keep_for_play();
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
        let hint = match Path::new(&manifest).is_file() && nearest(name, &ids).is_none() {
            true => format!("you are in a {kind}'s folder: write `.` for it"),
            false => suggest(name, ids),
        };
        return Err(Problem::new(format!("there is no {kind} or folder called `{name}`")).hint(hint).of_caller());
    }
    if !folder.join(&manifest).exists() {
        let problem = Problem::new(format!("this folder has no {manifest}")).in_file(name);
        return Err(problem.hint(format!("`turnwright new` makes a {kind} to start from")));
    }
    Folder::on_disk(folder)
}
