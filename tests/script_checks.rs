//! What `check` and mutation testing make of a script's tree.

use serde_json::{Value, json};

use crate::support::Desk;

const GAME: &str = r#"
[game]
id = "g"
players = 2
card_zone = "deck"
[constants]
bonus = 1
[options]
rounds = { default = 2, about = "How many." }
[zones.deck]
seen_by = "all"
[values.seat]
points = 0
might = { base = "seat.points" }
[cards.ace]
[phases.game]
steps = [{ kind = "in-turn", run = "take_turn" }, { run = 'end_game([], "over")' }]
"#;

fn desk_with(script: &str) -> Desk {
    let desk = Desk::new();
    desk.write("g/game.toml", GAME).write("g/scripts/a.rhai", script);
    desk
}

/// The kind of each error in the body of a turn, and the text under its caret.
fn errors_in(body: &str) -> Vec<(String, String)> {
    let script = format!("fn take_turn(seat) {{ {body} }}");
    let report = desk_with(&script).run("check g --json").json();
    let error = |problem: &Value| {
        assert_eq!(problem["severity"], "error", "{problem}");
        let column = |key: &str| problem[key].as_u64().unwrap() as usize - 1;
        (problem["kind"].as_str().unwrap().to_owned(), script[column("column")..column("end_column")].to_owned())
    };
    report["problems"].as_array().unwrap().iter().map(error).collect()
}

#[test]
fn sound_scripts_are_accepted_whatever_their_variables_are_called() {
    for body in [
        "let top = 3; switch top { 3 => 1, _ => 2 }",
        "let card = \"ace\"; switch card { \"ace\" => 1 }",
        "switch game.deck.top { () => 1, _ => 2 }",
        "for thing in [seat, 1] { switch thing { 1 => 1, _ => 2 } }",
        "let settings = #{}; settings.pass = \"Done\"; choose(seat, \"?\", [1], settings)",
        "let notes = #{}; notes.mood = 1; notes[\"tone\"] = 2; notes.mood + notes.tone",
        "let tally = #{ count: 0 }; tally.count += 1",
        "[1, 2].map(|n| seat.points += n)",
        "let all = seats; [0].map(|n| all[n].points = 1)",
        "let held = #{ who: seat }; [1].map(|n| held.who.points += n)",
        "[1].map(|n| { let own = #{ sum: 0 }; own.sum += n; own })",
        "log(\"base::take_turn( and sealed( are only text\")",
    ] {
        assert_eq!(errors_in(body), [], "{body}");
    }
}

#[test]
fn each_fault_has_its_kind_and_its_span() {
    for (body, kind, span) in [
        ("let sums = #{ all: 0 }; [1].map(|n| sums.all += n)", "lost-change", "sums"),
        ("let sums = #{ points: 0 }; [1].map(|n| sums.points += n)", "lost-change", "sums"),
        ("let seen = #{ all: [] }; [1].map(|n| seen.all.push(n))", "lost-change", "push"),
        ("let seen = []; [1].map(|n| push(seen, n))", "lost-change", "push"),
        ("game.deck.cards.clear()", "lost-change", "clear"),
        ("seat.index = 1", "read-only", "index"),
        ("seat.rival.might += 1", "read-only", "might"),
        ("game.deck.count = 0", "read-only", "count"),
        ("game.deck = []", "read-only", "deck"),
        ("for card in game.deck { card.name = \"x\" }", "read-only", "name"),
        ("options.rounds = 3", "read-only", "rounds"),
        ("constants.bonus += 1", "read-only", "bonus"),
        ("let anything = seat.next; switch anything { 0 => 1 }", "never-matches", "switch"),
        ("switch highest(seats, |one| one.points)[0] { 0 => 1 }", "never-matches", "switch"),
        ("seat.pionts = 1", "unknown-property", "pionts"),
        ("chose(seat, \"?\", [1])", "unknown-function", "chose"),
        ("draw(game.deck)", "arguments", "draw"),
        ("nobody", "unknown-variable", "nobody"),
    ] {
        assert_eq!(errors_in(body), [(kind.to_owned(), span.to_owned())], "{body}");
    }
}

#[test]
fn a_game_that_the_first_release_played_still_plays_though_check_refuses_it() {
    let desk = desk_with(
        "fn take_turn(seat) { let sums = #{ all: 0 }; [1].map(|n| sums.all += n); if false { seat.index = 1; } }",
    );
    assert_eq!(desk.run("check g").code, 1);
    assert!(desk.run("play g --seats random,random").ok().stderr.contains("this change would be lost"));
}

#[test]
fn a_constant_outside_any_function_is_explained() {
    let output = desk_with("const BONUS = 2;\nfn take_turn(seat) { BONUS }").run("check g");
    assert!(output.stderr.contains("`constants.BONUS`") && !output.stderr.contains("spelling"), "{}", output.stderr);
}

#[test]
fn a_caret_finds_its_place_past_the_escapes_in_a_toml_string() {
    for (text, line, column) in [
        (r#"a = "\"\u2694\u2694\" != \"\" && nope(1)""#, 2, 34),
        ("a = \"\"\"true && \\\n\n    seats.len() < nope(1)\"\"\"", 4, 19),
    ] {
        let report = desk_with("fn take_turn(seat) {}")
            .write("g/more.toml", format!("[invariants]\n{text}"))
            .run("check g --json")
            .json();
        assert_eq!([&report["problems"][0]["line"], &report["problems"][0]["column"]], [line, column], "{text}");
    }
}

#[test]
fn calls_nested_after_dots_are_walked_once() {
    let nested = (0..30).fold("1".to_owned(), |inner, _| format!("seat.points.max({inner})"));
    assert_eq!(errors_in(&nested), []);
}

#[test]
fn a_test_sees_the_game_that_play_would_or_stops() {
    let desk = desk_with(
        r#"fn take_turn(seat) { let winner = 0; try { [].get(0) < 1; } catch { winner = 1; } end_game(seats[winner], "x"); }"#,
    );
    assert_eq!(desk.run("play g --seats random,random --json").json()["winners"], json!([0]));
    desk.write("g/tests/t.toml", "[[test]]\nname = 'as in play'\nwinners = [0]").run("test g").ok();
    desk.write("g/scripts/a.rhai", "fn take_turn(seat) { [].get(0) < 1; }");
    let output =
        desk.write("g/tests/t.toml", "[[test]]\nname = 'unlike play'\nfails = 'cannot be compared'").run("test g");
    assert_eq!(output.code, 1, "{}", output.stdout);
}

#[test]
fn every_operator_is_flipped_however_it_is_spaced_and_nothing_else_is() {
    let script = "fn take_turn(seat) {\n/* a + b */ let say = || `1 < 2 ${2*-3}`;\nif seat.points<0||false { seat.points+=1; }\n}";
    let desk = desk_with(script);
    let report =
        desk.write("g/tests/t.toml", "[[test]]\nname = 'ends'\nwinners = []").run("test g --mutate --json").json();
    let missed: Vec<_> = report["missed"]
        .as_array()
        .unwrap()
        .iter()
        .map(|miss| miss.as_str().unwrap().split(" goes").next().unwrap())
        .collect();
    let flips = ["2:36: `*` to `/`", "3:15: `<` to `>=`", "3:17: `||` to `&&`", "3:38: `+=` to `-=`"];
    assert_eq!(missed, flips.map(|flip| format!("g/scripts/a.rhai:{flip}")));
}

#[test]
fn the_repl_keeps_functions_and_an_error_names_the_calls_that_led_to_it() {
    let typed = "let n = 2; fn half(n) { 10 / n }\nfn all(list) { list.reduce(|sum, n| sum + half(n), 0) }\nall([n, 5])\nall([0])\n";
    let output = Desk::new().typing("run", typed);
    assert_eq!(output.stdout, "7\n");
    let places = ["10 / n", "in `half`", "in `reduce`", "in `all`"].map(|words| output.stderr.find(words));
    assert!(places[0].is_some() && places.is_sorted(), "{}", output.stderr);
}

#[test]
fn an_error_in_an_ordering_closure_is_not_swallowed_and_rounding_is_hinted() {
    let failure = |script: &str| Desk::new().write("s.rhai", script).run("run s.rhai").stderr;
    assert!(failure("[3, 1].order_by(|a, b| { throw \"boom\" })").starts_with("error: boom"));
    assert!(failure("ceil(7 / 2)").contains("divide_up(a, b)"));
}
