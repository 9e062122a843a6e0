//! Copies of the state. One is made at every step, so `clone_from` uses the memory that its target already has.

use super::{PhaseFrame, PieceState, Pile, Stage, State};

/// `clone` and `clone_from`, field by field. A field that is left out does not compile.
macro_rules! clone_in_place {
    ($type:ident { $($field:ident),* $(,)? }) => {
        impl Clone for $type {
            #[inline]
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}

clone_in_place!(State {
    values,
    cards,
    zones,
    mixed_with,
    pieces,
    live_pieces,
    newest_in_cell,
    lasting,
    frames,
    stream_counts,
    order_key,
    news,
    open_steps_begun,
    measures,
    past_rounds,
    capped,
    outcome,
    called,
    sightings,
    blanking,
});
clone_in_place!(Pile { cards, unordered, shuffles, stocked });
clone_in_place!(PhaseFrame { phase, pass, step, stage });
clone_in_place!(PieceState { kind, owner, origin, is_flipped, turns, board, cell, earlier, shown, removed, values });

impl Clone for Stage {
    fn clone(&self) -> Self {
        match self {
            Self::BetweenPasses => Self::BetweenPasses,
            Self::Before => Self::Before,
            Self::Inside => Self::Inside,
            Self::Turns { queue, current } => Self::Turns { queue: queue.clone(), current: *current },
            Self::Open(open) => Self::Open(open.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Turns { queue, current }, Self::Turns { queue: new_queue, current: new_current }) => {
                queue.clone_from(new_queue);
                *current = *new_current;
            }
            (stage, _) => *stage = source.clone(),
        }
    }
}
