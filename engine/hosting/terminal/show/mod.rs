//! A game's content as resolved, and where each value came from.

mod pieces;
mod sheets;

use super::{Style, board, columns};
use crate::definition::{Body, Chart, Definition, ROOT_PHASE, StepKind, name_at};
use crate::files::mods::SETTING_FILE;
use crate::files::{Amendment, Code};
use crate::flow::Rules;
use crate::state::Viewer;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum ShowTopic {
    Cards,
    Pieces,
    Boards,
    Charts,
    Options,
    Flow,
    Rules,
    Sheets,
    Mods,
}

/// As `show` prints it, with the sheets after the cards.
pub(crate) fn show(style: Style, rules: &Rules, topic: ShowTopic) -> String {
    match describe(style, rules, topic) {
        cards if matches!(topic, ShowTopic::Cards) && !rules.game.sheets.is_empty() => {
            format!("{cards}\n\n{}", describe(style, rules, ShowTopic::Sheets))
        }
        text => text,
    }
}

pub(crate) fn describe(style: Style, rules: &Rules, topic: ShowTopic) -> String {
    let game = &rules.game;
    let texts: Vec<String> = match topic {
        ShowTopic::Cards => game.cards.kinds.values().map(|card| show_card(style, game, card)).collect(),
        ShowTopic::Pieces => game.designs.iter().map(|(id, design)| pieces::show_design(game, id, design)).collect(),
        ShowTopic::Boards if game.boards.list.is_empty() => Vec::new(),
        ShowTopic::Boards => vec![show_boards(style, rules)],
        ShowTopic::Charts => game.charts.iter().map(|(id, chart)| show_chart(game, id, chart)).collect(),
        ShowTopic::Options => {
            game.options.iter().map(|(name, option)| show_option(style, game, name, option)).collect()
        }
        ShowTopic::Flow => {
            let mut lines = Vec::new();
            show_phase(game, game.phases.get_index_of(ROOT_PHASE).unwrap_or(0), 0, &mut lines);
            lines
        }
        ShowTopic::Sheets => game.sheets.iter().map(|sheet| sheets::describe(style, sheet)).collect(),
        ShowTopic::Mods => game.changes.all().iter().map(|change| change_line(game, change)).collect(),
        ShowTopic::Rules => rules.content.rule_pages().collect(),
    };
    if texts.is_empty() { format!("{} has none.", rules.name()) } else { texts.join("\n") }
}

/// What was read from each sheet that is in use.
pub(crate) fn sheets_read(style: Style, rules: &Rules) -> Vec<String> {
    let read = rules.game.sheets.iter().filter(|sheet| sheet.holds.is_some());
    read.map(|sheet| sheets::describe(style, sheet)).collect()
}

/// Each with the pieces that start on it.
fn show_boards(style: Style, rules: &Rules) -> String {
    match rules.view_of_start() {
        Ok(view) => board::draw(style, &rules.game, &view, Viewer::Referee).join("\n"),
        Err(problems) => problems.to_string(),
    }
}

fn change_line(game: &Definition, change: &Amendment) -> String {
    let (verb, place) = (change.verb.word(), game.sources.place(change.span));
    format!("{} {verb} {}  [{place}]", change.by.as_deref().unwrap_or(SETTING_FILE), change.written_path())
}

/// A line for each change to the thing at a path, each after a line break.
fn change_lines(game: &Definition, path: &[&str], indent: &str) -> String {
    game.changes.within(path).map(|change| format!("\n{indent}~ {}", change_line(game, change))).collect()
}

fn show_card(style: Style, game: &Definition, card: &crate::definition::CardKind) -> String {
    let origin = game.sources.place(card.origin);
    let changed = card
        .origins
        .iter()
        .filter(|(_, span)| span.file != card.origin.file)
        .map(|(key, span)| format!("; {key} from {}", game.sources.place(*span)));
    let heading = format!(
        "{} ({}) x{}{}  [{origin}{}]",
        card.name,
        card.id,
        card.copies,
        if card.stand_in { ", stand-in" } else { "" },
        changed.collect::<String>()
    );
    let text = format!("{heading}\n{}", style.hang("    ", &game.cards.describe(card)));
    let changes = game.paths_of(card).map(|path| change_lines(game, &path, "    "));
    format!("{}{}", text.trim_end(), changes.collect::<String>())
}

fn show_chart(game: &Definition, id: &str, chart: &Chart) -> String {
    let notation = |axis: &crate::definition::Axis| axis.picked_by.as_ref().map(ToString::to_string);
    let rows = chart.rows.headings.iter().zip(&chart.cells);
    let header = chart.columns.iter().map(|axis| [String::new()].into_iter().chain(axis.headings.clone()).collect());
    let cell_text =
        |cell: &crate::definition::ChartCell| format!("{}{}", cell.value.plain(), if cell.stand_in { "*" } else { "" });
    let grid: Vec<Vec<String>> = header
        .chain(rows.map(|(heading, cells)| [heading.clone()].into_iter().chain(cells.iter().map(cell_text)).collect()))
        .collect();
    let mut lines = vec![format!("{} ({id})  [{}]", chart.label, game.sources.place(chart.origin))];
    lines.extend(
        [("rows", Some(&chart.rows)), ("columns", chart.columns.as_ref())]
            .into_iter()
            .filter_map(|(what, axis)| Some(format!("  {what} by {}", notation(axis?)?))),
    );
    lines.extend(chart.columns.iter().filter_map(|axis| Some(format!("  shifted by {}", axis.shift.as_ref()?))));
    lines.push(textwrap::indent(&columns(&grid), "    "));
    lines.extend(chart.legend.iter().map(|(code, meaning)| format!("  {code}: {meaning}")));
    lines.extend(chart.has_stand_ins().then(|| "  * a stand-in, not the published value".to_owned()));
    format!("{}{}\n", lines.join("\n"), change_lines(game, &["charts", id], "  "))
}

fn show_option(style: Style, game: &Definition, name: &str, option: &crate::definition::RuleOption) -> String {
    let (shape, origin) = (&option.shape, game.sources.place(option.origin));
    let (min, max) = (Some(shape.min).filter(|min| *min > i64::MIN), Some(shape.max).filter(|max| *max < i64::MAX));
    let allowed = match (min, max) {
        (Some(min), Some(max)) => format!(" ({min} to {max})"),
        _ if !shape.one_of.is_empty() => format!(" ({})", shape.one_of.join(", ")),
        _ => String::new(),
    };
    let text = format!("{name} = {}{allowed}  [{origin}]\n{}", option.value.plain(), style.hang("    ", &option.about));
    format!("{}{}", text.trim_end(), change_lines(game, &["options", name], "    "))
}

fn show_phase(game: &Definition, index: usize, depth: usize, lines: &mut Vec<String>) {
    let (name, phase) = (name_at(&game.phases, index), &game.phases[index]);
    let clauses = |pairs: &[(&str, Option<Code>)]| {
        pairs
            .iter()
            .filter_map(|(word, code)| Some(format!(", {word} {}", game.snippet_text(*code)?)))
            .collect::<String>()
    };
    let passes = match phase.times {
        Some(1) => String::new(),
        Some(times) => format!(", {times} times"),
        None => format!(
            ", repeats{}",
            phase.stated_limit.map_or_else(String::new, |limit| format!(" at most {limit} times"))
        ),
    };
    let indent = "    ".repeat(depth);
    lines.push(format!(
        "{indent}phase {name}{passes}{}  [{}]{}",
        clauses(&[("while", phase.as_long_as), ("until", phase.until)]),
        game.sources.place(phase.origin),
        change_lines(game, &["phases", name], &format!("{indent}    ")),
    ));
    for step in &phase.steps {
        let details = match &step.kind {
            StepKind::Table(_) => String::new(),
            StepKind::InTurn { who, next, skip, .. } => {
                clauses(&[("for", *who), ("next by", *next), ("skipping if", *skip)])
            }
            StepKind::Sealed { then, who, .. } => clauses(&[("for", *who), ("then", *then)]),
            StepKind::Open(open) => {
                let actions = open.actions.iter().chain(&open.forced_actions);
                let names: Vec<_> = actions.map(|action| name_at(&game.actions, *action)).collect();
                format!(": {}", names.join(", "))
            }
        };
        if !matches!(step.kind, StepKind::Table(Body::Phase(_))) || step.when.is_some() {
            let kind = step.kind.word();
            lines.push(format!("{indent}    {} ({kind}{details}{})", step.name, clauses(&[("when", step.when)])));
        }
        if let Some(inner) = step.inner_phase() {
            show_phase(game, inner, depth + 1, lines);
        }
    }
}
