//! The lobby's requests: listing the games on offer, and making a table from what a visitor chose.

use std::path::Path;

use super::catalogue::{Catalogue, Served};
use super::limits::SEARCH_ITERATIONS;
use super::record::Record;
use crate::Problems;
use crate::hosting::online::{Listed, Offering, Order, Shelf, in_plain_words};

impl Catalogue {
    pub(super) fn list(&self) -> Vec<Listed> {
        let entry = |served: &Served| match served.open().and_then(|content| Offering::of(served.key(), content)) {
            Ok(offering) => Listed::Game(offering.into()),
            Err(problems) => Listed::Broken { id: served.key(), name: served.key(), error: in_plain_words(&problems) },
        };
        self.games.iter().map(entry).collect()
    }

    /// The options and bots that a game has with these mods.
    pub(super) fn preview(&self, order: &Order) -> Result<Offering, Problems> {
        let served = self.find(&order.game)?;
        Offering::of(served.key(), order.with_mods(served.open()?)?)
    }

    pub(super) fn set_up(&self, order: Order, shelf: &Shelf, folder: &Path) -> Result<Record, Problems> {
        let served = self.find(&order.game)?;
        let rules = order.rules(served.open()?, shelf, SEARCH_ITERATIONS)?;
        let seed = order.seed()?.or(self.seed);
        let table = order.table(&rules, seed.unwrap_or_else(rand::random))?;
        let mut record = Record::new(folder, rules.id(), table.seating.players().to_vec(), order.hot_seat);
        record.names = order.names();
        record.pace = order.pace();
        record.is_seed_chosen = seed.is_some();
        record.take_backs = table.allows_take_backs;
        record.game_folder = served.folder().filter(|folder| folder.to_str().is_some());
        record.create(&table)?;
        Ok(record)
    }
}
