//! Makes a file that does not parse into one that does, so that the rest of it, and of the game, can still be understood.
//! Whatever is kept stays at its line and column.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeTable;

use super::script_cursor::{ScriptCursor, function_starts};
use super::toml_cursor::TomlCursor;
use crate::files::{DataNode, Problem, ProblemKind, Sources, extension};
use crate::language::syntax_error;

/// After so many keys that are given twice, the file is given up.
const MOST_CLASHES: usize = 10;
/// How many lines above a syntax error are suspected too.
const FURTHEST_NOTICE: usize = 3;

#[derive(Clone)]
pub(super) struct Mended {
    pub text: Arc<str>,
    /// What `check` says of the file as it was.
    pub problem: Problem,
    /// The lines, from 1, of the functions or entries that were changed.
    pub lines: Vec<Range<usize>>,
    /// What those said.
    pub doubtful: String,
}

/// A function, a heading or a `key = value`.
struct Clause {
    written: String,
    mended: Option<String>,
}

impl Clause {
    fn text(&self) -> &str {
        self.mended.as_ref().unwrap_or(&self.written)
    }
}

/// `None` if the file needs no mending.
pub(super) fn mend(name: &str, text: &str) -> Option<Mended> {
    let (problem, clauses) = match extension(name).as_str() {
        "rhai" => {
            let problem = syntax_error(name, text).filter(|problem| problem.kind == ProblemKind::Syntax)?;
            (problem, mend_script(text))
        }
        "toml" => (toml_error(name, text)?, mend_toml(text)),
        _ => return None,
    };
    let mut mended = Mended { text: joined(&clauses).into(), problem, lines: Vec::new(), doubtful: String::new() };
    let mut line = 1;
    for clause in clauses {
        if clause.mended.is_some() {
            mended.lines.push(line..line + clause.written.lines().count());
            mended.doubtful += &clause.written;
        }
        line += clause.written.matches('\n').count();
    }
    Some(mended)
}

fn parted(text: &str, starts: impl IntoIterator<Item = usize>) -> Vec<Clause> {
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let starts = starts.into_iter().filter(|start| *start < text.len()).map(line_start);
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| Clause { written: text[pair[0]..pair[1]].to_owned(), mended: None }).collect()
}

fn joined(clauses: &[Clause]) -> String {
    clauses.iter().map(Clause::text).collect()
}

fn blank(text: &str) -> String {
    "\n".repeat(text.matches('\n').count())
}

/// `number` counts from 1.
fn with_line(text: &str, number: usize, change: impl Fn(&str) -> String) -> String {
    let lines = text.split('\n').zip(1..).map(|(line, own)| if own == number { change(line) } else { line.to_owned() });
    lines.collect::<Vec<_>>().join("\n")
}

fn mend_script(text: &str) -> Vec<Clause> {
    let mut clauses = parted(text, function_starts(text));
    for clause in &mut clauses {
        if let Some(error) = syntax_error("", &clause.written) {
            clause.mended = Some(mend_function(&clause.written, error.line));
        }
    }
    // Two that each parse may have one name.
    if syntax_error("", &joined(&clauses)).is_some() {
        let mut headings = std::collections::HashSet::new();
        for clause in &mut clauses {
            let heading = clause.text().split(')').next().unwrap_or_default();
            let name = heading.split('(').next().unwrap_or_default().trim().to_owned();
            if !headings.insert((name, heading.matches(',').count(), heading.ends_with('('))) {
                clause.mended = Some(blank(&clause.written));
            }
        }
    }
    clauses
}

/// The line at fault is finished, or else dropped. Failing that, the function loses its body, or else all.
fn mend_function(written: &str, noticed: usize) -> String {
    let finished = |text: &str, filler: &str| {
        let (words, ending) = text.split_at(text.trim_end().len());
        let words = format!("{words}{filler}");
        format!("{words}{}{ending}", ScriptCursor::after(&words).closers())
    };
    // A line that is left unfinished may be noticed only further down.
    let lines = || (noticed.saturating_sub(FURTHEST_NOTICE).max(2)..=noticed).rev();
    let finishing = lines().flat_map(|number| {
        ["", " unfinished"].map(|filler| with_line(written, number, |line| finished(line, filler) + ";"))
    });
    let losing = lines().map(|number| with_line(written, number, |_| String::new()));
    let bodiless = written.split_once(')').map(|(heading, body)| format!("{heading}) {{}}{}", blank(body)));
    let mut tries = finishing.chain([finished(written, "")]).chain(losing).chain(bodiless);
    tries.find(|text| syntax_error("", text).is_none()).unwrap_or_else(|| blank(written))
}

fn toml_error(name: &str, text: &str) -> Option<Problem> {
    toml_fault(text)?;
    let (mut sources, mut problems) = (Sources::default(), Vec::new());
    let file = sources.add(name, text);
    DataNode::parse(&sources, file, &mut problems);
    problems.into_iter().next()
}

/// Where the first is.
fn toml_fault(text: &str) -> Option<usize> {
    DeTable::parse_recoverable(text).1.iter().map(|error| error.span().map_or(0, |span| span.start)).min()
}

fn mend_toml(text: &str) -> Vec<Clause> {
    let mut clauses = parted(text, TomlCursor::after(text).entries);
    for place in 0..clauses.len() {
        let Some(fault) = toml_fault(clauses[place].text()) else { continue };
        match mend_entry(&clauses[place].written, fault) {
            Some(text) => {
                // The keys under a heading that is half typed are not where they will be.
                for clause in with_its_keys(&mut clauses[place..]) {
                    clause.mended.get_or_insert_with(|| clause.written.clone());
                }
                clauses[place].mended = Some(text);
            }
            None => drop_entry(&mut clauses[place..]),
        }
    }
    for _ in 0..MOST_CLASHES {
        let Some(fault) = toml_fault(&joined(&clauses)) else { return clauses };
        let mut end = 0;
        let holding = clauses.iter().position(|clause| {
            end += clause.text().len();
            fault < end
        });
        drop_entry(&mut clauses[holding.unwrap_or(0)..]);
    }
    vec![Clause { written: text.to_owned(), mended: Some(blank(text)) }]
}

/// Its quotes and brackets are closed, or else it loses the line at fault.
fn mend_entry(written: &str, fault: usize) -> Option<String> {
    let closed = |text: &str| {
        let (words, ending) = text.split_at(text.trim_end().len());
        format!("{words}{}{ending}", TomlCursor::after(words).closers())
    };
    if is_heading(written) {
        let unclosed = |line: &str| line.split([']', '#']).next().unwrap_or_default().to_owned();
        let tries = ["]", "]]"].map(|closer| with_line(written, 1, |line| format!("{}{closer}", unclosed(line))));
        return tries.into_iter().find(|text| toml_fault(text).is_none());
    }
    // A line that is left open may be noticed only on the next.
    let noticed = written[..written.floor_char_boundary(fault)].matches('\n').count() + 1;
    let lines = [noticed, noticed - 1];
    let closing = lines.map(|number| with_line(written, number, |line| closed(line) + ","));
    let losing = lines.map(|number| with_line(written, number, |_| String::new()));
    closing.into_iter().chain([closed(written)]).chain(losing).find(|text| toml_fault(text).is_none())
}

fn is_heading(entry: &str) -> bool {
    entry.trim_start().starts_with('[')
}

/// The first, and if that is a heading, the keys under it.
fn with_its_keys(clauses: &mut [Clause]) -> &mut [Clause] {
    let keys = clauses[1..].iter().take_while(|clause| !is_heading(&clause.written)).count();
    let count = if is_heading(&clauses[0].written) { 1 + keys } else { 1 };
    &mut clauses[..count]
}

/// Drops the first. A heading takes its keys with it, which would otherwise fall to the heading before.
fn drop_entry(clauses: &mut [Clause]) {
    for clause in with_its_keys(clauses) {
        clause.mended = Some(blank(&clause.written));
    }
}
