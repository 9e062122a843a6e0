//! Running the scripts that a game's TOML holds.

use super::play::{Fallible, Fault, Play};
use crate::files::Code;
use crate::state::Access;
use crate::value::Value;

#[inline]
pub(crate) fn run(play: &mut Play, code: Code, arguments: &[Value]) -> Fallible<Value> {
    play.call_snippet(&play.book().program.entrances[code.0], arguments)
}

/// Runs one that may only read. `what` names its kind in errors.
#[inline]
pub(crate) fn read(play: &mut Play, what: &'static str, code: Code, arguments: &[Value]) -> Fallible<Value> {
    play.restricted(Access::Read(what), |play| run(play, code, arguments))
}

/// The same, for a result that a game must be able to hold.
pub(crate) fn read_storable(play: &mut Play, what: &'static str, code: Code, arguments: &[Value]) -> Fallible<Value> {
    let value = read(play, what, code, arguments)?;
    value.check_storable()?;
    Ok(value)
}

pub(crate) fn holds(play: &mut Play, code: Code, arguments: &[Value]) -> Fallible<bool> {
    let answer = read(play, "a condition", code, arguments)?;
    answer.as_flag().ok_or_else(|| {
        bad_result(play, code, format!("a condition must give true or false, but this gave {}", answer.kind()))
    })
}

/// Reads a script whose variable is `seat`, such as a score.
pub(crate) fn for_each_seat(play: &mut Play, code: Code) -> Fallible<Vec<Value>> {
    play.game().seats().map(|seat| read_storable(play, "this", code, &[seat.into()])).collect()
}

pub(crate) fn number_for_each_seat(play: &mut Play, code: Code) -> Fallible<Vec<i64>> {
    let values = for_each_seat(play, code)?;
    let not_a_number = |value: &Value| bad_result(play, code, format!("this must give a number, not {}", value.kind()));
    values.iter().map(|value| value.as_number().ok_or_else(|| not_a_number(value))).collect()
}

/// An error that points at a snippet which ran but gave the wrong thing.
#[cold]
pub(crate) fn bad_result(play: &Play, code: Code, message: String) -> Fault {
    placed(play, code, message.into())
}

#[cold]
pub(super) fn placed(play: &Play, code: Code, fault: Fault) -> Fault {
    fault.at(play.book().program.entrances[code.0].site)
}
