//! `show`: content as resolved, and where each value came from.

mod pieces;
pub(super) mod sheets;

use serde_json::{Value as Json, json};

use super::args::{Show, Topic};
use super::{Done, output};
use crate::definition::{Body, Chart, Definition, ROOT_PHASE, StepKind, name_at};
use crate::files::{Change, Code, SETTING_FILE};
use crate::flow::Rules;

pub(super) fn show(arguments: &Show, json: bool) -> Done {
    let rules = arguments.game.variant.load(&arguments.game.game)?;
    let (document, text) = describe(&rules, arguments.topic);
    if json {
        output::json(&document)
    } else {
        say!("{text}");
        if matches!(arguments.topic, Topic::Cards) && !rules.game.sheets.is_empty() {
            say!("\n{}", describe(&rules, Topic::Sheets).1);
        }
    }
    Ok(())
}

/// A topic as JSON and as text.
pub(super) fn describe(rules: &Rules, topic: Topic) -> (Json, String) {
    let game = &rules.game;
    let (entries, texts): (Vec<Json>, Vec<String>) = match topic {
        Topic::Cards => game.cards.kinds.values().map(|card| show_card(game, card)).unzip(),
        Topic::Pieces => game.designs.iter().map(|(id, design)| pieces::show_design(game, id, design)).unzip(),
        Topic::Boards => return pieces::show_boards(rules),
        Topic::Charts => game.charts.iter().map(|(id, chart)| show_chart(game, id, chart)).unzip(),
        Topic::Options => game.options.iter().map(|(name, option)| show_option(game, name, option)).unzip(),
        Topic::Flow => {
            let mut lines = Vec::new();
            let flow = show_phase(game, game.phases.get_index_of(ROOT_PHASE).unwrap_or(0), 0, &mut lines);
            return (flow, lines.join("\n"));
        }
        Topic::Sheets => game.sheets.iter().map(|sheet| (json!(sheet), sheets::describe(sheet))).unzip(),
        Topic::Mods => {
            game.changes.all().iter().map(|change| (game.change_json(change), change_line(game, change))).unzip()
        }
        Topic::Rules => rules.content.rule_pages().map(|page| (json!(page), page)).unzip(),
    };
    (entries.into(), if texts.is_empty() { format!("{} has none.", rules.name()) } else { texts.join("\n") })
}

fn change_line(game: &Definition, change: &Change) -> String {
    let (verb, place) = (change.verb.word(), game.sources.place(change.span));
    format!("{} {verb} {}  [{place}]", change.by.as_deref().unwrap_or(SETTING_FILE), change.written_path())
}

/// A line for each change to the thing at a path, each after a line break.
fn change_lines(game: &Definition, path: &[&str], indent: &str) -> String {
    game.changes.within(path).map(|change| format!("\n{indent}~ {}", change_line(game, change))).collect()
}

fn show_card(game: &Definition, card: &crate::definition::CardKind) -> (Json, String) {
    let origin = game.sources.place(card.origin);
    let entry = game.card_json(card);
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
    let text = format!("{heading}\n{}", output::hang("    ", &game.cards.describe(card)));
    let changes = game.paths_of(card).map(|path| change_lines(game, &path, "    "));
    (entry, format!("{}{}", text.trim_end(), changes.collect::<String>()))
}

fn show_chart(game: &Definition, id: &str, chart: &Chart) -> (Json, String) {
    let notation = |axis: &crate::definition::Axis| axis.picked_by.as_ref().map(ToString::to_string);
    let (entry, rows) = (json!(game.chart_listing(id, chart)), chart.rows.headings.iter().zip(&chart.cells));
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
    lines.push(textwrap::indent(&output::columns(&grid), "    "));
    lines.extend(chart.legend.iter().map(|(code, meaning)| format!("  {code}: {meaning}")));
    lines.extend(chart.has_stand_ins().then(|| "  * a stand-in, not the published value".to_owned()));
    (entry, format!("{}{}\n", lines.join("\n"), change_lines(game, &["charts", id], "  ")))
}

fn show_option(game: &Definition, name: &str, option: &crate::definition::RuleOption) -> (Json, String) {
    let (shape, origin) = (&option.shape, game.sources.place(option.origin));
    let (min, max) = (Some(shape.min).filter(|min| *min > i64::MIN), Some(shape.max).filter(|max| *max < i64::MAX));
    let entry = json!(game.option_listing(name, option));
    let allowed = match (min, max) {
        (Some(min), Some(max)) => format!(" ({min} to {max})"),
        _ if !shape.one_of.is_empty() => format!(" ({})", shape.one_of.join(", ")),
        _ => String::new(),
    };
    let text =
        format!("{name} = {}{allowed}  [{origin}]\n{}", option.value.plain(), output::hang("    ", &option.about));
    (entry, format!("{}{}", text.trim_end(), change_lines(game, &["options", name], "    ")))
}

fn show_phase(game: &Definition, index: usize, depth: usize, lines: &mut Vec<String>) -> Json {
    let (name, phase) = (name_at(&game.phases, index), &game.phases[index]);
    let text = |code: Option<Code>| code.map(|code| game.snippets[code.0].text.trim());
    let clauses = |pairs: &[(&str, Option<Code>)]| {
        pairs.iter().filter_map(|(word, code)| Some(format!(", {word} {}", text(*code)?))).collect::<String>()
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
    let mut steps = Vec::new();
    for step in &phase.steps {
        let (kind, details) = match &step.kind {
            StepKind::Table(_) => ("table", String::new()),
            StepKind::InTurn { who, next, skip, .. } => {
                ("in-turn", clauses(&[("for", *who), ("next by", *next), ("skipping if", *skip)]))
            }
            StepKind::Sealed { then, who, .. } => ("sealed", clauses(&[("for", *who), ("then", *then)])),
            StepKind::Open(open) => {
                let actions = open.actions.iter().chain(&open.forced_actions);
                let names: Vec<_> = actions.map(|action| name_at(&game.actions, *action)).collect();
                ("open", format!(": {}", names.join(", ")))
            }
        };
        if !matches!(step.kind, StepKind::Table(Body::Phase(_))) || step.when.is_some() {
            lines.push(format!("{indent}    {} ({kind}{details}{})", step.name, clauses(&[("when", step.when)])));
        }
        let inner = step.inner_phase().map(|inner| show_phase(game, inner, depth + 1, lines));
        steps.push(json!({ "name": step.name, "kind": kind, "when": text(step.when), "phase": inner, "origin": game.sources.place(step.origin) }));
    }
    json!({
        "name": name, "repeats": phase.repeats(), "times": phase.times, "limit": phase.stated_limit, "steps": steps,
        "origin": game.sources.place(phase.origin), "changes": game.changes_json(&["phases", name]),
    })
}
