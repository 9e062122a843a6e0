//! Finds the tabs that are card lists, and gives each of their columns a field.

use std::collections::HashSet;

use super::{LONGEST_IN_A_LINE, is_built_in};
use crate::files::folder::Folder;
use crate::files::keys::{MOST_COPIES, keys};
use crate::files::sheets::columns::{
    Column, Header, KnownFields, NUMBERINGS, by_letter, column_name, count_in, may_be_counts,
};
use crate::files::sheets::declared::{PlacedText, SheetSettings, same_words};
use crate::files::sheets::dialect::Dialect;
use crate::files::sheets::faults::fault_of;
use crate::files::sheets::grid::{Grid, Row};
use crate::files::sheets::paths::{is_aside, split_tab};
use crate::files::sheets::{has, rows, slug, tables};
use crate::files::source::{SourceSpan, Sources};
use crate::files::tree::{DataNode, whole_number};

/// Headings that are likely enough for a first guess, though not to be read so in every game.
const NAMES: &str = "nombre karte carte carta имя";
const PROSE: &str =
    "effect effects ability abilities rules rule effekt beschreibung effet texte efecto texto testo текст 効果";

pub(super) struct CardTab<'a> {
    pub path: &'a str,
    pub grid: Grid,
    pub header: Header,
    /// The places among the grid's rows of those that are cards.
    cards: Vec<usize>,
}

pub(super) fn card_tabs(folder: &Folder) -> Vec<CardTab<'_>> {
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
        tabs.extend(header.map(|header| CardTab::new(path, grid, header)).filter(|tab| !tab.rows().is_empty()));
    }
    let best = tabs.iter().map(CardTab::likeness).max().unwrap_or(0);
    tabs.retain(|tab| tab.likeness() >= best.min(2));
    if !tabs.iter().all(|tab| is_aside(tab.path)) {
        tabs.retain(|tab| !is_aside(tab.path));
    }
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
    let (root, plain) = (DataNode::empty_table(SourceSpan::default()), SheetSettings::default());
    let fields = KnownFields::of_cards(&root);
    Header::of_cards(grid, &plain, &fields, false).or_else(|| {
        let header = tables::header(grid, &plain)?;
        let variety = |place: &usize| {
            let texts = header.body(grid).iter().map(|row| row.text(*place));
            texts
                .filter(|text| text.contains(char::is_alphabetic) && text.chars().count() <= LONGEST_IN_A_LINE)
                .collect::<HashSet<_>>()
                .len()
        };
        let places = || 0..header.columns.len();
        let by_heading =
            places().find(|place| has(NAMES, &column_name(&header.columns[*place].heading)) && variety(place) > 0);
        let given = |text: String| PlacedText { text, span: SourceSpan::default() };
        let place = by_heading.or_else(|| places().rev().max_by_key(variety))?;
        let columns = vec![(given(by_letter(place)), vec![given("name".into())])];
        let header_row = Some(grid.rows[header.row].number);
        Header::of_cards(grid, &SheetSettings { columns, header_row, ..plain }, &fields, false)
    })
}

impl<'a> CardTab<'a> {
    fn new(path: &'a str, grid: Grid, header: Header) -> Self {
        let root = DataNode::empty_table(SourceSpan::default());
        let sorted = rows::sort(&grid, &header, &SheetSettings::default(), &KnownFields::of_cards(&root));
        let cards = sorted
            .iter()
            .zip(header.row + 1..)
            .filter(|((_, verdict), _)| verdict.is_none())
            .map(|(_, place)| place)
            .collect();
        Self { path, grid, header, cards }
    }

    pub fn rows(&self) -> Vec<&Row> {
        self.cards.iter().map(|place| &self.grid.rows[*place]).collect()
    }

    /// Those that are filled.
    pub fn cells(&self, place: usize) -> impl Iterator<Item = &str> {
        self.rows().into_iter().map(move |row| row.text(place)).filter(|text| !text.is_empty())
    }

    /// How many signs it has of being a card list.
    fn likeness(&self) -> usize {
        let headings: Vec<String> = self.header.columns.iter().map(|column| column_name(&column.heading)).collect();
        let has_heading = |words: &str| headings.iter().any(|heading| has(words, heading));
        let has_numbers =
            |place| self.cells(place).next().is_some() && self.cells(place).all(|cell| whole_number(cell).is_some());
        let signs = [
            self.header.columns.iter().any(|column| column.is_guessed && column.fills("name"))
                || has_heading("id name")
                || has_heading(NAMES),
            self.header.place("copies").is_some(),
            self.header.place("text").is_some() || has_heading(PROSE),
            (0..headings.len()).any(has_numbers),
        ];
        signs.into_iter().filter(|is_there| *is_there).count()
    }

    pub fn assign_fields(&mut self, is_free: &dyn Fn(&str) -> bool, remarks: &mut Vec<String>) {
        let (rows, mut assigned) = (self.rows(), Vec::<Option<String>>::new());
        let is_taken = |field: &str, assigned: &[Option<String>]| assigned.iter().flatten().any(|other| other == field);
        for (place, column) in self.header.columns.iter().enumerate() {
            let (heading, cells) = (column_name(&column.heading), self.cells(place).collect::<Vec<_>>());
            let is_open = |field: &str| self.header.place(field).is_none() && !is_taken(field, &assigned);
            let are_counts = || {
                2 * cells.iter().filter(|cell| count_in(cell).is_some()).count() > cells.len()
                    && cells.iter().filter_map(|cell| count_in(cell)).all(|count| (0..=MOST_COPIES).contains(&count))
            };
            let are_ids = || {
                cells.iter().map(|cell| slug(cell, '-')).filter(|id| !id.is_empty()).collect::<HashSet<_>>().len()
                    == rows.len()
            };
            let built_in = match column.fields.first().map_or("", String::as_str) {
                field @ ("id" | "name" | "copies") if is_taken(field, &assigned) => None,
                "id" if !are_ids() => self.header.place("name").is_none().then_some("name"),
                "copies" if !are_counts() => {
                    remarks.push(format!(
                        "The column `{}` is not numbers of copies, so each card has one.",
                        column.heading
                    ));
                    None
                }
                // It may as well hold what is written on each card's other side.
                "back" if cells.len() < rows.len() || 2 * cells.iter().collect::<HashSet<_>>().len() > rows.len() => {
                    None
                }
                field if is_built_in(field) => Some(field),
                _ if has(PROSE, &heading) && cells.iter().any(|cell| cell.contains(char::is_alphabetic)) => {
                    Some("text")
                }
                _ if NUMBERINGS.contains(&heading.as_str()) && is_open("copies") && may_be_counts(&rows, place) => {
                    // A collector's numbers are all different, and counts seldom are.
                    let is_copies =
                        are_counts() && (cells.iter().collect::<HashSet<_>>().len() < cells.len() || cells.len() < 4);
                    let outcome = if is_copies {
                        "is taken for the number of copies"
                    } else {
                        "is not taken for the number of copies"
                    };
                    remarks.push(format!("The column `{}` {outcome}.", column.heading));
                    is_copies.then_some("copies")
                }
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
    pub fn heading(&self, place: usize) -> String {
        let heading = &self.header.columns[place].heading;
        let is_alike = |other: &&Column| same_words(&other.heading, heading);
        if heading.is_empty() || self.header.columns.iter().filter(is_alike).count() > 1 {
            by_letter(place)
        } else {
            heading.clone()
        }
    }
}
