//! Rhai's parser, and what its tree leaves out: where functions are named, where `&&` and `||` stand, and `switch`'s
//! values.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{
    AST, ASTNode, Dynamic, Engine, Module, OptimizationLevel, ParseErrorType, Position, ScriptFuncDef, Stmt, Token,
};
use rustc_hash::FxHashMap;

use super::site::{Locator, Site};
use crate::files::{Problem, ProblemKind, SourceSpan, Sources};

/// Rhai's parser takes time in proportion to the square of some scripts' size.
pub(crate) const LARGEST_SCRIPT: usize = 64 << 10;
const DEEPEST_EXPRESSION: usize = 128;

pub(crate) fn is_identifier(name: &str) -> bool {
    rhai::is_valid_identifier(name)
}

/// Whether an identifier is one of Rhai's own words.
pub(crate) fn is_reserved(name: &str) -> bool {
    !rhai::is_valid_function_name(name)
}

/// Why the text of a file does not parse, if it does not.
pub(crate) fn syntax_error(name: &str, text: &str) -> Option<Problem> {
    let mut sources = Sources::default();
    let whole = SourceSpan::new(sources.add(name, text), 0..text.len());
    Parser::new().parse(&sources, Locator::new(text.to_owned(), sources.placement(whole, text), 0, false)).err()
}

/// What is noted of the tokens as they pass.
#[derive(Default)]
pub(super) struct Tokens {
    /// Where each function's name stands, in order.
    function_names: Vec<Position>,
    is_in_heading: bool,
    /// Every `&&` and `||`, in order.
    pub connectives: Vec<Position>,
    has_switch: bool,
    /// The literals after the first `switch`.
    pub literals: Vec<Dynamic>,
}

impl Tokens {
    fn note(&mut self, token: &Token, position: Position) {
        match token {
            Token::Fn => self.is_in_heading = true,
            Token::LeftParen | Token::Unit => self.is_in_heading = false,
            Token::Identifier(_) if self.is_in_heading => self.function_names.push(position),
            Token::And | Token::Or => self.connectives.push(position),
            Token::Switch => self.has_switch = true,
            _ if !self.has_switch => {}
            Token::IntegerConstant(number) => self.literals.extend([(*number).into(), number.wrapping_neg().into()]),
            Token::FloatConstant(fraction) => self.literals.extend([(*fraction.0).into(), (-*fraction.0).into()]),
            Token::CharConstant(letter) => self.literals.push((*letter).into()),
            Token::StringConstant(text) => self.literals.push(text.as_str().into()),
            _ => {}
        }
    }
}

pub(super) struct Parser {
    engine: Engine,
    tokens: Rc<RefCell<Tokens>>,
}

/// One file or snippet, parsed.
pub(super) struct Parsed {
    pub tree: AST,
    pub locator: Locator,
    pub tokens: Tokens,
    /// The bodies of its closures, by the names that the parser gave them.
    pub closures: FxHashMap<String, Rc<ScriptFuncDef>>,
}

impl Parser {
    #[expect(deprecated, reason = "Rhai marks `on_parse_token` as volatile, and its version is pinned")]
    pub fn new() -> Self {
        let (mut engine, tokens) = (Engine::new_raw(), Rc::<RefCell<Tokens>>::default());
        engine
            .set_optimization_level(OptimizationLevel::None)
            .set_max_expr_depths(DEEPEST_EXPRESSION, DEEPEST_EXPRESSION);
        for symbol in ["eval", "import", "export", "curry"] {
            engine.disable_symbol(symbol);
        }
        let noted = tokens.clone();
        engine.on_parse_token(move |token, position, _| {
            noted.borrow_mut().note(&token, position);
            token
        });
        Self { engine, tokens }
    }

    pub fn parse(&self, sources: &Sources, locator: Locator) -> Result<Parsed, Problem> {
        if locator.text().len() > LARGEST_SCRIPT {
            let message = format!("a script may have at most {} KB", LARGEST_SCRIPT >> 10);
            let problem = sources.problem(locator.site(Position::START).span(), message);
            return Err(problem.kind(ProblemKind::Limit).hint("split it into several files"));
        }
        let tree = self.engine.compile(locator.text());
        let tokens = self.tokens.take();
        let tree = tree.map_err(|error| {
            let (message, hint) = explain(error.err_type(), locator.text_from(error.position()));
            sources.problem(locator.site(error.position()).span(), message).kind(ProblemKind::Syntax).hint(hint)
        })?;
        let closures = tree.iter_fn_def().filter(|function| is_closure(function));
        let closures = closures.map(|function| (function.name.to_string(), function.clone())).collect();
        Ok(Parsed { tree, locator, tokens, closures })
    }
}

fn is_closure(function: &ScriptFuncDef) -> bool {
    function.name.starts_with("anon$")
}

impl Parsed {
    /// Its named functions in the order written, each with the site of its name.
    pub fn functions(&self) -> Vec<(&Rc<ScriptFuncDef>, Site)> {
        let mut functions: Vec<_> = self.tree.iter_fn_def().filter(|function| !is_closure(function)).collect();
        functions.sort_by_key(|function| function.body.start_position());
        let names = &self.tokens.function_names;
        let name_site = |function: &ScriptFuncDef| {
            let before = names.partition_point(|name| *name < function.body.start_position());
            self.locator.site(names[..before].last().copied().unwrap_or(Position::START))
        };
        functions.into_iter().map(|function| (function, name_site(function))).collect()
    }
}

/// Rhai does not export the type of a function's body, but it will walk a tree that holds only that function.
pub(super) fn each_statement(function: &Rc<ScriptFuncDef>, mut visit: impl FnMut(&Stmt)) {
    let mut module = Module::new();
    module.set_script_fn(function.clone());
    AST::new_from_module(module).walk(&mut |path: &[ASTNode]| {
        if let [ASTNode::Stmt(statement)] = path {
            visit(statement);
        }
        true
    });
}

/// `rest` is the script from the fault on.
fn explain(error: &ParseErrorType, rest: &str) -> (String, &'static str) {
    match error {
        ParseErrorType::UnknownOperator(sign) | ParseErrorType::Reserved(sign) if sign == "++" || sign == "--" => {
            (format!("Rhai has no `{sign}`"), "write `+= 1` or `-= 1`")
        }
        ParseErrorType::Reserved(word) => (format!("`{word}` is a reserved word in Rhai"), "choose another name"),
        other => (format!("this is not valid Rhai: {other}"), usual_cause(rest)),
    }
}

fn usual_cause(rest: &str) -> &'static str {
    let word = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
    match rest.chars().next() {
        Some(':') => "a map starts with `#{`, as in #{ name: 1 }",
        Some('=') if !rest.starts_with("==") && !rest.starts_with("=>") => "`=` sets a value, and `==` compares two",
        Some('“' | '”' | '‘' | '’') => "use straight quotes (\"), not the curly ones that word processors type",
        Some('\'') => "text goes between double quotes",
        _ if ["and", "or"].contains(&word) => "write `&&` for and, and `||` for or",
        _ => "look here and just before for a missing `;`, bracket or quote",
    }
}
