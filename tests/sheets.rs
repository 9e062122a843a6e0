use crate::support::{Desk, fixture};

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
        "My cards,,,\n\n, Power ,ID,Art,Name,TEXT,Copies\n,,,,,,\n,3, fee ,fee.png,Fée,\"One, \"\"two\"\"\",2\n".into(),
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
    let wanted = cards("id,name,copies,power,effect,text\nfee,Fée,2,3,fighter,\"One,\ntwo\"\nogre,Ogre,0,5,fighter,\n");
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
