//! Reading lines, with editing, history and completion when there is a terminal.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, IsTerminal, Stdin, Write};
use std::path::PathBuf;

use rustyline::history::FileHistory;

const HISTORY_FILE: &str = ".turnwright_history";

pub struct LineReader {
    editor: Option<rustyline::Editor<KnownWords, FileHistory>>,
    history: Option<PathBuf>,
    /// Read when there is no editor.
    piped: BufReader<Stdin>,
}

/// What Tab completes.
struct KnownWords(BTreeSet<String>);

impl rustyline::completion::Completer for KnownWords {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len();
        Ok((start, self.0.iter().filter(|word| word.starts_with(&line[start..cursor])).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for KnownWords {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for KnownWords {}
impl rustyline::validate::Validator for KnownWords {}
impl rustyline::Helper for KnownWords {}

impl LineReader {
    /// With no history, so that one player cannot call up another's answers.
    pub fn new() -> Self {
        let is_interactive = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        let config = rustyline::Config::builder().completion_type(rustyline::CompletionType::List).build();
        let editor = is_interactive.then(|| rustyline::Editor::with_config(config).ok()).flatten();
        Self { editor, history: None, piped: BufReader::new(std::io::stdin()) }
    }

    /// With a history that is kept in the home folder.
    pub fn remembering() -> Self {
        let mut lines =
            Self { history: Some(std::env::home_dir().unwrap_or_default().join(HISTORY_FILE)), ..Self::new() };
        let _ = lines.editor.as_mut().zip(lines.history.as_ref()).map(|(editor, path)| editor.load_history(path));
        lines
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    pub fn complete(&mut self, words: Vec<String>) {
        if let Some(editor) = &mut self.editor {
            editor.set_helper(Some(KnownWords(words.into_iter().collect())));
        }
    }

    pub fn has_line_waiting(&self) -> bool {
        self.piped.buffer().contains(&b'\n')
    }

    /// `None` at Ctrl-C, at the end of input, or once nobody reads the output.
    pub fn read(&mut self, prompt: &str) -> Option<String> {
        if super::output::is_closed() {
            return None;
        }
        let Some(editor) = &mut self.editor else {
            let _ = write!(std::io::stderr(), "{}", if std::io::stdin().is_terminal() { prompt } else { "" });
            let mut line = Vec::new();
            let length = self.piped.read_until(b'\n', &mut line).ok()?;
            return (length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned());
        };
        let line = editor.readline(prompt).ok()?;
        if let Some(path) = &self.history {
            let _ = editor.add_history_entry(&line).and_then(|_| editor.append_history(path));
        }
        Some(line.trim().to_owned())
    }
}

pub(super) fn is_yes(line: &str) -> bool {
    matches!(&*line.to_lowercase(), "y" | "yes")
}
