//! `tune`: a search for better values, written as a mod.

use std::path::Path;

use super::args::{GameArgs, TuneArgs};
use super::findings::{deliver, verdict};
use super::progress::{Progress, lab};
use super::{CommandFailure, Done, load, new, output, usage};
use crate::disk::writing::{check_writable, write_within};
use crate::hosting::studies::Tuner;
use crate::{Aims, Problem};

const MANIFEST: &str = "mod.toml";

pub(super) fn tune(arguments: &TuneArgs, json: bool) -> Done {
    let (tuner, dir) = (tuner(arguments)?, &arguments.out);
    check_room(dir, arguments.replace)?;
    arguments.html.as_deref().map(check_writable).transpose()?;
    let (lab, progress) = (lab(arguments.threads), Progress::without_end());
    let tuned = tuner.search(&lab, new::id_of(dir), &dir.display().to_string(), &|games| progress.add(games));
    drop(progress);
    let Some(tuned) = tuned.map_err(load::blame)? else {
        output::warn("Stopped before any result was confirmed, so no mod is written.");
        if json {
            output::json(&serde_json::json!({ "stopped": true, "reached": false, "changes": {} }));
        }
        return Err(CommandFailure::Stopped);
    };
    let written = write_within(&dir.join(MANIFEST), tuned.manifest);
    deliver(&tuned.findings, arguments.html.as_deref(), json, true)?;
    written?;
    if !json {
        say!("\nThe mod is in {}. Add it to any command with --mod.", dir.display());
    }
    verdict(&tuned.findings)
}

fn tuner(arguments: &TuneArgs) -> Done<Tuner> {
    let GameArgs { game, variant } = &arguments.game;
    let content = load::with_bots(variant.content(game)?, &arguments.confirm_with)?;
    let study = load::study(content, &variant.plan(arguments.games, &arguments.bots))?;
    let aims = Aims {
        vary: arguments.vary.clone(),
        even: arguments.even.iter().map(|group| (group.clone(), arguments.within)).collect(),
        ranges: arguments.aim.clone(),
        confirm_with: arguments.confirm_with.clone(),
    };
    Tuner::new(study, &aims).map_err(CommandFailure::Usage)
}

/// For finding out before the search.
fn check_room(dir: &Path, replace: bool) -> Done {
    let manifest = dir.join(MANIFEST);
    if new::is_taken(dir) && !(replace && manifest.is_file()) {
        let hint = if manifest.is_file() { ", or let --replace write over its mod.toml" } else { "" };
        let problem = Problem::new("this already exists, and is left as it is").in_file(dir.display());
        return Err(usage(problem.hint(format!("name a new or empty folder{hint}"))));
    }
    let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
    Ok(check_writable(dir.ancestors().take_while(is_missing).last().unwrap_or(&manifest))?)
}
