//! Writing files, so that a kill or a full disk leaves the old one whole.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::files::Problem;

/// Begins the name of each temporary file. Its writer keeps it locked, so one that can be locked has been left behind.
const TEMPORARY: &str = ".turnwright-tmp-";
const MOST_LINKS: usize = 40;
const WAIT_FOR_READER: Duration = Duration::from_secs(2);

/// A file that replaces another all at once, so that a kill or a full disk leaves the old one whole. A device or a pipe is
/// simply written to.
pub(crate) struct Replacement {
    path: PathBuf,
    sink: Sink,
    first_error: Option<io::Error>,
}

enum Sink {
    /// `target` is the path, with its links followed.
    Temporary {
        file: NamedTempFile,
        target: PathBuf,
    },
    Stream(File),
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Problem {
    let (cause, hint) = match error.kind() {
        io::ErrorKind::TimedOut => ("nothing is reading this pipe".into(), "start its reader first"),
        io::ErrorKind::NotFound => ("there is no such folder".into(), "check that the folder exists"),
        // The error's own text would name the temporary file.
        kind => (kind.to_string(), "check that the folder exists and has room"),
    };
    Problem::new(format!("cannot write this: {cause}")).in_file(path.display()).hint(hint)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Opening a pipe waits until somebody reads it, which may be never.
fn open_stream(path: &Path) -> io::Result<File> {
    let ((sender, receiver), path) = (mpsc::channel(), path.to_owned());
    std::thread::spawn(move || sender.send(File::options().write(true).open(path)));
    receiver.recv_timeout(WAIT_FOR_READER).map_err(|_| io::ErrorKind::TimedOut)?
}

/// The file at the end of a chain of links need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let chain = std::iter::successors(Some(path.to_owned()), |link| Some(folder_of(link).join(link.read_link().ok()?)));
    let target = chain.take(MOST_LINKS).last().unwrap_or_default();
    if target.is_symlink() { target.canonicalize() } else { Ok(target) }
}

fn temporary_for(target: &Path) -> io::Result<NamedTempFile> {
    clear_leftovers(folder_of(target));
    let mut builder = tempfile::Builder::new();
    // An ordinary file, which the user's mask narrows, and not a private one.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    loop {
        let file = builder.prefix(TEMPORARY).tempfile_in(folder_of(target))?;
        // Where there are no locks, nothing is cleared either.
        let _ = file.as_file().lock();
        if let Ok(old) = target.metadata() {
            let _ = file.as_file().set_permissions(old.permissions());
        }
        // Another process may have cleared it before it was locked.
        if file.path().exists() {
            return Ok(file);
        }
    }
}

/// Removes the temporary files of writers that were killed. It looks at a folder once.
pub(crate) fn clear_leftovers(folder: &Path) {
    static CLEARED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let mut cleared = CLEARED.lock().unwrap_or_else(PoisonError::into_inner);
    if cleared.iter().any(|other| other == folder) {
        return;
    }
    cleared.push(folder.to_owned());
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

impl Replacement {
    pub fn new(path: &Path) -> Result<Self, Problem> {
        let sink = if is_stream(path) {
            open_stream(path).map(Sink::Stream)
        } else {
            follow_links(path).and_then(|target| Ok(Sink::Temporary { file: temporary_for(&target)?, target }))
        };
        Ok(Self { path: path.to_owned(), sink: sink.map_err(|error| unwritable(path, &error))?, first_error: None })
    }

    pub fn finish(self) -> Result<(), Problem> {
        let finished = match (self.first_error, self.sink) {
            (Some(error), _) => Err(error),
            (None, Sink::Temporary { file, target }) => put_in_place(file, &target),
            (None, Sink::Stream(_)) => Ok(()),
        };
        finished.map_err(|error| unwritable(&self.path, &error))
    }
}

fn put_in_place(file: NamedTempFile, target: &Path) -> io::Result<()> {
    file.as_file().sync_all()?;
    file.persist(target)?;
    // Makes the new name last through a power cut, where the system can.
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// It never fails: the first error waits for [`finish`](Replacement::finish).
impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = match &self.sink {
            Sink::Temporary { file, .. } => file.as_file(),
            Sink::Stream(file) => file,
        };
        if self.first_error.is_none() {
            self.first_error = file.write_all(bytes).err();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// For finding out before long work. A pipe is left alone, as closing it would end its reader.
pub(crate) fn check_writable(path: &Path) -> Result<(), Problem> {
    if is_stream(path) { Ok(()) } else { Replacement::new(path).map(drop) }
}

pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    let mut file = Replacement::new(path)?;
    let _ = file.write(contents.as_ref());
    file.finish()
}

/// Writes a file and the folders above it.
pub(crate) fn write_within(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    std::fs::create_dir_all(folder_of(path)).map_err(|error| unwritable(path, &error))?;
    write_atomically(path, contents)
}
