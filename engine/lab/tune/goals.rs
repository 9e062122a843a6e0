//! What a designer wants of a game, and how near a study's pooled figures come to it.

use indexmap::IndexMap;
use serde::Serialize;

use crate::files::{Problem, suggest};
use crate::lab::statistics::{Confidence, Count, Rate, bounded};
use crate::lab::{Report, Study};

const PERCENT: f64 = 100.0;
const ENDED: &str = "ended.";

#[derive(Debug, Clone)]
pub(crate) enum Goal {
    /// `seats`, `teams`, `bots` or a difference: each wins within so many points of their average.
    Even {
        group: String,
        within: f64,
    },
    Aim {
        measure: String,
        range: [f64; 2],
    },
}

/// One figure that a goal rests on. Rates are in percent.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Gauge {
    pub value: f64,
    #[serde(serialize_with = "bounded")]
    pub interval: [f64; 2],
    pub wanted: [f64; 2],
    pub met: bool,
    #[serde(skip)]
    pub is_rate: bool,
    /// Chance does not explain the miss.
    #[serde(skip)]
    pub(super) is_clearly_missed: bool,
    /// 0 at best, and about 1 at the edge of what is wanted.
    #[serde(skip)]
    pub(super) miss: f64,
}

pub(crate) type Gauges = IndexMap<String, Gauge>;

impl Goal {
    /// Checks the `within` of an even goal.
    pub fn margin(points: f64) -> Result<f64, String> {
        Some(points).filter(|points| (0.1..=50.0).contains(points)).ok_or_else(|| "give from 0.1 to 50 points".into())
    }

    /// Whether it could be judged of this game. A measure that scripts record is known only once they have played.
    pub(super) fn check(&self, report: &Report) -> Result<(), Problem> {
        match self {
            Self::Even { group, .. } => match groups(report).get(group.as_str()) {
                Some(members) if members.len() > 1 => Ok(()),
                Some(_) => Err(Problem::new(format!("--even {group} needs at least two of them in play"))),
                None => Err(Problem::new(format!("{} has no difference `{group}`", report.subject.game))
                    .hint(suggest(group, groups(report).keys()))),
            },
            Self::Aim { measure, .. }
                if report.measures.contains_key(measure) || rates(report).contains_key(measure) =>
            {
                Ok(())
            }
            Self::Aim { measure, .. } => Err(Problem::new(format!("no game had a measure `{measure}`"))
                .hint(suggest(measure, report.measures.keys().chain(rates(report).keys())))),
        }
    }

    /// The same goal, where another study's bots have taken the places of this one's.
    pub(super) fn with_bots_of(&self, own: &Study, other: &Study) -> Self {
        let Self::Aim { measure, range } = self else { return self.clone() };
        let is_meant = |(bot, _): &(&crate::Bot, _)| measure.strip_prefix("wins.") == Some(bot.name());
        let successor = own.bots.iter().zip(&other.bots).find(is_meant);
        Self::Aim { measure: successor.map_or(measure.clone(), |(_, bot)| format!("wins.{bot}")), range: *range }
    }

    /// `None` if the games give nothing to judge by.
    pub(super) fn gauges(&self, report: &Report) -> Option<Gauges> {
        match self {
            Self::Even { group, within } => evenness(report, group, *within),
            Self::Aim { measure, range } => Some([(measure.clone(), aim(report, measure, *range)?)].into()),
        }
    }
}

fn groups(report: &Report) -> IndexMap<&str, IndexMap<String, Rate>> {
    let seats = report.subject.seats.iter().cloned().zip(report.seats.iter().copied()).collect();
    let own = report.differences.iter().map(|(name, members)| (name.as_str(), members.clone()));
    [("seats", seats), ("teams", report.teams.clone()), ("bots", report.bots.clone())].into_iter().chain(own).collect()
}

/// The shares that can be aimed at, by name.
fn rates(report: &Report) -> IndexMap<String, Rate> {
    let share = |wins, games| Count { wins, games }.rate();
    let mut rates = IndexMap::from([
        ("wins".to_owned(), share(report.finished - report.draws - report.lost, report.finished)),
        ("draws".to_owned(), share(report.draws, report.finished)),
        ("lost".to_owned(), share(report.lost, report.finished)),
        ("capped".to_owned(), share(report.capped, report.games)),
    ]);
    for (name, rate) in groups(report).into_values().flatten() {
        rates.entry(format!("wins.{name}")).or_insert(rate);
    }
    rates.extend(
        report.endings.iter().map(|(reason, games)| (format!("{ENDED}{reason}"), share(*games, report.finished))),
    );
    rates.extend(report.cards.iter().map(|card| (format!("played.{}", card.id), share(card.played, report.games))));
    rates
}

/// Only games with a winner count, or a game of draws would pass for even.
fn evenness(report: &Report, group: &str, within: f64) -> Option<Gauges> {
    let members = groups(report).swap_remove(group)?;
    let decided = Some(report.finished - report.draws - report.lost).filter(|games| *games > 0)?;
    let scale = PERCENT * report.finished as f64 / decided as f64;
    let all_games: f64 = members.values().map(|rate| rate.games as f64).sum();
    let average = scale * members.values().map(|rate| rate.wins as f64).sum::<f64>() / all_games;
    let widening = Confidence::among(if members.len() > 2 { members.len() } else { 1 }).widening();
    let gauge = |(name, rate): (String, Rate)| {
        let (value, interval) = (scale * rate.win_rate, rate.interval.map(|end| (scale * end).min(PERCENT)));
        let [low, high] = interval.map(|end| value + (end - value) * widening);
        let is_clearly_missed = (value - average).abs() > within && !(low..=high).contains(&average);
        let miss = ((value - average) / within).powi(2) * rate.games as f64 / all_games;
        let wanted = [(average - within).max(0.0), (average + within).min(PERCENT)];
        let gauge = Gauge { value, interval, wanted, met: !is_clearly_missed, is_rate: true, is_clearly_missed, miss };
        (format!("wins.{name}"), gauge)
    };
    Some(members.into_iter().map(gauge).collect())
}

fn aim(report: &Report, measure: &str, range: [f64; 2]) -> Option<Gauge> {
    let (value, interval, wanted, is_rate) = match report.measures.get(measure) {
        Some(mean) => (mean.mean, mean.interval, range, false),
        None => {
            let never = measure.starts_with(ENDED).then(|| Count { wins: 0, games: report.finished }.rate());
            let rate = rates(report).swap_remove(measure).or(never).filter(|rate| rate.games > 0)?;
            // 0.45..0.55 can only mean 45% to 55%.
            let is_in_fractions = range[1] <= 1.0 && range.iter().any(|end| end.fract() != 0.0);
            let wanted = range.map(|end| if is_in_fractions { PERCENT * end } else { end });
            (PERCENT * rate.win_rate, rate.interval.map(|end| PERCENT * end), wanted, true)
        }
    };
    let [low, high] = wanted;
    // Well inside the range is as good as its middle.
    let (middle, margin) = ((low + high) / 2.0, ((high - low) / 8.0).max(1e-3));
    let miss = (((value - middle).abs() - (high - low) / 2.0 + margin).max(0.0) / margin).powi(2);
    let is_clearly_missed = interval[1] < low || interval[0] > high;
    Some(Gauge { value, interval, wanted, met: (low..=high).contains(&value), is_rate, is_clearly_missed, miss })
}
