//! The one typed table of host functions. Registration, the static check and the reference page all come from it.

use std::any::TypeId;
use std::fmt::Write;
use std::rc::Rc;

use rhai::{Dynamic, FuncRegistration, Module, RhaiFunc};

use super::convert::{Param, ToScript};
use super::host::{Call, Host, Outcome};

type Raw = Rc<dyn Fn(Call, &mut [&mut Dynamic]) -> Outcome<Dynamic>>;

pub(super) trait HostFn<Params> {
    fn types() -> Vec<TypeId>;
    fn erase(self) -> Raw;
}

macro_rules! host_fn {
    ($($param:ident $place:tt),*) => {
        impl<F, R, $($param: Param),*> HostFn<(R, $($param,)*)> for F
        where
            F: Fn(Call, $($param),*) -> Outcome<R> + 'static,
            R: ToScript,
        {
            fn types() -> Vec<TypeId> {
                vec![$($param::accepts()),*]
            }

            fn erase(self) -> Raw {
                Rc::new(move |call, _arguments| Ok(self(call, $($param::take(_arguments[$place])?),*)?.to_script()))
            }
        }
    };
}

host_fn!();
host_fn!(A 0);
host_fn!(A 0, B 1);
host_fn!(A 0, B 1, C 2);
host_fn!(A 0, B 1, C 2, D 3);
host_fn!(A 0, B 1, C 2, D 3, E 4);

pub(super) struct Entry {
    /// As Rhai knows it: a property's reader is `get$name`.
    pub name: String,
    /// As the reference shows it; empty for what a game declares.
    pub signature: &'static str,
    pub types: Vec<TypeId>,
    section: &'static str,
    pub about: &'static str,
    function: Raw,
}

#[derive(Default)]
pub(super) struct Api {
    pub entries: Vec<Entry>,
    section: &'static str,
}

impl Api {
    pub fn section(&mut self, title: &'static str) {
        self.section = title;
    }

    /// Adds a function, `name(a, b) -> result`, or a property, `seat.name -> result`. An empty `about` continues the entry above.
    pub fn add<P, F: HostFn<P>>(&mut self, signature: &'static str, about: &'static str, function: F) {
        let head = signature.split(['(', ' ']).next().unwrap_or(signature);
        let name = head.split_once('.').map_or_else(|| head.to_owned(), |(_, property)| format!("get${property}"));
        self.entries.push(Entry {
            name,
            signature,
            types: F::types(),
            section: self.section,
            about,
            function: function.erase(),
        });
    }

    /// Adds what the reference does not list: operators, and whatever a game declares.
    pub fn unlisted<P, F: HostFn<P>>(&mut self, name: impl Into<String>, function: F) {
        self.raw(name, F::types(), function.erase());
    }

    pub fn raw(&mut self, name: impl Into<String>, types: Vec<TypeId>, function: Raw) {
        self.entries.push(Entry { name: name.into(), signature: "", types, section: "", about: "", function });
    }

    /// Registers a function again for one exact type of first argument.
    pub fn also_for(&mut self, name: &str, first: TypeId) {
        let entry = self.entries.iter().find(|entry| entry.name == name).expect("it has been added");
        self.raw(name, [&[first], &entry.types[1..]].concat(), entry.function.clone());
    }

    pub fn register(&self, module: &mut Module, host: &Rc<Host>) {
        for entry in &self.entries {
            let (host, function) = (host.clone(), entry.function.clone());
            let func = Rc::new(move |context: Option<rhai::NativeCallContext>, arguments: &mut [&mut Dynamic]| {
                let context = context.expect("registered with a context");
                host.script_depth.set(context.call_level());
                host.give(function(Call { host: &host, engine: context.engine() }, arguments))
            });
            // Handles never change, so all are pure. Rhai writes a method's receiver back, and spares a property's a copy.
            let function = match entry.name.contains('$') {
                true => RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true },
                false => RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true },
            };
            FuncRegistration::new(&entry.name).in_global_namespace().set_into_module_raw(
                module,
                &entry.types,
                function,
            );
        }
    }
}

/// The script API as Markdown tables.
pub(crate) fn reference() -> String {
    let api = super::api::built_in();
    let listed: Vec<&Entry> = api.entries.iter().filter(|entry| !entry.signature.is_empty()).collect();
    let mut page = String::new();
    for section in listed.chunk_by(|a, b| a.section == b.section) {
        let _ = write!(page, "\n## {}\n\n| | |\n|---|---|\n", section[0].section);
        for group in section.chunk_by(|_, next| next.about.is_empty()) {
            let signatures: Vec<_> = group.iter().map(|entry| format!("`{}`", entry.signature)).collect();
            let _ = writeln!(
                page,
                "| {} | {} |",
                signatures.join("<br>").replace('|', "\\|"),
                group[0].about.replace('|', "\\|")
            );
        }
    }
    page
}
