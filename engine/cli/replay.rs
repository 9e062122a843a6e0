//! `replay`: a save's log.

use std::path::Path;

use serde_json::json;

use super::args::{self, Replay};
use super::{Done, output, usage};
use crate::definition::{Content, Problem, read_text, suggest};
use crate::flow::{Failure, Game, Rules, Save};
use crate::state::Viewer;

const LARGEST_SAVE: u64 = 128 << 20;

pub(super) fn read_save(path: &Path) -> Done<Save> {
    Ok(Save::from_json(&path.to_string_lossy(), &read_text(path, LARGEST_SAVE)?)?)
}

pub(super) fn summary(game: &Game) -> serde_json::Value {
    let outcome = game.outcome();
    json!({
        "finished": outcome.is_some(), "winners": outcome.map_or(&[][..], |outcome| &outcome.winners), "digest": game.digest(),
        "reason": outcome.map(|outcome| &outcome.reason), "capped": outcome.is_some_and(|outcome| outcome.capped), "seed": game.setup.seed,
    })
}

pub(super) fn replay(arguments: &Replay, json: bool) -> Done {
    let save = read_save(&arguments.file)?;
    let mut content = save.content().clone();
    if let Some(game) = &arguments.rules {
        let Content { game, library, .. } = args::Variant::default().content(game)?;
        let (old, new) = (&content.game.files, &game.files);
        let is_played = |path: &&String| !path.starts_with("tests/") && !path.starts_with("mods/");
        let changed: indexmap::IndexSet<_> = old
            .keys()
            .chain(new.keys())
            .filter(is_played)
            .filter(|path| old.get(*path) != new.get(*path))
            .map(String::as_str)
            .collect();
        output::warn(&if changed.is_empty() {
            "No file has changed.".into()
        } else {
            format!("Changed since the save: {}", Vec::from_iter(changed).join(", "))
        });
        (content.game, content.library) = (game, library);
    }
    let rules = args::load(arguments.variant.apply(content)?)?;
    let viewer = arguments.seat.as_deref().map_or(Ok(Viewer::Referee), |seat| viewer(&rules, seat))?;
    let (game, failure) = match save.replay_until(&rules, false, usize::MAX) {
        Ok(game) => (Some(game), None),
        // The log is still worth showing as far as it fits.
        Err(failure @ Failure::Misfit { at, .. }) => (save.replay_until(&rules, true, at).ok(), Some(failure)),
        Err(failure) => (None, Some(failure)),
    };
    let log: Vec<_> =
        game.iter().flat_map(|game| game.log(viewer)).filter(|line| arguments.details || !line.detail).collect();
    log.iter().filter(|_| !json).for_each(|line| say!("{}{}", if line.heading { "" } else { "  " }, line.text));
    match (game, failure) {
        (_, Some(failure)) => return Err(save.explain(failure).into()),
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
