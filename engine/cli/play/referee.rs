//! `--dice ask`: a referee at a real table types in the dice and draws.

use super::session::Session;
use crate::ChanceRequest;
use crate::cli::{Done, output};
use crate::hosting::terminal::chance_question;

impl Session {
    pub(super) fn ask_referee(&mut self, request: &ChanceRequest) -> Done<bool> {
        self.catch_up(self.usual_viewer());
        let names: Vec<&str> = request.outcomes.iter().map(|(name, _)| name.as_str()).collect();
        let question = chance_question(self.game(), request)?;
        self.screen.line(&output::style().hang("", &question));
        let Some(line) = self.read("referee> ")?.filter(|line| line != "quit") else { return Ok(false) };
        for word in line.split([' ', ',']).filter(|word| !word.is_empty()) {
            let numbered = word
                .parse::<usize>()
                .ok()
                .and_then(|number| names.get(number.checked_sub(1)?))
                .filter(|_| !request.is_die && !names.contains(&word));
            let supplied = self.give(|game| game.supply(numbered.unwrap_or(&word)));
            let is_refused = supplied.is_err();
            self.after_input(supplied)?;
            if is_refused || !request.is_die {
                break;
            }
        }
        Ok(true)
    }
}
