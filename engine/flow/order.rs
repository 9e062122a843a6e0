//! The order in which a script lists a shuffled zone comes from the seed. Where chance is asked for, as for exact odds or
//! from a referee with real cards, nobody can be asked for that order, so it must decide nothing.

use super::driver::Failure;
use super::game::{Game, Setup};
use crate::state::{Listings, Viewer, World};

/// So many other orders are tried.
const ORDERS: u64 = 12;

impl Game {
    /// Whether the same inputs come to the same table under another seed, which lists shuffled zones otherwise.
    pub(crate) fn is_same_under(&self, seed: u64) -> bool {
        let other = self.restarted(Setup { seed, ..self.setup }, |_| {});
        other.is_ok_and(|other| {
            other.view(Viewer::Referee) == self.view(Viewer::Referee)
                && other
                    .prompts
                    .iter()
                    .map(|prompt| &prompt.choices)
                    .eq(self.prompts.iter().map(|prompt| &prompt.choices))
        })
    }

    /// `world` has just been run from the snapshot.
    pub(super) fn check_order(&self, world: &World) -> Result<(), Failure> {
        let count = world.listings.count.get();
        if count == 0 || !self.director.checks_order {
            return Ok(());
        }
        let run = |listings| {
            let mut other = World { listings, ..self.world_at(&self.snapshot, world.tape.inputs.clone()) };
            other.narrate_unlogged();
            self.run().straight(&mut other, None).map(|()| other)
        };
        let table = |world: &World| self.view_of(&world.state, Viewer::Referee).ok();
        let real = table(world);
        let differs = |first: usize, key: u64| {
            !run(Listings { reordered: Some((first, key)), ..Listings::default() }).is_ok_and(|other| {
                (&other.prompts, &other.chance_request) == (&world.prompts, &world.chance_request)
                    && other.state.has_same_values(&world.state)
                    && table(&other) == real
            })
        };
        let mut keys = (1..=ORDERS).map(|step| world.state.order_key.wrapping_add(step));
        let Some(key) = keys.find(|key| differs(0, *key)) else { return Ok(()) };
        // Reordering only the listings after the one at fault changes nothing.
        let listings: Vec<usize> = (1..count).collect();
        let at_fault = listings.partition_point(|first| differs(*first, key));
        let message = "the order of a shuffled zone decides something here, and it cannot be asked for".into();
        let problem =
            Failure::place_for(run(Listings { fails_at: Some(at_fault), ..Listings::default() }).err(), message);
        Err(Failure::Script(problem.hint("take the cards one at a time, with `draw`").into()))
    }
}
