//! The place where a test starts or ends, for play to go on from.

use std::sync::Arc;

use serde_json::Value as Json;

use super::Suite;
use super::read::Scenario;
use super::runner::Runner;
use crate::files::{DataReader, Problem, Problems, Sources, suggest};
use crate::flow::{Game, Rules};
use crate::value::Value;

const POSITION_KEYS: [&str; 9] = ["mods", "set", "add", "seed", "given", "start", "round", "actor", "call"];

/// A game that stands where a test does.
pub(crate) struct Position {
    pub game: Game,
    /// Those that the test's `setup` left.
    pub variables: Vec<(String, Value)>,
    /// The keys by which another test starts at the same place.
    pub keys: serde_json::Value,
}

impl Suite {
    /// Where a test starts, or with `is_played` where it ends. `wanted` is its name, part of only its name, or its `file:line`.
    pub fn position(&self, wanted: &str, is_played: bool) -> Result<Position, Problems> {
        let named =
            |scenario: &&Scenario| scenario.name == wanted || self.sources.place(scenario.span).ends_with(wanted);
        let partly =
            |scenario: &&Scenario| scenario.name.contains(wanted) || self.sources.place(scenario.span).contains(wanted);
        let found: Vec<&Scenario> = self
            .scenarios
            .iter()
            .find(named)
            .map_or_else(|| self.scenarios.iter().filter(partly).collect(), |exact| vec![exact]);
        let [scenario] = found[..] else {
            let names = if found.is_empty() { self.scenarios.iter().collect() } else { found.clone() };
            let problem = Problem::new(format!("{} tests go by `{wanted}`", found.len()));
            return Err(problem
                .hint(suggest(wanted, names.iter().map(|scenario| format!("\"{}\"", scenario.name))))
                .of_caller()
                .into());
        };
        let mut scenario = scenario.clone();
        if !is_played {
            ["call", "until"].iter().for_each(|key| drop(scenario.node.take(key)));
        }
        let (game, variables) =
            reach(&self.load(self.content.clone(), &scenario)?, &scenario, &self.sources, is_played)?;
        Ok(Position { game, variables, keys: position_keys(&scenario) })
    }
}

/// The game at the test's first question, or with `is_played`, at its end.
fn reach(
    rules: &Rules,
    scenario: &Scenario,
    sources: &Arc<Sources>,
    is_played: bool,
) -> Result<(Game, Vec<(String, Value)>), Problems> {
    let mut runner = Runner::new(rules, scenario, sources, false)?;
    if is_played { runner.play(&scenario.node) } else { runner.settle_chance() }?;
    Ok((runner.game, runner.context.variables))
}

fn position_keys(scenario: &Scenario) -> Json {
    let sources = Sources::default();
    let plain = |node| DataReader::new(&sources).json(node);
    let keys = POSITION_KEYS.iter().filter_map(|key| Some((*key, plain(scenario.node.get(key)?))));
    keys.chain((!scenario.setups.is_empty()).then(|| ("setup", scenario.setups.iter().map(plain).collect()))).collect()
}
