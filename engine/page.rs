//! The files of the browser's pages, which are built in.

use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/engine/page");

pub(crate) fn text_of(name: &str) -> Option<&'static str> {
    FILES.get_file(name)?.contents_utf8()
}
