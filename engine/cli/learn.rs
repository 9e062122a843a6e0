//! `learn`: a bot that teaches itself.

use std::path::Path;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use super::args::LearnArgs;
use super::findings::deliver;
use super::progress::{Progress, lab};
use super::{CommandFailure, Done, output, usage};
use crate::Lab;
use crate::disk::reading::read_game_file;
use crate::disk::writing::{check_writable, write_atomically};
use crate::hosting::studies::{Headway, Schooling};

/// The usual course is counted in work. This is for a machine or a game on which that is slow.
const LONGEST_USUAL_COURSE: Duration = Duration::from_secs(280);
/// So that little is lost if the machine goes down.
const FIRST_SAVE: Duration = Duration::from_secs(2);
const BETWEEN_SAVES: Duration = Duration::from_secs(15);
const STEPS_OF_PROGRESS: u64 = 1_000;

pub(super) fn learn(arguments: &LearnArgs, json: bool) -> Done {
    let (mut schooling, lab, path) = (enrol(arguments)?, lab(arguments.threads), &arguments.out);
    arguments.html.as_deref().map(check_writable).transpose()?;
    let mut lead = Vec::new();
    if !arguments.read {
        check_writable(path)?;
        let earlier = schooling.headway().games();
        if earlier > 0 {
            output::warn(&format!(
                "Carrying on from the {earlier} games in {}; --afresh starts again.",
                path.display()
            ));
        }
        let is_finished = train(&mut schooling, &lab, arguments.games, path)?;
        let (played, failed) = (schooling.headway().new_games(), schooling.headway().failed());
        lead.push(format!("It has played {played} now, in {:.0} processor seconds.", processor_time().as_secs_f64()));
        lead.extend((!is_finished).then(|| match lab.stop.is_requested() {
            true => "It was stopped early. The same command carries on.".to_owned(),
            false => "Its five processor minutes ran out. The same command carries on.".to_owned(),
        }));
        lead.extend((failed > 0).then(|| format!("{failed} games failed. `fuzz` finds such games, and saves them.")));
    }
    let stopped = lab.stop.is_requested();
    deliver(&schooling.findings(&lab, lead, stopped, processor_time)?, arguments.html.as_deref(), json, arguments.all)?;
    match schooling.first_failure() {
        Some(problems) => {
            output::report(problems.iter());
            Err(CommandFailure::Reported)
        }
        None if stopped => Err(CommandFailure::Stopped),
        None => Ok(()),
    }
}

fn processor_time() -> Duration {
    ProcessTime::try_now().map(|time| time.as_duration()).unwrap_or_default()
}

fn enrol(arguments: &LearnArgs) -> Done<Schooling> {
    let (variant, path) = (&arguments.game.variant, &arguments.out);
    let rules = variant.load(&arguments.game.game)?;
    Schooling::check_name(path).map_err(usage)?;
    let is_new = !path.metadata().is_ok_and(|file| file.len() > 0);
    let starts_afresh = arguments.afresh || is_new && !arguments.read;
    let earlier = if starts_afresh { None } else { Some(read_game_file(path).map_err(usage)?) };
    Schooling::new(&rules, &path.display().to_string(), earlier.as_deref(), variant.seed.unwrap_or(0))
        .map_err(|problem| usage(problem.note("it is left as it is; --afresh writes over it")))
}

/// Gives whether the course was finished. Whatever has been learnt is written.
fn train(schooling: &mut Schooling, lab: &Lab, games: Option<u64>, path: &Path) -> Done<bool> {
    let (progress, mut next_save, mut unwritten) =
        (Progress::in_percent(STEPS_OF_PROGRESS), Instant::now() + FIRST_SAVE, None);
    let mut goes_on = |headway: Headway, done: f64| {
        progress.show((done * STEPS_OF_PROGRESS as f64) as u64);
        progress.say(format!("{} games", headway.new_games()));
        if Instant::now() > next_save {
            unwritten = write_atomically(path, headway.file_text()).err();
            next_save = Instant::now() + BETWEEN_SAVES;
            progress.log(&format!("{:.0}% learnt, {} games", 100.0 * done, headway.new_games()));
        }
        unwritten.is_none() && (games.is_some() || processor_time() < LONGEST_USUAL_COURSE)
    };
    let taken = schooling.train(lab, games, &mut goes_on);
    if schooling.headway().new_games() > 0 {
        write_atomically(path, schooling.headway().file_text())?;
    }
    Ok(taken?)
}
