//! The text of every file that was read, so that any value can be traced to its line.

use std::ops::Range;
use std::sync::Arc;

use super::problem::Problem;

/// Some bytes of one source file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(file: usize, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start, end: bytes.end }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Source {
    pub name: String,
    pub text: Arc<str>,
    /// What parts its cells, if it is a card sheet.
    pub delimiter: Option<u8>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Sources(Vec<Source>);

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Arc<str>>) -> usize {
        self.0.push(Source { name: name.into(), text: text.into(), delimiter: None });
        self.0.len() - 1
    }

    pub fn add_sheet(&mut self, name: String, text: Arc<str>, delimiter: u8) -> usize {
        self.0.push(Source { name, text, delimiter: Some(delimiter) });
        self.0.len() - 1
    }

    pub fn get(&self, file: usize) -> &Source {
        &self.0[file]
    }

    pub fn text(&self, span: Span) -> &str {
        self.0[span.file].text.get(span.start..span.end).unwrap_or("")
    }

    pub fn problem(&self, span: Span, message: impl Into<String>) -> Problem {
        self.locate(Problem::new(message), span)
    }

    pub fn locate(&self, problem: Problem, span: Span) -> Problem {
        let source = &self.0[span.file];
        let mut problem = problem.at(&source.name, &source.text, span.start..span.end);
        problem.cell = source
            .delimiter
            .map(|delimiter| cell_name(&source.text.as_bytes()[..span.start.min(source.text.len())], delimiter));
        problem
    }

    /// `file:line`.
    pub fn place(&self, span: Span) -> String {
        let located = self.problem(span, "");
        format!("{}:{}", located.file, located.line)
    }

    /// Where some bytes of a string's value stand in the file, given its quotes and escapes.
    pub fn within_string(&self, string: Span, bytes: Range<usize>) -> Span {
        let raw = self.text(string);
        let is_toml = self.0[string.file].delimiter.is_none();
        let opening =
            ["\"\"\"\n", "'''\n", "\"\"\"", "'''", "\"", "'"].into_iter().filter(|quote| is_toml || *quote == "\"");
        let opening = opening.into_iter().find(|quote| raw.starts_with(quote)).unwrap_or("");
        let escape = opening.starts_with('"').then_some(if is_toml { b'\\' } else { b'"' });
        let raw_offset = |offset: usize| {
            let step =
                |at: usize, _| at + 1 + usize::from(escape.is_some() && raw.as_bytes().get(at).copied() == escape);
            string.start + (0..offset).fold(opening.len(), step).min(raw.len())
        };
        Span::new(string.file, raw_offset(bytes.start)..raw_offset(bytes.end))
    }
}

/// The cell that follows some text, as a spreadsheet numbers it.
fn cell_name(before: &[u8], delimiter: u8) -> String {
    let (mut row, mut column, mut is_quoted, mut previous) = (1, 0, false, b'\n');
    for byte in before.iter().copied() {
        match byte {
            b'"' if is_quoted || [delimiter, b'\n', b'"'].contains(&previous) => is_quoted = !is_quoted,
            b'\n' if !is_quoted => (row, column) = (row + 1, 0),
            _ => column += usize::from(byte == delimiter && !is_quoted),
        }
        previous = byte;
    }
    // A spreadsheet does not show a `sep=` line.
    format!(
        "row {}, column {}",
        row - usize::from(before.starts_with(b"sep=") && row > 1),
        super::column_letters(column).to_uppercase()
    )
}
