//! The other functions that take a callback, as Rhai has them: an answer that is not `true` counts as `false`.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::lists::start_of;
use super::maps::sorting;
use super::{LibraryResult, change_to, define, give, number};
use crate::language::bindings::Bindings;
use crate::language::error::{Callee, Fault};
use crate::language::machine::{Flow, Host, Machine, fits};
use crate::value::{Function, List, Map, Value, Word};

/// A closure, or with `by_name` a function's name in quotes.
fn as_callback(value: &Value, by_name: bool) -> Option<Function> {
    value.as_function().cloned().or_else(|| value.as_text().filter(|_| by_name).map(Function::Named))
}

/// Calls a callback in the first of Rhai's ways that fits: with the item as `this`, as an argument, or with its place
/// too.
pub(super) fn ask<H: Host>(
    machine: &mut Machine<H>,
    function: &Function,
    item: &mut Value,
    before: &[Value],
    place: Option<usize>,
) -> Flow {
    let mut arguments: SmallVec<[Value; 3]> = before.iter().cloned().collect();
    let mut takes = |count: usize| machine.routine_taking(function, before.len() + count).is_some();
    match (takes(0), takes(1), place.filter(|_| takes(2))) {
        (false, true, _) => arguments.push(item.clone()),
        (false, false, Some(place)) => arguments.extend([item.clone(), place.into()]),
        _ => return machine.invoke(function, Some(item), &mut arguments),
    }
    machine.invoke(function, None, &mut arguments)
}

/// A list's callback, and what the function is given after it.
struct ListWork<'a> {
    list: &'a mut Value,
    function: Function,
    rest: &'a mut [Value],
}

impl ListWork<'_> {
    fn ask<H: Host>(&self, machine: &mut Machine<H>, place: usize, before: &[Value]) -> Result<Value, Fault<H::Exit>> {
        let answer = ask(machine, &self.function, &mut self.list.one_or_many()[place].clone(), before, Some(place));
        machine.outcome(answer)
    }

    fn places(&self) -> std::ops::Range<usize> {
        0..self.list.one_or_many().len()
    }

    /// The first place from the given start, with its answer, for which the answer is wanted.
    fn first<H: Host>(
        &self,
        machine: &mut Machine<H>,
        is_wanted: fn(&Value) -> bool,
    ) -> Result<Option<(usize, Value)>, Fault<H::Exit>> {
        let start = self.rest.first().and_then(number).map_or(0, |start| start_of(start, self.places().end));
        for place in self.places().skip(start) {
            let answer = self.ask(machine, place, &[])?;
            if is_wanted(&answer) {
                return Ok(Some((place, answer)));
            }
        }
        Ok(None)
    }

    fn has_no_start(&self) -> bool {
        self.rest.first().is_some_and(|start| number(start).is_none())
    }
}

fn is_true(answer: &Value) -> bool {
    *answer == Value::True
}

#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Closure,
    ClosureOrName,
}

/// Defines a function that shows in the chain of calls of an error in its closure.
fn define_calling_back<H: Host>(
    bindings: &mut Bindings<H>,
    name: &str,
    count: usize,
    function: impl Fn(&mut Machine<H>, &mut [Value]) -> LibraryResult<H> + 'static,
) {
    let own_name = Word::new(name);
    define(bindings, name, count, move |machine, arguments| {
        function(machine, arguments).map_err(|mut fault| {
            if let Fault::Error(error) = &mut fault
                && error.site.is_some()
            {
                error.trace.push((Callee::Function(own_name), None));
            }
            fault
        })
    });
}

fn on_list<H: Host>(
    bindings: &mut Bindings<H>,
    (name, counts): (&str, &[usize]),
    takes: Takes,
    function: impl Fn(&mut Machine<H>, ListWork) -> LibraryResult<H> + Copy + 'static,
) {
    for count in counts {
        define_calling_back(bindings, name, *count, move |machine, arguments| {
            let [list, callback, rest @ ..] = arguments else { return Ok(None) };
            match as_callback(callback, takes == Takes::ClosureOrName).filter(|_| list.as_list().is_some()) {
                Some(callback) => function(machine, ListWork { list, function: callback, rest }),
                None => Ok(None),
            }
        });
    }
}

pub(super) fn add<H: Host>(bindings: &mut Bindings<H>) {
    use Takes::{Closure, ClosureOrName};
    on_list(bindings, ("index_of", &[2, 3]), ClosureOrName, |machine, job| match job.has_no_start() {
        true => Ok(None),
        false => give::<H>(job.first(machine, is_true)?.map_or(-1, |(place, _)| place as i64)),
    });
    on_list(bindings, ("find", &[3]), Closure, |machine, job| match job.has_no_start() {
        true => Ok(None),
        false => give::<H>(job.first(machine, is_true)?.map(|(place, _)| job.list.one_or_many()[place].clone())),
    });
    on_list(bindings, ("find_map", &[2, 3]), Closure, |machine, job| match job.has_no_start() {
        true => Ok(None),
        false => give::<H>(job.first(machine, |answer| !answer.is_nothing())?.map(|(_, answer)| answer)),
    });
    // With a closure, these four are among the sweeps.
    on_list(bindings, ("some", &[2]), ClosureOrName, |machine, job| give::<H>(job.first(machine, is_true)?.is_some()));
    on_list(bindings, ("all", &[2]), ClosureOrName, |machine, job| {
        give::<H>(job.first(machine, |own| !is_true(own))?.is_none())
    });
    on_list(bindings, ("filter", &[2]), ClosureOrName, |machine, job| give::<H>(partition(machine, &job)?.0));
    on_list(bindings, ("map", &[2]), ClosureOrName, |machine, job| {
        collect(job.places().map(|place| job.ask(machine, place, &[])))
    });
    on_list(bindings, ("reduce", &[2, 3]), ClosureOrName, |machine, job| reduce(machine, &job, job.places()));
    on_list(bindings, ("reduce_rev", &[2, 3]), ClosureOrName, |machine, job| reduce(machine, &job, job.places().rev()));
    on_list(bindings, ("drain", &[2]), ClosureOrName, |machine, job| {
        let (passed, failed) = partition(machine, &job)?;
        *job.list = failed.into();
        give::<H>(passed)
    });
    on_list(bindings, ("retain", &[2]), ClosureOrName, |machine, job| {
        let (passed, failed) = partition(machine, &job)?;
        *job.list = passed.into();
        give::<H>(failed)
    });
    on_list(bindings, ("for_each", &[2]), Closure, for_each);
    for name in ["order", "order_by"] {
        on_list(bindings, (name, &[2]), Closure, |machine, job| give::<H>(ordered(machine, &job)?));
    }
    for name in ["sort", "sort_by", "dedup"] {
        on_list(bindings, (name, &[2]), Closure, |_, _| {
            Err("this would hide errors in its closure: use `sorted_by`".into())
        });
    }
    on_list(bindings, ("sort", &[2]), ClosureOrName, |machine, job| {
        let sorted = ordered(machine, &job)?;
        change_to::<H>(job.list, sorted)
    });
    on_list(bindings, ("dedup", &[2]), ClosureOrName, |machine, job| {
        let mut kept = List::default();
        for item in job.list.one_or_many() {
            let answer =
                kept.last().map(|last| machine.call(&job.function, &mut [last.clone(), item.clone()])).transpose()?;
            kept.extend((answer != Some(Value::True)).then(|| item.clone()));
        }
        change_to::<H>(job.list, kept)
    });
    define_calling_back(bindings, "zip", 3, zip);
    define_calling_back(bindings, "drain", 2, |machine, arguments| split_map(machine, arguments, false));
    define_calling_back(bindings, "retain", 2, |machine, arguments| split_map(machine, arguments, true));
}

fn collect<X>(answers: impl Iterator<Item = Result<Value, Fault<X>>>) -> Result<Option<Value>, Fault<X>> {
    let mut list = Value::EmptyList;
    for answer in answers {
        list.list_mut().expect("it is a list").push(answer?);
        fits(&list)?;
    }
    Ok(Some(list))
}

fn reduce<H: Host>(
    machine: &mut Machine<H>,
    job: &ListWork,
    mut places: impl Iterator<Item = usize>,
) -> LibraryResult<H> {
    let start = job.rest.first().cloned().unwrap_or_default();
    places.try_fold(start, |sum, place| job.ask(machine, place, &[sum])).map(Some)
}

/// The items that pass, and those that do not.
fn partition<H: Host>(machine: &mut Machine<H>, job: &ListWork) -> Result<(List, List), Fault<H::Exit>> {
    let (mut passed, mut failed) = (List::default(), List::default());
    for (place, item) in job.list.one_or_many().iter().enumerate() {
        if is_true(&job.ask(machine, place, &[])?) { &mut passed } else { &mut failed }.push(item.clone());
    }
    Ok((passed, failed))
}

/// The item is `this`, and a parameter is its place.
fn for_each<H: Host>(machine: &mut Machine<H>, job: ListWork) -> LibraryResult<H> {
    let count = usize::from(
        machine.routine_taking(&job.function, 0).is_none() && machine.routine_taking(&job.function, 1).is_some(),
    );
    machine.pay_to_own(job.list)?;
    for place in job.places() {
        let list = job.list.list_mut().expect("it is a list");
        let done = list.edit(place, |item| machine.invoke(&job.function, Some(item), &mut [place.into()][..count]));
        machine.outcome(done)?;
        fits(job.list)?;
    }
    give::<H>(())
}

fn ordered<H: Host>(machine: &mut Machine<H>, job: &ListWork) -> Result<Value, Fault<H::Exit>> {
    let (mut items, mut fault) = (job.list.one_or_many().to_vec(), None);
    let mut compare = |a: &Value, b: &Value| {
        let answer =
            if fault.is_some() { Ok(Value::Nothing) } else { machine.call(&job.function, &mut [a.clone(), b.clone()]) };
        match answer.map_err(|own| fault = Some(own)) {
            Ok(Value::Number(sign)) => sign.cmp(&0),
            Ok(Value::True) => Ordering::Less,
            Ok(Value::False) => Ordering::Greater,
            _ => Ordering::Equal,
        }
    };
    // Rust's sort may panic if the answers contradict one another.
    let sorted = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| items.sort_by(&mut compare)));
    match (fault, sorted) {
        (Some(fault), _) => Err(fault),
        (None, Err(_)) => Err("this closure's answers contradict one another, so they give no order".into()),
        (None, Ok(())) => Ok(items.into_iter().collect()),
    }
}

fn zip<H: Host>(machine: &mut Machine<H>, arguments: &mut [Value]) -> LibraryResult<H> {
    let (Some(first), Some(second), Some(function)) =
        (arguments[0].as_list(), arguments[1].as_list(), arguments[2].as_function())
    else {
        return Ok(None);
    };
    let count =
        2 + usize::from(machine.routine_taking(function, 2).is_none() && machine.routine_taking(function, 3).is_some());
    let pairs = first.iter().zip(second).enumerate();
    collect(pairs.map(|(place, (a, b))| machine.call(function, &mut [a.clone(), b.clone(), place.into()][..count])))
}

/// Keeps the entries of a map whose answer is `kept_if`, and gives the others.
fn split_map<H: Host>(machine: &mut Machine<H>, arguments: &mut [Value], kept_if: bool) -> LibraryResult<H> {
    let (Some(map), Some(function)) = (arguments[0].as_map(), arguments[1].as_function()) else { return Ok(None) };
    machine.meter.pay(sorting(map))?;
    let (mut kept, mut others) = (Map::default(), Map::default());
    for (key, item) in map.sorted() {
        let mut item = item.clone();
        let answer = ask(machine, function, &mut item, &[key.clone().into()], None);
        if is_true(&machine.outcome(answer)?) == kept_if { &mut kept } else { &mut others }.insert(key, item);
    }
    let (kept, others) = (Value::from(kept), Value::from(others));
    fits(&kept).and(fits(&others))?;
    arguments[0] = kept;
    give::<H>(others)
}
