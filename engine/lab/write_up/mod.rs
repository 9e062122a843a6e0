//! A report laid out as sections of rows, which the terminal and the HTML page both draw.

mod comparison;
mod figures;
mod games;
mod html;
mod learning;
mod markup;
mod plot;
mod tuning;
mod worth;

use super::subject::Subject;
use plot::Plot;

const STOPPED: &str = "The study was stopped early.";

pub(crate) struct WriteUp {
    pub title: String,
    /// Lines that say what was played.
    pub lead: Vec<String>,
    pub sections: Vec<ReportSection>,
}

#[derive(Default)]
pub(crate) struct ReportSection {
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<ReportRow>,
    /// Where the chart draws the line that bars are judged against.
    pub reference: Option<f64>,
    pub notes: Vec<String>,
    /// Lines to be copied as they are.
    pub commands: Vec<String>,
    pub chart: Option<Plot>,
    /// The terminal shows it only if it is given this flag.
    pub folded_by: Option<&'static str>,
}

pub(crate) struct ReportRow {
    pub cells: Vec<String>,
    /// An estimate and its interval, as shares.
    pub bar: Option<(f64, [f64; 2])>,
}

impl ReportSection {
    fn new(title: impl Into<String>, headings: &[&str]) -> Self {
        Self { title: title.into(), headings: headings.iter().map(ToString::to_string).collect(), ..Self::default() }
    }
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
