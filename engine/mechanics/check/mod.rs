//! Finds mistakes in scripts without running them, from the resolved tree and the declarations.

mod calls;
mod chart_results;
mod declared;
mod kinds;
mod map_keys;
mod properties;
mod traps;
mod vocabulary;

pub(crate) use self::declared::is_free_field_name;
pub(crate) use self::kinds::{HANDLES, Inference, Kinds, built_in_property};
pub(crate) use self::map_keys::keys_taken;
pub(crate) use self::vocabulary::Vocabulary;
use super::api;
use super::declaration::{Declaration, Form};
use super::names::NameKind;
use super::properties::Meaning;
use super::rulebook::Rulebook;
use crate::files::{Problem, ProblemKind, Sources};
use crate::language::tree::{Call, CallStyle, Expr, Kind, LinkKind, ScriptFunction};
use crate::language::{Loose, Program, Site};
use crate::value::{self, HandleKind, Value, Word};

/// What the checks of one script share.
struct ScriptCheck<'a> {
    book: &'a Rulebook,
    sources: &'a Sources,
    vocabulary: Vocabulary<'a>,
    kinds: Inference<'a>,
    problems: Vec<Problem>,
}

impl<'a> ScriptCheck<'a> {
    fn new(book: &'a Rulebook, sources: &'a Sources, loose: &'a [ScriptFunction], given: &[Value]) -> Self {
        let mut kinds = Inference::new(book, loose, given);
        Self { book, sources, vocabulary: Vocabulary::new(book, loose, &mut kinds), kinds, problems: Vec::new() }
    }

    fn problem(&self, kind: ProblemKind, site: Site, message: impl Into<String>) -> Problem {
        self.sources.problem(site.span(), message).kind(kind)
    }

    fn report(&mut self, kind: ProblemKind, site: Site, message: String, hint: impl Into<String>) {
        self.problems.push(self.problem(kind, site, message).hint(hint));
    }
}

/// The problems of a game's own scripts, in the order of their places.
pub(crate) fn of_game(book: &Rulebook) -> Vec<Problem> {
    let mut problems = declared::names_taken(book);
    let mut review = ScriptCheck::new(book, &book.game.sources, &[], &[]);
    declared::check_functions(&mut review);
    for function in &book.program.functions {
        function.routine.body.walk(&mut |expr| {
            calls::check(&mut review, expr);
            chart_results::check(&mut review, function, expr);
            map_keys::check(&mut review, expr);
            properties::check(&mut review, function, expr);
            traps::check(&mut review, function, expr);
        });
    }
    review.problems.sort_by(|a, b| (&a.file, a.line, a.column).cmp(&(&b.file, b.line, b.column)));
    review.problems.dedup();
    problems.append(&mut review.problems);
    problems
}

/// The first trap in a loose script. Its other mistakes show when it runs.
pub(super) fn of_loose(book: &Rulebook, sources: &Sources, loose: &Loose, given: &[Value]) -> Option<Problem> {
    let functions = &loose.program.functions;
    let mut may_have_traps = functions.iter().map(|function| function.routine.body.any(&traps::may_be_one));
    may_have_traps.any(|may_have| may_have).then_some(())?;
    let mut review = ScriptCheck::new(book, sources, functions, given);
    for function in functions {
        function.routine.body.walk(&mut |expr| traps::check(&mut review, function, expr));
    }
    review.problems.into_iter().find(Problem::is_error)
}

/// Whether any script calls the host function of this name, or makes a pointer to it.
pub(super) fn calls(program: &Program, name: &str) -> bool {
    let is_call = |expr: &Expr| match &expr.kind {
        Kind::Constant(value) => {
            matches!(value.as_function(), Some(value::Function::Named(own)) if own.as_str() == name)
        }
        _ => calls_at(expr).any(|(call, _)| match (call.name.as_str(), &call.arguments[..]) {
            ("Fn", [named]) => named.as_literal_text() == Some(name),
            (called, _) => called == name && call.script.is_none(),
        }),
    };
    program.functions.iter().any(|function| function.routine.body.any(&is_call))
}

/// The texts that calls of a host function begin with, unless some call begins with anything else.
pub(super) fn first_arguments(program: &Program, name: &str) -> Option<Vec<String>> {
    let texts = std::cell::RefCell::new(Vec::new());
    let is_unknown = |expr: &Expr| {
        calls_at(expr).filter(|(call, _)| call.name.as_str() == name && call.script.is_none()).any(|(call, _)| {
            let text =
                call.arguments.first().filter(|_| call.style != CallStyle::Method).and_then(Expr::as_literal_text);
            texts.borrow_mut().extend(text.map(str::to_owned));
            text.is_none()
        })
    };
    let has_unknown = program.functions.iter().any(|function| function.routine.body.any(&is_unknown));
    (!has_unknown).then(|| texts.take())
}

/// The call that a node is, or those in its chain.
pub(crate) fn calls_at(expr: &Expr) -> impl Iterator<Item = (&Call, Site)> {
    let (own, links) = match &expr.kind {
        Kind::Call(call) => (Some((call, expr.site)), &[][..]),
        Kind::Chain(chain) => (None, &chain.links[..]),
        _ => (None, &[][..]),
    };
    let methods = links
        .iter()
        .filter_map(|link| if let LinkKind::Method(call) = &link.kind { Some((call, link.site)) } else { None });
    own.into_iter().chain(methods)
}

/// How many values a native function would be given.
pub(crate) fn count_given(call: &Call) -> usize {
    call.arguments.len() + usize::from(call.style == CallStyle::Method)
}

/// The host functions that a call fits by name and count.
pub(crate) fn host_forms(call: &Call) -> impl Iterator<Item = &'static Declaration> + Clone {
    api::named(call.name.as_str())
        .filter(|form| form.form == Form::Function && form.parameters.len() == count_given(call))
}

/// What the game declares a name to mean for a kind of handle: for pieces, one meaning for each kind that has it.
fn meanings(book: &Rulebook, holder: HandleKind, name: Word) -> impl Iterator<Item = Meaning> {
    let name = book.names(NameKind::Property).place_of(&name.into());
    let classes = book.game.classes().filter(move |class| class.handle_kind() == holder);
    classes.filter_map(move |class| book.meanings.get(name?, class))
}
