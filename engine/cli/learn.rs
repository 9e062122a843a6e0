//! `learn`: a bot that teaches itself.

use std::path::Path;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use serde::Serialize;

use super::args::Learn;
use super::signals::Progress;
use super::sim::deliver;
use super::{Done, Failure, output, usage};
use crate::bots::learnt::Policy;
use crate::files::{LARGEST_FILE, LEARNT, Problem, extension, read_text};
use crate::flow::Rules;
use crate::lab::page::Page;
use crate::lab::{Course, Learner, Review, on_threads};
use crate::{disk, stop};

/// The usual course is counted in work. This is for a machine or a game on which that is slow.
const LONGEST_USUAL_COURSE: Duration = Duration::from_secs(280);
/// So that little is lost if the machine goes down.
const FIRST_SAVE: Duration = Duration::from_secs(2);
const BETWEEN_SAVES: Duration = Duration::from_secs(15);
const STEPS_OF_PROGRESS: u64 = 1_000;
const FEWEST_IN_REVIEW: u64 = 20;
const MOST_IN_REVIEW: u64 = 400;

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
    review: Review,
}

pub(super) fn learn(arguments: &Learn, json: bool) -> Done {
    let (variant, path) = (&arguments.game.variant, &arguments.out);
    let (rules, seed, file) =
        (variant.load(&arguments.game.game)?, variant.seed.unwrap_or(0), path.display().to_string());
    let mut learner = Learner::new(&rules, starting_policy(arguments, &rules)?, seed);
    arguments.html.as_deref().map(disk::check_writable).transpose()?;
    let mut lead = Vec::new();
    if !arguments.read {
        disk::check_writable(path)?;
        if learner.policy.games > 0 {
            output::warn(&format!(
                "Carrying on from the {} games in {file}; --afresh starts again.",
                learner.policy.games
            ));
        }
        let is_finished = on_threads(arguments.threads, || train(&mut learner, arguments.games, path))??;
        lead.push(format!(
            "It has played {} now, in {:.0} processor seconds.",
            learner.played,
            processor_time().as_secs_f64()
        ));
        lead.extend((!is_finished).then(|| match stop::is_requested() {
            true => "It was stopped early. The same command carries on.".to_owned(),
            false => "Its five processor minutes ran out. The same command carries on.".to_owned(),
        }));
        lead.extend(
            (learner.failed > 0)
                .then(|| format!("{} games failed. `fuzz` finds such games, and saves them.", learner.failed)),
        );
    }
    // It is judged as the file has it.
    let (policy, stopped) = (Policy::from_text(&file, &learner.policy.to_text())?, stop::is_requested());
    let reviewed = (policy.games / 20).clamp(FEWEST_IN_REVIEW, MOST_IN_REVIEW);
    let review = match stopped {
        true => Review::default(),
        false => on_threads(arguments.threads, || Review::of(&rules, policy, seed, reviewed))?,
    };
    let Learner { policy: Policy { games, .. }, played: new_games, failed, first_failure, .. } = learner;
    let page = Page::of_learning(format!("{file} has learnt {} from {games} games", rules.name()), lead, &review);
    let learnt =
        Learnt { file, games, new_games, failed, stopped, processor_seconds: processor_time().as_secs_f64(), review };
    deliver(&learnt, &page, arguments.html.as_deref(), json, arguments.all)?;
    match first_failure {
        Some(problems) => {
            output::report(problems.iter());
            Err(Failure::Reported)
        }
        None if stopped => Err(Failure::Stopped),
        None => Ok(()),
    }
}

fn processor_time() -> Duration {
    ProcessTime::try_now().map(|time| time.as_duration()).unwrap_or_default()
}

fn starting_policy(arguments: &Learn, rules: &Rules) -> Done<Policy> {
    let (path, name) = (&arguments.out, arguments.out.display().to_string());
    if extension(&name) != LEARNT {
        let problem = Problem::new(format!("a learnt bot is known by a name that ends in .{LEARNT}"));
        return Err(usage(problem.hint(format!("write --out {}", path.with_extension(LEARNT).display()))));
    }
    let is_new = !path.metadata().is_ok_and(|file| file.len() > 0);
    if arguments.afresh || is_new && !arguments.read {
        return Ok(Policy::default());
    }
    let policy = Policy::of_game(rules.id(), &name, &read_text(path, LARGEST_FILE).map_err(usage)?);
    policy.map_err(|problem| usage(problem.note("it is left as it is; --afresh writes over it")))
}

/// Gives whether the course was finished. Whatever has been learnt is written.
fn train(learner: &mut Learner, games: Option<u64>, path: &Path) -> Done<bool> {
    let (progress, mut next_save, mut unwritten) =
        (Progress::in_percent(STEPS_OF_PROGRESS), Instant::now() + FIRST_SAVE, None);
    let goes_on = |learner: &Learner, done: f64| {
        progress.show((done * STEPS_OF_PROGRESS as f64) as u64);
        progress.say(format!("{} games", learner.played));
        if Instant::now() > next_save {
            unwritten = disk::write_atomically(path, learner.policy.to_text()).err();
            next_save = Instant::now() + BETWEEN_SAVES;
            progress.log(&format!("{:.0}% learnt, {} games", 100.0 * done, learner.played));
        }
        unwritten.is_none() && (games.is_some() || processor_time() < LONGEST_USUAL_COURSE)
    };
    let taken = learner.take(games.map_or(Course::Share(1.0), Course::Games), goes_on);
    if learner.played > 0 {
        disk::write_atomically(path, learner.policy.to_text())?;
    }
    Ok(taken?)
}
