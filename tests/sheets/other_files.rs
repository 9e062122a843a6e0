//! Tables, charts, and files that are not read.

use serde_json::json;

use super::{listed, with_sheet};
use crate::support::{Desk, assert_problems};

#[test]
fn every_file_that_is_passed_over_is_named() {
    let desk = Desk::with_bare_game("");
    let files =
        ["Night Game - Cards.csv", "data/cards.csv", "data/more.toml", "deck.xlsx", "lib/old.rhai", "cards.numbers"];
    files.iter().for_each(|file| _ = desk.write(&format!("g/{file}"), "id\nbat\n"));
    let problems = desk.problems("g");
    assert_eq!(problems.len(), files.len(), "{problems:#?}");
    for file in files {
        assert!(
            problems.iter().any(|problem| problem.starts_with(&format!("warning | g/{file} | this "))
                && problem.contains("is not read")),
            "{file}"
        );
    }
    let lines = "unused = ['data', 'deck.xlsx', 'lib/old.rhai', 'cards.numbers']\n[sheets.night]\nfile = 'Night Game - Cards.csv'\n[zones";
    desk.edit("g/game.toml", "[zones", lines);
    assert_problems(&desk.problems("g"), &[]);
    assert_eq!(listed(&desk, "id"), ["bat"]);
}

#[test]
fn other_programs_settings_and_other_games_are_left_alone() {
    let desk = Desk::with_bare_game("");
    desk.write("g/Rhai.toml", "[source]\ninclude = ['**/*.rhai']").write("g/taplo.toml", "include = []");
    desk.run("new g/older").ok();
    assert_problems(&desk.problems("g"), &[]);
}

#[test]
fn scripts_read_a_plain_table() {
    let desk = Desk::with_bare_game("");
    desk.write("g/tables/Shop prices.csv", "Spring list\nItem;Gold each;Rare\nRope;2;FALSE\n# sold out\nLamp;;TRUE\n");
    let rows =
        json!([{ "item": "Rope", "gold_each": 2, "rare": false }, { "item": "Lamp", "gold_each": null, "rare": true }]);
    assert_eq!(desk.result_of("constants.shop_prices"), rows);
    desk.write("g/tables/Shop prices.csv", "Goods;Terms;\nItem;Gold each;Rare\nCart;1,500;TRUE\n");
    assert_eq!(desk.result_of("constants.shop_prices[0].item"), "Cart");
    assert_problems(&desk.problems("g"), &[&["warning", "`1,500` is read as text"]]);
}

#[test]
fn a_chart_can_be_a_sheet() {
    let desk = Desk::with_bare_game("[charts.combat]\noff_chart = 'nearest'");
    desk.write("g/charts/loot.csv", "d6,Result\n1-3,a coin\n4-6,gem\n");
    desk.write("g/charts/combat.tsv", "d6 \\ attack : defence\t1:1\t2:1\n1-4\tmiss\thit\n5-6\thit\thit\n");
    desk.write("g/charts/toll.csv", ",Gold\nfoot,1\ncart,3\n");
    assert_problems(&desk.problems("g"), &[]);
    let odds = |arguments: &str| desk.run(&format!("odds --game g {arguments} --json")).ok().json()["outcomes"].clone();
    assert_eq!(odds("loot"), json!({ "a coin": "1/2", "gem": "1/2" }));
    assert_eq!(odds("combat --with attack=3 --with defence=2"), json!({ "miss": "2/3", "hit": "1/3" }));
    assert_eq!(
        odds("combat --with attack=9 --with defence=2 --set charts.combat.rows.5-6.2:1=rout"),
        json!({ "hit": "2/3", "rout": "1/3" })
    );
    assert_eq!(desk.result_of(r#"look_up("toll", "cart")"#), 3);
}

#[test]
fn a_stray_sheet_among_the_charts_does_not_stop_a_game_that_does_without_it() {
    let desk = Desk::with_starter();
    desk.write("g/charts/luck.csv", "2d6,Result\n2-12,0\n").write("g/charts/notes.csv", "d6,Result\n1-2,a\n02-Aug,b\n");
    assert_problems(
        &desk.problems("g"),
        &[&["warning", "luck.csv", "is not read"], &["warning", "a date", "is not read"]],
    );
    desk.run("test g").ok();
    desk.edit("g/scripts/round.rhai", "\"luck\"", "\"notes\"");
    assert!(desk.problems("g").iter().any(|problem| problem.starts_with("error") && problem.contains("a date")));
}

#[test]
fn a_mod_has_sheets_of_its_own() {
    let desk = with_sheet("", "Name\nMoth\n");
    desk.write(
        "g/mods/more/mod.toml",
        "[mod]\nid = 'more'\n[sheets.extra]\nfile = 'extra.csv'\ncolumns = { Nom = 'name' }",
    );
    desk.write("g/mods/more/extra.csv", "Nom,Qty\nHibou,2\n").write("g/mods/more/left.csv", "Name\nRat\n");
    assert_problems(&desk.problems("g"), &[]);
    assert_problems(&desk.problems("g --mod more"), &[&["g/mods/more/left.csv", "under [mod]"]]);
    assert!(desk.run("show g cards --mod more").ok().stdout.contains("Hibou (hibou) x2"));
}

#[test]
fn a_chart_sheet_may_have_a_legend_under_it_or_be_a_square_of_d66() {
    let desk = Desk::with_bare_game("");
    desk.write("g/charts/c.csv", format!("d66,1,2,3,4,5,6\n1,a,b,b,b,b,b\n2-6{}\na = ambush\n", ",b".repeat(6)));
    assert_eq!(desk.run("odds c --game g --json").ok().json()["outcomes"], json!({ "a": "1/36", "b": "35/36" }));
    assert!(desk.run("show g sheets").ok().stdout.contains("4 (a note)"));
    assert_problems(
        &desk.write("g/charts/c.csv", "d6,Result,d6,Result\n1-6,a,1-6,c\n").problems("g"),
        &[&["two `Result` columns"]],
    );
    assert_problems(&desk.write("g/charts/c.csv", "d6,Result\n1-5,a\n6,\n").problems("g"), &[&["warning", "is blank"]]);
}

#[test]
fn a_flood_of_warnings_is_cut_short_and_hides_no_error() {
    let desk = Desk::with_bare_game("[sheets.t]\nfile = 't.csv'\nholds = 'table'");
    let problems = desk.write("g/t.csv", format!("a;b\n{}x;#REF!\n", "x;1,500\n".repeat(5000))).problems("g");
    assert_problems(&problems[200..], &[&["error", "spreadsheet error"], &["only the first 200"]]);
}
