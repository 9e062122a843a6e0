//! Works out what kinds of value an expression can have, as far as the declarations and the calls in the game tell.

use std::ops::{BitOr, BitOrAssign};

use rustc_hash::FxHashMap;

use crate::language::CHANGING;
use crate::language::tree::{
    Call, CallStyle, Chain, Expr, Global, Kind, LinkKind, Routine, RoutineId, ScriptFunction, VariableId,
};
use crate::mechanics::api;
use crate::mechanics::declaration::{Declaration, Form};
use crate::mechanics::parameters::ParameterType;
use crate::mechanics::properties::Meaning;
use crate::mechanics::rulebook::Rulebook;
use crate::value::{HandleKind, Value, Word};

/// If what is known still changes after so many passes, nothing is taken to be known.
const MOST_PASSES: usize = 12;

pub(crate) const HANDLES: [HandleKind; HandleKind::COUNT] = {
    use HandleKind::{Card, Cell, Constants, Event, Game, Options, Piece, Seat, Zone};
    [Game, Options, Constants, Seat, Card, Piece, Cell, Zone, Event]
};
/// After a bit for each kind of handle.
const MAP: u16 = 1 << HandleKind::COUNT;
const LIST: u16 = MAP << 1;
const ANYTHING: u16 = MAP << 2;

/// A set of kinds. `()` is left out, since anything may be missing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Kinds {
    own: u16,
    /// If it is a list, those of its items.
    items: u16,
}

impl Kinds {
    const UNKNOWN: Self = Self { own: ANYTHING, items: ANYTHING };
    const MAP: Self = Self { own: MAP, items: 0 };

    fn handle(kind: HandleKind) -> Self {
        Self { own: 1 << kind as u16, items: 0 }
    }

    fn list_of(items: Self) -> Self {
        Self { own: LIST, items: items.own }
    }

    fn of_type(of: ParameterType) -> Self {
        match of {
            ParameterType::Handle(kind) => Self::handle(kind),
            ParameterType::Map => Self::MAP,
            ParameterType::Nothing => Self::default(),
            _ => Self::UNKNOWN,
        }
    }

    /// What looping over it or indexing it gives.
    fn item(self) -> Self {
        let zone = Self::handle(HandleKind::Zone).own;
        let cards = if self.own & zone != 0 { Self::handle(HandleKind::Card).own } else { 0 };
        let others = if self.own & !(LIST | zone) != 0 { ANYTHING } else { 0 };
        Self { own: self.items | cards | others, items: ANYTHING }
    }

    pub fn may_be_map(self) -> bool {
        self.own & MAP != 0
    }

    pub fn is_list(self) -> bool {
        self.own == LIST
    }

    /// The kinds of handle that it is known to be at times, whatever else it may be.
    pub fn likely_handles(self) -> impl Iterator<Item = HandleKind> + Clone {
        HANDLES.into_iter().filter(move |kind| self.own & Self::handle(*kind).own != 0)
    }

    pub fn is_map(self) -> bool {
        self.own == MAP
    }

    /// The kinds of handle that it can be, if it is certain to be one.
    pub fn handles(self) -> Option<impl Iterator<Item = HandleKind> + Clone> {
        (self.own != 0 && self.own < MAP).then(|| self.likely_handles())
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { own: self.own | other.own, items: self.items | other.items }
    }
}

impl BitOrAssign for Kinds {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

pub(crate) struct Inference<'a> {
    book: &'a Rulebook,
    functions: FxHashMap<RoutineId, &'a ScriptFunction>,
    variables: FxHashMap<(RoutineId, VariableId), Kinds>,
    results: FxHashMap<RoutineId, Kinds>,
    is_changed: bool,
    is_settled: bool,
    /// It follows what is likely, and not only what is certain.
    is_hopeful: bool,
}

/// Where an expression stands.
#[derive(Clone, Copy)]
struct Within {
    function: RoutineId,
    /// The function, or a closure in it.
    routine: RoutineId,
}

impl<'a> Inference<'a> {
    /// `loose` are the functions of a loose script, the last of which is `given` its variables.
    pub fn new(book: &'a Rulebook, loose: &'a [ScriptFunction], given: &[Value]) -> Self {
        let mut inference = Self::knowing_nothing(book, loose);
        inference.learn_parameters();
        if let Some(ScriptFunction { routine, .. }) = loose.last() {
            let kinds = |value: &Value| value.as_handle().map_or(Kinds::UNKNOWN, |(kind, _)| Kinds::handle(kind));
            let variables = routine.parameters.iter().zip(given);
            inference.variables.extend(variables.map(|(variable, value)| ((routine.id, *variable), kinds(value))));
        }
        let studied = if loose.is_empty() { &book.program.functions } else { loose };
        if !loose.is_empty() {
            inference
                .results
                .extend(book.program.functions.iter().map(|function| (function.routine.id, Kinds::UNKNOWN)));
        }
        inference.settle(studied);
        inference
    }

    /// For an editor, which does better with a likely answer than with none.
    pub fn hopeful(book: &'a Rulebook) -> Self {
        let mut inference = Self::knowing_nothing(book, &[]);
        inference.is_hopeful = true;
        inference.learn_parameters();
        inference.settle(&book.program.functions);
        inference
    }

    /// Adds the functions of a script that is no part of the game. One that is a draft of the game's own is given what
    /// that is given.
    pub fn add_draft(&mut self, functions: &'a [ScriptFunction]) {
        let is_the_games = |id: RoutineId| functions.iter().all(|function| id.0 < function.routine.id.0);
        self.variables.retain(|(id, _), _| is_the_games(*id));
        self.results.retain(|id, _| is_the_games(*id));
        for function in functions {
            let Routine { id, parameters, .. } = &function.routine;
            let original = function.name.and_then(|name| self.book.program.names.find(name.as_str(), parameters.len()));
            for (place, parameter) in parameters.iter().enumerate() {
                let kinds = match original.map(|original| self.functions[&original]) {
                    Some(original) => self.of_variable(original, original.routine.parameters[place]),
                    None if function.name.is_some() => Kinds::UNKNOWN,
                    None => likely_given(self.book, function.variables[parameter.0].name.as_str()),
                };
                self.add(*id, *parameter, kinds);
            }
            self.functions.insert(*id, function);
        }
        self.settle(functions);
    }

    fn knowing_nothing(book: &'a Rulebook, loose: &'a [ScriptFunction]) -> Self {
        let functions = book.program.functions.iter().chain(loose);
        Self {
            book,
            functions: functions.map(|function| (function.routine.id, function)).collect(),
            variables: FxHashMap::default(),
            results: FxHashMap::default(),
            is_changed: true,
            is_settled: false,
            is_hopeful: false,
        }
    }

    fn settle(&mut self, studied: &[ScriptFunction]) {
        for _ in 0..MOST_PASSES {
            self.is_changed = false;
            for function in studied {
                let id = function.routine.id;
                let result = self.visit(Within { function: id, routine: id }, &function.routine.body);
                self.add_result(id, result);
            }
            if !self.is_changed {
                break;
            }
        }
        self.is_settled = !self.is_changed || self.is_hopeful;
    }

    pub fn of_variable(&self, function: &ScriptFunction, variable: VariableId) -> Kinds {
        self.variables.get(&(function.routine.id, variable)).copied().unwrap_or_default()
    }

    pub fn of(&mut self, function: &ScriptFunction, expr: &Expr) -> Kinds {
        self.settled(function, |inference, within| inference.visit(within, expr))
    }

    /// Of what a chain has come to after so many links.
    pub fn of_part(&mut self, function: &ScriptFunction, chain: &Chain, links: usize) -> Kinds {
        self.settled(function, |inference, within| inference.follow(within, chain, links))
    }

    fn settled(&mut self, function: &ScriptFunction, work: impl FnOnce(&mut Self, Within) -> Kinds) -> Kinds {
        // No `return` that is met counts towards the function's result, since it may stand in a closure.
        let within = Within { function: function.routine.id, routine: RoutineId(usize::MAX) };
        if self.is_settled { work(self, within) } else { Kinds::UNKNOWN }
    }

    /// What the engine passes is known from a snippet's variables. What nothing here passes is unknown.
    fn learn_parameters(&mut self) {
        let (game, program) = (&self.book.game, &self.book.program);
        let own_parameters = game.effects.values().flat_map(|effect| &effect.params);
        let own_parameters: Vec<_> =
            own_parameters.chain(game.cards.scripts.values().flat_map(|script| &script.params)).collect();
        let mut called = rustc_hash::FxHashSet::default();
        for (snippet, entrance) in game.snippets.iter().zip(&program.entrances) {
            let Some(function) = entrance.routine.map(|routine| self.functions[&routine]) else { continue };
            called.insert(function.routine.id);
            for (parameter, name) in function.routine.parameters.iter().zip(&snippet.variables) {
                let kinds = match name {
                    _ if own_parameters.contains(&name) => Kinds::UNKNOWN,
                    _ if self.is_hopeful => likely_given(self.book, name),
                    _ => given_by_the_engine(name),
                };
                self.add(function.routine.id, *parameter, kinds);
            }
        }
        for function in self.functions.values() {
            function
                .routine
                .body
                .walk(&mut |expr| called.extend(super::calls_at(expr).filter_map(|(call, _)| call.script)));
        }
        for function in self.functions.clone().into_values() {
            let (id, is_called) = (function.routine.id, called.contains(&function.routine.id));
            let parameters = function.routine.parameters.iter().filter(|_| !is_called);
            parameters.chain(&function.routine.this).for_each(|variable| self.add(id, *variable, Kinds::UNKNOWN));
        }
    }

    fn add(&mut self, function: RoutineId, variable: VariableId, kinds: Kinds) {
        let known = self.variables.entry((function, variable)).or_default();
        self.is_changed |= *known | kinds != *known;
        *known |= kinds;
    }

    fn add_result(&mut self, routine: RoutineId, kinds: Kinds) {
        let known = self.results.entry(routine).or_default();
        self.is_changed |= *known | kinds != *known;
        *known |= kinds;
    }

    fn visit(&mut self, within: Within, expr: &Expr) -> Kinds {
        match &expr.kind {
            Kind::Constant(Value::Nothing) => Kinds::default(),
            Kind::Constant(value) if value.as_map().is_some() => Kinds::MAP,
            Kind::Variable(variable) => self.variables.get(&(within.function, *variable)).copied().unwrap_or_default(),
            Kind::Global(Global::Game) => Kinds::handle(HandleKind::Game),
            Kind::Global(Global::Options) => Kinds::handle(HandleKind::Options),
            Kind::Global(Global::Constants) => Kinds::handle(HandleKind::Constants),
            Kind::Global(Global::Seats) => Kinds::list_of(Kinds::handle(HandleKind::Seat)),
            Kind::List(items) => Kinds::list_of(self.visit_all(within, items)),
            Kind::Block(statements) => {
                statements.iter().fold(Kinds::default(), |_, statement| self.visit(within, statement))
            }
            Kind::Chain(chain) => self.follow(within, chain, chain.links.len()),
            Kind::Call(call) => self.call(within, call, None),
            Kind::Closure(routine) => self.closure(within, routine, Kinds::UNKNOWN),
            Kind::If { condition, then, otherwise } => {
                self.visit(within, condition);
                self.visit(within, then) | self.visit_all(within, otherwise.as_deref())
            }
            Kind::Return(value) => {
                let result = self.visit(within, value);
                self.add_result(within.routine, result);
                Kinds::default()
            }
            Kind::Let { .. } | Kind::Assign { .. } | Kind::For { .. } | Kind::Try { .. } => self.binding(within, expr),
            other => {
                expr.each_child(|child| _ = self.visit(within, child));
                if matches!(other, Kind::Map(..)) { Kinds::MAP } else { Kinds::UNKNOWN }
            }
        }
    }

    fn visit_all<'e>(&mut self, within: Within, exprs: impl IntoIterator<Item = &'e Expr>) -> Kinds {
        exprs.into_iter().fold(Kinds::default(), |all, expr| all | self.visit(within, expr))
    }

    /// Whatever gives variables their values.
    fn binding(&mut self, within: Within, expr: &Expr) -> Kinds {
        let function = within.function;
        match &expr.kind {
            Kind::Let { variable, value, .. } => {
                let kinds = self.visit(within, value);
                self.add(function, *variable, kinds);
            }
            Kind::Assign { target, operator, value } => {
                let (_, kinds) = (self.visit(within, target), self.visit(within, value));
                match (&target.kind, operator) {
                    (Kind::Variable(variable), None) => self.add(function, *variable, kinds),
                    (Kind::Chain(chain), _) if is_one_index(chain) => self.forget_items(within, &chain.root),
                    _ => self.forget_items(within, target),
                }
            }
            Kind::For { variable, counter, things, body } => {
                let item = self.visit(within, things).item();
                self.add(function, *variable, item);
                counter.iter().for_each(|counter| self.add(function, *counter, Kinds::UNKNOWN));
                self.visit(within, body);
            }
            Kind::Try { body, variable, catch } => {
                variable.iter().for_each(|caught| self.add(function, *caught, Kinds::UNKNOWN));
                self.visit_all(within, [&**body, &**catch]);
            }
            _ => {}
        }
        Kinds::UNKNOWN
    }

    fn forget_items(&mut self, within: Within, list: &Expr) {
        if let Some(variable) = list.as_variable() {
            self.add(within.function, variable, Kinds { own: 0, items: ANYTHING });
        }
    }

    fn closure(&mut self, within: Within, routine: &Routine, first: Kinds) -> Kinds {
        for (place, variable) in routine.parameters.iter().enumerate() {
            self.add(within.function, *variable, if place == 0 { first } else { Kinds::UNKNOWN });
        }
        routine.this.iter().for_each(|this| self.add(within.function, *this, Kinds::UNKNOWN));
        self.visit(Within { routine: routine.id, ..within }, &routine.body);
        Kinds::UNKNOWN
    }

    fn follow(&mut self, within: Within, chain: &Chain, links: usize) -> Kinds {
        let mut kinds = self.visit(within, &chain.root);
        for (place, link) in chain.links[..links].iter().enumerate() {
            kinds = match &link.kind {
                LinkKind::Property(name) => self.property(kinds, *name),
                LinkKind::Index(index) => {
                    self.visit(within, index);
                    kinds.item()
                }
                LinkKind::Method(call) => {
                    if place == 0 && (call.script.is_some() || CHANGING.contains(&call.name.as_str())) {
                        self.forget_items(within, &chain.root);
                    }
                    self.call(within, call, Some(kinds))
                }
            };
        }
        kinds
    }

    fn property(&self, holder: Kinds, name: Word) -> Kinds {
        if holder.own == 0 {
            return holder;
        }
        let otherwise = if holder.own < MAP { Kinds::default() } else { Kinds::UNKNOWN };
        if holder.handles().is_none() && !self.is_hopeful {
            return otherwise;
        }
        let of_one = |kind| match (built_in_property(kind, name), super::meanings(self.book, kind, name).next()) {
            (Some(declaration), None) => result_of(declaration, Kinds::UNKNOWN),
            (_, Some(Meaning::Zone { .. })) => Kinds::handle(HandleKind::Zone),
            (_, Some(Meaning::Board { .. })) => Kinds::list_of(Kinds::handle(HandleKind::Cell)),
            (_, Some(Meaning::Dice { .. })) => Kinds::list_of(Kinds::handle(HandleKind::Piece)),
            (_, Some(Meaning::Link(_))) => Kinds::handle(HandleKind::Cell),
            // Reading it fails.
            (_, None) if !matches!(kind, HandleKind::Options | HandleKind::Constants | HandleKind::Event) => {
                Kinds::default()
            }
            _ => Kinds::UNKNOWN,
        };
        holder.likely_handles().map(of_one).fold(otherwise, Kinds::bitor)
    }

    fn call(&mut self, within: Within, call: &Call, receiver: Option<Kinds>) -> Kinds {
        if let Some(function) = call.script.and_then(|routine| self.functions.get(&routine).copied()) {
            for (parameter, argument) in function.routine.parameters.iter().zip(&call.arguments) {
                let kinds = self.visit(within, argument);
                self.add(function.routine.id, *parameter, kinds);
            }
            return self.results.get(&function.routine.id).copied().unwrap_or_default();
        }
        let declaration = super::host_forms(call).next().filter(|_| call.script.is_none());
        let mut first = receiver;
        for argument in &call.arguments {
            let kinds = match (&argument.kind, first.filter(|_| declaration.is_some())) {
                (Kind::Closure(routine), Some(things)) => self.closure(within, routine, things.item()),
                _ => self.visit(within, argument),
            };
            first.get_or_insert(kinds);
        }
        if call.style == CallStyle::Plain && CHANGING.contains(&call.name.as_str()) {
            call.arguments.iter().take(1).for_each(|changed| self.forget_items(within, changed));
        }
        declaration.map_or(Kinds::UNKNOWN, |declaration| result_of(declaration, first.unwrap_or_default()))
    }
}

pub(crate) fn built_in_property(holder: HandleKind, name: Word) -> Option<&'static Declaration> {
    let is_for = |declaration: &&Declaration| {
        declaration.form == Form::Property && declaration.parameters[0].takes == ParameterType::Handle(holder)
    };
    api::named(name.as_str()).find(is_for)
}

fn is_one_index(chain: &Chain) -> bool {
    matches!(&chain.links[..], [only] if matches!(only.kind, LinkKind::Index(_)))
}

fn result_of(declaration: &Declaration, first_argument: Kinds) -> Kinds {
    match declaration.items {
        Some(kind) => Kinds::list_of(Kinds::handle(kind)),
        None if declaration.selects => Kinds::list_of(first_argument.item()),
        None => Kinds::of_type(declaration.result),
    }
}

fn given_by_the_engine(variable: &str) -> Kinds {
    match variable {
        "seat" => Kinds::handle(HandleKind::Seat),
        "card" => Kinds::handle(HandleKind::Card),
        "piece" => Kinds::handle(HandleKind::Piece),
        "cell" => Kinds::handle(HandleKind::Cell),
        "event" => Kinds::handle(HandleKind::Event),
        "actor" => Kinds::handle(HandleKind::Seat) | Kinds::handle(HandleKind::Piece),
        _ => Kinds::UNKNOWN,
    }
}

/// An effect's `owner` could be any holder, or nothing. A test's scripts are given `seat0` and so on.
fn likely_given(book: &Rulebook, variable: &str) -> Kinds {
    match variable.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
        "owner" if book.game.has_piece_effects => Kinds::handle(HandleKind::Seat) | Kinds::handle(HandleKind::Piece),
        "owner" | "seat" => Kinds::handle(HandleKind::Seat),
        _ => given_by_the_engine(variable),
    }
}
