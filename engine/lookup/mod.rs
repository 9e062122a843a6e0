//! What an editor asks of a game whose files are unsaved and half typed: what is wrong, what a name means, where it is
//! used, and what may be written next. The answers come from the resolved tree and the declarations. Only the text
//! before the cursor, which does not parse yet, is scanned.

mod analysis;
mod completion;
mod editor_files;
mod findings;
mod hover;
mod key_paths;
mod lines;
mod mend;
mod mentions;
mod odds;
mod project;
mod protocol;
mod script_cursor;
mod signatures;
mod things;
mod toml_cursor;

pub use editor_files::{schema, script_reference};
pub use protocol::LanguageServer;
