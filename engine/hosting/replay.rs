//! Playing a game again from its inputs.

use crate::files::{Content, Problem, Problems, suggest};
use crate::flow::{Failure, Game, Rules, Save};
use crate::state::Viewer;

/// A save, played as far as it fits some rules.
pub(crate) struct Replayed {
    pub game: Option<Game>,
    /// Why it does not fit them to its end.
    pub failure: Option<Problems>,
}

/// One that the fuzzer has written is replayed as strictly as it was played.
pub(crate) fn content_to_replay(save: &Save) -> Content {
    if save.checked { save.content().clone().strict() } else { save.content().clone() }
}

pub(crate) fn replay(save: &Save, rules: &Rules, trace: bool) -> Result<Replayed, Problems> {
    let (game, failure) = match save.replay_until(rules, false, usize::MAX) {
        Ok(game) => (Some(game), None),
        // The log is still worth showing as far as it fits.
        Err(failure @ Failure::Misfit { at, .. }) => (save.replay_until(rules, true, at).ok(), Some(failure)),
        Err(failure) => (None, Some(failure)),
    };
    let game = match game {
        Some(game) if trace => Some(with_trace(&game).map_err(|failure| save.explain(failure))?),
        game => game,
    };
    Ok(Replayed { game, failure: failure.map(|failure| save.explain(failure)) })
}

/// If the fuzzer wrote the save, looks at its game for what the fuzzer found.
pub(crate) fn check_again(save: &Save, game: &Game) -> Result<(), Problem> {
    if save.checked { game.check() } else { Ok(()) }
}

/// With `ask_chance`, a referee gives the dice and draws from here on.
pub(crate) fn resume(save: &Save, rules: &Rules, ask_chance: bool) -> Result<Game, Problems> {
    save.replay_until(rules, ask_chance, usize::MAX).map_err(|failure| save.explain(failure))
}

/// The same game, with a log that tells which effects fire and which do not.
pub(crate) fn traced(game: &Game) -> Result<Game, Problems> {
    Ok(with_trace(game)?)
}

fn with_trace(game: &Game) -> Result<Game, Failure> {
    game.restarted(game.setup, |director| director.trace = true)
}

/// `seat` is a number, a name, or `spectator`.
pub(crate) fn viewer_named(rules: &Rules, seat: &str) -> Result<Viewer, Problem> {
    let names = rules.seat_names();
    let by_number = seat.trim_start_matches("seat").parse().ok().filter(|seat| *seat < names.len());
    match by_number.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(seat))) {
        Some(seat) => Ok(Viewer::Seat(seat)),
        None if seat == "spectator" => Ok(Viewer::Spectator),
        None => Err(Problem::new(format!("there is no seat `{seat}`: they are numbered 0 to {}", names.len() - 1))
            .hint(suggest(seat, names))),
    }
}
