//! The versions that were found at a seat's latest questions. They depend only on the seed and on what the seat had met by
//! then, so remembering them saves time and changes nothing.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::experience::QuestionPoint;
use super::versions::Versions;
use crate::value::Seat;

/// For each seat.
pub(super) const MOMENTS_REMEMBERED: usize = 4;

/// Shared by a game and its clones.
#[derive(Clone, Default)]
pub(in crate::flow) struct Memory(Arc<Mutex<VecDeque<(Seat, QuestionPoint, Versions)>>>);

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Memory")
    }
}

impl Memory {
    /// The versions at the latest of these moments that has any.
    pub(super) fn recall(&self, seat: Seat, moments: &[QuestionPoint]) -> Option<(usize, Versions)> {
        let kept = self.0.lock().ok()?;
        let is_met = |moment: &QuestionPoint| moments.get(moment.progress.answers) == Some(moment);
        let fitting = kept.iter().filter(|(other, moment, _)| *other == seat && is_met(moment));
        let (_, moment, versions) = fitting.max_by_key(|(_, moment, _)| moment.progress.answers)?;
        Some((moment.progress.answers, versions.clone()))
    }

    pub(super) fn keep(&self, seat: Seat, moment: QuestionPoint, versions: &Versions) {
        let Ok(mut kept) = self.0.lock() else { return };
        let own: Vec<usize> = (0..kept.len()).filter(|place| kept[*place].0 == seat).collect();
        if own.len() >= MOMENTS_REMEMBERED {
            kept.remove(own[0]);
        }
        kept.push_back((seat, moment, versions.clone()));
    }
}
