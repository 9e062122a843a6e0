//! Every problem in a game's files, found without playing.

use super::scenario::Suite;
use crate::files::{Content, Problem, Problems};
use crate::flow::Rules;

impl Content {
    /// All that the `check` command finds, in the rules, the pictures and the tests.
    pub fn check(&self) -> Vec<Problem> {
        let mut problems = match Rules::load(self.clone()) {
            Ok(rules) => {
                let gallery = rules.gallery();
                [rules.warnings(), &gallery.problems, gallery.unused.as_slice()].concat()
            }
            Err(problems) => problems.into_vec(),
        };
        problems.extend(Suite::read(self.clone()).err().map(Problems::into_vec).unwrap_or_default());
        problems.into_iter().map(Problem::for_check).collect()
    }
}
