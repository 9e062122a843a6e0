//! From the resolved tree to closures. Each node is a boxed closure that takes the machine and the frame.

mod assignments;
mod callbacks;
mod calls;
mod chains;
mod control;
mod effects;
mod expressions;
mod loops;
mod operand;
mod switch;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::bindings::Bindings;
use super::link::{Loose, Namespace, Program};
use super::machine::{Flow, Frame, FrameSlot, Host, Machine, Signal};
use super::site::Site;
use super::tree::{self, Expr, Kind, RoutineId, ScriptFunction, VariableId, VariableRole};
use crate::value::{Value, Word};
use control::Tail;

pub(super) type Compiled<H> = Box<dyn Fn(&mut Machine<H>, &mut Frame) -> Flow>;

fn node<H: Host>(run: impl Fn(&mut Machine<H>, &mut Frame) -> Flow + 'static) -> Compiled<H> {
    Box::new(run)
}

/// A compiled function, snippet or closure. Its frame starts with its parameters, and then what it has captured.
pub(super) struct CompiledRoutine<H: Host> {
    pub name: Option<Word>,
    pub site: Site,
    pub parameters: usize,
    /// How many slots its frame needs.
    pub slots: usize,
    pub this: Option<This>,
    /// What a call costs, apart from its loops and the calls that it makes.
    pub fuel: usize,
    pub body: Compiled<H>,
}

#[derive(Clone, Copy)]
pub(super) struct This {
    pub value: FrameSlot,
    pub is_bound: FrameSlot,
}

/// A program, compiled for one thread. Threads share no compiled constant, so they never contend for its count.
pub(crate) struct CompiledProgram<H: Host> {
    /// From the routine numbered `first`. A closure that was compiled in place has an empty one.
    pub(super) routines: Vec<CompiledRoutine<H>>,
    first: usize,
    pub(super) names: Namespace,
    pub(super) bindings: Rc<Bindings<H>>,
    survey: ProgramFacts,
}

/// What has to be known of the whole program before any part can be compiled.
#[derive(Clone, Default)]
struct ProgramFacts {
    /// Some function changes `this`, so any method may change its receiver.
    changes_this: bool,
    /// A map may hold a closure under one of these, which would beat a method of that name.
    map_keys: FxHashSet<Word>,
}

impl ProgramFacts {
    fn add(&mut self, function: &ScriptFunction) {
        function.routine.body.walk(&mut |expr| {
            if let Kind::Map(entries, _) = &expr.kind {
                self.map_keys.extend(entries.iter().map(|(key, _)| *key));
            }
            let changed = effects::changed_variable(expr, true);
            self.changes_this |=
                changed.is_some_and(|variable| function.variables[variable.0].role == VariableRole::This);
        });
    }
}

impl<H: Host> CompiledProgram<H> {
    pub fn new(program: &Program, mut bindings: Bindings<H>) -> Self {
        super::library::add_to(&mut bindings);
        let mut code = Self::empty(program, 0, bindings.into(), ProgramFacts::default());
        super::with_room_for_trees(|| program.functions.iter().for_each(|function| drop(code.add(function, false))));
        code
    }

    /// It also says where the variables that the script leaves will be.
    pub(super) fn of_loose(loose: &Loose, game: &Self) -> (Self, Vec<(Word, FrameSlot)>) {
        let mut code = Self::empty(&loose.program, game.routines.len(), game.bindings.clone(), game.survey.clone());
        let mut slots = Vec::new();
        for function in &loose.program.functions {
            slots = code.add(function, function.name.is_none());
        }
        let variables = &loose.main_part().variables;
        (code, loose.left.iter().map(|variable| (variables[variable.0].name, slots[variable.0])).collect())
    }

    fn empty(program: &Program, first: usize, bindings: Rc<Bindings<H>>, mut survey: ProgramFacts) -> Self {
        program.functions.iter().for_each(|function| survey.add(function));
        let unused = |_| CompiledRoutine {
            name: None,
            site: Site::default(),
            parameters: 0,
            slots: 0,
            this: None,
            fuel: 0,
            body: node(|_, _| Ok(Value::Nothing)),
        };
        Self {
            routines: (first..program.routines).map(unused).collect(),
            first,
            names: program.names.clone(),
            bindings,
            survey,
        }
    }

    /// Gives the slot of each variable.
    fn add(&mut self, function: &ScriptFunction, keeps_variables: bool) -> Vec<FrameSlot> {
        let slots = vec![FrameSlot(0); function.variables.len()];
        let mut compiler = Compiler {
            code: self,
            function,
            slots,
            next_slot: 0,
            most_slots: 0,
            first_variable: VariableId(0),
            keeps_variables,
            returns: false,
        };
        compiler.routine(&function.routine, function.name, function.site);
        compiler.slots
    }

    #[inline(always)]
    pub(super) fn routine(&self, id: RoutineId) -> &CompiledRoutine<H> {
        &self.routines[id.0 - self.first]
    }
}

/// Compiles one function, and the closures within it.
struct Compiler<'a, H: Host> {
    code: &'a mut CompiledProgram<H>,
    function: &'a ScriptFunction,
    /// By variable, in the frame that is being compiled.
    slots: Vec<FrameSlot>,
    next_slot: usize,
    most_slots: usize,
    /// Earlier variables are captured copies.
    first_variable: VariableId,
    /// No slot is used twice, because the variables are read when the script has ended.
    keeps_variables: bool,
    /// The body that is being compiled has a `return` that must be caught.
    returns: bool,
}

impl<H: Host> Compiler<'_, H> {
    fn routine(&mut self, routine: &tree::Routine, name: Option<Word>, site: Site) {
        let outer_slots: Vec<FrameSlot> = routine.captures.iter().map(|variable| self.slots[variable.0]).collect();
        let own_variables = routine.captures.iter().max().map_or(0, |last| last.0 + 1);
        let outer_next = std::mem::replace(&mut self.next_slot, 0);
        let outer_most = std::mem::replace(&mut self.most_slots, 0);
        let outer_first = std::mem::replace(&mut self.first_variable, VariableId(own_variables));
        for variable in routine.parameters.iter().chain(&routine.captures) {
            self.declare(*variable);
        }
        let this = routine.this.map(|this| This { value: self.declare(this), is_bound: self.temporary() });
        let (parameters, fuel, body) =
            (routine.parameters.len(), effects::fuel(&routine.body), self.body(&routine.body));
        let slots = std::mem::replace(&mut self.most_slots, outer_most);
        self.code.routines[routine.id.0 - self.code.first] =
            CompiledRoutine { name, site, parameters, slots, this, fuel, body };
        routine.captures.iter().zip(outer_slots).for_each(|(variable, slot)| self.slots[variable.0] = slot);
        (self.next_slot, self.first_variable) = (outer_next, outer_first);
    }

    /// The body of a function or closure, which `return` leaves.
    fn body(&mut self, body: &Expr) -> Compiled<H> {
        let outer = std::mem::replace(&mut self.returns, false);
        let inner = self.tail(body, Tail::Routine).into_node();
        if !std::mem::replace(&mut self.returns, outer) {
            return inner;
        }
        node(move |machine, frame| match inner(machine, frame) {
            Err(_) if machine.signal == Signal::Return => Ok(machine.carried.take()),
            other => other,
        })
    }

    fn temporary(&mut self) -> FrameSlot {
        self.next_slot += 1;
        self.most_slots = self.most_slots.max(self.next_slot);
        FrameSlot(self.next_slot - 1)
    }

    fn declare(&mut self, variable: VariableId) -> FrameSlot {
        self.slots[variable.0] = self.temporary();
        self.slots[variable.0]
    }

    /// The slots that `compile` takes are free again afterwards.
    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.next_slot;
        let compiled = compile(self);
        if !self.keeps_variables {
            self.next_slot = outer;
        }
        compiled
    }

    fn is_this(&self, variable: VariableId) -> bool {
        self.function.variables[variable.0].role == VariableRole::This
    }

    /// Whether running it could change one of the frame's variables.
    fn changes_variables(&self, expr: &Expr) -> bool {
        expr.any(&|expr| effects::changed_variable(expr, self.code.survey.changes_this).is_some())
    }
}
