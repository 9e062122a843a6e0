//! Shares out a guided search's playouts among its choices, where something is hidden. Every choice that is still in plays
//! the same samples, so the luck of the deal cancels out, and after each heat the worse half drop out.

use crate::state::Random;

/// Another choice must beat the guide's by so many standard errors.
const TRUST_IN_GUIDE: f64 = 0.5;

struct Contender {
    node: usize,
    /// By sample.
    rewards: Vec<f64>,
}

pub(super) struct Heats {
    /// The guide's choice comes first, and stays to the end.
    field: Vec<Contender>,
    playouts_left: usize,
    /// How many each is to have had by the end of this heat.
    due: usize,
}

impl Contender {
    fn total(&self) -> f64 {
        self.rewards.iter().sum()
    }
}

impl Heats {
    pub fn new(advised: usize, choices: &[usize], playouts: usize, luck: &mut Random) -> Self {
        let mut others: Vec<usize> = choices.iter().copied().filter(|node| *node != advised).collect();
        // There may be too few playouts for them all.
        luck.shuffle(&mut others);
        others.truncate((playouts / 2).max(1));
        let field = [advised].into_iter().chain(others).map(|node| Contender { node, rewards: Vec::new() }).collect();
        Self { field, playouts_left: playouts, due: 0 }
    }

    /// The choice to try next.
    pub fn next(&mut self) -> usize {
        if self.field.iter().all(|runner| runner.rewards.len() >= self.due) {
            if self.due > 0 {
                self.field[1..].sort_by(|a, b| b.total().total_cmp(&a.total()));
                self.field.truncate(self.field.len().div_ceil(2).max(2));
            }
            let heats_left = self.field.len().next_power_of_two().ilog2().max(1) as usize;
            self.due += (self.playouts_left / heats_left / self.field.len()).max(1);
        }
        self.playouts_left = self.playouts_left.saturating_sub(1);
        self.field.iter().min_by_key(|runner| runner.rewards.len()).expect("the guide's is there").node
    }

    pub fn note(&mut self, node: usize, reward: f64) {
        self.field.iter_mut().filter(|runner| runner.node == node).for_each(|runner| runner.rewards.push(reward));
    }

    pub fn best(&self) -> usize {
        let (advised, others) = self.field.split_first().expect("the guide's is there");
        let margin = |runner: &Contender| {
            let gains: Vec<f64> = runner.rewards.iter().zip(&advised.rewards).map(|(own, other)| own - other).collect();
            let (count, total) = (gains.len().max(1) as f64, gains.iter().sum::<f64>());
            let scatter: f64 = gains.iter().map(|gain| (gain - total / count) * (gain - total / count)).sum();
            (total - TRUST_IN_GUIDE * scatter.sqrt()) / count
        };
        let better = others.iter().map(|runner| (margin(runner), runner.node)).filter(|(margin, _)| *margin > 0.0);
        better.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(advised.node, |(_, node)| node)
    }
}
