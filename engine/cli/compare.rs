//! `compare`: a game with and without a change.

use super::args::{CompareArgs, GameArgs, Variant};
use super::findings::{deliver, verdict};
use super::progress::{Progress, lab};
use super::{CommandFailure, Done, load, usage};
use crate::Change;
use crate::disk::writing::check_writable;
use crate::hosting::studies::{Contrast, Portion, Sitting};

pub(super) fn compare(arguments: &CompareArgs, json: bool) -> Done {
    let (GameArgs { game, variant }, plan) = (&arguments.study.batch.game, arguments.study.plan());
    let shared = Variant { mods: arguments.base_mod.clone(), settings: arguments.base_set.clone(), ..variant.clone() };
    let rules = load::load(load::with_bots(shared.content(game)?, &plan.bots)?)?;
    let (base, players) = (plan.study(&rules).map_err(CommandFailure::Usage)?, Some(rules.seat_names().len()));
    let change = Change {
        mods: variant.mods.clone(),
        settings: variant.settings.clone(),
        sweeps: arguments.sweep.clone(),
        ..Change::default()
    };
    let mut changes = Vec::new();
    for contrast in Contrast::all(&change, arguments.changed.as_deref()).map_err(usage)? {
        let changed = Variant { settings: contrast.settings().to_vec(), players, ..variant.clone() };
        let content = changed.apply(shared.content(arguments.changed.as_ref().unwrap_or(game))?)?;
        changes.push((contrast, load::study(content, &plan)?));
    }
    let html = arguments.html.as_deref();
    html.map(check_writable).transpose()?;
    let (lab, portion) = (lab(arguments.study.batch.threads), arguments.shard);
    let progress = Progress::new(Portion::share(portion, plan.games) * changes.len() as u64);
    let sitting = Sitting { lab: &lab, portion, progress: &|done| progress.show(done) };
    let findings = sitting.compare(&base, changes, arguments.chart.as_deref())?;
    let extent = progress.finish(findings.games);
    extent.conclude(deliver(&findings, html, json || portion.is_some(), true).and(verdict(&findings)))
}
