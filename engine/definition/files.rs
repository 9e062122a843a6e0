//! All reading of content goes through [`Files`], whether it is built in or on disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::sheet::{has_header, is_card_sheet};
use super::workbook;

static CONTENT: Dir = include_dir!("$CARGO_MANIFEST_DIR/content");
static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

pub(crate) const LARGEST_FILE: u64 = 4 << 20;
/// Where the script goes in a mod that is made from one file, and named after it.
pub(super) const LONE_BOT: &str = "bots/@.rhai";
const LARGEST_FOLDER: usize = 16 << 20;
const MOST_FILES: usize = 10_000;
const DEEPEST_FOLDER: usize = 6;

/// A tree of files. Paths are relative and use `/`.
pub(crate) trait Files {
    fn list(&self) -> io::Result<Vec<String>>;
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
}

struct BuiltIn(&'static Dir<'static>);

impl Files for BuiltIn {
    fn list(&self) -> io::Result<Vec<String>> {
        let (mut folders, mut paths) = (vec![self.0], Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            paths.extend(folder.files().map(|file| relative(file.path(), self.0.path())));
        }
        Ok(paths)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0
            .get_file(self.0.path().join(path))
            .map(|file| file.contents().to_vec())
            .ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

struct Disk(PathBuf);

impl Files for Disk {
    fn list(&self) -> io::Result<Vec<String>> {
        let (mut folders, mut paths) = (vec![(self.0.clone(), 0)], Vec::new());
        while let Some((folder, depth)) = folders.pop() {
            for entry in std::fs::read_dir(folder)? {
                let entry = entry?;
                // Editors and spreadsheets leave lock files and backups beside the real ones.
                if entry.file_name().to_string_lossy().starts_with(['.', '~', '#']) {
                    continue;
                }
                if entry.file_type()?.is_symlink() && entry.path().is_dir() {
                    if !entry.path().canonicalize()?.starts_with(self.0.canonicalize()?) {
                        return Err(io::Error::other(format!(
                            "`{}` is a link to a folder outside it",
                            relative(&entry.path(), &self.0)
                        )));
                    }
                } else if !entry.path().is_dir() {
                    paths.push(relative(&entry.path(), &self.0));
                } else if depth < DEEPEST_FOLDER {
                    folders.push((entry.path(), depth + 1));
                }
                if paths.len() + folders.len() > MOST_FILES {
                    return Err(io::Error::other(format!("it holds more than {MOST_FILES} files")));
                }
            }
        }
        Ok(paths)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.0.join(path).canonicalize()?;
        if !path.starts_with(self.0.canonicalize()?) {
            return Err(io::Error::other("it is a link to a file outside the folder"));
        }
        read_bounded(&path, LARGEST_FILE)
    }
}

fn read_bounded(path: &Path, largest: u64) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        facts if !facts.is_file() => Err(io::Error::other("it is not a file")),
        facts if facts.len() > largest => Err(io::Error::other(format!(
            "it is larger than {}",
            if largest < 1 << 20 { format!("{} KB", largest >> 10) } else { format!("{} MB", largest >> 20) }
        ))),
        _ => std::fs::read(path),
    }
}

fn relative(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

/// Reads one file that the user named, such as a save or a script.
pub(crate) fn read_text(path: &Path, largest: u64) -> Result<String, Problem> {
    let bytes = read_bounded(path, largest)
        .map_err(|error| Problem::new(format!("cannot read this: {error}")).in_file(path.display()))?;
    Ok(decode(&bytes))
}

/// Text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a mark, or Windows-1252; any line ending.
fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text files of a game, a mod or the library.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Folder {
    /// How messages name the folder.
    pub name: String,
    pub files: BTreeMap<String, Arc<str>>,
}

impl Folder {
    fn read(name: &str, files: &dyn Files) -> Result<Self, Problem> {
        let mut folder = Self { name: name.trim_end_matches(['/', '\\']).to_owned(), files: BTreeMap::new() };
        let unreadable = |place: &str, error| Problem::new(format!("cannot read this: {error}")).in_file(place);
        for path in files.list().map_err(|error| unreadable(name, error))? {
            let (kind, place) = (extension(&path), folder.path(&path));
            let bytes = || files.read(&path).map_err(|error| unreadable(&place, error));
            match kind.as_str() {
                "toml" | "rhai" | "csv" | "tsv" | "md" => {
                    drop(folder.files.insert(path.clone(), decode(&bytes()?).into()))
                }
                "xlsx" | "ods" if is_card_sheet(&path) => {
                    let sheets = workbook::sheets(&bytes()?, kind == "ods")
                        .map_err(|error| unreadable(&place, io::Error::other(error)))?;
                    // Other sheets hold notes and sums. If none holds cards, the first is kept to be complained of.
                    let has_cards = sheets.iter().any(|(_, text)| has_header(text));
                    let kept = sheets
                        .iter()
                        .enumerate()
                        .filter(|(place, (_, text))| has_header(text) || !has_cards && *place == 0);
                    folder.files.extend(kept.map(|(_, (sheet, text))| {
                        (format!("{path}#{}.csv", sheet.replace(['/', '\\'], "-")), text.as_str().into())
                    }));
                }
                _ => {}
            }
            if folder.files.values().map(|text| text.len()).sum::<usize>() > LARGEST_FOLDER {
                return Err(unreadable(
                    name,
                    io::Error::other(format!("its rule files come to more than {} MB", LARGEST_FOLDER >> 20)),
                ));
            }
        }
        Ok(folder)
    }

    pub fn on_disk(path: &Path) -> Result<Self, Problem> {
        Self::read(&path.to_string_lossy(), &Disk(path.to_owned()))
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
        match file.strip_suffix(".csv").filter(|file| file.contains('#')) {
            _ if file == LONE_BOT => self.name.clone(),
            sheet_of_workbook => format!("{}/{}", self.name, sheet_of_workbook.unwrap_or(file)),
        }
    }

    pub fn subfolder(&self, name: &str) -> Self {
        let inside = |(path, text): (&String, &Arc<str>)| {
            Some((path.strip_prefix(name)?.strip_prefix('/')?.to_owned(), text.clone()))
        };
        Self { name: self.path(name), files: self.files.iter().filter_map(inside).collect() }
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
