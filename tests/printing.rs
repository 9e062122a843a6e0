//! What `print` puts on its pages. How they come out on paper is in browser/print.test.js.

use serde_json::{Value, json};

use crate::pictures::{SVG, printed};
use crate::support::{Desk, assert_problems, run};

fn summary(desk: &Desk, arguments: &str) -> Value {
    desk.run(&format!("print {arguments} --out out.html --json")).ok().json()
}

fn kinds_of_page(desk: &Desk, arguments: &str) -> String {
    let pages = printed(desk, arguments).0["pages"].take();
    pages.as_array().unwrap().iter().map(|page| page["kind"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_game_has_the_right_number_of_cards_and_pieces() {
    let sets = [
        ("athletes", 120, 0),
        ("whist", 52, 0),
        // 140 in the supply, and 9 in each deck.
        ("market-town", 158, 0),
        ("market-town --players 4 --mod miller", 263, 0),
        ("market-town --set cards.baker.copies=0", 153, 0),
        ("kuhn-poker --players 4", 5, 0),
        ("bridgehead", 0, 16),
        ("connect-four --set columns=8", 0, 48),
        ("arena-maximus --players 5", 131, 5),
    ];
    for (game, cards, pieces) in sets {
        let summary = summary(&Desk::new(), game);
        assert_eq!(
            (&summary["cards"], &summary["pieces"], &summary["file"]),
            (&json!(cards), &json!(pieces), &json!("out.html")),
            "{game}"
        );
    }
}

#[test]
fn what_play_makes_is_counted_by_playing_unless_the_game_says() {
    let desk = Desk::with_bare_game(
        "[board]\ngrid = { rows = 1, columns = 3 }\n[pieces.pawn]\n[pieces.ghost]\n[cards.curse]\ncopies = 0",
    );
    let making = r#"for cell in game.cells { place(create("pawn", seats[0]), cell); create_card("curse", game.deck); } end_game"#;
    desk.edit("g/game.toml", "end_game", making);
    let made = summary(&desk, "g");
    assert_eq!((&made["cards"], &made["pieces"]), (&json!(3), &json!(6)));
    assert!(
        made["remarks"][0].as_str().unwrap().contains("any of 8 random games used are printed: Curse, pawn"),
        "{made}"
    );
    assert!(made["remarks"][1].as_str().unwrap().contains("made none: ghost"), "{made}");
    desk.write("g/look.toml", "look.print.copies = { curse = '5 * players', pawn = 1, ghost = 7 }");
    let stated = summary(&desk, "g");
    assert_eq!((&stated["cards"], &stated["pieces"], &stated["remarks"]), (&json!(10), &json!(9), &json!([])));
}

#[test]
fn nothing_that_is_cut_out_has_something_else_behind_it() {
    let desk = Desk::new();
    assert!(kinds_of_page(&desk, "bridgehead").starts_with("cuts board charts rules"));
    assert!(kinds_of_page(&desk, "bridgehead --backs").starts_with("cuts cuts board blank charts rules"));
    assert_eq!(kinds_of_page(&desk, "bridgehead --only boards,charts"), "board charts");
}

#[test]
fn a_long_chart_and_long_rules_lose_nothing_between_pages() {
    let rows: String = (1..=100).map(|row| format!("{row} = 'result {row}'\n")).collect();
    let desk = Desk::with_bare_game(&format!("[charts.long]\nroll = 'd100'\n[charts.long.rows]\n{rows}"));
    let rules: String = (0..400).map(|rule| format!("- Rule {rule}.\n")).collect();
    let pages = printed(desk.write("g/RULES.md", &rules), "g").0["pages"].take();
    let pages = pages.as_array().unwrap();
    let parts = pages.iter().filter_map(|page| page["charts"].as_array()).flatten();
    let rows: Vec<u64> = parts.flat_map(|part| part["from"].as_u64().unwrap()..part["to"].as_u64().unwrap()).collect();
    assert_eq!(rows, Vec::from_iter(0..100));
    let texts: Vec<&str> = pages.iter().filter_map(|page| page["markdown"].as_str()).collect();
    assert!(texts.len() > 1 && texts.concat().contains(&rules));
}

#[test]
fn the_rules_say_where_things_start_and_what_was_changed() {
    let page = |game| printed(&Desk::new(), game).0["pages"].to_string();
    let wargame = page("bridgehead --set turns=8");
    for words in [
        "**Karst**: Grenadiers 0302; Fusiliers 0303",
        "**Cannon**: Shifts attacks 1 right on hexes 2 to 3",
        "`turns` is 8.",
    ] {
        assert!(wargame.contains(words), "{words}");
    }
    assert!(page("market-town").contains("**Deck** (each player's): 6 × Penny, 3 × Allotment"));
    assert!(page("circus-maximus").contains("| wheel damage |  |"));
    // An offer is a piece to the rules, and only words at a real table.
    let with_offers = page("chimera");
    assert!(with_offers.contains("| Hearts |  |") && !with_offers.contains("| Gives |"));
}

#[test]
fn only_what_differs_from_a_folder_is_printed_again() {
    let desk = Desk::new();
    desk.run("new old --from market-town").ok();
    desk.run("new new --from market-town").ok();
    let since = |flags: &str| {
        let summary = summary(&desk, &format!("new --changed-since old{flags}"));
        (summary["cards"].as_u64().unwrap(), summary["remarks"].clone())
    };
    assert_eq!(since(""), (0, json!(["No card or piece has changed."])));
    assert_eq!(summary(&desk, "new --changed-since old")["pages"], 0);
    assert_eq!(since(" --set squire_week=9").0, 0);
    assert_eq!(since(" --set cards.gleaner.effect=sift(4)"), (5, json!(["Replace: Gleaner."])));
    assert_eq!(since(" --set cards.baker.copies=7"), (2, json!(["Add: 2 × Baker."])));
    assert_eq!(since(" --set cards.baker.copies=0"), (0, json!(["Take out: 5 × Baker."])));
    assert_eq!(since(" --mod miller"), (5, json!(["Add: 5 × Miller."])));
    desk.write("new/art/inn.svg", SVG);
    assert_eq!(since(""), (6, json!(["Replace: Inn."])));
    assert_eq!(kinds_of_page(&desk, "new --changed-since old"), "cuts");
}

#[test]
fn a_save_is_compared_as_it_was_played() {
    let desk = Desk::new();
    desk.run("play market-town --players 3 --mod miller --seats random --seed 1 --save s.json").ok();
    assert_eq!(summary(&desk, "market-town --mod miller --changed-since s.json")["cards"], 0);
    let by_name = "The earlier game has no pictures with it, so pictures were compared only by name.";
    let tuned = summary(&desk, "market-town --set cards.baker.cost=4 --changed-since s.json");
    assert_eq!(
        (&tuned["cards"], &tuned["remarks"]),
        (&json!(6), &json!(["Replace: Baker.", "Take out: 6 × Miller.", by_name]))
    );
    let counters = summary(&desk, "bridgehead --mod old-ford --changed-since bridgehead");
    assert_eq!(
        (&counters["pieces"], &counters["remarks"]),
        (&json!(1), &json!(["Add: 1 × Bowmen.", "Take out: 1 × Townsmen."]))
    );
}

#[test]
fn a_wrong_call_says_what_to_write_and_writes_nothing() {
    let cases = [
        ("--size huge", "use one of poker, bridge"),
        ("--size 2.5x3.5", "for inches, add `in`"),
        ("--paper a3", "a4, letter"),
        ("--bleed 9", "from 0 to 5"),
        ("--offset 1", "such as 1.5,-0.5"),
        ("--changed-since nowhere", "there is no game or folder called `nowhere`"),
    ];
    for (flags, words) in cases {
        let desk = Desk::new();
        let output = desk.run(&format!("print whist --out out.html {flags}"));
        assert!(output.code == 2 && output.stderr.contains(words), "{flags}: {}", output.stderr);
        assert!(!desk.path().join("out.html").exists());
    }
    assert!(run("print whist --out out.pdf").stderr.contains("end the name in .html"));
    assert!(run("print whist --out out.html --changed-since lost.json").stderr.contains("lost.json: cannot read this"));
    let desk = Desk::with_starter();
    let sheet = desk.read("g/cards.csv");
    assert_eq!((desk.run("print g --out g/cards.csv").code, desk.read("g/cards.csv")), (2, sheet));
}

#[test]
fn more_than_a_thousand_pages_are_refused() {
    let cards = Desk::with_bare_game("[cards.a]\ncopies = 1000\n[cards.b]\ncopies = 1");
    let board = Desk::with_bare_game("[board]\ngrid = { rows = 140, columns = 140 }\n[look.print]\ncell = 150");
    for desk in [cards, board] {
        let output = desk.run("print g --size 190x255 --out out.html");
        assert!(output.code == 1 && output.stderr.contains("more than 1000 pages"), "{}", output.stderr);
    }
}

#[test]
fn a_mod_that_takes_away_what_the_look_rests_on_still_plays() {
    let desk = Desk::with_bare_game("[card_fields]\nrank = {}\n[look]\nfaces.all.stats = 'rank'");
    desk.write("m/mod.toml", "mod = { id = 'm', remove = ['card_fields.rank'] }");
    assert_problems(&desk.problems("g --mod m"), &[&["warning", "there is no card field `rank`"]]);
    desk.write("m/mod.toml", "mod.id = 'm'\nlook.faces.all.line = 'rnak'");
    assert_problems(&desk.problems("g --mod m"), &[&["error", "did you mean `rank`?"]]);
}

#[test]
fn a_map_takes_at_most_four_pages_unless_it_is_given_a_width() {
    let towns: String =
        (0..300).map(|town| format!("t{town} = {{ x = {}, y = {} }}\n", town % 20 * 20, town / 20 * 20)).collect();
    let desk = Desk::with_bare_game(&format!("[board]\npicture = 'map.svg'\n[board.cells]\n{towns}"));
    desk.write("g/map.svg", SVG);
    assert_eq!(summary(&desk, "g --only boards")["pages"], 4);
    let part = &printed(&desk, "g --only boards --set look.print.boards.board=150").0["pages"][0];
    assert_eq!((part["window"][2].as_f64().unwrap() * part["cell"].as_f64().unwrap()).round(), 150.0);
}
