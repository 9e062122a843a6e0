//! Agreeing to a take-back, or refusing it.

use crate::flow::Refusal;
use crate::hosting::Table;
use crate::hosting::take_back::Proposal;

impl Proposal {
    pub fn is_open(&self) -> bool {
        self.refused_by.is_none()
    }
}

impl Table {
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
}
