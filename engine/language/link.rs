//! Links the library, the game, its mods and its snippets into one program; and a loose script against that.

use std::collections::BTreeSet;
use std::time::Duration;

use cpu_time::ThreadTime;
use rhai::{ASTNode, Stmt};
use rustc_hash::FxHashMap;

use super::lower::{Lowering, Unit};
use super::parse::{Parsed, Parser, is_identifier, is_reserved};
use super::site::{Locator, Site};
use super::tree::{GLOBALS, RoutineId, ScriptFunction, VariableId};
use crate::files::{Problem, ProblemKind, ScriptLayer, Snippet, SourceSpan, Sources, did_you_mean, nearest, suggest};
use crate::value::Word;

const LONGEST_PARSING: Duration = Duration::from_secs(1);

/// The script functions that a name can mean.
#[derive(Debug, Clone, Default)]
pub(crate) struct Namespace(FxHashMap<&'static str, Vec<Overload>>);

#[derive(Debug, Clone, Copy)]
pub(super) struct Overload {
    pub parameters: usize,
    /// In `fn int.twice()`, the type of `this`.
    pub this_type: Option<Word>,
    pub routine: RoutineId,
    site: Site,
}

impl Namespace {
    pub(super) fn named(&self, name: &str) -> &[Overload] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn find(&self, name: &str, parameters: usize) -> Option<RoutineId> {
        let found = self.named(name).iter().find(|own| own.parameters == parameters && own.this_type.is_none());
        found.map(|definition| definition.routine)
    }

    /// Each function's name, number of parameters and site.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, usize, Site)> {
        self.0.iter().flat_map(|(name, all)| all.iter().map(|own| (*name, own.parameters, own.site)))
    }

    /// Gives the definition that it replaces.
    fn define(&mut self, function: &rhai::ScriptFuncDef, routine: RoutineId, site: Site) -> Option<Overload> {
        let (parameters, this_type) = (function.params.len(), function.this_type.as_deref().map(Word::new));
        let namesakes = self.0.entry(Word::new(&function.name).as_str()).or_default();
        let replaced = namesakes.iter().position(|own| (own.parameters, own.this_type) == (parameters, this_type));
        namesakes.push(Overload { parameters, this_type, routine, site });
        replaced.map(|place| namesakes.remove(place))
    }
}

/// How a snippet is run.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entrance {
    /// Its own, or the function's that it only names. It has none if it is faulty.
    pub routine: Option<RoutineId>,
    pub site: Site,
}

/// A game's scripts, resolved. It is plain data, from which each thread compiles its own [`Code`](super::Code).
#[derive(Debug, Default)]
pub(crate) struct Program {
    /// Named functions, overridden ones too, and then snippets.
    pub functions: Vec<ScriptFunction>,
    pub names: Namespace,
    /// By snippet.
    pub entrances: Vec<Entrance>,
    /// How many numbers functions and closures have taken.
    pub(super) routines: usize,
    /// Some file did not parse, so its functions are unknown.
    pub is_partial: bool,
}

/// Rhai from outside the game's own files, resolved against them.
pub(crate) struct Loose {
    /// Its functions, and last its main part.
    pub program: Program,
    /// The variables that its main part leaves.
    pub(super) left: Vec<VariableId>,
}

struct Linker<'a> {
    sources: &'a Sources,
    parser: Parser,
    started: Option<ThreadTime>,
    program: Program,
    problems: &'a mut Vec<Problem>,
}

/// A parsed file whose functions have been numbered.
struct File {
    parsed: Parsed,
    first_routine: usize,
    /// Its layer's place among the bases, if that overrides anything.
    base: Option<usize>,
}

impl Program {
    pub fn link(sources: &Sources, layers: &[ScriptLayer], snippets: &[Snippet], problems: &mut Vec<Problem>) -> Self {
        let mut linker = Linker::new(sources, Self::default(), problems);
        let (mut files, mut bases) = (Vec::new(), Vec::new());
        for layer in layers {
            let earlier = linker.program.names.clone();
            let first_file = files.len();
            linker.check_overrides(layer);
            for file in &layer.files {
                let text = &sources.get(*file).text;
                let placement = sources.placement(SourceSpan::new(*file, 0..text.len()), text);
                let Some(parsed) = linker.parse(Locator::new(text.to_string(), placement, 0, false)) else {
                    linker.program.is_partial = true;
                    continue;
                };
                let base = (!layer.overrides.is_empty()).then_some(bases.len());
                files.push(File { first_routine: linker.program.routines, base, parsed });
                linker.declare(&files[files.len() - 1].parsed, layer, &earlier);
            }
            if !linker.program.is_partial {
                linker.warn_of_overrides(layers, layer, &earlier, &files[first_file..]);
            }
            bases.push(earlier);
        }
        let top_level: Vec<Word> = files.iter().flat_map(|file| top_level_names(&file.parsed)).collect();
        for file in &files {
            linker.lower_functions(file, file.base.map(|layer| &bases[layer]), &top_level);
        }
        for snippet in snippets {
            let routine = linker.link_snippet(snippet, &top_level);
            linker.program.entrances.push(Entrance { routine, site: Site::of(snippet.span) });
        }
        linker.program
    }

    /// `earlier` are scripts whose functions it may call, the latest last. `variables` are in scope at its start.
    pub fn link_loose(
        &self,
        sources: &Sources,
        (text, span): (&str, SourceSpan),
        earlier: &[SourceSpan],
        variables: &[&str],
    ) -> Result<Loose, Problem> {
        let mut problems = Vec::new();
        let loose = self.link_faulty(sources, (text, span), earlier, variables, &mut problems)?;
        problems.into_iter().next().map_or(Ok(loose), Err)
    }

    /// The same, for a script that need only parse. What else is wrong with it goes into `problems`.
    pub fn link_faulty(
        &self,
        sources: &Sources,
        (text, span): (&str, SourceSpan),
        earlier: &[SourceSpan],
        variables: &[&str],
        problems: &mut Vec<Problem>,
    ) -> Result<Loose, Problem> {
        let mut files = Vec::new();
        let start = Self { names: self.names.clone(), routines: self.routines, ..Self::default() };
        let mut linker = Linker::new(sources, start, problems);
        for (text, span) in earlier.iter().map(|span| (sources.text(*span), *span)).chain([(text, span)]) {
            let parsed =
                linker.parser.parse(sources, Locator::new(text.to_owned(), sources.placement(span, text), 0, true))?;
            let first_routine = linker.program.routines;
            for (function, site) in parsed.functions() {
                let routine = linker.next_routine();
                linker.program.names.define(function, routine, site);
            }
            files.push(File { parsed, first_routine, base: None });
        }
        let own = &files[files.len() - 1].parsed;
        let top_level = top_level_names(own);
        files.iter().for_each(|file| linker.lower_functions(file, None, &top_level));
        let left = linker.lower_main_part(own, variables, own.locator.site(rhai::Position::START), &[]).1;
        Ok(Loose { program: linker.program, left })
    }
}

impl Loose {
    pub(super) fn main_part(&self) -> &ScriptFunction {
        self.program.functions.last().expect("a loose script has a main part")
    }

    /// The names of the functions that it defines.
    pub fn function_names(&self) -> impl Iterator<Item = Word> {
        self.program.functions.iter().filter_map(|function| function.name)
    }
}

fn calls_base(parsed: &Parsed, name: &str) -> bool {
    // The walk goes on while this is true.
    !parsed.tree.walk(&mut |path| match path.last() {
        Some(ASTNode::Expr(rhai::Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))) => {
            call.namespace.is_empty() || call.name != name
        }
        _ => true,
    })
}

fn top_level_names(parsed: &Parsed) -> Vec<Word> {
    let name = |statement: &Stmt| if let Stmt::Var(own, ..) = statement { Some(Word::new(&own.0.name)) } else { None };
    parsed.tree.statements().iter().filter_map(name).collect()
}

impl<'a> Linker<'a> {
    fn new(sources: &'a Sources, program: Program, problems: &'a mut Vec<Problem>) -> Self {
        Self { sources, parser: Parser::new(), started: ThreadTime::try_now().ok(), program, problems }
    }

    fn next_routine(&mut self) -> RoutineId {
        self.program.routines += 1;
        RoutineId(self.program.routines - 1)
    }

    fn report(&mut self, kind: ProblemKind, span: SourceSpan, message: String, hint: impl Into<String>) {
        self.problems.push(self.sources.problem(span, message).kind(kind).hint(hint));
    }

    fn parse(&mut self, locator: Locator) -> Option<Parsed> {
        let parsed = if self.started.is_some_and(|started| started.elapsed() > LONGEST_PARSING) {
            let problem = Problem::new("this game's scripts take too long to compile").kind(ProblemKind::Limit);
            Err(problem.hint("look for a function with thousands of variables or keys"))
        } else {
            self.parser.parse(self.sources, locator)
        };
        parsed.map_err(|problem| self.problems.extend((self.problems.last() != Some(&problem)).then_some(problem))).ok()
    }

    fn check_overrides(&mut self, layer: &ScriptLayer) {
        for (name, span) in &layer.overrides {
            if self.program.names.named(name).is_empty() {
                let hint = suggest(name, self.program.names.iter().map(|(name, ..)| name).collect::<BTreeSet<_>>());
                self.report(
                    ProblemKind::UnknownFunction,
                    *span,
                    format!("there is no function `{name}` to override"),
                    hint,
                );
            }
        }
    }

    /// Of those that the layer's `files` never define, and those that drop what another mod does.
    fn warn_of_overrides(&mut self, layers: &[ScriptLayer], layer: &ScriptLayer, earlier: &Namespace, files: &[File]) {
        for (name, listed) in layer.overrides.iter().filter(|(name, _)| !earlier.named(name).is_empty()) {
            let is_replaced =
                |old: &&Overload| self.program.names.named(name).iter().all(|own| own.routine != old.routine);
            let mod_of = |old: &Overload| {
                layers.iter().find(|layer| layer.files.contains(&old.site.span().file))?.mod_id.as_ref()
            };
            let dropped =
                earlier.named(name).iter().filter(is_replaced).find_map(|old| Some((mod_of(old)?, old.site.span())));
            let mut defined = files.iter().flat_map(|file| file.parsed.functions());
            let problem = match (defined.find(|(function, _)| function.name == name), dropped, &layer.mod_id) {
                (None, ..) => self
                    .sources
                    .problem(*listed, format!("`{name}` is listed to be overridden, but no script here defines it"))
                    .hint("define it in scripts/, or take it off the list"),
                (Some((_, site)), ..) if !earlier.named(name).iter().any(|old| is_replaced(&old)) => {
                    let (wanted, place) = (earlier.named(name)[0].parameters, earlier.named(name)[0].site.span());
                    let problem = self
                        .sources
                        .problem(site.span(), format!("this overrides nothing: `{name}` takes {wanted} value(s)"));
                    problem
                        .note(format!("it is defined at {}", self.sources.place(place)))
                        .hint("give it as many parameters")
                }
                (Some((_, site)), Some((other, place)), Some(id))
                    if !files.iter().any(|file| calls_base(&file.parsed, name)) =>
                {
                    self.sources
                        .problem(
                            site.span(),
                            format!("the mod `{id}` overrides `{name}`, which undoes a change by the mod `{other}`"),
                        )
                        .note(format!("`{other}` makes its change at {}", self.sources.place(place)))
                        .hint(format!("call base::{name}(...) to keep both, or change the order of the mods"))
                }
                _ => continue,
            };
            self.problems.push(problem.warning());
        }
    }

    /// `earlier` holds the functions of the layers before this one.
    fn declare(&mut self, parsed: &Parsed, layer: &ScriptLayer, earlier: &Namespace) {
        if let Some(statement) = parsed.tree.statements().first() {
            self.report(
                ProblemKind::OutsideFunction,
                parsed.locator.site(statement.position()).span(),
                "this is outside any function, so it would never run".into(),
                "move it into a function; put named numbers under [constants]",
            );
        }
        for (function, site) in parsed.functions() {
            let (name, routine) = (function.name.as_str(), self.next_routine());
            let Some(first) = self.program.names.define(function, routine, site) else { continue };
            let is_listed = layer.overrides.iter().any(|(listed, _)| listed == name);
            if !is_listed || earlier.named(name).iter().all(|own| own.routine != first.routine) {
                let problem = self.sources.problem(site.span(), format!("the function `{name}` is defined twice"));
                self.problems.push(
                    problem
                        .kind(ProblemKind::NameTaken)
                        .note(format!("first at {}", self.sources.place(first.site.span())))
                        .hint("rename one; or, to replace the game's or the library's, list it in `overrides`"),
                );
            }
        }
    }

    fn lower_functions(&mut self, file: &File, base: Option<&Namespace>, top_level: &[Word]) {
        let Program { functions, names, routines, .. } = &mut self.program;
        let unit = Unit::new(&file.parsed, self.sources, names, base, top_level);
        for (place, (definition, site)) in file.parsed.functions().into_iter().enumerate() {
            let id = RoutineId(file.first_routine + place);
            functions.push(Lowering::new(&unit, routines, self.problems).function(id, definition, site));
        }
    }

    fn lower_main_part(
        &mut self,
        parsed: &Parsed,
        variables: &[&str],
        site: Site,
        top_level: &[Word],
    ) -> (RoutineId, Vec<VariableId>) {
        let id = self.next_routine();
        let Program { functions, names, routines, .. } = &mut self.program;
        let unit = Unit::new(parsed, self.sources, names, None, top_level);
        let (function, left) = Lowering::new(&unit, routines, self.problems).main_part(id, variables, site);
        functions.push(function);
        (id, left)
    }

    fn link_snippet(&mut self, snippet: &Snippet, top_level: &[Word]) -> Option<RoutineId> {
        let (name, variables) = (snippet.text.trim(), snippet.variables.iter().map(String::as_str).collect::<Vec<_>>());
        let is_taken = ["true", "false"].contains(&name) || GLOBALS.iter().any(|(global, _)| *global == name);
        if !snippet.is_template && is_identifier(name) && !is_reserved(name) && !is_taken && !variables.contains(&name)
        {
            return self.named_function(name, &variables, snippet.span);
        }
        let placement = self.sources.placement(snippet.span, &snippet.text);
        let parsed = self.parse(match snippet.is_template {
            true => Locator::new(format!("`{}`", snippet.text.replace('`', "'")), placement, 1, false),
            false => Locator::new(snippet.text.clone(), placement, 0, false),
        })?;
        if let Some((_, site)) = parsed.functions().first() {
            let message = "a function cannot be defined here".into();
            self.report(ProblemKind::Syntax, site.span(), message, "move it to a file in scripts/");
        }
        Some(self.lower_main_part(&parsed, &variables, Site::of(snippet.span), top_level).0)
    }

    /// A parameter that is called like one of a snippet's variables, and is given another, is surely a mistake.
    fn warn_of_misplaced(&mut self, name: &str, routine: RoutineId, variables: &[&str], span: SourceSpan) {
        let Some(function) = self.program.functions.iter().find(|function| function.routine.id == routine) else {
            return;
        };
        let parameters =
            function.routine.parameters.iter().map(|parameter| function.variables[parameter.0].name.as_str());
        let parameters: Vec<&str> = parameters.collect();
        let is_misplaced = |(own, given): &(&&str, &&str)| own != given && variables.contains(own);
        if let Some((own, given)) = parameters.iter().zip(variables).find(is_misplaced) {
            let problem =
                self.sources.problem(span, format!("`{name}` is given `{given}` here, and takes it as `{own}`"));
            let hint = format!(
                "a bare name is given ({}) in that order: write the call out, as {name}({own})",
                variables.join(", ")
            );
            self.problems.push(problem.kind(ProblemKind::Arguments).hint(hint).warning());
        }
    }

    /// A snippet that is only a function's name calls it, with as many of the snippet's variables as it takes.
    fn named_function(&mut self, name: &str, variables: &[&str], span: SourceSpan) -> Option<RoutineId> {
        let names = &self.program.names;
        let found = (0..=variables.len()).rev().find_map(|count| names.find(name, count));
        if found.is_some() || self.program.is_partial {
            found.into_iter().for_each(|routine| self.warn_of_misplaced(name, routine, variables, span));
            return found;
        }
        if names.named(name).is_empty() {
            let known: BTreeSet<&str> = names.iter().map(|(name, ..)| name).chain(variables.iter().copied()).collect();
            let hint = match nearest(name, known) {
                Some(meant) => did_you_mean(meant),
                None => format!("define `fn {name}({})` in a file in scripts/", variables.join(", ")),
            };
            self.report(ProblemKind::UnknownFunction, span, format!("there is no function `{name}`"), hint);
        } else {
            let hint = format!("it may take up to: ({})", variables.join(", "));
            self.report(ProblemKind::Arguments, span, format!("`{name}` takes more than is given here"), hint);
        }
        None
    }
}

impl<'a> Unit<'a> {
    fn new(
        parsed: &'a Parsed,
        sources: &'a Sources,
        functions: &'a Namespace,
        base: Option<&'a Namespace>,
        top_level: &'a [Word],
    ) -> Self {
        Self {
            parsed,
            sources,
            functions,
            base,
            top_level,
            switch_values: super::switch::by_hash(&parsed.tokens.literals),
        }
    }
}
