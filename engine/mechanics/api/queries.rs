//! Questions about many things at once, by one of their fields or values.

use crate::definition::SeenBy;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::names::NameKind;
use crate::mechanics::parameters::{PropertyName, Taken, Things, Wanted, holder};
use crate::mechanics::play::{Fallible, Play};
use crate::mechanics::properties::{self, Meaning};
use crate::mechanics::rulebook::Rulebook;
use crate::state::Reader;
use crate::value::{Card, Class, Holder, Key, List, Map, Text, Value, Zone};

/// Putting a shuffled zone in its chance order takes time, which a count can save.
#[derive(Clone, Copy)]
enum CardOrder {
    Matters,
    Any,
}

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// The cards, seats, pieces or cells whose field, value or property is `wanted`, or is any of a list. A list field need
        /// only contain it.
        #[script(function, Reads, selects = true)]
        fn having(play: &mut Play, things: &Value, name: PropertyName, wanted: Wanted) -> Fallible<List> {
            let mut matching = List::default();
            each_having(play, things, CardOrder::Matters, name, wanted.0, |holder| matching.push(holder.into()))?;
            Ok(matching)
        }

        /// How many `having` would give.
        #[script(function, Reads)]
        fn count(play: &mut Play, things: &Value, name: PropertyName, wanted: Wanted) -> Fallible<usize> {
            let mut count = 0;
            each_having(play, things, CardOrder::Any, name, wanted.0, |_| count += 1)?;
            Ok(count)
        }

        /// The sum of a field or value; a blank counts as 0.
        #[script(function, Reads)]
        fn total(play: &mut Play, things: &Value, name: PropertyName) -> Fallible<i64> {
            let mut sum = 0i64;
            each_value(
                play,
                things,
                CardOrder::Any,
                name,
                1,
                #[inline(always)]
                |_, _, value| {
                    let number = if value.is_nothing() { Some(0) } else { value.as_number() };
                    let next = number.and_then(|number| sum.checked_add(number));
                    sum = next.ok_or_else(|| format!("`{}` cannot be added up", name.0.plain()))?;
                    Ok(())
                },
            )?;
            Ok(sum)
        }

        /// How many have each value of a field, by that value as text.
        #[script(function, Reads)]
        fn tally(play: &mut Play, things: &Value, name: PropertyName) -> Fallible<Map> {
            let (book, mut counts) = (play.book(), Map::default());
            each_value(play, things, CardOrder::Any, name, 8, |reader, _, value| {
                counts.edit(id(book, reader, value)?, |count| *count = (count.as_number().unwrap_or(0) + 1).into());
                Ok(())
            })?;
            Ok(counts)
        }
    )
}

/// The stable name of a value.
#[inline(always)]
pub(super) fn id(book: &Rulebook, reader: Reader, value: &Value) -> Fallible<Text> {
    Ok(match value {
        Value::Word(word) => (*word).into(),
        Value::Number(number) => book.wording.number(*number),
        Value::Cell(cell) => book.names(NameKind::Cell).text(cell.index()),
        Value::Card(card) => book.names(NameKind::Card).text(reader.kind_of(*card)?),
        other => reader.id(other)?.as_str().into(),
    })
}

/// Gives `visit` each of the things, with its field or value of that name. `fuel` is what a visit costs.
#[inline(always)]
fn each_value(
    play: &mut Play,
    things: &Value,
    order: CardOrder,
    name: PropertyName,
    fuel: usize,
    mut visit: impl FnMut(Reader, Holder, &Value) -> Fallible<()>,
) -> Fallible<()> {
    let book = play.book();
    let known = book.names(NameKind::Property).place_of(name.0);
    let for_cards = known.and_then(|name| book.meanings.get(name, Class::Card));
    if let (Value::Zone(zone), CardOrder::Any) = (things, order)
        && play.game().zones.kind(*zone).known_to != SeenBy::Nobody
        && let Some(values) = printed_values(play, *zone, for_cards, name)?
    {
        play.meter.pay(values.len().saturating_mul(fuel + 4))?;
        // No card is named, as which is where may not be known.
        return values.iter().try_for_each(|value| visit(play.reader(), Holder::Card(Card::at(0)), value));
    }
    if let Some(Meaning::CardField(field)) = for_cards {
        let by_kind = &book.card_fields[field].by_kind[..];
        match (things, things.as_list()) {
            (Value::Zone(zone), _) => {
                play.meter.pay(play.reader().count(*zone).saturating_mul(fuel))?;
                let reader = play.reader();
                let cards = match order {
                    CardOrder::Matters => reader.cards_in(*zone)?,
                    CardOrder::Any => reader.cards_in_no_order(*zone)?.into(),
                };
                for card in cards.iter() {
                    visit(reader, Holder::Card(*card), &by_kind[reader.kind_of(*card)?])?;
                }
                return Ok(());
            }
            (_, Some(items)) if items.iter().all(|item| matches!(item, Value::Card(_))) => {
                play.meter.pay(items.len().saturating_mul(fuel))?;
                let reader = play.reader();
                for item in items {
                    let Value::Card(card) = *item else { continue };
                    visit(reader, Holder::Card(card), &by_kind[reader.kind_of(card)?])?;
                }
                return Ok(());
            }
            _ => {}
        }
    }
    for thing in Things::take(play, things)?.iter() {
        let holder = holder(thing)?;
        let class = play.reader().class(holder)?;
        let value = match (holder, known.and_then(|name| book.meanings.get(name, class))) {
            (_, Some(meaning)) => properties::get(play, holder, meaning)?,
            (Holder::Card(_), None) if *name.0 == Key::Id.word().into() => id(book, play.reader(), thing)?.into(),
            (_, None) => built_in(play, holder, name)?,
        };
        play.meter.pay((1 + value.weight()).saturating_mul(fuel))?;
        visit(play.reader(), holder, &value)?;
    }
    Ok(())
}

#[inline(never)]
fn built_in(play: &mut Play, holder: Holder, name: PropertyName) -> Fallible<Value> {
    let word = name.0.as_text().and_then(|name| name.as_word());
    match word.and_then(|word| play.read_property(&holder.into(), word)) {
        Some(value) => value,
        None => properties::get(play, holder, properties::find(play, holder, name.0)?),
    }
}

/// The ids, or a field, of the cards that a zone is known to hold. `None` for what is not printed on them.
#[inline(never)]
fn printed_values(
    play: &Play,
    zone: Zone,
    meaning: Option<Meaning>,
    name: PropertyName,
) -> Fallible<Option<Vec<Value>>> {
    let (book, kinds) = (play.book(), play.reader().contents(zone)?.into_iter());
    Ok(match meaning {
        Some(Meaning::CardField(field)) => {
            Some(kinds.map(|kind| book.card_fields[field].by_kind[kind].clone()).collect())
        }
        None if *name.0 == Key::Id.word().into() => {
            Some(kinds.map(|kind| book.names(NameKind::Card).text(kind).into()).collect())
        }
        _ => None,
    })
}

#[inline(always)]
fn each_having(
    play: &mut Play,
    things: &Value,
    order: CardOrder,
    name: PropertyName,
    wanted: &Value,
    mut visit: impl FnMut(Holder),
) -> Fallible<()> {
    let (fuel, mut has_cards, mut has_matched) = (1 + wanted.weight() / 8, false, false);
    wanted.check_storable()?;
    let wanted = wanted.one_or_many();
    each_value(
        play,
        things,
        order,
        name,
        fuel,
        #[inline(always)]
        |_, holder, value| {
            has_cards |= matches!(holder, Holder::Card(_));
            if is_wanted(value, wanted) {
                has_matched = true;
                visit(holder);
            }
            Ok(())
        },
    )?;
    if has_cards && !(has_matched && wanted.len() == 1) { refuse_impossible(play, name, wanted) } else { Ok(()) }
}

/// A word that a card's field can never hold is a slip of the pen.
fn refuse_impossible(play: &Play, name: PropertyName, wanted: &[Value]) -> Fallible<()> {
    let book = play.book();
    let meaning = book.names(NameKind::Property).place_of(name.0).and_then(|name| book.meanings.get(name, Class::Card));
    let Some(Meaning::CardField(field)) = meaning else { return Ok(()) };
    let (words, shape) = (&book.card_fields[field].words, &book.game.cards.fields[field].shape);
    let mut unlisted = wanted.iter().filter(|value| !words.is_empty() && !words.iter().any(|word| word == *value));
    match unlisted.find_map(|value| shape.refuses_word(value.as_str()?)) {
        Some(reason) => Err(format!("`{}` {reason}", name.0.plain()).into()),
        None => Ok(()),
    }
}

#[inline(always)]
fn is_wanted(value: &Value, wanted: &[Value]) -> bool {
    match (value, wanted) {
        (Value::Word(word), [Value::Word(only)]) => word == only,
        _ => value.one_or_many().iter().any(|item| wanted.iter().any(|one| one == item)),
    }
}
