use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::names::NameKind;
use crate::mechanics::play::{Fallible, Play};
use crate::state::{Seen, Sighting};
use crate::value::{List, Text, Value};

const ONLY_FOR_BOTS: &str = "only a bot may call this";
/// For each thing remembered.
const FUEL: usize = 8;

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// The [parameter](bots.md#parameters) of this name that the bot was given, or else `usual`.
        #[script(function, Reads, since = 2)]
        fn parameter(play: &mut Play, name: Text, usual: &Value) -> Fallible<Value> {
            let given = play.bot_parameters().ok_or(ONLY_FOR_BOTS)?;
            Ok(given.as_map().and_then(|given| given.get(&name)).unwrap_or(usual).clone())
        }

        /// Each time that its seat has seen a card move or be shown, oldest first: `#{id, from, to, round}`.
        #[script(function, Reads, since = 2)]
        fn cards_seen(play: &mut Play) -> Fallible<List> {
            recall(play, |play, Sighting { round, what, .. }| {
                let Seen::Card { kind, from, to } = *what else { return None };
                let id = play.book().names(NameKind::Card).text(kind).into();
                let round = Value::Number((*round).into());
                Some(Value::map([("id", id), ("from", from.into()), ("to", to.into()), ("round", round)]))
            })
        }

        /// Its seat's own answers and those that were announced, oldest first: `#{seat, topic, name, round}`.
        #[script(function, Reads, since = 2)]
        fn answers_seen(play: &mut Play) -> Fallible<List> {
            recall(play, |_, Sighting { round, what, .. }| {
                let Seen::Answer { seat, topic, name } = what else { return None };
                let (topic, name) = (topic.clone().unwrap_or_default().into(), Text::from(name.as_str()).into());
                let round = Value::Number((*round).into());
                Some(Value::map([("seat", (*seat).into()), ("topic", topic), ("name", name), ("round", round)]))
            })
        }
    )
}

fn recall(play: &mut Play, as_value: impl Fn(&Play, &Sighting) -> Option<Value>) -> Fallible<List> {
    let sightings = play.reader().sightings().ok_or(ONLY_FOR_BOTS)?;
    let recalled: Vec<Value> = sightings.filter_map(|sighting| as_value(play, sighting)).collect();
    play.meter.pay(FUEL * (1 + recalled.len()))?;
    Ok(recalled.into_iter().collect())
}
