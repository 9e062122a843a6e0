//! Taking back an answer that undo would not: at once among bots, and otherwise with the consent of every other person.

use serde::Serialize;

use super::table::Table;
use crate::flow::Refusal;
use crate::value::Seat;

/// A wish to take back. It stands until it is granted, or until play moves on.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Proposal {
    seat: usize,
    /// Those who have yet to agree.
    waiting_for: Vec<usize>,
    refused_by: Option<usize>,
}

impl Proposal {
    pub fn is_open(&self) -> bool {
        self.refused_by.is_none()
    }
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

    /// Whoever asked can withdraw by disagreeing.
    pub(super) fn consent(&mut self, seat: usize, agrees: bool) -> Result<(), Refusal> {
        let Some(proposal) = self.proposal.as_mut().filter(|proposal| proposal.is_open()) else {
            return Err(Refusal::Illegal("nobody is asking to take anything back now".into()));
        };
        let asker = proposal.seat;
        proposal.waiting_for.retain(|other| *other != seat);
        match agrees {
            true if proposal.waiting_for.is_empty() => return self.take_back(asker),
            true => {}
            false if seat == asker => self.proposal = None,
            false => proposal.refused_by = Some(seat),
        }
        Ok(())
    }

    fn take_back(&mut self, seat: usize) -> Result<(), Refusal> {
        self.rewrite(|game| game.take_back(seat))?;
        let name = self.game().rules.wording().seat_name(Seat::at(seat));
        let consent = if self.seating.humans().count() > 1 { ", with everybody's consent" } else { "" };
        self.note(format!("{name} took back an answer{consent}"));
        Ok(())
    }
}
