//! For experiments, a blank twin of each card: of the same sort and with the same back, but with 0 for each number, no
//! effect and no script of its own.

use smol_str::format_smolstr;

use super::{CardKind, Definition};
use crate::value::Value;

/// No card that a file declares can have a space in its id.
const PREFIX: &str = "blank ";

/// By place in the card list. Each follows its card, so that it sorts and shuffles as the card would.
pub(crate) fn blank_of(card: usize) -> usize {
    card + 1
}

impl CardKind {
    pub fn is_blank(&self) -> bool {
        self.id.starts_with(PREFIX)
    }
}

impl Definition {
    /// The game starts with none of them.
    pub fn add_blanks(&mut self) {
        for (id, card) in std::mem::take(&mut self.cards.kinds) {
            let blank = self.blanked(&card);
            self.cards.kinds.extend([(id, card), (blank.id.clone(), blank)]);
        }
        self.zones.hold_twins_alike();
    }

    fn blanked(&self, card: &CardKind) -> CardKind {
        let mut fields = card.fields.clone();
        for (value, field) in fields.values.iter_mut().zip(self.cards.fields.values()) {
            match value {
                Value::Number(number) => *number = field.shape.min.max(0).min(field.shape.max),
                Value::True => *value = Value::False,
                _ if field.shape.counts_resources() && !value.is_nothing() => *value = field.shape.blank(),
                _ => {}
            }
        }
        CardKind {
            id: format_smolstr!("{PREFIX}{}", card.id),
            name: format!("Blank {}", card.name),
            text: String::new(),
            written_text: String::new(),
            picture: None,
            back: card.back.clone(),
            copies: 0,
            zone: card.zone,
            stand_in: false,
            fields,
            scripts: self.cards.scripts.values().map(|script| script.default).collect(),
            effects: Vec::new(),
            origin: card.origin,
            origins: Vec::new(),
        }
    }
}
