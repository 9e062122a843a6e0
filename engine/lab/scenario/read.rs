//! Reads test files, and lays each test over its defaults.

use crate::files::{Content, Data, DataNode, DataReader, Problems, SourceSpan, Sources, extension, keys, suggest};

/// Its defaults apply to every file.
const COMMON: &str = "tests/common.toml";

#[derive(Clone)]
pub(super) struct Scenario {
    pub order: usize,
    pub name: String,
    pub covers: Vec<String>,
    pub players: Option<usize>,
    pub mods: Vec<String>,
    /// The test over its defaults.
    pub node: DataNode,
    /// The defaults' `setup` scripts, then its own.
    pub setups: Vec<DataNode>,
    pub span: SourceSpan,
    /// A mod has made it untrue.
    pub is_skipped: bool,
}

impl Scenario {
    /// The functions in `tests` may rest on what the defaults add, so a test that is only a played game goes without them.
    pub fn has_helpers(&self) -> bool {
        self.node.get("defaults").is_none()
            || !self.setups.is_empty()
            || ["add", "call", "given"].iter().any(|key| self.node.get(key).is_some())
    }

    /// Equal for tests that load the same rules.
    pub fn rules_key(&self) -> String {
        let sources = Sources::default();
        let reader = DataReader::new(&sources);
        format!(
            "{:?}",
            (
                self.has_helpers(),
                self.players,
                &self.mods,
                ["set", "add"].map(|key| self.node.get(key).map(|node| reader.value(node)))
            )
        )
    }
}

pub(super) fn seat_key(key: &str) -> Option<usize> {
    key.strip_prefix("seat")?.parse().ok()
}

pub(super) fn read_scenarios(content: &Content, rule_ids: &[String]) -> Result<(Sources, Vec<Scenario>), Problems> {
    let (mut sources, mut problems) = (Sources::default(), Vec::new());
    let (mut files, mut own_files) = (Vec::new(), 0);
    for folder in [&content.game].into_iter().chain(&content.mods) {
        for (path, text) in folder.files.iter().filter(|(path, _)| {
            path.starts_with("tests/") && !path.starts_with("tests/mods/") && extension(path) == "toml"
        }) {
            let file = sources.add(folder.path(path), text.clone());
            own_files += usize::from(std::ptr::eq(folder, &content.game));
            files.push((path == COMMON, DataNode::parse(&sources, file, &mut problems)));
        }
    }
    let mut skips = Vec::new();
    for folder in &content.mods {
        let file = sources.add(folder.path("mod.toml"), folder.files.get("mod.toml").cloned().unwrap_or_default());
        let manifest = DataNode::parse(&sources, file, &mut Vec::new());
        let listed = manifest.get("mod").and_then(|table| table.get("skips")).map_or(&[][..], DataNode::items);
        skips.extend(listed.iter().filter_map(|item| Some((item.text()?.to_owned(), item.span))));
    }
    let reader = DataReader::new(&sources);
    let mut scenarios = Vec::new();
    for (_, file) in &files {
        let table = reader.table(file, &keys("test_file"));
        table.get("defaults").map(|defaults| reader.table(defaults, &keys("position")));
        let shared = files
            .iter()
            .filter(|(is_common, other)| *is_common && other.span != file.span)
            .map(|(_, common)| common)
            .chain([file]);
        let defaults: Vec<&DataNode> = shared.filter_map(|file| file.get("defaults")).collect();
        for test in table.items("test") {
            scenarios.push(read_scenario(&reader, test, &defaults, rule_ids, scenarios.len()));
        }
    }
    for (skipped, span) in skips {
        let is_meant = |scenario: &Scenario| {
            scenario.span.file < own_files && (scenario.name == skipped || scenario.covers.contains(&skipped))
        };
        if !scenarios.iter().any(is_meant) {
            reader.complain(
                span,
                format!("the game has no test `{skipped}`"),
                suggest(&skipped, scenarios.iter().map(|scenario| &scenario.name)),
            );
        }
        scenarios.iter_mut().for_each(|scenario| scenario.is_skipped |= is_meant(scenario));
    }
    problems.extend(reader.problems.take());
    if problems.is_empty() { Ok((sources, scenarios)) } else { Err(problems.into()) }
}

fn read_scenario(
    reader: &DataReader,
    test: &DataNode,
    defaults: &[&DataNode],
    rule_ids: &[String],
    order: usize,
) -> Scenario {
    let own = reader.table(test, &keys("test"));
    for step in own.items("steps") {
        let seats = step.entries().map(|(key, _)| key).filter(|key| seat_key(key).is_some());
        reader.table(step, &keys("test_step").into_iter().chain(["seat0", "seat1"]).chain(seats).collect::<Vec<_>>());
    }
    let name = own.require("name", "\"what it shows\"");
    let span = name.unwrap_or(test).span;
    let checks_something =
        |node: &DataNode| keys("checks").into_iter().any(|key| key != "seat" && node.get(key).is_some());
    if test.get("fails").is_none() && !checks_something(test) && !own.items("steps").iter().any(checks_something) {
        reader.complain(span, "this test checks nothing", "add `expect`, or another check");
    }
    for id in
        own.items("covers").iter().filter(|id| id.text().is_some_and(|id| !rule_ids.iter().any(|known| known == id)))
    {
        reader.complain(id.span, "RULES.md has no rule with this id", suggest(id.text().unwrap_or(""), rule_ids));
    }
    let mut node = DataNode::empty_table(span);
    let mut setups = Vec::new();
    let defaults = if own.flag("defaults") == Some(false) { &[] } else { defaults };
    for layer in defaults.iter().copied().chain([test]) {
        let mut layer = layer.clone();
        setups.extend(layer.take("setup").iter().flat_map(DataNode::items).cloned());
        // A test's own position is given last, in its own order.
        let overridden: Vec<String> =
            layer.get("given").into_iter().flat_map(DataNode::entries).map(|(key, _)| key.to_owned()).collect();
        if let Some(DataNode { data: Data::Table(given), .. }) =
            node.table_mut().and_then(|table| table.get_mut("given"))
        {
            given.retain(|key, _| !overridden.contains(key));
        }
        node.merge(layer, "", &mut |_, _, _| {});
    }
    if node.get("call").and_then(DataNode::text) == Some("") {
        node.take("call");
    }
    let own_keys: Vec<&str> = node.entries().map(|(key, _)| key).collect();
    let merged = reader.table(&node, &own_keys);
    let (players, mods) = (merged.formula("players", 1..=64).map(|players| players as usize), merged.words("mods"));
    Scenario {
        order,
        name: own.string("name"),
        covers: own.words("covers"),
        players,
        mods,
        setups,
        span,
        node,
        is_skipped: false,
    }
}
