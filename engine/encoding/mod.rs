//! Any game as numbered actions and rows of numbers, for learning libraries.
//!
//! An observation is worked out from a seat's [`View`](crate::View) and its [`Prompt`](crate::Prompt), so it can hold no secret.

mod actions;
mod episode;
mod families;
mod features;
mod node;
mod question;
mod recall;
mod slots;
mod trials;
mod view;

use std::sync::Arc;

pub use episode::Episode;
pub use node::{Node, Turn};
pub use trials::Habits;

use crate::files::Problems;
use crate::flow::{Game, Rules};
use crate::state::Viewer;
use actions::{ActionMeaning, Actions};
use families::Families;
use features::{FeatureNotes, Features};

/// What a seat is given at the end of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reward {
    /// 1 for a win, -1 for a loss and 0 for a draw.
    Win,
    /// As [`Game::scores`].
    Score,
}

/// The actions and observations of one set of rules. Cheap to clone.
///
/// They come from the declarations and from some trial games with fixed seeds, so the same rules always give the same.
#[derive(Debug, Clone)]
pub struct Encoding(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    rules: Rules,
    families: Families,
    actions: Actions,
    features: Features,
    habits: Habits,
}

impl Encoding {
    /// No number in an observation is further from 0 than this.
    pub const LARGEST: f32 = features::LARGEST;

    /// Plays the trial games.
    pub fn new(rules: &Rules) -> Result<Self, Problems> {
        let families = Families::of(rules);
        let (actions, features, habits) = trials::play(rules, &families)?;
        Ok(Self(Parts { rules: rules.clone(), families, actions, features, habits }.into()))
    }

    /// How many actions there are.
    pub fn action_count(&self) -> usize {
        self.0.actions.count()
    }

    /// Each action's name: those of the choices that are listed ahead, then `(slot 0)` and so on, and last `(more)`.
    pub fn action_names(&self) -> Vec<String> {
        self.0.actions.names()
    }

    /// The name of each number in an observation. The slots' come last.
    pub fn feature_names(&self) -> Vec<String> {
        let Parts { rules, families, actions, features, .. } = &*self.0;
        let of_slot = slots::names(&rules.game);
        let slots = (0..actions.slots).flat_map(|slot| of_slot.iter().map(move |name| format!("slot {slot}.{name}")));
        features.names(families).into_iter().chain(slots).collect()
    }

    /// How many numbers an observation has.
    pub fn width(&self) -> usize {
        self.0.features.count() + self.0.actions.slots * slots::width(&self.0.rules.game)
    }

    /// What the trial games showed.
    pub fn habits(&self) -> &Habits {
        &self.0.habits
    }

    /// The game's `score` if it is played alone or for stakes that add up to nothing, and else winning.
    pub fn usual_reward(&self) -> Reward {
        let game = &self.0.rules.game;
        let is_scored = game.about.score.is_some() && (game.players() == 1 || self.0.habits.scores_cancel_out);
        if is_scored { Reward::Score } else { Reward::Win }
    }

    /// `page` is how often the seat has taken the action `(more)` at its present question.
    pub(crate) fn observe(&self, game: &Game, seat: usize, page: usize) -> Result<Vec<f32>, Problems> {
        let Parts { rules, families, actions, features, .. } = &*self.0;
        let (view, prompt) = (game.bare_view(Viewer::Seat(seat))?, game.prompt(seat));
        let mut numbers = vec![0.0; self.width()];
        let (common, slots) = numbers.split_at_mut(features.count());
        FeatureNotes::filling(features, common, families, seat).describe(&view, prompt, page);
        let unlisted = prompt.into_iter().flat_map(|prompt| actions.in_slots(prompt, page));
        for (choice, slot) in unlisted.zip(slots.chunks_mut(slots::width(&rules.game))) {
            slots::describe(&rules.game, &view, choice, slot);
        }
        Ok(numbers)
    }

    /// The legal actions of the first seat that is asked, in order, each with what it does.
    fn menu<'g>(&self, game: &'g Game, page: usize) -> Vec<(usize, ActionMeaning<'g>)> {
        game.prompts().first().map(|prompt| self.0.actions.menu(prompt, page)).unwrap_or_default()
    }
}

fn rewards(game: &Game, reward: Reward) -> Result<Vec<i64>, Problems> {
    match reward {
        Reward::Score if game.outcome().is_some() => game.scores(),
        _ => Ok(game.results()),
    }
}

/// What a seat observes, with this position as the only trial, and with every choice in a slot.
#[cfg(test)]
pub(crate) fn named_features(game: &Game, seat: usize) -> Vec<(String, f32)> {
    let (families, mut found) = (Families::of(&game.rules), features::MetPaths::default());
    let view = game.bare_view(Viewer::Seat(seat)).unwrap();
    for trial in 0..2 {
        FeatureNotes::finding(&mut found, trial, &families, seat).describe(&view, game.prompt(seat), 0);
    }
    let actions = actions::MetChoices::default().into_actions(&families);
    let (features, habits) = (found.into_features(), Habits::default());
    let encoding = Encoding(Parts { rules: game.rules.clone(), families, actions, features, habits }.into());
    encoding.feature_names().into_iter().zip(encoding.observe(game, seat, 0).unwrap()).collect()
}
