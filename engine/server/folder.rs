//! The folder of tables, which belongs to one server at a time.

use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::Path;

use crate::Problem;
use crate::disk::writing::{clear_leftovers, unwritable};

/// The folder is this server's until this is dropped, or the process ends in any way.
pub(super) struct Claim {
    _lock: File,
}

pub(super) fn make_folder(folder: &Path) -> Result<(), Problem> {
    let mut builder = std::fs::DirBuilder::new();
    // It holds links and seeds.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|error| unwritable(folder, &error))
}

pub(super) fn claim(folder: &Path) -> Result<Claim, Problem> {
    let refusal = |message: &str, hint: &str| Err(Problem::new(message).in_file(folder.display()).hint(hint));
    if folder.is_file() {
        return refusal("this is a file, and tables need a folder", "choose another with --tables");
    }
    make_folder(folder)?;
    // Windows cannot lock a folder.
    let lock = if cfg!(windows) { File::create(folder.join("lock")) } else { File::open(folder) };
    let lock = lock.map_err(|error| unwritable(folder, &error))?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        return refusal("another server is using this folder of tables", "stop it, or choose another with --tables");
    }
    clear_leftovers(folder);
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|path| is_first_releases_leftover(path)).for_each(|path| drop(std::fs::remove_file(path)));
    Ok(Claim { _lock: lock })
}

/// Other programs give their temporary files such names too, so it must be empty or begin as a save or a table does.
fn is_first_releases_leftover(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut head = String::new();
    name.strip_prefix(".tmp").is_some_and(|rest| rest.len() == 6)
        && path.is_file()
        && File::open(path).and_then(|file| file.take(20).read_to_string(&mut head)).is_ok()
        && (head.is_empty() || head.contains("\"turnwright_"))
}
