//! Derived values: a base, then the modifiers in force, layer by layer.

use smallvec::SmallVec;

use super::convert::{ToScript, to_value};
use super::effects::Active;
use super::host::{Call, Outcome};
use crate::definition::{Amount, Class, Holder, Operation, Reach, Value, name_at};
use crate::state::LastingKind;

/// One line of what a derived value is made of.
pub(crate) struct Contribution {
    pub source: String,
    /// `None` for the base.
    pub operation: Option<Operation>,
    pub amount: Value,
}

impl Contribution {
    pub fn words(&self) -> String {
        let (source, amount) = (&self.source, crate::state::token(&self.amount));
        match (self.operation, &self.amount) {
            (None, _) => format!("base {amount}"),
            (Some(Operation::Add), Value::Number(number)) => format!("{source} {number:+}"),
            (Some(Operation::Multiply), _) => format!("{source} ×{amount}"),
            (Some(Operation::AtLeast), _) => format!("{source}: at least {amount}"),
            (Some(Operation::AtMost), _) => format!("{source}: at most {amount}"),
            _ => format!("{source}: becomes {amount}"),
        }
    }
}

struct Change {
    layer: usize,
    operation: Operation,
    amount: Value,
    source: Option<String>,
}

impl Call<'_> {
    /// A stored or derived value.
    pub(crate) fn value(self, holder: Holder, slot: usize) -> Outcome<Value> {
        let (game, state) = (self.game(), self.state());
        if !game.values(state.class(holder))[slot].derived {
            return Ok(state.value(game, holder, slot).clone());
        }
        drop(state);
        let key = (holder, slot, self.host.layer_limit.get(), self.host.cancelling.get());
        if let Some(known) = self.world().derived.get(&key) {
            return Ok(known.clone());
        }
        let value = self.derive(holder, slot, None)?;
        self.world().derived.insert(key, value.clone());
        Ok(value)
    }

    /// Works out a derived value, listing in `parts` what changed it.
    pub(crate) fn derive(self, holder: Holder, slot: usize, parts: Option<&mut Vec<Contribution>>) -> Outcome<Value> {
        // The value itself is public or not as declared, whatever its scripts read.
        let bot_seat = self.host.bot_seat.take();
        let value = self.deeper(|| self.fold(holder, slot, parts));
        self.host.bot_seat.set(bot_seat);
        value
    }

    fn fold(self, holder: Holder, slot: usize, mut parts: Option<&mut Vec<Contribution>>) -> Outcome<Value> {
        let class = self.state().class(holder);
        let (name, declared) = (name_at(self.game().values(class), slot), &self.game().values(class)[slot]);
        let mut value = match declared.base {
            Some(base) => {
                let value = to_value(&self.read(
                    "a derived value",
                    base,
                    (holder != Holder::Table).then(|| holder.to_script()),
                )?)?;
                // A value that does not apply now, such as the power of an empty arena, takes no modifiers.
                if value == Value::Nothing && declared.start != Value::Nothing {
                    return Ok(value);
                }
                match declared
                    .shape
                    .refuses(&value)
                    .filter(|_| !matches!(value, Value::Number(_)) || declared.start.as_number().is_none())
                {
                    Some(reason) => {
                        return Err(self.bad_result(base, &format!("`{name}` {reason} (its `type` says which it is)")));
                    }
                    None => value,
                }
            }
            None => declared.start.clone(),
        };
        parts.iter_mut().for_each(|parts| {
            parts.push(Contribution { source: String::new(), operation: None, amount: value.clone() })
        });
        let mut changes = self.changes(holder, class, slot, parts.is_some())?;
        // Of two `set`s in a layer the greater comes last, and so stands.
        changes.sort_by(|a, b| {
            (a.layer, a.operation).cmp(&(b.layer, b.operation)).then_with(|| {
                if a.operation == Operation::Set { a.amount.cmp(&b.amount) } else { std::cmp::Ordering::Equal }
            })
        });
        for Change { operation, amount, source, .. } in changes {
            let changed = match (operation, &value, &amount) {
                (Operation::Set, ..)
                    if amount.kind() == declared.start.kind() || declared.shape.refuses(&amount).is_none() =>
                {
                    Some(amount.clone())
                }
                (Operation::Add, Value::Number(a), Value::Number(b)) => a.checked_add(*b).map(Value::Number),
                (Operation::Multiply, Value::Number(a), Value::Number(b)) => a.checked_mul(*b).map(Value::Number),
                (Operation::AtLeast, Value::Number(a), Value::Number(b)) => Some(Value::Number(*a.max(b))),
                (Operation::AtMost, Value::Number(a), Value::Number(b)) => Some(Value::Number(*a.min(b))),
                _ => None,
            };
            let changed =
                changed.ok_or_else(|| format!("a modifier gives `{name}` {}, which does not fit it", amount.kind()))?;
            if let Some(parts) = parts.as_mut().filter(|_| changed != value) {
                parts.push(Contribution { source: source.unwrap_or_default(), operation: Some(operation), amount });
            }
            value = changed;
        }
        // Bounds apply once every layer has.
        Ok(match value {
            Value::Number(number) if self.host.layer_limit.get() == usize::MAX => {
                Value::Number(number.clamp(declared.shape.min, declared.shape.max))
            }
            other => other,
        })
    }

    fn changes(self, holder: Holder, class: Class, slot: usize, named: bool) -> Outcome<SmallVec<[Change; 8]>> {
        let limit = self.host.layer_limit.get();
        let mut changes = SmallVec::new();
        let is_cancellation = (class, slot) == (Class::Card, 0);
        let can_be_modified = self.game().values(class)[slot].modified;
        for active in if can_be_modified {
            self.active(|effect| effect.modifiers.iter().any(|modifier| modifier.values.contains(&(class, slot))))
        } else {
            SmallVec::new()
        } {
            for modifier in active
                .effect
                .modifiers
                .iter()
                .filter(|modifier| modifier.layer < limit && modifier.values.contains(&(class, slot)))
            {
                if !self.reaches(&active, modifier.on, holder) {
                    continue;
                }
                // Cancellations happen all at once, so a cancelled card still cancels.
                self.host.layer_limit.set(usize::MAX);
                let is_cancelled =
                    if is_cancellation || self.host.cancelling.get() { Ok(false) } else { self.is_cancelled(&active) };
                self.host.layer_limit.set(modifier.layer);
                let was_cancelling = self.host.cancelling.replace(is_cancellation || self.host.cancelling.get());
                let amount =
                    is_cancelled.and_then(
                        |is_cancelled| if is_cancelled { Ok(None) } else { self.amount(&active, modifier, holder) },
                    );
                self.host.cancelling.set(was_cancelling);
                self.host.layer_limit.set(limit);
                changes.extend(amount?.map(|amount| Change {
                    layer: modifier.layer,
                    operation: modifier.operation,
                    amount,
                    source: named.then(|| self.source_name(&active)),
                }));
            }
        }
        for lasting in self.state().lasting.iter().filter(|lasting| !lasting.dormant && lasting.target == holder) {
            if let LastingKind::Modifier { slot: modified, layer, operation, amount } = &lasting.kind
                && *modified == slot
                && *layer < limit
            {
                changes.push(Change {
                    layer: *layer,
                    operation: *operation,
                    amount: amount.clone(),
                    source: named.then(|| lasting.label.to_string()),
                });
            }
        }
        Ok(changes)
    }

    fn amount(self, active: &Active, modifier: &crate::definition::Modifier, holder: Holder) -> Outcome<Option<Value>> {
        let what = || {
            let (class, slot) = modifier.values[0];
            let whose = if holder == Holder::Table { "the table".into() } else { crate::state::token(&holder.into()) };
            format!("`{}` of {whose}", name_at(self.game().values(class), slot))
        };
        if let Some(when) = modifier.when
            && !self.for_effect(active, &[holder.to_script()], |variables| self.holds(when, variables))?
        {
            self.held_back(active, when, || format!("change {}", what()));
            return Ok(None);
        }
        self.fired(active, true, || format!("changes {}", what()));
        Ok(Some(match &modifier.amount {
            Amount::Fixed(amount) => amount.clone(),
            Amount::Argument(place) => active.arguments[*place].clone(),
            Amount::Script(code) => self.for_effect(active, &[holder.to_script()], |variables| {
                to_value(&self.read("a modifier", *code, variables)?)
            })?,
        }))
    }

    fn reaches(self, active: &Active, reach: Reach, holder: Holder) -> bool {
        let (game, state) = (self.game(), self.state());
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
}
