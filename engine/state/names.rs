//! What things are called: stable ids for saves and tests, and labels for people.

use smol_str::{SmolStr, format_smolstr};

use super::{Origin, State, Viewer};
use crate::definition::{Definition, Layout, name_at};
use crate::files::printable;
use crate::value::{Cell, Holder, Seat, Text, TextPart, Value, Zone, text};

impl Definition {
    /// `deck`, `seat0.hand` or `a1.tile`.
    pub fn zone_id(&self, zone: Zone) -> &SmolStr {
        &self.zones.ids[zone.index()]
    }

    /// Words things by the seats' names, whoever sits in them.
    pub fn wording(&self) -> Wording<'_> {
        Wording { game: self, called: &self.about.seat_names }
    }
}

/// A game, and what its seats are called.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub game: &'a Definition,
    pub called: &'a [String],
}

impl<'a> Wording<'a> {
    pub fn seat_name(self, seat: Seat) -> &'a str {
        &self.called[seat.index()]
    }

    /// `a1`, `lane 2, square 7`, or `Red's sea a1`.
    pub fn cell_label(self, cell: Cell) -> String {
        let boards = &self.game.boards;
        let (board, name) = (boards.of(cell), boards.short_name(cell));
        let label = boards.labels.get(&cell);
        let name = match board.layout {
            _ if let Some(label) = label => label.clone(),
            Layout::Track { lanes: 2.. } => format!("lane {}", name.replace('-', ", square ")),
            _ => name.to_owned(),
        };
        match board.owner {
            Some(seat) => format!("{}'s {} {name}", self.seat_name(seat), within_a_sentence(&board.label)),
            None if board.is_named() && boards.list.len() > 1 && label.is_none() => {
                format!("{} {name}", within_a_sentence(&board.label))
            }
            None => name,
        }
    }

    pub fn zone_label(self, zone: Zone) -> String {
        let Definition { zones, boards, .. } = self.game;
        let label = within_a_sentence(&zones.kind(zone).label);
        match zones.holder(zone) {
            Holder::Seat(seat) => format!("{}'s {label}", self.seat_name(seat)),
            Holder::Cell(cell) if boards.of(cell).is_named() => format!("{label} at {}", self.cell_label(cell)),
            Holder::Cell(cell) => format!("{label} {}", boards.name(cell)),
            _ => format!("the {label}"),
        }
    }
}

/// A label that is a name, like "Hall of Fame", keeps its capitals.
fn within_a_sentence(label: &str) -> String {
    if label.chars().skip(1).any(char::is_uppercase) { label.to_owned() } else { label.to_lowercase() }
}

/// A number's stable name.
#[inline]
pub(super) fn number_name(number: i64) -> SmolStr {
    SmolStr::new_inline(itoa::Buffer::new().format(number))
}

/// A piece's stable name.
pub(super) fn piece_id(game: &Definition, kind: usize, origin: Origin) -> SmolStr {
    let owner = origin.first_owner().map_or_else(SmolStr::default, |seat| format_smolstr!("seat{}.", seat.0));
    let (name, joint) = match origin.design() {
        Some(design) => (name_at(&game.designs, design), "#"),
        None => (name_at(&game.pieces, kind), ""),
    };
    match origin.number {
        1 => format_smolstr!("{owner}{name}"),
        number => format_smolstr!("{owner}{name}{joint}{number}"),
    }
}

impl State {
    /// A seat with no name keeps its own. A name that two would share has the seat's added.
    pub fn for_players(self, game: &Definition, names: &[String]) -> Self {
        let seats = &game.about.seat_names;
        let given = |seat: usize| names.get(seat).filter(|name| !name.is_empty());
        let plain: Vec<String> = (0..seats.len()).map(|seat| printable(given(seat).unwrap_or(&seats[seat]))).collect();
        let told_apart = |(name, seat_name): (&String, &String)| {
            let is_shared = name != seat_name
                && plain.iter().filter(|other| other.to_lowercase() == name.to_lowercase()).count() > 1;
            if is_shared { format!("{name} ({seat_name})") } else { name.clone() }
        };
        Self { called: (!names.is_empty()).then(|| plain.iter().zip(seats).map(told_apart).collect()), ..self }
    }

    pub fn wording<'a>(&'a self, game: &'a Definition) -> Wording<'a> {
        Wording { game, called: self.called.as_deref().unwrap_or(&game.about.seat_names) }
    }

    /// A value with each thing by its stable name, and each text as the referee reads it.
    pub fn json(&self, game: &Definition, value: &Value) -> serde_json::Value {
        value.to_json(&|item| match item.as_text().filter(|text| text.as_str().contains(char::is_control)) {
            Some(text) => self.render(game, &text, Viewer::Referee),
            None => self.id(game, item).into(),
        })
    }

    /// The stable name of a value.
    #[inline(always)]
    pub fn id(&self, game: &Definition, value: &Value) -> SmolStr {
        match value {
            Value::Word(word) => word.to_name(),
            Value::Cell(cell) => game.boards.name(*cell).clone(),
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
                piece_id(game, piece.kind, piece.origin)
            }
            other => match (other.as_str(), other.as_list()) {
                (Some(text), _) => text.into(),
                (_, Some(items)) => items.iter().map(|item| self.id(game, item)).collect::<Vec<_>>().join("+").into(),
                _ => other.write(&|handle| self.id(game, handle).into()).into(),
            },
        }
    }

    /// A name for a value that tells a seat no more than its label does.
    pub fn blind_id(&self, game: &Definition, value: &Value, seat: Seat) -> SmolStr {
        let is_hidden = value.as_holder().is_some_and(|holder| !self.audience(game, holder).has(seat));
        let blind_id = |value: &Value| self.blind_id(game, value, seat);
        match (value, value.as_text(), value.as_list(), value.as_map()) {
            (Value::Card(card), ..) if is_hidden && self.has_fixed_place(game, *card) => {
                format_smolstr!("{}#{}", game.zone_id(self.zone_of(*card)), self.place_of(*card) + 1)
            }
            (Value::Card(card), ..) if is_hidden => game.zone_id(self.zone_of(*card)).clone(),
            (Value::Piece(_), ..) if is_hidden => "hidden".into(),
            (_, Some(text), ..) => {
                let mut name = String::new();
                text.each_part(&mut |part| match part {
                    TextPart::Words(words) => name.push_str(words),
                    TextPart::Handle(handle) if self.has(game, &handle) => name.push_str(&blind_id(&handle)),
                    TextPart::Handle(_) => name.push('?'),
                });
                name.into()
            }
            (_, _, Some(items), _) => items.iter().map(blind_id).collect::<Vec<_>>().join("+").into(),
            (_, _, _, Some(map)) => {
                let entry = |(key, item): (Text, &Value)| format!("{} {}", blind_id(key.as_value()), blind_id(item));
                map.sorted().into_iter().map(entry).collect::<Vec<_>>().join(", ").into()
            }
            _ => self.id(game, value),
        }
    }

    /// Whether a value's own name could tell a seat something. The spelling of a card within a text always could.
    pub fn needs_blind_id(&self, game: &Definition, value: &Value, seat: Seat) -> bool {
        if let Some(holder) = value.as_holder() {
            return !self.audience(game, holder).has(seat);
        }
        if let Some(text) = value.as_text() {
            let mut spells_a_secret = false;
            text.each_part(&mut |part| match part {
                TextPart::Handle(Value::Card(_)) => spells_a_secret = true,
                TextPart::Handle(Value::Piece(_)) => spells_a_secret |= game.has_hidden_pieces(),
                _ => {}
            });
            return spells_a_secret;
        }
        let needs = |value: &Value| self.needs_blind_id(game, value, seat);
        match (value.as_list(), value.as_map()) {
            (Some(items), _) => items.iter().any(needs),
            (_, Some(map)) => map.sorted().iter().any(|(key, item)| needs(key.as_value()) || needs(item)),
            _ => false,
        }
    }

    /// Whether a handle that was read from a text names something in this game.
    pub fn has(&self, game: &Definition, handle: &Value) -> bool {
        match *handle {
            Value::Seat(seat) => seat.index() < game.players(),
            Value::Cell(cell) => cell.index() < game.boards.cells.len(),
            Value::Zone(zone) => zone.index() < self.zones.len(),
            Value::Card(card) => card.index() < self.cards.len(),
            Value::Piece(piece) => piece.index() < self.pieces.len(),
            _ => false,
        }
    }

    /// What a viewer calls a value.
    pub fn label(&self, game: &Definition, value: &Value, viewer: Viewer) -> String {
        match *value {
            Value::True => "yes".into(),
            Value::False => "no".into(),
            // Most choices are one of these, which need no text to be put together.
            Value::Cell(cell) if self.has(game, value) => self.wording(game).cell_label(cell),
            Value::Number(number) => number.to_string(),
            Value::Word(word) => self.render(game, &word.into(), viewer),
            _ => self.render(game, &text![value.clone()], viewer),
        }
    }
}
