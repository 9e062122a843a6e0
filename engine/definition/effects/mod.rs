//! What cards do: scripts for when they are played, event hooks, modifiers and vetoes.

pub(super) mod read;

use super::timing::{Hook, Moment};
use crate::files::Code;
use crate::value::{Class, Value};

#[derive(Debug, Default)]
pub(crate) struct Effect {
    pub label: String,
    pub params: Vec<String>,
    /// A rule of the table, in force without any card.
    pub always: bool,
    /// Such a rule, which the options leave out of this game.
    pub is_switched_off: bool,
    /// A kind of zone in which the card works, instead of face up in play.
    pub while_in: Option<usize>,
    pub played: Option<Code>,
    pub hooks: Vec<Hook>,
    pub modifiers: Vec<Modifier>,
    pub vetoes: Vec<Veto>,
}

/// An effect with the numbers that one card gives it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct EffectUse {
    pub effect: usize,
    pub arguments: Vec<Value>,
}

/// In the order that they apply within a layer, so that the order of cards never matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Operation {
    Set,
    Add,
    Multiply,
    AtLeast,
    AtMost,
}

pub(crate) const OPERATIONS: [(&str, Operation); 5] = [
    ("set", Operation::Set),
    ("add", Operation::Add),
    ("multiply", Operation::Multiply),
    ("at_least", Operation::AtLeast),
    ("at_most", Operation::AtMost),
];

/// Whose value a modifier changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Itself,
    Owner,
    Others,
    All,
}

#[derive(Debug)]
pub(crate) enum Amount {
    Fixed(Value),
    Argument(usize),
    Script(Code),
}

#[derive(Debug)]
pub(crate) struct Modifier {
    /// Every derived value of the given name, by class and slot.
    pub values: Vec<(Class, usize)>,
    pub layer: usize,
    pub operation: Operation,
    pub amount: Amount,
    pub on: Reach,
    pub when: Option<Code>,
}

#[derive(Debug)]
pub(crate) struct Veto {
    pub verbs: Vec<usize>,
    pub when: Option<Code>,
    pub reason: Code,
    /// If this holds, the choice stays and the reason is only a warning.
    pub warn: Option<Code>,
}

impl Effect {
    #[inline]
    pub fn hook(&self, moment: Moment, event: usize) -> Option<&Hook> {
        self.hooks.iter().find(|hook| hook.event == event && hook.moment == moment)
    }
}

/// Starts the name under which a card's own effect is kept, after all the named ones. No id can start so.
pub(crate) const OWN_EFFECT: char = '@';
