//! The browser table: a server that hosts any number of games, and the page that shows them.

mod audience;
mod bots;
mod clocks;
mod folder;
mod hall;
mod limits;
mod lobby;
mod reload;
mod routes;
mod scene;
mod socket;
mod store;
mod thread;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use crate::files::Problem;
use hall::Hall;
pub(crate) use lobby::Catalogue;

pub(crate) struct Server {
    listener: TcpListener,
    hall: Arc<Hall>,
}

impl Server {
    /// `names` are those by which browsers may reach it, beside localhost and numeric addresses.
    pub fn bind(address: SocketAddr, catalogue: Catalogue, folder: &Path, names: Vec<String>) -> Result<Self, Problem> {
        let listener = TcpListener::bind(address).map_err(|error| {
            Problem::new(format!("cannot listen on {address}: {error}")).hint("choose another --port")
        })?;
        Ok(Self { listener, hall: Hall::open(catalogue, folder, names)?.into() })
    }

    pub fn url(&self) -> String {
        let mut address = self.listener.local_addr().expect("it is bound");
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    pub fn run(self) -> Result<(), Problem> {
        reload::watch(self.hall.clone());
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener =
                axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(self.listener)?, |stream| {
                    drop(stream.set_nodelay(true))
                });
            axum::serve(listener, routes::router(self.hall)).await
        };
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .enable_all()
            .max_blocking_threads(limits::LOADING_AT_ONCE)
            .build();
        runtime
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|error| Problem::new(format!("the server stopped: {error}")))
    }
}

/// Tells whoever runs the server, who may see secrets.
fn report(what: impl std::fmt::Display) {
    let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{what}\n\n").as_bytes());
}
