//! Writing files, for the browser table and the command line alone.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::definition::Problem;

/// A file that replaces another all at once, so that a kill or a full disk leaves the old one whole.
pub(crate) struct Replacement {
    path: PathBuf,
    file: NamedTempFile,
    first_error: Option<io::Error>,
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Problem {
    // The error's own text would name the temporary file.
    Problem::new(format!("cannot write this: {}", error.kind()))
        .in_file(path.display())
        .hint("check that the folder exists and has room")
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Replacement {
    pub fn new(path: &Path) -> Result<Self, Problem> {
        let mut builder = tempfile::Builder::new();
        // An ordinary file, which the user's mask narrows, and not a private one.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = builder.tempfile_in(folder_of(path)).map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: path.to_owned(), file, first_error: None })
    }

    pub fn finish(self) -> Result<(), Problem> {
        let written = self.first_error.map_or_else(|| self.file.as_file().sync_all(), Err);
        written
            .and_then(|()| self.file.persist(&self.path).map_err(|error| error.error))
            .map_err(|error| unwritable(&self.path, &error))?;
        // Makes the new name last through a power cut, where the system can.
        let _ = std::fs::File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// It never fails: the first error waits for [`finish`](Replacement::finish).
impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.first_error.is_none() {
            self.first_error = self.file.write_all(bytes).err();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn write_atomically(path: &Path, text: &str) -> Result<(), Problem> {
    let mut file = Replacement::new(path)?;
    let _ = file.write(text.as_bytes());
    file.finish()
}

/// Writes a file and the folders above it.
pub(crate) fn write_within(path: &Path, text: &str) -> Result<(), Problem> {
    std::fs::create_dir_all(folder_of(path)).map_err(|error| unwritable(path, &error))?;
    write_atomically(path, text)
}
