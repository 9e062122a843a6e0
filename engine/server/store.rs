//! Keeps a table on disk while it is awake.

use super::hall::Hall;
use super::record::{BEFORE_EDIT, Record, SAVE};
use crate::disk::writing::write_atomically;
use crate::hosting::online::{Keeper, Pictures};
use crate::hosting::{Seating, Table};
use crate::{Content, Problem, Problems, Rules, Save};
use std::sync::Arc;

pub(super) struct Store {
    record: Record,
    hall: Arc<Hall>,
}

impl Store {
    /// The table as it is on disk now, and the store that is to keep it.
    pub fn open(record: &Record, hall: &Arc<Hall>) -> Result<(Self, Table), Problems> {
        let record = record.as_it_is_now()?;
        let mut table = Table::new(record.game(&hall.shelf)?, Seating::kept(record.seats.clone()));
        table.allows_take_backs = record.take_backs;
        table.ledger = record.ledger.clone();
        table.edits.before = record.read_save(BEFORE_EDIT).ok().map(Arc::new);
        Ok((Self { record, hall: hall.clone() }, table))
    }
}

impl Keeper for Store {
    /// The game is written after what could bring it back, and before that is removed.
    fn keep(&mut self, before: &Table, after: &Table) -> Result<(), Problem> {
        let is_new = |save: &&Arc<Save>| before.edits.before.as_ref().is_none_or(|old| !Arc::ptr_eq(old, save));
        if let Some(save) = after.edits.before.as_ref().filter(is_new) {
            write_atomically(&self.record.path(BEFORE_EDIT), save.to_json())?;
        }
        if after.ledger != self.record.ledger {
            let mut record = self.record.clone();
            record.ledger = after.ledger.clone();
            record.write()?;
            self.record = record;
        }
        write_atomically(&self.record.path(SAVE), after.save().to_json())?;
        if before.edits.before.is_some() && after.edits.before.is_none() {
            let _ = std::fs::remove_file(self.record.path(BEFORE_EDIT));
        }
        Ok(())
    }

    fn load(&self, content: &Content) -> Result<Rules, Problems> {
        self.hall.shelf.load(content)
    }

    /// A save holds no pictures, so a table has them only while its game is served.
    fn pictures(&self, rules: &Rules) -> Pictures {
        let served = self.hall.catalogue.serving(rules.content(), self.record.game_folder.as_deref());
        let Some(Ok(files)) = served.map(|served| served.files_for(rules.content())) else {
            return Pictures::default();
        };
        self.hall.album.add(rules, &files)
    }

    fn report(&mut self, problems: &Problems) {
        super::report(problems);
    }
}
