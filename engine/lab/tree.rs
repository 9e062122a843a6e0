//! Walks every answer and chance outcome of a small game.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::files::{Problem, Problems};
use crate::flow::{Game, Rules, Setup};
use crate::state::Outcome;
use crate::state::{Random, Viewer};

/// Random lines of play from which a tree's size is estimated before it is walked.
const PROBES: u32 = 100;
/// An estimate is rough, so only one well past the limit is refused unwalked.
const ESTIMATE_MARGIN: f64 = 3.0;
const DEEPEST: usize = 1_000;
/// Below this depth, each thread keeps to its own branch.
const SHARED_DEPTH: usize = 4;

/// Probabilities and scores are under uniformly random play.
#[derive(Debug, Serialize)]
pub(crate) struct TreeReport {
    pub terminals: u64,
    pub wins: Vec<u64>,
    pub draws: u64,
    /// The endings in which everybody loses.
    pub lost: u64,
    pub nodes_per_depth: Vec<u64>,
    pub win_probability: Vec<f64>,
    pub draw_probability: f64,
    pub loss_probability: f64,
    pub expected_score: Vec<f64>,
    pub information_sets: Vec<usize>,
}

struct Walk {
    depth_limit: usize,
    node_limit: u64,
    nodes: AtomicU64,
    /// For each seat, a fingerprint of each history that it has had to choose in.
    histories: Vec<Mutex<HashSet<u128>>>,
}

/// Who decides next (`None` for chance), and each branch's name and probability. Sealed answers go in seat order.
fn branches(game: &Game) -> (Option<usize>, Vec<(&str, f64)>) {
    if let Some(request) = game.chance_request() {
        let total: usize = request.outcomes.iter().map(|(_, weight)| weight).sum();
        return (
            None,
            request.outcomes.iter().map(|(name, weight)| (name.as_str(), *weight as f64 / total as f64)).collect(),
        );
    }
    let Some(prompt) = game.prompts().iter().min_by_key(|prompt| prompt.seat) else { return (None, Vec::new()) };
    (
        Some(prompt.seat),
        prompt.choices.iter().map(|choice| (choice.name.as_str(), 1.0 / prompt.choices.len() as f64)).collect(),
    )
}

fn follow(game: &Game, seat: Option<usize>, name: &str) -> Result<Game, Problems> {
    let mut next = game.clone();
    let outcome = match seat {
        Some(seat) => next.answer(seat, name),
        None => next.supply(name),
    };
    Ok(outcome.map(|()| next)?)
}

pub(crate) fn walk_tree(rules: &Rules, depth_limit: Option<usize>, node_limit: u64) -> Result<TreeReport, Problems> {
    let root = Game::new(rules, Setup { ask_chance: true, ..Setup::default() })?;
    let players = rules.game.players();
    let walk = Walk {
        depth_limit: depth_limit.unwrap_or(usize::MAX),
        node_limit,
        nodes: AtomicU64::new(0),
        histories: (0..players).map(|_| Mutex::default()).collect(),
    };
    walk.check_estimate(&root)?;
    let mut report = TreeReport::empty(players);
    walk.visit(&root, 0, 1.0, &vec![0; players], &mut report)?;
    report.information_sets = walk.histories.iter().map(|seen| seen.lock().map_or(0, |seen| seen.len())).collect();
    Ok(report)
}

impl Walk {
    fn too_large(&self) -> Problems {
        let problem =
            Problem::new(format!("this game is too large to walk: it has more than {} positions", self.node_limit));
        problem.hint("walk only its opening with --depth, make it smaller with --set, or raise --max-nodes").into()
    }

    /// Knuth's estimate: along a random line, each level has about the product of the branchings so far.
    fn check_estimate(&self, root: &Game) -> Result<(), Problems> {
        let (mut luck, mut estimate) = (Random::new(0, "probes", 0), 0.0);
        for _ in 0..PROBES {
            let (mut game, mut width) = (root.clone(), 1.0);
            for _ in 0..self.depth_limit.min(DEEPEST) {
                let (seat, branches) = branches(&game);
                if branches.is_empty() {
                    break;
                }
                width *= branches.len() as f64;
                estimate += width / f64::from(PROBES);
                if estimate > self.node_limit as f64 * ESTIMATE_MARGIN {
                    return Err(self.too_large());
                }
                game = follow(&game, seat, branches[luck.below(branches.len())].0)?;
            }
        }
        Ok(())
    }

    fn visit(
        &self,
        game: &Game,
        depth: usize,
        probability: f64,
        histories: &[u128],
        report: &mut TreeReport,
    ) -> Result<(), Problems> {
        if self.nodes.fetch_add(1, Ordering::Relaxed) >= self.node_limit || depth > DEEPEST {
            return Err(self.too_large());
        }
        if crate::stop::is_requested() {
            return Ok(());
        }
        report.count_nodes(depth, 1);
        if let Some(outcome) = game.outcome() {
            report.add_ending(outcome, &game.scores()?, probability);
            return Ok(());
        }
        if depth == self.depth_limit {
            return Ok(());
        }
        let (seat, branches) = branches(game);
        let mut histories = histories.to_vec();
        if let Some(seat) = seat {
            histories[seat] = self.remember(game, seat, histories[seat])?;
        }
        let descend = |(name, share): &(&str, f64), report: &mut TreeReport| {
            self.visit(&follow(game, seat, name)?, depth + 1, probability * share, &histories, report)
        };
        if depth >= SHARED_DEPTH {
            return branches.iter().try_for_each(|branch| descend(branch, report));
        }
        let part = |branch| {
            let mut part = TreeReport::empty(histories.len());
            descend(branch, &mut part).map(|()| part)
        };
        branches.par_iter().map(part).collect::<Result<Vec<_>, _>>()?.iter().for_each(|part| report.absorb(part));
        Ok(())
    }

    /// Goes by what the seat is really shown, so that a leak or a missing fact changes the count.
    fn remember(&self, game: &Game, seat: usize, earlier: u128) -> Result<u128, Problems> {
        let shown = (game.view(Viewer::Seat(seat))?, game.log(Viewer::Seat(seat)), game.prompt(seat));
        let mut hasher = Xxh3::new();
        hasher.update(&earlier.to_le_bytes());
        hasher.update(&serde_json::to_vec(&shown).expect("plain data"));
        let history = hasher.digest128();
        self.histories[seat].lock().expect("no thread panics while it holds this").insert(history);
        Ok(history)
    }
}

impl TreeReport {
    fn empty(players: usize) -> Self {
        Self {
            terminals: 0,
            wins: vec![0; players],
            draws: 0,
            lost: 0,
            loss_probability: 0.0,
            nodes_per_depth: Vec::new(),
            win_probability: vec![0.0; players],
            draw_probability: 0.0,
            expected_score: vec![0.0; players],
            information_sets: Vec::new(),
        }
    }

    fn count_nodes(&mut self, depth: usize, count: u64) {
        self.nodes_per_depth.resize(self.nodes_per_depth.len().max(depth + 1), 0);
        self.nodes_per_depth[depth] += count;
    }

    fn add_ending(&mut self, outcome: &Outcome, scores: &[i64], probability: f64) {
        self.terminals += 1;
        if outcome.lost {
            self.lost += 1;
            self.loss_probability += probability;
        } else if outcome.winners.is_empty() {
            self.draws += 1;
            self.draw_probability += probability;
        }
        for seat in &outcome.winners {
            self.wins[*seat] += 1;
            self.win_probability[*seat] += probability;
        }
        self.expected_score
            .iter_mut()
            .zip(scores)
            .for_each(|(expected, score)| *expected += probability * *score as f64);
    }

    fn absorb(&mut self, part: &Self) {
        self.terminals += part.terminals;
        self.draws += part.draws;
        self.lost += part.lost;
        self.loss_probability += part.loss_probability;
        self.draw_probability += part.draw_probability;
        part.nodes_per_depth.iter().enumerate().for_each(|(depth, count)| self.count_nodes(depth, *count));
        for seat in 0..self.wins.len() {
            self.wins[seat] += part.wins[seat];
            self.win_probability[seat] += part.win_probability[seat];
            self.expected_score[seat] += part.expected_score[seat];
        }
    }
}
