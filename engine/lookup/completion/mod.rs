//! What may be written at the cursor.

mod data;
mod items;
mod script;
mod typing;

use super::analysis::Analysis;
use super::lines::Caret;
use super::signatures::CallHelp;
pub(super) use items::{Completions, Suggestion, SuggestionKind};
use typing::Typing;

impl Analysis {
    /// `text` is the file as the editor has it, and not as it was mended.
    pub fn complete(&self, file: usize, text: &str, caret: Caret) -> Completions {
        match Typing::at(self, file, text, caret) {
            Some(Typing::Script(script)) => script::complete(self, &script),
            Some(Typing::Key(entry)) => data::complete_key(self, &entry).in_text(entry.is_quoted),
            Some(Typing::Value(entry)) => data::complete_value(self, &entry).in_text(entry.is_quoted),
            None => Completions::default(),
        }
    }

    pub fn help(&self, file: usize, text: &str, caret: Caret) -> Option<CallHelp> {
        match Typing::at(self, file, text, caret)? {
            Typing::Script(script) => self.help_in_script(&script.text),
            Typing::Value(entry) if entry.of == crate::files::KeyType::Calls => self.help_in_effects(entry.typed),
            _ => None,
        }
    }
}
