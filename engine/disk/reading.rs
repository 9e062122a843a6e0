//! Reading a file that the user has named. Each kind has a size past which it is refused.

use std::path::Path;

use crate::files::{LARGEST_FILE, Problem, extension, read_text, storage};
use crate::flow::LARGEST_SAVE;
use crate::language::LARGEST_SCRIPT;

const LARGEST_SHARD: u64 = 64 << 20;

/// One that could be among a game's own, such as a test or a learnt bot.
pub(crate) fn read_game_file(path: &Path) -> Result<String, Problem> {
    read_text(path, LARGEST_FILE)
}

/// One that grows with play, as a save does.
pub(crate) fn read_long_file(path: &Path) -> Result<String, Problem> {
    read_text(path, LARGEST_SAVE)
}

pub(crate) fn read_shards(path: &Path) -> Result<String, Problem> {
    read_text(path, LARGEST_SHARD)
}

/// With a warning if its letters may have been misread.
pub(crate) fn read_script(path: &Path) -> Result<(String, Option<Problem>), Problem> {
    storage::read_script(path, LARGEST_SCRIPT as u64)
}

/// In lower case, and empty if there is none.
pub(crate) fn ending_of(path: &Path) -> String {
    extension(&path.to_string_lossy())
}
