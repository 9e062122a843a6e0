//! Changes to a game's tree by path: what a mod's `[set]`, `[append]` and the like do, and what `--set` does.

use pest::Parser;

use super::charts::row_cells;
use super::phases::step_name;
use super::problem::{Problem, suggest};
use super::source::{Sources, Span};
use super::tree::{Data, Node};
use crate::dice::{Notation, Rule};

pub(super) struct Patcher<'a> {
    pub sources: &'a Sources,
    pub root: &'a mut Node,
}

fn segments(path: &str) -> Option<Vec<&str>> {
    let pairs = Notation::parse(Rule::path, path).ok()?.flatten();
    Some(
        pairs
            .filter(|pair| matches!(pair.as_rule(), Rule::inside | Rule::bare))
            .map(|pair| pair.as_str().trim())
            .collect(),
    )
}

/// The names by which a path can reach a node's children: keys, or for a list, each item's name or its place from 1.
fn child_names(node: &Node) -> Vec<String> {
    let item_name = |(place, item): (usize, &Node)| {
        step_name(item).or(item.text()).map_or_else(|| (place + 1).to_string(), str::to_owned)
    };
    match &node.data {
        Data::List(items) => items.iter().enumerate().map(item_name).collect(),
        _ => node.entries().map(|(key, _)| key.to_owned()).collect(),
    }
}

fn find_child(node: &Node, segment: &str) -> Option<usize> {
    let by_place = || {
        segment
            .parse::<usize>()
            .ok()?
            .checked_sub(1)
            .filter(|place| matches!(&node.data, Data::List(items) if *place < items.len()))
    };
    child_names(node).iter().position(|name| name == segment).or_else(by_place)
}

fn child(node: &mut Node, place: usize) -> &mut Node {
    match &mut node.data {
        Data::List(items) => &mut items[place],
        Data::Table(table) => &mut table[place],
        _ => unreachable!("only lists and tables have children"),
    }
}

/// What a path's last segment names in its parent, if anything.
struct Target<'a> {
    parent: &'a mut Node,
    last: String,
    place: Option<usize>,
}

impl Patcher<'_> {
    fn missing(sources: &Sources, parent: &Node, segment: &str, path: &str, at: Span) -> Problem {
        sources.problem(at, format!("there is no `{segment}` in `{path}`")).hint(suggest(segment, child_names(parent)))
    }

    fn resolve(&mut self, path: &str, at: Span) -> Result<Target<'_>, Problem> {
        let sources = self.sources;
        let unreadable =
            || sources.problem(at, format!("`{path}` is not a path")).hint("write it like cards.ace.copies");
        let segments = segments(path).ok_or_else(unreadable)?;
        let column = match segments[..] {
            ["charts", chart, "rows", _, _] => self
                .root
                .get("charts")
                .and_then(|charts| charts.get(chart)?.get("columns"))
                .map(|columns| row_cells(sources, columns)),
            _ => None,
        };
        let (last, parents) = segments.split_last().ok_or_else(unreadable)?;
        let mut parent = &mut *self.root;
        for segment in parents {
            let place = find_child(parent, segment).ok_or_else(|| Self::missing(sources, parent, segment, path, at))?;
            parent = child(parent, place);
        }
        let place = match column {
            // A chart's cell goes by its column's heading.
            Some(headings) => {
                parent.data = Data::List(row_cells(sources, parent));
                let headings: Vec<&str> =
                    headings.iter().map(|heading| heading.text().unwrap_or(sources.text(heading.span))).collect();
                let place =
                    headings.iter().position(|heading| heading == last).filter(|place| *place < parent.items().len());
                Some(place.ok_or_else(|| {
                    sources.problem(at, format!("this chart has no column `{last}`")).hint(suggest(last, headings))
                })?)
            }
            None => find_child(parent, last),
        };
        Ok(Target { parent, last: (*last).to_owned(), place })
    }

    fn existing(&mut self, path: &str, at: Span) -> Result<(&mut Node, usize), Problem> {
        let sources = self.sources;
        let Target { parent, last, place } = self.resolve(path, at)?;
        let place = place.ok_or_else(|| Self::missing(sources, parent, &last, path, at))?;
        Ok((parent, place))
    }

    /// Replaces a value, and gives the one that it replaced.
    pub fn set(&mut self, path: &str, value: Node) -> Result<Option<Node>, Problem> {
        let sources = self.sources;
        let Target { parent, last, place } = self.resolve(path, value.key)?;
        if let Some(place) = place {
            return Ok(Some(std::mem::replace(child(parent, place), value)));
        }
        // A field that was left at its default may be set, and its name is checked when the tree is read.
        let is_field = match segments(path).unwrap_or_default()[..] {
            ["game" | "board", _] => true,
            ["values", _, _] | ["charts", _, "rows" | "legend", _] | ["constants", ..] | [_] | [_, _] => false,
            _ => true,
        };
        let missing = Self::missing(sources, parent, &last, path, value.key);
        parent.table_mut().filter(|_| is_field).ok_or(missing)?.insert(last, value);
        Ok(None)
    }

    pub fn remove(&mut self, path: &str, at: Span) -> Result<(), Problem> {
        match self.existing(path, at)? {
            (Node { data: Data::List(items), .. }, place) => drop(items.remove(place)),
            (parent, place) => drop(parent.table_mut().and_then(|table| table.shift_remove_index(place))),
        }
        Ok(())
    }

    /// Adds to the end of a list. A list that was left out counts as empty.
    pub fn append(&mut self, path: &str, added: Node) -> Result<(), Problem> {
        let Target { parent, place, .. } = self.resolve(path, added.key)?;
        let Some(place) = place else { return self.set(path, added).map(drop) };
        let list = child(parent, place);
        list.data = Data::List([list.items(), added.items()].concat());
        Ok(())
    }

    /// Adds to a list beside the item that the path names: before it, or with an `offset` of 1, after it.
    pub fn insert(&mut self, path: &str, offset: usize, added: Node) -> Result<(), Problem> {
        let sources = self.sources;
        let (Node { data: Data::List(items), .. }, place) = self.existing(path, added.key)? else {
            return Err(sources
                .problem(added.key, format!("`{path}` is not an item of a list"))
                .hint("name one, as in phases.round.steps.deal"));
        };
        items.splice(place + offset..place + offset, added.items().iter().cloned());
        Ok(())
    }
}
