//! Reads just enough of the engine's Rust to tell what each file declares and names.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub struct Source {
    /// From `engine/`, such as `lab/sim.rs`.
    pub file: String,
    /// From the crate's root, such as `["lab", "sim"]`.
    pub module: Vec<String>,
    pub text: String,
    /// Words and signs, without comments and literals.
    pub tokens: Vec<String>,
    /// Each path into this crate, in a `use` or in code.
    pub mentions: Vec<Mention>,
}

pub struct Mention {
    /// From the crate's root.
    pub path: Vec<String>,
    /// The name that a `use` gives it.
    pub imported_as: Option<String>,
    /// It stands in a `pub use`.
    pub is_published: bool,
}

/// Every Rust file under `engine/`.
pub fn engine() -> &'static [Source] {
    static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(read_engine);
    &SOURCES
}

fn read_engine() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("engine");
    let read = |path: &PathBuf| {
        let file = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        Source::new(&file, &std::fs::read_to_string(path).unwrap())
    };
    rust_files(&root).iter().map(read).collect()
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|end| end == "rs") {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// The file that defines what a path names, however often that is re-exported.
pub fn home_of<'a>(sources: &'a [Source], path: &[String]) -> Option<&'a Source> {
    let around = sources.iter().filter(|source| path.starts_with(&source.module));
    let source = around.max_by_key(|source| source.module.len())?;
    let Some((name, rest)) = path[source.module.len()..].split_first() else { return Some(source) };
    // A module of tests imports from its own file.
    let mut imports = source.mentions.iter().filter(|mention| !path.starts_with(&mention.path));
    match imports.find(|mention| mention.imported_as.as_ref() == Some(name)) {
        Some(import) => home_of(sources, &[&import.path, rest].concat()),
        None => Some(source),
    }
}

impl Source {
    pub fn new(file: &str, text: &str) -> Self {
        let parts = file.trim_end_matches(".rs").split('/').map(str::to_owned);
        let module = parts.filter(|part| part != "mod" && file != "lib.rs").collect();
        let mut source = Self { file: file.into(), module, text: text.into(), tokens: tokens(text), mentions: vec![] };
        source.find_mentions();
        source
    }

    /// Its folder under `engine/`, or its own name if it is in none.
    pub fn layer(&self) -> &str {
        self.module.first().map_or("", String::as_str)
    }

    /// Empty past either end.
    pub fn token(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", String::as_str)
    }

    /// The places at which these tokens stand in a row.
    pub fn places_of(&self, wanted: &[&str]) -> Vec<usize> {
        let is_here = |at: &usize| wanted.iter().enumerate().all(|(step, token)| self.token(at + step) == *token);
        (0..self.tokens.len()).filter(is_here).collect()
    }

    /// What is inside the next braces. It is empty if a `;` comes first.
    pub fn body_after(&self, from: usize) -> Range<usize> {
        let open = (from..self.tokens.len()).find(|at| matches!(self.token(*at), "{" | ";"));
        let Some(open) = open.filter(|at| self.token(*at) == "{") else { return from..from };
        let (mut end, mut depth) = (open, 1);
        while depth > 0 {
            end += 1;
            match self.tokens[end].as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
        }
        open + 1..end
    }

    fn find_mentions(&mut self) {
        let inline_modules: Vec<_> = self.places_of(&["mod"]).into_iter().map(|at| (at, self.body_after(at))).collect();
        let children: Vec<String> = inline_modules.iter().map(|(at, _)| self.token(at + 1).to_owned()).collect();
        let mut at = 0;
        while at < self.tokens.len() {
            let (start, is_import) = (at, self.token(at) == "use" && self.token(at + 1) != "<");
            let is_visibility = self.token(at) == "in" && self.token(at.wrapping_sub(1)) == "(";
            if is_import || is_visibility {
                at += 1;
            } else if !is_word(self.token(at)) || self.token(at + 1) != "::" {
                at += 1;
                continue;
            }
            let paths = self.read_paths(&mut at, Vec::new());
            let around = inline_modules.iter().filter(|(_, body)| body.contains(&start));
            let module = [self.module.clone(), around.map(|(at, _)| self.token(at + 1).to_owned()).collect()].concat();
            for (written, name) in paths.into_iter().filter(|_| !is_visibility) {
                let Some(path) = self.absolute(&module, &children, &written) else { continue };
                let is_published = is_import && self.token(start.wrapping_sub(1)) == "pub";
                self.mentions.push(Mention { path, imported_as: is_import.then_some(name), is_published });
            }
        }
    }

    /// Reads `a::b` or `a::{b, c::{self, d as e}}`, and gives each whole path with the name that it goes by.
    fn read_paths(&self, at: &mut usize, mut path: Vec<String>) -> Vec<(Vec<String>, String)> {
        while is_word(self.token(*at)) || self.token(*at) == "*" {
            if self.token(*at) != "self" || path.is_empty() {
                path.push(self.token(*at).to_owned());
            }
            *at += 1;
            if self.token(*at) != "::" {
                let name = if self.token(*at) == "as" { self.token(*at + 1) } else { path.last().unwrap() }.to_owned();
                *at += if self.token(*at) == "as" { 2 } else { 0 };
                return vec![(path, name)];
            }
            *at += 1;
        }
        if self.token(*at) != "{" {
            return vec![(path, String::new())];
        }
        let mut paths = Vec::new();
        while self.token(*at) != "}" {
            *at += 1;
            if self.token(*at) != "}" {
                paths.extend(self.read_paths(at, path.clone()));
            }
        }
        *at += 1;
        paths
    }

    /// `None` for a path that leads to another crate, or that starts at an item of this file.
    fn absolute(&self, module: &[String], children: &[String], written: &[String]) -> Option<Vec<String>> {
        let (first, rest) = written.split_first()?;
        match first.as_str() {
            "crate" => Some(rest.to_vec()),
            "self" => Some([module, rest].concat()),
            "super" => {
                let up = written.iter().take_while(|step| *step == "super").count();
                Some([&module[..module.len() - up], &written[up..]].concat())
            }
            _ if children.contains(first) => Some([module, written].concat()),
            _ => {
                let import = self.mentions.iter().find(|mention| mention.imported_as.as_ref() == Some(first))?;
                Some([&import.path, rest].concat())
            }
        }
    }
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
}

fn tokens(mut text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
        let skipped = if first.is_whitespace() { Some(first.len_utf8()) } else { length_of_comment_or_literal(text) };
        let sign = if text.starts_with("::") || text.starts_with("..") { 2 } else { first.len_utf8() };
        let (token, rest) = text.split_at(skipped.unwrap_or(if word > 0 { word } else { sign }));
        if skipped.is_none() {
            tokens.push(token.to_owned());
        }
        text = rest;
    }
    tokens
}

fn length_of_comment_or_literal(text: &str) -> Option<usize> {
    let past = |from: usize, end: &str| text[from..].find(end).map(|at| from + at + end.len());
    if text.starts_with("//") {
        return past(0, "\n").or(Some(text.len()));
    }
    if text.starts_with("/*") {
        return past(2, "*/");
    }
    if let Some(raw) = text.strip_prefix('r').filter(|raw| raw.trim_start_matches('#').starts_with('"')) {
        let hashes = &raw[..raw.find('"')?];
        return past(hashes.len() + 2, &format!("\"{hashes}"));
    }
    let mut letters = text.char_indices();
    let (_, quote) = letters.next().filter(|(_, quote)| ['"', '\''].contains(quote))?;
    let is_lifetime = quote == '\'' && !text.starts_with("'\\") && text.chars().nth(2) != Some('\'');
    while let Some((at, letter)) = letters.next().filter(|_| !is_lifetime) {
        if letter == '\\' {
            letters.next();
        } else if letter == quote {
            return Some(at + 1);
        }
    }
    None
}
