//! Says why no sample was found.

use super::mend::hidden_values_read;
use super::telling::{Destination, Telling, wishes_of};
use crate::definition::name_at;
use crate::state::Random;

/// What the best of the tellings could not get right.
pub(super) fn cause(goal: Destination, best: &Telling, luck: &mut Random) -> String {
    let last = &best.stops[best.stops.len() - 1..];
    let watched = goal.tell(last.to_vec(), wishes_of(last), luck, true);
    let (game, state) = (&goal.game.rules.game, &watched.last_stop().state);
    let what = match goal.lines_from(best.ending.score.0).first() {
        Some(line) => format!("the line \"{}\"", line.words),
        None => "its view and its question".into(),
    };
    let has_lasting = watched.ending.reads.as_ref().is_some_and(|reads| reads.has_lasting);
    let names_cards = goal.lines_from(best.ending.score.0).first().is_some_and(|line| !line.kinds.is_empty());
    let culprit = match (hidden_values_read(goal, &watched).last(), state.lasting.last()) {
        _ if names_cards => "the hidden cards".into(),
        (Some((holder, slot)), _) => format!("the value `{}`", name_at(game.values(state.class(*holder)), *slot)),
        (None, Some(lasting)) if has_lasting => {
            format!("the effect `{}`", state.render(game, &lasting.label, goal.seat().into()))
        }
        _ => "the hidden cards, pieces, picks and answers".into(),
    };
    format!("no guess at {culprit} explains {what}")
}
