//! Reading and writing the declared values.

use super::guards::{self, Guard};
use super::{Access, Audience, Interrupt, Level, State, World, Writer};
use crate::definition::{Amounts, Definition, Die, SeenBy, Shape, Type, name_at};
use crate::value::{Card, Class, Holder, Map, Seat, Splice, Text, Value, text};

/// The log does not spell out a value that weighs more than this, which is about as many items.
const HEAVIEST_LOGGED: usize = 60;

/// Where the values of a class's holders are, apart from pieces': one for each holder, at even steps.
#[derive(Clone, Copy)]
pub(crate) struct ValueColumn {
    first: usize,
    step: usize,
    /// The least and the most that it can be, if it is a number.
    bounds: Option<(i64, i64)>,
    is_free_list: bool,
}

impl ValueColumn {
    pub fn of(game: &Definition, class: Class, slot: usize) -> Self {
        let shape = &game.values(class)[slot].shape;
        Self {
            first: State::first_value(game, class.holder(0)) + slot,
            step: game.values(class).len(),
            bounds: (shape.kind == Type::Number).then_some((shape.min, shape.max)),
            is_free_list: shape.kind == Type::List && shape.one_of.is_empty(),
        }
    }
}

impl State {
    pub(super) fn start_values(&mut self, game: &Definition) {
        for (class, holders) in [
            (Class::Table, 1),
            (Class::Seat, game.players()),
            (Class::Cell, game.boards.cells.len()),
            (Class::Card, self.cards.len()),
        ] {
            (0..holders).for_each(|_| self.add_values(game, class));
        }
    }

    pub(super) fn add_values(&mut self, game: &Definition, class: Class) {
        self.values.extend(game.values(class).values().map(|value| value.start.clone()));
    }

    #[inline]
    pub fn class(&self, holder: Holder) -> Class {
        match holder {
            Holder::Table => Class::Table,
            Holder::Seat(_) => Class::Seat,
            Holder::Card(_) => Class::Card,
            Holder::Cell(_) => Class::Cell,
            Holder::Piece(piece) => Class::Piece(self.pieces[piece.index()].kind),
        }
    }

    /// A card belongs to the seat whose zone it is in, and a cell to the seat whose board it is on.
    pub fn owner(&self, game: &Definition, holder: Holder) -> Option<Seat> {
        match holder {
            Holder::Seat(seat) => Some(seat),
            Holder::Card(card) => game.zones.owner(self.cards[card.index()].zone),
            Holder::Piece(piece) => self.pieces[piece.index()].owner,
            Holder::Cell(cell) => game.boards.of(cell).owner,
            Holder::Table => None,
        }
    }

    #[inline]
    fn first_value(game: &Definition, holder: Holder) -> usize {
        let seats = game.table_values.len();
        let cells = seats + game.players() * game.seat_values.len();
        match holder {
            Holder::Table | Holder::Piece(_) => 0,
            Holder::Seat(seat) => seats + seat.index() * game.seat_values.len(),
            Holder::Cell(cell) => cells + cell.index() * game.cell_values.len(),
            Holder::Card(card) => {
                cells + game.boards.cells.len() * game.cell_values.len() + card.index() * game.card_values.len()
            }
        }
    }

    #[inline(always)]
    pub fn value_in(&self, column: ValueColumn, holder: usize) -> &Value {
        &self.values[column.first + holder * column.step]
    }

    #[inline]
    pub fn value(&self, game: &Definition, holder: Holder, slot: usize) -> &Value {
        match holder {
            Holder::Piece(piece) => &self.pieces[piece.index()].values[slot],
            _ => &self.values[Self::first_value(game, holder) + slot],
        }
    }

    #[inline]
    pub fn value_mut(&mut self, game: &Definition, holder: Holder, slot: usize) -> &mut Value {
        match holder {
            Holder::Piece(piece) => &mut self.pieces[piece.index()].values[slot],
            _ => &mut self.values[Self::first_value(game, holder) + slot],
        }
    }

    /// Whether two cards are the same in everything but where they lie.
    pub fn cards_alike(&self, game: &Definition, a: Card, b: Card) -> bool {
        let (first, second) = (&self.cards[a.index()], &self.cards[b.index()]);
        let agree = |slot| self.value(game, Holder::Card(a), slot) == self.value(game, Holder::Card(b), slot);
        a == b
            || first.kind == second.kind
                && !first.has_lasting
                && !second.has_lasting
                && (1..game.card_values.len()).all(agree)
    }

    /// The same for cards that are alike, and seldom for others.
    pub fn likeness(&self, game: &Definition, card: Card) -> u64 {
        if self.cards[card.index()].has_lasting {
            return !(card.index() as u64);
        }
        let values = (1..game.card_values.len()).map(|slot| self.value(game, Holder::Card(card), slot).fingerprint());
        values.fold(self.cards[card.index()].kind as u64, |likeness, value| {
            likeness.wrapping_mul(0x0100_0000_01b3) ^ value
        })
    }

    /// Who can see the thing itself.
    pub fn audience(&self, game: &Definition, holder: Holder) -> Audience {
        match holder {
            Holder::Card(card) => self.card_audience(game, card),
            Holder::Piece(piece) => self.piece_audience(game, piece),
            _ => Audience::ALL,
        }
    }

    pub fn value_audience(&self, game: &Definition, holder: Holder, slot: usize) -> Audience {
        match (game.values(self.class(holder))[slot].seen_by, holder) {
            (SeenBy::Board, Holder::Cell(cell)) => self.board_audience(game, game.boards.place_of(cell)),
            (seen_by, Holder::Piece(die)) if self.is_die(game, die) => {
                self.audience_of(game, seen_by, self.owner(game, holder)) | self.pieces[die.index()].shown
            }
            (seen_by, _) => {
                self.audience_of(game, seen_by, self.owner(game, holder)).among(self.audience(game, holder))
            }
        }
    }

    /// Who can tell what it is. Everybody sees that a die is there, so for a die it is who sees its face.
    pub fn face_audience(&self, game: &Definition, holder: Holder) -> Audience {
        match holder {
            Holder::Piece(die) if self.is_die(game, die) => self.value_audience(game, holder, Die::FACE),
            _ => self.audience(game, holder),
        }
    }
}

impl World {
    /// The commonest writes, of a number or of one in a list, when there is nothing to refuse and nothing to log.
    /// False if it is not one of those, and nothing has been done.
    #[inline(always)]
    pub fn set_plainly(&mut self, column: &ValueColumn, holder: usize, item: Option<usize>, number: i64) -> bool {
        if self.log.is_some() || !matches!(self.access, Access::Full) {
            return false;
        }
        let value = &mut self.state.values[column.first + holder * column.step];
        let stored = match (item, column.bounds) {
            (None, Some((least, most))) if (least..=most).contains(&number) => Some(value),
            (Some(place), _) if column.is_free_list => value.own_list().and_then(|list| list.reorder().get_mut(place)),
            _ => None,
        };
        let Some(Value::Number(stored)) = stored else { return false };
        if std::mem::replace(stored, number) != number {
            self.count_write();
        }
        true
    }
}

impl Writer<'_> {
    #[inline]
    pub fn set_value(&mut self, holder: Holder, slot: usize, value: Value) -> Result<(), Interrupt> {
        let world = &mut *self.world;
        let values = world.game.values(world.state.class(holder));
        let shape = &values[slot].shape;
        if let Some(reason) = shape.refuses(&value) {
            return Err(format!("`{}` {reason}", name_at(values, slot)).into());
        }
        if let Holder::Seat(seat) = holder
            && world.game.teams.slot == Some(slot)
        {
            world.change_team(seat, slot, value);
            return Ok(());
        }
        let value = if shape.counts_resources() { shape.as_amounts(&value)? } else { value };
        let before = std::mem::replace(world.state.value_mut(&world.game, holder, slot), value);
        if world.log.is_some() {
            world.note_new_value(holder, slot, before);
        }
        Ok(())
    }

    /// For a value that counts resources.
    pub fn set_amounts(&mut self, holder: Holder, slot: usize, amounts: &Amounts) -> Result<(), Interrupt> {
        let world = &mut *self.world;
        amounts.check_size()?;
        let value = amounts.to_value(&world.game.values(world.state.class(holder))[slot].shape.resources, false);
        let before = std::mem::replace(world.state.value_mut(&world.game, holder, slot), value);
        if world.log.is_some() {
            world.note_new_value(holder, slot, before);
        }
        Ok(())
    }

    /// Changes part of a list, which must be there.
    pub fn splice_value(&mut self, holder: Holder, slot: usize, splice: Splice) -> Result<(), Interrupt> {
        let world = &mut *self.world;
        let values = world.game.values(world.state.class(holder));
        if let Some(reason) = values[slot].shape.refuses_items(splice.added) {
            return Err(format!("`{}` {reason}", name_at(values, slot)).into());
        }
        let value = world.state.value_mut(&world.game, holder, slot);
        let change = world.log.is_some().then(|| describe(value.one_or_many(), splice));
        splice.apply(value.list_mut().expect("only a list is spliced"));
        if let Some(change) = change
            && let Some((level, audience)) = world.readers_of_change(holder, slot)
        {
            world.note_change((level, audience), holder, slot, change);
        }
        Ok(())
    }
}

/// What begins a line about a holder.
pub(super) fn whose(holder: Holder) -> Text {
    if holder == Holder::Table { Text::default() } else { text![holder, ": "] }
}

fn in_brief(value: Value) -> Value {
    match value.as_list() {
        _ if value.weight() <= HEAVIEST_LOGGED => value,
        Some([_]) => "a long item".into(),
        Some(items) => format!("{} items", items.len()).into(),
        None => "(too long to show)".into(),
    }
}

/// A list's change, and not the list, unless all of it is replaced.
fn describe(items: &[Value], splice: Splice) -> Text {
    let brief = |items: &[Value]| in_brief(items.iter().cloned().collect());
    let (removed, added) = (brief(&items[splice.places()]), brief(splice.added));
    match (splice.removed, splice.added) {
        (0, _) => text![" gains ", added],
        (_, []) => text![" loses ", removed],
        (count, _) if count == items.len() => text![" ", removed, " → ", added],
        (1, _) => text![", item ", splice.start + 1, ": ", removed, " → ", added],
        _ => text![", from item ", splice.start + 1, ": ", removed, " → ", added],
    }
}

/// ` +2 wood, -1 stone`
fn describe_amounts(shape: &Shape, before: &Value, after: &Value) -> Text {
    let count = |value: &Value, name| value.as_map().and_then(|map| map.get(name)?.as_number()).unwrap_or(0);
    let changes = shape.resources.iter().map(|name| (count(after, name) - count(before, name), name));
    let words = changes.filter(|(change, _)| *change != 0).map(|(change, name)| format!(" {change:+} {name}"));
    Some(words.collect::<Vec<_>>().join(",").replace('_', " "))
        .filter(|words| !words.is_empty())
        .map_or(" unchanged".into(), Text::from)
}

/// Only the entries of a map that have changed.
fn describe_entries(old: &Map, new: &Map) -> Text {
    let gone =
        old.sorted().into_iter().filter(|(key, _)| new.get(key).is_none()).map(|(key, _)| text![key, " is gone"]);
    let changed = new.sorted().into_iter().filter(|(key, item)| old.get(key) != Some(item));
    let changed = changed.map(|(key, item)| text![key, " → ", item.clone()]);
    text![": ", in_brief(gone.chain(changed).map(Value::from).collect())]
}

impl World {
    fn note_new_value(&mut self, holder: Holder, slot: usize, before: Value) {
        let Some((level, audience)) = self.readers_of_change(holder, slot) else { return };
        let after = self.state.value(&self.game, holder, slot);
        let shape = &self.game.values(self.state.class(holder))[slot].shape;
        let change = match (&before, after, holder) {
            _ if shape.kind == Type::Resources => describe_amounts(shape, &before, after),
            _ if let (Some(old), Some(new)) = (before.as_map(), after.as_map()) => describe_entries(old, new),
            (Value::Number(before), Value::Number(after), Holder::Table | Holder::Seat(_) | Holder::Cell(_)) => {
                return self.note_count(level, audience, (holder, slot), (*before, *after));
            }
            _ => match (before.as_list(), after.as_list()) {
                (Some(old), Some(new)) => describe(old, Splice::between(old, new)),
                _ => text![" ", in_brief(before), " → ", in_brief(after.clone())],
            },
        };
        self.note_change((level, audience), holder, slot, change);
    }

    /// `None` if they have been told of enough changes for now.
    fn readers_of_change(&mut self, holder: Holder, slot: usize) -> Option<(Level, Audience)> {
        let declared = &self.game.values(self.state.class(holder))[slot];
        let audience = match declared.internal {
            _ if !guards::holds(Guard::PrivateLines) => Audience::ALL,
            true => Audience::NOBODY,
            false => self.state.value_audience(&self.game, holder, slot),
        };
        let level = Level::of(declared.quiet);
        self.has_room_for_change(level, audience).then_some((level, audience))
    }

    fn note_change(&mut self, (level, audience): (Level, Audience), holder: Holder, slot: usize, change: Text) {
        let label = self.game.values(self.state.class(holder))[slot].label.as_str();
        let line = text![whose(holder), label, change];
        self.note(level, audience, |_| line);
    }
}
