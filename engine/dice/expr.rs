//! The parsed form of dice notation, and the arithmetic that rolling and odds share.

use std::fmt;
use std::ops::Range;

use num_rational::Rational64;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Zero};

pub(super) const MOST_DICE: i64 = 1_000;
pub(super) const MOST_SIDES: i64 = 1_000_000;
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
    pub(super) root: Expr,
    pub(super) names: Vec<String>,
    /// A division that no rounding encloses, which may leave a fraction.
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
pub(super) type Names<'a> = &'a dyn Fn(&str) -> Option<i64>;

#[derive(Debug, Clone)]
pub(super) struct Expr {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Debug, Clone)]
pub(super) enum Kind {
    Number(i64),
    Name(String),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    Pool(Box<Pool>),
}

impl Expr {
    pub fn look_up(&self, name: &str, names: Names) -> Result<Rational64, DiceError> {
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
pub(super) enum Unary {
    Negate,
    Floor,
    Ceil,
    Round,
    Abs,
}

impl Unary {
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

/// A test of one die, such as `>=8`.
#[derive(Debug, Clone, Copy)]
pub(super) struct FaceTest(pub Relation, pub i64);

impl FaceTest {
    pub fn passes(self, face: i64) -> bool {
        self.0.holds(face, self.1)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Reroll {
    pub test: FaceTest,
    pub once: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Select {
    pub keep: bool,
    pub highest: bool,
    pub count: usize,
}

/// Like dice thrown together. Each is rerolled, exploded and raised to its floor; then some are kept and summed or counted.
#[derive(Debug, Clone)]
pub(super) struct Pool {
    pub count: Expr,
    pub sides: Expr,
    /// The lowest face: 1, or -1 on Fudge dice.
    pub lowest: i64,
    pub reroll: Option<Reroll>,
    pub explosions: u32,
    pub floor: Option<i64>,
    pub select: Option<Select>,
    pub successes: Option<FaceTest>,
}

impl Pool {
    pub fn checked_count(&self, count: Rational64) -> Result<usize, DiceError> {
        if count.is_integer() && (0..=MOST_DICE).contains(count.numer()) {
            return Ok(*count.numer() as usize);
        }
        Err(DiceError::new(
            &self.count.span,
            format!("cannot roll {count} dice: use a whole number from 0 to {MOST_DICE}"),
        ))
    }

    pub fn checked_sides(&self, sides: Rational64, span: &Range<usize>) -> Result<i64, DiceError> {
        if !sides.is_integer() || !(1..=MOST_SIDES).contains(sides.numer()) {
            let message = format!("a die cannot have {sides} sides: use a whole number from 1 to {MOST_SIDES}");
            return Err(DiceError::new(&self.sides.span, message));
        }
        let sides = *sides.numer();
        let endless = |reroll: Reroll| !reroll.once && self.faces(sides).all(|face| reroll.test.passes(face));
        if self.reroll.is_some_and(endless) {
            return Err(DiceError::new(span, "this rerolls every face, so it would never end"));
        }
        if self.explosions > 0 && sides == 1 {
            return Err(DiceError::new(span, "a one-sided die always explodes, so it would never end"));
        }
        Ok(sides)
    }

    pub fn faces(&self, sides: i64) -> Range<i64> {
        self.lowest..self.lowest + sides
    }

    /// Which of `count` dice are kept, as places in ascending order of value.
    pub fn kept(&self, count: usize) -> Range<usize> {
        let Some(select) = self.select else { return 0..count };
        let chosen = select.count.min(count);
        match (select.keep, select.highest) {
            (true, true) => count - chosen..count,
            (true, false) => 0..chosen,
            (false, true) => 0..count - chosen,
            (false, false) => chosen..count,
        }
    }

    /// What a kept die adds to the total.
    pub fn worth(&self, value: i64) -> i64 {
        self.successes.map_or(value, |test| test.passes(value).into())
    }

    pub fn raised(&self, value: i64) -> i64 {
        self.floor.map_or(value, |floor| value.max(floor))
    }
}
