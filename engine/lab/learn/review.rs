//! How a learnt bot plays, and how well.

use indexmap::IndexMap;
use serde::Serialize;

use super::Learner;
use super::habits::{TopicHabits, Watcher};
use crate::bots::Bot;
use crate::bots::learnt::Policy;
use crate::flow::Rules;
use crate::lab::{Rate, Study};

const FEWEST_GAMES: u64 = 20;
const MOST_GAMES: u64 = 400;
const QUESTIONS_WATCHED: usize = 20_000;
const WATCHED_AT_A_TIME: u64 = 8;

#[derive(Debug, Serialize)]
pub(crate) struct Trial {
    pub games: u64,
    /// Each out of the seats that it held.
    pub learnt: Rate,
    pub rival: Rate,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct BotReview {
    /// By rival: `random`, and the game's `scripted` bot.
    pub against: IndexMap<String, Trial>,
    pub prefers: Vec<TopicHabits>,
}

impl BotReview {
    /// It rests on some games against each rival and against itself: the more, the more that the bot has learnt from.
    pub fn of(rules: &Rules, policy: Policy, seed: u64) -> Self {
        let games = (policy.games / 20).clamp(FEWEST_GAMES, MOST_GAMES);
        let (learner, mut watcher) = (Learner::new(rules, policy, seed), Watcher::default());
        let coach = learner.coach(0.0);
        for start in (0..games).step_by(WATCHED_AT_A_TIME as usize) {
            let played = learner.each_game("review", start..start + WATCHED_AT_A_TIME, |seed| coach.perform(seed));
            for steps in played.into_iter().flatten().flatten() {
                watcher.games += 1;
                steps.iter().for_each(|step| watcher.watch(step));
            }
            if watcher.questions >= QUESTIONS_WATCHED {
                break;
            }
        }
        let prefers = watcher.habits(&learner.policy);
        let bot = Bot::learnt("", learner.policy);
        let trial = |rival: Bot| {
            let report = Study::new(rules, games).seed(seed).bots(vec![bot.clone(), rival.clone()]).report();
            (rival.to_string(), Trial { games: report.games, learnt: report.bots[0], rival: report.bots[1] })
        };
        let rivals = [Bot::random()].into_iter().chain(Bot::named(rules, "scripted").ok());
        Self { against: rivals.map(trial).collect(), prefers }
    }
}
