//! The Language Server Protocol's requests and notifications, apart from how they travel.

mod answers;
mod documents;
mod uris;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::analysis::Analysis;
use super::findings::file_on_disk;
use super::lines::{Caret, LineMap, Selection};
use super::mentions::{Mention, Purpose};
use super::project::Project;
use crate::files::SourceSpan;
use crate::language::with_room_for_trees;
use documents::{Documents, TextChange};

const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;

type Copier = Box<dyn FnMut(&str, &str) -> Option<PathBuf>>;

/// What `turnwright lsp` answers, for a program that carries the protocol's messages itself. It reads games and mods
/// from disk, with the editor's unsaved text laid over them.
///
/// ```
/// let mut server = turnwright::LanguageServer::new(|_, _| None);
/// let answer = server.request("initialize", &serde_json::json!({})).unwrap();
/// assert_eq!(answer["capabilities"]["hoverProvider"], true);
/// ```
pub struct LanguageServer {
    documents: Documents,
    copier: Copier,
    /// Each copy of a built-in file, with its name and the project from which it was reached.
    copies: BTreeMap<PathBuf, (String, Project)>,
    /// The diagnostics that each file has been given, if it has any.
    published: BTreeMap<PathBuf, Vec<Json>>,
    /// The files that have changed since then. The editor is told of these even if their problems are the same.
    changed: BTreeSet<PathBuf>,
    is_stale: bool,
}

/// The parameters of any message about one file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileParams {
    text_document: FileNamed,
    position: Option<Caret>,
    range: Option<Selection>,
    #[serde(default)]
    content_changes: Vec<TextChange>,
}

#[derive(Deserialize)]
struct FileNamed {
    uri: String,
    version: Option<i64>,
    text: Option<String>,
}

/// A file that a request is about.
struct RequestedFile {
    path: PathBuf,
    project: Project,
    analysis: Rc<Analysis>,
    file: usize,
}

impl LanguageServer {
    /// An editor can show only what is on disk. So to go to something in the library or in a built-in game, the server
    /// gives `copier` the file's name and text, and takes the path of a copy.
    pub fn new(copier: impl FnMut(&str, &str) -> Option<PathBuf> + 'static) -> Self {
        let (documents, copies, published, changed) = Default::default();
        Self { documents, copier: Box::new(copier), copies, published, changed, is_stale: false }
    }

    /// Takes a notification. One that it does not know is passed over, as the protocol says.
    pub fn notify(&mut self, method: &str, params: &Json) {
        if ["workspace/didChangeWatchedFiles", "textDocument/didSave", "textDocument/didOpen"].contains(&method) {
            self.documents.forget_games();
            self.is_stale = true;
        }
        let Ok(FileParams { text_document: file, mut content_changes, .. }) = FileParams::deserialize(params) else {
            return;
        };
        let Some(path) = uris::path_of(&file.uri) else { return };
        match method {
            "textDocument/didOpen" | "textDocument/didChange" => {
                content_changes.extend(file.text.map(|text| TextChange { range: None, text }));
                self.documents.change(&path, &file.uri, file.version, content_changes);
            }
            "textDocument/didClose" => self.documents.close(&path),
            "textDocument/didSave" => {}
            _ => return,
        }
        self.changed.insert(path);
        self.is_stale = true;
    }

    /// The parameters of each `textDocument/publishDiagnostics` that is due.
    pub fn diagnostics(&mut self) -> Vec<Json> {
        if !std::mem::take(&mut self.is_stale) {
            return Vec::new();
        }
        let (now, changed) = (with_room_for_trees(|| self.current_diagnostics()), std::mem::take(&mut self.changed));
        let others = now.keys().chain(self.published.keys());
        let others: BTreeSet<_> =
            others.filter(|path| !changed.contains(*path) && now.get(*path) != self.published.get(*path)).collect();
        let message = |path: &PathBuf| {
            let (uri, diagnostics) = (self.documents.uri(path), now.get(path).map_or(&[][..], Vec::as_slice));
            match self.documents.version(path) {
                Some(version) => json!({ "uri": uri, "version": version, "diagnostics": diagnostics }),
                None => json!({ "uri": uri, "diagnostics": diagnostics }),
            }
        };
        let messages = changed.iter().chain(others).map(message).collect();
        self.published = now;
        messages
    }

    /// Answers a request, or gives the protocol's code for the error, and its words.
    pub fn request(&mut self, method: &str, params: &Json) -> Result<Json, (i32, String)> {
        let answer: fn(&mut Self, &RequestedFile, &FileParams, &Json) -> Option<Json> = match method {
            "initialize" => return Ok(answers::capabilities()),
            "textDocument/completion" => Self::completion,
            "textDocument/signatureHelp" => Self::signature_help,
            "textDocument/hover" => Self::hover,
            "textDocument/definition" => Self::definition,
            "textDocument/references" => Self::references,
            "textDocument/codeAction" => Self::quick_fixes,
            _ => return Err((METHOD_NOT_FOUND, format!("Turnwright does not answer `{method}`"))),
        };
        let about = FileParams::deserialize(params).map_err(|error| (INVALID_PARAMS, error.to_string()))?;
        let answer = with_room_for_trees(|| {
            let asked = self.asked(&about.text_document.uri)?;
            answer(self, &asked, &about, &params["context"])
        });
        Ok(answer.unwrap_or(Json::Null))
    }

    /// Of every game and mod that has a file open.
    fn current_diagnostics(&mut self) -> BTreeMap<PathBuf, Vec<Json>> {
        let own = self.documents.paths().into_iter().filter(|path| !self.copies.contains_key(path));
        let projects: BTreeSet<Project> = own.filter_map(|path| self.documents.project(&path)).collect();
        let mut all = BTreeMap::<PathBuf, Vec<Json>>::new();
        // A game's problems are its mods' too.
        let mut seen = BTreeSet::new();
        for project in projects {
            let analysis = self.documents.analysis(&project);
            for finding in analysis.problems.iter().map(|problem| analysis.finding(problem, &project.manifest())) {
                if seen.insert((finding.file.clone(), finding.selection.start, finding.words.clone())) {
                    all.entry(finding.file.clone()).or_default().push(answers::diagnostic(&finding));
                }
            }
        }
        all
    }

    fn asked(&mut self, uri: &str) -> Option<RequestedFile> {
        let path = uris::path_of(uri)?;
        let (name, project) = match self.copies.get(&path) {
            Some((name, project)) => (PathBuf::from(name), project.clone()),
            None => (path.clone(), self.documents.project(&path)?),
        };
        let analysis = self.documents.analysis(&project);
        Some(RequestedFile { file: analysis.file_at(&name)?, path, project, analysis })
    }

    fn text<'a>(&'a self, asked: &'a RequestedFile) -> &'a str {
        self.documents.text(&asked.path).unwrap_or(&asked.analysis.sources.get(asked.file).text)
    }

    fn completion(&mut self, asked: &RequestedFile, params: &FileParams, context: &Json) -> Option<Json> {
        let (text, caret) = (self.text(asked), params.position?);
        let mut completions = asked.analysis.complete(asked.file, text, caret);
        // A quote that closes a text, or a minus sign, is no reason to open the list.
        if context["triggerCharacter"].as_str().is_some_and(|typed| typed != ".") && !completions.is_in_text {
            completions.items.clear();
        }
        Some(answers::completions(&completions, text, caret))
    }

    fn signature_help(&mut self, asked: &RequestedFile, params: &FileParams, _: &Json) -> Option<Json> {
        Some(answers::call_help(&asked.analysis.help(asked.file, self.text(asked), params.position?)?))
    }

    fn hover(&mut self, asked: &RequestedFile, params: &FileParams, _: &Json) -> Option<Json> {
        let mentions = asked.mentions(params.position?);
        let parts: Vec<String> = mentions.iter().filter_map(|mention| asked.analysis.describe(mention)).collect();
        let span = mentions.first().filter(|_| !parts.is_empty())?.span;
        let range = LineMap::of(&asked.analysis.sources.get(span.file).text).selection(span.start..span.end);
        Some(json!({ "contents": answers::markdown(&parts.join("\n\n")), "range": range }))
    }

    fn definition(&mut self, asked: &RequestedFile, params: &FileParams, _: &Json) -> Option<Json> {
        let mentions = asked.mentions(params.position?);
        Some(self.locations(asked, mentions.iter().flat_map(|mention| asked.analysis.definitions(mention)).collect()))
    }

    fn references(&mut self, asked: &RequestedFile, params: &FileParams, context: &Json) -> Option<Json> {
        let mentions = asked.mentions(params.position?);
        let all = mentions.iter().flat_map(|mention| asked.analysis.references(&mention.thing));
        let wanted = all.filter(|other| other.purpose != Purpose::Defines || context["includeDeclaration"] == true);
        Some(self.locations(asked, wanted.map(|other| other.span).collect()))
    }

    /// For the problems on the lines that are asked about.
    fn quick_fixes(&mut self, asked: &RequestedFile, params: &FileParams, _: &Json) -> Option<Json> {
        let (analysis, Selection { start, end }) = (&asked.analysis, params.range?);
        let is_here = |line: usize| (start.line + 1..=end.line + 1).contains(&line);
        let here =
            analysis.problems.iter().filter(|problem| Path::new(&problem.file) == asked.path && is_here(problem.line));
        let fixes = here.filter_map(|problem| Some((analysis.finding(problem, &asked.path), analysis.fix(problem)?)));
        let mut fixes: Vec<_> = fixes.collect();
        // That under the cursor comes first.
        fixes.sort_by_key(|(finding, _)| finding.selection.end < start || end < finding.selection.start);
        Some(fixes.iter().map(|(finding, fix)| answers::quick_fix(&params.text_document.uri, finding, fix)).collect())
    }

    fn locations(&mut self, asked: &RequestedFile, spans: BTreeSet<SourceSpan>) -> Json {
        let (spans, mut locations) = (Vec::from_iter(spans), Vec::new());
        for spans in spans.chunk_by(|a, b| a.file == b.file) {
            let source = asked.analysis.sources.get(spans[0].file);
            let path = match file_on_disk(&source.name) {
                Some(workbook) if workbook != Path::new(&source.name) => {
                    locations.push(json!({ "uri": self.documents.uri(&workbook), "range": Selection::default() }));
                    continue;
                }
                Some(path) => path,
                None if let Some(copy) = self.copy(asked, &source.name, &source.text) => copy,
                None => continue,
            };
            let (uri, lines) = (self.documents.uri(&path), LineMap::of(&source.text));
            locations
                .extend(spans.iter().map(|span| json!({ "uri": uri, "range": lines.selection(span.start..span.end) })));
        }
        locations.into()
    }

    fn copy(&mut self, asked: &RequestedFile, name: &str, text: &str) -> Option<PathBuf> {
        let path = (self.copier)(name, text)?;
        self.copies.insert(path.clone(), (name.to_owned(), asked.project.clone()));
        Some(path)
    }
}

impl RequestedFile {
    fn mentions(&self, caret: Caret) -> Vec<Mention> {
        let offset = LineMap::of(&self.analysis.sources.get(self.file).text).offset(caret);
        self.analysis.mentions_at(self.file, offset)
    }
}
