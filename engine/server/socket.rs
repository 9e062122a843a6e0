//! One browser's connection: its messages go to its table, and the table's come back.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::{Message as Frame, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use tokio::sync::mpsc::Receiver;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::hall::Hall;
use super::limits::{Allowance, LARGEST_MESSAGE};
use super::record::Record;
use super::steward::{Inbox, TableEvent, to_text};
use crate::hosting::online::{Message, Role, VisitorId};

/// How many messages a browser may fall behind.
const BACKLOG: usize = 256;
/// A peer that has left so many pings unanswered is taken to be gone.
const MOST_UNANSWERED_PINGS: u32 = 3;
/// The library's own size would be most of what an idle table costs.
const READ_BUFFER: usize = 4 << 10;

#[derive(PartialEq)]
enum Parting {
    Orderly,
    Broken,
}

pub(super) async fn connect(
    State(hall): State<Arc<Hall>>,
    Path(key): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some((record, role)) = hall.find(&key) else { return super::refusals::no_table() };
    upgrade
        .read_buffer_size(READ_BUFFER)
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE)
        .on_upgrade(move |socket| attend(socket, hall, record, role))
}

async fn attend(mut socket: WebSocket, hall: Arc<Hall>, record: Arc<Record>, role: Role) {
    static VISITS: AtomicU64 = AtomicU64::new(0);
    let (id, (sender, outbox)) = (VISITS.fetch_add(1, Ordering::Relaxed), tokio::sync::mpsc::channel(BACKLOG));
    let place = hall.capacity.sockets.try_acquire();
    let admitted = match place {
        Ok(_) => hall.visit(&record, TableEvent::Arrive(id, role, sender)),
        Err(_) => Err("This server has as many connections as it can hold. Try again later.".into()),
    };
    match admitted {
        Ok(table) => {
            let ending = relay(&mut socket, &hall, &table, id, outbox).await;
            let _ = table.send(TableEvent::Leave(id));
            if ending == Parting::Broken {
                return;
            }
        }
        Err(reason) => drop(socket.send(Frame::text(to_text(&Message::closed(reason)))).await),
    }
    // Reading on sends the reply to the peer's Close, or waits for the reply to ours.
    let goodbye = async {
        let _ = socket.send(Frame::Close(None)).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    let _ = timeout(hall.capacity.patience, goodbye).await;
}

async fn relay(
    socket: &mut WebSocket,
    hall: &Hall,
    table: &Inbox,
    id: VisitorId,
    mut outbox: Receiver<String>,
) -> Parting {
    let patience = hall.capacity.patience;
    let mut pings = interval_at(Instant::now() + patience, patience);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut allowance, mut unanswered) = (Allowance::of_messages(), 0);
    let refusal = |reason: String| Frame::text(to_text(&Message::refused(reason)));
    loop {
        let reply = tokio::select! {
            outgoing = outbox.recv() => match outgoing {
                Some(text) => Frame::text(text),
                None => return Parting::Orderly,
            },
            _ = pings.tick() => {
                if unanswered == MOST_UNANSWERED_PINGS {
                    return Parting::Broken;
                }
                unanswered += 1;
                Frame::Ping(Default::default())
            },
            incoming = socket.recv() => {
                unanswered = 0;
                match incoming {
                    Some(Ok(Frame::Close(_))) => return Parting::Orderly,
                    Some(Err(_)) | None => return Parting::Broken,
                    Some(Ok(_)) if !allowance.take() => refusal("too many messages: wait a moment".into()),
                    Some(Ok(Frame::Text(text))) => match serde_json::from_str(&text) {
                        Ok(request) => {
                            let _ = table.send(TableEvent::Request(id, request));
                            continue;
                        }
                        Err(error) => refusal(format!("this message is not understood: {error}")),
                    },
                    Some(Ok(_)) => continue,
                }
            },
        };
        if !matches!(timeout(patience * MOST_UNANSWERED_PINGS, socket.send(reply)).await, Ok(Ok(()))) {
            return Parting::Broken;
        }
    }
}
