//! Reads a sheet of cards or pieces into the same tree as those written in TOML.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::columns::{Header, KnownFields, NUMBERINGS, count_in, mapping_hint, may_be_counts};
use super::declared::SheetSettings;
use super::faults::{fault_of, is_in_shape, is_sound};
use super::grid::{Cell, Grid, Row};
use super::rows::{self, NotACard};
use super::slug;
use crate::files::keys::{MOST_COPIES, SOURCES};
use crate::files::reader::{DataReader, is_id};
use crate::files::source::SourceSpan;
use crate::files::tree::{Data, DataNode};

pub(super) struct CardSheet<'a> {
    pub reader: &'a DataReader<'a>,
    pub grid: &'a Grid,
    pub header: Header,
    pub declared: &'a SheetSettings,
    pub fields: &'a KnownFields<'a>,
}

/// The ids that the sheets of one folder have given so far, with how many names have led to each.
pub(super) type Ids = HashMap<String, usize>;

pub(super) struct ReadCards {
    pub cards: IndexMap<String, DataNode>,
    /// By the row's number.
    pub passed_over: Vec<(usize, NotACard)>,
}

impl CardSheet<'_> {
    pub fn read(&mut self, ids: &mut Ids) -> ReadCards {
        let reader = self.reader;
        let rows = match reader.readings.takes_sheets_literally() {
            true => self.header.body(self.grid).iter().map(|row| (row, None)).collect(),
            false => rows::sort(self.grid, &self.header, self.declared, self.fields),
        };
        let card_rows: Vec<&Row> = rows.iter().filter(|(_, verdict)| verdict.is_none()).map(|(row, _)| *row).collect();
        self.header.check_doubles(reader, self.declared, if self.declared.key.is_some() { &["text"] } else { &[] });
        self.header.warn_of_slips(reader, self.declared, self.fields);
        if !reader.readings.takes_sheets_literally() {
            self.drop_misread_columns(&card_rows);
            self.warn_of_unread_counts(&card_rows);
            self.header.find_pictures(&card_rows, self.declared, self.fields);
        }
        let mut read = ReadCards { cards: IndexMap::new(), passed_over: Vec::new() };
        for (row, verdict) in rows {
            match verdict {
                Some(verdict) => {
                    self.warn_of_row(row, verdict);
                    read.passed_over.push((row.number, verdict));
                }
                None => self.add_card(row, &mut read.cards, ids),
            }
        }
        if card_rows.is_empty() {
            let message = format!("this {0} sheet has no {0}s", self.fields.noun());
            reader.warn(self.header.columns[0].span, message, "add rows below its header");
        }
        read
    }

    /// Of those that might have been meant as cards. A sheet's section says that its author has seen how it is read.
    fn warn_of_row(&self, row: &Row, verdict: NotACard) {
        let key = self.header.key().unwrap_or(0);
        let span = row.filled().next().map_or(row.span(0), |(_, cell)| cell.span);
        if verdict == NotACard::Nameless {
            let message = format!("this row has no name, so it is not a {}", self.fields.noun());
            return self.reader.warn(span, message, "name it, or start it with #");
        }
        if verdict == NotACard::OtherHeader {
            let hint = "one sheet has one set of columns: move the rows from here on to a tab or a file of their own";
            return self.reader.complain(
                span,
                "this is a second header, and its columns differ from the first's",
                hint,
            );
        }
        let is_doubtful = match verdict {
            NotACard::Total | NotACard::Heading => true,
            NotACard::Comment => {
                row.filled().count() > 1 && row.text(key).starts_with('#') && !row.text(key).starts_with("# ")
            }
            _ => false,
        };
        if is_doubtful && self.declared.key.is_none() {
            let name = toml::Value::from(row.text(key));
            let hint =
                format!("add a line `[sheets.cards]` to agree, and under it `keep = [{name}]` if this is a card");
            self.reader.warn(span, format!("this row is taken for {}, and not a card", verdict.words()), hint);
        }
    }

    /// A column whose heading is one of Turnwright's, but whose cells are something else, gets one message and not one a row.
    fn drop_misread_columns(&mut self, rows: &[&Row]) {
        let names_in = |section: &str, name: &str| {
            self.fields
                .root
                .get(section)
                .into_iter()
                .flat_map(DataNode::entries)
                .any(|(key, _)| key.eq_ignore_ascii_case(name))
        };
        let has_ids = self.header.place("id").is_some();
        for (place, column) in self.header.columns.iter_mut().enumerate() {
            let cells = || rows.iter().filter_map(|row| row.cells.get(place)).filter(|cell| !cell.is_blank());
            let ([field], Some(_)) = (&column.fields[..], cells().next()) else { continue };
            let misfits = |cell: &&Cell| {
                self.declared.meaning(field, field == "copies", cell).is_none()
                    && (fault_of(cell, field != "copies", true).is_some()
                        || field == "copies" && !matches!(count_in(&cell.text), Some(0..=MOST_COPIES)))
            };
            // An earlier release played such a sheet without the column.
            if let Some(cell) = cells().find(misfits).filter(|_| column.is_guessed && has_ids) {
                let message =
                    format!("the column `{}` is not read as `{field}`, as this cell would not fit", column.heading);
                self.reader.warn(cell.span, message, mapping_hint(self.declared, &column.heading, field));
                column.fields.clear();
                continue;
            }
            let first_call = |text: &'_ str| text.split(['(', ';']).next().unwrap_or(text).trim().to_owned();
            let meant_for = match field.as_str() {
                "effect" if cells().map(|cell| first_call(&cell.text)).all(|call| !names_in("effects", &call)) => {
                    cells().any(|cell| first_call(&cell.text).contains(' ')).then_some("the names of [effects]")
                }
                "zone" if !cells().any(|cell| names_in("zones", &cell.text)) => Some("the zone that a card starts in"),
                "source"
                    if !cells().any(|cell| SOURCES.iter().any(|(word, _)| cell.text.eq_ignore_ascii_case(word))) =>
                {
                    Some("one of published, original and stand-in")
                }
                _ => None,
            };
            let is_explained = self.declared.means.as_ref().is_some_and(|means| means.get(field).is_some());
            if let Some(meant_for) = meant_for.filter(|_| !is_explained) {
                let message =
                    format!("Turnwright reads a column `{field}` as {meant_for}, and this one holds something else");
                let (section, heading) = (self.declared.section(), toml::Value::from(column.heading.as_str()));
                let hint = match field.as_str() {
                    "effect" => mapping_hint(self.declared, &column.heading, "text"),
                    _ => format!(
                        "under {section}, add `ignore = [{heading}]`; or declare a field for it, and name that in `columns`"
                    ),
                };
                self.reader.complain(column.span, message, hint);
                column.fields.clear();
            }
        }
    }

    fn warn_of_unread_counts(&self, rows: &[&Row]) {
        let places = NUMBERINGS.iter().filter_map(|name| self.header.unread_place(name, self.declared));
        for place in places.filter(|_| self.header.place("copies").is_none()) {
            if may_be_counts(rows, place) {
                let column = &self.header.columns[place];
                let message = format!("the column `{}` is not read, so there is one copy of each card", column.heading);
                self.reader.warn(column.span, message, mapping_hint(self.declared, &column.heading, "copies"));
            }
        }
    }

    /// `None` if a cell is faulty: what is left of the row would only be complained of again.
    fn card(&self, row: &Row) -> Option<DataNode> {
        if !is_in_shape(self.reader, self.grid, row, self.header.columns.len()) {
            return None;
        }
        let (mut card, mut is_whole) = (DataNode::empty_table(row.span(0)), true);
        for (column, cell) in self.header.columns.iter().zip(&row.cells) {
            for field in &column.fields {
                let count = || Some(DataNode::new(Data::Number(count_in(&cell.text)?), cell.span));
                let meant = self.declared.meaning(field, self.fields.is_number(field), cell);
                let meant = meant.or_else(|| (field == "copies").then(count)?);
                // A game plays without its pictures, so no fault in their column stops it.
                let is_picture = column.is_guessed && field == "picture";
                if cell.is_blank() && meant.is_none()
                    || meant.as_ref().is_some_and(|node| matches!(node.data, Data::Nothing))
                {
                    card.blanks.push((field.clone(), cell.span));
                } else if meant.is_some()
                    || is_picture
                    || is_sound(self.reader, cell, field == "name" || field == "text")
                {
                    fill(
                        &mut card,
                        field,
                        meant.unwrap_or_else(|| DataNode::new(Data::Loose(cell.text.clone()), cell.span)),
                    );
                } else {
                    is_whole = false;
                }
            }
        }
        is_whole.then_some(card)
    }

    fn add_card(&self, row: &Row, cards: &mut IndexMap<String, DataNode>, ids: &mut Ids) {
        let Some(mut card) = self.card(row) else { return };
        let Some((id, key)) = self.take_id(&mut card, ids) else {
            if card.entries().next().is_some() {
                let hint = format!("give the {} an id, or delete the row", self.fields.noun());
                self.reader.complain(row.span(0), "this row has no id", hint);
            }
            return;
        };
        card.key = key;
        for (field, value) in self.declared.every.iter().flat_map(DataNode::entries) {
            card.table_mut().expect("it is a table").entry(field.to_owned()).or_insert_with(|| value.clone());
        }
        // A piece's starting cells say how many there are.
        let needs_count = card.get("copies").is_none() && self.fields.piece_kind.is_none();
        if let Some(place) = self.header.place("copies").filter(|_| needs_count) {
            let (span, heading) =
                (row.cells.get(place).map_or(key, |cell| cell.span), &self.header.columns[place].heading);
            if self.header.columns[place].is_guessed || self.header.place("id").is_none() {
                let hint = format!(
                    "write how many there are, or add `every = {{ copies = 1 }}` under {}",
                    self.declared.section()
                );
                self.reader.warn(span, format!("this card's `{heading}` is blank, so it has one copy"), hint);
            } else {
                self.reader.complain(
                    span,
                    "this card's `copies` is blank",
                    "write how many there are; 0 leaves the card out",
                );
            }
        }
        if let Some(first) = cards.insert(id.clone(), card) {
            let sources = self.reader.sources;
            let problem = sources.problem(key, format!("the id `{id}` is used twice"));
            let problem = problem.note(format!("first at {}", sources.place(first.key)));
            self.reader.report(
                problem.hint(format!(
                    "give each {0} its own id, and use `copies` for more of one {0}",
                    self.fields.noun()
                )),
            );
        }
    }

    fn take_id(&self, card: &mut DataNode, ids: &mut Ids) -> Option<(String, SourceSpan)> {
        let words = |node: &DataNode| self.reader.word(node).unwrap_or_default();
        if self.header.place("id").is_some() {
            let given = card.take("id")?;
            let (written, span) = (words(&given), given.span);
            let id = if is_id(&written) { written.clone() } else { slug(&written, '-') };
            if id != written {
                card.table_mut()?.entry("name".to_owned()).or_insert(given);
            }
            ids.entry(id.clone()).or_insert(1);
            return Some((id, span));
        }
        let name = card.get("name")?;
        let plain = Some(slug(&words(name), '-')).filter(|id| !id.is_empty()).unwrap_or_else(|| "card".into());
        let mut id = plain.clone();
        while ids.contains_key(&id) {
            let count = ids.get_mut(&plain)?;
            *count += 1;
            id = format!("{plain}-{count}");
        }
        if id != plain && self.declared.key.is_none() {
            let hint =
                "such ids change with the order of the rows: add an `id` column, or a line `[sheets.cards]` to agree";
            self.reader.warn(name.span, format!("an earlier card has the id `{plain}`, so this one is `{id}`"), hint);
        }
        ids.insert(id.clone(), 1);
        Some((id, name.span))
    }
}

/// A field such as `after.attack` is a table within the card. Columns of text follow one another.
fn fill(card: &mut DataNode, field: &str, mut value: DataNode) {
    if let (Some(earlier), Some(later)) = (card.get(field).and_then(DataNode::text), value.text()) {
        value.data = Data::Loose(format!("{earlier}\n{later}"));
    }
    let nested = field.rsplit('.').fold(value, |inner, key| DataNode::holding(key, inner));
    card.merge(nested, "", &mut |_, _, _| {});
}
