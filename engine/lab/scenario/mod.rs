//! Scenario tests: a position, forced chance, answers, and what must then hold. They are content, in a game's `tests` folder.

mod checks;
mod position;
mod read;
mod report;
mod runner;
#[cfg(feature = "cli")]
pub(crate) mod start;
#[cfg(feature = "cli")]
pub(crate) mod write;

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;

use super::studies::Lab;
use crate::files::{Assembly, Content, Data, DataNode, Problem, Problems, Sources};
use crate::flow::Rules;
use read::Scenario;
pub use report::{TestReport, TestResult};

/// The tests of a game, and of the mods that it is given.
pub(crate) struct Suite {
    pub content: Content,
    sources: Arc<Sources>,
    scenarios: Vec<Scenario>,
    rule_ids: Vec<String>,
    pub trace: bool,
}

impl Lab<'_> {
    /// Runs the scenario tests whose name, file or rule ids contain `only`. With `trace`, each gives its log, with the
    /// effects that fire and those that do not.
    pub fn test(&self, content: Content, only: &str, trace: bool) -> Result<TestReport, Problems> {
        let suite = Suite { trace, ..Suite::read(content.strict())? };
        self.run(|| Ok(suite.run(only)))
    }
}

impl Suite {
    pub fn read(content: Content) -> Result<Self, Problems> {
        let rule_ids = rule_ids(&content);
        let (sources, scenarios) = read::read_scenarios(&content, &rule_ids)?;
        Ok(Self { content, sources: sources.into(), scenarios, rule_ids, trace: false })
    }

    /// Runs the tests whose name, file or rule ids contain `filter`.
    pub fn run(&self, filter: &str) -> TestReport {
        let is_wanted = |scenario: &&Scenario| {
            [&scenario.name, &self.sources.place(scenario.span)]
                .into_iter()
                .chain(&scenario.covers)
                .any(|text| text.contains(filter))
        };
        let groups = self.groups(self.scenarios.iter().filter(is_wanted));
        let mut results: Vec<(usize, TestResult)> =
            groups.par_iter().flat_map_iter(|group| self.run_group(&self.content, group)).collect();
        results.sort_by_key(|(order, _)| *order);
        let tests: Vec<TestResult> = results.into_iter().map(|(_, result)| result).collect();
        let covered: BTreeSet<&String> = self.scenarios.iter().flat_map(|scenario| &scenario.covers).collect();
        let passed = tests.iter().filter(|test| test.ok).count();
        TestReport {
            passed,
            failed: tests.len() - passed,
            skipped: self.scenarios.iter().filter(is_wanted).filter(|scenario| scenario.is_skipped).count(),
            tests,
            uncovered: self.rule_ids.iter().filter(|id| !covered.contains(id)).cloned().collect(),
        }
    }

    /// Whether any test fails with these files in place of the game's own.
    pub fn catches(&self, changed: &Content) -> bool {
        self.groups(self.scenarios.iter())
            .iter()
            .any(|group| self.run_group(changed, group).any(|(_, result)| !result.ok))
    }

    /// Tests that play by the same rules share one loading of them. The largest group comes first.
    fn groups<'a>(&self, scenarios: impl Iterator<Item = &'a Scenario>) -> Vec<Vec<&'a Scenario>> {
        let mut groups: IndexMap<String, Vec<&Scenario>> = IndexMap::new();
        scenarios
            .filter(|scenario| !scenario.is_skipped)
            .for_each(|scenario| groups.entry(scenario.rules_key()).or_default().push(scenario));
        groups.sort_by_cached_key(|_, group| std::cmp::Reverse(group.len()));
        groups.into_values().collect()
    }

    fn run_group<'a>(
        &'a self,
        content: &Content,
        group: &'a [&Scenario],
    ) -> impl Iterator<Item = (usize, TestResult)> + use<'a> {
        let rules = self.load(content.clone(), group[0]);
        group.iter().map(move |scenario| {
            let (failure, log) = runner::run(&rules, scenario, &self.sources, self.trace);
            let (name, covers, place) =
                (scenario.name.clone(), scenario.covers.clone(), self.sources.place(scenario.span));
            (
                scenario.order,
                TestResult {
                    name,
                    ok: failure.is_none(),
                    covers,
                    place,
                    failure: failure.map(|failure| failure.to_string()),
                    log,
                },
            )
        })
    }

    fn load(&self, mut content: Content, scenario: &Scenario) -> Result<Rules, Problems> {
        content.players = scenario.players.or(content.players);
        for id in &scenario.mods {
            if !content.mods.iter().any(|folder| folder.name.ends_with(id.as_str())) {
                content = content.with_mod(id)?;
            }
        }
        Rules::assembled(&content, &self.sources, |assembly| scenario.adjust(&content, assembly))
    }
}

impl Scenario {
    /// Adds what this test alone has to the game.
    fn adjust(&self, content: &Content, assembly: &mut Assembly) -> Result<(), Problem> {
        for folder in [&content.game].into_iter().chain(&content.mods).filter(|_| self.has_helpers()) {
            assembly.add_test_scripts(folder);
        }
        let leaf = |data| DataNode::new(data, self.span);
        let keys = [("seen_by", Data::Text("nobody".into())), ("internal", Data::Flag(true))];
        let set_aside = leaf(Data::Table(keys.into_iter().map(|(key, data)| (key.to_owned(), leaf(data))).collect()));
        let zones = DataNode::holding("zones", DataNode::holding(position::SET_ASIDE, set_aside));
        for added in self.node.get("add").cloned().into_iter().chain([zones]) {
            assembly.root.merge(added, "", &mut |_, _, _| {});
        }
        self.node
            .get("set")
            .into_iter()
            .flat_map(DataNode::entries)
            .try_for_each(|(path, value)| assembly.set(path, value.clone()))
    }
}

/// The ids in the RULES.md of a game and its mods: capitals and digits with two hyphens or more, ending in a number.
fn rule_ids(content: &Content) -> Vec<String> {
    let pages: Vec<String> = content.rule_pages().collect();
    let words =
        pages.iter().flat_map(|page| page.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-'));
    let is_id = |word: &&str| {
        let parts: Vec<&str> = word.split('-').collect();
        let is_capitals = |part: &&str| {
            part.starts_with(|letter: char| letter.is_ascii_uppercase())
                && !part.contains(|letter: char| letter.is_ascii_lowercase())
        };
        parts.len() > 2
            && parts[..parts.len() - 1].iter().all(is_capitals)
            && parts[parts.len() - 1].parse::<u32>().is_ok()
    };
    words.filter(is_id).map(str::to_owned).collect::<indexmap::IndexSet<_>>().into_iter().collect()
}
