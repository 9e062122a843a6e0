use crate::support::Desk;

fn cards(sheet: impl AsRef<[u8]>) -> serde_json::Value {
    let mut cards = Desk::with_starter().write("g/cards.csv", sheet).run("show g cards --json").ok().json();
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
        "id\tname\tcopies\tpower\ttext\nfee\tFée\t2.0\t3\t\"One, \"\"two\"\"\"\n".into(),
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
