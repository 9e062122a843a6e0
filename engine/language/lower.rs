//! From Rhai's tree to ours, settling what each name means.

use std::rc::Rc;

use rhai::{ASTFlags, BinaryExpr, FnCallExpr, Position, RangeCase, ScriptFuncDef, Stmt, SwitchCasesCollection};
use rustc_hash::FxHashMap;

use super::link::Namespace;
use super::parse::{Parsed, each_statement};
use super::site::Site;
use super::tree::{
    Arm, Call, CallStyle, Chain, Connective, Expr, GLOBALS, Kind, Link, LinkKind, LoopTest, Operator, Pattern, Routine,
    RoutineId, ScriptFunction, Switch, Unary, Variable, VariableId, VariableRole,
};
use crate::files::{Problem, ProblemKind, Sources, did_you_mean, nearest};
use crate::value::{self, Object, Range, Value, Word};

const MOST_VARIABLES: usize = 1_000;

/// What the functions of one file or snippet are lowered against.
pub(super) struct Unit<'a> {
    pub parsed: &'a Parsed,
    pub sources: &'a Sources,
    pub functions: &'a Namespace,
    /// What `base::` can call, in a layer that overrides something.
    pub base: Option<&'a Namespace>,
    /// The names that are declared outside any function, here or in another file.
    pub top_level: &'a [Word],
    pub switch_values: FxHashMap<u64, Value>,
}

/// A function or closure whose body is being lowered.
struct Enclosure {
    first_variable: VariableId,
    captures: Vec<VariableId>,
    this: Option<VariableId>,
}

pub(super) struct Lowering<'a> {
    unit: &'a Unit<'a>,
    problems: &'a mut Vec<Problem>,
    /// The next free number for a closure.
    routines: &'a mut usize,
    variables: Vec<Variable>,
    scope: Vec<VariableId>,
    enclosures: Vec<Enclosure>,
    /// The last position in the text that has been passed, by which the next `&&` or `||` is found.
    furthest: Position,
}

impl<'a> Lowering<'a> {
    pub fn new(unit: &'a Unit<'a>, routines: &'a mut usize, problems: &'a mut Vec<Problem>) -> Self {
        let (variables, scope, enclosures) = Default::default();
        Self { unit, problems, routines, variables, scope, enclosures, furthest: Position::START }
    }

    pub fn function(mut self, id: RoutineId, definition: &Rc<ScriptFuncDef>, site: Site) -> ScriptFunction {
        let parameters: Vec<&str> = definition.params.iter().map(|name| name.as_str()).collect();
        let routine = self.routine(id, &parameters, site, |this| this.body_of(definition));
        ScriptFunction { name: Some(Word::new(&definition.name)), site, variables: self.variables, routine }
    }

    /// The statements outside any function. It also gives the variables that are in scope at their end.
    pub fn main_part(mut self, id: RoutineId, parameters: &[&str], site: Site) -> (ScriptFunction, Vec<VariableId>) {
        let (statements, mut left) = (self.unit.parsed.tree.statements(), Vec::new());
        let routine = self.routine(id, parameters, site, |this| {
            let mut lowered: Vec<Expr> = statements.iter().map(|statement| this.statement(statement)).collect();
            for statement in &mut lowered {
                if let Kind::Let { variable, is_top, .. } = &mut statement.kind {
                    *is_top = site.is_loose && this.variables[variable.0].role == VariableRole::Const;
                }
            }
            left.clone_from(&this.scope);
            lowered
        });
        (ScriptFunction { name: None, site, variables: self.variables, routine }, left)
    }

    fn routine(
        &mut self,
        id: RoutineId,
        parameters: &[&str],
        site: Site,
        body: impl FnOnce(&mut Self) -> Vec<Expr>,
    ) -> Routine {
        let outer_scope = self.scope.len();
        self.enclosures.push(Enclosure {
            first_variable: VariableId(self.variables.len()),
            captures: Vec::new(),
            this: None,
        });
        let parameters = parameters.iter().map(|name| self.declare(name, site, VariableRole::Parameter)).collect();
        let body = Expr { kind: Kind::Block(body(self)), site };
        self.scope.truncate(outer_scope);
        let Enclosure { captures, this, .. } = self.enclosures.pop().expect("pushed above");
        Routine { id, parameters, this, captures, body }
    }

    fn body_of(&mut self, definition: &Rc<ScriptFuncDef>) -> Vec<Expr> {
        let mut statements = Vec::new();
        each_statement(definition, |statement| statements.push(self.statement(statement)));
        statements
    }

    fn site(&mut self, position: Position) -> Site {
        self.furthest = self.furthest.max(position);
        self.unit.parsed.locator.site(position)
    }

    fn report(&mut self, kind: ProblemKind, site: Site, message: String, hint: &str) -> Kind {
        self.problems.push(self.unit.sources.problem(site.span(), &message).kind(kind).hint(hint));
        Kind::Invalid(message)
    }

    fn declare(&mut self, name: &str, site: Site, role: VariableRole) -> VariableId {
        self.variables.push(Variable { name: Word::new(name), site, role });
        self.scope.push(VariableId(self.variables.len() - 1));
        VariableId(self.variables.len() - 1)
    }

    fn find(&self, name: &str) -> Option<VariableId> {
        self.scope.iter().rev().copied().find(|variable| self.variables[variable.0].name.as_str() == name)
    }

    fn variable(&mut self, name: &str, site: Site) -> Kind {
        if let Some(variable) = self.find(name) {
            for enclosure in self.enclosures.iter_mut().filter(|enclosure| variable < enclosure.first_variable) {
                if !enclosure.captures.contains(&variable) {
                    enclosure.captures.push(variable);
                }
            }
            return Kind::Variable(variable);
        }
        if let Some((_, global)) = GLOBALS.iter().find(|(own, _)| *own == name) {
            return Kind::Global(*global);
        }
        // Only the file's own functions may be named so, or a slip could name any function of the game.
        if self.unit.parsed.tree.iter_functions().any(|function| function.name == name) {
            return Kind::Constant(Object::Function(value::Function::Named(Word::new(name).into())).into());
        }
        let message = format!("there is no variable `{name}`");
        if self.unit.top_level.iter().all(|top| top.as_str() != name) {
            let hint = "check its spelling, or declare it with `let`; a function sees only its parameters, `game`, `seats`, \
                        `options` and `constants`";
            let in_scope = self.scope.iter().rev().map(|variable| self.variables[variable.0].name.as_str());
            // Any one letter is a slip away from any other.
            let meant = nearest(name, in_scope.chain(GLOBALS.map(|(global, _)| global))).filter(|_| name.len() > 2);
            return self.report(ProblemKind::UnknownVariable, site, message, &meant.map_or(hint.into(), did_you_mean));
        }
        let message = format!("{message} here: a function does not see a top-level `const` or `let`");
        let hint =
            format!("put it under [constants] in a TOML file and write `constants.{name}`, or pass it as a parameter");
        self.report(ProblemKind::UnknownVariable, site, message, &hint)
    }

    fn this(&mut self, site: Site) -> Kind {
        let enclosure = self.enclosures.last_mut().expect("code stands in a routine");
        let this = *enclosure.this.get_or_insert(VariableId(self.variables.len()));
        if this.0 == self.variables.len() {
            self.variables.push(Variable { name: Word::new("this"), site, role: VariableRole::This });
        }
        Kind::Variable(this)
    }

    fn block(&mut self, statements: &[Stmt], position: Position) -> Expr {
        let (outer_scope, site) = (self.scope.len(), self.site(position));
        let lowered = statements.iter().map(|statement| self.statement(statement)).collect();
        self.scope.truncate(outer_scope);
        Expr { kind: Kind::Block(lowered), site }
    }

    fn inner(&mut self, block: &rhai::StmtBlock) -> Box<Expr> {
        self.block(block.statements(), block.position()).into()
    }

    fn boxed(&mut self, expr: &rhai::Expr) -> Box<Expr> {
        self.expr(expr).into()
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e rhai::Expr>) -> Vec<Expr> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn statement(&mut self, statement: &Stmt) -> Expr {
        let site = self.site(statement.position());
        let mut or_nothing = |value: &Option<Box<rhai::Expr>>| match value {
            Some(value) => self.boxed(value),
            None => Expr { kind: Kind::Constant(Value::Nothing), site }.into(),
        };
        let kind = match statement {
            Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => Kind::Break(or_nothing(value)),
            Stmt::BreakLoop(..) => Kind::Continue,
            Stmt::Return(value, flags, _) if flags.contains(ASTFlags::BREAK) => Kind::Throw(or_nothing(value)),
            Stmt::Return(value, ..) => Kind::Return(or_nothing(value)),
            Stmt::Expr(expr) => return self.expr(expr),
            Stmt::Block(block) => return *self.inner(block),
            Stmt::FnCall(call, _) => self.call(call, site),
            Stmt::Var(declaration, flags, _) => {
                let (name, value, reused) = &**declaration;
                let (value, name_site) = (self.boxed(value), self.site(name.pos));
                let role = if flags.contains(ASTFlags::CONSTANT) { VariableRole::Const } else { VariableRole::Let };
                if reused.is_some() {
                    self.forget(&name.name);
                }
                let variable = self.declare(&name.name, name_site, role);
                match self.scope.len() {
                    ..=MOST_VARIABLES => Kind::Let { variable, value, is_top: false },
                    _ => Kind::Invalid(format!("a function may have at most {MOST_VARIABLES} variables")),
                }
            }
            Stmt::Assignment(assignment) => {
                let (how, BinaryExpr { lhs, rhs }) = &**assignment;
                let operator = how.get_op_assignment_info().and_then(|(.., sign)| Operator::written(sign));
                Kind::Assign { target: self.boxed(lhs), operator, value: self.boxed(rhs) }
            }
            Stmt::If(flow, _) => Kind::If {
                condition: self.boxed(&flow.expr),
                then: self.inner(&flow.body),
                otherwise: (!flow.branch.is_empty()).then(|| self.inner(&flow.branch)),
            },
            Stmt::Switch(switch, _) => Kind::Switch(self.switch(&switch.0, &switch.1).into()),
            Stmt::While(flow, _) => {
                let test = match flow.expr {
                    rhai::Expr::Unit(_) | rhai::Expr::BoolConstant(true, _) => LoopTest::None,
                    _ => LoopTest::While(self.boxed(&flow.expr)),
                };
                Kind::Loop { test, body: self.inner(&flow.body) }
            }
            Stmt::Do(flow, flags, _) => {
                let (body, condition) = (self.inner(&flow.body), self.boxed(&flow.expr));
                Kind::Loop { test: LoopTest::After { condition, goes_on_if: !flags.contains(ASTFlags::NEGATED) }, body }
            }
            Stmt::For(header, _) => {
                let (name, counter, flow) = &**header;
                let (things, outer_scope) = (self.boxed(&flow.expr), self.scope.len());
                let mut declare = |name: &rhai::Ident| {
                    let site = self.site(name.pos);
                    self.declare(&name.name, site, VariableRole::Loop)
                };
                let (counter, variable) = (counter.as_ref().map(&mut declare), declare(name));
                let body = self.inner(&flow.body);
                self.scope.truncate(outer_scope);
                Kind::For { variable, counter, things, body }
            }
            Stmt::TryCatch(flow, _) => {
                let (body, outer_scope) = (self.inner(&flow.body), self.scope.len());
                let variable = match &flow.expr {
                    rhai::Expr::Variable(name, ..) => Some(self.declare(&name.1, site, VariableRole::Caught)),
                    _ => None,
                };
                let catch = self.inner(&flow.branch);
                self.scope.truncate(outer_scope);
                Kind::Try { body, variable, catch }
            }
            _ => Kind::Constant(Value::Nothing),
        };
        Expr { kind, site }
    }

    /// A name that is declared again in one block takes the first one's place.
    fn forget(&mut self, name: &str) {
        let earlier = self.find(name);
        self.scope.retain(|variable| Some(*variable) != earlier);
    }

    fn switch(&mut self, subject: &rhai::Expr, table: &SwitchCasesCollection) -> Switch {
        let subject = self.expr(subject);
        let mut arm = |arm: &BinaryExpr| Arm {
            guard: (!matches!(arm.lhs, rhai::Expr::BoolConstant(true, _))).then(|| self.expr(&arm.lhs)),
            body: self.expr(&arm.rhs),
        };
        let arms = table.expressions.iter().map(&mut arm).collect();
        let pattern =
            |hash: &u64| self.unit.switch_values.get(hash).cloned().map_or(Pattern::Hashed(*hash), Pattern::Value);
        let mut cases: Vec<_> = table.cases.iter().map(|(hash, case)| (pattern(hash), case.blocks.to_vec())).collect();
        cases.sort_by(|a, b| a.1.cmp(&b.1));
        for range in &table.ranges {
            let (start, end) = match range {
                RangeCase::ExclusiveInt(range, _) => (range.start, range.end),
                RangeCase::InclusiveInt(range, _) => (*range.start(), *range.end()),
            };
            cases.push((Pattern::Range(Range { start, end, is_inclusive: range.is_inclusive() }), vec![range.index()]));
        }
        Switch { subject, arms, cases, default: table.def_case }
    }

    fn expr(&mut self, expr: &rhai::Expr) -> Expr {
        use rhai::Expr as Rhai;
        let site = self.site(expr.position());
        let kind = match expr {
            Rhai::BoolConstant(flag, _) => Kind::Constant((*flag).into()),
            Rhai::IntegerConstant(number, _) => Kind::Constant((*number).into()),
            Rhai::FloatConstant(fraction, _) => Kind::Constant((**fraction).into()),
            Rhai::CharConstant(letter, _) => Kind::Constant((*letter).into()),
            Rhai::StringConstant(text, _) => Kind::Constant(Value::text(text)),
            Rhai::DynamicConstant(closure, _) => self.closure(closure, 0, site),
            Rhai::InterpolatedString(parts, _) => Kind::Template(self.all(parts)),
            Rhai::Array(items, _) => Kind::List(self.all(items)),
            Rhai::Map(map, _) => {
                let sites = map.0.iter().map(|(key, _)| self.unit.parsed.locator.site(key.pos)).collect();
                Kind::Map(map.0.iter().map(|(key, item)| (Word::new(&key.name), self.expr(item))).collect(), sites)
            }
            Rhai::Variable(name, ..) if name.2.is_empty() => self.variable(&name.1, site),
            Rhai::Variable(name, ..) => match name.2.to_string().as_str() {
                "global" => Kind::TopConstant(Word::new(&name.1)),
                "base" if self.unit.base.is_some() => Kind::Invalid(format!("there is no variable `base::{}`", name.1)),
                _ => self.no_module(name.2.position()),
            },
            Rhai::ThisPtr(_) => self.this(site),
            Rhai::Stmt(block) => match block.statements() {
                // This is how the parser writes a closure that captures.
                [Stmt::Share(_), Stmt::Expr(curried)] => return self.expr(curried),
                _ => return *self.inner(block),
            },
            Rhai::FnCall(call, _) => self.call(call, site),
            Rhai::Dot(first, ..) | Rhai::Index(first, ..) => {
                let (root, mut links) = (self.boxed(&first.lhs), Vec::new());
                self.links(expr, &mut links);
                Kind::Chain(Chain { root, links })
            }
            Rhai::And(operands, _) => self.logic(Connective::And, operands),
            Rhai::Or(operands, _) => self.logic(Connective::Or, operands),
            Rhai::Coalesce(operands, _) => self.logic(Connective::Otherwise, operands),
            _ => Kind::Constant(Value::Nothing),
        };
        Expr { kind, site }
    }

    fn no_module(&mut self, position: Position) -> Kind {
        let (site, message) = (self.site(position), "`::` is only for `base::`, which calls an overridden function");
        self.report(ProblemKind::Syntax, site, message.into(), "list the function in `overrides`")
    }

    fn logic(&mut self, connective: Connective, parts: &[rhai::Expr]) -> Kind {
        let (mut operands, mut signs, outer) = (Vec::new(), Vec::new(), self.furthest);
        self.furthest = Position::START;
        for (place, part) in parts.iter().enumerate() {
            if place > 0 && connective != Connective::Otherwise {
                let all = &self.unit.parsed.tokens.connectives;
                signs.extend(all.get(all.partition_point(|sign| *sign <= self.furthest)).map(|sign| self.site(*sign)));
            }
            operands.push(self.expr(part));
        }
        self.furthest = self.furthest.max(outer);
        Kind::Logic { connective, operands, signs }
    }

    /// The parser makes what a closure captures its first `captured` parameters. Here captures are found afresh.
    fn closure(&mut self, pointer: &rhai::Dynamic, captured: usize, site: Site) -> Kind {
        let definition =
            pointer.read_lock::<rhai::FnPtr>().and_then(|name| self.unit.parsed.closures.get(name.fn_name()));
        let Some(definition) = definition else { return Kind::Constant(super::bridge::from_rhai(pointer.clone())) };
        let parameters: Vec<&str> = definition.params.iter().skip(captured).map(|name| name.as_str()).collect();
        let id = RoutineId(*self.routines);
        *self.routines += 1;
        Kind::Closure(self.routine(id, &parameters, site, |this| this.body_of(definition)).into())
    }

    fn call(&mut self, call: &FnCallExpr, site: Site) -> Kind {
        let name = call.name.as_str();
        if let ("curry", [rhai::Expr::DynamicConstant(closure, _), captured @ ..]) = (name, &call.args[..]) {
            return self.closure(closure, captured.len(), site);
        }
        match (Operator::written(name), name, &call.args[..]) {
            (Some(operator), _, [left, right]) => return Kind::Binary(operator, self.boxed(left), self.boxed(right)),
            (_, "!", [only]) => return Kind::Unary(Unary::Not, self.boxed(only)),
            (_, "-", [only]) => return Kind::Unary(Unary::Minus, self.boxed(only)),
            (_, "+", [only]) => return Kind::Unary(Unary::Plus, self.boxed(only)),
            (_, "is_def_var", [only]) => {
                let names = self.scope.iter().map(|variable| self.variables[variable.0].name).collect();
                return Kind::IsDefined(self.boxed(only), names);
            }
            _ => {}
        }
        let (functions, style) = match (call.namespace.to_string().as_str(), self.unit.base) {
            ("", _) if call.op_token.is_some() || call.capture_parent_scope => {
                (self.unit.functions, CallStyle::ByValue)
            }
            ("", _) => (self.unit.functions, CallStyle::Plain),
            ("base", Some(base)) => (base, CallStyle::Base),
            _ => return self.no_module(call.namespace.position()),
        };
        let (name, arguments) = (Word::new(name), self.all(&call.args));
        Kind::Call(Call { name, script: functions.find(name.as_str(), arguments.len()), arguments, style })
    }

    /// Rhai nests a chain to the right: each node's right side starts with the next link.
    fn links(&mut self, mut node: &rhai::Expr, links: &mut Vec<Link>) {
        use rhai::Expr as Rhai;
        while let Rhai::Dot(pair, flags, _) | Rhai::Index(pair, flags, _) = node {
            let (link, is_last) = match &pair.rhs {
                Rhai::Dot(next, ..) | Rhai::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => (&next.lhs, false),
                last => (last, true),
            };
            let site = self.site(link.start_position());
            let kind = match (node, link) {
                (Rhai::Dot(..), Rhai::Property(property, _)) => LinkKind::Property(Word::new(&property.2)),
                (Rhai::Dot(..), Rhai::MethodCall(call, _)) => {
                    let (name, arguments) = (Word::new(&call.name), self.all(&call.args));
                    let script = self.unit.functions.find(name.as_str(), arguments.len());
                    LinkKind::Method(Call { name, arguments, script, style: CallStyle::Method })
                }
                _ => LinkKind::Index(self.expr(link)),
            };
            links.push(Link { kind, site, is_optional: flags.contains(ASTFlags::NEGATED) });
            if is_last {
                return;
            }
            node = &pair.rhs;
        }
    }
}
