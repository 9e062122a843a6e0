//! `filter`, `map`, `find`, `some` and `all` with a closure written in place, whose body then runs in the caller's
//! frame.

use super::effects::{changed_variable, fuel};
use super::operand::{Operand, computed};
use super::{Compiled, Compiler};
use crate::language::library::{Sweep, items, sweep_map};
use crate::language::machine::{Flow, Frame, FrameSlot, Host, Machine};
use crate::language::site::Site;
use crate::language::tree::{Call, CallStyle, Expr, Kind};
use crate::value::Value;

/// A constant range up to this long is made into a list when it is compiled.
const LONGEST_FOLDED: i64 = 256;

pub(super) struct Inlined<H: Host> {
    sweep: Sweep,
    item: FrameSlot,
    /// The item's place in a list, or in a map the item itself, after its key.
    second: Option<FrameSlot>,
    body: Compiled<H>,
    fuel: usize,
    site: Site,
}

impl<H: Host> Compiler<'_, H> {
    /// A closure that changes what it captures must have its own copies, so it is not compiled in place.
    pub(super) fn inline_callback(&mut self, call: &Call, site: Site) -> Option<Inlined<H>> {
        let closure = match (call.style, &call.arguments[..]) {
            (CallStyle::Method, [closure]) => closure,
            (CallStyle::Plain, [things, closure]) if !self.changes_variables(things) => closure,
            _ => return None,
        };
        let (sweep, Kind::Closure(routine)) = (Sweep::named(call.name.as_str())?, &closure.kind) else { return None };
        let changes_captured = |expr: &Expr| {
            // What is captured is mostly a handle, through which a property is assigned. A map would look the same.
            changed_variable(expr, self.code.survey.changes_this)
                .is_some_and(|variable| routine.captures.contains(&variable))
        };
        let is_overridden =
            !self.code.names.named(call.name.as_str()).is_empty() || self.code.survey.map_keys.contains(&call.name);
        if is_overridden
            || routine.this.is_some()
            || !(1..=2).contains(&routine.parameters.len())
            || routine.body.any(&changes_captured)
        {
            return None;
        }
        let (item, second) =
            (self.declare(routine.parameters[0]), routine.parameters.get(1).map(|second| self.declare(*second)));
        Some(Inlined { sweep, item, second, body: self.body(&routine.body), fuel: 1 + fuel(&routine.body), site })
    }
}

impl<H: Host> Inlined<H> {
    pub fn over(self, things: Operand<H>) -> Operand<H> {
        let is_short = |range: &crate::value::Range| range.end.saturating_sub(range.start) <= LONGEST_FOLDED;
        let things = match &things {
            Operand::Constant(value) => match value.as_range().filter(is_short) {
                Some(range) => Operand::Constant(range.numbers().collect()),
                None => things,
            },
            _ => things,
        };
        macro_rules! for_each_sweep {
            ($($sweep:ident)*) => {
                match self.sweep {
                    $(Sweep::$sweep => computed(move |machine, frame| {
                        let things = things.value(machine, frame)?;
                        self.run(Sweep::$sweep, things, machine, frame)
                    }),)*
                }
            };
        }
        for_each_sweep!(Filter Map Find Some All)
    }

    #[inline(always)]
    fn run(&self, sweep: Sweep, mut things: Value, machine: &mut Machine<H>, frame: &mut Frame) -> Flow {
        if things.as_list().is_none() {
            if things.as_map().is_some() && matches!(sweep, Sweep::Filter | Sweep::Map) {
                return self.over_map(&things, machine, frame);
            }
            things = items(machine, things).map_err(|fault| machine.fail(fault, &self.site))?;
        }
        sweep.over(machine, things.one_or_many(), Some(&self.site), |machine, item, place| {
            machine.pay_at(self.fuel, &self.site)?;
            frame.set(self.item, item.clone());
            if let Some(second) = self.second {
                frame.set(second, place.into());
            }
            (self.body)(machine, frame)
        })
    }

    #[inline(never)]
    fn over_map(&self, map: &Value, machine: &mut Machine<H>, frame: &mut Frame) -> Flow {
        let result = sweep_map(machine, self.sweep, map, |machine, key, item| {
            machine.pay_at(self.fuel, &self.site)?;
            frame.set(self.item, key.clone().into());
            if let Some(second) = self.second {
                frame.set(second, item.clone());
            }
            (self.body)(machine, frame)
        });
        result.map_err(|_| machine.locate(&self.site))
    }
}
