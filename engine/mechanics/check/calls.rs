//! Calls that cannot work: to a function that is not there, with the wrong count of values, or with a misspelt name.

use super::properties::check_word;
use super::{ScriptCheck, calls_at, count_given, host_forms};
use crate::dice::Dice;
use crate::files::{ProblemKind, did_you_mean, nearest, suggest};
use crate::language::Site;
use crate::language::tree::{Call, CallStyle, Expr};
use crate::mechanics::explain::how_used;
use crate::mechanics::names::NameKind;
use crate::mechanics::parameters::ParameterType;

/// Functions that are part of Rhai's syntax, and take any count of values.
const SYNTACTIC: [&str; 8] = ["Fn", "curry", "call", "type_of", "is_def_var", "is_def_fn", "is_shared", "debug"];

pub(super) fn check(review: &mut ScriptCheck, expr: &Expr) {
    for (call, site) in calls_at(expr) {
        let name = call.name.as_str();
        if call.style == CallStyle::Base && call.script.is_none() && !review.book.program.is_partial {
            let message = format!("there is no function `{name}` for `base::` to call");
            let hint = match nearest(name, review.vocabulary.scripted.keys()).filter(|meant| **meant != name) {
                Some(meant) => did_you_mean(meant),
                None => "name one that is overridden, and give it as many values as it takes".into(),
            };
            review
                .problems
                .push(review.problem(ProblemKind::UnknownFunction, site, message).hint(hint).failing_only_check());
        }
        let is_scripted =
            review.vocabulary.scripted.get(name).is_some_and(|counts| counts.contains(&call.arguments.len()));
        if is_scripted || is_a_cards_script(review, call) || call.style == CallStyle::Base || SYNTACTIC.contains(&name)
        {
            continue;
        }
        if review.vocabulary.native.get(name).is_some_and(|counts| counts.contains(&count_given(call))) {
            check_arguments(review, call);
        } else if !review.book.program.is_partial {
            report_misfit(review, call, site);
        }
    }
}

/// It hides a host function that is newer than the game.
fn is_a_cards_script(review: &ScriptCheck, call: &Call) -> bool {
    let script = review.book.game.cards.scripts.get(call.name.as_str());
    script.is_some_and(|script| 1 + script.params.len() == count_given(call))
}

fn report_misfit(review: &mut ScriptCheck, call: &Call, site: Site) {
    let (name, count, vocabulary) = (call.name.as_str(), count_given(call), &review.vocabulary);
    let (native, scripted) = (vocabulary.native.get(name), vocabulary.scripted.get(name));
    let counts: Vec<String> = native.into_iter().chain(scripted).flatten().map(usize::to_string).collect();
    if counts.is_empty() {
        let hint = match nearest(name, vocabulary.scripted.keys().chain(vocabulary.native.keys()).copied()) {
            _ if name == "ceil" => {
                "numbers are whole, so round as you divide: divide_up(7, 2), divide_down or divide_nearest".into()
            }
            Some(meant) => did_you_mean(meant),
            None => format!("define `fn {name}(...)` in a file in scripts/"),
        };
        review.report(ProblemKind::UnknownFunction, site, format!("there is no function `{name}`"), hint);
    } else if call.style == CallStyle::Method && scripted.is_some_and(|counts| counts.contains(&count)) {
        let message = format!("`{name}` cannot be called after a dot");
        review.report(ProblemKind::Arguments, site, message, format!("write it as {name}(thing, ...)"));
    } else {
        let hint = how_used(name).unwrap_or_else(|| format!("it takes {}", counts.join(" or ")));
        review.report(ProblemKind::Arguments, site, format!("`{name}` is given {count} value(s)"), hint);
    }
}

/// Checks the text that is written out in a call, by the type of its parameter.
fn check_arguments(review: &mut ScriptCheck, call: &Call) {
    let Some(form) = host_forms(call).next() else { return };
    let mut field = None;
    for (parameter, argument) in
        form.parameters.iter().skip(count_given(call) - call.arguments.len()).zip(&call.arguments)
    {
        let Some(text) = argument.as_literal_text() else { continue };
        match (parameter.takes, field) {
            (ParameterType::Notation, _) => check_notation(review, text, argument.site),
            (ParameterType::Name(NameKind::Property), _) => {
                field = Some(text);
                check_property_name(review, text, argument.site);
            }
            (ParameterType::Any, _)
                if ["winners", "seats"].contains(&parameter.name) && review.book.game.teams.slot.is_some() =>
            {
                check_name(review, NameKind::Team, &[], text, argument.site);
            }
            (ParameterType::Name(kind), _) => check_name(review, kind, &[], text, argument.site),
            (ParameterType::Stoppable, _) => {
                check_name(review, NameKind::Phase, &["turn", "step"], text, argument.site)
            }
            (ParameterType::Sum, _) => check_amounts(review, text, argument.site),
            (ParameterType::Wanted, Some("id"))
                if review.book.names(NameKind::PieceKind).place_of_spelled(text).is_some() => {}
            (ParameterType::Wanted, Some("id")) => {
                let known = review.problems.len();
                check_name(review, NameKind::Card, &[], text, argument.site);
                // A mod may have removed a card that a rule only looks for.
                let unknown = review.problems.split_off(known);
                review.problems.extend(unknown.into_iter().map(|problem| problem.warning()));
            }
            (ParameterType::Wanted, Some(field)) => check_word(review, field, text, argument.site),
            _ => {}
        }
    }
}

fn check_notation(review: &mut ScriptCheck, notation: &str, site: Site) {
    let in_this_roll = |words| review.problem(ProblemKind::WrongValue, site, format!("in this roll: {words}"));
    let problems = match notation.parse::<Dice>() {
        Ok(dice) => dice.notes().iter().map(|note| in_this_roll(note.clone()).warning()).collect(),
        Err(error) => vec![in_this_roll(error)],
    };
    review.problems.extend(problems);
}

fn check_amounts(review: &mut ScriptCheck, amounts: &str, site: Site) {
    if let Err(fault) = review.book.game.read_amounts(&amounts.into()) {
        review.problems.push(review.problem(ProblemKind::WrongValue, site, fault));
    }
}

fn check_property_name(review: &mut ScriptCheck, name: &str, site: Site) {
    if !review.vocabulary.has_property(name) {
        let hint = suggest(name, review.vocabulary.after_a_dot());
        review.report(
            ProblemKind::UnknownName,
            site,
            format!("there is no {} `{name}`", NameKind::Property.noun()),
            hint,
        );
    }
}

fn check_name(review: &mut ScriptCheck, kind: NameKind, also: &[&str], name: &str, site: Site) {
    let names = review.book.names(kind);
    if names.place_of_spelled(name).is_some() || also.contains(&name) {
        return;
    }
    let problem = review.problem(ProblemKind::UnknownName, site, format!("there is no {} `{name}`", kind.noun()));
    let problem = problem.hint(suggest(name, names.iter().chain(also.iter().copied())));
    review.problems.push(if kind == NameKind::CellField { problem.failing_only_check() } else { problem });
}
