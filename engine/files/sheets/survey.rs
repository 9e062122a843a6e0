//! Looks over a sheet that no game describes yet, and writes the TOML that reads it.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use toml::Value as Toml;

use super::columns::{Column, Fields, Header, by_letter, column_name};
use super::declared::{Declared, Given};
use super::dialect::Dialect;
use super::faults::fault_of;
use super::grid::{Grid, Row};
use super::paths::{split_tab, stem};
use super::{rows, slug, tables};
use crate::files::folder::Folder;
use crate::files::keys::keys;
use crate::files::source::{Sources, Span};
use crate::files::tree::{Node, whole_number};

const NAMES: &str = "nom nombre nome naam navn namn nazwa titel titre título karte carte carta название имя 名前 名称";
const COPIES: &str =
    "anzahl menge quantité qté exemplaires cantidad copias quantità copie aantal antal количество 枚数 数量";
const PROSE: &str =
    "effect effects ability abilities rules rule effekt beschreibung effet texte efecto texto testo текст 効果";
/// Words in the heading of a column that is for the designer, and not for players.
const BACKSTAGE: &str =
    "note notes comment comments art image img icon picture artist file url status no num number id";
const FLAGS: [&str; 7] = ["true", "false", "yes", "no", "y", "n", "x"];
/// Longer text is left off a card's face, unless it is the card's rules.
const LONGEST_ON_FACE: usize = 40;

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

struct CardTab<'a> {
    path: &'a str,
    grid: Grid,
    header: Header,
}

/// The cells of one field, from every tab.
struct Found<'a> {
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
    let mut found: IndexMap<&str, Found> = IndexMap::new();
    for tab in &tabs {
        for (place, column) in tab.header.columns.iter().enumerate() {
            for field in column.fields.iter().filter(|field| !is_built_in(field)) {
                let label = column.heading.split_whitespace().collect::<Vec<_>>().join(" ");
                found.entry(field).or_insert(Found { label, cells: Vec::new() }).cells.extend(tab.cells(place));
            }
        }
    }
    for (name, field) in &found {
        let kind = field.kind();
        if let Some(odd) = field.lone_text().filter(|_| kind == "text") {
            survey
                .remarks
                .push(format!("The column `{}` is read as text, since `{odd}` is not a whole number.", field.label));
        }
        let is_backstage = name.split('_').any(|word| has(BACKSTAGE, word));
        let is_internal = is_backstage || field.cells.iter().any(|cell| cell.chars().count() > LONGEST_ON_FACE);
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
    survey
}

fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|own| own == word)
}

fn is_built_in(field: &str) -> bool {
    ["id", "name", "copies", "text"].contains(&field)
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_bare { name.to_owned() } else { quoted(name) }
}

/// On one line, as a key must be. A heading is matched whatever its spacing.
fn quoted(text: &str) -> String {
    Toml::from(text.split_whitespace().collect::<Vec<_>>().join(" ")).to_string()
}

fn card_tabs(folder: &Folder) -> Vec<CardTab<'_>> {
    let (mut tabs, mut names) = (Vec::new(), HashSet::new());
    for (path, text) in &folder.files {
        let facts = folder.facts.get(path).cloned().unwrap_or_default();
        let grid = Grid::read(
            &mut Sources::default(),
            String::new(),
            text,
            Dialect::of(text, split_tab(path).1.is_some()),
            &facts,
        );
        let header = find_header(&grid).filter(|_| !facts.is_hidden);
        tabs.extend(header.map(|header| CardTab { path, grid, header }).filter(|tab| !tab.rows().is_empty()));
    }
    let best = tabs.iter().map(CardTab::likeness).max().unwrap_or(0);
    tabs.retain(|tab| tab.likeness() >= best.min(2));
    tabs.sort_by_key(|tab| std::cmp::Reverse(tab.header.columns.len()));
    // A deck list names the cards of a fuller tab again.
    tabs.retain(|tab| {
        let own: Vec<String> =
            tab.cells(tab.header.place("name").or(tab.header.key()).unwrap_or(0)).map(str::to_lowercase).collect();
        let is_new = 2 * own.iter().filter(|name| names.contains(*name)).count() <= own.len();
        names.extend(own.into_iter().filter(|_| is_new));
        is_new
    });
    tabs.sort_by_key(|tab| tab.path);
    tabs
}

fn find_header(grid: &Grid) -> Option<Header> {
    let (root, plain) = (Node::empty_table(Span::default()), Declared::default());
    let fields = Fields { root: &root };
    Header::of_cards(grid, &plain, &fields, false).or_else(|| {
        let header = tables::header(grid, &plain)?;
        let variety = |place: &usize| {
            let texts = header.body(grid).iter().map(|row| row.text(*place));
            texts
                .filter(|text| text.contains(char::is_alphabetic) && text.chars().count() <= LONGEST_ON_FACE)
                .collect::<HashSet<_>>()
                .len()
        };
        let places = || 0..header.columns.len();
        let by_heading =
            places().find(|place| has(NAMES, &column_name(&header.columns[*place].heading)) && variety(place) > 0);
        let given = |text: String| Given { text, span: Span::default() };
        let place = by_heading.or_else(|| places().rev().max_by_key(variety))?;
        let columns = vec![(given(by_letter(place)), vec![given("name".into())])];
        let header_row = Some(grid.rows[header.row].number);
        Header::of_cards(grid, &Declared { columns, header_row, ..plain }, &fields, false)
    })
}

impl CardTab<'_> {
    fn rows(&self) -> Vec<&Row> {
        let root = Node::empty_table(Span::default());
        let sorted = rows::sort(&self.grid, &self.header, &Declared::default(), &Fields { root: &root });
        sorted.into_iter().filter(|(_, verdict)| verdict.is_none()).map(|(row, _)| row).collect()
    }

    /// Those that are filled.
    fn cells(&self, place: usize) -> impl Iterator<Item = &str> {
        self.rows().into_iter().map(move |row| row.text(place)).filter(|text| !text.is_empty())
    }

    /// How many signs it has of being a card list.
    fn likeness(&self) -> usize {
        let headings: Vec<String> = self.header.columns.iter().map(|column| column_name(&column.heading)).collect();
        let has_heading = |words: &str| headings.iter().any(|heading| has(words, heading));
        let has_numbers =
            |place| self.cells(place).next().is_some() && self.cells(place).all(|cell| whole_number(cell).is_some());
        let signs = [
            has_heading("id name title card card_name") || has_heading(NAMES),
            self.header.place("copies").is_some() || has_heading(COPIES),
            self.header.place("text").is_some() || has_heading(PROSE),
            (0..headings.len()).any(has_numbers),
        ];
        signs.into_iter().filter(|is_there| *is_there).count()
    }

    fn assign_fields(&mut self, is_free: &dyn Fn(&str) -> bool, remarks: &mut Vec<String>) {
        let (rows, mut assigned) = (self.rows(), Vec::<Option<String>>::new());
        let is_taken = |field: &str, assigned: &[Option<String>]| assigned.iter().flatten().any(|other| other == field);
        for (place, column) in self.header.columns.iter().enumerate() {
            let (heading, cells) = (column_name(&column.heading), self.cells(place).collect::<Vec<_>>());
            let is_open = |field: &str| self.header.place(field).is_none() && !is_taken(field, &assigned);
            let are_counts = || {
                2 * cells.iter().filter(|cell| whole_number(cell).is_some()).count() > cells.len()
                    && cells.iter().filter_map(|cell| whole_number(cell)).all(|count| (0..=1000).contains(&count))
            };
            let are_ids = || {
                cells.iter().map(|cell| slug(cell, '-')).filter(|id| !id.is_empty()).collect::<HashSet<_>>().len()
                    == rows.len()
            };
            let built_in = match column.fields.first().map_or("", String::as_str) {
                field @ ("id" | "name" | "copies") if is_taken(field, &assigned) => None,
                "id" if !are_ids() => self.header.place("name").is_none().then_some("name"),
                "copies" if !are_counts() => None,
                field if is_built_in(field) => Some(field),
                _ if has(PROSE, &heading) && cells.iter().any(|cell| cell.contains(char::is_alphabetic)) => {
                    Some("text")
                }
                _ if has(COPIES, &heading) && is_open("copies") && are_counts() => Some("copies"),
                _ if has(NAMES, &heading) && is_open("name") => Some("name"),
                _ => None,
            };
            let is_prose = matches!(built_in, Some("name" | "text"));
            let fault =
                rows.iter().find_map(|row| Some((row.number, fault_of(row.cells.get(place)?, is_prose, true)?.0)));
            assigned.push(match (built_in, fault) {
                // A game is no use without these, so their faults are reported when it is loaded.
                (Some(field), _) => Some(field.to_owned()),
                _ if cells.is_empty() && fault.is_none() => None,
                (_, Some((row, fault))) => {
                    remarks.push(format!(
                        "The column `{}` is ignored, because in row {row} {fault}.",
                        self.heading(place)
                    ));
                    None
                }
                _ => {
                    let name = Some(slug(&column.heading.replace('#', "number"), '_')).filter(|name| !name.is_empty());
                    let name = name.unwrap_or_else(|| slug(&by_letter(place), '_'));
                    let choices = [format!("printed_{name}"), slug(&by_letter(place), '_')];
                    let fits = |name: &String| {
                        is_free(name)
                            && name != "id"
                            && !keys("card").contains(&name.as_str())
                            && !is_taken(name, &assigned)
                    };
                    [name].into_iter().chain(choices).find(fits)
                }
            });
        }
        self.header
            .columns
            .iter_mut()
            .zip(assigned)
            .for_each(|(column, field)| column.fields = field.into_iter().collect());
    }

    /// How a section can name the column.
    fn heading(&self, place: usize) -> String {
        let heading = &self.header.columns[place].heading;
        let is_alike = |other: &&Column| super::declared::same_words(&other.heading, heading);
        if heading.is_empty() || self.header.columns.iter().filter(is_alike).count() > 1 {
            by_letter(place)
        } else {
            heading.clone()
        }
    }

    fn section(&self, found: &IndexMap<&str, Found>, group: Option<&str>, remarks: &mut Vec<String>) -> String {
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
                let cells = self.rows().into_iter().filter_map(|row| row.cells.get(place));
                let sound = cells.filter(|cell| !cell.is_blank() && fault_of(cell, false, true).is_none());
                let odd: BTreeSet<&str> =
                    sound.map(|cell| cell.text.as_str()).filter(|text| whole_number(text).is_none()).collect();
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

impl Found<'_> {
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
