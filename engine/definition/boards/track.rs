//! Lays out a looping track of one or more lanes from its straights and bends.

use super::blueprint::Blueprint;
use super::{Layout, MOST_CELLS, SECTION_LENGTH};
use crate::files::{Data, DataNode, DataReader, keys};
use crate::value::Value;

struct TrackSection<'a> {
    name: String,
    /// How many cells each lane has here.
    cells: Vec<usize>,
    /// In radians, to the left.
    turn: f64,
    fields: Vec<(&'a str, Vec<&'a DataNode>)>,
}

pub(super) fn lay_track(board: &mut Blueprint, reader: &DataReader, node: &DataNode) {
    let table = reader.table(node, &keys("track"));
    let lanes = table.formula("lanes", 1..=20).unwrap_or(1) as usize;
    let listed = table.require("sections", "[{ name = \"straight\", cells = 10 }]").map_or(&[][..], DataNode::items);
    let sections: Vec<TrackSection> = listed.iter().filter_map(|node| read_section(reader, node, lanes)).collect();
    let lengths: Vec<usize> = (0..lanes).map(|lane| sections.iter().map(|section| section.cells[lane]).sum()).collect();
    if !(1..=MOST_CELLS).contains(&lengths.iter().sum()) {
        return reader.complain(node.key, format!("a track has from 1 to {MOST_CELLS} cells"), "change its sections");
    }
    board.layout = Layout::Track { lanes };
    board.axes = vec![("ahead", "behind")];
    let lane_start = |lane: usize| lengths[..lane].iter().sum::<usize>();
    for lane in 0..lanes {
        let mut pen = Bearing::default();
        for (order, section) in sections.iter().enumerate() {
            let section_start = |lane: usize| {
                lane_start(lane) + sections[..order].iter().map(|earlier| earlier.cells[lane]).sum::<usize>()
            };
            let count = section.cells[lane];
            for step in 0..count {
                let cell = section_start(lane) + step;
                let index = cell - lane_start(lane);
                let name = if lanes == 1 { index.to_string() } else { format!("{}-{index}", lane + 1) };
                board
                    .cells
                    .insert(name.into(), pen.along(section, (step as f64 + 0.5) / count as f64).beside(lane as f64));
                let corner = |(share, side): (f64, f64)| {
                    pen.along(section, (step as f64 + share) / count as f64).beside(lane as f64 + side)
                };
                board.outlines.push(
                    [(0.0, -0.5), (0.5, -0.5), (1.0, -0.5), (1.0, 0.5), (0.5, 0.5), (0.0, 0.5)].map(corner).into(),
                );
                board.set_link("ahead", cell, Some(lane_start(lane) + (index + 1) % lengths[lane]));
                board.set_link("behind", cell, Some(lane_start(lane) + (index + lengths[lane] - 1) % lengths[lane]));
                for (side, other) in
                    [("inward", lane.checked_sub(1)), ("outward", Some(lane + 1).filter(|other| *other < lanes))]
                {
                    let rearmost = other.map(|other| section_start(other) + step * section.cells[other] / count);
                    let foremost =
                        other.map(|other| section_start(other) + ((step + 1) * section.cells[other] - 1) / count);
                    board.set_link(&format!("{side}_behind"), cell, rearmost);
                    board.set_link(&format!("{side}_ahead"), cell, foremost);
                }
                let edge = |step: usize| {
                    Value::Number(order as i64 * SECTION_LENGTH + step as i64 * SECTION_LENGTH / count as i64)
                };
                board.set_field("lane", cell, Value::Number(lane as i64 + 1));
                board.set_field("index", cell, Value::Number(index as i64));
                board.set_field("section", cell, Value::text(&section.name));
                board.set_field("rest", cell, Value::Number((count - step - 1) as i64));
                board.set_field("back", cell, edge(step));
                board.set_field("front", cell, edge(step + 1));
                section
                    .fields
                    .iter()
                    .for_each(|(name, values)| board.set_field(name, cell, reader.value(values[lane])));
            }
            pen = pen.along(section, 1.0);
        }
    }
}

fn read_section<'a>(reader: &'a DataReader, node: &'a DataNode, lanes: usize) -> Option<TrackSection<'a>> {
    let table = reader.table(node, &keys("section"));
    let per_lane = |node: &'a DataNode| match &node.data {
        Data::List(items) if items.len() == lanes => Some(items.iter().collect::<Vec<_>>()),
        Data::List(items) => reader.error(
            node.span,
            format!("this lists {} lanes, but the track has {lanes}", items.len()),
            "give one value for each lane, or one for all",
        ),
        _ => Some(vec![node; lanes]),
    };
    let cells = per_lane(table.require("cells", "10")?)?
        .into_iter()
        .map(|count| Some(reader.formula(count, 1..=MOST_CELLS as i64)? as usize));
    let field = |(name, node): (&'a str, &'a DataNode)| {
        reader.check_property_name(name, node.key);
        Some((name, per_lane(node)?))
    };
    Some(TrackSection {
        name: table.string("name"),
        cells: cells.collect::<Option<_>>()?,
        turn: (table.formula("turn", -360..=360).unwrap_or(0) as f64).to_radians(),
        fields: reader.entries(table.get("fields")).filter_map(field).collect(),
    })
}

/// A point on the middle of lane 1, and the way it faces.
#[derive(Clone, Copy, Default)]
struct Bearing {
    x: f64,
    y: f64,
    heading: f64,
}

impl Bearing {
    fn along(self, section: &TrackSection, share: f64) -> Self {
        let (length, turn) = (section.cells[0] as f64 * share, section.turn * share);
        let chord = if turn == 0.0 { length } else { 2.0 * length / turn * (turn / 2.0).sin() };
        let direction = self.heading + turn / 2.0;
        Self { x: self.x + chord * direction.cos(), y: self.y - chord * direction.sin(), heading: self.heading + turn }
    }

    fn beside(self, lanes_out: f64) -> (f64, f64) {
        (self.x + lanes_out * self.heading.sin(), self.y + lanes_out * self.heading.cos())
    }
}
