//! Turns dice notation into an [`DiceExpr`].

use std::ops::Range;
use std::str::FromStr;

use num_rational::Rational64;
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;

use super::expr::{Binary, Dice, DiceError, DiceExpr, DiceFunction, DiceKind, LARGEST, Relation};
use super::notes;
use super::pool::Select;

#[derive(pest_derive::Parser)]
#[grammar = "engine/dice/notation.pest"]
pub(crate) struct Notation;

const LONGEST: usize = 500;
const DEEPEST: usize = 20;
const MOST_DECIMALS: usize = 9;

/// What `d66` and `d666` mean.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) enum D66 {
    #[default]
    TensAndUnits,
    OneDie,
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        Self::parse(text, D66::default())
    }
}

impl Dice {
    pub(crate) fn parse(text: &str, d66: D66) -> Result<Self, DiceError> {
        check_size(text)?;
        let mut pairs = Notation::parse(Rule::notation, text).map_err(|error| syntax_error(text, &error))?;
        let whole = pairs.next().expect("the grammar gives one expression");
        let mut builder = DiceBuilder { text, d66, ..DiceBuilder::default() };
        let root = builder.build(whole.clone())?;
        let DiceBuilder { names, notes, bare_division, has_dice, .. } = builder;
        let mut dropping = None;
        if names.iter().any(|name| drops_highest(name).is_some()) {
            let mut other = DiceBuilder { text, d66, drops_by_letter: true, ..DiceBuilder::default() };
            let root = other.build(whole)?;
            let letters: Vec<String> = names.iter().filter(|name| !other.names.contains(name)).cloned().collect();
            dropping = (!letters.is_empty()).then(|| (Box::new(root), letters));
        }
        Ok(Self { text: text.to_owned(), root, dropping, names, notes, bare_division, has_dice })
    }
}

/// For the letter in `4d6-L` or `4d6-H`.
fn drops_highest(name: &str) -> Option<bool> {
    match name {
        "L" | "l" => Some(false),
        "H" | "h" => Some(true),
        _ => None,
    }
}

fn check_size(text: &str) -> Result<(), DiceError> {
    let mut depth = 0usize;
    for (at, letter) in text.char_indices() {
        let span = at..at + letter.len_utf8();
        depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        if depth > DEEPEST {
            return Err(DiceError::new(&span, format!("brackets nest more than {DEEPEST} deep")));
        }
        if at >= LONGEST {
            return Err(DiceError::new(&span, format!("a roll may be at most {LONGEST} characters long")));
        }
    }
    Ok(())
}

fn syntax_error(text: &str, error: &pest::error::Error<Rule>) -> DiceError {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let expects =
        |rule| matches!(&error.variant, ErrorVariant::ParsingError { positives, .. } if positives.contains(&rule));
    let expected = if expects(Rule::percent) {
        "the number of sides, as in d6, d%, dF or d{0,1,1,2}"
    } else if expects(Rule::close_list) {
        "a comma or a closing }"
    } else if expects(Rule::close) {
        "a closing bracket"
    } else if expects(Rule::EOI) {
        "an operator such as + or the end of the roll"
    } else if expects(Rule::which) {
        "an operator, or one of kh, kl, dh, dl, ro, rr, min, cs, e and !"
    } else if expects(Rule::integer) {
        "a number"
    } else {
        "dice such as 2d6, a number or a name"
    };
    let width = text[at..].chars().next().map_or(0, char::len_utf8);
    DiceError::new(&(at..at + width), format!("expected {expected}"))
}

#[derive(Default)]
pub(super) struct DiceBuilder<'a> {
    text: &'a str,
    pub d66: D66,
    /// `-L` and `-H` after dice drop one, and are no named numbers.
    drops_by_letter: bool,
    names: Vec<String>,
    pub notes: Vec<DiceError>,
    bare_division: Option<Range<usize>>,
    has_dice: bool,
    roundings_around: usize,
}

impl DiceBuilder<'_> {
    pub fn build(&mut self, pair: Pair<Rule>) -> Result<DiceExpr, DiceError> {
        let span = span_of(&pair);
        let kind = match pair.as_rule() {
            Rule::number => DiceKind::Number(integer(&pair)?.into()),
            Rule::decimal => {
                self.note_fraction(&pair);
                DiceKind::Number(decimal(&pair)?)
            }
            Rule::name => {
                let name = pair.as_str().to_owned();
                if !self.names.contains(&name) {
                    self.names.push(name.clone());
                }
                DiceKind::Name(name)
            }
            Rule::call => return self.call(pair),
            Rule::term => return self.term(pair),
            Rule::signed => {
                let negated = pair.as_str().starts_with(['-', '−', '–']);
                let operand = self.build(pair.into_inner().next_back().expect("a sign has a term"))?;
                if !negated {
                    return Ok(operand);
                }
                DiceKind::Unary(DiceFunction::Negate, Box::new(operand))
            }
            _ => return self.chain(pair),
        };
        Ok(DiceExpr { kind, span })
    }

    /// Operands with operators between them, read from the left.
    fn chain(&mut self, pair: Pair<Rule>) -> Result<DiceExpr, DiceError> {
        let mut parts = pair.into_inner().filter(|part| part.as_rule() != Rule::close);
        let mut left = self.build(parts.next().expect("a chain has an operand"))?;
        while let (Some(operator), Some(right)) = (parts.next(), parts.next()) {
            let binary = match (operator.as_rule(), operator.as_str()) {
                (Rule::relation, text) => Binary::Compare(relation(text)),
                (Rule::plus_minus, "+") => Binary::Add,
                (Rule::plus_minus, _) => Binary::Subtract,
                (_, "/" | "÷") => Binary::Divide,
                _ => Binary::Multiply,
            };
            if binary == Binary::Divide {
                self.note_fraction(&operator);
            }
            let letter = drops_highest(right.as_str().trim()).filter(|_| self.drops_by_letter);
            if let (Binary::Subtract, Some(highest), Some((pool, _))) = (binary, letter, left.last_pool()) {
                pool.selects.push(Select { keep: false, highest, count: DiceExpr::constant(1, span_of(&right)) });
                continue;
            }
            let right = self.build(right)?;
            self.notes.extend(self.doubt(&mut left, binary, &operator, &right));
            left = join(binary, left, right);
        }
        Ok(left)
    }

    fn note_fraction(&mut self, cause: &Pair<Rule>) {
        if self.roundings_around == 0 {
            self.bare_division = Some(span_of(cause));
        }
    }

    /// A note on an operator between dice and a number. Brackets around the dice settle the doubt.
    fn doubt(&self, left: &mut DiceExpr, binary: Binary, operator: &Pair<Rule>, right: &DiceExpr) -> Option<DiceError> {
        let ((pool, dice), number) = (left.last_pool()?, right.number()?);
        let span = span_of(operator).start..right.span.end;
        match binary {
            _ if !self.text[dice.end..span.start].trim().is_empty() => None,
            Binary::Compare(relation) => {
                notes::on_comparison(pool, (relation, number), &format!("{}{number}", operator.as_str()), &span)
            }
            _ if operator.as_str().eq_ignore_ascii_case("x") => notes::on_multiplier(pool, number, &span),
            _ => None,
        }
    }

    fn call(&mut self, pair: Pair<Rule>) -> Result<DiceExpr, DiceError> {
        let span = span_of(&pair);
        let mut parts = pair.into_inner().filter(|part| part.as_rule() != Rule::close);
        let name = parts.next().expect("a call has a name");
        let unary = match name.as_str().to_lowercase().as_str() {
            "floor" => DiceFunction::Floor,
            "ceil" => DiceFunction::Ceil,
            "round" => DiceFunction::Round,
            "abs" => DiceFunction::Abs,
            extreme @ ("min" | "max") => {
                let binary = if extreme == "min" { Binary::Min } else { Binary::Max };
                let first = self.build(parts.next().expect("a call has an argument"))?;
                return parts.try_fold(first, |left, right| Ok(join(binary, left, self.build(right)?)));
            }
            other => {
                let message = format!("`{other}` is not a function: use floor, ceil, round, abs, min or max");
                return Err(DiceError::new(&span_of(&name), message));
            }
        };
        let rounds = usize::from(unary != DiceFunction::Abs);
        self.roundings_around += rounds;
        let operand = self.build(parts.next().expect("a call has an argument"))?;
        self.roundings_around -= rounds;
        match parts.next() {
            Some(extra) => Err(DiceError::new(&span_of(&extra), format!("`{}` takes one number", name.as_str()))),
            None => Ok(DiceExpr { kind: DiceKind::Unary(unary, Box::new(operand)), span }),
        }
    }

    fn term(&mut self, pair: Pair<Rule>) -> Result<DiceExpr, DiceError> {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let first = parts.next().expect("a term has a part");
        let (count, dice) = match parts.next() {
            Some(dice) => (self.build(first)?, dice),
            None if first.as_rule() == Rule::dice => (DiceExpr::constant(1, span.clone()), first),
            None => return self.build(first),
        };
        self.has_dice = true;
        Ok(DiceExpr { kind: DiceKind::Pool(Box::new(self.pool(count, dice, &span)?)), span })
    }
}

fn join(binary: Binary, left: DiceExpr, right: DiceExpr) -> DiceExpr {
    let span = left.span.start..right.span.end;
    DiceExpr { kind: DiceKind::Binary(binary, Box::new(left), Box::new(right)), span }
}

pub(super) fn span_of(pair: &Pair<Rule>) -> Range<usize> {
    pair.as_span().start()..pair.as_span().end()
}

pub(super) fn integer(pair: &Pair<Rule>) -> Result<i64, DiceError> {
    let number = pair.as_str().replace(['−', '–'], "-").parse().ok();
    number
        .filter(|number| (-LARGEST..=LARGEST).contains(number))
        .ok_or_else(|| DiceError::new(&span_of(pair), "this number is too large"))
}

pub(super) fn decimal(pair: &Pair<Rule>) -> Result<Rational64, DiceError> {
    let (whole, decimals) = pair.as_str().split_once('.').unwrap_or((pair.as_str(), ""));
    match format!("{whole}{decimals}").parse() {
        Ok(digits @ 0..=LARGEST) if decimals.len() <= MOST_DECIMALS => {
            Ok(Rational64::new(digits, 10i64.pow(decimals.len() as u32)))
        }
        _ => Err(DiceError::new(&span_of(pair), "this number has too many digits")),
    }
}

pub(super) fn relation(text: &str) -> Relation {
    match text {
        "<" => Relation::Less,
        "<=" | "≤" => Relation::AtMost,
        "!=" => Relation::Unequal,
        ">=" | "≥" => Relation::AtLeast,
        ">" => Relation::More,
        _ => Relation::Equal,
    }
}
