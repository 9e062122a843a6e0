//! What a command needs to know of the content that it was asked to load.

use crate::files::mods::SETTING_FILE;
use crate::files::{Content, Problem, ProblemKind, Problems};
use crate::flow::Rules;

/// A game that does not exist, a bad `--set` and a wrong `--players` are faults of the call, and not of the content.
pub(crate) fn is_callers_fault(problem: &Problem) -> bool {
    problem.file == SETTING_FILE || problem.is_callers
}

/// The warnings to give before play, which stops at an assignment that cannot be made, in the same words.
pub(crate) fn warnings_before_play(rules: &Rules) -> impl Iterator<Item = &Problem> {
    rules.warnings().iter().filter(|warning| warning.kind != ProblemKind::ReadOnly)
}

/// For as many players as the other, unless it has a number of its own.
pub(crate) fn for_players_of(content: Content, other: &Content) -> Content {
    Content { players: content.players.or(other.players), ..content }
}

/// Loads an earlier version of a game, for as many players as it has now unless it has a number of its own.
pub(crate) fn load_earlier(content: Content, now: &Rules) -> Result<Rules, Problems> {
    let alike = Content { players: content.players.or(Some(now.game.players())), ..content.clone() };
    // It may not have taken so many players then.
    Rules::load(alike).or_else(|_| Rules::load(content))
}
