//! Keys that a call does not take, in a map that is written out in it.

use super::{ScriptCheck, calls_at, count_given, host_forms};
use crate::definition::Definition;
use crate::files::{ProblemKind, suggest};
use crate::language::tree::{Expr, Kind};
use crate::mechanics::declaration::Declaration;
use crate::mechanics::names::NameKind;
use crate::mechanics::parameters::ParameterType;
use crate::mechanics::{api, choose, routes};

pub(super) fn check(review: &mut ScriptCheck, expr: &Expr) {
    for (call, _) in calls_at(expr).filter(|(call, _)| call.script.is_none()) {
        let before_dot = count_given(call) - call.arguments.len();
        for (place, argument) in call.arguments.iter().enumerate() {
            let Kind::Map(entries, sites) = &argument.kind else { continue };
            let texts = call.arguments.iter().map(|argument| argument.as_literal_text().unwrap_or_default());
            let texts: Vec<&str> = std::iter::repeat_n("", before_dot).chain(texts).collect();
            let game = &review.book.game;
            let Some(known) = host_forms(call).find_map(|form| keys_taken(game, form, before_dot + place, &texts))
            else {
                continue;
            };
            for ((key, _), site) in entries.iter().zip(sites).filter(|((key, _), _)| !known.contains(&key.as_str())) {
                let message = format!("`{}` takes no `{key}` here", call.name);
                let problem = review.problem(ProblemKind::UnknownName, *site, message);
                review.problems.push(problem.hint(suggest(key.as_str(), &known)).failing_only_check());
            }
        }
    }
}

/// The only keys that a map may have as one of a call's values, if that is known. `texts` has each value that is text.
pub(crate) fn keys_taken<'g>(
    game: &'g Definition,
    form: &Declaration,
    place: usize,
    texts: &[&str],
) -> Option<Vec<&'g str>> {
    let named = |kind| {
        let mut given = form.parameters.iter().zip(texts);
        given.find(|(parameter, _)| parameter.takes == ParameterType::Name(kind)).map(|(_, text)| *text)
    };
    let parameter = form.parameters.get(place)?;
    Some(match (parameter.takes, parameter.name) {
        (ParameterType::Settings, _) => choose::SETTINGS.into(),
        (_, "change") => api::MODIFIER_KEYS.into(),
        (_, "terms") => api::ATTACHMENT_KEYS.into(),
        (_, "going") => routes::TERMS.into(),
        (_, "inputs") => game.charts.get(named(NameKind::Chart)?)?.inputs().map(String::as_str).collect(),
        (_, "fields") => game.events.get(named(NameKind::Event)?)?.fields.iter().map(String::as_str).collect(),
        _ => return None,
    })
}
