//! The server's routes, and the checks that every request passes.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use serde_json::json;

use super::hall::Hall;
use super::limits::LARGEST_MESSAGE;
use super::lobby::Order;
use crate::files::{Problems, extension};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/engine/table/page");

const HEADERS: [(header::HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

type Shared = State<Arc<Hall>>;

pub(super) fn router(hall: Arc<Hall>) -> Router {
    Router::new()
        .route("/", get(|| async { file("lobby.html") }))
        .route("/page/{name}", get(|Path(name): Path<String>| async move { file(&name) }))
        .route(
            "/t/{key}",
            get(|State(hall): Shared, Path(key): Path<String>| async move {
                hall.find(&key).map_or_else(no_table, |_| file("table.html"))
            }),
        )
        .route("/t/{key}/socket", get(super::socket::connect))
        .route("/t/{key}/save", get(download))
        .route("/api/games", get(|State(hall): Shared| in_lobby(hall, |hall| Ok(hall.catalogue.list()))))
        .route(
            "/api/preview",
            post(|State(hall): Shared, order| with_order(hall, order, |hall, order| hall.catalogue.preview(&order))),
        )
        .route("/api/tables", post(|State(hall): Shared, order| with_order(hall, order, Hall::create)))
        .layer(DefaultBodyLimit::max(LARGEST_MESSAGE))
        .layer(middleware::from_fn_with_state(hall.clone(), guard))
        .with_state(hall)
}

pub(super) fn refuse(status: StatusCode, reason: impl ToString) -> Response {
    (status, Json(json!({ "error": reason.to_string() }))).into_response()
}

pub(super) fn no_table() -> Response {
    refuse(StatusCode::NOT_FOUND, "There is no table at this link.")
}

/// Another site's page could otherwise drive this server, directly or by pointing its own name here.
fn is_from_here(headers: &HeaderMap, names: &[String]) -> Option<()> {
    let host = headers.get(header::HOST)?.to_str().ok()?;
    let name = host.parse::<Authority>().ok()?.host().trim_matches(['[', ']']).to_lowercase();
    let is_known = name == "localhost"
        || name.parse::<std::net::IpAddr>().is_ok()
        || names.iter().any(|other| other.eq_ignore_ascii_case(&name));
    let is_same = |origin: &HeaderValue| {
        origin.to_str().ok().and_then(|origin| origin.split_once("://")).is_some_and(|(_, origin)| origin == host)
    };
    (is_known && headers.get(header::ORIGIN).is_none_or(is_same)).then_some(())
}

async fn guard(State(hall): Shared, request: Request, next: Next) -> Response {
    let mut response = match is_from_here(request.headers(), &hall.host_names) {
        Some(()) => next.run(request).await,
        None => refuse(
            StatusCode::FORBIDDEN,
            "This server does not go by that name, or the request came from another site. See --allow-host.",
        ),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn file(name: &str) -> Response {
    let kind = match extension(name).as_str() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    PAGE.get_file(name).map_or_else(
        || refuse(StatusCode::NOT_FOUND, "There is no such file."),
        |file| ([(header::CONTENT_TYPE, kind)], file.contents()).into_response(),
    )
}

async fn in_lobby(
    hall: Arc<Hall>,
    work: impl FnOnce(&Hall) -> Result<serde_json::Value, Problems> + Send + 'static,
) -> Response {
    if !hall.allows_lobby_request() {
        return refuse(StatusCode::TOO_MANY_REQUESTS, "Too many requests: wait a moment.");
    }
    match tokio::task::spawn_blocking(move || work(&hall)).await {
        Ok(Ok(document)) => Json(document).into_response(),
        Ok(Err(problems)) => refuse(StatusCode::BAD_REQUEST, problems),
        Err(error) => refuse(StatusCode::INTERNAL_SERVER_ERROR, error),
    }
}

async fn with_order(
    hall: Arc<Hall>,
    order: Result<Json<Order>, JsonRejection>,
    work: fn(&Hall, Order) -> Result<serde_json::Value, Problems>,
) -> Response {
    match order {
        Ok(Json(order)) => in_lobby(hall, move |hall| work(hall, order)).await,
        Err(rejection) => refuse(rejection.status(), rejection.body_text()),
    }
}

/// A save holds every secret, so it is given only once the game is over.
async fn download(State(hall): Shared, Path(key): Path<String>) -> Response {
    let Some((record, _)) = hall.find(&key) else { return no_table() };
    if !hall.allows_lobby_request() {
        return refuse(StatusCode::TOO_MANY_REQUESTS, "Too many requests: wait a moment.");
    }
    let finished = move || {
        record
            .save()
            .ok()
            .filter(|save| save.resume().is_ok_and(|game| game.outcome().is_some()))
            .map(|save| save.to_json())
    };
    match tokio::task::spawn_blocking(finished).await {
        Ok(Some(text)) => (
            [
                (header::CONTENT_TYPE, "application/json"),
                (header::CONTENT_DISPOSITION, "attachment; filename=\"game.save.json\""),
            ],
            text,
        )
            .into_response(),
        _ => refuse(StatusCode::FORBIDDEN, "A game can be downloaded once it is over."),
    }
}
