use super::{listed, with_sheet};
use crate::support::{Desk, assert_problems, fixture};

fn cards(sheet: impl AsRef<[u8]>) -> serde_json::Value {
    shown(Desk::with_starter().write("g/cards.csv", sheet))
}

fn shown(desk: &Desk) -> serde_json::Value {
    let mut cards = desk.run("show g cards --json").ok().json();
    for card in cards.as_array_mut().unwrap() {
        card.as_object_mut().unwrap().retain(|key, _| !key.starts_with("origin"));
    }
    cards
}

#[test]
fn a_sheet_gives_the_same_cards_however_it_was_saved() {
    let plain = "id,name,copies,power,text\nfee,Fée,2,3,\"One, \"\"two\"\"\"\n";
    let wanted = cards(plain);
    assert_eq!([&wanted[0]["name"], &wanted[0]["text"]], ["Fée", "One, \"two\""]);
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252: Vec<u8> = plain.chars().map(|letter| letter as u8).collect();
    let texts = [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        "sep=;\nid;name;copies;power;text\nfee;Fée;2,0;3;\"One, \"\"two\"\"\"".into(),
        "id\tname\tcopies\tpower\ttext\nfee\tFée\u{1b}\t2.0\t3.00E+00\t\"One, \"\"two\"\"\"\n".into(),
        "My cards,,,\n\n, Power ,ID,Artist,Name,TEXT,Copies\n,,,,,,\n,3, fee ,Unknown,Fée,\"One, \"\"two\"\"\",2\n"
            .into(),
    ];
    for sheet in texts.map(String::into_bytes).into_iter().chain([utf16, windows_1252]) {
        assert_eq!(cards(&sheet), wanted, "{}", String::from_utf8_lossy(&sheet));
    }
}

#[test]
fn a_misspelt_column_is_warned_of() {
    let output = Desk::with_starter().edit("g/cards.csv", "copies", "copys").run("check g").ok();
    assert!(output.stderr.contains("did you mean `copies`?"), "{}", output.stderr);
}

#[test]
fn a_workbook_gives_the_same_cards() {
    let wanted = cards(
        "id,name,copies,power,effect,text,picture\nfee,Fée,2,3,fighter,\"One,\ntwo\",fee.png\nogre,Ogre,0,5,fighter,,\n",
    );
    for name in ["cards.xlsx", "cards.ods"] {
        let desk = Desk::with_starter();
        std::fs::remove_file(desk.path().join("g/cards.csv")).unwrap();
        desk.write(&format!("g/{name}"), std::fs::read(fixture(&format!("workbooks/{name}"))).unwrap());
        assert_eq!(shown(&desk), wanted, "{name}");
        desk.run("play g --seats random,random --set cards.ogre.copies=9 --save s.json").ok();
        let errors = desk
            .write(&format!("g/{name}"), std::fs::read(fixture(&format!("workbooks/faulty-{name}"))).unwrap())
            .run("check g")
            .stderr;
        assert!(
            errors.contains("a date")
                && errors.contains("(row 4, column E)")
                && errors.contains(&format!("g/{name}#Cards")),
            "{errors}"
        );
        let errors = desk
            .write(&format!("g/{name}"), std::fs::read(fixture(&format!("workbooks/vast-{name}"))).unwrap())
            .run("check g")
            .stderr;
        assert!(errors.contains("at most 2000000 cells"), "{errors}");
        assert_eq!(desk.write(&format!("g/{name}"), "not a workbook").run("check g").code, 1);
        desk.run("replay s.json").ok();
    }
}

#[test]
fn a_bad_cell_is_placed_by_row_and_column() {
    for (cell, words) in [
        ("2-Aug", "a date"),
        ("2024-02-08", "a date"),
        ("2/8/24", "a date"),
        ("#REF!", "spreadsheet error"),
        ("1,000", "whole number"),
    ] {
        let output = Desk::with_starter()
            .write("g/cards.csv", format!("sep=;\nid;text;power;notes\na;\"two\nlines\";1;#REF!\nb;;{cell};\n"))
            .run("check g");
        let first = output.stderr.lines().next().unwrap();
        assert!(
            first.contains(words) && first.ends_with("(row 3, column C)") && output.stdout.contains("1 error"),
            "{}",
            output.stderr
        );
    }
}

#[test]
fn dates_and_errors_are_known_in_other_languages() {
    let check = |cell: &str| {
        with_sheet("[card_fields]\nharm = { type = 'text' }", format!("id;harm\na;{cell}\n")).problems("g")
    };
    for date in ["02. Mai", "02-févr", "02.авг", "2月8日"] {
        assert_problems(&check(date), &[&["error", "holds a date", "row 2, column B"]]);
    }
    for error in ["#BEZUG!", "#WERT!", "#¿NOMBRE?", "#NV", "#ЗНАЧ!", "#SPILL!", "Fehler:502"] {
        assert_problems(&check(error), &[&["error", "spreadsheet error", "row 2, column B"]]);
    }
    for text in ["8/2", "#FF0000", "#1", "1-set", "ATK:520", "#win!"] {
        assert_problems(&check(text), &[]);
    }
}

#[test]
fn noise_from_arithmetic_is_not_a_fraction() {
    let sheet = "id,power\na,55.00000000000001\nb,2.9999999999999996\nc,-2.9999999999999996\n";
    assert_eq!(listed(&with_sheet("[card_fields]\npower = {}", sheet), "power"), ["55", "3", "-3"]);
    assert_problems(&with_sheet("[card_fields]\npower = {}", "id,power\na,2.5\n").problems("g"), &[&["whole number"]]);
}

#[test]
fn quotes_are_read_as_they_were_typed() {
    let texts = |sheet: &str| listed(&with_sheet("", sheet), "text");
    assert_eq!(
        texts("id, text, art\nlamp, \"Draw, then discard\"\nrope, \"Climb\" \n"),
        ["Draw, then discard", "Climb"]
    );
    assert_eq!(texts("id,text\na,\"Charge!\" he cried.\nb,A 6\" pole\n"), ["\"Charge!\" he cried.", "A 6\" pole"]);
    assert_eq!(
        texts("id\ttext\na\t\"Charge!\" he cried. \"Now!\"\nb\t\"Hold\"\n"),
        ["\"Charge!\" he cried. \"Now!\"", "\"Hold\""]
    );
    assert_eq!(texts("id\ttext\na\t\"Charge!\nb\t\"Hold\n"), ["\"Charge!", "\"Hold"]);
}

#[test]
fn stray_quotes_do_not_swallow_cards() {
    let check = |sheet: &str| with_sheet("", sheet).problems("g");
    let sheet = "id,name,text\na,A,\"Charge!\nb,B,plain\nc,C,\"Retreat!\nd,D,x\n";
    assert_problems(&check(sheet), &[&["error", "never closed", "row 2, column C"]]);
    let sheet = "id,name,text\na,A,\"Charge!\nb,B,plain\nc,C,Retreat!\"\nd,D,x\n";
    assert_problems(&check(sheet), &[&["warning", "look like rows", "row 2, column C"]]);
}

#[test]
fn a_file_that_is_not_unicode_is_read_as_windows_1252_with_a_warning() {
    let desk = with_sheet("", b"id,name\na,F\xc3\xa9e\nb,M\x96x\n");
    assert_eq!(listed(&desk, "name"), ["FÃ©e", "M–x"]);
    let warning = &desk.run("check g --json").ok().json()["problems"][0];
    assert!(warning["message"].as_str().unwrap().contains("read as Windows-1252") && warning["line"] == 3, "{warning}");
    let output = desk.write("s.rhai", b"\"F\xe9e\"").run("run s.rhai").ok();
    assert!(output.stdout.contains("Fée") && output.stderr.contains("Windows-1252"), "{}", output.stderr);
}

#[test]
fn toml_numbers_may_have_a_point_or_an_exponent() {
    let desk = Desk::with_bare_game("[constants]\na = 3.000\nb = 1e3\nc = 1_000.0");
    assert_eq!(desk.result_of("[constants.a, constants.b, constants.c]"), serde_json::json!([3, 1000, 1000]));
    assert_problems(&Desk::with_bare_game("[constants]\na = 1.5").problems("g"), &[&["not a whole number"]]);
}

#[test]
fn loose_accents_and_full_width_digits_are_the_ordinary_ones() {
    assert_eq!(listed(&with_sheet("", "Name,Qty\nFe\u{301}e,１２\n"), "id copies"), ["fée|12"]);
}
