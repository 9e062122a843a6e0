//! What a study found.

use indexmap::IndexMap;
use serde::Serialize;

use super::ratings::ratings;
use super::sim::{Played, Study, replay_command};
use super::statistics::{Clustered, Count, Mean, Rate};
use super::subject::Subject;
use super::tally::{Mishap, Named, Tally};
use super::threads::pool;
use crate::files::Problems;
use crate::stop::Stop;

/// How one card fared. Its win rates show correlation, not cause.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CardReport {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// The games in which it was drawn.
    pub drawn: u64,
    /// The games in which it was face up in play, or given to `play`.
    pub played: u64,
    /// How the seats did that drew or played it.
    pub with: Rate,
    /// How the other seats did.
    pub without: Rate,
}

/// The content that no game reached.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// By id.
    pub cards_never_played: Vec<String>,
    /// By name; a card's own effect goes by the card's id.
    pub effects_never_fired: Vec<String>,
    /// As `chart: row`.
    pub rows_never_hit: Vec<String>,
}

/// What a [`Study`] found. Win rates are out of finished games.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Finished, capped and failed together.
    pub games: u64,
    /// Played to their end, draws among them.
    pub finished: u64,
    /// Stopped by a phase's limit.
    pub capped: u64,
    /// Stopped by an error.
    pub failed: u64,
    /// Finished with no winner, and not lost.
    pub draws: u64,
    /// Finished as a loss for everybody.
    pub lost: u64,
    /// Questions answered, forced ones too.
    pub decisions: u64,
    /// The decisions at which a search could make no sample, and so did not search.
    pub fallbacks: u64,
    /// Why it could make none, the first time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback_cause: Option<String>,
    /// A signal cut it short.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
    /// Playing time, without loading.
    pub seconds: f64,
    /// The processor time of the slowest answer, if a search played. It is not in the JSON, which repeats exactly.
    #[serde(skip)]
    pub(crate) slowest_answer: f64,
    /// The study's seed.
    pub seed: u64,
    /// A fingerprint of every game's number, inputs and result.
    pub digest: String,
    /// By seat.
    pub seats: Vec<Rate>,
    /// By team, out of the games in which it had a member. It wins if any member does.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub teams: IndexMap<String, Rate>,
    /// By seat, the game's declared `score` in finished games.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<Mean>,
    /// By bot, out of the seats that it held.
    pub bots: IndexMap<String, Rate>,
    /// For each bot and each other that it met: its wins, out of the pairs of their seats of which just one won.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub matchups: IndexMap<String, IndexMap<String, Rate>>,
    /// Worked out from those, on Elo's scale. They average 1500.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub ratings: IndexMap<String, f64>,
    /// For each of the game's `[differences]`, by the seat's value.
    pub differences: IndexMap<String, IndexMap<String, Rate>>,
    /// For each way of winning that the game's `won_as` names, by bot, out of all the seats that the bot held.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub won_as: IndexMap<String, IndexMap<String, Rate>>,
    /// How many games finished for each reason, the commonest first.
    pub endings: IndexMap<String, u64>,
    /// `decisions`, `rounds`, every seat's `score`, and whatever scripts record.
    pub measures: IndexMap<String, Mean>,
    /// Every card that the game has.
    pub cards: Vec<CardReport>,
    /// What was never reached.
    pub coverage: Coverage,
    /// The first ten failed games.
    pub failures: Vec<Mishap>,
    /// The first ten capped games.
    pub capped_games: Vec<Mishap>,
    /// What was played.
    pub subject: Subject,
}

impl Report {
    pub(crate) fn of(subject: Subject, tally: &Tally) -> Self {
        let seats: Vec<Count> =
            (0..subject.seats.len()).map(|seat| tally.seats.get(seat).copied().unwrap_or_default()).collect();
        let (all_wins, all_seats) =
            seats.iter().fold((0, 0), |(wins, games), seat| (wins + seat.wins, games + seat.games));
        let cards = subject
            .cards
            .iter()
            .zip(&tally.cards)
            .filter(|((.., is_in_game), card)| *is_in_game || card.drawn + card.played > 0);
        let cards: Vec<CardReport> = cards
            .map(|((id, name, _), card)| CardReport {
                id: id.clone(),
                name: name.clone(),
                drawn: card.drawn,
                played: card.played,
                with: card.with.rate(),
                without: Count {
                    wins: all_wins.saturating_sub(card.with.wins),
                    games: all_seats.saturating_sub(card.with.games),
                }
                .rate(),
            })
            .collect();
        let unreached = |names: &[String], counts: &[u64]| {
            names
                .iter()
                .zip(counts)
                .filter(|(name, count)| **count == 0 && !name.is_empty())
                .map(|(name, _)| name.clone())
                .collect()
        };
        let rates =
            |groups: &Named<Clustered>| groups.0.iter().map(|(name, count)| (name.clone(), count.rate())).collect();
        let rates_among_all_seats = |wins: &Named<Clustered>| {
            let rate =
                |bot: &String, all: &Clustered| wins.0.get(bot).copied().unwrap_or_default().wins_among(*all).rate();
            tally.bots.0.iter().map(|(bot, all)| (bot.clone(), rate(bot, all))).collect()
        };
        let with_command = |mishap: &Mishap| Mishap {
            command: replay_command(&subject.arguments, mishap.seed, &mishap.seats),
            ..mishap.clone()
        };
        let against_each = |bot: &String| {
            let met = tally.matchups.0.get(bot)?;
            let rates = subject.bots.iter().filter_map(|rival| Some((rival.clone(), met.0.get(rival)?.rate())));
            Some((bot.clone(), rates.collect()))
        };
        let matchups = subject.bots.iter().filter_map(against_each).collect();
        let finished = tally.games.saturating_sub(tally.capped + tally.failed);
        let mut endings: IndexMap<_, _> = tally.endings.0.clone().into_iter().collect();
        endings.extend(
            Some(finished.saturating_sub(endings.values().sum()))
                .filter(|rest| *rest > 0)
                .map(|rest| ("(other)".to_owned(), rest)),
        );
        endings.sort_by_cached_key(|_, count| std::cmp::Reverse(*count));
        Self {
            games: tally.games,
            finished,
            capped: tally.capped,
            failed: tally.failed,
            draws: tally.draws,
            lost: tally.lost,
            teams: subject
                .teams
                .iter()
                .cloned()
                .zip(tally.teams.iter().map(|team| team.rate()))
                .filter(|(_, rate)| rate.games > 0)
                .collect(),
            scores: tally.scores.iter().map(|sums| sums.mean()).collect(),
            decisions: tally.decisions,
            fallbacks: tally.fallbacks,
            fallback_cause: tally.first_fallback.as_ref().map(|(_, cause)| cause.clone()),
            stopped: false,
            seconds: tally.seconds,
            slowest_answer: tally.slowest_answer,
            ratings: ratings(&matchups),
            matchups,
            seed: subject.seed,
            digest: format!("{:016x}", tally.digest),
            seats: seats.into_iter().map(Count::rate).collect(),
            bots: subject
                .bots
                .iter()
                .map(|name| (name.clone(), tally.bots.0.get(name).copied().unwrap_or_default().rate()))
                .collect(),
            differences: subject.differences.iter().cloned().zip(tally.differences.iter().map(rates)).collect(),
            won_as: tally.won_as.0.iter().map(|(way, wins)| (way.clone(), rates_among_all_seats(wins))).collect(),
            endings,
            measures: tally.measures.0.iter().map(|(name, sums)| (name.clone(), sums.mean())).collect(),
            coverage: Coverage {
                cards_never_played: cards.iter().filter(|card| card.played == 0).map(|card| card.id.clone()).collect(),
                effects_never_fired: unreached(&subject.effects, &tally.effects),
                rows_never_hit: unreached(&subject.rows, &tally.rows),
            },
            cards,
            failures: tally.failures.iter().map(with_command).collect(),
            capped_games: tally.capped_games.iter().map(with_command).collect(),
            subject,
        }
    }
}

impl Study {
    /// Plays the games on every core.
    pub fn run(&self) -> Result<Report, Problems> {
        Ok(pool(None, Stop::default())?.install(|| self.report()))
    }

    /// The same, on the threads that are in use.
    pub(super) fn report(&self) -> Report {
        Report::of(self.subject(), &self.tally(0..self.games, None::<fn(&Played)>, |_| {}))
    }
}
