//! The sequence of play: phases, their steps, and the actions of open steps.

use crate::files::{Code, Data, Node, Reader, Span, Table, keys, step_name, suggest};
use indexmap::IndexMap;

/// The phase that play starts in.
pub(crate) const ROOT_PHASE: &str = "game";
const MOST_PASSES: i64 = 100_000;
/// What caps a repeating phase that states no limit.
const USUAL_LIMIT: u32 = 10_000;
const MOST_SECONDS: i64 = 86_400;
const ACTOR: &[&str] = &["actor"];

#[derive(Debug)]
pub(crate) struct Phase {
    /// If given, each pass is announced in the log.
    pub label: Option<String>,
    pub steps: Vec<Step>,
    /// How many passes it makes; `None` if it goes on until something ends it.
    pub times: Option<u32>,
    /// Tested before each pass.
    pub as_long_as: Option<Code>,
    /// Tested after each pass.
    pub until: Option<Code>,
    pub stated_limit: Option<u32>,
    pub at_limit: Option<Code>,
    pub origin: Span,
}

impl Phase {
    pub fn repeats(&self) -> bool {
        self.times != Some(1)
    }

    pub fn limit(&self) -> u32 {
        self.stated_limit.or(self.times).unwrap_or(USUAL_LIMIT)
    }
}

#[derive(Debug)]
pub(crate) struct Step {
    pub name: String,
    pub when: Option<Code>,
    pub kind: StepKind,
    pub origin: Span,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Body {
    Run(Code),
    Phase(usize),
}

#[derive(Debug)]
pub(crate) enum StepKind {
    Table(Body),
    InTurn { body: Body, who: Option<Code>, next: Option<Code>, skip: Option<Code> },
    Sealed { run: Code, then: Option<Code>, who: Option<Code> },
    Open(OpenStep),
}

#[derive(Debug)]
pub(crate) struct OpenStep {
    pub prompt: String,
    pub who: Option<Code>,
    /// Those that a seat chooses among.
    pub actions: Vec<usize>,
    /// The most actions that one seat may take.
    pub limit: u32,
    /// A seat can mark itself ready only while this holds, or once it has reached the limit.
    pub ready_when: Option<Code>,
    /// Why it cannot, in a player's words.
    pub not_ready: Option<String>,
    /// What runs when each timer expires.
    pub timers: IndexMap<String, Code>,
    /// The timer that does not wait for answers, by its place.
    pub deadline: Option<usize>,
    /// How many seconds a person has for a question that holds up a live table.
    pub patience: Option<u32>,
    /// A seat takes the first of these whose `when` holds, and has no say in it.
    pub forced_actions: Vec<usize>,
}

/// What `confirm = true` asks.
pub(crate) const ARE_YOU_SURE: &str = "Are you sure?";

#[derive(Debug)]
pub(crate) struct Action {
    pub label: String,
    pub about: String,
    /// What a person is asked before taking it.
    pub confirm: Option<String>,
    pub run: Code,
    pub when: Option<Code>,
    /// A seat that is ready may take it, and stays ready.
    pub while_ready: bool,
    /// Gives a reason to show it barred, or nothing.
    pub why_not: Option<Code>,
    /// Gives what it can be done to. Each of those is a choice of its own.
    pub targets: Option<Code>,
    pub forced: bool,
}

impl StepKind {
    /// As a file's `kind` writes it.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Table(_) => "table",
            Self::InTurn { .. } => "in-turn",
            Self::Sealed { .. } => "sealed",
            Self::Open(_) => "open",
        }
    }
}

impl Step {
    pub fn inner_phase(&self) -> Option<usize> {
        match self.kind {
            StepKind::Table(Body::Phase(phase)) | StepKind::InTurn { body: Body::Phase(phase), .. } => Some(phase),
            _ => None,
        }
    }
}

pub(super) fn read_actions(reader: &Reader, section: Option<&Node>) -> IndexMap<String, Action> {
    let read = |(name, node): (&str, &Node)| {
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

pub(super) fn read_phases(reader: &Reader, root: &Node, actions: &IndexMap<String, Action>) -> IndexMap<String, Phase> {
    let listed: Vec<_> = reader.entries(root.get("phases")).collect();
    let names: Vec<&str> = listed.iter().map(|(name, _)| *name).collect();
    if !names.contains(&ROOT_PHASE) {
        reader.complain(
            root.get("phases").unwrap_or(root).key,
            "there is no phase called `game`",
            "play starts there: add [phases.game] with its `steps`",
        );
    }
    let read = |(name, node): (&str, &Node)| {
        reader.check_id(name, node.key);
        if ["turn", "step"].contains(&name) {
            reader.complain(
                node.key,
                format!("`{name}` already has a meaning in `stop` and in durations"),
                format!("choose another name, such as `player-{name}`"),
            );
        }
        let table = reader.table(node, &keys("phase"));
        let steps = table.require("steps", "[{ run = \"deal\" }]").map_or(&[][..], Node::items);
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

fn check_nesting(reader: &Reader, phases: &IndexMap<String, Phase>) {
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

fn read_step(reader: &Reader, node: &Node, phases: &[&str], actions: &IndexMap<String, Action>) -> Option<Step> {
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
    reader: &Reader,
    table: Table,
    who: Option<Code>,
    actions: &IndexMap<String, Action>,
) -> Option<OpenStep> {
    let listed = table.require("actions", "[\"trade\"]")?.items().iter();
    let listed = listed.filter_map(|action| reader.find(action, "action", actions.keys()));
    let (forced_actions, chosen_actions) = listed.partition(|action| actions[*action].forced);
    let timer = |(name, node): (&str, &Node)| Some((name.to_owned(), reader.code(node, &[])?));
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

fn read_body(reader: &Reader, table: Table, phases: &[&str]) -> Option<Body> {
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

/// Finds `phase` or `phase.step`, as the index of each.
pub(crate) fn find_step(phases: &IndexMap<String, Phase>, path: &str) -> Result<(usize, usize), String> {
    let (phase, step) = path.split_once('.').map_or((path, None), |(phase, step)| (phase, Some(step)));
    let (place, _, found) = phases
        .get_full(phase)
        .ok_or_else(|| format!("there is no phase `{phase}`: {}", suggest(phase, phases.keys())))?;
    let Some(step) = step else { return Ok((place, 0)) };
    let names = found.steps.iter().map(|step| &step.name);
    let step = names
        .clone()
        .position(|name| name == step)
        .ok_or_else(|| format!("`{phase}` has no step `{step}`: {}", suggest(step, names)))?;
    Ok((place, step))
}
