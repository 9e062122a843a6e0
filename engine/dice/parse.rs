//! Turns dice notation into an [`Expr`].

use std::ops::Range;
use std::str::FromStr;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;

use super::expr::{
    Binary, Dice, DiceError, Expr, FaceTest, Kind, LARGEST, MOST_SIDES, Pool, Relation, Reroll, Select, Unary,
};

#[derive(pest_derive::Parser)]
#[grammar = "engine/dice/notation.pest"]
pub(crate) struct Notation;

const LONGEST: usize = 500;
const DEEPEST: usize = 20;
const USUAL_EXPLOSIONS: i64 = 9;
const MOST_EXPLOSIONS: i64 = 100;

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        check_size(text)?;
        let mut pairs = Notation::parse(Rule::notation, text).map_err(|error| syntax_error(text, &error))?;
        let mut builder = Builder::default();
        let root = builder.build(pairs.next().expect("the grammar gives one expression"))?;
        let Builder { names, bare_division, has_dice, .. } = builder;
        Ok(Self { text: text.to_owned(), root, names, bare_division, has_dice })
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
        "the number of sides, as in d6, d% or dF"
    } else if expects(Rule::close) {
        "a closing bracket"
    } else if expects(Rule::EOI) {
        "an operator such as + or the end of the roll"
    } else if expects(Rule::which) {
        "an operator, or one of kh, kl, dh, dl, ro, rr, min, cs and !"
    } else if expects(Rule::integer) {
        "a number"
    } else {
        "dice such as 2d6, a number or a name"
    };
    let width = text[at..].chars().next().map_or(0, char::len_utf8);
    DiceError::new(&(at..at + width), format!("expected {expected}"))
}

#[derive(Default)]
struct Builder {
    names: Vec<String>,
    bare_division: Option<Range<usize>>,
    has_dice: bool,
    roundings_around: usize,
}

impl Builder {
    fn build(&mut self, pair: Pair<Rule>) -> Result<Expr, DiceError> {
        let span = span_of(&pair);
        let kind = match pair.as_rule() {
            Rule::number => Kind::Number(integer(&pair)?),
            Rule::name => {
                let name = pair.as_str().to_owned();
                if !self.names.contains(&name) {
                    self.names.push(name.clone());
                }
                Kind::Name(name)
            }
            Rule::call => return self.call(pair),
            Rule::term => return self.term(pair),
            Rule::signed => {
                let negated = pair.as_str().starts_with(['-', '−', '–']);
                let operand = self.build(pair.into_inner().next_back().expect("a sign has a term"))?;
                if !negated {
                    return Ok(operand);
                }
                Kind::Unary(Unary::Negate, Box::new(operand))
            }
            _ => return self.chain(pair),
        };
        Ok(Expr { kind, span })
    }

    /// Operands with operators between them, read from the left.
    fn chain(&mut self, pair: Pair<Rule>) -> Result<Expr, DiceError> {
        let mut parts = pair.into_inner().filter(|part| part.as_rule() != Rule::close);
        let mut left = self.build(parts.next().expect("a chain has an operand"))?;
        while let (Some(operator), Some(right)) = (parts.next(), parts.next()) {
            let binary = match (operator.as_rule(), operator.as_str()) {
                (Rule::relation, text) => Binary::Compare(relation(text)),
                (Rule::plus_minus, "+") => Binary::Add,
                (Rule::plus_minus, _) => Binary::Subtract,
                (_, "/") => Binary::Divide,
                _ => Binary::Multiply,
            };
            if binary == Binary::Divide && self.roundings_around == 0 {
                self.bare_division = Some(span_of(&operator));
            }
            left = join(binary, left, self.build(right)?);
        }
        Ok(left)
    }

    fn call(&mut self, pair: Pair<Rule>) -> Result<Expr, DiceError> {
        let span = span_of(&pair);
        let mut parts = pair.into_inner().filter(|part| part.as_rule() != Rule::close);
        let name = parts.next().expect("a call has a name");
        let unary = match name.as_str().to_lowercase().as_str() {
            "floor" => Unary::Floor,
            "ceil" => Unary::Ceil,
            "round" => Unary::Round,
            "abs" => Unary::Abs,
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
        let rounds = usize::from(unary != Unary::Abs);
        self.roundings_around += rounds;
        let operand = self.build(parts.next().expect("a call has an argument"))?;
        self.roundings_around -= rounds;
        match parts.next() {
            Some(extra) => Err(DiceError::new(&span_of(&extra), format!("`{}` takes one number", name.as_str()))),
            None => Ok(Expr { kind: Kind::Unary(unary, Box::new(operand)), span }),
        }
    }

    fn term(&mut self, pair: Pair<Rule>) -> Result<Expr, DiceError> {
        let span = span_of(&pair);
        let mut parts = pair.into_inner();
        let first = parts.next().expect("a term has a part");
        let (count, dice) = match parts.next() {
            Some(dice) => (self.build(first)?, dice),
            None if first.as_rule() == Rule::dice => (Expr { kind: Kind::Number(1), span: span.clone() }, first),
            None => return self.build(first),
        };
        self.has_dice = true;
        let mut parts = dice.into_inner();
        let sides = parts.next().expect("dice have sides");
        let fixed = |number| Expr { kind: Kind::Number(number), span: span_of(&sides) };
        let (lowest, sides) = match sides.as_rule() {
            Rule::percent => (1, fixed(100)),
            Rule::fudge => (-1, fixed(3)),
            _ => (1, self.build(sides)?),
        };
        let mut pool =
            Pool { count, sides, lowest, reroll: None, explosions: 0, floor: None, select: None, successes: None };
        let mut seen = Vec::new();
        for modifier in parts {
            if seen.contains(&modifier.as_rule()) {
                return Err(DiceError::new(&span_of(&modifier), "these dice already have a modifier of this kind"));
            }
            seen.push(modifier.as_rule());
            modify(&mut pool, modifier)?;
        }
        if let Kind::Number(count) = pool.count.kind {
            pool.checked_count(count.into())?;
        }
        if let Kind::Number(sides) = pool.sides.kind {
            pool.checked_sides(sides.into(), &span)?;
        }
        Ok(Expr { kind: Kind::Pool(Box::new(pool)), span })
    }
}

fn modify(pool: &mut Pool, modifier: Pair<Rule>) -> Result<(), DiceError> {
    let (rule, span, text) = (modifier.as_rule(), span_of(&modifier), modifier.as_str().to_lowercase());
    let (mut test, mut number) = (Relation::Equal, None);
    for part in modifier.into_inner() {
        match part.as_rule() {
            Rule::relation => test = relation(part.as_str()),
            Rule::number | Rule::integer => number = Some(integer(&part)?),
            _ => {}
        }
    }
    let given = number.unwrap_or(1);
    if given.abs() > MOST_SIDES {
        return Err(DiceError::new(&span, "this number is too large"));
    }
    match rule {
        Rule::select => {
            pool.select =
                Some(Select { keep: text.starts_with('k'), highest: text.contains('h'), count: given as usize })
        }
        Rule::reroll => pool.reroll = Some(Reroll { test: FaceTest(test, given), once: text.starts_with("ro") }),
        Rule::floor => pool.floor = Some(given),
        Rule::successes => pool.successes = Some(FaceTest(test, given)),
        _ => match number.unwrap_or(USUAL_EXPLOSIONS) {
            depth @ 1..=MOST_EXPLOSIONS => pool.explosions = depth as u32,
            _ => return Err(DiceError::new(&span, format!("a die may explode from 1 to {MOST_EXPLOSIONS} times"))),
        },
    }
    Ok(())
}

fn join(binary: Binary, left: Expr, right: Expr) -> Expr {
    let span = left.span.start..right.span.end;
    Expr { kind: Kind::Binary(binary, Box::new(left), Box::new(right)), span }
}

fn span_of(pair: &Pair<Rule>) -> Range<usize> {
    pair.as_span().start()..pair.as_span().end()
}

pub(super) fn integer(pair: &Pair<Rule>) -> Result<i64, DiceError> {
    let number = pair.as_str().replace(['−', '–'], "-").parse().ok();
    number
        .filter(|number| (-LARGEST..=LARGEST).contains(number))
        .ok_or_else(|| DiceError::new(&span_of(pair), "this number is too large"))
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
