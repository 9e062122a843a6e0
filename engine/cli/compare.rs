//! `compare`: a game with and without a change.

use std::path::Path;

use indexmap::IndexMap;
use serde_json::json;

use super::args::{Compare, GameArgs, Sweep, Variant};
use super::shards::{Part, print_part};
use super::signals::Progress;
use super::sim::{deliver, write_page};
use super::{Done, Failure, usage};
use crate::disk;
use crate::files::Problem;
use crate::lab::page::Page;
use crate::lab::{CompareShard, Comparison, Pairing, Place, Shard, on_threads};

const MOST_SETTINGS: usize = 400;

pub(super) fn compare(arguments: &Compare, json: bool) -> Done {
    let GameArgs { game, variant: change } = &arguments.study.batch.game;
    let shared = Variant { mods: arguments.base_mod.clone(), settings: arguments.base_set.clone(), ..change.clone() };
    let base = arguments.study.study(shared.content(game)?)?;
    let mut changes = Vec::new();
    for swept in settings(&arguments.sweep)? {
        let change = Variant {
            settings: change.settings.iter().cloned().chain(swept.clone()).collect(),
            players: Some(base.rules.game.players()),
            ..change.clone()
        };
        let flags = change
            .mods
            .iter()
            .map(|name| format!("--mod {name}"))
            .chain(change.settings.iter().map(|(key, value)| format!("--set {key}={value}")));
        let content = change.apply(shared.content(arguments.changed.as_ref().unwrap_or(game))?)?;
        let flags = arguments.changed.iter().cloned().chain(flags).collect::<Vec<_>>().join(" ");
        changes.push(((flags, swept), arguments.study.study(content)?));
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
    print_part(document(&comparisons), Part::CompareShard(shard));
    reach.conclude(write_page(&Page::of_comparisons(&comparisons, chart), html).and(verdict(&comparisons)))
}

/// Every way of giving each swept key a value. With no sweep, there is one.
fn settings(sweeps: &[Sweep]) -> Done<Vec<IndexMap<String, String>>> {
    let fault = match sweeps {
        [_, _, _, ..] => "a sweep may cover at most two keys".to_owned(),
        [first, second] if first.key == second.key => format!("`{}` is swept twice", first.key),
        [first, second] if first.values.len() * second.values.len() > MOST_SETTINGS => {
            format!("a sweep may have at most {MOST_SETTINGS} settings")
        }
        _ => {
            let with_each_value = |settings: Vec<IndexMap<_, _>>, Sweep { key, values }: &Sweep| {
                let with = |earlier: &IndexMap<_, _>, value: &String| {
                    earlier.clone().into_iter().chain([(key.clone(), value.clone())]).collect()
                };
                settings.iter().flat_map(|earlier| values.iter().map(|value| with(earlier, value))).collect()
            };
            return Ok(sweeps.iter().fold(vec![IndexMap::new()], with_each_value));
        }
    };
    Err(usage(Problem::new(fault).hint("`tune` searches among many values at once")))
}

pub(super) fn report_comparisons(whole: &CompareShard, chart: Option<&str>, html: Option<&Path>, json: bool) -> Done {
    let comparisons = whole.reports(whole.planned());
    deliver(&document(&comparisons), &Page::of_comparisons(&comparisons, chart), html, json, true)
        .and(verdict(&comparisons))
}

fn document(comparisons: &[Comparison]) -> serde_json::Value {
    if comparisons[0].swept.is_empty() { json!(comparisons[0]) } else { json!({ "sweep": comparisons }) }
}

fn verdict(comparisons: &[Comparison]) -> Done {
    if comparisons.iter().any(|comparison| comparison.failed > 0) { Err(Failure::Reported) } else { Ok(()) }
}
