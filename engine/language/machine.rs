//! What a running script has at hand: its host, its fuel, its stack, and the details of whatever has stopped it.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::compile::{CompiledProgram, CompiledRoutine};
use super::error::{Callee, Error, ErrorKind, Fault};
use super::meter::Meter;
use super::site::Site;
use super::stack::{StackRoom, with_room};
use crate::value::{HEAVIEST, Text, Value, Word, Zone};

/// Calls within calls, through any number of closures, events and derived values.
const DEEPEST: usize = 20_000;
/// The variables that a frame holds without allocating.
const NEAR: usize = 10;

/// What a script runs within.
pub(crate) trait Host: Sized + 'static {
    type Context<'a>;
    /// Its ways out of a script.
    type Exit;

    /// A list of the cards in a zone. If one may not be read, those before it, and why.
    fn cards_in(machine: &mut Machine<Self>, zone: Zone) -> (Value, Result<(), Fault<Self::Exit>>);

    fn chance_text(machine: &mut Machine<Self>, chance: &Value) -> Result<Text, Fault<Self::Exit>>;

    fn print(machine: &mut Machine<Self>, line: &Text);

    /// The most fuel that wording one of its errors can be worth, which a script pays if it catches one.
    fn error_cost(machine: &Machine<Self>) -> usize;
}

/// Says only that a node did not finish. The reason waits in the machine, so that results stay two registers wide.
pub(crate) struct Unfinished(());

pub(crate) type Flow<T = Value> = Result<T, Unfinished>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signal {
    Fault,
    Break,
    Continue,
    Return,
    /// A `?.` has met nothing.
    Skip,
}

pub(crate) struct Machine<'a, H: Host> {
    pub host: H::Context<'a>,
    pub meter: Meter,
    pub(super) code: &'a CompiledProgram<H>,
    /// The functions of the loose script that is running, and the constants that `global::` names.
    pub(super) loose: Option<Rc<CompiledProgram<H>>>,
    pub(super) top_constants: Vec<(Word, Value)>,
    /// How many `try` blocks are open.
    pub(super) trying: usize,
    pub(super) signal: Signal,
    /// The value of a `break` or `return`.
    pub(super) carried: Value,
    fault: Option<Fault<H::Exit>>,
    depth: usize,
    room: StackRoom,
}

/// One call's variables.
pub(super) struct Frame {
    /// Only the first `used` can hold anything, and only those are dropped.
    near: ManuallyDrop<[Value; NEAR]>,
    used: usize,
    far: Option<Box<Far>>,
}

#[derive(Default)]
struct Far(Vec<Value>);

/// A variable's place in its frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FrameSlot(pub usize);

impl Drop for Frame {
    #[inline(always)]
    fn drop(&mut self) {
        for value in self.near.iter_mut().take(self.used) {
            if let Value::Shared(_) = value {
                drop(value.take());
            }
        }
    }
}

impl Frame {
    #[inline(always)]
    pub fn of<H: Host>(routine: &CompiledRoutine<H>) -> Self {
        Self { near: ManuallyDrop::new([const { Value::Nothing }; NEAR]), used: routine.slots, far: None }
    }

    #[inline(always)]
    pub fn get(&self, slot: FrameSlot) -> &Value {
        match self.near.get(slot.0) {
            Some(value) => value,
            None => self.get_far(slot),
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, slot: FrameSlot) -> &mut Value {
        if slot.0 < NEAR { &mut self.near[slot.0] } else { self.get_far_mut(slot) }
    }

    /// The slots of the first parameters.
    #[inline(always)]
    pub fn first_mut<const COUNT: usize>(&mut self) -> &mut [Value] {
        &mut self.near[..COUNT]
    }

    #[inline(always)]
    pub fn set(&mut self, slot: FrameSlot, value: Value) {
        // The old value is dropped last, so that nothing has to be kept across that call.
        drop(std::mem::replace(self.get_mut(slot), value));
    }

    #[inline(always)]
    fn get_far(&self, slot: FrameSlot) -> &Value {
        static NOTHING: Value = Value::Nothing;
        std::hint::cold_path();
        self.far.as_ref().and_then(|far| far.0.get(slot.0 - NEAR)).unwrap_or(&NOTHING)
    }

    #[cold]
    #[inline(never)]
    fn get_far_mut(&mut self, slot: FrameSlot) -> &mut Value {
        let Far(far) = &mut **self.far.get_or_insert_default();
        if far.len() <= slot.0 - NEAR {
            far.resize(self.used.max(slot.0 + 1) - NEAR, Value::Nothing);
        }
        &mut far[slot.0 - NEAR]
    }
}

impl<'a, H: Host> Machine<'a, H> {
    /// Lends a machine to `work`, with a full allowance of fuel.
    pub fn run<T>(code: &'a CompiledProgram<H>, host: H::Context<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        with_room(|| {
            work(&mut Self {
                host,
                meter: Meter::new(),
                code,
                loose: None,
                top_constants: Vec::new(),
                trying: 0,
                signal: Signal::Fault,
                carried: Value::Nothing,
                fault: None,
                depth: 0,
                room: StackRoom::measure(0),
            })
        })
    }

    /// Whether an error may yet be caught.
    #[inline(always)]
    pub fn is_trying(&self) -> bool {
        self.trying > 0
    }

    /// Runs work on an allowance of its own, so that the rules cost the same with it and without.
    pub fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.meter, Meter::new());
        let result = work(self);
        self.meter = outer;
        result
    }

    /// Leaves a node with a fault, which whoever called it will place.
    #[cold]
    #[inline(never)]
    pub fn stop(&mut self, fault: Fault<H::Exit>) -> Unfinished {
        (self.signal, self.fault) = (Signal::Fault, Some(fault));
        Unfinished(())
    }

    #[cold]
    #[inline(never)]
    pub(super) fn fail(&mut self, fault: impl Into<Fault<H::Exit>>, site: &Site) -> Unfinished {
        self.stop(fault.into());
        self.locate(site)
    }

    /// Notes that the fault has come out of the node at this site.
    #[cold]
    #[inline(never)]
    pub(super) fn locate(&mut self, site: &Site) -> Unfinished {
        if let Some(error) = self.error_mut() {
            error.locate(*site);
        }
        Unfinished(())
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, signal: Signal) -> Unfinished {
        self.signal = signal;
        Unfinished(())
    }

    pub(super) fn error_mut(&mut self) -> Option<&mut Error> {
        match &mut self.fault {
            Some(Fault::Error(error)) if self.signal == Signal::Fault => Some(error),
            _ => None,
        }
    }

    /// Takes the fault that stopped a routine.
    #[cold]
    pub(super) fn take_fault(&mut self) -> Fault<H::Exit> {
        self.fault.take().expect("only a fault leaves a routine")
    }

    #[inline(always)]
    pub(super) fn outcome<T>(&mut self, flow: Flow<T>) -> Result<T, Fault<H::Exit>> {
        flow.map_err(|_| self.take_fault())
    }

    #[inline(always)]
    pub fn flow<T>(&mut self, outcome: Result<T, impl Into<Fault<H::Exit>>>) -> Flow<T> {
        outcome.map_err(|fault| self.stop(fault.into()))
    }

    #[inline(always)]
    pub(super) fn pay_at(&mut self, fuel: usize, site: &Site) -> Flow<()> {
        if self.meter.spend(fuel) { self.look_at(site) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn look_at(&mut self, site: &Site) -> Flow<()> {
        self.meter.look().map_err(|limit| self.fail(limit, site))
    }

    /// Pays for the copy that changing a list or map will make, if it is held elsewhere.
    #[inline]
    pub(super) fn pay_to_own(&mut self, value: &Value) -> Result<(), ErrorKind> {
        if !value.is_held_elsewhere() {
            return Ok(());
        }
        let size = value.as_list().map_or_else(|| value.as_map().map_or(0, |map| 4 * map.len()), <[Value]>::len);
        self.meter.pay(8 + size)
    }

    /// Runs a routine whose parameters are in the frame.
    #[inline(always)]
    pub(super) fn enter(&mut self, routine: &CompiledRoutine<H>, frame: &mut Frame) -> Flow {
        self.depth += 1;
        let result = if self.meter.spend(routine.fuel) || self.depth > DEEPEST || self.room.is_short() {
            self.enter_with_care(routine, frame)
        } else {
            (routine.body)(self, frame)
        };
        self.depth -= 1;
        result.map_err(|_| self.note_passage(routine))
    }

    #[cold]
    #[inline(never)]
    fn enter_with_care(&mut self, routine: &CompiledRoutine<H>, frame: &mut Frame) -> Flow {
        if self.meter.spend(0) {
            self.look_at(&routine.site)?;
        }
        let body = self.with_stack(|machine| (routine.body)(machine, frame));
        body.unwrap_or_else(|| Err(self.fail(ErrorKind::TooDeep, &routine.site)))
    }

    /// `None` if calls are too deep.
    fn with_stack<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outer = self.room;
        match (self.depth > DEEPEST, outer.is_short()) {
            (true, _) => None,
            (_, false) => Some(work(self)),
            (_, true) => outer.grow(|inner| {
                self.room = inner;
                let result = work(self);
                self.room = outer;
                result
            }),
        }
    }

    /// Guards anything by which the host or the library can come to call itself with no script between.
    pub fn deeper<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Fault<H::Exit>>,
    ) -> Result<T, Fault<H::Exit>> {
        self.depth += 1;
        let result = self.with_stack(work);
        self.depth -= 1;
        result.unwrap_or_else(|| Err(ErrorKind::TooDeep.into()))
    }

    #[cold]
    #[inline(never)]
    fn note_passage(&mut self, routine: &CompiledRoutine<H>) -> Unfinished {
        if let (Some(error), Some(name)) = (self.error_mut(), routine.name) {
            error.trace.push((Callee::Function(name), None));
        }
        Unfinished(())
    }
}

/// Refuses a value that has grown past the limit.
#[inline]
pub(super) fn fits(value: &Value) -> Result<(), ErrorKind> {
    if value.weight() > HEAVIEST { Err(ErrorKind::TooLarge) } else { Ok(()) }
}
