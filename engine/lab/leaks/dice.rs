//! Finds a roll that is made in sight of all, and then kept as a secret.

use super::playing::{Playing, Remark};
use super::twin::{other_chance, other_value};
use crate::definition::name_at;
use crate::files::Problem;
use crate::state::{Input, Random};
use crate::value::{Holder, Seat};

/// Of the dice in a stretch, so many are tried.
const MOST_DICE: usize = 12;

pub(super) fn find(real: &Playing, luck: &mut Random) -> Option<Problem> {
    let (game, before, after) = (&*real.world.game, &real.start, &real.world.state);
    let seat = Seat::at(luck.below(game.players()));
    let seen = rolls(real, seat);
    if seen.is_empty() {
        return None;
    }
    let is_new_secret = |(holder, slot): &(Holder, usize)| {
        after.has_holder(game, *holder)
            && !after.value_audience(game, *holder, *slot).has(seat)
            && after.value(game, *holder, *slot) != before.value(game, *holder, *slot)
    };
    before.stored_values(game).into_iter().filter(is_new_secret).find_map(|(holder, slot)| {
        let kept = |course: &Playing| {
            let state = Some(&course.world.state).filter(|state| course.is_whole && state.has_holder(game, holder))?;
            state.value(game, holder, slot).as_number()
        };
        let number = kept(real)?;
        let (place, (roll, _)) = seen.iter().enumerate().find(|(_, (_, total))| *total == number)?;
        // A roll that is added to a secret does not give it away.
        let mut start = before.clone();
        *start.value_mut(game, holder, slot) = other_value(game, before, holder, slot, luck)?;
        (kept(&Playing::play(real.game, start, real.inputs.clone())) == Some(number)).then_some(())?;
        let is_die_of_roll = |at: &usize| {
            matches!(&real.inputs[*at], Input::Chance { outcome, .. } if roll.dice.iter().any(|face| face.to_string() == *outcome))
        };
        (0..real.inputs.len()).filter(is_die_of_roll).take(MOST_DICE).find(|at| {
            let Some((inputs, ..)) = other_chance(real, *at, luck) else { return false };
            let twin = Playing::play(real.game, before.clone(), inputs);
            rolls(&twin, seat).get(place).is_some_and(|(_, total)| *total != number && kept(&twin) == Some(*total))
        })?;
        let (name, value) = (game.seat_name(seat), name_at(game.values(before.class(holder)), slot));
        let message = format!("{name} sees the roll that decides a value, `{value}`, that {name} cannot see");
        Some(real.leak_in(roll, &message).hint("roll it with `secret_roll`, or within `openly(|| ...)` if all may know"))
    })
}

/// The rolls that a seat sees, each with its total, which ends its line.
fn rolls(course: &Playing, seat: Seat) -> Vec<(Remark, i64)> {
    let remarks = course.passages(seat).into_iter().flat_map(|passage| passage.remarks);
    let with_total = |remark: Remark| {
        let total = remark.words.rsplit(' ').next()?.parse().ok()?;
        Some((remark, total))
    };
    remarks.filter(|remark| !remark.dice.is_empty()).filter_map(with_total).collect()
}
