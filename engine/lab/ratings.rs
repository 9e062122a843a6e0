//! Ratings on Elo's scale, from how each bot did against each other.

use indexmap::IndexMap;

use super::statistics::Rate;

const AVERAGE: f64 = 1500.0;
/// A lead of so many points is ten to one on.
const TEN_TO_ONE: f64 = 400.0;
const ROUNDS: usize = 2_000;

/// Bradley and Terry's model. Half a win is added each way for each pair, so that a bot that never loses has a rating.
pub(super) fn ratings(matchups: &IndexMap<String, IndexMap<String, Rate>>) -> IndexMap<String, f64> {
    let mut strengths = vec![1.0; matchups.len()];
    for _ in 0..ROUNDS {
        for (bot, rivals) in matchups.values().enumerate().filter(|(_, rivals)| !rivals.is_empty()) {
            let (mut wins, mut expected) = (0.0, 0.0);
            for (rival, rate) in rivals.iter().filter_map(|(name, rate)| Some((matchups.get_index_of(name)?, rate))) {
                wins += rate.wins as f64 + 0.5;
                expected += (rate.games as f64 + 1.0) / (strengths[bot] + strengths[rival]);
            }
            strengths[bot] = wins / expected;
        }
    }
    let points: Vec<f64> = strengths.iter().map(|strength| TEN_TO_ONE * f64::log10(*strength)).collect();
    let middle = points.iter().sum::<f64>() / points.len() as f64;
    matchups.keys().cloned().zip(points.iter().map(|own| (AVERAGE + own - middle).round())).collect()
}
