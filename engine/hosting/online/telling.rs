//! What a table tells its visitors of its log and its failures.

use crate::files::Problems;
use crate::flow::{Game, LogLine};
use crate::hosting::Table;
use crate::state::Viewer;

impl Table {
    /// Drops the latest note that says this.
    pub(super) fn unsay(&mut self, text: &str) {
        if let Some(place) = self.ledger.notes.iter().rposition(|note| note.text == text) {
            self.ledger.notes.remove(place);
        }
    }

    /// The lines that people read, each with the place of its first entry. A roll is among them even if it was a quiet one.
    pub(super) fn log_of(&self, game: &Game, viewer: Viewer) -> Vec<(usize, LogLine)> {
        let mut lines: Vec<(usize, LogLine)> = Vec::new();
        for (place, line) in game.log_places(viewer).zip(game.log(viewer)) {
            // A roll that is this line's footnote is told with it.
            for footnote in line.footnotes.iter().filter(|_| !line.dice.is_empty()) {
                let since_told = lines.iter().rev().take_while(|(_, earlier)| earlier.footnotes.is_empty());
                let found =
                    since_told.enumerate().find(|(_, (_, earlier))| earlier.detail && earlier.text == *footnote);
                if let Some((back, _)) = found {
                    lines.remove(lines.len() - 1 - back);
                }
            }
            if !line.detail || !line.dice.is_empty() {
                lines.push((place, line));
            }
        }
        for note in self.ledger.notes.iter().filter(|note| note.after <= game.log_entries()) {
            let line = LogLine { text: note.text.clone(), ..LogLine::default() };
            let place = note.after.saturating_sub(1);
            lines.insert(lines.partition_point(|(other, _)| *other <= place), (place, line));
        }
        lines.iter_mut().for_each(|(_, line)| line.detail = false);
        lines
    }

    /// An error may name secrets, so only a host who has no human rival is given its words.
    pub(super) fn failure(&self, problems: &Problems, is_host: bool) -> String {
        if is_host && self.seating.humans().count() < 2 {
            return problems.to_string();
        }
        let what = match problems.iter().find(|problem| problem.line > 0) {
            Some(problem) => format!("the rules failed at {}:{}", problem.file, problem.line),
            None => "the game could not go on".into(),
        };
        format!("{what}, and nothing has changed. The server's terminal says why")
    }
}
