//! The running totals of a study. They are whole numbers, so parts can be added in any order to the same result.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{AddAssign, Range};
use std::time::Instant;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::sim::{Played, Study, in_batches};
use super::statistics::{Clustered, Count, Sums};
use crate::bots::Bot;

const MOST_MISHAPS: usize = 10;
/// Of endings, measures and each difference's groups, the first this many in alphabetical order are kept.
const MOST_NAMES: usize = 200;

/// A capped or failed game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mishap {
    /// Its number in the study, from 0.
    pub game: u64,
    /// Its own seed.
    pub seed: u64,
    /// The bot in each seat.
    pub seats: Vec<String>,
    /// What happened.
    pub message: String,
    /// A command that plays it again.
    pub command: String,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub games: u64,
    pub capped: u64,
    pub failed: u64,
    pub draws: u64,
    #[serde(default)]
    pub lost: u64,
    pub decisions: u64,
    pub fallbacks: u64,
    /// The first game in which the search fell back, and why it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_fallback: Option<(u64, String)>,
    pub seconds: f64,
    #[serde(default)]
    pub slowest_answer: f64,
    /// The sum of a hash of each game with its number.
    pub digest: u64,
    pub seats: Vec<Count>,
    /// By seat.
    #[serde(default)]
    pub scores: Vec<Sums>,
    /// By team, out of the games in which it had a member.
    #[serde(default)]
    pub teams: Vec<Count>,
    pub bots: Named<Clustered>,
    /// By bot and rival: the pairs of their seats in which one won and the other did not.
    #[serde(default, skip_serializing_if = "Named::is_empty")]
    pub matchups: Named<Named<Clustered>>,
    pub differences: Vec<Named<Clustered>>,
    /// By way of winning, and then by bot. It holds only the wins: a bot's seats are counted in `bots`.
    #[serde(default, skip_serializing_if = "Named::is_empty")]
    pub won_as: Named<Named<Clustered>>,
    pub endings: Named<u64>,
    pub measures: Named<Sums>,
    pub cards: Vec<CardTally>,
    /// In how many games each effect fired, and each chart's each row was read.
    pub effects: Vec<u64>,
    pub rows: Vec<u64>,
    pub failures: Vec<Mishap>,
    pub capped_games: Vec<Mishap>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct CardTally {
    pub drawn: u64,
    pub played: u64,
    /// The seats of finished games that drew or played it.
    pub with: Count,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Named<T>(pub BTreeMap<String, T>);

impl<T> Named<T> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: AddAssign + Default> Named<T> {
    fn add(&mut self, name: &str, amount: T) {
        match self.0.get_mut(name) {
            Some(total) => *total += amount,
            None => drop(self.0.insert(name.to_owned(), amount)),
        }
        if self.0.len() > MOST_NAMES {
            self.0.pop_last();
        }
    }
}

impl Named<Clustered> {
    /// `names` gives each seat's group in one game.
    fn add_seats<'a>(&mut self, names: impl Iterator<Item = &'a str>, result: impl Fn(usize) -> Count) {
        let names: SmallVec<[&str; 8]> = names.collect();
        for (_, name) in names.iter().enumerate().filter(|(seat, name)| !names[..*seat].contains(name)) {
            let mut game = Count::default();
            (0..names.len()).filter(|seat| names[*seat] == *name).for_each(|seat| game += result(seat));
            self.add(name, Clustered::of(game));
        }
    }
}

impl<T: AddAssign + Default> AddAssign for Named<T> {
    fn add_assign(&mut self, other: Self) {
        other.0.into_iter().for_each(|(name, amount)| self.add(&name, amount));
    }
}

impl AddAssign for CardTally {
    fn add_assign(&mut self, other: Self) {
        self.drawn += other.drawn;
        self.played += other.played;
        self.with += other.with;
    }
}

fn add_each<T: AddAssign + Default>(totals: &mut Vec<T>, amounts: impl IntoIterator<Item = T>) {
    for (place, amount) in amounts.into_iter().enumerate() {
        if place == totals.len() {
            totals.push(T::default());
        }
        totals[place] += amount;
    }
}

fn list(listed: &mut Vec<Mishap>, more: impl IntoIterator<Item = Mishap>) {
    listed.extend(more);
    listed.sort_by_key(|mishap| mishap.game);
    listed.truncate(MOST_MISHAPS);
}

impl Tally {
    fn note_fallback(&mut self, fallback: Option<(u64, String)>) {
        self.first_fallback = self.first_fallback.take().into_iter().chain(fallback).min();
    }

    pub(super) fn add(&mut self, study: &Study, played: &Played) {
        let mishap = |message: String| Mishap {
            game: played.number,
            seed: played.seed,
            seats: study.seating(played.number).map(ToString::to_string).collect(),
            message,
            command: String::new(),
        };
        self.games += 1;
        self.decisions += played.decisions;
        self.slowest_answer = self.slowest_answer.max(played.slowest_answer.as_secs_f64());
        self.fallbacks += played.fallbacks.len() as u64;
        self.note_fallback(played.fallbacks.first().map(|cause| (played.number, cause.clone())));
        self.digest = self.digest.wrapping_add(xxh3_64_with_seed(&played.digest.to_le_bytes(), played.number));
        let outcome = match &played.result {
            Ok(outcome) => outcome,
            Err(problems) => {
                self.failed += 1;
                return list(&mut self.failures, [mishap(problems.to_string())]);
            }
        };
        self.measures.add("decisions", Sums::of(played.decisions as i64));
        played.measures.iter().for_each(|(name, value)| self.measures.add(name, Sums::of(*value)));
        self.add_usage(study, played);
        if outcome.capped {
            self.capped += 1;
            return list(&mut self.capped_games, [mishap(outcome.reason.clone())]);
        }
        let result = |seat: usize| Count::of(outcome.winners.contains(&seat));
        self.draws += u64::from(outcome.winners.is_empty() && !outcome.lost);
        self.lost += u64::from(outcome.lost);
        let team_result = |team: usize| played.has_won(team).map(Count::of).unwrap_or_default();
        add_each(&mut self.teams, (0..study.rules.game.teams.list.len()).map(team_result));
        add_each(&mut self.scores, played.scores.iter().copied().map(Sums::of));
        self.endings.add(&outcome.reason, 1);
        add_each(&mut self.seats, (0..study.rules.game.players()).map(result));
        self.bots.add_seats(study.seating(played.number).map(Bot::name), result);
        if study.bots.len() > 1 {
            self.add_matchups(study, played, &outcome.winners);
        }
        self.add_ways_of_winning(study, played, &outcome.winners);
        self.differences.resize_with(played.differences.len(), Named::default);
        for (totals, groups) in self.differences.iter_mut().zip(&played.differences) {
            totals.add_seats(groups.iter().map(String::as_str), result);
        }
    }

    fn add_matchups(&mut self, study: &Study, played: &Played, winners: &[usize]) {
        let names: SmallVec<[&str; 8]> = study.seating(played.number).map(Bot::name).collect();
        let mut meetings = BTreeMap::<(&str, &str), Count>::new();
        for (seat, rival) in (0..names.len()).flat_map(|seat| (0..names.len()).map(move |rival| (seat, rival))) {
            if names[seat] != names[rival] {
                let meeting = meetings.entry((names[seat], names[rival])).or_default();
                if winners.contains(&seat) != winners.contains(&rival) {
                    *meeting += Count::of(winners.contains(&seat));
                }
            }
        }
        for ((bot, rival), count) in meetings {
            self.matchups.add(bot, Named([(rival.to_owned(), Clustered::of(count))].into()));
        }
    }

    fn add_ways_of_winning(&mut self, study: &Study, played: &Played, winners: &[usize]) {
        let ways: BTreeSet<&String> = winners.iter().filter_map(|seat| played.won_as.get(*seat)).collect();
        for way in ways {
            let (mut by_bot, has_won_so) =
                (Named::default(), |seat| winners.contains(&seat) && played.won_as[seat] == *way);
            by_bot.add_seats(study.seating(played.number).map(Bot::name), |seat| Count::of(has_won_so(seat)));
            self.won_as.add(way, by_bot);
        }
    }

    fn add_usage(&mut self, study: &Study, played: &Played) {
        let usage = &played.usage;
        let mask = |seats: &mut dyn Iterator<Item = usize>| seats.fold(0u32, |mask, seat| mask | 1 << seat);
        let (seated, won) = played
            .winners()
            .map_or((0, 0), |winners| (mask(&mut (0..study.rules.game.players())), mask(&mut winners.iter().copied())));
        let card = |(drawn, played): (&u32, &u32)| CardTally {
            drawn: u64::from(*drawn != 0),
            played: u64::from(*played != 0),
            with: Count {
                wins: ((drawn | played) & won).count_ones().into(),
                games: ((drawn | played) & seated).count_ones().into(),
            },
        };
        add_each(&mut self.cards, usage.drawn.iter().zip(&usage.played).map(card));
        add_each(&mut self.effects, usage.fired.iter().map(|fired| u64::from(*fired)));
        add_each(&mut self.rows, usage.rows_hit.iter().flatten().map(|hit| u64::from(*hit)));
    }

    pub fn absorb(&mut self, other: Self) {
        self.games += other.games;
        self.capped += other.capped;
        self.failed += other.failed;
        self.draws += other.draws;
        self.lost += other.lost;
        add_each(&mut self.teams, other.teams);
        add_each(&mut self.scores, other.scores);
        self.decisions += other.decisions;
        self.fallbacks += other.fallbacks;
        self.note_fallback(other.first_fallback);
        self.seconds += other.seconds;
        self.digest = self.digest.wrapping_add(other.digest);
        self.slowest_answer = self.slowest_answer.max(other.slowest_answer);
        self.bots += other.bots;
        self.matchups += other.matchups;
        self.won_as += other.won_as;
        self.endings += other.endings;
        self.measures += other.measures;
        add_each(&mut self.seats, other.seats);
        add_each(&mut self.differences, other.differences);
        add_each(&mut self.cards, other.cards);
        add_each(&mut self.effects, other.effects);
        add_each(&mut self.rows, other.rows);
        list(&mut self.failures, other.failures);
        list(&mut self.capped_games, other.capped_games);
    }
}

impl Study {
    /// Plays each study's range of games here. `progress` hears how many more have been played.
    pub(crate) fn tallies(batches: &[(&Self, Range<u64>)], progress: &dyn Fn(u64)) -> Vec<Tally> {
        let play = |(study, games): &(&Self, Range<u64>)| study.tally(games.clone(), None::<fn(&Played)>, |_| {});
        batches.iter().map(play).inspect(|tally| progress(tally.games)).collect()
    }

    /// `each`, if given, hears of the games in order. `progress` hears how many are done.
    pub(crate) fn tally(
        &self,
        games: Range<u64>,
        mut each: Option<impl FnMut(&Played)>,
        progress: impl Fn(u64),
    ) -> Tally {
        let (started, mut tally, is_kept) = (Instant::now(), Tally::default(), each.is_some());
        let add = |(mut part, mut kept): (Tally, Vec<Played>), played: Played| {
            part.add(self, &played);
            kept.extend(is_kept.then_some(played));
            (part, kept)
        };
        let play = |batch: Range<u64>| -> Vec<_> {
            batch.into_par_iter().filter_map(|number| self.play(number)).fold(Default::default, add).collect()
        };
        in_batches(games, progress, play, |parts| {
            for (part, kept) in parts {
                tally.absorb(part);
                each.iter_mut().for_each(|each| kept.iter().for_each(each));
            }
        });
        tally.seconds = started.elapsed().as_secs_f64();
        tally
    }
}
