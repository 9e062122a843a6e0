//! Reading lines, with editing and history when there is a terminal.

use std::io::{BufRead, IsTerminal, Write};

pub struct Lines {
    editor: Option<rustyline::DefaultEditor>,
}

impl Lines {
    pub fn new() -> Self {
        let is_interactive = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        Self { editor: is_interactive.then(|| rustyline::DefaultEditor::new().ok()).flatten() }
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    /// `None` at Ctrl-C or the end of input.
    pub fn read(&mut self, prompt: &str, is_remembered: bool) -> Option<String> {
        let Some(editor) = &mut self.editor else {
            let _ = write!(std::io::stderr(), "{}", if std::io::stdin().is_terminal() { prompt } else { "" });
            let mut line = Vec::new();
            let length = std::io::stdin().lock().read_until(b'\n', &mut line).ok()?;
            return (length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned());
        };
        let line = editor.readline(prompt).ok()?;
        if is_remembered {
            let _ = editor.add_history_entry(&line);
        }
        Some(line.trim().to_owned())
    }
}
