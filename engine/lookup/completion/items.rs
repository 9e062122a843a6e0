//! The entries of a list of completions.

use crate::lookup::analysis::Analysis;
use crate::lookup::lines::is_word_letter;
use crate::lookup::things::Sort;

/// More cards than this are listed without their texts.
const MOST_DESCRIBED: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::lookup) enum SuggestionKind {
    Function,
    Property,
    Variable,
    Key,
    Name,
    Keyword,
}

pub(in crate::lookup) struct Suggestion {
    pub label: String,
    pub kind: SuggestionKind,
    /// One line of plain text.
    pub detail: String,
    /// In Markdown.
    pub about: String,
    /// It is a text, and no quote has been typed yet.
    pub needs_quotes: bool,
}

#[derive(Default)]
pub(in crate::lookup) struct Completions {
    /// How many bytes before the cursor each takes the place of.
    pub typed: usize,
    /// The likeliest first.
    pub items: Vec<Suggestion>,
    /// The cursor is between quotes, or in a sheet's cell.
    pub is_in_text: bool,
}

impl Suggestion {
    pub(super) fn new(label: impl Into<String>, kind: SuggestionKind, detail: impl Into<String>) -> Self {
        Self { label: label.into(), kind, detail: detail.into(), about: String::new(), needs_quotes: false }
    }
}

impl Completions {
    pub(super) fn of(typed: &str, mut items: Vec<Suggestion>) -> Self {
        let mut seen = std::collections::HashSet::new();
        items.retain(|item| seen.insert((item.label.clone(), item.needs_quotes)));
        Self { typed: typed.len(), items, is_in_text: false }
    }

    pub(super) fn in_text(self, is_in_text: bool) -> Self {
        Self { is_in_text, ..self }
    }
}

pub(super) fn words<S: Into<String>>(words: impl IntoIterator<Item = S>, kind: SuggestionKind) -> Vec<Suggestion> {
    words.into_iter().map(|word| Suggestion::new(word, kind, "")).collect()
}

pub(super) fn last_word(text: &str) -> &str {
    text.rsplit(|letter| !is_word_letter(letter)).next().unwrap_or_default()
}

/// As their own boards call them.
pub(super) fn cells(analysis: &Analysis) -> Vec<Suggestion> {
    let boards = &analysis.game().boards;
    boards
        .handles()
        .map(|cell| Suggestion::new(boards.short_name(cell), SuggestionKind::Name, &boards.of(cell).label))
        .collect()
}

pub(super) fn quoted(mut items: Vec<Suggestion>) -> Vec<Suggestion> {
    items.iter_mut().for_each(|item| item.needs_quotes = true);
    items
}

pub(super) fn names(analysis: &Analysis, sort: Sort) -> Vec<Suggestion> {
    let names = analysis.names(sort);
    let is_described = sort == Sort::Card && names.len() <= MOST_DESCRIBED;
    let item = |name: String| {
        let about = is_described.then(|| analysis.describe_named(sort, &name)).flatten().unwrap_or_default();
        Suggestion { about, ..Suggestion::new(name, SuggestionKind::Name, sort.noun()) }
    };
    names.into_iter().map(item).collect()
}
