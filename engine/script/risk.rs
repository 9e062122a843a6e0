//! Exact chances that scripts describe cheaply, and that are worked out only when somebody looks.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use num_rational::BigRational;
use num_traits::One;

use super::host::{Call, Outcome};
use crate::definition::Value;

const MOST_CACHED: usize = 10_000;
const MOST_PARTS: usize = 200;

type Inputs = Vec<(String, Value)>;

#[derive(Debug, Clone)]
pub(super) struct Chance {
    formula: Rc<Formula>,
    parts: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Event {
    /// Notation that gives anything but 0.
    Dice(String),
    /// A chart that gives one of these results.
    Chart(usize, Vec<Value>),
}

#[derive(Debug)]
enum Formula {
    Single(Event, Inputs),
    Both(Chance, Chance),
    Opposite(Chance),
}

#[derive(Default)]
pub(crate) struct RiskCache(RefCell<HashMap<(Event, Inputs), BigRational>>);

impl Chance {
    pub fn of(event: Event, inputs: Vec<(String, Value)>) -> Self {
        Self { formula: Formula::Single(event, inputs).into(), parts: 1 }
    }

    pub fn opposite(self) -> Outcome<Self> {
        Self::joined(self.parts, Formula::Opposite(self))
    }

    pub fn both(self, other: Self) -> Outcome<Self> {
        Self::joined(self.parts + other.parts, Formula::Both(self, other))
    }

    fn joined(parts: usize, formula: Formula) -> Outcome<Self> {
        if parts >= MOST_PARTS {
            Err(format!("a chance may be made of at most {MOST_PARTS} parts").into())
        } else {
            Ok(Self { formula: formula.into(), parts: parts + 1 })
        }
    }
}

impl Call<'_> {
    pub(super) fn probability(self, chance: &Chance) -> Outcome<BigRational> {
        let (event, inputs) = match &*chance.formula {
            Formula::Both(a, b) => return Ok(self.probability(a)? * self.probability(b)?),
            Formula::Opposite(chance) => return Ok(BigRational::one() - self.probability(chance)?),
            Formula::Single(event, inputs) => (event, inputs),
        };
        let key = (event.clone(), inputs.clone());
        let mut cache = self.host.risks.0.borrow_mut();
        if let Some(known) = cache.get(&key) {
            return Ok(known.clone());
        }
        let given: Vec<(&str, Value)> = inputs.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        let probability = match event {
            Event::Dice(notation) => self
                .dice(notation)?
                .odds(&|name| crate::definition::number_named(&given, name))?
                .chance(|total| total != 0),
            Event::Chart(chart, results) => self.game().charts[*chart]
                .odds(&given)?
                .into_iter()
                .filter(|(result, _)| results.contains(result))
                .map(|(_, odds)| odds)
                .sum(),
        };
        if cache.len() < MOST_CACHED {
            cache.insert(key, probability.clone());
        }
        Ok(probability)
    }
}
