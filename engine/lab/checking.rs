//! Everything that `check` finds.

use super::scenario::Suite;
use crate::files::{Content, Problem, Problems};
use crate::flow::Rules;

impl Content {
    /// Every problem that can be found without playing, in the rules, the pictures and the tests.
    pub fn check(&self) -> Vec<Problem> {
        self.problems_after(Rules::load(self.clone()))
    }

    /// The same, once it has been loaded.
    pub(crate) fn problems_after(&self, loaded: Result<Rules, Problems>) -> Vec<Problem> {
        let mut problems = loaded.map_or_else(Problems::into_vec, |rules| {
            let gallery = rules.gallery();
            [rules.warnings(), &gallery.problems, gallery.unused.as_slice()].concat()
        });
        problems.extend(Suite::read(self.clone()).err().map(Problems::into_vec).unwrap_or_default());
        problems.into_iter().map(Problem::for_check).collect()
    }
}
