//! The entries of the log. Each remembers who could see what when it was written, and is worded for each viewer later.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::names::piece_id;
use super::span::if_telling;
use super::{Audience, Origin, Span, State, Viewer, Wording};
use crate::definition::{Definition, ValueDef, name_at};
use crate::files::printable;
use crate::value::{Card, Cell, Holder, Seat, Text, TextPart, Value, Zone};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Level {
    Heading,
    Normal,
    /// A result that players should not miss.
    Moment,
    /// The workings behind the next line that a script says. As a line of its own, it is a detail.
    Footnote,
    /// The rules mean it to tell a secret.
    Disclosure,
    /// Left out unless asked for.
    Detail,
    /// Never shown. It is a change that a view shows without a word, such as a new lasting effect.
    Unsaid,
    /// Never shown. It marks where `openly` begins or ends.
    Mark,
}

impl Level {
    pub fn of(quiet: bool) -> Self {
        if quiet { Self::Detail } else { Self::Normal }
    }

    pub fn is_detail(self) -> bool {
        matches!(self, Self::Detail | Self::Footnote)
    }
}

/// Whose words an entry is in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Author {
    /// It follows from what the game declares to be visible.
    Engine,
    /// A script chose them, and may have let a secret slip.
    Script,
    /// They are a seat's own answer.
    Answer,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry {
    pub level: Level,
    pub(super) author: Author,
    pub(super) audience: Audience,
    pub(super) body: EntryBody,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum EntryBody {
    Text {
        parts: Box<[Part]>,
        dice: Box<[i64]>,
    },
    Moved(Move),
    /// A number of the table, a seat or a cell has changed. It is the commonest entry, so it takes no memory of its own.
    Counted {
        holder: Holder,
        slot: u32,
        before: i64,
        after: i64,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Move {
    pub from: Zone,
    pub to: Zone,
    pub card: Card,
    pub kind: usize,
    /// Who saw the card at either end.
    pub seen_by: Audience,
    /// The last card to move went the same way, and no question or step has come between.
    pub follows_another: bool,
}

/// Words, or a thing as it stood when they were written.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Part {
    Plain(String),
    Seat(Seat),
    Cell(Cell),
    Zone(Zone),
    Card { card: Card, kind: usize, audience: Audience },
    Piece { kind: usize, owner: Option<Seat>, origin: Origin, audience: Audience },
}

/// One line of a viewer's log: an entry, or a run of cards that moved the same way.
pub(crate) struct Line<'a> {
    /// The place in the log of its first entry.
    pub place: usize,
    entries: SmallVec<[&'a Entry; 2]>,
    viewer: Viewer,
}

/// The lines of a viewer's log. What the viewer cannot see leaves no trace, not even a break in a run of cards.
pub(crate) fn shown_lines(entries: &[Entry], viewer: Viewer) -> impl Iterator<Item = Line<'_>> {
    lines(entries, viewer, |level| !matches!(level, Level::Unsaid | Level::Mark))
}

/// The same, with the changes that a view shows without a word.
pub(crate) fn lines_met(entries: &[Entry], viewer: impl Into<Viewer>) -> impl Iterator<Item = Line<'_>> {
    lines(entries, viewer.into(), |level| level != Level::Mark)
}

/// The same, from the entries whose level is wanted.
pub(crate) fn lines(entries: &[Entry], viewer: Viewer, is_wanted: fn(Level) -> bool) -> impl Iterator<Item = Line<'_>> {
    let is_seen = move |(_, entry): &(usize, &Entry)| entry.audience.includes(viewer) && is_wanted(entry.level);
    let mut seen = entries.iter().enumerate().filter(is_seen).peekable();
    std::iter::from_fn(move || {
        let (place, first) = seen.next()?;
        let mut line = Line { place, entries: [first].into_iter().collect(), viewer };
        let goes_on = |(_, next): &(usize, &Entry)| {
            matches!(
                (&first.body, &next.body),
                (EntryBody::Moved(_), EntryBody::Moved(Move { follows_another: true, .. }))
            )
        };
        while let Some((_, next)) = seen.next_if(goes_on) {
            line.entries.push(next);
        }
        Some(line)
    })
}

/// The footnotes of the line at a place in the log: those that the viewer has seen since a script last spoke.
pub(crate) fn footnotes(entries: &[Entry], place: usize, viewer: Viewer) -> Vec<Line<'_>> {
    let is_told = |entry: &Entry| {
        entry.author == Author::Script && matches!(entry.level, Level::Normal | Level::Moment | Level::Disclosure)
    };
    let mut found = Vec::new();
    if !is_told(&entries[place]) {
        return found;
    }
    for (place, entry) in entries[..place].iter().enumerate().rev().filter(|(_, entry)| entry.audience.includes(viewer))
    {
        if is_told(entry) || entry.level == Level::Heading {
            break;
        }
        if entry.level == Level::Footnote {
            found.push(Line { place, entries: [entry].into_iter().collect(), viewer });
        }
    }
    found.reverse();
    found
}

pub(crate) fn has_seen_dice_since_answering(entries: &[Entry], viewer: Viewer) -> bool {
    let seen = || entries.iter().rev().filter(|entry| entry.audience.includes(viewer));
    let has_dice = |entry: &Entry| matches!(&entry.body, EntryBody::Text { dice, .. } if !dice.is_empty());
    seen().find(|entry| entry.author == Author::Answer || has_dice(entry)).is_some_and(has_dice)
        && seen().any(|entry| entry.author == Author::Answer)
}

impl Line<'_> {
    pub fn level(&self) -> Level {
        self.entries[0].level
    }

    pub fn author(&self) -> Author {
        self.entries[0].author
    }

    /// The faces of the dice that it tells of.
    pub fn dice(&self) -> &[i64] {
        if let EntryBody::Text { dice, .. } = &self.entries[0].body { dice } else { &[] }
    }

    fn moves(&self) -> impl Iterator<Item = &Move> {
        self.entries
            .iter()
            .filter_map(|entry| if let EntryBody::Moved(moved) = &entry.body { Some(moved) } else { None })
    }

    fn parts(&self) -> &[Part] {
        if let EntryBody::Text { parts, .. } = &self.entries[0].body { parts } else { &[] }
    }

    /// The cards that it names to its viewer, each with its kind.
    pub fn cards(&self) -> Vec<(Card, usize)> {
        let moved = self.moves().filter(|moved| moved.seen_by.includes(self.viewer));
        let named = self.parts().iter().filter_map(|part| match *part {
            Part::Card { card, kind, audience } if audience.includes(self.viewer) => Some((card, kind)),
            _ => None,
        });
        moved.map(|moved| (moved.card, moved.kind)).chain(named).collect()
    }

    /// The zone that its cards came from, or the first that it names.
    pub fn zone(&self) -> Option<Zone> {
        let named =
            || self.parts().iter().find_map(|part| if let Part::Zone(zone) = part { Some(*zone) } else { None });
        self.moves().next().map(|moved| moved.from).or_else(named)
    }

    pub fn words(&self, wording: Wording) -> String {
        self.with_parts(wording.game, |parts| join(parts, wording, self.viewer))
    }

    /// Its words in stretches, if it names anything.
    pub fn spans(&self, wording: Wording) -> Vec<Span> {
        self.with_parts(wording.game, |parts| spans(parts, wording, self.viewer))
    }

    fn with_parts<T>(&self, game: &Definition, read: impl FnOnce(&[Part]) -> T) -> T {
        match self.entries[0].body {
            EntryBody::Text { ref parts, .. } => read(parts),
            EntryBody::Moved(Move { from, to, .. }) => {
                let mut parts = vec![Part::Zone(from), Part::Plain(" → ".into()), Part::Zone(to)];
                for (place, card) in self.moved_cards(game).into_iter().enumerate() {
                    parts.extend([Part::Plain(if place == 0 { ": " } else { ", " }.into()), card]);
                }
                read(&parts)
            }
            EntryBody::Counted { holder, slot, before, after } => {
                let change =
                    |values: &IndexMap<String, ValueDef>| format!("{} {before} → {after}", values[slot as usize].label);
                let of = |whose, values| [whose, Part::Plain(format!(": {}", change(values)))];
                match holder {
                    Holder::Seat(seat) => read(&of(Part::Seat(seat), &game.seat_values)),
                    Holder::Cell(cell) => read(&of(Part::Cell(cell), &game.cell_values)),
                    _ => read(&[Part::Plain(change(&game.table_values))]),
                }
            }
        }
    }

    /// Its words, and the stable names of the pieces in it, by which a view tells like pieces apart.
    pub fn particulars(&self, game: &Definition) -> String {
        let pieces = self.parts().iter().filter_map(|part| match *part {
            Part::Piece { kind, origin, audience, .. } if audience.includes(self.viewer) && origin.number > 1 => {
                Some(format!(" ({}{})", name_at(&game.pieces, kind), origin.number))
            }
            _ => None,
        });
        [self.words(game.wording())].into_iter().chain(pieces).collect()
    }

    fn moved_cards(&self, game: &Definition) -> Vec<Part> {
        let (mut names, mut backs) = (Vec::new(), BTreeMap::<&SmolStr, usize>::new());
        for moved in self.moves() {
            let kind = &game.cards.kinds[moved.kind];
            if moved.seen_by.includes(self.viewer) {
                names.push(Part::Card { card: moved.card, kind: moved.kind, audience: moved.seen_by });
            } else {
                *backs.entry(&kind.back).or_default() += 1;
            }
        }
        let counted = |(back, count)| Part::Plain(format!("{count} {back}{}", if count == 1 { "" } else { "s" }));
        names.extend(backs.into_iter().map(counted));
        names
    }
}

impl Part {
    fn span(&self, wording: Wording, viewer: Viewer) -> Span {
        let (game, mut span) = (wording.game, Span::plain(self.words(wording, viewer)));
        match *self {
            Self::Seat(seat) => span.seat = Some(seat.index()),
            Self::Zone(zone) if let Holder::Seat(seat) = game.zones.holder(zone) => span.seat = Some(seat.index()),
            Self::Cell(cell) => span.cell = Some(game.boards.name(cell).to_string()),
            Self::Card { kind, audience, .. } if audience.includes(viewer) => {
                span.card = Some(game.cards.kinds[kind].id.to_string());
            }
            Self::Piece { kind, owner, origin, audience } if audience.includes(viewer) => {
                (span.seat, span.piece) = (owner.map(Seat::index), Some(piece_id(game, kind, origin).into()));
            }
            _ => {}
        }
        span
    }

    fn words(&self, wording: Wording, viewer: Viewer) -> String {
        let game = wording.game;
        match *self {
            Self::Plain(ref words) => printable(words),
            Self::Seat(seat) => wording.seat_name(seat).to_owned(),
            Self::Cell(cell) => wording.cell_label(cell),
            Self::Zone(zone) => wording.zone_label(zone),
            Self::Card { kind, audience, .. } if audience.includes(viewer) => game.cards.kinds[kind].name.clone(),
            Self::Card { kind, .. } => format!("a face-down {}", game.cards.kinds[kind].back),
            Self::Piece { audience, .. } if !audience.includes(viewer) => "a hidden piece".into(),
            Self::Piece { kind, owner, origin, .. } => {
                let owner = owner.map_or_else(String::new, |seat| format!("{}'s ", wording.seat_name(seat)));
                let (kind, number) = (&game.pieces[kind], origin.number);
                // Pieces with nothing to tell them apart need no number.
                let is_individual = !kind.values.is_empty() || kind.symbol.contains("{number}");
                let number = if number > 1 && is_individual { format!(" {number}") } else { String::new() };
                let name = origin.design().map_or(&kind.label, |design| &game.designs[design].name);
                format!("{owner}{name}{number}")
            }
        }
    }
}

impl State {
    fn part_for(&self, game: &Definition, handle: &Value) -> Part {
        match *handle {
            _ if !self.has(game, handle) => Part::Plain("?".into()),
            Value::Seat(seat) => Part::Seat(seat),
            Value::Cell(cell) => Part::Cell(cell),
            Value::Zone(zone) => Part::Zone(zone),
            Value::Card(card) => {
                Part::Card { card, kind: self.cards[card.index()].kind, audience: self.card_audience(game, card) }
            }
            Value::Piece(piece) => {
                let super::PieceState { kind, owner, origin, .. } = self.pieces[piece.index()];
                Part::Piece { kind, owner, origin, audience: self.piece_audience(game, piece) }
            }
            _ => unreachable!("a text holds no other kind of handle"),
        }
    }

    pub(super) fn parts(&self, game: &Definition, text: &Text) -> Vec<Part> {
        let mut parts = Vec::new();
        text.each_part(&mut |part| match (part, parts.last_mut()) {
            (TextPart::Words(words), Some(Part::Plain(before))) => before.push_str(words),
            (TextPart::Words(words), _) => parts.push(Part::Plain(words.to_owned())),
            (TextPart::Handle(handle), _) => parts.push(self.part_for(game, &handle)),
        });
        parts
    }

    /// The same as [`render`](Self::render), in stretches, if the text names anything.
    pub fn spans(&self, game: &Definition, text: &Text, viewer: Viewer) -> Vec<Span> {
        if text.as_word().is_some() { Vec::new() } else { spans(&self.parts(game, text), self.wording(game), viewer) }
    }

    /// Words a text for a viewer, as things stand now.
    pub fn render(&self, game: &Definition, text: &Text, viewer: Viewer) -> String {
        if let Some(word) =
            text.as_word().filter(|word| word.as_str().bytes().all(|byte| (b' '..=b'~').contains(&byte)))
        {
            return word.as_str().to_owned();
        }
        join(&self.parts(game, text), self.wording(game), viewer)
    }
}

fn join(parts: &[Part], wording: Wording, viewer: Viewer) -> String {
    parts.iter().map(|part| part.words(wording, viewer)).collect()
}

fn spans(parts: &[Part], wording: Wording, viewer: Viewer) -> Vec<Span> {
    if_telling(parts.iter().map(|part| part.span(wording, viewer)).collect())
}
