//! Puts a script's error into a designer's words, with its file and line and the chain of calls.

use super::api;
use super::declaration::Form;
use super::loose::Script;
use super::rulebook::Rulebook;
use crate::files::Problem;
use crate::language::{Callee, Error, ErrorKind, Site};
use crate::state::{State, Viewer};

/// A runaway chain is cut to its two ends.
const LONGEST_TRACE: usize = 10;

/// `script` is the loose script that was running, if any.
pub(crate) fn explain(book: &Rulebook, state: &State, error: &Error, script: Option<&Script>) -> Problem {
    let sources =
        |site: Site| if site.is_loose { script.map(|script| &*script.sources) } else { Some(&book.game.sources) };
    if let ErrorKind::Unfit(problem) = &error.kind {
        let mut problem = (**problem).clone();
        problem.message.extend(problem.hint.take().map(|hint| format!("; {hint}")));
        return problem;
    }
    let (message, mut hint) = error.kind.words();
    if let ErrorKind::NoFunction { name, .. } = &error.kind {
        hint = hint.or_else(|| how_used(name));
    }
    let mut problem = Problem::new(state.render(&book.game, &message, Viewer::Referee)).kind(error.kind.problem_kind());
    let mut sites = error.site.into_iter().chain(error.trace.iter().filter_map(|(_, site)| *site));
    if let Some((sources, site)) = sites.find_map(|site| Some((sources(site)?, site))) {
        problem = sources.locate(problem, site.span());
    }
    let note = |(passage, called_at): &(Callee, Option<Site>)| {
        let place = called_at
            .and_then(|site| Some(format!(", called at {}", sources(site)?.place(site.span()))))
            .unwrap_or_default();
        match passage {
            Callee::Function(name) => format!("in `{name}`{place}"),
            Callee::Host(what) => format!("in {what}{place}"),
        }
    };
    problem.hint = hint;
    problem.notes = match error.trace.len().checked_sub(LONGEST_TRACE + 1) {
        None => error.trace.iter().map(note).collect(),
        Some(beyond) => {
            let (first, last) = (&error.trace[..LONGEST_TRACE - 2], &error.trace[error.trace.len() - 2..]);
            first
                .iter()
                .map(note)
                .chain([format!("and {} more calls", beyond + 1)])
                .chain(last.iter().map(note))
                .collect()
        }
    };
    problem
}

/// The hint for a host function that is called wrongly.
pub(super) fn how_used(name: &str) -> Option<String> {
    let forms: Vec<String> =
        api::named(name).filter(|own| own.form == Form::Function).map(|own| own.signature()).collect();
    (!forms.is_empty()).then(|| format!("it is used as {}", forms.join(" or ")))
}
