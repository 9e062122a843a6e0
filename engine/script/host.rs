//! What host functions share, and the calls from Rust into Rhai.

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Caches, Dynamic, Engine, EvalAltResult, EvalContext, FnPtr, GlobalRuntimeState, Position};
use smallvec::SmallVec;

use super::ask::Question;
use super::convert::{ToScript, to_value};
use super::effects::EventState;
use super::meter::Meter;
use super::risk::RiskCache;
use crate::definition::{Code, Definition, Seat, Value};
use crate::dice::{Dice, DiceError};
use crate::state::{Access, Interrupt, State, World};

/// Calls within calls, through any number of events and closures. Each event in a chain of triggers takes about four.
const DEEPEST: usize = 2_000;
pub(super) const ONLY_IN_RUN: &str = "only a script given to `turnwright run` can have bots play on";

/// A way out of a script that is not an error, and that no script can catch.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Exit {
    Waiting,
    Misfit(String),
    Stop(Scope),
    GameOver,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// The function that the flow called.
    Step,
    Turn,
    Phase(usize),
}

#[derive(Debug)]
pub(crate) enum Fault {
    Exit(Exit),
    Error(Box<EvalAltResult>),
}

pub(crate) type Outcome<T> = Result<T, Fault>;

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::Error(EvalAltResult::ErrorRuntime(message.into(), Position::NONE).into())
    }
}

impl From<&str> for Fault {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl From<DiceError> for Fault {
    fn from(error: DiceError) -> Self {
        error.message.into()
    }
}

impl From<Interrupt> for Fault {
    fn from(interrupt: Interrupt) -> Self {
        match interrupt {
            Interrupt::Waiting => Self::Exit(Exit::Waiting),
            Interrupt::Misfit(reason) => Self::Exit(Exit::Misfit(reason)),
            Interrupt::Error(message) => message.into(),
        }
    }
}

impl Fault {
    /// Adds a line to an error's chain of calls.
    pub fn during(self, what: impl FnOnce() -> String) -> Self {
        match self {
            Self::Error(error) => Self::Error(EvalAltResult::ErrorInModule(what(), error, Position::NONE).into()),
            exit => exit,
        }
    }
}

/// Answers questions as they are asked, so that a game among bots runs straight through.
pub(crate) trait Pilot {
    /// The place of its choice among the legal ones, or `None` to leave the question waiting.
    fn pick(&mut self, call: Call, question: &Question) -> Outcome<Option<usize>>;

    /// Hears that sealed parts are about to run.
    fn before_sealed(&mut self, _call: Call) {}

    /// In a live open step, which of so many comes next: a seat by its place, or after those, a timer that is running.
    fn arrival(&mut self, _among: usize) -> usize {
        0
    }

    /// Has bots play on from the position that a loose script has set up.
    fn play_on(&mut self, _call: Call, _bots: &[String], _until: Option<&str>) -> Outcome<Dynamic> {
        Err(ONLY_IN_RUN.into())
    }
}

pub(crate) struct Host {
    pub game: Arc<Definition>,
    pub world: RefCell<World>,
    /// Stays set while an exit unwinds through Rhai, which swallows errors in places.
    pub exit: RefCell<Option<Exit>>,
    pub meter: Meter,
    pub pilot: RefCell<Option<Rc<RefCell<dyn Pilot>>>>,
    /// While a bot's script runs, the seat whose knowledge limits it.
    pub bot_seat: Cell<Option<Seat>>,
    /// While a modifier is worked out, derived values take in only the layers before its own.
    pub layer_limit: Cell<usize>,
    /// While a cancellation is worked out, no card counts as cancelled.
    pub cancelling: Cell<bool>,
    pub events: RefCell<Vec<EventState>>,
    pub printed: RefCell<Vec<String>>,
    pub parsed_dice: RefCell<indexmap::IndexMap<String, Rc<Dice>>>,
    pub risks: RiskCache,
    /// The functions and closures of the loose script that is running.
    pub loose_functions: RefCell<Option<Rc<rhai::Module>>>,
    pub snippet_names: Vec<String>,
    /// The snippets that only name a function, which is called without them.
    pub direct: OnceCell<Vec<Option<(String, usize)>>>,
    /// Rhai's function look-ups, kept between calls; one for each level of re-entry.
    #[expect(clippy::vec_box, reason = "one is moved out and back at every call")]
    idle_contexts: RefCell<Vec<Box<(GlobalRuntimeState, Caches)>>>,
    depth: Cell<usize>,
    /// How deep the running script was when it last called a host function.
    pub script_depth: Cell<usize>,
}

impl Host {
    pub fn new(game: &Arc<Definition>) -> Self {
        Self {
            game: game.clone(),
            world: RefCell::new(World::new(game.clone(), State::default())),
            exit: RefCell::default(),
            meter: Meter::default(),
            pilot: RefCell::default(),
            bot_seat: Cell::default(),
            layer_limit: Cell::new(usize::MAX),
            cancelling: Cell::default(),
            events: RefCell::default(),
            printed: RefCell::default(),
            parsed_dice: RefCell::default(),
            risks: RiskCache::default(),
            loose_functions: RefCell::default(),
            snippet_names: (0..game.snippets.len()).map(|index| format!("{SNIPPET}{index}")).collect(),
            direct: OnceCell::new(),
            idle_contexts: RefCell::default(),
            depth: Cell::new(0),
            script_depth: Cell::new(0),
        }
    }

    /// Turns a host function's result into Rhai's.
    pub fn give<T>(&self, outcome: Outcome<T>) -> Result<T, Box<EvalAltResult>> {
        outcome.map_err(|fault| match fault {
            Fault::Error(error) => error,
            Fault::Exit(exit) => {
                self.exit.replace(Some(exit));
                self.meter.look_at_once();
                EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
            }
        })
    }
}

/// A few of Rhai's own functions panic on absurd arguments, which should fail only the script.
pub(super) fn without_panic(
    script: impl FnOnce() -> Result<Dynamic, Box<EvalAltResult>>,
) -> Result<Dynamic, Box<EvalAltResult>> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(script))
        .unwrap_or_else(|_| Err("this script broke the interpreter: look for an absurd number".into()))
}

/// Starts the name of the function that each snippet becomes.
pub(super) const SNIPPET: &str = "toml_snippet_";

/// The means to read the game and to run its scripts. No borrow of the world may be held across a call into a script.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub host: &'a Host,
    pub engine: &'a Engine,
}

impl<'a> Call<'a> {
    pub fn game(self) -> &'a Definition {
        &self.host.game
    }

    pub fn world(self) -> RefMut<'a, World> {
        self.host.world.borrow_mut()
    }

    pub fn state(self) -> Ref<'a, State> {
        Ref::map(self.host.world.borrow(), |world| &world.state)
    }

    pub fn refuel(self) {
        self.host.meter.refuel();
    }

    /// Charges for the comparisons that a host function is about to make, which Rhai does not count.
    pub fn charge(self, comparisons: usize) -> Outcome<()> {
        const AN_OPERATION: usize = 64;
        if self.host.meter.spend((comparisons / AN_OPERATION) as i64) {
            self.host.meter.look();
        }
        self.host.meter.objection().map_or(Ok(()), |objection| Err(objection.into()))
    }

    pub fn function(self, name: &str, arguments: impl IntoIterator<Item = Dynamic>) -> Outcome<Dynamic> {
        let mut arguments: SmallVec<[Dynamic; 6]> = arguments.into_iter().collect();
        let mut borrowed: SmallVec<[&mut Dynamic; 6]> = arguments.iter_mut().collect();
        self.deeper(|| {
            let idle = self.host.idle_contexts.borrow_mut().pop();
            let mut context = idle.unwrap_or_else(|| Box::new((self.engine.new_global_runtime_state(), Caches::new())));
            let (global, caches) = &mut *context;
            global.always_search_scope = false;
            let result = without_panic(|| {
                EvalContext::new(self.engine, global, caches, &mut rhai::Scope::new(), None).call_fn_raw(
                    name,
                    false,
                    false,
                    &mut borrowed,
                )
            });
            self.host.idle_contexts.borrow_mut().push(context);
            self.take(result)
        })
    }

    /// Guards anything by which the engine can come to call itself.
    pub fn deeper<T>(self, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let (depth, within) = (self.host.depth.get(), self.host.script_depth.get());
        if depth >= DEEPEST {
            return Err("effects, events or derived values call one another without end".into());
        }
        self.host.depth.set(depth + 1 + self.host.script_depth.replace(0));
        let outcome = super::sandbox::with_stack(work);
        self.host.depth.set(depth);
        self.host.script_depth.set(within);
        outcome
    }

    /// Turns Rhai's result into the engine's. The exit is read first, since Rhai may have swallowed its error.
    pub fn take(self, result: Result<Dynamic, Box<EvalAltResult>>) -> Outcome<Dynamic> {
        match (self.host.exit.take(), result) {
            (Some(exit), _) => Err(Fault::Exit(exit)),
            (None, Ok(value)) => {
                self.host.meter.objection().map_or_else(|| Ok(value.flatten()), |objection| Err(objection.into()))
            }
            (None, Err(error)) => Err(Fault::Error(error)),
        }
    }

    pub fn code(self, code: Code, arguments: impl IntoIterator<Item = Dynamic>) -> Outcome<Dynamic> {
        let Some((name, count)) = self.host.direct.get().and_then(|direct| direct[code.0].as_ref()) else {
            return self.function(&self.host.snippet_names[code.0], arguments);
        };
        self.function(name, arguments.into_iter().take(*count)).map_err(|fault| match fault {
            Fault::Error(error) => self.within(code, error),
            exit => exit,
        })
    }

    pub fn closure(self, closure: &FnPtr, argument: Dynamic) -> Outcome<Dynamic> {
        self.closure_with(closure, smallvec::smallvec![argument])
    }

    /// Calls a closure on an item of a list, with the item's place too if the closure takes it.
    pub fn closure_at(self, closure: &FnPtr, item: &Dynamic, place: usize) -> Outcome<Dynamic> {
        match self.closure(closure, item.clone()) {
            Err(Fault::Error(error)) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => {
                self.closure_with(closure, smallvec::smallvec![item.clone(), (place as i64).into()])
            }
            outcome => outcome,
        }
    }

    fn closure_with(self, closure: &FnPtr, arguments: SmallVec<[Dynamic; 2]>) -> Outcome<Dynamic> {
        let loose = self.host.loose_functions.borrow().clone();
        match loose {
            Some(functions) => self.deeper(|| {
                self.take(closure.call(self.engine, &rhai::AST::new_from_module(functions), arguments.into_vec()))
            }),
            None => self.function(closure.fn_name(), closure.iter_curry().cloned().chain(arguments)),
        }
    }

    /// Runs some work with less access than now; never with more.
    pub fn restricted<T>(self, access: Access, work: impl FnOnce() -> T) -> T {
        let before = self.world().access;
        if !matches!(before, Access::Read(_)) {
            self.world().access = access;
        }
        let result = work();
        self.world().access = before;
        result
    }

    /// Runs a snippet that may only read. `what` names its kind in errors.
    pub fn read(
        self,
        what: &'static str,
        code: Code,
        arguments: impl IntoIterator<Item = Dynamic>,
    ) -> Outcome<Dynamic> {
        self.restricted(Access::Read(what), || self.code(code, arguments))
    }

    pub fn holds(self, code: Code, arguments: impl IntoIterator<Item = Dynamic>) -> Outcome<bool> {
        let answer = self.read("a condition", code, arguments)?;
        answer.as_bool().map_err(|_| {
            self.bad_result(
                code,
                &format!("a condition must give true or false, but this gave {}", super::convert::kind_of(&answer)),
            )
        })
    }

    /// Reads a script whose variable is `seat`, such as a score.
    pub fn for_each_seat(self, code: Code) -> Outcome<Vec<Value>> {
        self.game().seats().map(|seat| to_value(&self.read("this", code, [seat.to_script()])?)).collect()
    }

    pub fn number_for_each_seat(self, code: Code) -> Outcome<Vec<i64>> {
        let number = |value: Value| {
            value
                .as_number()
                .ok_or_else(|| self.bad_result(code, &format!("this must give a number, not {}", value.kind())))
        };
        self.for_each_seat(code)?.into_iter().map(number).collect()
    }

    /// An error that points at a snippet which ran but gave the wrong thing.
    pub fn bad_result(self, code: Code, message: &str) -> Fault {
        self.within(code, EvalAltResult::ErrorRuntime(message.into(), Position::NONE).into())
    }

    fn within(self, code: Code, error: Box<EvalAltResult>) -> Fault {
        Fault::Error(
            EvalAltResult::ErrorInFunctionCall(
                self.host.snippet_names[code.0].clone(),
                String::new(),
                error,
                Position::NONE,
            )
            .into(),
        )
    }
}
