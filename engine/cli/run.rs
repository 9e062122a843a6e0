//! `run`: a loose script, or a REPL, at a position of a game.

use serde_json::json;

use super::args::Run;
use super::input::Lines;
use super::replay::read_save;
use super::{Done, load, output};
use crate::files::{Content, read_script};
use crate::lab::{Printout, Workbench};
use crate::state::Viewer;
use crate::value::Value;

const NO_GAME: &str = "[game]\nid = \"no-game\"\nplayers = [1, 16]\nusual_players = 2\n[phases.game]\nsteps = []\n";

pub(super) fn run(arguments: &Run, json: bool) -> Done {
    let mut bench = open(arguments)?;
    let Some(path) = &arguments.script else { return repl(&mut bench) };
    let (script, warning) = read_script(path, crate::language::LARGEST_SCRIPT as u64)?;
    output::report(&warning);
    let (printout, outcome) = bench.evaluate(&path.to_string_lossy(), &script);
    if !json {
        print(&bench, &printout);
    } else if outcome.is_ok() {
        let result = printout.result.to_json(&|handle| bench.world.state.id(&bench.world.game, handle).into());
        output::json(&json!({ "result": result, "printed": printout.printed, "log": printout.logged }));
    }
    Ok(outcome?)
}

fn open(arguments: &Run) -> Done<Workbench> {
    let (seed, trace) = (arguments.variant.any_seed(), arguments.trace);
    if let Some(path) = &arguments.save {
        let save = read_save(path)?;
        let game = save.replay(&load::load(save.content().clone().strict())?)?;
        return Ok(Workbench::at(game, Vec::new(), seed, trace));
    }
    let content = match &arguments.game {
        Some(game) => arguments.variant.content(game)?,
        None => arguments.variant.apply(Content::from_files("no-game", [("game.toml", NO_GAME)]))?,
    };
    let rules = load::load(content.clone().strict())?;
    Ok(match arguments.start.position(content.strict())? {
        Some(position) => Workbench::at(position.game, position.variables, seed, trace),
        None => Workbench::new(&rules, seed, trace),
    })
}

fn repl(bench: &mut Workbench) -> Done {
    let mut lines = Lines::remembering();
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
        let (printout, outcome) = bench.evaluate("input", &text);
        print(bench, &printout);
        outcome.err().iter().for_each(|problems| output::report(problems.iter()));
    }
}

fn print(bench: &Workbench, printout: &Printout) {
    printout.logged.iter().for_each(|line| output::warn(line));
    printout.printed.iter().for_each(|line| say!("{line}"));
    match &printout.result {
        Value::Nothing => {}
        Value::True => say!("true"),
        Value::False => say!("false"),
        Value::Zone(zone) => {
            let cards: Value = bench.world.state.cards_in(*zone).iter().copied().collect();
            say!(
                "{}: {}",
                bench.world.game.wording().zone_label(*zone),
                bench.world.state.label(&bench.world.game, &cards, Viewer::Referee)
            );
        }
        other => say!("{}", bench.world.state.label(&bench.world.game, other, Viewer::Referee)),
    }
}
