//! `compare`: a game with and without a change.

use std::path::Path;

use super::args::{Compare, GameArgs, Variant};
use super::shards::{Part, print_part};
use super::signals::Progress;
use super::sim::{deliver, write_page};
use super::{Done, Failure, usage};
use crate::disk;
use crate::lab::page::Page;
use crate::lab::{CompareShard, Comparison, Naming, Pairing, Place, Shard, on_threads, sweep};

pub(super) fn compare(arguments: &Compare, json: bool) -> Done {
    let GameArgs { game, variant: change } = &arguments.study.batch.game;
    let shared = Variant { mods: arguments.base_mod.clone(), settings: arguments.base_set.clone(), ..change.clone() };
    let base = arguments.study.study(shared.content(game)?)?;
    let mut changes = Vec::new();
    for swept in sweep::settings(&arguments.sweep).map_err(usage)? {
        let change = Variant {
            settings: change.settings.iter().cloned().chain(swept.clone()).collect(),
            players: Some(base.rules.game.players()),
            ..change.clone()
        };
        let content = change.apply(shared.content(arguments.changed.as_ref().unwrap_or(game))?)?;
        let naming = Naming::new(arguments.changed.as_deref(), &change.mods, &change.settings, swept);
        changes.push((naming, arguments.study.study(content)?));
    }
    let (html, chart) = (arguments.html.as_deref(), arguments.chart.as_deref());
    html.map(disk::check_writable).transpose()?;
    let place = arguments.shard.unwrap_or(Place::WHOLE);
    let each = place.share_of(base.games);
    let progress = Progress::new(each * changes.len() as u64);
    let pairings = on_threads(arguments.study.batch.threads, || {
        let play = |((name, changed), earlier): (_, u64)| {
            Pairing::play([&base, &changed], name, place, |done| progress.show(earlier * each + done))
        };
        changes.into_iter().zip(0..).map(play).collect()
    })?;
    let shard = CompareShard { place, pairings };
    let comparisons = shard.reports(each);
    let reach = progress.finish(comparisons.iter().map(|comparison| comparison.games).sum());
    if arguments.shard.is_none() {
        return reach.conclude(report_comparisons(&shard, chart, html, json));
    }
    print_part(Comparison::document(&comparisons), Part::CompareShard(shard));
    reach.conclude(write_page(&Page::of_comparisons(&comparisons, chart), html).and(verdict(&comparisons)))
}

pub(super) fn report_comparisons(whole: &CompareShard, chart: Option<&str>, html: Option<&Path>, json: bool) -> Done {
    let comparisons = whole.reports(whole.planned());
    deliver(&Comparison::document(&comparisons), &Page::of_comparisons(&comparisons, chart), html, json, true)
        .and(verdict(&comparisons))
}

fn verdict(comparisons: &[Comparison]) -> Done {
    if comparisons.iter().any(|comparison| comparison.failed > 0) { Err(Failure::Reported) } else { Ok(()) }
}
