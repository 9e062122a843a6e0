//! The files that shells read and write, beside a game's own.

#[cfg(feature = "server")]
pub(crate) mod album;
pub(crate) mod reading;
pub(crate) mod writing;

pub(crate) use writing::write_within;
