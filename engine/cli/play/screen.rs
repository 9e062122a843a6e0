//! Where a game's text goes, and how it is styled.

use crate::cli::output;

pub(super) struct Screen {
    /// With --json, stdout holds only the result, and people read stderr.
    uses_stderr: bool,
    is_silent: bool,
    has_colour: bool,
}

impl Screen {
    pub fn new(json: bool, is_watched: bool) -> Self {
        Self {
            uses_stderr: json,
            is_silent: json && !is_watched,
            has_colour: !json && output::takes_colour(&std::io::stdout()),
        }
    }

    pub fn line(&self, text: &str) {
        match (self.is_silent, self.uses_stderr) {
            (true, _) => {}
            (_, true) => output::warn(text),
            _ => output::print_line(text),
        }
    }

    fn styled(&self, code: u8, text: &str) -> String {
        if self.has_colour && !text.is_empty() { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }

    pub fn bold(&self, text: &str) -> String {
        self.styled(1, text)
    }

    pub fn dim(&self, text: &str) -> String {
        self.styled(2, text)
    }

    pub fn heading(&self, text: &str) {
        self.line(&format!("\n{}", self.bold(text)));
    }

    pub fn faint(&self, text: &str) {
        self.line(&self.dim(&output::hang("", text)));
    }

    /// Wipes the screen and what has scrolled off it.
    pub fn clear(&self) {
        self.line("\x1b[H\x1b[2J\x1b[3J");
    }
}
