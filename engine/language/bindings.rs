//! What the host gives scripts: functions, and the properties of its handles.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::display::type_name;
use super::error::{ErrorKind, Fault};
use super::machine::{Flow, Host, Machine};
use crate::value::{HandleKind, Object, Splice, Value, Word};

/// A function written in Rust. It gives `None`, leaving its arguments as they were, if it is not for values of those
/// types.
pub(crate) type Native<H> = Box<dyn Fn(&mut Machine<H>, &mut [Value]) -> Flow<Option<Value>>>;
/// Reads a property of the handle with that index.
pub(crate) type Getter<H> = Box<dyn Fn(&mut Machine<H>, usize) -> Flow>;
pub(crate) type Setter<H> = Box<dyn Fn(&mut Machine<H>, usize, Update) -> Result<(), Fault<<H as Host>::Exit>>>;

/// The name of the function that reads a property of something that is not a handle.
pub(crate) fn getter_name(property: &str) -> String {
    format!("get${property}")
}

/// What a property is to become.
pub(crate) enum Update<'a> {
    Whole(Value),
    /// Only for a property that has just been read and is a list, so that a long one need not be copied.
    Part(Splice<'a>),
}

impl Update<'_> {
    /// The new value, given the present one.
    pub fn applied_to(self, mut present: Value) -> Value {
        match (self, present.list_mut()) {
            (Self::Whole(value), _) => return value,
            (Self::Part(splice), Some(list)) if splice.places().end <= list.len() => splice.apply(list),
            _ => {}
        }
        present
    }
}

/// What one name after a dot means, for each kind of handle.
pub(crate) struct Property<H: Host> {
    pub(super) name: Word,
    getters: [Option<Getter<H>>; HandleKind::COUNT],
    setters: [Option<Setter<H>>; HandleKind::COUNT],
}

/// Every native function of one name and number of arguments, in the order that they are tried.
pub(super) struct Overloads<H: Host> {
    pub name: Word,
    natives: Vec<Native<H>>,
}

pub(crate) struct Bindings<H: Host> {
    pub(super) seats: Value,
    /// Comparing unlike types is an error, outside `try`.
    pub(super) is_strict: bool,
    /// The properties of `options` and `constants`, which never change and are compiled in.
    settings: FxHashMap<(usize, Word), Value>,
    properties: FxHashMap<Word, Rc<Property<H>>>,
    functions: FxHashMap<(&'static str, usize), Rc<Overloads<H>>>,
}

impl<H: Host> Bindings<H> {
    pub fn new(seats: Value, is_strict: bool) -> Self {
        let (settings, properties, functions) = Default::default();
        Self { seats, is_strict, settings, properties, functions }
    }

    pub fn add_function(
        &mut self,
        name: &str,
        arguments: usize,
        native: impl Fn(&mut Machine<H>, &mut [Value]) -> Flow<Option<Value>> + 'static,
    ) {
        self.add_boxed(name, arguments, Box::new(native));
    }

    pub fn add_boxed(&mut self, name: &str, arguments: usize, native: Native<H>) {
        let name = Word::new(name);
        let overloads =
            self.functions.entry((name.as_str(), arguments)).or_insert_with(|| Overloads::none(name).into());
        Rc::get_mut(overloads).expect("nothing is compiled yet").natives.push(native);
    }

    pub fn property_mut(&mut self, name: &str) -> &mut Property<H> {
        let name = Word::new(name);
        Rc::get_mut(self.properties.entry(name).or_insert_with(|| Property::none(name).into()))
            .expect("nothing is compiled yet")
    }

    pub fn add_setting(&mut self, holder: HandleKind, name: &str, value: &Value) {
        let value = value.unshared();
        self.settings.insert((holder as usize, Word::new(name)), value.clone());
        self.property_mut(name).read_by(holder, Box::new(move |_, _| Ok(value.clone())));
    }

    pub(super) fn setting(&self, holder: &Value, name: Word) -> Option<&Value> {
        self.settings.get(&(holder.as_handle()?.0 as usize, name))
    }

    pub(super) fn property(&self, name: Word) -> Rc<Property<H>> {
        self.properties.get(&name).cloned().unwrap_or_else(|| Property::none(name).into())
    }

    fn getter(&self, holder: HandleKind, name: Word) -> Option<&Getter<H>> {
        self.properties.get(&name)?.getters[holder as usize].as_ref()
    }

    pub(super) fn overloads(&self, name: Word, arguments: usize) -> Rc<Overloads<H>> {
        self.functions.get(&(name.as_str(), arguments)).cloned().unwrap_or_else(|| Overloads::none(name).into())
    }

    /// For a name that a script has worked out.
    pub(super) fn find_overloads<'a>(&'a self, name: &'a str, arguments: usize) -> Option<&'a Overloads<H>> {
        let functions: &FxHashMap<(&str, usize), _> = &self.functions;
        functions.get(&(name, arguments)).map(|overloads| &**overloads)
    }
}

impl<H: Host> Overloads<H> {
    fn none(name: Word) -> Self {
        Self { name, natives: Vec::new() }
    }

    /// What none of them takes goes to Rhai's own library.
    #[inline(always)]
    pub fn call(&self, machine: &mut Machine<H>, arguments: &mut [Value]) -> Flow {
        for native in &self.natives {
            if let Some(result) = native(machine, arguments)? {
                return Ok(result);
            }
        }
        machine.call_library(self.name.as_str(), arguments)
    }
}

impl<H: Host> Property<H> {
    fn none(name: Word) -> Self {
        Self { name, getters: Default::default(), setters: Default::default() }
    }

    pub fn read_by(&mut self, holder: HandleKind, getter: Getter<H>) {
        self.getters[holder as usize] = Some(getter);
    }

    pub fn take_getter(&mut self, holder: HandleKind) -> Option<Getter<H>> {
        self.getters[holder as usize].take()
    }

    pub fn written_by(&mut self, holder: HandleKind, setter: Setter<H>) {
        self.setters[holder as usize] = Some(setter);
    }

    #[inline(always)]
    pub(super) fn read(&self, machine: &mut Machine<H>, holder: &Value) -> Flow {
        if let Some((kind, index)) = holder.as_handle()
            && let Some(getter) = &self.getters[kind as usize]
        {
            return getter(machine, index);
        }
        self.read_other(machine, holder)
    }

    #[inline(never)]
    fn read_other(&self, machine: &mut Machine<H>, holder: &Value) -> Flow {
        if let Some(Object::Map(map)) = holder.object()
            && let Some(item) = map.get_word(self.name)
        {
            return Ok(item.clone());
        }
        self.read_standard(machine, holder)
    }

    #[inline(never)]
    fn read_standard(&self, machine: &mut Machine<H>, holder: &Value) -> Flow {
        match (self.name.as_str(), holder.as_list(), holder.as_function()) {
            _ if holder.as_map().is_some() => Err(machine.stop(ErrorKind::NoKey(self.name.into()).into())),
            ("len", Some(items), _) => Ok(items.len().into()),
            ("is_empty", Some(items), _) => Ok(items.is_empty().into()),
            ("chars" | "bits" | "name" | "is_anonymous", ..) => {
                let overloads = machine.code.bindings.overloads(self.name, 1);
                match overloads
                    .natives
                    .last()
                    .map(|standard| standard(machine, &mut [holder.clone()]))
                    .transpose()?
                    .flatten()
                {
                    Some(value) => Ok(value),
                    None => Err(self.missing(machine, holder)),
                }
            }
            _ if holder.as_handle().is_some() || holder.is_nothing() => Err(self.missing(machine, holder)),
            _ => self.read_by_function(machine, holder)?.ok_or_else(|| self.missing(machine, holder)),
        }
    }

    fn read_by_function(&self, machine: &mut Machine<H>, holder: &Value) -> Flow<Option<Value>> {
        let (name, mut arguments) = (getter_name(self.name.as_str()), [holder.clone()]);
        let code = machine.code;
        for native in code.bindings.find_overloads(&name, 1).iter().flat_map(|overloads| &overloads.natives) {
            if let Some(value) = native(machine, &mut arguments)? {
                return Ok(Some(value));
            }
        }
        machine.try_library(&name, &mut arguments)
    }

    fn missing(&self, machine: &mut Machine<H>, holder: &Value) -> super::machine::Unfinished {
        machine.stop(ErrorKind::NoProperty { name: self.name, holder: type_name(holder) }.into())
    }

    /// The setter for a handle, with the handle's index.
    #[inline(always)]
    pub(super) fn setter(&self, holder: &Value) -> Option<(&Setter<H>, usize)> {
        let (kind, index) = holder.as_handle()?;
        Some((self.setters[kind as usize].as_ref()?, index))
    }
}

impl<H: Host> Machine<'_, H> {
    /// Reads a handle's property whose name is worked out. `None` if it has no such property.
    pub fn read_property(&mut self, holder: &Value, name: Word) -> Option<Result<Value, super::Fault<H::Exit>>> {
        let (kind, index) = holder.as_handle()?;
        let getter = self.code.bindings.getter(kind, name)?;
        let value = getter(self, index);
        Some(self.outcome(value))
    }
}
