//! The parsed form of dice notation, and the arithmetic that rolling and odds share.

use std::fmt;
use std::ops::Range;

use num_rational::Rational64;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Zero};

use super::pool::Pool;

/// Far enough from the end of `i64` that rounding and negating cannot overflow.
pub(super) const LARGEST: i64 = 1_000_000_000_000_000;

/// A parsed roll such as `4d6kh3 + bonus`.
///
/// ```
/// let dice: turnwright::dice::Dice = "2d6 + bonus".parse()?;
/// let odds = dice.odds(&|name| (name == "bonus").then_some(1))?;
/// assert_eq!(turnwright::dice::fraction(&odds.mean()), "8/1");
/// # Ok::<(), turnwright::dice::DiceError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Dice {
    pub(super) text: String,
    pub(super) root: DiceExpr,
    /// How `4d6-L` is read when no number is given for `L`, and that name. The same goes for `H`.
    pub(super) dropping: Option<(Box<DiceExpr>, Vec<String>)>,
    pub(super) names: Vec<String>,
    pub(super) notes: Vec<DiceError>,
    /// A division or decimal that no rounding encloses, which may leave a fraction.
    pub(super) bare_division: Option<Range<usize>>,
    pub(super) has_dice: bool,
}

impl Dice {
    /// The named numbers that the roll needs, in order of first use.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn has_dice(&self) -> bool {
        self.has_dice
    }

    /// The names that must be given.
    pub(crate) fn needs(&self) -> impl Iterator<Item = &String> + Clone {
        self.names.iter().filter(|name| !self.dropping.as_ref().is_some_and(|(_, letters)| letters.contains(name)))
    }

    /// Where its author may have meant something else.
    pub(crate) fn notes(&self) -> &[DiceError] {
        &self.notes
    }

    pub(super) fn reading(&self, names: NamedNumbers) -> &DiceExpr {
        match &self.dropping {
            Some((root, letters)) if letters.iter().all(|letter| names(letter).is_none()) => root,
            _ => &self.root,
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Why a roll was refused, and where in its text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiceError {
    /// What is wrong and what to do.
    pub message: String,
    /// The bytes of the notation at fault.
    pub span: Range<usize>,
}

impl DiceError {
    pub(super) fn new(span: &Range<usize>, message: impl Into<String>) -> Self {
        Self { message: message.into(), span: span.clone() }
    }
}

impl fmt::Display for DiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for DiceError {}

/// Gives the value of a named number.
pub(super) type NamedNumbers<'a> = &'a dyn Fn(&str) -> Option<i64>;

#[derive(Debug, Clone)]
pub(super) struct DiceExpr {
    pub kind: DiceKind,
    pub span: Range<usize>,
}

#[derive(Debug, Clone)]
pub(super) enum DiceKind {
    Number(Rational64),
    Name(String),
    Unary(DiceFunction, Box<DiceExpr>),
    Binary(Binary, Box<DiceExpr>, Box<DiceExpr>),
    Pool(Box<Pool>),
}

impl DiceExpr {
    pub fn constant(number: i64, span: Range<usize>) -> Self {
        Self { kind: DiceKind::Number(number.into()), span }
    }

    /// The whole number that it is written as.
    pub fn number(&self) -> Option<i64> {
        if let DiceKind::Number(number) = self.kind { number.is_integer().then(|| *number.numer()) } else { None }
    }

    pub fn look_up(&self, name: &str, names: NamedNumbers) -> Result<Rational64, DiceError> {
        let missing = || DiceError::new(&self.span, format!("no number is given for `{name}`"));
        within_bounds(Some(names(name).ok_or_else(missing)?.into()), &self.span)
    }
}

fn within_bounds(value: Option<Rational64>, span: &Range<usize>) -> Result<Rational64, DiceError> {
    value
        .filter(|value| (-LARGEST..=LARGEST).contains(value.numer()) && *value.denom() <= LARGEST)
        .ok_or_else(|| DiceError::new(span, "this number is too large"))
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum DiceFunction {
    Negate,
    Floor,
    Ceil,
    Round,
    Abs,
}

impl DiceFunction {
    pub fn apply(self, value: Rational64) -> Rational64 {
        match self {
            Self::Negate => -value,
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
            Self::Round => (value + Rational64::new(1, 2)).floor(),
            Self::Abs => value.max(-value),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Compare(Relation),
}

impl Binary {
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }

    pub fn apply(self, a: Rational64, b: Rational64, span: &Range<usize>) -> Result<Rational64, DiceError> {
        let value = match self {
            Self::Add => a.checked_add(&b),
            Self::Subtract => a.checked_sub(&b),
            Self::Multiply => a.checked_mul(&b),
            Self::Divide if b.is_zero() => return Err(DiceError::new(span, "this can divide by zero")),
            Self::Divide => a.checked_div(&b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Compare(relation) => Some(i64::from(relation.holds(a, b)).into()),
        };
        within_bounds(value, span)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
}

impl Relation {
    pub fn holds<T: Ord>(self, a: T, b: T) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::AtLeast => a >= b,
            Self::More => a > b,
        }
    }
}
