//! What each card is worth to a seat, by experiment: each seed is played as it is, and then again without each card that
//! the seat had. Until the seat first comes to the card, the two games are the same.

use std::ops::{AddAssign, Range};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::shards::{Place, Shard};
use super::sim::{Played, Study, in_batches};
use super::statistics::{Confidence, Difference, Pairs};
use super::subject::Subject;
use crate::bots::Bot;
use crate::bots::name::mentions;
use crate::definition::Definition;
use crate::files::{Problem, fits, suggest};
use crate::state::{Blanking, Seen, State};
use crate::value::Seat;

/// How a seat is made to do without a card.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// It picks the card only if there is no other choice
    Forbidding,
    /// While it has the card, the card has no numbers and no effect
    Blanking,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct CardTotals {
    wins: Pairs,
    scores: Pairs,
    forbidden: u64,
    blanked: u64,
    /// The games in which the seat picked or played it, or that went otherwise without it.
    used: u64,
    failed: u64,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(expecting = "struct Totals")]
struct WorthTotals {
    games: u64,
    failed: u64,
    first_failure: Option<String>,
    cards: Vec<CardTotals>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WorthShard {
    place: Place,
    subject: Subject,
    method: Option<Method>,
    /// The id and name of each card that is tried.
    cards: Vec<(String, String)>,
    totals: WorthTotals,
}

#[derive(Debug, Serialize)]
pub(crate) struct CardWorth {
    pub id: String,
    pub name: String,
    /// The seat's win rate as the game is, less its win rate without the card.
    pub delta: f64,
    pub interval: [f64; 2],
    pub detected: bool,
    pub with: f64,
    pub without: f64,
    pub pairs: u64,
    /// The games in which the seat used it.
    pub used: u64,
    pub never_used: bool,
    /// In how many games each method was needed.
    pub forbidden: u64,
    pub blanked: u64,
    /// The pairs that are left out, because the game failed without the card.
    pub failed: u64,
    /// From without the card to with it, in the game's `score`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Difference>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Worth {
    pub games: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
    /// The games that failed as they are.
    pub failed: u64,
    pub first_failure: Option<String>,
    /// The most valuable first, and last those that were never used.
    pub cards: Vec<CardWorth>,
    pub subject: Subject,
}

/// A study of cards. Its rules must have blanks.
pub(crate) struct Experiment {
    study: Study,
    /// By place in the card list.
    cards: Vec<usize>,
    /// With none, a card is forbidden if the seat comes by it by choice, and otherwise blanked.
    method: Option<Method>,
}

impl Experiment {
    pub fn new(study: &Study, cards: Vec<usize>, method: Option<Method>) -> Self {
        let rules = study.rules.starting_at(State::clone(&study.rules.start).remembering());
        Self { study: Study { rules, ..study.clone() }, cards, method }
    }

    /// The places in the card list of those that `only` names, or else of all.
    pub fn cards(game: &Definition, only: &[String]) -> Result<Vec<usize>, Problem> {
        let cards = || game.cards.kinds.values().enumerate().filter(|(_, card)| !card.is_blank());
        if let Some(unknown) = only.iter().find(|wanted| !cards().any(|(_, card)| fits(wanted, &card.id))) {
            let problem = Problem::new(format!("there is no card `{unknown}`"));
            return Err(problem.hint(suggest(unknown, cards().map(|(_, card)| &card.id))));
        }
        if game.cards.kinds.is_empty() {
            let problem = Problem::new(format!("{} has no cards", game.about.name));
            return Err(problem.hint("`compare` measures any other change"));
        }
        let is_wanted = |id: &str| only.is_empty() || only.iter().any(|wanted| fits(wanted, id));
        Ok(cards().filter(|(_, card)| is_wanted(&card.id)).map(|(place, _)| place).collect())
    }

    pub fn run(&self, place: Place, progress: impl Fn(u64)) -> WorthShard {
        let mut totals = self.no_totals();
        let play = |batch: Range<u64>| -> Vec<_> {
            batch.into_par_iter().filter_map(|number| self.try_seed(number)).collect()
        };
        in_batches(place.games(self.study.games), progress, play, |seeds| {
            seeds.into_iter().for_each(|seed| totals += seed)
        });
        let kinds = &self.study.rules.game.cards.kinds;
        let cards = self.cards.iter().map(|card| (kinds[*card].id.to_string(), kinds[*card].name.clone())).collect();
        WorthShard { place, subject: self.study.subject(), method: self.method, cards, totals }
    }

    fn no_totals(&self) -> WorthTotals {
        WorthTotals { cards: vec![CardTotals::default(); self.cards.len()], ..WorthTotals::default() }
    }

    /// `None` if the study is being stopped.
    fn try_seed(&self, number: u64) -> Option<WorthTotals> {
        let study = &self.study;
        // The seat is the first bot's, and moves round with it.
        let players = study.rules.game.players();
        let seat = (players - (number % players as u64) as usize) % players;
        let (base, mut totals) = (study.play(number)?, WorthTotals { games: 1, ..self.no_totals() });
        if let Err(problems) = &base.result {
            return Some(WorthTotals {
                failed: 1,
                first_failure: Some(study.describe_failure(&base, problems)),
                ..totals
            });
        }
        for (&card, totals_of_card) in self.cards.iter().zip(&mut totals.cards) {
            let (first_met_by, is_picked) = self.meeting(&base, Seat::at(seat), card);
            let mut method = first_met_by.map(|way| self.method.unwrap_or(way));
            let mut without = match method {
                Some(method) => Some(self.play_without(number, seat, card, method)?),
                None => None,
            };
            // Rules that look cards up by id may not know what to do with a blank.
            if without.as_ref().is_some_and(|played| played.result.is_err()) && self.method.is_none() {
                method = Some(Method::Forbidding);
                without = Some(self.play_without(number, seat, card, Method::Forbidding)?);
            }
            let without = without.as_ref().unwrap_or(&base);
            if let Err(problems) = &without.result {
                let name = &study.rules.game.cards.kinds[card].name;
                totals.first_failure.get_or_insert_with(|| format!("Without {name}: {problems}"));
                totals_of_card.failed = 1;
                continue;
            }
            let has_won = |played: &Played| played.winners().is_some_and(|winners| winners.contains(&seat));
            totals_of_card.wins.add_flags(has_won(without), has_won(&base));
            if let (Some(before), Some(after)) = (without.scores.get(seat), base.scores.get(seat)) {
                totals_of_card.scores.add(*before as f64, *after as f64);
            }
            let is_played = base.usage.played[card] & 1 << seat != 0;
            let has_mattered = without.winners() != base.winners() || without.scores != base.scores;
            totals_of_card.used = u64::from(is_picked || is_played || has_mattered);
            totals_of_card.forbidden = u64::from(method == Some(Method::Forbidding));
            totals_of_card.blanked = u64::from(method == Some(Method::Blanking));
        }
        Some(totals)
    }

    /// The method that suits how the seat first came to a card, if it ever did; and whether it ever picked the card.
    fn meeting(&self, played: &Played, seat: Seat, card: usize) -> (Option<Method>, bool) {
        let (game, start) = (&self.study.rules.game, &self.study.rules.start);
        let is_own = |zone| game.zones.owner(zone) == Some(seat) && !game.zones.kind(zone).internal;
        let ways = played.sightings.iter().filter_map(|sighting| match &sighting.what {
            Seen::Card { kind, to, .. } if *kind == card && is_own(*to) => Some(Method::Blanking),
            Seen::Answer { seat: answering, name, .. } if *answering == seat => {
                mentions(name, &game.cards.kinds[card].id).then_some(Method::Forbidding)
            }
            _ => None,
        });
        let starts_with_it = start.cards.iter().any(|own| own.kind == card && is_own(own.zone));
        let first = if starts_with_it { Some(Method::Blanking) } else { ways.clone().next() };
        (first, ways.into_iter().any(|way| way == Method::Forbidding))
    }

    fn play_without(&self, number: u64, seat: usize, card: usize, method: Method) -> Option<Played> {
        let (rules, mut bots) = (&self.study.rules, self.study.seating(number).collect::<Vec<&Bot>>());
        if method == Method::Forbidding {
            let shunning = bots[seat].shunning(&rules.game.cards.kinds[card].id);
            bots[seat] = &shunning;
            return self.study.play_seated(number, &bots);
        }
        let blanking = Blanking { seat: Seat::at(seat), card };
        let rules = rules.starting_at(State::clone(&rules.start).blanking(&rules.game, blanking));
        Study { rules, ..self.study.clone() }.play_seated(number, &bots)
    }
}

impl AddAssign for WorthTotals {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.failed += other.failed;
        self.first_failure = self.first_failure.take().or(other.first_failure);
        for (card, more) in self.cards.iter_mut().zip(other.cards) {
            card.wins += more.wins;
            card.scores += more.scores;
            card.forbidden += more.forbidden;
            card.blanked += more.blanked;
            card.used += more.used;
            card.failed += more.failed;
        }
    }
}

impl Shard for WorthShard {
    fn place(&self) -> Place {
        self.place
    }

    fn planned(&self) -> u64 {
        self.subject.games
    }

    fn played(&self) -> u64 {
        self.totals.games
    }

    fn is_of_same_study(&self, other: &Self) -> bool {
        self.subject.is_like(&other.subject) && self.method == other.method && self.cards == other.cards
    }

    fn absorb(&mut self, next: Self) {
        self.totals += next.totals;
    }
}

impl WorthShard {
    pub fn report(&self) -> Worth {
        let confidence = Confidence::among(self.cards.len());
        let worth = |((id, name), totals): (&(String, String), &CardTotals)| {
            let wins = totals.wins.of_rates(confidence);
            CardWorth {
                id: id.clone(),
                name: name.clone(),
                delta: wins.delta,
                interval: wins.interval,
                detected: wins.detected,
                with: wins.changed,
                without: wins.base,
                pairs: wins.pairs,
                used: totals.used,
                never_used: totals.used == 0 && wins.pairs > 0,
                forbidden: totals.forbidden,
                blanked: totals.blanked,
                failed: totals.failed,
                score: Some(totals.scores.of_means(confidence)).filter(|score| score.pairs > 0),
            }
        };
        let mut cards: Vec<CardWorth> = self.cards.iter().zip(&self.totals.cards).map(worth).collect();
        let points = |card: &CardWorth| card.score.map_or(0.0, |score| score.delta);
        cards.sort_by(|a, b| {
            a.never_used.cmp(&b.never_used).then(b.delta.total_cmp(&a.delta)).then(points(b).total_cmp(&points(a)))
        });
        let WorthTotals { games, failed, first_failure, .. } = self.totals.clone();
        Worth { games, stopped: false, failed, first_failure, cards, subject: self.subject.clone() }
    }
}
