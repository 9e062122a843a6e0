use std::fmt::Write;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use crate::definition::{Axis, Chart, Definition, Picked, name_at, number_named};
use crate::dice::{Dice, Faces, Ratio, Roll};
use crate::files::suggest;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::{Chance, ChartName, Notation, Offered, SharedMap};
use crate::mechanics::play::{Fallible, Fault, Play};
use crate::mechanics::risk::{self, Inputs};
use crate::state::{Audience, Level, Lots, State, Stream};
use crate::value::{Card, Formula, Key, Map, Text, Value, Word, text};

pub(super) fn rolls() -> Vec<Declaration> {
    declare!(
        /// Rolls [dice](dice.md) and logs the faces. `numbers` is a map of the named numbers; `why` starts the log
        /// line.
        #[script(function, Writes)]
        fn roll(play: &mut Play, notation: Notation) -> Fallible<i64> {
            roll(play, Audience::ALL, &notation.0, &[], None)
        }

        #[script(function, Writes)]
        fn roll(play: &mut Play, notation: Notation, why: Text) -> Fallible<i64> {
            roll(play, Audience::ALL, &notation.0, &[], Some(why))
        }

        #[script(function, Writes)]
        fn roll(play: &mut Play, notation: Notation, numbers: &Map) -> Fallible<i64> {
            let given = storable(play, numbers)?;
            roll(play, Audience::ALL, &notation.0, &given, None)
        }

        #[script(function, Writes)]
        fn roll(play: &mut Play, notation: Notation, numbers: &Map, why: Text) -> Fallible<i64> {
            let given = storable(play, numbers)?;
            roll(play, Audience::ALL, &notation.0, &given, Some(why))
        }

        /// As `roll`, but only a seat, or a list of seats, sees the line. Keep the result in a value that is secret too.
        #[script(function, Writes, keeps_secrets = true, since = 2)]
        fn secret_roll(play: &mut Play, seats: Audience, notation: Notation) -> Fallible<i64> {
            roll(play, seats, &notation.0, &[], None)
        }

        #[script(function, Writes, keeps_secrets = true, since = 2)]
        fn secret_roll(play: &mut Play, seats: Audience, notation: Notation, why: Text) -> Fallible<i64> {
            roll(play, seats, &notation.0, &[], Some(why))
        }

        #[script(function, Writes, keeps_secrets = true, since = 2)]
        fn secret_roll(play: &mut Play, seats: Audience, notation: Notation, numbers: &Map) -> Fallible<i64> {
            let given = storable(play, numbers)?;
            roll(play, seats, &notation.0, &given, None)
        }

        #[script(function, Writes, keeps_secrets = true, since = 2)]
        fn secret_roll(
            play: &mut Play,
            seats: Audience,
            notation: Notation,
            numbers: &Map,
            why: Text,
        ) -> Fallible<i64> {
            let given = storable(play, numbers)?;
            roll(play, seats, &notation.0, &given, Some(why))
        }

        /// As `roll`, but the log line is a footnote, so that you can tell the roll in your own words. Gives `total`,
        /// and `faces` as text: `3, 2, 5`.
        #[script(function, Writes, gives = "map", since = 2)]
        fn roll_quietly(play: &mut Play, notation: Notation) -> Fallible<Value> {
            roll_quietly(play, &notation.0, &[])
        }

        #[script(function, Writes, gives = "map", since = 2)]
        fn roll_quietly(play: &mut Play, notation: Notation, numbers: &Map) -> Fallible<Value> {
            let given = storable(play, numbers)?;
            roll_quietly(play, &notation.0, &given)
        }

        /// Rolls on a chart and logs the faces, inputs, row, column, result and rule.
        #[script(function, Writes, gives = "result")]
        fn roll_chart(play: &mut Play, chart: ChartName) -> Fallible<Value> {
            roll_chart(play, chart, &Map::default(), None)
        }

        #[script(function, Writes, gives = "result")]
        fn roll_chart(play: &mut Play, chart: ChartName, inputs: &Map) -> Fallible<Value> {
            roll_chart(play, chart, inputs, None)
        }

        #[script(function, Writes, gives = "result")]
        fn roll_chart(play: &mut Play, chart: ChartName, inputs: &Map, why: Text) -> Fallible<Value> {
            roll_chart(play, chart, inputs, Some(why))
        }

        /// As `roll_chart`, but the log line is a footnote. Gives `result`, its `meaning` from the legend, and the
        /// `total` and `faces` of the roll: the row's, or else the column's.
        #[script(function, Writes, gives = "map", since = 2)]
        fn roll_chart_quietly(play: &mut Play, chart: ChartName) -> Fallible<Value> {
            roll_chart_quietly(play, chart, &Map::default())
        }

        #[script(function, Writes, gives = "map", since = 2)]
        fn roll_chart_quietly(play: &mut Play, chart: ChartName, inputs: &Map) -> Fallible<Value> {
            roll_chart_quietly(play, chart, inputs)
        }

        /// Reads a chart without rolling.
        #[script(function, Reads, gives = "result")]
        fn look_up(play: &mut Play, chart: ChartName, row: &Value) -> Fallible<Value> {
            look_up(play, chart, row, None)
        }

        #[script(function, Reads, gives = "result")]
        fn look_up(play: &mut Play, chart: ChartName, row: &Value, column: &Value) -> Fallible<Value> {
            look_up(play, chart, row, Some(column))
        }

        /// The heading of the column that these inputs come to, after any rounding and shift.
        #[script(function, Reads, since = 2)]
        fn chart_column(play: &mut Play, chart: ChartName, inputs: &Map) -> Fallible<Text> {
            chart_column(play, chart, inputs)
        }

        /// Division that rounds as a rule says: 7 by 2 gives 4, 3 and 4, and -7 by 2 gives -3, -4 and -3. Plain `/` drops
        /// the fraction.
        #[script(function, Reads, since = 2)]
        fn divide_up(_: &mut Play, number: i64, by: i64) -> Fallible<i64> {
            divide(number, by, Ratio::ceil)
        }

        #[script(function, Reads, since = 2)]
        fn divide_down(_: &mut Play, number: i64, by: i64) -> Fallible<i64> {
            divide(number, by, Ratio::floor)
        }

        #[script(function, Reads, since = 2)]
        fn divide_nearest(_: &mut Play, number: i64, by: i64) -> Fallible<i64> {
            divide(number, by, |exact| (exact + Ratio::new(1, 2)).floor())
        }

        /// Chance picks one of a list or range, silently. `label` names the pick in saves and to a referee.
        #[script(function, Writes, gives = "thing")]
        fn pick(play: &mut Play, things: Offered, label: Text) -> Fallible<Value> {
            let Offered(things) = things;
            play.meter.pay(things.iter().map(|thing| 4 + 4 * thing.weight()).sum())?;
            play.meter.pay(label.as_value().weight())?;
            things.iter().try_for_each(Value::check_storable)?;
            let place = match things.len() {
                0 => return Err("there is nothing to pick from".into()),
                1 => 0,
                _ => {
                    let lots = Pickable::among(play, &things)?;
                    play.writer()?.chance(Stream::Picks, label.to_name(), &lots)?
                }
            };
            Ok(things[place].clone())
        }
    )
}

pub(super) fn chances() -> Vec<Declaration> {
    declare!(
        /// The exact chance that a comparison such as `"2d6 < damage"` holds, for a choice's `risks`. It costs nothing
        /// until it is shown.
        #[script(function, Reads, gives = "chance")]
        fn chance(play: &mut Play, notation: Notation, numbers: SharedMap) -> Fallible<Value> {
            play.meter.pay(numbers.0.weight())?;
            numbers.0.check_storable()?;
            risk::chance(Formula::Dice { notation: notation.0, numbers: numbers.0.clone() })
        }

        /// The chance that a chart gives a result, or any of a list.
        #[script(function, Reads, gives = "chance")]
        fn chart_chance(play: &mut Play, chart: ChartName, inputs: SharedMap, results: &Value) -> Fallible<Value> {
            let (id, declared) = (name_at(&play.game().charts, chart.place), &play.game().charts[chart.place]);
            declared.check_inputs(
                &inputs.0.as_map().map(|inputs| storable(play, inputs)).transpose()?.unwrap_or_default(),
            )?;
            play.meter.pay(results.weight())?;
            results.check_storable()?;
            let is_unknown = |result: &&Value| match result.as_str() {
                Some(name) => !declared.legend.contains_key(name),
                None => !declared.legend.contains_key(&result.plain()),
            };
            if let Some(unknown) = results.one_or_many().iter().filter(|_| !declared.legend.is_empty()).find(is_unknown)
            {
                return Err(format!("`{}` is not in the legend of `{id}`", unknown.plain()).into());
            }
            risk::chance(Formula::Chart { chart: chart.place, inputs: inputs.0.clone(), results: results.clone() })
        }

        /// For independent chances.
        #[script(function, Reads, gives = "chance")]
        fn both(_: &mut Play, chance: Chance, other: Chance) -> Fallible<Value> {
            risk::chance(Formula::Both(chance.0.clone(), other.0.clone()))
        }

        #[script(function, Reads, gives = "chance")]
        fn either(_: &mut Play, chance: Chance, other: Chance) -> Fallible<Value> {
            opposite(risk::chance(Formula::Both(opposite(chance.0.clone())?, opposite(other.0.clone())?))?)
        }

        /// That it does not happen.
        #[script(function, Reads, gives = "chance")]
        fn opposite(_: &mut Play, chance: Chance) -> Fallible<Value> {
            opposite(chance.0.clone())
        }

        /// Rounded to a whole number. In text, a chance reads like `9%`.
        #[script(value_property, Reads)]
        fn percent(play: &mut Play, chance: Chance) -> Fallible<i64> {
            Ok((risk::probability(play, chance.0)? * num_bigint::BigInt::from(100)).round().to_i64().unwrap_or(0))
        }
    )
}

fn divide(number: i64, by: i64, round: impl Fn(&Ratio) -> Ratio) -> Fallible<i64> {
    if by == 0 {
        return Err(format!("{number} cannot be divided by zero").into());
    }
    Ok(round(&Ratio::new(number.into(), by.into())).to_i64().ok_or("this number is too large")?)
}

fn opposite(chance: Value) -> Fallible<Value> {
    risk::chance(Formula::Opposite(chance))
}

fn storable<'v>(play: &mut Play, map: &'v Map) -> Fallible<Inputs<'v>> {
    play.meter.pay(map.weight())?;
    map.try_each(|_, value| value.check_storable())?;
    Ok(risk::inputs(map))
}

fn throw(play: &mut Play, seen_by: Audience, dice: &Dice, given: &[(&str, Value)]) -> Fallible<Roll> {
    risk::paying(play, |play, work| {
        let mut throw_die = |faces: Faces| Ok::<_, Fault>(play.writer()?.throw_die(seen_by, faces)?);
        dice.roll_counting(&|name| number_named(given, name), &mut throw_die, work)
    })
}

/// "4, 2, 6".
fn faces_of(roll: &Roll) -> String {
    let mut faces = String::new();
    for die in &roll.dice {
        let comma = if faces.is_empty() { "" } else { ", " };
        write!(faces, "{comma}{die}").expect("a string takes any text");
    }
    faces
}

/// "3d6 - cdm (rolled 4, 2, 6; cdm 1) = 11".
fn account(dice: &Dice, roll: &Roll, given: &[(&str, Value)]) -> String {
    let faces = (!roll.dice.is_empty()).then(|| format!("rolled {}", faces_of(roll)));
    let numbers = dice.names().iter().filter_map(|name| Some(format!("{name} {}", number_named(given, name)?)));
    let details: Vec<String> = faces.into_iter().chain(numbers).collect();
    match details.as_slice() {
        [only] if *only == format!("{dice} {}", roll.total) => only.clone(),
        [only] if *only == format!("rolled {}", roll.total) => format!("{dice} = {}", roll.total),
        _ => format!("{dice} ({}) = {}", details.join("; "), roll.total),
    }
}

fn with_lead(why: Option<Text>, line: String) -> Text {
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

fn fields_of(roll: Option<&Roll>) -> [(Word, Value); 2] {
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

/// How a row or column was come to.
struct Reading<'a> {
    axis: &'a Axis,
    picked: Picked,
    roll: Option<(&'a Dice, Roll)>,
}

impl<'a> Reading<'a> {
    fn of(play: &mut Play, axis: &'a Axis, given: &[(&str, Value)]) -> Fallible<Self> {
        let roll = match axis.roll(given) {
            Some(dice) => Some((dice, throw(play, Audience::ALL, dice, given)?)),
            None => None,
        };
        let picked = axis.pick(given, roll.as_ref().map(|(_, roll)| roll.total))?;
        Ok(Self { axis, picked, roll })
    }

    fn words(&self, what: &str, given: &[(&str, Value)]) -> String {
        let rolled = self.roll.as_ref().map_or_else(String::new, |(dice, roll)| account(dice, roll, given) + ", ");
        format!("{rolled}{}", self.axis.account(what, &self.picked))
    }
}

fn roll_chart(play: &mut Play, name: ChartName, inputs: &Map, why: Option<Text>) -> Fallible<Value> {
    Ok(logged_chart_roll(play, Level::Normal, name, inputs, why)?.0)
}

fn roll_chart_quietly(play: &mut Play, name: ChartName, inputs: &Map) -> Fallible<Value> {
    let legend = &play.game().charts[name.place].legend;
    let (result, roll) = logged_chart_roll(play, Level::Footnote, name, inputs, None)?;
    let meaning = legend.get(&result.plain()).map_or_else(|| result.plain(), ToString::to_string);
    let read = [(Key::Result.word(), result), (Key::Meaning.word(), Value::text(&meaning))];
    Ok(Value::map(read.into_iter().chain(fields_of(roll.as_ref()))))
}

/// Gives the result, and the roll that picked the row, or else the column.
fn logged_chart_roll(
    play: &mut Play,
    level: Level,
    name: ChartName,
    inputs: &Map,
    why: Option<Text>,
) -> Fallible<(Value, Option<Roll>)> {
    let (chart, given) = (&play.game().charts[name.place], storable(play, inputs)?);
    chart.check_inputs(&given)?;
    pay_for_chart(play, chart)?;
    play.writer()?;
    let row = Reading::of(play, &chart.rows, &given)?;
    play.count_row(name.place, row.picked.place);
    let column = chart.columns.as_ref().map(|axis| Reading::of(play, axis, &given)).transpose()?;
    let result = &chart.cells[row.picked.place][column.as_ref().map_or(0, |column| column.picked.place)].value;
    play.speaker()?.narrate(level, Audience::ALL, || {
        let column = column.as_ref().map_or_else(String::new, |column| format!("; {}", column.words("column", &given)));
        let steps = format!("{}{column}", row.words("row", &given));
        let meaning = chart.legend.get(&result.plain()).map_or_else(String::new, |meaning| format!(" ({meaning})"));
        let rule = if chart.rule.is_empty() { String::new() } else { format!(" [{}]", chart.rule) };
        with_lead(why, format!("{}: {steps} → {}{meaning}{rule}", chart.label, result.plain()))
    });
    let roll = row.roll.or_else(|| column?.roll).map(|(_, roll)| roll);
    Ok((result.clone(), roll))
}

fn look_up(play: &mut Play, name: ChartName, row: &Value, column: Option<&Value>) -> Fallible<Value> {
    let (id, chart) = (name_at(&play.game().charts, name.place), &play.game().charts[name.place]);
    pay_for_chart(play, chart)?;
    let find = |axis: &Axis, key: &Value| key.check_storable().and_then(|()| axis.find(key));
    let column = match (&chart.columns, column) {
        (Some(axis), Some(column)) => find(axis, column)?,
        (None, None) => 0,
        (Some(_), None) => return Err(format!("the chart `{id}` needs a column too").into()),
        (None, Some(_)) => return Err(format!("the chart `{id}` has no columns").into()),
    };
    let row = find(&chart.rows, row)?;
    play.count_row(name.place, row);
    Ok(chart.cells[row][column].value.clone())
}

fn chart_column(play: &mut Play, name: ChartName, inputs: &Map) -> Fallible<Text> {
    let (id, chart) = (name_at(&play.game().charts, name.place), &play.game().charts[name.place]);
    let axis = chart.columns.as_ref().ok_or_else(|| format!("the chart `{id}` has no columns"))?;
    let given = storable(play, inputs)?;
    pay_for_chart(play, chart)?;
    chart.check_inputs_of(axis, &given)?;
    let unknown = || format!("the column of `{id}` is not picked by its inputs alone");
    Ok(axis.headings[axis.pick_without_dice(&given).ok_or_else(unknown)??.place].as_str().into())
}

fn pay_for_chart(play: &mut Play, chart: &Chart) -> Fallible<()> {
    Ok(play.meter.pay(chart.rows.headings.len() + chart.columns.as_ref().map_or(0, |axis| axis.headings.len()))?)
}

/// The things that `pick` is given. A card is numbered if others of its kind come before it.
struct Pickable<'v> {
    things: &'v [Value],
    earlier_copies: FxHashMap<Card, usize>,
}

impl<'v> Pickable<'v> {
    fn among(play: &Play, things: &'v [Value]) -> Fallible<Self> {
        let (mut earlier_copies, mut by_kind) = (FxHashMap::default(), FxHashMap::<usize, usize>::default());
        for thing in things {
            if let Value::Card(card) = thing {
                let copies = by_kind.entry(play.reader().kind_of(*card)?).or_default();
                earlier_copies.entry(*card).or_insert(*copies);
                *copies += 1;
            }
        }
        Ok(Self { things, earlier_copies })
    }
}

impl Lots for Pickable<'_> {
    fn count(&self) -> usize {
        self.things.len()
    }

    fn thing(&self, _: &State, slot: usize) -> Value {
        self.things[slot].clone()
    }

    fn name(&self, game: &Definition, state: &State, slot: usize) -> SmolStr {
        let id = state.id(game, &self.things[slot]);
        match &self.things[slot] {
            Value::Card(card) if self.earlier_copies[card] > 0 => {
                format_smolstr!("{id}#{}", self.earlier_copies[card] + 1)
            }
            _ => id,
        }
    }
}
