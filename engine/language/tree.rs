//! The resolved tree. Every variable and script function is known by number, and every node has a site.
//! The compiler, `check` and mutation testing all read this, and nothing reads source text.

use super::site::Site;
use crate::value::{Range, Value, Word};

/// A place in its function's `variables`. A closure shares those of the function that it stands in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VariableId(pub usize);

/// Numbers a function, a snippet or a closure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RoutineId(pub usize);

#[derive(Debug)]
pub(crate) struct Variable {
    pub name: Word,
    pub site: Site,
    pub role: VariableRole,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum VariableRole {
    Parameter,
    Let,
    Const,
    /// The variable or counter of a `for`.
    Loop,
    Caught,
    This,
}

/// A named function, a snippet, or the main part of a loose script.
#[derive(Debug)]
pub(crate) struct ScriptFunction {
    /// Only a named function has one.
    pub name: Option<Word>,
    pub site: Site,
    pub variables: Vec<Variable>,
    pub routine: Routine,
}

#[derive(Debug)]
pub(crate) struct Routine {
    pub id: RoutineId,
    pub parameters: Vec<VariableId>,
    pub this: Option<VariableId>,
    /// The outer variables of which a closure gets copies.
    pub captures: Vec<VariableId>,
    pub body: Expr,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub kind: Kind,
    pub site: Site,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Constant(Value),
    Variable(VariableId),
    Global(Global),
    /// `global::NAME`, in a loose script.
    TopConstant(Word),
    Template(Vec<Expr>),
    List(Vec<Expr>),
    /// With the site of each key.
    Map(Vec<(Word, Expr)>, Vec<Site>),
    Closure(Box<Routine>),
    Unary(Unary, Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `signs` are the sites of the `&&`s or `||`s between the operands.
    Logic {
        connective: Connective,
        operands: Vec<Expr>,
        signs: Vec<Site>,
    },
    Call(Call),
    Chain(Chain),
    /// `is_def_var`, with the names that are in scope.
    IsDefined(Box<Expr>, Vec<Word>),
    Block(Vec<Expr>),
    /// `is_top` is for a `const` that `global::` can name.
    Let {
        variable: VariableId,
        value: Box<Expr>,
        is_top: bool,
    },
    /// The target is a variable, a global or a chain.
    Assign {
        target: Box<Expr>,
        operator: Option<Operator>,
        value: Box<Expr>,
    },
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Option<Box<Expr>>,
    },
    Switch(Box<Switch>),
    Loop {
        test: LoopTest,
        body: Box<Expr>,
    },
    For {
        variable: VariableId,
        counter: Option<VariableId>,
        things: Box<Expr>,
        body: Box<Expr>,
    },
    Break(Box<Expr>),
    Continue,
    Return(Box<Expr>),
    Throw(Box<Expr>),
    Try {
        body: Box<Expr>,
        variable: Option<VariableId>,
        catch: Box<Expr>,
    },
    /// It fails with these words if it is ever run.
    Invalid(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Global {
    Game,
    Options,
    Constants,
    Seats,
}

pub(crate) const GLOBALS: [(&str, Global); 4] =
    [("game", Global::Game), ("options", Global::Options), ("constants", Global::Constants), ("seats", Global::Seats)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    Not,
    Minus,
    Plus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Connective {
    And,
    Or,
    /// `??`
    Otherwise,
}

macro_rules! operators {
    ($($name:ident = $sign:literal),* $(,)?) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Operator { $($name),* }

        impl Operator {
            pub fn sign(self) -> &'static str {
                match self { $(Self::$name => $sign),* }
            }

            pub(super) fn written(sign: &str) -> Option<Self> {
                match sign { $($sign => Some(Self::$name),)* _ => None }
            }
        }
    };
}

operators! {
    Add = "+", Subtract = "-", Multiply = "*", Divide = "/", Remainder = "%", Power = "**",
    BitAnd = "&", BitOr = "|", BitXor = "^", ShiftLeft = "<<", ShiftRight = ">>",
    Equal = "==", Unequal = "!=", Less = "<", AtMost = "<=", Greater = ">", AtLeast = ">=",
    UpTo = "..", Through = "..=",
}

#[derive(Debug)]
pub(crate) struct Call {
    pub name: Word,
    /// After a dot, those in the brackets.
    pub arguments: Vec<Expr>,
    /// The script function that it calls. Without one, it calls the host's or the standard library's of that name.
    pub script: Option<RoutineId>,
    pub style: CallStyle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CallStyle {
    /// `f(x, y)`, which reads a variable `x` last, and may change it.
    Plain,
    /// `y in x`, or `f!(x, y)`.
    ByValue,
    /// `x.f(y)`
    Method,
    /// `base::f(x, y)`
    Base,
}

/// `root.name[index].method()`. All its indices and arguments are worked out before its root.
#[derive(Debug)]
pub(crate) struct Chain {
    pub root: Box<Expr>,
    pub links: Vec<Link>,
}

#[derive(Debug)]
pub(crate) struct Link {
    pub kind: LinkKind,
    pub site: Site,
    /// After `?`: if there is nothing to follow, the whole chain gives nothing.
    pub is_optional: bool,
}

#[derive(Debug)]
pub(crate) enum LinkKind {
    Property(Word),
    Index(Expr),
    Method(Call),
}

#[derive(Debug)]
pub(crate) enum LoopTest {
    None,
    While(Box<Expr>),
    /// `do { } while` goes on if it gives true, and `do { } until` if it gives false.
    After {
        condition: Box<Expr>,
        goes_on_if: bool,
    },
}

#[derive(Debug)]
pub(crate) struct Switch {
    pub subject: Expr,
    pub arms: Vec<Arm>,
    /// Each pattern with the arms that it leads to. Values are tried before ranges.
    pub cases: Vec<(Pattern, Vec<usize>)>,
    pub default: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct Arm {
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Pattern {
    Value(Value),
    /// A list, a map or the like, of which Rhai's parser keeps only a hash.
    Hashed(u64),
    Range(Range),
}

impl Link {
    /// Its index, or its arguments.
    pub fn operands(&self) -> &[Expr] {
        match &self.kind {
            LinkKind::Property(_) => &[],
            LinkKind::Index(index) => std::slice::from_ref(index),
            LinkKind::Method(call) => &call.arguments,
        }
    }
}

impl Expr {
    pub fn as_variable(&self) -> Option<VariableId> {
        if let Kind::Variable(variable) = self.kind { Some(variable) } else { None }
    }

    /// The text, if it is written out.
    pub fn as_literal_text(&self) -> Option<&str> {
        if let Kind::Constant(value) = &self.kind { value.as_str() } else { None }
    }

    /// The name that ends a chain of dots.
    pub fn last_property(&self) -> Option<Word> {
        let Kind::Chain(chain) = &self.kind else { return None };
        if let LinkKind::Property(name) = chain.links.last()?.kind { Some(name) } else { None }
    }

    /// Visits the nodes directly within it.
    pub fn each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        match &self.kind {
            Kind::Constant(_) | Kind::Variable(_) | Kind::Global(_) | Kind::TopConstant(_) => {}
            Kind::Continue | Kind::Invalid(_) => {}
            Kind::Template(parts) | Kind::List(parts) | Kind::Block(parts) => parts.iter().for_each(visit),
            Kind::Logic { operands: parts, .. } | Kind::Call(Call { arguments: parts, .. }) => {
                parts.iter().for_each(visit)
            }
            Kind::Map(entries, _) => entries.iter().for_each(|(_, value)| visit(value)),
            Kind::Closure(routine) => visit(&routine.body),
            Kind::Unary(_, only) | Kind::IsDefined(only, _) | Kind::Let { value: only, .. } => visit(only),
            Kind::Break(only) | Kind::Return(only) | Kind::Throw(only) => visit(only),
            Kind::Loop { test: LoopTest::None, body } => visit(body),
            Kind::Binary(_, first, second)
            | Kind::Assign { target: first, value: second, .. }
            | Kind::Loop { test: LoopTest::While(first), body: second }
            | Kind::Loop { body: first, test: LoopTest::After { condition: second, .. } }
            | Kind::For { things: first, body: second, .. }
            | Kind::Try { body: first, catch: second, .. } => {
                visit(first);
                visit(second);
            }
            Kind::Chain(chain) => {
                visit(&chain.root);
                chain.links.iter().flat_map(Link::operands).for_each(visit);
            }
            Kind::If { condition, then, otherwise } => {
                [condition, then].into_iter().chain(otherwise).for_each(|part| visit(part));
            }
            Kind::Switch(switch) => {
                visit(&switch.subject);
                switch.arms.iter().flat_map(|arm| arm.guard.iter().chain([&arm.body])).for_each(visit);
            }
        }
    }

    /// Visits it and everything within it, outermost first.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.each_child(|child| child.walk(visit));
    }

    /// Whether it or anything within it passes the test.
    pub fn any(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        let mut is_found = test(self);
        self.each_child(|child| is_found = is_found || child.any(test));
        is_found
    }
}
