use serde_json::json;

use crate::support::{Desk, run};

#[test]
fn the_starter_game_and_mod_work_at_once() {
    let desk = Desk::with_starter();
    desk.run("new m --mod-of g").ok();
    assert_eq!(desk.run("check g --mod m --json").json(), json!({ "ok": true, "problems": [] }));
    let report = desk.run("test g --mod m --json").ok().json();
    assert_eq!((&report["passed"], &report["uncovered"]), (&json!(3), &json!([])));
    assert_eq!(desk.run("play g --seats random,random --json").ok().json()["finished"], true);
    assert_eq!(desk.run("new g").code, 2, "it will not write over a game");
}

#[test]
fn a_copy_plays_alike_until_a_card_is_changed() {
    let desk = Desk::new();
    desk.run("new copy --from athletes").ok();
    let digest =
        |game: &str| desk.run(&format!("sim {game} --games 40 --bots random --json")).ok().json()["digest"].clone();
    assert_eq!(digest("copy"), digest("athletes"));
    let row = desk.read("copy/cards.csv").lines().find(|row| row.contains(",athlete,")).unwrap().to_owned();
    let mut cells: Vec<&str> = row.split(',').collect();
    cells[6] = "20";
    desk.edit("copy/cards.csv", &row, &cells.join(","));
    assert_ne!(digest("copy"), digest("athletes"));
}

#[test]
fn a_setting_changes_a_field_and_show_says_where_from() {
    let cards = Desk::with_starter().run("show g cards --set cards.giant.copies=3 --json").ok().json();
    assert_eq!(
        [&cards[3]["copies"], &cards[3]["origin"], &cards[3]["origins"]["copies"]],
        [&json!(3), &json!("g/cards.csv:5"), &json!("--set:1")]
    );
}

#[test]
fn mods_stack_and_overrides_reach_the_base_game() {
    let desk = Desk::with_starter();
    for (id, points) in [("a", 2), ("b", 10)] {
        desk.write(
            &format!("{id}/mod.toml"),
            format!("[mod]\nid = '{id}'\noverrides = ['award_point']\n[set]\n'cards.giant.power' = {points}\n"),
        );
        desk.write(&format!("{id}/cards.csv"), format!("id,power\ncard-{id},1\n"));
        desk.write(
            &format!("{id}/scripts/more.rhai"),
            format!("fn award_point(seat) {{ seat.points += {points}; base::award_point(seat); }}"),
        );
    }
    desk.write("s.rhai", r#"move(having(game.deck, "id", "giant"), seat0.played); score(); [seat0.points, game.deck.count + game.discards.count]"#);
    let output = desk.run("run s.rhai --game g --mod a --mod b --set points_to_win=20 --json").ok();
    assert_eq!(output.json()["result"], json!([13, 22]));
    assert!(
        output.stderr.contains("b/mod.toml:5") && output.stderr.contains("`a` makes its change at a/mod.toml:5"),
        "{}",
        output.stderr
    );
}

#[test]
fn a_mod_patches_one_chart_cell() {
    let desk = Desk::with_starter();
    desk.write("g/charts/hit.toml", "[charts.hit]\ncolumns = '1 2+'\nrows = { '<=2' = 'a b', '3+' = 'c d' }");
    desk.write("s.rhai", r#"[look_up("hit", 0, 1), look_up("hit", 0, 5), look_up("hit", 3, 5)]"#);
    assert_eq!(
        desk.run("run s.rhai --game g --set charts.hit.rows.<=2.2+=z --json").ok().json()["result"],
        json!(["a", "z", "d"])
    );
}

#[test]
fn sim_counts_every_game_once_and_rotates_its_bots() {
    let desk = Desk::with_starter();
    desk.write(
        "g/bots/best.rhai",
        "fn bot_best(seat, question) { highest(question.choices, |choice| choice.value.power)[0] }",
    );
    let report = desk.run("sim g --games 2000 --bots best,random --set phases.game.limit=5 --json").ok().json();
    let count = |key: &str| report[key].as_u64().unwrap();
    assert!(count("capped") > 0 && count("finished") + count("capped") == 2000);
    assert_eq!(report["bots"]["best"]["games"], report["finished"]);
    assert!(report["bots"]["best"]["interval"][0].as_f64().unwrap() > 0.5);
    let capped = &report["capped_games"][0];
    let seats =
        capped["seats"].as_array().unwrap().iter().map(|seat| seat.as_str().unwrap()).collect::<Vec<_>>().join(",");
    let again = desk
        .run(&format!("play g --set phases.game.limit=5 --seed {} --seats {seats} --json", capped["seed"]))
        .ok()
        .json();
    assert_eq!(again["capped"], true, "play repeats a game of sim");
}

#[test]
fn mutation_lists_the_flips_that_tests_miss() {
    let desk = Desk::with_starter();
    desk.edit("g/scripts/round.rhai", "fn score() {", "fn score() {\n    let unused = 1 + 2;");
    let report = desk.run("test g --mutate --json").ok().json();
    assert_eq!((&report["flips"], &report["caught"]), (&json!(5), &json!(4)));
    assert!(report["missed"][0].as_str().unwrap().contains("let unused"));
}

#[test]
fn the_repl_keeps_variables_and_functions_past_a_mistake() {
    let output = Desk::new().typing("run", "let x = 20;\nfn twice(n) { n * 2 }\nnonsense(\ntwice(x) + 2\n").ok();
    assert_eq!(output.stdout, "42\n");
    assert!(output.stderr.contains("error"));
}

#[test]
fn a_wrong_call_exits_2() {
    for line in [
        "play nothing",
        "sim athletes --games 0",
        "sim athletes --bots clever",
        "check athletes --players 3",
        "play athletes --set wins=2",
        "roll 2d",
        "show athletes",
    ] {
        assert_eq!(run(line).code, 2, "{line}");
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let mut command = std::process::Command::new(crate::support::BINARY);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command.args(["show", "chimera", "cards"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
