//! Every way in which rules were once read wrongly. Folders get the right reading. A save keeps the readings that it was
//! played with, which its format names, since its inputs may fit no others.

use serde::{Deserialize, Serialize};

use crate::dice::D66;

/// The format of the saves that are played under these readings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Readings(u64);

impl Readings {
    pub const LATEST: Self = Self(2);

    /// What was stored with no word of its readings has these.
    pub const fn first() -> Self {
        Self(1)
    }

    pub fn is_first(&self) -> bool {
        *self == Self::first()
    }

    pub fn format(self) -> u64 {
        self.0
    }

    /// A loop over a shuffled zone meets its cards in the card list's order.
    #[inline]
    pub fn ignores_shuffles_in_lists(self) -> bool {
        self.0 < 2
    }

    /// A sealed part, or a script that may only read, can change an event.
    pub fn lets_any_script_change_events(self) -> bool {
        self.0 < 2
    }

    /// A call that fails within `try` keeps what it had changed by then.
    pub fn keeps_half_done_calls(self) -> bool {
        self.0 < 2
    }

    /// `create_card` takes no notice of a zone's `holds`.
    pub fn creates_cards_anywhere(self) -> bool {
        self.0 < 2
    }

    /// Only a sheet with an `id` column is read: every row of it, a hidden tab's too, under the fields' own names alone.
    pub fn takes_sheets_literally(self) -> bool {
        self.0 < 2
    }

    /// `{power}`, `:wood:` and `**` in a card's or a piece's text stay as they are written.
    pub fn takes_text_literally(self) -> bool {
        self.0 < 2
    }

    /// An attached effect runs its hook for an event even if an earlier hook has ended it.
    #[inline]
    pub fn fires_ended_effects(self) -> bool {
        self.0 < 2
    }

    /// `has_lasting` and `end_lasting` do not know an effect by its id.
    pub fn knows_effects_by_label_alone(self) -> bool {
        self.0 < 2
    }

    /// An open step lists a seat again if another comes between two of its pieces.
    pub fn repeats_seats_in_open_steps(self) -> bool {
        self.0 < 2
    }

    /// `d66` is one die with 66 sides.
    pub fn d66(self) -> D66 {
        if self.0 < 2 { D66::OneDie } else { D66::TensAndUnits }
    }

    /// A chart's heading `00` is nought, even where the dice give 1 to 100.
    pub fn reads_zeros_as_nought(self) -> bool {
        self.0 < 2
    }
}

impl Default for Readings {
    fn default() -> Self {
        Self::LATEST
    }
}
