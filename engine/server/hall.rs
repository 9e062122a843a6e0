//! Every table that the server keeps, by the keys of its links. A table is in memory only while somebody is at it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::addresses::Addresses;
use super::catalogue::Catalogue;
use super::folder::{Claim, claim};
use super::limits::{Allowance, Capacity, TABLES_AWAKE, TABLES_KEPT};
use super::record::Record;
use super::steward::{self, Inbox, TableEvent};
use crate::disk::album::Album;
use crate::hosting::online::{Links, Order, Role, Shelf, Summary, Whereabouts};
use crate::{Problem, Problems};

pub(super) struct Hall {
    pub catalogue: Catalogue,
    pub shelf: Shelf,
    pub album: Album,
    pub addresses: Addresses,
    pub capacity: Capacity,
    folder: PathBuf,
    _claim: Claim,
    tables: Mutex<Tables>,
}

struct Tables {
    by_key: HashMap<String, (Arc<Record>, Role)>,
    count: usize,
    /// By the host's key, as are the summaries.
    awake: HashMap<String, Inbox>,
    /// Each with the time at which the table's save had been written.
    summaries: HashMap<String, (SystemTime, Summary)>,
    lobby: Allowance,
}

impl Tables {
    fn add(&mut self, record: Record) {
        let record = Arc::new(record);
        self.by_key.extend(record.keys().map(|(key, role)| (key.clone(), (record.clone(), role))));
        self.count += 1;
    }
}

impl Hall {
    pub fn open(
        catalogue: Catalogue,
        folder: &Path,
        addresses: Addresses,
        capacity: Capacity,
    ) -> Result<Self, Problem> {
        let claim = claim(folder)?;
        let (by_key, awake, summaries) = Default::default();
        let mut tables = Tables { by_key, count: 0, awake, summaries, lobby: Allowance::of_lobby_requests() };
        Record::read_all(folder).into_iter().for_each(|record| tables.add(record));
        Ok(Self {
            catalogue,
            shelf: Shelf::default(),
            album: Album::default(),
            addresses,
            capacity,
            folder: folder.to_owned(),
            _claim: claim,
            tables: tables.into(),
        })
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn allows_lobby_request(&self) -> bool {
        self.tables().lobby.take()
    }

    pub fn create(&self, order: Order) -> Result<Links, Problems> {
        if self.tables().count >= TABLES_KEPT {
            return Err(Problem::new(format!("this server keeps at most {TABLES_KEPT} tables"))
                .hint("delete old ones from its folder, and restart it")
                .into());
        }
        let record = self.catalogue.set_up(order, &self.shelf, &self.folder)?;
        let links = record.links();
        self.tables().add(record);
        Ok(links)
    }

    pub fn find(&self, key: &str) -> Option<(Arc<Record>, Role)> {
        self.tables().by_key.get(key).cloned()
    }

    /// It goes by the save, which is written before anybody hears of a change, so the table need not be woken.
    pub fn whereabouts(&self, key: &str) -> Whereabouts {
        let found = self.find(key).and_then(|(record, _)| Some((record.saved_at()?, record)));
        let Some((saved_at, record)) = found else { return Whereabouts::Gone };
        if let Some((_, summary)) = self.tables().summaries.get(&record.host_key).filter(|(at, _)| *at == saved_at) {
            return Whereabouts::Found(summary.clone());
        }
        let summary = record.game(&self.shelf).and_then(|game| Summary::of(&game, &record.seats));
        let Ok(summary) = summary else { return Whereabouts::Damaged };
        self.tables().summaries.insert(record.host_key.clone(), (saved_at, summary.clone()));
        Whereabouts::Found(summary)
    }

    /// Sends a table an event, waking it if need be, and gives the way to send it more.
    pub fn visit(self: &Arc<Self>, record: &Arc<Record>, event: TableEvent) -> Result<Inbox, String> {
        let mut tables = self.tables();
        tables.awake.retain(|_, inbox| !inbox.is_closed());
        if tables.awake.len() >= TABLES_AWAKE && !tables.awake.contains_key(&record.host_key) {
            return Err(format!("This server has {TABLES_AWAKE} tables in play, which is its limit. Try again later."));
        }
        let wake = || steward::wake(self.clone(), record.clone());
        let inbox = tables.awake.entry(record.host_key.clone()).or_insert_with(wake);
        let _ = inbox.send(event);
        Ok(inbox.clone())
    }

    /// `is_quiet` is asked while nobody can arrive.
    pub fn put_away(&self, record: &Record, is_quiet: impl FnOnce() -> bool) -> bool {
        let mut tables = self.tables();
        is_quiet() && tables.awake.remove(&record.host_key).is_some()
    }

    pub fn tell_all(&self, event: impl Fn() -> TableEvent) {
        self.tables().awake.values().for_each(|table| drop(table.send(event())));
    }
}
