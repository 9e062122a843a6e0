//! Deals charts and rules out to pages, by a guess at their length. The page then shrinks any that has too much.

use serde::Serialize;

use super::inventory::{Inventory, custom_faces, dice_count};
use super::{Holds, Page, counted};
use crate::definition::{Chart, Definition, Type, sentences};
use crate::flow::Rules;

/// A page of rules has two columns.
const LETTERS_IN_A_COLUMN: usize = 60;
const LINES_OF_RULES: usize = 122;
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

pub(super) fn rule_pages(rules: &Rules, inventory: &Inventory) -> Vec<Page> {
    let game = &rules.game;
    let mut book: Vec<String> = rules.content.rule_pages().collect();
    if !rules.content.game.files.contains_key("RULES.md") {
        book.insert(0, format!("# {}\n\n{}", game.about.name, game.about.summary));
    }
    book.extend([needs(game, inventory), roster(game, inventory), this_set(rules)]);
    let pages = paginate(&book.join("\n\n"), if game.boards.list.is_empty() { 0 } else { LINES_IN_A_KEY });
    let last = pages.len() - 1;
    let page =
        |(place, markdown)| Page { caption: "Rules".into(), holds: Holds::Rules { markdown, has_key: place == last } };
    pages.into_iter().enumerate().map(page).collect()
}

fn section(title: &str, lines: Vec<String>) -> String {
    if lines.is_empty() { String::new() } else { format!("## {title}\n\n{}", lines.join("\n")) }
}

fn needs(game: &Definition, inventory: &Inventory) -> String {
    let counts =
        [(inventory.cards.values().sum(), "card"), (inventory.pieces.iter().map(|lot| lot.count).sum(), "piece")];
    let mut lines: Vec<String> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(*count, noun)).collect();
    for (place, kind) in game.pieces.values().enumerate() {
        let Some(die) = &kind.die else { continue };
        let stickers = if custom_faces(game, place).is_some() { ", with the printed faces stuck on" } else { "" };
        lines.push(format!("{} × {} of {} sides{stickers}", dice_count(game, place), kind.label, die.faces.len()));
    }
    let kept = game.table_values.values().chain(game.seat_values.values());
    let kept = kept.filter(|value| {
        !value.internal && !value.derived && matches!(value.shape.kind, Type::Number | Type::Resources)
    });
    let labels: indexmap::IndexSet<&str> = kept.map(|value| value.label.as_str()).collect();
    if !labels.is_empty() {
        lines.push(format!("Tokens, or pencil and paper, for: {}", Vec::from_iter(labels).join(", ")));
    }
    section("What you need", lines.iter().map(|line| format!("- {line}")).collect())
}

/// A counter has no room for its text.
fn roster(game: &Definition, inventory: &Inventory) -> String {
    let designs = inventory.pieces.iter().filter_map(|lot| Some(&game.designs[lot.likeness.design?]));
    let line = |design: &crate::definition::Design| {
        let about = sentences([&design.sides[0].summary, &design.text]).replace('\n', " ");
        (!about.is_empty() && !design.is_tile()).then(|| format!("- **{}**: {about}", design.name))
    };
    section("Pieces", designs.filter_map(line).collect::<indexmap::IndexSet<_>>().into_iter().collect())
}

/// The rule book tells of the game as it usually is.
fn this_set(rules: &Rules) -> String {
    let game = &rules.game;
    let changed = game.options.iter().filter(|(_, option)| option.value != option.default);
    let options = changed.map(|(name, option)| format!("- `{name}` is {}. {}", option.value.plain(), option.about));
    let is_path = |setting: &&String| setting.split('=').next().is_some_and(|path| path.contains('.'));
    let settings = rules.content.settings.iter().filter(is_path).map(|setting| format!("- `{setting}`"));
    let mods = (!game.mods.is_empty()).then(|| format!("- Mods: {}.", game.mods.join(", ")));
    let stand_ins = Some(game.stand_ins().join(", ")).filter(|parts| !parts.is_empty());
    let stand_ins = stand_ins.map(|parts| format!("- Invented in place of published ones: {parts}."));
    section("In this set", mods.into_iter().chain(options).chain(settings).chain(stand_ins).collect())
}

/// A heading, a paragraph, an item of a list or a row of a table, which a page does not break.
struct Passage {
    text: String,
    /// The head of the table that it is a later row of.
    table_head: String,
}

impl Passage {
    fn lines(&self) -> usize {
        let text = self.text.trim();
        let wrapped = (width_of(text) * 10 / 9).div_ceil(LETTERS_IN_A_COLUMN);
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
        let is_later_row = line.starts_with('|') && table_rows.len() > 2;
        let table_head = if is_later_row { table_rows[..2].join("\n") + "\n" } else { String::new() };
        table_rows.extend(line.starts_with('|').then_some(line));
        let is_long = all.last().is_some_and(|last| last.text.len() > LETTERS_IN_A_COLUMN * 20);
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
