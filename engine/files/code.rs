//! Rhai source: whole files, and snippets written inside TOML strings and cells.

use super::source::SourceSpan;

/// The index of a [`Snippet`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Code(pub usize);

#[derive(Debug, Clone)]
pub(crate) struct Snippet {
    pub text: String,
    pub span: SourceSpan,
    pub variables: Vec<String>,
    /// Text with `${...}` in it, and not a script.
    pub is_template: bool,
}

/// The script files of the library, the game or one mod. A layer may replace functions of those before it.
#[derive(Debug, Clone, Default)]
pub(crate) struct ScriptLayer {
    pub files: Vec<usize>,
    pub overrides: Vec<(String, SourceSpan)>,
    pub mod_id: Option<String>,
}
