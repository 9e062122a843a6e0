//! The numbers that a chart heading covers.

use pest::Parser;

use super::expr::Relation;
use super::parse::{Notation, Rule, integer, relation};

/// Both ends are included; an open end is `i64::MIN` or `i64::MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub fn parse(text: &str) -> Option<Self> {
        let pair = Notation::parse(Rule::range, text.trim()).ok()?.next()?;
        let numbers = pair.clone().into_inner().filter(|part| part.as_rule() == Rule::integer);
        let numbers = numbers.map(|part| integer(&part).ok()).collect::<Option<Vec<_>>>()?;
        let (low, high) = match (pair.as_rule(), numbers.as_slice()) {
            (Rule::between, &[low, high]) => (low, high),
            (Rule::or_more, &[low]) => (low, i64::MAX),
            (Rule::or_less, &[high]) => (i64::MIN, high),
            (Rule::bounded, &[bound]) => match relation(pair.into_inner().next()?.as_str()) {
                Relation::Less => (i64::MIN, bound - 1),
                Relation::AtMost => (i64::MIN, bound),
                Relation::Equal => (bound, bound),
                Relation::AtLeast => (bound, i64::MAX),
                Relation::More => (bound + 1, i64::MAX),
                Relation::Unequal => return None,
            },
            _ => integer(&pair).ok().map(|only| (only, only))?,
        };
        Some(Self { low, high })
    }

    pub fn contains(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_headings_as_they_are_printed() {
        let (min, max) = (i64::MIN, i64::MAX);
        for (text, low, high) in [
            ("7", 7, 7),
            ("-3", -3, -3),
            ("+2", 2, 2),
            ("2-8", 2, 8),
            ("2 – 8", 2, 8),
            ("-4--2", -4, -2),
            ("−4 to −2", -4, -2),
            ("12+", 12, max),
            ("18 or more", 18, max),
            ("4 or less", min, 4),
            ("<=6", min, 6),
            ("≥ 13", 13, max),
            ("<0", min, -1),
            (">5", 6, max),
        ] {
            assert_eq!(Range::parse(text), Some(Range { low, high }), "{text}");
        }
        for text in ["", "heavy", "2-8-9", "!=3", "99999999999999999999"] {
            assert_eq!(Range::parse(text), None, "{text}");
        }
    }
}
