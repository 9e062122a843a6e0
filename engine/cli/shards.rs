//! What `--shard` prints, and `merge`, which puts such parts together.

use serde::{Deserialize, Serialize};

use super::args::Merge;
use super::{Done, compare, output, sim, worth};
use crate::files::{Problem, read_text};
use crate::lab::{CompareShard, Shard, SimShard, WorthShard};

const LARGEST_SHARD: u64 = 64 << 20;

/// A part's totals, under the key that tells which command they are from.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "there is one, and it is printed at once")]
pub(super) enum Part {
    Shard(SimShard),
    CompareShard(CompareShard),
    WorthShard(WorthShard),
}

#[derive(Serialize)]
struct Printed<R> {
    #[serde(flatten)]
    report: R,
    #[serde(flatten)]
    part: Part,
}

#[derive(Deserialize)]
struct Read {
    shard: Option<SimShard>,
    compare_shard: Option<CompareShard>,
    worth_shard: Option<WorthShard>,
}

/// Prints the part's own report, and its totals.
pub(super) fn print_part(report: impl Serialize, part: Part) {
    output::json(&Printed { report, part });
}

pub(super) fn merge(arguments: &Merge, json: bool) -> Done {
    let (mut sims, mut comparisons, mut worths) = (Vec::new(), Vec::new(), Vec::new());
    for path in &arguments.files {
        let (text, file) = (read_text(path, LARGEST_SHARD)?, path.display().to_string());
        let unreadable = |cause: &str| {
            Problem::new(format!(
                "this is not the output of `sim --shard`, or of `compare` or `worth` with that flag: {cause}"
            ))
            .in_file(&file)
        };
        // A file may hold several parts, one after another.
        for read in serde_json::Deserializer::from_str(&text).into_iter::<Read>() {
            match read.map_err(|error| unreadable(&error.to_string()))? {
                Read { shard: Some(shard), .. } => sims.push((file.clone(), shard)),
                Read { compare_shard: Some(shard), .. } => comparisons.push((file.clone(), shard)),
                Read { worth_shard: Some(shard), .. } => worths.push((file.clone(), shard)),
                _ => return Err(unreadable("it has no `shard`").into()),
            }
            if [sims.len(), comparisons.len(), worths.len()].iter().filter(|parts| **parts > 0).count() > 1 {
                return Err(Problem::new("this is part of another command's study than those before it")
                    .in_file(&file)
                    .into());
            }
        }
    }
    let html = arguments.pages.html.as_deref();
    if !comparisons.is_empty() {
        compare::report_comparisons(&Shard::merge(comparisons)?, arguments.chart.as_deref(), html, json)
    } else if !worths.is_empty() {
        worth::report_worth(&Shard::merge(worths)?.report(), html, json)
    } else {
        sim::report_games(&Shard::merge(sims)?.report(), &arguments.pages, json)
    }
}
