//! Functions about types and functions.

use super::{define, give, number};
use crate::language::bindings::Bindings;
use crate::language::display::{function_name, type_name};
use crate::language::error::ErrorKind;
use crate::language::machine::Host;
use crate::language::parse::is_reserved;
use crate::value::{Function, Object, Value};

pub(super) fn add<H: Host>(bindings: &mut Bindings<H>) {
    define(bindings, "type_of", 1, |_, arguments| give::<H>(type_name(&arguments[0])));
    // Closures capture copies.
    define(bindings, "is_shared", 1, |_, _| give::<H>(false));
    define(bindings, "Fn", 1, |_, arguments| match arguments[0].as_text() {
        Some(name) if is_reserved(name.as_str()) => Err(format!("`{name}` cannot be the name of a function").into()),
        Some(name) => give::<H>(Object::Function(Function::Named(name))),
        None => Err(ErrorKind::mismatch("string", &arguments[0]).into()),
    });
    define(bindings, "name", 1, |_, arguments| {
        Ok(arguments[0].as_function().map(|function| function_name(function).into()))
    });
    define(bindings, "is_anonymous", 1, |_, arguments| {
        Ok(arguments[0].as_function().map(|function| matches!(function, Function::Closure { .. }).into()))
    });
    for count in [2, 3] {
        define(bindings, "is_def_fn", count, |machine, arguments| {
            let (this_type, [name, parameters]) = arguments.split_last_chunk().expect("it takes two or three");
            let (Some(name), Some(parameters)) = (name.as_str(), number(parameters)) else { return Ok(None) };
            let this_type = this_type.first().and_then(Value::as_str);
            let mut namesakes = machine.loose.as_deref().unwrap_or(machine.code).names.named(name).iter();
            give::<H>(
                namesakes.any(|own| {
                    own.parameters as i64 == parameters && own.this_type.map(|own| own.as_str()) == this_type
                }),
            )
        });
    }
}
