//! All reading of content goes through [`Files`], whether it is built in or on disk.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use super::pictures::PictureFile;
use super::problem::Problem;
use super::unread::legacy_encoding;

pub(crate) const LARGEST_FILE: u64 = 4 << 20;
const MOST_FILES: usize = 10_000;
const DEEPEST_FOLDER: usize = 6;

/// A tree of files. Paths are relative and use `/`.
pub(crate) trait Files {
    fn list(&self) -> io::Result<Vec<String>>;
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
    /// Without opening it. `None` if it is not a file.
    fn picture(&self, path: &str) -> Option<PictureFile>;
}

pub(super) struct BuiltIn(pub &'static Dir<'static>);

impl Files for BuiltIn {
    fn list(&self) -> io::Result<Vec<String>> {
        let (mut folders, mut paths) = (vec![self.0], Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            paths.extend(folder.files().map(|file| relative(file.path(), self.0.path())));
        }
        Ok(paths)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0
            .get_file(self.0.path().join(path))
            .map(|file| file.contents().to_vec())
            .ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn picture(&self, path: &str) -> Option<PictureFile> {
        Some(PictureFile::BuiltIn(self.0.get_file(self.0.path().join(path))?.contents()))
    }
}

pub(super) struct Disk(pub PathBuf);

impl Disk {
    /// Where one of its files really is.
    pub fn within(&self, path: &str) -> io::Result<PathBuf> {
        let path = self.0.join(path).canonicalize()?;
        if !path.starts_with(self.0.canonicalize()?) {
            return Err(io::Error::other("it is a link to a file outside the folder"));
        }
        Ok(path)
    }
}

impl Files for Disk {
    fn list(&self) -> io::Result<Vec<String>> {
        let (mut folders, mut paths) = (vec![(self.0.clone(), 0)], Vec::new());
        while let Some((folder, depth)) = folders.pop() {
            for entry in std::fs::read_dir(folder)? {
                let entry = entry?;
                if is_passed_over(&entry.file_name().to_string_lossy()) {
                    continue;
                }
                if entry.file_type()?.is_symlink() && entry.path().is_dir() {
                    if !entry.path().canonicalize()?.starts_with(self.0.canonicalize()?) {
                        return Err(io::Error::other(format!(
                            "`{}` is a link to a folder outside it",
                            relative(&entry.path(), &self.0)
                        )));
                    }
                } else if !entry.path().is_dir() {
                    paths.push(relative(&entry.path(), &self.0));
                } else if depth < DEEPEST_FOLDER {
                    folders.push((entry.path(), depth + 1));
                }
                if paths.len() + folders.len() > MOST_FILES {
                    return Err(io::Error::other(format!("it holds more than {MOST_FILES} files")));
                }
            }
        }
        Ok(paths)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        read_bounded(&self.within(path)?, LARGEST_FILE)
    }

    fn picture(&self, path: &str) -> Option<PictureFile> {
        let facts = self.0.join(path).metadata().ok().filter(|facts| facts.is_file())?;
        let (length, modified) = (facts.len(), facts.modified().ok());
        Some(PictureFile::OnDisk { folder: self.0.clone(), path: path.to_owned(), length, modified })
    }
}

/// What an editor holds of some files, by their whole paths.
pub(crate) type Unsaved = BTreeMap<PathBuf, String>;

/// A folder on disk, as it would be if the editor saved everything.
pub(super) struct Edited<'a> {
    pub disk: Disk,
    pub unsaved: &'a Unsaved,
}

impl Files for Edited<'_> {
    fn list(&self) -> io::Result<Vec<String>> {
        let mut paths = self.disk.list()?;
        for path in self.unsaved.keys().filter(|path| path.starts_with(&self.disk.0)) {
            let path = relative(path, &self.disk.0);
            if !paths.contains(&path) && !path.split('/').any(is_passed_over) {
                paths.push(path);
            }
        }
        Ok(paths)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self.unsaved.get(&self.disk.0.join(path)) {
            Some(text) if text.len() as u64 > LARGEST_FILE => Err(too_large(LARGEST_FILE)),
            Some(text) => Ok(text.clone().into_bytes()),
            None => self.disk.read(path),
        }
    }

    fn picture(&self, path: &str) -> Option<PictureFile> {
        self.disk.picture(path)
    }
}

/// Editors and spreadsheets leave lock files and backups beside the real ones.
fn is_passed_over(name: &str) -> bool {
    name.starts_with(['.', '~', '#'])
}

fn too_large(largest: u64) -> io::Error {
    let size = if largest < 1 << 20 { format!("{} KB", largest >> 10) } else { format!("{} MB", largest >> 20) };
    io::Error::other(format!("it is larger than {size}"))
}

pub(super) fn read_bounded(path: &Path, largest: u64) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        facts if !facts.is_file() => Err(io::Error::other("it is not a file")),
        facts if facts.len() > largest => Err(too_large(largest)),
        _ => std::fs::read(path),
    }
}

fn relative(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

/// Reads one file that the user named, such as a save.
pub(crate) fn read_text(path: &Path, largest: u64) -> Result<String, Problem> {
    read_script(path, largest).map(|(text, _)| text)
}

/// The same for a file that people write, with a warning if its letters may have been misread.
pub(crate) fn read_script(path: &Path, largest: u64) -> Result<(String, Option<Problem>), Problem> {
    let (text, legacy_line) = decode(&read_bounded(path, largest).map_err(|error| unreadable(path.display(), error))?);
    let warning = legacy_line.map(|line| legacy_encoding(&path.to_string_lossy(), &text, line));
    Ok((text, warning))
}

pub(crate) fn unreadable(place: impl Display, cause: impl Display) -> Problem {
    Problem::new(format!("cannot read this: {cause}")).in_file(place)
}

/// Text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a mark, or Windows-1252; any line ending.
/// For the last, it also gives the first line that is not UTF-8.
pub(super) fn decode(bytes: &[u8]) -> (String, Option<usize>) {
    let encoding = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    let (text, used, _) = encoding.decode(bytes);
    let lines_before = || bytes[..encoding_rs::Encoding::utf8_valid_up_to(bytes)].split(|byte| *byte == b'\n').count();
    (text.replace("\r\n", "\n").replace('\r', "\n"), (used == encoding_rs::WINDOWS_1252).then(lines_before))
}
