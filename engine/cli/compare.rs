//! `compare`: a game with and without a change.

use serde_json::json;

use super::args::{Compare, GameArgs, Variant};
use super::signals::Progress;
use super::sim::print_page;
use super::{Done, Failure, output};
use crate::disk;
use crate::lab::page::Page;
use crate::lab::{self, on_threads};

pub(super) fn compare(arguments: &Compare, json: bool) -> Done {
    let GameArgs { game, variant: change } = &arguments.study.batch.game;
    let shared = Variant { mods: arguments.base_mod.clone(), settings: arguments.base_set.clone(), ..change.clone() };
    let base = arguments.study.study(shared.content(game)?)?;
    let swept = arguments.sweep.as_ref().map_or(vec![None], |sweep| {
        sweep.values.iter().map(|value| Some((sweep.key.clone(), value.clone()))).collect()
    });
    let mut changes = Vec::new();
    for setting in swept {
        let change = Variant {
            settings: change.settings.iter().cloned().chain(setting).collect(),
            players: Some(base.rules.game.players()),
            ..change.clone()
        };
        let flags = change
            .mods
            .iter()
            .map(|name| format!("--mod {name}"))
            .chain(change.settings.iter().map(|(key, value)| format!("--set {key}={value}")));
        let content = change.apply(shared.content(arguments.changed.as_ref().unwrap_or(game))?)?;
        changes.push((
            arguments.changed.iter().cloned().chain(flags).collect::<Vec<_>>().join(" "),
            arguments.study.study(content)?,
        ));
    }
    arguments.html.as_deref().map(disk::check_writable).transpose()?;
    let progress = Progress::new(base.games * changes.len() as u64);
    let comparisons: Vec<_> = on_threads(arguments.study.batch.threads, || {
        let each = changes.into_iter().zip(0..).map(|((name, changed), earlier)| {
            lab::compare(&base, &changed, name, |done| progress.show(earlier * base.games + done))
        });
        each.collect()
    })?;
    let reach = progress.finish(comparisons.iter().map(|comparison| comparison.games).sum());
    let page = Page::of_comparisons(&comparisons);
    match (json, &arguments.sweep) {
        (true, Some(_)) => output::json(&json!({ "sweep": comparisons })),
        (true, None) => output::json(&comparisons[0]),
        _ => print_page(&page, true),
    }
    arguments.html.iter().try_for_each(|path| disk::write_atomically(path, page.html()))?;
    let has_failed = comparisons.iter().any(|comparison| comparison.failed > 0);
    reach.conclude(if has_failed { Err(Failure::Reported) } else { Ok(()) })
}
