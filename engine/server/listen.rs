//! Takes connections. One that has not finished its request can neither wait for ever nor crowd out the players.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use super::hall::Hall;

const AFTER_FAILURE: Duration = Duration::from_millis(50);

pub(super) async fn listen(listener: TcpListener, hall: Arc<Hall>) -> ! {
    let service = TowerToHyperService::new(super::routes::router(hall.clone()));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(hall.capacity.patience);
    // Oldest first. A connection leaves when it ends, or becomes a WebSocket.
    let mut open: VecDeque<JoinHandle<_>> = VecDeque::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(AFTER_FAILURE).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        open.retain(|connection| !connection.is_finished());
        if open.len() >= hall.capacity.requests
            && let Some(oldest) = open.pop_front()
        {
            oldest.abort();
            let _ = oldest.await;
        }
        open.push_back(tokio::spawn(http.serve_connection(TokioIo::new(stream), service.clone()).with_upgrades()));
    }
}
