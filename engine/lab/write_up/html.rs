//! A report as one page that needs no other file and runs no script.

use super::markup::{each, escaped};
use super::{Plot, ReportRow, ReportSection, WriteUp};

const STYLE: &str = include_str!("report.css");

impl WriteUp {
    pub fn html(&self) -> String {
        let (title, lead) = (escaped(&self.title), each(&self.lead, |line| format!("<p>{}</p>\n", escaped(line))));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n<header><h1>{title}</h1>\n{lead}</header>\n{}</html>\n",
            each(&self.sections, ReportSection::html)
        )
    }
}

impl ReportSection {
    /// The ends of the chart's axis, in whole steps of five points.
    fn axis(&self) -> (f64, f64) {
        let ends = self.rows.iter().filter_map(|row| row.bar).flat_map(|(_, interval)| interval).chain(self.reference);
        let (low, high) = ends.fold((0.0, 0.05), |(low, high): (f64, f64), end| (low.min(end), high.max(end)));
        ((low * 20.0).floor() / 20.0, (high * 20.0).ceil() / 20.0)
    }

    fn bar(&self, row: &ReportRow, (low, high): (f64, f64)) -> String {
        let Some((estimate, [from, to])) = row.bar else { return String::new() };
        let x = |share: f64| (share - low) / (high - low) * 100.0;
        let span = |class: &str, from: f64, to: f64| {
            format!(
                "<i class=\"{class}\" style=\"left:{:.2}%;width:{:.2}%\"></i>",
                x(from.min(to)),
                (x(to) - x(from)).abs()
            )
        };
        let stands_out = self.reference.is_some_and(|reference| reference < from || reference > to);
        let interval = (from < to).then(|| span("interval", from, to));
        let marks = [span(if stands_out { "bar out" } else { "bar" }, 0.0, estimate)]
            .into_iter()
            .chain(interval)
            .chain(self.reference.map(|at| span("reference", at, at)));
        format!("<div>{}</div>", marks.collect::<String>())
    }

    fn html(&self) -> String {
        let axis = self.axis();
        let (class, scale) = match self.rows.iter().any(|row| row.bar.is_some()) {
            true => ("", format!("<span>{:.0}%</span><span>{:.0}%</span>", axis.0 * 100.0, axis.1 * 100.0)),
            false => (" class=\"no-bars\"", String::new()),
        };
        let rows = each(&self.rows, |row| {
            format!(
                "<tr>{}<td class=\"chart\">{}</td></tr>\n",
                each(&row.cells, |cell| format!("<td>{}</td>", escaped(cell))),
                self.bar(row, axis)
            )
        });
        let headings = each(&self.headings, |heading| format!("<th>{}</th>", escaped(heading)));
        let key = self.reference.map(|_| "Whiskers are 95% intervals. A bar is dark where its interval is clear of the dashed line, which marks the usual rate or no change.".to_owned());
        format!(
            "<section><h2>{}</h2>\n{}{}{}{}</section>\n",
            escaped(&self.title),
            if rows.is_empty() {
                rows
            } else {
                format!(
                    "<table{class}><tr>{headings}<th class=\"chart\"><div>{scale}</div></th></tr>\n{rows}</table>\n"
                )
            },
            each(self.notes.iter().chain(&key), |note| format!("<p>{}</p>\n", escaped(note))),
            each(&self.chart, Plot::html),
            each(&self.commands, |command| format!("<pre>{}</pre>\n", escaped(command))),
        )
    }
}
