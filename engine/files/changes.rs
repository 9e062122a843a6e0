//! What each mod and setting has changed, and where one undoes the work of another.

use std::ops::Range;

use super::problem::Problem;
use super::source::{SourceSpan, Sources};
use super::tree::{Data, DataNode};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Verb {
    Add,
    Set,
    /// A rule option's value, which is kept apart from the tree.
    Choose,
    Remove,
    Append,
    Insert,
    Override,
}

#[derive(Debug, Clone)]
pub(crate) struct Amendment {
    /// The mod's id; none for a setting.
    pub by: Option<String>,
    pub verb: Verb,
    pub path: Vec<String>,
    pub span: SourceSpan,
}

/// In the order in which they were made.
#[derive(Debug, Default)]
pub(crate) struct Amendments {
    made: Vec<Amendment>,
    /// The source files of each mod that has been added whole.
    authors: Vec<(String, Range<usize>)>,
    current: Option<CurrentMod>,
}

/// The mod that is being added.
#[derive(Debug)]
struct CurrentMod {
    id: String,
    /// The mods that it names in `requires` or `after`.
    builds_on: Vec<String>,
    /// How many changes earlier mods have made.
    start: usize,
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Add => "adds",
            Self::Set | Self::Choose => "sets",
            Self::Remove => "removes",
            Self::Append => "appends to",
            Self::Insert => "inserts beside",
            Self::Override => "overrides",
        }
    }
}

impl Amendment {
    pub fn author(&self) -> String {
        self.by.as_ref().map_or_else(|| "a setting".into(), |id| format!("the mod `{id}`"))
    }

    pub fn written_path(&self) -> String {
        let is_option = self.verb == Verb::Choose;
        let parts = if is_option { &self.path[1..2] } else { &self.path[..] };
        let written = |part: &String| if part.contains(['.', ' ']) { format!("\"{part}\"") } else { part.clone() };
        parts.iter().map(written).collect::<Vec<_>>().join(".")
    }

    fn is_within<S: AsRef<str>>(&self, path: &[S]) -> bool {
        self.path.len() >= path.len() && self.path.iter().zip(path).all(|(own, other)| own == other.as_ref())
    }
}

impl Amendments {
    pub fn all(&self) -> &[Amendment] {
        &self.made
    }

    /// Those made to the thing at a path, or to any part of it.
    pub fn within<'a>(&'a self, path: &'a [&str]) -> impl Iterator<Item = &'a Amendment> {
        self.made.iter().filter(move |change| change.is_within(path))
    }

    pub(super) fn start_mod(&mut self, id: &str, builds_on: Vec<String>) {
        self.current = Some(CurrentMod { id: id.to_owned(), builds_on, start: self.made.len() });
    }

    pub(super) fn end_mod(&mut self, files: Range<usize>) {
        self.authors.extend(self.current.take().map(|current| (current.id, files)));
    }

    /// Gives a warning for each earlier mod whose work this undoes. `lost` is what it replaces or removes.
    pub(super) fn record(
        &mut self,
        sources: &Sources,
        verb: Verb,
        path: Vec<String>,
        span: SourceSpan,
        lost: Option<&DataNode>,
    ) -> Vec<Problem> {
        let change = Amendment { by: self.current.as_ref().map(|current| current.id.clone()), verb, path, span };
        let warn = |(earlier, at): (&str, SourceSpan)| {
            let message = format!(
                "{} {} `{}`, which undoes a change by the mod `{earlier}`",
                change.author(),
                verb.word(),
                change.written_path()
            );
            let problem =
                sources.problem(span, message).note(format!("`{earlier}` makes its change at {}", sources.place(at)));
            problem
                .hint("the later mod wins: change their order, or leave one out, if that is not what you want")
                .warning()
        };
        let warnings = match self.overlap(sources, &change) {
            Some(warning) => vec![warning],
            None => self.undone(&change, lost).into_iter().map(warn).collect(),
        };
        self.made.push(change);
        warnings
    }

    /// The clashes in which the later mod does not simply win.
    fn overlap(&self, sources: &Sources, change: &Amendment) -> Option<Problem> {
        let CurrentMod { builds_on, start, .. } = self.current.as_ref()?;
        let mut others = self.made[..*start].iter();
        let is_foreign = |earlier: &Amendment| !builds_on.iter().any(|base| earlier.by.as_ref() == Some(base));
        let (earlier, message, hint) = match change.verb {
            Verb::Set => {
                let earlier = others.rfind(|earlier| earlier.verb == Verb::Choose && earlier.path == change.path)?;
                let message =
                    format!("{} sets a default, and the value from {} stands", change.author(), earlier.author());
                (earlier, message, "to replace that value, set the option by its name alone")
            }
            Verb::Add => {
                let earlier = others.find(|earlier| {
                    earlier.verb == Verb::Add
                        && earlier.path.len() < change.path.len()
                        && change.is_within(&earlier.path)
                        && is_foreign(earlier)
                })?;
                let message = format!(
                    "{} and {} both add `{}`, and the two are made one",
                    earlier.author(),
                    change.author(),
                    earlier.written_path()
                );
                (
                    earlier,
                    message,
                    "rename one; or, if this builds on the other mod, name that in `requires` or `after`",
                )
            }
            _ => return None,
        };
        Some(
            sources
                .problem(change.span, message)
                .note(format!("the first is at {}", sources.place(earlier.span)))
                .hint(hint)
                .warning(),
        )
    }

    /// Each such mod, with one place where it made a change.
    fn undone(&self, change: &Amendment, lost: Option<&DataNode>) -> indexmap::IndexMap<&str, SourceSpan> {
        let mut undone = indexmap::IndexMap::new();
        let Some(CurrentMod { builds_on, start, .. }) = &self.current else { return undone };
        let others = &self.made[..*start];
        let mut nodes: Vec<&DataNode> = lost.into_iter().collect();
        while let Some(node) = nodes.pop() {
            if let Some((author, _)) = self.authors.iter().find(|(_, files)| files.contains(&node.span.file)) {
                undone.entry(author.as_str()).or_insert(node.key);
            }
            match &node.data {
                Data::List(items) => nodes.extend(items.iter().rev()),
                Data::Table(table) => nodes.extend(table.values().rev()),
                _ => {}
            }
        }
        // Tuning what another mod has added is what a mod of that mod is for.
        let is_tuned = |earlier: &Amendment| {
            earlier.verb == Verb::Add && change.verb != Verb::Remove && change.is_within(&earlier.path)
        };
        undone.retain(|author, _| {
            !builds_on.iter().any(|base| base == author)
                || !others.iter().any(|earlier| earlier.by.as_deref() == Some(author) && is_tuned(earlier))
        });
        if !matches!(change.verb, Verb::Append | Verb::Insert) {
            // These leave nothing of their own in the tree.
            let traceless = others.iter().filter(|earlier| matches!(earlier.verb, Verb::Remove | Verb::Choose));
            for earlier in traceless.filter(|earlier| earlier.is_within(&change.path)) {
                undone.entry(earlier.by.as_deref().unwrap_or_default()).or_insert(earlier.span);
            }
        }
        undone
    }

    /// The change that took away something on the way to a path. `depth` is how many of its parts are still there.
    pub(super) fn cause_of_absence(&self, path: &[String], depth: usize) -> Option<&Amendment> {
        self.made.iter().rfind(|change| match change.verb {
            Verb::Remove => path.get(..=depth) == Some(&change.path),
            Verb::Set => change.path.len() <= depth && path.starts_with(&change.path),
            _ => false,
        })
    }

    /// Adds to an error that names something removed a note of who removed it.
    pub fn explain(&self, sources: &Sources, problem: Problem) -> Problem {
        let is_named = |name: &String| {
            [format!("`{name}`"), format!("\"{name}\"")].iter().any(|quoted| problem.message.contains(quoted))
        };
        match self.made.iter().rfind(|change| change.verb == Verb::Remove && change.path.last().is_some_and(is_named)) {
            Some(change) if problem.notes.is_empty() && (problem.is_error() || problem.fails_check) => problem.note(
                format!("{} removes `{}`, at {}", change.author(), change.written_path(), sources.place(change.span)),
            ),
            _ => problem,
        }
    }
}
