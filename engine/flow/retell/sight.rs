//! What a seat has before its eyes at its question. A game that fits its whole log may still differ here.

use serde_json::{Value as Json, json};

use crate::files::Problems;
use crate::flow::{Game, Panel};
use crate::state::{Choice, Prompt, State, World};
use crate::value::Seat;

pub(super) struct Sight {
    seat: Seat,
    parts: Vec<Json>,
}

/// The log does not say which of two like cards was taken, so their order is let off.
fn in_any_order(mut panel: Panel) -> Json {
    panel.zones.iter_mut().for_each(|zone| zone.cards.sort_by_cached_key(|card| json!(card).to_string()));
    json!(panel)
}

impl Sight {
    pub fn new(game: &Game, state: &State, prompt: &Prompt) -> Result<Self, Problems> {
        let seat = Seat::at(prompt.seat);
        let view = game.view_of(state, seat.into())?;
        let mut choices: Vec<_> = prompt.choices.iter().map(|choice| Choice { card: None, ..choice.clone() }).collect();
        choices.sort_by(|a, b| a.name.cmp(&b.name));
        let panels = [view.table].into_iter().chain(view.seats).chain(view.cells).map(in_any_order);
        let question = [json!(prompt.text), json!(view.phases)].into_iter().chain(choices.iter().map(|one| json!(one)));
        let pieces = view.pieces.iter().map(|piece| json!(piece));
        Ok(Self { seat, parts: panels.chain(pieces).chain(question).collect() })
    }

    /// Whether the seat would see the same in this world, and in how many parts it would.
    pub fn compare(&self, game: &Game, world: &World) -> (bool, usize) {
        let prompt = world.prompts.iter().find(|prompt| prompt.seat == self.seat.index());
        let Some(Ok(other)) = prompt.map(|prompt| Self::new(game, &world.state, prompt)) else { return (false, 0) };
        (self.parts == other.parts, self.parts.iter().zip(&other.parts).filter(|(own, other)| own == other).count())
    }
}
