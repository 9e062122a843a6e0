//! One game, with any mod, as far as it can be read.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::lines::find_word;
use super::mend::{Mended, mend};
use super::project::{Project, content_of_mod};
use crate::definition::Definition;
use crate::files::{Content, DataNode, Folder, Problem, ProblemKind, SourceSpan, Sources, Unsaved, extension};
use crate::flow::Rules;
use crate::language::tree::ScriptFunction;
use crate::language::with_room_for_trees;
use crate::mechanics::Rulebook;

/// Stands in where there is no game, so that the script API is known all the same.
const NO_GAME: &str = "game = { id = 'none', players = 2 }\nphases.game.steps = [{ run = 'true' }]";

pub(super) struct Analysis {
    pub book: Arc<Rulebook>,
    /// Of the TOML files and sheets, with the mods applied.
    pub tree: DataNode,
    /// The game's own, and after them the files that play does not read, such as tests. Broken ones are mended.
    pub sources: Sources,
    pub problems: Vec<Problem>,
    /// The game's, and then each mod's.
    folders: Vec<String>,
}

/// Each file's latest text, and what mending made of it, so that only a file that has changed is parsed twice.
#[derive(Default)]
pub(super) struct Mendings(HashMap<String, (Arc<str>, Option<Mended>)>);

impl Mendings {
    /// Mends a folder's files, and gives those that needed it.
    fn mend(&mut self, folder: &mut Folder) -> Vec<Mended> {
        let (mut all, home) = (Vec::new(), folder.name.clone());
        for (path, text) in folder.files.iter_mut().filter(|(path, _)| !is_a_mods(path)) {
            let name = format!("{home}/{path}");
            if self.0.get(&name).is_none_or(|(known, _)| known != text) {
                self.0.insert(name.clone(), (text.clone(), mend(&name, text)));
            }
            if let Some(mended) = &self.0[&name].1 {
                *text = mended.text.clone();
                all.push(mended.clone());
            }
        }
        all
    }
}

fn is_a_mods(path: &str) -> bool {
    path.starts_with("mods/") || path.starts_with("tests/mods/")
}

impl Analysis {
    pub fn of(project: &Project, unsaved: &Unsaved, mendings: &mut Mendings) -> Self {
        let content = match project {
            Project::Game(folder) => Folder::being_edited(folder, unsaved).map(Content::of).map_err(Some),
            Project::Mod(folder) => content_of_mod(folder, unsaved).map_err(Some),
            Project::Script(_) => Err(None),
        };
        let analysis = content.and_then(|content| Self::of_content(content, mendings));
        analysis.unwrap_or_else(|problem| Self::of_files_alone(project, unsaved, mendings, problem))
    }

    pub fn of_saved(content: Content) -> Self {
        with_room_for_trees(|| {
            Self::of_content(content, &mut Mendings::default()).unwrap_or_else(|_| Self::of_no_game())
        })
    }

    fn of_no_game() -> Self {
        Self::load(&Content::from_files("none", [("game.toml", NO_GAME)])).expect("it is TOML")
    }

    fn of_content(mut content: Content, mendings: &mut Mendings) -> Result<Self, Option<Problem>> {
        let folders = [&mut content.game].into_iter().chain(&mut content.mods);
        let mended: Vec<Mended> = folders.flat_map(|folder| mendings.mend(folder)).collect();
        let mut analysis = Self::load(&content)?;
        // A file that is not read is warned of as that, whatever it holds.
        let is_read = |name: &str| analysis.sources.named(name).is_some() || analysis.root_table(name) == "test_file";
        let mended: Vec<Mended> = mended.into_iter().filter(|mended| is_read(&mended.problem.file)).collect();
        analysis.problems.retain(|problem| !mended.iter().any(|mended| may_follow_from(problem, mended)));
        analysis.problems.splice(0..0, mended.into_iter().map(|mended| mended.problem));
        [&content.game].into_iter().chain(&content.mods).for_each(|folder| analysis.add_unplayed(folder));
        Ok(analysis)
    }

    fn of_files_alone(project: &Project, unsaved: &Unsaved, mendings: &mut Mendings, problem: Option<Problem>) -> Self {
        let mut analysis = Self::of_no_game();
        let home = project.manifest().parent().unwrap_or(Path::new("")).to_owned();
        let open = unsaved.iter().filter(|(path, _)| path.starts_with(project.path())).filter_map(|(path, text)| {
            Some((path.strip_prefix(&home).ok()?.to_string_lossy().replace('\\', "/"), text.as_str().into()))
        });
        let mut folder = Folder::of_texts(&home.to_string_lossy(), open);
        let syntax = mendings.mend(&mut folder).into_iter().map(|mended| mended.problem);
        analysis.problems = problem.into_iter().chain(syntax).collect();
        analysis.folders.insert(usize::from(matches!(project, Project::Mod(_))), folder.name.clone());
        analysis.add_unplayed(&folder);
        analysis
    }

    fn load(content: &Content) -> Result<Self, Option<Problem>> {
        let (tree, mut book) = (RefCell::new(None), None);
        let loaded = Rules::observed(
            content,
            &Sources::default(),
            &|assembly| {
                tree.replace(Some(assembly.root.clone()));
                Ok(())
            },
            &mut |read| book = Some(read.clone()),
        );
        let problems = content.problems_after(loaded);
        let (Some(book), Some(tree)) = (book, tree.into_inner()) else { return Err(problems.into_iter().next()) };
        let folders = [&content.game].into_iter().chain(&content.mods).map(|folder| folder.name.clone()).collect();
        Ok(Self { sources: book.game.sources.clone(), book, tree, problems, folders })
    }

    fn add_unplayed(&mut self, folder: &Folder) {
        if !Path::new(&folder.name).is_absolute() {
            return;
        }
        for (path, text) in folder.files.iter().filter(|(path, _)| !is_a_mods(path)) {
            let is_source = ["rhai", "toml"].contains(&extension(path).as_str());
            if is_source && self.sources.named(&folder.path(path)).is_none() {
                self.sources.add(folder.path(path), text.clone());
            }
        }
    }

    pub fn game(&self) -> &Definition {
        &self.book.game
    }

    pub fn is_played(&self, file: usize) -> bool {
        file < self.game().sources.count()
    }

    /// Whether a change to a file could change it.
    pub fn rests_on(&self, file: &Path) -> bool {
        self.folders.iter().any(|folder| file.starts_with(folder))
    }

    pub fn file_at(&self, path: &Path) -> Option<usize> {
        (0..self.sources.count()).find(|file| Path::new(&self.sources.get(*file).name) == path)
    }

    /// The table of `keys.toml` that a TOML file is.
    pub fn root_table(&self, name: &str) -> &'static str {
        let mut folders = self.folders.iter().enumerate().rev();
        match folders.find_map(|(place, folder)| Some((place, name.strip_prefix(folder)?.strip_prefix('/')?))) {
            Some((_, path)) if path.starts_with("tests/") => "test_file",
            Some((1.., _)) => "mod_file",
            _ => "file",
        }
    }

    /// Words for people, with each path from its game's or its mod's folder on.
    pub fn with_short_paths(&self, words: &str) -> String {
        let outer = self.folders.iter().filter_map(|folder| Some((folder, Path::new(folder).file_name()?.to_str()?)));
        outer.fold(words.to_owned(), |words, (folder, name)| words.replace(&format!("{folder}/"), &format!("{name}/")))
    }

    /// The functions of a script that is no part of the game, if it parses. The last is its main part.
    pub fn draft(&self, text: &str, span: SourceSpan, variables: &[&str]) -> Option<Vec<ScriptFunction>> {
        let linked = self.book.program.link_faulty(&self.sources, (text, span), &[], variables, &mut Vec::new());
        Some(linked.ok()?.program.functions)
    }

    /// The variables that tests and `run` give to a script.
    pub fn seat_variables(&self) -> Vec<String> {
        (0..self.game().about.most_players).map(|seat| format!("seat{seat}")).collect()
    }
}

/// Whether a problem may be only an echo of a file's being broken: it is in a part that was mended, or it misses
/// something that such a part names.
fn may_follow_from(problem: &Problem, mended: &Mended) -> bool {
    if problem.file == mended.problem.file && mended.lines.iter().any(|lines| lines.contains(&problem.line)) {
        return true;
    }
    let is_script = mended.problem.kind == ProblemKind::Syntax;
    let hint = problem.hint.iter().filter(|_| !is_script && problem.suggestion().is_none());
    let mut names = [&problem.message].into_iter().chain(hint).flat_map(|words| words.split('`').skip(1).step_by(2));
    let is_named = |name: &str| !name.is_empty() && find_word(&mended.doubtful, name).is_some();
    let is_in_library = |name: &str| Folder::library().files.values().any(|script| defines(script, name));
    match problem.kind {
        ProblemKind::UnknownFunction if is_script => names.any(|name| defines(&mended.doubtful, name)),
        ProblemKind::UnknownFunction => is_named("library") && names.any(is_in_library),
        ProblemKind::UnknownProperty | ProblemKind::UnknownName => names.any(is_named),
        ProblemKind::General => !is_script && names.any(is_named),
        _ => false,
    }
}

fn defines(script: &str, function: &str) -> bool {
    find_word(script, &format!("fn {function}")).is_some()
}
