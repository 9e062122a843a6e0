//! Taking back an answer that undo would not: at once among bots, and otherwise with the consent of every other person.

use serde::Serialize;

use super::table::Table;
use crate::flow::Refusal;
use crate::value::Seat;

/// A wish to take back. It stands until it is granted, or until play moves on.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Proposal {
    pub(super) seat: usize,
    /// Those who have yet to agree.
    pub(super) waiting_for: Vec<usize>,
    pub(super) refused_by: Option<usize>,
}

impl Table {
    pub(super) fn may_take_back(&self, seat: usize) -> bool {
        self.allows_take_backs && self.game().last_answer_of(seat).is_some()
    }

    /// `is_agreed` if the people share a screen, and so have settled it among themselves.
    pub fn ask_to_take_back(&mut self, seat: usize, is_agreed: bool) -> Result<(), Refusal> {
        if !self.allows_take_backs {
            return Err(Refusal::Illegal("this table does not allow taking back".into()));
        }
        if !self.may_take_back(seat) {
            return Err(Refusal::Illegal("you have not answered anything yet".into()));
        }
        let waiting_for: Vec<usize> = self.seating.humans().filter(|other| *other != seat && !is_agreed).collect();
        if waiting_for.is_empty() {
            return self.take_back(seat);
        }
        self.proposal = Some(Proposal { seat, waiting_for, refused_by: None });
        Ok(())
    }

    pub(super) fn take_back(&mut self, seat: usize) -> Result<(), Refusal> {
        self.rewrite(|game| game.take_back(seat))?;
        let name = self.game().rules.wording().seat_name(Seat::at(seat));
        let consent = if self.seating.humans().count() > 1 { ", with everybody's consent" } else { "" };
        self.note(format!("{name} took back an answer{consent}"));
        Ok(())
    }
}
