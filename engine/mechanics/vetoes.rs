//! Effects that forbid something, or warn of it.

use super::derive::is_cancelled;
use super::in_force::{self, Active, Concern};
use super::play::{Fallible, Play};
use super::snippets;
use super::trace::{self, Occasion};
use crate::files::Code;
use crate::value::{Holder, Text, Value, text};

/// A rule's objection to a choice.
pub(super) struct Objection {
    pub reason: Text,
    pub is_warning: bool,
}

/// Whether anything in force could object to a verb.
#[inline]
pub(super) fn are_any(play: &mut Play, verb: usize) -> Fallible<bool> {
    Ok(in_force::concerned(play, Concern::Verb(verb))?.is_some())
}

/// The first veto that forbids this, or else the first that warns of it.
pub(super) fn objection(play: &mut Play, verb: usize, actor: Holder, target: &Value) -> Fallible<Option<Objection>> {
    let Some(concerned) = in_force::concerned(play, Concern::Verb(verb))? else { return Ok(None) };
    play.meter.pay(4 * concerned.actives.len())?;
    let (game, own) = (play.game(), [actor.into(), target.clone()]);
    let what = || text![format!("`{}` by ", game.about.verbs[verb]), actor];
    let mut warning = None;
    for active in &concerned.actives {
        for veto in active.effect.vetoes.iter().filter(|veto| veto.verbs.contains(&verb)) {
            if is_cancelled(play, active)? {
                continue;
            }
            if let Some(when) = veto.when
                && !holds(play, active, &own, when)?
            {
                trace::held_back(play, active, when, || text!["veto ", what()]);
                continue;
            }
            trace::fired(play, active, Occasion::Reading, || text!["vetoes ", what()]);
            let reason = active
                .run(play, &own, |play, variables| snippets::read(play, "a veto's reason", veto.reason, variables))?;
            reason.check_storable()?;
            let reason = Text::from_value(reason).unwrap_or_else(|other| other.plain().into());
            if !veto.warn.map_or(Ok(false), |warn| holds(play, active, &own, warn))? {
                return Ok(Some(Objection { reason, is_warning: false }));
            }
            warning.get_or_insert(Objection { reason, is_warning: true });
        }
    }
    Ok(warning)
}

fn holds(play: &mut Play, active: &Active, own: &[Value], condition: Code) -> Fallible<bool> {
    active.run(play, own, |play, variables| snippets::holds(play, condition, variables))
}
