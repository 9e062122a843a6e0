//! `new --cards`.

use super::listed;
use crate::support::{Desk, assert_problems, fixture};

#[track_caller]
fn started_from(name: &str, sheet: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write(name, &sheet).run(&format!("new g --cards {name}")).ok();
    assert_eq!(std::fs::read(desk.path().join("g").join(name)).unwrap(), sheet.as_ref(), "the sheet is not edited");
    assert_problems(&desk.problems("g"), &[]);
    desk.assert_scenarios_pass("g");
    assert_eq!(desk.run("sim g --games 5 --players 4 --json").ok().json()["finished"], 5);
    desk
}

#[test]
fn from_a_workbook() {
    let desk = started_from("marsh.xlsx", std::fs::read(fixture("workbooks/libreoffice/marsh.xlsx")).unwrap());
    assert_eq!(
        listed(&desk, "copies kind power cost"),
        ["3|spirit|55|0", "2|spirit|4|2", "4|beast|1|null", "1|beast|2|1"]
    );
}

#[test]
fn from_a_sheet_in_another_language() {
    let desk = started_from("jeu.csv", "Nom;Quantité;Coût;Effet;Rare\nÉpée;2;3;Piochez une carte.;x\nBouclier;;1;;\n");
    assert_eq!(listed(&desk, "id copies coût text rare"), ["épée|2|3|Piochez une carte.|true", "bouclier|1|1||false"]);
}

#[test]
fn from_a_sheet_whose_headings_are_all_taken_or_odd() {
    let sheet = "ID,Name,Effect,Source,Zone,Back,Type,Owner,2nd cost,Cost,Cost,,For,Edited,$FIELDS\n\
                 1,Lamp,Draw two.,Core,Cave,Red,item,me,1,2,3,4,you,2024-02-08,\"it's \"\"so\"\"\"\n\
                 1,Lamp,,Core,Cave,Red,item,me,1,2,3,4,you,2024-02-09,\n";
    let desk = started_from("odd.csv", sheet);
    assert_eq!(
        listed(&desk, "id text printed_source cost printed_cost"),
        ["lamp|Draw two.|Core|2|3", "lamp-2||Core|2|3"]
    );
    assert_eq!(desk.run("show g sheets --json").ok().json()[0]["unread_columns"], serde_json::json!(["Edited"]));
}

#[test]
fn from_a_list_of_one_card() {
    assert_eq!(listed(&started_from("one.tsv", "Hero\nRanger\n"), "id"), ["ranger"]);
}

#[test]
fn nothing_is_written_from_a_sheet_that_cannot_be_read() {
    let desk = Desk::new();
    desk.write("bad.csv", "Name,Qty\n#REF!,1\n")
        .write("empty.csv", "")
        .write("head.csv", "Name,Qty\n")
        .write("count.csv", "Name,Qty\nA,1\nB,1\nC,#REF!\n")
        .write("cards.pdf", "");
    for (file, words) in [
        ("bad.csv", "row 2, column A"),
        ("empty.csv", "no header"),
        ("head.csv", "no cards"),
        ("count.csv", "row 4, column B"),
        ("cards.pdf", "not a sheet"),
        ("gone.csv", "cannot read"),
    ] {
        let output = desk.run(&format!("new g --cards {file}"));
        assert!(
            output.code == 1 && output.stderr.contains(words) && !desk.path().join("g").exists(),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn each_guess_is_told_of() {
    let output =
        Desk::new().write("s.csv", "Name,Qty,Cost,Size\nA,,X,1\nB,2,1,2\nC,1,1,huge\n").run("new g --cards s.csv").ok();
    for words in [
        "`Qty` is blank has one copy",
        "is a guess: means.cost = { \"X\" = 0 }",
        "`Size` is read as text, since `huge`",
    ] {
        assert!(output.stdout.contains(words), "{}", output.stdout);
    }
}

#[test]
fn from_a_sheet_that_counts_its_cards_under_num() {
    assert_eq!(listed(&started_from("deck.csv", "NUM,Name\n2,A\n4,B\n2,C\n1,D\n"), "copies"), ["2", "4", "2", "1"]);
}
