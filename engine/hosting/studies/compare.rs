//! A game with and without a change.

use super::findings::{Findings, ShardEntry};
use super::sitting::Sitting;
use crate::files::Problem;
use crate::lab::compare::{CompareShard, Comparison, Pairing};
use crate::lab::plan::Variation;
use crate::lab::write_up::WriteUp;
use crate::lab::{Change, Study};

/// One change to compare a game with.
pub(crate) struct Contrast(Variation);

impl Contrast {
    /// One for each setting of the change's sweeps. `game` is what the report calls an edited copy.
    pub fn all(change: &Change, game: Option<&str>) -> Result<Vec<Self>, Problem> {
        Ok(change.variations(game)?.into_iter().map(Self).collect())
    }

    pub fn settings(&self) -> &[(String, String)] {
        &self.0.settings
    }
}

impl Sitting<'_> {
    /// `chart` names the figure that a sweep's chart shows.
    pub fn compare(
        &self,
        base: &Study,
        changes: Vec<(Contrast, Study)>,
        chart: Option<&str>,
    ) -> Result<Findings, Problem> {
        let place = self.place();
        let each = place.share_of(base.games);
        let play = |((contrast, changed), earlier): ((Contrast, Study), u64)| {
            Pairing::play([base, &changed], contrast.0.naming, place, |done| (self.progress)(earlier * each + done))
        };
        let pairings = self.lab.on_threads(|| changes.into_iter().zip(0..).map(play).collect())?;
        let shard = CompareShard { place, pairings };
        Ok(findings(&shard.reports(each), chart, self.portion.map(|_| ShardEntry::CompareShard(&shard))))
    }
}

pub(super) fn findings(comparisons: &[Comparison], chart: Option<&str>, totals: Option<ShardEntry>) -> Findings {
    let games = comparisons.iter().map(|comparison| comparison.games).sum();
    let failed = comparisons.iter().map(|comparison| comparison.failed).sum();
    Findings::new(
        &Comparison::document(comparisons),
        totals,
        WriteUp::of_comparisons(comparisons, chart),
        games,
        failed,
    )
}
