//! A definition's scripts, compiled. Rhai's values belong to one thread, so each thread has its own.

use std::any::TypeId;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, Engine, EvalAltResult, Module, Position};

use super::convert::{ToScript, to_value};
use super::host::{Call, Host, Outcome, Pilot};
use super::link::{LARGEST_SCRIPT, Program, word_at};
use super::{api, check, properties, sandbox};
use crate::definition::{Definition, Problem, Sources, Span, Value, Zone};
use crate::state::World;

pub(crate) struct Runtime {
    pub(super) host: Rc<Host>,
    engine: Engine,
    pub(super) program: Program,
    /// Each host function's name, and how the reference writes it.
    pub(super) signatures: Vec<(String, &'static str)>,
}

/// Rhai from outside the game's own files: a test's expression, or what `run` is given.
#[derive(Debug, Clone)]
pub(crate) struct Script {
    pub text: String,
    pub sources: Arc<Sources>,
    /// The TOML string that holds it, or the whole of a file.
    pub span: Span,
    pub variables: Vec<(String, Value)>,
}

impl Script {
    pub(super) fn locate(&self, problem: Problem, line: usize, position: Position) -> Problem {
        let word = word_at(&self.text, line, position.position().unwrap_or(1) - 1);
        let is_verbatim = self.sources.text(self.span) == self.text;
        let start = self.span.start;
        self.sources.locate(
            problem,
            if is_verbatim {
                Span::new(self.span.file, start + word.start..start + word.end)
            } else {
                self.sources.within_string(self.span, word)
            },
        )
    }
}

impl Runtime {
    /// With `problems`, it also checks the scripts.
    pub fn new(game: &Arc<Definition>, problems: Option<&mut Vec<Problem>>) -> Self {
        sandbox::with_stack(|| {
            let host = Rc::new(Host::new(game));
            let mut found = Vec::new();
            let mut api = api::built_in();
            properties::declare(&mut api, game, &mut found);
            let mut module = Module::new();
            api.register(&mut module, &host);
            iterate_zones(&mut module, &host);
            let mut engine = sandbox::engine(&host);
            engine.register_global_module(module.into());
            let mut program = Program::link(&mut engine, game, problems.is_some(), &mut found);
            if let Some(problems) = problems {
                problems.extend(found.into_iter().chain(check::check(&engine, game, &program, &api.entries)));
            }
            program.trees.clear();
            let _ = host.direct.set(std::mem::take(&mut program.direct));
            let signatures = api
                .entries
                .into_iter()
                .filter(|entry| !entry.signature.is_empty())
                .map(|entry| (entry.name, entry.signature))
                .collect();
            Self { host, engine, program, signatures }
        })
    }

    pub fn is_for(&self, game: &Arc<Definition>) -> bool {
        Arc::ptr_eq(&self.host.game, game)
    }

    /// The names of the scripts' functions that take this many parameters.
    pub fn functions(&self, parameters: usize) -> impl Iterator<Item = &str> {
        self.program.functions.keys().filter(move |(_, count)| *count == parameters).map(|(name, _)| name.as_str())
    }

    /// Every function, property and global.
    pub fn names(&self) -> Vec<String> {
        let functions = self.engine.collect_fn_metadata(
            None,
            |info| Some(info.metadata.name.trim_start_matches("get$").to_owned()),
            true,
        );
        let is_plain = |name: &String| rhai::is_valid_identifier(name) && !name.starts_with(super::host::SNIPPET);
        functions.into_iter().filter(is_plain).chain(sandbox::GLOBALS.map(String::from)).collect()
    }

    /// Lends the world to the scripts for the length of `work`.
    pub fn enter<T>(
        &self,
        world: &mut World,
        pilot: Option<Rc<std::cell::RefCell<dyn Pilot>>>,
        work: impl FnOnce(Call) -> T,
    ) -> T {
        let call = Call { host: &self.host, engine: &self.engine };
        world.derived.clear();
        std::mem::swap(world, &mut call.world());
        self.host.pilot.replace(pilot);
        self.host.printed.borrow_mut().clear();
        self.host.meter.enter();
        let result = sandbox::with_stack(|| work(call));
        self.host.pilot.take();
        std::mem::swap(world, &mut call.world());
        result
    }

    /// What scripts have printed since the runtime was last entered.
    pub fn take_printed(&self) -> Vec<String> {
        self.host.printed.take()
    }

    /// Runs a loose script. Gives its result, and the variables that it leaves.
    pub fn run(&self, call: Call, script: &Script) -> Outcome<(Dynamic, Vec<(String, Value)>)> {
        let mut scope = sandbox::global_scope();
        let seats = self.host.game.seats().map(|seat| (format!("seat{}", seat.0), seat.into()));
        for (name, value) in seats.chain(script.variables.iter().cloned()) {
            scope.push_dynamic(name, value.to_script());
        }
        let own = scope.len() - script.variables.len();
        if script.text.len() > LARGEST_SCRIPT {
            return Err(format!("a script may have at most {} KB", LARGEST_SCRIPT >> 10).into());
        }
        let source = "\n".repeat(self.program.lines) + script.text.as_str();
        let tree = self.engine.compile_with_scope(&scope, source).map_err(|error| {
            let (message, hint) = super::errors::explain_syntax(error.err_type());
            super::Fault::Error(
                EvalAltResult::ErrorRuntime(format!("{message}; {hint}").into(), error.position()).into(),
            )
        })?;
        if let Some(trap) = super::traps::find(&self.host.game, &tree).into_iter().next() {
            return Err(super::Fault::Error(
                EvalAltResult::ErrorRuntime(format!("{}; {}", trap.message, trap.hint).into(), trap.position).into(),
            ));
        }
        self.host.loose_functions.replace(Some(tree.shared_lib().clone()));
        let result = call.take(super::host::without_panic(|| self.engine.eval_ast_with_scope(&mut scope, &tree)));
        self.host.loose_functions.take();
        let mut variables: Vec<(String, Value)> = Vec::new();
        for (name, _, value) in scope.iter().skip(own) {
            variables.retain(|(other, _)| other != name);
            variables.extend(to_value(&value).ok().map(|value| (name.to_owned(), value)));
        }
        Ok((result?, variables))
    }
}

fn iterate_zones(module: &mut Module, host: &Rc<Host>) {
    let host = host.clone();
    module.set_iter_result(TypeId::of::<Zone>(), move |zone| {
        let state = &host.world.borrow().state;
        let cards = state.cards_in(zone.cast()).iter().map(|card| match host.bot_seat.get() {
            Some(seat) if !state.card_audience(&host.game, *card).has(seat) => {
                Err("a bot may not read what its seat cannot see".into())
            }
            _ => Ok(card.to_script()),
        });
        Box::new(cards.collect::<Vec<_>>().into_iter())
    });
}
