//! A problem as an editor shows it: on some letters of a file on disk, perhaps with a quick fix.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::analysis::Analysis;
use super::lines::{Caret, LineMap, Selection, find_word};
use crate::files::{Problem, ProblemKind, nearest, workbook_of};

/// How far past the start of a fault its wrong name is looked for, in bytes.
const FURTHEST_SLIP: usize = 2_000;

pub(super) struct Finding {
    pub file: PathBuf,
    pub selection: Selection,
    pub is_error: bool,
    pub kind: ProblemKind,
    pub words: String,
}

pub(super) struct Fix {
    pub selection: Selection,
    pub text: String,
}

impl Analysis {
    /// `manifest` stands in for a file that is built in, and for no file at all.
    pub fn finding(&self, problem: &Problem, manifest: &Path) -> Finding {
        let (file, selection, place) = match (file_on_disk(&problem.file), problem.excerpt()) {
            (Some(file), _) if file != Path::new(&problem.file) => {
                let cell = problem.cell.as_ref().map_or_else(String::new, |cell| format!(", {cell}"));
                (file, Selection::default(), format!(" ({}{cell})", problem.file))
            }
            (Some(file), Some((line, bytes))) => (file, underline(problem.line - 1, line, bytes), String::new()),
            (Some(file), None) => (file, Selection::default(), String::new()),
            (None, _) if problem.file.is_empty() => (manifest.to_owned(), Selection::default(), String::new()),
            (None, _) => (manifest.to_owned(), Selection::default(), format!(" ({}:{})", problem.file, problem.line)),
        };
        let mut lines = vec![format!("{}{place}", problem.message)];
        lines.extend(problem.notes.iter().chain(&problem.hint).cloned());
        let words = self.with_short_paths(&lines.join("\n"));
        Finding { file, selection, is_error: problem.is_error(), kind: problem.kind, words }
    }

    /// Puts the name that was probably meant in place of the one that the message quotes.
    pub fn fix(&self, problem: &Problem) -> Option<Fix> {
        file_on_disk(&problem.file).filter(|file| file == Path::new(&problem.file))?;
        let (meant, (_, bytes)) = (problem.suggestion()?, problem.excerpt()?);
        let text = &self.sources.get(self.sources.named(&problem.file)?).text;
        let lines = LineMap::of(text);
        let start = lines.offset(Caret { line: problem.line - 1, character: 0 }) + bytes.start;
        // A sheet's headings and names are read in any case.
        let after = text.get(start..text.floor_char_boundary(start + FURTHEST_SLIP))?.to_ascii_lowercase();
        let quoted = problem.message.split(['`', '"']).skip(1).step_by(2);
        let found = quoted.filter(|name| *name != meant && !name.is_empty()).filter_map(|name| {
            let at = find_word(&after, &name.to_ascii_lowercase())?;
            (at <= bytes.len().max(2) || nearest(name, [meant]).is_some()).then_some((name, start + at))
        });
        let (wrong, at) = found.min_by_key(|(name, _)| strsim::damerau_levenshtein(name, meant))?;
        Some(Fix { selection: lines.selection(at..at + wrong.len()), text: meant.to_owned() })
    }
}

/// For a workbook's tab, the workbook. A built-in file has none.
pub(super) fn file_on_disk(name: &str) -> Option<PathBuf> {
    Some(PathBuf::from(workbook_of(name).unwrap_or(name))).filter(|file| file.is_absolute())
}

/// A fault at a sign has no width, so it is given the text that the sign opens, or else the sign.
fn underline(number: usize, line: &str, bytes: Range<usize>) -> Selection {
    let rest = &line[bytes.start..];
    let length = match ["\\\"", "\"\"", "\""].into_iter().find(|quote| rest.starts_with(quote)) {
        _ if !bytes.is_empty() => bytes.len(),
        Some(quote) => rest[quote.len()..].find(quote).map_or(quote.len(), |end| end + 2 * quote.len()),
        None => rest.ceil_char_boundary(1),
    };
    let Selection { start, end } = LineMap::of(line).selection(bytes.start..bytes.start + length);
    Selection { start: Caret { line: number, ..start }, end: Caret { line: number, ..end } }
}
