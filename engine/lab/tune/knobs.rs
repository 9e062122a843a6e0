//! The values that a search may change, and the settings that can be made of them.

use std::collections::BTreeSet;

use crate::files::{Problem, fits, suggest};
use crate::flow::Rules;
use crate::lab::sweep::{MOST_VALUES, ends};

const MOST_KNOBS: usize = 500;
/// Of a wide range, so many evenly spaced values are tried at a time, beside those near the present one.
const GRID: i128 = 8;

/// The values that `--vary` allows.
#[derive(Debug, Clone)]
pub(crate) enum Allowed {
    /// Ends included.
    Range(i64, i64),
    /// Up to so many above or below today's.
    Near(i64),
    Listed(Vec<String>),
}

impl Allowed {
    /// `2..5`, `a,b,c` or `+-2`.
    pub fn read(values: &str) -> Result<Self, String> {
        let near = ["+-", "±"].iter().find_map(|sign| values.strip_prefix(sign));
        match (ends(values).map(|ends| ends.map(str::parse::<i64>)), near.map(str::parse::<u32>)) {
            (Some([Ok(low), Ok(high)]), _) if low <= high => Ok(Self::Range(low, high)),
            (None, Some(Ok(by))) => Ok(Self::Near(by.into())),
            (None, None) if !values.is_empty() && values.split(',').count() <= MOST_VALUES => {
                Ok(Self::Listed(values.split(',').map(|value| value.trim().to_owned()).collect()))
            }
            _ => Err(format!(
                "give whole numbers, the lowest first, as in 2..5; or up to {MOST_VALUES} values, as in a,b,c"
            )),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Knob {
    pub path: String,
    /// `None` if no file gives it.
    pub today: Option<String>,
    allowed: Allowed,
}

/// By knob, its value; `None` where it is as it is today.
pub(super) type Setting = Vec<Option<String>>;

impl Knob {
    /// The knobs that each path stands for. Of two ranges for one value, the later counts.
    pub fn all(rules: &Rules, varied: &[(String, Allowed)]) -> Result<Vec<Self>, Problem> {
        let mut knobs: Vec<Self> = Vec::new();
        for (pattern, allowed) in varied {
            for knob in Self::matching(rules, pattern, allowed)? {
                knobs.retain(|earlier| {
                    earlier.path.trim_start_matches("options.") != knob.path.trim_start_matches("options.")
                });
                knobs.push(knob);
                if knobs.len() > MOST_KNOBS {
                    return Err(Problem::new(format!("--vary may name at most {MOST_KNOBS} values")));
                }
            }
        }
        Ok(knobs)
    }

    fn matching(rules: &Rules, pattern: &str, allowed: &Allowed) -> Result<Vec<Self>, Problem> {
        let option = pattern.strip_prefix("options.").unwrap_or(pattern);
        let (options, start) = (&rules.game.options, &pattern[..pattern.len() - option.len()]);
        let mut found = if option.contains('.') {
            rules.content.values_at(pattern)
        } else {
            let matching = options.iter().filter(|(name, _)| fits(option, name));
            matching.map(|(name, option)| (format!("{start}{name}"), Some(option.value.plain()))).collect()
        };
        if pattern.contains('*') {
            let is_listed = matches!(allowed, Allowed::Listed(_));
            found.retain(|(_, today)| today.as_ref().is_some_and(|today| is_listed || today.parse::<i64>().is_ok()));
            if found.is_empty() {
                return Err(Problem::new(format!("`{pattern}` stands for no number in the game"))
                    .hint("`show` lists what there is to change"));
            }
        } else if found.is_empty() && !option.contains('.') {
            return Err(
                Problem::new(format!("there is no rule option `{option}`")).hint(suggest(option, options.keys()))
            );
        } else if found.is_empty() {
            // It may be a field that was left at its default. Loading will tell.
            found.push((pattern.to_owned(), None));
        }
        let knob = |(path, today): (String, Option<String>)| {
            let knob = Self { path, today, allowed: allowed.clone() };
            match (allowed, knob.number_today()) {
                (Allowed::Near(by), Some(today)) => {
                    Ok(Self { allowed: Allowed::Range(today.saturating_sub(*by), today.saturating_add(*by)), ..knob })
                }
                (Allowed::Near(_), None) => Err(Problem::new(format!("`{pattern}` is not a plain number today"))
                    .hint("give both ends of its range, as in 2..5")),
                _ => Ok(knob),
            }
        };
        found.into_iter().map(knob).collect()
    }

    fn number_today(&self) -> Option<i64> {
        self.today.as_ref()?.parse().ok()
    }

    /// The values to try next, from where it stands now. Today's is among them.
    pub(super) fn values_from(&self, now: Option<&str>) -> Vec<Option<String>> {
        let values: Vec<String> = match &self.allowed {
            &Allowed::Range(lowest, highest) => {
                let (lowest, highest) = (i128::from(lowest), i128::from(highest));
                let mut numbers: BTreeSet<i128> =
                    (0..=GRID).map(|step| lowest + (highest - lowest) * step / GRID).collect();
                if let Some(now) = now.or(self.today.as_deref()).and_then(|now| now.parse::<i128>().ok()) {
                    let halves = std::iter::successors(Some((highest - lowest) / GRID), |step| Some(step / 2));
                    let steps = halves.take_while(|step| *step > 0).take(GRID as usize).chain([1]);
                    numbers.extend(steps.flat_map(|step| [now - step, now + step]));
                }
                numbers.range(lowest..=highest).map(i128::to_string).collect()
            }
            Allowed::Listed(values) => values.clone(),
            Allowed::Near(_) => unreachable!("it has been made a range"),
        };
        let changed = values.into_iter().filter(|value| Some(value) != self.today.as_ref());
        [None].into_iter().chain(changed.map(Some)).collect()
    }

    /// How far a value is from today's, from 0 to about 1.
    pub(super) fn distance(&self, value: &str) -> f64 {
        match (&self.allowed, self.number_today(), value.parse::<i64>()) {
            (Allowed::Range(lowest, highest), Some(today), Ok(value)) => {
                (value.abs_diff(today) as f64 / highest.abs_diff(*lowest).max(1) as f64).min(1.0)
            }
            _ => 0.5,
        }
    }
}
