//! Derived values: a base, then the modifiers in force, layer by layer.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::in_force::{self, Active, Concern};
use super::play::{Fallible, Fault, Play};
use super::snippets;
use super::trace::{self, Occasion};
use crate::definition::{Amount, Modifier, Operation, Reach, ValueDef, name_at};
use crate::state::LastingKind;
use crate::value::{Card, Class, Holder, Text, Value, text};

/// Every card's first value says whether it is cancelled.
const CANCELLED: usize = 0;

/// How far derived values are worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Depth {
    /// While a modifier is worked out, they take in only the layers before its own.
    layers: u32,
    /// While a cancellation is worked out, no card counts as cancelled.
    is_cancelling: bool,
}

impl Depth {
    pub const WHOLE: Self = Self { layers: u32::MAX, is_cancelling: false };
}

/// What has been worked out since the state last changed.
#[derive(Default)]
pub(super) struct Derived {
    as_of: Option<u64>,
    known: FxHashMap<(Holder, usize, Depth), Value>,
}

impl Derived {
    pub fn forget(&mut self) {
        self.as_of = None;
    }

    #[inline]
    fn at(&mut self, changes: u64) -> &mut FxHashMap<(Holder, usize, Depth), Value> {
        if self.as_of != Some(changes) {
            self.as_of = Some(changes);
            // Emptying a table takes as long as it is wide.
            if self.known.capacity() > 64 + 8 * self.known.len() {
                self.known = FxHashMap::default();
            }
            self.known.clear();
        }
        &mut self.known
    }
}

/// One line of what a derived value is made of.
pub(crate) struct Contribution {
    source: Text,
    /// `None` for the base.
    operation: Option<Operation>,
    amount: Value,
}

impl Contribution {
    pub fn words(&self) -> Text {
        let (source, amount) = (self.source.clone(), self.amount.clone());
        match (self.operation, &self.amount) {
            (None, _) => text!["base ", amount],
            (Some(Operation::Add), Value::Number(number)) => text![source, format!(" {number:+}")],
            (Some(Operation::Multiply), _) => text![source, " ×", amount],
            (Some(Operation::AtLeast), _) => text![source, ": at least ", amount],
            (Some(Operation::AtMost), _) => text![source, ": at most ", amount],
            _ => text![source, ": becomes ", amount],
        }
    }
}

/// One value of one holder.
#[derive(Clone, Copy)]
struct HeldValue<'a> {
    holder: Holder,
    class: Class,
    slot: usize,
    name: &'a str,
    declared: &'a ValueDef,
}

struct Adjustment {
    layer: usize,
    operation: Operation,
    amount: Value,
    /// Empty unless the parts are wanted.
    source: Text,
}

type Adjustments = SmallVec<[Adjustment; 6]>;

/// A stored or derived value, as the rules see it.
pub(crate) fn value(play: &mut Play, holder: Holder, slot: usize) -> Fallible<Value> {
    let (game, state) = (play.game(), play.state());
    if game.values(state.class(holder))[slot].derived {
        derived(play, holder, slot)
    } else {
        play.as_the_rules(|play| Ok(play.reader().stored(holder, slot)?.clone()))
    }
}

#[inline(never)]
pub(super) fn derived(play: &mut Play, holder: Holder, slot: usize) -> Fallible<Value> {
    let (key, changes) = ((holder, slot, play.host.stage), play.host.world.changes);
    if let Some(known) = play.host.scratch.derived.at(changes).get(&key) {
        return Ok(known.clone());
    }
    if let Some(known) = last_known(play, holder, slot) {
        return Ok(known);
    }
    let value = work_out(play, holder, slot, None)?;
    play.host.scratch.derived.at(changes).insert(key, value.clone());
    Ok(value)
}

/// A derived value of a card that an event names, as it was just before the event.
pub(super) struct LastKnown {
    card: Card,
    slot: usize,
    value: Value,
}

pub(super) fn note_last_known(play: &mut Play, card: Card) -> Fallible<()> {
    for (slot, _) in
        play.game().card_values.values().enumerate().filter(|(slot, value)| value.derived && *slot != CANCELLED)
    {
        match derived(play, Holder::Card(card), slot) {
            Ok(value) => play.host.last_known.push(LastKnown { card, slot, value }),
            // A value that this card cannot have is an error only if a hook reads it.
            Err(Fault::Error(_)) => {}
            Err(exit) => return Err(exit),
        }
    }
    Ok(())
}

/// What a card that has left play during such an event still reads.
#[inline]
fn last_known(play: &Play, holder: Holder, slot: usize) -> Option<Value> {
    let remembered = play.host.world.remembered.as_ref()?;
    let known = play.host.last_known.iter().rfind(|known| Holder::Card(known.card) == holder && known.slot == slot)?;
    remembered.contains(&known.card).then(|| known.value.clone())
}

/// Works out a derived value, listing in `parts` what changed it.
pub(crate) fn work_out(
    play: &mut Play,
    holder: Holder,
    slot: usize,
    parts: Option<&mut Vec<Contribution>>,
) -> Fallible<Value> {
    let class = play.state().class(holder);
    let values = play.game().values(class);
    let subject = HeldValue { holder, class, slot, name: name_at(values, slot), declared: &values[slot] };
    play.meter.pay(12)?;
    // The value itself is public or not as declared, whatever its scripts read.
    play.as_the_rules(|play| play.deeper(|play| fold(play, subject, parts)))
}

fn fold(play: &mut Play, subject: HeldValue, mut parts: Option<&mut Vec<Contribution>>) -> Fallible<Value> {
    let Some(mut value) = base(play, subject)? else { return Ok(Value::Nothing) };
    if let Some(parts) = &mut parts {
        parts.push(Contribution { source: Text::default(), operation: None, amount: value.clone() });
    }
    let mut changes = Adjustments::new();
    add_effects(play, subject, parts.is_some(), &mut changes)?;
    add_lasting(play, subject, parts.is_some(), &mut changes)?;
    // Of two `set`s in a layer the greater comes last, and so stands.
    changes.sort_by(|a, b| {
        let by_amount = || if a.operation == Operation::Set { a.amount.cmp(&b.amount) } else { Ordering::Equal };
        (a.layer, a.operation).cmp(&(b.layer, b.operation)).then_with(by_amount)
    });
    for Adjustment { operation, amount, source, .. } in &mut changes {
        let changed = apply(subject.declared, &value, *operation, amount)
            .ok_or_else(|| format!("a modifier gives `{}` {}, which does not fit it", subject.name, amount.kind()))?;
        if let Some(parts) = parts.as_mut().filter(|_| changed != value) {
            parts.push(Contribution {
                source: std::mem::take(source),
                operation: Some(*operation),
                amount: amount.take(),
            });
        }
        value = changed;
    }
    // Bounds apply once every layer has.
    Ok(match value {
        Value::Number(number) if play.host.stage.layers == Depth::WHOLE.layers => {
            number.clamp(subject.declared.shape.min, subject.declared.shape.max).into()
        }
        other => other,
    })
}

/// `None` for a value that does not apply now, such as the power of an empty arena, which takes no modifiers.
fn base(play: &mut Play, HeldValue { holder, name, declared, .. }: HeldValue) -> Fallible<Option<Value>> {
    let Some(code) = declared.base else { return Ok(Some(declared.start.clone())) };
    let value = snippets::read_storable(play, "a derived value", code, &[holder.into()])?;
    match value {
        Value::Nothing if !declared.start.is_nothing() => Ok(None),
        Value::Number(_) if declared.start.as_number().is_some() => Ok(Some(value)),
        _ => match declared.shape.refuses(&value) {
            Some(reason) => {
                Err(snippets::bad_result(play, code, format!("`{name}` {reason} (its `type` says which it is)")))
            }
            None => Ok(Some(value)),
        },
    }
}

fn apply(declared: &ValueDef, value: &Value, operation: Operation, amount: &Value) -> Option<Value> {
    match (operation, value, amount) {
        (Operation::Set, ..) if amount.is_same_kind(&declared.start) || declared.shape.refuses(amount).is_none() => {
            Some(amount.clone())
        }
        (Operation::Add, Value::Number(a), Value::Number(b)) => a.checked_add(*b).map(Value::Number),
        (Operation::Multiply, Value::Number(a), Value::Number(b)) => a.checked_mul(*b).map(Value::Number),
        (Operation::AtLeast, Value::Number(a), Value::Number(b)) => Some(Value::Number(*a.max(b))),
        (Operation::AtMost, Value::Number(a), Value::Number(b)) => Some(Value::Number(*a.min(b))),
        _ => None,
    }
}

fn add_effects(play: &mut Play, subject: HeldValue, is_named: bool, changes: &mut Adjustments) -> Fallible<()> {
    let HeldValue { holder, class, slot, declared, .. } = subject;
    if !declared.modified {
        return Ok(());
    }
    let Some(concerned) = in_force::concerned(play, Concern::Value(class, slot))? else { return Ok(()) };
    let stage = play.host.stage;
    let is_cancelling = stage.is_cancelling || (class, slot) == (Class::Card, CANCELLED);
    concerned.each_for(holder, |active| {
        play.meter.pay(2)?;
        for modifier in &active.effect.modifiers {
            let applies = modifier.layer < stage.layers as usize && modifier.values.contains(&(class, slot));
            if !applies || !reaches(play, active, modifier.on, holder) {
                continue;
            }
            // Cancellations happen all at once, so a cancelled card still cancels.
            if !is_cancelling && at_stage(play, Depth::WHOLE, |play| is_cancelled(play, active))? {
                continue;
            }
            let own_stage = Depth { layers: modifier.layer as u32, is_cancelling };
            if let Some(amount) = at_stage(play, own_stage, |play| amount(play, active, modifier, holder))? {
                let source = if is_named { active.source(play) } else { Text::default() };
                changes.push(Adjustment { layer: modifier.layer, operation: modifier.operation, amount, source });
            }
        }
        Ok(())
    })
}

fn add_lasting(play: &mut Play, subject: HeldValue, is_named: bool, changes: &mut Adjustments) -> Fallible<()> {
    if play.state().lasting.is_empty() {
        return Ok(());
    }
    let places = in_force::lasting_modifiers(play, subject.holder);
    play.meter.pay(2 * places.len())?;
    for lasting in places.into_iter().map(|place| &play.state().lasting[place]) {
        if let LastingKind::Modifier { slot, layer, operation, ref amount } = lasting.kind
            && slot == subject.slot
            && layer < play.host.stage.layers as usize
        {
            let source = if is_named { lasting.label.clone() } else { Text::default() };
            changes.push(Adjustment { layer, operation, amount: amount.clone(), source });
        }
    }
    Ok(())
}

#[inline]
fn at_stage<'a, T>(play: &mut Play<'a>, stage: Depth, work: impl FnOnce(&mut Play<'a>) -> T) -> T {
    let before = std::mem::replace(&mut play.host.stage, stage);
    let result = work(play);
    play.host.stage = before;
    result
}

/// `None` if its condition does not hold.
fn amount(play: &mut Play, active: &Active, modifier: &Modifier, holder: Holder) -> Fallible<Option<Value>> {
    let (game, own) = (play.game(), [holder.into()]);
    let what = || {
        let (class, slot) = modifier.values[0];
        let whose = if holder == Holder::Table { Value::from("the table") } else { holder.into() };
        text![format!("`{}` of ", name_at(game.values(class), slot)), whose]
    };
    if let Some(when) = modifier.when
        && !active.run(play, &own, |play, variables| snippets::holds(play, when, variables))?
    {
        trace::held_back(play, active, when, || text!["change ", what()]);
        return Ok(None);
    }
    trace::fired(play, active, Occasion::Reading, || text!["changes ", what()]);
    Ok(Some(match &modifier.amount {
        Amount::Fixed(amount) => amount.clone(),
        Amount::Argument(place) => active.arguments[*place].clone(),
        Amount::Script(code) => {
            active.run(play, &own, |play, variables| snippets::read_storable(play, "a modifier", *code, variables))?
        }
    }))
}

fn reaches(play: &Play, active: &Active, reach: Reach, holder: Holder) -> bool {
    let (game, state) = (play.game(), play.state());
    let is_owners = || match (active.owner, holder) {
        (Some(Holder::Seat(seat)), _) => state.owner(game, holder) == Some(seat),
        (Some(owner), Holder::Seat(seat)) => state.owner(game, owner) == Some(seat),
        (owner, _) => owner == Some(holder),
    };
    match reach {
        Reach::Itself => active.card.map(Holder::Card).or(active.owner) == Some(holder),
        Reach::Owner => is_owners() || active.owner.is_none(),
        Reach::Others => !is_owners(),
        Reach::All => true,
    }
}

/// Whether the card that an effect comes from is cancelled.
#[inline]
pub(super) fn is_cancelled(play: &mut Play, active: &Active) -> Fallible<bool> {
    let Some(card) = active.card.map(Holder::Card) else { return Ok(false) };
    let may_be = play.game().has_cancelling
        && in_force::concerned(play, Concern::Value(Class::Card, CANCELLED))?.is_some()
        || !play.state().lasting.is_empty() && !in_force::lasting_modifiers(play, card).is_empty();
    let is_cancelled = may_be && matches!(value(play, card, CANCELLED)?, Value::True);
    if is_cancelled {
        trace::note(play, active, Occasion::Reading, || "does nothing: it is cancelled".into());
    }
    Ok(is_cancelled)
}
