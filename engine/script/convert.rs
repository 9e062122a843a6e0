//! Values between Rust and Rhai.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::effects::EventHandle;
use super::host::{Call, Outcome};
use super::risk::Chance;
use crate::definition::{Card, Cell, Holder, Piece, Seat, Value, Zone};

const DEEPEST_VALUE: usize = 16;
const LONGEST_RANGE: i64 = 10_000;

/// What the variables `game`, `options` and `constants` hold.
#[derive(Debug, Clone, Copy)]
pub(super) struct GameHandle;
#[derive(Debug, Clone, Copy)]
pub(super) struct OptionsHandle;
#[derive(Debug, Clone, Copy)]
pub(super) struct ConstantsHandle;

pub(crate) trait ToScript {
    fn to_script(self) -> Dynamic;
}

/// A type that a host function can take.
pub(super) trait Param: Sized + 'static {
    fn accepts() -> TypeId {
        TypeId::of::<Self>()
    }

    fn take(argument: &mut Dynamic) -> Outcome<Self>;
}

macro_rules! plain_types {
    ($($type:ty),*) => {$(
        impl ToScript for $type {
            fn to_script(self) -> Dynamic {
                Dynamic::from(self)
            }
        }

        impl Param for $type {
            fn take(argument: &mut Dynamic) -> Outcome<Self> {
                Ok(argument.read_lock::<Self>().expect("Rhai matched the type").clone())
            }
        }
    )*};
}

plain_types!(
    i64,
    bool,
    ImmutableString,
    Seat,
    Card,
    Piece,
    Cell,
    Zone,
    Chance,
    EventHandle,
    GameHandle,
    OptionsHandle,
    ConstantsHandle
);

/// Rhai gives a function that is not a property its own copy of each argument, so these need not be copied again.
macro_rules! owned_types {
    ($($type:ty),*) => {$(
        impl Param for $type {
            fn take(argument: &mut Dynamic) -> Outcome<Self> {
                Ok(argument.take().flatten().cast())
            }
        }
    )*};
}

owned_types!(Dynamic, Array, Map, FnPtr);

impl ToScript for Map {
    fn to_script(self) -> Dynamic {
        self.into()
    }
}

impl Param for Holder {
    fn accepts() -> TypeId {
        TypeId::of::<Dynamic>()
    }

    fn take(argument: &mut Dynamic) -> Outcome<Self> {
        to_holder(argument).ok_or_else(|| {
            format!("expected a seat, card, piece, cell or `game`, but got {}", kind_of(argument)).into()
        })
    }
}

impl ToScript for Dynamic {
    fn to_script(self) -> Dynamic {
        self
    }
}

impl ToScript for () {
    fn to_script(self) -> Dynamic {
        Dynamic::UNIT
    }
}

impl ToScript for usize {
    fn to_script(self) -> Dynamic {
        (self as i64).into()
    }
}

impl ToScript for &str {
    fn to_script(self) -> Dynamic {
        self.into()
    }
}

impl ToScript for String {
    fn to_script(self) -> Dynamic {
        self.into()
    }
}

impl<T: ToScript> ToScript for Option<T> {
    fn to_script(self) -> Dynamic {
        self.map_or(Dynamic::UNIT, T::to_script)
    }
}

impl<T: ToScript> ToScript for Vec<T> {
    fn to_script(self) -> Dynamic {
        Dynamic::from_array(self.into_iter().map(T::to_script).collect())
    }
}

impl ToScript for Holder {
    fn to_script(self) -> Dynamic {
        if self == Holder::Table { GameHandle.to_script() } else { Value::from(self).to_script() }
    }
}

impl ToScript for &Value {
    fn to_script(self) -> Dynamic {
        match self {
            Value::Nothing => Dynamic::UNIT,
            Value::Number(number) => (*number).into(),
            Value::Flag(flag) => (*flag).into(),
            Value::Text(text) => text.as_str().into(),
            Value::Seat(seat) => seat.to_script(),
            Value::Card(card) => card.to_script(),
            Value::Piece(piece) => piece.to_script(),
            Value::Cell(cell) => cell.to_script(),
            Value::Zone(zone) => zone.to_script(),
            Value::List(items) => Dynamic::from_array(items.iter().map(ToScript::to_script).collect()),
            Value::Map(map) => {
                Dynamic::from_map(map.iter().map(|(key, item)| (key.as_str().into(), item.to_script())).collect())
            }
        }
    }
}

#[inline]
pub(super) fn handle<T: Copy + 'static>(value: &Dynamic) -> Option<T> {
    value.read_lock::<T>().map(|handle| *handle)
}

pub(super) fn to_holder(value: &Dynamic) -> Option<Holder> {
    match value.type_id() {
        kind if kind == TypeId::of::<Seat>() => handle(value).map(Holder::Seat),
        kind if kind == TypeId::of::<Card>() => handle(value).map(Holder::Card),
        kind if kind == TypeId::of::<Piece>() => handle(value).map(Holder::Piece),
        kind if kind == TypeId::of::<Cell>() => handle(value).map(Holder::Cell),
        kind => (kind == TypeId::of::<GameHandle>()).then_some(Holder::Table),
    }
}

/// A script's value as the state can hold it.
pub(crate) fn to_value(value: &Dynamic) -> Outcome<Value> {
    nested_value(value, 0)
}

fn nested_value(value: &Dynamic, depth: usize) -> Outcome<Value> {
    Ok(
        if value.is_variant()
            && let Some(holder) = to_holder(value).filter(|holder| *holder != Holder::Table)
        {
            holder.into()
        } else if let Ok(number) = value.as_int() {
            Value::Number(number)
        } else if let Ok(flag) = value.as_bool() {
            Value::Flag(flag)
        } else if value.is_unit() {
            Value::Nothing
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            Value::text(&text)
        } else if value.is_shared() {
            return nested_value(&value.flatten_clone(), depth);
        } else if let Some(zone) = handle::<Zone>(value) {
            zone.into()
        } else if depth > DEEPEST_VALUE {
            return Err(format!("lists and maps may nest at most {DEEPEST_VALUE} deep").into());
        } else if let Some(items) = value.read_lock::<Array>() {
            Value::List(items.iter().map(|item| nested_value(item, depth + 1)).collect::<Outcome<_>>()?)
        } else if let Some(map) = value.read_lock::<Map>() {
            Value::map(
                map.iter()
                    .map(|(key, item)| Ok((key.as_str().into(), nested_value(item, depth + 1)?)))
                    .collect::<Outcome<Vec<_>>>()?,
            )
        } else {
            return Err(format!("a game cannot hold {}", kind_of(value)).into());
        },
    )
}

pub(super) fn kind_of(value: &Dynamic) -> &'static str {
    match value {
        _ if value.is_array() => "a list",
        _ if value.is_map() => "a map",
        _ if value.is_float() => "a fraction",
        _ if value.is_fnptr() => "a function",
        _ if value.is_char() => "a single character (text takes double quotes)",
        _ if value.is::<GameHandle>() => "the game",
        _ if value.is::<EventHandle>() => "an event",
        _ if value.is::<Chance>() => "a chance",
        _ if value.is::<Range<i64>>() || value.is::<RangeInclusive<i64>>() => "a range",
        _ if value.is::<OptionsHandle>() || value.is::<ConstantsHandle>() => "a table of settings",
        _ if value.is_variant() && to_holder(value).is_none() && !value.is::<Zone>() || value.is_blob() => {
            "a value of another kind"
        }
        _ => to_value(value).map_or("a value", |value| value.kind()),
    }
}

impl Call<'_> {
    /// The items of a list, a zone or a range.
    pub(crate) fn items(self, collection: Dynamic) -> Outcome<Array> {
        if collection.is_array() {
            return Ok(collection.flatten().into_array().expect("it is an array"));
        }
        if let Some(zone) = handle::<Zone>(&collection) {
            return Ok(self.cards_of(zone)?.into_iter().map(ToScript::to_script).collect());
        }
        let exclusive = collection.read_lock::<Range<i64>>().map(|range| range.start..=range.end.saturating_sub(1));
        match exclusive.or_else(|| collection.read_lock::<RangeInclusive<i64>>().map(|range| range.clone())) {
            Some(range) if range.end().saturating_sub(*range.start()) < LONGEST_RANGE => {
                Ok(range.map(Dynamic::from_int).collect())
            }
            Some(_) => Err(format!("a range here may hold at most {LONGEST_RANGE} numbers").into()),
            None => Err(format!("expected a list, a zone or a range, but got {}", kind_of(&collection)).into()),
        }
    }

    /// One handle, or a list or zone of them. `what` names the type in errors.
    pub(crate) fn handles<T: Copy + 'static>(self, given: Dynamic, what: &str) -> Outcome<Vec<T>> {
        let one =
            |item: &Dynamic| handle(item).ok_or_else(|| format!("expected {what}, but got {}", kind_of(item)).into());
        if given.is_array() || given.is::<Zone>() {
            self.items(given)?.iter().map(one).collect()
        } else {
            Ok(vec![one(&given)?])
        }
    }

    /// Somebody who can take a turn: a seat or a piece.
    pub(crate) fn actor(self, given: &Dynamic) -> Result<Holder, String> {
        to_holder(given)
            .filter(|holder| matches!(holder, Holder::Seat(_) | Holder::Piece(_)))
            .ok_or_else(|| format!("expected a seat or a piece, but got {}", kind_of(given)))
    }

    /// The seat that answers for a seat, a piece or a card.
    pub(crate) fn seat_of(self, holder: Holder) -> Outcome<Seat> {
        self.state().owner(self.game(), holder).ok_or_else(|| "this has no owner to ask".into())
    }
}
