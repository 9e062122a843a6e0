//! Which columns fill which fields, and which rows are cards.

use serde_json::json;

use super::{listed, with_sheet};
use crate::support::{Desk, assert_problems};

#[test]
fn ids_come_from_names() {
    let desk = with_sheet("", "Name;Qty\nNight Owl;3\nGiant's Club, Old;1\n+1 Sword;1\n-1 Sword;1\nÉpée;1\n");
    assert_eq!(
        listed(&desk, "id copies"),
        ["night-owl|3", "giants-club-old|1", "plus-1-sword|1", "minus-1-sword|1", "épée|1"]
    );
    assert_problems(&desk.problems("g"), &[]);
    assert_eq!(listed(&with_sheet("", "id\nNight Owl\n"), "id name"), ["night-owl|Night Owl"]);
}

#[test]
fn a_repeated_name_is_numbered() {
    let desk = with_sheet("", "Name\nMoth\nMoth 2\nMoth\n");
    assert_eq!(listed(&desk, "id"), ["moth", "moth-2", "moth-3"]);
    assert_problems(&desk.problems("g"), &[&["warning", "so this one is `moth-3`", "row 4"]]);
}

#[test]
fn the_usual_headings_are_understood() {
    for count in ["Qty", "Count", "Quantity", "@count", "Amount", "Duplication", "Copy"] {
        assert_eq!(listed(&with_sheet("", format!("id,{count}\nmoth,4\n")), "copies"), ["4"], "{count}");
    }
    for text in ["Description", "Rules text", "Card Text"] {
        let desk = with_sheet("", format!("id,Title,{text}\nc1,Lantern,Draw two cards.\n"));
        assert_eq!(listed(&desk, "name text"), ["Lantern|Draw two cards."], "{text}");
    }
}

#[test]
fn a_declared_field_keeps_its_heading() {
    let desk =
        with_sheet("[card_fields]\namount = {}\ntitle = { type = 'text' }", "id,Title,Amount\nduke,His Grace,4\n");
    assert_eq!(listed(&desk, "name title amount copies"), ["Duke|His Grace|4|1"]);
}

#[test]
fn a_column_that_may_be_the_copies_is_warned_of() {
    let check = |sheet: &str| with_sheet("", sheet).problems("g");
    assert_problems(&check("id,#\nmoth,4\nowl,2\n"), &[&["warning", "`#` is not read", "\"#\" = \"copies\""]]);
    assert_problems(&check("id,#\nmoth,1\nowl,2\n"), &[]);
    assert_problems(&check("id,Amount\nmoth,a lot\n"), &[&["warning", "`Amount` is not read as `copies`"]]);
    assert_problems(&check("Name,Count,Qty\nMoth,2,3\n"), &[&["warning", "read from `Qty`, and not from `Count`"]]);
    assert_problems(&check("Name,Qty,Text\nMoth,,Flies.\n"), &[&["warning", "so it has one copy"]]);
}

#[test]
fn columns_are_mapped_or_ignored() {
    let sheet = "id,Name,Effect,Source,Coût,Flavour\nlamp,Lamp,Draw two cards.,Core Set,2,It glows.\n";
    let fields = "[card_fields]\ncost = { default = 0 }\n";
    let wanted: [&[&str]; 2] =
        [&["column `effect`", "\"Effect\" = \"text\""], &["column `source`", "ignore = [\"Source\"]"]];
    let problems = with_sheet("", sheet).problems("g");
    assert_problems(&problems, &wanted);
    let section = "[sheets.cards]\ncolumns = { Effect = 'text', flavour = 'text', 'Coût' = 'cost' }\nignore = 'Source'";
    let desk = with_sheet(&format!("{fields}{section}"), sheet);
    assert_eq!(listed(&desk, "text cost"), ["Draw two cards.\nIt glows.|2"]);
    assert_problems(&desk.problems("g"), &[]);
    assert_eq!(desk.run("show g sheets --json").ok().json()[0]["unread_columns"], json!(["Source"]));
}

#[test]
fn a_field_may_have_an_accent() {
    let desk = with_sheet("[card_fields]\n'coût' = {}", "id;name;Coût\nepee;Épée;1\n");
    assert_eq!(desk.result_of("game.deck.cards[0].coût"), 1);
}

#[test]
fn a_section_s_mistakes_are_named() {
    let check = |line: &str| with_sheet(&format!("[sheets.cards]\n{line}"), "Name,Cost\nImp,1\n").problems("g");
    assert_problems(&check("file = 'card.csv'"), &[&["error", "no sheet `card.csv`", "`cards.csv`"]]);
    assert_problems(&check("file = '../cards.csv'"), &[&["error", "outside this folder"]]);
    assert_problems(&check("tab = 'Imps'"), &[&["error", "no tab `Imps`"]]);
    assert_problems(&check("columns = { Cots = 'copies' }"), &[&["error", "no column `Cots`", "`Cost`"]]);
    assert_problems(&check("ignore = ['Art']"), &[&["warning", "no column `Art`"]]);
    assert!(check("columns = { Cost = 'price' }")[0].contains("no card field `price`"));
}

#[test]
fn marks_in_a_number_column_mean_what_the_game_says() {
    let sheet = "id,name,cost\nflood,Flood,X\nimp,Imp,2*\nfield,Field,–\n";
    let fields =
        "[card_fields]\ncost = { optional = true }\nshown = { type = 'text', default = '', internal = true }\n";
    let problems = with_sheet(fields, sheet).problems("g");
    assert_problems(&problems, &[&["means = { \"X\" = NUMBER }"], &["`2*`"], &["`–`"]]);
    let section = "[sheets.cards]\ncolumns = { cost = ['cost', 'shown'] }\nmeans = { x = 0, '2*' = 2, '-' = '' }";
    let desk = with_sheet(&format!("{fields}{section}"), sheet);
    assert_eq!(listed(&desk, "cost shown"), ["0|X", "2|2*", "null|–"]);
    let faces = desk.run("show g cards --set cards.imp.cost=3").ok().stdout;
    assert!(faces.contains("Cost X") && faces.contains("Cost 3"), "{faces}");
}

#[test]
fn comments_totals_and_headings_are_not_cards() {
    let sheet = "Name,Qty,Text\n# flyers come first\nMoth,4,\nOwl,2,\nSubtotal,6,\nWalkers,,\nName,Qty,Text\n// Rat,1,\n\
                 Total War,3,\nSum,1,Add two cards up.\n,10,\n,,stray\n";
    let desk = with_sheet("", sheet);
    assert_eq!(listed(&desk, "id"), ["moth", "owl", "total-war", "sum"]);
    let wanted: [&[&str]; 4] =
        [&["a total", "row 5"], &["a heading", "row 6"], &["a total", "row 11"], &["no name", "row 12"]];
    assert_problems(&desk.problems("g"), &wanted);
    let summary = desk.run("show g sheets").ok().stdout;
    assert!(summary.contains("2, 8 (a comment), 5, 11 (a total), 6 (a heading), 7 (the header again)"), "{summary}");
    let desk = with_sheet("[sheets.cards]\nkeep = ['Walkers']\nevery = { copies = 7 }", sheet.replace(",,stray\n", ""));
    assert_eq!(listed(&desk, "id copies")[2], "walkers|7");
    assert_problems(&desk.problems("g"), &[]);
}

#[test]
fn a_total_under_the_ids_is_no_card() {
    let desk = Desk::with_starter();
    desk.write("g/cards.csv", desk.read("g/cards.csv") + "Total,,20,11,,\n");
    assert_eq!(listed(&desk, "id"), ["scout", "soldier", "knight", "giant"]);
    assert_problems(&desk.problems("g"), &[&["warning", "a total"]]);
}

#[test]
fn copies_are_read_as_people_write_them() {
    assert_eq!(listed(&with_sheet("", "Nom,Anzahl\nA,x3\nB,2x\nC,1\n"), "copies"), ["3", "2", "1"]);
    assert_eq!(listed(&with_sheet("", "Name,Amount,Copies in deck\nPay day,200,2\n"), "copies"), ["2"]);
}

#[test]
fn a_second_header_with_other_columns_is_refused() {
    let sheet = "Name,Qty,Attack\nWolf,3,2\n\nName,Qty,Cost\nBolt,4,1\n";
    for fields in ["attack = { default = 0 }", "cost = { default = 0 }"] {
        assert_problems(
            &with_sheet(&format!("[card_fields]\n{fields}"), sheet).problems("g"),
            &[&["error", "second header", "row 4"]],
        );
    }
    assert!(Desk::new().write("s.csv", sheet).run("new g --cards s.csv").stderr.contains("second header"));
}
