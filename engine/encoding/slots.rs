//! The features of a choice that stands in a numbered slot, as its name was not listed ahead.

use xxhash_rust::xxh3::xxh3_64;

use super::features::LARGEST;
use super::question::{MOST_NUMBERS, card_at, numbers_in, words_in};
use crate::definition::{Definition, Type};
use crate::flow::View;
use crate::state::Choice;

const PLAIN: [&str; 10] =
    ["filled", "warned", "risk", "turns", "at", "at.across", "at.down", "from", "from.across", "from.down"];
/// The words of its name and label are counted in so many places, by their hashes.
const WORD_PLACES: usize = 16;
/// So many bits of a hash of its name tell it from a choice that is otherwise alike.
const NAME_BITS: usize = 16;

/// The place and name of each field of a card that is a number.
fn number_fields(game: &Definition) -> impl Iterator<Item = (usize, &String)> {
    game.cards.fields.keys().enumerate().filter(|(place, _)| game.cards.fields[*place].shape.kind == Type::Number)
}

pub(super) fn width(game: &Definition) -> usize {
    PLAIN.len() + 2 * MOST_NUMBERS + WORD_PLACES + NAME_BITS + number_fields(game).count()
}

pub(super) fn names(game: &Definition) -> Vec<String> {
    let groups =
        [("name.number", MOST_NUMBERS), ("label.number", MOST_NUMBERS), ("word", WORD_PLACES), ("name.bit", NAME_BITS)];
    let numbered =
        groups.into_iter().flat_map(|(group, count)| (0..count).map(move |place| format!("{group}.{place}")));
    let fields = number_fields(game).map(|(_, name)| format!("card.{name}"));
    PLAIN.map(String::from).into_iter().chain(numbered).chain(fields).collect()
}

/// Fills a slot, in the order of [`names`].
pub(super) fn describe(game: &Definition, view: &View, choice: &Choice, slot: &mut [f32]) {
    let percent = choice.risks.first().and_then(|risk| numbers_in(&risk.percent).next()).unwrap_or(0.0);
    let mut numbers = vec![1.0, choice.warning.is_some().into(), percent / 100.0, choice.turns.unwrap_or(0) as f32];
    let piece = choice.holder.as_ref().and_then(|id| view.pieces.iter().find(|piece| piece.panel.id == *id));
    for cell in [choice.cell.as_ref().or(piece.and_then(|piece| piece.cell.as_ref())), choice.from.as_ref()] {
        let centre = cell.and_then(|name| game.boards.cells.get(name.as_str()));
        numbers.extend(centre.map_or([0.0; 3], |(across, down)| [1.0, *across as f32, *down as f32]));
    }
    let mut words = [0.0; WORD_PLACES];
    for text in [&choice.name, &choice.label] {
        numbers.extend(numbers_in(text).chain(std::iter::repeat(0.0)).take(MOST_NUMBERS));
        words_in(text).for_each(|word| words[(xxh3_64(word.as_bytes()) % WORD_PLACES as u64) as usize] += 1.0);
    }
    numbers.extend(words);
    let hash = xxh3_64(choice.name.as_bytes());
    numbers.extend((0..NAME_BITS).map(|bit| (hash >> bit & 1) as f32));
    let id = choice.card.as_ref().and_then(|card| card_at(view, card)?.id.as_deref());
    if let Some(card) = id.and_then(|id| game.cards.kinds.get(id)) {
        numbers.extend(number_fields(game).map(|(place, _)| card.fields.values[place].as_number().unwrap_or(0) as f32));
    }
    slot.iter_mut().zip(numbers).for_each(|(place, number)| *place = number.clamp(-LARGEST, LARGEST));
}
