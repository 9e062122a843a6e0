//! Which effects are in force, and running them: when played, around events, and as vetoes.

use rhai::{Dynamic, Map};
use smallvec::SmallVec;

use super::convert::{ToScript, to_value};
use super::host::{Call, Fault, Outcome};
use crate::definition::{Card, Code, Effect, EffectUse, Holder, Seat, Value, name_at, suggest};
use crate::state::{Audience, LastingKind, token};

/// One effect in force, and where it comes from.
#[derive(Clone)]
pub(super) struct Active<'a> {
    /// Its place among the game's effects.
    pub index: usize,
    pub effect: &'a Effect,
    pub arguments: std::borrow::Cow<'a, [Value]>,
    pub card: Option<Card>,
    pub owner: Option<Holder>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct EventHandle(usize);

pub(crate) struct EventState {
    event: usize,
    fields: Vec<Dynamic>,
    cancelled: bool,
}

/// A rule's objection to a choice.
pub(super) struct Objection {
    pub reason: String,
    pub is_warning: bool,
}

impl<'a> Call<'a> {
    /// The effects in force that pass `wanted`, in the order that they act: the table's rules, cards by zone, then lasting effects.
    pub(super) fn active(self, wanted: impl Fn(&Effect) -> bool) -> SmallVec<[Active<'a>; 4]> {
        let (game, state) = (self.game(), self.state());
        let mut found = SmallVec::new();
        let rules = game
            .standing_effects
            .iter()
            .map(|index| (*index, &game.effects[*index]))
            .filter(|(_, effect)| wanted(effect));
        found.extend(rules.map(|(index, effect)| Active {
            index,
            effect,
            arguments: (&[]).into(),
            card: None,
            owner: None,
        }));
        for zone in &game.effect_zones {
            let (kind, holder) = game.zones.all[zone.index()];
            for card in state.cards_in(*zone) {
                for usage in &state.card_kind(game, *card).effects {
                    let effect = &game.effects[usage.effect];
                    let is_in_play =
                        || game.zones.kinds[kind].in_play && state.card_audience(game, *card) == Audience::ALL;
                    if wanted(effect) && effect.while_in.map_or_else(is_in_play, |place| place == kind) {
                        found.push(Active {
                            index: usage.effect,
                            effect,
                            arguments: (&usage.arguments).into(),
                            card: Some(*card),
                            owner: Some(holder).filter(|holder| *holder != Holder::Table),
                        });
                    }
                }
            }
        }
        for lasting in state.lasting.iter().filter(|lasting| !lasting.dormant) {
            if let LastingKind::Effect(EffectUse { effect, arguments }) = &lasting.kind
                && wanted(&game.effects[*effect])
            {
                found.push(Active {
                    index: *effect,
                    effect: &game.effects[*effect],
                    arguments: arguments.clone().into(),
                    card: None,
                    owner: Some(lasting.target),
                });
            }
        }
        found
    }

    /// Runs one of an effect's scripts through `run`, which is given the variables: `card`, `owner`, `own`, then the effect's parameters.
    pub(super) fn for_effect<T>(
        self,
        active: &Active,
        own: &[Dynamic],
        run: impl FnOnce(SmallVec<[Dynamic; 6]>) -> Outcome<T>,
    ) -> Outcome<T> {
        let source = [active.card.to_script(), active.owner.to_script()];
        let variables =
            source.into_iter().chain(own.iter().cloned()).chain(active.arguments.iter().map(ToScript::to_script));
        run(variables.collect()).map_err(|fault| fault.during(|| format!("the effect of {}", self.source_name(active))))
    }

    pub(super) fn source_name(self, active: &Active) -> String {
        active.card.map_or(&active.effect.label, |card| &self.state().card_kind(self.game(), card).name).clone()
    }

    pub(super) fn is_cancelled(self, active: &Active) -> Outcome<bool> {
        match active.card.filter(|_| self.game().has_cancelling || !self.state().lasting.is_empty()) {
            Some(card) if self.value(Holder::Card(card), 0)? == Value::Flag(true) => {
                self.trace(active, true, || "does nothing: it is cancelled".into());
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Runs a card's `played` scripts, and gives what the last one gave.
    pub(super) fn play(self, card: Card, seat: Seat, target: Dynamic) -> Outcome<Dynamic> {
        let mut result = Dynamic::UNIT;
        self.world().count_played(card, Some(seat));
        for usage in &self.face(card)?.effects {
            let active = Active {
                index: usage.effect,
                effect: &self.game().effects[usage.effect],
                arguments: (&usage.arguments).into(),
                card: Some(card),
                owner: Some(Holder::Seat(seat)),
            };
            if let Some(code) = active.effect.played
                && !self.is_cancelled(&active)?
            {
                self.fired(&active, false, || "is played".into());
                result =
                    self.for_effect(&active, std::slice::from_ref(&target), |variables| self.code(code, variables))?;
            }
        }
        Ok(result)
    }

    /// Runs the `before` hooks, the event's own rule and the `after` hooks. Gives the fields as they ended, and `cancelled`.
    pub(super) fn emit(self, name: &str, mut given: Map) -> Outcome<Map> {
        self.world().write()?;
        let events = &self.game().events;
        let (event, _, declared) = events
            .get_full(name)
            .ok_or_else(|| format!("there is no event `{name}`: {}", suggest(name, events.keys())))?;
        if let Some(key) = given.keys().find(|key| !declared.fields.iter().any(|field| field == key.as_str())) {
            return Err(format!("the event `{name}` has no field `{key}`: {}", suggest(key, &declared.fields)).into());
        }
        let field = |field: &String| {
            given.remove(field.as_str()).ok_or_else(|| Fault::from(format!("the event `{name}` needs `{field}`")))
        };
        let fields = declared.fields.iter().map(field).collect::<Outcome<_>>()?;
        let handle = EventHandle(self.host.events.borrow().len());
        self.host.events.borrow_mut().push(EventState { event, fields, cancelled: false });
        let outcome = self.resolve_event(event, handle);
        let state = self.host.events.borrow_mut().pop().expect("pushed above");
        outcome?;
        Ok(declared
            .fields
            .iter()
            .map(Into::into)
            .zip(state.fields)
            .chain([("cancelled".into(), state.cancelled.into())])
            .collect())
    }

    fn resolve_event(self, event: usize, handle: EventHandle) -> Outcome<()> {
        let is_cancelled = || self.host.events.borrow()[handle.0].cancelled;
        let run_hooks = |hooks: fn(&Effect) -> &[(usize, Code)], can_cancel: bool| -> Outcome<()> {
            let hook =
                |effect: &Effect| hooks(effect).iter().find(|(hooked, _)| *hooked == event).map(|(_, code)| *code);
            let hooked = self.active(|effect| hook(effect).is_some());
            let zones: SmallVec<[_; 4]> =
                hooked.iter().map(|active| active.card.map(|card| self.state().zone_of(card))).collect();
            for (active, zone) in hooked.iter().zip(zones) {
                // An earlier hook may have moved the card.
                let is_still_there = active.card.map(|card| self.state().zone_of(card)) == zone;
                if let Some(code) = hook(active.effect).filter(|_| is_still_there && !(can_cancel && is_cancelled()))
                    && !self.is_cancelled(active)?
                {
                    self.fired(active, false, || {
                        format!(
                            "runs {} `{}`",
                            if can_cancel { "before" } else { "after" },
                            name_at(&self.game().events, event)
                        )
                    });
                    self.for_effect(active, &[handle.to_script()], |variables| self.code(code, variables).map(drop))?;
                }
            }
            Ok(())
        };
        run_hooks(|effect| &effect.before, true)?;
        if is_cancelled() {
            return Ok(());
        }
        self.game().events[event].run.map_or(Ok(()), |run| self.code(run, [handle.to_script()]).map(drop))?;
        run_hooks(|effect| &effect.after, false)
    }

    /// Reads a field of an event in progress, after writing it if a value is given.
    pub(super) fn event_field(self, handle: EventHandle, name: &str, value: Option<Dynamic>) -> Outcome<Dynamic> {
        let mut events = self.host.events.borrow_mut();
        let state = events.get_mut(handle.0).ok_or("this event is over")?;
        let fields = &self.game().events[state.event].fields;
        let unknown = || {
            format!(
                "the event `{}` has no field `{name}`: {}",
                name_at(&self.game().events, state.event),
                suggest(name, fields)
            )
        };
        let field = &mut state.fields[fields.iter().position(|field| field == name).ok_or_else(unknown)?];
        if let Some(value) = value {
            *field = value;
        }
        Ok(field.clone())
    }

    pub(super) fn cancel_event(self, handle: EventHandle) -> Outcome<()> {
        self.host.events.borrow_mut().get_mut(handle.0).ok_or("this event is over")?.cancelled = true;
        Ok(())
    }

    pub(super) fn verb(self, name: &str) -> Outcome<usize> {
        let verbs = &self.game().about.verbs;
        Ok(verbs
            .iter()
            .position(|verb| verb == name)
            .ok_or_else(|| format!("`{name}` is not among the `verbs` under [game]: {}", suggest(name, verbs)))?)
    }

    /// The first veto that forbids this, or else the first that warns of it.
    pub(super) fn objection(self, verb: usize, actor: Holder, target: &Dynamic) -> Outcome<Option<Objection>> {
        let mut warning = None;
        for active in self.active(|effect| effect.vetoes.iter().any(|veto| veto.verbs.contains(&verb))) {
            let own = [actor.to_script(), target.clone()];
            let holds = |code| self.for_effect(&active, &own, |variables| self.holds(code, variables));
            for veto in active.effect.vetoes.iter().filter(|veto| veto.verbs.contains(&verb)) {
                let what = || format!("`{}` by {}", self.game().about.verbs[verb], token(&actor.into()));
                if self.is_cancelled(&active)? {
                    continue;
                }
                if let Some(when) = veto.when
                    && !holds(when)?
                {
                    self.held_back(&active, when, || format!("veto {}", what()));
                    continue;
                }
                self.fired(&active, true, || format!("vetoes {}", what()));
                let reason =
                    to_value(&self.for_effect(&active, &own, |variables| {
                        self.read("a veto's reason", veto.reason, variables)
                    })?)?
                    .plain();
                let objection = Objection { reason, is_warning: veto.warn.map_or(Ok(false), holds)? };
                if !objection.is_warning {
                    return Ok(Some(objection));
                }
                warning = warning.or(Some(objection));
            }
        }
        Ok(warning)
    }
}
