//! A Rhai engine that can reach nothing outside the game, and that stops a script which runs too long.

use std::any::TypeId;
use std::rc::Rc;

use rhai::packages::{self, Package};
use rhai::{Dynamic, Engine, EvalAltResult, ImmutableString, OptimizationLevel, Position, Scope};

use super::convert::{ConstantsHandle, GameHandle, OptionsHandle, ToScript, kind_of};
use super::effects::EventHandle;
use super::host::Host;
use super::risk::Chance;
use crate::definition::{Card, Cell, Piece, Seat, Zone, whole_number};

pub(super) const LONGEST_STRING: usize = 100_000;
pub(super) const LONGEST_LIST: usize = 100_000;
/// In bytes, since the copies are made within one operation.
const LARGEST_PADDING: i64 = 32 << 20;
const MOST_PRINTED: usize = 100_000;
pub(super) const GLOBALS: [&str; 4] = ["game", "options", "constants", "seats"];

/// Runs `work` with room for the deepest calls that the limits allow.
pub(super) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_NEEDED, 4 * STACK_NEEDED, work)
}

const STACK_NEEDED: usize = 32 << 20;
/// A thread with this much never has to grow its stack, which is slow.
pub(crate) const THREAD_STACK: usize = 8 * STACK_NEEDED;

/// Declares the globals, so that any other unknown variable fails to compile.
pub(super) fn global_scope() -> Scope<'static> {
    let mut scope = Scope::new();
    for name in GLOBALS {
        scope.push(name, ());
    }
    scope
}

pub(super) fn engine(host: &Rc<Host>) -> Engine {
    let mut engine = Engine::new_raw();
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
    engine.register_global_module(standard.into());
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_strict_variables(true)
        .set_fast_operators(!host.game.is_strict)
        .set_fail_on_invalid_map_property(true)
        .set_max_call_levels(128)
        .set_max_expr_depths(128, 128)
        .set_max_variables(1_000)
        .set_max_modules(0)
        .set_max_string_size(LONGEST_STRING)
        .set_max_array_size(LONGEST_LIST)
        .set_max_map_size(LONGEST_LIST);
    for symbol in ["eval", "import", "export", "curry"] {
        engine.disable_symbol(symbol);
    }
    engine
        .register_type_with_name::<Seat>("seat")
        .register_type_with_name::<Card>("card")
        .register_type_with_name::<Piece>("piece")
        .register_type_with_name::<Cell>("cell")
        .register_type_with_name::<Zone>("zone")
        .register_type_with_name::<EventHandle>("event")
        .register_type_with_name::<Chance>("chance")
        .register_type_with_name::<GameHandle>("game")
        .register_type_with_name::<OptionsHandle>("options")
        .register_type_with_name::<ConstantsHandle>("constants");
    meter(&mut engine, host);
    resolve_variables(&mut engine, host);
    bound_growth(&mut engine);
    if host.game.is_strict {
        refuse_unlike_comparisons(&mut engine);
    }
    engine
}

fn meter(engine: &mut Engine, host: &Rc<Host>) {
    // Rhai's own count misses whatever runs inside a callback.
    let metered = host.clone();
    engine.on_progress(move |_| {
        (metered.meter.spend(1) && (metered.exit.borrow().is_some() || metered.meter.look())).then_some(Dynamic::UNIT)
    });
    let print = |host: Rc<Host>| {
        move |text: &str| {
            let line = host.world.borrow().state.render(&host.game, text, crate::state::Viewer::Referee);
            let mut printed = host.printed.borrow_mut();
            if printed.len() < MOST_PRINTED {
                printed.push(line);
            }
        }
    };
    let debug = print(host.clone());
    engine.on_print(print(host.clone())).on_debug(move |text, _, _| debug(text));
}

#[expect(deprecated, reason = "Rhai marks `on_var` as volatile, and its version is pinned")]
fn resolve_variables(engine: &mut Engine, host: &Rc<Host>) {
    let host = host.clone();
    engine.on_var(move |name, depth, mut context| {
        if let Some(objection) = host.meter.objection() {
            return Err(objection.into());
        }
        // Most are plain locals. A global has no place in a function, and elsewhere a place that holds `()`.
        let local =
            depth.checked_sub(1).and_then(|depth| context.scope().iter_raw().nth(depth)).map(|(.., value)| value);
        if local.is_some_and(|value| !value.is_shared() && !value.is_unit()) {
            return Ok(None);
        }
        match name {
            "game" => return Ok(Some(GameHandle.to_script())),
            "options" => return Ok(Some(OptionsHandle.to_script())),
            "constants" => return Ok(Some(ConstantsHandle.to_script())),
            "seats" => return Ok(Some(host.game.seats().collect::<Vec<_>>().to_script())),
            _ => {}
        }
        // A closure would share what it captures, which allows data races and cycles that are never freed. It gets a copy.
        let Some(copy) = context
            .scope()
            .get(name)
            .filter(|value| value.is_shared() && !value.is_locked())
            .map(Dynamic::flatten_clone)
        else {
            return Ok(None);
        };
        match context.scope_mut().get_mut(name) {
            Some(value) => *value = copy,
            None => return Ok(Some(copy)),
        }
        Ok(None)
    });
}

/// Rhai takes `1 == "1"` and `() < 1` to be false. Anything may still be tested for being `()`.
fn refuse_unlike_comparisons(engine: &mut Engine) {
    let types = [
        TypeId::of::<i64>(),
        TypeId::of::<ImmutableString>(),
        TypeId::of::<bool>(),
        TypeId::of::<rhai::Array>(),
        TypeId::of::<()>(),
    ];
    for (left, right) in types
        .iter()
        .flat_map(|left| types.iter().map(move |right| (*left, *right)))
        .filter(|(left, right)| left != right)
    {
        let has_nothing = [left, right].contains(&TypeId::of::<()>());
        for operator in ["==", "!=", "<", "<=", ">", ">="].into_iter().skip(if has_nothing { 2 } else { 0 }) {
            engine.register_raw_fn(operator, [left, right], move |_, values| {
                // A chart's result may be a number or a word, and is tested for either.
                let is_word = |value: &&mut Dynamic| {
                    value.read_lock::<ImmutableString>().is_some_and(|text| whole_number(&text).is_none())
                };
                match ["==", "!="].contains(&operator)
                    && values.iter().any(is_word)
                    && values.iter().any(|value| value.is_int())
                {
                    true => Ok(operator == "!="),
                    false => {
                        Err(format!("{} cannot be compared with {}", kind_of(values[0]), kind_of(values[1])).into())
                    }
                }
            });
        }
    }
}

/// Replaces the built-ins that can loop or allocate without bound inside one call.
fn bound_growth(engine: &mut Engine) {
    type Checked = Result<(), Box<EvalAltResult>>;
    let too_large =
        |what: &str| -> Checked { Err(EvalAltResult::ErrorDataTooLarge(what.into(), Position::NONE).into()) };
    engine.register_fn("pad", move |text: &mut ImmutableString, length: i64, filler: ImmutableString| -> Checked {
        if length > LONGEST_STRING as i64 {
            return too_large("Length of string");
        }
        let missing = (length.max(0) as usize).saturating_sub(text.chars().count());
        text.make_mut().extend(filler.chars().cycle().take(missing));
        Ok(())
    });
    let replace = move |text: &mut ImmutableString, old: ImmutableString, new: ImmutableString| -> Checked {
        if text.matches(old.as_str()).count() * new.len() > LONGEST_STRING {
            return too_large("Length of string");
        }
        *text = text.replace(old.as_str(), &new).into();
        Ok(())
    };
    engine.register_fn("replace", replace);
    engine.register_fn("replace", move |text: &mut ImmutableString, old: char, new: ImmutableString| {
        replace(text, old.to_string().into(), new)
    });
    engine.register_fn("pad", move |list: &mut rhai::Array, length: i64, item: Dynamic| -> Checked {
        let before = super::memory::held();
        let (item, _copy) = (item.clone(), item);
        let each = (super::memory::held() - before).max(0) as i64;
        if length > LONGEST_LIST as i64 || length.saturating_mul(each) > LARGEST_PADDING {
            return too_large("Size of array");
        }
        list.resize(list.len().max(length.max(0) as usize), item);
        Ok(())
    });
}
