//! Tells from a chart's headings whether they are words, numbers or odds, and checks that they fit the dice.

use std::collections::BTreeSet;

use super::axis::{AxisScale, Picker};
use super::strengths::{OddsScale, Rounding};
use crate::dice::{Dice, HeadingRange};
use crate::files::{DataNode, DataReader, SourceSpan};

pub(super) struct Heading {
    pub text: String,
    pub span: SourceSpan,
}

/// A fault in the numbers of a heading.
struct HeadingFault {
    span: SourceSpan,
    message: String,
    hint: &'static str,
}

/// The totals that a roll with no inputs can give.
pub(super) type PossibleTotals = BTreeSet<i64>;

pub(super) fn reach(reader: &DataReader, node: &DataNode, dice: &Dice) -> Option<PossibleTotals> {
    let odds = dice.needs().next().is_none().then(|| dice.odds(&|_| None))?;
    Some(odds.map_err(|error| reader.dice_error(node, error)).ok()?.outcomes().map(|(total, _)| total).collect())
}

/// `attack : defence`, or the same with `/` between two names or brackets.
fn strengths(text: &str) -> Option<Picker> {
    let is_one_term = |side: &str| {
        side.starts_with('(') && side.ends_with(')')
            || side.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    let divided = || text.split_once('/').filter(|(one, other)| is_one_term(one.trim()) && is_one_term(other.trim()));
    let (one, other) = text.split_once(':').or_else(divided)?;
    let sum = |side: &str| side.trim().parse::<Dice>().ok().filter(|sum| !sum.has_dice());
    Some(Picker::Strengths(sum(one)?, sum(other)?))
}

/// No range of numbers is written so, unless by mistake.
fn looks_like_odds(heading: &str) -> bool {
    let to_one = |(first, _): (&str, &str)| first.trim().parse::<u32>().is_ok_and(|first| first > 1);
    heading.contains([':', '%', '.']) && !heading.contains("..")
        || heading.starts_with("1/")
        || heading
            .trim_end_matches('+')
            .split_once(['-', '–', '/'])
            .filter(|(_, last)| last.trim() == "1")
            .is_some_and(to_one)
}

/// Reads what picks a heading, and what the headings are. Also gives the roll's reach, if it is known.
pub(super) fn read_scale(
    reader: &DataReader,
    headings: &[Heading],
    picker: Option<&DataNode>,
    rounding: Option<Rounding>,
) -> (Option<Picker>, AxisScale, Option<PossibleTotals>) {
    let texts: Vec<&str> = headings.iter().map(|heading| heading.text.as_str()).collect();
    let odds = OddsScale::read(&texts, rounding.unwrap_or_default());
    let written = picker.and_then(DataNode::text).unwrap_or_default();
    if let (Some(node), Some(strengths)) = (picker, strengths(written)) {
        // "1-2 3-4" under a division are ranges, unless something says that they are odds.
        let (ranges, misfits) = read_numbers(headings, None, None);
        let are_ranges = misfits.is_empty()
            && ranges.len() == headings.len()
            && texts.iter().any(|text| text.parse::<u32>().is_err());
        let must_be_odds = written.contains(':') || rounding.is_some();
        match odds {
            Some(odds) if must_be_odds || !are_ranges => return (Some(strengths), AxisScale::Odds(odds), None),
            None if written.contains(':') || texts.iter().any(|text| text.contains([':', '%'])) => {
                let unreadable =
                    headings.iter().find(|heading| OddsScale::read(&[&heading.text], Rounding::Down).is_none());
                let (span, message) = match unreadable {
                    Some(heading) => (heading.span, format!("`{}` is not odds", heading.text)),
                    None => {
                        (node.span, "this needs headings that are odds, each better than the last or each worse".into())
                    }
                };
                reader.complain(span, message, "write them like 1:2 1:1 2:1, 1-2 1-1 2-1 or 50% 100% 150%");
                return (Some(strengths), AxisScale::Words, None);
            }
            _ => {}
        }
    }
    let dice = picker.and_then(|node| reader.dice(node));
    let reach = picker.zip(dice.as_ref()).and_then(|(node, dice)| reach(reader, node, dice));
    let highest =
        if reader.readings.reads_zeros_as_nought() { None } else { highest_of_zeros(headings, dice.as_ref()) };
    let (ranges, misfits) = read_numbers(headings, highest, reach.as_ref());
    let has_dice = dice.as_ref().is_some_and(Dice::has_dice);
    let is_plain_range = |text: &&str| {
        !text.contains(char::is_alphabetic)
            && !text.ends_with('-')
            && HeadingRange::parse(text).is_some_and(|ranges| ranges.len() == 1)
    };
    let scale = match odds.filter(|_| !has_dice) {
        Some(odds) if !misfits.is_empty() && texts.iter().any(|text| looks_like_odds(text)) => AxisScale::Odds(odds),
        _ if misfits.is_empty() => AxisScale::Numbers(ranges),
        _ if has_dice
            || dice.as_ref().is_some_and(|dice| dice.names().len() != 1)
            || texts.iter().any(is_plain_range) =>
        {
            misfits.into_iter().for_each(|misfit| reader.complain(misfit.span, misfit.message, misfit.hint));
            AxisScale::Numbers(ranges)
        }
        _ => AxisScale::Words,
    };
    (dice.map(Picker::Formula), scale, reach)
}

/// The place of a heading such as `00` that stands for the dice's highest total, and that total.
fn highest_of_zeros(headings: &[Heading], dice: Option<&Dice>) -> Option<(usize, i64)> {
    let mut numbers = headings.iter().enumerate().flat_map(|(place, heading)| {
        heading.text.split(|letter: char| !letter.is_ascii_digit()).map(move |digits| (place, digits))
    });
    let (place, highest) =
        numbers.find_map(|(place, digits)| Some((place, HeadingRange::zeros_as_highest(digits)?)))?;
    let ranges = || headings.iter().filter_map(|heading| HeadingRange::parse(&heading.text)).flatten();
    if ranges().any(|range| range.contains(highest) || range.low < 0)
        || !ranges().any(|range| range.high == highest - 1)
    {
        return None;
    }
    let is_last = place > 0 && place + 1 == headings.len();
    let stands_alone = ranges().any(|range| range == HeadingRange { low: 0, high: 0 });
    let is_highest = match dice.filter(|dice| dice.has_dice()) {
        // With a modifier, nought may really come up, so only the heading's place can tell.
        Some(dice) if dice.needs().next().is_some() && !(is_last && stands_alone) => false,
        Some(dice) => {
            let totals: PossibleTotals = dice.odds(&|_| Some(0)).ok()?.outcomes().map(|(total, _)| total).collect();
            // Printed last, `00` is the top of the dice even under a fixed modifier, unless they count from nought.
            let is_printed_last = is_last && stands_alone && highest > 10 && totals.first() != Some(&0);
            totals.last() == Some(&highest) && !totals.contains(&0) || is_printed_last
        }
        None => is_last && highest > 10,
    };
    is_highest.then_some((place, highest))
}

/// Gives each range with the place of its heading.
fn read_numbers(
    headings: &[Heading],
    highest: Option<(usize, i64)>,
    reach: Option<&PossibleTotals>,
) -> (Vec<(HeadingRange, usize)>, Vec<HeadingFault>) {
    let (mut ranges, mut misfits) = (Vec::new(), Vec::new());
    for (place, Heading { text, span }) in headings.iter().enumerate() {
        let mut misfit = |message, hint| misfits.push(HeadingFault { span: *span, message, hint });
        match HeadingRange::parse(text) {
            Some(own) if own.iter().all(|range| range.low <= range.high) => {
                ranges.extend(own.into_iter().map(|range| (range, place)))
            }
            Some(_) => misfit(format!("`{text}` runs backwards"), "put the lower number first"),
            None => {
                misfit(format!("`{text}` is not a number or a range"), "write it like 7, 2-8, 12+, <=6 or \"2, 12\"")
            }
        }
    }
    if let Some((place, highest)) = highest {
        ranges.retain(|(range, _)| *range != HeadingRange { low: 0, high: 0 });
        ranges.push((HeadingRange { low: highest, high: highest }, place));
    }
    if !misfits.is_empty() {
        return (ranges, misfits);
    }
    let mut ascending = ranges.clone();
    ascending.sort();
    for pair in ascending.windows(2) {
        let ((lower, before), (upper, place)) = (pair[0], pair[1]);
        let (before, Heading { text, span }) = (&headings[before].text, &headings[place]);
        if upper.low <= lower.high {
            let message = format!("`{text}` overlaps `{before}`");
            misfits.push(HeadingFault { span: *span, message, hint: "each number must have exactly one heading" });
            continue;
        }
        let gap = lower.high + 1..upper.low;
        if let Some(missed) = reach.map_or_else(|| gap.clone().next(), |reach| reach.range(gap.clone()).next().copied())
        {
            let message = format!("nothing covers {missed}, between `{before}` and `{text}`");
            misfits.push(HeadingFault { span: *span, message, hint: "widen one of them, or add the missing heading" });
        }
    }
    (ranges, misfits)
}
