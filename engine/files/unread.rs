//! Which of a folder's TOML and Rhai files are read, and warnings of the rest.

use std::collections::HashSet;

use super::folder::{Folder, extension};
use super::problem::{Problem, suggest};
use super::reader::DataReader;
use super::sheets::paths::split_tab;
use super::sheets::{PlacedText, plain_path};
use super::source::SourceSpan;

pub(super) const SCRIPT_FOLDERS: [&str; 3] = ["scripts", "effects", "bots"];
const DATA_FOLDERS: [&str; 3] = ["cards", "charts", "effects"];
/// Other programs keep their settings in these.
const FOREIGN_FILES: [&str; 4] = ["taplo.toml", "Rhai.toml", "Cargo.toml", "pyproject.toml"];

pub(super) fn is_in(path: &str, folders: &[&str]) -> bool {
    path.split_once('/').is_some_and(|(folder, _)| folders.contains(&folder))
}

pub(super) fn is_data(path: &str) -> bool {
    extension(path) == "toml" && !FOREIGN_FILES.contains(&path) && (!path.contains('/') || is_in(path, &DATA_FOLDERS))
}

/// As a user writes it: a tab is `cards.xlsx#Notes`.
fn written(path: &str) -> &str {
    if split_tab(path).1.is_some() { path.trim_end_matches(".csv") } else { path }
}

fn covers(entry: &PlacedText, path: &str) -> bool {
    let rest = written(path).strip_prefix(&plain_path(&entry.text)).map(|rest| rest.chars().next());
    matches!(rest, Some(None | Some('/' | '#')))
}

/// Whether the manifest lists the file, its folder or its workbook.
pub(super) fn is_unused(unused: &[PlacedText], path: &str) -> bool {
    unused.iter().any(|entry| covers(entry, path))
}

impl Folder {
    fn manifest(&self) -> &'static str {
        if self.files.contains_key("game.toml") { "game" } else { "mod" }
    }

    pub fn unused_hint(&self, path: &str) -> String {
        format!("to leave it out, add `unused = [{}]` under [{}]", toml::Value::from(written(path)), self.manifest())
    }

    /// Those that its manifest lists as unused, and those that its notes in Markdown show.
    pub fn pictures_set_aside(&self) -> HashSet<&str> {
        let kind = self.manifest();
        let manifest = self.files.get(&format!("{kind}.toml")).and_then(|text| text.parse::<toml::Table>().ok());
        let listed = manifest.as_ref().and_then(|manifest| manifest.get(kind)?.get("unused"));
        let entries =
            listed.into_iter().flat_map(|list| list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice));
        let given =
            |entry: &toml::Value| Some(PlacedText { text: entry.as_str()?.to_owned(), span: SourceSpan::default() });
        let unused: Vec<PlacedText> = entries.filter_map(given).collect();
        let notes: Vec<&str> =
            self.files.iter().filter(|(path, _)| extension(path) == "md").map(|(_, text)| &**text).collect();
        let is_in_notes = |path: &str| notes.iter().any(|text| text.contains(path));
        self.own_pictures().filter(|path| is_unused(&unused, path) || is_in_notes(path)).collect()
    }
}

/// The rows that `sim --csv` writes.
pub(super) fn is_our_output(sheet: &str) -> bool {
    sheet.starts_with("game,seed,")
}

pub(super) fn warn_of_unread_files(reader: &DataReader, folder: &Folder, unused: &[PlacedText]) {
    let warn = |path: &str, message: &str, hint: String| {
        reader.report(Problem::new(message).in_file(folder.path(path)).hint(hint).warning());
    };
    for path in folder.own_paths().filter(|path| !is_unused(unused, path)) {
        let homes = match extension(path).as_str() {
            "toml" if path.contains('/') && !is_data(path) => {
                "beside the manifest, or into cards/, charts/ or effects/"
            }
            // One beside the manifest is a script for `run`, or a bot.
            "rhai" if path.contains('/') && !is_in(path, &SCRIPT_FOLDERS) => "into scripts/, effects/ or bots/",
            _ => continue,
        };
        warn(path, "this file is not read", format!("to read it, move it {homes}; {}", folder.unused_hint(path)));
    }
    for (path, facts) in folder.facts.iter().filter(|(path, _)| !path.starts_with("mods/") && !is_unused(unused, path))
    {
        if let Some(line) = facts.legacy_line {
            reader.report(legacy_encoding(&folder.path(path), &folder.files[path], line));
        }
    }
    let paths = || folder.files.keys().chain(folder.facts.keys());
    // A save holds no workbook that was never opened.
    for entry in unused.iter().filter(|entry| entry.text.contains('#') && !paths().any(|path| covers(entry, path))) {
        let workbook = PlacedText { text: entry.text.split('#').next().unwrap_or_default().to_owned(), ..*entry };
        let tabs: Vec<&str> =
            folder.files.keys().filter(|path| covers(&workbook, path)).map(|path| written(path)).collect();
        if !tabs.is_empty() {
            reader.warn(entry.span, format!("there is no tab `{}`", entry.text), suggest(&entry.text, tabs));
        }
    }
}

/// `line` is the first that is not UTF-8.
pub(super) fn legacy_encoding(file: &str, text: &str, line: usize) -> Problem {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let at = start + text[start..].find(|letter: char| !letter.is_ascii()).unwrap_or(0);
    Problem::new("this file is not UTF-8 or UTF-16, so it was read as Windows-1252")
        .at(file, text, at..at + text[at..].chars().next().map_or(0, char::len_utf8))
        .hint("if any letter looks wrong, it is; save the file as UTF-8, which Excel calls \"CSV UTF-8\"")
        .warning()
}
