//! Properties that nothing has, that cannot be assigned, or that are compared with what they can never be.

use super::kinds::built_in_property;
use super::{ScriptCheck, meanings};
use crate::definition::TERRAIN;
use crate::files::{ProblemKind, suggest};
use crate::language::Site;
use crate::language::tree::{Chain, Expr, Global, Kind, LinkKind, Operator, ScriptFunction};
use crate::value::{HandleKind, Word};

pub(super) fn check(review: &mut ScriptCheck, function: &ScriptFunction, expr: &Expr) {
    match &expr.kind {
        Kind::Chain(chain) => {
            check_names(review, chain);
            check_holder(review, chain);
        }
        Kind::Assign { target, .. } => {
            if let Kind::Chain(chain) = &target.kind {
                check_assignment(review, function, chain);
            }
        }
        Kind::Binary(Operator::Equal | Operator::Unequal, left, right) => {
            if let (Some(name), Some(word)) = (left.last_property(), right.as_literal_text()) {
                check_word(review, name.as_str(), word, right.site);
            }
        }
        Kind::Constant(value) if value.as_str().is_some_and(|text| text.contains("${")) => {
            let problem =
                review.problem(ProblemKind::UnfilledText, expr.site, "`${...}` is not filled in between double quotes");
            review.problems.push(problem.hint("put the text in backticks").warning());
        }
        _ => {}
    }
}

fn check_names(review: &mut ScriptCheck, chain: &Chain) {
    let game = &review.book.game;
    for (place, link) in chain.links.iter().enumerate() {
        let LinkKind::Property(name) = link.kind else { continue };
        let name = name.as_str();
        if !review.vocabulary.has_property(name) {
            if !review.book.program.is_partial {
                let (message, hint) = (
                    format!("nothing in this game has a property `{name}`"),
                    suggest(name, review.vocabulary.after_a_dot()),
                );
                review.report(ProblemKind::UnknownProperty, link.site, message, hint);
            }
            continue;
        }
        let (what, known): (_, Vec<&String>) = match (place, &chain.root.kind) {
            (0, Kind::Global(Global::Options)) if !game.options.contains_key(name) => {
                ("rule option", game.options.keys().collect())
            }
            (0, Kind::Global(Global::Constants)) if !game.constants.contains_key(name) => {
                ("constant", game.constants.keys().collect())
            }
            _ => continue,
        };
        review.report(
            ProblemKind::UnknownProperty,
            link.site,
            format!("there is no {what} `{name}`"),
            suggest(name, known),
        );
    }
}

/// A seat's value that is read from `game`.
fn check_holder(review: &mut ScriptCheck, chain: &Chain) {
    let (Kind::Global(Global::Game), Some(link)) = (&chain.root.kind, chain.links.first()) else { return };
    let LinkKind::Property(name) = link.kind else { return };
    let has_it =
        |holder| built_in_property(holder, name).is_some() || meanings(review.book, holder, name).next().is_some();
    if !has_it(HandleKind::Game) && has_it(HandleKind::Seat) {
        let problem = review.problem(ProblemKind::UnknownProperty, link.site, format!("the table has no `{name}`"));
        review.problems.push(problem.hint(format!("each seat has one: write `seat.{name}`")).failing_only_check());
    }
}

fn check_assignment(review: &mut ScriptCheck, function: &ScriptFunction, chain: &Chain) {
    let Some(place) = chain.links.iter().rposition(|link| !matches!(link.kind, LinkKind::Index(_))) else { return };
    let LinkKind::Property(name) = chain.links[place].kind else { return };
    let holders: Vec<HandleKind> = match review.kinds.of_part(function, chain, place).handles() {
        Some(holders) => holders.collect(),
        None if review.vocabulary.keys.contains(name.as_str()) => return,
        None => super::kinds::HANDLES.into(),
    };
    // One for each holder that has the property.
    let reasons: Vec<Option<&str>> =
        holders.into_iter().flat_map(|holder| why_read_only(review, holder, name)).collect();
    if let Some(Some(reason)) = reasons.first().filter(|_| reasons.iter().all(Option::is_some)) {
        let message = format!("`{name}` cannot be assigned, because {reason}");
        review
            .problems
            .push(review.problem(ProblemKind::ReadOnly, chain.links[place].site, message).failing_only_check());
    }
}

/// For each meaning that the name has for a kind of handle, why it cannot be assigned, if it cannot.
fn why_read_only(review: &ScriptCheck, holder: HandleKind, name: Word) -> Vec<Option<&'static str>> {
    let game = &review.book.game;
    match holder {
        HandleKind::Options if game.options.contains_key(name.as_str()) => {
            vec![Some("a rule option is fixed for the whole game")]
        }
        HandleKind::Constants if game.constants.contains_key(name.as_str()) => vec![Some("it is a constant")],
        HandleKind::Event if review.book.event_fields.iter().flatten().any(|field| *field == name) => vec![None],
        _ if built_in_property(holder, name).is_some() && meanings(review.book, holder, name).next().is_none() => {
            vec![Some(match (holder, name.as_str()) {
                (HandleKind::Piece, "owner") => "it is built in: use `set_owner`",
                (HandleKind::Piece, "flipped") => "it is built in: use `flip`",
                (HandleKind::Piece, "turns" | "facing") => "it is built in: use `rotate`",
                _ => "it is built in, and can only be read",
            })]
        }
        _ => meanings(review.book, holder, name).map(|meaning| meaning.why_read_only()).collect(),
    }
}

/// Text compared with a field or option that can never hold it.
pub(super) fn check_word(review: &mut ScriptCheck, name: &str, word: &str, site: Site) {
    let game = &review.book.game;
    let is_known =
        game.cards.kinds.contains_key(word) || game.designs.contains_key(word) || game.pieces.contains_key(word);
    if name == "id" && !review.vocabulary.own_ids.contains(word) && !is_known {
        let problem = review.problem(ProblemKind::UnknownName, site, format!("there is no card `{word}`"));
        return review.problems.push(problem.hint(suggest(word, game.cards.kinds.keys())).warning());
    }
    let values = game.classes().filter_map(|class| game.values(class).get(name)).map(|value| &value.shape);
    let shapes: Vec<_> = values
        .chain(game.options.get(name).map(|option| &option.shape))
        .chain(game.cards.fields.get(name).map(|field| &field.shape))
        .chain(game.pieces.values().filter_map(|kind| kind.fields.get(name)).map(|field| &field.shape))
        .collect();
    if let Some(terrain) = game.boards.fields.get(name).filter(|_| name == TERRAIN && game.boards.has_maps)
        && shapes.is_empty()
        && terrain.iter().all(|own| own.as_str() != Some(word))
    {
        let known: indexmap::IndexSet<&str> = terrain.iter().filter_map(|own| own.as_str()).collect();
        let problem = review.problem(ProblemKind::NeverMatches, site, format!("no cell's terrain is \"{word}\""));
        return review.problems.push(problem.hint(suggest(word, known)).warning());
    }
    let is_built_in = name == "kind" && game.pieces.contains_key(word)
        || name == "id"
        || name == "name"
        || name == "team" && word.is_empty()
        || game.boards.fields.contains_key(name);
    let refusals = shapes.iter().map(|shape| shape.refuses_word(word)).collect::<Option<Vec<_>>>();
    if let Some(reason) = refusals.filter(|_| !is_built_in).and_then(|mut reasons| reasons.pop()) {
        review.problems.push(review.problem(ProblemKind::NeverMatches, site, format!("`{name}` {reason}")).warning());
    }
}
