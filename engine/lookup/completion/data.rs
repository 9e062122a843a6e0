//! Completes the keys and values of TOML files and sheets.

use super::items::{Completions, Suggestion, SuggestionKind, cells, last_word, names, quoted, words};
use super::typing::HalfEntry;
use crate::files::{AUDIENCES, DataNode, KeyType, child_names, key_entries, segments};
use crate::lookup::analysis::Analysis;
use crate::lookup::things::Sort;

pub(super) fn complete_key(analysis: &Analysis, entry: &HalfEntry) -> Completions {
    match &entry.of {
        KeyType::Map { key, .. } if **key == KeyType::Path => complete_path(analysis, entry.typed),
        of => Completions::of(entry.typed, keys_of(analysis, of)),
    }
}

pub(super) fn complete_value(analysis: &Analysis, entry: &HalfEntry) -> Completions {
    let of = if let KeyType::List(item) = &entry.of { item } else { &entry.of };
    let (typed, items) = match of {
        KeyType::Flag => return Completions::of(entry.typed, words(["true", "false"], SuggestionKind::Keyword)),
        KeyType::Path if entry.is_quoted => return complete_path(analysis, entry.typed),
        KeyType::Formula if entry.is_quoted => {
            let mut items = words(["players"], SuggestionKind::Name);
            items.extend([Sort::Option, Sort::Constant].into_iter().flat_map(|sort| names(analysis, sort)));
            (last_word(entry.typed), items)
        }
        KeyType::Calls => {
            let call = entry.typed.rsplit(';').next().unwrap_or_default().trim_start();
            (call, if call.contains('(') { Vec::new() } else { effects(analysis) })
        }
        KeyType::Script => (entry.typed, names(analysis, Sort::Function)),
        KeyType::Name(sort) if Sort::called(sort) == Sort::Resource => (last_word(entry.typed), texts_of(analysis, of)),
        KeyType::New(_) => (entry.typed, Vec::new()),
        _ => (entry.typed, texts_of(analysis, of)),
    };
    Completions::of(typed, if entry.is_quoted { items } else { quoted(items) })
}

fn keys_of(analysis: &Analysis, table: &KeyType) -> Vec<Suggestion> {
    match table {
        KeyType::List(item) => keys_of(analysis, item),
        KeyType::Map { key, .. } => texts_of(analysis, key),
        KeyType::Table(name) => {
            let mut items = match name.as_str() {
                "card" => names(analysis, Sort::CardField),
                "design" => names(analysis, Sort::PieceField),
                "test_step" => words(analysis.seat_variables(), SuggestionKind::Key),
                _ => Vec::new(),
            };
            let fixed = key_entries(name).iter();
            items.extend(fixed.map(|(key, entry)| Suggestion::new(key, SuggestionKind::Key, &entry.about)));
            items
        }
        _ => Vec::new(),
    }
}

fn texts_of(analysis: &Analysis, of: &KeyType) -> Vec<Suggestion> {
    match of {
        KeyType::Name(sort) if Sort::called(sort) == Sort::Cell => cells(analysis),
        KeyType::New(sort) | KeyType::Name(sort) => names(analysis, Sort::called(sort)),
        KeyType::Words(all) => words(all, SuggestionKind::Name),
        KeyType::Audience => {
            words(AUDIENCES, SuggestionKind::Name).into_iter().chain(names(analysis, Sort::Team)).collect()
        }
        _ => Vec::new(),
    }
}

fn effects(analysis: &Analysis) -> Vec<Suggestion> {
    let mut items = names(analysis, Sort::Effect);
    items.retain(|item| !analysis.game().effects[&item.label].always);
    for item in &mut items {
        item.detail = format!("{}({})", item.label, analysis.game().effects[&item.label].params.join(", "));
    }
    items
}

/// What is there already, and then what else could be.
fn complete_path(analysis: &Analysis, path: &str) -> Completions {
    let (whole, typed) = path.rsplit_once('.').unwrap_or(("", path));
    let whole = whole.replace("\\\"", "\"");
    let parts = segments(&whole).unwrap_or_default();
    let mut items = if parts.is_empty() { names(analysis, Sort::Option) } else { Vec::new() };
    let node = parts.iter().try_fold(&analysis.tree, |node, part| child(node, part));
    items.extend(words(node.map(child_names).unwrap_or_default(), SuggestionKind::Key));
    if let of @ KeyType::Table(_) = analysis.follow(&parts).1 {
        items.extend(keys_of(analysis, &of));
    }
    Completions::of(typed, items)
}

fn child<'n>(node: &'n DataNode, name: &str) -> Option<&'n DataNode> {
    node.get(name).or_else(|| node.items().get(child_names(node).iter().position(|own| own == name)?))
}
