//! A report laid out as sections of rows, which the terminal and the HTML page both draw.

mod html;

use super::compare::Comparison;
use super::report::{CardReport, Report, Subject};
use super::statistics::{Difference, Mean, Rate};

const STOPPED: &str = "The study was stopped early.";

pub(crate) struct Page {
    pub title: String,
    /// Lines that say what was played.
    pub lead: Vec<String>,
    pub sections: Vec<Section>,
}

#[derive(Default)]
pub(crate) struct Section {
    pub title: String,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Row>,
    /// Where the chart draws the line that bars are judged against.
    pub reference: Option<f64>,
    pub notes: Vec<String>,
    /// Lines to be copied as they are.
    pub commands: Vec<String>,
    /// The terminal shows only its notes, unless asked.
    pub is_long: bool,
}

pub(crate) struct Row {
    pub cells: Vec<String>,
    /// An estimate and its interval, as shares.
    pub bar: Option<(f64, [f64; 2])>,
}

const MOST_MISHAPS: usize = 3;

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

fn describe(subject: &Subject) -> Vec<String> {
    let options: Vec<_> = subject
        .options
        .iter()
        .map(|(name, value)| format!("{name}={}", value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
        .collect();
    let listed = |what: &str, names: &[String]| (!names.is_empty()).then(|| format!("{what}: {}.", names.join(", ")));
    let lines = [
        listed("Bots", &subject.bots),
        listed("Mods", &subject.mods),
        listed("Options", &options),
        listed("These figures rest on stand-ins", &subject.stand_ins),
    ];
    [format!("Content: {} (fingerprint {}).", subject.arguments, subject.content)]
        .into_iter()
        .chain(lines.into_iter().flatten())
        .collect()
}

fn rates<'a>(title: String, rates: impl Iterator<Item = (&'a String, &'a Rate)>, reference: f64) -> Section {
    let row = |(name, rate): (&String, &Rate)| Row {
        cells: vec![
            name.clone(),
            format!("{} of {}", rate.wins, rate.games),
            percent(rate.win_rate),
            format!("{:.1} to {}", rate.interval[0] * 100.0, percent(rate.interval[1])),
        ],
        bar: Some((rate.win_rate, rate.interval)),
    };
    Section {
        title,
        headings: vec!["", "wins", "rate", "95% interval"],
        rows: rates.map(row).collect(),
        reference: Some(reference),
        ..Section::default()
    }
}

fn means<'a>(title: &str, means: impl Iterator<Item = (&'a String, &'a Mean)>) -> Section {
    let row = |(name, mean): (&String, &Mean)| Row {
        cells: vec![
            name.clone(),
            mean.count.to_string(),
            format!("{:.2}", mean.mean),
            format!("{:.2} to {:.2}", mean.interval[0], mean.interval[1]),
            format!("{:.2}", mean.deviation),
        ],
        bar: None,
    };
    let headings = vec!["", "count", "mean", "95% interval", "spread (sd)"];
    Section { title: title.into(), headings, rows: means.map(row).collect(), ..Section::default() }
}

fn cards(report: &Report, usual_rate: f64) -> Section {
    let mut cards: Vec<&CardReport> = report.cards.iter().collect();
    cards.sort_by(|a, b| b.with.win_rate.total_cmp(&a.with.win_rate));
    let rate =
        |rate: Rate| if rate.games == 0 { "-".into() } else { format!("{} of {}", percent(rate.win_rate), rate.games) };
    let share = |games: u64| percent(games as f64 / (report.games - report.failed).max(1) as f64);
    let row = |card: &CardReport| Row {
        cells: vec![card.name.clone(), share(card.drawn), share(card.played), rate(card.with), rate(card.without)],
        bar: (card.with.games > 0).then_some((card.with.win_rate, card.with.interval)),
    };
    Section {
        title: "Cards".into(),
        headings: vec!["", "games drawn", "games played", "wins with it", "wins without"],
        rows: cards.into_iter().map(row).collect(),
        reference: Some(usual_rate),
        notes: vec!["A card's win rate is correlation, not cause: winners may simply draw more, or hold a better deck. `compare` measures what a card does.".into()],
        is_long: true,
        ..Section::default()
    }
}

impl Page {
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
        let mut sections = vec![rates("Wins by seat".into(), subject.seats.iter().zip(&report.seats), usual_rate)];
        sections.extend(
            (!report.teams.is_empty())
                .then(|| Section { reference: None, ..rates("Wins by team".into(), report.teams.iter(), usual_rate) }),
        );
        sections.extend((report.bots.len() > 1).then(|| rates("Wins by bot".into(), report.bots.iter(), usual_rate)));
        sections.extend(report.won_as.iter().map(|(way, by_bot)| Section {
            reference: None,
            ..rates(format!("Wins as {way}"), by_bot.iter(), usual_rate)
        }));
        sections.extend(
            report.differences.iter().map(|(name, groups)| rates(format!("Wins by {name}"), groups.iter(), usual_rate)),
        );
        let ending = |(reason, count): (&String, &u64)| {
            let share = *count as f64 / *finished as f64;
            Row { cells: vec![reason.clone(), count.to_string(), percent(share)], bar: Some((share, [share; 2])) }
        };
        sections.push(Section {
            title: "How games ended".into(),
            headings: vec!["", "games", "share"],
            rows: report.endings.iter().map(ending).collect(),
            ..Section::default()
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
        sections.push(Section {
            title: "Coverage".into(),
            notes: if notes.is_empty() { vec!["Every card, effect and chart row was used.".into()] } else { notes },
            ..Section::default()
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
            sections.push(Section { title: title.into(), commands: commands.collect(), ..Section::default() });
        }
        Self { title: format!("{}: {games} games, seed {seed}", subject.game), lead, sections }
    }

    pub fn of_comparisons(comparisons: &[Comparison]) -> Self {
        let first = &comparisons[0];
        let mut lead = describe(&first.base);
        lead.extend(comparisons.iter().any(|comparison| comparison.stopped).then(|| STOPPED.into()));
        lead.push("Each game is played with and without the change, on one seed. By chance alone, about one row in twenty shows a difference.".into());
        Self {
            title: format!("{}: {} pairs of games, seed {}", first.base.game, first.games, first.base.seed),
            lead,
            sections: comparisons.iter().map(differences).collect(),
        }
    }
}

fn differences(comparison: &Comparison) -> Section {
    let row = |name: String, difference: &Difference, is_rate: bool| {
        let Difference { base, changed, delta, interval: [low, high], detected, .. } = *difference;
        let level = |value: f64| if is_rate { percent(value) } else { format!("{value:.2}") };
        let step = |value: f64| if is_rate { format!("{:+.1}", value * 100.0) } else { format!("{value:+.2}") };
        let verdict = match detected {
            true if delta > 0.0 => "higher",
            true => "lower",
            false => "not detectable",
        };
        Row {
            cells: vec![
                name,
                level(base),
                level(changed),
                step(delta),
                format!("{} to {}", step(low), step(high)),
                verdict.into(),
            ],
            bar: is_rate.then_some((delta, [low, high])),
        }
    };
    let seats = comparison.base.seats.iter().zip(&comparison.seats).map(|(name, rate)| (format!("{name} wins"), rate));
    let bots = comparison
        .bots
        .iter()
        .filter(|_| comparison.bots.len() > 1)
        .map(|(name, rate)| (format!("bot {name} wins"), rate));
    let groups = comparison
        .differences
        .iter()
        .flat_map(|(name, groups)| groups.iter().map(move |(group, rate)| (format!("{name} {group} wins"), rate)));
    let teams = comparison.teams.iter().map(|(name, rate)| (format!("team {name} wins"), rate));
    let rates: Vec<_> = seats
        .chain(teams)
        .chain(bots)
        .chain(groups)
        .chain(comparison.lost.iter().map(|lost| ("lost".into(), lost)))
        .chain([("drawn".into(), &comparison.draws), ("capped".into(), &comparison.capped)])
        .collect();
    let is_detected =
        rates.iter().map(|(_, rate)| *rate).chain(comparison.measures.values()).any(|difference| difference.detected);
    let measures = comparison.measures.iter().map(|(name, mean)| row(name.clone(), mean, false));
    let failures =
        (comparison.failed > 0).then(|| format!("{} pairs are left out because a game failed.", comparison.failed));
    Section {
        title: format!("With {}", comparison.change),
        headings: vec!["", "without", "with", "difference", "95% interval", ""],
        rows: rates.into_iter().map(|(name, rate)| row(name, rate, true)).chain(measures).collect(),
        reference: Some(0.0),
        notes: (!is_detected)
            .then(|| format!("No difference is detectable at {} games.", comparison.games))
            .into_iter()
            .chain(failures)
            .collect(),
        commands: comparison.first_failure.iter().cloned().collect(),
        is_long: false,
    }
}
