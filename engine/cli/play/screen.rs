//! Where a game's text goes, and how it is styled.

use crate::cli::output;
use crate::hosting::terminal::Style;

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

    /// The window may change its width between one line and the next.
    pub fn style(&self) -> Style {
        Style { has_colour: self.has_colour, ..output::style() }
    }

    pub fn heading(&self, text: &str) {
        self.line(&format!("\n{}", self.style().bold(text)));
    }

    pub fn faint(&self, text: &str) {
        let style = self.style();
        self.line(&style.dim(&style.hang("", text)));
    }

    /// Wipes the screen and what has scrolled off it.
    pub fn clear(&self) {
        self.line("\x1b[H\x1b[2J\x1b[3J");
    }
}
