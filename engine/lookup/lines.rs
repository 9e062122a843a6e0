//! Lines and columns as editors count them, from 0 and in UTF-16 units, to bytes and back.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Caret {
    pub line: usize,
    pub character: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Selection {
    pub start: Caret,
    pub end: Caret,
}

pub(super) struct LineMap<'t> {
    text: &'t str,
    starts: Vec<usize>,
}

impl<'t> LineMap<'t> {
    pub fn of(text: &'t str) -> Self {
        Self { text, starts: line_starts(text).collect() }
    }

    /// A place past the end of its line, or of the text, counts as that end.
    pub fn offset(&self, caret: Caret) -> usize {
        let Some(&start) = self.starts.get(caret.line) else { return self.text.len() };
        let mut units = 0;
        for (at, letter) in self.text[start..].char_indices() {
            if units >= caret.character || letter == '\n' {
                return start + at;
            }
            units += letter.len_utf16();
        }
        self.text.len()
    }

    pub fn selection(&self, bytes: Range<usize>) -> Selection {
        Selection { start: self.caret(bytes.start), end: self.caret(bytes.end) }
    }

    fn caret(&self, offset: usize) -> Caret {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|start| *start <= offset) - 1;
        Caret { line, character: self.text[self.starts[line]..offset].encode_utf16().count() }
    }
}

pub(super) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1))
}

pub(super) fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Where a word first stands by itself, and not as part of a longer one.
pub(super) fn find_word(text: &str, word: &str) -> Option<usize> {
    let is_whole =
        |at: &usize| !text[..*at].ends_with(is_word_letter) && !text[at + word.len()..].starts_with(is_word_letter);
    text.match_indices(word).map(|(at, _)| at).find(is_whole)
}
