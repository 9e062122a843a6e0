//! Finds mistakes in scripts without running them.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{ASTNode, Engine, Expr, FnCallExpr, Position, Stmt};

use super::link::Program;
use super::sandbox::GLOBALS;
use super::table::Entry;
use super::traps::{last_property, walk};
use crate::definition::{Definition, Problem, Value, nearest, suggest};

/// Functions that are part of Rhai's syntax, and so in no table.
const SYNTACTIC: [&str; 8] = ["Fn", "curry", "call", "type_of", "is_def_var", "is_def_fn", "is_shared", "debug"];

struct Checker<'a> {
    game: &'a Definition,
    program: &'a Program,
    host_functions: &'a [Entry],
    /// How many arguments each function can take.
    native: BTreeMap<String, BTreeSet<usize>>,
    scripted: BTreeMap<&'a str, BTreeSet<usize>>,
    /// Everything that may follow a dot.
    properties: BTreeSet<String>,
    /// The ids that scripts give to choices and other maps.
    own_ids: BTreeSet<String>,
    problems: Vec<Problem>,
}

/// `host_functions` are those that a script may not define again.
pub(super) fn check(engine: &Engine, game: &Definition, program: &Program, host_functions: &[Entry]) -> Vec<Problem> {
    let mut checker = Checker {
        game,
        program,
        host_functions,
        native: BTreeMap::new(),
        scripted: BTreeMap::new(),
        properties: BTreeSet::new(),
        own_ids: BTreeSet::new(),
        problems: Vec::new(),
    };
    for (name, count) in engine.collect_fn_metadata(
        None,
        |info| info.script.is_none().then(|| (info.metadata.name.to_string(), info.metadata.num_params)),
        true,
    ) {
        match name.strip_prefix("get$") {
            Some(property) => drop(checker.properties.insert(property.to_owned())),
            None => drop(checker.native.entry(name).or_default().insert(count)),
        }
    }
    for (function, span) in &program.functions {
        checker.scripted.entry(&function.0).or_default().insert(function.1);
        if host_functions.iter().any(|entry| (&entry.name, entry.types.len()) == (&function.0, function.1)) {
            checker.problems.push(
                game.sources
                    .problem(*span, format!("`{}` is one of Turnwright's own functions", function.0))
                    .hint("give yours another name"),
            );
        }
    }
    checker.learn_map_keys();
    for tree in &program.trees {
        for function in tree.iter_functions().filter(|function| !function.name.starts_with("anon$")) {
            let shadowed = function.params.iter().find(|param| GLOBALS.contains(param));
            if let (Some(param), Some(span)) =
                (shadowed, program.functions.get(&(function.name.to_owned(), function.params.len())))
            {
                checker.problems.push(
                    game.sources
                        .problem(*span, format!("`{param}` is a global, so it cannot be a parameter"))
                        .hint("choose another name"),
                );
            }
        }
        walk(tree, &mut |node| checker.visit(node));
        super::traps::find(game, tree)
            .into_iter()
            .for_each(|trap| checker.report(trap.position, trap.message, trap.hint.into()));
    }
    checker.problems.sort_by(|a, b| (&a.file, a.line, a.column).cmp(&(&b.file, b.line, b.column)));
    checker.problems.dedup();
    checker.problems
}

fn add_keys(value: &Value, keys: &mut BTreeSet<String>) {
    match value {
        Value::List(items) => items.iter().for_each(|item| add_keys(item, keys)),
        Value::Map(map) => map.iter().for_each(|(key, item)| {
            keys.insert(key.to_string());
            add_keys(item, keys);
        }),
        _ => {}
    }
}

impl Checker<'_> {
    /// Scripts have no types, so any key of any map in the game may follow any dot.
    fn learn_map_keys(&mut self) {
        let (game, keys) = (self.game, &mut self.properties);
        keys.extend(super::api::RESULT_KEYS.map(str::to_owned));
        let cells = game.charts.values().flat_map(|chart| chart.cells.iter().flatten().map(|cell| &cell.value));
        let fields =
            game.cards.kinds.values().flat_map(|card| &card.fields).chain(game.board.fields.values().flatten());
        game.constants.values().chain(cells).chain(fields).for_each(|value| add_keys(value, keys));
        for tree in &self.program.trees {
            walk(tree, &mut |node| {
                if let ASTNode::Expr(Expr::Map(map, _)) = node {
                    keys.extend(map.0.iter().map(|(key, _)| key.name.to_string()));
                    self.own_ids.extend(map.0.iter().filter_map(|(key, value)| match value {
                        Expr::StringConstant(id, _) if key.name == "id" => Some(id.to_string()),
                        _ => None,
                    }));
                }
            });
        }
    }

    fn report(&mut self, position: Position, message: String, hint: String) {
        self.problems.push(self.program.problem(self.game, position, message).hint(hint));
    }

    fn visit(&mut self, node: &ASTNode) {
        match node {
            ASTNode::Stmt(Stmt::FnCall(call, position)) | ASTNode::Expr(Expr::FnCall(call, position)) => {
                self.check_call(call, *position, false)
            }
            ASTNode::Expr(Expr::MethodCall(call, position)) => self.check_call(call, *position, true),
            ASTNode::Expr(Expr::Property(property, position))
                if !self.properties.contains(property.2.as_str()) && !self.program.is_partial =>
            {
                self.report(
                    *position,
                    format!("nothing in this game has a property `{}`", property.2),
                    suggest(&property.2, &self.properties),
                );
            }
            ASTNode::Expr(Expr::Dot(link, ..)) => self.check_setting(&link.lhs, &link.rhs),
            ASTNode::Expr(Expr::StringConstant(text, position)) if text.contains("${") => {
                let problem =
                    self.program.problem(self.game, *position, "`${...}` is not filled in between double quotes");
                self.problems.push(problem.hint("put the text in backticks").warning());
            }
            ASTNode::Stmt(Stmt::Var(variable, ..)) => self.check_variable(&variable.0),
            ASTNode::Stmt(Stmt::For(header, _)) => self.check_variable(&header.0),
            _ => {}
        }
    }

    fn check_variable(&mut self, variable: &rhai::Ident) {
        if GLOBALS.contains(&variable.name.as_str()) {
            self.report(
                variable.pos,
                format!("`{}` is a global, so it cannot be declared", variable.name),
                "choose another name".into(),
            );
        }
    }

    fn check_setting(&mut self, holder: &Expr, rest: &Expr) {
        let first = if let Expr::Dot(link, ..) | Expr::Index(link, ..) = rest { &link.lhs } else { rest };
        let (Expr::Variable(variable, ..), Expr::Property(property, position)) = (holder, first) else { return };
        let (what, known): (_, Vec<&String>) = match variable.1.as_str() {
            "options" => ("rule option", self.game.options.keys().collect()),
            "constants" => ("constant", self.game.constants.keys().collect()),
            _ => return,
        };
        if self.properties.contains(property.2.as_str()) && !known.iter().any(|name| **name == property.2) {
            self.report(*position, format!("there is no {what} `{}`", property.2), suggest(&property.2, known));
        }
    }

    fn check_call(&mut self, call: &FnCallExpr, position: Position, is_method: bool) {
        let name = call.name.as_str();
        if let ("==" | "!=", [left, Expr::StringConstant(word, position)]) = (name, &call.args[..]) {
            return self.check_word(last_property(left), word, *position);
        }
        if call.op_token.is_some() || !rhai::is_valid_identifier(name) || SYNTACTIC.contains(&name) {
            return;
        }
        let count = call.args.len() + usize::from(is_method);
        let (native, scripted) = (self.native.get(name), self.scripted.get(name));
        if native.is_some_and(|counts| counts.contains(&count))
            && !scripted.is_some_and(|counts| counts.contains(&call.args.len()))
        {
            return self.check_names(call, is_method);
        }
        if scripted.is_some_and(|counts| counts.contains(&call.args.len())) || self.program.is_partial {
            return;
        }
        let counts: Vec<String> = native.into_iter().chain(scripted).flatten().map(usize::to_string).collect();
        if counts.is_empty() {
            let known = self
                .scripted
                .keys()
                .copied()
                .chain(self.native.keys().map(String::as_str).filter(|name| rhai::is_valid_identifier(name)));
            let hint = nearest(name, known).map_or_else(
                || format!("define `fn {name}(...)` in a file in scripts/"),
                |meant| format!("did you mean `{meant}`?"),
            );
            self.report(position, format!("there is no function `{name}`"), hint);
        } else if is_method && scripted.is_some_and(|counts| counts.contains(&count)) {
            self.report(
                position,
                format!("`{name}` cannot be called after a dot"),
                format!("write it as {name}(thing, ...)"),
            );
        } else {
            let forms: Vec<&str> = self
                .host_functions
                .iter()
                .filter(|entry| entry.name == name && !entry.signature.is_empty())
                .map(|entry| entry.signature)
                .collect();
            let hint = if forms.is_empty() {
                format!("it takes {}", counts.join(" or "))
            } else {
                format!("it is used as {}", forms.join(" or "))
            };
            self.report(position, format!("`{name}` is given {count} value(s)"), hint);
        }
    }

    /// Text compared with a field or option that can never hold it.
    fn check_word(&mut self, property: Option<&str>, word: &str, position: Position) {
        let (game, Some(name)) = (self.game, property) else { return };
        if name == "id" && !self.own_ids.contains(word) && !game.cards.kinds.contains_key(word) {
            let problem = self.program.problem(game, position, format!("there is no card `{word}`"));
            return self.problems.push(problem.hint(suggest(word, game.cards.kinds.keys())).warning());
        }
        let values = game.classes().filter_map(|class| game.values(class).get(name)).map(|value| &value.shape);
        let shapes: Vec<_> = values
            .chain(game.options.get(name).map(|option| &option.shape))
            .chain(game.cards.fields.get(name).map(|field| &field.shape))
            .collect();
        let is_built_in = name == "kind" && game.pieces.contains_key(word)
            || name == "id"
            || name == "name"
            || game.board.fields.contains_key(name);
        let refusals = shapes.iter().map(|shape| shape.refuses_word(word)).collect::<Option<Vec<_>>>();
        if let Some(reason) = refusals.filter(|_| !is_built_in).and_then(|mut reasons| reasons.pop()) {
            self.problems.push(self.program.problem(game, position, format!("`{name}` {reason}")).warning());
        }
    }

    /// Names of charts, events and the like that are written out in a call.
    fn check_names(&mut self, call: &FnCallExpr, is_method: bool) {
        let game = self.game;
        let given = |place: usize| call.args.get(place - usize::from(is_method));
        if let ("having" | "count", Some(Expr::StringConstant(field, _)), Some(Expr::StringConstant(word, position))) =
            (call.name.as_str(), given(1), given(2))
            && field != "id"
        {
            self.check_word(Some(field), word, *position);
        }
        let keys = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect::<Vec<_>>();
        let (place, what, known): (usize, _, Vec<String>) = match call.name.as_str() {
            "roll_chart" | "look_up" | "chart_chance" => (0, "chart", game.charts.keys().cloned().collect()),
            "emit" => (0, "event", game.events.keys().cloned().collect()),
            "create" | "pieces" => (0, "kind of piece", game.pieces.keys().cloned().collect()),
            "create_card" => (0, "card", game.cards.kinds.keys().map(ToString::to_string).collect()),
            "round_of" => (0, "phase", game.phases.keys().cloned().collect()),
            "stop" => (0, "phase", keys(game.phases.keys().map(String::as_str).chain(["turn", "step"]).collect())),
            "veto" => (0, "verb", game.about.verbs.clone()),
            "attach" => (1, "effect", game.effects.keys().cloned().collect()),
            "cell_named" => (0, "cell", game.board.cells.keys().map(ToString::to_string).collect()),
            "walk" | "seek" | "ray" | "free_run" => (1, "link", game.board.links.keys().cloned().collect()),
            "distance" => (2, "link", game.board.links.keys().cloned().collect()),
            "open_ends" => (0, "link", game.board.links.keys().cloned().collect()),
            "having" | "count" if matches!(given(1), Some(Expr::StringConstant(field, _)) if field == "id") => {
                (2, "card", game.cards.kinds.keys().map(ToString::to_string).collect())
            }
            "having" | "count" | "total" | "tally" | "value_of" | "set_value" | "modify" | "explain" => {
                (1, "value or field", self.properties.iter().cloned().collect())
            }
            "roll" | "chance" => (0, "", Vec::new()),
            _ => return,
        };
        let Some(Expr::StringConstant(name, position)) =
            place.checked_sub(is_method.into()).and_then(|place| call.args.get(place))
        else {
            return;
        };
        if what.is_empty() {
            self.problems.extend(
                name.parse::<crate::dice::Dice>()
                    .err()
                    .map(|error| self.program.problem(game, *position, format!("in this roll: {error}"))),
            );
        } else if !known.iter().any(|other| other == name.as_str()) {
            let problem = self
                .program
                .problem(game, *position, format!("there is no {what} `{name}`"))
                .hint(suggest(name, known));
            // A mod may have removed a card that a rule only looks for.
            self.problems.push(if place == 2 && what == "card" { problem.warning() } else { problem });
        }
    }
}
