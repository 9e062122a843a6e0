//! The sets of things that a game declares, and that an observation or the actions can so list in full.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::definition::Definition;
use crate::flow::Rules;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
    /// Counted round the table from whoever is looking.
    Seats,
    Cards,
    Cells,
    Designs,
}

#[derive(Debug)]
pub(super) struct Families {
    pub game: Arc<Definition>,
    /// By family, its members' names.
    members: [Vec<String>; 4],
    /// The seats, cards and cells, by what a view's values call them.
    by_label: FxHashMap<String, (Family, usize)>,
}

impl Families {
    pub fn of(rules: &Rules) -> Self {
        let (game, wording) = (&rules.game, rules.wording());
        let members = [
            (0..game.players()).map(|after| format!("seat+{after}")).collect(),
            game.cards.kinds.values().map(|card| card.id.to_string()).collect(),
            game.boards.cells.keys().map(ToString::to_string).collect(),
            game.designs.keys().cloned().collect(),
        ];
        let mut by_label = FxHashMap::default();
        by_label.extend(game.boards.handles().map(|cell| (wording.cell_label(cell), (Family::Cells, cell.index()))));
        by_label.extend(game.cards.kinds.values().zip(0..).map(|(card, at)| (card.name.clone(), (Family::Cards, at))));
        by_label.extend(game.seats().map(|seat| (wording.seat_name(seat).to_owned(), (Family::Seats, seat.index()))));
        Self { game: game.clone(), members, by_label }
    }

    pub fn members(&self, family: Family) -> &[String] {
        &self.members[family as usize]
    }

    /// A seat is given by its own number.
    pub fn labelled(&self, label: &str) -> Option<(Family, usize)> {
        self.by_label.get(label).copied()
    }

    pub fn card(&self, id: &str) -> Option<usize> {
        self.game.cards.kinds.get_index_of(id)
    }

    pub fn cell(&self, name: &str) -> Option<usize> {
        self.game.boards.cells.get_index_of(name)
    }
}
