//! `worth`: what each card is worth to a seat.

use super::args::{GameArgs, Worth};
use super::shards::{Part, print_part};
use super::signals::Progress;
use super::sim::{deliver, write_page};
use super::{Done, Failure, usage};
use crate::disk;
use crate::files::Content;
use crate::lab::page::Page;
use crate::lab::{self, Experiment, Place, on_threads};

pub(super) fn worth(arguments: &Worth, json: bool) -> Done {
    let GameArgs { game, variant } = &arguments.study.batch.game;
    let study = arguments.study.study(Content { has_blanks: true, ..variant.content(game)? })?;
    let cards = Experiment::cards(&study.rules.game, &arguments.only).map_err(usage)?;
    let experiment = Experiment::new(&study, cards, arguments.by);
    arguments.html.as_deref().map(disk::check_writable).transpose()?;
    let place = arguments.shard.unwrap_or(Place::WHOLE);
    let progress = Progress::new(place.share_of(study.games));
    let shard = on_threads(arguments.study.batch.threads, || experiment.run(place, |done| progress.show(done)))?;
    let mut report = shard.report();
    let reach = progress.finish(report.games);
    report.stopped = reach.is_stopped();
    if arguments.shard.is_none() {
        return reach.conclude(report_worth(&report, arguments.html.as_deref(), json));
    }
    print_part(&report, Part::WorthShard(shard));
    reach.conclude(write_page(&Page::of_worth(&report), arguments.html.as_deref()).and(verdict(&report)))
}

pub(super) fn report_worth(report: &lab::Worth, html: Option<&std::path::Path>, json: bool) -> Done {
    deliver(report, &Page::of_worth(report), html, json, true).and(verdict(report))
}

/// A game that fails only without a card is no fault of the rules.
fn verdict(report: &lab::Worth) -> Done {
    if report.failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}
