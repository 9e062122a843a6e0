//! `turnwright lsp`: carries the messages of a [`LanguageServer`] over stdin and stdout.

mod set_up;

use std::cell::LazyCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value as Json, json};

use crate::{LanguageServer, disk};
pub(crate) use set_up::SET_UPS;

const WATCHED: &str = "**/*.{toml,rhai,csv,tsv,md,xlsx,xlsm,xls,ods,png,jpg,jpeg,webp,svg}";

/// Gives whether the editor has taken its leave as the protocol asks.
pub(crate) fn serve() -> Result<bool, Box<dyn std::error::Error>> {
    let copies = LazyCell::new(|| tempfile::Builder::new().prefix("turnwright-built-in-").tempdir().ok());
    let mut server = LanguageServer::new(move |name, text| copy_of(copies.as_ref()?.path(), name, text));
    let (connection, threads) = Connection::stdio();
    let (id, client) = connection.initialize_start()?;
    connection.initialize_finish(id, server.request("initialize", &client).map_err(|(_, words)| words)?)?;
    if client["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        connection.sender.send(watch_files().into())?;
    }
    let is_shut_down = answer_all(&connection, &mut server)?;
    drop(connection);
    threads.join()?;
    Ok(is_shut_down)
}

fn answer_all(connection: &Connection, server: &mut LanguageServer) -> Result<bool, Box<dyn std::error::Error>> {
    let publish = |server: &mut LanguageServer| {
        let due = catch_unwind(AssertUnwindSafe(|| server.diagnostics())).unwrap_or_default();
        let published = |params| Notification::new("textDocument/publishDiagnostics".into(), params).into();
        due.into_iter().try_for_each(|params| connection.sender.send(published(params)))
    };
    let mut is_shut_down = false;
    loop {
        // Keystrokes that came while the last was being checked are checked together.
        let waiting = connection.receiver.try_recv().ok();
        if waiting.is_none() {
            publish(server)?;
        }
        match waiting.or_else(|| connection.receiver.recv().ok()) {
            None => return Ok(is_shut_down),
            Some(Message::Notification(notice)) if notice.method == "exit" => return Ok(is_shut_down),
            Some(Message::Notification(notice)) => server.notify(&notice.method, &notice.params),
            Some(Message::Request(request)) => {
                publish(server)?;
                let response = match request.method.as_str() {
                    _ if is_shut_down => refusal(request.id, ErrorCode::InvalidRequest, "the server has shut down"),
                    "shutdown" => Response::new_ok(request.id, Json::Null),
                    _ => answer(server, request.id, &request.method, &request.params),
                };
                is_shut_down |= request.method == "shutdown";
                connection.sender.send(response.into())?;
            }
            Some(Message::Response(_)) => {}
        }
    }
}

/// One request that goes wrong does not end the editor's sitting.
fn answer(server: &mut LanguageServer, id: RequestId, method: &str, params: &Json) -> Response {
    match catch_unwind(AssertUnwindSafe(|| server.request(method, params))) {
        Ok(Ok(result)) => Response::new_ok(id, result),
        Ok(Err((code, words))) => Response::new_err(id, code, words),
        Err(_) => refusal(id, ErrorCode::InternalError, "this is a fault of Turnwright's: see the server's log"),
    }
}

fn refusal(id: RequestId, code: ErrorCode, words: &str) -> Response {
    Response::new_err(id, code as i32, words.to_owned())
}

/// So that a sheet that is saved in another program is read at once.
fn watch_files() -> Request {
    let registration = json!({
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": [{ "globPattern": WATCHED }] },
    });
    Request::new(
        "watch".to_owned().into(),
        "client/registerCapability".into(),
        json!({ "registrations": [registration] }),
    )
}

/// It is read-only, since a change to it would change nothing.
fn copy_of(folder: &Path, name: &str, text: &str) -> Option<PathBuf> {
    let path = folder.join(name);
    if !path.exists() {
        disk::write_within(&path, text).ok()?;
        let mut permissions = path.metadata().ok()?.permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions).ok()?;
    }
    Some(path)
}
