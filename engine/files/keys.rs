//! The keys that each kind of table takes, as `keys.toml` lists them.

use std::sync::LazyLock;

use indexmap::IndexMap;

/// Of one card.
pub(crate) const MOST_COPIES: i64 = 1_000;
/// What a `source` may be, and whether that is a stand-in.
pub(crate) const SOURCES: [(&str, bool); 3] = [("published", false), ("original", false), ("stand-in", true)];
/// Who may see a thing, beside the game's teams.
pub(crate) const AUDIENCES: [&str; 5] = ["all", "owner", "others", "nobody", "team"];

/// What may be written under a key.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum KeyType {
    Text,
    Script,
    Formula,
    Flag,
    Any,
    Audience,
    Roll,
    /// Named effects, as in `boost(2, 1); taunt`.
    Calls,
    /// Where a value is, as in `cards.ace.copies`.
    Path,
    /// The name of a new thing of this sort.
    New(String),
    /// The name of a thing of this sort that exists.
    Name(String),
    Words(Vec<String>),
    /// One of the tables in `keys.toml`.
    Table(String),
    List(Box<Self>),
    /// A table whose keys the author chooses.
    Map {
        key: Box<Self>,
        item: Box<Self>,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct KeyEntry {
    pub of: KeyType,
    pub about: String,
}

impl KeyType {
    fn written(text: &str) -> Self {
        let inner = |text| Box::new(Self::written(text));
        let inside = || &text[1..text.len() - 1];
        match text {
            "text" => Self::Text,
            "script" => Self::Script,
            "formula" => Self::Formula,
            "flag" => Self::Flag,
            "any" => Self::Any,
            "audience" => Self::Audience,
            "roll" => Self::Roll,
            "calls" => Self::Calls,
            "path" => Self::Path,
            _ if text.starts_with('[') => Self::List(inner(inside())),
            _ if text.starts_with('{') => {
                let (key, item) = inside().split_once('=').unwrap_or(("text", inside()));
                Self::Map { key: inner(key), item: inner(item) }
            }
            _ if let Some(sort) = text.strip_prefix('+') => Self::New(sort.into()),
            _ if let Some(sort) = text.strip_prefix('@') => Self::Name(sort.into()),
            _ if text.contains('|') => Self::Words(text.split('|').map(String::from).collect()),
            _ => Self::Table(text.into()),
        }
    }
}

static TABLES: LazyLock<IndexMap<String, IndexMap<String, KeyEntry>>> = LazyLock::new(|| {
    let mut tables: IndexMap<String, IndexMap<String, KeyEntry>> = IndexMap::new();
    for (name, table) in include_str!("keys.toml").parse::<toml::Table>().expect("it is valid") {
        let mut entries = IndexMap::new();
        for (key, entry) in table.as_table().into_iter().flatten() {
            if let Some((of, about)) = entry.as_str().and_then(|entry| entry.split_once(": ")) {
                entries.insert(key.clone(), KeyEntry { of: KeyType::written(of), about: about.to_owned() });
            }
            for other in entry.as_array().into_iter().flatten().filter_map(toml::Value::as_str) {
                entries.extend(tables[other].clone());
            }
        }
        tables.insert(name, entries);
    }
    tables
});

pub(crate) fn keys(table: &str) -> Vec<&'static str> {
    TABLES[table].keys().map(String::as_str).collect()
}

pub(crate) fn key_entries(table: &str) -> &'static IndexMap<String, KeyEntry> {
    &TABLES[table]
}

pub(super) fn table_names() -> impl Iterator<Item = &'static String> {
    TABLES.keys()
}
