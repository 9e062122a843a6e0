//! Changing what a chain leads to, as in `seat.bag[2] += 1` or `map.list.push(card)`, and writing it back along the
//! way.

use std::rc::Rc;

use super::bindings::{Property, Update};
use super::calls::MethodTarget;
use super::display::type_name;
use super::error::{ErrorKind, Indexed};
use super::indexing::{key_of, place_in, place_of};
use super::machine::{Flow, Host, Machine, Signal, fits};
use super::site::Site;
use super::tree::Operator;
use crate::value::{Splice, Text, Value, Word};

/// One link on the way to what is changed.
pub(super) struct Hop<H: Host> {
    /// Without one, it is an index.
    pub property: Option<Rc<Property<H>>>,
    pub is_optional: bool,
    pub site: Site,
}

pub(super) enum Alteration<'a, H: Host> {
    Assign(Option<Operator>, Value),
    /// The first of the arguments is the place for the receiver.
    Call {
        method: &'a MethodTarget<H>,
        arguments: &'a mut [Value],
        is_changing: bool,
        is_optional: bool,
    },
}

pub(super) struct Mutation<'a, H: Host> {
    pub action: Alteration<'a, H>,
    /// Of the assignment's sign, or of the method.
    pub site: &'a Site,
    /// What the method gave.
    pub result: Value,
}

/// What is left of the way: the steps, and the values of the indices among them.
pub(super) struct Hops<'a, H: Host> {
    pub steps: &'a [Hop<H>],
    pub indices: &'a [Value],
    /// The constant that it lies within, which may not change.
    pub constant: Option<Word>,
}

impl<H: Host> Mutation<'_, H> {
    /// True if the target has to be written back to the property that it was read from.
    pub fn apply(&mut self, machine: &mut Machine<H>, target: &mut Value, way: Hops<H>) -> Flow<bool> {
        let Some((step, steps)) = way.steps.split_first() else { return self.perform(machine, target, way.constant) };
        if step.is_optional && target.is_nothing() {
            return Err(machine.leave(Signal::Skip));
        }
        if let Some(property) = &step.property {
            return match target.as_map() {
                Some(_) => self.within_map(machine, target, property.name.into(), step, Hops { steps, ..way }),
                None => self.through_property(machine, target, property, step, Hops { steps, constant: None, ..way }),
            };
        }
        let (index, indices) = way.indices.split_first().expect("each index has its value");
        let rest = Hops { steps, indices, constant: way.constant };
        if let Some(items) = target.as_list() {
            let place = place_in(Indexed::List, items.len(), index).map_err(|error| machine.fail(error, &step.site))?;
            if !steps.is_empty() && items[place].as_handle().is_some() {
                return self.apply(machine, &mut items[place].clone(), rest);
            }
            machine.pay_to_own(target).map_err(|error| machine.fail(error, &step.site))?;
            let is_changed =
                target.list_mut().expect("it is a list").edit(place, |item| self.apply(machine, item, rest))?;
            return fits(target).map(|()| is_changed).map_err(|error| machine.fail(error, &step.site));
        }
        if target.as_map().is_some() {
            machine.pay_at(index.weight(), &step.site)?;
            let key = key_of(index).map_err(|error| machine.fail(error, &step.site))?;
            return self.within_map(machine, target, key, step, rest);
        }
        let mut part = machine.index(target, index).map_err(|error| machine.fail(error, &step.site))?;
        let is_changed = self.apply(machine, &mut part, rest)?;
        if is_changed {
            *target = machine.with_part(target, index, &part).map_err(|error| machine.fail(error, self.site))?;
        }
        Ok(is_changed)
    }

    fn within_map(
        &mut self,
        machine: &mut Machine<H>,
        map: &mut Value,
        key: Text,
        step: &Hop<H>,
        rest: Hops<H>,
    ) -> Flow<bool> {
        let is_counted_on = matches!(self.action, Alteration::Assign(Some(_), _)) && map.is_amounts();
        if !rest.steps.is_empty() || !matches!(self.action, Alteration::Assign(..)) || is_counted_on {
            match map.as_map().and_then(|map| map.get(&key)) {
                None => return Err(machine.fail(ErrorKind::NoKey(key), &step.site)),
                Some(handle) if !rest.steps.is_empty() && handle.as_handle().is_some() => {
                    return self.apply(machine, &mut handle.clone(), rest);
                }
                Some(_) => {}
            }
        }
        machine.pay_to_own(map).map_err(|error| machine.fail(error, &step.site))?;
        let is_changed = map.map_mut().expect("it is a map").edit(key, |item| self.apply(machine, item, rest))?;
        fits(map).map(|()| is_changed).map_err(|error| machine.fail(error, &step.site))
    }

    /// A handle never changes, so nothing before it is written back.
    fn through_property(
        &mut self,
        machine: &mut Machine<H>,
        holder: &Value,
        property: &Property<H>,
        step: &Hop<H>,
        rest: Hops<H>,
    ) -> Flow<bool> {
        let (setter, is_assigned) =
            (property.setter(holder), rest.steps.is_empty() && matches!(self.action, Alteration::Assign(..)));
        let write = |machine: &mut Machine<H>, update: Update| match setter {
            Some((setter, index)) => setter(machine, index, update).map_err(|fault| machine.fail(fault, &step.site)),
            None if is_assigned => {
                Err(machine.fail(ErrorKind::NotWritable { name: property.name, holder: type_name(holder) }, &step.site))
            }
            None => Ok(()),
        };
        if let (true, Alteration::Assign(None, value)) = (is_assigned, &mut self.action) {
            return write(machine, Update::Whole(value.take())).map(|()| false);
        }
        let mut value = property.read(machine, holder).map_err(|_| machine.locate(&step.site))?;
        // The host changes part of a list in place, if this copy has been let go.
        if let Some(items) = value.as_list() {
            if let ([Hop { property: None, site, .. }, steps @ ..], [index, indices @ ..]) = (rest.steps, rest.indices)
            {
                let start = place_in(Indexed::List, items.len(), index).map_err(|error| machine.fail(error, site))?;
                let mut item = items[start].clone();
                drop(value);
                if self.apply(machine, &mut item, Hops { steps, indices, constant: None })? {
                    write(machine, Update::Part(Splice { start, removed: 1, added: &[item] }))?;
                }
                return Ok(false);
            }
            if let (Some(splice), []) = (self.action.as_splice(items.len()), rest.steps) {
                self.result = items[splice.places()].first().filter(|_| splice.added.is_empty()).cloned().into();
                drop(value);
                return write(machine, Update::Part(splice)).map(|()| false);
            }
        }
        if self.apply(machine, &mut value, rest)? {
            write(machine, Update::Whole(value))?;
        }
        Ok(false)
    }

    fn perform(&mut self, machine: &mut Machine<H>, target: &mut Value, constant: Option<Word>) -> Flow<bool> {
        match (&mut self.action, constant) {
            (Alteration::Assign(..), Some(name)) => Err(machine.fail(ErrorKind::Constant(name), self.site)),
            (Alteration::Assign(None, value), _) => {
                *target = value.take();
                Ok(true)
            }
            (Alteration::Assign(Some(operator), value), _) => {
                if let (Value::Number(old), Value::Number(by)) = (&*target, &*value)
                    && let Some(new) = operator.on_numbers(*old, *by)
                {
                    *target = new;
                    return Ok(true);
                }
                machine
                    .combine(*operator, target, value.take())
                    .map(|()| true)
                    .map_err(|fault| machine.fail(fault, self.site))
            }
            (Alteration::Call { is_optional: true, .. }, _) if target.is_nothing() => Err(machine.leave(Signal::Skip)),
            (Alteration::Call { method, arguments, is_changing, .. }, _) => {
                let only_reads =
                    target.as_handle().is_some() || target.is_text() && method.natives.name.as_str() == "split";
                if let Some(name) = constant.filter(|_| *is_changing && method.scripted.is_empty() && !only_reads) {
                    return Err(machine.fail(ErrorKind::Constant(name), self.site));
                }
                arguments[0] = if constant.is_some() { target.clone() } else { target.take() };
                let outcome = method.call(machine, arguments);
                match constant {
                    Some(name) if outcome.is_ok() && *is_changing && arguments[0] != *target => {
                        return Err(machine.fail(ErrorKind::Constant(name), self.site));
                    }
                    Some(_) => {}
                    None => *target = arguments[0].take(),
                }
                let (result, is_native) = outcome.map_err(|_| machine.locate(self.site))?;
                self.result = result;
                Ok(is_native && *is_changing && !only_reads)
            }
        }
    }
}

impl<H: Host> Alteration<'_, H> {
    /// What it does to a list of that length, if that is to add, remove or replace a few items.
    fn as_splice(&self, length: usize) -> Option<Splice<'_>> {
        let splice = |start, removed, added| Some(Splice { start, removed, added });
        match self {
            Self::Assign(Some(Operator::Add), value) => splice(length, 0, value.one_or_many()),
            Self::Call { method, arguments, .. } if method.scripted.is_empty() => {
                match (method.natives.name.as_str(), &arguments[1..]) {
                    ("push", added @ [_]) => splice(length, 0, added),
                    ("append", [more]) => splice(length, 0, more.as_list()?),
                    ("pop", []) => splice(length.checked_sub(1)?, 1, &[]),
                    ("shift", []) => splice(place_of(0, length)?, 1, &[]),
                    ("remove", [Value::Number(index)]) => splice(place_of(*index, length)?, 1, &[]),
                    ("insert", [Value::Number(index), _]) => splice(place_of(*index, length)?, 0, &arguments[2..]),
                    ("set", [Value::Number(index), _]) => splice(place_of(*index, length)?, 1, &arguments[2..]),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
