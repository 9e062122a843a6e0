//! Code that would run without complaint, and without doing what it seems to.

use super::{ScriptCheck, calls_at};
use crate::files::ProblemKind;
use crate::language::Site;
use crate::language::tree::{
    CallStyle, Expr, Global, Kind, Link, LinkKind, Pattern, Routine, ScriptFunction, Switch, VariableId,
};
use crate::mechanics::api;
use crate::mechanics::declaration::Form;
use crate::mechanics::names::NameKind;
use crate::mechanics::parameters::ParameterType;
use crate::value::{Value, Word};

/// The methods that are called for the change that they make to a list or a map.
const CHANGING: [&str; 15] = [
    "push", "append", "insert", "remove", "clear", "pop", "shift", "retain", "drain", "reverse", "sort", "truncate",
    "splice", "set", "mixin",
];

/// A change to whatever `links` lead to from `root`.
struct ChainWrite<'a> {
    root: &'a Expr,
    links: &'a [Link],
    site: Site,
    is_by_plain_call: bool,
}

/// A quick test, by which most loose scripts are spared the rest.
pub(super) fn may_be_one(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Switch(_)) || change_at(expr).is_some()
}

pub(super) fn check(review: &mut ScriptCheck, function: &ScriptFunction, expr: &Expr) {
    match &expr.kind {
        Kind::Switch(switch) => check_switch(review, function, switch, expr.site),
        Kind::Closure(closure) => closure.body.walk(&mut |inner| check_captures(review, function, closure, inner)),
        Kind::Chain(_) => change_at(expr).into_iter().for_each(|change| check_fresh_list(review, &change)),
        _ => {}
    }
}

fn check_switch(review: &mut ScriptCheck, function: &ScriptFunction, switch: &Switch, site: Site) {
    let has_real_case = switch.cases.iter().any(|(pattern, _)| *pattern != Pattern::Value(Value::Nothing));
    if has_real_case && review.kinds.of(function, &switch.subject).handles().is_some() {
        let problem =
            review.problem(ProblemKind::NeverMatches, site, "`switch` never matches a seat, card, piece or cell");
        let problem = problem.hint("switch on one of its properties, such as `id`");
        let is_useless = site.is_loose && switch.default.is_none();
        review.problems.push(if is_useless { problem } else { problem.failing_only_check() });
    }
}

fn change_at(expr: &Expr) -> Option<ChainWrite<'_>> {
    let change = |target, site, is_by_plain_call| {
        let (root, links) = parts_of(target);
        ChainWrite { root, links, site, is_by_plain_call }
    };
    match &expr.kind {
        Kind::Assign { target, .. } => Some(change(target, parts_of(target).0.site, false)),
        Kind::Call(call)
            if call.style == CallStyle::Plain && call.script.is_none() && CHANGING.contains(&call.name.as_str()) =>
        {
            call.arguments
                .first()
                .filter(|first| first.as_variable().is_some())
                .map(|first| change(first, expr.site, true))
        }
        Kind::Chain(chain) => {
            let (call, site) = calls_at(expr)
                .next()
                .filter(|(call, _)| call.script.is_none() && CHANGING.contains(&call.name.as_str()))?;
            let place = chain
                .links
                .iter()
                .position(|link| matches!(&link.kind, LinkKind::Method(own) if std::ptr::eq(own, call)))?;
            // What is taken out of a copy may still be of use.
            (place + 1 == chain.links.len()).then(|| ChainWrite {
                root: &chain.root,
                links: &chain.links[..place],
                site,
                is_by_plain_call: false,
            })
        }
        _ => None,
    }
}

fn parts_of(target: &Expr) -> (&Expr, &[Link]) {
    if let Kind::Chain(chain) = &target.kind { (&chain.root, &chain.links) } else { (target, &[]) }
}

fn check_fresh_list(review: &mut ScriptCheck, change: &ChainWrite) {
    let name = match (&change.root.kind, change.links) {
        (Kind::Global(Global::Seats), []) => "seats",
        (_, [.., Link { kind: LinkKind::Property(name), .. }]) if is_fresh_list(review, *name) => name.as_str(),
        _ => return,
    };
    let problem = review.problem(ProblemKind::LostChange, change.site, format!("this changes only a copy of `{name}`"));
    let problem = problem.hint("use `move` or `place` to change the game, or `let` to keep the copy");
    review.problems.push(problem);
}

/// Whether it can only be one of the built-in properties that give a new list each time.
fn is_fresh_list(review: &ScriptCheck, name: Word) -> bool {
    api::named(name.as_str()).any(|own| own.form == Form::Property && own.result == ParameterType::List)
        && !review.vocabulary.keys.contains(name.as_str())
        && review.book.names(NameKind::Property).place_of(&name.into()).is_none()
}

fn check_captures(review: &mut ScriptCheck, function: &ScriptFunction, closure: &Routine, expr: &Expr) {
    let Some(change) = change_at(expr) else { return };
    let Some(variable) = change.root.as_variable().filter(|variable| closure.captures.contains(variable)) else {
        return;
    };
    if !stays_in_the_copy(review, function, expr, &change) {
        return;
    }
    let name = function.variables[variable.0].name;
    let message = format!("a closure has its own copy of `{name}`, so this change would be lost");
    let problem = review.problem(ProblemKind::LostChange, change.site, message).hint("use a `for` loop");
    let is_plain = !change.is_by_plain_call && (change.links.is_empty() || is_index_assignment(expr, &change));
    let is_useless = change.site.is_loose && mentions(&closure.body, variable) == mentions(expr, variable);
    review.problems.push(if is_plain || is_useless { problem } else { problem.failing_only_check() });
}

fn is_index_assignment(expr: &Expr, change: &ChainWrite) -> bool {
    matches!(expr.kind, Kind::Assign { .. }) && matches!(change.links[0].kind, LinkKind::Index(_))
}

/// Whether the way from the variable to the change is certain to pass through no seat, card or other handle.
fn stays_in_the_copy(review: &mut ScriptCheck, function: &ScriptFunction, expr: &Expr, change: &ChainWrite) -> bool {
    let chain = match &expr.kind {
        Kind::Assign { target, .. } => &target.kind,
        own => own,
    };
    let Kind::Chain(chain) = chain else { return true };
    change.links.iter().enumerate().all(|(place, link)| match link.kind {
        LinkKind::Property(name) => {
            !review.vocabulary.properties.contains(name.as_str())
                || review.kinds.of_part(function, chain, place).is_map()
        }
        LinkKind::Index(_) => true,
        LinkKind::Method(_) => false,
    })
}

fn mentions(expr: &Expr, variable: VariableId) -> usize {
    let mut count = 0;
    expr.walk(&mut |inner| count += usize::from(inner.as_variable() == Some(variable)));
    count
}
