//! Links the library, the game, its mods and its snippets into one namespace.
//!
//! Rhai's positions carry no file, so every file is compiled at its own range of line numbers.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use cpu_time::ThreadTime;

use rhai::{AST, Engine, Module, Position};

use super::host::SNIPPET;
use super::sandbox::global_scope;
use crate::definition::{Definition, Problem, Snippet, Span, nearest, suggest};

/// Rhai keeps a line number in 16 bits. The rest are left for scripts that tests and `run` bring.
const MOST_LINES: usize = 50_000;
/// Rhai takes time in proportion to the square of some scripts' size.
pub(crate) const LARGEST_SCRIPT: usize = 64 << 10;
const LONGEST_COMPILING: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
enum Origin {
    File(usize),
    Snippet(usize),
}

#[derive(Default)]
pub(super) struct Program {
    /// Each part's first line, ascending.
    parts: Vec<(usize, Origin)>,
    pub lines: usize,
    /// Where each function is defined, by name and number of parameters.
    pub functions: HashMap<(String, usize), Span>,
    /// For the static check, and then dropped.
    pub trees: Vec<AST>,
    /// Some part did not compile, so its functions are unknown.
    pub is_partial: bool,
    /// When compiling began, if it is being timed.
    started: Option<ThreadTime>,
    /// For each snippet that only names a function, that name and how many variables it takes.
    pub direct: Vec<Option<(String, usize)>>,
}

/// The bytes of the word at a line and column of some text.
pub(super) fn word_at(text: &str, line: usize, column: usize) -> std::ops::Range<usize> {
    let line_start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let rest = text[line_start..].lines().next().unwrap_or("");
    let start = line_start + rest.char_indices().nth(column).map_or(rest.len(), |(at, _)| at);
    let length =
        text[start..].find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len() - start);
    start..start + length
}

impl Program {
    /// Only the first linking of some rules `is_timed`, since later ones must not fail.
    pub fn link(engine: &mut Engine, game: &Definition, is_timed: bool, problems: &mut Vec<Problem>) -> Self {
        let mut program = Self { started: is_timed.then(ThreadTime::try_now).and_then(Result::ok), ..Self::default() };
        let mut linked = Module::new();
        for (number, layer) in game.layers.iter().enumerate() {
            // As long as `base`, so that columns stay true.
            let base = format!("b{number:03}");
            let earlier = program.functions.clone();
            if !layer.overrides.is_empty() {
                let mut replaced = linked.clone();
                replaced.build_index();
                engine.register_static_module(&base, replaced.into());
            }
            for (name, span) in
                layer.overrides.iter().filter(|(name, _)| !earlier.keys().any(|(other, _)| other == name))
            {
                let names = earlier.keys().map(|(name, _)| name).collect::<std::collections::BTreeSet<_>>();
                problems.push(
                    game.sources
                        .problem(*span, format!("there is no function `{name}` to override"))
                        .hint(suggest(name, names)),
                );
            }
            for file in &layer.files {
                let text = &game.sources.get(*file).text;
                let source = if layer.overrides.is_empty() {
                    text.to_string()
                } else {
                    text.replace("base::", &format!("{base}::"))
                };
                program.parts.push((program.lines + 1, Origin::File(*file)));
                let Some(tree) = program.compile(engine, game, &source, problems) else { continue };
                if let Some(statement) = tree.statements().first() {
                    problems.push(
                        program
                            .problem(game, statement.position(), "this is outside any function, so it would never run")
                            .hint("move it into a function; put named numbers under [constants]"),
                    );
                }
                for function in tree.iter_functions().filter(|function| !function.name.starts_with("anon$")) {
                    let key = (function.name.to_owned(), function.params.len());
                    let start = text.find(&format!("fn {}(", function.name)).map_or(0, |at| at + 3);
                    let span = Span::new(*file, start..start + function.name.len());
                    let is_declared = |first: &Span| {
                        earlier.get(&key) == Some(first)
                            && layer.overrides.iter().any(|(name, _)| name == function.name)
                    };
                    if let Some(first) = program.functions.insert(key.clone(), span).filter(|first| !is_declared(first))
                    {
                        let problem = game
                            .sources
                            .problem(span, format!("the function `{}` is defined twice", function.name))
                            .note(format!("first at {}", game.sources.place(first)));
                        problems
                            .push(problem.hint(
                                "rename one; or, to replace the game's or the library's, list it in `overrides`",
                            ));
                    }
                }
                linked.merge(tree.shared_lib());
                program.trees.push(tree);
            }
        }
        program.link_snippets(engine, game, &mut linked, problems);
        engine.register_global_module(linked.into());
        program
    }

    fn link_snippets(&mut self, engine: &Engine, game: &Definition, linked: &mut Module, problems: &mut Vec<Problem>) {
        let functions: Vec<String> = game
            .snippets
            .iter()
            .enumerate()
            .map(|(index, snippet)| self.snippet_function(game, index, snippet, problems))
            .collect();
        let was_partial = self.is_partial;
        let (mut trees, mut size) = (Vec::new(), 0);
        let numbered: Vec<_> = functions.iter().enumerate().collect();
        // They are compiled many at a time, which is much quicker.
        let batches: Vec<_> = numbered
            .chunk_by(|(_, earlier), (_, later)| {
                size += earlier.len();
                size = if size + later.len() > LARGEST_SCRIPT { 0 } else { size };
                size > 0
            })
            .collect();
        for batch in batches {
            let (first_line, mut starts) = (self.lines, Vec::new());
            for (index, function) in batch {
                starts.push(self.lines);
                self.parts.push((self.lines + 1, Origin::Snippet(*index)));
                self.lines += function.matches('\n').count();
            }
            let last_line = std::mem::replace(&mut self.lines, first_line);
            match self.compile(
                engine,
                game,
                &batch.iter().map(|(_, function)| function.as_str()).collect::<String>(),
                &mut Vec::new(),
            ) {
                Some(tree) => trees.push(tree),
                // One at a time, to find every fault.
                None => trees.extend(batch.iter().zip(starts).filter_map(|((_, function), start)| {
                    self.lines = start;
                    self.compile(engine, game, function, problems)
                })),
            }
            self.lines = last_line;
        }
        self.is_partial = was_partial;
        for tree in &trees {
            linked.merge(tree.shared_lib());
        }
        self.trees.extend(trees);
    }

    /// A snippet that is only a function's name calls it, with as many of the snippet's variables as it takes.
    fn snippet_function(
        &mut self,
        game: &Definition,
        index: usize,
        snippet: &Snippet,
        problems: &mut Vec<Problem>,
    ) -> String {
        let (name, variables) = (snippet.text.trim(), &snippet.variables);
        let is_name = rhai::is_valid_function_name(name)
            && !["true", "false"].contains(&name)
            && !super::sandbox::GLOBALS.contains(&name)
            && !variables.iter().any(|variable| variable == name);
        let mut body = snippet.text.clone();
        self.direct.push(None);
        if snippet.is_template {
            body = format!("`{}`", body.replace('`', "'"));
        } else if is_name {
            let taken =
                (0..=variables.len()).rev().find(|count| self.functions.contains_key(&(name.to_owned(), *count)));
            body = taken.map_or_else(String::new, |count| format!("{name}({})", variables[..count].join(", ")));
            self.direct[index] = taken.map(|count| (name.to_owned(), count));
            if taken.is_none() && !self.is_partial {
                let names = self
                    .functions
                    .keys()
                    .map(|(name, _)| name)
                    .chain(variables)
                    .collect::<std::collections::BTreeSet<_>>();
                problems.push(match names.contains(&name.to_owned()) {
                    true => game
                        .sources
                        .problem(snippet.span, format!("`{name}` takes more than is given here"))
                        .hint(format!("it may take up to: ({})", variables.join(", "))),
                    false => game.sources.problem(snippet.span, format!("there is no function `{name}`")).hint(
                        nearest(name, names).map_or_else(
                            || format!("define `fn {name}({})` in a file in scripts/", variables.join(", ")),
                            |meant| format!("did you mean `{meant}`?"),
                        ),
                    ),
                });
            }
        }
        let mut function = String::new();
        let _ = write!(function, "fn {SNIPPET}{index}({}) {{\n{body}\n}}\n", variables.join(", "));
        function
    }

    fn compile(
        &mut self,
        engine: &Engine,
        game: &Definition,
        source: &str,
        problems: &mut Vec<Problem>,
    ) -> Option<AST> {
        let (first_line, is_late) =
            (self.lines, self.started.is_some_and(|started| started.elapsed() > LONGEST_COMPILING));
        self.lines += source.matches('\n').count() + 1;
        let compiled = if self.lines > MOST_LINES {
            Err(Problem::new(format!("a game's scripts may have at most {MOST_LINES} lines in all")))
        } else if is_late {
            Err(Problem::new("this game's scripts take too long to compile")
                .hint("look for a function with thousands of variables or keys"))
        } else if source.len() > LARGEST_SCRIPT {
            let start = Position::new(first_line as u16 + 1, 1);
            Err(self
                .problem(game, start, format!("a script may have at most {} KB", LARGEST_SCRIPT >> 10))
                .hint("split it into several files"))
        } else {
            engine.compile_with_scope(&global_scope(), "\n".repeat(first_line) + source).map_err(|error| {
                let (message, hint) = super::errors::explain_syntax(error.err_type());
                self.problem(game, error.position(), message).hint(hint)
            })
        };
        self.is_partial |= compiled.is_err();
        compiled.map_err(|problem| problems.extend((problems.last() != Some(&problem)).then_some(problem))).ok()
    }

    pub fn span(&self, game: &Definition, position: Position) -> Option<Span> {
        let line = position.line()?;
        let column = position.position().unwrap_or(1) - 1;
        let (first_line, origin) = *self.parts[..self.parts.partition_point(|(first, _)| *first <= line)].last()?;
        Some(match origin {
            Origin::File(file) => Span::new(file, word_at(&game.sources.get(file).text, line - first_line, column)),
            Origin::Snippet(index) => {
                let snippet = &game.snippets[index];
                let line = (line - first_line).saturating_sub(1);
                let column = column.saturating_sub(usize::from(snippet.is_template && line == 0));
                game.sources.within_string(snippet.span, word_at(&snippet.text, line, column))
            }
        })
    }

    pub fn problem(&self, game: &Definition, position: Position, message: impl Into<String>) -> Problem {
        let problem = Problem::new(message);
        self.span(game, position).into_iter().fold(problem, |problem, span| game.sources.locate(problem, span))
    }
}
