//! Every table that the server keeps, by the keys of its links. A table has a thread only while somebody is at it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::folder::{Claim, claim};
use super::limits::{Allowance, TABLES_AWAKE, TABLES_KEPT};
use super::lobby::{Catalogue, Order};
use super::store::{Record, Role};
use super::thread::{self, Event};
use crate::files::{Problem, Problems};

pub(super) struct Hall {
    pub catalogue: Catalogue,
    pub host_names: Vec<String>,
    folder: PathBuf,
    _claim: Claim,
    tables: Mutex<Tables>,
}

struct Tables {
    by_key: HashMap<String, (Arc<Record>, Role)>,
    count: usize,
    /// By the host's key.
    awake: HashMap<String, Sender<Event>>,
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
    pub fn open(catalogue: Catalogue, folder: &Path, host_names: Vec<String>) -> Result<Self, Problem> {
        let claim = claim(folder)?;
        let mut tables =
            Tables { by_key: HashMap::new(), count: 0, awake: HashMap::new(), lobby: Allowance::of_lobby_requests() };
        Record::read_all(folder).into_iter().for_each(|record| tables.add(record));
        Ok(Self { catalogue, host_names, folder: folder.to_owned(), _claim: claim, tables: tables.into() })
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn allows_lobby_request(&self) -> bool {
        self.tables().lobby.take()
    }

    /// Gives the new table's links.
    pub fn create(&self, order: Order) -> Result<serde_json::Value, Problems> {
        if self.tables().count >= TABLES_KEPT {
            return Err(Problem::new(format!("this server keeps at most {TABLES_KEPT} tables"))
                .hint("delete old ones from its folder, and restart it")
                .into());
        }
        let record = self.catalogue.set_up(order, &self.folder)?;
        let links = record.links();
        self.tables().add(record);
        Ok(links)
    }

    pub fn find(&self, key: &str) -> Option<(Arc<Record>, Role)> {
        self.tables().by_key.get(key).cloned()
    }

    /// Sends a table an event, waking it if need be, and gives the way to send it more.
    pub fn visit(self: &Arc<Self>, record: &Arc<Record>, event: Event) -> Result<Sender<Event>, String> {
        let mut tables = self.tables();
        let event = match tables.awake.get(&record.host_key).cloned() {
            Some(table) => match table.send(event) {
                Ok(()) => return Ok(table),
                Err(unsent) => unsent.0,
            },
            None if tables.awake.len() >= TABLES_AWAKE => {
                return Err(format!("This server has {TABLES_AWAKE} tables in play, which is its limit."));
            }
            None => event,
        };
        let table = thread::wake(self.clone(), record.clone(), event)
            .map_err(|error| format!("This server has no room for another table: {error}."))?;
        tables.awake.insert(record.host_key.clone(), table.clone());
        Ok(table)
    }

    /// `is_quiet` is asked while nobody can arrive.
    pub fn put_away(&self, record: &Record, is_quiet: impl FnOnce() -> bool) -> bool {
        let mut tables = self.tables();
        is_quiet() && tables.awake.remove(&record.host_key).is_some()
    }

    pub fn tell_all(&self, event: impl Fn() -> Event) {
        self.tables().awake.values().for_each(|table| drop(table.send(event())));
    }
}
