//! The properties that a game declares for its holders: values, zones, fields and links.

use super::derive;
use super::names::{NameKind, Names};
use super::play::{Fallible, Fault, Play};
use crate::definition::{Definition, name_at};
use crate::files::{SourceSpan, suggest};
use crate::language::Update;
use crate::value::{Card, Class, Holder, Piece, Splice, Value, Zone};

/// What a name after a holder's dot stands for.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Meaning {
    Stored {
        slot: usize,
    },
    Derived {
        slot: usize,
    },
    /// The zone of the first holder of its class.
    Zone {
        first: usize,
    },
    CardField(usize),
    CellField(usize),
    Link(usize),
    PieceField(usize),
    /// The cells of the board at this place, or of a later seat's.
    Board {
        first: usize,
    },
    /// The dice of a kind that a seat has, or all of them.
    Dice {
        kind: usize,
    },
}

pub(crate) struct Declared<'a> {
    pub name: &'a str,
    pub meaning: Meaning,
    pub key: SourceSpan,
}

/// By name, and then by class.
#[derive(Debug)]
pub(super) struct Meanings(Vec<Vec<Option<Meaning>>>);

pub(crate) fn declared(game: &Definition, class: Class) -> impl Iterator<Item = Declared<'_>> {
    let values = game.values(class).iter().enumerate().map(|(slot, (name, value))| {
        (name, if value.derived { Meaning::Derived { slot } } else { Meaning::Stored { slot } }, value.key)
    });
    let zones = game.zones.kinds.iter().filter(move |(_, zone)| zone.per == class);
    let zones = zones.map(|(name, zone)| (name, Meaning::Zone { first: zone.first }, zone.key));
    let fields =
        game.cards.fields.iter().enumerate().map(|(place, (name, field))| (name, Meaning::CardField(place), field.key));
    let board = &game.boards;
    let links = board.links.keys().enumerate().map(|(link, name)| (name, Meaning::Link(link), board.key));
    let cell_fields = board.fields.keys().enumerate().map(|(field, name)| (name, Meaning::CellField(field), board.key));
    let holder_of = |is_personal| if is_personal { Class::Seat } else { Class::Table };
    let boards = board.list.iter().enumerate().filter(move |(_, board)| {
        board.is_named()
            && board.owner.is_none_or(|seat| seat.index() == 0)
            && holder_of(board.owner.is_some()) == class
    });
    let dice = game.pieces.iter().enumerate().filter_map(move |(kind, (name, declared))| {
        let die = declared.die.as_ref().filter(|die| holder_of(die.is_personal) == class)?;
        Some((name, Meaning::Dice { kind }, die.key))
    });
    let piece_fields = if let Class::Piece(kind) = class { Some(&game.pieces[kind].fields) } else { None };
    let piece_fields = piece_fields.into_iter().flatten().enumerate();
    (values.chain(zones))
        .chain(boards.map(|(first, board)| (&board.name, Meaning::Board { first }, board.key)))
        .chain(dice)
        .chain(piece_fields.map(|(place, (name, field))| (name, Meaning::PieceField(place), field.key)))
        .chain(fields.filter(move |_| class == Class::Card))
        .chain(links.chain(cell_fields).filter(move |_| class == Class::Cell))
        .map(|(name, meaning, key)| Declared { name, meaning, key })
}

fn place_of(class: Class) -> usize {
    match class {
        Class::Table => 0,
        Class::Seat => 1,
        Class::Card => 2,
        Class::Cell => 3,
        Class::Piece(kind) => 4 + kind,
    }
}

impl Meanings {
    pub fn of(game: &Definition, names: &Names) -> Self {
        let mut meanings = vec![vec![None; place_of(Class::Piece(game.pieces.len()))]; names.iter().len()];
        for class in game.classes() {
            for Declared { name, meaning, .. } in declared(game, class) {
                let name = names.place_of_spelled(name).expect("the names were made from these");
                meanings[name][place_of(class)].get_or_insert(meaning);
            }
        }
        Self(meanings)
    }

    #[inline(always)]
    pub fn get(&self, name: usize, class: Class) -> Option<Meaning> {
        self.0[name][place_of(class)]
    }
}

impl Meaning {
    /// Why it cannot be assigned, if it cannot.
    pub fn why_read_only(self) -> Option<&'static str> {
        match self {
            Self::Stored { .. } => None,
            Self::Derived { .. } => Some("it is derived: change what its base reads, or use `modify`"),
            Self::Zone { .. } => Some("it is a zone: use `move` or `draw`"),
            _ => Some("it is fixed: declare a value under [values] for what changes"),
        }
    }
}

/// What a name means for a holder, or an error that suggests the nearest.
#[inline(always)]
pub(super) fn find(play: &Play, holder: Holder, name: &Value) -> Fallible<Meaning> {
    let (book, class) = (play.book(), play.reader().class(holder)?);
    let meaning = book.names(NameKind::Property).place_of(name).and_then(|name| book.meanings.get(name, class));
    meaning.ok_or_else(|| unknown(play.game(), holder, class, name.as_str().unwrap_or_default()))
}

#[cold]
fn unknown(game: &Definition, holder: Holder, class: Class, name: &str) -> Fault {
    let what = match class {
        Class::Piece(kind) => format!("a {}", name_at(&game.pieces, kind)),
        _ => Value::from(holder).kind().to_owned(),
    };
    format!("{what} has no `{name}`: {}", suggest(name, declared(game, class).map(|declared| declared.name))).into()
}

#[inline(always)]
pub(super) fn get(play: &mut Play, holder: Holder, meaning: Meaning) -> Fallible<Value> {
    let (board, index) = (&play.game().boards, holder.index());
    Ok(match meaning {
        Meaning::Stored { slot } => play.reader().stored(holder, slot)?.clone(),
        Meaning::Derived { slot } => {
            play.reader().look_at_value(holder, slot)?;
            derive::derived(play, holder, slot)?
        }
        Meaning::Zone { first } => Zone::at(first + index).into(),
        Meaning::CardField(field) => play.reader().face(Card::at(index))?.fields.values[field].clone(),
        Meaning::CellField(field) => board.fields[field][index].clone(),
        Meaning::Link(link) => board.links[link][index].into(),
        Meaning::PieceField(field) => play.reader().look_at_piece(Piece::at(index))?.field(play.game(), field),
        Meaning::Board { first } => cells_of(play, first + index)?,
        Meaning::Dice { kind } => dice_of(play, holder, kind)?,
    })
}

#[inline(never)]
fn cells_of(play: &mut Play, board: usize) -> Fallible<Value> {
    let board = &play.game().boards.list[board];
    play.meter.pay(8 + board.cells.len())?;
    Ok(board.handles().collect())
}

#[inline(never)]
fn dice_of(play: &mut Play, holder: Holder, kind: usize) -> Fallible<Value> {
    play.meter.pay(8 + play.reader().size_of_pieces())?;
    let owner = if let Holder::Seat(seat) = holder { Some(seat) } else { None };
    Ok(play.reader().pieces_of(kind, owner).collect())
}

/// Giving a property the value that it has is no change, and is allowed anywhere.
#[inline(never)]
pub(super) fn set(play: &mut Play, holder: Holder, meaning: Meaning, name: &Value, update: Update) -> Fallible<()> {
    match (meaning, update) {
        (Meaning::Stored { slot }, Update::Whole(value)) => store(play, holder, slot, value),
        (Meaning::Stored { slot }, Update::Part(splice)) => store_part(play, holder, slot, splice),
        (_, update) => refuse_change(play, holder, meaning, name, update),
    }
}

#[inline]
fn store(play: &mut Play, holder: Holder, slot: usize, value: Value) -> Fallible<()> {
    play.meter.pay(2 + value.weight())?;
    value.check_storable()?;
    if *play.reader().stored(holder, slot)? != value {
        play.writer()?.set_value(holder, slot, value)?;
    }
    Ok(())
}

fn store_part(play: &mut Play, holder: Holder, slot: usize, splice: Splice) -> Fallible<()> {
    let present = play.reader().stored(holder, slot)?;
    let Some(replaced) = present.as_list().and_then(|items| items.get(splice.places())) else { return Ok(()) };
    if replaced == splice.added {
        return Ok(());
    }
    // A list that something else holds is copied, and otherwise the items after the change may be moved.
    let (length, is_shifted) = (present.one_or_many().len(), splice.removed != splice.added.len());
    let work =
        if present.is_held_elsewhere() { length } else { usize::from(is_shifted) * (length - splice.start) / 16 };
    play.meter.pay(4 + work + splice.added.iter().map(Value::weight).sum::<usize>())?;
    splice.added.iter().try_for_each(|item| item.check_storable_at(1))?;
    Ok(play.writer()?.splice_value(holder, slot, splice)?)
}

#[cold]
fn refuse_change(play: &mut Play, holder: Holder, meaning: Meaning, name: &Value, update: Update) -> Fallible<()> {
    let present = get(play, holder, meaning)?;
    play.meter.pay(present.weight())?;
    let value = update.applied_to(present.clone());
    value.check_storable()?;
    match meaning.why_read_only().filter(|_| value != present) {
        Some(reason) => Err(format!("`{}` cannot be assigned, because {reason}", name.plain()).into()),
        None => Ok(()),
    }
}
