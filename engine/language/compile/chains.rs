//! Chains such as `seat.hand.cards[0].name`, compiled to a node for each link.
//!
//! Rhai works out every index and argument, left to right, before the root. Each node here works out its own before its
//! receiver, which is the same if no earlier link has any worth the name. Those that do are hoisted into temporaries.

use super::Compiler;
use super::assignments::{ChangeRoot, Path};
use super::effects::may_change;
use super::operand::{Operand, OperandKind, Slow, by_source, computed, two_operands};
use crate::language::bindings::Property;
use crate::language::indexing::place_of;
use crate::language::machine::{FrameSlot, Host, Signal};
use crate::language::site::Site;
use crate::language::tree::{Chain, Expr, Kind, Link, LinkKind};
use crate::value::Value;

/// Operands that are worked out beforehand, each into a temporary.
pub(super) type Hoisted<H> = Vec<(FrameSlot, Operand<H>)>;

/// Runs the hoisted operands, and then the rest.
pub(super) fn after<H: Host>(before: Hoisted<H>, rest: Operand<H>) -> Operand<H> {
    if before.is_empty() {
        return rest;
    }
    computed(move |machine, frame| {
        for (slot, operand) in &before {
            let value = operand.value(machine, frame)?;
            frame.set(*slot, value);
        }
        rest.value(machine, frame)
    })
}

/// Gives nothing if a `?` within the chain has met nothing.
pub(super) fn skippable<H: Host>(links: &[Link], chain: Operand<H>) -> Operand<H> {
    if !links.iter().any(|link| link.is_optional) {
        return chain;
    }
    computed(move |machine, frame| match chain.value(machine, frame) {
        Err(_) if machine.signal == Signal::Skip => Ok(Value::Nothing),
        other => other,
    })
}

impl<H: Host> Compiler<'_, H> {
    pub(super) fn hoisted(&mut self, expr: &Expr, before: &mut Hoisted<H>) -> Operand<H> {
        match self.operand(expr) {
            constant @ Operand::Constant(_) => constant,
            operand => {
                before.push((self.temporary(), operand));
                Operand::Local(before[before.len() - 1].0)
            }
        }
    }

    /// The links in the groups that become one node: a changing method with the way to its receiver, or else one link.
    fn groups<'l>(&self, links: &'l [Link]) -> Vec<(&'l [Link], bool)> {
        let mut groups = Vec::new();
        for stretch in links.split_inclusive(|link| matches!(link.kind, LinkKind::Method(_))) {
            match &stretch[stretch.len() - 1].kind {
                LinkKind::Method(call) if may_change(call, self.code.survey.changes_this) => {
                    groups.push((stretch, true))
                }
                _ => groups.extend(stretch.chunks(1).map(|link| (link, false))),
            }
        }
        groups
    }

    pub(super) fn chain(&mut self, chain: &Chain) -> Operand<H> {
        let groups = self.groups(&chain.links);
        let mut operands = chain.links.iter().flat_map(Link::operands).chain([&*chain.root]);
        let is_changing =
            groups.iter().any(|(_, is_changing)| *is_changing) || operands.any(|part| self.changes_variables(part));
        // Whether it makes no difference when it is worked out.
        let is_timeless = |this: &Self, operand: &Expr| match &operand.kind {
            Kind::Constant(_) | Kind::Global(_) => true,
            Kind::Variable(variable) => !is_changing && !this.is_this(*variable),
            Kind::Closure(routine) => !is_changing || routine.captures.is_empty(),
            _ => false,
        };
        let has_timed =
            |(links, _): &(&[Link], bool)| links.iter().flat_map(Link::operands).any(|own| !is_timeless(self, own));
        let last_timed = groups.iter().rposition(has_timed).unwrap_or(0);

        let (mut before, mut arguments) = (Vec::new(), Vec::new());
        for (place, (links, _)) in groups.iter().enumerate() {
            let mut compile = |operand: &Expr| {
                (place < last_timed && !is_timeless(self, operand)).then(|| self.hoisted(operand, &mut before))
            };
            arguments.push(links.iter().flat_map(Link::operands).map(&mut compile).collect::<Vec<_>>());
        }
        let mut receiver = None;
        for ((links, changes), hoisted) in groups.into_iter().zip(arguments) {
            let (link, mut hoisted) = (&links[links.len() - 1], hoisted.into_iter());
            if let LinkKind::Method(call) = &link.kind
                && !changes
                && !link.is_optional
                && call.arguments.iter().all(|argument| is_timeless(self, argument))
                && let Some(inlined) = self.inline_callback(call, link.site)
            {
                receiver = Some(inlined.over(receiver.unwrap_or_else(|| self.operand(&chain.root))));
                continue;
            }
            let own = |operand| hoisted.next().flatten().unwrap_or_else(|| self.operand(operand));
            let mut operands: Vec<_> = links.iter().flat_map(Link::operands).map(own).collect();
            receiver = Some(match &link.kind {
                LinkKind::Method(call) if changes => {
                    let place = receiver.map_or_else(|| self.place(&chain.root), ChangeRoot::Temporary);
                    let arguments = operands.split_off(operands.len() - call.arguments.len());
                    let path = Path::along(place, self.steps(&links[..links.len() - 1]), operands);
                    path.call(self.method(call), arguments, link.is_optional, link.site)
                }
                _ => {
                    let receiver = receiver.unwrap_or_else(|| self.operand(&chain.root));
                    self.read_link(receiver, link, operands, is_changing)
                }
            });
        }
        after(before, skippable(&chain.links, receiver.expect("a chain has a link")))
    }

    fn read_link(
        &mut self,
        receiver: Operand<H>,
        link: &Link,
        mut operands: Vec<Operand<H>>,
        is_changing: bool,
    ) -> Operand<H> {
        let site = link.site;
        let checked = |receiver: Operand<H>| match link.is_optional {
            false => receiver,
            true => computed(move |machine, frame| match receiver.value(machine, frame)? {
                Value::Nothing => Err(machine.leave(Signal::Skip)),
                something => Ok(something),
            }),
        };
        match &link.kind {
            LinkKind::Method(call) => self.method_call(receiver, call, operands, (link.is_optional, site)),
            LinkKind::Property(name) => {
                if let Operand::Constant(holder) = &receiver
                    && let Some(value) =
                        self.code.bindings.setting(holder, *name).or_else(|| holder.as_map()?.get_word(*name))
                {
                    return Operand::Constant(value.clone());
                }
                let (holder, property) = (checked(receiver), self.code.bindings.property(*name));
                by_source!(holder => read_property(holder, property, site))
            }
            LinkKind::Index(_) => {
                let index = operands.pop().expect("an index has an operand");
                let slow: Slow<H> = Box::new(move |machine, index, holder| {
                    machine.index(&holder, &index).map_err(|error| machine.fail(error, &site))
                });
                two_operands(
                    if is_changing { index.read_at_once() } else { index },
                    checked(receiver),
                    plain_item,
                    slow,
                )
            }
        }
    }
}

fn read_property<H: Host>(holder: impl OperandKind<H>, property: std::rc::Rc<Property<H>>, site: Site) -> Operand<H> {
    computed(move |machine, frame| {
        let held = holder.run(machine, frame)?;
        property.read(machine, holder.view(&held, frame)).map_err(|_| machine.locate(&site))
    })
}

#[inline(always)]
fn plain_item(index: &Value, holder: &Value) -> Option<Value> {
    match index {
        Value::Number(index) => holder.as_list().and_then(|items| items.get(place_of(*index, items.len())?)).cloned(),
        Value::Word(key) => holder.as_map()?.get_word(*key).cloned(),
        _ => None,
    }
}
