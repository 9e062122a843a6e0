//! The `learn` command, for programs.

use serde_json::{Value as Json, json};

use super::learn::{BotReview, Course, Learner};
use super::studies::Lab;
use crate::bots::learnt::Policy;
use crate::files::Problems;
use crate::flow::Rules;

/// What messages call a bot that is in no file.
const NAME: &str = "the learnt bot";

impl Lab<'_> {
    /// As `learn`, for so many games or else the usual course. It starts from the text of an `earlier` bot's file, or from
    /// nothing. It writes no file: the new text is under `bot`.
    pub fn learn(&self, rules: &Rules, earlier: Option<&str>, games: Option<u64>, seed: u64) -> Result<Json, Problems> {
        let policy = earlier.map(|text| Policy::of_game(rules.id(), NAME, text)).transpose()?.unwrap_or_default();
        self.run(|| {
            let mut learner = Learner::new(rules, policy, seed);
            learner.take(Course::of(games), |_, _| true)?;
            let text = learner.policy.to_text();
            let BotReview { against, prefers } = BotReview::of(rules, Policy::from_text(NAME, &text)?, seed);
            Ok(json!({
                "bot": text, "games": learner.policy.games, "new_games": learner.played, "failed": learner.failed,
                "against": against, "prefers": prefers,
            }))
        })
    }
}
