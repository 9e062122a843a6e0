//! `sim`: many games among bots.

use super::args::{GameArgs, SimArgs};
use super::findings::{deliver, verdict};
use super::progress::{Progress, lab};
use super::rows::Rows;
use super::{CommandFailure, Done, load};
use crate::Plan;
use crate::disk::writing::check_writable;
use crate::hosting::studies::{Portion, Sitting, row_headings};

pub(super) fn sim(arguments: &SimArgs, json: bool) -> Done {
    let (GameArgs { game, variant }, html) = (&arguments.study.batch.game, arguments.pages.html.as_deref());
    let plan = Plan { is_round_robin: arguments.round_robin, ..arguments.study.plan() };
    let study = load::study(variant.content(game)?, &plan)?;
    html.map(check_writable).transpose()?;
    let mut rows = arguments.csv.as_deref().map(|path| Rows::new(path, row_headings(&study))).transpose()?;
    let (lab, portion) = (lab(arguments.study.batch.threads), arguments.shard);
    let progress = Progress::new(Portion::share(portion, plan.games));
    let sitting = Sitting { lab: &lab, portion, progress: &|done| progress.show(done) };
    let findings = match &mut rows {
        Some(rows) => sitting.simulate(&study, Some(&mut |cells| rows.add(cells)))?,
        None => sitting.simulate(&study, None)?,
    };
    let extent = progress.finish(findings.games);
    let written = rows.map_or(Ok(()), Rows::finish);
    let delivered = deliver(&findings, html, json || portion.is_some(), arguments.pages.cards);
    extent.conclude(written.map_err(CommandFailure::from).and(delivered).and(verdict(&findings)))
}
