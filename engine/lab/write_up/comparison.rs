//! The report of `compare`: one change row by row, or a sweep as one table and one chart.

use super::figures::{percent, points};
use super::plot::{Plot, PlotLine, PlotPoint};
use super::{ReportRow, ReportSection, STOPPED, WriteUp, describe};
use crate::files::{Problem, suggest};
use crate::lab::compare::Comparison;
use crate::lab::statistics::Difference;

/// A sweep's table has the figures that move most.
const MOST_COLUMNS: usize = 5;

struct Figure<'c> {
    name: String,
    difference: &'c Difference,
    is_rate: bool,
}

impl Figure<'_> {
    fn level(&self, value: f64) -> String {
        if self.is_rate { percent(value) } else { format!("{value:.2}") }
    }

    fn step(&self, value: f64) -> String {
        if self.is_rate { points(value) } else { format!("{value:+.2}") }
    }

    /// The difference, in widths of its interval.
    fn movement(&self) -> f64 {
        let Difference { delta, interval: [low, high], .. } = self.difference;
        delta.abs() / (high - low).max(f64::EPSILON)
    }
}

fn figures(comparison: &Comparison) -> Vec<Figure<'_>> {
    let seats = comparison.base.seats.iter().zip(&comparison.seats).map(|(name, rate)| (format!("{name} wins"), rate));
    let bots = comparison.bots.iter().filter(|_| comparison.bots.len() > 1);
    let groups = comparison
        .differences
        .iter()
        .flat_map(|(name, groups)| groups.iter().map(move |(group, rate)| (format!("{name} {group} wins"), rate)));
    let rates = seats
        .chain(comparison.teams.iter().map(|(name, rate)| (format!("team {name} wins"), rate)))
        .chain(bots.map(|(name, rate)| (format!("bot {name} wins"), rate)))
        .chain(groups)
        .chain(comparison.lost.iter().map(|lost| ("lost".into(), lost)))
        .chain([("drawn".into(), &comparison.draws), ("capped".into(), &comparison.capped)]);
    let measures =
        comparison.measures.iter().map(|(name, difference)| Figure { name: name.clone(), difference, is_rate: false });
    rates.map(|(name, difference)| Figure { name, difference, is_rate: true }).chain(measures).collect()
}

impl WriteUp {
    /// `charted` names the figure that a sweep's chart shows.
    pub fn of_comparisons(comparisons: &[Comparison], charted: Option<&str>) -> Self {
        let first = &comparisons[0];
        let mut lead = describe(&first.base);
        lead.extend(comparisons.iter().any(|comparison| comparison.stopped).then(|| STOPPED.into()));
        lead.push("Each game is played with and without the change, on one seed. By chance alone, about one figure in twenty shows a difference.".into());
        let failed: u64 = comparisons.iter().map(|comparison| comparison.failed).sum();
        let mut section = if first.swept.is_empty() { differences(first) } else { sweep(comparisons, charted) };
        if !comparisons.iter().flat_map(figures).any(|figure| figure.difference.detected) {
            section.notes.push(format!("No difference is detectable at {} games.", first.games));
        }
        section.notes.extend((failed > 0).then(|| format!("{failed} pairs are left out because a game failed.")));
        section.commands.extend(comparisons.iter().find_map(|comparison| comparison.first_failure.clone()));
        let title = format!("{}: {} pairs of games, seed {}", first.base.game, first.games, first.base.seed);
        Self { title, lead, sections: vec![section] }
    }
}

fn differences(comparison: &Comparison) -> ReportSection {
    let row = |figure: Figure| {
        let Difference { base, changed, delta, interval: [low, high], detected, .. } = *figure.difference;
        let verdict = match detected {
            true if delta > 0.0 => "higher",
            true => "lower",
            false => "not detectable",
        };
        let interval =
            if low.is_finite() { format!("{} to {}", figure.step(low), figure.step(high)) } else { "-".into() };
        ReportRow {
            cells: vec![
                figure.name.clone(),
                figure.level(base),
                figure.level(changed),
                figure.step(delta),
                interval,
                verdict.into(),
            ],
            bar: figure.is_rate.then_some((delta, [low, high])),
        }
    };
    ReportSection {
        rows: figures(comparison).into_iter().map(row).collect(),
        reference: Some(0.0),
        ..ReportSection::new(
            format!("With {}", comparison.change),
            &["", "without", "with", "difference", "95% interval", ""],
        )
    }
}

fn sweep(comparisons: &[Comparison], charted: Option<&str>) -> ReportSection {
    let played: Vec<_> = comparisons.iter().filter(|one| one.games > 0).map(|one| (one, figures(one))).collect();
    let keys: Vec<&str> = comparisons[0].swept.keys().map(String::as_str).collect();
    let mut movements = indexmap::IndexMap::<&str, f64>::new();
    for figure in played.iter().flat_map(|(_, figures)| figures) {
        let movement = movements.entry(&figure.name).or_default();
        *movement = movement.max(figure.movement());
    }
    let is_asked_for = |name: &str| charted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted));
    // Who wins is what most sweeps are about, so it comes first if it moves at all.
    let rank = |name: &str| (is_asked_for(name), name.ends_with(" wins") && movements[name] > 1.0, movements[name]);
    // Of two seats, the second mirrors the first.
    let is_mirror = |name: &str| comparisons[0].seats.len() == 2 && movements.get_index_of(name) == Some(1);
    let mut chosen: Vec<&str> =
        movements.keys().copied().filter(|name| is_asked_for(name) || !is_mirror(name)).collect();
    chosen.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).expect("movements are numbers"));
    let (top, others) = (chosen.first().copied().unwrap_or_default(), chosen.split_off(MOST_COLUMNS.min(chosen.len())));
    let columns: Vec<&str> = movements.keys().copied().filter(|name| chosen.contains(name)).collect();
    let cells = |figures: &[Figure], write: &dyn Fn(&Figure) -> String| -> Vec<String> {
        columns
            .iter()
            .map(|name| figures.iter().find(|figure| figure.name == *name).map_or("-".into(), write))
            .collect()
    };
    let today = played.first().map(|(_, figures)| {
        let labels = (0..keys.len()).map(|place| if place == 0 { "as it is" } else { "" }.to_owned());
        labels.chain(cells(figures, &|figure| figure.level(figure.difference.base))).collect()
    });
    let marked = |figure: &Figure| match figure.difference {
        Difference { detected: false, changed, .. } => figure.level(*changed),
        Difference { changed, delta, .. } => {
            format!("{} {}", figure.level(*changed), if *delta > 0.0 { '↑' } else { '↓' })
        }
    };
    let rows = played.iter().map(|(one, figures)| one.swept.values().cloned().chain(cells(figures, &marked)).collect());
    let unknown = charted.filter(|_| !is_asked_for(top)).map(|wanted| {
        Problem::new(format!("There is no figure `{wanted}` to chart"))
            .hint(suggest(wanted, movements.keys()))
            .in_one_line()
    });
    let notes = [
        Some("An arrow marks a figure that is higher or lower than in the game as it is, at 95%.".to_owned()),
        (!others.is_empty()).then(|| format!("These move less, and are in --json: {}.", others.join(", "))),
        unknown,
    ];
    ReportSection {
        rows: today.into_iter().chain(rows).map(|cells| ReportRow { cells, bar: None }).collect(),
        notes: notes.into_iter().flatten().collect(),
        chart: chart(&played, &keys, top),
        ..ReportSection::new(format!("Sweeping {}", keys.join(" and ")), &[keys.clone(), columns.clone()].concat())
    }
}

/// The first key runs across, and each value of the second has a line.
fn chart(played: &[(&Comparison, Vec<Figure>)], keys: &[&str], name: &str) -> Option<Plot> {
    let mut chart = None;
    for (comparison, figures) in played {
        let Some(Figure { difference, is_rate, .. }) = figures.iter().find(|figure| figure.name == name) else {
            continue;
        };
        let Plot { across, lines, .. } = chart.get_or_insert_with(|| Plot {
            title: format!("{name}, by {}", keys[0]),
            across: Default::default(),
            lines: Vec::new(),
            reference: difference.base,
            is_rate: *is_rate,
        });
        let label = keys.get(1).map(|key| format!("{key} {}", comparison.swept[1])).unwrap_or_default();
        let place = lines.iter().position(|line| line.label == label).unwrap_or(lines.len());
        if place == lines.len() {
            lines.push(PlotLine { label, points: Vec::new() });
        }
        let (value, [low, high]) = (difference.changed, difference.interval.map(|end| difference.base + end));
        let interval = match is_rate {
            true => [low.max(0.0), high.min(1.0)],
            false if low.is_finite() => [low, high],
            false => [value; 2],
        };
        lines[place].points.push(PlotPoint {
            across: across.insert_full(comparison.swept[0].clone()).0,
            value,
            interval,
        });
    }
    chart
}
