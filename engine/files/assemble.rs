//! Gathers a game's files, its mods and its settings into one tree and one list of scripts.

use super::changes::Amendments;
use super::code::ScriptLayer;
use super::content::Content;
use super::folder::{Folder, extension};
use super::problem::{Problem, suggest};
use super::reader::DataReader;
use super::readings::Readings;
use super::sheets::{PlacedText, SheetSummary, add_sheets, given};
use super::source::{SourceSpan, Sources};
use super::tree::DataNode;
use super::unread::{SCRIPT_FOLDERS, is_data, is_in, is_unused};

pub(crate) struct Assembly {
    pub sources: Sources,
    pub root: DataNode,
    /// The library's scripts, the game's, then each mod's.
    pub layers: Vec<ScriptLayer>,
    pub mods: Vec<String>,
    /// Values given to rule options, the last word last.
    pub chosen: Vec<(String, DataNode)>,
    pub problems: Vec<Problem>,
    pub readings: Readings,
    pub changes: Amendments,
    pub sheets: Vec<SheetSummary>,
    /// The sheets that are read though nothing says for sure what they hold.
    pub guessed: Vec<String>,
    /// Those of them that have turned out not to hold it.
    pub(super) left_out: Vec<String>,
}

pub(super) fn words(node: Option<&DataNode>) -> impl Iterator<Item = (String, SourceSpan)> {
    node.into_iter().flat_map(DataNode::items).filter_map(|item| Some((item.text()?.to_owned(), item.span)))
}

impl Assembly {
    /// `sources` may already hold other files, such as tests, whose values will be set into the tree.
    pub fn of(content: &Content, sources: Sources, left_out: Vec<String>) -> Self {
        let mut assembly = Self {
            sources,
            root: DataNode::empty_table(SourceSpan::default()),
            layers: vec![ScriptLayer::default()],
            mods: Vec::new(),
            chosen: Vec::new(),
            problems: Vec::new(),
            readings: content.readings,
            changes: Amendments::default(),
            sheets: Vec::new(),
            guessed: Vec::new(),
            left_out,
        };
        let (mut tree, unused) = assembly.read_data(&content.game, "game");
        let (sheets, manifest) = (tree.take("sheets"), tree.get("game").cloned());
        assembly.root = tree;
        add_sheets(&mut assembly, &content.game, sheets, &unused);
        assembly.add_rule_scripts(&content.game, manifest.as_ref(), &unused, None);
        assembly.add_mods(&content.mods);
        content.settings.iter().for_each(|setting| assembly.add_setting(setting));
        assembly.add_library(&content.library);
        assembly
    }

    /// Merges a folder's TOML files, its manifest first. `kind` is `game` or `mod`. Also gives the manifest's `unused`.
    pub(super) fn read_data(&mut self, folder: &Folder, kind: &str) -> (DataNode, Vec<PlacedText>) {
        let manifest = format!("{kind}.toml");
        let file = self.sources.add(folder.path(&manifest), folder.files.get(&manifest).cloned().unwrap_or_default());
        let mut tree = DataNode::parse(&self.sources, file, &mut self.problems);
        let reader = DataReader::new(&self.sources);
        let unused = given(&reader, tree.get(kind).and_then(|section| section.get("unused")));
        self.problems.extend(reader.problems.take());
        let is_read = |path: &str| is_data(path) && path != manifest && !is_unused(&unused, path);
        for (path, text) in folder.files.iter().filter(|(path, _)| is_read(path)) {
            let file = self.sources.add(folder.path(path), text.clone());
            let added = DataNode::parse(&self.sources, file, &mut self.problems);
            self.problems.extend(merge_new(&self.sources, &mut tree, added));
        }
        (tree, unused)
    }

    pub(super) fn add_rule_scripts(
        &mut self,
        folder: &Folder,
        manifest: Option<&DataNode>,
        unused: &[PlacedText],
        mod_id: Option<String>,
    ) {
        let files = self.add_scripts(folder, |path| is_in(path, &SCRIPT_FOLDERS) && !is_unused(unused, path));
        let overrides = words(manifest.and_then(|manifest| manifest.get("overrides"))).collect();
        self.layers.push(ScriptLayer { files, overrides, mod_id });
    }

    pub fn add_test_scripts(&mut self, folder: &Folder) {
        let files = self.add_scripts(folder, |path| is_in(path, &["tests"]) && !path.starts_with("tests/mods/"));
        self.layers.push(ScriptLayer { files, ..ScriptLayer::default() });
    }

    fn add_scripts(&mut self, folder: &Folder, is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        let scripts = folder.files.iter().filter(|(path, _)| extension(path) == "rhai" && is_wanted(path));
        scripts.map(|(path, text)| self.sources.add(folder.path(path), text.clone())).collect()
    }

    fn add_library(&mut self, library: &Folder) {
        let mut wanted: Vec<_> = words(self.root.get("game").and_then(|game| game.get("library"))).collect();
        wanted.sort_by(|a, b| a.0.cmp(&b.0));
        wanted.dedup_by(|a, b| a.0 == b.0);
        for (name, span) in wanted {
            let path = format!("{name}.rhai");
            match library.files.get(&path) {
                Some(text) => self.layers[0].files.push(self.sources.add(library.path(&path), text.clone())),
                None => {
                    let hint = suggest(&name, library.files.keys().filter_map(|path| path.strip_suffix(".rhai")));
                    self.problems.push(self.sources.problem(span, format!("the library has no `{name}`")).hint(hint));
                }
            }
        }
    }
}

/// Merges trees that should not both give one value.
pub(super) fn merge_new(sources: &Sources, tree: &mut DataNode, added: DataNode) -> Vec<Problem> {
    let mut clashes = Vec::new();
    tree.merge(added, "", &mut |path, first, second| {
        clashes.push(
            sources
                .problem(second.key, format!("`{path}` is given twice"))
                .note(format!("first at {}", sources.place(first.key)))
                .hint("remove one of them"),
        );
    });
    clashes
}
