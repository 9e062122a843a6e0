//! The choices that a search has tried, how each has done, and what is proved of them.

use smol_str::SmolStr;

use crate::state::Random;
use crate::value::Text;

/// The reward for a draw.
pub(super) const DRAW: f64 = 0.5;
const EXPLORATION: f64 = 0.7;
/// The share of the range of rewards by which another choice must beat the guide's.
const TRUST_IN_GUIDE: f64 = 0.05;

/// Who made which choice, at which kind of question.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Ply {
    pub seat: usize,
    pub topic: Text,
    pub name: SmolStr,
}

/// How a game ends from some choice on, if everybody plays their best.
#[derive(Debug, Clone)]
pub(super) struct Proof {
    /// By seat.
    pub rewards: Vec<f64>,
    /// How many choices that takes.
    length: usize,
}

#[derive(Default)]
pub(super) struct SearchNode {
    pub made: Ply,
    pub visits: u32,
    /// How often it was legal when its parent was passed.
    available: u32,
    reward: f64,
    pub is_advised: bool,
    children: Vec<usize>,
    /// Nothing is left to chance up to the next question, so `children` are all that can follow.
    pub is_certain: bool,
    /// A playout from here was soon over, so there may be something to prove.
    pub is_near_the_end: bool,
    pub proof: Option<Proof>,
}

pub(super) struct SearchTree {
    pub nodes: Vec<SearchNode>,
    /// The lowest and highest reward so far.
    rewards: Option<(f64, f64)>,
    /// Rewards are 1 for a win and 0 for a loss, and not scores, of which more is always to be had.
    goes_by_wins: bool,
}

impl SearchTree {
    pub const ROOT: usize = 0;

    pub fn new(goes_by_wins: bool) -> Self {
        Self { nodes: vec![SearchNode { is_certain: true, ..SearchNode::default() }], rewards: None, goes_by_wins }
    }

    pub fn has_results(&self) -> bool {
        self.rewards.is_some()
    }

    pub fn child(&mut self, parent: usize, made: Ply) -> usize {
        let known = self.nodes[parent].children.iter().copied().find(|child| self.nodes[*child].made == made);
        known.unwrap_or_else(|| {
            let child = self.nodes.len();
            self.nodes.push(SearchNode { made, ..SearchNode::default() });
            self.nodes[parent].children.push(child);
            child
        })
    }

    fn worth(&self, node: &SearchNode) -> f64 {
        let spread = self.rewards.map(|(lowest, highest)| highest - lowest).filter(|spread| *spread > 0.0);
        node.reward / f64::from(node.visits.max(1)) / spread.unwrap_or(1.0)
            + if node.is_advised { TRUST_IN_GUIDE } else { 0.0 }
    }

    /// Whether it is proved that its maker gets this reward.
    fn is_proved(&self, node: usize, reward: f64) -> bool {
        let SearchNode { made, proof, .. } = &self.nodes[node];
        self.goes_by_wins && proof.as_ref().is_some_and(|proof| proof.rewards[made.seat] == reward)
    }

    /// Those that are not proved to lose, unless all are.
    fn hopeful(&self, legal: &[usize]) -> Vec<usize> {
        let hopeful: Vec<usize> = legal.iter().copied().filter(|node| !self.is_proved(*node, 0.0)).collect();
        if hopeful.is_empty() { legal.to_vec() } else { hopeful }
    }

    /// An untried choice, or else the best by UCB1.
    pub fn select(&mut self, legal: &[usize], luck: &mut Random) -> usize {
        legal.iter().for_each(|node| self.nodes[*node].available += 1);
        let untried: Vec<usize> = legal.iter().copied().filter(|node| self.nodes[*node].visits == 0).collect();
        if !untried.is_empty() {
            let advised = untried.iter().copied().find(|node| self.nodes[*node].is_advised);
            return advised.unwrap_or_else(|| untried[luck.below(untried.len())]);
        }
        let bound = |node: &usize| {
            let node = &self.nodes[*node];
            self.worth(node) + EXPLORATION * (rough_ln(node.available) / f64::from(node.visits)).sqrt()
        };
        self.hopeful(legal).into_iter().max_by(|a, b| bound(a).total_cmp(&bound(b))).expect("a question has a choice")
    }

    /// A playout with no result counts as a draw.
    pub fn learn(&mut self, path: &[usize], rewards: Option<&[f64]>) {
        for &reward in rewards.into_iter().flatten() {
            let (lowest, highest) = self.rewards.unwrap_or((reward, reward));
            self.rewards = Some((lowest.min(reward), highest.max(reward)));
        }
        for node in path {
            let node = &mut self.nodes[*node];
            node.visits += 1;
            node.reward += rewards.map_or(DRAW, |rewards| rewards[node.made.seat]);
        }
    }

    /// The last choice of the path surely ends the game so. Works out what follows for those before it.
    pub fn prove(&mut self, path: &[usize], rewards: Vec<f64>) {
        let (last, earlier) = path.split_last().expect("a path starts with a choice");
        self.nodes[*last].proof = Some(Proof { rewards, length: 1 });
        for &node in earlier.iter().rev().chain([&Self::ROOT]) {
            let Some(best) = self.proved_best(node).and_then(|best| self.nodes[best].proof.clone()) else { return };
            self.nodes[node].proof = Some(Proof { length: best.length + 1, ..best });
        }
    }

    /// The choice that is proved to be the best after this one: the quickest win, or the best of all, put off longest.
    fn proved_best(&self, parent: usize) -> Option<usize> {
        let children = Some(&self.nodes[parent]).filter(|parent| parent.is_certain)?.children.iter().copied();
        let length = |node: &usize| self.nodes[*node].proof.as_ref().map(|proof| proof.length);
        if let Some(win) = children.clone().filter(|child| self.is_proved(*child, 1.0)).min_by_key(length) {
            return Some(win);
        }
        let merit = |child: usize| {
            let SearchNode { made, proof, .. } = &self.nodes[child];
            proof.as_ref().map(|proof| (proof.rewards[made.seat], proof.length, child))
        };
        let merits: Vec<_> = children.map(merit).collect::<Option<_>>()?;
        merits.into_iter().max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(.., child)| child)
    }

    /// The choice to make.
    pub fn best(&self) -> usize {
        let merit = |node: &usize| (self.nodes[*node].visits, self.worth(&self.nodes[*node]));
        let most_tried = || {
            let hopeful = self.hopeful(&self.nodes[Self::ROOT].children).into_iter();
            hopeful.max_by(|a, b| merit(a).partial_cmp(&merit(b)).expect("rewards are numbers"))
        };
        self.proved_best(Self::ROOT).or_else(most_tried).expect("a question has a choice")
    }
}

/// The logarithm, near enough, by arithmetic that gives the same bits on every machine.
fn rough_ln(count: u32) -> f64 {
    let whole = count.max(1).ilog2();
    (f64::from(whole) + f64::from(count.max(1)) / f64::from(1u32 << whole) - 1.0) * std::f64::consts::LN_2
}
