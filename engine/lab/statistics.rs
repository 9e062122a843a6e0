//! Rates, means and differences, with 95% intervals.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize, Serializer};

const Z95: f64 = 1.959_963_984_540_054;
/// The interval of a single value, which says nothing of where the mean lies.
const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// In JSON, an interval with no ends is `null`.
pub(super) fn bounded<S: Serializer>(interval: &[f64; 2], serializer: S) -> Result<S::Ok, S::Error> {
    Some(interval).filter(|interval| **interval != UNBOUNDED).serialize(serializer)
}

/// How sure an interval is.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Confidence {
    /// The chance of a miss on each side.
    tail: f64,
    /// How many standard errors that takes, with many values.
    errors: f64,
}

impl Confidence {
    pub const USUAL: Self = Self { tail: 0.025, errors: Z95 };

    /// So that all of so many intervals hold together, 19 times in 20 (Bonferroni).
    pub fn among(intervals: usize) -> Self {
        if intervals <= 1 {
            return Self::USUAL;
        }
        // Hastings's approximation, which is good to three places.
        let tail = Self::USUAL.tail / intervals as f64;
        let root = (-2.0 * tail.ln()).sqrt();
        let above = 2.515_517 + root * (0.802_853 + root * 0.010_328);
        let below = 1.0 + root * (1.432_788 + root * (0.189_269 + root * 0.001_308));
        Self { tail, errors: root - above / below }
    }

    /// How many times as wide it makes an interval as usual.
    pub fn widening(self) -> f64 {
        self.errors / Z95
    }

    /// Student's t: exact for one and two degrees of freedom, and otherwise by the first terms of its series.
    fn errors_with(self, freedom: f64) -> f64 {
        let Self { tail, errors: z } = self;
        if freedom <= 1.0 {
            return 1.0 / (std::f64::consts::PI * tail).tan();
        }
        if freedom <= 2.0 {
            return (1.0 - 2.0 * tail) / (2.0 * tail * (1.0 - tail)).sqrt();
        }
        let series = |factors: &[f64]| z * factors.iter().fold(0.0, |sum, factor| sum * z * z + factor);
        let terms = [
            series(&[1.0, 1.0]) / 4.0,
            series(&[5.0, 16.0, 3.0]) / 96.0,
            series(&[3.0, 19.0, 17.0, -15.0]) / 384.0,
            series(&[79.0, 776.0, 1482.0, -1920.0, -945.0]) / 92_160.0,
        ];
        z + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom)
    }
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Count {
    pub wins: u64,
    pub games: u64,
}

impl Count {
    pub fn of(won: bool) -> Self {
        Self { wins: won.into(), games: 1 }
    }

    pub fn rate(self) -> Rate {
        let win_rate = self.wins as f64 / self.games.max(1) as f64;
        Rate { wins: self.wins, games: self.games, win_rate, interval: wilson(win_rate, self.games as f64) }
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.games += other.games;
    }
}

/// The wins of several seats in each game. Partners win together, so they are not as many trials as they are seats.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Clustered {
    count: Count,
    /// The sums, over games, of wins², wins × seats and seats².
    products: [u64; 3],
}

impl Clustered {
    pub fn of(game: Count) -> Self {
        Self { count: game, products: [game.wins * game.wins, game.wins * game.games, game.games * game.games] }
    }

    /// These wins, out of the seats of more games, in which there were none.
    pub fn wins_among(self, all: Self) -> Self {
        let [wins_squared, wins_by_seats, _] = self.products;
        Self {
            count: Count { games: all.count.games, ..self.count },
            products: [wins_squared, wins_by_seats, all.products[2]],
        }
    }

    pub fn rate(self) -> Rate {
        let (plain, [wins, both, seats]) = (self.count.rate(), self.products.map(|sum| sum as f64));
        let (share, count) = (plain.win_rate, plain.games as f64);
        let scatter = wins - 2.0 * share * both + share * share * seats;
        let trials = if share > 0.0 && share < 1.0 {
            share * (1.0 - share) * count * count / scatter.max(f64::MIN_POSITIVE)
        } else {
            count * count / seats.max(1.0)
        };
        Rate { interval: wilson(share, trials.min(count)), ..plain }
    }
}

impl AddAssign for Clustered {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.products.iter_mut().zip(other.products).for_each(|(sum, more)| *sum += more);
    }
}

/// A share of wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// How many were won.
    pub wins: u64,
    /// The games, or seats, that the wins are out of.
    pub games: u64,
    /// From 0 to 1.
    pub win_rate: f64,
    /// Wilson's 95% interval.
    pub interval: [f64; 2],
}

/// It stays within 0 to 1 for few trials and for rates near the ends.
fn wilson(rate: f64, trials: f64) -> [f64; 2] {
    if trials == 0.0 {
        return [0.0, 1.0];
    }
    let spread = Z95 * Z95 / trials;
    let centre = (rate + spread / 2.0) / (1.0 + spread);
    let margin = Z95 * (rate * (1.0 - rate) / trials + spread / (4.0 * trials)).sqrt() / (1.0 + spread);
    [(centre - margin).max(0.0).min(rate), (centre + margin).min(1.0).max(rate)]
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Sums {
    count: u64,
    total: i128,
    squares: i128,
    /// How many were 0 or more. Parts from a version that did not count them have none.
    #[serde(default)]
    not_negative: u64,
}

/// The mean of a measure.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// How many values it is the mean of.
    pub count: u64,
    /// The mean.
    pub mean: f64,
    /// Its 95% interval, taking the values as independent. It goes below 0 only if some value did. Of a single value it has
    /// no ends, and in JSON is `null`.
    #[serde(serialize_with = "bounded")]
    pub interval: [f64; 2],
    /// The spread of the values themselves: their standard deviation.
    pub deviation: f64,
}

impl Mean {
    fn of(count: u64, total: f64, squares: f64, confidence: Confidence) -> Self {
        let size = count.max(1) as f64;
        let (mean, freedom) = (total / size, (size - 1.0).max(1.0));
        let variance = (squares - mean * total).max(0.0) / freedom;
        let margin = confidence.errors_with(freedom) * (variance / size).sqrt();
        let interval = if count > 1 { [mean - margin, mean + margin] } else { UNBOUNDED };
        Self { count, mean, interval, deviation: variance.sqrt() }
    }
}

impl Sums {
    pub fn of(value: i64) -> Self {
        Self { count: 1, total: value.into(), squares: i128::from(value).pow(2), not_negative: u64::from(value >= 0) }
    }

    pub fn mean(self) -> Mean {
        let mut mean = Mean::of(self.count, self.total as f64, self.squares as f64, Confidence::USUAL);
        if self.not_negative == self.count && self.count > 1 {
            mean.interval[0] = mean.interval[0].max(0.0);
        }
        mean
    }
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.not_negative += other.not_negative;
        self.total = self.total.saturating_add(other.total);
        self.squares = self.squares.saturating_add(other.squares);
    }
}

/// One quantity, measured in pairs of games that share a seed.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Pairs {
    count: u64,
    base: Total,
    changed: Total,
    squares: Total,
}

/// A sum of fractions, kept in whole units so that its parts can be added in any order to the same result.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct Total(i128);

impl Total {
    const UNITS: f64 = (1u64 << 48) as f64;

    fn of(amount: f64) -> Self {
        Self((amount * Self::UNITS).round() as i128)
    }

    fn get(self) -> f64 {
        self.0 as f64 / Self::UNITS
    }
}

impl AddAssign for Total {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}

impl AddAssign for Pairs {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.base += other.base;
        self.changed += other.changed;
        self.squares += other.squares;
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Difference {
    pub pairs: u64,
    pub base: f64,
    pub changed: f64,
    pub delta: f64,
    #[serde(serialize_with = "bounded")]
    pub interval: [f64; 2],
    /// The interval leaves out 0.
    pub detected: bool,
}

impl Pairs {
    pub fn add(&mut self, base: f64, changed: f64) {
        let squares = Total::of((changed - base) * (changed - base));
        *self += Self { count: 1, base: Total::of(base), changed: Total::of(changed), squares };
    }

    pub fn add_flags(&mut self, base: bool, changed: bool) {
        self.add(u8::from(base).into(), u8::from(changed).into());
    }

    fn gain(self) -> f64 {
        self.changed.get() - self.base.get()
    }

    pub fn of_means(self, confidence: Confidence) -> Difference {
        self.with(Mean::of(self.count, self.gain(), self.squares.get(), confidence).interval)
    }

    /// Agresti and Min's interval adds half a pair of each sort, so that few disagreements prove little.
    pub fn of_rates(self, confidence: Confidence) -> Difference {
        let (size, gain) = (self.count as f64 + 2.0, self.gain());
        let margin = confidence.errors * (self.squares.get() + 1.0 - gain * gain / size).sqrt() / size;
        self.with([(gain / size - margin).max(-1.0), (gain / size + margin).min(1.0)])
    }

    fn with(self, [low, high]: [f64; 2]) -> Difference {
        let size = self.count.max(1) as f64;
        let delta = self.gain() / size;
        Difference {
            pairs: self.count,
            base: self.base.get() / size,
            changed: self.changed.get() / size,
            delta,
            interval: [low.min(delta), high.max(delta)],
            detected: low > 0.0 || high < 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(interval: [f64; 2]) -> [f64; 2] {
        interval.map(|end| (end * 1e4).round() / 1e4)
    }

    #[test]
    fn wilson_intervals() {
        assert_eq!(rounded(wilson(0.5, 100.0)), [0.4038, 0.5962]);
        assert_eq!(rounded(wilson(0.0, 10.0)), [0.0, 0.2775]);
    }

    #[test]
    fn partners_count_as_one_trial() {
        let mut side = Clustered::default();
        (0..30).for_each(|game| side += Clustered::of(Count { wins: if game < 19 { 2 } else { 0 }, games: 2 }));
        assert_eq!((side.rate().wins, rounded(side.rate().interval)), (38, rounded(wilson(19.0 / 30.0, 30.0))));
    }

    #[test]
    fn a_mean_has_its_standard_error() {
        let mut sums = Sums::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| sums += Sums::of(value));
        // The standard error is 0.75593, and t is 2.3646 at seven degrees of freedom.
        assert!((sums.mean().interval[1] - 6.7875).abs() < 0.002);
    }

    #[test]
    fn a_paired_interval_counts_only_disagreements() {
        let mut pairs = Pairs::default();
        for (base, changed, count) in [(true, true, 40), (false, true, 12), (true, false, 3), (false, false, 43)] {
            (0..count).for_each(|_| pairs.add_flags(base, changed));
        }
        // 9/100, give or take 1.96 times the root of (16 - 81/100), over 100.
        assert_eq!(rounded(pairs.of_rates(Confidence::USUAL).interval), [0.0136, 0.1664]);
    }

    #[test]
    fn few_values_take_as_many_errors_as_the_tables_say() {
        for (freedom, tabled) in [(1.0, 12.706), (2.0, 4.303), (3.0, 3.182), (10.0, 2.228)] {
            assert!((Confidence::USUAL.errors_with(freedom) - tabled).abs() < 0.005, "{freedom}");
        }
    }

    #[test]
    fn many_intervals_are_each_wider() {
        assert!((Confidence::among(10).errors - 2.807).abs() < 0.001);
        assert!((Confidence::among(50).errors - 3.291).abs() < 0.001);
    }
}
