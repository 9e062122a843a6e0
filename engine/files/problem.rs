//! Problems found in content, and how they are shown.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

/// Whether a [`Problem`] stops the game from loading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The game cannot be played until it is mended.
    Error,
    /// Probably a mistake, but the game loads.
    Warning,
}

/// What sort of fault a [`Problem`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProblemKind {
    /// Any that has no kind of its own, as most in TOML files and sheets have not.
    General,
    /// A file is not TOML.
    Toml,
    /// A script is not Rhai.
    Syntax,
    /// A statement stands outside any function.
    OutsideFunction,
    /// No variable of that name is in scope.
    UnknownVariable,
    /// No function has that name.
    UnknownFunction,
    /// Nothing has that property, or a map lacks that key.
    UnknownProperty,
    /// Text names a chart, card, event or the like that does not exist.
    UnknownName,
    /// A name is defined twice, or cannot be used.
    NameTaken,
    /// A function is given too many values, too few, or the wrong sort.
    Arguments,
    /// Something that can only be read is assigned.
    ReadOnly,
    /// A change is made to a copy, and is lost.
    LostChange,
    /// A `switch` or a comparison can never match.
    NeverMatches,
    /// `${...}` stands between double quotes.
    UnfilledText,
    /// Values of unlike types are compared. Play takes that to be false, but `test`, `fuzz` and `run` stop.
    UnlikeComparison,
    /// A value is of the wrong type, or out of bounds.
    WrongValue,
    /// A script has thrown something.
    Thrown,
    /// The engine has refused what a script asked of it.
    Refused,
    /// A limit on size, depth, work or memory is passed.
    Limit,
}

/// One fault: where it is, why, and what to do. Displays with the line and a caret.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Error or warning.
    pub severity: Severity,
    /// What sort of fault it is.
    pub kind: ProblemKind,
    /// The file at fault; empty if there is none.
    pub file: String,
    /// From 1; 0 if the fault is not on one line.
    pub line: usize,
    /// From 1, in characters; 0 if the fault is not on one line.
    pub column: usize,
    /// The column just past what is at fault, within the same line; 0 if the fault is not on one line.
    pub end_column: usize,
    /// In a card sheet, its row and column as a spreadsheet shows them.
    pub cell: Option<String>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// The calls that led here, innermost first, and other places involved.
    pub notes: Vec<String>,
    /// The files are fine, and what was asked of them is not.
    #[serde(skip)]
    pub(crate) is_callers: bool,
    /// It is a warning in play, because an earlier release played such games, and an error to `check`.
    #[serde(skip)]
    pub(crate) fails_check: bool,
    #[serde(skip)]
    excerpt: Option<(String, Range<usize>)>,
}

impl Problem {
    /// An error that is in no file, for a program that reports its own faults as the engine does.
    pub fn new(message: impl Into<String>) -> Self {
        let (file, notes) = Default::default();
        Self {
            severity: Severity::Error,
            kind: ProblemKind::General,
            file,
            line: 0,
            column: 0,
            end_column: 0,
            cell: None,
            message: message.into(),
            hint: None,
            notes,
            is_callers: false,
            fails_check: false,
            excerpt: None,
        }
    }

    /// Names the file at fault.
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file = file.to_string();
        self
    }

    /// Points at some bytes of a file's text.
    pub(crate) fn at(self, file: &str, text: &str, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        self.at_line(file, text, text[..start].matches('\n').count() + 1, bytes)
    }

    /// The same, when the number of the line is known.
    pub(super) fn at_line(self, file: &str, text: &str, line: usize, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(bytes.end.clamp(start, line_end));
        Self {
            line,
            column: text[line_start..start].chars().count() + 1,
            end_column: text[line_start..end].chars().count() + 1,
            excerpt: Some((text[line_start..line_end].to_owned(), start - line_start..end - line_start)),
            ..self.in_file(file)
        }
    }

    pub(crate) fn kind(mut self, kind: ProblemKind) -> Self {
        self.kind = kind;
        self
    }

    pub(crate) fn failing_only_check(self) -> Self {
        Self { fails_check: true, ..self.warning() }
    }

    /// The problem as `check` reports it.
    pub(crate) fn for_check(self) -> Self {
        if self.fails_check { Self { severity: Severity::Error, ..self } } else { self }
    }

    /// Says what to do about it.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Adds a note.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn of_caller(mut self) -> Self {
        self.is_callers = true;
        self
    }

    /// Makes it a warning.
    pub fn warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    pub(crate) fn in_one_line(&self) -> String {
        let place =
            if self.line > 0 { format!(" ({}:{}:{})", self.file, self.line, self.column) } else { String::new() };
        format!("{}{place}{}", self.message, self.hint.as_ref().map_or_else(String::new, |hint| format!(": {hint}")))
    }

    /// The name that was probably meant.
    pub(crate) fn suggestion(&self) -> Option<&str> {
        let [opening, ending] = SUGGESTING;
        self.hint
            .iter()
            .chain([&self.message])
            .find_map(|words| Some(words.split_once(opening)?.1.split_once(ending)?.0))
    }

    /// The line at fault, and which bytes of it.
    pub(crate) fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.excerpt.as_ref().map(|(line, bytes)| (line.as_str(), bytes.clone()))
    }

    /// Whether it is more than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// As it displays, and with a terminal's colours if those are wanted.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let located = self.excerpt.is_some() || self.file.is_empty();
        let title = if located { self.message.clone() } else { format!("{}: {}", self.file, self.message) };
        let title = self.cell.as_ref().map_or(title.clone(), |cell| format!("{title} ({cell})"));
        let mut group = Group::with_title(level.primary_title(title));
        if let Some((line, bytes)) = &self.excerpt {
            let caret = AnnotationKind::Primary.span(bytes.clone());
            group = group.element(Snippet::source(line).line_start(self.line).path(&self.file).annotation(caret));
        }
        group = group.elements(self.notes.iter().map(|note| Level::NOTE.message(note)));
        group = group.elements(self.hint.iter().map(|hint| Level::HELP.message(hint)));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// Everything that went wrong in one operation.
#[derive(Debug, Clone, PartialEq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Each problem, in the order found.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    /// Adds a note to each.
    pub fn note(self, note: &str) -> Self {
        Self(self.0.into_iter().map(|problem| problem.note(note)).collect())
    }

    pub(crate) fn into_vec(self) -> Vec<Problem> {
        self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<Vec<Problem>> for Problems {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems)
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Problems {}

/// The known name that `wrong` is most likely a slip for.
pub(crate) fn nearest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    /// Comparing two names takes time in proportion to the product of their lengths.
    const LONGEST_SLIP: usize = 80;
    let wrong = Some(wrong).filter(|wrong| wrong.len() <= LONGEST_SLIP)?.to_lowercase();
    let scored = known.into_iter().filter_map(|name| {
        let own = name.as_ref();
        let most = (wrong.len().max(own.len()) / 3).max(1);
        let is_within_reach =
            own.len() <= 2 * LONGEST_SLIP && wrong.chars().count().abs_diff(own.chars().count()) <= most;
        let distance = is_within_reach.then(|| strsim::damerau_levenshtein(&wrong, &own.to_lowercase()))?;
        (distance <= most).then_some((distance, name))
    });
    scored.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

const SUGGESTING: [&str; 2] = ["did you mean `", "`?"];

/// The words from which [`Problem::suggestion`] takes the name again.
pub(crate) fn did_you_mean(name: &str) -> String {
    SUGGESTING.join(name)
}

/// A hint for an unknown name: the nearest one, or else those that exist.
pub(crate) fn suggest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    const MOST_LISTED: usize = 20;
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    match nearest(wrong, &known) {
        Some(name) => did_you_mean(name),
        None if known.is_empty() => "there are none to choose from".into(),
        None if known.len() > MOST_LISTED => format!("use one of: {}, ...", known[..MOST_LISTED].join(", ")),
        None => format!("use one of: {}", known.join(", ")),
    }
}
