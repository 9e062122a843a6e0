//! Turning a request down.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// A program is given it as JSON, and a person as a page.
#[derive(Clone, Serialize)]
pub(super) struct Refused {
    pub error: &'static str,
}

/// The words are our own, so they can go into a page as they are.
pub(super) fn refuse(status: StatusCode, error: &'static str) -> Response {
    (status, axum::Extension(Refused { error }), Json(Refused { error })).into_response()
}

pub(super) fn refuse_order(status: StatusCode, error: String) -> Response {
    (status, Json(serde_json::json!({ "error": error }))).into_response()
}

pub(super) fn no_table() -> Response {
    let error = "There is no table at this link. Check that all of it was copied, or ask the host for it again.";
    refuse(StatusCode::NOT_FOUND, error)
}

pub(super) fn too_many_requests() -> Response {
    refuse(StatusCode::TOO_MANY_REQUESTS, "Too many requests: wait a moment.")
}
