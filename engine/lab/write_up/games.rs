//! The report of `sim`.

use super::figures::percent;
use super::{ReportRow, ReportSection, STOPPED, WriteUp, describe};
use crate::lab::report::{CardReport, Report};
use crate::lab::statistics::{Mean, Rate};

const MOST_MISHAPS: usize = 3;

fn rates<'a>(title: String, rates: impl Iterator<Item = (&'a String, &'a Rate)>, reference: f64) -> ReportSection {
    let row = |(name, rate): (&String, &Rate)| ReportRow {
        cells: vec![
            name.clone(),
            format!("{} of {}", rate.wins, rate.games),
            percent(rate.win_rate),
            format!("{:.1} to {}", rate.interval[0] * 100.0, percent(rate.interval[1])),
        ],
        bar: Some((rate.win_rate, rate.interval)),
    };
    ReportSection {
        rows: rates.map(row).collect(),
        reference: Some(reference),
        ..ReportSection::new(title, &["", "wins", "rate", "95% interval"])
    }
}

fn means<'a>(title: &str, means: impl Iterator<Item = (&'a String, &'a Mean)>) -> ReportSection {
    let row = |(name, mean): (&String, &Mean)| ReportRow {
        cells: vec![
            name.clone(),
            mean.count.to_string(),
            format!("{:.2}", mean.mean),
            if mean.count > 1 { format!("{:.2} to {:.2}", mean.interval[0], mean.interval[1]) } else { "-".into() },
            if mean.count > 1 { format!("{:.2}", mean.deviation) } else { "-".into() },
        ],
        bar: None,
    };
    ReportSection {
        rows: means.map(row).collect(),
        ..ReportSection::new(title, &["", "count", "mean", "95% interval", "spread (sd)"])
    }
}

/// The strongest first.
fn matchups(report: &Report) -> ReportSection {
    let mut bots: Vec<(&String, &f64)> = report.ratings.iter().collect();
    bots.sort_by(|a, b| b.1.total_cmp(a.1));
    let row = |(place, (bot, rating)): (usize, &(&String, &f64))| {
        let against = |(rival, _): &(&String, _)| match report.matchups[*bot].get(*rival) {
            Some(rate) if rate.games > 0 => {
                let [low, high] = rate.interval.map(|end| 100.0 * end);
                format!("{} ({low:.0}–{high:.0})", percent(rate.win_rate))
            }
            Some(_) => "all level".into(),
            None => "-".into(),
        };
        let cells = [format!("{}. {bot}", place + 1), rating.to_string()].into_iter().chain(bots.iter().map(against));
        ReportRow { cells: cells.collect(), bar: None }
    };
    let headings: Vec<String> = (1..=bots.len()).map(|place| format!("against {place}")).collect();
    let headings: Vec<&str> = ["", "rating"].into_iter().chain(headings.iter().map(String::as_str)).collect();
    let have_all_met = report.matchups.values().all(|rivals| rivals.len() + 1 == report.bots.len());
    ReportSection {
        rows: bots.iter().enumerate().map(row).collect(),
        notes: ["Each share, with its 95% interval, is of the meetings in which just one of the two won. A rating 200 higher is about three to one on."]
            .into_iter()
            .chain((!have_all_met).then_some("Some bots never met: --round-robin seats every pair."))
            .map(String::from)
            .collect(),
        ..ReportSection::new("Bot against bot", &headings)
    }
}

fn cards(report: &Report, usual_rate: f64) -> ReportSection {
    let mut cards: Vec<&CardReport> = report.cards.iter().collect();
    cards.sort_by(|a, b| b.with.win_rate.total_cmp(&a.with.win_rate));
    let rate =
        |rate: Rate| if rate.games == 0 { "-".into() } else { format!("{} of {}", percent(rate.win_rate), rate.games) };
    let share = |games: u64| percent(games as f64 / (report.games - report.failed).max(1) as f64);
    let row = |card: &CardReport| ReportRow {
        cells: vec![card.name.clone(), share(card.drawn), share(card.played), rate(card.with), rate(card.without)],
        bar: (card.with.games > 0).then_some((card.with.win_rate, card.with.interval)),
    };
    ReportSection {
        rows: cards.into_iter().map(row).collect(),
        reference: Some(usual_rate),
        notes: vec!["A card's win rate is correlation, not cause: winners may simply draw more, or hold a better deck. `worth` measures what a card does.".into()],
        folded_by: Some("--cards"),
        ..ReportSection::new("Cards", &["", "games drawn", "games played", "wins with it", "wins without"])
    }
}

impl WriteUp {
    pub fn of_report(report: &Report) -> Self {
        let Report {
            games,
            finished,
            draws,
            capped,
            failed,
            decisions,
            fallbacks,
            seconds,
            seed,
            digest,
            subject,
            coverage,
            ..
        } = report;
        let usual_rate = report.seats.iter().map(|seat| seat.win_rate).sum::<f64>() / report.seats.len() as f64;
        let lost = if report.lost > 0 { format!(", {} lost by everybody", report.lost) } else { String::new() };
        let mut lead = vec![format!(
            "{finished} finished ({draws} drawn{lost}), {capped} capped, {failed} failed; {decisions} decisions in {seconds:.2} s; digest {digest}."
        )];
        lead.extend(describe(subject));
        lead.extend(report.stopped.then(|| STOPPED.into()));
        lead.extend(
            (*games < subject.games).then(|| format!("This is only part of the {} games asked for.", subject.games)),
        );
        lead.extend(
            subject
                .bots
                .iter()
                .any(|bot| bot.starts_with("search"))
                .then(|| format!("The search could make no sample, and fell back, at {fallbacks} decisions.")),
        );
        lead.extend(report.fallback_cause.as_ref().map(|cause| format!("The first time, {cause}.")));
        lead.extend(
            (report.slowest_answer > 0.0).then(|| format!("The slowest answer took {:.2} s.", report.slowest_answer)),
        );
        let mut sections = vec![rates("Wins by seat".into(), subject.seats.iter().zip(&report.seats), usual_rate)];
        sections.extend((!report.teams.is_empty()).then(|| ReportSection {
            reference: None,
            ..rates("Wins by team".into(), report.teams.iter(), usual_rate)
        }));
        sections.extend((report.bots.len() > 1).then(|| rates("Wins by bot".into(), report.bots.iter(), usual_rate)));
        sections.extend((!report.matchups.is_empty()).then(|| matchups(report)));
        sections.extend(report.won_as.iter().map(|(way, by_bot)| ReportSection {
            reference: None,
            ..rates(format!("Wins as {way}"), by_bot.iter(), usual_rate)
        }));
        sections.extend(
            report.differences.iter().map(|(name, groups)| rates(format!("Wins by {name}"), groups.iter(), usual_rate)),
        );
        let ending = |(reason, count): (&String, &u64)| {
            let share = *count as f64 / *finished as f64;
            ReportRow { cells: vec![reason.clone(), count.to_string(), percent(share)], bar: Some((share, [share; 2])) }
        };
        sections.push(ReportSection {
            rows: report.endings.iter().map(ending).collect(),
            ..ReportSection::new("How games ended", &["", "games", "share"])
        });
        sections.push(means("Length and measures", report.measures.iter()));
        sections.extend(
            (report.scores.len() > 1).then(|| means("Score by seat", subject.seats.iter().zip(&report.scores))),
        );
        sections.extend((!report.cards.is_empty()).then(|| cards(report, usual_rate)));
        let gaps = [
            ("Cards never played", &coverage.cards_never_played),
            ("Effects never fired", &coverage.effects_never_fired),
            ("Chart rows never hit", &coverage.rows_never_hit),
        ];
        let notes: Vec<_> = gaps
            .iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(what, names)| format!("{what}: {}.", names.join(", ")))
            .collect();
        sections.push(ReportSection {
            title: "Coverage".into(),
            notes: if notes.is_empty() { vec!["Every card, effect and chart row was used.".into()] } else { notes },
            ..ReportSection::default()
        });
        if failed == games {
            sections.clear();
        }
        for (title, mishaps) in [("Capped games", &report.capped_games), ("Failed games", &report.failures)]
            .into_iter()
            .filter(|(_, mishaps)| !mishaps.is_empty())
        {
            let commands = mishaps
                .iter()
                .take(MOST_MISHAPS)
                .map(|mishap| format!("Game {}: {}\n  {}", mishap.game, mishap.message, mishap.command));
            sections.push(ReportSection {
                title: title.into(),
                commands: commands.collect(),
                ..ReportSection::default()
            });
        }
        Self { title: format!("{}: {games} games, seed {seed}", subject.game), lead, sections }
    }
}
