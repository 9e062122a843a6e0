//! What one game made use of, for the simulation report.

use super::World;
use crate::definition::Definition;
use crate::value::{Card, Seat};

/// Stands for the table, in a set of seats.
const TABLE: u32 = 1 << 31;

pub(crate) struct Usage {
    /// For each card of the card list, a bit for each seat that drew it.
    pub drawn: Vec<u32>,
    pub played: Vec<u32>,
    /// By effect.
    pub fired: Vec<bool>,
    /// By chart, then row.
    pub rows_hit: Vec<Vec<bool>>,
}

impl Usage {
    pub fn new(game: &Definition) -> Self {
        Self {
            drawn: vec![0; game.cards.kinds.len()],
            played: vec![0; game.cards.kinds.len()],
            fired: vec![false; game.effects.len()],
            rows_hit: game.charts.values().map(|chart| vec![false; chart.cells.len()]).collect(),
        }
    }
}

fn bit(seat: Option<Seat>) -> u32 {
    seat.map_or(TABLE, |seat| 1 << seat.0)
}

impl World {
    pub fn count_drawn(&mut self, card: Card) {
        if let Some(usage) = &mut self.usage {
            usage.drawn[self.state.cards[card.index()].kind] |= bit(self.game.zones.owner(self.state.zone_of(card)));
        }
    }

    pub fn count_played(&mut self, card: Card, seat: Option<Seat>) {
        if let Some(usage) = &mut self.usage {
            usage.played[self.state.cards[card.index()].kind] |= bit(seat);
        }
    }

    /// A card counts as played once it is face up in play.
    pub(super) fn count_if_in_play(&mut self, card: Card) {
        let zone = self.state.zone_of(card);
        if self.game.zones.kind(zone).in_play && self.state.card_audience(&self.game, card) == super::Audience::ALL {
            self.count_played(card, self.game.zones.owner(zone));
        }
    }

    pub fn count_row(&mut self, chart: usize, row: usize) {
        if let Some(usage) = &mut self.usage {
            usage.rows_hit[chart][row] = true;
        }
    }
}
