//! The log. Each entry remembers who could see what when it was written, and is worded for each viewer later.

use smol_str::SmolStr;

use super::names::HIDDEN_PIECE;
use super::{Audience, State, Viewer, World};
use crate::definition::{Card, Cell, Definition, Piece, Seat, Value, Zone, printable};

const TOKEN_START: char = '\u{1}';
const TOKEN_END: char = '\u{2}';

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Level {
    Heading,
    Normal,
    /// The rules mean it to tell a secret.
    Disclosure,
    /// Left out unless asked for.
    Detail,
}

impl Level {
    pub fn of(quiet: bool) -> Self {
        if quiet { Self::Detail } else { Self::Normal }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry {
    pub level: Level,
    /// The faces of the dice that it tells of.
    pub dice: Vec<i64>,
    audience: Audience,
    body: Body,
}

#[derive(Debug, Clone, PartialEq)]
enum Body {
    Text(Vec<Part>),
    /// Each card's kind, and who saw it at either end.
    Moved {
        from: Zone,
        to: Zone,
        cards: Vec<(usize, Audience)>,
    },
}

#[derive(Debug, Clone, PartialEq)]
enum Part {
    Plain(String),
    Secret { audience: Audience, open: String, hidden: String },
}

/// Stands for a handle inside a string, until the string is worded for a viewer.
pub(crate) fn token(handle: &Value) -> String {
    let (letter, index) = match handle {
        Value::Seat(seat) => ('s', seat.0),
        Value::Card(card) => ('c', card.0),
        Value::Piece(piece) => ('p', piece.0),
        Value::Cell(cell) => ('l', cell.0),
        Value::Zone(zone) => ('z', zone.0),
        other => return other.write(&token),
    };
    let digit = |shift: u16| b'A' + (index >> shift & 15) as u8;
    let bytes = [TOKEN_START as u8, letter as u8, digit(12), digit(8), digit(4), digit(0), TOKEN_END as u8];
    String::from_utf8(bytes.into()).expect("it is ASCII")
}

impl State {
    /// A script can change a string's letters, so a token may not name anything.
    fn read_token(&self, game: &Definition, token: &str) -> Option<Value> {
        let (letter, digits) = token.split_at_checked(1).filter(|(_, digits)| digits.len() == 4)?;
        let index = digits
            .bytes()
            .fold(0, |index, digit| index * 16 + usize::from(digit.to_ascii_uppercase().wrapping_sub(b'A')));
        match letter.to_ascii_lowercase().as_str() {
            "s" if index < game.players() => Some(Seat::at(index).into()),
            "c" if index < self.cards.len() => Some(Card::at(index).into()),
            "p" if index < self.pieces.len() => Some(Piece::at(index).into()),
            "l" if index < game.board.cells.len() => Some(Cell::at(index).into()),
            "z" if index < self.zones.len() => Some(Zone::at(index).into()),
            _ => None,
        }
    }

    fn parts(&self, game: &Definition, text: &str) -> Vec<Part> {
        let plain = |text: &str| Part::Plain(printable(text));
        let mut pieces = text.split(TOKEN_START);
        let mut parts = vec![plain(pieces.next().unwrap_or(""))];
        for (token, rest) in pieces.map(|piece| piece.split_once(TOKEN_END).unwrap_or(("", piece))) {
            let handle = self.read_token(game, token).unwrap_or_else(|| Value::text("?"));
            let open = self.label(game, &handle, Viewer::Referee);
            parts.push(match handle {
                Value::Card(card) => Part::Secret {
                    audience: self.card_audience(game, card),
                    open,
                    hidden: self.hidden_card_label(game, card),
                },
                Value::Piece(piece) => {
                    Part::Secret { audience: self.piece_audience(game, piece), open, hidden: HIDDEN_PIECE.into() }
                }
                _ => Part::Plain(open),
            });
            parts.push(plain(rest));
        }
        parts
    }

    /// Words a script's string for a viewer, as things stand now.
    pub fn render(&self, game: &Definition, text: &str, viewer: Viewer) -> String {
        if text.contains(char::is_control) { join(&self.parts(game, text), viewer) } else { text.to_owned() }
    }
}

fn join(parts: &[Part], viewer: Viewer) -> String {
    let words = parts.iter().map(|part| match part {
        Part::Plain(text) => text.as_str(),
        Part::Secret { audience, open, hidden } => {
            if audience.includes(viewer) {
                open
            } else {
                hidden
            }
        }
    });
    words.collect()
}

impl Entry {
    /// What it tells a viewer by right: the cards and pieces that it names, or all of a disclosure.
    pub fn facts(&self, game: &Definition, viewer: Viewer) -> Vec<String> {
        match &self.body {
            Body::Text(parts) if self.level != Level::Disclosure => {
                let is_seen = |part: &&Part| matches!(part, Part::Secret { audience, .. } if audience.among(self.audience).includes(viewer));
                parts.iter().filter(is_seen).map(|part| join(std::slice::from_ref(part), viewer)).collect()
            }
            _ => self.words(game, viewer).into_iter().collect(),
        }
    }

    pub fn words(&self, game: &Definition, viewer: Viewer) -> Option<String> {
        self.audience.includes(viewer).then(|| match &self.body {
            Body::Text(parts) => join(parts, viewer),
            Body::Moved { from, to, cards } => {
                let (seen, unseen): (Vec<_>, Vec<_>) =
                    cards.iter().partition(|(_, audience)| audience.includes(viewer));
                let mut backs = std::collections::BTreeMap::<&SmolStr, usize>::new();
                unseen.iter().for_each(|(kind, _)| *backs.entry(&game.cards.kinds[*kind].back).or_default() += 1);
                let counted =
                    backs.iter().map(|(back, count)| format!("{count} {back}{}", if *count == 1 { "" } else { "s" }));
                let names: Vec<_> =
                    seen.iter().map(|(kind, _)| game.cards.kinds[*kind].name.clone()).chain(counted).collect();
                format!("{} → {}: {}", game.zone_label(*from), game.zone_label(*to), names.join(", "))
            }
        })
    }
}

impl World {
    pub fn note(&mut self, level: Level, audience: Audience, text: &str) {
        if let Some(log) = &mut self.log {
            log.push(Entry {
                level,
                dice: std::mem::take(&mut self.thrown),
                audience,
                body: Body::Text(self.state.parts(&self.game, text)),
            });
        }
    }

    /// Builds the text only if somebody will read it.
    pub fn note_with(&mut self, level: Level, audience: Audience, text: impl FnOnce(&Self) -> String) {
        if self.log.is_some() {
            self.note(level, audience, &text(self));
        }
    }

    pub(super) fn note_move(&mut self, card: Card, from: Zone, to: Zone, audience: Audience) {
        let Some(log) = &mut self.log else { return };
        let moved = (self.state.cards[card.index()].kind, audience);
        match log[self.log_settled..].last_mut() {
            Some(Entry { body: Body::Moved { from: last_from, to: last_to, cards }, .. })
                if (*last_from, *last_to) == (from, to) =>
            {
                cards.push(moved)
            }
            _ => {
                let level = Level::of(self.game.zones.kind(from).quiet || self.game.zones.kind(to).quiet);
                log.push(Entry {
                    level,
                    dice: Vec::new(),
                    audience: Audience::ALL,
                    body: Body::Moved { from, to, cards: vec![moved] },
                });
            }
        }
    }
}
