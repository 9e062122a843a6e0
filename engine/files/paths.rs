//! Finds the values that a path with `*` in it stands for.

use super::assemble::Assembly;
use super::content::Content;
use super::patch::{child_names, segments};
use super::source::Sources;
use super::tree::{Data, DataNode, whole_number};

/// A value's path as `--set` takes it, and the value as `--set` would write it, if it is a plain one.
pub(crate) type PathMatch = (String, Option<String>);

impl Content {
    /// `*` stands for any letters within one part of the path.
    pub(crate) fn values_at(&self, pattern: &str) -> Vec<PathMatch> {
        let assembly = Assembly::of(self, Sources::default(), Vec::new());
        let mut found = Vec::new();
        find(&assembly.root, &segments(pattern).unwrap_or_default(), "", &mut found);
        found
    }
}

fn find(node: &DataNode, pattern: &[&str], path: &str, found: &mut Vec<PathMatch>) {
    let Some((wanted, rest)) = pattern.split_first() else {
        let written = match &node.data {
            Data::Number(number) => Some(number.to_string()),
            Data::Flag(flag) => Some(flag.to_string()),
            Data::Text(text) | Data::Loose(text) => {
                Some(whole_number(text).map_or(text.clone(), |whole| whole.to_string()))
            }
            _ => None,
        };
        return found.push((path.to_owned(), written));
    };
    let children: Vec<&DataNode> = match &node.data {
        Data::List(items) => items.iter().collect(),
        _ => node.entries().map(|(_, child)| child).collect(),
    };
    for (name, child) in child_names(node).iter().zip(children).filter(|(name, _)| fits(wanted, name)) {
        let part = if name.contains(['.', ' ']) { format!("\"{name}\"") } else { name.clone() };
        find(child, rest, &if path.is_empty() { part } else { format!("{path}.{part}") }, found);
    }
}

/// Whether a name is as a pattern says, in which each `*` stands for any letters.
pub(crate) fn fits(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(mut rest) = name.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}
