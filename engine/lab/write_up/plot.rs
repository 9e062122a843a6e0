//! One figure against some values, as lines of text or as SVG.

use indexmap::IndexSet;

use super::figures::percent;
use super::markup::{each, escaped};

/// In a terminal, in characters.
const PLOT_WIDTH: usize = 50;
/// Of the SVG, and of the margins around its plot: left, right, top and bottom.
const SIZE: (f64, f64) = (760.0, 300.0);
const MARGINS: [f64; 4] = [64.0, 16.0, 12.0, 30.0];
const MOST_LABELS: usize = 16;
const COLOURS: [&str; 7] = ["#2a6f97", "#c8553d", "#4c956c", "#8e5ba6", "#b08400", "#3aa6b9", "#5c677d"];

pub(crate) struct Plot {
    pub title: String,
    pub across: IndexSet<String>,
    pub lines: Vec<PlotLine>,
    /// The figure in the game as it is.
    pub reference: f64,
    pub is_rate: bool,
}

pub(crate) struct PlotLine {
    pub label: String,
    pub points: Vec<PlotPoint>,
}

pub(crate) struct PlotPoint {
    /// A place among the chart's `across`.
    pub across: usize,
    pub value: f64,
    pub interval: [f64; 2],
}

impl Plot {
    /// Round figures, evenly spaced, from below the lowest to above the highest.
    fn ticks(&self) -> Vec<f64> {
        let ends = self.lines.iter().flat_map(|line| &line.points).flat_map(|point| point.interval);
        let (low, high) = ends.fold((self.reference, self.reference), |(low, high), end| (low.min(end), high.max(end)));
        let rough = ((high - low) / 5.0).max(0.01).max(high.abs() * 1e-9);
        let power = 10f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|step| *step >= rough).unwrap_or(10.0 * power);
        let first = (low / step).floor();
        (0..=((high / step).ceil() - first).max(1.0) as usize).map(|place| (first + place as f64) * step).collect()
    }

    fn written(&self, value: f64) -> String {
        if self.is_rate {
            percent(value).replace(".0%", "%")
        } else {
            ((value * 100.0).round() / 100.0 + 0.0).to_string()
        }
    }

    /// A row of cells for each point, and one for the axis.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let ticks = self.ticks();
        let (low, high) = (ticks[0], ticks[ticks.len() - 1]);
        let column = |value: f64| (((value - low) / (high - low) * PLOT_WIDTH as f64).round() as usize).min(PLOT_WIDTH);
        let row = |line: &PlotLine, point: &PlotPoint| {
            let mut plot = vec![' '; PLOT_WIDTH + 1];
            plot[column(point.interval[0])..=column(point.interval[1])].fill('─');
            plot[column(self.reference)] = '┊';
            plot[column(point.value)] = '●';
            let label = [line.label.as_str(), &self.across[point.across]].join(": ");
            vec![label.trim_start_matches(": ").to_owned(), plot.into_iter().collect()]
        };
        let rows = self.lines.iter().flat_map(|line| line.points.iter().map(move |point| row(line, point)));
        let (from, to) = (self.written(low), self.written(high));
        let axis = format!("{from}{to:>width$}", width = (PLOT_WIDTH + 1).saturating_sub(from.len()));
        rows.chain([vec![String::new(), axis]]).collect()
    }

    pub(super) fn html(&self) -> String {
        let ((width, height), [left, right, top, bottom], ticks) = (SIZE, MARGINS, self.ticks());
        let (low, high, end) = (ticks[0], ticks[ticks.len() - 1], width - right);
        let x = |place: usize| left + (place as f64 + 0.5) * (end - left) / self.across.len() as f64;
        let y = |value: f64| top + (high - value) / (high - low) * (height - top - bottom);
        let rule = |class: &str, value: f64| format!("<path class=\"{class}\" d=\"M{left} {:.1}H{end}\"/>", y(value));
        let grid = each(&ticks, |tick| {
            let label = format!(
                "<text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{}</text>",
                left - 8.0,
                y(*tick) + 4.0,
                self.written(*tick)
            );
            format!("{}{label}", rule("grid", *tick))
        });
        let labelled = self.across.iter().enumerate().step_by(self.across.len().div_ceil(MOST_LABELS));
        let labels = each(labelled, |(place, label)| {
            format!(
                "<text x=\"{:.1}\" y=\"{}\" text-anchor=\"middle\">{}</text>",
                x(place),
                height - 8.0,
                escaped(label)
            )
        });
        let coloured = || self.lines.iter().zip(COLOURS.iter().cycle());
        let lines = each(coloured(), |(line, colour)| {
            let corners = each(&line.points, |point| format!("{:.1},{:.1} ", x(point.across), y(point.value)));
            let marks = each(&line.points, |PlotPoint { across, value, interval: [from, to] }| {
                let (x, from, to) = (x(*across), y(*from), y(*to));
                format!(
                    "<path d=\"M{x:.1} {from:.1}V{to:.1}\"/><circle cx=\"{x:.1}\" cy=\"{:.1}\" r=\"3\"/>",
                    y(*value)
                )
            });
            format!("<g stroke=\"{colour}\" fill=\"{colour}\"><polyline points=\"{corners}\"/>{marks}</g>\n")
        });
        let key = each(coloured().filter(|(line, _)| !line.label.is_empty()), |(line, colour)| {
            format!("<span style=\"color:{colour}\">● {}</span> ", escaped(&line.label))
        });
        let (title, reference) = (escaped(&self.title), rule("today", self.reference));
        format!(
            "<figure><figcaption>{title}. The dashed line is the game as it is. {key}</figcaption>\n\
             <svg viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{title}\">\n{grid}{labels}{reference}\n{lines}</svg></figure>\n"
        )
    }
}
