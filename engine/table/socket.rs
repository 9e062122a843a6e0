//! One browser's connection: its messages go to its table's thread, and that thread's come back.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;

use super::audience::Visitor;
use super::hall::Hall;
use super::limits::{Allowance, LARGEST_MESSAGE};
use super::store::{Record, Role};
use super::thread::Event;

/// A browser that falls this many messages behind is dropped, and starts afresh when it reconnects.
const BACKLOG: usize = 256;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Request {
    /// `number` is the prompt's, so that an answer sent twice counts once.
    Answer {
        number: u32,
        choice: String,
    },
    Undo,
    /// In hot-seat play, whose secrets the screen shows.
    Sit {
        seat: Option<usize>,
    },
    /// Shows that this browser also holds the host's link.
    Host {
        key: String,
    },
    /// The host's decision about edited rules that the game no longer fits.
    Rules {
        rewind: bool,
    },
    /// A finished game, as it stood before this many answers had been given.
    Review {
        step: usize,
    },
}

pub(super) async fn connect(
    State(hall): State<Arc<Hall>>,
    Path(key): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some((record, role)) = hall.find(&key) else { return super::routes::no_table() };
    upgrade
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE)
        .on_upgrade(move |socket| relay(socket, hall, record, role))
}

async fn relay(mut socket: WebSocket, hall: Arc<Hall>, record: Arc<Record>, role: Role) {
    static VISITS: AtomicU64 = AtomicU64::new(0);
    let (id, (sender, mut outbox)) = (VISITS.fetch_add(1, Ordering::Relaxed), tokio::sync::mpsc::channel(BACKLOG));
    let said = |kind: &str, reason: &str| Message::text(json!({ "type": kind, "reason": reason }).to_string());
    let table = match hall.visit(&record, Event::Arrive(id, Visitor::new(role, sender))) {
        Ok(table) => table,
        Err(reason) => return drop(socket.send(said("closed", &reason)).await),
    };
    let mut allowance = Allowance::of_messages();
    loop {
        let reply = tokio::select! {
            outgoing = outbox.recv() => match outgoing {
                Some(text) => Message::text(text),
                None => break,
            },
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Close(_)) | Err(_)) | None => break,
                Some(Ok(_)) if !allowance.take() => said("refused", "too many messages: wait a moment"),
                Some(Ok(Message::Text(text))) => match serde_json::from_str(&text).map(|request| table.send(Event::Request(id, request))) {
                    Ok(Ok(())) => continue,
                    Ok(Err(_)) => break,
                    Err(error) => said("refused", &format!("this message is not understood: {error}")),
                },
                Some(Ok(_)) => continue,
            },
        };
        if socket.send(reply).await.is_err() {
            break;
        }
    }
    let _ = table.send(Event::Leave(id));
}
