//! What a viewer would have seen between two positions of a game.

use std::sync::Arc;

use super::game::Game;
use super::view::View;
use crate::state::{Film, State, Still, Viewer, shown_lines};

/// A point in a game, from which later play can be shown. An undo past it spoils it.
#[derive(Debug, Clone)]
pub(crate) struct Cue {
    state: Arc<State>,
    snapshot: Arc<State>,
    inputs_before_snapshot: usize,
    entries_before_snapshot: usize,
    entries: usize,
}

/// The table as a viewer would have seen it between two questions.
pub(crate) struct StillView {
    /// How long the whole log was.
    pub entries: usize,
    pub view: View,
}

impl Game {
    /// How the table looked to a viewer at an earlier position, and then after each change that they could see, for a
    /// program that animates play. Each view comes with the number of lines that their log had by then. There are none if
    /// they have seen nothing since, or if `earlier` does not lead here.
    pub fn views_since(&self, earlier: &Self, viewer: Viewer) -> Vec<(usize, View)> {
        let is_same_game = Arc::ptr_eq(&self.rules.game, &earlier.rules.game) && self.setup == earlier.setup;
        if !is_same_game || !self.inputs.starts_with(&earlier.inputs[..earlier.settled.0]) {
            return Vec::new();
        }
        let places: Vec<usize> = self.log_places(viewer).collect();
        let with_lines = |glimpse: StillView| (places.partition_point(|place| *place < glimpse.entries), glimpse.view);
        self.glimpses_since(&earlier.cue(), viewer).into_iter().map(with_lines).collect()
    }

    pub(crate) fn cue(&self) -> Cue {
        Cue {
            state: self.state.clone(),
            snapshot: self.snapshot.clone(),
            inputs_before_snapshot: self.settled.0,
            entries_before_snapshot: self.settled.1,
            entries: self.log.len(),
        }
    }

    /// Plays again from a cue, which gives the first glimpse. A moment at which a derived value cannot be worked out is left out.
    pub(crate) fn glimpses_since(&self, cue: &Cue, viewer: Viewer) -> Vec<StillView> {
        let inputs = self.inputs.get(cue.inputs_before_snapshot..).filter(|_| cue.entries < self.log.len());
        let Some(inputs) = inputs else { return Vec::new() };
        let mut world = self.world_at(&cue.snapshot, inputs.to_vec());
        world.tape.earlier = cue.inputs_before_snapshot;
        world.log = Some(Vec::new());
        world.film = Some(Film::from_entry(cue.entries - cue.entries_before_snapshot, viewer).into());
        if self.run().straight(&mut world, None).is_err() {
            return Vec::new();
        }
        world.take_still();
        let Some(film) = world.film.filter(|film| !film.stills.is_empty()) else { return Vec::new() };
        let first = Still { entries: cue.entries - cue.entries_before_snapshot, state: State::clone(&cue.state) };
        [first]
            .into_iter()
            .chain(film.stills)
            .filter_map(|still| {
                let view = self.view_of(&still.state, viewer).ok()?;
                Some(StillView { entries: cue.entries_before_snapshot + still.entries, view })
            })
            .collect()
    }

    /// For each line of a viewer's log, the place of its first entry.
    pub(crate) fn log_places(&self, viewer: Viewer) -> impl Iterator<Item = usize> {
        shown_lines(&self.log, viewer).map(|line| line.place)
    }
}
