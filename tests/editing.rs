//! The loop of editing, trying and testing.

use serde_json::json;

use crate::support::{Desk, run};

#[test]
fn watch_runs_again_at_each_change() {
    let desk = Desk::with_starter();
    let mut watcher = desk.spawn("check g --watch");
    assert_eq!(watcher.line(), "g: 0 error(s), 0 warning(s)");
    desk.edit("g/scripts/round.rhai", "seat.strength", "seat.strenght");
    while watcher.line() != "g: 1 error(s), 0 warning(s)" {}
    desk.edit("g/scripts/round.rhai", "seat.strenght", "seat.strength");
    while watcher.line() != "g: 0 error(s), 0 warning(s)" {}
}

#[test]
fn a_trace_shows_what_fired_and_what_held_back() {
    let desk = Desk::with_starter();
    desk.write("s.rhai", r#"seat1.points = 1; for seat in seats { move(having(game.deck, "id", "scout")[0], seat.played); seat.strength; }"#);
    let output = desk.run("run s.rhai --game g --trace").ok().stderr;
    let trace: Vec<_> = output.lines().filter(|line| line.starts_with("trace:")).collect();
    assert_eq!(trace.first(), Some(&"trace: Scout changes `strength` of Red"));
    assert_eq!(
        trace.last(),
        Some(&"trace: Scout does not change `strength` of Blue: `owner.points == 0` is false (g/game.toml:36)")
    );
    for command in ["test g --trace", "play g --seats random,random --trace --save s.json", "replay s.json --trace"] {
        assert!(desk.run(command).ok().stdout.contains("trace: "), "{command}");
    }
}

#[test]
fn a_stretch_from_a_test_is_kept_as_a_test_and_carried_on() {
    let desk = Desk::with_starter();
    let left = desk.typing("play g --from secret --seed 4", "giant\ntest g/tests/mine.toml\n").ok();
    assert!(left.stdout.contains("Giant") && left.stderr.contains("--after g.stretch.toml"), "{}", left.stderr);
    assert_eq!(desk.run("test g --only mine.toml --json").ok().json()["passed"], 1);
    desk.write("s.rhai", "[game.round, seat0.hand.count]");
    assert_eq!(desk.run("run s.rhai --game g --after g.stretch.toml --json").ok().json()["result"], json!([2, 3]));
    desk.edit("g/scripts/round.rhai", "move(seat.played, game.discards)", "move(seat.played, seat.hand)");
    assert_eq!(desk.run("test g --only mine.toml").code, 1, "the written test bites");
    assert_eq!(desk.run("play g --from nothing").code, 2);
}

#[test]
fn any_game_can_be_written_as_a_test_that_passes() {
    for game in turnwright::built_in_games() {
        let desk = Desk::new();
        desk.run(&format!("new g --from {game}")).ok();
        let short = match game {
            "circus-maximus" => " --mod sprint --set laps=1 --players 2",
            "chimera" | "arena-maximus" => " --players 2 --set round_limit=2",
            "whist" => " --set points_to_win=1",
            _ => "",
        };
        let bot = if desk.path().join("g/bots").exists() { "scripted" } else { "random" };
        desk.run(&format!("play g{short} --seats {bot} --seed 2 --write-test g/tests/played.toml")).ok();
        assert_eq!(desk.run("test g --only played.toml --json").ok().json()["passed"], 1, "{game}");
    }
}

#[test]
fn a_script_plays_on_from_a_save() {
    let desk = Desk::with_starter();
    desk.typing("play g --seed 1 --save s.json", "1\n").ok();
    desk.write("s.rhai", r#"let before = game.round; let lengths = (0..30).map(|n| play_out("random").rounds); play_until("game.score", "random");
        [before, highest(lengths, |n| n).len() < 30, seat0.played.count]"#);
    assert_eq!(desk.run("run s.rhai --save s.json --json").ok().json()["result"], json!([2, true, 1]));
    desk.edit("g/scripts/round.rhai", "fn score() {", "fn score() { play_out(\"random\");");
    assert!(desk.run("play g --seats random,random").stderr.contains("only a script given to"));
}

#[test]
fn an_error_comes_with_a_command_that_repeats_it() {
    let desk = Desk::with_starter();
    desk.edit("g/cards.csv", "underdog(3)", "underdog(3); cursed")
        .write("g/more.toml", "[effects.cursed]\nmodifiers = [{ value = 'strength', add = '1 / (game.round - 2)' }]");
    let first = desk.run("sim g --games 20 --json").json()["failures"][0].clone();
    let again = desk.run(first["command"].as_str().unwrap().strip_prefix("turnwright ").unwrap());
    for words in ["g/more.toml:2:", "the effect of Scout", "in `score`", first["command"].as_str().unwrap()] {
        assert!(again.stderr.contains(words), "{words}: {}", again.stderr);
    }
}

#[test]
fn editors_and_shells_are_told_the_names() {
    let desk = Desk::with_starter();
    desk.run("editor g").ok();
    let definitions = desk.read("g/.editor/turnwright.d.rhai");
    assert!(definitions.contains("fn draw(from: ?, to: ?) -> card;") && definitions.contains("fn get points("));
    assert!(desk.read("g/.taplo.toml").contains(".editor/game.schema.json"));
    desk.run("check g").ok();
    assert!(run("completions bash").ok().stdout.contains("--sweep"));
}
