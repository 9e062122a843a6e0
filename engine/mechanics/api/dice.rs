//! Rolling dice notation.

use std::fmt::Write;

use crate::definition::number_named;
use crate::dice::{Dice, Faces, Roll};
use crate::files::suggest;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::NotationArgument;
use crate::mechanics::play::{Fallible, Fault, Play};
use crate::mechanics::risk::{self, Inputs};
use crate::state::{Audience, Level};
use crate::value::{Key, Map, Text, Value, Word, text};

pub(super) fn rolls() -> Vec<Declaration> {
    declare!(
        /// Rolls [dice](dice.md) and logs the faces. `numbers` is a map of the named numbers; `why` starts the log
        /// line.
        #[script(function, Writes)]
        fn roll(play: &mut Play, notation: NotationArgument) -> Fallible<i64> {
            roll(play, Audience::ALL, &notation.0, &[], None)
        }

        #[script(function, Writes)]
        fn roll(play: &mut Play, notation: NotationArgument, why: Text) -> Fallible<i64> {
            roll(play, Audience::ALL, &notation.0, &[], Some(why))
        }

        #[script(function, Writes)]
        fn roll(play: &mut Play, notation: NotationArgument, numbers: &Map) -> Fallible<i64> {
            let given = storable(play, numbers)?;
            roll(play, Audience::ALL, &notation.0, &given, None)
        }

        #[script(function, Writes)]
        fn roll(play: &mut Play, notation: NotationArgument, numbers: &Map, why: Text) -> Fallible<i64> {
            let given = storable(play, numbers)?;
            roll(play, Audience::ALL, &notation.0, &given, Some(why))
        }

        /// As `roll`, but only a seat, or a list of seats, sees the line. Keep the result in a value that is secret too.
        #[script(function, Writes, keeps_secrets = true, since = 2)]
        fn secret_roll(play: &mut Play, seats: Audience, notation: NotationArgument) -> Fallible<i64> {
            roll(play, seats, &notation.0, &[], None)
        }

        #[script(function, Writes, keeps_secrets = true, since = 2)]
        fn secret_roll(play: &mut Play, seats: Audience, notation: NotationArgument, why: Text) -> Fallible<i64> {
            roll(play, seats, &notation.0, &[], Some(why))
        }

        #[script(function, Writes, keeps_secrets = true, since = 2)]
        fn secret_roll(play: &mut Play, seats: Audience, notation: NotationArgument, numbers: &Map) -> Fallible<i64> {
            let given = storable(play, numbers)?;
            roll(play, seats, &notation.0, &given, None)
        }

        #[script(function, Writes, keeps_secrets = true, since = 2)]
        fn secret_roll(
            play: &mut Play,
            seats: Audience,
            notation: NotationArgument,
            numbers: &Map,
            why: Text,
        ) -> Fallible<i64> {
            let given = storable(play, numbers)?;
            roll(play, seats, &notation.0, &given, Some(why))
        }

        /// As `roll`, but the log line is a footnote, so that you can tell the roll in your own words. Gives `total`,
        /// and `faces` as text: `3, 2, 5`.
        #[script(function, Writes, gives = "map", since = 2)]
        fn roll_quietly(play: &mut Play, notation: NotationArgument) -> Fallible<Value> {
            roll_quietly(play, &notation.0, &[])
        }

        #[script(function, Writes, gives = "map", since = 2)]
        fn roll_quietly(play: &mut Play, notation: NotationArgument, numbers: &Map) -> Fallible<Value> {
            let given = storable(play, numbers)?;
            roll_quietly(play, &notation.0, &given)
        }
    )
}

pub(super) fn storable<'v>(play: &mut Play, map: &'v Map) -> Fallible<Inputs<'v>> {
    play.meter.pay(map.weight())?;
    map.try_each(|_, value| value.check_storable())?;
    Ok(risk::inputs(map))
}

pub(super) fn throw(play: &mut Play, seen_by: Audience, dice: &Dice, given: &[(&str, Value)]) -> Fallible<Roll> {
    risk::paying(play, |play, work| {
        let mut throw_die = |faces: Faces| Ok::<_, Fault>(play.writer()?.throw_die(seen_by, faces)?);
        dice.roll_counting(&|name| number_named(given, name), &mut throw_die, work)
    })
}

/// "4, 2, 6".
pub(super) fn faces_of(roll: &Roll) -> String {
    let mut faces = String::new();
    for die in &roll.dice {
        let comma = if faces.is_empty() { "" } else { ", " };
        write!(faces, "{comma}{die}").expect("a string takes any text");
    }
    faces
}

/// "3d6 - cdm (rolled 4, 2, 6; cdm 1) = 11".
pub(super) fn account(dice: &Dice, roll: &Roll, given: &[(&str, Value)]) -> String {
    let faces = (!roll.dice.is_empty()).then(|| format!("rolled {}", faces_of(roll)));
    let numbers = dice.names().iter().filter_map(|name| Some(format!("{name} {}", number_named(given, name)?)));
    let details: Vec<String> = faces.into_iter().chain(numbers).collect();
    match details.as_slice() {
        [only] if *only == format!("{dice} {}", roll.total) => only.clone(),
        [only] if *only == format!("rolled {}", roll.total) => format!("{dice} = {}", roll.total),
        _ => format!("{dice} ({}) = {}", details.join("; "), roll.total),
    }
}

pub(super) fn with_lead(why: Option<Text>, line: String) -> Text {
    match why.filter(|why| !why.as_str().is_empty()) {
        Some(why) => text![why, ": ", line],
        None => line.into(),
    }
}

fn roll(
    play: &mut Play,
    seen_by: Audience,
    notation: &Text,
    given: &[(&str, Value)],
    why: Option<Text>,
) -> Fallible<i64> {
    Ok(logged_roll(play, Level::Normal, seen_by, notation, given, why)?.total)
}

fn roll_quietly(play: &mut Play, notation: &Text, given: &[(&str, Value)]) -> Fallible<Value> {
    let roll = logged_roll(play, Level::Footnote, Audience::ALL, notation, given, None)?;
    Ok(Value::map(fields_of(Some(&roll))))
}

pub(super) fn fields_of(roll: Option<&Roll>) -> [(Word, Value); 2] {
    [
        (Key::Total.word(), roll.map_or(Value::Nothing, |roll| roll.total.into())),
        (Key::Faces.word(), Value::text(&roll.map(faces_of).unwrap_or_default())),
    ]
}

fn logged_roll(
    play: &mut Play,
    level: Level,
    seen_by: Audience,
    notation: &Text,
    given: &[(&str, Value)],
    why: Option<Text>,
) -> Fallible<Roll> {
    let dice = risk::dice(play, notation)?;
    if let Some(name) =
        given.iter().map(|(name, _)| *name).filter(|name| !dice.names().iter().any(|used| used == name)).min()
    {
        return Err(format!("`{notation}` does not use `{name}`: {}", suggest(name, dice.names())).into());
    }
    let roll = throw(play, seen_by, &dice, given)?;
    // Notation with no dice in it can be worked out by a script that may not log.
    if play.may_write() {
        play.speaker()?.narrate(level, seen_by, || with_lead(why, account(&dice, &roll, given)));
    }
    Ok(roll)
}
