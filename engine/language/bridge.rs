//! The long tail of Rhai's standard library, such as `sub_string` and `sqrt`. Its functions are called; its interpreter
//! is not.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range as Exclusive, RangeInclusive as Inclusive};
use std::sync::LazyLock;

use rhai::packages::{self, Package};
use rhai::{Caches, Dynamic, Engine, EvalAltResult, EvalContext, FnPtr, GlobalRuntimeState, ImmutableString};

use super::display::within_limit;
use super::error::ErrorKind;
use super::library::CHANGING;
use super::machine::{Flow, Host, Machine, fits};
use crate::value::{Function, Object, Range, Text, Value};

/// Fuel for a call, and for each unit of weight that goes in or comes out.
const A_CALL: usize = 120;
const AN_ITEM: usize = 8;

/// A value that Rhai's function only has to carry.
#[derive(Clone)]
struct Held(Value);

struct Library {
    engine: Engine,
    global: GlobalRuntimeState,
    caches: Caches,
}

thread_local! {
    static LIBRARY: RefCell<Library> = RefCell::new({
        let engine = engine();
        Library { global: engine.new_global_runtime_state(), caches: Caches::new(), engine }
    });
}

/// It holds nothing that reads a file or the clock.
fn engine() -> Engine {
    let mut standard = rhai::Module::new();
    packages::ArithmeticPackage::init(&mut standard);
    packages::BasicStringPackage::init(&mut standard);
    packages::BasicIteratorPackage::init(&mut standard);
    packages::BasicFnPackage::init(&mut standard);
    packages::LogicPackage::init(&mut standard);
    packages::BasicMathPackage::init(&mut standard);
    packages::BasicArrayPackage::init(&mut standard);
    packages::BasicMapPackage::init(&mut standard);
    packages::MoreStringPackage::init(&mut standard);
    // Left lazy, every look-up that misses the cache would hash the whole library.
    standard.register_lazy_functions();
    let mut engine = Engine::new_raw();
    engine.register_global_module(standard.into());
    engine
}

/// The names in the standard library, whoever carries them out.
#[derive(Default)]
pub(crate) struct StandardNames {
    /// How many arguments each function can take.
    pub functions: BTreeMap<String, BTreeSet<usize>>,
    pub properties: BTreeSet<String>,
}

pub(crate) fn standard_library() -> &'static StandardNames {
    static NAMES: LazyLock<StandardNames> = LazyLock::new(|| {
        let mut names = StandardNames::default();
        let listed = LIBRARY.with_borrow(|library| {
            library.engine.collect_fn_metadata(
                None,
                |own| Some((own.metadata.name.to_string(), own.metadata.num_params)),
                true,
            )
        });
        let syntactic =
            [("Fn", 1), ("type_of", 1), ("is_shared", 1), ("is_def_var", 1), ("is_def_fn", 2), ("is_def_fn", 3)];
        for (name, count) in listed.into_iter().chain(syntactic.map(|(name, count)| (name.to_owned(), count))) {
            match name.strip_prefix("get$") {
                Some(property) => drop(names.properties.insert(property.to_owned())),
                None if rhai::is_valid_identifier(&name) => _ = names.functions.entry(name).or_default().insert(count),
                None => {}
            }
        }
        names
    });
    &NAMES
}

/// A list's own lists and maps are only carried.
pub(super) fn to_rhai(value: &Value) -> Dynamic {
    match value.as_list() {
        Some(items) => Dynamic::from_array(items.iter().map(single_to_rhai).collect()),
        None => single_to_rhai(value),
    }
}

/// Everything within it is converted too.
pub(super) fn to_rhai_whole(value: &Value) -> Dynamic {
    match (value.as_list(), value.as_map(), value.as_function()) {
        (Some(items), ..) => Dynamic::from_array(items.iter().map(to_rhai_whole).collect()),
        (_, Some(map), _) => Dynamic::from_map(
            map.sorted().into_iter().map(|(key, item)| (key.as_str().into(), to_rhai_whole(item))).collect(),
        ),
        (.., Some(Function::Named(name))) => FnPtr::new(name.as_str()).map_or(Dynamic::UNIT, Dynamic::from),
        _ if value.as_handle().is_some() => super::display::type_name(value).into(),
        _ => single_to_rhai(value),
    }
}

fn single_to_rhai(value: &Value) -> Dynamic {
    match (value, value.object()) {
        (Value::Nothing, _) => Dynamic::UNIT,
        (Value::False | Value::True, _) => (*value == Value::True).into(),
        (Value::Number(number), _) => (*number).into(),
        (Value::Fraction(bits), _) => f64::from_bits(*bits).into(),
        (Value::Letter(_), _) => value.as_letter().unwrap_or_default().into(),
        (_, Some(Object::Range(range))) if range.is_inclusive => (range.start..=range.end).into(),
        (_, Some(Object::Range(range))) => (range.start..range.end).into(),
        (_, Some(Object::Bytes(bytes))) => Dynamic::from_blob(bytes.clone()),
        _ => {
            value.as_str().map_or_else(|| Dynamic::from(Held(value.clone())), |text| ImmutableString::from(text).into())
        }
    }
}

pub(super) fn from_rhai(value: Dynamic) -> Value {
    if let Ok(number) = value.as_int() {
        number.into()
    } else if let Ok(flag) = value.as_bool() {
        flag.into()
    } else if let Ok(fraction) = value.as_float() {
        fraction.into()
    } else if let Ok(letter) = value.as_char() {
        letter.into()
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        text.as_str().into()
    } else if let Some(held) = value.read_lock::<Held>() {
        held.0.clone()
    } else if let Some(range) = value.read_lock::<Exclusive<i64>>() {
        Object::Range(Range { start: range.start, end: range.end, is_inclusive: false }).into()
    } else if let Some(range) = value.read_lock::<Inclusive<i64>>() {
        Object::Range(Range { start: *range.start(), end: *range.end(), is_inclusive: true }).into()
    } else if value.is_array() {
        value.into_array().unwrap_or_default().into_iter().map(from_rhai).collect()
    } else {
        value.into_blob().map_or(Value::Nothing, |bytes| Object::Bytes(bytes).into())
    }
}

/// `None` if Rhai has no such function. A few of its functions panic on absurd arguments, which fails only the script.
fn call(name: &str, arguments: &mut [Dynamic]) -> Result<Option<Dynamic>, ErrorKind> {
    let result = LIBRARY.with_borrow_mut(|Library { engine, global, caches }| {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let mut borrowed: Vec<&mut Dynamic> = arguments.iter_mut().collect();
            EvalContext::new(engine, global, caches, &mut rhai::Scope::new(), None).call_native_fn_raw(
                name,
                true,
                &mut borrowed,
            )
        }))
    });
    let error = match result {
        Ok(Ok(value)) => return Ok(Some(value)),
        Ok(Err(error)) => error,
        Err(_) => {
            return Err(ErrorKind::Refused("this script broke the interpreter: look for an absurd number".into()));
        }
    };
    match error.unwrap_inner() {
        EvalAltResult::ErrorFunctionNotFound(signature, _) if signature.starts_with(name) => Ok(None),
        EvalAltResult::ErrorDotExpr(..) => Ok(None),
        EvalAltResult::ErrorFunctionNotFound(complaint, _) if complaint.ends_with("cannot be sorted") => {
            Err(ErrorKind::Refused("these have no order of their own: use `sorted_by`".into()))
        }
        inner => {
            let name = format!("{inner:?}").split('(').next().unwrap_or_default().to_owned();
            Err(ErrorKind::Library { name, message: inner.to_string() })
        }
    }
}

impl<H: Host> Machine<'_, H> {
    /// `None` if the library has no such function for these values.
    pub(super) fn library_result(&mut self, name: &str, arguments: &mut [Value]) -> Result<Option<Value>, ErrorKind> {
        self.meter.pay(A_CALL + AN_ITEM * arguments.iter().map(shallow_weight).sum::<usize>())?;
        let mut converted: Vec<Dynamic> = arguments.iter().map(to_rhai).collect();
        let Some(result) = call(name, &mut converted)? else { return Ok(None) };
        if (CHANGING.contains(&name) || name == "+=") && !arguments.is_empty() {
            arguments[0] = checked(from_rhai(converted.swap_remove(0)))?;
        }
        let result = checked(from_rhai(result))?;
        self.meter.pay(AN_ITEM * shallow_weight(&result))?;
        Ok(Some(result))
    }

    pub(super) fn try_library(&mut self, name: &str, arguments: &mut [Value]) -> Flow<Option<Value>> {
        let result = self.library_result(name, arguments);
        self.flow(result)
    }

    #[inline(never)]
    pub(super) fn call_library(&mut self, name: &str, arguments: &mut [Value]) -> Flow {
        self.try_library(name, arguments)?.ok_or_else(|| self.stop(ErrorKind::no_function(name, &*arguments).into()))
    }
}

/// The weight of what is converted, and not only carried.
fn shallow_weight(value: &Value) -> usize {
    let single =
        |value: &Value| if value.as_list().is_some() || value.as_map().is_some() { 1 } else { 1 + value.weight() };
    value.one_or_many().iter().map(single).sum()
}

fn checked(value: Value) -> Result<Value, ErrorKind> {
    fits(&value)?;
    Text::from_value(value).map_or_else(Ok, |text| Ok(within_limit(text)?.into()))
}
