//! Writes a played game out as a scenario test.

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use super::runner::USUAL_SEED;
use crate::files::whole_number;
use crate::flow::Game;
use crate::state::Input;
use crate::value::{Holder, Value};

fn toml(value: &Json) -> String {
    toml::Value::try_from(value).map_or_else(|_| "\"none\"".into(), |value| value.to_string())
}

fn typed(name: &str) -> Json {
    whole_number(name).filter(|number| number.to_string() == name).map_or_else(|| json!(name), Json::from)
}

/// `position` holds the keys of the test that the game started from, if it did. The test expects what is so now.
pub(crate) fn write_scenario(game: &Game, name: &str, position: Option<&Json>) -> String {
    let (rules, content) = (&game.rules.game, &game.rules.content);
    let mut keys = json!({ "name": name, "defaults": false, "players": rules.players() });
    position.and_then(Json::as_object).into_iter().flatten().for_each(|(key, value)| keys[key] = value.clone());
    let mods = content.mods.iter().filter(|folder| !folder.is_lone_bot());
    let mods: Vec<&str> =
        mods.map(|folder| folder.name.strip_prefix(&content.game.path("mods/")).unwrap_or(&folder.name)).collect();
    if !mods.is_empty() {
        keys["mods"] = json!(mods);
    }
    for (path, text) in content.settings.iter().filter_map(|setting| setting.rsplit_once('=')) {
        let written = text.parse::<toml::Value>().ok().and_then(|value| serde_json::to_value(value).ok());
        keys["set"][path.trim()] = written.unwrap_or_else(|| json!(text));
    }
    if position.is_none() && !game.is_same_under(USUAL_SEED) {
        keys["seed"] = json!(game.setup.seed);
    }
    if game.setup.live {
        keys["live"] = json!(true);
    }
    let (mut chance, mut steps) = (IndexMap::<&str, Vec<Json>>::new(), Vec::<(String, Vec<Json>)>::new());
    for input in game.inputs() {
        match input {
            Input::Chance { chance: label, outcome } => {
                let is_die = label
                    .strip_prefix('d')
                    .is_some_and(|sides| sides == "F" || sides.starts_with('{') || sides.parse::<u32>().is_ok());
                chance.entry(if is_die { "" } else { label }).or_default().push(typed(outcome));
            }
            Input::Answer { seat, answer } => match steps.last_mut().filter(|(key, _)| *key == format!("seat{seat}")) {
                Some((_, answers)) => answers.push(typed(answer)),
                None => steps.push((format!("seat{seat}"), vec![typed(answer)])),
            },
            Input::Timer { .. } => steps.extend(game.setup.live.then(|| ("timer".into(), vec![json!(true)]))),
        }
    }
    for (label, outcomes) in chance {
        match label {
            "" => keys["dice"] = json!(outcomes),
            _ if rules.zones.handles().any(|zone| rules.zone_id(zone) == label) => {
                keys["draws"][label] = json!(outcomes)
            }
            _ => keys["picks"][label] = json!(outcomes),
        }
    }
    let line = |(key, value): (&String, &Json)| format!("{key} = {}\n", toml(value));
    let step = |(key, answers): &(String, Vec<Json>)| {
        format!("  {{ {key} = {} }},\n", toml(&if let [only] = &answers[..] { only.clone() } else { json!(answers) }))
    };
    let ending = match game.outcome() {
        Some(outcome) if outcome.lost => "winners = \"lost\"".into(),
        Some(outcome) => format!("winners = {:?}", outcome.winners),
        None => format!("waiting = {:?}", game.prompts().iter().map(|prompt| prompt.seat).collect::<Vec<_>>()),
    };
    let head: String = keys.as_object().into_iter().flatten().map(line).collect();
    format!(
        "[[test]]\n{head}steps = [\n{}]\n{ending}\n\n[test.expect]\n{}",
        steps.iter().map(step).collect::<String>(),
        expectations(game)
    )
}

/// The stored values of the table and the seats, and how many cards each of their zones holds.
fn expectations(game: &Game) -> String {
    let (rules, state, mut lines) = (&game.rules.game, &game.state, String::new());
    for holder in [Holder::Table].into_iter().chain(rules.seats().map(Holder::Seat)) {
        let whose = if holder == Holder::Table { "game".into() } else { state.id(rules, &holder.into()) };
        for (slot, (name, declared)) in rules.values(state.class(holder)).iter().enumerate() {
            if let (value @ (Value::Number(_) | Value::True | Value::False), false) =
                (state.value(rules, holder, slot), declared.derived || declared.internal)
            {
                lines += &format!("\"{whose}.{name}\" = {}\n", value.plain());
            }
        }
        for zone in rules.zones.of_holder(holder).filter(|zone| !rules.zones.kind(*zone).internal) {
            lines += &format!("\"{whose}.{}.count\" = {}\n", rules.zones.kind_name(zone), state.cards_in(zone).len());
        }
    }
    lines
}
