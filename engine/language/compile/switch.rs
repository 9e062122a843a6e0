//! `switch`. A value matches only one of its own type, and ranges are tried after values.

use rustc_hash::FxHashMap;

use super::Compiler;
use super::control::{Tail, truth};
use super::operand::{Operand, computed};
use crate::language::machine::Host;
use crate::language::tree::{Pattern, Switch};
use crate::value::{Range, Value};

impl<H: Host> Compiler<'_, H> {
    pub(super) fn switch(&mut self, switch: &Switch, tail: Tail) -> Operand<H> {
        let (site, subject) = (switch.subject.site, self.operand(&switch.subject));
        let mut arms = Vec::new();
        for arm in &switch.arms {
            let guard = arm.guard.as_ref().map(|guard| (self.operand(guard).into_node(), guard.site));
            arms.push((guard, self.tail(&arm.body, tail)));
        }
        let (cases, default) = (Cases::of(switch), switch.default);
        computed(move |machine, frame| {
            let subject = subject.value(machine, frame)?;
            machine.pay_at(cases.ranges.len() + 8 * subject.weight(), &site)?;
            let in_range = cases.ranges.iter().filter(|(range, _)| covers(*range, &subject)).map(|(_, arm)| arm);
            for arm in cases.arms_for(&subject).iter().chain(in_range).chain(&default) {
                let (guard, body) = &arms[*arm];
                if guard.as_ref().map_or(Ok(true), |(guard, site)| truth(guard(machine, frame), machine, site))? {
                    return body.value(machine, frame);
                }
            }
            Ok(Value::Nothing)
        })
    }
}

/// The arms of a `switch`, by what leads to them.
#[derive(Default)]
struct Cases {
    few: Vec<(Value, Vec<usize>)>,
    many: FxHashMap<Value, Vec<usize>>,
    hashed: Vec<(u64, Vec<usize>)>,
    ranges: Vec<(Range, usize)>,
}

impl Cases {
    const FEW: usize = 6;

    fn of(switch: &Switch) -> Self {
        let mut cases = Self::default();
        for (pattern, arms) in &switch.cases {
            match pattern {
                Pattern::Value(value) => cases.few.push((value.clone(), arms.clone())),
                Pattern::Hashed(hash) => cases.hashed.push((*hash, arms.clone())),
                Pattern::Range(range) => cases.ranges.extend(arms.iter().map(|arm| (*range, *arm))),
            }
        }
        if cases.few.len() > Self::FEW {
            cases.many.extend(cases.few.drain(..));
        }
        cases
    }

    #[inline]
    fn arms_for(&self, subject: &Value) -> &[usize] {
        if let Some((_, arms)) = self.few.iter().find(|(value, _)| value == subject) {
            return arms;
        }
        if !self.many.is_empty()
            && let Some(arms) = self.many.get(subject)
        {
            return arms;
        }
        if self.hashed.is_empty() || subject.as_handle().is_some() || matches!(subject, Value::Number(_)) {
            return &[];
        }
        let hash = crate::language::switch::hash_of(subject);
        self.hashed.iter().find(|(own, _)| *own == hash).map_or(&[], |(_, arms)| arms)
    }
}

fn covers(range: Range, subject: &Value) -> bool {
    match (subject, subject.as_fraction()) {
        (Value::Number(number), _) => range.numbers().contains(number),
        (_, Some(fraction)) => {
            fraction >= range.start as f64
                && (fraction < range.end as f64 || range.is_inclusive && fraction == range.end as f64)
        }
        _ => false,
    }
}
