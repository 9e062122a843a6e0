//! How a sheet's text falls into cells.

use std::collections::BTreeMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use unicode_normalization::UnicodeNormalization;

use crate::files::tree::printable;

/// How far down the header may stand, below titles and notes.
pub(super) const HEADER_ROWS: usize = 20;
const DELIMITERS: [u8; 4] = *b",;\t|";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Dialect {
    delimiter: u8,
    quotes: Quotes,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Quotes {
    /// They wrap a cell, also after a space. Any others are part of the text.
    AsTyped,
    /// They wrap a cell only from its very first byte, and a stray one is dropped.
    Strict,
    Text,
}

pub(crate) struct CsvField {
    pub text: String,
    pub bytes: Range<usize>,
    pub quoting: Quoting,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quoting {
    Sound,
    /// As in `"Charge!" he cried`.
    Stray,
    Unclosed,
}

pub(crate) struct CsvRecord {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub fields: Vec<CsvField>,
}

impl Dialect {
    /// The first under which the text has an `id` heading.
    pub(super) fn with_id(text: &str) -> Option<Self> {
        let has_id = |record: CsvRecord| record.fields.iter().any(|field| field.text.eq_ignore_ascii_case("id"));
        let mut dialects = DELIMITERS.into_iter().map(|delimiter| Self { delimiter, quotes: Quotes::Strict });
        dialects.find(|dialect| dialect.records(text).take(HEADER_ROWS).any(has_id))
    }

    pub(super) fn of(text: &str, is_tab: bool) -> Self {
        let typed = |delimiter| Self { delimiter, quotes: Quotes::AsTyped };
        let stated = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next()).filter(u8::is_ascii);
        let evenest = || DELIMITERS.into_iter().rev().max_by_key(|delimiter| typed(*delimiter).evenness(text));
        let delimiter = Self::with_id(text).map(|dialect| dialect.delimiter).or(is_tab.then_some(b','));
        let dialect = typed(delimiter.or(stated).or_else(evenest).unwrap_or(b','));
        // Many programs that part cells with tabs never wrap them.
        let has_strays =
            || dialect.records(text).flat_map(|record| record.fields).any(|field| field.quoting != Quoting::Sound);
        if dialect.delimiter == b'\t' && has_strays() { Self { quotes: Quotes::Text, ..dialect } } else { dialect }
    }

    /// How many of the first rows have one same number of cells, if that is more than one; then that number.
    fn evenness(self, text: &str) -> Option<(usize, usize)> {
        let mut rows_by_width = BTreeMap::new();
        for record in self.records(text).take(2 * HEADER_ROWS).filter(|record| record.fields.len() > 1) {
            *rows_by_width.entry(record.fields.len()).or_insert(0) += 1;
        }
        rows_by_width.into_iter().map(|(width, rows)| (rows, width)).max()
    }

    pub(super) fn delimiter(self) -> char {
        self.delimiter.into()
    }

    /// Where each cell starts, with its row and column.
    pub fn cell_starts(self, text: &str) -> impl Iterator<Item = (usize, usize, usize)> {
        self.records(text).flat_map(|CsvRecord { number, fields }| {
            fields.into_iter().enumerate().map(move |(column, field)| (field.bytes.start, number, column))
        })
    }

    pub(super) fn records(self, text: &str) -> impl Iterator<Item = CsvRecord> {
        let mut reader = ReaderBuilder::new()
            .delimiter(self.delimiter)
            .terminator(Terminator::Any(b'\n'))
            .quoting(self.quotes != Quotes::Text)
            .build();
        // A spreadsheet does not show a `sep=` line.
        let mut at = if text.starts_with("sep=") { text.find('\n').map_or(text.len(), |end| end + 1) } else { 0 };
        let (mut number, mut output) = (0, vec![0; text.len() + 1]);
        std::iter::from_fn(move || {
            let blank_lines = text[at..].bytes().take_while(|byte| *byte == b'\n').count();
            (at, number) = (at + blank_lines, number + blank_lines + 1);
            let (mut fields, mut has_ended) = (Vec::new(), at == text.len());
            while !has_ended {
                let unspaced = text[at..].trim_start_matches(' ');
                if self.quotes == Quotes::AsTyped && unspaced.starts_with('"') {
                    at = text.len() - unspaced.len();
                }
                let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut output);
                let is_parted = read > 0 && matches!(result, ReadFieldResult::Field { .. });
                let bytes = at..at + read - usize::from(is_parted);
                fields.push(self.field(text, bytes, &String::from_utf8_lossy(&output[..written])));
                (at, has_ended) = (at + read, result != ReadFieldResult::Field { record_end: false });
            }
            (!fields.is_empty()).then_some(CsvRecord { number, fields })
        })
    }

    fn field(self, text: &str, bytes: Range<usize>, unwrapped: &str) -> CsvField {
        let raw = text[bytes.clone()].trim_end();
        let quotes = || raw.matches('"').count();
        let quoting = match (self.quotes, raw.strip_prefix('"')) {
            (Quotes::Text, _) | (_, None) => Quoting::Sound,
            (Quotes::Strict, _) if quotes() % 2 == 1 => Quoting::Unclosed,
            (Quotes::Strict, _) => Quoting::Sound,
            (_, Some(rest)) if rest.replace("\"\"", "").split_once('"').is_some_and(|(_, after)| after.is_empty()) => {
                Quoting::Sound
            }
            _ if raw.contains('\n') || quotes() % 2 == 1 => Quoting::Unclosed,
            _ => Quoting::Stray,
        };
        let text = printable(if quoting == Quoting::Stray { raw } else { unwrapped }).replace('\u{a0}', " ");
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{200b}').to_owned();
        CsvField { text: if self.quotes == Quotes::Strict { text } else { composed(text) }, bytes, quoting }
    }
}

/// With each accent joined to its letter, and a number in full-width digits as an ordinary one.
fn composed(text: String) -> String {
    if text.is_ascii() {
        text
    } else if text.chars().all(|letter| matches!(letter, '０'..='９' | '－' | '＋')) {
        text.nfkc().collect()
    } else {
        text.nfc().collect()
    }
}
