//! A game with and without a change, played on the same seeds so that luck cancels out.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::shards::{Place, Shard};
use super::sim::{Played, Study, in_batches};
use super::statistics::{Confidence, Difference, Pairs};
use super::subject::Subject;
use crate::bots::Bot;

#[derive(Debug, Serialize)]
pub(crate) struct Comparison {
    /// The flags that make the change.
    pub change: String,
    /// The value of each key that is swept.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub swept: IndexMap<String, String>,
    pub games: u64,
    /// It was cut short.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
    /// The pairs that are left out because either game failed.
    pub failed: u64,
    pub first_failure: Option<String>,
    /// In win rates, a capped game is won by nobody.
    pub seats: Vec<Difference>,
    /// Of the pairs in which the team had a member both times.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub teams: IndexMap<String, Difference>,
    pub bots: IndexMap<String, Difference>,
    pub differences: IndexMap<String, IndexMap<String, Difference>>,
    pub draws: Difference,
    /// Left out unless some game was lost by everybody.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost: Option<Difference>,
    pub capped: Difference,
    /// Of each game's mean.
    pub measures: IndexMap<String, Difference>,
    pub base: Subject,
    pub changed: Subject,
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Totals {
    games: u64,
    failed: u64,
    first_failure: Option<String>,
    seats: Vec<Pairs>,
    teams: IndexMap<String, Pairs>,
    bots: IndexMap<String, Pairs>,
    differences: IndexMap<String, BTreeMap<String, Pairs>>,
    draws: Pairs,
    lost: Pairs,
    capped: Pairs,
    measures: BTreeMap<String, Pairs>,
}

/// What a report calls a change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Naming {
    /// The flags that make it.
    change: String,
    /// Those of them that a sweep has set.
    swept: IndexMap<String, String>,
}

impl Naming {
    pub fn new(
        changed_game: Option<&str>,
        mods: &[String],
        settings: &[(String, String)],
        swept: IndexMap<String, String>,
    ) -> Self {
        let mods = mods.iter().map(|name| format!("--mod {name}"));
        let settings = settings.iter().map(|(key, value)| format!("--set {key}={value}"));
        let flags: Vec<_> = changed_game.map(str::to_owned).into_iter().chain(mods).chain(settings).collect();
        Self { change: flags.join(" "), swept }
    }
}

impl Comparison {
    /// The JSON of one comparison, or of a sweep.
    pub fn document(all: &[Self]) -> serde_json::Value {
        if all[0].swept.is_empty() { json!(all[0]) } else { json!({ "sweep": all }) }
    }
}

/// A game and one change to it, with the totals of their pairs of games so far.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Pairing {
    change: String,
    swept: IndexMap<String, String>,
    base: Subject,
    changed: Subject,
    totals: Totals,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CompareShard {
    pub place: Place,
    pub pairings: Vec<Pairing>,
}

impl Pairing {
    pub fn play(
        [base, changed]: [&Study; 2],
        Naming { change, swept }: Naming,
        place: Place,
        progress: impl Fn(u64),
    ) -> Self {
        let mut totals = Totals { seats: vec![Pairs::default(); base.rules.game.players()], ..Totals::default() };
        let play = |batch: Range<u64>| -> Vec<_> {
            batch.into_par_iter().filter_map(|number| Some([base.play(number)?, changed.play(number)?])).collect()
        };
        let count = |pairs: Vec<[Played; 2]>| pairs.iter().for_each(|pair| totals.add([base, changed], pair));
        in_batches(place.games(base.games), progress, play, count);
        Self { change, swept, base: base.subject(), changed: changed.subject(), totals }
    }

    fn report(&self, planned: u64) -> Comparison {
        let totals = &self.totals;
        let rate = |pairs: &Pairs| pairs.of_rates(Confidence::USUAL);
        let rates = |(name, pairs): (&String, &Pairs)| (name.clone(), rate(pairs));
        Comparison {
            change: self.change.clone(),
            swept: self.swept.clone(),
            games: totals.games,
            stopped: totals.games < planned,
            failed: totals.failed,
            first_failure: totals.first_failure.clone(),
            seats: totals.seats.iter().map(rate).collect(),
            teams: totals.teams.iter().map(rates).collect(),
            bots: totals.bots.iter().map(rates).collect(),
            differences: totals
                .differences
                .iter()
                .map(|(name, groups)| (name.clone(), groups.iter().map(rates).collect()))
                .collect(),
            draws: rate(&totals.draws),
            lost: Some(rate(&totals.lost)).filter(|lost| lost.base > 0.0 || lost.changed > 0.0),
            capped: rate(&totals.capped),
            measures: totals
                .measures
                .iter()
                .map(|(name, pairs)| (name.clone(), pairs.of_means(Confidence::USUAL)))
                .collect(),
            base: self.base.clone(),
            changed: self.changed.clone(),
        }
    }
}

impl CompareShard {
    /// `planned` is how many pairs each should have.
    pub fn reports(&self, planned: u64) -> Vec<Comparison> {
        self.pairings.iter().map(|pairing| pairing.report(planned)).collect()
    }
}

impl Shard for CompareShard {
    fn place(&self) -> Place {
        self.place
    }

    fn planned(&self) -> u64 {
        self.pairings.first().map_or(0, |pairing| pairing.base.games)
    }

    fn played(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.totals.games).min().unwrap_or(0)
    }

    fn is_of_same_study(&self, other: &Self) -> bool {
        let are_alike =
            |(one, other): (&Pairing, &Pairing)| one.base.is_like(&other.base) && one.changed.is_like(&other.changed);
        !self.pairings.is_empty()
            && self.pairings.len() == other.pairings.len()
            && self.pairings.iter().zip(&other.pairings).all(are_alike)
    }

    fn absorb(&mut self, next: Self) {
        self.pairings.iter_mut().zip(next.pairings).for_each(|(pairing, next)| pairing.totals.absorb(next.totals));
    }
}

impl Played {
    /// Whether any member of a team has; `None` if it has no members.
    pub(super) fn has_won(&self, team: usize) -> Option<bool> {
        let is_member = |seat: &usize| self.teams[*seat] == Some(team);
        self.teams.contains(&Some(team)).then(|| self.winners().is_some_and(|winners| winners.iter().any(is_member)))
    }

    /// Each measure's mean in this game.
    pub fn means(&self) -> BTreeMap<&str, f64> {
        let mut sums = BTreeMap::from([("decisions", (self.decisions as f64, 1.0))]);
        for (name, value) in &self.measures {
            let (total, count) = sums.entry(name.as_str()).or_default();
            (*total, *count) = (*total + *value as f64, *count + 1.0);
        }
        sums.into_iter().map(|(name, (total, count))| (name, total / count)).collect()
    }
}

impl Totals {
    fn absorb(&mut self, next: Self) {
        self.games += next.games;
        self.failed += next.failed;
        self.first_failure = self.first_failure.take().or(next.first_failure);
        self.seats.iter_mut().zip(next.seats).for_each(|(pairs, more)| *pairs += more);
        next.teams.into_iter().for_each(|(name, more)| *self.teams.entry(name).or_default() += more);
        next.bots.into_iter().for_each(|(name, more)| *self.bots.entry(name).or_default() += more);
        for (name, groups) in next.differences {
            let own = self.differences.entry(name).or_default();
            groups.into_iter().for_each(|(group, more)| *own.entry(group).or_default() += more);
        }
        self.draws += next.draws;
        self.lost += next.lost;
        self.capped += next.capped;
        next.measures.into_iter().for_each(|(name, more)| *self.measures.entry(name).or_default() += more);
    }

    fn add(&mut self, studies: [&Study; 2], pair: &[Played; 2]) {
        self.games += 1;
        if let Some((study, played, problems)) =
            studies.iter().zip(pair).find_map(|(study, played)| Some((study, played, played.result.as_ref().err()?)))
        {
            self.failed += 1;
            self.first_failure.get_or_insert_with(|| study.describe_failure(played, problems));
            return;
        }
        let [base, changed] = pair.each_ref().map(Played::winners);
        self.capped.add_flags(base.is_none(), changed.is_none());
        let lost = pair.each_ref().map(|played| played.result.as_ref().is_ok_and(|outcome| outcome.lost));
        self.lost.add_flags(lost[0], lost[1]);
        self.draws.add_flags(base == Some(&[]) && !lost[0], changed == Some(&[]) && !lost[1]);
        for name in studies[0].rules.game.teams.list.keys() {
            let has_won = |side: usize| pair[side].has_won(studies[side].rules.game.teams.list.get_index_of(name)?);
            if let (Some(before), Some(after)) = (has_won(0), has_won(1)) {
                self.teams.entry(name.clone()).or_default().add_flags(before, after);
            }
        }
        let won = |seat: usize| {
            [base, changed].map(|winners| f64::from(u8::from(winners.is_some_and(|winners| winners.contains(&seat)))))
        };
        let seats = 0..self.seats.len();
        self.seats.iter_mut().zip(seats.clone().map(won)).for_each(|(pairs, [before, after])| pairs.add(before, after));
        let bots = studies[0].seating(pair[0].number).map(Bot::name).zip(seats.clone().map(won));
        group_means(bots)
            .for_each(|(bot, [before, after])| self.bots.entry(bot.to_owned()).or_default().add(before, after));
        for (name, groups) in studies[0].rules.game.differences.keys().zip(&pair[0].differences) {
            // A seat is a pair only if it started alike in both games.
            let place = studies[1].rules.game.differences.get_index_of(name);
            let alike = seats
                .clone()
                .filter(|seat| place.is_some_and(|place| pair[1].differences[place][*seat] == groups[*seat]));
            for (group, [before, after]) in group_means(alike.map(|seat| (groups[seat].as_str(), won(seat)))) {
                self.differences
                    .entry(name.clone())
                    .or_default()
                    .entry(group.to_owned())
                    .or_default()
                    .add(before, after);
            }
        }
        let after = pair[1].means();
        for (name, before) in pair[0].means() {
            after
                .get(name)
                .into_iter()
                .for_each(|after| self.measures.entry(name.to_owned()).or_default().add(before, *after));
        }
    }
}

/// The seats of one group in one game are not independent, so they make one pair.
fn group_means<'a>(seats: impl Iterator<Item = (&'a str, [f64; 2])>) -> impl Iterator<Item = (&'a str, [f64; 2])> {
    let mut groups: IndexMap<&str, Vec<[f64; 2]>> = IndexMap::new();
    seats.for_each(|(group, wins)| groups.entry(group).or_default().push(wins));
    groups.into_iter().map(|(group, wins)| {
        (group, [0, 1].map(|side| wins.iter().map(|wins| wins[side]).sum::<f64>() / wins.len() as f64))
    })
}
