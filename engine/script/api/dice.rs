use std::rc::Rc;

use num_traits::ToPrimitive;
use rhai::{Dynamic, ImmutableString as Text, Map};

use super::index_of;
use crate::definition::{Axis, Chart, Value, number_named, suggest};
use crate::dice::{Dice, Roll, percent};
use crate::script::convert::{ToScript, to_value};
use crate::script::host::{Call, Fault, Outcome};
use crate::script::risk::{Chance, Event};
use crate::script::table::Api;
use crate::state::{Audience, Level, Stream};

const MOST_PARSED: usize = 1_000;

pub(super) fn add(api: &mut Api) {
    api.section("Dice and charts");
    api.add(
        "roll(notation) -> number",
        "Rolls [dice](dice.md) and logs the faces. `numbers` is a map of the named numbers; `why` starts the log line.",
        |call: Call, notation: Text| roll(call, notation, Map::new(), Text::new()),
    );
    api.add("roll(notation, why) -> number", "", |call: Call, notation: Text, why: Text| {
        roll(call, notation, Map::new(), why)
    });
    api.add("roll(notation, numbers) -> number", "", |call: Call, notation: Text, numbers: Map| {
        roll(call, notation, numbers, Text::new())
    });
    api.add("roll(notation, numbers, why) -> number", "", roll);
    api.add(
        "roll_chart(chart) -> result",
        "Rolls on a chart and logs the faces, inputs, row, column, result and rule.",
        |call: Call, chart: Text| roll_chart(call, chart, Map::new(), Text::new()),
    );
    api.add("roll_chart(chart, inputs) -> result", "", |call: Call, chart: Text, inputs: Map| {
        roll_chart(call, chart, inputs, Text::new())
    });
    api.add("roll_chart(chart, inputs, why) -> result", "", roll_chart);
    api.add(
        "look_up(chart, row) -> result",
        "Reads a chart without rolling.",
        |call: Call, chart: Text, row: Dynamic| look_up(call, &chart, &row, None),
    );
    api.add("look_up(chart, row, column) -> result", "", |call: Call, chart: Text, row: Dynamic, column: Dynamic| {
        look_up(call, &chart, &row, Some(&column))
    });
    api.add(
        "pick(things, label) -> thing",
        "Chance picks one of a list or range, silently. `label` names the pick in saves and to a referee.",
        |call: Call, things: Dynamic, label: Text| {
            let mut things = call.items(things)?;
            let values = things.iter().map(to_value).collect::<Outcome<Vec<_>>>()?;
            call.charge(values.iter().filter(|value| matches!(value, Value::Card(_))).count().pow(2))?;
            let place = match values.len() {
                0 => return Err("there is nothing to pick from".into()),
                1 => 0,
                count => call.world().chance(Stream::Picks, label.as_str().into(), count, &|world, slot| {
                    let name = world.state.id(&world.game, &values[slot]);
                    let namesakes = values[..if matches!(values[slot], Value::Card(_)) { slot } else { 0 }]
                        .iter()
                        .take_while(|other| **other != values[slot])
                        .filter(|other| matches!(other, Value::Card(_)) && world.state.id(&world.game, other) == name);
                    match namesakes.count() {
                        0 => name,
                        earlier => smol_str::format_smolstr!("{name}#{}", earlier + 1),
                    }
                })?,
            };
            Ok(things.swap_remove(place))
        },
    );
    api.add(
        "chance(notation, numbers) -> chance",
        "The exact chance that a comparison such as `\"2d6 < damage\"` holds, for a choice's `risks`. It costs nothing until it is shown.",
        |_: Call, notation: Text, numbers: Map| Ok(Chance::of(Event::Dice(notation.into()), owned(&numbers)?)),
    );
    api.add(
        "chart_chance(chart, inputs, results) -> chance",
        "The chance that a chart gives a result, or any of a list.",
        chart_chance,
    );
    api.add("both(chance, other) -> chance", "For independent chances.", |_: Call, a: Chance, b: Chance| a.both(b));
    api.add("either(chance, other) -> chance", "", |_: Call, a: Chance, b: Chance| {
        a.opposite()?.both(b.opposite()?)?.opposite()
    });
    api.add("opposite(chance) -> chance", "That it does not happen.", |_: Call, chance: Chance| chance.opposite());
    api.add(
        "chance.percent -> number",
        "Rounded to a whole number. In text, a chance reads like `9%`.",
        |call: Call, chance: Chance| {
            Ok((call.probability(&chance)? * num_bigint::BigInt::from(100)).round().to_i64().unwrap_or(0))
        },
    );
    for name in ["to_string", "print"] {
        api.unlisted(name, |call: Call, chance: Chance| Ok(percent(&call.probability(&chance)?)));
    }
}

impl Call<'_> {
    pub(in crate::script) fn dice(self, notation: &str) -> Outcome<Rc<Dice>> {
        let mut parsed = self.host.parsed_dice.borrow_mut();
        if let Some(dice) = parsed.get(notation) {
            return Ok(dice.clone());
        }
        let dice: Rc<Dice> = notation
            .parse::<Dice>()
            .map_err(|error| format!("in `{notation}`, at character {}: {error}", error.span.start + 1))?
            .into();
        if parsed.len() < MOST_PARSED {
            parsed.insert(notation.to_owned(), dice.clone());
        }
        Ok(dice)
    }

    fn throw(self, dice: &Dice, given: &[(&str, Value)]) -> Outcome<Roll> {
        dice.roll(&|name| number_named(given, name), &mut |lowest, highest| {
            self.world().throw_die(lowest, highest).map_err(Fault::from)
        })
    }
}

fn borrowed(map: &Map) -> Outcome<Vec<(&str, Value)>> {
    map.iter().map(|(name, value)| Ok((name.as_str(), to_value(value)?))).collect()
}

fn owned(map: &Map) -> Outcome<Vec<(String, Value)>> {
    Ok(borrowed(map)?.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

/// "3d6 - cdm: rolled 4, 2, 6; cdm 1 = 11".
fn account(dice: &Dice, roll: &Roll, given: &[(&str, Value)]) -> String {
    let faces = (!roll.dice.is_empty())
        .then(|| format!("rolled {}", roll.dice.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")));
    let numbers = dice.names().iter().map(|name| format!("{name} {}", number_named(given, name).unwrap_or(0)));
    let details: Vec<String> = faces.into_iter().chain(numbers).collect();
    match details.as_slice() {
        [only] if *only == format!("{dice} {}", roll.total) => only.clone(),
        [only] if *only == format!("rolled {}", roll.total) => format!("{dice} = {}", roll.total),
        _ => format!("{dice} ({}) = {}", details.join("; "), roll.total),
    }
}

fn lead(why: &str) -> String {
    if why.is_empty() { String::new() } else { format!("{why}: ") }
}

fn roll(call: Call, notation: Text, numbers: Map, why: Text) -> Outcome<i64> {
    let (dice, given) = (call.dice(&notation)?, borrowed(&numbers)?);
    if let Some((name, _)) = given.iter().find(|(name, _)| !dice.names().iter().any(|used| used == name)) {
        return Err(format!("`{notation}` does not use `{name}`: {}", suggest(name, dice.names())).into());
    }
    let roll = call.throw(&dice, &given)?;
    call.world()
        .note_with(Level::Normal, Audience::ALL, |_| format!("{}{}", lead(&why), account(&dice, &roll, &given)));
    Ok(roll.total)
}

fn chart<'a>(call: Call<'a>, id: &str) -> Outcome<(usize, &'a Chart)> {
    let place = index_of(&call.game().charts, "chart", id)?;
    Ok((place, &call.game().charts[place]))
}

fn roll_chart(call: Call, id: Text, inputs: Map, why: Text) -> Outcome<Dynamic> {
    let ((place, chart), given) = (chart(call, &id)?, borrowed(&inputs)?);
    chart.check_inputs(&given)?;
    call.world().write()?;
    let is_logged = call.world().log.is_some();
    let mut steps = Vec::new();
    let mut pick = |axis: &Axis, what: &str| -> Outcome<usize> {
        let Some(dice) = &axis.picked_by else { return Ok(0) };
        let roll = axis.word(&given).is_none().then(|| call.throw(dice, &given)).transpose()?;
        let place = chart.find(
            axis,
            &roll.as_ref().map(|roll| Value::Number(roll.total)).or(axis.word(&given).cloned()).unwrap_or_default(),
        )?;
        if is_logged {
            steps.push(format!(
                "{}{what} {}",
                roll.map_or_else(String::new, |roll| account(dice, &roll, &given) + ", "),
                axis.headings[place]
            ));
        }
        Ok(place)
    };
    let row = pick(&chart.rows, "row")?;
    call.world().count_row(place, row);
    let result = &chart.cells[row][chart.columns.as_ref().map_or(Ok(0), |axis| pick(axis, "column"))?].value;
    call.world().note_with(Level::Normal, Audience::ALL, |_| {
        let meaning = chart.legend.get(&result.plain()).map_or_else(String::new, |meaning| format!(" ({meaning})"));
        let rule = if chart.rule.is_empty() { String::new() } else { format!(" [{}]", chart.rule) };
        format!("{}{}: {} → {}{meaning}{rule}", lead(&why), chart.label, steps.join("; "), result.plain())
    });
    Ok(result.to_script())
}

fn look_up(call: Call, id: &str, row: &Dynamic, column: Option<&Dynamic>) -> Outcome<Dynamic> {
    let (place, chart) = chart(call, id)?;
    let column = match (&chart.columns, column) {
        (Some(axis), Some(column)) => chart.find(axis, &to_value(column)?)?,
        (None, None) => 0,
        (Some(_), None) => return Err(format!("the chart `{id}` needs a column too").into()),
        (None, Some(_)) => return Err(format!("the chart `{id}` has no columns").into()),
    };
    let row = chart.find(&chart.rows, &to_value(row)?)?;
    if call.host.bot_seat.get().is_none() {
        call.world().count_row(place, row);
    }
    Ok(chart.cells[row][column].value.to_script())
}

fn chart_chance(call: Call, id: Text, inputs: Map, results: Dynamic) -> Outcome<Chance> {
    let (place, chart) = chart(call, &id)?;
    chart.check_inputs(&borrowed(&inputs)?)?;
    let results = match to_value(&results)? {
        Value::List(results) => results.to_vec(),
        result => vec![result],
    };
    if let Some(unknown) =
        results.iter().find(|result| !chart.legend.is_empty() && !chart.legend.contains_key(&result.plain()))
    {
        return Err(format!("`{}` is not in the legend of `{id}`", unknown.plain()).into());
    }
    Ok(Chance::of(Event::Chart(place, results), owned(&inputs)?))
}
