//! `worth`: what each card is worth, by experiment.

use serde_json::Value;

use crate::support::Desk;

/// Each seat is dealt a card and buys one. The highest total, with luck, wins.
const FAIR: &str = r#"
[game]
id = "g"
players = 2
card_zone = "stalls"
[zones]
stalls = { seen_by = "all", stacks = true }
deck = { seen_by = "nobody", shuffled = true }
box = { seen_by = "all" }
hand = { per = "seat", seen_by = "owner" }
[card_fields]
power = { type = "number", default = 0 }
[cards]
crown = { copies = 2, power = 8 }
spoon = { copies = 2, power = 1 }
feather = { copies = 2 }
charm = { zone = "deck", copies = 2, power = 6 }
curse = { zone = "deck", copies = 2, power = -6 }
pebble = { zone = "deck", copies = 2 }
relic = { zone = "box", power = 9 }
[phases.game]
steps = [{ kind = "in-turn", run = "shop" }, { run = "finish" }]
"#;
const SCRIPT: &str = r#"
fn shop(seat) {
    draw(game.deck, seat.hand);
    move(choose(seat, "Buy which?", game.stalls.piles), seat.hand);
}
fn finish() { end_game(highest(seats, |seat| total(seat.hand, "power") + roll("2d10")), "counted"); }
fn bot_scripted(seat, question) { highest(question.choices, |choice| choice.value.power)[0] }
fn bot_stubborn(seat, question) { "crown" }
"#;

fn fair() -> Desk {
    let desk = Desk::new();
    desk.write("g/game.toml", FAIR).write("g/scripts/rules.rhai", SCRIPT);
    desk
}

fn card<'r>(report: &'r Value, id: &str) -> &'r Value {
    report["cards"].as_array().unwrap().iter().find(|card| card["id"] == id).unwrap()
}

fn delta(report: &Value, id: &str) -> f64 {
    card(report, id)["delta"].as_f64().unwrap()
}

#[test]
fn cards_are_ranked_by_what_they_do() {
    let desk = fair();
    let report = desk.run("worth g --games 600 --json --html worth.html").ok().json();
    let cards = report["cards"].as_array().unwrap();
    let having = |flag: &str| -> Vec<&Value> {
        cards.iter().filter(|card| card[flag] == true).map(|card| &card["id"]).collect()
    };
    assert_eq!(having("detected"), ["crown", "charm", "curse"]);
    assert!(delta(&report, "crown") > 0.2 && delta(&report, "charm") > 0.03 && delta(&report, "curse") < -0.03);
    assert_eq!(having("never_used"), ["spoon", "feather", "pebble", "relic"]);
    assert_eq!((&card(&report, "crown")["forbidden"], &card(&report, "crown")["blanked"]), (&600.into(), &0.into()));
    assert!(card(&report, "charm")["blanked"].as_u64() > Some(100) && card(&report, "charm")["forbidden"] == 0);
    assert!(desk.read("worth.html").contains("never used these, so nothing is known of them: Spoon, Feather"));
}

#[test]
fn the_game_as_it_is_is_the_one_that_sim_plays() {
    let desk = Desk::new();
    desk.run("sim market-town --games 6 --csv games.csv").ok();
    let has_won = |(game, row): &(usize, &str)| row.split(',').nth(7 + game % 2 * 2) == Some("1");
    let wins = desk.read("games.csv").lines().skip(1).enumerate().filter(has_won).count();
    let report = desk.run("worth market-town --games 6 --only manor --json").ok().json();
    assert!(wins > 0 && card(&report, "manor")["with"] == wins as f64 / 6.0, "{wins} {report}");
}

#[test]
fn intervals_widen_with_the_number_of_cards() {
    let width = |flags: &str| {
        let report = fair().run(&format!("worth g --games 300 --json{flags}")).ok().json();
        let interval = &card(&report, "crown")["interval"];
        interval[1].as_f64().unwrap() - interval[0].as_f64().unwrap()
    };
    // 2.690 standard errors for seven, and 1.960 for one.
    assert!((width("") / width(" --only crown") - 1.372).abs() < 0.002);
}

#[test]
fn any_bot_can_be_made_to_do_without() {
    for flags in ["--bots stubborn", "--bots search:12", "--by blanking", "--bots random"] {
        let report = fair().run(&format!("worth g --games 200 --only crown {flags} --json")).ok().json();
        assert!(card(&report, "crown")["detected"] == true && delta(&report, "crown") > 0.0, "{flags}: {report}");
    }
}

#[test]
fn rules_that_know_no_blank_have_the_card_forbidden_instead() {
    let desk = fair();
    desk.edit(
        "g/scripts/rules.rhai",
        "draw(game.deck, seat.hand);",
        "#{ charm: 1, curse: 1, pebble: 1 }[draw(game.deck, seat.hand).id] + 1;",
    );
    let charm =
        |flags: &str| card(&desk.run(&format!("worth g --games 50{flags} --json")).ok().json(), "charm").clone();
    assert!(charm("")["forbidden"].as_u64() > Some(0) && charm("")["failed"] == 0);
    assert!(charm(" --by blanking")["failed"].as_u64() > Some(0));
}

#[test]
fn mistakes_are_named() {
    for (line, words) in [("worth g --only crwon", "did you mean `crown`"), ("worth pig", "has no cards")] {
        let output = fair().run(line);
        assert!(output.code == 2 && output.stderr.contains(words), "{}", output.stderr);
    }
}
