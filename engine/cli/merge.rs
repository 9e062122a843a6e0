//! `merge`: one report from what each `--shard` printed.

use super::Done;
use super::args::MergeArgs;
use super::findings::{deliver, verdict};
use crate::disk::reading::read_shards;
use crate::hosting::studies::Merger;

pub(super) fn merge(arguments: &MergeArgs, json: bool) -> Done {
    let mut merger = Merger::default();
    for path in &arguments.files {
        merger.add(&path.display().to_string(), &read_shards(path)?)?;
    }
    let findings = merger.finish(arguments.chart.as_deref())?;
    deliver(&findings, arguments.pages.html.as_deref(), json, arguments.pages.cards).and(verdict(&findings))
}
