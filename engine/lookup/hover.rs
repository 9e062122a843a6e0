//! What a thing is, in Markdown. Whatever a game's files say stands in a code block, so that it stays text.

use super::analysis::Analysis;
use super::mentions::{Mention, Purpose};
use super::odds;
use super::things::{Sort, Thing};
use crate::definition::CardKind;
use crate::files::{Data, DataNode, SourceSpan, key_entries};
use crate::language::standard_library;
use crate::mechanics::check::built_in_property;
use crate::mechanics::{Conduct, Declaration, Form, declarations_named, manual_entry};
use crate::value::Word;

const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 200;

impl Analysis {
    pub fn describe(&self, mention: &Mention) -> Option<String> {
        match &mention.thing {
            Thing::Named(sort, name) => self.describe_named(*sort, name),
            Thing::Function(..) if mention.purpose == Purpose::Defines => Some(self.describe_function(mention.span)),
            Thing::Function(..) => self.definitions(mention).last().map(|name| self.describe_function(*name)),
            Thing::NativeFunction(name, _) => Some(describe_native(name)),
            Thing::NativeProperty(holder, name) => Some(entries(&[built_in_property(*holder, Word::new(name))?])),
            Thing::Variable { holds, .. } if holds.is_empty() => None,
            Thing::Variable { name, holds, .. } => Some(block("", &format!("{name}: {holds}"))),
            Thing::Key { table, key } => Some(format!("`{key}`: {}", key_entries(table)[key].about)),
            Thing::Roll(notation) => Some(block("", &odds::of_roll(notation)?)),
        }
    }

    pub fn is_native(&self, function: &str) -> bool {
        declarations_named(function).any(|own| own.form == Form::Function)
            || standard_library().functions.contains_key(function)
    }

    /// Its heading, and the comment above that. `name` is where its name stands.
    pub fn describe_function(&self, name: SourceSpan) -> String {
        let text = &self.sources.get(name.file).text;
        let (above, _) = text[..name.start].rsplit_once('\n').unwrap_or_default();
        let comments = above.rsplit('\n').map(str::trim).take_while(|line| line.starts_with("//"));
        let mut lines: Vec<&str> = comments.collect();
        lines.reverse();
        let heading = format!("fn {}", text[name.start..].split_inclusive(')').next().unwrap_or_default());
        lines.push(&heading);
        block("rhai", &lines.join("\n"))
    }

    pub fn describe_named(&self, sort: Sort, name: &str) -> Option<String> {
        let (game, node) = (self.game(), self.node_of(sort, name));
        if let Some(card) = game.cards.kinds.get(name).filter(|_| sort == Sort::Card) {
            return Some(block("", &self.describe_card(card, node)));
        }
        let mut lines = vec![format!("{} {name}", sort.noun())];
        match (sort, node) {
            (Sort::Option, _) => lines[0].push_str(&format!(" = {}", game.options.get(name)?.value.plain())),
            (Sort::EventField, _) => {
                let events = game.events.iter().filter(|(_, event)| event.fields.iter().any(|field| field == name));
                lines.extend(events.map(|(event, _)| format!("of the event {event}")));
            }
            (_, None) if !self.has(sort, name) => return None,
            _ => {}
        }
        match node {
            Some(node) if node.table().is_some() => lines.extend(written_lines(node)),
            Some(node) => lines[0].push_str(&format!(" = {}", written(node))),
            None => {}
        }
        let odds = game.charts.get(name).filter(|_| sort == Sort::Chart).and_then(odds::of_chart);
        let blocks = [lines.join("\n")].into_iter().chain(odds).map(|text| block("", &text));
        Some(blocks.collect::<Vec<_>>().join("\n"))
    }

    /// As it is played: with its sheet's and its fields' defaults, and after every mod.
    fn describe_card(&self, card: &CardKind, node: Option<&DataNode>) -> String {
        let game = self.game();
        let mut lines = vec![format!("{} ({}) x{}", card.name, card.id, card.copies)];
        lines.extend(Some(card.text.clone()).filter(|text| !text.is_empty()));
        let fields = game.cards.fields.keys().enumerate().map(|(place, field)| (field, card.fields.shown(place)));
        let fields = fields.filter(|(_, value)| !value.is_nothing());
        lines.extend(fields.map(|(field, value)| format!("{field} = {}", value.plain())));
        lines.extend(
            card.zone.and_then(|zone| game.zones.kinds.get_index(zone)).map(|(zone, _)| format!("zone = {zone}")),
        );
        let is_told =
            |key: &str| ["name", "text", "copies", "zone"].contains(&key) || game.cards.fields.contains_key(key);
        let others = node.into_iter().flat_map(DataNode::entries).filter(|(key, _)| !is_told(key));
        lines.extend(others.map(|(key, value)| format!("{key} = {}", written(value))));
        for path in game.paths_of(card) {
            let changes = game.changes.within(&path);
            lines.extend(
                changes.map(|change| format!("{}: {} {}", change.author(), change.verb.word(), change.written_path())),
            );
        }
        lines.join("\n")
    }
}

/// The manual's entry for each form of a function.
pub(super) fn describe_native(name: &str) -> String {
    let forms: Vec<_> = declarations_named(name).filter(|own| own.form == Form::Function).collect();
    if !forms.is_empty() {
        return entries(&forms);
    }
    let counts = standard_library().functions.get(name).into_iter().flatten().map(usize::to_string);
    let counts = counts.collect::<Vec<_>>().join(" or ");
    format!("`{name}` is in Rhai's standard library. It takes {counts} value(s), counting any before a dot.")
}

pub(super) fn entries(declarations: &[&Declaration]) -> String {
    let entry = |forms: &[&Declaration]| {
        let signatures: Vec<String> = forms.iter().map(|form| form.signature()).collect();
        let conduct = match forms[0].conduct {
            Conduct::Reads => "",
            Conduct::Writes => " It may change the game.",
            Conduct::Asks => " It may ask a player.",
        };
        format!("{}\n{}{conduct}", block("rhai", &signatures.join("\n")), without_links(manual_entry(forms[0])))
    };
    declarations.chunk_by(|_, next| next.about.is_empty()).map(entry).collect::<Vec<_>>().join("\n\n")
}

/// The manual's pages are not at hand, so a link is told as the page's name.
pub(super) fn without_links(about: &str) -> String {
    let Some((before, rest)) = about.split_once("](") else { return about.to_owned() };
    let (page, after) = rest.split_once(')').unwrap_or((rest, ""));
    let (before, words) = before.rsplit_once('[').unwrap_or(("", before));
    format!("{before}{words} (docs/{}){}", page.split('#').next().unwrap_or(page), without_links(after))
}

pub(super) fn block(language: &str, text: &str) -> String {
    let shortened = |line: &str| match line.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.to_owned(),
    };
    let mut lines: Vec<String> = text.lines().take(MOST_LINES + 1).map(shortened).collect();
    if let Some(last) = lines.get_mut(MOST_LINES) {
        *last = "...".into();
    }
    let mut fence = "```".to_owned();
    while lines.iter().any(|line| line.contains(&fence)) {
        fence.push('`');
    }
    format!("{fence}{}\n{}\n{fence}", if language.is_empty() { "text" } else { language }, lines.join("\n"))
}

/// A line for each key, and for each part of a long table or list, such as a chart's rows or a phase's steps.
fn written_lines(table: &DataNode) -> Vec<String> {
    const SHORT: usize = 80;
    let mut lines = Vec::new();
    for (key, node) in table.entries().take(MOST_LINES) {
        let whole = written(node);
        match &node.data {
            Data::Table(_) if whole.len() > SHORT => {
                lines.push(key.to_owned());
                lines.extend(node.entries().map(|(key, item)| format!("  {key} = {}", written(item))));
            }
            Data::List(items) if whole.len() > SHORT => {
                lines.push(key.to_owned());
                lines.extend(items.iter().map(|item| format!("  {}", written(item))));
            }
            _ => lines.push(format!("{key} = {whole}")),
        }
    }
    lines
}

fn written(node: &DataNode) -> String {
    match &node.data {
        Data::Nothing => "()".into(),
        Data::Number(number) => number.to_string(),
        Data::Flag(flag) => flag.to_string(),
        Data::Text(text) | Data::Loose(text) => text.trim().to_owned(),
        Data::List(items) => format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(", ")),
        Data::Table(table) => {
            let entries: Vec<String> = table.iter().map(|(key, item)| format!("{key} = {}", written(item))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
    }
}
