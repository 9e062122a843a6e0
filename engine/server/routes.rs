//! The server's routes.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{self};
use axum::middleware::{self};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Serialize;

use super::guard::guard;
use super::hall::Hall;
use super::refusals::{no_table, refuse, refuse_order, too_many_requests};
use super::steward::in_turn;
use crate::disk::reading::ending_of;
use crate::hosting::online::{Order, download_name, in_plain_words};
use crate::page::text_of;
use crate::{Printout, Problems};

/// For an SVG that somebody opens by itself, where it would otherwise be a page of this site.
const PICTURE_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";

type Shared = State<Arc<Hall>>;
type Posted<T> = Result<Json<T>, JsonRejection>;

pub(super) fn router(hall: Arc<Hall>) -> Router {
    Router::new()
        .route("/", get(|| async { file("lobby.html") }))
        .route("/page/{name}", get(|Path(name): Path<String>| async move { file(&name) }))
        .route("/pictures/{stamp}", get(picture))
        .route("/print", get(print))
        .route("/t/{key}", get(table_page))
        .route("/t/{key}/socket", get(super::socket::connect))
        .route("/t/{key}/save", get(download))
        .route("/api/games", get(|State(hall): Shared| in_lobby(hall, |hall| Ok(hall.catalogue.list()))))
        .route("/api/addresses", get(|State(hall): Shared| async move { Json(hall.addresses.network_urls()) }))
        .route("/api/preview", post(preview))
        .route("/api/tables", post(|State(hall): Shared, order| with_posted(hall, order, Hall::create)))
        .route("/api/summaries", post(summaries))
        .fallback(|| async { refuse(StatusCode::NOT_FOUND, "There is nothing at this address.") })
        .layer(middleware::from_fn_with_state(hall.clone(), guard))
        .with_state(hall)
}

fn file(name: &str) -> Response {
    let kind = match ending_of(name.as_ref()).as_str() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    text_of(name).map_or_else(
        || refuse(StatusCode::NOT_FOUND, "There is no such file."),
        |text| ([(header::CONTENT_TYPE, kind)], text).into_response(),
    )
}

async fn picture(State(hall): Shared, Path(stamp): Path<String>) -> Response {
    let own = hall.clone();
    let read = move || own.album.fetch(&stamp);
    let Some((media_type, bytes)) = in_turn(&hall.capacity.lobby, read).await.flatten() else {
        return refuse(StatusCode::NOT_FOUND, "There is no such picture.");
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_SECURITY_POLICY, PICTURE_POLICY),
        (header::CACHE_CONTROL, "private, max-age=31536000, immutable"),
    ];
    (headers, bytes).into_response()
}

async fn print(State(hall): Shared, Query(query): Query<Vec<(String, String)>>) -> Response {
    let show = |page| ([(header::CONTENT_SECURITY_POLICY, Printout::POLICY)], Html(page)).into_response();
    // A person has followed a link, and is better served by plain words than by JSON.
    let explain =
        |problems| (StatusCode::BAD_REQUEST, format!("This cannot be printed: {}\n", in_plain_words(&problems)));
    as_lobby_work(hall, move |hall| super::printing::page(hall, query).map(show).map_err(explain).into_response()).await
}

async fn table_page(State(hall): Shared, Path(key): Path<String>) -> Response {
    hall.find(&key).map_or_else(no_table, |_| file("table.html"))
}

async fn preview(State(hall): Shared, order: Posted<Order>) -> Response {
    with_posted(hall, order, |hall, order| hall.catalogue.preview(&order)).await
}

async fn summaries(State(hall): Shared, links: Posted<Vec<String>>) -> Response {
    let key = |link: &str| link.rsplit('/').next().unwrap_or_default().to_owned();
    with_posted(hall, links, move |hall, links| {
        Ok(links.iter().map(|link| hall.whereabouts(&key(link))).collect::<Vec<_>>())
    })
    .await
}

async fn as_lobby_work(hall: Arc<Hall>, work: impl FnOnce(&Hall) -> Response + Send + 'static) -> Response {
    if !hall.allows_lobby_request() {
        return too_many_requests();
    }
    let own = hall.clone();
    let failed = || refuse(StatusCode::INTERNAL_SERVER_ERROR, "The server failed at this. Its terminal says why.");
    in_turn(&hall.capacity.lobby, move || work(&own)).await.unwrap_or_else(failed)
}

async fn in_lobby<T: Serialize>(
    hall: Arc<Hall>,
    work: impl FnOnce(&Hall) -> Result<T, Problems> + Send + 'static,
) -> Response {
    as_lobby_work(hall, |hall| match work(hall) {
        Ok(document) => Json(document).into_response(),
        Err(problems) => refuse_order(StatusCode::BAD_REQUEST, in_plain_words(&problems)),
    })
    .await
}

async fn with_posted<P: Send + 'static, T: Serialize + Send + 'static>(
    hall: Arc<Hall>,
    posted: Posted<P>,
    work: impl FnOnce(&Hall, P) -> Result<T, Problems> + Send + 'static,
) -> Response {
    match posted {
        Ok(Json(posted)) => in_lobby(hall, move |hall| work(hall, posted)).await,
        Err(rejection) => refuse_order(rejection.status(), rejection.body_text()),
    }
}

/// A save holds every secret, so it is given only once the game is over.
async fn download(State(hall): Shared, Path(key): Path<String>) -> Response {
    let Some((record, _)) = hall.find(&key) else { return no_table() };
    if !hall.allows_lobby_request() {
        return too_many_requests();
    }
    let finished = move || {
        let save = record.save().ok()?;
        let game = save.resume().ok().filter(|game| game.outcome().is_some())?;
        Some((format!("attachment; filename=\"{}\"", download_name(&game)), save.to_json()))
    };
    match in_turn(&hall.capacity.lobby, finished).await.flatten() {
        Some((disposition, text)) => {
            let headers = [(header::CONTENT_TYPE, "application/json"), (header::CONTENT_DISPOSITION, &disposition)];
            (headers, text).into_response()
        }
        None => refuse(StatusCode::FORBIDDEN, "A game can be downloaded once it is over."),
    }
}
