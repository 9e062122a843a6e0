//! What happened between two states, one change at a time.

use serde::Serialize;

use crate::flow::stills::Cue;
use crate::flow::{Game, LogLine, Panel, PieceView, View};
use crate::state::Viewer;

/// It holds what differs from the beat before it. The first is where play stood before, and differs from the state's own view.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Beat {
    /// How many lines the log has by now.
    lines: usize,
    phases: Vec<String>,
    /// The table's, seats' and cells' panels that differ.
    panels: Vec<Panel>,
    /// The pieces that differ or are new, and the stable names of those that are gone.
    pieces: Vec<PieceView>,
    gone: Vec<String>,
}

/// `log` is the viewer's, and `end` their view now.
pub(super) fn beats(game: &Game, cue: &Cue, viewer: Viewer, log: &[(usize, LogLine)], end: &View) -> Vec<Beat> {
    let lines_at = |entries: usize| log.partition_point(|(place, _)| *place < entries);
    let mut beats: Vec<Beat> = Vec::new();
    let mut last: Option<View> = None;
    for glimpse in game.glimpses_since(cue, viewer) {
        let beat = Beat::between(last.as_ref().unwrap_or(end), &glimpse.view, lines_at(glimpse.entries));
        if beats.last().is_none_or(|before| beat.adds_to(before)) {
            beats.push(beat);
        }
        last = Some(glimpse.view);
    }
    beats
}

impl Beat {
    fn between(old: &View, new: &View, lines: usize) -> Self {
        let mut left: indexmap::IndexMap<_, _> =
            old.pieces.iter().rev().map(|piece| (&piece.panel.id, piece)).collect();
        let pieces =
            new.pieces.iter().filter(|piece| left.swap_remove(&piece.panel.id) != Some(*piece)).cloned().collect();
        let changed = new.fixed_panels().zip(old.fixed_panels()).filter(|(new, old)| new != old);
        Self {
            lines,
            phases: new.phases.clone(),
            panels: changed.map(|(new, _)| new.clone()).collect(),
            pieces,
            gone: left.into_keys().cloned().collect(),
        }
    }

    fn adds_to(&self, before: &Self) -> bool {
        self.lines > before.lines || !self.panels.is_empty() || !self.pieces.is_empty() || !self.gone.is_empty()
    }
}
