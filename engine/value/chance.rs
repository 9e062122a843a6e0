//! A chance, as a script describes it. Its odds are worked out only when somebody looks.

use super::{Object, Text, Value};

#[derive(Debug, Clone)]
pub(crate) struct Chance {
    pub formula: Formula,
    /// How many formulas it is made of.
    pub parts: usize,
}

/// `numbers` and `inputs` are maps. The operands of `Both` and `Opposite` are chances.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    /// That the notation gives anything but 0.
    Dice {
        notation: Text,
        numbers: Value,
    },
    /// That a chart gives the result, or one of a list.
    Chart {
        chart: usize,
        inputs: Value,
        results: Value,
    },
    Both(Value, Value),
    Opposite(Value),
}

impl Chance {
    pub(super) fn weight(&self) -> usize {
        match &self.formula {
            Formula::Dice { notation, numbers } => notation.as_value().weight() + numbers.weight(),
            Formula::Chart { inputs: a, results: b, .. } | Formula::Both(a, b) => a.weight() + b.weight(),
            Formula::Opposite(chance) => chance.weight(),
        }
    }
}

impl Value {
    pub fn as_chance(&self) -> Option<&Chance> {
        if let Object::Chance(chance) = self.object()? { Some(chance) } else { None }
    }
}
