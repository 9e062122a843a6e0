//! Changes to a game's tree by path: what a mod's `[set]`, `[append]` and the like do, and what `--set` does.

use pest::Parser;

use super::problem::{Problem, suggest};
use super::source::{SourceSpan, Sources};
use super::tree::{Data, DataNode};
use crate::dice::{Notation, Rule};

pub(super) struct Patcher<'a> {
    pub sources: &'a Sources,
    pub root: &'a mut DataNode,
}

pub(crate) fn segments(path: &str) -> Option<Vec<&str>> {
    let pairs = Notation::parse(Rule::path, path).ok()?.flatten();
    Some(
        pairs
            .filter(|pair| matches!(pair.as_rule(), Rule::inside | Rule::bare))
            .map(|pair| pair.as_str().trim())
            .collect(),
    )
}

/// How mods and tests refer to a step, or to any table in a list.
pub(crate) fn step_name(step: &DataNode) -> Option<&str> {
    ["name", "run", "phase"].iter().find_map(|key| step.get(key)?.text())
}

/// The cells of a chart's row: a list, or one line of text with spaces between them.
pub(crate) fn row_cells(sources: &Sources, row: &DataNode) -> Vec<DataNode> {
    let Some(line) = row.text() else { return row.items().to_vec() };
    let placement = sources.placement(row.span, line);
    let cell = |word: &str| {
        let start = word.as_ptr() as usize - line.as_ptr() as usize;
        DataNode::new(Data::Loose(word.to_owned()), placement.span(start..start + word.len()))
    };
    line.split_whitespace().map(cell).collect()
}

/// The names by which a path can reach a node's children: keys, or for a list, each item's name or its place from 1.
pub(crate) fn child_names(node: &DataNode) -> Vec<String> {
    let item_name = |(place, item): (usize, &DataNode)| {
        step_name(item).or(item.text()).map_or_else(|| (place + 1).to_string(), str::to_owned)
    };
    match &node.data {
        Data::List(items) => items.iter().enumerate().map(item_name).collect(),
        _ => node.entries().map(|(key, _)| key.to_owned()).collect(),
    }
}

fn find_child(node: &DataNode, segment: &str) -> Option<usize> {
    let by_place = || {
        segment
            .parse::<usize>()
            .ok()?
            .checked_sub(1)
            .filter(|place| matches!(&node.data, Data::List(items) if *place < items.len()))
    };
    child_names(node).iter().position(|name| name == segment).or_else(by_place)
}

fn child(node: &mut DataNode, place: usize) -> &mut DataNode {
    match &mut node.data {
        Data::List(items) => &mut items[place],
        Data::Table(table) => &mut table[place],
        _ => unreachable!("only lists and tables have children"),
    }
}

/// What a path's last segment names in its parent, if anything.
struct Target<'a> {
    parent: &'a mut DataNode,
    /// With each item of a list by its name, even if it was given by its place.
    path: Vec<String>,
    place: Option<usize>,
}

pub(super) struct Patched {
    pub path: Vec<String>,
    /// What was replaced or removed.
    pub lost: Option<DataNode>,
}

pub(super) enum PatchFault {
    /// Only the first `depth` parts of the path are there.
    Absent {
        problem: Problem,
        path: Vec<String>,
        depth: usize,
    },
    Other(Problem),
}

impl From<Problem> for PatchFault {
    fn from(problem: Problem) -> Self {
        Self::Other(problem)
    }
}

fn absent(
    sources: &Sources,
    parent: &DataNode,
    (path, depth): (&[String], usize),
    written: &str,
    at: SourceSpan,
) -> PatchFault {
    let problem = sources.problem(at, format!("there is no `{}` in `{written}`", path[depth]));
    let hint = match parent.data {
        Data::Table(_) | Data::List(_) => suggest(&path[depth], child_names(parent)),
        _ => format!("`{}` is written as one value, so set it whole", path[..depth].join(".")),
    };
    PatchFault::Absent { problem: problem.hint(hint), path: path.to_vec(), depth }
}

impl Patcher<'_> {
    fn resolve(&mut self, written: &str, at: SourceSpan) -> Result<Target<'_>, PatchFault> {
        let sources = self.sources;
        let unreadable =
            || sources.problem(at, format!("`{written}` is not a path")).hint("write it like cards.ace.copies");
        let segments = segments(written).ok_or_else(unreadable)?;
        let column = match segments[..] {
            ["charts", chart, "rows", _, _] => self
                .root
                .get("charts")
                .and_then(|charts| charts.get(chart)?.get("columns"))
                .map(|columns| row_cells(sources, columns)),
            _ => None,
        };
        let (last, parents) = segments.split_last().ok_or_else(unreadable)?;
        let mut path: Vec<String> = segments.iter().map(|segment| (*segment).to_owned()).collect();
        let mut parent = &mut *self.root;
        for (depth, segment) in parents.iter().enumerate() {
            let place =
                find_child(parent, segment).ok_or_else(|| absent(sources, parent, (&path, depth), written, at))?;
            path[depth] = child_names(parent).swap_remove(place);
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
            None => {
                find_child(parent, last).inspect(|place| path[parents.len()] = child_names(parent).swap_remove(*place))
            }
        };
        Ok(Target { parent, path, place })
    }

    fn existing(&mut self, written: &str, at: SourceSpan) -> Result<(&mut DataNode, usize, Vec<String>), PatchFault> {
        let sources = self.sources;
        let Target { parent, path, place } = self.resolve(written, at)?;
        let place = place.ok_or_else(|| absent(sources, parent, (&path, path.len() - 1), written, at))?;
        Ok((parent, place, path))
    }

    pub fn set(&mut self, written: &str, value: DataNode) -> Result<Patched, PatchFault> {
        let sources = self.sources;
        // Every part of the look is optional, so a game may lack the tables above what is set.
        if let Some(above @ ["look", ..]) = segments(written).unwrap_or_default().split_last().map(|(_, above)| above) {
            above.iter().try_fold(&mut *self.root, |node, key| {
                Some(node.table_mut()?.entry((*key).to_owned()).or_insert_with(|| DataNode::empty_table(value.key)))
            });
        }
        let Target { parent, path, place } = self.resolve(written, value.key)?;
        if let Some(place) = place {
            return Ok(Patched { path, lost: Some(std::mem::replace(child(parent, place), value)) });
        }
        // A field that was left at its default may be set, and its name is checked when the tree is read.
        let is_field = match segments(written).unwrap_or_default()[..] {
            ["game" | "board" | "look", _] => true,
            ["values", _, _] | ["charts", _, "rows" | "legend", _] | ["constants", ..] | [_] | [_, _] => false,
            _ => true,
        };
        let missing = absent(sources, parent, (&path, path.len() - 1), written, value.key);
        parent.table_mut().filter(|_| is_field).ok_or(missing)?.insert(path[path.len() - 1].clone(), value);
        Ok(Patched { path, lost: None })
    }

    pub fn remove(&mut self, written: &str, at: SourceSpan) -> Result<Patched, PatchFault> {
        let (parent, place, path) = self.existing(written, at)?;
        let lost = match &mut parent.data {
            Data::List(items) => Some(items.remove(place)),
            _ => parent.table_mut().and_then(|table| table.shift_remove_index(place)).map(|(_, node)| node),
        };
        Ok(Patched { path, lost })
    }

    /// Adds to the end of a list. A list that was left out counts as empty.
    pub fn append(&mut self, written: &str, added: DataNode) -> Result<Patched, PatchFault> {
        let Target { parent, path, place } = self.resolve(written, added.key)?;
        let Some(place) = place else { return self.set(written, added) };
        let list = child(parent, place);
        list.data = Data::List([list.items(), added.items()].concat());
        Ok(Patched { path, lost: None })
    }

    /// Adds to a list beside the item that the path names: before it, or with an `offset` of 1, after it.
    pub fn insert(&mut self, written: &str, offset: usize, added: DataNode) -> Result<Patched, PatchFault> {
        let sources = self.sources;
        let (DataNode { data: Data::List(items), .. }, place, path) = self.existing(written, added.key)? else {
            let problem = sources.problem(added.key, format!("`{written}` is not an item of a list"));
            return Err(problem.hint("name one, as in phases.round.steps.deal").into());
        };
        items.splice(place + offset..place + offset, added.items().iter().cloned());
        Ok(Patched { path, lost: None })
    }
}
