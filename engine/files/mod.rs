//! From a game's files, mods and settings to one tree, in which every value knows where it was written.

mod assemble;
mod changes;
mod code;
mod content;
mod facts;
mod folder;
mod keys;
mod mods;
mod patch;
mod problem;
mod reader;
mod readings;
mod sheets;
mod source;
mod storage;
mod tree;
mod unread;

pub(crate) use assemble::Assembly;
pub(crate) use changes::{Change, Changes};
pub(crate) use code::{Code, ScriptLayer, Snippet};
pub use content::Content;
pub use folder::built_in_games;
pub(crate) use folder::{Folder, extension};
pub(crate) use keys::{MOST_COPIES, OwnNames, SCHEMAS, SOURCES, keys, schema};
pub(crate) use mods::SETTING_FILE;
pub(crate) use patch::{row_cells, step_name};
pub use problem::{Problem, ProblemKind, Problems, Severity};
pub(crate) use problem::{nearest, suggest};
pub(crate) use reader::{Reader, Table, readable};
pub(crate) use readings::Readings;
pub(crate) use sheets::{SheetSummary, survey};
pub(crate) use source::{Placement, Sources, Span, column_letters};
pub(crate) use storage::{LARGEST_FILE, read_script, read_text};
pub(crate) use tree::{Data, Node, printable, whole_number};
