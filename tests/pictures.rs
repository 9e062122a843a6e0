//! Finding a game's pictures, and the marks in its cards' text.

use serde_json::{Value, json};

use crate::support::{Desk, assert_problems, run};

pub const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 400 300'/>";

/// As much of one as says its size.
fn png(width: u32, height: u32) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &width.to_be_bytes(), &height.to_be_bytes(), &[8, 2, 0, 0, 0]].concat()
}

/// A JPEG's head, with the note by which a camera says that it was held upright.
fn upright_photograph(width: u16, height: u16) -> Vec<u8> {
    let note = b"\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    [&note[..], b"\xff\xc0\0\x0b\x08", &height.to_be_bytes(), &width.to_be_bytes(), b"\x01\x01\x11\0\xff\xd9"].concat()
}

fn with_cards(sections: &str, sheet: &str) -> Desk {
    let desk = Desk::with_bare_game(sections);
    desk.write("g/cards.csv", sheet);
    desk
}

/// What the printed page is drawn from, and the page itself.
pub fn printed(desk: &Desk, arguments: &str) -> (Value, String) {
    desk.run(&format!("print {arguments} --out out.html")).ok();
    let page = desk.read("out.html");
    let data = page.split_once("id=\"printout\">").unwrap().1.split_once("</script>").unwrap().0;
    (serde_json::from_str(data).unwrap(), page)
}

/// The bytes of the picture that a card is printed with.
fn picture_of(desk: &Desk, arguments: &str, card: &str) -> Option<Vec<u8>> {
    use base64::Engine;
    let (printout, page) = printed(desk, arguments);
    let place = printout["scene"]["cards"][card]["picture"].as_u64()?;
    let stamp = printout["scene"]["pictures"]["stamps"][place as usize].as_str().unwrap();
    let address = page.split_once(&format!("data-picture=\"{stamp}\">")).unwrap().1.split_once('<').unwrap().0;
    Some(base64::engine::general_purpose::STANDARD.decode(address.split_once(',').unwrap().1).unwrap())
}

#[test]
fn a_missing_picture_is_named_with_its_cell_and_the_nearest_file() {
    let desk = with_cards(
        "",
        "name,picture\nOrc,art/orc.png\nElf,art/elv.png\nImp,art/zzzzzzzzz.png\nRat,https://x.example/a.png",
    );
    desk.write("g/art/orc.png", png(1, 1)).write("g/art/elf.jpg", png(1, 1));
    let wanted: [&[&str]; 4] = [
        &["warning | g/cards.csv", "no picture `art/elv.png`", "row 3, column B", "did you mean `art/elf.jpg`?"],
        &["no picture `art/zzzzzzzzz.png`", "the nearest is `art/"],
        &["no picture `https://x.example/a.png`", "put the file in the game's or the mod's folder"],
        &["nothing shows these pictures: art/elf.jpg"],
    ];
    assert_problems(&desk.problems("g"), &wanted);
    desk.run("play g --seats random").ok();
}

#[test]
fn a_name_is_found_however_it_was_typed() {
    for typed in ["art/Café.png", "art\\CAFÉ.PNG", "./art/café.png", " Café.png ", "café", "art/Café"] {
        let desk = with_cards("", &format!("name,picture\nOrc,{typed}"));
        desk.write("g/art/Cafe\u{301}.png", png(3, 2));
        assert_problems(&desk.problems("g"), &[]);
        assert_eq!(picture_of(&desk, "g", "orc"), Some(png(3, 2)), "{typed}");
    }
    let desk = with_cards("", "name,picture\nOrc,orc.png\nElf,old/orc.png\nImp,art/orc.png");
    desk.write("g/art/orc.png", png(1, 1)).write("g/old/orc.png", png(2, 2));
    assert_problems(&desk.problems("g"), &[&["`orc.png` could be more than one", "art/orc.png, old/orc.png"]]);
}

#[test]
fn a_picture_that_cannot_be_shown_is_left_out_with_the_cause() {
    let cases: [(&str, Vec<u8>, &str); 7] = [
        ("a.png", [png(1, 1), vec![0; 8 << 20]].concat(), "it is 8.1 MB, and the most is 8 MB"),
        ("a.png", png(8_001, 10), "8001 by 10 pixels, and the most is 8000 a side"),
        ("a.png", b"<html><script>alert(1)</script>".into(), "not PNG, JPEG, WebP or SVG"),
        ("a.png", Vec::new(), "the file is empty"),
        ("a.gif", b"GIF89a\x01\0\x01\0\0\0\0\0\0\0".into(), "not PNG, JPEG, WebP or SVG"),
        ("a.svg", b"<svg viewBox='0 0 1 1'/>".into(), "lacks xmlns="),
        ("a.svg", SVG.replace("/>", "><g>").into(), "stops before its end"),
    ];
    for (name, bytes, cause) in cases {
        let desk = with_cards("", &format!("name,picture\nOrc,{name}"));
        desk.write(&format!("g/{name}"), bytes);
        assert_problems(&desk.problems("g"), &[&["is left out", cause, "row 2, column B"]]);
        assert_eq!(picture_of(&desk, "g", "orc"), None);
    }
}

#[test]
fn pictures_past_200_megabytes_in_all_are_left_out() {
    let rows: String = (0..27).map(|card| format!("C{card},{card}.png\n")).collect();
    let desk = with_cards("", &format!("name,picture\n{rows}"));
    for card in 0..27 {
        let path = desk.write(&format!("g/{card}.png"), png(1, 1)).path().join(format!("g/{card}.png"));
        std::fs::File::options().write(true).open(path).unwrap().set_len(8 << 20).unwrap();
    }
    assert_problems(&desk.problems("g"), &[&["from `25.png` on", "200 MB"]]);
}

#[test]
fn what_an_svg_would_lose_is_told() {
    let desk = with_cards("", "name,picture\nOrc,a.svg");
    desk.write("g/a.svg", SVG.replace("/>", "><script/><use href='#own'/><image href='photo.png'/></svg>"));
    assert_problems(&desk.problems("g"), &[&["has a script, which is never run"], &["links to `photo.png`"]]);
}

#[cfg(unix)]
#[test]
fn no_picture_is_taken_from_outside_the_folder() {
    let desk = with_cards("", "name,picture\nOrc,../secret.png\nElf,link.png");
    desk.write("secret.png", png(1, 1));
    std::os::unix::fs::symlink("../secret.png", desk.path().join("g/link.png")).unwrap();
    assert_problems(&desk.problems("g"), &[&["no picture `../secret.png`"], &["a link to a file outside the folder"]]);
    assert!(!printed(&desk, "g").1.contains("data-picture=\""));
}

#[test]
fn a_path_in_any_column_field_or_icon_is_a_picture_and_not_text() {
    let cases = [
        ("", "name,Card Art\nOrc,a.png"),
        ("card_fields.art = { type = 'text' }", "name,art\nOrc,a.png"),
        ("card_fields.picture = { type = 'text' }", "name,picture\nOrc,a.png"),
        ("card_fields.art = { type = 'text' }", "name,art\nOrc,a\nElf,a.png\nImp,a.png"),
        ("look.pictures.orc = 'a.png'", "name\nOrc"),
        (
            "look.faces.all.picture = '{file}.png'\ncard_fields.file = { type = 'text', internal = true }",
            "name,file\nOrc,a",
        ),
    ];
    for (sections, sheet) in cases {
        let desk = with_cards("", sheet);
        desk.write("g/more.toml", sections).write("g/a.png", png(5, 5));
        assert_problems(&desk.problems("g"), &[]);
        assert_eq!(picture_of(&desk, "g", "orc"), Some(png(5, 5)), "{sections}");
        assert!(!printed(&desk, "g").0["scene"]["cards"].to_string().contains("a.png"), "{sections}");
    }
    let desk = with_cards("[look]\nicons = { orc = 'a.png' }", "name\nOrc");
    let scene = &printed(desk.write("g/a.png", png(5, 5)), "g").0["scene"];
    assert_eq!((&scene["look"]["icons"], &scene["pictures"]["icons"]), (&json!({}), &json!({ "orc": 0 })));
}

#[test]
fn a_games_own_uses_of_the_word_picture_still_work() {
    let desk = with_cards("[card_fields]\npicture = { default = false }", "name,picture,Image\nKing,yes,a.png\nTwo,,");
    assert_eq!(desk.result_of("game.deck.filter(|card| card.picture).len()"), 1);
    let desk = with_cards("", "id,picture,picture,art\norc,#VALUE!,x,a tall orc");
    assert_problems(&desk.problems("g"), &[&["warning", "no picture `#VALUE!`"]]);
}

#[test]
fn a_mod_has_its_own_pictures_and_can_replace_the_games() {
    let desk = with_cards("", "name,picture\nOrc,art/a.png");
    desk.write("g/art/a.png", png(1, 1)).write("g/art/spare.png", png(2, 2));
    desk.write("m/mod.toml", "mod.id = 'm'\ncards.elf.picture = 'art/b.png'\ncards.imp.picture = 'art/spare.png'");
    desk.write("m/art/b.png", png(3, 3));
    desk.write("n/mod.toml", "mod.id = 'n'").write("n/art/a.png", png(4, 4)).write("n/art/b.png", png(5, 5));
    let sizes = ["orc", "elf", "imp"].map(|card| picture_of(&desk, "g --mod m --mod n", card));
    assert_eq!(sizes, [4, 3, 2].map(|side| Some(png(side, side))));
    assert_eq!(picture_of(&desk, "g --set cards.orc.picture=spare.png", "orc"), Some(png(2, 2)));
}

#[test]
fn pictures_are_no_part_of_a_save_or_a_digest() {
    let desk = Desk::new();
    desk.run("new g --from market-town").ok();
    assert_problems(&desk.problems("g"), &[]);
    let play = |save: &str| desk.run(&format!("play g --seats random --seed 1 --save {save} --json")).ok().json();
    let with = play("with.json");
    std::fs::remove_dir_all(desk.path().join("g/art")).unwrap();
    assert_eq!(play("without.json")["digest"], with["digest"]);
    assert_eq!(desk.read("with.json"), desk.read("without.json"));
    assert_eq!(desk.run("replay with.json --json").ok().json()["digest"], with["digest"]);
}

#[test]
fn a_game_made_around_a_sheet_gets_its_pictures_backs_and_flavour() {
    let (desk, saying) = (Desk::new(), "It was a dark and stormy night, as it is so often here.");
    let sheet = format!("Name,Qty,Image,Back,Flavor text\nOrc,9,orc.png,Foe,\"{saying}\"\nElf,9,art/elf.png,Foe,");
    desk.write("work/deck.csv", sheet).write("work/art/Orc.png", png(7, 7)).write("work/holiday.png", png(1, 1));
    let told = desk.run("new g --cards work/deck.csv").ok().stderr;
    assert!(told.contains("there is no picture `art/elf.png`"), "{told}");
    assert_eq!(picture_of(&desk, "g", "orc"), Some(png(7, 7)));
    assert!(!desk.path().join("g/holiday.png").exists());
    let orc = &printed(&desk, "g").0["scene"]["cards"]["orc"];
    assert_eq!((&orc["back"], &orc["slots"]["text"][0]["runs"][0]["text"]), (&json!("Foe"), &json!(saying)));
}

#[test]
fn every_shipped_game_and_mod_has_its_pictures() {
    for game in run("list --json").json().as_array().unwrap() {
        let mods = game["mods"].as_array().unwrap().iter().map(|id| format!(" --mod {}", id.as_str().unwrap()));
        for flag in mods.chain([String::new()]) {
            let problems = Desk::new().problems(&format!("{}{flag}", game["id"].as_str().unwrap()));
            assert!(
                problems.iter().all(|problem| !problem.contains("picture") && !problem.contains("icon")),
                "{problems:?}"
            );
        }
    }
}

const TEXTS: &str = "resources = ['wood']
[options]\nlaps = { default = 3 }
[card_fields]\npower = { type = 'number', optional = true }
[effects.boost]\nparams = ['power', 'turns']
[look.icons]\ntap = '↷'";

#[test]
fn text_has_the_cards_own_numbers_wherever_it_is_read() {
    let text = "**{Power}** for {turns} of {options.laps} laps; {boost.power}:wood::tap: {T} 10:30:45 2**3";
    let desk = with_cards(TEXTS, &format!("name,power,effect,text\nOrc,4,\"boost(7, 2)\",{text}"));
    assert_problems(&desk.problems("g"), &[]);
    let plain = |power| format!("{power} for 2 of 3 laps; 7 wood tap {{T}} 10:30:45 2**3");
    assert_eq!(desk.result_of("game.deck.top.text"), plain(4));
    assert_eq!(desk.run("show g cards --set cards.orc.power=9 --json").ok().json()[0]["text"], plain(9));
    let runs = &printed(&desk, "g").0["scene"]["cards"]["orc"]["slots"]["text"][0]["runs"];
    assert_eq!(runs[0], json!({ "text": "4", "bold": true }));
    assert_eq!(runs[2], json!({ "text": "wood", "icon": "wood" }));

    desk.run("new m --mod-of g --card orc").ok();
    desk.edit("m/mod.toml", "\"cards.orc.power\" = 4", "\"cards.orc.power\" = 5");
    assert_eq!(desk.run("show g cards --mod m --json").ok().json()[0]["text"], plain(5));
}

#[test]
fn a_mark_that_means_nothing_is_named() {
    let desk = with_cards(TEXTS, "name,text\nOrc,Gain {powr} :wod: and {power} in {laps} :tap:\nElf,{powr} :wod:");
    let wanted: [&[&str]; 4] = [
        &["`{powr}` is not filled in", "did you mean `power`?", "row 2, column B"],
        &["there is no icon `wod`", "did you mean `:wood:`?"],
        &["`Orc` has no `power`"],
        &["did you mean `options.laps`?"],
    ];
    assert_problems(&desk.problems("g"), &wanted);
}

#[test]
fn each_kind_of_card_has_its_own_face() {
    let fields = "[card_fields]\nkind = { one_of = ['unit', 'spell'] }\ncost = {}\npower = {}\nflavour = { type = 'text', optional = true }
        [look.faces.spell]\ncost = 'power'\nline = []";
    let saying = "It was a dark and stormy night, as usual.";
    let desk = with_cards(fields, &format!("name,kind,cost,power,flavour\nOrc,unit,1,2,\"{saying}\"\nZap,spell,3,4,"));
    let cards = &printed(&desk, "g").0["scene"]["cards"];
    let names = |card: &str, slot: &str| {
        let badges = cards[card]["slots"][slot].as_array().unwrap().iter();
        badges.map(|badge| badge["name"].as_str().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!([names("orc", "cost"), names("orc", "stats")], [["cost"], ["power"]]);
    assert_eq!(cards["orc"]["slots"]["text"], json!([{ "runs": [{ "text": saying }], "is_flavour": true }]));
    assert_eq!([&cards["orc"]["slots"]["line"], &cards["zap"]["slots"]["line"]], [&json!(["unit"]), &json!([])]);
    // Its cost has lost its corner, and must not be lost with it.
    assert_eq!([names("zap", "cost"), names("zap", "stats")], [["power"], ["cost"]]);

    desk.write("g/more.toml", "look.faces.unt = { stats = ['powr'], size = 'huge' }");
    let wanted: [&[&str]; 3] =
        [&["did you mean `unit`?"], &["did you mean `power`?"], &["`huge` is not a size", "poker"]];
    assert_problems(&desk.problems("g"), &wanted);
}

#[test]
fn two_placed_hexes_lay_a_board_over_its_picture() {
    let board = "[board]\ngrid = { rows = 3, columns = 5 }\npicture = 'map.jpg'\n[look.cells]\na3 = [150, 250]\ne1 = '550, 450'";
    let desk = Desk::with_bare_game(board);
    desk.write("g/map.jpg", upright_photograph(900, 700));
    let board = &printed(&desk, "g").0["scene"]["board"];
    let (area, corner) = (
        &board["boards"][0]["picture"]["area"],
        &board["cells"].as_array().unwrap().iter().find(|cell| cell["name"] == "a3").unwrap()["at"],
    );
    let near = |one: &Value, other: f64| (one.as_f64().unwrap() - other).abs() < 1e-6;
    let [x, y] = [0, 1].map(|axis| corner[axis].as_f64().unwrap());
    assert!(near(&area[0], x - 1.5) && near(&area[1], y - 2.5) && near(&area[2], 7.0) && near(&area[3], 9.0), "{area}");

    desk.edit("g/game.toml", "550, 450", "550, 50");
    assert_problems(&desk.problems("g"), &[&["`a3` and `e1` lie the other way round"]]);
    desk.edit("g/game.toml", "550, 50", "750, 450");
    assert_problems(&desk.problems("g"), &[&["750, 450, which is off this picture", "700 across and 900 down"]]);
    desk.edit("g/game.toml", "e1 = '750, 450'", "e9 = [1, 2]\nb1 = '1,2 3,4'");
    let wanted: [&[&str]; 3] = [&["has a cell `e9`"], &["neither a point nor an outline"], &["one cell is not enough"]];
    assert_problems(&desk.problems("g"), &wanted);
}

#[test]
fn a_sheet_places_cells_as_points_and_outlines() {
    let desk =
        Desk::with_bare_game("[board]\npicture = 'map.svg'\n[sheets.places]\nfile = 'places.csv'\nholds = 'cells'");
    let crescent = "0,0 200,0 200,40 40,40 40,160 200,160 200,200 0,200";
    desk.write("g/map.svg", SVG)
        .write("g/places.csv", format!("cell,x,y,outline\nport,299.9,150,\nbay,,,\"{crescent}\"\nlost,,,"));
    assert_problems(&desk.problems("g"), &[&["the cell `lost` has no place on this picture"]]);
    let board = &printed(&desk, "g").0["scene"]["board"];
    let pixels = 400.0 / board["boards"][0]["picture"]["area"][2].as_f64().unwrap();
    let at = |cell: usize| [0, 1].map(|axis| (board["cells"][cell]["at"][axis].as_f64().unwrap() * pixels).round());
    assert_eq!([at(0), at(1)], [[300.0, 150.0], [20.0, 100.0]]);
    assert_eq!(board["cells"][1]["outline"].as_array().unwrap().len(), 8);
}

#[test]
fn an_outline_is_no_large_number_and_the_rules_call_a_cell_what_its_map_does() {
    let map = "[board]\npicture = 'map.svg'\n[sheets.places]\nfile = 'places.csv'\nholds = 'cells'";
    let desk = Desk::with_bare_game(&format!("{map}\n[pieces.ship]\nstart = 'port'"));
    desk.write("g/map.svg", SVG)
        .write("g/places.csv", "cell,label,outline\nport,Port Royal,\"100,100 300,100 200,150\"");
    assert_problems(&desk.problems("g"), &[]);
    assert!(printed(&desk, "g").0["pages"].to_string().contains("ship Port Royal"));
}
