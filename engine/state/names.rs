//! What things are called: stable ids for saves and tests, and labels for people.

use smol_str::{SmolStr, format_smolstr};

use super::{State, Viewer};
use crate::definition::{Card, Definition, Holder, Layout, Piece, Value, Zone, name_at};

impl Definition {
    /// `deck`, `seat0.hand` or `a1.tile`.
    pub fn zone_id(&self, zone: Zone) -> SmolStr {
        let kind = self.zones.kind_name(zone);
        match self.zones.holder(zone) {
            Holder::Seat(seat) => format_smolstr!("seat{}.{kind}", seat.0),
            Holder::Cell(cell) => format_smolstr!("{}.{kind}", self.board.name(cell)),
            _ => kind.into(),
        }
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

impl State {
    /// The stable name of a value.
    pub fn id(&self, game: &Definition, value: &Value) -> SmolStr {
        match value {
            Value::Text(text) => text.clone(),
            Value::Number(number) => format_smolstr!("{number}"),
            Value::Seat(seat) => format_smolstr!("seat{}", seat.0),
            Value::Card(card) => self.card_kind(game, *card).id.clone(),
            Value::Cell(cell) => game.board.name(*cell).clone(),
            Value::Zone(zone) => game.zone_id(*zone),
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
            Value::List(items) => items.iter().map(|item| self.id(game, item)).collect::<Vec<_>>().join("+").into(),
            other => other.write(&|handle| self.id(game, handle).into()).into(),
        }
    }

    /// What a viewer calls a value.
    pub fn label(&self, game: &Definition, value: &Value, viewer: Viewer) -> String {
        match value {
            Value::Seat(seat) => game.seat_name(*seat).to_owned(),
            Value::Card(card) if self.card_audience(game, *card).includes(viewer) => {
                self.card_kind(game, *card).name.clone()
            }
            Value::Card(card) => self.hidden_card_label(game, *card),
            Value::Piece(piece) if self.piece_audience(game, *piece).includes(viewer) => self.piece_label(game, *piece),
            Value::Piece(_) => HIDDEN_PIECE.into(),
            Value::Cell(cell) if matches!(game.board.layout, Layout::Track { lanes: 2.. }) => {
                format!("lane {}", game.board.name(*cell).replace('-', ", square "))
            }
            Value::Cell(cell) => game.board.name(*cell).to_string(),
            Value::Zone(zone) => game.zone_label(*zone),
            Value::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
            Value::Text(text) => self.render(game, text, viewer),
            other => self.render(game, &other.write(&super::token), viewer),
        }
    }

    pub(super) fn hidden_card_label(&self, game: &Definition, card: Card) -> String {
        format!("a face-down {}", self.card_kind(game, card).back)
    }

    fn piece_label(&self, game: &Definition, piece: Piece) -> String {
        let piece = &self.pieces[piece.index()];
        let owner = piece.owner.map_or_else(String::new, |seat| format!("{}'s ", game.seat_name(seat)));
        let kind = &game.pieces[piece.kind];
        // Pieces with nothing to tell them apart need no number.
        let is_individual = !kind.values.is_empty() || kind.symbol.contains("{number}");
        let number = if piece.number > 1 && is_individual { format!(" {}", piece.number) } else { String::new() };
        format!("{owner}{}{number}", kind.label)
    }
}

pub(super) const HIDDEN_PIECE: &str = "a hidden piece";
