//! Gathers a game's files, its mods and its settings into one tree and one list of scripts.

use std::collections::HashMap;

use super::about::check_format;
use super::code::ScriptLayer;
use super::content::Content;
use super::files::{Folder, extension};
use super::keys::keys;
use super::patch::Patcher;
use super::problem::{Problem, suggest};
use super::reader::Reader;
use super::sheet::{delimiter, is_card_sheet, read_sheet};
use super::source::{Sources, Span};
use super::tree::{Data, Node};

pub(crate) struct Assembly {
    pub sources: Sources,
    pub root: Node,
    /// The library's scripts, the game's, then each mod's.
    pub layers: Vec<ScriptLayer>,
    pub mods: Vec<String>,
    /// Values given to rule options, the last word last.
    pub chosen: Vec<(String, Node)>,
    pub problems: Vec<Problem>,
    /// Where a mod last set each path.
    set_by_mods: HashMap<String, Span>,
    excluded: Vec<(String, Span)>,
}

const SCRIPT_FOLDERS: [&str; 3] = ["scripts", "effects", "bots"];

fn is_in(path: &str, folders: &[&str]) -> bool {
    path.split_once('/').is_some_and(|(folder, _)| folders.contains(&folder))
}

fn words(node: Option<&Node>) -> impl Iterator<Item = (String, Span)> {
    node.into_iter().flat_map(Node::items).filter_map(|item| Some((item.text()?.to_owned(), item.span)))
}

impl Assembly {
    /// `sources` may already hold other files, such as tests, whose values will be set into the tree.
    pub fn of(content: &Content, sources: Sources) -> Self {
        let (root, layers) = (Node::empty_table(Span::default()), vec![ScriptLayer::default()]);
        let mut assembly = Self {
            sources,
            root,
            layers,
            mods: Vec::new(),
            chosen: Vec::new(),
            problems: Vec::new(),
            set_by_mods: HashMap::new(),
            excluded: Vec::new(),
        };
        assembly.root = assembly.read_data(&content.game, "game.toml");
        assembly.add_sheets(&content.game);
        assembly.add_scripts(
            &content.game,
            &SCRIPT_FOLDERS,
            words(assembly.root.get("game").and_then(|game| game.get("overrides"))).collect(),
        );
        content.mods.iter().for_each(|folder| assembly.add_mod(folder));
        for (id, span) in
            std::mem::take(&mut assembly.excluded).into_iter().filter(|(id, _)| assembly.mods.contains(id))
        {
            assembly.problems.push(
                assembly
                    .sources
                    .problem(span, format!("this mod cannot be played with `{id}`"))
                    .hint("leave one of them out"),
            );
        }
        content.settings.iter().for_each(|setting| assembly.add_setting(setting));
        assembly.add_library(&content.library);
        assembly
    }

    /// Merges a folder's TOML files, its manifest first.
    fn read_data(&mut self, folder: &Folder, manifest: &str) -> Node {
        let file = self.sources.add(folder.path(manifest), folder.files.get(manifest).cloned().unwrap_or_default());
        let mut tree = Node::parse(&self.sources, file, &mut self.problems);
        let is_data = |path: &str| {
            extension(path) == "toml"
                && path != manifest
                && (!path.contains('/') || is_in(path, &["cards", "charts", "effects"]))
        };
        for (path, text) in folder.files.iter().filter(|(path, _)| is_data(path)) {
            let file = self.sources.add(folder.path(path), text.clone());
            let added = Node::parse(&self.sources, file, &mut self.problems);
            self.problems.extend(merge_new(&self.sources, &mut tree, added));
        }
        tree
    }

    fn add_sheets(&mut self, folder: &Folder) {
        let fields: Vec<String> =
            self.root.get("card_fields").into_iter().flat_map(Node::entries).map(|(name, _)| name.to_owned()).collect();

        for (path, text) in folder.files.iter().filter(|(path, _)| is_card_sheet(path)) {
            let file = self.sources.add_sheet(folder.path(path), text.clone(), delimiter(text).unwrap_or(b','));
            let cards = read_sheet(&self.sources, file, &fields, &mut self.problems);
            let added = Node::new(Data::Table([("cards".to_owned(), cards)].into()), Span::new(file, 0..0));
            self.problems.extend(merge_new(&self.sources, &mut self.root, added));
        }
    }

    pub fn add_scripts(&mut self, folder: &Folder, subfolders: &[&str], overrides: Vec<(String, Span)>) {
        let scripts = folder.files.iter().filter(|(path, _)| {
            extension(path) == "rhai" && is_in(path, subfolders) && !path.starts_with("tests/mods/")
        });
        let files = scripts.map(|(path, text)| self.sources.add(folder.path(path), text.clone())).collect();
        self.layers.push(ScriptLayer { files, overrides });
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

    fn add_mod(&mut self, folder: &Folder) {
        let mut tree = self.read_data(folder, "mod.toml");
        let manifest = tree.take("mod").unwrap_or_else(|| Node::empty_table(tree.span));
        self.check_manifest(&manifest);
        let changes = ["set", "append", "insert_before", "insert_after"].map(|key| (key, tree.take(key)));
        for (path, span) in words(manifest.get("remove")) {
            let removed = Patcher { sources: &self.sources, root: &mut self.root }.remove(&path, span);
            self.problems.extend(removed.err());
        }
        let clashes = merge_new(&self.sources, &mut self.root, tree);
        self.problems
            .extend(clashes.into_iter().map(|clash| clash.hint("to change what exists, give its path under [set]")));
        self.add_sheets(folder);
        for (change, paths) in changes {
            for (path, value) in paths.iter().flat_map(Node::entries) {
                let mut patcher = Patcher { sources: &self.sources, root: &mut self.root };
                let outcome = match change {
                    "append" => patcher.append(path, value.clone()),
                    "insert_before" => patcher.insert(path, 0, value.clone()),
                    "insert_after" => patcher.insert(path, 1, value.clone()),
                    _ => {
                        self.warn_if_set_twice(path, value.key);
                        self.set(path, value.clone())
                    }
                };
                self.problems.extend(outcome.err());
            }
        }
        self.add_scripts(folder, &SCRIPT_FOLDERS, words(manifest.get("overrides")).collect());
    }

    fn check_manifest(&mut self, manifest: &Node) {
        let reader = Reader::new(&self.sources);
        let table = reader.table(manifest, &keys("mod"));
        check_format(&reader, table);
        let id = table.require("id", "\"my-mod\"").and_then(|node| reader.text(node)).unwrap_or_default();
        ["requires", "excludes", "overrides", "remove"].iter().for_each(|key| drop(table.words(key)));
        if self.mods.iter().any(|earlier| earlier == id) {
            reader.complain(manifest.key, format!("the mod `{id}` is added twice"), "name it once");
        }
        let game = self.root.get("game").and_then(|game| game.get("id")?.text()).unwrap_or_default();
        for (other, span) in words(table.get("game")).filter(|(other, _)| other != game) {
            reader.complain(
                span,
                format!("this is a mod of `{other}`, not of `{game}`"),
                "play it with that game, or change this line",
            );
        }
        for (needed, span) in words(table.get("requires")).filter(|(needed, _)| !self.mods.contains(needed)) {
            reader.complain(span, format!("this mod needs `{needed}`"), format!("put `--mod {needed}` before it"));
        }
        self.excluded.extend(words(table.get("excludes")));
        self.mods.push(id.to_owned());
        self.problems.extend(reader.problems.take());
    }

    fn warn_if_set_twice(&mut self, path: &str, span: Span) {
        if let Some(earlier) = self.set_by_mods.insert(path.replace('"', ""), span) {
            let problem =
                self.sources.problem(span, format!("two mods set `{path}`, and this later one wins")).warning();
            self.problems.push(problem.note(format!("also set at {}", self.sources.place(earlier))));
        }
    }

    /// Sets a rule option by its name, or any value by its path.
    pub fn set(&mut self, path: &str, value: Node) -> Result<(), Problem> {
        if let (Some(section), true) = (value.table(), self.root.get(path).is_some()) {
            // TOML reads an unquoted `cards.ace.copies = 3` as tables within tables.
            return section.iter().try_for_each(|(key, inner)| self.set_leaves(&format!("{path}.\"{key}\""), inner));
        }
        let option = path.strip_prefix("options.").unwrap_or(path).trim_matches('"');
        if option.contains('.') {
            return Patcher { sources: &self.sources, root: &mut self.root }.set(path, value).map(drop);
        }
        let options = self.root.get("options");
        if options.and_then(|options| options.get(option)).is_none() {
            let hint = suggest(option, options.into_iter().flat_map(Node::entries).map(|(name, _)| name));
            return Err(self.sources.problem(value.key, format!("there is no rule option `{option}`")).hint(hint));
        }
        self.chosen.push((option.to_owned(), value));
        Ok(())
    }

    fn set_leaves(&mut self, path: &str, value: &Node) -> Result<(), Problem> {
        match value.table() {
            Some(table) => {
                table.iter().try_for_each(|(key, inner)| self.set_leaves(&format!("{path}.\"{key}\""), inner))
            }
            None => self.set(path, value.clone()),
        }
    }

    fn add_setting(&mut self, setting: &str) {
        let file = self.sources.add(SETTING_FILE, setting);
        // A chart's heading may have `=` in it, as in rows.<=6=miss.
        let is_sign = |(at, letter): &(usize, char)| *letter == '=' && !setting[..*at].ends_with(['<', '>']);
        let split = setting.char_indices().find(is_sign).map_or(setting.len(), |(at, _)| at);
        let span = Span::new(file, (split + 1).min(setting.len())..setting.len());
        let text = self.sources.text(span).trim();
        let written = text.starts_with(['[', '{', '"', '\'']).then(|| Node::parse_value(&self.sources, span)).flatten();
        let value = Node {
            key: Span::new(file, 0..split),
            ..written.unwrap_or_else(|| Node::new(Data::Loose(text.to_owned()), span))
        };
        let outcome = self.set(setting[..split].trim(), value);
        self.problems.extend(outcome.err());
    }
}

/// How messages name a setting's source.
pub(crate) const SETTING_FILE: &str = "--set";

/// Merges trees that should not both give one value.
fn merge_new(sources: &Sources, tree: &mut Node, added: Node) -> Vec<Problem> {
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
