//! The log. Each entry remembers who could see what when it was written, and is worded for each viewer later.

use smol_str::SmolStr;

use super::{Audience, State, Viewer, World};
use crate::definition::{Definition, Layout, printable};
use crate::value::{Card, Cell, Seat, Text, TextPart, Value, Zone};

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

/// Words, or a thing as it stood when they were written.
#[derive(Debug, Clone, PartialEq)]
enum Part {
    Plain(String),
    Seat(Seat),
    Cell(Cell),
    Zone(Zone),
    Card { kind: usize, audience: Audience },
    Piece { kind: usize, owner: Option<Seat>, number: usize, audience: Audience },
}

impl Part {
    fn words(&self, game: &Definition, viewer: Viewer) -> String {
        match *self {
            Self::Plain(ref words) => printable(words),
            Self::Seat(seat) => game.seat_name(seat).to_owned(),
            Self::Cell(cell) if matches!(game.board.layout, Layout::Track { lanes: 2.. }) => {
                format!("lane {}", game.board.name(cell).replace('-', ", square "))
            }
            Self::Cell(cell) => game.board.name(cell).to_string(),
            Self::Zone(zone) => game.zone_label(zone),
            Self::Card { kind, audience } if audience.includes(viewer) => game.cards.kinds[kind].name.clone(),
            Self::Card { kind, .. } => format!("a face-down {}", game.cards.kinds[kind].back),
            Self::Piece { audience, .. } if !audience.includes(viewer) => "a hidden piece".into(),
            Self::Piece { kind, owner, number, .. } => {
                let owner = owner.map_or_else(String::new, |seat| format!("{}'s ", game.seat_name(seat)));
                let kind = &game.pieces[kind];
                // Pieces with nothing to tell them apart need no number.
                let is_individual = !kind.values.is_empty() || kind.symbol.contains("{number}");
                let number = if number > 1 && is_individual { format!(" {number}") } else { String::new() };
                format!("{owner}{}{number}", kind.label)
            }
        }
    }
}

impl State {
    fn part_for(&self, game: &Definition, handle: &Value) -> Part {
        match *handle {
            Value::Seat(seat) if seat.index() < game.players() => Part::Seat(seat),
            Value::Cell(cell) if cell.index() < game.board.cells.len() => Part::Cell(cell),
            Value::Zone(zone) if zone.index() < self.zones.len() => Part::Zone(zone),
            Value::Card(card) if card.index() < self.cards.len() => {
                Part::Card { kind: self.cards[card.index()].kind, audience: self.card_audience(game, card) }
            }
            Value::Piece(piece) if piece.index() < self.pieces.len() => {
                let super::PieceState { kind, owner, number, .. } = self.pieces[piece.index()];
                Part::Piece { kind, owner, number, audience: self.piece_audience(game, piece) }
            }
            _ => Part::Plain("?".into()),
        }
    }

    fn parts(&self, game: &Definition, text: &Text) -> Vec<Part> {
        let mut parts = Vec::new();
        text.each_part(&mut |part| match (part, parts.last_mut()) {
            (TextPart::Words(words), Some(Part::Plain(before))) => before.push_str(words),
            (TextPart::Words(words), _) => parts.push(Part::Plain(words.to_owned())),
            (TextPart::Handle(handle), _) => parts.push(self.part_for(game, &handle)),
        });
        parts
    }

    /// Words a text for a viewer, as things stand now.
    pub fn render(&self, game: &Definition, text: &Text, viewer: Viewer) -> String {
        if let Some(word) =
            text.as_word().filter(|word| word.as_str().bytes().all(|byte| (b' '..=b'~').contains(&byte)))
        {
            return word.as_str().to_owned();
        }
        join(&self.parts(game, text), game, viewer)
    }
}

fn join(parts: &[Part], game: &Definition, viewer: Viewer) -> String {
    parts.iter().map(|part| part.words(game, viewer)).collect()
}

impl Entry {
    /// What it tells a viewer by right: the cards and pieces that it names, or all of a disclosure.
    pub fn facts(&self, game: &Definition, viewer: Viewer) -> Vec<String> {
        let is_seen = |part: &&Part| match part {
            Part::Card { audience, .. } | Part::Piece { audience, .. } => {
                audience.among(self.audience).includes(viewer)
            }
            _ => false,
        };
        match &self.body {
            Body::Text(parts) if self.level != Level::Disclosure => {
                parts.iter().filter(is_seen).map(|part| part.words(game, viewer)).collect()
            }
            _ => self.words(game, viewer).into_iter().collect(),
        }
    }

    pub fn is_seen_by(&self, viewer: Viewer) -> bool {
        self.audience.includes(viewer)
    }

    pub fn words(&self, game: &Definition, viewer: Viewer) -> Option<String> {
        self.is_seen_by(viewer).then(|| match &self.body {
            Body::Text(parts) => join(parts, game, viewer),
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
    /// Adds an entry, whose text is built only if somebody will read it.
    #[inline]
    pub fn note(&mut self, level: Level, audience: Audience, text: impl FnOnce(&Self) -> Text) {
        if self.log.is_some() {
            self.add_entry(level, audience, &text(self));
        }
    }

    fn add_entry(&mut self, level: Level, audience: Audience, text: &Text) {
        let body = Body::Text(self.state.parts(&self.game, text));
        self.log.get_or_insert_default().push(Entry { level, dice: std::mem::take(&mut self.thrown), audience, body });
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
