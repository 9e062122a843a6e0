//! Reading charts, and the arithmetic that their inputs call for.

use super::dice::{account, fields_of, storable, throw, with_lead};
use crate::definition::{Axis, Chart, Picked, name_at};
use crate::dice::{Dice, Ratio, Roll};
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::ChartName;
use crate::mechanics::play::{Fallible, Play};
use crate::state::{Audience, Level};
use crate::value::{Key, Map, Text, Value};
use num_traits::ToPrimitive;

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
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
    )
}

fn divide(number: i64, by: i64, round: impl Fn(&Ratio) -> Ratio) -> Fallible<i64> {
    if by == 0 {
        return Err(format!("{number} cannot be divided by zero").into());
    }
    Ok(round(&Ratio::new(number.into(), by.into())).to_i64().ok_or("this number is too large")?)
}

/// How a row or column was come to.
struct Derivation<'a> {
    axis: &'a Axis,
    picked: Picked,
    roll: Option<(&'a Dice, Roll)>,
}

impl<'a> Derivation<'a> {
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
    let row = Derivation::of(play, &chart.rows, &given)?;
    play.count_row(name.place, row.picked.place);
    let column = chart.columns.as_ref().map(|axis| Derivation::of(play, axis, &given)).transpose()?;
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

pub(super) fn pay_for_chart(play: &mut Play, chart: &Chart) -> Fallible<()> {
    Ok(play.meter.pay(chart.rows.headings.len() + chart.columns.as_ref().map_or(0, |axis| axis.headings.len()))?)
}
