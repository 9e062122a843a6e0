//! What is marked on a board once its cells are laid: features on the edges between them, and regions.

use super::blueprint::Blueprint;
use crate::files::{Data, DataNode, DataReader, suggest};

pub(super) fn read_edges(blueprint: &mut Blueprint, reader: &DataReader, section: Option<&DataNode>) {
    for (feature, node) in reader.entries(section) {
        reader.check_id(feature, node.key);
        let pairs: Vec<_> = node.items().iter().flat_map(|item| read_pairs(blueprint, reader, item)).collect();
        blueprint.edges.insert(feature.to_owned(), pairs);
    }
}

/// A cell, and then its neighbours or the directions to them.
fn read_pairs(blueprint: &Blueprint, reader: &DataReader, item: &DataNode) -> Vec<(usize, usize)> {
    let texts: Vec<String> = item.items().iter().filter_map(|part| reader.word(part)).collect();
    let words =
        texts.iter().flat_map(|text| text.split(|letter: char| letter.is_whitespace() || ",/|:".contains(letter)));
    // A track's cells have a dash in their names.
    let words =
        words.flat_map(|word| word.split(move |letter| "-–".contains(letter) && blueprint.find(word).is_none()));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let [first, others @ ..] = &words[..] else { return Vec::new() };
    if others.is_empty() {
        reader.complain(item.span, "an edge lies between two cells", format!("write it like \"{first} NEIGHBOUR\""));
    }
    let Some(cell) = blueprint.require(reader, first, item.span) else { return Vec::new() };
    let beside: Vec<usize> = blueprint.links.values().filter_map(|link| link[cell]).collect();
    let other = |word: &&str| match blueprint.links.get(*word) {
        Some(link) => link[cell].or_else(|| {
            reader.error(item.span, format!("there is no cell to the {word} of `{first}`"), "leave this edge out")
        }),
        None if super::COMPASS.contains(word) => reader.error(
            item.span,
            format!("these cells have no side to the {word}"),
            suggest("", blueprint.links.keys()),
        ),
        None => blueprint.require(reader, word, item.span).and_then(|other| {
            let names: Vec<&str> = beside.iter().map(|cell| blueprint.name(*cell)).collect();
            let hint = format!("its neighbours are {}", names.join(", "));
            Some(other)
                .filter(|_| beside.contains(&other))
                .or_else(|| reader.error(item.span, format!("`{first}` and `{word}` are not neighbours"), hint))
        }),
    };
    others.iter().filter_map(other).map(|other| (cell, other)).collect()
}

pub(super) fn read_regions(blueprint: &mut Blueprint, reader: &DataReader, section: Option<&DataNode>) {
    for (name, node) in reader.entries(section) {
        reader.check_id(name, node.key);
        let mut cells: Vec<usize> = node.items().iter().flat_map(|item| read_cells(blueprint, reader, item)).collect();
        cells.sort_unstable();
        cells.dedup();
        if cells.is_empty() {
            reader.warn(node.key, format!("the region `{name}` has no cells"), "check its cells or fields");
        }
        blueprint.regions.insert(name.to_owned(), cells);
    }
}

fn read_cells(blueprint: &Blueprint, reader: &DataReader, item: &DataNode) -> Vec<usize> {
    if let Data::Table(_) = item.data {
        return cells_having(blueprint, reader, item);
    }
    let text = reader.word(item).unwrap_or_default();
    let part = |part: &str| match part.split_once(':') {
        Some((first, last)) => block(blueprint, reader, [first.trim(), last.trim()], item).unwrap_or_default(),
        None => part.split_whitespace().filter_map(|name| blueprint.require(reader, name, item.span)).collect(),
    };
    text.split([',', ';']).flat_map(part).collect()
}

/// The cells whose row and column lie between those of two corners; where there are no rows, those listed between.
fn block(blueprint: &Blueprint, reader: &DataReader, corners: [&str; 2], item: &DataNode) -> Option<Vec<usize>> {
    let [first, last] = corners.map(|name| blueprint.require(reader, name, item.span));
    let (first, last) = (first?, last?);
    if blueprint.spots.is_empty() {
        return Some((first.min(last)..=first.max(last)).collect());
    }
    let is_between = |field: &str, cell: usize| {
        let [own, first, last] = [cell, first, last].map(|cell| blueprint.fields[field][cell].as_number());
        (first.min(last)..=first.max(last)).contains(&own)
    };
    Some((0..blueprint.cells.len()).filter(|cell| is_between("row", *cell) && is_between("column", *cell)).collect())
}

fn cells_having(blueprint: &Blueprint, reader: &DataReader, wanted: &DataNode) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..blueprint.cells.len()).collect();
    for (field, node) in wanted.entries() {
        let Some(values) = blueprint.fields.get(field) else {
            let hint = suggest(field, blueprint.fields.keys());
            reader.complain(node.key, format!("there is no cell field `{field}`"), hint);
            continue;
        };
        let wanted: Vec<_> = node.items().iter().map(|item| reader.value(item)).collect();
        cells.retain(|cell| wanted.contains(&values[*cell]));
    }
    cells
}
