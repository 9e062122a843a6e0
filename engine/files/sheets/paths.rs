//! What a sheet's place in the folder says of it.

use super::declared::SheetKind;
use super::has;
use crate::files::folder::extension;

const WORKBOOKS: [&str; 4] = ["xlsx", "ods", "xlsm", "xls"];
const UNSUPPORTED: [&str; 4] = ["xlsb", "numbers", "fods", "gsheet"];

pub(crate) fn is_workbook(path: &str) -> bool {
    WORKBOOKS.contains(&extension(path).as_str())
}

pub(crate) fn is_unsupported(path: &str) -> bool {
    UNSUPPORTED.contains(&extension(path).as_str())
}

pub(crate) fn is_text_sheet(path: &str) -> bool {
    ["csv", "tsv"].contains(&extension(path).as_str())
}

/// The first release passed over these workbooks.
pub(super) fn is_newly_read(file: &str) -> bool {
    ["xlsm", "xls"].contains(&extension(file).as_str())
}

/// Where a folder keeps a workbook's tab.
pub(crate) fn tab_path(workbook: &str, tab: &str) -> String {
    format!("{workbook}#{}.csv", tab.replace(['/', '\\'], "-"))
}

/// The workbook's part of a tab's path or name.
pub(crate) fn workbook_of(tab: &str) -> Option<&str> {
    tab.match_indices('#').map(|(at, _)| &tab[..at]).find(|file| is_workbook(file))
}

/// The file, and the tab if the path is one's.
pub(crate) fn split_tab(path: &str) -> (&str, Option<&str>) {
    let at = workbook_of(path).map(str::len);
    match at.zip(path.strip_suffix(".csv")) {
        Some((at, path)) => (&path[..at], Some(&path[at + 1..])),
        None => (path, None),
    }
}

/// What a sheet holds if no section says.
pub(super) fn by_convention(path: &str) -> Option<SheetKind> {
    let places = [("cards", SheetKind::Cards), ("tables/", SheetKind::Table), ("charts/", SheetKind::Chart)];
    places.into_iter().find(|(start, _)| path.to_lowercase().starts_with(start)).map(|(_, holds)| holds)
}

pub(crate) fn is_conventional(path: &str) -> bool {
    by_convention(path).is_some()
}

/// A card workbook that cannot be opened stops the game from loading.
pub(crate) fn must_open(path: &str) -> bool {
    by_convention(path) == Some(SheetKind::Cards) && !is_newly_read(path)
}

pub(super) fn stem(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether a tab's name says that it is about the cards, and is no list of them.
pub(super) fn is_aside(path: &str) -> bool {
    const ASIDES: &str =
        "changelog changes log history notes todo ideas cut old unused archive stats summary playtests";
    let name = split_tab(path).1.unwrap_or_default().to_lowercase();
    name.split(|letter: char| !letter.is_alphabetic()).any(|word| has(ASIDES, word))
}
