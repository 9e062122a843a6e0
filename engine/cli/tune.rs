//! `tune`: a search for better values, written as a mod.

use std::path::Path;

use serde::Serialize;

use super::args::{GameArgs, Tune};
use super::signals::Progress;
use super::sim::deliver;
use super::{Done, Failure, load, new, output, usage};
use crate::disk;
use crate::files::Problem;
use crate::flow::{Rules, quoted};
use crate::lab::page::Page;
use crate::lab::tune::{Brief, Goal, Knob, Tuning};
use crate::lab::{Study, on_threads};

const MANIFEST: &str = "mod.toml";

#[derive(Serialize)]
struct Tuned<'t> {
    #[serde(flatten)]
    tuning: &'t Tuning,
    verdict: String,
    dir: String,
}

pub(super) fn tune(arguments: &Tune, json: bool) -> Done {
    let brief = brief(arguments)?;
    let dir = &arguments.out;
    check_room(dir, arguments.replace)?;
    arguments.html.as_deref().map(disk::check_writable).transpose()?;
    let progress = Progress::without_end();
    let count = |games| progress.add(games);
    let search = || brief.tune(&|batches| Study::tallies(batches, &count), &count);
    let tuning = on_threads(arguments.threads, search)?.map_err(load::blame)?;
    drop(progress);
    let Some(tuning) = tuning else {
        output::warn("Stopped before any result was confirmed, so no mod is written.");
        if json {
            output::json(&serde_json::json!({ "stopped": true, "reached": false, "changes": {} }));
        }
        return Err(Failure::Stopped);
    };
    let written = disk::write_within(&dir.join(MANIFEST), manifest(&brief.study.rules, &tuning, dir));
    let page = Page::of_tuning(&tuning, &format!("--mod {}", quoted(&dir.display().to_string())));
    let tuned = Tuned { tuning: &tuning, verdict: tuning.verdict(), dir: dir.display().to_string() };
    deliver(&tuned, &page, arguments.html.as_deref(), json, true)?;
    written?;
    if tuning.failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn brief(arguments: &Tune) -> Done<Brief> {
    let GameArgs { game, variant } = &arguments.game;
    let content = load::with_bots(variant.content(game)?, &arguments.confirm_with)?;
    let study = load::study(content, &arguments.bots, arguments.games, variant)?;
    let even = arguments.even.iter().map(|group| Goal::Even { group: group.clone(), within: arguments.within });
    let aims = arguments.aim.iter().map(|(measure, range)| Goal::Aim { measure: measure.clone(), range: *range });
    Ok(Brief {
        knobs: Knob::all(&study.rules, &arguments.vary).map_err(usage)?,
        goals: even.chain(aims).collect(),
        second_bots: load::bots(&study.rules, &arguments.confirm_with)?,
        study,
    })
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
    Ok(disk::check_writable(dir.ancestors().take_while(is_missing).last().unwrap_or(&manifest))?)
}

fn manifest(rules: &Rules, tuning: &Tuning, dir: &Path) -> String {
    let text = |text: &str| toml::Value::from(text).to_string();
    let in_toml = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), text);
    let mods = rules.content.mods.iter().zip(&rules.game.mods).filter(|(folder, _)| !folder.is_lone_bot());
    let mods: Vec<&str> = mods.map(|(_, id)| id.as_str()).collect();
    let mut id = new::id_of(dir);
    while mods.contains(&id.as_str()) {
        id.push_str("-again");
    }
    let goals: Vec<&str> = tuning.after.keys().map(String::as_str).collect();
    let about = format!("Tuned for {}. {}", goals.join(", "), tuning.verdict());
    let mut lines = vec![
        "[mod]".into(),
        format!("id = {}", text(&id)),
        format!("game = {}", text(rules.id())),
        format!("about = {}", text(&about)),
    ];
    lines.extend((!mods.is_empty()).then(|| format!("requires = {}", toml::Value::from(mods))));
    lines.push("\n[set]".into());
    for (path, value) in &tuning.changes {
        let was = Some(&tuning.was[path]).filter(|was| !was.is_null()).map(|was| format!("   # was {was}"));
        lines.push(format!("{} = {}{}", text(path), in_toml(value), was.unwrap_or_default()));
    }
    format!("{}\n", lines.join("\n"))
}
