//! `tune`: a search for values that meet goals.

use serde_json::{Value, json};

use crate::support::Desk;

/// A race to `length`, in which each seat adds a die and its horse's pace. Red may be given a start.
const RACE: &str = r#"
[game]
id = "g"
players = 2
card_zone = "stable"
[options]
head_start = { default = 0, min = 0, max = 20 }
length = { default = 30, min = 5 }
bunting = { default = 1 }
[values.seat]
place = 0
[zones]
stable = { seen_by = "nobody", shuffled = true }
horse = { per = "seat", seen_by = "all" }
[card_fields]
pace = { type = "number", min = 0 }
[cards]
bay = { pace = 2 }
grey = { pace = 2 }
roan = { pace = 2 }
[differences]
horse = "seat.horse.top.id"
[phases.game]
steps = [{ kind = "in-turn", run = "draw(game.stable, actor.horse)" }, { run = "seats[0].place = options.head_start" }, { phase = "lap" }]
[phases.lap]
repeat = true
steps = [{ kind = "in-turn", run = "gallop" }, { run = "judge" }]
"#;
const SCRIPT: &str = r#"
fn gallop(seat) { seat.place += seat.horse.top.pace + roll(choose(seat, "Which gait?", ["d10", "d4"])); }
fn judge() { if seats.some(|seat| seat.place >= options.length) { end_game(highest(seats, |seat| seat.place), "home"); } }
"#;

fn race() -> Desk {
    let desk = Desk::new();
    desk.write("g/game.toml", RACE).write("g/scripts/rules.rhai", SCRIPT);
    desk
}

fn tune(desk: &Desk, flags: &str) -> Value {
    desk.run(&format!("tune g {flags} --games 900 --out fix --replace --json")).ok().json()
}

#[test]
fn it_finds_a_planted_imbalance_and_changes_nothing_else() {
    let desk = race();
    desk.edit("g/game.toml", "grey = { pace = 2 }", "grey = { pace = 4 }");
    let tuned = tune(
        &desk,
        "--vary cards.*.pace=0..5 --vary head_start=0..6 --vary length=20..40 --even horse --html fix.html",
    );
    assert_eq!((&tuned["changes"], &tuned["reached"]), (&json!({ "cards.grey.pace": 2 }), &json!(true)), "{tuned:#}");
    assert!(tuned["before"]["wins.grey"]["value"].as_f64() > Some(70.0) && tuned["after"]["wins.grey"]["met"] == true);
    assert_eq!(tuned["second"]["reached"], true);
    assert!(desk.read("fix.html").contains("<td>cards.grey.pace</td><td>4</td><td>2</td>"));

    // What it reports is what the mod does on seeds that the search did not use.
    assert_ne!(tuned["fresh_seed"], 0);
    let played = desk.run(&format!("sim g --mod fix --games 900 --seed {} --json", tuned["fresh_seed"])).ok().json();
    let rate = played["differences"]["horse"]["grey"]["win_rate"].as_f64().unwrap();
    assert!((100.0 * rate - tuned["after"]["wins.grey"]["value"].as_f64().unwrap()).abs() < 1e-9);
    assert!(desk.run("check g --mod fix").ok().stdout.contains("0 warning(s)"));
}

#[test]
fn it_leaves_an_even_game_alone() {
    let desk = race();
    for seed in 0..5 {
        let tuned = tune(
            &desk,
            &format!(
                "--vary cards.*.pace=0..5 --vary head_start=0..6 --even seats --even horse --confirm-with random --seed {seed}"
            ),
        );
        assert_eq!((&tuned["changes"], &tuned["reached"]), (&json!({}), &json!(true)), "{tuned:#}");
    }
    desk.run("sim g --mod fix --games 1").ok();
}

#[test]
fn two_goals_may_take_two_changes() {
    let desk = race();
    desk.edit("g/game.toml", "head_start = { default = 0", "head_start = { default = 6");
    let tuned = tune(
        &desk,
        "--vary head_start=0..10 --vary length=10..200 --even seats --aim rounds=9.5..10.5 --confirm-with random",
    );
    assert!(tuned["reached"] == true && tuned["changes"]["head_start"].as_u64() <= Some(1), "{tuned:#}");
    assert!((55..70).contains(&tuned["changes"]["length"].as_u64().unwrap()), "{tuned:#}");
}

#[test]
fn it_says_when_no_setting_reaches_the_goal_and_what_the_bots_ignore() {
    let desk = race();
    desk.edit("g/game.toml", "head_start = { default = 0", "head_start = { default = 12");
    let line = "tune g --vary head_start=8..12 --vary bunting=1..3 --even seats --games 400 --confirm-with random --out fix --replace";
    let words = desk.run(line).ok().stdout;
    assert!(words.contains("No setting reaches the goals") && words.contains("The bots ignore these"), "{words}");
    let tuned = desk.run(&format!("{line} --json")).ok().json();
    assert_eq!((&tuned["reached"], &tuned["ignored"]), (&json!(false), &json!(["bunting"])));
    assert_eq!(tuned["changes"], json!({ "head_start": 8 }));
}

#[test]
fn a_second_bot_can_disagree() {
    // A bot that has learnt the game always takes the larger die, so its races are shorter.
    let tuned = tune(&race(), "--vary length=10..60 --aim rounds=7.5..8");
    assert_eq!((&tuned["reached"], &tuned["second"]["reached"]), (&json!(true), &json!(false)), "{tuned:#}");
}

#[test]
fn mistakes_are_named_and_no_mod_is_lost() {
    let desk = race();
    desk.write("mine/mod.toml", "[mod]\nid = 'mine'");
    for (flags, words) in [
        ("--vary lenght=1..9 --even seats --out fix", "did you mean `length`"),
        ("--vary cards.gery.pace=1..9 --even seats --out fix", "did you mean `grey`"),
        ("--vary cards.*.cost=1..9 --even seats --out fix", "stands for no number"),
        ("--vary length=9..1 --even seats --out fix", "the lowest first"),
        ("--vary length=1..3 --even seats --out fix", "no value that --vary gives for `length` can be used"),
        ("--vary length=9..12 --even hrose --out fix", "did you mean `horse`"),
        ("--vary length=9..12 --aim ronuds=1..2 --out fix", "did you mean `rounds`"),
        ("--vary length=9..12 --out fix", "--even"),
        ("--vary length=9..12 --even seats --out mine", "is left as it is"),
        ("--vary length=9..12 --even seats --out g --replace", "is left as it is"),
    ] {
        let output = desk.run(&format!("tune g {flags} --games 100"));
        assert!(output.code == 2 && output.stderr.contains(words), "{flags}: {}", output.stderr);
    }
    assert!(desk.read("mine/mod.toml") == "[mod]\nid = 'mine'" && !desk.path().join("fix").exists());
}
