//! Calls of functions, and of the methods that change nothing.

use std::rc::Rc;

use super::Compiler;
use super::assignments::Path;
use super::chains::Hoisted;
use super::effects::changes_first;
use super::operand::{Operand, Slow, computed, one_operand, two_operands};
use crate::language::bindings::Overloads;
use crate::language::calls::MethodTarget;
use crate::language::error::ErrorKind;
use crate::language::machine::{Flow, Frame, Host, Machine, Signal};
use crate::language::operators::plainly_equal;
use crate::language::site::Site;
use crate::language::tree::{Call, CallStyle, Expr, Kind, Operator, RoutineId};
use crate::value::Value;

/// Evaluates `$build` with `$operands` as an array of its length, so that the arguments need no allocation and no loop.
macro_rules! by_count {
    ($operands:ident => $build:expr, else $other:expr; $($count:literal)*) => {
        match $operands.len() {
            $($count => {
                let Ok($operands) = <[Operand<H>; $count]>::try_from($operands) else { unreachable!("it has that many") };
                $build
            })*
            _ => $other,
        }
    };
}

#[inline(always)]
fn gather<H: Host>(
    operands: &[Operand<H>],
    values: &mut [Value],
    machine: &mut Machine<H>,
    frame: &mut Frame,
) -> Flow<()> {
    for (value, operand) in values.iter_mut().zip(operands) {
        // What it replaces is nothing, which needs no dropping.
        std::mem::forget(std::mem::replace(value, operand.value(machine, frame)?));
    }
    Ok(())
}

impl<H: Host> Compiler<'_, H> {
    pub(super) fn call(&mut self, call: &Call, site: Site) -> Operand<H> {
        let name = call.name.as_str();
        if let Some(inlined) = self.inline_callback(call, site) {
            return inlined.over(self.operand(&call.arguments[0]));
        }
        if let Some(place) =
            call.arguments.first().filter(|_| changes_first(call)).and_then(|first| self.own_place(first))
        {
            let method = MethodTarget {
                scripted: Vec::new(),
                natives: self.code.bindings.overloads(call.name, call.arguments.len()),
            };
            let arguments = self.operands(&call.arguments[1..]);
            return Path::to(place).call(method, arguments, false, site);
        }
        if let ("contains", None, [things, item]) = (name, call.script, &call.arguments[..])
            && let Kind::Binary(operator @ (Operator::UpTo | Operator::Through), start, end) = &things.kind
        {
            return self.in_range(*operator, [start, end, item], site);
        }
        let (before, arguments) = self.arguments(call);
        let called = match (call.script, call.style, name) {
            (Some(routine), ..) => self.script_call(routine, arguments, site),
            (None, CallStyle::Base, _) => {
                let message = format!("there is no function `{name}` for `base::` to call");
                computed(move |machine, _| Err(machine.fail(message.as_str(), &site)))
            }
            (None, _, "call") if !arguments.is_empty() => with_values(arguments, site, |machine, values| {
                let (first, rest) = values.split_first_mut().expect("it has an argument");
                let function =
                    first.as_function().ok_or_else(|| machine.stop(ErrorKind::mismatch("Fn", first).into()))?;
                machine.invoke(function, None, rest)
            }),
            _ => self.native_call(call, arguments, site),
        };
        super::chains::after(before, called)
    }

    /// A variable that comes first is read last, so the others may have to be worked out beforehand.
    fn arguments(&mut self, call: &Call) -> (Hoisted<H>, Vec<Operand<H>>) {
        let is_at_risk = call.arguments.iter().skip(1).any(|argument| self.changes_variables(argument));
        let is_read_last =
            call.style != CallStyle::ByValue && call.arguments.first().and_then(Expr::as_variable).is_some();
        let (mut before, mut arguments) = (Vec::new(), Vec::new());
        for (place, argument) in call.arguments.iter().enumerate() {
            arguments.push(match (is_at_risk, is_read_last) {
                (false, _) => self.operand(argument),
                (true, false) => self.operand(argument).read_at_once(),
                (true, true) if place == 0 => self.operand(argument),
                (true, true) => self.hoisted(argument, &mut before),
            });
        }
        (before, arguments)
    }

    fn script_call(&mut self, id: RoutineId, arguments: Vec<Operand<H>>, site: Site) -> Operand<H> {
        fn direct<H: Host, const COUNT: usize>(
            id: RoutineId,
            arguments: [Operand<H>; COUNT],
            site: Site,
        ) -> Operand<H> {
            computed(move |machine, frame| {
                let routine = &machine.code.routines[id.0];
                let mut callee = Frame::of(routine);
                gather(&arguments, callee.first_mut::<COUNT>(), machine, frame)?;
                machine.enter(routine, &mut callee).map_err(|_| machine.locate(&site))
            })
        }
        let general = |arguments| {
            with_values(arguments, site, move |machine, values| machine.call_routine(id, &[], None, values))
        };
        if site.is_loose {
            return general(arguments);
        }
        by_count!(arguments => direct(id, arguments, site), else general(arguments); 0 1 2 3 4 5 6)
    }

    fn native_call(&mut self, call: &Call, arguments: Vec<Operand<H>>, site: Site) -> Operand<H> {
        fn direct<H: Host, const COUNT: usize>(
            natives: Rc<Overloads<H>>,
            arguments: [Operand<H>; COUNT],
            site: Site,
        ) -> Operand<H> {
            computed(move |machine, frame| {
                let mut values = [const { Value::Nothing }; COUNT];
                gather(&arguments, &mut values, machine, frame)?;
                natives.call(machine, &mut values).map_err(|_| machine.locate(&site))
            })
        }
        let natives = self.code.bindings.overloads(call.name, arguments.len());
        if let ("min" | "max" | "contains", 2) = (call.name.as_str(), arguments.len()) {
            let Ok([first, second]) = <[Operand<H>; 2]>::try_from(arguments) else { unreachable!("it has two") };
            let slow: Slow<H> =
                Box::new(move |machine, a, b| natives.call(machine, &mut [a, b]).map_err(|_| machine.locate(&site)));
            return match call.name.as_str() {
                "min" => two_operands(first, second, |a, b| numbers(a, b).map(|(a, b)| a.min(b).into()), slow),
                "max" => two_operands(first, second, |a, b| numbers(a, b).map(|(a, b)| a.max(b).into()), slow),
                _ => two_operands(first, second, plainly_contains, slow),
            };
        }
        by_count!(
            arguments => direct(natives, arguments, site),
            else with_values(arguments, site, move |machine, values| natives.call(machine, values));
            1 2 3 4 5
        )
    }

    /// `item in start..end`, without making the range.
    fn in_range(&mut self, operator: Operator, parts: [&Expr; 3], site: Site) -> Operand<H> {
        let natives = self.code.bindings.overloads(crate::value::Word::new("contains"), 2);
        let [start, end, item] = parts.map(|part| self.operand(part));
        computed(move |machine, frame| {
            let (start, end) = (start.value(machine, frame)?, end.value(machine, frame)?);
            let range = match (&start, &end) {
                (Value::Number(_), Value::Number(_)) => None,
                _ => Some(machine.binary(operator, &start, &end).map_err(|fault| machine.fail(fault, &site))?),
            };
            match (numbers(&start, &end), item.value(machine, frame)?) {
                (Some((start, end)), Value::Number(item)) => {
                    Ok((start <= item && (item < end || item == end && operator == Operator::Through)).into())
                }
                (bounds, item) => {
                    let range = range.or_else(|| bounds.and_then(|(start, end)| operator.on_numbers(start, end)));
                    natives.call(machine, &mut [range.into(), item]).map_err(|_| machine.locate(&site))
                }
            }
        })
    }

    pub(super) fn method(&self, call: &Call) -> MethodTarget<H> {
        let namesakes =
            self.code.names.named(call.name.as_str()).iter().filter(|own| own.parameters == call.arguments.len());
        let typed = namesakes.filter(|own| own.this_type.is_some()).map(|own| (own.this_type, own.routine));
        MethodTarget {
            scripted: typed.chain(call.script.map(|routine| (None, routine))).collect(),
            natives: self.code.bindings.overloads(call.name, call.arguments.len() + 1),
        }
    }

    /// A method that leaves its receiver as it is. The arguments are worked out before the receiver.
    pub(super) fn method_call(
        &mut self,
        receiver: Operand<H>,
        call: &Call,
        arguments: Vec<Operand<H>>,
        (is_optional, site): (bool, Site),
    ) -> Operand<H> {
        fn direct<H: Host, const COUNT: usize>(
            method: MethodTarget<H>,
            operands: [Operand<H>; COUNT],
            site: Site,
        ) -> Operand<H> {
            computed(move |machine, frame| {
                let mut values = [const { Value::Nothing }; COUNT];
                gather(&operands[1..], &mut values[1..], machine, frame)?;
                gather(&operands[..1], &mut values[..1], machine, frame)?;
                let result = match values[0].as_map() {
                    None => method.natives.call(machine, &mut values),
                    Some(_) => method.call(machine, &mut values).map(|(result, _)| result),
                };
                result.map_err(|_| machine.locate(&site))
            })
        }
        let method = self.method(call);
        let general = |method: MethodTarget<H>, operands: Vec<Operand<H>>| {
            computed(move |machine, frame| {
                let mut values = smallvec::SmallVec::<[Value; 4]>::from_elem(Value::Nothing, operands.len());
                gather(&operands[1..], &mut values[1..], machine, frame)?;
                gather(&operands[..1], &mut values[..1], machine, frame)?;
                if is_optional && values[0].is_nothing() {
                    return Err(machine.leave(Signal::Skip));
                }
                method.call(machine, &mut values).map(|(result, _)| result).map_err(|_| machine.locate(&site))
            })
        };
        let (name, is_plain) = (call.name.as_str(), !is_optional && method.scripted.is_empty());
        if is_plain && arguments.is_empty() && (name == "len" || name == "is_empty") {
            let slow = move |machine: &mut Machine<H>, receiver| {
                method.call(machine, &mut [receiver]).map(|(result, _)| result).map_err(|_| machine.locate(&site))
            };
            return match name {
                "len" => one_operand(receiver, |list| Some(list.as_list()?.len().into()), slow),
                _ => one_operand(receiver, |list| Some(list.as_list()?.is_empty().into()), slow),
            };
        }
        let operands: Vec<_> = [receiver].into_iter().chain(arguments).collect();
        if !is_plain || name == "call" {
            return general(method, operands);
        }
        by_count!(operands => direct(method, operands, site), else general(method, operands); 1 2 3)
    }
}

/// A call with any number of arguments.
fn with_values<H: Host>(
    arguments: Vec<Operand<H>>,
    site: Site,
    call: impl Fn(&mut Machine<H>, &mut [Value]) -> Flow + 'static,
) -> Operand<H> {
    computed(move |machine, frame| {
        let mut values = smallvec::SmallVec::<[Value; 8]>::new();
        for argument in &arguments {
            values.push(argument.value(machine, frame)?);
        }
        call(machine, &mut values).map_err(|_| machine.locate(&site))
    })
}

#[inline(always)]
fn numbers(a: &Value, b: &Value) -> Option<(i64, i64)> {
    if let (Value::Number(a), Value::Number(b)) = (a, b) { Some((*a, *b)) } else { None }
}

/// For a list that is too short to be worth paying for, and whose items compare at a glance.
#[inline]
fn plainly_contains(list: &Value, wanted: &Value) -> Option<Value> {
    const SHORT: usize = 12;
    for item in list.as_list().filter(|items| items.len() <= SHORT)? {
        if plainly_equal(item, wanted)? {
            return Some(Value::True);
        }
    }
    Some(Value::False)
}
