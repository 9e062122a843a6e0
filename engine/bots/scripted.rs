//! Bots written in Rhai. While one runs, reading what its seat cannot see is an error.

use rhai::{Dynamic, Map};

use crate::flow::Rules;
use crate::script::{Call, Offer, Outcome, Question, ToScript, to_value};
use crate::state::{Access, Random};

const PREFIX: &str = "bot_";

pub(super) fn names(rules: &Rules) -> Vec<String> {
    let mut names: Vec<String> = rules.with_runtime(|runtime| {
        runtime.functions(2).filter_map(|name| Some(name.strip_prefix(PREFIX)?.to_owned())).collect()
    });
    names.sort();
    names
}

/// `name` is a bot's, or that of a file that was added to seat the bot in it.
pub(super) fn function(rules: &Rules, name: &str) -> Option<String> {
    let files = rules.content.mods.iter().filter(|folder| folder.name == name).flat_map(|folder| folder.files.values());
    let is_it = |function: &String| {
        function[PREFIX.len()..] == *name || files.clone().any(|text| text.contains(&format!("fn {function}(")))
    };
    names(rules).into_iter().map(|name| format!("{PREFIX}{name}")).find(is_it)
}

/// The script gives a choice, its name or its value; `()` leaves it to luck.
pub(super) fn pick(call: Call, function: &str, question: &Question, luck: &mut Random) -> Outcome<Option<usize>> {
    let choice = |offer: &Offer| {
        Dynamic::from_map(
            [("name".into(), offer.name(call).as_str().into()), ("value".into(), offer.value.clone())].into(),
        )
    };
    let asked: Map = [
        ("topic".into(), question.topic.clone().into()),
        ("context".into(), question.context.clone()),
        ("chosen".into(), question.chosen.clone().into()),
        ("choices".into(), question.legal.iter().map(choice).collect::<Vec<_>>().to_script()),
        ("luck".into(), luck.below(1_000_000).to_script()),
    ]
    .into();
    // A bot's thinking is not charged to the step, which must cost the same when it is replayed.
    call.host.bot_seat.set(Some(question.seat));
    let answer = call.host.meter.apart(|| {
        call.restricted(Access::Read("a bot"), || call.function(function, [question.seat.to_script(), asked.into()]))
    });
    call.host.bot_seat.set(None);
    let answer = answer?;
    let name = answer.read_lock::<Map>().and_then(|choice| choice.get("name").cloned());
    let answer = name.unwrap_or(answer);
    if answer.is_unit() {
        return Ok(None);
    }
    let wanted = to_value(&answer)?;
    let by_name = || question.legal.iter().position(|offer| crate::definition::Value::Text(offer.name(call)) == wanted);
    let by_value = || question.legal.iter().position(|offer| to_value(&offer.value).is_ok_and(|value| value == wanted));
    // Like cards are one choice, so the bot may hold another copy than the one offered.
    let id = call.state().id(call.game(), &wanted);
    let place = by_name().or_else(by_value).or_else(|| question.legal.iter().position(|offer| offer.name(call) == id));
    place.map(Some).ok_or_else(|| {
        format!("`{function}` answered `{id}`, which is not among `question.choices` for \"{}\"", question.text).into()
    })
}
