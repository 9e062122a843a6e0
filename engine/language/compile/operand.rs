//! What a node works on. Variables and constants are read in place, with no closure of their own.

use super::{Compiled, node};
use crate::language::machine::{Flow, Frame, FrameSlot, Host, Machine};
use crate::value::Value;

pub(super) enum Operand<H: Host> {
    Local(FrameSlot),
    Constant(Value),
    Node(Compiled<H>),
}

impl<H: Host> Operand<H> {
    #[inline(always)]
    pub fn value(&self, machine: &mut Machine<H>, frame: &mut Frame) -> Flow {
        match self {
            Self::Node(node) => node(machine, frame),
            Self::Local(slot) => Ok(frame.get(*slot).clone()),
            Self::Constant(value) => Ok(value.clone()),
        }
    }

    pub fn into_node(self) -> Compiled<H> {
        match self {
            Self::Node(node) => node,
            Self::Local(slot) => node(move |_, frame| Ok(frame.get(slot).clone())),
            Self::Constant(value) => node(move |_, _| Ok(value.clone())),
        }
    }

    /// A variable is then read when its turn comes, and not when it is used.
    pub fn read_at_once(self) -> Self {
        if let Self::Local(_) = self { Self::Node(self.into_node()) } else { self }
    }
}

pub(super) fn computed<H: Host>(run: impl Fn(&mut Machine<H>, &mut Frame) -> Flow + 'static) -> Operand<H> {
    Operand::Node(Box::new(run))
}

/// One kind of [`Operand`], for the nodes that are worth compiling once for each kind.
pub(super) trait OperandKind<H: Host>: 'static {
    /// What running it leaves.
    type Held;

    fn run(&self, machine: &mut Machine<H>, frame: &mut Frame) -> Flow<Self::Held>;

    fn view<'v>(&'v self, held: &'v Self::Held, frame: &'v Frame) -> &'v Value;

    fn own(&self, held: Self::Held, frame: &Frame) -> Value;
}

impl<H: Host> OperandKind<H> for FrameSlot {
    type Held = ();

    #[inline(always)]
    fn run(&self, _: &mut Machine<H>, _: &mut Frame) -> Flow<()> {
        Ok(())
    }

    #[inline(always)]
    fn view<'v>(&'v self, (): &'v (), frame: &'v Frame) -> &'v Value {
        frame.get(*self)
    }

    #[inline(always)]
    fn own(&self, (): (), frame: &Frame) -> Value {
        frame.get(*self).clone()
    }
}

impl<H: Host> OperandKind<H> for Value {
    type Held = ();

    #[inline(always)]
    fn run(&self, _: &mut Machine<H>, _: &mut Frame) -> Flow<()> {
        Ok(())
    }

    #[inline(always)]
    fn view<'v>(&'v self, (): &'v (), _: &'v Frame) -> &'v Value {
        self
    }

    #[inline(always)]
    fn own(&self, (): (), _: &Frame) -> Value {
        self.clone()
    }
}

impl<H: Host> OperandKind<H> for Compiled<H> {
    type Held = Value;

    #[inline(always)]
    fn run(&self, machine: &mut Machine<H>, frame: &mut Frame) -> Flow {
        self(machine, frame)
    }

    #[inline(always)]
    fn view<'v>(&'v self, held: &'v Value, _: &'v Frame) -> &'v Value {
        held
    }

    #[inline(always)]
    fn own(&self, held: Value, _: &Frame) -> Value {
        held
    }
}

/// Evaluates `$build` with `$source` as whichever [`OperandKind`] the operand is.
macro_rules! by_source {
    ($source:ident => $build:expr) => {
        match $source {
            Operand::Local($source) => $build,
            Operand::Constant($source) => $build,
            Operand::Node($source) => $build,
        }
    };
    // For an operand that is seldom a constant.
    (varying $source:ident => $build:expr) => {
        match $source {
            Operand::Local($source) => $build,
            other => {
                let $source = other.into_node();
                $build
            }
        }
    };
}
pub(super) use by_source;

/// A node that gives what `quick` makes of its operand, or failing that what `slow` does.
pub(super) fn one_operand<H: Host>(
    operand: Operand<H>,
    quick: impl Fn(&Value) -> Option<Value> + 'static,
    slow: impl Fn(&mut Machine<H>, Value) -> Flow + 'static,
) -> Operand<H> {
    fn build<H: Host>(
        source: impl OperandKind<H>,
        quick: impl Fn(&Value) -> Option<Value> + 'static,
        slow: impl Fn(&mut Machine<H>, Value) -> Flow + 'static,
    ) -> Operand<H> {
        computed(move |machine, frame| {
            let held = source.run(machine, frame)?;
            match quick(source.view(&held, frame)) {
                Some(result) => Ok(result),
                None => slow(machine, source.own(held, frame)),
            }
        })
    }
    by_source!(varying operand => build(operand, quick, slow))
}

pub(super) type Slow<H> = Box<dyn Fn(&mut Machine<H>, Value, Value) -> Flow>;

/// The same for two operands, of which the first is run first. A variable is read last.
pub(super) fn two_operands<H: Host>(
    first: Operand<H>,
    second: Operand<H>,
    quick: impl Fn(&Value, &Value) -> Option<Value> + 'static,
    slow: Slow<H>,
) -> Operand<H> {
    fn build<H: Host>(
        first: impl OperandKind<H>,
        second: impl OperandKind<H>,
        quick: impl Fn(&Value, &Value) -> Option<Value> + 'static,
        slow: Slow<H>,
    ) -> Operand<H> {
        computed(move |machine, frame| {
            let (a, b) = (first.run(machine, frame)?, second.run(machine, frame)?);
            match quick(first.view(&a, frame), second.view(&b, frame)) {
                Some(result) => Ok(result),
                None => slow(machine, first.own(a, frame), second.own(b, frame)),
            }
        })
    }
    by_source!(varying first => by_source!(second => build(first, second, quick, slow)))
}
