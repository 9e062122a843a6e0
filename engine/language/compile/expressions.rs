//! Literals, variables and operators.

use super::Compiler;
use super::control::{Tail, truth};
use super::operand::{Operand, Slow, computed, one_operand, two_operands};
use crate::language::error::ErrorKind;
use crate::language::machine::{FrameSlot, Host, fits};
use crate::language::operators::plainly_equal;
use crate::language::site::Site;
use crate::language::tree::{Connective, Expr, Global, Kind, Operator, Routine, Unary, VariableId};
use crate::value::{Function, List, Map, Object, Phrase, Value, Word};

impl<H: Host> Compiler<'_, H> {
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand<H> {
        let site = expr.site;
        match &expr.kind {
            Kind::Constant(value) => Operand::Constant(value.unshared()),
            Kind::Variable(variable) => self.variable(*variable, site),
            Kind::Global(global) => Operand::Constant(self.global(*global)),
            Kind::TopConstant(name) => top_constant(*name, site),
            Kind::Template(parts) => self.template(parts, site),
            Kind::List(items) => self.list(items, site),
            Kind::Map(entries, _) => self.map(entries, site),
            Kind::Closure(routine) => self.closure(routine, site),
            Kind::Unary(operator, operand) => self.unary(*operator, operand, site),
            Kind::Binary(operator, left, right) => {
                let (left, right) = self.in_order(left, right);
                binary(*operator, left, right, site)
            }
            Kind::Logic { connective, operands, .. } => self.logic(*connective, operands),
            Kind::Call(call) => self.scoped(|this| this.call(call, site)),
            Kind::Chain(chain) => self.scoped(|this| this.chain(chain)),
            Kind::Assign { target, operator, value } => self.assignment(target, *operator, value, site),
            Kind::IsDefined(name, names) => {
                let (name, names) = (self.operand(name), names.clone());
                computed(move |machine, frame| {
                    let name = name.value(machine, frame)?;
                    let name =
                        name.as_str().ok_or_else(|| machine.fail(ErrorKind::mismatch("string", &name), &site))?;
                    Ok(names.iter().any(|known| known.as_str() == name).into())
                })
            }
            Kind::Invalid(message) => {
                let message = message.clone();
                computed(move |machine, _| Err(machine.fail(message.as_str(), &site)))
            }
            _ => self.tail(expr, Tail::None),
        }
    }

    pub(super) fn operands(&mut self, exprs: &[Expr]) -> Vec<Operand<H>> {
        exprs.iter().map(|expr| self.operand(expr)).collect()
    }

    /// Two operands for [`two_operands`], of which the first keeps the value that it has before the second is run.
    pub(super) fn in_order(&mut self, first: &Expr, second: &Expr) -> (Operand<H>, Operand<H>) {
        let own = self.operand(first);
        let is_at_risk = matches!(own, Operand::Local(_)) && self.changes_variables(second);
        (if is_at_risk { own.read_at_once() } else { own }, self.operand(second))
    }

    pub(super) fn global(&self, global: Global) -> Value {
        match global {
            Global::Game => Value::Game,
            Global::Options => Value::Options,
            Global::Constants => Value::Constants,
            Global::Seats => self.code.bindings.seats.clone(),
        }
    }

    fn variable(&self, variable: VariableId, site: Site) -> Operand<H> {
        let slot = self.slots[variable.0];
        if !self.is_this(variable) {
            return Operand::Local(slot);
        }
        computed(move |machine, frame| match frame.get(FrameSlot(slot.0 + 1)) {
            Value::True => Ok(frame.get(slot).clone()),
            _ => Err(machine.fail(ErrorKind::UnboundThis, &site)),
        })
    }

    fn template(&mut self, parts: &[Expr], site: Site) -> Operand<H> {
        let is_blank = |part: &&Expr| part.as_literal_text() == Some("");
        let parts: Vec<_> =
            parts.iter().filter(|part| !is_blank(part)).map(|part| (self.operand(part), part.site)).collect();
        computed(move |machine, frame| {
            let mut phrase = Phrase::default();
            for (part, site) in &parts {
                if let Operand::Constant(Value::Word(word)) = part {
                    phrase.push_word(*word);
                    continue;
                }
                let part = part.value(machine, frame)?;
                machine.add_to_phrase(&mut phrase, part).map_err(|fault| machine.fail(fault, site))?;
            }
            machine.finish_phrase(phrase).map_err(|error| machine.fail(error, &site))
        })
    }

    fn list(&mut self, items: &[Expr], site: Site) -> Operand<H> {
        let items = self.operands(items);
        if let Some(constants) = items.iter().map(as_constant).collect::<Option<Vec<Value>>>() {
            return folded(constants.into_iter().collect(), site);
        }
        computed(move |machine, frame| {
            let list = Value::list_built(items.len(), |list| {
                for item in &items {
                    list.push(item.value(machine, frame)?);
                }
                Ok(())
            })?;
            fits(&list).map(|()| list).map_err(|error| machine.fail(error, &site))
        })
    }

    fn map(&mut self, entries: &[(Word, Expr)], site: Site) -> Operand<H> {
        let entries: Vec<_> = entries.iter().map(|(key, item)| (*key, self.operand(item))).collect();
        if let Some(constants) =
            entries.iter().map(|(key, item)| Some((*key, as_constant(item)?))).collect::<Option<Map>>()
        {
            return folded(constants.into(), site);
        }
        computed(move |machine, frame| {
            let map = Value::map_built(|map| {
                for (key, item) in &entries {
                    map.add_new(*key, item.value(machine, frame)?);
                }
                Ok(())
            })?;
            fits(&map).map(|()| map).map_err(|error| machine.fail(error, &site))
        })
    }

    pub(super) fn closure(&mut self, routine: &Routine, site: Site) -> Operand<H> {
        let (code, slots) =
            (routine.id.0, routine.captures.iter().map(|variable| self.slots[variable.0]).collect::<Vec<_>>());
        self.routine(routine, None, site);
        if slots.is_empty() {
            return Operand::Constant(Object::Function(Function::Closure { code, captured: List::default() }).into());
        }
        computed(move |machine, frame| {
            let captured = slots.iter().map(|slot| frame.get(*slot).clone()).collect();
            let closure = Object::Function(Function::Closure { code, captured }).into();
            fits(&closure).map(|()| closure).map_err(|error| machine.fail(error, &site))
        })
    }

    fn unary(&mut self, operator: Unary, operand: &Expr, site: Site) -> Operand<H> {
        let operand = self.operand(operand);
        let slow = move |machine: &mut crate::language::Machine<H>, operand| {
            machine.unary(operator, operand).map_err(|error| machine.fail(error, &site))
        };
        match operator {
            Unary::Not => one_operand(operand, |value| value.as_flag().map(|flag| (!flag).into()), slow),
            _ => one_operand(operand, |_| None, slow),
        }
    }

    fn logic(&mut self, connective: Connective, operands: &[Expr]) -> Operand<H> {
        let operands: Vec<_> =
            operands.iter().map(|operand| (self.operand(operand).into_node(), operand.site)).collect();
        match connective {
            Connective::And => computed(move |machine, frame| {
                for (operand, site) in &operands {
                    if !truth(operand(machine, frame), machine, site)? {
                        return Ok(Value::False);
                    }
                }
                Ok(Value::True)
            }),
            Connective::Or => computed(move |machine, frame| {
                for (operand, site) in &operands {
                    if truth(operand(machine, frame), machine, site)? {
                        return Ok(Value::True);
                    }
                }
                Ok(Value::False)
            }),
            Connective::Otherwise => computed(move |machine, frame| {
                for (operand, _) in &operands {
                    match operand(machine, frame)? {
                        Value::Nothing => {}
                        something => return Ok(something),
                    }
                }
                Ok(Value::Nothing)
            }),
        }
    }
}

fn as_constant<H: Host>(operand: &Operand<H>) -> Option<Value> {
    if let Operand::Constant(value) = operand { Some(value.clone()) } else { None }
}

/// A list or map that was made at compile time. One of a game's large constants, many times over, may be too large.
fn folded<H: Host>(value: Value, site: Site) -> Operand<H> {
    match fits(&value) {
        Ok(()) => Operand::Constant(value),
        Err(_) => computed(move |machine, _| Err(machine.fail(ErrorKind::TooLarge, &site))),
    }
}

fn top_constant<H: Host>(name: Word, site: Site) -> Operand<H> {
    computed(move |machine, _| match machine.top_constants.iter().rfind(|(own, _)| *own == name) {
        Some((_, value)) => Ok(value.clone()),
        None => Err(machine.fail(format!("there is no variable `global::{name}`"), &site)),
    })
}

fn binary<H: Host>(operator: Operator, left: Operand<H>, right: Operand<H>, site: Site) -> Operand<H> {
    if let (Operand::Constant(Value::Number(a)), Operand::Constant(Value::Number(b))) = (&left, &right)
        && let Some(result) = operator.on_numbers(*a, *b)
    {
        return Operand::Constant(result);
    }
    let slow: Slow<H> =
        Box::new(move |machine, a, b| machine.binary(operator, &a, &b).map_err(|fault| machine.fail(fault, &site)));
    macro_rules! on_numbers {
        ($operator:expr) => {{
            let quick = move |a: &Value, b: &Value| match (a, b) {
                (Value::Number(a), Value::Number(b)) => $operator.on_numbers(*a, *b),
                _ => None,
            };
            two_operands(left, right, quick, slow)
        }};
    }
    match operator {
        Operator::Equal => equality::<H, true>(left, right, slow),
        Operator::Unequal => equality::<H, false>(left, right, slow),
        Operator::Add => on_numbers!(Operator::Add),
        Operator::Subtract => on_numbers!(Operator::Subtract),
        Operator::Multiply => on_numbers!(Operator::Multiply),
        Operator::Less => on_numbers!(Operator::Less),
        Operator::AtMost => on_numbers!(Operator::AtMost),
        Operator::Greater => on_numbers!(Operator::Greater),
        Operator::AtLeast => on_numbers!(Operator::AtLeast),
        _ => on_numbers!(operator),
    }
}

/// `==` if `WANTED` is true, and else `!=`.
fn equality<H: Host, const WANTED: bool>(left: Operand<H>, right: Operand<H>, slow: Slow<H>) -> Operand<H> {
    let verdict = |is_equal: bool| Some((is_equal == WANTED).into());
    match right {
        Operand::Constant(Value::Nothing) => one_operand(
            left,
            move |value| verdict(value.is_nothing()),
            |_, _| unreachable!("anything can be tested so"),
        ),
        Operand::Constant(Value::Number(number)) => one_operand(
            left,
            move |value| if let Value::Number(own) = value { verdict(*own == number) } else { None },
            move |machine, value| slow(machine, value, number.into()),
        ),
        Operand::Constant(Value::Word(word)) => one_operand(
            left,
            move |value| if let Value::Word(own) = value { verdict(*own == word) } else { None },
            move |machine, value| slow(machine, value, word.into()),
        ),
        right => two_operands(left, right, move |a, b| verdict(plainly_equal(a, b)?), slow),
    }
}
