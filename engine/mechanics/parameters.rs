//! The types that host functions take and give.

use std::borrow::Cow;
use std::ops::Deref;

use smallvec::SmallVec;

use super::choose::QuestionSettings;
use super::names::NameKind;
use super::play::{Fallible, Fault, Play};
use super::routes::RouteTerms;
use crate::language;
use crate::state::Audience;
use crate::value::{Card, Cell, EventId, Function, HandleKind, Holder, List, Map, Piece, Seat, Text, Value, Zone};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ParameterType {
    Any,
    Nothing,
    Flag,
    Number,
    Text,
    /// Text that names something in the game.
    Name(NameKind),
    /// Text that is dice notation.
    Notation,
    /// Text that is "turn", "step" or the name of a phase.
    Stoppable,
    /// Amounts of resources, as text or a map.
    Sum,
    /// What a field is compared with.
    Wanted,
    List,
    Map,
    /// A map of a question's settings.
    Settings,
    Function,
    Chance,
    Handle(HandleKind),
}

impl ParameterType {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Any | Self::Wanted | Self::Sum => "value",
            Self::Nothing => "nothing",
            Self::Flag => "flag",
            Self::Number => "number",
            Self::Text | Self::Name(_) | Self::Notation | Self::Stoppable => "text",
            Self::List => "list",
            Self::Map | Self::Settings => "map",
            Self::Function => "function",
            Self::Chance => "chance",
            Self::Handle(HandleKind::Game) => "game",
            Self::Handle(HandleKind::Options) => "options",
            Self::Handle(HandleKind::Constants) => "constants",
            Self::Handle(HandleKind::Seat) => "seat",
            Self::Handle(HandleKind::Card) => "card",
            Self::Handle(HandleKind::Piece) => "piece",
            Self::Handle(HandleKind::Cell) => "cell",
            Self::Handle(HandleKind::Zone) => "zone",
            Self::Handle(HandleKind::Event) => "event",
        }
    }
}

/// A type of parameter.
pub(super) trait Taken<'v>: Sized {
    const TYPE: ParameterType;

    /// Whether the call is meant for this function, and not for another of the same name.
    #[inline(always)]
    fn accepts(_argument: &Value) -> bool {
        true
    }

    /// Only for an argument that it accepts.
    fn take(play: &mut Play, argument: &'v Value) -> Fallible<Self>;
}

/// A type of result.
pub(super) trait Given: Into<Value> {
    const TYPE: ParameterType;
}

/// A handle whose properties are declared.
pub(super) trait HasProperties: Sized {
    const KIND: HandleKind;

    fn at(index: usize) -> Self;
}

/// What the variable `game` holds.
pub(super) struct GameArgument;
/// A number that may not be negative.
pub(super) struct CountArgument(pub usize);
pub(super) struct NotationArgument(pub Text);
pub(super) struct Stoppable(pub Text);
pub(super) struct Wanted<'v>(pub &'v Value);
pub(super) struct Sum<'v>(pub &'v Value);
pub(super) struct ChanceArgument<'v>(pub &'v Value);
/// A map that is to be kept, and not only read.
pub(super) struct SharedMap<'v>(pub &'v Value);
/// The name of a value, zone, field or link, whose meaning depends on its holder.
#[derive(Clone, Copy)]
pub(super) struct PropertyName<'v>(pub &'v Value);
/// The items of a list, a zone or a range.
pub(super) struct Things<'v>(Cow<'v, Value>);
/// The same, to be chosen among. Their order decides nothing, so a shuffled zone's cards are in the card list's.
pub(super) struct Offered<'v>(pub Things<'v>);

/// Types for which `$convert` both tests an argument and converts it.
macro_rules! exact {
    ($($type:ty: $kind:expr, |$argument:ident| $convert:expr;)*) => {$(
        impl<'v> Taken<'v> for $type {
            const TYPE: ParameterType = $kind;

            #[inline(always)]
            fn accepts($argument: &Value) -> bool {
                $convert.is_some()
            }

            #[inline(always)]
            fn take(_: &mut Play, $argument: &'v Value) -> Fallible<Self> {
                Ok($convert.expect("it was accepted"))
            }
        }
    )*};
}

exact! {
    &'v Value: ParameterType::Any, |argument| Some(argument);
    Wanted<'v>: ParameterType::Wanted, |argument| Some(Wanted(argument));
    Sum<'v>: ParameterType::Sum, |argument| Some(Sum(argument));
    i64: ParameterType::Number, |argument| if let Value::Number(number) = argument { Some(*number) } else { None };
    &'v [Value]: ParameterType::List, |argument| argument.as_list();
    &'v Map: ParameterType::Map, |argument| argument.as_map();
    &'v Function: ParameterType::Function, |argument| argument.as_function();
    ChanceArgument<'v>: ParameterType::Chance, |argument| argument.as_chance().map(|_| ChanceArgument(argument));
    SharedMap<'v>: ParameterType::Map, |argument| argument.as_map().map(|_| SharedMap(argument));
    PropertyName<'v>: ParameterType::Name(NameKind::Property), |argument| argument.is_text().then_some(PropertyName(argument));
    GameArgument: ParameterType::Handle(HandleKind::Game), |argument| matches!(argument, Value::Game).then_some(GameArgument);
}

/// Types that accept any text.
macro_rules! textual {
    ($($type:ty: $kind:expr, |$play:pat_param, $argument:ident| $convert:expr;)*) => {$(
        impl Taken<'_> for $type {
            const TYPE: ParameterType = $kind;

            #[inline(always)]
            fn accepts(argument: &Value) -> bool {
                argument.is_text()
            }

            #[inline(always)]
            fn take($play: &mut Play, $argument: &Value) -> Fallible<Self> {
                Ok($convert)
            }
        }
    )*};
}

textual! {
    Text: ParameterType::Text, |_, argument| argument.as_text().unwrap_or_default();
    Stoppable: ParameterType::Stoppable, |_, argument| Stoppable(argument.as_text().unwrap_or_default());
    NotationArgument: ParameterType::Notation, |_, argument| NotationArgument(argument.as_text().unwrap_or_default());
}

macro_rules! names {
    ($($name:ident: $kind:ident),*) => {$(
        /// A name, as the place of what it names.
        #[derive(Clone, Copy)]
        pub(super) struct $name {
            pub place: usize,
        }

        textual! {
            $name: ParameterType::Name(NameKind::$kind),
                |play, name| $name { place: play.book().names(NameKind::$kind).find(name)? };
        }
    )*};
}

names!(
    PhaseName: Phase, CardName: Card, CellName: Cell, LinkName: Link, CellFieldName: CellField,
    PieceKindName: PieceKind, ChartName: Chart, EventName: Event, EffectName: Effect, VerbName: Verb,
    RegionName: Region, FeatureName: Feature, TeamName: Team
);

macro_rules! handles {
    ($($type:ident: $kind:ident),*) => {$(
        exact! {
            $type: ParameterType::Handle(HandleKind::$kind),
                |argument| if let Value::$kind(handle) = argument { Some(*handle) } else { None };
        }

        impl Given for $type {
            const TYPE: ParameterType = ParameterType::Handle(HandleKind::$kind);
        }

        impl HasProperties for $type {
            const KIND: HandleKind = HandleKind::$kind;

            #[inline(always)]
            fn at(index: usize) -> Self {
                Self(index)
            }
        }
    )*};
}

handles!(Seat: Seat, Card: Card, Piece: Piece, Cell: Cell, Zone: Zone, EventId: Event);

impl HasProperties for GameArgument {
    const KIND: HandleKind = HandleKind::Game;

    fn at(_: usize) -> Self {
        Self
    }
}

macro_rules! results {
    ($($type:ty: $kind:ident),*) => {$(
        impl Given for $type {
            const TYPE: ParameterType = ParameterType::$kind;
        }
    )*};
}

results!(Value: Any, (): Nothing, bool: Flag, i64: Number, usize: Number, Text: Text, List: List, Map: Map);

impl<T: Given> Given for Option<T> {
    const TYPE: ParameterType = T::TYPE;
}

impl Taken<'_> for CountArgument {
    const TYPE: ParameterType = ParameterType::Number;

    #[inline(always)]
    fn accepts(argument: &Value) -> bool {
        i64::accepts(argument)
    }

    #[inline(always)]
    fn take(play: &mut Play, argument: &Value) -> Fallible<Self> {
        count(i64::take(play, argument)?).map(Self)
    }
}

impl Taken<'_> for Holder {
    const TYPE: ParameterType = ParameterType::Any;

    #[inline(always)]
    fn take(_: &mut Play, argument: &Value) -> Fallible<Self> {
        holder(argument)
    }
}

impl<'v> Taken<'v> for Things<'v> {
    const TYPE: ParameterType = ParameterType::Any;

    #[inline(always)]
    fn take(play: &mut Play, argument: &'v Value) -> Fallible<Self> {
        let things = match argument.as_list() {
            Some(_) => Self(Cow::Borrowed(argument)),
            None => Self(Cow::Owned(language::items(play, argument.clone())?)),
        };
        play.meter.pay(things.len())?;
        Ok(things)
    }
}

impl<'v> Taken<'v> for Offered<'v> {
    const TYPE: ParameterType = ParameterType::Any;

    #[inline(always)]
    fn take(play: &mut Play, argument: &'v Value) -> Fallible<Self> {
        let things = Things::take(play, argument)?;
        if let [Value::Card(_), _, ..] = *things
            && let Some(cards) = play.reader().back_in_list_order(&things)
        {
            return Ok(Self(Things(Cow::Owned(cards.into_iter().collect()))));
        }
        Ok(Self(things))
    }
}

impl Deref for Things<'_> {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        self.0.one_or_many()
    }
}

impl<'v> Taken<'v> for QuestionSettings<'v> {
    const TYPE: ParameterType = ParameterType::Settings;

    #[inline(always)]
    fn accepts(argument: &Value) -> bool {
        argument.as_map().is_some()
    }

    #[inline]
    fn take(play: &mut Play, argument: &'v Value) -> Fallible<Self> {
        let map = <&Map>::take(play, argument)?;
        QuestionSettings::read(play, map)
    }
}

impl<'v> Taken<'v> for RouteTerms<'v> {
    const TYPE: ParameterType = ParameterType::Map;

    fn accepts(argument: &Value) -> bool {
        argument.as_map().is_some()
    }

    fn take(play: &mut Play, argument: &'v Value) -> Fallible<Self> {
        let map = <&Map>::take(play, argument)?;
        play.meter.pay(8 + map.len())?;
        RouteTerms::read(play, map)
    }
}

/// One handle, or a list or zone of them.
pub(super) type Several<T> = SmallVec<[T; 8]>;

impl Taken<'_> for Several<Card> {
    const TYPE: ParameterType = ParameterType::Any;

    #[inline]
    fn take(play: &mut Play, argument: &Value) -> Fallible<Self> {
        let cards = match argument {
            Value::Zone(zone) => Self::from_slice(&play.reader().cards_in(*zone)?),
            _ => several(play, argument, "a card")?,
        };
        play.meter.pay(4 * cards.len())?;
        Ok(cards)
    }
}

impl Taken<'_> for Several<Cell> {
    const TYPE: ParameterType = ParameterType::Any;

    #[inline]
    fn take(play: &mut Play, argument: &Value) -> Fallible<Self> {
        play.meter.pay(argument.one_or_many().len())?;
        several(play, argument, "a cell")
    }
}

impl Taken<'_> for Several<Piece> {
    const TYPE: ParameterType = ParameterType::Any;

    fn accepts(argument: &Value) -> bool {
        Piece::accepts(argument) || argument.as_list().is_some()
    }

    fn take(play: &mut Play, argument: &Value) -> Fallible<Self> {
        play.meter.pay(4 * argument.one_or_many().len())?;
        several(play, argument, "a piece")
    }
}

impl Taken<'_> for Several<Seat> {
    const TYPE: ParameterType = ParameterType::Any;

    fn take(play: &mut Play, argument: &Value) -> Fallible<Self> {
        let seats = match argument {
            Value::Zone(_) => {
                language::items(play, argument.clone()).and_then(|cards| several(play, &cards, "a seat"))?
            }
            _ if argument.is_text() && play.game().teams.slot.is_some() => {
                play.reader().members(play.book().names(NameKind::Team).find(argument)?).collect()
            }
            _ => several(play, argument, "a seat")?,
        };
        play.meter.pay(seats.len())?;
        Ok(seats)
    }
}

impl Taken<'_> for Audience {
    const TYPE: ParameterType = ParameterType::Any;

    fn take(play: &mut Play, argument: &Value) -> Fallible<Self> {
        Ok(Several::<Seat>::take(play, argument)?.into_iter().collect())
    }
}

#[inline]
fn several<'v, T: Taken<'v>>(play: &mut Play, argument: &'v Value, what: &str) -> Fallible<Several<T>> {
    let mut handles = Several::new();
    for item in argument.one_or_many() {
        handles.push(if T::accepts(item) { T::take(play, item)? } else { return Err(expected(what, item)) });
    }
    Ok(handles)
}

#[inline(always)]
pub(super) fn holder(value: &Value) -> Fallible<Holder> {
    value.as_holder().ok_or_else(|| expected("a seat, card, piece, cell or `game`", value))
}

/// Somebody who can take a turn: a seat or a piece.
pub(crate) fn actor(value: &Value) -> Result<Holder, String> {
    let actor = value.as_holder().filter(|holder| matches!(holder, Holder::Seat(_) | Holder::Piece(_)));
    actor.ok_or_else(|| format!("expected a seat or a piece, but got {}", value.kind()))
}

#[inline(always)]
pub(super) fn count(number: i64) -> Fallible<usize> {
    usize::try_from(number).map_err(|_| format!("a count cannot be {number}").into())
}

#[cold]
fn expected(what: &str, given: &Value) -> Fault {
    format!("expected {what}, but got {}", given.kind()).into()
}
