//! Reads a folder's sheets, as spreadsheets and people save them, into cards, tables and charts.

mod boards;
mod cards;
mod charts;
mod columns;
mod declared;
mod dialect;
mod faults;
mod grid;
pub(super) mod paths;
mod plan;
mod reading;
mod rows;
mod summary;
mod survey;
mod tables;
pub(super) mod workbook;

pub(crate) use declared::plain_path;
pub(super) use declared::{PlacedText, given};
pub(crate) use dialect::Dialect;
pub(super) use reading::add_sheets;
pub(crate) use summary::SheetSummary;
pub(crate) use survey::survey;

/// `Giant's Club` as `giants-club`, or with another joint.
fn slug(name: &str, joint: char) -> String {
    let is_silent = |letter: char| matches!(letter, '\'' | '’');
    let name = name.to_lowercase().replace(is_silent, "").replace('+', " plus ");
    let signed = name.strip_prefix(['-', '−']).filter(|rest| rest.starts_with(char::is_numeric));
    let name = signed.map_or(name.clone(), |rest| format!("minus {rest}"));
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join(&joint.to_string())
}

/// `words` has spaces between them.
fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|own| own == word)
}
