//! A bot that teaches itself.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;

use super::findings::Findings;
use crate::bots::learnt::Policy;
use crate::files::{LEARNT, Problem, Problems, extension};
use crate::flow::Rules;
use crate::lab::Lab;
use crate::lab::learn::{BotReview, Course, Learner};
use crate::lab::write_up::WriteUp;

/// A bot that is learning, and the name of its file.
pub(crate) struct Schooling {
    learner: Learner,
    rules: Rules,
    seed: u64,
    file: String,
}

/// How far a bot has come.
#[derive(Clone, Copy)]
pub(crate) struct Headway<'a>(&'a Learner);

#[derive(Serialize)]
struct Learnt {
    file: String,
    /// All that the bot has learnt from, and those of them that were played now.
    games: u64,
    new_games: u64,
    failed: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stopped: bool,
    processor_seconds: f64,
    #[serde(flatten)]
    review: BotReview,
}

impl Schooling {
    pub fn check_name(path: &Path) -> Result<(), Problem> {
        if extension(&path.to_string_lossy()) == LEARNT {
            return Ok(());
        }
        let problem = Problem::new(format!("a learnt bot is known by a name that ends in .{LEARNT}"));
        Err(problem.hint(format!("write --out {}", path.with_extension(LEARNT).display())))
    }

    /// It starts from the `earlier` text of its file, or from nothing.
    pub fn new(rules: &Rules, file: &str, earlier: Option<&str>, seed: u64) -> Result<Self, Problem> {
        let policy = earlier.map(|text| Policy::of_game(rules.id(), file, text)).transpose()?.unwrap_or_default();
        Ok(Self { learner: Learner::new(rules, policy, seed), rules: rules.clone(), seed, file: file.to_owned() })
    }

    pub fn headway(&self) -> Headway<'_> {
        Headway(&self.learner)
    }

    /// Plays so many games, or else the usual course. After each batch, `goes_on` hears the share that is done. Gives
    /// whether the course was finished.
    pub fn train(
        &mut self,
        lab: &Lab,
        games: Option<u64>,
        goes_on: &mut (dyn FnMut(Headway, f64) -> bool + Send),
    ) -> Result<bool, Problems> {
        lab.on_threads(|| self.learner.take(Course::of(games), |learner, done| goes_on(Headway(learner), done)))?
    }

    /// How it plays, unless it has been `stopped`. `lead` comes first in the report.
    pub fn findings(
        &self,
        lab: &Lab,
        lead: Vec<String>,
        stopped: bool,
        processor_time: fn() -> Duration,
    ) -> Result<Findings, Problem> {
        // It is judged as the file has it.
        let policy = Policy::from_text(&self.file, &self.headway().file_text())?;
        let review = match stopped {
            true => BotReview::default(),
            false => lab.on_threads(|| BotReview::of(&self.rules, policy, self.seed))?,
        };
        let Learner { policy: Policy { games, .. }, played: new_games, failed, .. } = self.learner;
        let title = format!("{} has learnt {} from {games} games", self.file, self.rules.name());
        let write_up = WriteUp::of_learning(title, lead, &review);
        let (file, processor_seconds) = (self.file.clone(), processor_time().as_secs_f64());
        let report = Learnt { file, games, new_games, failed, stopped, processor_seconds, review };
        Ok(Findings::new(&report, None, write_up, new_games, failed))
    }

    pub fn first_failure(&self) -> Option<&Problems> {
        self.learner.first_failure.as_ref()
    }
}

impl Headway<'_> {
    /// All the games that it has learnt from.
    pub fn games(self) -> u64 {
        self.0.policy.games
    }

    /// Those of them that were played now.
    pub fn new_games(self) -> u64 {
        self.0.played
    }

    pub fn failed(self) -> u64 {
        self.0.failed
    }

    pub fn file_text(self) -> String {
        self.0.policy.to_text()
    }
}
