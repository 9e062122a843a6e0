//! LibreOffice 7.4 wrote the files in `fixtures/workbooks/libreoffice`. The tab Creatures of `marsh` has a title, merged
//! cells, formulas, a filter that hides a row, conditional formats, a comment and a total. Its tab Cut is hidden.

use serde_json::json;

use super::listed;
use crate::support::{Desk, assert_problems, fixture};

const FIELDS: &str = "[card_fields]\nkind = { type = 'text' }\npower = {}\n";

fn with_workbook(sections: &str, source: &str, name: &str) -> Desk {
    let desk = Desk::with_bare_game(sections);
    desk.write(&format!("g/{name}"), std::fs::read(fixture(&format!("workbooks/{source}"))).unwrap());
    desk
}

#[test]
fn every_kind_of_workbook_gives_the_same_cards_and_names_the_other_tabs() {
    for kind in ["xlsx", "ods", "xls", "xlsm"] {
        let desk = with_workbook(FIELDS, &format!("libreoffice/marsh.{kind}"), &format!("cards.{kind}"));
        let cards = [
            "will-o-the-wisp|3|spirit|55|Leads one, \"astray\".",
            "bog-wight|2|spirit|4|First line.\nSecond line.",
            "héron|4|beast|1|",
            "eel|1|beast|2|Eel slips away.",
        ];
        assert_eq!(listed(&desk, "id copies kind power text"), cards, "{kind}");
        assert_eq!(listed(&desk, "origin")[3], format!("g/cards.{kind}#Creatures:9"));
        let wanted: [&[&str]; 5] = [
            &["warning", "a heading", "row 6"],
            &["warning", "a total", "row 10"],
            &["warning", "#Prices", "not read"],
            &["warning", "#Weather", "not read"],
            &["warning", "#Cut", "hidden"],
        ];
        assert_problems(&desk.problems("g"), &wanted);
    }
}

#[test]
fn sections_say_what_each_tab_holds_and_a_save_or_a_copy_keeps_it_all() {
    let sections = "[sheets.cards]\nfile = 'Marsh Lights.ods'\ntab = ['Creatures', 'cut']\nevery = { kind = 'old' }\n\
                    [sheets.prices]\nfile = 'Marsh Lights.ods'\ntab = 'Prices'\nholds = 'table'\n\
                    [sheets.sky]\nfile = 'Marsh Lights.ods'\ntab = 'Weather'\nholds = 'chart'\n";
    let desk = with_workbook(&format!("{FIELDS}{sections}"), "libreoffice/marsh.ods", "Marsh Lights.ods");
    assert_problems(&desk.problems("g"), &[]);
    assert_eq!(listed(&desk, "id kind")[4], "toad|old");
    assert_eq!(
        desk.result_of("constants.prices.map(|row| [row.item, row.gold_each])"),
        json!([["Rope", 2], ["Lamp", null]])
    );
    assert_eq!(desk.run("odds --game g sky --json").ok().json()["outcomes"], json!({ "fog": "5/6", "sun": "1/6" }));

    desk.run("play g --seats random,random --save s.json").ok();
    desk.run("new copy --from g").ok();
    std::fs::remove_dir_all(desk.path().join("g")).unwrap();
    assert_eq!(
        desk.write("s.rhai", "having(game.deck, \"kind\", \"spirit\").len()")
            .run("run s.rhai --save s.json")
            .ok()
            .stdout,
        "5\n"
    );
    assert!(desk.run("replay s.json --rules copy").ok().stderr.contains("No file has changed"));
}

#[test]
fn error_cells_are_refused_where_they_are_read() {
    for kind in ["xlsx", "ods", "xls"] {
        let desk =
            with_workbook("[card_fields]\npower = {}", &format!("libreoffice/errors.{kind}"), &format!("cards.{kind}"));
        let wanted = ["row 2, column B", "row 3, column C", "row 4, column B"].map(|cell| ["spreadsheet error", cell]);
        assert_problems(&desk.problems("g"), &wanted.each_ref().map(|words| &words[..]));
    }
}

#[test]
fn a_formula_with_no_stored_value_is_refused() {
    let problems = with_workbook(FIELDS, "uncalculated.xlsx", "cards.xlsx").problems("g");
    let is_named = |problem: &String| {
        problem.starts_with("error") && problem.contains("does not hold its value | row 4, column D")
    };
    assert!(problems.iter().any(is_named), "{problems:#?}");
}

#[test]
fn an_older_workbook_beside_the_cards_is_named_and_not_read() {
    let desk = with_workbook("", "libreoffice/errors.xls", "cards.xls");
    desk.write("g/cards.csv", "id\nimp\n").write("g/cards-2.xls", "not a workbook");
    assert_problems(
        &desk.problems("g"),
        &[&["warning", "cards.xls#Cards", "read from elsewhere"], &["warning", "cards-2.xls", "not an Excel"]],
    );
}

#[test]
fn a_tab_without_ids_is_read_beside_one_with_them_unless_it_lists_the_same_cards() {
    let files = [
        (
            "game.toml",
            "[game]\nid = 'g'\nplayers = 1\ncard_zone = 'deck'\n[zones.deck]\nseen_by = 'all'\n[phases.game]\nsteps = []",
        ),
        ("cards.xlsx#Heroes.csv", "ID,Name,Copies\nh1,Ranger,2\n"),
        ("cards.xlsx#Changelog.csv", "Card,Qty\nRope,9\n"),
        ("cards.xlsx#Deck list.csv", "Name,Qty\nRanger,4\n"),
        ("cards.xlsx#Items.csv", "Name,Copies\nRope,5\n"),
        ("cards.xlsx#Testers.csv", "Name,Evenings\nNorth table,2\n"),
        ("cards.xlsx#Wishes.csv", "Name,Qty\nDragon,lots\n"),
    ];
    let desk = Desk::new();
    files.iter().for_each(|(path, text)| _ = desk.write(&format!("g/{path}"), text));
    assert_eq!(listed(&desk, "id copies"), ["h1|2", "rope|5"]);
    let wanted: [&[&str]; 4] = [
        &["#Changelog", "its name"],
        &["#Deck list", "read already"],
        &["#Testers", "no ids, copies or card fields"],
        &["#Wishes", "`lots`", "not read"],
    ];
    assert_problems(&desk.problems("g"), &wanted);
}

#[test]
fn a_header_merged_over_two_rows_and_odds_typed_as_times_are_read_right() {
    for kind in ["xlsx", "ods", "xls"] {
        let desk = Desk::new();
        desk.write(
            &format!("s.{kind}"),
            std::fs::read(fixture(&format!("workbooks/libreoffice/grouped.{kind}"))).unwrap(),
        );
        desk.run(&format!("new g --cards s.{kind}")).ok();
        assert_eq!(listed(&desk, "id copies gold mana"), ["imp|3|1|0"], "{kind}");
        desk.write("g/more.toml", format!("[sheets.combat]\nfile = 's.{kind}'\ntab = 'Combat'\nholds = 'chart'"));
        let odds = desk.run("odds combat --game g --with a=5 --with d=2 --json").ok().json();
        assert_eq!(odds["outcomes"], json!({ "won": "1/1" }), "{kind}");
    }
}

#[test]
fn an_older_workbook_with_far_corners_is_refused() {
    let problems = with_workbook("[sheets.cards]\nfile = 'vast.xls'", "libreoffice/vast.xls", "vast.xls").problems("g");
    assert_problems(&problems, &[&["error", "at most 2000000 cells"]]);
}
