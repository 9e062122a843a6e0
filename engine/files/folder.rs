//! The files of a game, a mod or the library: its text, and a list of its pictures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::facts::{Facts, Unopened};
use super::pictures::{PictureFile, is_picture_name};
use super::problem::Problem;
use super::sheets::{paths, plain_path, workbook};
use super::storage::{BuiltIn, Disk, Edited, Files, LARGEST_FILE, Unsaved, decode, read_bounded, unreadable};

static CONTENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");
static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// Where the script goes in a mod that is made from one file, and named after it.
pub(super) const LONE_BOT: &str = "bots/@.rhai";
/// How the name of a learnt bot's file ends.
pub(crate) const LEARNT: &str = "bot";
const LARGEST_FOLDER: usize = 16 << 20;

/// The folder of the mod that a path is in, if it is in one, and the rest of the path.
fn split_home(path: &str) -> (&str, &str) {
    let inside = ["mods/", "tests/mods/"].iter().find_map(|start| path.strip_prefix(start)?.split_once('/'));
    path.split_at(inside.map_or(0, |(_, rest)| path.len() - rest.len()))
}

/// The text files of a game, a mod or the library.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Folder {
    /// How messages name the folder.
    pub name: String,
    /// Each tab of a workbook is a file here.
    pub files: BTreeMap<String, Arc<str>>,
    /// For the files that have any, and for workbooks that were not opened.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) facts: BTreeMap<String, Facts>,
    /// These are no part of the rules, and no save holds them.
    #[serde(skip)]
    pub pictures: BTreeMap<String, PictureFile>,
}

impl Folder {
    pub fn of_texts(name: &str, files: impl IntoIterator<Item = (String, Arc<str>)>) -> Self {
        Self { name: name.to_owned(), files: files.into_iter().collect(), ..Self::default() }
    }

    /// Whether it is a mod that was made from a bot's file, only for the length of a command.
    pub fn is_lone_bot(&self) -> bool {
        self.name.ends_with(".rhai")
    }

    fn read(name: &str, files: &dyn Files) -> Result<Self, Problem> {
        let mut folder = Self::of_texts(name.trim_end_matches(['/', '\\']), []);
        let (mut listed, mut size) = (files.list().map_err(|error| unreadable(name, error))?, 0);
        listed.sort_by_cached_key(|path| (!paths::must_open(path), path.clone()));
        let is_text = |path: &&String| match extension(path).as_str() {
            LEARNT => split_home(path).1.starts_with("bots/"),
            other => ["toml", "rhai", "csv", "tsv", "md"].contains(&other),
        };
        for path in listed.iter().filter(is_text) {
            folder.add_text(path, &files.read(path).map_err(|error| unreadable(folder.path(path), error))?);
            size += folder.files[path].len();
            if size > LARGEST_FOLDER {
                return Err(unreadable(name, format!("its rule files come to more than {} MB", LARGEST_FOLDER >> 20)));
            }
        }
        let (named, mut room) = (folder.named_sheets(), workbook::LARGEST_UNPACKED);
        for path in listed.iter().filter(|path| paths::is_workbook(path) || paths::is_unsupported(path)) {
            let is_wanted = named.contains(path) || paths::is_conventional(split_home(path).1);
            let outcome = match is_wanted {
                _ if paths::is_unsupported(path) => Err(Unopened::Unsupported),
                true => files
                    .read(path)
                    .map_err(|error| error.to_string())
                    .and_then(|bytes| folder.add_workbook(path, &bytes, &mut room))
                    .map_err(Unopened::Unreadable),
                false => Err(Unopened::Unwanted),
            };
            match outcome {
                Err(Unopened::Unreadable(cause)) if paths::must_open(path) => {
                    return Err(unreadable(folder.path(path), cause));
                }
                outcome => folder.note(path, Facts { unopened: outcome.err(), ..Facts::default() }),
            }
        }
        folder.list_pictures(listed, files);
        Ok(folder)
    }

    fn list_pictures(&mut self, paths: Vec<String>, files: &dyn Files) {
        let pictures = paths.into_iter().filter(|path| is_picture_name(path));
        self.pictures = pictures.filter_map(|path| files.picture(&path).map(|file| (path, file))).collect();
    }

    /// For a folder whose other files are not to be read. If it has too many to list, it has no pictures.
    pub fn list_pictures_on_disk(&mut self) {
        let disk = Disk(PathBuf::from(&self.name));
        self.list_pictures(disk.list().unwrap_or_default(), &disk);
    }

    /// A folder with one sheet or workbook in it, under the given name. Also gives the file's bytes.
    pub fn of_sheet(path: &Path, name: &str) -> Result<(Self, Vec<u8>), Problem> {
        let bytes = read_bounded(path, LARGEST_FILE).map_err(|error| unreadable(path.display(), error))?;
        let mut folder = Self::default();
        if paths::is_workbook(name) {
            let added = folder.add_workbook(name, &bytes, &mut { workbook::LARGEST_UNPACKED });
            added.map_err(|cause| unreadable(path.display(), cause))?;
        } else if paths::is_text_sheet(name) {
            folder.add_text(name, &bytes);
        } else {
            return Err(unreadable(path.display(), "it is not a sheet")
                .hint("save it as .csv, .tsv, .xlsx, .xlsm, .xls or .ods"));
        }
        Ok((folder, bytes))
    }

    fn note(&mut self, path: &str, facts: Facts) {
        self.facts.extend((facts != Facts::default()).then(|| (path.to_owned(), facts)));
    }

    fn add_text(&mut self, path: &str, bytes: &[u8]) {
        let (text, legacy_line) = decode(bytes);
        self.files.insert(path.to_owned(), text.into());
        self.note(path, Facts { legacy_line, ..Facts::default() });
    }

    fn add_workbook(&mut self, path: &str, bytes: &[u8], room: &mut u64) -> Result<(), String> {
        for tab in workbook::tabs(bytes, &extension(path), room)? {
            let path = paths::tab_path(path, &tab.name);
            self.note(&path, tab.facts);
            self.files.insert(path, tab.text.into());
        }
        Ok(())
    }

    /// The files that any `[sheets]` section names, a mod's included.
    fn named_sheets(&self) -> Vec<String> {
        let mut named = Vec::new();
        for (path, text) in
            self.files.iter().filter(|(path, text)| extension(path) == "toml" && text.contains("sheets"))
        {
            let sections = text.parse::<toml::Table>().ok().and_then(|mut file| file.remove("sheets"));
            for file in sections
                .iter()
                .filter_map(toml::Value::as_table)
                .flatten()
                .filter_map(|(_, section)| section.get("file"))
            {
                let files = file.as_array().map_or(std::slice::from_ref(file), Vec::as_slice);
                named.extend(
                    files
                        .iter()
                        .filter_map(toml::Value::as_str)
                        .map(|file| format!("{}{}", split_home(path).0, plain_path(file))),
                );
            }
        }
        named
    }

    /// Whether a path is not a test's, a mod's or another game's.
    fn is_own(&self, path: &str) -> bool {
        let has_manifest = |end: usize| {
            ["game", "mod"].iter().any(|kind| self.files.contains_key(&format!("{}/{kind}.toml", &path[..end])))
        };
        let is_nested = !paths::is_conventional(path) && path.match_indices('/').any(|(end, _)| has_manifest(end));
        !is_nested && !path.starts_with("tests/") && !path.starts_with("mods/")
    }

    pub(super) fn own_paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|path| self.is_own(path))
    }

    pub fn own_pictures(&self) -> impl Iterator<Item = &str> {
        self.pictures.keys().map(String::as_str).filter(|path| self.is_own(path))
    }

    pub(super) fn unopened(&self) -> impl Iterator<Item = (&str, &Unopened)> {
        let own = self.facts.iter().filter(|(path, _)| self.is_own(path));
        own.filter_map(|(path, facts)| Some((path.as_str(), facts.unopened.as_ref()?)))
    }

    /// The facts that can change how a tab is read.
    pub(super) fn layout(&self, path: &str) -> Option<&Facts> {
        self.facts.get(path).filter(|facts| facts.legacy_line.is_none())
    }

    /// Drops the files that play never reads.
    pub(super) fn keep_for_play(&mut self) {
        self.files.retain(|path, _| !path.starts_with("tests/") && !path.starts_with("mods/"));
        self.facts.retain(|path, _| self.files.contains_key(path));
        self.pictures.clear();
    }

    /// Each file as a copy of the folder should have it: text as UTF-8, and a workbook or a picture whole.
    pub fn copies(&self) -> Result<BTreeMap<&str, Vec<u8>>, Problem> {
        let mut copies = BTreeMap::new();
        for path in self.files.keys().chain(self.facts.keys()) {
            let file = paths::split_tab(path).0;
            if let std::collections::btree_map::Entry::Vacant(entry) = copies.entry(file) {
                let original = || match CONTENT.get_dir(&self.name) {
                    Some(folder) => BuiltIn(folder).read(file),
                    None => Disk(PathBuf::from(&self.name)).read(file),
                };
                let bytes = self.files.get(file).map_or_else(original, |text| Ok(text.as_bytes().to_vec()));
                entry.insert(bytes.map_err(|error| unreadable(self.path(file), error))?);
            }
        }
        for (path, picture) in &self.pictures {
            copies.insert(path, picture.read(u64::MAX).map_err(|error| unreadable(self.path(path), error))?);
        }
        Ok(copies)
    }

    pub fn on_disk(path: &Path) -> Result<Self, Problem> {
        Self::read(&path.to_string_lossy(), &Disk(path.to_owned()))
    }

    pub fn being_edited(path: &Path, unsaved: &Unsaved) -> Result<Self, Problem> {
        Self::read(&path.to_string_lossy(), &Edited { disk: Disk(path.to_owned()), unsaved })
    }

    pub fn built_in(id: &str) -> Option<Self> {
        let folder = CONTENT.dirs().find(|folder| folder.path() == Path::new(id))?;
        Some(Self::embedded(id, folder))
    }

    pub fn embedded(name: &str, folder: &'static Dir) -> Self {
        Self::read(name, &BuiltIn(folder)).expect("built-in files can be read")
    }

    pub fn library() -> Self {
        Self::embedded("rules", &LIBRARY)
    }

    pub fn path(&self, file: &str) -> String {
        match paths::split_tab(file) {
            _ if file == LONE_BOT => self.name.clone(),
            (workbook, Some(tab)) => format!("{}/{workbook}#{tab}", self.name),
            (_, None) => format!("{}/{file}", self.name),
        }
    }

    pub fn subfolder(&self, name: &str) -> Self {
        fn inside<T: Clone>(all: &BTreeMap<String, T>, folder: &str) -> BTreeMap<String, T> {
            let within = |path: &str| Some(path.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
            all.iter().filter_map(|(path, item)| Some((within(path)?, item.clone()))).collect()
        }
        let (files, facts, pictures) =
            (inside(&self.files, name), inside(&self.facts, name), inside(&self.pictures, name));
        Self { name: self.path(name), files, facts, pictures }
    }

    /// The ids of the mods in this game's `mods` folder.
    pub fn mod_ids(&self) -> Vec<String> {
        self.files
            .keys()
            .filter_map(|path| Some(path.strip_prefix("mods/")?.strip_suffix("/mod.toml")?.to_owned()))
            .collect()
    }
}

pub(crate) fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or_else(String::new, |(_, ending)| ending.to_lowercase())
}

/// The ids of the games that are built in, in alphabetical order.
pub fn built_in_games() -> Vec<&'static str> {
    let mut ids: Vec<_> = CONTENT
        .dirs()
        .filter(|folder| folder.contains(folder.path().join("game.toml")))
        .filter_map(|folder| folder.path().to_str())
        .collect();
    ids.sort_unstable();
    ids
}
