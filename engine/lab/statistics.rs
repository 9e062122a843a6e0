//! Rates and means with 95% intervals. Sums are whole numbers, so that the order of adding never matters.

use serde::Serialize;

const Z95: f64 = 1.959_963_984_540_054;

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct Rate {
    pub wins: u64,
    /// The games, or seats, that the wins are out of.
    pub games: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
}

impl Rate {
    /// With Wilson's interval, which stays within 0 to 1 for few games and for rates near the ends.
    pub fn of(wins: u64, games: u64) -> Self {
        if games == 0 {
            return Self { interval: [0.0, 1.0], ..Self::default() };
        }
        let (count, rate) = (games as f64, wins as f64 / games as f64);
        let spread = Z95 * Z95 / count;
        let centre = (rate + spread / 2.0) / (1.0 + spread);
        let margin = Z95 * (rate * (1.0 - rate) / count + spread / (4.0 * count)).sqrt() / (1.0 + spread);
        Self {
            wins,
            games,
            win_rate: rate,
            interval: [(centre - margin).clamp(0.0, rate), (centre + margin).clamp(rate, 1.0)],
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sums {
    count: u64,
    total: i128,
    squares: i128,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Mean {
    pub count: u64,
    pub mean: f64,
    pub interval: [f64; 2],
}

impl Sums {
    pub fn add(&mut self, value: i64) {
        self.count += 1;
        self.total += i128::from(value);
        self.squares = self.squares.saturating_add(i128::from(value).pow(2));
    }

    pub fn mean(self) -> Mean {
        let count = self.count.max(1) as f64;
        let mean = self.total as f64 / count;
        let variance = (self.squares as f64 - mean * self.total as f64).max(0.0) / (count - 1.0).max(1.0);
        let margin = Z95 * (variance / count).sqrt();
        Mean { count: self.count, mean, interval: [mean - margin, mean + margin] }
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
        assert_eq!(rounded(Rate::of(50, 100).interval), [0.4038, 0.5962]);
        assert_eq!(rounded(Rate::of(0, 10).interval), [0.0, 0.2775]);
    }

    #[test]
    fn a_mean_has_its_standard_error() {
        let mut sums = Sums::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| sums.add(value));
        assert_eq!(rounded(sums.mean().interval), [3.5184, 6.4816]);
    }
}
