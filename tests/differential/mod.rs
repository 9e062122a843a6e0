//! Generated programs must do here what they do in Rhai's own interpreter: give the same result, print the same lines in
//! the same order, and fail or not. `PROGRAMS=100000 cargo test differential` tries more of them.

mod generate;
mod oracle;

use turnwright::{Content, Game, Rules, Setup, Viewer};

use crate::support::Desk;
use generate::Program;
use oracle::Trace;

const GAME: &str = "[game]\nid = 'g'\nplayers = 1\n[phases.game]\nsteps = [{ run = 'start' }]";
const START: &str = r#"fn start() { try { log(`= ${main()}`); } catch { log("failed"); } end_game([], "over"); }"#;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

/// As a game's rules, which say things with `log`.
fn played(program: &Program) -> Trace {
    let script = format!(
        "{}\nfn main() {{\n{}}}\nfn say(what) {{ log(`${{what}}`); }}\n{START}",
        program.functions, program.main
    );
    let content = Content::from_files("g", [("game.toml", GAME), ("scripts/main.rhai", &script)]);
    let game = Rules::load(content).and_then(|rules| Game::new(&rules, Setup::seeded(0)));
    let log = game.unwrap_or_else(|problems| panic!("{problems}\n{script}")).log(Viewer::Referee);
    let mut lines: Vec<String> = log.into_iter().filter(|line| !line.heading).map(|line| line.text).collect();
    let result = lines.pop().unwrap().strip_prefix("= ").map(str::to_owned);
    Trace { lines, result }
}

/// As a loose script, which prints. `None` if it compares unlike types, which only `run` refuses.
fn run(desk: &Desk, program: &Program) -> Option<Trace> {
    let output =
        desk.write("s.rhai", format!("fn say(what) {{ print(`${{what}}`); }}\n{}", loose(program))).run("run s.rhai");
    let mut lines: Vec<String> = output.stdout.lines().map(str::to_owned).collect();
    let result = (output.code == 0).then(|| lines.pop().unwrap()[2..].to_owned());
    (!output.stderr.contains("cannot be compared")).then_some(Trace { lines, result })
}

fn loose(program: &Program) -> String {
    format!("{}\nlet result = {{\n{}}};\n`= ${{result}}`", program.functions, program.main)
}

#[test]
fn rules_play_as_rhai_would_run_them() {
    let (oracle, mut finished, mut lines) = (oracle::Oracle::new(), 0, 0);
    for seed in seeds(1_500) {
        let program = Program::generate(seed);
        let Some(expected) = oracle.run(&loose(&program)) else { continue };
        assert_eq!(played(&program), expected, "seed {seed}:\n{}", loose(&program));
        finished += u64::from(expected.result.is_some());
        lines += expected.lines.len() as u64;
    }
    let count = seeds(1_500).end;
    assert!(finished > count / 2 && finished < count && lines > 10 * count, "{finished} finished, with {lines} lines");
}

#[test]
fn loose_scripts_run_as_rhai_would_run_them() {
    let (oracle, desk, mut compared) = (oracle::Oracle::new(), Desk::new(), 0);
    let count = seeds(1_500).end / 10;
    for seed in (0..count).map(|seed| !seed) {
        let program = Program::generate(seed);
        let Some((trace, expected)) = run(&desk, &program).zip(oracle.run(&loose(&program))) else { continue };
        assert_eq!(trace, expected, "seed {seed}:\n{}", loose(&program));
        compared += 1;
    }
    assert!(compared > count / 2, "only {compared} were compared");
}
