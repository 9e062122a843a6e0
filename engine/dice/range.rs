//! The numbers that a chart heading covers.

use pest::Parser;
use pest::iterators::Pair;

use super::expr::Relation;
use super::parse::{Notation, Rule, integer, relation};

/// Both ends are included; an open end is `i64::MIN` or `i64::MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HeadingRange {
    pub low: i64,
    pub high: i64,
}

impl HeadingRange {
    /// One, or several as in `2, 12`.
    pub fn parse(text: &str) -> Option<Vec<Self>> {
        let pairs = Notation::parse(Rule::ranges, text.trim()).ok()?;
        pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(Self::read).collect()
    }

    fn read(pair: Pair<Rule>) -> Option<Self> {
        let written: Vec<_> = pair.clone().into_inner().filter(|part| part.as_rule() == Rule::integer).collect();
        let numbers = written.iter().map(|part| integer(part).ok()).collect::<Option<Vec<_>>>()?;
        let (low, high) = match (pair.as_rule(), numbers.as_slice()) {
            (Rule::between, &[low, 0]) if low > 0 => (low, Self::zeros_as_highest(written[1].as_str()).unwrap_or(0)),
            (Rule::between, &[low, high]) => (low, high),
            (Rule::or_more, &[low]) => (low, i64::MAX),
            (Rule::or_less, &[high]) => (i64::MIN, high),
            (Rule::bounded, &[end]) => match bound(&pair.into_inner().next()?) {
                Relation::Less => (i64::MIN, end - 1),
                Relation::AtMost => (i64::MIN, end),
                Relation::Equal => (end, end),
                Relation::AtLeast => (end, i64::MAX),
                Relation::More => (end + 1, i64::MAX),
                Relation::Unequal => return None,
            },
            _ => integer(&pair).ok().map(|only| (only, only))?,
        };
        Some(Self { low, high })
    }

    /// What `0` is on a ten-sided die, `00` on two, and so on.
    pub fn zeros_as_highest(digits: &str) -> Option<i64> {
        ["0", "00", "000", "0000"].contains(&digits).then(|| 10i64.pow(digits.len() as u32))
    }

    pub fn contains(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number)
    }
}

/// For a sign or the words before a number.
pub(super) fn bound(words: &Pair<Rule>) -> Relation {
    match words.as_rule() {
        Rule::up_to => Relation::AtMost,
        Rule::under => Relation::Less,
        Rule::over => Relation::More,
        _ => relation(words.as_str()),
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
            ("-3 or lower", min, -3),
            ("9 and up", 9, max),
            ("Up to 4", min, 4),
            ("over 4", 5, max),
            ("96-00", 96, 100),
            ("9-0", 9, 10),
            ("-2-0", -2, 0),
        ] {
            assert_eq!(HeadingRange::parse(text), Some(vec![HeadingRange { low, high }]), "{text}");
        }
        for (text, first, second) in [("2, 12", 2, 12), ("3 or 4", 3, 4), ("-2/-1", -2, -1), ("+1/+2", 1, 2)] {
            let ranges = [first, second].map(|only| HeadingRange { low: only, high: only });
            assert_eq!(HeadingRange::parse(text), Some(ranges.to_vec()), "{text}");
        }
        for text in ["", "heavy", "2-8-9", "!=3", "99999999999999999999"] {
            assert_eq!(HeadingRange::parse(text), None, "{text}");
        }
    }
}
