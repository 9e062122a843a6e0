//! Each mistake's whole message is a snapshot. Renew them with `INSTA_UPDATE=always cargo test`.

use crate::support::Desk;

const TOML: &str = "g/game.toml";
const SHEET: &str = "g/cards.csv";
const SCRIPT: &str = "g/scripts/round.rhai";

fn messages(command: &str, edits: &[(&str, &str, &str)]) -> String {
    let message = |(file, old, new): &(&str, &str, &str)| {
        let output = Desk::with_starter().edit(file, old, new).run(command);
        assert_eq!(output.code, 1, "{new}: {}", output.stderr);
        output.stderr
    };
    edits.iter().map(message).collect()
}

#[test]
fn toml() {
    insta::assert_snapshot!(messages(
        "check g",
        &[
            (TOML, "hand_size = 3", "hand_size = three"),
            (TOML, "label = \"Round\"", "label = “Round”"),
            (TOML, "shuffled = true", "shufled = true"),
            (TOML, "seen_by = \"owner\"", "seen_by = \"ownr\""),
            (TOML, "default = 3,", "default = 30,"),
            (TOML, "run = \"score\"", "run = \"scor\""),
            (TOML, "value = \"strength\", add = \"bonus\"", "value = \"points\", add = \"bonus\""),
            (TOML, "owner.points == 0", "owner.pionts == 0"),
            (TOML, "\"5-9\"", "\"6-9\""),
            (TOML, "\"5-9\"", "\"4-9\""),
            (TOML, "\"10-12\"", "\"10-11\""),
            (TOML, "\"2d6\"", "\"2d6 +\""),
            (TOML, "format = 1", "format = 2"),
        ]
    ));
}

#[test]
fn sheet() {
    insta::assert_snapshot!(messages(
        "check g",
        &[
            (SHEET, "Knight,4,3", "Knight,4,three"),
            (SHEET, "Knight,4,3", "Knight,4,"),
            (SHEET, "Knight,4,3", "Knight,,3"),
            (SHEET, "Knight,4,3", "Knight,4000000,3"),
            (SHEET, "Knight,4,3", "Knight,4,#REF!"),
            (SHEET, "knight,Knight", "scout,Knight"),
            (SHEET, "underdog(3)", "underdog"),
            (SHEET, "+3 while", "\"+3 while"),
            (SHEET, "+3 while", "+3, while"),
            (SHEET, "id,name", "key,label"),
        ]
    ));
}

#[test]
fn script() {
    insta::assert_snapshot!(messages(
        "check g",
        &[
            (SCRIPT, "seat.points += 1;", "seat.points += 1"),
            (SCRIPT, "award_point(best[0])", "award_pont(best[0])"),
            (SCRIPT, "award_point(best[0])", "award_point()"),
            (SCRIPT, "award_point(best[0])", "award_point(bets[0])"),
            (SCRIPT, "seat.strength", "seat.strenght"),
            (SCRIPT, "options.points_to_win", "options.hand_size"),
            (SCRIPT, "\"luck\"", "\"lick\""),
            (SCRIPT, "fn refill(seat)", "fn shuffle(zone) {}\nfn refill(seat)"),
            (SCRIPT, "fn refill(seat)", "const SIZE = 3;\nfn refill(seat)"),
        ]
    ));
}

#[test]
fn while_playing() {
    insta::assert_snapshot!(messages(
        "play g --seats random,random --seed 1 --json",
        &[
            (SCRIPT, "seat.points += 1;", "seat.points = \"one\";"),
            (SCRIPT, "seat.points += 1;", "seat.strength += 1;"),
            (SCRIPT, "seat.points += 1;", "if seat == 0 { }"),
            (SCRIPT, "seat.points += 1;", "seat.played.top.power;"),
            (SCRIPT, "move(card, seat.played)", "move(card, seat)"),
            (SCRIPT, "    choose(seat,", "    seat.points = 1;\n    choose(seat,"),
            (TOML, "add = \"card.power\"", "add = \"card.power / (game.round - 1)\""),
        ]
    ));
}

#[test]
fn flags() {
    let desk = Desk::with_starter();
    let lines = [
        "check g --set points_to_wn=2",
        "check g --set points_to_win=many",
        "check g --set cards.gaint.power=1",
        "check g --players 5",
        "check athlets",
        "odds 3d6kq",
    ];
    insta::assert_snapshot!(lines.map(|line| desk.run(line).stderr).concat());
}

#[test]
fn check_reports_everything_in_one_pass() {
    let desk = Desk::with_starter();
    desk.edit(TOML, "shuffled = true", "shufled = true").edit(SHEET, "Knight,4,3", "Knight,4,x").edit(
        SCRIPT,
        "seat.strength",
        "seat.strenght",
    );
    let report = desk.run("check g --json").json();
    let places: Vec<_> = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| format!("{}:{}:{}", problem["file"].as_str().unwrap(), problem["line"], problem["column"]))
        .collect();
    assert_eq!(places, ["g/game.toml:23:30", "g/cards.csv:4:17", "g/scripts/round.rhai:17:43"]);
}
