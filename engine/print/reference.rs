//! Deals charts and rules out to pages, by a guess at their length. The page then shrinks any that has too much.

use serde::Serialize;

use super::appendix::{appendix, record_sheet};
use super::inventory::Inventory;
use super::{Holds, Page};
use crate::definition::{Chart, Definition};
use crate::flow::Rules;
use crate::scene::Scene;

/// A page of rules has two columns.
const LETTERS_IN_A_COLUMN: usize = 60;
const LINES_OF_RULES: usize = 150;
/// A table may be broken after so many rows.
const ROWS_TOGETHER: usize = 25;
const LINES_IN_A_KEY: usize = 6;
const LETTERS_ACROSS_CHARTS: usize = 112;
const LINES_OF_CHARTS: usize = 54;
/// For a chart's title, headings and the gap below it.
const LINES_AROUND_A_CHART: usize = 5;
const NARROWEST_CHART: usize = 30;

/// Some rows of a chart.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChartPart {
    /// Its place among the scene's.
    chart: usize,
    from: usize,
    to: usize,
    /// As a share of the page's.
    width: f64,
}

/// In letters; one of Chinese or Japanese takes the room of two.
fn width_of(text: &str) -> usize {
    text.chars().map(|letter| if letter < '\u{2e80}' { 1 } else { 2 }).sum()
}

fn chart_width(chart: &Chart) -> usize {
    let widest = |texts: &mut dyn Iterator<Item = String>| texts.map(|text| width_of(&text)).max().unwrap_or(0) + 3;
    let column = |place: usize| {
        let heading = chart.columns.as_ref().map(|columns| columns.headings[place].clone());
        widest(&mut chart.cells.iter().map(|row| row[place].value.plain()).chain(heading))
    };
    let headings = chart.rows.headings.iter().cloned().chain(chart.rows.picked_by.as_ref().map(ToString::to_string));
    widest(&mut headings.into_iter()) + (0..chart.cells.first().map_or(0, Vec::len)).map(column).sum::<usize>()
}

/// Narrow charts stand side by side.
pub(super) fn chart_pages(game: &Definition) -> Vec<Page> {
    let mut pages: Vec<Vec<ChartPart>> = Vec::new();
    // The lines above the last shelf of charts, and that shelf's own size.
    let (mut above, mut shelf_width, mut shelf_lines) = (0, 0, 0);
    for (place, chart) in game.charts.values().enumerate() {
        let whole = chart_width(chart);
        let notes: usize = chart.legend.iter().map(|(code, meaning)| width_of(code) + width_of(meaning) + 5).sum();
        let abreast = (LETTERS_ACROSS_CHARTS / whole.max(NARROWEST_CHART).max(notes / 4)).max(1);
        let width = LETTERS_ACROSS_CHARTS / abreast;
        let (around, lines_a_row) = (LINES_AROUND_A_CHART + notes.div_ceil(width), whole.div_ceil(width).min(4));
        let most_rows = (LINES_OF_CHARTS.saturating_sub(around) / lines_a_row).max(10);
        for from in (0..chart.cells.len()).step_by(most_rows) {
            let to = chart.cells.len().min(from + most_rows);
            let lines = around + (to - from) * lines_a_row;
            if shelf_width + width > LETTERS_ACROSS_CHARTS {
                (above, shelf_width, shelf_lines) = (above + shelf_lines, 0, 0);
            }
            if pages.is_empty() || above + lines > LINES_OF_CHARTS {
                pages.push(Vec::new());
                (above, shelf_width, shelf_lines) = (0, 0, 0);
            }
            (shelf_width, shelf_lines) = (shelf_width + width, shelf_lines.max(lines));
            let part = ChartPart { chart: place, from, to, width: 1.0 / abreast as f64 };
            pages.last_mut().expect("there is one by now").push(part);
        }
    }
    pages.into_iter().map(|charts| Page { caption: "Charts".into(), holds: Holds::Charts { charts } }).collect()
}

pub(super) fn rule_pages(rules: &Rules, scene: &Scene, inventory: &Inventory) -> Vec<Page> {
    let game = &rules.game;
    let mut book: Vec<String> = rules.content.rule_pages().collect();
    if !rules.content.game.files.contains_key("RULES.md") {
        book.insert(0, format!("# {}\n\n{}", game.about.name, game.about.summary));
    }
    book.extend(appendix(rules, scene, inventory));
    let pages = paginate(&book.join("\n\n"), if game.boards.list.is_empty() { 0 } else { LINES_IN_A_KEY });
    let last = pages.len() - 1;
    let page =
        |(place, markdown)| Page { caption: "Rules".into(), holds: Holds::Rules { markdown, has_key: place == last } };
    let record = record_sheet(game, inventory)
        .map(|markdown| Page { caption: "Record sheet".into(), holds: Holds::Record { markdown } });
    pages.into_iter().enumerate().map(page).chain(record).collect()
}

/// A heading, a paragraph, an item of a list or some rows of a table, which a page does not break.
struct Passage {
    text: String,
    /// The head of the table that it carries on.
    table_head: String,
}

impl Passage {
    fn lines(&self) -> usize {
        let text = self.text.trim();
        let lines_of = |text: &str| (width_of(text) * 10 / 9).div_ceil(LETTERS_IN_A_COLUMN);
        let wrapped = if text.starts_with('|') { text.lines().map(lines_of).sum() } else { lines_of(text) };
        wrapped + if text.starts_with('#') { 2 } else { usize::from(self.text.starts_with('\n')) }
    }
}

fn passages(markdown: &str) -> Vec<Passage> {
    let (mut all, mut table_rows, mut follows_gap) = (Vec::<Passage>::new(), Vec::new(), true);
    for line in markdown.lines() {
        if line.trim().is_empty() {
            (follows_gap, table_rows) = (true, Vec::new());
            continue;
        }
        let is_later_row =
            line.starts_with('|') && table_rows.len() > 2 && table_rows.len().is_multiple_of(ROWS_TOGETHER);
        let table_head = if is_later_row { table_rows[..2].join("\n") + "\n" } else { String::new() };
        table_rows.extend(line.starts_with('|').then_some(line));
        let is_long =
            !line.starts_with('|') && all.last().is_some_and(|last| last.text.len() > LETTERS_IN_A_COLUMN * 20);
        let starts_one =
            follows_gap || is_later_row || is_long || ["#", "- ", "* "].iter().any(|mark| line.starts_with(mark));
        match all.last_mut().filter(|_| !starts_one) {
            Some(last) => last.text += &format!("{line}\n"),
            None => all.push(Passage { text: format!("{}{line}\n", if follows_gap { "\n" } else { "" }), table_head }),
        }
        follows_gap = false;
    }
    all
}

/// The pages are of even length, so that the last is not left with a line or two.
fn paginate(markdown: &str, lines_after: usize) -> Vec<String> {
    let passages = passages(markdown);
    let total = passages.iter().map(Passage::lines).sum::<usize>() + lines_after;
    let share = total.div_ceil(total.div_ceil(LINES_OF_RULES).max(1));
    let (mut pages, mut used, mut follows_heading) = (vec![String::new()], 0, false);
    for passage in passages {
        if used >= share * pages.len() && !follows_heading {
            pages.push(passage.table_head.clone());
        }
        used += passage.lines();
        follows_heading = passage.text.trim_start().starts_with('#');
        *pages.last_mut().expect("it starts with one") += &passage.text;
    }
    pages
}
