//! Code that Rhai would run without complaint, and without doing what it seems to.

use std::collections::{HashMap, HashSet};

use rhai::{AST, ASTNode, Expr, Position, Stmt};

use crate::definition::{Definition, Type};

/// The methods that change a list, a map or text in place.
const CHANGING: [&str; 15] = [
    "push", "append", "insert", "remove", "clear", "pop", "shift", "retain", "drain", "reverse", "sort", "truncate",
    "splice", "set", "mixin",
];
/// The built-in properties that give a new list each time.
const FRESH_LISTS: [&str; 6] = ["cards", "shown", "others", "pieces", "cells", "empty_cells"];
const HANDLES: [&str; 10] = ["seat", "card", "piece", "cell", "actor", "owner", "rival", "top", "zone", "previous"];

pub(super) struct Trap {
    pub position: Position,
    pub message: String,
    pub hint: &'static str,
}

/// Visits every node, those that Rhai's own walk leaves out too.
pub(super) fn walk(tree: &AST, visit: &mut dyn FnMut(&ASTNode)) {
    tree.walk(&mut |path| step(path, visit));
}

fn step(path: &[ASTNode], visit: &mut dyn FnMut(&ASTNode)) -> bool {
    let Some(node) = path.last() else { return true };
    visit(node);
    let skipped = match node {
        ASTNode::Expr(Expr::MethodCall(call, _)) => &call.args[..],
        ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..)) => std::slice::from_ref(&**value),
        _ => &[],
    };
    skipped.iter().all(|expr| expr.walk(&mut Vec::new(), &mut |path| step(path, visit)))
}

/// The name that ends a chain of dots.
pub(super) fn last_property(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Property(property, _) => Some(&property.2),
        Expr::Dot(link, ..) => last_property(&link.rhs),
        _ => None,
    }
}

fn variable(expr: &Expr) -> Option<&str> {
    if let Expr::Variable(variable, ..) = expr { Some(&variable.1) } else { None }
}

/// What a changing method is called on.
fn changed_by_method<'a>(node: &ASTNode<'a>) -> Option<(&'a Expr, Position)> {
    let ASTNode::Expr(Expr::Dot(link, ..)) = node else { return None };
    let Expr::MethodCall(call, position) = &link.rhs else { return None };
    CHANGING.contains(&call.name.as_str()).then_some((&link.lhs, *position))
}

pub(super) fn find(game: &Definition, tree: &AST) -> Vec<Trap> {
    let (mut traps, mut captures) = (Vec::new(), HashMap::new());
    // A map of the script's own may have a key like one of those properties.
    let mut keys = HashSet::new();
    walk(tree, &mut |node| {
        if let ASTNode::Expr(Expr::Map(map, _)) = node {
            keys.extend(map.0.iter().map(|(key, _)| key.name.to_string()));
        }
    });
    let is_declared = |name: &str| {
        game.classes().any(|class| game.values(class).get(name).is_some_and(|value| value.shape.kind == Type::List))
    };
    walk(tree, &mut |node| match node {
        ASTNode::Expr(Expr::FnCall(call, _)) if call.name == "curry" => {
            if let Some(Expr::DynamicConstant(closure, _)) = call.args.first() {
                captures.extend(
                    closure
                        .read_lock::<rhai::FnPtr>()
                        .map(|closure| (closure.fn_name().to_owned(), call.args.len() - 1)),
                );
            }
        }
        ASTNode::Stmt(Stmt::Switch(switch, position))
            if last_property(&switch.0)
                .or(variable(&switch.0))
                .is_some_and(|name| HANDLES.contains(&name) && !game.cards.fields.contains_key(name)) =>
        {
            traps.push(Trap {
                position: *position,
                message: "`switch` never matches a seat, card, piece or cell".into(),
                hint: "switch on one of its properties, such as `id`",
            });
        }
        _ => traps.extend(changed_by_method(node).and_then(|(holder, position)| {
            let name = last_property(holder)
                .filter(|name| FRESH_LISTS.contains(name) && !is_declared(name) && !keys.contains(*name))
                .or(variable(holder).filter(|name| *name == "seats"))?;
            Some(Trap {
                position,
                message: format!("this changes only a copy of `{name}`"),
                hint: "use `move` or `place` to change the game, or `let` to keep the copy",
            })
        })),
    });
    let closures: Vec<_> = tree
        .iter_functions()
        .filter_map(|function| Some((function.name, function.params[..*captures.get(function.name)?].to_vec())))
        .collect();
    traps.extend(lost_changes(tree, &closures));
    traps
}

/// Rhai walks only whole trees, so the tree is halved until one closure is left. Each comes with what it captures.
fn lost_changes(tree: &AST, closures: &[(&str, Vec<&str>)]) -> Vec<Trap> {
    let names: HashSet<&str> = closures.iter().map(|(name, _)| *name).collect();
    let (mut own, mut traps) = (tree.clone_functions_only(), Vec::new());
    own.retain_functions(|_, _, name, _| names.contains(name));
    let [(_, captured)] = closures else {
        return closures.chunks(closures.len().div_ceil(2).max(1)).flat_map(|half| lost_changes(&own, half)).collect();
    };
    walk(&own, &mut |node| {
        let changed = match node {
            ASTNode::Stmt(Stmt::Assignment(assignment)) => match &assignment.1.lhs {
                Expr::Index(link, ..) => Some((&link.lhs, link.lhs.position())),
                target => Some((target, target.position())),
            },
            _ => changed_by_method(node),
        };
        traps.extend(changed.and_then(|(target, position)| {
            let name = variable(target).filter(|name| captured.contains(name))?;
            Some(Trap {
                position,
                message: format!("a closure has its own copy of `{name}`, so this change would be lost"),
                hint: "use a `for` loop",
            })
        }));
    });
    traps
}
