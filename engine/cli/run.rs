//! `run`: a loose script, or a REPL, at a position of a game.

use serde_json::json;

use super::args::RunArgs;
use super::input::LineReader;
use super::saves::read_save;
use super::{Done, load, output};
use crate::disk::reading::read_script;
use crate::{Content, Evaluation, Workbench};

const NO_GAME: &str = "[game]\nid = \"no-game\"\nplayers = [1, 16]\nusual_players = 2\n[phases.game]\nsteps = []\n";

pub(super) fn run(arguments: &RunArgs, json: bool) -> Done {
    let mut bench = open(arguments)?;
    let Some(path) = &arguments.script else { return repl(&mut bench) };
    let (script, warning) = read_script(path)?;
    output::report(&warning);
    let evaluation = bench.evaluate(&path.to_string_lossy(), &script);
    if !json {
        print(&evaluation);
    }
    let result = evaluation.result?;
    if json {
        output::json(&json!({ "result": result, "printed": evaluation.printed, "log": evaluation.logged }));
    }
    Ok(())
}

fn open(arguments: &RunArgs) -> Done<Workbench> {
    let (seed, trace) = (arguments.variant.any_seed(), arguments.trace);
    if let Some(path) = &arguments.save {
        let save = read_save(path)?;
        let game = save.replay(&load::load(save.content().clone().strict())?)?;
        return Ok(Workbench::at(game, seed, trace));
    }
    let content = match &arguments.game {
        Some(game) => arguments.variant.content(game)?,
        None => arguments.variant.apply(Content::from_files("no-game", [("game.toml", NO_GAME)]))?,
    };
    let rules = load::load(content.clone().strict())?;
    Ok(match arguments.start.position(content.strict())? {
        Some(position) => position.into_workbench(seed, trace),
        None => Workbench::new(&rules, seed, trace),
    })
}

fn repl(bench: &mut Workbench) -> Done {
    let mut lines = LineReader::remembering();
    if lines.is_interactive() {
        say!("Type Rhai, such as roll(\"2d6\") or seat0. Tab completes a name, and Ctrl-D leaves.");
    }
    loop {
        lines.complete(bench.names());
        let Some(mut text) = lines.read("rhai> ") else { return Ok(()) };
        while text.matches('{').count() > text.matches('}').count()
            && let Some(more) = lines.read("  ... ")
        {
            text = format!("{text}\n{more}");
        }
        let evaluation = bench.evaluate("input", &text);
        print(&evaluation);
        evaluation.result.err().iter().for_each(|problems| output::report(problems.iter()));
    }
}

fn print(evaluation: &Evaluation) {
    evaluation.logged.iter().for_each(|line| output::warn(line));
    evaluation.printed.iter().chain(&evaluation.words).for_each(|line| say!("{line}"));
}
