//! The lab's commands, for programs.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

use serde_json::{Map, Value as Json, json};

use super::compare::{CompareShard, Comparison, Naming, Pairing};
use super::orders::{self, Recipe, WorkOrder, Workers, hand_out, parts};
use super::plan::{Aims, Change, Plan, Variation};
use super::report::Report;
use super::shards::{Place, Shard};
use super::sim::{Played, Study};
use super::tally::Tally;
use super::threads::pool;
use super::tree::walk_tree;
use super::tune::Brief;
use super::worth::{Experiment, Method, WorthShard};
use crate::files::{Content, Problem, Problems};
use crate::flow::Rules;
use crate::stop::Stop;

/// Runs studies, here or through [`Workers`]. Results are the JSON of their commands, and only `seconds` depends on
/// where they are played.
///
/// ```
/// use turnwright::{Content, Lab, Plan, built_in_games};
///
/// let mut plan = Plan::default();
/// plan.games = 4;
/// assert_eq!(Lab::default().rows(Content::open(built_in_games()[0])?, &plan)?.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
#[non_exhaustive]
pub struct Lab<'w> {
    /// How many threads to use here. `None` is every core.
    pub threads: Option<usize>,
    /// Keep a clone of it, to end the work early.
    pub stop: Stop,
    /// If there are any, they play the games of `simulate`, `compare`, `worth` and `tune`.
    pub workers: Option<&'w dyn Workers>,
    warnings: Mutex<Vec<Problem>>,
}

impl Lab<'_> {
    /// The most threads that it can use.
    pub const MOST_THREADS: usize = 256;

    /// Runs any of the library's long work, such as a bot's search, so that it can be stopped.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T, Problems> + Send) -> Result<T, Problems> {
        let result = self.on_threads(work)??;
        if self.stop.is_requested() { Err(Problem::new("the work was stopped").into()) } else { Ok(result) }
    }

    /// Work that is stopped still gives what it has.
    pub(crate) fn on_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Problem> {
        if self.threads.is_some_and(|threads| !(1..=Self::MOST_THREADS).contains(&threads)) {
            return Err(Problem::new(format!("use from 1 to {} threads", Self::MOST_THREADS)));
        }
        Ok(pool(self.threads, self.stop.clone())?.install(work))
    }

    /// Plays one order that another lab has given its [`Workers`].
    pub fn work(&self, order: &str) -> Result<String, Problems> {
        self.run(|| orders::carry_out(order))
    }

    /// Those of the rules that it has loaded, each once.
    pub fn into_warnings(self) -> Vec<Problem> {
        self.warnings.into_inner().unwrap_or_default()
    }

    fn study(&self, content: Content, plan: &Plan) -> Result<Study, Problems> {
        let study = plan.load(content.with_bots(&plan.bots)?)?;
        let mut warnings = self.warnings.lock().expect("no thread panics while it holds this");
        for warning in study.rules.warnings() {
            if !warnings.contains(warning) {
                warnings.push(warning.clone());
            }
        }
        Ok(study)
    }

    fn tallies(&self, batches: &[(&Study, Range<u64>)]) -> Result<Vec<Tally>, Problems> {
        let Some(workers) = self.workers else { return Ok(Study::tallies(batches, &|_| {})) };
        let places = |games: &Range<u64>| parts(workers, batches.len(), games.end - games.start);
        let orders = batches.iter().flat_map(|(study, games)| {
            let share = |place: Place| place.games(games.end - games.start);
            let order = move |share: Range<u64>| WorkOrder::Tally {
                study: Recipe::of(study),
                games: games.start + share.start..games.start + share.end,
            };
            places(games).map(share).map(order)
        });
        let mut played = hand_out::<Tally>(workers, orders)?.into_iter();
        let whole = |(_, games): &(&Study, Range<u64>)| {
            let mut whole = Tally::default();
            played.by_ref().take(places(games).count()).for_each(|part| whole.absorb(part));
            whole
        };
        Ok(batches.iter().map(whole).collect())
    }

    /// As `sim`.
    pub fn simulate(&self, content: Content, plan: &Plan) -> Result<Report, Problems> {
        self.run(|| {
            let (study, started) = (self.study(content, plan)?, Instant::now());
            let tally = self.tallies(&[(&study, 0..study.games)])?.swap_remove(0);
            Ok(Report::of(study.subject(), &Tally { seconds: started.elapsed().as_secs_f64(), ..tally }))
        })
    }

    /// The rows of `sim --csv`, with a column for each measure.
    pub fn rows(&self, content: Content, plan: &Plan) -> Result<Vec<Map<String, Json>>, Problems> {
        self.run(|| {
            let study = self.study(content, plan)?;
            let (columns, mut rows) = (study.columns(), Vec::new());
            study.tally(0..study.games, Some(|played: &Played| rows.push(study.row(&columns, played))), |_| {});
            Ok(rows)
        })
    }

    /// As `compare`.
    pub fn compare(&self, content: Content, plan: &Plan, change: &Change) -> Result<Json, Problems> {
        if change.game.is_none() && change.mods.is_empty() && change.settings.is_empty() && change.sweeps.is_empty() {
            let problem = Problem::new("there is nothing to compare the game with");
            return Err(problem.hint("give a mod, a setting, a sweep or a changed game").into());
        }
        self.run(|| {
            let (base, mut changes) = (self.study(content.clone(), plan)?, Vec::new());
            let modded = change.game.clone().unwrap_or(content).players(base.rules.game.players());
            let modded = change.mods.iter().try_fold(modded, |content, name| content.with_mod(name))?;
            for Variation { naming, settings } in change.variations(change.game.as_ref().map(Content::name))? {
                let content = settings.iter().fold(modded.clone(), |content, (key, value)| content.set(key, value));
                changes.push((naming, self.study(content, plan)?));
            }
            Ok(Comparison::document(&self.pair(&base, changes)?.reports(base.games)))
        })
    }

    fn pair(&self, base: &Study, changes: Vec<(Naming, Study)>) -> Result<CompareShard, Problems> {
        let Some(workers) = self.workers else {
            let play = |(naming, changed)| Pairing::play([base, &changed], naming, Place::WHOLE, |_| {});
            return Ok(CompareShard { place: Place::WHOLE, pairings: changes.into_iter().map(play).collect() });
        };
        let places = || parts(workers, changes.len(), base.games);
        let orders = places().flat_map(|place| {
            changes.iter().map(move |(naming, changed)| WorkOrder::Pairs {
                studies: [base, changed].map(Recipe::of).into(),
                naming: naming.clone(),
                place,
            })
        });
        let mut played = hand_out::<Pairing>(workers, orders)?.into_iter();
        let shard =
            |place| (String::new(), CompareShard { place, pairings: played.by_ref().take(changes.len()).collect() });
        Ok(Shard::merge(places().map(shard).collect())?)
    }

    /// As `worth`, of the cards that `only` names or else of all.
    pub fn worth(&self, content: Content, plan: &Plan, only: &[String], by: Option<Method>) -> Result<Json, Problems> {
        self.run(|| {
            let study = self.study(Content { has_blanks: true, ..content }, plan)?;
            let cards = Experiment::cards(&study.rules.game, only)?;
            let Some(workers) = self.workers else {
                return Ok(json!(Experiment::new(&study, cards, by).run(Place::WHOLE, |_| {}).report()));
            };
            let order = |place| WorkOrder::Worth { study: Recipe::of(&study), cards: cards.clone(), method: by, place };
            let shards = hand_out::<WorthShard>(workers, parts(workers, 1, study.games).map(order))?;
            Ok(json!(Shard::merge(shards.into_iter().map(|shard| (String::new(), shard)).collect())?.report()))
        })
    }

    /// As `tune`, but it writes no mod. A bot that learns for the second opinion does so here, and plays here.
    pub fn tune(&self, content: Content, plan: &Plan, aims: &Aims) -> Result<Json, Problems> {
        self.run(|| {
            let study = self.study(content.with_bots(&aims.confirm_with)?, plan)?;
            let (brief, failure) = (Brief::new(study, aims)?, OnceCell::new());
            let play = |batches: &[(&Study, Range<u64>)]| {
                self.tallies(batches).unwrap_or_else(|problems| {
                    self.stop.request();
                    failure.get_or_init(|| problems);
                    vec![Tally::default(); batches.len()]
                })
            };
            let tuned = brief.tune(&play, &|_| {});
            failure.into_inner().map_or(Ok(()), Err)?;
            let Some(tuning) = tuned? else { return Ok(Json::Null) };
            let mut document = json!(tuning);
            document["verdict"] = tuning.verdict().into();
            Ok(document)
        })
    }

    /// As `tree`, to a depth or to the end. It fails if there are more positions than `most_nodes`.
    pub fn tree(&self, rules: &Rules, depth: Option<usize>, most_nodes: u64) -> Result<Json, Problems> {
        self.run(|| Ok(json!(walk_tree(rules, depth, most_nodes)?)))
    }
}
