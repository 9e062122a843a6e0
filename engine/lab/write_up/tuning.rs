//! The report of `tune`.

use super::{ReportRow, ReportSection, WriteUp, describe};
use crate::flow::quoted;
use crate::lab::tune::Tuning;
use crate::lab::tune::goals::{Gauge, Gauges};

impl WriteUp {
    /// `flag` plays the mod that has been written.
    pub fn of_tuning(tuning: &Tuning, flag: &str) -> Self {
        let Tuning { subject, changes, was, before, after, games, fresh_seed, .. } = tuning;
        let written = |value: &serde_json::Value| match value {
            serde_json::Value::Null => "its default".into(),
            value => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        };
        let change = |(path, value): (&String, _)| ReportRow {
            cells: vec![path.clone(), written(&was[path]), written(value)],
            bar: None,
        };
        let notes = [
            Some(tuning.verdict()),
            (!tuning.ignored.is_empty()).then(|| {
                format!(
                    "The bots ignore these, since no value changed any game that was tried: {}.",
                    tuning.ignored.join(", ")
                )
            }),
            tuning
                .first_refusal
                .as_ref()
                .map(|why| format!("{} settings did not load. The first was {why}.", tuning.refused)),
            (tuning.failed > 0).then(|| format!("{} games failed, and are left out.", tuning.failed)),
        ];
        let mut sections = vec![ReportSection {
            rows: changes.iter().map(change).collect(),
            notes: notes.into_iter().flatten().collect(),
            commands: tuning
                .first_failure
                .iter()
                .cloned()
                .chain([format!(
                    "turnwright sim {} {flag} --bots {}",
                    subject.arguments,
                    quoted(&subject.bots.join(","))
                )])
                .collect(),
            ..ReportSection::new("Changes", &["", "from", "to"])
        }];
        let sides = if changes.is_empty() { vec![("", after)] } else { vec![(", before", before), (", after", after)] };
        sections.push(gauges(format!("On {games} fresh games, from seed {fresh_seed}"), &sides));
        sections.extend(tuning.second.as_ref().map(|second| ReportSection {
            notes: vec![match (second.reached, tuning.reached) {
                (true, true) => "This confirms it.".into(),
                (true, false) => "These bots meet the goals, so the result depends on who plays.".into(),
                (false, true) => "These bots miss the goals, so the result depends on who plays.".into(),
                (false, false) => "These bots miss the goals too.".into(),
            }],
            ..gauges(format!("With {} playing", second.bots.join(" and ")), &[("", &second.after)])
        }));
        Self {
            title: format!("{}: {} settings tried, seed {}", subject.game, tuning.tried, subject.seed),
            lead: describe(subject),
            sections,
        }
    }
}

/// Each side's words follow the names of its gauges.
fn gauges(title: String, sides: &[(&str, &Gauges)]) -> ReportSection {
    let row = |name: String, gauge: &Gauge| {
        let written = |figure: f64| if gauge.is_rate { format!("{figure:.1}%") } else { format!("{figure:.2}") };
        let span = |[low, high]: [f64; 2]| {
            if low.is_finite() { format!("{} to {}", written(low), written(high)) } else { "-".into() }
        };
        let is_inside = (gauge.wanted[0]..=gauge.wanted[1]).contains(&gauge.value);
        let verdict = if is_inside {
            "met"
        } else if gauge.met {
            "within chance"
        } else {
            "missed"
        };
        ReportRow {
            cells: vec![name, written(gauge.value), span(gauge.interval), span(gauge.wanted), verdict.into()],
            bar: gauge.is_rate.then(|| (gauge.value / 100.0, gauge.interval.map(|end| end / 100.0))),
        }
    };
    let names: indexmap::IndexSet<&String> = sides.iter().flat_map(|(_, gauges)| gauges.keys()).collect();
    let of_name =
        |name| sides.iter().filter_map(move |(side, gauges)| Some(row(format!("{name}{side}"), gauges.get(name)?)));
    ReportSection {
        rows: names.into_iter().flat_map(of_name).collect(),
        ..ReportSection::new(title, &["", "value", "95% interval", "wanted", ""])
    }
}
