//! The card list: its typed fields, and one entry for each different card.

pub(super) mod read;

use indexmap::IndexMap;
use smol_str::SmolStr;

use super::effects::EffectUse;
use super::fields::{Fields, Filled, sentences};
use super::look::PictureName;
use crate::files::{Code, DataTable, SOURCES, SourceSpan};

pub(crate) const MOST_CARDS: usize = 20_000;

/// A field that holds Rhai, which rules call like a function of the card.
#[derive(Debug)]
pub(crate) struct ScriptField {
    pub params: Vec<String>,
    pub default: Option<Code>,
    pub key: SourceSpan,
}

#[derive(Debug)]
pub(crate) struct CardKind {
    pub id: SmolStr,
    pub name: String,
    /// In plain words, with its numbers filled in; and as it is written, with its marks.
    pub text: String,
    pub written_text: String,
    /// The one that its own row names.
    pub picture: Option<PictureName>,
    /// What those who cannot see its face call it.
    pub back: SmolStr,
    pub copies: usize,
    /// The kind of zone that its copies start in.
    pub zone: Option<usize>,
    pub stand_in: bool,
    pub fields: Filled,
    pub scripts: Vec<Option<Code>>,
    pub effects: Vec<EffectUse>,
    pub origin: SourceSpan,
    /// Where each key that the card gives stands.
    pub origins: Vec<(String, SourceSpan)>,
}

#[derive(Debug, Default)]
pub(crate) struct Cards {
    pub fields: Fields,
    pub scripts: IndexMap<String, ScriptField>,
    pub kinds: IndexMap<SmolStr, CardKind>,
}

pub(super) fn read_stand_in(table: DataTable) -> Option<bool> {
    table.one_of("source", &SOURCES)
}

impl ScriptField {
    fn variables(&self) -> Vec<&str> {
        ["card"].into_iter().chain(self.params.iter().map(String::as_str)).collect()
    }
}

impl Cards {
    /// A card's fields and text, on one line.
    pub fn describe(&self, kind: &CardKind) -> String {
        sentences([&self.summary(kind), &kind.text.replace('\n', " ")])
    }

    /// The fields that a card's face shows, in a few words.
    pub fn summary(&self, kind: &CardKind) -> String {
        kind.fields.summary(&self.fields)
    }
}
