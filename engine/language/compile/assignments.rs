//! Assignments, and the methods that change their receiver.

use smallvec::SmallVec;

use super::Compiler;
use super::chains::skippable;
use super::operand::{Operand, computed};
use crate::language::bindings::Update;
use crate::language::calls::MethodTarget;
use crate::language::change::{Alteration, Hop, Hops, Mutation};
use crate::language::error::ErrorKind;
use crate::language::library::CHANGING;
use crate::language::machine::{Flow, Frame, FrameSlot, Host, Machine, fits};
use crate::language::site::Site;
use crate::language::tree::{Expr, GLOBALS, Kind, Link, LinkKind, Operator, VariableRole};
use crate::value::{Splice, Value, Word};

/// It may be given its one argument, already worked out.
type GeneralCall<H> = Box<dyn Fn(&mut Machine<H>, &mut Frame, Option<Value>) -> Flow>;

/// Where a change starts.
pub(super) enum ChangeRoot<H: Host> {
    Variable(FrameSlot),
    This(FrameSlot, Site),
    /// A `const` or a global. What lies beyond a handle within it can still change.
    Constant(Word, Operand<H>),
    Temporary(Operand<H>),
}

/// A place, and the way from it to what is changed.
pub(super) struct Path<H: Host> {
    place: ChangeRoot<H>,
    steps: Vec<Hop<H>>,
    indices: Vec<Operand<H>>,
}

impl<H: Host> Path<H> {
    pub fn to(place: ChangeRoot<H>) -> Self {
        Self::along(place, Vec::new(), Vec::new())
    }

    pub fn along(place: ChangeRoot<H>, steps: Vec<Hop<H>>, indices: Vec<Operand<H>>) -> Self {
        Self { place, steps, indices }
    }

    #[inline]
    fn indices(&self, machine: &mut Machine<H>, frame: &mut Frame, values: &mut SmallVec<[Value; 2]>) -> Flow<()> {
        for index in &self.indices {
            values.push(index.value(machine, frame)?);
        }
        Ok(())
    }

    fn apply(
        &self,
        change: &mut Mutation<H>,
        indices: &[Value],
        machine: &mut Machine<H>,
        frame: &mut Frame,
    ) -> Flow<bool> {
        let way = |constant| Hops { steps: &self.steps, indices, constant };
        match &self.place {
            ChangeRoot::This(slot, site) if frame.get(FrameSlot(slot.0 + 1)).is_nothing() => {
                Err(machine.fail(ErrorKind::UnboundThis, site))
            }
            ChangeRoot::Variable(slot) | ChangeRoot::This(slot, _) => {
                change.apply(machine, frame.get_mut(*slot), way(None))
            }
            ChangeRoot::Constant(name, value) => {
                let mut value = value.value(machine, frame)?;
                change.apply(machine, &mut value, way(Some(*name)))
            }
            ChangeRoot::Temporary(value) => {
                let mut value = value.value(machine, frame)?;
                change.apply(machine, &mut value, way(None))
            }
        }
    }

    #[inline(never)]
    fn assign(
        &self,
        operator: Option<Operator>,
        value: Value,
        site: &Site,
        machine: &mut Machine<H>,
        frame: &mut Frame,
    ) -> Flow {
        let mut indices = SmallVec::new();
        self.indices(machine, frame, &mut indices)?;
        self.assign_at(&indices, Alteration::Assign(operator, value), site, machine, frame)
    }

    #[inline(never)]
    fn assign_at(
        &self,
        indices: &[Value],
        action: Alteration<H>,
        site: &Site,
        machine: &mut Machine<H>,
        frame: &mut Frame,
    ) -> Flow {
        self.apply(&mut Mutation { action, site, result: Value::Nothing }, indices, machine, frame)
            .map(|_| Value::Nothing)
    }

    pub fn call(
        self,
        method: MethodTarget<H>,
        mut arguments: Vec<Operand<H>>,
        is_optional: bool,
        site: Site,
    ) -> Operand<H> {
        let name = method.natives.name.as_str();
        let (is_changing, is_push) = (CHANGING.contains(&name), name == "push" && method.scripted.is_empty());
        let pushed_to = match self.place {
            ChangeRoot::Variable(slot) if is_push && self.steps.is_empty() && arguments.len() == 1 => Some(slot),
            _ => None,
        };
        let item = pushed_to.and_then(|_| arguments.pop());
        let general = move |machine: &mut Machine<H>, frame: &mut Frame, item: Option<Value>| {
            let (mut indices, mut values) = (SmallVec::new(), SmallVec::<[Value; 4]>::new());
            self.indices(machine, frame, &mut indices)?;
            values.push(Value::Nothing);
            values.extend(item);
            for argument in &arguments {
                values.push(argument.value(machine, frame)?);
            }
            let action = Alteration::Call { method: &method, arguments: &mut values, is_changing, is_optional };
            let mut change = Mutation { action, site: &site, result: Value::Nothing };
            self.apply(&mut change, &indices, machine, frame)?;
            Ok(change.result)
        };
        let (Some(slot), Some(item)) = (pushed_to, item) else {
            return computed(move |machine, frame| general(machine, frame, None));
        };
        let general: GeneralCall<H> = Box::new(general);
        computed(move |machine, frame| {
            let item = item.value(machine, frame)?;
            let variable = frame.get_mut(slot);
            if let Value::EmptyList = variable {
                variable.list_mut();
            }
            let Some(list) = variable.own_list() else { return general(machine, frame, Some(item)) };
            list.push(item);
            fits(variable).map(|()| Value::Nothing).map_err(|error| machine.fail(error, &site))
        })
    }
}

impl<H: Host> Compiler<'_, H> {
    /// The variable, if it is one that may change.
    pub(super) fn own_place(&mut self, expr: &Expr) -> Option<ChangeRoot<H>> {
        expr.as_variable().map(|_| self.place(expr)).filter(|place| !matches!(place, ChangeRoot::Constant(..)))
    }

    pub(super) fn place(&mut self, root: &Expr) -> ChangeRoot<H> {
        match root.kind {
            Kind::Variable(variable) => {
                let (declared, slot) = (&self.function.variables[variable.0], self.slots[variable.0]);
                match declared.role {
                    VariableRole::This => ChangeRoot::This(slot, root.site),
                    VariableRole::Const if variable >= self.first_variable => {
                        ChangeRoot::Constant(declared.name, Operand::Local(slot))
                    }
                    _ => ChangeRoot::Variable(slot),
                }
            }
            Kind::Global(global) => {
                let name = GLOBALS.iter().find(|(_, own)| *own == global).map_or("", |(name, _)| name);
                ChangeRoot::Constant(Word::new(name), self.operand(root))
            }
            Kind::TopConstant(name) => ChangeRoot::Constant(name, self.operand(root)),
            _ => ChangeRoot::Temporary(self.operand(root)),
        }
    }

    pub(super) fn steps(&self, links: &[Link]) -> Vec<Hop<H>> {
        let step = |link: &Link| Hop {
            property: if let LinkKind::Property(name) = link.kind {
                Some(self.code.bindings.property(name))
            } else {
                None
            },
            is_optional: link.is_optional,
            site: link.site,
        };
        links.iter().map(step).collect()
    }

    /// The value is worked out first, and then the indices.
    pub(super) fn assignment(
        &mut self,
        target: &Expr,
        operator: Option<Operator>,
        value: &Expr,
        site: Site,
    ) -> Operand<H> {
        let (root, links) = match &target.kind {
            Kind::Chain(chain) => (&*chain.root, &chain.links[..]),
            _ => (target, &[][..]),
        };
        if links.iter().any(|link| matches!(link.kind, LinkKind::Method(_))) {
            return computed(move |machine, _| Err(machine.fail("what a method gives cannot be assigned to", &site)));
        }
        let (value, place) = (self.operand(value), self.place(root));
        let indices = links.iter().flat_map(Link::operands).map(|index| self.operand(index)).collect();
        let path = Path::along(place, self.steps(links), indices);
        let assignment = match (&path.place, &path.steps[..]) {
            (ChangeRoot::Variable(slot), []) => to_variable(*slot, operator, value, site),
            (ChangeRoot::Variable(_) | ChangeRoot::Constant(..), [Hop { property: Some(_), .. }]) => {
                to_property(self.operand(root), path, operator, value, site)
            }
            (
                ChangeRoot::Variable(slot),
                [Hop { property: Some(_), is_optional: false, .. }, Hop { property: None, is_optional: false, .. }],
            ) => to_item_of_property(*slot, path, operator, value, site),
            (ChangeRoot::Variable(slot), [Hop { property: None, is_optional: false, .. }]) => {
                to_item(*slot, path, operator, value, site)
            }
            _ => computed(move |machine, frame| {
                let value = value.value(machine, frame)?;
                path.assign(operator, value, &site, machine, frame)
            }),
        };
        skippable(links, assignment)
    }
}

#[inline(always)]
fn plainly_combined(operator: Operator, old: &Value, by: &Value) -> Option<Value> {
    let (Value::Number(old), Value::Number(by)) = (old, by) else { return None };
    match operator {
        Operator::Add => old.checked_add(*by).map(Value::Number),
        Operator::Subtract => old.checked_sub(*by).map(Value::Number),
        _ => None,
    }
}

fn to_variable<H: Host>(slot: FrameSlot, operator: Option<Operator>, value: Operand<H>, site: Site) -> Operand<H> {
    let Some(operator) = operator else {
        return computed(move |machine, frame| {
            let value = value.value(machine, frame)?;
            frame.set(slot, value);
            Ok(Value::Nothing)
        });
    };
    computed(move |machine, frame| {
        let value = value.value(machine, frame)?;
        let variable = frame.get_mut(slot);
        match plainly_combined(operator, variable, &value) {
            Some(result) => *variable = result,
            None => machine.combine(operator, variable, value).map_err(|fault| machine.fail(fault, &site))?,
        }
        Ok(Value::Nothing)
    })
}

/// The place of an item and what it becomes, if that is plain.
#[inline(always)]
fn plainly_assigned(
    items: &[Value],
    index: &Value,
    operator: Option<Operator>,
    value: &Value,
) -> Option<(usize, Value)> {
    let place = if let Value::Number(index) = index { usize::try_from(*index).ok()? } else { return None };
    let old = items.get(place)?;
    match operator {
        Some(operator) => Some((place, plainly_combined(operator, old, value)?)),
        None => value.object().is_none().then(|| (place, value.clone())),
    }
}

/// `variable[index] = value`, which is quick if the variable has a list to itself.
fn to_item<H: Host>(
    slot: FrameSlot,
    path: Path<H>,
    operator: Option<Operator>,
    value: Operand<H>,
    site: Site,
) -> Operand<H> {
    computed(move |machine, frame| {
        let (value, index) = (value.value(machine, frame)?, path.indices[0].value(machine, frame)?);
        if let Some(list) = frame.get_mut(slot).own_list()
            && let Some((place, new)) = plainly_assigned(list, &index, operator, &value)
        {
            list.edit(place, |item| *item = new);
            return Ok(Value::Nothing);
        }
        path.assign_at(&[index], Alteration::Assign(operator, value), &site, machine, frame)
    })
}

/// `variable.name[index] = value`, which is quick if the variable is a handle and the property a list.
fn to_item_of_property<H: Host>(
    slot: FrameSlot,
    path: Path<H>,
    operator: Option<Operator>,
    value: Operand<H>,
    site: Site,
) -> Operand<H> {
    let (property, property_site) = (path.steps[0].property.clone().expect("it is a property"), path.steps[0].site);
    computed(move |machine, frame| {
        let (value, index) = (value.value(machine, frame)?, path.indices[0].value(machine, frame)?);
        let holder = frame.get(slot);
        if let Some((setter, handle)) = property.setter(holder) {
            let present = property.read(machine, holder).map_err(|_| machine.locate(&property_site))?;
            if let Some((start, new)) =
                present.as_list().and_then(|items| plainly_assigned(items, &index, operator, &value))
            {
                drop(present);
                let written = setter(machine, handle, Update::Part(Splice { start, removed: 1, added: &[new] }));
                return written.map(|()| Value::Nothing).map_err(|fault| machine.fail(fault, &property_site));
            }
        }
        path.assign_at(&[index], Alteration::Assign(operator, value), &site, machine, frame)
    })
}

/// `holder.name = value`, which is quick if the holder is a handle.
fn to_property<H: Host>(
    holder: Operand<H>,
    path: Path<H>,
    operator: Option<Operator>,
    value: Operand<H>,
    site: Site,
) -> Operand<H> {
    let (property, property_site) = (path.steps[0].property.clone().expect("it is a property"), path.steps[0].site);
    computed(move |machine, frame| {
        let mut value = value.value(machine, frame)?;
        let holder = match &holder {
            Operand::Local(slot) => frame.get(*slot),
            Operand::Constant(value) => value,
            Operand::Node(_) => return path.assign(operator, value, &site, machine, frame),
        };
        let Some((setter, index)) =
            property.setter(holder).filter(|_| operator.is_none() || matches!(value, Value::Number(_)))
        else {
            return path.assign(operator, value, &site, machine, frame);
        };
        if let Some(operator) = operator {
            let old = property.read(machine, holder).map_err(|_| machine.locate(&property_site))?;
            value = match plainly_combined(operator, &old, &value) {
                Some(result) => result,
                None => {
                    drop(old);
                    return path.assign(Some(operator), value, &site, machine, frame);
                }
            };
        }
        setter(machine, index, Update::Whole(value))
            .map(|()| Value::Nothing)
            .map_err(|fault| machine.fail(fault, &property_site))
    })
}
