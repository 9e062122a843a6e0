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
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Sources(Vec<Source>);

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Arc<str>>) -> usize {
        self.0.push(Source { name: name.into(), text: text.into() });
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
        problem.at(&source.name, &source.text, span.start..span.end)
    }

    /// `file:line`.
    pub fn place(&self, span: Span) -> String {
        let located = self.problem(span, "");
        format!("{}:{}", located.file, located.line)
    }

    /// Where some bytes of a string's value stand in the file, given its quotes and escapes.
    pub fn within_string(&self, string: Span, bytes: Range<usize>) -> Span {
        let raw = self.text(string);
        let is_toml = !self.0[string.file].name.to_lowercase().ends_with("sv");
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
