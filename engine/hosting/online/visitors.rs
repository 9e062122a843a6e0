//! What each visitor is sent. A message depends only on what its viewer may see, and is sent only if it says something new.

use std::sync::Arc;
use std::time::Duration;

use super::beats::beats;
use super::clocks::{Clocks, seconds_until};
use super::messages::{Links, Message, Review, ReviewedAnswer, Standing, StateMessage};
use crate::files::Problems;
use crate::flow::stills::Cue;
use crate::flow::{Game, LogLine};
use crate::hosting::Table;
use crate::state::Viewer;

pub(crate) type VisitorId = u64;

/// What a link lets its holder do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Watches, hands out the links, and decides about edited rules.
    Host,
    Seat(usize),
    /// Takes every human seat, one at a time.
    HotSeat,
    Spectator,
}

pub(super) struct Visitor {
    pub role: Role,
    pub is_host: bool,
    /// The seat that it sees and answers for.
    pub seat: Option<usize>,
    /// The step of a finished game that it is looking at.
    pub reviewing: Option<usize>,
    told: LastSent,
}

/// What a visitor was last sent.
#[derive(Default)]
struct LastSent {
    standing: Option<Standing>,
    log: Vec<LogLine>,
    /// When the table's timer ends, and its seat's time for a question.
    clocks: [Option<Duration>; 2],
    /// Where the game stood, and how often its past had been rewritten.
    position: Option<(Cue, u32)>,
}

/// All that a visitor's state is worked out from.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub table: &'a Table,
    pub clocks: &'a Clocks,
    pub links: &'a Links,
    pub stoppage: &'a dyn Fn(bool) -> Option<String>,
    pub now: Duration,
}

impl Visitor {
    pub fn new(role: Role) -> Self {
        let seat = if let Role::Seat(seat) = role { Some(seat) } else { None };
        Self { role, is_host: role == Role::Host, seat, reviewing: None, told: LastSent::default() }
    }

    /// A new scene is drawn afresh, so a state must follow it.
    pub fn forget_state(&mut self) {
        self.told.standing = None;
    }

    /// Somebody who sits down at a shared screen has missed what their own eyes would have seen.
    pub fn sit(&mut self, seat: Option<usize>, table: &Table) {
        self.seat = seat;
        if table.has_secrets() {
            self.told.position = None;
        }
    }

    /// The seat whose answer it would undo or take back.
    pub fn undo_seat(&self, table: &Table) -> Option<usize> {
        if self.role != Role::HotSeat {
            return self.seat;
        }
        let game = table.game();
        let can_undo = self.seat.into_iter().chain(table.seating.humans()).find(|seat| game.can_undo(*seat));
        can_undo.or_else(|| table.seating.humans().max_by_key(|seat| game.last_answer_of(*seat)))
    }

    /// The message that brings it up to date, if it is not.
    pub fn update(&mut self, around: Surroundings) -> Option<Message> {
        self.next_state(around)
            .unwrap_or_else(|problems| Some(Message::refused(around.table.failure(&problems, self.is_host))))
    }

    fn next_state(&mut self, around: Surroundings) -> Result<Option<Message>, Problems> {
        let Surroundings { table, clocks, now, .. } = around;
        self.reviewing = self.reviewing.filter(|_| table.game().outcome().is_some());
        let game = match self.reviewing.and_then(|step| table.game().answer_places().nth(step)) {
            Some(place) => &Arc::new(table.game().before_input(place)?),
            None => table.game(),
        };
        let viewer = match (self.reviewing, self.seat) {
            (Some(_), _) => Viewer::Referee,
            (None, seat) => seat.map_or(Viewer::Spectator, Viewer::Seat),
        };
        let (standing, log) = (self.standing(around, game, viewer)?, table.log_of(game, viewer));
        let beats = self.cue(table).map(|cue| beats(game, &cue, viewer, &log, &standing.view)).unwrap_or_default();
        let log: Vec<LogLine> = log.into_iter().map(|(_, line)| line).collect();
        let clocks = [clocks.timer_ends(), self.seat.and_then(|seat| clocks.question_ends(seat))];
        let position = Some((table.game().cue(), table.rewrites));
        let before =
            std::mem::replace(&mut self.told, LastSent { standing: Some(standing.clone()), log, clocks, position });
        let log = &self.told.log;
        if before.standing.as_ref() == Some(&standing) && before.log == *log && before.clocks == clocks {
            return Ok(None);
        }
        let log_from = before.log.iter().zip(log).take_while(|(sent, line)| sent == line).count();
        let [timer, time_to_answer] = clocks.map(|end| end.map(|end| seconds_until(end, now)));
        let state = StateMessage { standing, log_from, log: log[log_from..].to_vec(), beats, timer, time_to_answer };
        Ok(Some(Message::State(state.into())))
    }

    /// The point from which play is to be shown.
    fn cue(&self, table: &Table) -> Option<Cue> {
        match &self.told.position {
            _ if self.reviewing.is_some() => {
                Some(table.game().before_input(self.reviewed_answer(table.game())?).ok()?.cue())
            }
            Some((cue, rewrites)) => (*rewrites == table.rewrites).then(|| cue.clone()),
            None => self.seat.map(|seat| table.game().cue_of_last_answer(seat)),
        }
    }

    fn standing(&self, around: Surroundings, game: &Game, viewer: Viewer) -> Result<Standing, Problems> {
        let table = around.table;
        let is_over = table.game().outcome().is_some();
        let undo_seat = self.undo_seat(table);
        let why_no_undo = undo_seat
            .and_then(|seat| table.game().why_no_undo(seat, self.seat.map_or(Viewer::Spectator, Viewer::Seat)));
        Ok(Standing {
            seat: self.seat,
            is_hot_seat: self.role == Role::HotSeat,
            view: game.view(viewer)?,
            prompt: self.seat.filter(|_| !is_over).and_then(|seat| game.prompt(seat)).cloned(),
            can_undo: undo_seat.is_some() && why_no_undo.is_none(),
            undo_seat,
            why_no_undo,
            can_take_back: undo_seat.is_some_and(|seat| table.may_take_back(seat)),
            proposal: table.proposal.clone(),
            timed_out: self.seat.and_then(|seat| game.timed_out(seat)).map(str::to_owned),
            review: is_over.then(|| self.review(table.game())),
            stoppage: (around.stoppage)(self.is_host),
            edit: table.edit_notice(self.seat, self.is_host),
            can_undo_edit: self.is_host && table.edits.before.is_some(),
            links: self.is_host.then(|| around.links.clone()),
        })
    }

    /// The place of the answer that led to the step that it is looking back at.
    fn reviewed_answer(&self, game: &Game) -> Option<usize> {
        game.answer_places().take(self.reviewing?).last()
    }

    fn review(&self, game: &Game) -> Review {
        let steps = game.answer_places().count();
        let step = self.reviewing.unwrap_or(steps).min(steps);
        let answer = self.reviewed_answer(game).and_then(|place| game.answered_at(place)).map(|answered| {
            ReviewedAnswer { seat: answered.prompt.seat, question: answered.prompt.text, label: answered.label }
        });
        Review { steps, step, answer }
    }
}
