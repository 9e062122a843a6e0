//! Calls whose target is known only when they run: closures, functions by name, methods, and the host's calls into
//! scripts.

use std::rc::Rc;

use smallvec::SmallVec;

use super::bindings::Overloads;
use super::compile::{CompiledProgram, CompiledRoutine};
use super::display::{function_name, type_name};
use super::error::{ErrorKind, Fault};
use super::link::{Entrance, Loose};
use super::machine::{Flow, Frame, FrameSlot, Host, Machine};
use super::tree::RoutineId;
use crate::value::{Function, Value, Word};

type Variables = Vec<(Word, Value)>;

/// What `x.name(...)` can mean.
pub(super) struct MethodTarget<H: Host> {
    /// Script functions for one type of `this`, and then the one for any.
    pub scripted: Vec<(Option<Word>, RoutineId)>,
    pub natives: Rc<Overloads<H>>,
}

impl<H: Host> MethodTarget<H> {
    /// `arguments` starts with the receiver, which is left there as the method has changed it.
    /// It also says whether the method was a native one.
    pub fn call(&self, machine: &mut Machine<H>, arguments: &mut [Value]) -> Flow<(Value, bool)> {
        let (receiver, rest) = arguments.split_first_mut().expect("a method has a receiver");
        let name = self.natives.name;
        if name.as_str() == "call" {
            let result = match (receiver.as_function(), rest.split_first_mut()) {
                (Some(function), _) => machine.invoke(function, None, rest)?,
                (None, Some((first, rest))) => match first.as_function() {
                    Some(function) => machine.invoke(function, Some(receiver), rest)?,
                    None => return Err(machine.stop(ErrorKind::mismatch("Fn", first).into())),
                },
                (None, None) => return Err(machine.stop(ErrorKind::mismatch("Fn", receiver).into())),
            };
            return Ok((result, false));
        }
        if let Some(function) = receiver.as_map().and_then(|map| map.get_word(name)?.as_function()).cloned() {
            return Ok((machine.invoke(&function, Some(receiver), rest)?, false));
        }
        let fits =
            |(this_type, _): &&(Option<Word>, _)| this_type.is_none_or(|own| own.as_str() == type_name(receiver));
        match self.scripted.iter().find(fits) {
            Some((_, routine)) => Ok((machine.call_routine(*routine, &[], Some(receiver), rest)?, false)),
            None => Ok((self.natives.call(machine, arguments)?, true)),
        }
    }
}

impl<'a, H: Host> Machine<'a, H> {
    #[inline]
    fn with_routine<T>(&mut self, id: RoutineId, work: impl FnOnce(&mut Self, &CompiledRoutine<H>) -> T) -> T {
        let (code, loose) = (self.code, self.loose.clone().filter(|_| id.0 >= self.code.routines.len()));
        work(self, loose.as_deref().unwrap_or(code).routine(id))
    }

    /// Takes the arguments. `this` is changed in place.
    pub(super) fn call_routine(
        &mut self,
        id: RoutineId,
        captured: &[Value],
        this: Option<&mut Value>,
        arguments: &mut [Value],
    ) -> Flow {
        self.with_routine(id, |machine, routine| {
            let mut frame = Frame::of(routine);
            for (place, argument) in arguments.iter_mut().enumerate().take(routine.parameters) {
                frame.set(FrameSlot(place), argument.take());
            }
            for (place, value) in captured.iter().enumerate() {
                frame.set(FrameSlot(routine.parameters + place), value.clone());
            }
            let (Some(this), Some(slots)) = (this, routine.this) else { return machine.enter(routine, &mut frame) };
            frame.set(slots.value, this.take());
            frame.set(slots.is_bound, Value::True);
            let result = machine.enter(routine, &mut frame);
            *this = frame.get_mut(slots.value).take();
            result
        })
    }

    pub(super) fn script_function(&self, name: &str, parameters: usize) -> Option<RoutineId> {
        self.loose.as_deref().unwrap_or(self.code).names.find(name, parameters)
    }

    /// The routine that a function is, if it is a script's and takes so many arguments.
    #[inline]
    pub(super) fn routine_taking(&mut self, function: &Function, count: usize) -> Option<RoutineId> {
        match function {
            Function::Closure { code, .. } => self
                .with_routine(RoutineId(*code), |_, routine| routine.parameters == count)
                .then_some(RoutineId(*code)),
            Function::Named(name) => self.script_function(name.as_str(), count),
        }
    }

    pub(super) fn invoke(&mut self, function: &Function, this: Option<&mut Value>, arguments: &mut [Value]) -> Flow {
        match (function, self.routine_taking(function, arguments.len())) {
            (Function::Closure { captured, .. }, Some(routine)) => {
                self.call_routine(routine, captured, this, arguments)
            }
            (_, Some(routine)) => self.call_routine(routine, &[], this, arguments),
            (Function::Named(name), None) => self.invoke_native(name.as_str(), this, arguments),
            (_, None) => Err(self.stop(ErrorKind::no_function(function_name(function).as_str(), &*arguments).into())),
        }
    }

    /// A native function takes `this` as its first argument.
    fn invoke_native(&mut self, name: &str, mut this: Option<&mut Value>, arguments: &mut [Value]) -> Flow {
        let mut all: SmallVec<[Value; 4]> = this.as_deref_mut().into_iter().chain(arguments).map(Value::take).collect();
        let overloads = self.code.bindings.find_overloads(name, all.len());
        let result = self.deeper(|machine| {
            machine.meter.pay(16)?;
            let result = match overloads {
                Some(overloads) => overloads.call(machine, &mut all),
                None => machine.call_library(name, &mut all),
            };
            machine.outcome(result)
        });
        if let Some(this) = this {
            *this = all[0].take();
        }
        self.flow(result)
    }

    /// Calls a closure, or a function by name.
    #[inline]
    pub fn call(&mut self, function: &Function, arguments: &mut [Value]) -> Result<Value, Fault<H::Exit>> {
        let result = self.invoke(function, None, arguments);
        self.outcome(result)
    }

    /// Calls a function on each of some things, and gives `take` each thing with its result.
    #[inline(always)]
    pub fn call_on_each<'v>(
        &mut self,
        function: &Function,
        things: &'v [Value],
        mut take: impl FnMut(&mut Self, &'v Value, Value) -> Result<(), Fault<H::Exit>>,
    ) -> Result<(), Fault<H::Exit>> {
        let own_closure = match function {
            Function::Closure { code, captured } => self.code.routines.get(*code).map(|routine| (routine, captured)),
            Function::Named(_) => None,
        };
        let own_closure = own_closure.filter(|(routine, _)| routine.parameters == 1);
        for thing in things {
            let result = match own_closure {
                Some((routine, captured)) => {
                    let mut frame = Frame::of(routine);
                    frame.set(FrameSlot(0), thing.clone());
                    captured.iter().zip(1..).for_each(|(value, place)| frame.set(FrameSlot(place), value.clone()));
                    self.enter(routine, &mut frame)
                }
                None => self.invoke(function, None, &mut [thing.clone()]),
            };
            let result = self.outcome(result)?;
            take(self, thing, result)?;
        }
        Ok(())
    }

    pub fn call_script(&mut self, routine: RoutineId, arguments: &mut [Value]) -> Result<Value, Fault<H::Exit>> {
        let result = self.call_routine(routine, &[], None, arguments);
        self.outcome(result)
    }

    /// Runs a snippet, with as many of the arguments as it takes.
    #[inline]
    pub fn call_snippet(&mut self, entrance: &Entrance, arguments: &[Value]) -> Result<Value, Fault<H::Exit>> {
        let Some(id) = entrance.routine else { return Ok(Value::Nothing) };
        let routine = self.code.routine(id);
        let mut frame = Frame::of(routine);
        for (place, argument) in arguments.iter().enumerate().take(routine.parameters) {
            frame.set(FrameSlot(place), argument.clone());
        }
        self.enter(routine, &mut frame).map_err(|_| self.take_fault().at(entrance.site))
    }

    /// Runs a loose script. Gives its result, and the variables that it leaves.
    pub fn run_loose(&mut self, loose: &Loose, arguments: Vec<Value>) -> Result<(Value, Variables), Fault<H::Exit>> {
        let (code, left) = super::with_room_for_trees(|| CompiledProgram::of_loose(loose, self.code));
        let code = Rc::new(code);
        let main_part = code.routine(loose.main_part().routine.id);
        let mut frame = Frame::of(main_part);
        arguments.into_iter().enumerate().for_each(|(place, argument)| frame.set(FrameSlot(place), argument));
        let outer = self.loose.replace(code.clone());
        let result = self.enter(main_part, &mut frame);
        self.loose = outer;
        self.top_constants.clear();
        Ok((self.outcome(result)?, left.into_iter().map(|(name, slot)| (name, frame.get_mut(slot).take())).collect()))
    }
}
