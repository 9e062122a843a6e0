//! The `[sheets]` section, which says which files and tabs hold what, and how to read them.

use super::grid::Cell;
use crate::files::keys::keys;
use crate::files::reader::{DataReader, DataTable};
use crate::files::source::SourceSpan;
use crate::files::tree::{Data, DataNode};

#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum SheetKind {
    #[default]
    Cards,
    Pieces,
    Map,
    Cells,
    Table,
    Chart,
}

impl SheetKind {
    /// Its rows each have an id or a name, and declared fields.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Cards | Self::Pieces)
    }
}

/// Text, and where it stands.
#[derive(Clone)]
pub(crate) struct PlacedText {
    pub text: String,
    pub span: SourceSpan,
}

/// The default is how a sheet that no section names is read.
#[derive(Default)]
pub(super) struct SheetSettings {
    pub id: String,
    /// Where the section starts, if there is one.
    pub key: Option<SourceSpan>,
    pub files: Vec<PlacedText>,
    pub tabs: Vec<PlacedText>,
    pub holds: SheetKind,
    /// Each heading, and the fields that its cells fill.
    pub columns: Vec<(PlacedText, Vec<PlacedText>)>,
    pub ignored: Vec<PlacedText>,
    pub means: Option<DataNode>,
    pub every: Option<DataNode>,
    pub header_row: Option<usize>,
    pub kept: Vec<PlacedText>,
    /// The kind of its pieces, if it holds any.
    pub kind: Option<String>,
    pub board: Option<PlacedText>,
}

/// A path as the folder has it, however it was typed.
pub(crate) fn plain_path(typed: &str) -> String {
    typed.replace('\\', "/").trim_start_matches("./").trim_end_matches('/').to_owned()
}

pub(crate) fn given(reader: &DataReader, node: Option<&DataNode>) -> Vec<PlacedText> {
    let read = |item: &DataNode| Some(PlacedText { text: reader.word(item)?, span: item.span });
    node.into_iter().flat_map(DataNode::items).filter_map(read).collect()
}

impl SheetSettings {
    pub fn read(reader: &DataReader, id: &str, node: &DataNode, root: &DataNode) -> Self {
        let table = reader.table(node, &keys("sheet"));
        let holds = [
            ("cards", SheetKind::Cards),
            ("pieces", SheetKind::Pieces),
            ("map", SheetKind::Map),
            ("cells", SheetKind::Cells),
            ("table", SheetKind::Table),
            ("chart", SheetKind::Chart),
        ];
        let holds = table.one_of("holds", &holds).unwrap_or_default();
        if !holds.is_list() {
            table.forbid(&["every", "keep"], "it is for a sheet that holds cards or pieces");
        }
        if holds != SheetKind::Pieces {
            table.forbid(&["kind"], "it is for a sheet that holds pieces");
        }
        if holds == SheetKind::Map {
            table.forbid(&["columns", "ignore", "means"], "the board's `legend` says what a map's marks mean");
        } else if holds != SheetKind::Cells {
            table.forbid(&["board"], "it is for a sheet that holds a map or cells");
        }
        let names_in = |section| {
            root.get(section).into_iter().flat_map(DataNode::entries).map(|(name, _)| name).collect::<Vec<_>>()
        };
        if let Some(board) = table.get("board").filter(|board| board.text() != Some("board")) {
            reader.find(board, "board", names_in("boards"));
        }
        if holds == SheetKind::Chart {
            table.forbid(&["columns"], "a chart's columns go by their own headings");
        }
        let column = |(heading, fields): (&str, &DataNode)| {
            (PlacedText { text: heading.to_owned(), span: fields.key }, given(reader, Some(fields)))
        };
        let section = |key| table.get(key).filter(|node| reader.entries(Some(node)).next().is_some()).cloned();
        Self {
            id: id.to_owned(),
            key: Some(node.key),
            files: given(reader, table.get("file")),
            tabs: given(reader, table.get("tab")),
            holds,
            columns: reader.entries(table.get("columns")).map(column).collect(),
            ignored: given(reader, table.get("ignore")),
            means: section("means"),
            every: section("every"),
            header_row: table.formula("header_row", 1..=1_000_000).map(|row| row as usize),
            kept: given(reader, table.get("keep")),
            kind: (holds == SheetKind::Pieces).then(|| read_kind(reader, table, &names_in("pieces"))),
            board: given(reader, table.get("board")).pop(),
        }
    }

    /// Words for a hint: where a line about this sheet goes.
    pub fn section(&self) -> String {
        format!("[sheets.{}]", if self.key.is_some() { &self.id } else { "cards" })
    }

    /// What `means` makes of a cell of this field. Its plain entries are only for `takes_any`.
    pub fn meaning(&self, field: &str, takes_any: bool, cell: &Cell) -> Option<DataNode> {
        let means = self.means.as_ref()?;
        let within = |table: &DataNode| {
            let is_for_cell =
                |(text, meant): &(&str, &DataNode)| meant.table().is_none() && same_words(text, &cell.text);
            table.entries().find(is_for_cell).map(|(_, meant)| meant.data.clone())
        };
        let data = match means.get(field).and_then(within).or_else(|| within(means).filter(|_| takes_any))? {
            Data::Text(text) if text.is_empty() => Data::Nothing,
            other => other,
        };
        Some(DataNode { printed: Some(cell.text.as_str().into()), ..DataNode::new(data, cell.span) })
    }
}

/// A game with one kind of piece need not name it.
fn read_kind(reader: &DataReader, section: DataTable, kinds: &[&str]) -> String {
    let place = match (section.get("kind"), kinds) {
        (None, [_]) => Some(0),
        _ => section.require("kind", "\"unit\"").and_then(|kind| reader.find(kind, "kind of piece", kinds)),
    };
    place.map_or("", |place| kinds[place]).to_owned()
}

/// Whatever their case, spacing and kind of dash.
pub(super) fn same_words(one: &str, other: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let unspaced = text.chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase);
        unspaced.map(|letter| if ['–', '—', '−'].contains(&letter) { '-' } else { letter })
    }
    letters(one).eq(letters(other))
}
