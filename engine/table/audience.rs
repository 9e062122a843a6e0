//! What each visitor is sent. A message depends only on what its viewer may see, and is sent only if it says something new.

use std::time::Instant;

use serde_json::{Value as Json, json};
use tokio::sync::mpsc::Sender;

use super::clocks::seconds_until;
use super::store::Role;
use super::thread::Table;
use crate::files::Problems;
use crate::flow::{Game, LogLine};
use crate::state::{Input, Viewer};

pub(super) struct Visitor {
    pub role: Role,
    pub is_host: bool,
    /// The seat that it sees and answers for.
    pub seat: Option<usize>,
    /// The step of a finished game that it is looking at.
    pub reviewing: Option<usize>,
    outbox: Sender<String>,
    pub is_lost: bool,
    last_state: Json,
    log: Vec<LogLine>,
    /// When the table's timer ends, and its seat's time for a question.
    clocks: [Option<Instant>; 2],
}

impl Visitor {
    pub fn new(role: Role, outbox: Sender<String>) -> Self {
        let seat = if let Role::Seat(seat) = role { Some(seat) } else { None };
        Self {
            role,
            is_host: role == Role::Host,
            seat,
            reviewing: None,
            outbox,
            is_lost: false,
            last_state: Json::Null,
            log: Vec::new(),
            clocks: [None; 2],
        }
    }

    pub fn send(&mut self, message: &Json) {
        self.is_lost |= self.outbox.try_send(message.to_string()).is_err();
    }

    /// A new scene is drawn afresh, so the state must follow it.
    pub fn show(&mut self, scene: &Json) {
        self.send(scene);
        self.last_state = Json::Null;
    }

    pub fn update(&mut self, table: &Table) {
        let (mut state, log) = self.state(table).unwrap_or_else(|problems| {
            (json!({ "type": "refused", "reason": table.failure(&problems, self.is_host) }), self.log.clone())
        });
        let kept = self.log.iter().zip(&log).take_while(|(sent, line)| sent == line).count();
        let clocks = [table.clocks.timer_ends(), self.seat.and_then(|seat| table.clocks.question_ends(seat))];
        if state != self.last_state || kept < log.len().max(self.log.len()) || clocks != self.clocks {
            (self.last_state, self.clocks) = (state.clone(), clocks);
            (state["log_from"], state["log"]) = (json!(kept), json!(log[kept..]));
            [state["timer"], state["time_to_answer"]] = clocks.map(|end| json!(end.map(seconds_until)));
            self.log = log;
            self.send(&state);
        }
    }

    fn state(&self, table: &Table) -> Result<(Json, Vec<LogLine>), Problems> {
        let is_over = table.game.outcome().is_some();
        let answers: Vec<usize> = table
            .game
            .inputs()
            .iter()
            .enumerate()
            .filter(|(_, input)| is_over && matches!(input, Input::Answer { .. }))
            .map(|(place, _)| place)
            .collect();
        let earlier = self
            .reviewing
            .and_then(|step| answers.get(step))
            .map(|inputs| table.game.save().replay_until(&table.game.rules, false, *inputs))
            .transpose()?;
        let game: &Game = earlier.as_ref().unwrap_or(&table.game);
        let viewer = if is_over && self.reviewing.is_some() {
            Viewer::Referee
        } else {
            self.seat.map_or(Viewer::Spectator, Viewer::Seat)
        };
        let state = json!({
            "type": "state",
            "seat": self.seat,
            "is_hot_seat": self.role == Role::HotSeat,
            "view": game.view(viewer)?,
            "prompt": self.seat.filter(|_| !is_over).and_then(|seat| game.prompt(seat)),
            "can_undo": self.seat.is_some_and(|seat| game.can_undo(seat)),
            "timed_out": self.seat.and_then(|seat| game.timed_out(seat)),
            "review": is_over.then(|| json!({ "steps": answers.len(), "step": self.reviewing.unwrap_or(answers.len()).min(answers.len()) })),
            "stoppage": table.stoppage.as_ref().map(|problems| table.failure(problems, self.is_host)),
            "edit": table.edit.describe(self.is_host),
            "links": self.is_host.then(|| table.record.links()),
        });
        Ok((state, game.log(viewer).into_iter().filter(|line| !line.detail).collect()))
    }
}
