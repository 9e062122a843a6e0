//! The files that the editor has open, and what is known of their games.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;

use super::uris::uri_of;
use crate::files::Unsaved;
use crate::lookup::analysis::{Analysis, Mendings};
use crate::lookup::lines::{LineMap, Selection};
use crate::lookup::project::Project;

/// New text for a part of a file, or for all of it.
#[derive(Deserialize)]
pub(super) struct TextChange {
    pub range: Option<Selection>,
    pub text: String,
}

/// How the editor knows a file.
struct Label {
    uri: String,
    version: Option<i64>,
}

#[derive(Default)]
pub(super) struct Documents {
    /// Every line ends with `\n` alone, as when a file is read.
    texts: Unsaved,
    labels: BTreeMap<PathBuf, Label>,
    analyses: BTreeMap<Project, Rc<Analysis>>,
    mendings: Mendings,
}

impl Documents {
    pub fn change(&mut self, path: &Path, uri: &str, version: Option<i64>, changes: Vec<TextChange>) {
        let text = self.texts.entry(path.to_owned()).or_default();
        for change in changes {
            let lines = LineMap::of(text);
            let (start, end) = match change.range {
                Some(Selection { start, end }) => (lines.offset(start), lines.offset(end)),
                None => (0, text.len()),
            };
            text.replace_range(start..end.max(start), &change.text.replace("\r\n", "\n").replace('\r', "\n"));
        }
        self.labels.insert(path.to_owned(), Label { uri: uri.to_owned(), version });
        self.forget_games_of(path);
    }

    pub fn close(&mut self, path: &Path) {
        self.texts.remove(path);
        self.labels.remove(path);
        self.forget_games();
    }

    /// For when anything on disk may have changed.
    pub fn forget_games(&mut self) {
        self.analyses.clear();
    }

    fn forget_games_of(&mut self, path: &Path) {
        self.analyses.retain(|_, analysis| !analysis.rests_on(path));
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.texts.keys().cloned().collect()
    }

    pub fn text(&self, path: &Path) -> Option<&str> {
        self.texts.get(path).map(String::as_str)
    }

    /// As the editor has spelt it, if it has.
    pub fn uri(&self, path: &Path) -> String {
        self.labels.get(path).map_or_else(|| uri_of(path), |label| label.uri.clone())
    }

    pub fn version(&self, path: &Path) -> Option<i64> {
        self.labels.get(path)?.version
    }

    pub fn project(&self, path: &Path) -> Option<Project> {
        Project::of(path, &self.texts)
    }

    pub fn analysis(&mut self, project: &Project) -> Rc<Analysis> {
        let analyse = || Rc::new(Analysis::of(project, &self.texts, &mut self.mendings));
        self.analyses.entry(project.clone()).or_insert_with(analyse).clone()
    }
}
