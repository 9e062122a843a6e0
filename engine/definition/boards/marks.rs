//! What is marked on a board once its cells are laid: features on the edges between them, and regions.

use super::plan::Plan;
use crate::files::{Data, Node, Reader, suggest};

pub(super) fn read_edges(plan: &mut Plan, reader: &Reader, section: Option<&Node>) {
    for (feature, node) in reader.entries(section) {
        reader.check_id(feature, node.key);
        let pairs: Vec<_> = node.items().iter().flat_map(|item| read_pairs(plan, reader, item)).collect();
        plan.edges.insert(feature.to_owned(), pairs);
    }
}

/// A cell, and then its neighbours or the directions to them.
fn read_pairs(plan: &Plan, reader: &Reader, item: &Node) -> Vec<(usize, usize)> {
    let texts: Vec<String> = item.items().iter().filter_map(|part| reader.word(part)).collect();
    let words =
        texts.iter().flat_map(|text| text.split(|letter: char| letter.is_whitespace() || ",/|:".contains(letter)));
    // A track's cells have a dash in their names.
    let words = words.flat_map(|word| word.split(move |letter| "-–".contains(letter) && plan.find(word).is_none()));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let [first, others @ ..] = &words[..] else { return Vec::new() };
    if others.is_empty() {
        reader.complain(item.span, "an edge lies between two cells", format!("write it like \"{first} NEIGHBOUR\""));
    }
    let Some(cell) = plan.require(reader, first, item.span) else { return Vec::new() };
    let beside: Vec<usize> = plan.links.values().filter_map(|link| link[cell]).collect();
    let other = |word: &&str| match plan.links.get(*word) {
        Some(link) => link[cell].or_else(|| {
            reader.error(item.span, format!("there is no cell to the {word} of `{first}`"), "leave this edge out")
        }),
        None if super::COMPASS.contains(word) => {
            reader.error(item.span, format!("these cells have no side to the {word}"), suggest("", plan.links.keys()))
        }
        None => plan.require(reader, word, item.span).and_then(|other| {
            let names: Vec<&str> = beside.iter().map(|cell| plan.name(*cell)).collect();
            let hint = format!("its neighbours are {}", names.join(", "));
            Some(other)
                .filter(|_| beside.contains(&other))
                .or_else(|| reader.error(item.span, format!("`{first}` and `{word}` are not neighbours"), hint))
        }),
    };
    others.iter().filter_map(other).map(|other| (cell, other)).collect()
}

pub(super) fn read_regions(plan: &mut Plan, reader: &Reader, section: Option<&Node>) {
    for (name, node) in reader.entries(section) {
        reader.check_id(name, node.key);
        let mut cells: Vec<usize> = node.items().iter().flat_map(|item| read_cells(plan, reader, item)).collect();
        cells.sort_unstable();
        cells.dedup();
        if cells.is_empty() {
            reader.warn(node.key, format!("the region `{name}` has no cells"), "check its cells or fields");
        }
        plan.regions.insert(name.to_owned(), cells);
    }
}

fn read_cells(plan: &Plan, reader: &Reader, item: &Node) -> Vec<usize> {
    if let Data::Table(_) = item.data {
        return cells_having(plan, reader, item);
    }
    let text = reader.word(item).unwrap_or_default();
    let part = |part: &str| match part.split_once(':') {
        Some((first, last)) => block(plan, reader, [first.trim(), last.trim()], item).unwrap_or_default(),
        None => part.split_whitespace().filter_map(|name| plan.require(reader, name, item.span)).collect(),
    };
    text.split([',', ';']).flat_map(part).collect()
}

/// The cells whose row and column lie between those of two corners; where there are no rows, those listed between.
fn block(plan: &Plan, reader: &Reader, corners: [&str; 2], item: &Node) -> Option<Vec<usize>> {
    let [first, last] = corners.map(|name| plan.require(reader, name, item.span));
    let (first, last) = (first?, last?);
    if plan.spots.is_empty() {
        return Some((first.min(last)..=first.max(last)).collect());
    }
    let is_between = |field: &str, cell: usize| {
        let [own, first, last] = [cell, first, last].map(|cell| plan.fields[field][cell].as_number());
        (first.min(last)..=first.max(last)).contains(&own)
    };
    Some((0..plan.cells.len()).filter(|cell| is_between("row", *cell) && is_between("column", *cell)).collect())
}

fn cells_having(plan: &Plan, reader: &Reader, wanted: &Node) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..plan.cells.len()).collect();
    for (field, node) in wanted.entries() {
        let Some(values) = plan.fields.get(field) else {
            let hint = suggest(field, plan.fields.keys());
            reader.complain(node.key, format!("there is no cell field `{field}`"), hint);
            continue;
        };
        let wanted: Vec<_> = node.items().iter().map(|item| reader.value(item)).collect();
        cells.retain(|cell| wanted.contains(&values[*cell]));
    }
    cells
}
