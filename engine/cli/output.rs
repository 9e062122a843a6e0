//! Writing to the terminal.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;

use crate::Problem;
use crate::hosting::terminal::Style;

/// Text wider than this is hard to read.
const WIDEST: usize = 110;

/// Why stdout takes no more. The command goes on, so that its files are written and its exit code is true.
static WRITE_ERROR: OnceLock<ErrorKind> = OnceLock::new();

pub fn print_line(line: &str) {
    if !is_closed()
        && let Err(error) = writeln!(std::io::stdout(), "{line}")
    {
        let _ = WRITE_ERROR.set(error.kind());
        if has_failed() {
            warn(&format!("error: cannot write the output: {error}"));
        }
    }
}

pub fn is_closed() -> bool {
    WRITE_ERROR.get().is_some()
}

/// A reader that has merely left is no failure.
pub fn has_failed() -> bool {
    WRITE_ERROR.get().is_some_and(|kind| *kind != ErrorKind::BrokenPipe)
}

pub fn warn(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

pub fn json(document: &impl serde::Serialize) {
    print_line(&serde_json::to_string_pretty(document).expect("plain data"));
}

pub fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var("TERM").as_deref() != Ok("dumb")
}

pub fn report<'a>(problems: impl IntoIterator<Item = &'a Problem>) {
    let colour = takes_colour(&std::io::stderr());
    problems.into_iter().for_each(|problem| warn(&format!("{}\n", problem.render(colour))));
}

fn width() -> usize {
    terminal_size::terminal_size().map_or(100, |(width, _)| usize::from(width.0)).clamp(40, WIDEST)
}

pub fn progress_bar(total: u64) -> indicatif::ProgressBar {
    let style =
        indicatif::ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("a valid template");
    indicatif::ProgressBar::new(total).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// For text with no colour.
pub fn style() -> Style {
    Style { width: width(), has_colour: false }
}
