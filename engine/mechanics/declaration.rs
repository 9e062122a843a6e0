//! A host function or property is declared once. Its binding, its checks, its manual entry and what editors are told
//! all come from that.

use super::bind::Bindings;
use super::parameters::{ParameterType, Taken};
use crate::value::HandleKind;

/// The most that a call can do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Conduct {
    Reads,
    /// It changes, rolls or logs.
    Writes,
    Asks,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Function,
    /// Its one parameter is its holder.
    Property,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Parameter {
    pub name: &'static str,
    pub takes: ParameterType,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub name: &'static str,
    pub form: Form,
    pub parameters: Vec<Parameter>,
    pub result: ParameterType,
    pub conduct: Conduct,
    /// Empty if it shares the entry before it.
    pub about: String,
    /// The release that brought it. A game's own function may have the name of any but the first release's.
    pub since: u32,
    /// A game that calls it has secrets.
    pub keeps_secrets: bool,
    /// The kind of the items of its result.
    pub items: Option<HandleKind>,
    /// Its result is a list of some of the items of its first argument.
    pub selects: bool,
    /// What the manual calls its result, where the type says too little.
    result_name: Option<&'static str>,
    /// How the manual writes its closure.
    closure: &'static str,
    /// `None` if the language supplies it.
    binder: Option<fn(&str, &mut Bindings)>,
}

impl Parameter {
    pub(super) fn of<'v, T: Taken<'v>>(name: &'static str) -> Self {
        Self { name, takes: T::TYPE }
    }
}

impl Declaration {
    pub fn new(
        form: Form,
        name: &'static str,
        parameters: Vec<Parameter>,
        result: ParameterType,
        conduct: Conduct,
        about: &[&str],
    ) -> Self {
        Self {
            name: name.trim_start_matches("r#"),
            form,
            parameters,
            result,
            conduct,
            about: about.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" "),
            since: 1,
            keeps_secrets: false,
            items: None,
            selects: false,
            result_name: None,
            closure: "",
            binder: None,
        }
    }

    pub(super) fn bound_by(self, binder: fn(&str, &mut Bindings)) -> Self {
        Self { binder: Some(binder), ..self }
    }

    pub fn gives(self, result_name: &'static str) -> Self {
        Self { result_name: Some(result_name), ..self }
    }

    pub fn closure(self, closure: &'static str) -> Self {
        Self { closure, ..self }
    }

    pub fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }

    pub fn keeps_secrets(self, keeps_secrets: bool) -> Self {
        Self { keeps_secrets, ..self }
    }

    pub fn items(self, kind: HandleKind) -> Self {
        Self { items: Some(kind), ..self }
    }

    pub fn selects(self, selects: bool) -> Self {
        Self { selects, ..self }
    }

    pub(super) fn bind(&self, bindings: &mut Bindings) {
        if let Some(binder) = self.binder {
            binder(self.name, bindings);
        }
    }

    /// As the manual writes them.
    pub fn parameter_names(&self) -> Vec<&'static str> {
        let written = |parameter: &Parameter| {
            if parameter.takes == ParameterType::Function { self.closure } else { parameter.name }
        };
        self.parameters.iter().map(written).collect()
    }

    /// As the manual writes it: `draw(from, to) -> card`, or `seat.next -> seat`.
    pub fn signature(&self) -> String {
        let call = match self.form {
            Form::Function => format!("{}({})", self.name, self.parameter_names().join(", ")),
            Form::Property => format!("{}.{}", self.parameters[0].takes.noun(), self.name),
        };
        match (self.result_name, self.result) {
            (None, ParameterType::Nothing) => call,
            (name, result) => format!("{call} -> {}", name.unwrap_or(result.noun())),
        }
    }
}

/// Makes a list of [`Declaration`]s from Rust functions, each marked `#[script(function or property, conduct, ...)]`. A
/// `value_property` is one of something that is not a handle. Their names, parameters and doc comments are the script's
/// own, so a name may be repeated with other parameters.
macro_rules! declare {
    ($(
        $(#[doc = $about:literal])*
        #[script($form:ident, $conduct:ident $(, $setting:ident = $value:expr)*)]
        fn $name:ident($play:tt: &mut Play $(, $parameter:ident: $type:ty)* $(,)?) -> Fallible<$result:ty> $body:block
    )*) => {
        vec![$({
            use $crate::mechanics::declaration::{Conduct, Declaration, Form};
            use $crate::mechanics::parameters::Given;

            #[inline(always)]
            fn work($play: &mut Play $(, $parameter: $type)*) -> Fallible<$result> $body

            // A call that writes does all of its work or none, also when a script catches its error.
            #[inline(always)]
            fn body(play: &mut Play $(, $parameter: $type)*) -> Fallible<$result> {
                let checkpoint = if Conduct::$conduct == Conduct::Writes { play.checkpoint() } else { None };
                let result = work(play $(, $parameter)*);
                play.roll_back_on_error(checkpoint, &result);
                result
            }

            let parameters = vec![$($crate::mechanics::declaration::Parameter::of::<$type>(stringify!($parameter))),*];
            let (form, binder) = declare!(@$form $($parameter: $type),*);
            let result = <$result as Given>::TYPE;
            Declaration::new(form, stringify!($name), parameters, result, Conduct::$conduct, &[$($about),*])
                .bound_by(binder)$(.$setting($value))*
        }),*]
    };
    (@function $($parameter:ident: $type:ty),*) => {
        (Form::Function, |name: &str, bindings: &mut $crate::mechanics::bind::Bindings| {
            bindings.add_function(name, <[&str]>::len(&[$(stringify!($parameter)),*]), |play, arguments| {
                let [$($parameter),*] = &*arguments else { return Ok(None) };
                $(if !<$type as $crate::mechanics::parameters::Taken>::accepts($parameter) {
                    return Ok(None);
                })*
                $(let $parameter = <$type as $crate::mechanics::parameters::Taken>::take(play, $parameter);
                let $parameter = play.flow($parameter)?;)*
                let result = body(play $(, $parameter)*);
                Ok(Some(play.flow(result)?.into()))
            })
        })
    };
    (@value_property $parameter:ident: $type:ty) => {
        (Form::Property, |name: &str, bindings: &mut $crate::mechanics::bind::Bindings| {
            declare!(@function $parameter: $type).1(&$crate::language::getter_name(name), bindings)
        })
    };
    (@property $parameter:ident: $type:ty) => {
        (Form::Property, |name: &str, bindings: &mut $crate::mechanics::bind::Bindings| {
            use $crate::mechanics::parameters::HasProperties;
            let getter = |play: &mut Play, index| {
                let result = body(play, <$type as HasProperties>::at(index));
                Ok(play.flow(result)?.into())
            };
            bindings.property_mut(name).read_by(<$type>::KIND, Box::new(getter))
        })
    };
}
pub(super) use declare;
