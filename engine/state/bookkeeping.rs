//! Tells which `internal` values are mere bookkeeping, from games that a seat cannot tell apart.

use super::State;
use crate::definition::Definition;
use crate::value::{Class, Holder, Seat};

/// A value is bookkeeping if it has been used, and has never differed between such games.
#[derive(Debug, Clone, Default)]
pub(crate) struct Bookkeeping {
    used: Vec<(Class, usize)>,
    doubted: Vec<(Class, usize)>,
}

fn add(slots: &mut Vec<(Class, usize)>, slot: (Class, usize)) {
    if !slots.contains(&slot) {
        slots.push(slot);
    }
}

/// Those that would be in the seat's sight if they were not `internal`.
fn internal_values(game: &Definition, seat: Seat, state: &State) -> Vec<(Holder, usize)> {
    let mut values = state.stored_values(game);
    values.retain(|(holder, slot)| {
        game.values(state.class(*holder))[*slot].internal && state.value_audience(game, *holder, *slot).has(seat)
    });
    values
}

impl Bookkeeping {
    pub fn covers(&self, class: Class, slot: usize) -> bool {
        self.used.contains(&(class, slot)) && !self.doubts(class, slot)
    }

    pub fn doubts(&self, class: Class, slot: usize) -> bool {
        self.doubted.contains(&(class, slot))
    }

    pub fn learn_from(&mut self, game: &Definition, seat: Seat, twins: &[&State]) {
        let [first, others @ ..] = twins else { return };
        for (holder, slot) in internal_values(game, seat, first) {
            let (class, value) = (first.class(holder), first.value(game, holder, slot));
            if *value != game.values(class)[slot].start {
                add(&mut self.used, (class, slot));
            }
            if others.iter().any(|other| other.value_for(game, first, holder, slot).as_ref() != Some(value)) {
                add(&mut self.doubted, (class, slot));
            }
        }
    }

    /// Games that all take a value from one guess agree on it for no good reason.
    pub fn doubt_guesses_in(&mut self, game: &Definition, seat: Seat, guess: &State) {
        for (holder, slot) in internal_values(game, seat, guess) {
            let class = guess.class(holder);
            if !self.covers(class, slot) && *guess.value(game, holder, slot) != game.values(class)[slot].start {
                add(&mut self.doubted, (class, slot));
            }
        }
    }
}
