//! "Pass for me": a person's standing order to have questions with one answer answered.

use super::saver;
use super::session::Session;
use crate::{Choice, Game, Prompt, Refusal, Viewer};

fn only_choice(prompt: &Prompt) -> Option<&Choice> {
    if let [only] = prompt.choices.as_slice() { Some(only) } else { None }
}

impl Session {
    pub(super) fn automatic_answer<'p>(&self, prompt: &'p Prompt) -> Option<&'p Choice> {
        only_choice(prompt).filter(|_| self.on_auto[prompt.seat])
    }

    /// A shared screen may be wiped at once, so there the log is kept for the seat's next real question.
    pub(super) fn tell_of_automatic_answer(&mut self, prompt: &Prompt, answer: &Choice) {
        if !self.shares_secret_screen() {
            self.catch_up(Viewer::Seat(prompt.seat));
            self.screen.faint(&format!("  {} {} (answered for you)", prompt.text, answer.label));
        }
    }

    pub(super) fn suggest_auto(&mut self, prompt: &Prompt) {
        if only_choice(prompt).is_some() && !std::mem::replace(&mut self.knows_of_auto[prompt.seat], true) {
            self.screen.faint("     (Enter takes an only choice. Type `auto` to have them all taken for you.)");
        }
    }

    pub(super) fn toggle_auto(&mut self, seat: usize) -> bool {
        (self.on_auto[seat], self.knows_of_auto[seat]) = (!self.on_auto[seat], true);
        self.screen.faint(match (self.on_auto[seat], self.shares_secret_screen()) {
            (true, false) => "Questions with one answer are now answered for you.",
            (true, true) => {
                "Questions with one answer are now answered for you. You are still handed the screen for them, so that \
                 nobody can tell."
            }
            (false, _) => "You are asked every question again.",
        });
        true
    }

    /// Goes back past automatic answers, as they would only be given again.
    pub(super) fn undo(&mut self, seat: usize) -> Result<(), Refusal> {
        let is_automatic =
            |game: &Game| game.prompt(seat).is_some_and(|prompt| self.automatic_answer(prompt).is_some());
        let mut earlier = self.table.clone();
        let mut undone = earlier.undo(seat);
        while undone.is_ok() && is_automatic(earlier.game()) {
            undone = earlier.undo(seat);
        }
        if undone.is_err() && self.table.allows_take_backs {
            earlier = self.table.clone();
            undone = earlier.ask_to_take_back(seat, true);
        }
        undone.map(|()| saver::change(&mut self.table, |table| *table = earlier))
    }
}
