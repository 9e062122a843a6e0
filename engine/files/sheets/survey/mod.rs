//! Looks over a sheet that no game describes yet, and writes the TOML that reads it.

mod tabs;

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use toml::Value as Toml;

use self::tabs::{CardTab, card_tabs};
use super::columns::{column_name, count_in};
use super::faults::fault_of;
use super::paths::{split_tab, stem};
use super::{has, slug};
use crate::files::folder::Folder;
use crate::files::pictures::is_picture_name;
use crate::files::tree::whole_number;

/// Words in the heading of a column that is for the designer, and not for players.
const BACKSTAGE: &str =
    "note notes comment comments art image img icon picture artist file url status no num number id";
const FLAGS: [&str; 7] = ["true", "false", "yes", "no", "y", "n", "x"];
/// Longer text is left out where a card is summed up in a line. On its face, it follows the card's rules.
const LONGEST_IN_A_LINE: usize = 40;

#[derive(Default)]
pub(crate) struct Survey {
    /// The lines of `[card_fields]`.
    pub fields: String,
    /// A `[sheets.ID]` section for each tab of cards.
    pub sections: String,
    /// The other tabs.
    pub unused: Vec<String>,
    /// The fields that hold numbers and are shown.
    pub numbers: Vec<String>,
    /// What the user should know of, such as a column that was left out.
    pub remarks: Vec<String>,
}

/// The cells of one field, from every tab.
struct FieldCells<'a> {
    label: String,
    cells: Vec<&'a str>,
}

/// `is_free` tells whether scripts can use a name as a card's field.
pub(crate) fn survey(folder: &Folder, is_free: &dyn Fn(&str) -> bool) -> Survey {
    let (mut survey, mut tabs) = (Survey::default(), card_tabs(folder));
    for path in folder.files.keys().filter(|path| !tabs.iter().any(|tab| tab.path == *path)) {
        if let (file, Some(tab), false) = (split_tab(path).0, split_tab(path).1, folder.files[path].trim().is_empty()) {
            survey
                .remarks
                .push(format!("The tab `{tab}` is hidden, or does not look like a card list: it is listed as unused."));
            survey.unused.push(format!("{file}#{tab}"));
        }
    }
    tabs.iter_mut().for_each(|tab| tab.assign_fields(is_free, &mut survey.remarks));
    let mut found: IndexMap<&str, FieldCells> = IndexMap::new();
    for tab in &tabs {
        for (place, column) in tab.header.columns.iter().enumerate() {
            for field in column.fields.iter().filter(|field| !is_built_in(field)) {
                let label = column.heading.split_whitespace().collect::<Vec<_>>().join(" ");
                found.entry(field).or_insert(FieldCells { label, cells: Vec::new() }).cells.extend(tab.cells(place));
            }
        }
    }
    let mut paragraphs = vec!["text"];
    for (name, field) in &found {
        let kind = field.kind();
        if let Some(odd) = field.lone_text().filter(|_| kind == "text") {
            survey
                .remarks
                .push(format!("The column `{}` is read as text, since `{odd}` is not a whole number.", field.label));
        }
        let is_backstage = name.split('_').any(|word| has(BACKSTAGE, word));
        let is_internal = is_backstage || field.cells.iter().any(|cell| cell.chars().count() > LONGEST_IN_A_LINE);
        let is_pictures = field.cells.iter().any(|cell| is_picture_name(cell));
        if !is_backstage && !is_pictures && (is_internal || name.starts_with("flavo")) {
            paragraphs.push(name);
        }
        let blank = match kind {
            "number" => "optional = true",
            "flag" => "default = false",
            _ => "default = \"\"",
        };
        let (label, internal) = (Toml::from(field.label.as_str()), if is_internal { ", internal = true" } else { "" });
        survey.fields += &format!("{} = {{ type = \"{kind}\", {blank}, label = {label}{internal} }}\n", key(name));
        survey.numbers.extend((kind == "number" && !is_internal).then(|| (*name).to_owned()));
    }
    let group =
        ["group", "tab", "sheet_tab"].into_iter().find(|name| !found.contains_key(name)).filter(|_| tabs.len() > 1);
    survey.fields.extend(group.map(|name| format!("{name} = {{ type = \"text\", default = \"\" }}\n")));
    let mut ids = HashSet::new();
    for (place, tab) in tabs.iter().enumerate() {
        let id =
            split_tab(tab.path).1.filter(|_| tabs.len() > 1).map_or_else(|| "cards".into(), |name| slug(name, '_'));
        let id = if ids.insert(id.clone()) { id } else { format!("{id}_{}", place + 1) };
        survey.sections += &format!("\n[sheets.{}]\n{}", key(&id), tab.section(&found, group, &mut survey.remarks));
    }
    if paragraphs.len() > 1 {
        survey.sections += &format!("\n[look.faces.all]\ntext = {}\n", Toml::from(paragraphs));
    }
    survey
}

fn is_built_in(field: &str) -> bool {
    ["id", "name", "copies", "text", "back"].contains(&field)
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_bare { name.to_owned() } else { quoted(name) }
}

/// On one line, as a key must be. A heading is matched whatever its spacing.
fn quoted(text: &str) -> String {
    Toml::from(text.split_whitespace().collect::<Vec<_>>().join(" ")).to_string()
}

impl CardTab<'_> {
    fn section(&self, found: &IndexMap<&str, FieldCells>, group: Option<&str>, remarks: &mut Vec<String>) -> String {
        let (file, tab) = split_tab(self.path);
        let (mut mapped, mut ignored, mut means, mut every) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (place, column) in self.header.columns.iter().enumerate() {
            let Some(field) = column.fields.first() else {
                ignored.extend((!column.heading.is_empty()).then(|| quoted(&self.heading(place))));
                continue;
            };
            if column_name(&column.heading) != *field || self.heading(place) != column.heading {
                mapped.push(format!("{} = {}", quoted(&self.heading(place)), quoted(field)));
            }
            if field == "copies" || found.get(field.as_str()).is_some_and(|field| field.kind() == "number") {
                let number_in = if field == "copies" { count_in } else { whole_number };
                let cells = self.rows().into_iter().filter_map(|row| row.cells.get(place));
                let sound = cells.filter(|cell| !cell.is_blank() && fault_of(cell, false, true).is_none());
                let odd: BTreeSet<&str> =
                    sound.map(|cell| cell.text.as_str()).filter(|text| number_in(text).is_none()).collect();
                let meanings: Vec<String> =
                    odd.into_iter().map(|cell| format!("{} = {}", quoted(cell), meaning(cell, field))).collect();
                if !meanings.is_empty() {
                    means.push(format!("means.{} = {{ {} }}", key(field), meanings.join(", ")));
                    remarks.push(format!("This line of game.toml is a guess: {}", means[means.len() - 1]));
                }
            }
            if field == "copies" && self.cells(place).count() < self.rows().len() {
                every.push("copies = 1".to_owned());
                remarks.push(format!("A card whose `{}` is blank has one copy.", self.heading(place)));
            }
        }
        every.extend(group.map(|field| format!("{field} = {}", quoted(tab.unwrap_or(stem(file))))));
        let listed = |key: &str, open: &str, items: Vec<String>, close: &str| {
            (!items.is_empty()).then(|| format!("{key} = {open}{}{close}", items.join(", ")))
        };
        let lines = [
            Some(format!("file = {}", Toml::from(file))),
            tab.map(|tab| format!("tab = {}", quoted(tab))),
            (self.header.row > 0).then(|| format!("header_row = {}", self.grid.rows[self.header.row].number)),
            listed("columns", "{ ", mapped, " }"),
            listed("ignore", "[", ignored, "]"),
            listed("every", "{ ", every, " }"),
        ];
        lines.into_iter().flatten().chain(means).map(|line| line + "\n").collect()
    }
}

/// A first guess, for the user to correct: `2*` is 2, a dash is blank, and `X` is 0.
fn meaning(cell: &str, field: &str) -> String {
    let digits: String = cell.chars().take_while(char::is_ascii_digit).collect();
    match digits.parse::<i64>() {
        Ok(number) => number.to_string(),
        Err(_) if field == "copies" => u8::from(!is_dash(cell)).to_string(),
        Err(_) if is_dash(cell) => "\"\"".into(),
        Err(_) => "0".into(),
    }
}

fn is_dash(cell: &str) -> bool {
    cell.chars().all(|letter| "-–—−".contains(letter)) || cell.eq_ignore_ascii_case("n/a")
}

impl FieldCells<'_> {
    /// The first cell that is no number, if most are.
    fn lone_text(&self) -> Option<&str> {
        let others: Vec<&str> =
            self.cells.iter().copied().filter(|cell| whole_number(cell).is_none() && !is_dash(cell)).collect();
        others.first().copied().filter(|_| 2 * others.len() < self.cells.len())
    }

    fn kind(&self) -> &'static str {
        let (numbers, others): (Vec<&str>, Vec<&str>) =
            self.cells.iter().filter(|cell| !is_dash(cell)).partition(|cell| whole_number(cell).is_some());
        let is_mark = |cell: &&str| {
            let rest = cell.trim_start_matches(|letter: char| letter.is_ascii_digit());
            ["*", "+", "?", "∞"].contains(&rest) || cell.eq_ignore_ascii_case("x")
        };
        let has_digits = !numbers.is_empty() || others.iter().any(|cell| cell.starts_with(char::is_numeric));
        if has_digits && others.iter().all(is_mark) {
            "number"
        } else if self.cells.iter().all(|cell| FLAGS.contains(&cell.to_lowercase().as_str())) {
            "flag"
        } else {
            "text"
        }
    }
}
