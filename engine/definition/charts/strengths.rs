//! Headings that are odds, and which of them two strengths come to.

use num_traits::{One, Zero};

use crate::dice::{Ratio, RatioSpan};
use crate::value::Value;

/// Small enough that comparing odds cannot overflow.
const STRONGEST: i64 = 1_000_000_000;

/// Where odds go that fall between two headings.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(super) enum Rounding {
    #[default]
    Down,
    Up,
    Nearest,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Exact,
    RoundedDown,
    RoundedUp,
    /// Even when rounded, the odds are past an end.
    Clamped,
}

#[derive(Debug)]
pub(super) struct OddsScale {
    /// From the worst odds to the best, each with the place of its heading.
    spans: Vec<(RatioSpan, usize)>,
    rounding: Rounding,
    /// A lone number is then a percentage.
    is_in_percent: bool,
}

impl OddsScale {
    /// `None` unless every heading is odds, and they rise or fall in order.
    pub fn read(headings: &[&str], rounding: Rounding) -> Option<Self> {
        let spans = headings.iter().zip(0..).map(|(heading, place)| Some((RatioSpan::parse(heading)?, place)));
        let mut spans = spans.collect::<Option<Vec<_>>>().filter(|spans| !spans.is_empty())?;
        let rises = |spans: &[(RatioSpan, usize)]| spans.windows(2).all(|pair| pair[0].0.is_below(&pair[1].0));
        if !rises(&spans) {
            spans.reverse();
        }
        let is_in_percent = headings.iter().any(|heading| heading.contains('%'));
        rises(&spans).then_some(Self { spans, rounding, is_in_percent })
    }

    pub fn find(&self, key: &Value) -> Result<(usize, Fit), String> {
        let ((worst, first), (best, last)) = (self.spans[0], self.spans[self.spans.len() - 1]);
        let Some(odds) = self.odds(key)? else {
            return Ok((last, if best.highest().is_none() { Fit::Exact } else { Fit::Clamped }));
        };
        if let Some((_, place)) = self.spans.iter().find(|(span, _)| span.contains(odds)) {
            return Ok((*place, Fit::Exact));
        }
        let below = self
            .spans
            .iter()
            .rev()
            .find_map(|(span, place)| Some((span.highest().filter(|end| *end <= odds)?, *place)));
        let above =
            self.spans.iter().find_map(|(span, place)| Some((span.lowest().filter(|end| *end >= odds)?, *place)));
        // Past an end stands the heading that would be printed next: 3.5:1 rounds down to 3:1, and 4:1 is off the chart.
        let lower = below.map(|(end, _)| end).or(worst.lowest().map(next_worse)).unwrap_or(odds);
        let upper = above.map(|(end, _)| end).or(best.highest().map(next_better)).unwrap_or(odds);
        let goes_down = match self.rounding {
            _ if below.is_none() && odds <= lower => true,
            _ if above.is_none() && odds >= upper => false,
            Rounding::Down => true,
            Rounding::Up => false,
            Rounding::Nearest => odds - lower < upper - odds,
        };
        Ok(match (goes_down, below, above) {
            (true, Some((_, place)), _) => (place, Fit::RoundedDown),
            (true, None, _) => (first, Fit::Clamped),
            (false, _, Some((_, place))) => (place, Fit::RoundedUp),
            (false, _, None) => (last, Fit::Clamped),
        })
    }

    /// `None` against no strength at all.
    fn odds(&self, key: &Value) -> Result<Option<Ratio>, String> {
        let (one, other) = match (key, key.as_list()) {
            (Value::Number(number), _) => (*number, if self.is_in_percent { 100 } else { 1 }),
            (_, Some([Value::Number(one), Value::Number(other)])) => (*one, *other),
            _ => {
                let span = key.as_str().and_then(RatioSpan::parse).filter(|span| span.low == span.high);
                let unreadable = || format!("`{}` is not: write them like 5:2", key.plain());
                return span.and_then(|span| span.lowest()).map(Some).ok_or_else(unreadable);
            }
        };
        match (one, other) {
            (0, 0) => Err("0 against 0 has none".into()),
            (0..=STRONGEST, 0..=STRONGEST) => Ok((other > 0).then(|| Ratio::new(one.into(), other.into()))),
            _ => Err(format!("each strength must be from 0 to {STRONGEST}, which {one}:{other} is not")),
        }
    }
}

/// 4:1 after 3:1, and 1:2 after 1:3.
fn next_better(odds: Ratio) -> Ratio {
    if odds >= Ratio::one() || odds.is_zero() { odds.floor() + 1 } else { (odds.recip().ceil() - 1).recip() }
}

fn next_worse(odds: Ratio) -> Ratio {
    if odds.is_zero() { odds } else { next_better(odds.recip()).recip() }
}
