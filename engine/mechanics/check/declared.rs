//! Names that a game gives to its own things, and cannot.

use super::ScriptCheck;
use super::kinds::built_in_property;
use crate::files::{Problem, ProblemKind, SourceSpan};
use crate::language::tree::{Expr, GLOBALS, Kind, ScriptFunction, VariableId};
use crate::language::{is_identifier, is_reserved};
use crate::mechanics::api;
use crate::mechanics::declaration::Form;
use crate::mechanics::properties::{self, Declared};
use crate::mechanics::rulebook::Rulebook;
use crate::value::{HandleKind, Word};

/// The standard library's functions to which Turnwright gives a meaning of its own, and how many values they take.
const REDEFINED: [(&str, usize); 7] =
    [("to_string", 1), ("to_debug", 1), ("print", 1), ("debug", 1), ("sort", 2), ("sort_by", 2), ("dedup", 2)];

/// How many values the functions of this name take, if a game may not have one like them.
fn reserved_counts(name: &str) -> impl Iterator<Item = usize> {
    let host =
        api::named(name).filter(|own| own.form == Form::Function && own.since == 1).map(|own| own.parameters.len());
    host.chain(REDEFINED.into_iter().filter(move |(own, _)| *own == name).map(|(_, count)| count))
}

/// Whether a new card field can have this name, and hide nothing.
pub(crate) fn is_free_field_name(name: &str) -> bool {
    is_identifier(name)
        && !is_reserved(name)
        && name != "cancelled"
        && built_in_property(HandleKind::Card, Word::new(name)).is_none()
}

pub(super) fn names_taken(book: &Rulebook) -> Vec<Problem> {
    let (game, mut problems) = (&book.game, Vec::new());
    let mut report = |key: SourceSpan, message: String, hint: &str| {
        problems.push(game.sources.problem(key, message).kind(ProblemKind::NameTaken).hint(hint));
    };
    for (name, key) in &game.script_names {
        if !is_identifier(name) {
            report(
                *key,
                format!("scripts cannot write `{name}` as a name"),
                "use letters, digits and `_`, and start with a letter",
            );
        } else if is_reserved(name) {
            report(*key, format!("`{name}` is a reserved word in Rhai"), "choose another name");
        }
    }
    for class in game.classes() {
        let mut taken = rustc_hash::FxHashSet::default();
        for Declared { name, key, .. } in properties::declared(game, class) {
            if !taken.insert(name)
                || built_in_property(class.handle_kind(), Word::new(name)).is_some_and(|own| own.since == 1)
            {
                report(key, format!("the name `{name}` is already taken here"), "choose another name");
            }
        }
    }
    for (name, script) in game.cards.scripts.iter().filter(|(name, _)| reserved_counts(name).next().is_some()) {
        report(script.key, format!("`{name}` is one of Turnwright's own functions"), "choose another name");
    }
    problems
}

pub(super) fn check_functions(review: &mut ScriptCheck) {
    let book = review.book;
    for (name, count, site) in book.program.names.iter() {
        let is_a_cards = book.game.cards.scripts.get(name).is_some_and(|script| 1 + script.params.len() == count);
        if is_a_cards || reserved_counts(name).any(|own| own == count) {
            review.report(
                ProblemKind::NameTaken,
                site,
                format!("`{name}` is one of Turnwright's own functions"),
                "give yours another name",
            );
        }
    }
    for function in &book.program.functions {
        let mut parameters = function.routine.parameters.iter().filter(|_| function.name.is_some());
        if let Some(name) = parameters.find_map(|parameter| global_name(function, *parameter)) {
            let message = format!("`{name}` is a global, so it cannot be a parameter");
            review.report(ProblemKind::NameTaken, function.site, message, "choose another name");
        }
        function.routine.body.walk(&mut |expr| check_variable(review, function, expr));
    }
}

fn check_variable(review: &mut ScriptCheck, function: &ScriptFunction, expr: &Expr) {
    if let Kind::Let { variable, .. } | Kind::For { variable, .. } = expr.kind
        && let Some(name) = global_name(function, variable)
    {
        let message = format!("`{name}` is a global, so it cannot be declared");
        review.report(ProblemKind::NameTaken, function.variables[variable.0].site, message, "choose another name");
    }
}

fn global_name(function: &ScriptFunction, variable: VariableId) -> Option<Word> {
    let name = function.variables[variable.0].name;
    GLOBALS.iter().any(|(global, _)| *global == name.as_str()).then_some(name)
}
