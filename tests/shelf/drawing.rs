//! What a person sees and types in the terminal.

use super::{game, playing};
use crate::support::Desk;

fn drawn(sections: &str) -> String {
    game(sections).run("show g boards").ok().stdout
}

const VALLEY: &str = "map = ['.w.', '..h', '...']\nlegend = { '.' = 'clear', w = 'woods', h = 'hill' }\n";
const ARMY: &str = "[pieces.unit.list]\nguards = { owner = 'Red', face = '4-4-3', start = 'a1' }\n\
    horse = { owner = 'Blue', face = '3-1-6', start = 'c2', copies = 3 }";

#[test]
fn flat_hexes_are_drawn_as_a_map() {
    insta::assert_snapshot!(drawn(&format!(
        "[board]\nhexes = {{ style = 'flat' }}\n{VALLEY}edges = {{ river = ['b1 c1 c2', 'b2 c2 c3'] }}\n{ARMY}"
    )));
}

#[test]
fn pointy_hexes_are_drawn_as_a_map() {
    insta::assert_snapshot!(drawn(&format!(
        "[board]\nhexes = {{}}\n{VALLEY}edges = {{ wall = ['b2 east north_east'] }}\n{ARMY}"
    )));
}

#[test]
fn bare_hexes_take_a_character_each() {
    let boards = [
        ("rhombus", "shape = 'rhombus', rows = 3, columns = 3"),
        ("hexagon", "shape = 'hexagon', side = 3"),
        ("flat", "style = 'flat', rows = 3, columns = 4"),
    ];
    insta::assert_snapshot!(drawn(
        &boards.map(|(name, keys)| format!("[boards.{name}]\nhexes = {{ {keys} }}\n")).concat()
    ));
}

#[test]
fn a_growing_board_shows_its_tiles_and_the_cells_beside_them() {
    insta::assert_snapshot!(drawn(
        "[board]\ngrid = { grows = 9 }\n[pieces.tile.list.bend]\nedges = 'road road field field'\nstart = 'centre'"
    ));
}

#[test]
fn a_wide_map_is_drawn_in_strips_that_fit() {
    let map = drawn(
        "[board]\nhexes = { style = 'flat', numbering = '0101', rows = 2, columns = 30 }\nedges = { river = ['0101 0201'] }",
    );
    assert!(map.lines().all(|line| line.chars().count() <= 100) && map.contains("3002"), "{map}");
}

fn marching() -> Desk {
    let sections = "[board]\nhexes = { style = 'flat', numbering = '0101', rows = 5, columns = 5 }\n[pieces.unit.list]\n\
        guards = { owner = 'Red', start = '0202' }\nhorse = { owner = 'Red', start = '0202' }\nguns = { owner = 'Red', start = '0404' }";
    let script = r#"fn play_it() {
        let move = choose_move(seats[0], "Move.", pieces("unit"), |unit| neighbours(unit.cell), #{ pass: "Done" });
        end_game([], if move == () { "stayed" } else { `${move.piece.name} to ${move.to}` });
    }"#;
    playing(1, sections, script)
}

#[test]
fn a_move_is_typed_as_two_cells() {
    for (typed, reason) in [
        ("0404 0405", "Guns to 0405"),
        ("0404-0405", "Guns to 0405"),
        ("0405", "Guns to 0405"),
        ("guns to 0405", "Guns to 0405"),
        ("horse 0202 0203", "Horse to 0203"),
        ("1", "stayed"),
    ] {
        assert_eq!(marching().typing("play g --json", &format!("{typed}\n")).ok().json()["reason"], reason, "{typed}");
    }
}

#[test]
fn a_move_that_two_pieces_could_make_is_asked_about() {
    let screen = marching().typing("play g", "0202 0203\n0202 0505\n0404\nquit\n").ok().stdout;
    assert!(screen.matches("Red's Guns 0404 → 0304 0305 0403 0405 0504 0505").count() == 2, "{screen}");
    let named = "seat0.guards+0203  (Red's Guards 0202 → 0203)\n     seat0.horse+0203  (Red's Horse 0202 → 0203)";
    assert!(screen.contains("That could mean several") && screen.contains(named), "{screen}");
    assert!(screen.contains("That is not one of the moves"), "{screen}");
}

#[test]
fn dice_resources_tricks_and_a_known_deck_are_shown() {
    let sections = "card_zone = 'deck'\nresources = ['wood', 'stone']\n[values.seat]\ngoods = { type = 'resources', start = '2 wood' }\n\
        [dice.cup]\ncount = 2\nfaces = ['sun']\nper = 'seat'\nseen_by = 'owner'\n[cards.ace]\ncopies = 3\n\
        [zones]\ndeck = { per = 'seat', seen_by = 'nobody', known_to = 'owner' }\ntrick = { seen_by = 'all', trick = true }";
    let script = r#"fn play_it() { draw(seats[1].deck, game.trick); choose_kept(seats[0], "Keep?", seats[0].cup); }"#;
    insta::assert_snapshot!(playing(2, sections, script).typing("play g --seed 1", "1\nzone deck\nquit\n").ok().stdout);
}

#[test]
fn of_like_pieces_in_a_cell_any_moves_and_others_are_told_apart() {
    let sections = "[board]\ngrid = { rows = 3, columns = 3 }\n[pieces.unit]\nvalues = { hits = 0 }\n\
        list.boat = { owner = 'Red', start = 'b2', copies = 2 }";
    let script = r#"fn play_it() {
        let move = choose_move(seats[0], "Move.", pieces("boat"), |boat| cells_within(boat.cell, 2));
        end_game([], `went to ${move.to}`);
    }"#;
    let screen = playing(1, sections, script).typing("play g", "b2 a1\n").ok().stdout;
    assert!(screen.contains("went to a1") && screen.matches("→ a1").count() == 1, "{screen}");
    let unlike =
        playing(1, sections, &script.replace("let move", r#"let hit = pieces("boat")[1]; hit.hits = 1; let move"#));
    let screen = unlike.typing("play g", "b2 a1\nseat0.boat#2+a1\n").ok().stdout;
    assert!(screen.contains("seat0.boat#2+a1  (") && screen.contains("went to a1"), "{screen}");
}

#[test]
fn a_tile_that_is_to_be_laid_shows_its_edges() {
    let sections =
        "[board]\nhexes = { grows = 2 }\n[pieces.tile.list.bend]\nedges = 'road road field field field field'";
    let script = r#"fn play_it() {
        choose(seats[0], "Turn it?", [0, 1].map(|turns| #{ value: turns, from: pieces("bend")[0], turns: turns }));
    }"#;
    let screen = playing(1, sections, script).typing("play g", "").ok().stdout;
    assert!(screen.contains("Edges, clockwise from the north-east: road, road, field"), "{screen}");
}

#[test]
fn plain_pieces_off_the_board_are_counted() {
    let script = r#"fn play_it() { lift(pieces("man")[0]); confirm(seats[0], "Seen?"); }"#;
    let desk = playing(1, "[board]\ngrid = { rows = 1, columns = 2 }\n[pieces.man]\nstart = { Red = 'a1 b1' }", script);
    assert!(desk.typing("play g", "").ok().stdout.contains("Off the board: 1"));
}
