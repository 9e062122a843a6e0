//! Laying text out for a terminal.

use crate::files::printable;
use crate::flow::Save;

#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// In columns.
    pub width: usize,
    pub has_colour: bool,
}

impl Style {
    /// Wraps text after a prefix, with later lines set in to match.
    pub fn hang(self, prefix: &str, text: &str) -> String {
        let indent = " ".repeat(textwrap::core::display_width(prefix).min(self.width / 2));
        textwrap::fill(text, textwrap::Options::new(self.width).initial_indent(prefix).subsequent_indent(&indent))
    }

    /// Wraps text that may hold codes which a terminal would obey, and leaves those out.
    pub fn paragraph(self, text: &str) -> String {
        self.hang("", &printable(text))
    }

    pub fn bold(self, text: &str) -> String {
        self.coded(1, text)
    }

    pub fn dim(self, text: &str) -> String {
        self.coded(2, text)
    }

    fn coded(self, code: u8, text: &str) -> String {
        if self.has_colour && !text.is_empty() { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

/// The name of a save's game, fit to print whoever wrote the save.
pub(crate) fn game_of(save: &Save) -> String {
    printable(save.content().name())
}

/// Lines up rows in columns.
pub(crate) fn columns(rows: &[Vec<String>]) -> String {
    let width_of = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width_of).collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
