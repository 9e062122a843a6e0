//! `play --jsonl`: a program takes seats, one JSON object to a line.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::session::Session;
use crate::cli::Done;
use crate::cli::saves::summary;
use crate::{Refusal, Viewer};

#[derive(Deserialize)]
struct Answer {
    choice: String,
    seat: Option<usize>,
}

impl Session {
    /// Gives false at the end of input.
    pub(super) fn ask_program(&mut self, seat: usize) -> Done<bool> {
        let (view, log) = (self.game().view(Viewer::Seat(seat))?, self.unsent_log(seat));
        // A prompt tells the program that its last answer is safe.
        self.saver.keep(&self.table, false)?;
        say!(
            "{}",
            json!({ "type": "prompt", "seat": seat, "prompt": self.game().prompt(seat), "view": view, "log": log })
        );
        while let Some(line) = self.lines.read("") {
            let reason = match serde_json::from_str::<Answer>(&line) {
                Err(error) => format!("send a line like {{\"choice\": \"NAME\"}}: {error}"),
                Ok(answer) if answer.seat.is_some_and(|other| other != seat) => {
                    format!("it is seat {seat} that is being asked")
                }
                Ok(answer) => match self.give(|game| game.answer(seat, &answer.choice)) {
                    Err(Refusal::Illegal(reason)) => reason,
                    answered => return self.after_input(answered),
                },
            };
            say!("{}", json!({ "type": "refused", "seat": seat, "reason": reason }));
        }
        Ok(false)
    }

    fn unsent_log(&mut self, seat: usize) -> Json {
        json!(self.log_shown.unread(self.table.game(), Viewer::Seat(seat)))
    }

    pub(super) fn send_ending(&mut self) -> Done {
        let mut ending = summary(self.game());
        if self.game().outcome().is_none() {
            ending["seed"].take();
        }
        ending["type"] = json!("end");
        ending["logs"] = (0..self.names().len())
            .map(|seat| if self.table.seating.is_human(seat) { self.unsent_log(seat) } else { Json::Null })
            .collect();
        say!("{ending}");
        Ok(())
    }
}
