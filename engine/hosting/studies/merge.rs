//! Puts the portions of a study together.

use serde::Deserialize;

use super::findings::Findings;
use super::{compare, sim, worth};
use crate::files::Problem;
use crate::lab::compare::CompareShard;
use crate::lab::shards::Shard;
use crate::lab::sim_shard::SimShard;
use crate::lab::worth::WorthShard;

/// The totals so far, each with the name of its file.
#[derive(Default)]
pub(crate) struct Merger {
    sims: Vec<(String, SimShard)>,
    comparisons: Vec<(String, CompareShard)>,
    worths: Vec<(String, WorthShard)>,
}

#[derive(Deserialize)]
struct Read {
    shard: Option<SimShard>,
    compare_shard: Option<CompareShard>,
    worth_shard: Option<WorthShard>,
}

impl Merger {
    /// A file may hold several portions, one after another.
    pub fn add(&mut self, file: &str, text: &str) -> Result<(), Problem> {
        let unreadable = |cause: &str| {
            let message =
                format!("this is not the output of `sim --shard`, or of `compare` or `worth` with that flag: {cause}");
            Problem::new(message).in_file(file)
        };
        for read in serde_json::Deserializer::from_str(text).into_iter::<Read>() {
            match read.map_err(|error| unreadable(&error.to_string()))? {
                Read { shard: Some(shard), .. } => self.sims.push((file.to_owned(), shard)),
                Read { compare_shard: Some(shard), .. } => self.comparisons.push((file.to_owned(), shard)),
                Read { worth_shard: Some(shard), .. } => self.worths.push((file.to_owned(), shard)),
                _ => return Err(unreadable("it has no `shard`")),
            }
            if [self.sims.len(), self.comparisons.len(), self.worths.len()].iter().filter(|parts| **parts > 0).count()
                > 1
            {
                return Err(Problem::new("this is part of another command's study than those before it").in_file(file));
            }
        }
        Ok(())
    }

    /// `chart` names the figure that a sweep's chart shows.
    pub fn finish(self, chart: Option<&str>) -> Result<Findings, Problem> {
        Ok(if !self.comparisons.is_empty() {
            let whole = Shard::merge(self.comparisons)?;
            compare::findings(&whole.reports(whole.planned()), chart, None)
        } else if !self.worths.is_empty() {
            worth::findings(&Shard::merge(self.worths)?.report(), None)
        } else {
            sim::findings(&Shard::merge(self.sims)?.report(), None)
        })
    }
}
