//! Pieces, boards and phases as JSON, for `show`.

use serde_json::{Value as Json, json};

use super::{Definition, Design, Side, name_at};
use crate::files::Code;
use crate::value::{Cell, Value};

impl Definition {
    /// Where each of its copies starts.
    pub fn starts_of(&self, design: &str) -> Vec<Option<Cell>> {
        let place = self.designs.get_index_of(design);
        self.starting_pieces.iter().filter(|piece| piece.design == place).map(|piece| piece.cell).collect()
    }

    pub fn design_json(&self, id: &str, design: &Design) -> Json {
        let (kind, copies) = (name_at(&self.pieces, design.kind), self.starts_of(id));
        let cells: Vec<&str> = copies.iter().flatten().map(|cell| self.boards.name(*cell).as_str()).collect();
        let [front, back] = design.sides.each_ref().map(|side| self.side_json(design, side));
        let (origin, path) = (self.sources.place(design.origin), ["pieces", kind, "list", id]);
        let mut entry = json!({
            "id": id, "kind": kind, "name": design.name, "text": design.text, "copies": copies.len(), "start": cells,
            "flipped": back, "origin": origin, "changes": self.changes_json(&path),
        });
        front.as_object().into_iter().flatten().for_each(|(key, value)| entry[key] = value.clone());
        entry
    }

    fn side_json(&self, design: &Design, side: &Side) -> Json {
        let fields = self.pieces[design.kind].fields.keys().zip(side.fields.json());
        let edges: Json = side.edges.iter().map(Value::plain_json).collect();
        json!({ "face": side.face, "fields": fields.collect::<Json>(), "edges": edges })
    }

    pub fn boards_json(&self) -> Json {
        let entries = self.boards.list.iter().map(|board| {
            let cells: Json = board.handles().map(|cell| self.cell_json(cell)).collect();
            json!({ "name": board.name, "owner": board.owner.map(|seat| seat.index()), "cells": cells })
        });
        entries.collect()
    }

    fn cell_json(&self, cell: Cell) -> Json {
        let boards = &self.boards;
        let fields = boards.fields.iter().filter(|(_, values)| !values[cell.index()].is_nothing());
        let neighbours = boards.neighbours[cell.index()].iter().map(|other| boards.name(*other).as_str());
        let edges = boards.edges[cell.index()]
            .iter()
            .map(|(other, feature)| json!({ "to": boards.name(*other), "feature": boards.features[*feature] }));
        let regions = boards.regions.iter().filter(|(_, cells)| cells.binary_search(&cell).is_ok());
        json!({
            "name": boards.name(cell),
            "fields": fields.map(|(name, values)| (name, values[cell.index()].plain_json())).collect::<Json>(),
            "neighbours": neighbours.collect::<Json>(),
            "edges": edges.collect::<Json>(),
            "regions": regions.map(|(name, _)| name.as_str()).collect::<Json>(),
        })
    }

    pub fn snippet_text(&self, code: Option<Code>) -> Option<&str> {
        code.map(|code| self.snippets[code.0].text.trim())
    }

    /// With the phases inside it.
    pub fn phase_json(&self, index: usize) -> Json {
        let (name, phase) = (name_at(&self.phases, index), &self.phases[index]);
        let steps = phase.steps.iter().map(|step| {
            json!({
                "name": step.name, "kind": step.kind.word(), "when": self.snippet_text(step.when),
                "phase": step.inner_phase().map(|inner| self.phase_json(inner)), "origin": self.sources.place(step.origin),
            })
        });
        json!({
            "name": name, "repeats": phase.repeats(), "times": phase.times, "limit": phase.stated_limit,
            "steps": steps.collect::<Json>(), "origin": self.sources.place(phase.origin),
            "changes": self.changes_json(&["phases", name]),
        })
    }
}
