//! Loaded rules are most of what a table weighs, so tables that play by the same ones share them.

use std::sync::{Arc, Mutex, PoisonError};

use crate::files::{Content, Problems};
use crate::flow::Rules;
use crate::state::State;

/// Rules that no table uses are dropped when there are more than this.
const MOST_UNUSED: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Shelf(Arc<Mutex<Vec<Rules>>>);

impl Shelf {
    pub fn load(&self, content: &Content) -> Result<Rules, Problems> {
        let nameless = Content { names: Vec::new(), ..content.for_play() };
        let shelved = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = shelved().iter().find(|rules| *rules.content == nameless).cloned();
        let rules = match found {
            Some(rules) => rules,
            None => {
                let rules = Rules::load(nameless)?;
                self.keep_unused(MOST_UNUSED);
                shelved().push(rules.clone());
                rules
            }
        };
        Ok(for_players(&rules, &content.names))
    }

    /// Drops all but the newest few of those that no table uses.
    pub fn keep_unused(&self, most: usize) {
        let mut shelved = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut surplus = shelved.iter().filter(|rules| !is_shared(rules)).count().saturating_sub(most);
        shelved.retain(|rules| {
            let goes = surplus > 0 && !is_shared(rules);
            surplus -= usize::from(goes);
            !goes
        });
    }
}

/// The same rules, for players with other names.
fn for_players(rules: &Rules, names: &[String]) -> Rules {
    let content = Content { names: names.to_vec(), ..Content::clone(&rules.content) }.into();
    Rules { content, start: State::clone(&rules.start).for_players(&rules.game, names).into(), ..rules.clone() }
}

/// Whether there is another copy of these rules.
fn is_shared(rules: &Rules) -> bool {
    Arc::strong_count(&rules.warnings) > 1
}
