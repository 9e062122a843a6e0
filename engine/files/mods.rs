//! Applies a mod, or a setting, to what has been assembled so far.

use super::assemble::{Assembly, merge_new, words};
use super::changes::Verb;
use super::folder::Folder;
use super::keys::keys;
use super::patch::{PatchFault, Patched, Patcher};
use super::problem::{Problem, suggest};
use super::reader::DataReader;
use super::sheets::add_sheets;
use super::source::SourceSpan;
use super::tree::{Data, DataNode};

/// How messages name a setting's source.
pub(crate) const SETTING_FILE: &str = "--set";
pub(super) const USE_SET: &str = "to change what exists, give its path under [set]";

/// What a mod says of those that may come after it.
#[derive(Default)]
pub(super) struct Relations {
    excluded: Vec<(String, SourceSpan)>,
    /// Those that it must follow, and that have not come yet.
    overtaken: Vec<(String, SourceSpan)>,
}

impl Assembly {
    pub(super) fn add_mods(&mut self, folders: &[Folder]) {
        let mut relations = Relations::default();
        folders.iter().for_each(|folder| self.add_mod(folder, &mut relations));
        for (id, span) in relations.excluded.iter().filter(|(id, _)| self.mods.contains(id)) {
            let problem = self.sources.problem(*span, format!("this mod cannot be played with `{id}`"));
            self.problems.push(problem.hint("leave one of them out"));
        }
        for (id, span) in relations.overtaken.iter().filter(|(id, _)| self.mods.contains(id)) {
            let problem = self.sources.problem(*span, format!("this mod must come after `{id}`"));
            self.problems.push(problem.hint(format!("put `--mod {id}` before it")));
        }
    }

    fn add_mod(&mut self, folder: &Folder, relations: &mut Relations) {
        let first_file = self.sources.count();
        let (mut tree, unused) = self.read_data(folder, "mod");
        let manifest = tree.take("mod").unwrap_or_else(|| DataNode::empty_table(tree.span));
        let id = self.check_manifest(&manifest, relations);
        let builds_on = words(manifest.get("requires")).chain(words(manifest.get("after"))).map(|(id, _)| id);
        self.changes.start_mod(&id, builds_on.collect());
        let changes = ["set", "append", "insert_before", "insert_after"].map(|key| (key, tree.take(key)));
        let sheets = tree.take("sheets");
        for (path, span) in words(manifest.get("remove")) {
            let outcome = self.patch(Verb::Remove, span, |patcher| patcher.remove(&path, span));
            self.problems.extend(outcome.err());
        }
        let clashes = merge_new(&self.sources, &mut self.root, tree);
        self.problems.extend(clashes.into_iter().map(|clash| clash.hint(USE_SET)));
        add_sheets(self, folder, sheets, &unused);
        self.record_additions(first_file);
        for (change, paths) in changes {
            for (path, value) in paths.iter().flat_map(DataNode::entries) {
                let outcome = match change {
                    "append" => self.patch(Verb::Append, value.key, |patcher| patcher.append(path, value.clone())),
                    "insert_before" => {
                        self.patch(Verb::Insert, value.key, |patcher| patcher.insert(path, 0, value.clone()))
                    }
                    "insert_after" => {
                        self.patch(Verb::Insert, value.key, |patcher| patcher.insert(path, 1, value.clone()))
                    }
                    _ => self.set(path, value.clone()),
                };
                self.problems.extend(outcome.err());
            }
        }
        for (name, span) in words(manifest.get("overrides")) {
            self.changes.record(&self.sources, Verb::Override, vec![name], span, None);
        }
        self.add_rule_scripts(folder, Some(&manifest), &unused, Some(id));
        self.changes.end_mod(first_file..self.sources.count());
    }

    /// Gives the mod's id.
    fn check_manifest(&mut self, manifest: &DataNode, relations: &mut Relations) -> String {
        let reader = DataReader::new(&self.sources);
        let table = reader.table(manifest, &keys("mod"));
        table.check_format();
        let id = table.require("id", "\"my-mod\"").and_then(|node| reader.text(node)).unwrap_or_default();
        ["requires", "after", "excludes", "overrides", "remove"].iter().for_each(|key| drop(table.words(key)));
        if self.mods.iter().any(|earlier| earlier == id) {
            reader.complain(manifest.key, format!("the mod `{id}` is added twice"), "name it once");
        }
        let game = self.root.get("game").and_then(|game| game.get("id")?.text()).unwrap_or_default();
        for (other, span) in words(table.get("game")).filter(|(other, _)| other != game) {
            let message = format!("this is a mod of `{other}`, not of `{game}`");
            reader.complain(span, message, "play it with that game, or change this line");
        }
        for (needed, span) in words(table.get("requires")).filter(|(needed, _)| !self.mods.contains(needed)) {
            reader.complain(span, format!("this mod needs `{needed}`"), format!("put `--mod {needed}` before it"));
        }
        relations.excluded.extend(words(table.get("excludes")));
        relations.overtaken.extend(words(table.get("after")).filter(|(other, _)| !self.mods.contains(other)));
        self.mods.push(id.to_owned());
        self.problems.extend(reader.problems.take());
        id.to_owned()
    }

    /// Notes each card, chart, field and so on whose key is in a file from `first_file` on.
    fn record_additions(&mut self, first_file: usize) {
        fn find(node: &DataNode, path: &[String], first_file: usize, found: &mut Vec<(Vec<String>, SourceSpan)>) {
            for (key, child) in node.entries() {
                let is_new = child.key.file >= first_file && !path.is_empty() && path != ["values"];
                if is_new || child.table().is_some() {
                    let path = [path, &[key.to_owned()]].concat();
                    if is_new { found.push((path, child.key)) } else { find(child, &path, first_file, found) }
                }
            }
        }
        let mut found = Vec::new();
        find(&self.root, &[], first_file, &mut found);
        for (path, span) in found {
            self.problems.extend(self.changes.record(&self.sources, Verb::Add, path, span, None));
        }
    }

    fn patch(
        &mut self,
        verb: Verb,
        at: SourceSpan,
        work: impl FnOnce(&mut Patcher) -> Result<Patched, PatchFault>,
    ) -> Result<(), Problem> {
        match work(&mut Patcher { sources: &self.sources, root: &mut self.root }) {
            Ok(Patched { path, lost }) => {
                self.problems.extend(self.changes.record(&self.sources, verb, path, at, lost.as_ref()));
                Ok(())
            }
            Err(PatchFault::Other(problem)) => Err(problem),
            Err(PatchFault::Absent { problem, path, depth }) => self.explain_absence(problem, verb, &path, depth, at),
        }
    }

    /// `depth` is how many parts of the path are there. To remove what is removed already is no error.
    fn explain_absence(
        &mut self,
        problem: Problem,
        verb: Verb,
        path: &[String],
        depth: usize,
        at: SourceSpan,
    ) -> Result<(), Problem> {
        let Some(cause) = self.changes.cause_of_absence(path, depth) else { return Err(problem) };
        let (author, gone, place) = (cause.author(), cause.written_path(), self.sources.place(cause.span));
        if cause.verb != Verb::Remove {
            return Err(problem.note(format!("{author} replaces `{gone}`, at {place}")));
        }
        let problem = self.sources.problem(at, format!("`{gone}` is no longer there: {author} removes it"));
        let problem = problem.note(format!("removed at {place}"));
        if verb != Verb::Remove {
            return Err(problem.hint("make this change before that mod, or leave one of them out"));
        }
        self.problems.push(problem.warning());
        Ok(())
    }

    /// Sets a rule option by its name, or any value by its path.
    pub fn set(&mut self, path: &str, value: DataNode) -> Result<(), Problem> {
        if let (Some(section), true) = (value.table(), self.root.get(path).is_some()) {
            // TOML reads an unquoted `cards.ace.copies = 3` as tables within tables.
            return section.iter().try_for_each(|(key, inner)| self.set_leaves(&format!("{path}.\"{key}\""), inner));
        }
        let option = path.strip_prefix("options.").unwrap_or(path).trim_matches('"');
        if option.contains('.') {
            return self.patch(Verb::Set, value.key, |patcher| patcher.set(path, value));
        }
        let (options, path) = (self.root.get("options"), ["options", option, "default"].map(String::from));
        let Some(declared) = options.and_then(|options| options.get(option)) else {
            let hint = suggest(option, options.into_iter().flat_map(DataNode::entries).map(|(name, _)| name));
            let problem = self.sources.problem(value.key, format!("there is no rule option `{option}`")).hint(hint);
            return self.explain_absence(problem, Verb::Choose, &path, 1, value.key);
        };
        self.problems.extend(self.changes.record(
            &self.sources,
            Verb::Choose,
            path.into(),
            value.key,
            declared.get("default"),
        ));
        self.chosen.push((option.to_owned(), value));
        Ok(())
    }

    fn set_leaves(&mut self, path: &str, value: &DataNode) -> Result<(), Problem> {
        match value.table() {
            Some(table) => {
                table.iter().try_for_each(|(key, inner)| self.set_leaves(&format!("{path}.\"{key}\""), inner))
            }
            None => self.set(path, value.clone()),
        }
    }

    pub(super) fn add_setting(&mut self, setting: &str) {
        let file = self.sources.add(SETTING_FILE, setting);
        // A chart's heading may have `=` in it, as in rows.<=6=miss.
        let is_sign = |(at, letter): &(usize, char)| *letter == '=' && !setting[..*at].ends_with(['<', '>']);
        let split = setting.char_indices().find(is_sign).map_or(setting.len(), |(at, _)| at);
        let span = SourceSpan::new(file, (split + 1).min(setting.len())..setting.len());
        let text = self.sources.text(span).trim();
        let written =
            text.starts_with(['[', '{', '"', '\'']).then(|| DataNode::parse_value(&self.sources, span)).flatten();
        let value = DataNode {
            key: SourceSpan::new(file, 0..split),
            ..written.unwrap_or_else(|| DataNode::new(Data::Loose(text.to_owned()), span))
        };
        let outcome = self.set(setting[..split].trim(), value);
        self.problems.extend(outcome.err());
    }
}
