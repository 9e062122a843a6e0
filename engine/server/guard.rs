//! The checks that every request passes.

use super::hall::Hall;
use super::limits::LARGEST_MESSAGE;
use super::refusals::{Refused, refuse};
use crate::page::text_of;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderValue};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use std::sync::Arc;

/// Each is added to a response that has none of its own.
const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) async fn guard(State(hall): State<Arc<Hall>>, request: Request, next: Next) -> Response {
    let accepted = request.headers().get(header::ACCEPT).and_then(|accepted| accepted.to_str().ok());
    let is_persons = accepted.is_some_and(|accepted| accepted.contains("text/html"));
    let mut response = match checked(&hall, request).await {
        Ok(request) => next.run(request).await,
        Err(refusal) => refusal,
    };
    if let Some(Refused { error }) = response.extensions().get().filter(|_| is_persons) {
        let page = text_of("refused.html").unwrap_or_default();
        response = (response.status(), Html(page.replace("{error}", error))).into_response();
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// The request, once the whole of it has come.
async fn checked(hall: &Hall, request: Request) -> Result<Request, Response> {
    if !hall.addresses.admits(request.headers()) {
        let error = "This server does not go by that name, or the request came from another site. Whoever runs it can \
                     add the name with --allow-host.";
        return Err(refuse(StatusCode::FORBIDDEN, error));
    }
    let (head, body) = request.into_parts();
    match tokio::time::timeout(hall.capacity.patience, to_bytes(body, LARGEST_MESSAGE)).await {
        Ok(Ok(bytes)) => Ok(Request::from_parts(head, Body::from(bytes))),
        Ok(Err(_)) => Err(refuse(StatusCode::PAYLOAD_TOO_LARGE, "This request is too long.")),
        Err(_) => Err(refuse(StatusCode::REQUEST_TIMEOUT, "This request was never finished.")),
    }
}
