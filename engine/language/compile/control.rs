//! Blocks, branches and `try`.

use super::operand::{Operand, computed};
use super::{Compiled, Compiler};
use crate::language::error::ErrorKind;
use crate::language::machine::{Flow, Frame, FrameSlot, Host, Machine, Signal, Unfinished};
use crate::language::site::Site;
use crate::language::tree::{Expr, Kind, VariableId};
use crate::value::Value;

/// Fuel for catching an error.
const A_CATCH: usize = 200;

/// What ends when an expression does. A `return` or `continue` that stands there needs no signal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tail {
    None,
    Routine,
    /// One pass of a loop.
    Pass,
}

#[inline(always)]
pub(super) fn truth<H: Host>(condition: Flow, machine: &mut Machine<H>, site: &Site) -> Flow<bool> {
    #[cold]
    #[inline(never)]
    fn refuse<H: Host>(machine: &mut Machine<H>, condition: Flow, site: &Site) -> Unfinished {
        condition.map_or_else(|stop| stop, |other| machine.fail(ErrorKind::mismatch("bool", &other), site))
    }
    match condition {
        Ok(Value::True) => Ok(true),
        Ok(Value::False) => Ok(false),
        other => Err(refuse(machine, other, site)),
    }
}

enum Statement<H: Host> {
    Run(Compiled<H>),
    Let(FrameSlot, Compiled<H>),
    /// An `if` with no `else`. If `leaves`, its branch ends with the `return` or `continue` that ends the block.
    When {
        condition: Compiled<H>,
        site: Site,
        then: Operand<H>,
        leaves: bool,
    },
}

pub(super) struct Block<H: Host> {
    statements: Box<[Statement<H>]>,
    last: Operand<H>,
}

impl<H: Host> Block<H> {
    #[inline(always)]
    pub fn run(&self, machine: &mut Machine<H>, frame: &mut Frame) -> Flow {
        for statement in &self.statements {
            match statement {
                Statement::Run(node) => drop(node(machine, frame)?),
                Statement::Let(slot, node) => {
                    let value = node(machine, frame)?;
                    frame.set(*slot, value);
                }
                Statement::When { condition, site, then, leaves } => {
                    if truth(condition(machine, frame), machine, site)? {
                        let value = then.value(machine, frame)?;
                        if *leaves {
                            return Ok(value);
                        }
                    }
                }
            }
        }
        self.last.value(machine, frame)
    }
}

/// Whether the last thing that a branch does is to end what the tail ends.
fn ends_tail(branch: &Expr, tail: Tail) -> bool {
    match (&branch.kind, tail) {
        (Kind::Block(statements), _) => statements.last().is_some_and(|last| ends_tail(last, tail)),
        (Kind::Return(_), Tail::Routine) | (Kind::Continue, Tail::Pass) => true,
        _ => false,
    }
}

impl<H: Host> Compiler<'_, H> {
    pub(super) fn tail(&mut self, expr: &Expr, tail: Tail) -> Operand<H> {
        let site = expr.site;
        match &expr.kind {
            Kind::Block(statements) => match self.block(statements, tail) {
                Block { statements, last } if statements.is_empty() => last,
                block => computed(move |machine, frame| block.run(machine, frame)),
            },
            Kind::Let { variable, value, is_top } => {
                let (value, slot) = (self.operand(value), self.declare(*variable));
                let top_name = is_top.then_some(self.function.variables[variable.0].name);
                computed(move |machine, frame| {
                    let value = value.value(machine, frame)?;
                    machine.top_constants.extend(top_name.map(|name| (name, value.clone())));
                    frame.set(slot, value);
                    Ok(Value::Nothing)
                })
            }
            Kind::If { condition, then, otherwise } => {
                let (site, condition, then) =
                    (condition.site, self.operand(condition).into_node(), self.tail(then, tail));
                let otherwise =
                    otherwise.as_ref().map_or(Operand::Constant(Value::Nothing), |branch| self.tail(branch, tail));
                computed(move |machine, frame| {
                    let branch = if truth(condition(machine, frame), machine, &site)? { &then } else { &otherwise };
                    branch.value(machine, frame)
                })
            }
            Kind::Switch(switch) => self.switch(switch, tail),
            Kind::Loop { test, body } => self.repeat(test, body, site),
            Kind::For { variable, counter, things, body } => {
                self.scoped(|this| this.for_loop(*variable, *counter, things, body, site))
            }
            Kind::Return(value) if tail == Tail::Routine => self.tail(value, tail),
            Kind::Continue if tail == Tail::Pass => Operand::Constant(Value::Nothing),
            Kind::Return(value) => {
                self.returns = true;
                self.carry(value, Signal::Return)
            }
            Kind::Break(value) => self.carry(value, Signal::Break),
            Kind::Continue => computed(|machine, _| Err(machine.leave(Signal::Continue))),
            Kind::Throw(value) => {
                let value = self.operand(value);
                computed(move |machine, frame| {
                    let thrown = value.value(machine, frame)?;
                    Err(machine.fail(ErrorKind::Thrown(thrown), &site))
                })
            }
            Kind::Try { body, variable, catch } => self.scoped(|this| this.try_catch(body, *variable, catch, site)),
            _ => self.operand(expr),
        }
    }

    fn carry(&mut self, value: &Expr, signal: Signal) -> Operand<H> {
        let value = self.operand(value);
        computed(move |machine, frame| {
            machine.carried = value.value(machine, frame)?;
            Err(machine.leave(signal))
        })
    }

    pub(super) fn block(&mut self, statements: &[Expr], tail: Tail) -> Block<H> {
        self.scoped(|this| {
            // A pass has no value, so its last statement is like any other.
            let (last, earlier) = match statements.split_last() {
                Some((last, earlier))
                    if tail != Tail::Pass || !matches!(last.kind, Kind::If { otherwise: None, .. }) =>
                {
                    (Some(last), earlier)
                }
                _ => (None, statements),
            };
            let statements = earlier.iter().map(|statement| this.statement(statement, tail)).collect();
            Block { statements, last: last.map_or(Operand::Constant(Value::Nothing), |last| this.tail(last, tail)) }
        })
    }

    /// One that is not the last of its block.
    fn statement(&mut self, statement: &Expr, tail: Tail) -> Statement<H> {
        match &statement.kind {
            Kind::Let { variable, value, is_top: false } => {
                let value = self.operand(value).into_node();
                Statement::Let(self.declare(*variable), value)
            }
            Kind::If { condition, then, otherwise: None } => {
                let (site, condition, leaves) =
                    (condition.site, self.operand(condition).into_node(), ends_tail(then, tail));
                Statement::When {
                    condition,
                    site,
                    then: self.tail(then, if leaves { tail } else { Tail::None }),
                    leaves,
                }
            }
            _ => Statement::Run(self.operand(statement).into_node()),
        }
    }

    fn try_catch(&mut self, body: &Expr, variable: Option<VariableId>, catch: &Expr, site: Site) -> Operand<H> {
        let body = self.operand(body);
        let (variable, catch) = (variable.map(|variable| self.declare(variable)), self.operand(catch));
        computed(move |machine, frame| {
            machine.trying += 1;
            let result = body.value(machine, frame);
            machine.trying -= 1;
            let Some(error) = machine.error_mut().filter(|error| result.is_err() && error.is_catchable()) else {
                return result;
            };
            let (caught, calls) = (variable.map(|_| error.caught()), error.trace.len());
            let by_host = matches!(error.kind, ErrorKind::Refused(_));
            let fault = machine.take_fault();
            machine.pay_at(A_CATCH * (1 + calls / 8) + if by_host { H::error_cost(machine) } else { 0 }, &site)?;
            variable.into_iter().zip(caught).for_each(|(slot, caught)| frame.set(slot, caught));
            let Err(stop) = catch.value(machine, frame) else { return Ok(Value::Nothing) };
            // A bare `throw` raises the same error again.
            match machine.error_mut() {
                Some(new) if matches!(new.kind, ErrorKind::Thrown(Value::Nothing)) && new.trace.is_empty() => {
                    Err(machine.stop(fault))
                }
                _ => Err(stop),
            }
        })
    }
}
