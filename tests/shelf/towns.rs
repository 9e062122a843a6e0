//! Cells of one's own: their labels and roads, and fields that name them.

use serde_json::json;

use super::{game, names, playing};
use crate::support::assert_problems;

const TOWNS: &str = r#"
    [boards.coast.cells]
    port = { label = "Port Royal", beside = ["mill", "fort"] }
    mill = { label = "Old Mill", beside = "port" }
    fort = { links = { ferry = "mill" } }
    [boards.rondel]
    track = { sections = [{ name = "all", cells = 3, turn = 360 }] }
    [card_fields]
    town.type = "cell"
"#;

#[test]
fn a_road_leads_both_ways_and_a_link_one() {
    let desk = game(TOWNS);
    let beside = |town: &str| names(&desk, &format!("neighbours(cell_on(game.coast, \"{town}\"))"));
    assert_eq!(
        [beside("port"), beside("mill"), beside("fort")],
        ["coast.mill coast.fort", "coast.port", "coast.mill coast.port"]
    );
}

#[test]
fn a_label_is_what_players_read_and_never_a_choices_name() {
    let desk = playing(
        2,
        TOWNS,
        r#"fn play_it() { log(`Off to ${choose(seats[0], "Where?", game.coast)}`); end_game([], "done"); }"#,
    );
    let screen = desk.typing("play g", "coast.mill\n").ok().stdout;
    for words in ["1) Port Royal", "3) coast fort", "Off to Old Mill", "Port Royal, to mill / fort"] {
        assert!(screen.contains(words), "{words}: {screen}");
    }
}

#[test]
fn a_sheet_names_a_cell_by_its_name_or_its_label_in_any_case() {
    let desk = game(TOWNS);
    desk.write("g/cards.csv", "id,town\na,PORT ROYAL\nb,mill\nc,coast.fort\n");
    assert_eq!(names(&desk, "game.deck.cards.map(|card| card.town)"), "coast.port coast.mill coast.fort");
    let cards = desk.run("show g cards --json").ok().json();
    assert_eq!([&cards[0]["town"], &cards[1]["town"], &cards[2]["town"]], ["Port Royal", "Old Mill", "fort"]);
    desk.run("new m --mod-of g --card a").ok();
    assert_eq!(desk.run("check g --mod m --json").ok().json()["problems"], json!([]));
    desk.edit("g/cards.csv", "b,mill", "b,Old Mlil");
    assert_problems(&desk.problems("g"), &[&["`Old Mlil` is not", "row 3, column B", "did you mean `old mill`?"]]);
}

#[test]
fn a_sheet_of_cells_gives_labels_and_roads() {
    let desk = game("[board]\n[sheets.towns]\nfile = 'towns.csv'\nholds = 'cells'");
    desk.write("g/towns.csv", "cell,label,beside\na,Aston,\"b, c\"\nb,Bath,\nc,Cork,\n");
    assert_eq!(desk.result_of(r#"`${cell_named("c")} is ${distance(cell_named("c"), cell_named("b"))}`"#), "Cork is 2");
}

#[test]
fn a_road_to_nowhere_or_on_a_grid_is_refused() {
    assert_problems(&game("[board.cells]\nport.beside = ['prot']").problems("g"), &[&["no cell `prot`", "`port`"]]);
    let grid = game("[board]\ngrid = { rows = 2, columns = 2 }\ncells.a1.beside = ['b2']");
    assert_problems(&grid.problems("g"), &[&["`beside` means nothing here"]]);
}

#[test]
fn a_track_among_other_boards_is_drawn_with_its_own_cells() {
    for lanes in [1, 2] {
        let track = format!(
            "[boards.circuit]\ntrack = {{ lanes = {lanes}, sections = [{{ name = 'bend', cells = 3, turn = 360 }}] }}\n"
        );
        let drawn = |sections: String| game(&sections).run("show g boards").ok().stdout;
        let (alone, town) = (drawn(track.clone()), "[boards.town.cells]\nhall = {}\n");
        for both in [drawn(format!("{town}{track}")), drawn(format!("{track}{town}"))] {
            assert!(alone.lines().all(|line| both.contains(line.trim())), "{alone}\n{both}");
            assert_eq!(both.matches("hall").count(), 1, "{both}");
        }
    }
}
