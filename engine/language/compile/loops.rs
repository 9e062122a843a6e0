//! Loops. Each pass pays its fuel before it runs.

use super::Compiler;
use super::control::{Block, Tail, truth};
use super::effects::fuel;
use super::operand::{Operand, computed};
use crate::language::error::ErrorKind;
use crate::language::library::steps;
use crate::language::machine::{Flow, Frame, FrameSlot, Host, Machine, Signal};
use crate::language::site::Site;
use crate::language::tree::{Expr, Kind, LoopTest, Operator, VariableId};
use crate::value::{Object, Range, Value};

const A_PASS: usize = 2;

/// The body of a loop, with what a pass costs.
struct Pass<H: Host> {
    body: Block<H>,
    fuel: usize,
    site: Site,
}

impl<H: Host> Pass<H> {
    /// Gives the value of a `break`.
    #[inline(always)]
    fn run(&self, machine: &mut Machine<H>, frame: &mut Frame) -> Flow<Option<Value>> {
        machine.pay_at(self.fuel, &self.site)?;
        match self.body.run(machine, frame) {
            Ok(_) => Ok(None),
            Err(_) if machine.signal == Signal::Continue => Ok(None),
            Err(_) if machine.signal == Signal::Break => Ok(Some(machine.carried.take())),
            Err(stop) => Err(stop),
        }
    }
}

struct ForLoop<H: Host> {
    variable: FrameSlot,
    counter: Option<FrameSlot>,
    pass: Pass<H>,
}

impl<H: Host> ForLoop<H> {
    /// Gives the value of a `break`.
    #[inline(always)]
    fn over(
        &self,
        machine: &mut Machine<H>,
        frame: &mut Frame,
        items: impl Iterator<Item = Value>,
    ) -> Flow<Option<Value>> {
        for (count, item) in items.enumerate() {
            frame.set(self.variable, item);
            if let Some(counter) = self.counter {
                frame.set(counter, count.into());
            }
            if let Some(value) = self.pass.run(machine, frame)? {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn over_list(&self, machine: &mut Machine<H>, frame: &mut Frame, items: &[Value]) -> Flow<Option<Value>> {
        self.over(machine, frame, items.iter().cloned())
    }

    #[inline(never)]
    fn over_range(&self, machine: &mut Machine<H>, frame: &mut Frame, range: Range) -> Flow<Option<Value>> {
        match range.end.checked_add(range.is_inclusive.into()) {
            Some(end) => self.over(machine, frame, (range.start..end).map(Value::Number)),
            None => self.over_any(machine, frame, &mut range.numbers().map(Value::Number)),
        }
    }

    #[inline(never)]
    fn over_any(
        &self,
        machine: &mut Machine<H>,
        frame: &mut Frame,
        items: &mut dyn Iterator<Item = Value>,
    ) -> Flow<Option<Value>> {
        self.over(machine, frame, items)
    }

    #[inline]
    fn run(&self, machine: &mut Machine<H>, frame: &mut Frame, things: &Value, site: &Site) -> Flow {
        let broken_with = match (things.as_list(), things, things.object()) {
            (Some(items), ..) => self.over_list(machine, frame, items)?,
            (_, Value::Zone(zone), _) => {
                let (cards, rest) = H::cards_in(machine, *zone);
                let broken_with = self.over_list(machine, frame, cards.one_or_many())?;
                if broken_with.is_none() {
                    rest.map_err(|fault| machine.fail(fault, site))?;
                }
                broken_with
            }
            (.., Some(Object::Range(range))) => self.over_range(machine, frame, *range)?,
            (.., Some(Object::Sequence(items))) => self.over_list(machine, frame, items)?,
            (.., Some(Object::Steps(bounds))) => self.over_any(machine, frame, &mut steps(bounds))?,
            (.., Some(Object::Bytes(bytes))) => {
                self.over_any(machine, frame, &mut bytes.iter().map(|byte| i64::from(*byte).into()))?
            }
            _ => match things.as_str() {
                Some(text) => self.over_any(machine, frame, &mut text.chars().map(Value::from))?,
                None => return Err(machine.fail(ErrorKind::NotIterable, site)),
            },
        };
        Ok(broken_with.into())
    }
}

impl<H: Host> Compiler<'_, H> {
    fn pass(&mut self, body: &Expr, tail: Tail, test_fuel: usize, site: Site) -> Pass<H> {
        let statements = if let Kind::Block(statements) = &body.kind { statements } else { std::slice::from_ref(body) };
        Pass { body: self.block(statements, tail), fuel: A_PASS + test_fuel + fuel(body), site }
    }

    pub(super) fn repeat(&mut self, test: &LoopTest, body: &Expr, site: Site) -> Operand<H> {
        let condition = match test {
            LoopTest::None => None,
            LoopTest::While(condition) => Some(condition),
            LoopTest::After { condition, goes_on_if } => return self.do_loop(body, condition, *goes_on_if, site),
        };
        let test_fuel = condition.map_or(0, |condition| fuel(condition));
        let condition = condition.map(|condition| (self.operand(condition).into_node(), condition.site));
        let pass = self.pass(body, Tail::Pass, test_fuel, site);
        computed(move |machine, frame| {
            loop {
                if let Some((condition, site)) = &condition
                    && !truth(condition(machine, frame), machine, site)?
                {
                    return machine.pay_at(test_fuel, site).map(|()| Value::Nothing);
                }
                if let Some(value) = pass.run(machine, frame)? {
                    return Ok(value);
                }
            }
        })
    }

    /// As in Rhai, `continue` skips the condition.
    fn do_loop(&mut self, body: &Expr, condition: &Expr, goes_on_if: bool, site: Site) -> Operand<H> {
        let Pass { body, fuel, .. } = self.pass(body, Tail::None, fuel(condition), site);
        let (condition_site, condition) = (condition.site, self.operand(condition).into_node());
        computed(move |machine, frame| {
            loop {
                machine.pay_at(fuel, &site)?;
                match body.run(machine, frame) {
                    Ok(_) => {}
                    Err(_) if machine.signal == Signal::Continue => continue,
                    Err(_) if machine.signal == Signal::Break => return Ok(machine.carried.take()),
                    Err(stop) => return Err(stop),
                }
                if truth(condition(machine, frame), machine, &condition_site)? != goes_on_if {
                    return Ok(Value::Nothing);
                }
            }
        })
    }

    pub(super) fn for_loop(
        &mut self,
        variable: VariableId,
        counter: Option<VariableId>,
        things: &Expr,
        body: &Expr,
        site: Site,
    ) -> Operand<H> {
        let things_site = things.site;
        let (first, range_end) = match &things.kind {
            Kind::Binary(operator @ (Operator::UpTo | Operator::Through), start, end) => {
                (self.operand(start), Some((*operator, self.operand(end))))
            }
            _ => (self.operand(things), None),
        };
        let (variable, counter) = (self.declare(variable), counter.map(|counter| self.declare(counter)));
        let repeat = ForLoop { variable, counter, pass: self.pass(body, Tail::Pass, 0, site) };
        let Some((operator, end)) = range_end else {
            return computed(move |machine, frame| {
                let things = first.value(machine, frame)?;
                repeat.run(machine, frame, &things, &things_site)
            });
        };
        computed(move |machine, frame| match (first.value(machine, frame)?, end.value(machine, frame)?) {
            (Value::Number(start), Value::Number(end)) => {
                let range = Range { start, end, is_inclusive: operator == Operator::Through };
                Ok(repeat.over_range(machine, frame, range)?.into())
            }
            (start, end) => {
                let things =
                    machine.binary(operator, &start, &end).map_err(|fault| machine.fail(fault, &things_site))?;
                repeat.run(machine, frame, &things, &things_site)
            }
        })
    }
}
