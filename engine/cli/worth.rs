//! `worth`: what each card is worth to a seat.

use super::args::{GameArgs, WorthArgs};
use super::findings::{deliver, verdict};
use super::progress::{Progress, lab};
use super::{Done, load, usage};
use crate::disk::writing::check_writable;
use crate::hosting::studies::{Appraisal, Portion, Sitting};

pub(super) fn worth(arguments: &WorthArgs, json: bool) -> Done {
    let (GameArgs { game, variant }, plan) = (&arguments.study.batch.game, arguments.study.plan());
    let study = load::study(Appraisal::content(variant.content(game)?), &plan)?;
    let appraisal = Appraisal::new(&study, &arguments.only, arguments.by).map_err(usage)?;
    let html = arguments.html.as_deref();
    html.map(check_writable).transpose()?;
    let (lab, portion) = (lab(arguments.study.batch.threads), arguments.shard);
    let progress = Progress::new(Portion::share(portion, plan.games));
    let findings = Sitting { lab: &lab, portion, progress: &|done| progress.show(done) }.appraise(&appraisal)?;
    let extent = progress.finish(findings.games);
    extent.conclude(deliver(&findings, html, json || portion.is_some(), true).and(verdict(&findings)))
}
