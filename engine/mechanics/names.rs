//! The names that scripts give as text, found without comparing letters.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::play::{Fallible, Fault};
use crate::files::suggest;
use crate::value::{Text, Value};

/// What a name is the name of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameKind {
    Phase,
    Card,
    Cell,
    Link,
    CellField,
    /// The kinds of piece, and then their designs.
    PieceKind,
    Chart,
    Event,
    Effect,
    Verb,
    Layer,
    Region,
    Feature,
    Team,
    /// A value, zone, field or link, of any holder.
    Property,
}

/// The names of one kind, in the order of what they name.
#[derive(Debug)]
pub(crate) struct Names {
    kind: NameKind,
    spelled: FxHashMap<SmolStr, usize>,
    texts: Vec<Text>,
    /// By the number of a word, its place here.
    by_word: Vec<Option<u32>>,
}

impl NameKind {
    pub const ALL: [Self; 15] = [
        Self::Phase,
        Self::Card,
        Self::Cell,
        Self::Link,
        Self::CellField,
        Self::PieceKind,
        Self::Chart,
        Self::Event,
        Self::Effect,
        Self::Verb,
        Self::Layer,
        Self::Region,
        Self::Feature,
        Self::Team,
        Self::Property,
    ];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Phase => "phase",
            Self::Card => "card",
            Self::Cell => "cell",
            Self::Link => "link",
            Self::CellField => "cell field",
            Self::PieceKind => "kind of piece",
            Self::Chart => "chart",
            Self::Event => "event",
            Self::Effect => "effect",
            Self::Verb => "verb",
            Self::Layer => "layer",
            Self::Region => "region",
            Self::Feature => "feature of an edge",
            Self::Team => "team",
            Self::Property => "value or field",
        }
    }
}

impl Names {
    pub(super) fn new(kind: NameKind, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut all = Self { kind, spelled: FxHashMap::default(), texts: Vec::new(), by_word: Vec::new() };
        for (place, name) in names.into_iter().enumerate() {
            let text = Text::lasting(name.as_ref());
            if let Some(word) = text.as_word() {
                all.by_word.resize(all.by_word.len().max(word.number() + 1), None);
                all.by_word[word.number()].get_or_insert(place as u32);
            }
            all.spelled.entry(text.to_name()).or_insert(place);
            all.texts.push(text);
        }
        all
    }

    #[inline(always)]
    pub fn place_of(&self, name: &Value) -> Option<usize> {
        if let Value::Word(word) = name
            && let Some(Some(place)) = self.by_word.get(word.number())
        {
            return Some(*place as usize);
        }
        self.place_of_spelled(name.as_str()?)
    }

    #[inline(never)]
    pub fn place_of_spelled(&self, name: &str) -> Option<usize> {
        self.spelled.get(name).copied()
    }

    /// The place of a name, or an error that suggests the nearest.
    #[inline(always)]
    pub fn find(&self, name: &Value) -> Fallible<usize> {
        self.place_of(name).ok_or_else(|| self.unknown(name.as_str().unwrap_or_default()))
    }

    #[cold]
    fn unknown(&self, name: &str) -> Fault {
        let nearest = suggest(name, self.iter());
        match self.kind {
            _ if name.contains(char::is_control) => {
                "a thing written as `${...}` is for people to read, and is no name: write `id_of(...)`".into()
            }
            NameKind::Verb => format!("`{name}` is not among the `verbs` under [game]: {nearest}").into(),
            kind => format!("there is no {} `{name}`: {nearest}", kind.noun()).into(),
        }
    }

    #[inline]
    pub fn text(&self, place: usize) -> Text {
        self.texts[place].clone()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.texts.iter().map(Text::as_str)
    }
}
