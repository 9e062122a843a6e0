//! Rates, means and differences, with 95% intervals.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

const Z95: f64 = 1.959_963_984_540_054;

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
}

/// The mean of a measure.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// How many values it is the mean of.
    pub count: u64,
    /// The mean.
    pub mean: f64,
    /// Its 95% interval, taking the values as independent.
    pub interval: [f64; 2],
    /// The spread of the values themselves: their standard deviation.
    pub deviation: f64,
}

impl Mean {
    fn of(count: u64, total: f64, squares: f64) -> Self {
        let size = count.max(1) as f64;
        let (mean, freedom) = (total / size, (size - 1.0).max(1.0));
        let variance = (squares - mean * total).max(0.0) / freedom;
        // Student's t, by the first terms of its series.
        let t = Z95 + 2.372_3 / freedom + 2.822_5 / (freedom * freedom) + 2.555_9 / (freedom * freedom * freedom);
        let margin = t * (variance / size).sqrt();
        Self { count, mean, interval: [mean - margin, mean + margin], deviation: variance.sqrt() }
    }
}

impl Sums {
    pub fn of(value: i64) -> Self {
        Self { count: 1, total: value.into(), squares: i128::from(value).pow(2) }
    }

    pub fn mean(self) -> Mean {
        Mean::of(self.count, self.total as f64, self.squares as f64)
    }
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.total = self.total.saturating_add(other.total);
        self.squares = self.squares.saturating_add(other.squares);
    }
}

/// One quantity, measured in pairs of games that share a seed.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Pairs {
    count: u64,
    base: f64,
    changed: f64,
    squares: f64,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Difference {
    pub pairs: u64,
    pub base: f64,
    pub changed: f64,
    pub delta: f64,
    pub interval: [f64; 2],
    /// The interval leaves out 0.
    pub detected: bool,
}

impl Pairs {
    pub fn add(&mut self, base: f64, changed: f64) {
        self.count += 1;
        self.base += base;
        self.changed += changed;
        self.squares += (changed - base) * (changed - base);
    }

    pub fn add_flags(&mut self, base: bool, changed: bool) {
        self.add(u8::from(base).into(), u8::from(changed).into());
    }

    pub fn of_means(self) -> Difference {
        let interval = Mean::of(self.count, self.changed - self.base, self.squares).interval;
        Difference { detected: self.count > 1 && self.with(interval).detected, ..self.with(interval) }
    }

    /// Agresti and Min's interval adds half a pair of each sort, so that few disagreements prove little.
    pub fn of_rates(self) -> Difference {
        let (size, gain) = (self.count as f64 + 2.0, self.changed - self.base);
        let margin = Z95 * (self.squares + 1.0 - gain * gain / size).sqrt() / size;
        self.with([(gain / size - margin).max(-1.0), (gain / size + margin).min(1.0)])
    }

    fn with(self, [low, high]: [f64; 2]) -> Difference {
        let size = self.count.max(1) as f64;
        let delta = (self.changed - self.base) / size;
        Difference {
            pairs: self.count,
            base: self.base / size,
            changed: self.changed / size,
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
        assert_eq!(rounded(pairs.of_rates().interval), [0.0136, 0.1664]);
    }
}
