//! `holder[index]`: an item of a list or map, letters of a text, or bits of a number.

use std::ops::Range as Places;

use super::display::{plain_text, type_name, within_limit};
use super::error::{ErrorKind, Indexed};
use super::machine::{Host, Machine};
use crate::value::{Object, Range, Text, Value};

const BITS: usize = 64;

/// A negative index counts from the end.
#[inline(always)]
pub(super) fn place_of(index: i64, length: usize) -> Option<usize> {
    let place = if index < 0 { length as i64 + index } else { index };
    ((place as u64) < length as u64).then_some(place as usize)
}

#[inline]
pub(super) fn place_in(of: Indexed, length: usize, index: &Value) -> Result<usize, ErrorKind> {
    let Value::Number(index) = *index else { return Err(ErrorKind::mismatch("i64", index)) };
    place_of(index, length).ok_or(ErrorKind::OutOfBounds { of, length, index })
}

pub(super) fn key_of(index: &Value) -> Result<Text, ErrorKind> {
    index.as_text().ok_or_else(|| ErrorKind::mismatch("string", index))
}

fn not_indexed(holder: &Value, index: &Value) -> ErrorKind {
    ErrorKind::NotIndexed { holder: type_name(holder), index: type_name(index) }
}

/// The lowest bit of a range, and a mask of them all.
fn bit_field(range: Range) -> Result<(usize, i64), ErrorKind> {
    let past_last = i64::from(range.is_inclusive);
    let end = if range.end == i64::MAX { BITS as i64 - past_last } else { range.end };
    let outside = |index| ErrorKind::OutOfBounds { of: Indexed::Bits, length: BITS, index };
    if !(0..BITS as i64).contains(&range.start) {
        return Err(outside(range.start));
    }
    if !(0..=BITS as i64 - past_last).contains(&end) {
        return Err(outside(end));
    }
    Ok(match end + past_last - range.start {
        ..=0 => (0, 0),
        width => (range.start as usize, ((u64::MAX >> (BITS as i64 - width)) << range.start) as i64),
    })
}

/// The places of a range's letters, with its end as written: an inclusive range takes one more.
fn letters(range: Range, count: usize) -> Result<Places<usize>, ErrorKind> {
    let from_either_end = |index: i64| usize::try_from(index).ok().or(place_of(index, count));
    match from_either_end(range.start) {
        _ if count == 0 => Ok(0..0),
        Some(start) => Ok(start..from_either_end(range.end).unwrap_or(0)),
        None => Err(ErrorKind::OutOfBounds { of: Indexed::Text, length: count, index: range.start }),
    }
}

impl<H: Host> Machine<'_, H> {
    #[inline(never)]
    pub(super) fn index(&mut self, holder: &Value, index: &Value) -> Result<Value, ErrorKind> {
        if let Some(items) = holder.as_list() {
            return Ok(items[place_in(Indexed::List, items.len(), index)?].clone());
        }
        self.meter.pay(index.weight())?;
        if let Some(map) = holder.as_map() {
            let key = key_of(index)?;
            return map.get(&key).cloned().ok_or(ErrorKind::NoKey(key));
        }
        if let Some(text) = holder.as_str() {
            self.meter.pay(text.len() / 4)?;
            let count = text.chars().count();
            let Some(range) = index.as_range() else {
                return Ok(text.chars().nth(place_in(Indexed::Text, count, index)?).into());
            };
            let Places { start, end } = letters(range, count)?;
            let is_whole = range.is_inclusive && start == 0 && end + 1 >= count;
            let taken = if end > start || is_whole { end - start + usize::from(range.is_inclusive) } else { 0 };
            return Ok(text.chars().skip(start).take(taken).collect::<String>().into());
        }
        match (holder, holder.object(), index.as_range()) {
            (Value::Number(number), _, Some(range)) => {
                bit_field(range).map(|(shift, mask)| ((number & mask) >> shift).into())
            }
            (Value::Number(number), ..) => Ok((number >> place_in(Indexed::Bits, BITS, index)? & 1 == 1).into()),
            (_, Some(Object::Bytes(bytes)), _) => {
                Ok(i64::from(bytes[place_in(Indexed::List, bytes.len(), index)?]).into())
            }
            _ => Err(not_indexed(holder, index)),
        }
    }

    /// A text, a number or some bytes, with the part that [`index`](Self::index) gave replaced.
    pub(super) fn with_part(&mut self, holder: &Value, index: &Value, part: &Value) -> Result<Value, ErrorKind> {
        if let Some(text) = holder.as_str() {
            let count = text.chars().count();
            let replaced = match index.as_range() {
                Some(range) => {
                    letters(range, count).map(|places| places.start..places.end + usize::from(range.is_inclusive))?
                }
                None if part.as_letter().is_none() => return Err(ErrorKind::mismatch("char", part)),
                None => place_in(Indexed::Text, count, index).map(|place| place..place + 1)?,
            };
            let (before, after) = (text.chars().take(replaced.start), text.chars().skip(replaced.end));
            let changed: String = before.chain(plain_text(part).as_str().chars()).chain(after).collect();
            return Ok(within_limit(changed.into())?.into());
        }
        match (holder, holder.object(), index.as_range(), part) {
            (Value::Number(number), _, None, _) => {
                let bit = 1 << place_in(Indexed::Bits, BITS, index)?;
                let is_set = part.as_flag().ok_or_else(|| ErrorKind::mismatch("bool", part))?;
                Ok(if is_set { number | bit } else { number & !bit }.into())
            }
            (Value::Number(number), _, Some(range), Value::Number(part)) => {
                bit_field(range).map(|(shift, mask)| (number & !mask | part << shift & mask).into())
            }
            (_, Some(Object::Bytes(bytes)), _, Value::Number(part)) => {
                self.meter.pay(bytes.len() / 16)?;
                let mut changed = bytes.clone();
                changed[place_in(Indexed::List, bytes.len(), index)?] = *part as u8;
                Ok(Object::Bytes(changed).into())
            }
            _ => Err(ErrorKind::mismatch("i64", part)),
        }
    }
}
