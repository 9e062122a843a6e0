//! The odds that a chart heading covers, such as `3:2` or `50-99%`.

use std::ops::{Bound, RangeBounds};

use pest::Parser;
use pest::iterators::Pair;

use super::expr::Relation;
use super::parse::{Notation, Rule, decimal};
use super::range::bound;

/// One strength over another.
pub(crate) type Ratio = num_rational::Ratio<i128>;

const LONGEST_AMOUNT: usize = 9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RatioSpan {
    pub low: Bound<Ratio>,
    pub high: Bound<Ratio>,
}

impl RatioSpan {
    pub fn parse(text: &str) -> Option<Self> {
        let (mut relation, mut ends) = (Relation::Equal, None);
        for part in Notation::parse(Rule::ratio, text.trim()).ok()? {
            match part.as_rule() {
                Rule::relation | Rule::up_to | Rule::under | Rule::over => relation = bound(&part),
                Rule::upward => relation = Relation::AtLeast,
                Rule::downward => relation = Relation::AtMost,
                Rule::EOI => {}
                _ => ends = read_ends(part),
            }
        }
        let (low, high) = ends.filter(|(low, high)| low <= high)?;
        let (low, high) = match relation {
            Relation::Less => (Bound::Unbounded, Bound::Excluded(low)),
            Relation::AtMost => (Bound::Unbounded, Bound::Included(high)),
            Relation::Equal => (Bound::Included(low), Bound::Included(high)),
            Relation::AtLeast => (Bound::Included(low), Bound::Unbounded),
            Relation::More => (Bound::Excluded(high), Bound::Unbounded),
            Relation::Unequal => return None,
        };
        Some(Self { low, high })
    }

    pub fn contains(&self, ratio: Ratio) -> bool {
        (self.low, self.high).contains(&ratio)
    }

    /// `None` if it is open below.
    pub fn lowest(&self) -> Option<Ratio> {
        if let Bound::Included(low) | Bound::Excluded(low) = self.low { Some(low) } else { None }
    }

    /// `None` if it is open above.
    pub fn highest(&self) -> Option<Ratio> {
        if let Bound::Included(high) | Bound::Excluded(high) = self.high { Some(high) } else { None }
    }

    /// Whether all of it is below all of the other.
    pub fn is_below(&self, other: &Self) -> bool {
        let (Some(high), Some(low)) = (self.highest(), other.lowest()) else { return false };
        high < low || high == low && !(self.contains(low) && other.contains(low))
    }
}

fn read_ends(odds: Pair<Rule>) -> Option<(Ratio, Ratio)> {
    let amount = |part: Pair<Rule>| {
        let value = decimal(&part).ok().filter(|_| part.as_str().len() <= LONGEST_AMOUNT)?;
        Some(Ratio::new((*value.numer()).into(), (*value.denom()).into()))
    };
    let amounts = odds.clone().into_inner().map(amount).collect::<Option<Vec<_>>>()?;
    let only = match (odds.as_rule(), &amounts[..]) {
        (Rule::percents, [low, high]) => return Some((low / 100, high / 100)),
        (Rule::percentage, [only]) => only / 100,
        (Rule::pair, [_, other]) if *other.numer() == 0 => return None,
        (Rule::pair, [one, other]) => one / other,
        _ => amount(odds)?,
    };
    Some((only, only))
}
