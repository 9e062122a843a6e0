use serde_json::json;

use super::{game, names};
use crate::support::assert_problems;

#[test]
fn a_wargame_hex_has_the_neighbours_that_printed_maps_give_it() {
    let desk = game("[board]\nhexes = { style = 'flat', numbering = '0101', rows = 6, columns = 6 }");
    assert_eq!(names(&desk, r#"neighbours(cell_named("0304"))"#), "0303 0403 0404 0305 0204 0203");
    assert_eq!(names(&desk, r#"neighbours(cell_named("0404"))"#), "0403 0504 0505 0405 0305 0304");
    desk.edit("g/game.toml", "rows", "shifted = 'odd', rows");
    assert_eq!(names(&desk, r#"neighbours(cell_named("0304"))"#), "0303 0404 0405 0305 0205 0204");
}

#[test]
fn pointy_hexes_lie_in_rows() {
    let desk = game("[board]\nhexes = { rows = 4, columns = 4 }");
    assert_eq!(names(&desk, r#"neighbours(cell_named("b2"))"#), "c1 c2 c3 b3 a2 b1");
    assert_eq!(names(&desk, r#"neighbours(cell_named("b3"))"#), "b2 c3 b4 a4 a3 a2");
}

#[test]
fn a_hexagon_is_a_centre_and_its_rings() {
    for style in ["pointy", "flat"] {
        let desk = game(&format!("[board]\nhexes = {{ style = '{style}', shape = 'hexagon', side = 3 }}"));
        let rings = r#"(0..4).map(|ring| game.cells.filter(|cell| distance(cell, cell_named("c3")) == ring).len())"#;
        assert_eq!(desk.result_of(rings), json!([1, 6, 12, 0]), "{style}");
    }
}

const LEGEND: &str = "legend = { '.' = 'clear', w = 'woods', x = false }";
const TERRAIN: &str = "game.cells.map(|cell| `${id_of(cell)}:${cell.terrain}`)";

#[test]
fn a_map_reads_alike_however_it_is_typed() {
    for map in ["'''\n.w\nx.\n'''", "'''\n   . w\n\n\tx\u{a0}.  \n'''", "['.w', 'x.']", "[['.', 'w'], ['x', '.']]"] {
        let desk = game(&format!("[board]\ngrid = {{}}\n{LEGEND}\nmap = {map}"));
        assert_eq!(names(&desk, TERRAIN), "b1:clear a2:clear b2:woods", "{map}");
    }
}

#[test]
fn a_sheet_holds_a_map_with_or_without_numbers_around_it() {
    let sections = format!("[board]\nhexes = {{}}\n{LEGEND}\n[sheets.map]\nfile = 'map.csv'\nholds = 'map'");
    for sheet in [
        ".,w,.\nx,.,W\n",
        ",1,2,3\r\n1,.,w,.\r\n2,x,.,w\r\n",
        "A;B;C\n.;w;.\nx;.;w;\n",
        "row,a,b,c\n01,.,w,.\n02,x,.,w",
        "The valley,,,\nDrawn,May,,\n,,,\n,1,2,3\n1,.,w,.\n2,x,.,w",
    ] {
        let desk = game(&sections);
        desk.write("g/map.csv", sheet);
        assert_eq!(names(&desk, TERRAIN), "a1:clear b1:woods c1:clear b2:clear c2:woods", "{sheet}");
    }
}

#[test]
fn a_blank_row_of_a_sheet_keeps_its_place() {
    let desk = game("[board]\nhexes = {}\n[sheets.map]\nfile = 'map.csv'\nholds = 'map'");
    desk.write("g/map.csv", "woods,\n,\n,hill\n");
    assert_eq!(names(&desk, r#"having(game.cells, "terrain", ["woods", "hill"])"#), "a1 b3");
}

#[test]
fn a_sheet_of_cells_may_have_lost_its_noughts() {
    let board = "[board]\nhexes = { numbering = '0101', rows = 4, columns = 4 }";
    let desk = game(&format!("{board}\n[sheets.towns]\nfile = 'towns.csv'\nholds = 'cells'"));
    desk.write("g/towns.csv", "Hex,Terrain,Points\n304,town,2\n0101,hill,\n");
    let facts = r#"[cell_named("0304").points, cell_named("0101").terrain, cell_named("0101").points]"#;
    assert_eq!(desk.result_of(facts), json!([2, "hill", null]));
}

#[test]
fn what_may_be_misread_in_a_sheet_of_terrain_is_pointed_out() {
    let checked = |size: &str, holds: &str, sheet: &str| {
        let desk = game(&format!("[board]\nhexes = {{ {size} }}\n[sheets.map]\nfile = 'map.csv'\nholds = '{holds}'"));
        desk.write("g/map.csv", sheet);
        let output = desk.run("check g").ok();
        [output.stdout, output.stderr].concat()
    };
    let titled = checked("", "map", "The valley,\nhill,woods\n");
    assert!(titled.contains("`The valley` is read as a cell of the map"), "{titled}");
    for (sheet, marks) in [("h,w\nh,w,w\nh,w\n", 3), ("h,w\nh\nh,w\n", 1)] {
        let ragged = checked("", "map", sheet);
        assert!(ragged.contains(&format!("has {marks} marks, which is out of step")), "{ragged}");
        assert!(ragged.contains("map.csv:2"), "{ragged}");
    }
    let mixed = checked("rows = 1, columns = 3", "cells", "cost,cell\n1,a1\nn/a,b1\n2,c1\n");
    assert!(mixed.contains("`n/a` is read as text, though most of `cost` are numbers"), "{mixed}");
    assert!(mixed.contains("0 error(s), 1 warning(s)"), "{mixed}");
}

#[test]
fn an_edge_holds_both_ways_however_it_is_named() {
    for edge in ["'b2 c2'", "'b2-c2'", "'C2/B2'", "'b2 east'", "['b2', 'c2']"] {
        let desk = game(&format!("[board]\ngrid = {{ rows = 3, columns = 3 }}\nedges = {{ wall = [{edge}] }}"));
        let walled = r#"game.cells.filter(|cell| neighbours(cell).some(|other| crosses(cell, other, "wall")))"#;
        assert_eq!(names(&desk, walled), "b2 c2", "{edge}");
    }
}

#[test]
fn regions_are_lists_blocks_or_fields() {
    let regions = "regions = { home = 'a1:b2', ends = ['c1', 'a3'], third = { row = 3 } }";
    let desk = game(&format!("[board]\ngrid = {{ rows = 3, columns = 3 }}\n{regions}"));
    for (region, cells) in [("home", "a1 b1 a2 b2"), ("ends", "c1 a3"), ("third", "a3 b3 c3"), ("right", "c1 c2 c3")] {
        assert_eq!(names(&desk, &format!("region(\"{region}\")")), cells);
    }
}

#[test]
fn boards_are_apart_and_each_seat_has_its_own() {
    let desk = game(
        "[board]\ntrack = { sections = [{ cells = 4 }] }\n[boards.farm]\nper = 'seat'\ngrid = { rows = 1, columns = 2 }",
    );
    assert_eq!(names(&desk, "seat1.farm"), "seat1.farm.a1 seat1.farm.b1");
    let facts = r#"let cell = cell_on(seat0.farm, "b1");
        [cell.east, cell.ahead, cell.owner, cell.board, cell_on(seat1.farm, cell), distance(cell, seat1.farm[0])]"#;
    assert_eq!(desk.result_of(facts), json!([null, null, "seat0", "farm", "seat1.farm.b1", null]));
    assert_eq!(names(&desk, r#"region("left", seat1)"#), "seat1.farm.a1");
}

#[test]
fn a_board_grows_from_its_centre() {
    let desk = game("[boards.land]\ngrid = { grows = 2 }\n[pieces.tile]");
    assert_eq!(names(&desk, "frontier(game.land)"), "land.centre");
    let laid = r#"for name in ["centre", "e1", "e2"] { place(create("tile"), cell_on(game.land, name)); }"#;
    let frontier = names(&desk, &format!("{laid} frontier(game.land)")).replace("land.", "");
    assert_eq!(frontier, "s1 s1e1 s1e2 w1 n1 n1e1 n1e2");
}

#[test]
fn a_mod_can_redraw_the_map_and_add_to_a_river() {
    let desk = game(&format!("[board]\ngrid = {{}}\n{LEGEND}\nmap = ['..', '..']\nedges = {{ river = ['a1 b1'] }}"));
    desk.write(
        "m/mod.toml",
        "[mod]\nid = 'm'\ngame = 'g'\n[set]\n'board.map' = ['ww', '..']\n[append]\n'board.edges.river' = ['a2 b2']",
    );
    desk.write("try.rhai", r#"let cell = cell_named("a2"); [cell.terrain, crosses(cell, cell.east, "river")]"#);
    assert_eq!(desk.run("run try.rhai --game g --mod m --json").ok().json()["result"], json!(["woods", true]));
}

#[track_caller]
fn assert_refused(board: &str, words: &[&str]) {
    assert_problems(&game(board).problems("g"), &[words]);
}

#[test]
fn a_short_row_is_named_where_it_stands() {
    let desk = game(&format!("[board]\ngrid = {{}}\n{LEGEND}\nmap = '''\n..\n...\n...\n'''"));
    let problem = &desk.run("check g --json").json()["problems"][0];
    assert_eq!(
        [&problem["message"], &problem["line"]],
        [&json!("this row of the map has 2 marks, and should have 3"), &json!(9)]
    );
}

#[test]
fn a_mark_that_the_legend_lacks_is_named_once() {
    assert_refused(&format!("[board]\ngrid = {{}}\n{LEGEND}\nmap = ['.q', 'qq']"), &["the legend has no mark `q`"]);
}

#[test]
fn an_edge_between_cells_that_do_not_touch_is_refused() {
    let board = "[board]\nhexes = { rows = 3, columns = 3 }\nedges = { river = ['a1 c1'] }";
    assert_refused(board, &["`a1` and `c1` are not neighbours", "its neighbours are b1, a2"]);
}

#[test]
fn a_region_of_cells_that_are_not_there_is_refused() {
    assert_refused(
        "[board]\ngrid = { rows = 2, columns = 2 }\nregions = { home = 'a1, c1' }",
        &["there is no cell `c1`"],
    );
}

#[test]
fn a_secret_board_needs_an_owner() {
    assert_refused("[board]\ngrid = { rows = 2, columns = 2 }\nseen_by = 'owner'", &["has no owner to be seen by"]);
}

#[test]
fn every_seats_cells_count_toward_the_limit() {
    assert_refused(
        "[boards.farm]\nper = 'seat'\ngrid = { grows = 70 }",
        &["39762 cells in all, and the most is 20000"],
    );
}

#[test]
fn check_knows_regions_features_and_terrain() {
    let desk = game(&format!("[board]\ngrid = {{}}\n{LEGEND}\nmap = ['.w']\nedges = {{ river = ['a1 b1'] }}"));
    let script = r#"fn f(cell) { touches(cell, "tpo") && crosses(cell, cell, "rivr") && cell.terrain == "wood" }"#;
    desk.write("g/scripts/a.rhai", script);
    let wanted: [&[&str]; 3] =
        [&["no region `tpo`", "`top`"], &["`rivr`", "`river`"], &["warning", "\"wood\"", "`woods`"]];
    assert_problems(&desk.problems("g"), &wanted);
}

#[test]
fn a_slip_in_a_legend_or_a_direction_is_named() {
    let legend = "legend = { a = { cost = 1 }, b = { cots = 2 }, c = { cost = 3 } }";
    let desk = game(&format!("[board]\nhexes = {{}}\nmap = 'ab'\n{legend}\nedges = {{ wall = ['a1 north'] }}"));
    assert_problems(&desk.problems("g"), &[&["`cots`", "`cost`"], &["no side to the north", "north_east"]]);
}

#[test]
fn a_mod_replaces_a_map_that_is_in_a_sheet() {
    let sheet = "[sheets.map]\nfile = 'map.csv'\nholds = 'map'";
    let desk = game(&format!("[board]\nhexes = {{}}\n{sheet}"));
    desk.write("g/map.csv", "woods,woods\n").write("m/map.csv", "hill,hill,hill\n");
    desk.write("m/mod.toml", format!("[mod]\nid = 'm'\ngame = 'g'\nremove = ['board.map']\n{sheet}"));
    desk.write("try.rhai", r#"print(count(game.cells, "terrain", "hill"))"#);
    assert_eq!(desk.run("run try.rhai --game g --mod m").ok().stdout.trim(), "3");
}

#[test]
fn a_slip_in_where_the_look_puts_things_is_named_in_a_mod_too() {
    let desk = crate::support::Desk::new();
    desk.write("m/mod.toml", "[mod]\nid = 'm'\n[set]\n'look.finish' = 'frist corner'");
    let problems = desk.problems("circus-maximus --mod m");
    crate::support::assert_problems(&problems, &[&["there is no section `frist corner`", "first corner"]]);
    let problems =
        crate::support::Desk::with_bare_game("[look]\nzones = { dekc = 'side', deck = 'center' }").problems("g");
    crate::support::assert_problems(&problems, &[&["`dekc`", "`deck`"], &["there is no place `center`", "`centre`"]]);
}
