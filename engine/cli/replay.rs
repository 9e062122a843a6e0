//! `replay`: a save's log.

use std::path::Path;

use serde_json::json;

use super::args::{Replay, Variant};
use super::load;
use super::{Done, output, usage};
use crate::files::{Content, Problem, read_text, suggest};
use crate::flow::{Failure, Game, LARGEST_SAVE, Rules, Save};
use crate::state::Viewer;

pub(super) fn read_save(path: &Path) -> Done<Save> {
    Ok(Save::open(path)?)
}

/// Adds the game to a file of scenario tests.
pub(super) fn write_test(path: &Path, game: &Game, position: Option<&serde_json::Value>) -> Done {
    let earlier = if path.is_file() { read_text(path, LARGEST_SAVE)? + "\n" } else { String::new() };
    if !earlier.trim().is_empty() && !earlier.contains("[[test]]") {
        return Err(usage(
            Problem::new("this exists and holds no tests, so it is left as it is")
                .in_file(path.display())
                .hint("choose another name"),
        ));
    }
    let name = format!("a stretch of play, {}", &game.digest()[..6]);
    Ok(crate::disk::write_atomically(path, earlier + crate::lab::write_scenario(game, &name, position).as_str())?)
}

pub(super) fn summary(game: &Game) -> serde_json::Value {
    let outcome = game.outcome();
    let mut summary = json!({
        "finished": outcome.is_some(), "winners": outcome.map_or(&[][..], |outcome| &outcome.winners), "digest": game.digest(),
        "reason": outcome.map(|outcome| &outcome.reason), "capped": outcome.is_some_and(|outcome| outcome.capped), "seed": game.setup.seed,
    });
    if outcome.is_some_and(|outcome| outcome.lost) {
        summary["lost"] = true.into();
    }
    if let Some(sentence) = outcome.and_then(|outcome| outcome.sentence.as_deref()) {
        summary["sentence"] = sentence.into();
    }
    summary
}

/// A save's content with the files that a game has now. It says which differ.
pub(super) fn with_rules_of(game: &str, saved: &Content) -> Done<Content> {
    let edited = saved.with_files_of(Variant::default().content(game)?)?;
    let changed = saved.changed_files(&edited);
    output::warn(&if changed.is_empty() {
        "No file has changed.".into()
    } else {
        format!("Changed since the save: {}", changed.join(", "))
    });
    Ok(edited)
}

/// A fault in a save's own rules may have been mended since. `command` is the one that has failed.
pub(super) fn note_newer_rules(failure: super::Failure, saved: &Content, command: &str) -> super::Failure {
    let changed = saved.read_again().map(|now| saved.changed_files(&now)).unwrap_or_default();
    let (folder, files) = (&saved.game.name, changed.join(", "));
    let note = format!(
        "these are the rules that the save holds, and the folder has changed since ({files}); \
         to use it as it is now: turnwright {command} --rules {folder}"
    );
    match failure {
        super::Failure::Content(problems) if !changed.is_empty() => problems.note(&note).into(),
        other => other,
    }
}

pub(super) fn replay(arguments: &Replay, json: bool) -> Done {
    let save = read_save(&arguments.file)?;
    show(&save, arguments, json).map_err(|failure| match arguments.rules {
        None => note_newer_rules(failure, save.content(), &format!("replay {}", arguments.file.display())),
        Some(_) => failure,
    })
}

fn show(save: &Save, arguments: &Replay, json: bool) -> Done {
    let mut content = save.content().clone();
    if save.checked {
        content = content.strict();
    }
    if let Some(game) = &arguments.rules {
        content = with_rules_of(game, &content)?;
    }
    let rules = load::load(arguments.variant.apply(content)?)?;
    let viewer = arguments.seat.as_deref().map_or(Ok(Viewer::Referee), |seat| viewer(&rules, seat))?;
    let (game, failure) = match save.replay_until(&rules, false, usize::MAX) {
        Ok(game) => (Some(game), None),
        // The log is still worth showing as far as it fits.
        Err(failure @ Failure::Misfit { at, .. }) => (save.replay_until(&rules, true, at).ok(), Some(failure)),
        Err(failure) => (None, Some(failure)),
    };
    let game = match game {
        Some(game) if arguments.trace => Some(
            game.restarted(game.setup, |director| director.trace = true).map_err(|failure| save.explain(failure))?,
        ),
        game => game,
    };
    if let Some((path, game)) = arguments.write_test.as_deref().zip(game.as_ref()) {
        write_test(path, game, None)?;
    }
    let log: Vec<_> =
        game.iter().flat_map(|game| game.log(viewer)).filter(|line| arguments.details || !line.detail).collect();
    log.iter().filter(|_| !json).for_each(|line| say!("{}{}", if line.heading { "" } else { "  " }, line.text));
    match (game, failure) {
        (_, Some(failure)) => return Err(save.explain(failure).into()),
        (Some(game), _)
            if save.checked
                && let Err(fault) = crate::lab::recheck(&game) =>
        {
            return Err(Problem::new(fault.trim_start_matches("error: ")).into());
        }
        (Some(game), _) if json => {
            let mut document = summary(&game);
            document["log"] = log.into_iter().map(|line| line.text).collect();
            // The seed would tell a seat every card still to come.
            if viewer != Viewer::Referee {
                document["seed"].take();
            }
            output::json(&document);
        }
        (Some(game), _) if game.outcome().is_none() => {
            say!("The game is not over: turnwright play --resume {}", arguments.file.display())
        }
        _ => {}
    }
    Ok(())
}

fn viewer(rules: &Rules, seat: &str) -> Done<Viewer> {
    let names = rules.seat_names();
    let by_number = seat.trim_start_matches("seat").parse().ok().filter(|seat| *seat < names.len());
    match by_number.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(seat))) {
        Some(seat) => Ok(Viewer::Seat(seat)),
        None if seat == "spectator" => Ok(Viewer::Spectator),
        None => Err(usage(
            Problem::new(format!("there is no seat `{seat}`: they are numbered 0 to {}", names.len() - 1))
                .hint(suggest(seat, names)),
        )),
    }
}
