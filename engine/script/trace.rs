//! Notes which effects fire: counted for `sim`, and logged for `--trace`.

use super::effects::Active;
use super::host::Call;
use crate::definition::Code;
use crate::state::{Audience, Level};

impl Call<'_> {
    /// `is_reading` is for modifiers and vetoes, which run again whenever they are needed.
    pub(super) fn fired(self, active: &Active, is_reading: bool, words: impl FnOnce() -> String) {
        if let Some(usage) = &mut self.world().usage {
            usage.fired[active.index] = true;
        }
        self.trace(active, is_reading, words);
    }

    pub(super) fn held_back(self, active: &Active, condition: Code, words: impl FnOnce() -> String) {
        self.trace(active, true, || {
            let snippet = &self.game().snippets[condition.0];
            format!(
                "does not {}: `{}` is false ({})",
                words(),
                snippet.text.trim(),
                self.game().sources.place(snippet.span)
            )
        });
    }

    pub(super) fn trace(self, active: &Active, is_reading: bool, words: impl FnOnce() -> String) {
        if self.world().traced.is_none() {
            return;
        }
        let line = format!("trace: {} {}", self.source_name(active), words());
        let mut world = self.world();
        let Some(traced) = world.traced.as_mut().filter(|traced| !(is_reading && traced.contains(&line))) else {
            return;
        };
        traced.push(line.clone());
        world.note(Level::Normal, Audience::ALL, &line);
    }
}
