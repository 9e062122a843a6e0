//! Tells the trace of the hooks that an event does not run, and why.

use std::borrow::Cow;

use super::{DueHook, occasion};
use crate::definition::{Moment, name_at};
use crate::mechanics::in_force::{Active, is_working};
use crate::mechanics::play::Play;
use crate::mechanics::trace::{self, Occasion};
use crate::state::{Audience, LastingKind};
use crate::value::{Card, EventId, Value};

#[inline]
pub(super) fn note(
    play: &mut Play,
    active: &Active,
    (moment, event): (Moment, usize),
    repeats: Occasion,
    reason: impl FnOnce() -> String,
) {
    if play.world().traced.is_some() {
        let words = format!("does not run {}: {}", occasion(play.game(), moment, event), reason());
        trace::note(play, active, repeats, || words.into());
    }
}

/// Each effect that has such a hook, with why it is not in force if it is not. Cards that lie unseen out of play, as in a
/// deck, are left out unless the event names them.
fn hooked<'a>(play: &Play<'a>, id: EventId, moment: Moment) -> Vec<(Active<'a>, Option<String>)> {
    let (game, state, event) = (play.game(), play.state(), &play.host.events[id.index()]);
    let active = |index: usize, card| {
        game.effects[index].hook(moment, event.event).map(|_| Active::new(game, index, Cow::Borrowed(&[]), card, None))
    };
    let mut found: Vec<_> =
        game.standing_effects.iter().filter_map(|index| Some((active(*index, None)?, None))).collect();
    for card in (0..state.cards.len()).map(Card::at) {
        let (zone, is_face_up) = (state.zone_of(card), state.card_audience(game, card) == Audience::ALL);
        let (is_in_play, is_named) = (game.zones.kind(zone).in_play, event.fields.contains(&Value::Card(card)));
        for active in state.card_kind(game, card).effects.iter().filter_map(|used| active(used.effect, Some(card))) {
            let (place, may_look_back) = (
                game.wording().zone_label(zone),
                moment == Moment::After && is_named && !game.events[event.event].may_look_back,
            );
            let reason = match active.effect.while_in {
                _ if is_working(game, state, card, active.effect) => None,
                _ if !is_face_up && !is_in_play && !is_named => continue,
                Some(kind) => {
                    Some(format!("it is in {place}, and works only in `{}`", name_at(&game.zones.kinds, kind)))
                }
                None if is_in_play => Some("it is face down".into()),
                None if may_look_back => {
                    Some(format!("it is in {place} by now; `looks_back` lets a hook see its own card leave"))
                }
                None => Some(format!("it is in {place}, out of play")),
            };
            found.push((active, reason));
        }
    }
    for lasting in &state.lasting {
        let LastingKind::Effect(used) = &lasting.kind else { continue };
        found.extend(
            active(used.effect, None).map(|active| (active, lasting.dormant.then(|| "it has not begun".into()))),
        );
    }
    found
}

#[cold]
pub(super) fn trace_out_of_force(play: &mut Play, id: EventId, moment: Moment, due: &[DueHook]) {
    let event = play.host.events[id.index()].event;
    let is_due = |active: &Active| {
        active.card.is_some()
            && due.iter().any(|due| (due.active().card, due.active().index) == (active.card, active.index))
    };
    for (active, reason) in hooked(play, id, moment) {
        if let Some(reason) = reason.filter(|_| !is_due(&active)) {
            note(play, &active, (moment, event), Occasion::Reading, || reason);
        }
    }
}

/// For the `after` hooks of an event that does not happen.
pub(in crate::mechanics) fn trace_cancelled(play: &mut Play, id: EventId) {
    if play.world().traced.is_some() {
        let event = play.host.events[id.index()].event;
        for (active, _) in hooked(play, id, Moment::After).into_iter().filter(|(_, reason)| reason.is_none()) {
            note(play, &active, (Moment::After, event), Occasion::Acting, || "the event is cancelled".into());
        }
    }
}
