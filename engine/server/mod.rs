//! The browser table's server: it keeps any number of hosted games on disk, and serves the page that shows them.

mod addresses;
mod catalogue;
mod folder;
mod guard;
mod hall;
mod limits;
mod listen;
mod lobby;
#[cfg(test)]
mod page_types;
mod printing;
mod record;
mod refusals;
mod routes;
mod socket;
mod steward;
mod store;

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::Problem;
use addresses::Addresses;
pub(crate) use catalogue::{Catalogue, Served};
use hall::Hall;
use limits::Capacity;
pub(crate) use record::has_tables;

const BETWEEN_LOOKS_AT_FILES: Duration = Duration::from_millis(250);
/// A thread keeps the scripts that it has compiled, so one with no work is soon let go.
const IDLE_THREAD: Duration = Duration::from_secs(2);

pub(crate) struct Server {
    listener: TcpListener,
    hall: Arc<Hall>,
}

pub(crate) struct Settings<'a> {
    pub address: SocketAddr,
    /// Those by which browsers may reach it, beside localhost and numeric addresses.
    pub names: &'a [String],
    pub tables: &'a Path,
    /// How long a request may take to arrive, and how often a connection is pinged.
    pub patience: Duration,
}

impl Server {
    pub fn bind(catalogue: Catalogue, settings: &Settings) -> Result<Self, Problem> {
        let address = settings.address;
        let listener = TcpListener::bind(address).map_err(|error| {
            Problem::new(format!("cannot listen on {address}: {error}")).hint("choose another --port")
        })?;
        let addresses = Addresses::new(listener.local_addr().expect("it is bound"), settings.names)?;
        let hall = Hall::open(catalogue, settings.tables, addresses, Capacity::of_this_process(settings.patience))?;
        Ok(Self { listener, hall: hall.into() })
    }

    pub fn url(&self) -> String {
        self.hall.addresses.local_url()
    }

    pub fn network_urls(&self) -> Vec<String> {
        self.hall.addresses.network_urls()
    }

    pub fn run(self) -> Result<(), Problem> {
        limits::do_without_huge_pages();
        watch_files(self.hall.clone());
        let serve = async {
            self.listener.set_nonblocking(true)?;
            listen::listen(tokio::net::TcpListener::from_std(self.listener)?, self.hall).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(limits::THREAD_STACK)
            .thread_keep_alive(IDLE_THREAD)
            .build();
        runtime
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|error| Problem::new(format!("the server stopped: {error}")))
    }
}

fn watch_files(hall: Arc<Hall>) {
    let files = |hall: &Hall| -> Vec<_> {
        hall.catalogue.games.iter().filter(|served| served.can_be_edited()).map(Served::open).collect()
    };
    let mut before = files(&hall);
    std::thread::spawn(move || {
        while !before.is_empty() {
            std::thread::sleep(BETWEEN_LOOKS_AT_FILES);
            if std::mem::replace(&mut before, files(&hall)) != before {
                hall.tell_all(|| steward::TableEvent::FilesChanged);
            }
        }
    });
}

/// Tells whoever runs the server, who may see secrets.
fn report(what: impl std::fmt::Display) {
    let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{what}\n\n").as_bytes());
}
