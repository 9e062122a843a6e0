//! Finds a derived value that a seat sees, and that is worked out from something that it does not.

use crate::files::Problem;
use crate::flow::{Game, Panel, ValueView, View};
use crate::state::{Random, State};
use crate::value::Seat;

pub(super) fn find(game: &Game, state: &State, luck: &mut Random) -> Option<Problem> {
    let rules = &game.rules.game;
    let declared = rules.classes().flat_map(|class| rules.values(class));
    let derived: Vec<_> = declared.filter(|(_, value)| value.base.is_some() || value.modified).collect();
    if derived.is_empty() {
        return None;
    }
    let seat = Seat::at(luck.below(rules.players()));
    let (mut redealt, mut guessed) = (state.clone(), state.clone());
    let is_dealt = redealt.redeal_cards(rules, seat, luck, |_| false);
    guessed.guess_values(rules, seat, luck);
    let seen = |state: &State| game.view_of(state, seat.into()).ok().map(values);
    let real = seen(state)?;
    let twins = [(is_dealt.then_some(redealt), "a card"), (Some(guessed), "a value or a piece")];
    twins.into_iter().find_map(|(twin, secret)| {
        let ((whose, value), _) = real.iter().zip(seen(&twin?)?).find(|(real, twin)| *real != twin)?;
        let name = rules.seat_name(seat);
        let message = format!(
            "a leak: {whose}: `{}`, which {name} sees, depends on {secret} that {name} cannot see",
            value.label
        );
        let problem = match derived.iter().find(|(other, _)| **other == value.name) {
            Some((_, declared)) => rules.sources.problem(declared.key, message),
            None => Problem::new(message),
        };
        Some(problem.hint("give it a `seen_by`, or store it in a public value when the rules mean to tell it"))
    })
}

/// Each with the label of its holder.
fn values(view: View) -> Vec<(String, ValueView)> {
    let pieces = view.pieces.into_iter().map(|piece| piece.panel);
    let mut values = Vec::new();
    for Panel { label, values: own, zones, .. } in
        [view.table].into_iter().chain(view.seats).chain(view.cells).chain(pieces)
    {
        values.extend(own.into_iter().map(|value| (label.clone(), value)));
        for card in zones.into_iter().flat_map(|zone| zone.cards) {
            values.extend(card.values.into_iter().map(|value| (card.name.clone(), value)));
        }
    }
    values
}
