//! Where each part of a script stands in its file.

use rhai::Position;

use crate::files::{Placement, SourceSpan};

/// A span, small enough for every compiled node to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Site {
    file: u32,
    start: u32,
    end: u32,
    /// Within the script's own text, from 1. A caught error tells these.
    pub(super) line: u16,
    pub(super) column: u16,
    /// Its file is one of a loose script's, and not one of the game's.
    pub is_loose: bool,
}

impl Site {
    pub fn of(span: SourceSpan) -> Self {
        Self { file: span.file as u32, start: span.start as u32, end: span.end as u32, ..Self::default() }
    }

    pub fn span(self) -> SourceSpan {
        SourceSpan::new(self.file as usize, self.start as usize..self.end as usize)
    }
}

/// Turns Rhai's lines and columns into sites.
pub(super) struct Locator {
    text: String,
    placement: Placement,
    /// Bytes at the start of `text` that the author did not write.
    added: usize,
    is_loose: bool,
    /// In characters.
    line_starts: Vec<usize>,
    /// Where each character starts; empty if each is one byte.
    character_starts: Vec<usize>,
}

impl Locator {
    pub fn new(text: String, placement: Placement, added: usize, is_loose: bool) -> Self {
        let line_ends = text.chars().enumerate().filter(|(_, letter)| *letter == '\n');
        let line_starts = [0].into_iter().chain(line_ends.map(|(place, _)| place + 1)).collect();
        let character_starts =
            if text.is_ascii() { Vec::new() } else { text.char_indices().map(|(at, _)| at).collect() };
        Self { text, placement, added, is_loose, line_starts, character_starts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn text_from(&self, position: Position) -> &str {
        let (line, column) = (position.line().unwrap_or(1), position.position().unwrap_or(1));
        let character = self.line_starts.get(line - 1).map_or(self.text.len(), |start| start + column - 1);
        let start = match self.character_starts.as_slice() {
            [] => character.min(self.text.len()),
            starts => starts.get(character).copied().unwrap_or(self.text.len()),
        };
        &self.text[start..]
    }

    /// The word that starts there, which is empty if a sign does.
    pub fn site(&self, position: Position) -> Site {
        let (line, column) = (position.line().unwrap_or(1), position.position().unwrap_or(1));
        let rest = self.text_from(position);
        let start = self.text.len() - rest.len();
        let end = start + rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
        let span = self.placement.span(start.saturating_sub(self.added)..end.saturating_sub(self.added));
        Site { line: line as u16, column: column as u16, is_loose: self.is_loose, ..Site::of(span) }
    }
}
