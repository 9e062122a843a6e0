//! What is being typed: a script, a key or a value, whichever kind of file it is in.

use crate::files::{Dialect, KeyType, extension};
use crate::lookup::analysis::Analysis;
use crate::lookup::key_paths::is_script;
use crate::lookup::lines::{Caret, LineMap};
use crate::lookup::script_cursor::function_starts;
use crate::lookup::toml_cursor::{TomlCursor, Writing};

pub(super) enum Typing<'t> {
    Script(HalfScript),
    /// Its type is that of the table.
    Key(HalfEntry<'t>),
    Value(HalfEntry<'t>),
}

/// Up to the cursor, from the start of its function or its snippet.
pub(super) struct HalfScript {
    pub text: String,
    /// Those that it is given.
    pub variables: Vec<String>,
}

pub(super) struct HalfEntry<'t> {
    pub of: KeyType,
    pub typed: &'t str,
    /// A text needs no more quotes here.
    pub is_quoted: bool,
}

impl<'t> Typing<'t> {
    pub fn at(analysis: &Analysis, file: usize, text: &'t str, caret: Caret) -> Option<Self> {
        let (source, before) = (analysis.sources.get(file), &text[..LineMap::of(text).offset(caret)]);
        let place = FilePlace { analysis, file, offset: LineMap::of(&source.text).offset(caret) };
        match source.dialect {
            Some(dialect) => place.in_sheet(dialect, before),
            None if extension(&source.name) == "toml" => place.in_toml(before),
            None => {
                let text = before[function_starts(before).last().unwrap_or(0)..].to_owned();
                Some(Self::Script(HalfScript { text, variables: place.loose_variables() }))
            }
        }
    }
}

/// The cursor, in a file as it was mended and read.
struct FilePlace<'a> {
    analysis: &'a Analysis,
    file: usize,
    offset: usize,
}

impl FilePlace<'_> {
    fn in_toml<'t>(&self, before: &'t str) -> Option<Typing<'t>> {
        let cursor = TomlCursor::after(before);
        let table = self.analysis.root_table(&self.analysis.sources.get(self.file).name);
        let of = self.analysis.type_under(table, &cursor.path()).unwrap_or(KeyType::Any);
        // What a test gives, draws, answers or expects is most often a card.
        let is_card = table == "test_file" && of == KeyType::Any && !cursor.quotes.is_empty();
        let of = if is_card && cursor.writing == Writing::Value { KeyType::Name("card".into()) } else { of };
        let entry = HalfEntry { of, typed: before.get(cursor.start..)?, is_quoted: !cursor.quotes.is_empty() };
        let unescaped = || match cursor.quotes.starts_with('"') {
            true => entry.typed.replace("\\\"", "\"").replace("\\n", "\n"),
            false => entry.typed.to_owned(),
        };
        match cursor.writing {
            Writing::Nothing => None,
            Writing::Value if entry.is_quoted => Some(self.value(unescaped(), entry)),
            Writing::Value => Some(Typing::Value(entry)),
            // The keys of a test's `given` and `expect` are scripts.
            _ if entry.is_quoted && matches!(&entry.of, KeyType::Map { key, .. } if is_script(key)) => {
                Some(Typing::Script(HalfScript { text: unescaped(), variables: self.loose_variables() }))
            }
            Writing::Heading | Writing::Key => Some(Typing::Key(entry)),
        }
    }

    fn in_sheet<'t>(&self, dialect: Dialect, before: &'t str) -> Option<Typing<'t>> {
        let source = self.analysis.sources.get(self.file);
        let sheet = self.analysis.game().sheets.iter().find(|sheet| sheet.sheet == source.name)?;
        // With a letter more, the cell that the cursor is in is the last, even if it is empty so far.
        let (start, row, column) = dialect.cell_starts(&format!("{before}x")).last()?;
        let headings: Vec<_> = dialect.cell_starts(&source.text).take_while(|(_, own, _)| *own <= row).collect();
        let cell_of =
            |start: usize| headings.iter().find(|(own, ..)| *own == start).map(|(_, row, column)| (*row, *column));
        let (table, written) = (sheet.row_table()?, before.get(start..)?.trim_start());
        let typed = written.strip_prefix('"').unwrap_or(written);
        if cell_of(sheet.columns.first()?.span.start)?.0 == row {
            return Some(Typing::Key(HalfEntry { of: KeyType::Table(table.into()), typed, is_quoted: true }));
        }
        let read = sheet.columns.iter().find(|read| cell_of(read.span.start).is_some_and(|(_, own)| own == column))?;
        let of = self.analysis.type_under(table, &read.fields[0].split('.').collect::<Vec<_>>())?;
        let unescaped = if typed == written { typed.to_owned() } else { typed.replace("\"\"", "\"") };
        Some(self.value(unescaped, HalfEntry { of, typed, is_quoted: true }))
    }

    fn value<'t>(&self, text: String, mut entry: HalfEntry<'t>) -> Typing<'t> {
        let mut snippets = self.analysis.game().snippets.iter();
        let snippet = snippets.find(|snippet| {
            snippet.span.file == self.file && (snippet.span.start..=snippet.span.end).contains(&self.offset)
        });
        match snippet {
            Some(snippet) => {
                let text = if snippet.is_template { format!("`{text}") } else { text };
                Typing::Script(HalfScript { text, variables: snippet.variables.clone() })
            }
            None if is_script(&entry.of) => Typing::Script(HalfScript { text, variables: self.loose_variables() }),
            None => {
                if let KeyType::List(item) = entry.of {
                    entry.of = *item;
                }
                Typing::Value(entry)
            }
        }
    }

    fn loose_variables(&self) -> Vec<String> {
        if self.analysis.is_played(self.file) { Vec::new() } else { self.analysis.seat_variables() }
    }
}
