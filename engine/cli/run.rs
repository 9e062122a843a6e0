//! `run`: a loose script, or a REPL, on a game's untouched table.

use serde_json::json;

use super::args::{self, Run};
use super::input::Lines;
use super::{Done, output};
use crate::bots::{Bench, Bot};
use crate::definition::{Content, Problems, Sources, Span, Value, read_text};
use crate::flow::Rules;
use crate::script::{Fault, Script, to_value};
use crate::state::{Level, State, Viewer, World};

const LARGEST_SCRIPT: u64 = 256 << 10;
const NO_GAME: &str = "[game]\nid = \"no-game\"\nplayers = [1, 16]\nusual_players = 2\n[phases.game]\nsteps = []\n";

struct Session {
    rules: Rules,
    world: World,
    variables: Vec<(String, Value)>,
    /// The functions that earlier lines of the REPL defined.
    functions: String,
}

/// What a script printed, what it logged, and its result.
#[derive(Default)]
struct Output {
    printed: Vec<String>,
    logged: Vec<String>,
    result: Value,
}

pub(super) fn run(arguments: &Run, json: bool) -> Done {
    let rules = match &arguments.game {
        Some(game) => arguments.variant.load(game)?,
        None => args::load(arguments.variant.apply(Content::from_files("no-game", [("game.toml", NO_GAME)]))?)?,
    };
    let mut world = World::new(rules.game.clone(), State::clone(&rules.start));
    world.tape.seed = Some(arguments.variant.any_seed());
    let mut session = Session { rules, world, variables: Vec::new(), functions: String::new() };
    let Some(path) = &arguments.script else {
        let mut lines = Lines::new();
        while let Some(line) = lines.read("rhai> ", true) {
            let (output, outcome) = session.evaluate("input", &line);
            session.print(&output);
            outcome.err().iter().for_each(|problems| output::report(problems.iter()));
        }
        return Ok(());
    };
    let (output, outcome) = session.evaluate(&path.to_string_lossy(), &read_text(path, LARGEST_SCRIPT)?);
    if !json {
        session.print(&output);
    } else if outcome.is_ok() {
        let result = output.result.to_json(&|handle| session.world.state.id(&session.rules.game, handle).into());
        output::json(&json!({ "result": result, "printed": output.printed, "log": output.logged }));
    }
    Ok(outcome?)
}

impl Session {
    /// Questions are answered at random. A script that fails changes nothing.
    fn evaluate(&mut self, name: &str, text: &str) -> (Output, Result<(), Problems>) {
        let (mut sources, whole) = (Sources::default(), format!("{text}\n{}", self.functions));
        let span = Span::new(sources.add(name, whole.as_str()), 0..whole.len());
        let script = Script { text: whole, sources: sources.into(), span, variables: self.variables.clone() };
        let (before, game) = (self.world.state.clone(), &self.rules.game);
        self.world.log = Some(Vec::new());
        let pilot = Bench::pilot(
            vec![Bot::Random; game.players()],
            self.world.tape.seed.unwrap_or(0).wrapping_add(self.world.tape.cursor as u64),
        );
        let mut output = Output::default();
        let outcome = self.rules.with_runtime(|runtime| {
            runtime.enter(&mut self.world, Some(pilot), |call| {
                let outcome = runtime.run(call, &script);
                output.printed = runtime.take_printed();
                match outcome {
                    Ok((result, variables)) => {
                        (output.result, self.variables) =
                            (to_value(&result).unwrap_or_else(|_| Value::text(&result.to_string())), variables)
                    }
                    Err(Fault::Error(error)) => return Err(runtime.explain(&error, Some(&script)).into()),
                    Err(Fault::Exit(_)) => {}
                }
                Ok(())
            })
        });
        let entries = self.world.log.iter().flatten().filter(|entry| entry.level != Level::Detail);
        output.logged = entries.filter_map(|entry| entry.words(game, Viewer::Referee)).collect();
        if outcome.is_err() {
            self.world.state = before;
        } else if text.starts_with("fn ") {
            self.functions = script.text;
        }
        (output, outcome)
    }

    fn print(&self, output: &Output) {
        output.logged.iter().for_each(|line| output::warn(line));
        output.printed.iter().for_each(|line| say!("{line}"));
        if output.result != Value::Nothing {
            let (game, state) = (&self.rules.game, &self.world.state);
            say!(
                "{}",
                if let Value::Flag(flag) = output.result {
                    flag.to_string()
                } else {
                    state.label(game, &output.result, Viewer::Referee)
                }
            );
        }
    }
}
