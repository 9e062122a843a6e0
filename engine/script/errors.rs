//! Puts Rhai's errors into a designer's words, with the true file and line and the chain of calls.

use rhai::{EvalAltResult, ParseErrorType, Position};

use super::host::SNIPPET;
use super::runtime::{Runtime, Script};

use crate::definition::Problem;
use crate::state::Viewer;

/// A runaway chain is cut to its two ends.
const LONGEST_TRACE: usize = 10;

pub(super) fn explain_syntax(error: &ParseErrorType) -> (String, &'static str) {
    match error {
        ParseErrorType::VariableUndefined(name) => (
            format!("there is no variable `{name}`"),
            "check its spelling, or declare it with `let`; a function sees only its parameters, `game`, `seats`, `options` and `constants`",
        ),
        ParseErrorType::UnknownOperator(sign) | ParseErrorType::Reserved(sign) if sign == "++" || sign == "--" => {
            (format!("Rhai has no `{sign}`"), "write `+= 1` or `-= 1`")
        }
        ParseErrorType::Reserved(word) => (format!("`{word}` is a reserved word in Rhai"), "choose another name"),
        ParseErrorType::ModuleUndefined(_) => {
            ("`::` is only for `base::`, which calls an overridden function".into(), "list the function in `overrides`")
        }
        other => (
            format!("this is not valid Rhai: {other}"),
            "look here and just before for a missing `;`, bracket or quote",
        ),
    }
}

impl Runtime {
    /// `script` is the loose script that was running, if any.
    pub fn explain(&self, mut error: &EvalAltResult, script: Option<&Script>) -> Problem {
        let game = &self.host.game;
        let locate = |problem: Problem, position: Position| match (position.line(), script) {
            (Some(line), Some(script)) if line > self.program.lines => {
                Some(script.locate(problem, line - self.program.lines - 1, position))
            }
            _ => self.program.span(game, position).map(|span| game.sources.locate(problem, span)),
        };
        let (mut trace, mut nearest) = (Vec::new(), None);
        loop {
            let (what, inner, position) = match error {
                EvalAltResult::ErrorInFunctionCall(name, _, inner, position) => {
                    let snippet =
                        name.strip_prefix(SNIPPET).and_then(|index| game.snippets.get(index.parse::<usize>().ok()?));
                    nearest = snippet.map(|snippet| game.sources.problem(snippet.span, "")).or(nearest);
                    ((snippet.is_none() && !name.starts_with("anon$")).then(|| format!("`{name}`")), inner, *position)
                }
                EvalAltResult::ErrorInModule(what, inner, position) => (Some(what.clone()), inner, *position),
                _ => break,
            };
            let caller = locate(Problem::new(""), position);
            let place = caller
                .as_ref()
                .map_or_else(String::new, |caller| format!(", called at {}:{}", caller.file, caller.line));
            trace.extend(what.map(|what| format!("in {what}{place}")));
            let is_snippet = matches!(error, EvalAltResult::ErrorInFunctionCall(name, ..) if name.starts_with(SNIPPET));
            nearest = if is_snippet { nearest } else { caller.or(nearest) };
            error = inner;
        }
        let (message, hint) = self.describe(error);
        let mut problem = locate(Problem::new(""), error.position()).or(nearest).unwrap_or_else(|| Problem::new(""));
        trace.reverse();
        if trace.len() > LONGEST_TRACE {
            trace.splice(
                LONGEST_TRACE - 2..trace.len() - 2,
                [format!("and {} more calls", trace.len() - LONGEST_TRACE)],
            );
        }
        (problem.message, problem.hint, problem.notes) = (message, hint, trace);
        problem
    }

    fn describe(&self, error: &EvalAltResult) -> (String, Option<String>) {
        let hinted = |message: String, hint: &str| (message, Some(hint.to_owned()));
        match error {
            EvalAltResult::ErrorRuntime(thrown, _) => {
                (self.host.world.borrow().state.render(&self.host.game, &thrown.to_string(), Viewer::Referee), None)
            }
            EvalAltResult::ErrorTerminated(..) => {
                (self.host.meter.objection().unwrap_or("this script was stopped").into(), None)
            }
            EvalAltResult::ErrorStackOverflow(_) => hinted(
                "functions call one another too deeply".into(),
                "look for a function that calls itself without end",
            ),
            EvalAltResult::ErrorVariableNotFound(name, _) => (
                format!("there is no variable `{name}`"),
                Some(format!("to pass a function, write |thing| {name}(thing)")),
            ),
            EvalAltResult::ErrorFunctionNotFound(call, _) if call == "len (zone)" => {
                hinted("a zone has no `len()`".into(), "write `.count`")
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let (name, given) = call.split_once(" (").unwrap_or((call, ")"));
                let given =
                    given.strip_suffix(')').unwrap_or(given).split(", ").map(plain_type).collect::<Vec<_>>().join(", ");
                let forms: Vec<_> = self
                    .signatures
                    .iter()
                    .filter(|(other, _)| other == name)
                    .map(|(_, signature)| *signature)
                    .collect();
                (
                    format!("`{name}` cannot be used on ({given})"),
                    (!forms.is_empty()).then(|| format!("it is used as {}", forms.join(" or "))),
                )
            }
            EvalAltResult::ErrorDotExpr(message, _) => match message.split('\'').collect::<Vec<_>>()[..] {
                ["Unknown property ", name, _, "()", ..] => {
                    hinted(format!("this is nothing, so it has no `{name}`"), "test for `()` first, or use `?.`")
                }
                ["Unknown property ", name, _, holder, ..] => {
                    (format!("a {} has no `{name}`", plain_type(holder)), None)
                }
                ["No writable property ", name, _, holder, ..] => {
                    (format!("`{name}` of a {} cannot be assigned", plain_type(holder)), None)
                }
                _ => (message.clone(), None),
            },
            EvalAltResult::ErrorPropertyNotFound(name, _) => {
                (format!("this map has no `{name}`"), Some(format!("`.get(\"{name}\")` gives `()` for a missing key")))
            }
            EvalAltResult::ErrorMismatchDataType(wanted, given, _) => {
                (format!("expected {}, but got {}", plain_type(wanted), plain_type(given)), None)
            }
            other => (other.to_string().trim_end_matches(&format!(" ({})", other.position())).to_owned(), None),
        }
    }
}

fn plain_type(rhai_type: &str) -> &str {
    match rhai_type {
        "i64" => "number",
        "f64" => "fraction",
        "()" => "nothing",
        "bool" => "true or false",
        "array" => "list",
        "Fn" => "function",
        text if text.contains("string") || text.contains("String") => "text",
        other => other,
    }
}
