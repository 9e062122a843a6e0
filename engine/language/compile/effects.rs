//! What running a piece of the tree can do, as far as the compiler needs to know.

use crate::language::library::CHANGING;
use crate::language::tree::{Call, CallStyle, Expr, Kind, LinkKind, VariableId};

/// Whether a method may change its receiver. `changes_this` is whether any function of the program changes `this`.
pub(super) fn may_change(method: &Call, changes_this: bool) -> bool {
    changes_this || CHANGING.contains(&method.name.as_str())
}

/// Whether `f(x, ...)` changes the variable `x`, as the library's functions can.
pub(super) fn changes_first(call: &Call) -> bool {
    call.style == CallStyle::Plain && call.script.is_none() && CHANGING.contains(&call.name.as_str())
}

/// The variable that this very node may change.
pub(super) fn changed_variable(expr: &Expr, changes_this: bool) -> Option<VariableId> {
    match &expr.kind {
        Kind::Assign { target, .. } => match &target.kind {
            Kind::Chain(chain) => chain.root.as_variable(),
            _ => target.as_variable(),
        },
        Kind::Call(call) if changes_first(call) => call.arguments.first()?.as_variable(),
        Kind::Chain(chain) => {
            let mut methods = chain.links.iter().filter_map(|link| match &link.kind {
                LinkKind::Method(call) => Some(call),
                _ => None,
            });
            chain.root.as_variable().filter(|_| methods.next().is_some_and(|first| may_change(first, changes_this)))
        }
        _ => None,
    }
}

/// The fuel that one run of it costs: its nodes along the longest way through. Loops and closures pay for themselves.
pub(super) fn fuel(expr: &Expr) -> usize {
    const A_CALL: usize = 4;
    const AN_ALLOCATION: usize = 6;
    let own = match &expr.kind {
        Kind::If { condition, then, otherwise } => {
            return 1 + fuel(condition) + fuel(then).max(otherwise.as_deref().map_or(0, fuel));
        }
        Kind::Switch(switch) => {
            let guards: usize = switch.arms.iter().filter_map(|arm| arm.guard.as_ref()).map(fuel).sum();
            let longest_arm = switch.arms.iter().map(|arm| fuel(&arm.body)).max().unwrap_or(0);
            return A_CALL + fuel(&switch.subject) + guards + longest_arm;
        }
        Kind::For { things, .. } => return 1 + fuel(things),
        Kind::Loop { .. } => return 1,
        Kind::Closure(routine) => return AN_ALLOCATION + routine.captures.len(),
        // They are made when the script is compiled.
        Kind::List(items) if items.iter().all(|item| matches!(item.kind, Kind::Constant(_))) => return 1,
        Kind::List(_) | Kind::Map(..) | Kind::Template(_) => AN_ALLOCATION,
        Kind::Call(_) | Kind::Assign { .. } => A_CALL,
        Kind::Chain(chain) => 2 * chain.links.len(),
        _ => 1,
    };
    let mut within = 0;
    expr.each_child(|child| within += fuel(child));
    own + within
}
