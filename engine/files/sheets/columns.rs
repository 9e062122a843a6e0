//! Finds a card sheet's header, and tells which field each column fills.

use super::declared::{SheetSettings, same_words};
use super::dialect::HEADER_ROWS;
use super::grid::{Grid, Row};
use super::has;
use crate::files::keys::keys;
use crate::files::pictures::is_picture_name;
use crate::files::problem::{did_you_mean, nearest, suggest};
use crate::files::reader::DataReader;
use crate::files::source::{SourceSpan, column_letters};
use crate::files::tree::{Data, DataNode, whole_number};

/// The usual headings for each key, the likeliest first.
const USUAL_HEADINGS: [(&str, &str); 3] = [
    (
        "name",
        "title card_name card_title cardname card nom nome naam navn namn nazwa titel titre título название 名前 名称",
    ),
    ("copies", COUNTS),
    ("text", "rules_text card_text description beschreibung texte texto testo текст"),
];
const USUAL_HEADINGS_OF_PIECES: [(&str, &str); 4] = [
    ("name", "piece unit counter tile"),
    ("owner", "side player seat"),
    ("start", "hex cell square space setup set_up starts start_hex"),
    ("flipped.face", "reduced reverse back"),
];
const COUNTS: &str = "#_of_copies number_of_copies no._of_copies copies_in_deck #_in_deck qty qty. quantity count @count amount \
                      copy duplication anzahl menge quantité qté exemplaires cantidad copias quantità copie aantal antal \
                      количество 枚数 数量";
const PICTURES: &str = "picture image @image art artwork illustration img photo front";
/// These as often number the cards as count them.
pub(super) const NUMBERINGS: [&str; 4] = ["#", "no.", "num", "number"];

/// What a game's cards, or the pieces of a kind, can have, as far as it can be told before the definition is read.
pub(super) struct KnownFields<'a> {
    pub root: &'a DataNode,
    /// The kind, if these are of pieces and not of cards.
    pub piece_kind: Option<&'a str>,
}

#[derive(Clone)]
pub(super) struct Column {
    pub heading: String,
    pub span: SourceSpan,
    /// Empty if the column is not read.
    pub fields: Vec<String>,
    /// It is read because its heading is a usual one, and not because anything says so.
    pub is_guessed: bool,
}

pub(super) struct Header {
    /// Its place among the grid's rows.
    pub row: usize,
    pub columns: Vec<Column>,
}

impl<'a> KnownFields<'a> {
    pub fn of_cards(root: &'a DataNode) -> Self {
        Self { root, piece_kind: None }
    }

    pub fn of(root: &'a DataNode, sheet: &'a SheetSettings) -> Self {
        Self { root, piece_kind: sheet.kind.as_deref() }
    }

    pub fn noun(&self) -> &'static str {
        if self.piece_kind.is_some() { "piece" } else { "card" }
    }

    fn section(&self) -> Option<&DataNode> {
        match self.piece_kind {
            Some(kind) => self.root.get("pieces")?.get(kind)?.get("fields"),
            None => self.root.get("card_fields"),
        }
    }

    pub fn own(&self) -> impl Iterator<Item = (&str, &DataNode)> {
        self.section().into_iter().flat_map(DataNode::entries)
    }

    pub fn names(&self) -> Vec<&str> {
        let mut names = match self.piece_kind {
            Some(_) => [vec!["id"], keys("design")].concat(),
            None => [vec!["id", "played", "while_in"], keys("face")].concat(),
        };
        names.retain(|name| !keys("standing").contains(name));
        names.into_iter().chain(self.own().map(|(name, _)| name)).collect()
    }

    /// Those that a column is read as for its heading alone. A sheet may have had a `picture` column for other ends.
    fn headed_names(&self) -> Vec<&str> {
        self.names().into_iter().filter(|name| *name != "picture" || self.has_own("picture")).collect()
    }

    fn has_own(&self, field: &str) -> bool {
        self.own().any(|(name, _)| name == field)
    }

    /// Whether a name is a path into a table, as `after.attack` is.
    fn is_nested(&self, name: &str) -> bool {
        let table = name.split_once('.').map(|(table, _)| table);
        matches!(table, Some("before" | "after")) || table == Some("flipped") && self.piece_kind.is_some()
    }

    pub fn is_number(&self, name: &str) -> bool {
        let Some(field) = self.section().and_then(|fields| fields.get(name)) else {
            return name == "copies";
        };
        match (field.get("type"), field.get("default")) {
            (Some(kind), _) => kind.text() == Some("number"),
            (None, Some(default)) => matches!(default.data, Data::Number(_)),
            (None, None) => field.get("one_of").is_none(),
        }
    }

    /// Those that every card must give.
    pub fn required(&self) -> impl Iterator<Item = &str> {
        let has_way_out = |field: &DataNode| {
            ["default", "optional", "only_for"].iter().any(|key| field.get(key).is_some())
                || matches!(field.get("type").and_then(DataNode::text), Some("script" | "cost" | "resources"))
        };
        self.own().filter(move |(_, field)| !has_way_out(field)).map(|(name, _)| name)
    }
}

pub(super) fn column_name(heading: &str) -> String {
    heading.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_")
}

/// How a section can name a column whose heading is blank, or stands twice.
pub(super) fn by_letter(column: usize) -> String {
    format!("column {}", column_letters(column).to_uppercase())
}

impl Column {
    fn is_named(&self, place: usize, name: &str) -> bool {
        !self.heading.is_empty() && same_words(name, &self.heading) || same_words(name, &by_letter(place))
    }

    pub fn fills(&self, field: &str) -> bool {
        self.fields.iter().any(|own| own == field)
    }

    pub fn is_ignored(&self, place: usize, declared: &SheetSettings) -> bool {
        declared.ignored.iter().any(|name| self.is_named(place, &name.text))
    }
}

impl Header {
    /// `by_heading` gives the field of a column of which the section says nothing.
    pub fn at(grid: &Grid, row: usize, declared: &SheetSettings, by_heading: impl Fn(&str) -> Option<String>) -> Self {
        let mut columns = Vec::new();
        for (place, cell) in grid.rows[row].cells.iter().enumerate() {
            let heading = if cell.is_covered { String::new() } else { cell.text.clone() };
            let mut column = Column { heading, span: cell.span, fields: Vec::new(), is_guessed: false };
            match declared.columns.iter().find(|(name, _)| column.is_named(place, &name.text)) {
                Some((_, fields)) => column.fields.extend(fields.iter().map(|field| field.text.clone())),
                None if column.is_ignored(place, declared) => {}
                None => column.fields.extend(by_heading(&column.heading)),
            }
            columns.push(column);
        }
        Self { row, columns }
    }

    /// The places of the rows that may be the header.
    pub fn candidates(grid: &Grid, declared: &SheetSettings) -> Vec<usize> {
        match declared.header_row {
            Some(number) => grid.rows.iter().position(|row| row.number == number).into_iter().collect(),
            None => (0..grid.rows.len().min(HEADER_ROWS)).collect(),
        }
    }

    /// The row that names the most fields, an id or a name among them.
    pub fn of_cards(grid: &Grid, declared: &SheetSettings, fields: &KnownFields, is_literal: bool) -> Option<Self> {
        let known = fields.headed_names();
        let by_heading = |heading: &str| {
            let name = column_name(heading);
            let key = known.iter().find(|key| key.to_lowercase() == name.replace('-', "_"));
            match key {
                Some(&"flipped") if fields.piece_kind.is_some() => Some("flipped.face".to_owned()),
                _ => key.map(|key| (*key).to_owned()).or(fields.is_nested(&name).then_some(name)),
            }
        };
        let mut headers =
            Self::candidates(grid, declared).into_iter().map(|row| Self::at(grid, row, declared, by_heading));
        if is_literal {
            return headers.find(|header| header.place("id").is_some());
        }
        let headers = headers.map(|header| header.with_usual_headings(declared));
        // Where headings are merged over two rows, the upper only groups the columns.
        let is_lowest = |header: &Self, key: usize| {
            declared.header_row.is_some()
                || header.body(grid).first().is_none_or(|next| next.span(key) != header.columns[key].span)
        };
        let headers: Vec<Self> =
            headers.filter(|header| header.key().is_some_and(|key| is_lowest(header, key))).collect();
        let fullest = headers.iter().rev().max_by_key(|header| header.width_read())?;
        // A fuller header further down starts a second list, and does not undo the first.
        let has_cards_between =
            |header: &Self| header.key() == fullest.key() && header.width_read() > 1 && header.row + 1 < fullest.row;
        let row = headers.iter().find(|header| has_cards_between(header)).unwrap_or(fullest).row;
        headers.into_iter().find(|header| header.row == row)
    }

    pub fn width_read(&self) -> usize {
        self.columns.iter().filter(|column| !column.fields.is_empty()).count()
    }

    fn with_usual_headings(mut self, declared: &SheetSettings) -> Self {
        // Beside a column such as `after.hit.priority`, the column `after.hit` is that hook's script.
        let fields: Vec<String> = self.columns.iter().flat_map(|column| column.fields.clone()).collect();
        for field in self.columns.iter_mut().flat_map(|column| &mut column.fields).filter(|field| field.contains('.')) {
            if fields.iter().any(|other| other.strip_prefix(field.as_str()).is_some_and(|rest| rest.starts_with('.'))) {
                *field += ".run";
            }
        }
        let of_pieces = USUAL_HEADINGS_OF_PIECES.into_iter().filter(|_| declared.kind.is_some());
        for (key, headings) in USUAL_HEADINGS.into_iter().chain(of_pieces) {
            // Beside an id, a `Card` column is as likely a picture or a number.
            let headings = headings.split(' ').filter(|heading| *heading != "card" || self.place("id").is_none());
            let found = headings.filter_map(|heading| self.unread_place(heading, declared)).next();
            if let (Some(place), None) = (found, self.place(key)) {
                (self.columns[place].fields, self.columns[place].is_guessed) = (vec![key.to_owned()], true);
            }
        }
        self
    }

    /// Reads as the pictures a column that is called so, or else the likeliest that names some.
    pub fn find_pictures(&mut self, rows: &[&Row], declared: &SheetSettings, fields: &KnownFields) {
        let names_some = |place: &usize| rows.iter().any(|row| is_picture_name(row.text(*place)));
        let is_unread = |place: &usize| {
            let (column, heading) = (&self.columns[*place], self.columns[*place].heading.to_lowercase());
            let is_for_backs = ["back", "flip", "reverse"].iter().any(|word| heading.contains(word));
            column.fields.is_empty() && !column.is_ignored(*place, declared) && !is_for_backs
        };
        let usual = PICTURES.split(' ').filter_map(|heading| self.unread_place(heading, declared));
        let likely = usual.chain((0..self.columns.len()).filter(is_unread)).find(names_some);
        let found = likely.or(self.unread_place("picture", declared));
        if let Some(place) = found.filter(|_| self.place("picture").is_none() && !fields.has_own("picture")) {
            (self.columns[place].fields, self.columns[place].is_guessed) = (vec!["picture".to_owned()], true);
        }
    }

    /// The column with such a heading, unless it is read or is to be ignored.
    pub fn unread_place(&self, heading: &str, declared: &SheetSettings) -> Option<usize> {
        self.columns.iter().enumerate().position(|(place, column)| {
            column.fields.is_empty()
                && column_name(&column.heading).replace('-', "_") == heading
                && !column.is_ignored(place, declared)
        })
    }

    pub fn place(&self, field: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.fills(field))
    }

    /// The column that tells one card from another.
    pub fn key(&self) -> Option<usize> {
        self.place("id").or(self.place("name"))
    }

    pub fn body<'g>(&self, grid: &'g Grid) -> &'g [Row] {
        &grid.rows[self.row + 1..]
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.columns.iter().enumerate().any(|(place, column)| column.is_named(place, name))
    }

    /// Refuses two columns for one field. Only those of `joined` can be put together.
    pub fn check_doubles(&self, reader: &DataReader, declared: &SheetSettings, joined: &[&str]) {
        let mut filled = std::collections::HashSet::new();
        for (place, column) in self.columns.iter().enumerate() {
            for field in
                column.fields.iter().filter(|field| !filled.insert(*field) && !joined.contains(&field.as_str()))
            {
                let hint =
                    format!("rename one, or add `ignore = [\"{}\"]` under {}", by_letter(place), declared.section());
                reader.complain(column.span, format!("there are two `{field}` columns"), hint);
            }
        }
    }

    pub fn warn_of_slips(&self, reader: &DataReader, declared: &SheetSettings, fields: &KnownFields) {
        let unfilled: Vec<&str> =
            fields.headed_names().into_iter().filter(|field| self.place(field).is_none()).collect();
        for (place, column) in self.columns.iter().enumerate() {
            let name = column_name(&column.heading);
            if !column.fields.is_empty() || name.is_empty() || column.is_ignored(place, declared) {
                continue;
            }
            if let Some(meant) = nearest(&name, &unfilled) {
                reader.warn(column.span, format!("the column `{name}` is ignored"), did_you_mean(meant));
            } else if let Some(read) = self.place("copies").filter(|_| has(COUNTS, &name)) {
                let read = &self.columns[read];
                if read.is_guessed {
                    let message =
                        format!("the copies are read from `{}`, and not from `{}`", read.heading, column.heading);
                    reader.warn(column.span, message, mapping_hint(declared, &column.heading, "copies"));
                }
            }
        }
    }
}

/// A number of copies: `3`, `x3` or `3x`.
pub(super) fn count_in(text: &str) -> Option<i64> {
    whole_number(text.trim_matches(['x', 'X', '×']))
}

/// Whether a column is all numbers, and they are not the cards' numbers in order.
pub(super) fn may_be_counts(rows: &[&Row], place: usize) -> bool {
    let Some(numbers) = rows.iter().map(|row| count_in(row.text(place))).collect::<Option<Vec<i64>>>() else {
        return false;
    };
    let rises = numbers.windows(2).all(|pair| pair[0] < pair[1]);
    !(rises && (numbers.len() > 3 || numbers.first().is_none_or(|first| *first == 1)))
}

/// How to have a column read as a field, or else be left alone.
pub(super) fn mapping_hint(declared: &SheetSettings, heading: &str, field: &str) -> String {
    let (section, heading) = (declared.section(), toml::Value::from(heading));
    format!("under {section}, add `columns = {{ {heading} = \"{field}\" }}` to read it so, or `ignore = [{heading}]`")
}

/// Each field that a card sheet's section names must exist.
pub(super) fn check_fields(reader: &DataReader, declared: &SheetSettings, fields: &KnownFields) {
    let known = fields.names();
    let mapped = declared.columns.iter().flat_map(|(_, fields)| fields).map(|field| (field.text.as_str(), field.span));
    let meant = declared.means.iter().flat_map(DataNode::entries).filter(|(_, node)| node.table().is_some());
    for (field, span) in mapped.chain(meant.map(|(field, node)| (field, node.key))) {
        if !known.contains(&field) && !fields.is_nested(field) {
            let section = fields.piece_kind.map_or("card_fields".into(), |kind| format!("pieces.{kind}.fields"));
            let hint = format!("declare it under [{section}], or {}", suggest(field, &known));
            reader.complain(span, format!("there is no {} field `{field}`", fields.noun()), hint);
        }
    }
}
