//! The text of every file that was read, so that any value can be traced to its line.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::problem::Problem;
use super::sheets::Dialect;
use super::sheets::paths::is_text_sheet;

/// Some bytes of one source file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) struct SourceSpan {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl SourceSpan {
    pub fn new(file: usize, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start, end: bytes.end }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Source {
    pub name: String,
    pub text: Arc<str>,
    /// How it falls into cells, if it is a sheet.
    pub dialect: Option<Dialect>,
    /// Made when the first problem is found, so that thousands of them do not each read the whole file.
    starts: OnceLock<Starts>,
}

#[derive(Debug, Clone)]
struct Starts {
    lines: Vec<usize>,
    /// In a sheet, where each cell starts, with its row and column.
    cells: Vec<(usize, usize, usize)>,
}

/// Where the bytes of a script or a roll stand in the file that holds it.
pub(crate) struct Placement {
    whole: SourceSpan,
    /// For each byte and for the end, its offset within `whole`; empty if the text stands there as it is.
    offsets: Vec<usize>,
}

impl Placement {
    pub fn span(&self, bytes: Range<usize>) -> SourceSpan {
        let offset = |at: usize| self.offsets.get(at).or(self.offsets.last()).copied().unwrap_or(at);
        let within = |at: usize| (self.whole.start + offset(at)).min(self.whole.end);
        SourceSpan::new(self.whole.file, within(bytes.start)..within(bytes.end))
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Sources(Vec<Source>);

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<Arc<str>>) -> usize {
        self.0.push(Source { name: name.into(), text: text.into(), dialect: None, starts: OnceLock::new() });
        self.0.len() - 1
    }

    pub fn add_sheet(&mut self, name: String, text: Arc<str>, dialect: Dialect) -> usize {
        self.0.push(Source { name, text, dialect: Some(dialect), starts: OnceLock::new() });
        self.0.len() - 1
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|source| source.name == name)
    }

    pub fn get(&self, file: usize) -> &Source {
        &self.0[file]
    }

    pub fn text(&self, span: SourceSpan) -> &str {
        self.0[span.file].text.get(span.start..span.end).unwrap_or("")
    }

    pub fn problem(&self, span: SourceSpan, message: impl Into<String>) -> Problem {
        self.locate(Problem::new(message), span)
    }

    pub fn locate(&self, problem: Problem, span: SourceSpan) -> Problem {
        let source = &self.0[span.file];
        let starts = source.starts.get_or_init(|| Starts {
            lines: [0].into_iter().chain(source.text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
            cells: source.dialect.iter().flat_map(|dialect| dialect.cell_starts(&source.text)).collect(),
        });
        let line = starts.lines.partition_point(|start| *start <= span.start);
        let cell = starts.cells[..starts.cells.partition_point(|(start, ..)| *start <= span.start)].last();
        // A workbook's tab has rows, and no lines.
        let line = cell.filter(|_| !is_text_sheet(&source.name)).map_or(line, |(_, row, _)| *row);
        let mut problem = problem.at_line(&source.name, &source.text, line, span.start..span.end);
        problem.cell =
            cell.map(|(_, row, column)| format!("row {row}, column {}", column_letters(*column).to_uppercase()));
        problem
    }

    /// `file:line`.
    pub fn place(&self, span: SourceSpan) -> String {
        let located = self.problem(span, "");
        format!("{}:{}", located.file, located.line)
    }

    /// `text` is what stands at the span, once any quotes and escapes have been read.
    pub fn placement(&self, whole: SourceSpan, text: &str) -> Placement {
        let (raw, is_toml) = (self.text(whole), self.0[whole.file].dialect.is_none());
        if raw == text {
            return Placement { whole, offsets: Vec::new() };
        }
        let quotes =
            ["\"\"\"\n", "'''\n", "\"\"\"", "'''", "\"", "'"].into_iter().filter(|quote| is_toml || *quote == "\"");
        let opening = quotes.into_iter().find(|quote| raw.starts_with(quote)).unwrap_or("");
        let (mut at, mut offsets) = (opening.len(), Vec::with_capacity(text.len() + 1));
        for wanted in text.chars() {
            // What the file has and the text has not, such as a control character, is passed over.
            while let Some((letter, length)) = next_letter(&raw[at..], opening.starts_with('"'), is_toml) {
                at += length;
                if letter == Some(wanted) {
                    offsets.extend(std::iter::repeat_n(at - length, wanted.len_utf8()));
                    break;
                }
            }
        }
        offsets.push(at);
        Placement { whole, offsets }
    }
}

/// The letter that some raw text starts with, if it stands for one, and how many bytes it takes.
fn next_letter(raw: &str, has_escapes: bool, is_toml: bool) -> Option<(Option<char>, usize)> {
    let mut letters = raw.chars();
    let coded = |digits: usize| {
        let code = raw.get(2..2 + digits).and_then(|code| u32::from_str_radix(code, 16).ok());
        code.map_or((None, 2), |code| (char::from_u32(code), 2 + digits))
    };
    Some(match (letters.next()?, letters.next()) {
        ('"', Some('"')) if has_escapes && !is_toml => (Some('"'), 2),
        ('\\', Some(escaped)) if has_escapes && is_toml => match escaped {
            'x' => coded(2),
            'u' => coded(4),
            'U' => coded(8),
            'n' => (Some('\n'), 2),
            't' => (Some('\t'), 2),
            '"' | '\\' => (Some(escaped), 2),
            // A backslash that ends a line takes the white space after it too.
            _ if escaped.is_whitespace() => (None, raw.len() - raw[1..].trim_start().len()),
            _ => (None, 1 + escaped.len_utf8()),
        },
        (letter, _) => (Some(letter), letter.len_utf8()),
    })
}

/// a, b, ... z, aa, ab, ...
pub(crate) fn column_letters(column: usize) -> String {
    let last = char::from(b'a' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
