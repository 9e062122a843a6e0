//! Operators on any values. The compiler does the commonest cases, whole numbers, in place.

use std::cmp::Ordering;

use super::display::type_name;
use super::error::{ErrorKind, Fault};
use super::machine::{Host, Machine, fits};
use super::tree::{Operator, Unary};
use crate::files::whole_number;
use crate::value::{LONGEST_TEXT, List, Object, Phrase, Range, Value};

impl Operator {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal | Self::Less | Self::AtMost | Self::Greater | Self::AtLeast)
    }

    #[inline(always)]
    fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            _ => order.is_ge(),
        }
    }

    /// `None` if it overflows, or is one of the rare operators.
    #[inline(always)]
    pub(super) fn on_numbers(self, left: i64, right: i64) -> Option<Value> {
        Some(match self {
            Self::Add => left.checked_add(right)?.into(),
            Self::Subtract => left.checked_sub(right)?.into(),
            Self::Multiply => left.checked_mul(right)?.into(),
            Self::Divide => left.checked_div(right)?.into(),
            Self::Remainder => left.checked_rem(right)?.into(),
            Self::Power => left.checked_pow(right.try_into().ok()?)?.into(),
            Self::BitAnd => (left & right).into(),
            Self::BitOr => (left | right).into(),
            Self::BitXor => (left ^ right).into(),
            Self::ShiftLeft => left.checked_shl(right.try_into().ok()?)?.into(),
            Self::ShiftRight => left.checked_shr(right.try_into().ok()?)?.into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::UpTo | Self::Through => {
                Object::Range(Range { start: left, end: right, is_inclusive: self == Self::Through }).into()
            }
        })
    }

    /// Comparisons allow for rounding, as Rhai's do.
    fn on_fractions(self, left: f64, right: f64) -> Option<Value> {
        let gap = (left - right) / if left * right == 0.0 { 1.0 } else { left.abs().max(right.abs()) };
        Some(match self {
            Self::Add => (left + right).into(),
            Self::Subtract => (left - right).into(),
            Self::Multiply => (left * right).into(),
            Self::Divide => (left / right).into(),
            Self::Equal => (gap.abs() <= f64::EPSILON).into(),
            Self::Unequal => (gap.abs() > f64::EPSILON).into(),
            Self::Less => (-gap > f64::EPSILON).into(),
            Self::AtMost => (-gap > -f64::EPSILON).into(),
            Self::Greater => (gap > f64::EPSILON).into(),
            Self::AtLeast => (gap > -f64::EPSILON).into(),
            _ => return None,
        })
    }
}

/// Whether two values are equal, if that is plain at a glance.
#[inline(always)]
pub(super) fn plainly_equal(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Number(a), Value::Number(b)) => Some(a == b),
        (Value::Word(a), Value::Word(b)) => Some(a == b),
        (Value::Seat(a), Value::Seat(b)) => Some(a == b),
        (Value::Card(a), Value::Card(b)) => Some(a == b),
        (Value::Piece(a), Value::Piece(b)) => Some(a == b),
        (Value::Cell(a), Value::Cell(b)) => Some(a == b),
        (Value::Nothing, other) | (other, Value::Nothing) => Some(other.is_nothing()),
        (Value::True | Value::False, Value::True | Value::False) => Some(left.as_flag() == right.as_flag()),
        _ => None,
    }
}

fn as_real(value: &Value) -> Option<f64> {
    if let Value::Number(number) = value { Some(*number as f64) } else { value.as_fraction() }
}

/// Whether `test`, `fuzz` and `run` refuse to compare these, which are of different types.
fn is_suspect(operator: Operator, left: &Value, right: &Value) -> bool {
    let is_plain = |value: &Value| ["i64", "string", "bool", "array", "()"].contains(&type_name(value));
    // A chart's result may be a number or a word, and is tested for either.
    let is_number_and_word = |number: &Value, word: &Value| {
        matches!(number, Value::Number(_)) && word.as_str().is_some_and(|word| whole_number(word).is_none())
    };
    let is_fair =
        left.is_nothing() || right.is_nothing() || is_number_and_word(left, right) || is_number_and_word(right, left);
    is_plain(left) && is_plain(right) && !(is_fair && matches!(operator, Operator::Equal | Operator::Unequal))
}

impl<H: Host> Machine<'_, H> {
    pub(super) fn unary(&mut self, operator: Unary, operand: Value) -> Result<Value, ErrorKind> {
        match (operator, &operand) {
            (Unary::Not, Value::True | Value::False) => Ok((operand == Value::False).into()),
            (Unary::Minus, Value::Number(number)) if *number != i64::MIN => Ok((-number).into()),
            (Unary::Minus, Value::Fraction(bits)) => Ok((-f64::from_bits(*bits)).into()),
            _ => self.library_operator(["!", "-", "+"][operator as usize], &mut [operand]),
        }
    }

    fn library_operator(&mut self, sign: &str, operands: &mut [Value]) -> Result<Value, ErrorKind> {
        self.library_result(sign, operands)?.ok_or_else(|| ErrorKind::no_function(sign, &*operands))
    }

    #[inline(never)]
    pub(super) fn binary(&mut self, operator: Operator, left: &Value, right: &Value) -> Result<Value, Fault<H::Exit>> {
        let numeric = match (left, right) {
            (Value::Number(a), Value::Number(b)) => operator.on_numbers(*a, *b),
            _ => as_real(left).zip(as_real(right)).and_then(|(a, b)| operator.on_fractions(a, b)),
        };
        if let Some(result) = numeric {
            return Ok(result);
        }
        if operator.is_comparison() {
            return Ok(self.compare(operator, left, right)?.into());
        }
        if let Some(sum) = self.on_amounts(operator, left, right)? {
            return Ok(sum);
        }
        if operator == Operator::Add
            && let Some(sum) = self.join(left, right)?
        {
            return Ok(sum);
        }
        Ok(self.library_operator(operator.sign(), &mut [left.clone(), right.clone()])?)
    }

    /// `+` and `-` on two maps, of which one at least counts resources.
    fn on_amounts(&mut self, operator: Operator, left: &Value, right: &Value) -> Result<Option<Value>, Fault<H::Exit>> {
        let (Some(first), Some(second)) = (left.as_map(), right.as_map()) else { return Ok(None) };
        if !(first.is_amounts || second.is_amounts) || !matches!(operator, Operator::Add | Operator::Subtract) {
            return Ok(None);
        }
        self.meter.pay(4 * (first.len() + second.len()))?;
        let mut sum = first.clone();
        sum.is_amounts = true;
        for (resource, count) in second.sorted() {
            let counts = first.get(&resource).map_or(Some(0), Value::as_number).zip(count.as_number());
            let total = counts.and_then(|(own, other)| operator.on_numbers(own, other));
            sum.insert(resource.clone(), total.ok_or_else(|| format!("an amount of `{resource}` must be a number"))?);
        }
        Ok(Some(sum.into()))
    }

    /// `+` on lists, maps and text.
    fn join(&mut self, left: &Value, right: &Value) -> Result<Option<Value>, Fault<H::Exit>> {
        let joined = if let (Some(first), Some(second)) = (left.as_list(), right.as_list()) {
            if first.is_empty() || second.is_empty() {
                return Ok(Some(if first.is_empty() { right } else { left }.clone()));
            }
            self.meter.pay(first.len() + second.len())?;
            let mut list = List::with_capacity(first.len() + second.len());
            list.append(first);
            list.append(second);
            list.into()
        } else if let (Some(first), Some(second)) = (left.as_map(), right.as_map()) {
            self.meter.pay(4 * (first.len() + second.len()))?;
            let mut map = first.clone();
            map.merge(second);
            map.into()
        } else if (left.is_text() || right.is_text()) && !is_bytes(left) && !is_bytes(right) {
            let mut phrase = Phrase::default();
            self.add_to_phrase(&mut phrase, left.clone())?;
            self.add_to_phrase(&mut phrase, right.clone())?;
            self.finish_phrase(phrase)?
        } else {
            return Ok(None);
        };
        fits(&joined)?;
        Ok(Some(joined))
    }

    /// `target += value` and the like.
    #[inline(never)]
    pub(super) fn combine(
        &mut self,
        operator: Operator,
        target: &mut Value,
        value: Value,
    ) -> Result<(), Fault<H::Exit>> {
        if target.is_amounts() && value.is_text() {
            return Err("text cannot be added to amounts, or taken from them: use `gain` or `pay`".into());
        }
        if operator == Operator::Add {
            if target.as_list().is_some() {
                return Ok(self.extend_list(target, value.one_or_many())?);
            }
            if let (Some(own), Some(more)) = (target.as_map(), value.as_map())
                && !(own.is_amounts || more.is_amounts)
            {
                self.pay_to_own(target)?;
                self.meter.pay(4 * more.len())?;
                target.map_mut().expect("it is a map").merge(more);
                return Ok(fits(target)?);
            }
            if let (Some(Object::Characters(characters)), Some(more)) = (target.own_object(), value.as_str()) {
                self.meter.pay(more.len() / 8)?;
                characters.push_str(more);
                return if characters.len() > LONGEST_TEXT { Err(ErrorKind::TextTooLong.into()) } else { Ok(()) };
            }
            if is_bytes(target) {
                let mut operands = [target.clone(), value];
                self.library_operator("+=", &mut operands)?;
                *target = operands[0].take();
                return Ok(());
            }
            if target.as_letter().is_some() && value.as_str() == Some("") {
                return Ok(());
            }
        }
        *target = self.binary(operator, target, &value)?;
        Ok(())
    }

    pub(super) fn extend_list(&mut self, list: &mut Value, items: &[Value]) -> Result<(), ErrorKind> {
        if items.is_empty() {
            return Ok(());
        }
        self.pay_to_own(list)?;
        self.meter.pay(items.len())?;
        list.list_mut().expect("it is a list").append(items);
        fits(list)
    }

    /// A script's `==`.
    #[inline]
    pub(super) fn equal(&mut self, left: &Value, right: &Value) -> Result<bool, Fault<H::Exit>> {
        match plainly_equal(left, right) {
            Some(is_equal) => Ok(is_equal),
            None => Ok(self.binary(Operator::Equal, left, right)? == Value::True),
        }
    }

    /// Numbers have been dealt with.
    fn compare(&mut self, operator: Operator, left: &Value, right: &Value) -> Result<bool, Fault<H::Exit>> {
        let is_equality = matches!(operator, Operator::Equal | Operator::Unequal);
        if is_equality && (left.is_nothing() || right.is_nothing()) {
            return Ok((left.is_nothing() && right.is_nothing()) == (operator == Operator::Equal));
        }
        if let (Some(a), Some(b)) = (left.as_str(), right.as_str()) {
            self.meter.pay(a.len().min(b.len()) / 64)?;
            return Ok(operator.accepts(a.cmp(b)));
        }
        if let (Some(a), Some(b)) = (left.as_flag(), right.as_flag()) {
            return Ok(operator.accepts(a.cmp(&b)));
        }
        let is_lettered = |value: &Value| value.is_text() || value.as_letter().is_some();
        let is_range = |value: &Value| value.as_range().is_some() || is_bytes(value);
        if is_lettered(left) && is_lettered(right) || is_range(left) && is_range(right) {
            return Ok(self.library_operator(operator.sign(), &mut [left.clone(), right.clone()])? == Value::True);
        }
        if type_name(left) != type_name(right) {
            return self.compare_unlike(operator, left, right);
        }
        let is_equal = match (left.as_list().zip(right.as_list()), left.as_map().zip(right.as_map())) {
            _ if left.is_nothing() => return Ok(false),
            _ if is_equality && left.is_thing() => left == right,
            (Some((a, b)), _) if is_equality => {
                a.len() == b.len() && self.all_equal(a.iter().zip(b.iter().map(Some)))?
            }
            (_, Some((a, b))) if is_equality => {
                a.len() == b.len() && self.all_equal(a.sorted().into_iter().map(|(key, item)| (item, b.get(&key))))?
            }
            _ => return Err(ErrorKind::no_function(operator.sign(), [left, right]).into()),
        };
        Ok(is_equal == (operator == Operator::Equal))
    }

    fn all_equal<'v>(
        &mut self,
        pairs: impl ExactSizeIterator<Item = (&'v Value, Option<&'v Value>)>,
    ) -> Result<bool, Fault<H::Exit>> {
        self.meter.pay(4 + pairs.len())?;
        self.deeper(|machine| {
            for (left, right) in pairs {
                if !right.map_or(Ok(false), |right| machine.equal(left, right))? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Rhai takes values of different types to be unequal and unordered. That hides mistakes, so the likely ones are
    /// errors.
    fn compare_unlike(&mut self, operator: Operator, left: &Value, right: &Value) -> Result<bool, Fault<H::Exit>> {
        let is_mistake = |thing: &Value, other: &Value| match operator {
            _ if !thing.is_thing() => false,
            Operator::Equal | Operator::Unequal => other.is_thing() || other.is_text() || other.as_number().is_some(),
            _ => matches!(other, Value::Number(_)),
        };
        if is_mistake(left, right) || is_mistake(right, left) {
            let is_of_a_cell = [left, right].iter().any(|side| matches!(side, Value::Cell(_)));
            let (left, right, property) = (left.kind(), right.kind(), if is_of_a_cell { "short_name" } else { "id" });
            let advice = format!("compare one of its properties, such as `{property}`");
            return Err(format!("{left} cannot be compared with {right}: {advice}").into());
        }
        if left.is_amounts() || right.is_amounts() {
            return Err(
                "amounts can be compared only with other amounts: use `can_pay`, or one resource's count".into()
            );
        }
        // Within `try` the error could be caught, and the game would then go otherwise than it does in play.
        if self.code.bindings.is_strict && self.trying == 0 && is_suspect(operator, left, right) {
            return Err(ErrorKind::Unlike(left.kind(), right.kind()).into());
        }
        Ok(operator == Operator::Unequal)
    }
}

fn is_bytes(value: &Value) -> bool {
    matches!(value.object(), Some(Object::Bytes(_)))
}
