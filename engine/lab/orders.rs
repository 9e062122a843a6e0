//! Parts of a study as texts, which other processes or machines can play. Each holds the game's files.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::compare::{Naming, Pairing};
use super::plan::Plan;
use super::shards::Place;
use super::sim::{Played, Study};
use super::worth::{Experiment, Method};
use crate::files::{Content, Problem, Problems};

/// Another release may play the same files otherwise.
const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// More parts than workers even out their work, and lose less of it when one fails.
const PARTS_FOR_EACH_WORKER: usize = 4;

/// Other processes or machines, to which a [`Lab`](super::Lab) hands its games.
pub trait Workers: Sync {
    /// How many can work at once.
    fn count(&self) -> usize;

    /// Gives what [`Lab::work`](super::Lab::work) makes of each order, in the same order, or why it cannot.
    fn work(&self, orders: Vec<String>) -> Result<Vec<String>, String>;
}

/// All that is needed to set a study up again.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Recipe {
    content: Content,
    plan: Plan,
}

#[derive(Serialize, Deserialize)]
pub(super) enum WorkOrder {
    Tally { study: Recipe, games: Range<u64> },
    Pairs { studies: Box<[Recipe; 2]>, naming: Naming, place: Place },
    Worth { study: Recipe, cards: Vec<usize>, method: Option<Method>, place: Place },
}

impl Recipe {
    pub fn of(study: &Study) -> Self {
        let bots = study.bots.iter().map(ToString::to_string).collect();
        let plan = Plan { games: study.games, bots, seed: study.seed, is_round_robin: study.is_round_robin };
        Self { content: study.rules.content.for_play(), plan }
    }

    fn study(self, has_blanks: bool) -> Result<Study, Problems> {
        self.plan.load(Content { has_blanks, ..self.content })
    }
}

/// Into how many parts to cut each of so many jobs, of so many games each.
pub(super) fn parts(workers: &dyn Workers, jobs: usize, games: u64) -> impl Iterator<Item = Place> + use<> {
    let parts = ((PARTS_FOR_EACH_WORKER * workers.count()).div_ceil(jobs.max(1)) as u64).clamp(1, games.max(1));
    (1..=parts).map(move |part| Place { part, parts })
}

/// `T` is what that kind of order comes to.
pub(super) fn hand_out<T: DeserializeOwned>(
    workers: &dyn Workers,
    orders: impl Iterator<Item = WorkOrder>,
) -> Result<Vec<T>, Problems> {
    let orders: Vec<String> = orders.map(|order| format!("{RELEASE}\n{}", to_text(&order))).collect();
    let count = orders.len();
    let results = workers.work(orders).map_err(Problem::new)?;
    if results.len() != count {
        return Err(Problem::new(format!("the workers gave {} results for {count} orders", results.len())).into());
    }
    let unreadable = |error| Problem::new(format!("a worker's result cannot be read: {error}"));
    results.iter().map(|result| Ok(serde_json::from_str(result).map_err(unreadable)?)).collect()
}

pub(super) fn carry_out(order: &str) -> Result<String, Problems> {
    let Some((RELEASE, order)) = order.split_once('\n') else {
        let problem = Problem::new(format!("this order is not from Turnwright {RELEASE}, which this worker runs"));
        return Err(problem.hint("install the same release on every machine").into());
    };
    let unreadable = |error| Problem::new(format!("this order cannot be read: {error}"));
    Ok(match serde_json::from_str(order).map_err(unreadable)? {
        WorkOrder::Tally { study, games } => to_text(&study.study(false)?.tally(games, None::<fn(&Played)>, |_| {})),
        WorkOrder::Pairs { studies, naming, place } => {
            let [base, changed] = *studies;
            to_text(&Pairing::play([&base.study(false)?, &changed.study(false)?], naming, place, |_| {}))
        }
        WorkOrder::Worth { study, cards, method, place } => {
            to_text(&Experiment::new(&study.study(true)?, cards, method).run(place, |_| {}))
        }
    })
}

fn to_text(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("plain data")
}
