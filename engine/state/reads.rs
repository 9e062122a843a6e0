//! What the rules have read that not every seat can see.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Audience, World};
use crate::value::Holder;

#[derive(Debug, Clone)]
pub(crate) struct Reads {
    /// Those who can see all that was read.
    pub seen_by: Audience,
    /// The stored values among it that are secret or `internal`, by holder and slot.
    pub values: IndexSet<(Holder, usize), FxBuildHasher>,
    /// Lasting effects were looked at, whose arguments no view shows.
    pub has_lasting: bool,
}

impl Default for Reads {
    fn default() -> Self {
        Self { seen_by: Audience::ALL, values: IndexSet::default(), has_lasting: false }
    }
}

impl World {
    /// Sets who can see all that has been read, and gives who could.
    #[inline]
    pub fn replace_readers(&mut self, audience: Audience) -> Audience {
        self.reads.as_mut().map_or(Audience::ALL, |reads| std::mem::replace(&mut reads.get_mut().seen_by, audience))
    }

    /// The running script now holds something that only these can see.
    #[inline]
    pub fn narrow_readers(&mut self, audience: Audience) {
        let before = self.replace_readers(audience);
        self.replace_readers(before.among(audience));
    }
}
