//! Reads the `[phases]` and `[actions]` sections.

use super::{ARE_YOU_SURE, Action, Body, OpenStep, Phase, ROOT_PHASE, Step, StepKind, USUAL_LIMIT};
use crate::files::{Code, Data, DataNode, DataReader, DataTable, keys, step_name};
use indexmap::IndexMap;

const MOST_PASSES: i64 = 100_000;
const MOST_SECONDS: i64 = 86_400;
const ACTOR: &[&str] = &["actor"];

pub(in crate::definition) fn read_actions(reader: &DataReader, section: Option<&DataNode>) -> IndexMap<String, Action> {
    let read = |(name, node): (&str, &DataNode)| {
        reader.check_id(name, node.key);
        if name == "ready" {
            reader.complain(node.key, "every open step already offers `ready`", "choose another name");
        }
        let table = reader.table(node, &keys("action"));
        let (targets, forced) = (table.code("targets", ACTOR), table.is("forced"));
        if forced {
            table.require("when", "\"actor.debt > 0\"");
            table.forbid(&["targets", "why_not", "while_ready"], "a forced action is in no menu");
        }
        let parameters = if targets.is_some() { &["actor", "target"] } else { ACTOR };
        let run = reader.code(table.require("run", "\"trade\"")?, parameters)?;
        Some((
            name.to_owned(),
            Action {
                label: table.label(name),
                about: table.string("about"),
                confirm: table.get("confirm").and_then(|node| match node.data {
                    Data::Flag(is_asked) => is_asked.then(|| ARE_YOU_SURE.into()),
                    _ => reader.text(node).map(str::to_owned),
                }),
                run,
                when: table.code("when", ACTOR),
                while_ready: table.is("while_ready"),
                why_not: table.code("why_not", ACTOR),
                targets,
                forced,
            },
        ))
    };
    reader.entries(section).filter_map(read).collect()
}

pub(in crate::definition) fn read_phases(
    reader: &DataReader,
    root: &DataNode,
    actions: &IndexMap<String, Action>,
) -> IndexMap<String, Phase> {
    let listed: Vec<_> = reader.entries(root.get("phases")).collect();
    let names: Vec<&str> = listed.iter().map(|(name, _)| *name).collect();
    if !names.contains(&ROOT_PHASE) {
        reader.complain(
            root.get("phases").unwrap_or(root).key,
            "there is no phase called `game`",
            "play starts there: add [phases.game] with its `steps`",
        );
    }
    let read = |(name, node): (&str, &DataNode)| {
        reader.check_id(name, node.key);
        if ["turn", "step"].contains(&name) {
            reader.complain(
                node.key,
                format!("`{name}` already has a meaning in `stop` and in durations"),
                format!("choose another name, such as `player-{name}`"),
            );
        }
        let table = reader.table(node, &keys("phase"));
        let steps = table.require("steps", "[{ run = \"deal\" }]").map_or(&[][..], DataNode::items);
        let is_open_ended = table.is("repeat") || table.get("while").is_some() || table.get("until").is_some();
        let phase = Phase {
            label: table.text("label").map(str::to_owned),
            steps: steps.iter().filter_map(|step| read_step(reader, step, &names, actions)).collect(),
            times: table.formula("times", 0..=MOST_PASSES).map(|times| times as u32).or((!is_open_ended).then_some(1)),
            as_long_as: table.code("while", ACTOR),
            until: table.code("until", ACTOR),
            stated_limit: table.formula("limit", 1..=MOST_PASSES).map(|limit| limit as u32),
            at_limit: table.code("at_limit", &[]),
            origin: node.key,
        };
        (name.to_owned(), phase)
    };
    let phases = listed.into_iter().map(read).collect();
    check_nesting(reader, &phases);
    phases
}

fn check_nesting(reader: &DataReader, phases: &IndexMap<String, Phase>) {
    let inside = |outer: usize| {
        let mut found: Vec<usize> = Vec::new();
        let mut unvisited = vec![outer];
        while let Some(phase) = unvisited.pop() {
            for inner in phases[phase].steps.iter().filter_map(Step::inner_phase) {
                if !found.contains(&inner) {
                    found.push(inner);
                    unvisited.push(inner);
                }
            }
        }
        found
    };
    let Some(root) = phases.get_index_of(ROOT_PHASE) else { return };
    let played = inside(root);
    for (place, (name, phase)) in phases.iter().enumerate() {
        if inside(place).contains(&place) {
            reader.complain(
                phase.origin,
                format!("the phase `{name}` contains itself"),
                "use `repeat = true` to play a phase again",
            );
        } else if place != root && !played.contains(&place) {
            reader.report(
                reader
                    .sources
                    .problem(phase.origin, format!("no step plays the phase `{name}`"))
                    .hint(format!("add {{ phase = \"{name}\" }} to a list of steps"))
                    .warning(),
            );
        }
    }
}

fn read_step(
    reader: &DataReader,
    node: &DataNode,
    phases: &[&str],
    actions: &IndexMap<String, Action>,
) -> Option<Step> {
    const KINDS: [(&str, &[&str]); 4] = [
        ("table", &["run", "phase"]),
        ("in-turn", &["run", "phase", "who", "next", "skip"]),
        ("sealed", &["run", "then", "who"]),
        ("open", &["actions", "who", "prompt", "limit", "ready_when", "not_ready", "timers", "deadline", "patience"]),
    ];
    let (kind, keys) = KINDS[node
        .get("kind")
        .map_or(Some(0), |kind| reader.find(kind, "kind of step called", KINDS.map(|(name, _)| name)))?];
    let table = reader.table(node, &[&["kind", "name", "when"], keys].concat());
    let who = table.code("who", ACTOR);
    let kind = match kind {
        "table" => StepKind::Table(read_body(reader, table, phases)?),
        "in-turn" => {
            if who.is_some() {
                table.forbid(&["next"], "give the order at the start with `who`, or one at a time with `next`");
            }
            StepKind::InTurn {
                body: read_body(reader, table, phases)?,
                who,
                next: table.code("next", ACTOR),
                skip: table.code("skip", ACTOR),
            }
        }
        "sealed" => StepKind::Sealed {
            run: reader.code(table.require("run", "\"write_bid\"")?, ACTOR)?,
            then: table.code("then", &["actor", "result"]),
            who,
        },
        _ => StepKind::Open(read_open_step(reader, table, who, actions)?),
    };
    Some(Step {
        name: step_name(node).unwrap_or("open").to_owned(),
        when: table.code("when", ACTOR),
        kind,
        origin: node.span,
    })
}

fn read_open_step(
    reader: &DataReader,
    table: DataTable,
    who: Option<Code>,
    actions: &IndexMap<String, Action>,
) -> Option<OpenStep> {
    let listed = table.require("actions", "[\"trade\"]")?.items().iter();
    let listed = listed.filter_map(|action| reader.find(action, "action", actions.keys()));
    let (forced_actions, chosen_actions) = listed.partition(|action| actions[*action].forced);
    let timer = |(name, node): (&str, &DataNode)| Some((name.to_owned(), reader.code(node, &[])?));
    let timers: IndexMap<String, Code> = reader.entries(table.get("timers")).filter_map(timer).collect();
    Some(OpenStep {
        prompt: table.text("prompt").unwrap_or("What do you do?").to_owned(),
        who,
        actions: chosen_actions,
        forced_actions,
        limit: table.formula("limit", 1..=MOST_PASSES).map_or(USUAL_LIMIT, |limit| limit as u32),
        ready_when: table.code("ready_when", ACTOR),
        not_ready: table.text("not_ready").map(str::to_owned),
        deadline: table.get("deadline").and_then(|timer| reader.find(timer, "timer", timers.keys())),
        patience: table.formula("patience", 1..=MOST_SECONDS).map(|seconds| seconds as u32),
        timers,
    })
}

fn read_body(reader: &DataReader, table: DataTable, phases: &[&str]) -> Option<Body> {
    table.node.table()?;
    match (table.get("run"), table.get("phase")) {
        (Some(run), None) => reader.code(run, ACTOR).map(Body::Run),
        (None, Some(phase)) => reader.find(phase, "phase", phases).map(Body::Phase),
        _ => reader.error(
            table.node.span,
            "a step needs either `run` or `phase`",
            "write { run = \"a_function\" } or { phase = \"a-phase\" }",
        ),
    }
}
