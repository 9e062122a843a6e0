//! What the commands that keep or reopen a game have in common.

use std::path::Path;

use serde_json::json;

use super::args::Variant;
use super::{CommandFailure, Done, output, usage};
use crate::disk::reading::read_long_file;
use crate::disk::writing::write_atomically;
use crate::hosting::start::Beginning;
use crate::{Content, Game, Problem, Save};

pub(super) fn read_save(path: &Path) -> Done<Save> {
    Ok(Save::open(path)?)
}

/// Adds the game to a file of scenario tests.
pub(super) fn write_test(path: &Path, game: &Game, beginning: &Beginning) -> Done {
    let earlier = if path.is_file() { read_long_file(path)? + "\n" } else { String::new() };
    if !earlier.trim().is_empty() && !earlier.contains("[[test]]") {
        return Err(usage(
            Problem::new("this exists and holds no tests, so it is left as it is")
                .in_file(path.display())
                .hint("choose another name"),
        ));
    }
    let name = format!("a stretch of play, {}", &game.digest()[..6]);
    Ok(write_atomically(path, earlier + beginning.write_test(game, &name).as_str())?)
}

pub(super) fn summary(game: &Game) -> serde_json::Value {
    let outcome = game.outcome();
    let mut summary = json!({
        "finished": outcome.is_some(), "winners": outcome.map_or(&[][..], |outcome| &outcome.winners), "digest": game.digest(),
        "reason": outcome.map(|outcome| &outcome.reason), "capped": outcome.is_some_and(|outcome| outcome.capped), "seed": game.setup().seed,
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
pub(super) fn note_newer_rules(failure: CommandFailure, saved: &Content, command: &str) -> CommandFailure {
    let changed = saved.read_again().map(|now| saved.changed_files(&now)).unwrap_or_default();
    let (folder, files) = (saved.name(), changed.join(", "));
    let note = format!(
        "these are the rules that the save holds, and the folder has changed since ({files}); \
         to use it as it is now: turnwright {command} --rules {folder}"
    );
    match failure {
        CommandFailure::Content(problems) if !changed.is_empty() => problems.note(&note).into(),
        other => other,
    }
}
