//! What things are called: stable ids for saves and tests, and labels for people.

use smol_str::{SmolStr, format_smolstr};

use super::{State, Viewer};
use crate::definition::{Definition, name_at};
use crate::value::{Holder, Value, Zone, text};

impl Definition {
    /// `deck`, `seat0.hand` or `a1.tile`.
    pub fn zone_id(&self, zone: Zone) -> &SmolStr {
        &self.zones.ids[zone.index()]
    }

    pub fn zone_label(&self, zone: Zone) -> String {
        let label = &self.zones.kind(zone).label;
        // A label that is a name, like "Hall of Fame", keeps its capitals.
        let label = if label.chars().skip(1).any(char::is_uppercase) { label.clone() } else { label.to_lowercase() };
        match self.zones.holder(zone) {
            Holder::Seat(seat) => format!("{}'s {label}", self.seat_name(seat)),
            Holder::Cell(cell) => format!("{label} {}", self.board.name(cell)),
            _ => format!("the {label}"),
        }
    }
}

/// A number's stable name.
#[inline]
pub(super) fn number_name(number: i64) -> SmolStr {
    SmolStr::new_inline(itoa::Buffer::new().format(number))
}

impl State {
    /// The stable name of a value.
    #[inline(always)]
    pub fn id(&self, game: &Definition, value: &Value) -> SmolStr {
        match value {
            Value::Word(word) => word.to_name(),
            Value::Cell(cell) => game.board.name(*cell).clone(),
            Value::Card(card) => self.card_kind(game, *card).id.clone(),
            _ => self.other_id(game, value),
        }
    }

    fn other_id(&self, game: &Definition, value: &Value) -> SmolStr {
        match value {
            Value::Number(number) => number_name(*number),
            Value::Seat(seat) => format_smolstr!("seat{}", seat.0),
            Value::Zone(zone) => game.zone_id(*zone).clone(),
            Value::Piece(piece) => {
                let piece = &self.pieces[piece.index()];
                let owner = piece.owner.map_or_else(SmolStr::default, |seat| format_smolstr!("seat{}.", seat.0));
                let kind = name_at(&game.pieces, piece.kind);
                if piece.number == 1 {
                    format_smolstr!("{owner}{kind}")
                } else {
                    format_smolstr!("{owner}{kind}{}", piece.number)
                }
            }
            other => match (other.as_str(), other.as_list()) {
                (Some(text), _) => text.into(),
                (_, Some(items)) => items.iter().map(|item| self.id(game, item)).collect::<Vec<_>>().join("+").into(),
                _ => other.write(&|handle| self.id(game, handle).into()).into(),
            },
        }
    }

    /// What a viewer calls a value.
    pub fn label(&self, game: &Definition, value: &Value, viewer: Viewer) -> String {
        match value.as_flag() {
            Some(flag) => if flag { "yes" } else { "no" }.into(),
            None => self.render(game, &text![value.clone()], viewer),
        }
    }
}
