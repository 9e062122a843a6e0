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
        let report = desk.run("test g --only played.toml --json").ok().json();
        assert_eq!((&report["tests"][0]["ok"], &report["passed"]), (&json!(true), &json!(1)), "{game}");
        assert!(desk.read("g/tests/played.toml").contains("\nwinners = "), "{game}: it holds the game to its end");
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

#[test]
fn a_faulty_game_is_set_up_for_editors_too_and_a_users_own_set_up_is_kept() {
    let desk = Desk::with_starter();
    desk.edit("g/game.toml", "hand_size = 3", "hand_size =").write("g/.nvim.lua", "-- mine");
    assert_eq!(desk.run("editor g --json").ok().json()["kept"], json!([".nvim.lua"]));
    assert_eq!(desk.read("g/.nvim.lua"), "-- mine");
    assert!(desk.read("g/.editor/game.schema.json").contains("\"power\""));
    let helix: toml::Table = desk.read("g/.helix/languages.toml").parse().unwrap();
    assert_eq!(helix["language-server"]["turnwright"]["args"][0].as_str(), Some("lsp"));
}

/// The server itself is tested in `tests/editor`, with a real client.
#[test]
fn the_language_server_answers_and_leaves_as_the_protocol_says() {
    let framed = |message: serde_json::Value| format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len());
    let talk = |methods: &[&str]| {
        let message = |(id, method): (usize, &&str)| match *method {
            "initialized" | "exit" => json!({ "method": method }),
            _ => json!({ "id": id, "method": method, "params": {} }),
        };
        Desk::new().typing("lsp --stdio", &methods.iter().enumerate().map(message).map(framed).collect::<String>())
    };
    let said =
        talk(&["initialize", "initialized", "textDocument/rename", "textDocument/hover", "shutdown", "exit"]).ok();
    for words in [r#""hoverProvider":true"#, r#""id":2,"error":{"code":-32601"#, r#""id":3,"error":{"code":-32602"#] {
        assert!(said.stdout.contains(words), "{words}: {}", said.stdout);
    }
    assert_eq!(talk(&["initialize", "initialized", "exit"]).code, 1);
}

#[test]
fn help_lists_every_command_once_under_a_job() {
    let help = run("--help").ok().stdout;
    let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut listed: Vec<&str> = listed.filter(|word| word.starts_with(char::is_alphabetic)).collect();
    let completions = run("completions fish").ok().stdout;
    let top_level = completions.lines().filter(|line| line.contains("needs_command"));
    let mut all: Vec<&str> = top_level.filter_map(|line| line.split_once("-a \"")?.1.split('"').next()).collect();
    listed.sort_unstable();
    all.sort_unstable();
    assert_eq!(listed, all);
    assert!(help.contains("Balance:\n  sim ") && !help.contains("Commands:"), "{help}");
}
