//! Looks for leaks: twin games that differ only in what a seat cannot see must be put to it in the same words.

use serde_json::{Value as Json, json};

use crate::flow::{Game, View};
use crate::state::{Frame, Input, Random, State, Viewer};
use crate::value::{Card, Seat};

/// How many of the latest inputs are varied, one at a time.
const INPUTS_VARIED: usize = 3;

/// A stretch of play, as one seat met it.
struct Stretch {
    /// What the declared visibility lets it see, and what the rules have disclosed on purpose.
    facts: (Json, Vec<String>),
    /// The log, the question, and who is asked.
    words: Json,
    whole_table: Json,
    /// Where play has stopped, and at which kinds of question.
    end: (Vec<Frame>, Vec<(usize, String)>),
}

fn table(view: View) -> Json {
    json!([view.table, view.seats, view.cells, view.pieces, view.outcome.map(|outcome| outcome.winners)])
}

/// `earlier` is the same game before its latest answer, if it has had one.
pub(super) fn find_leak(earlier: Option<&Game>, game: &Game, seat: Seat, luck: &mut Random) -> Option<String> {
    let (rules, name) = (&game.rules.game, game.rules.game.seat_name(seat));
    let leak =
        |difference| Some(format!("a leak: what {name} is shown depends on what {name} cannot see: {difference}"));
    let twin_of = |state: &State, luck: &mut Random, kept: &dyn Fn(Card) -> bool| {
        let mut twin = state.clone();
        twin.guess_values(rules, seat, luck);
        twin.redeal_cards(rules, seat, luck, kept).then_some(twin)
    };
    let seen = |state: &State| game.view_of(state, seat.into()).ok().map(table);
    let views = seen(&game.state).zip(twin_of(&game.state, luck, &|_| false).and_then(|twin| seen(&twin)));
    if let Some(difference) = views.and_then(|(real, twin)| first_difference(&real, &twin, "")) {
        return leak(difference);
    }
    let (start, settled) = earlier.map_or((&*game.rules.start, 0), |earlier| {
        (&*earlier.snapshot, earlier.inputs().len() - earlier.step_inputs().len())
    });
    let inputs = &game.inputs()[settled..];
    let real = replay(game, seat, start, inputs.to_vec())?;
    let redealt = twin_of(start, luck, &|card| start.cards[card.index()] != game.state.cards[card.index()]);
    let mut twins: Vec<Stretch> =
        redealt.and_then(|twin| replay(game, seat, &twin, inputs.to_vec())).into_iter().collect();
    twins.extend(with_draws_shuffled(game, seat, inputs, luck).and_then(|inputs| replay(game, seat, start, inputs)));
    for _ in 0..INPUTS_VARIED.min(inputs.len()) {
        let (place, mut varied) = (luck.below(inputs.len()), inputs.to_vec());
        let others = game.other_inputs(start, inputs, place, seat.index());
        if let Some(other) = others.get(luck.below(others.len())) {
            varied[place] = other.clone();
            // Another answer may be another course of action, which is no twin.
            let is_draw = matches!(other, Input::Chance { .. });
            twins.extend(replay(game, seat, start, varied).filter(|twin| is_draw || twin.end == real.end));
        }
    }
    let is_twin = |other: &&Stretch| other.facts == real.facts && other.whole_table != real.whole_table;
    twins.iter().filter(is_twin).find_map(|twin| first_difference(&real.words, &twin.words, "")).and_then(leak)
}

/// In a deal of every card no one draw can be varied alone, so those that the seat has not seen change places.
fn with_draws_shuffled(game: &Game, seat: Seat, inputs: &[Input], luck: &mut Random) -> Option<Vec<Input>> {
    let (rules, state) = (&game.rules.game, &game.state);
    let cards = (0..state.cards.len()).map(Card::at).filter(|card| state.card_audience(rules, *card).has(seat));
    let seen: Vec<_> = cards.map(|card| &state.card_kind(rules, card).id).collect();
    let source = |input: &Input| match input {
        Input::Chance { chance, outcome } if rules.cards.kinds.contains_key(outcome) && !seen.contains(&outcome) => {
            Some(chance.clone())
        }
        _ => None,
    };
    let mut shuffled = inputs.to_vec();
    for place in (0..inputs.len()).filter(|place| source(&inputs[*place]).is_some()) {
        let alike: Vec<usize> = (0..=place).filter(|other| source(&inputs[*other]) == source(&inputs[place])).collect();
        shuffled.swap(place, alike[luck.below(alike.len())]);
    }
    (shuffled != inputs).then_some(shuffled)
}

fn replay(game: &Game, seat: Seat, start: &State, inputs: Vec<Input>) -> Option<Stretch> {
    let world = game.replayed(start, inputs).filter(|world| world.chance_request.is_none())?;
    let (rules, viewer, log) = (&world.game, Viewer::from(seat), world.log.iter().flatten());
    Some(Stretch {
        facts: (
            table(game.view_of(&world.state, viewer).ok()?),
            log.clone().flat_map(|entry| entry.facts(rules, viewer)).collect(),
        ),
        words: json!({
            "the log": log.filter_map(|entry| entry.words(rules, viewer)).collect::<Vec<_>>(),
            "the question": world.prompts.iter().find(|prompt| prompt.seat == seat.index()),
            "who is asked": world.prompts.iter().map(|prompt| rules.seat_name(Seat::at(prompt.seat))).collect::<Vec<_>>(),
        }),
        whole_table: table(game.view_of(&world.state, Viewer::Referee).ok()?),
        end: (
            world.state.frames.clone(),
            world.prompts.iter().map(|prompt| (prompt.seat, prompt.topic.clone())).collect(),
        ),
    })
}

fn first_difference(real: &Json, twin: &Json, place: &str) -> Option<String> {
    match (real, twin) {
        _ if real == twin => None,
        (Json::Object(real), Json::Object(twin)) => {
            let place = real
                .get("label")
                .and_then(Json::as_str)
                .map_or_else(|| place.to_owned(), |label| format!("{place} `{label}`"));
            real.iter().find_map(|(key, item)| {
                first_difference(item, twin.get(key).unwrap_or(&Json::Null), &format!("{place} {key}"))
            })
        }
        (Json::Array(real), Json::Array(twin)) => (0..real.len().max(twin.len())).find_map(|at| {
            first_difference(real.get(at).unwrap_or(&Json::Null), twin.get(at).unwrap_or(&Json::Null), place)
        }),
        _ => Some(format!("{} has {real}, but in a twin game {twin}", place.trim())),
    }
}
