use serde_json::json;

use super::{error_of, game, names};
use crate::support::Desk;

const BOARDS: [&str; 5] = [
    "hexes = { rows = 6, columns = 5 }",
    "hexes = { style = 'flat', rows = 5, columns = 6, shifted = 'odd' }",
    "hexes = { shape = 'rhombus', rows = 5, columns = 5 }",
    "grid = { rows = 5, columns = 6 }",
    "grid = { rows = 5, columns = 6, diagonals = true }",
];

#[test]
fn distance_and_range_agree_with_walking() {
    let script = "let wrong = [];
        for from in game.cells {
            if cells_within(from, 2) != reachable(from, 2) { wrong.push(from); }
            for to in game.cells {
                if distance(from, to) != cheapest_path(from, to).cost { wrong.push([from, to]); }
            }
        }
        wrong";
    for board in BOARDS {
        assert_eq!(game(&format!("[board]\n{board}")).result_of(script), json!([]), "{board}");
    }
}

#[test]
fn the_cheapest_paths_are_those_that_trying_every_step_finds() {
    let script = r#"
        fn price(from, to) { if (to.row * 7 + to.column * 3) % 5 != 0 { (from.row + 2 * to.column) % 4 } }
        let wrong = [];
        for start in [game.cells[0], game.cells[13]] {
            let best = #{};
            best[id_of(start)] = 0;
            for pass in 0..20 {
                for from in game.cells.filter(|cell| id_of(cell) in best) {
                    for to in neighbours(from).filter(|to| price(from, to) != ()) {
                        best[id_of(to)] = min(best.get(id_of(to)) ?? 999, best[id_of(from)] + price(from, to));
                    }
                }
            }
            let terms = #{ cost: |from, to| price(from, to) };
            if path_costs(start, 999, terms) != best { wrong.push(start); }
            for to in game.cells.filter(|cell| id_of(cell) in best) {
                let at = start;
                let spent = 0;
                for cell in cheapest_path(start, to, terms).cells { spent += price(at, cell); at = cell; }
                if at != to || spent != best[id_of(to)] { wrong.push(to); }
            }
        }
        wrong"#;
    for board in BOARDS {
        assert_eq!(game(&format!("[board]\n{board}")).result_of(script), json!([]), "{board}");
    }
}

/// Five cells in a row, with woods second and a river before the fourth.
fn road(edges: &str) -> Desk {
    let legend = "legend = { '.' = { cost = 1 }, w = { cost = 3 } }";
    game(&format!("[board]\ngrid = {{}}\nmap = '.w...'\n{legend}\nedges = {{ river = ['c1 d1'], {edges} }}"))
}

#[test]
fn each_term_of_a_move_counts() {
    let desk = road("");
    for (points, terms, cells) in [
        (4, "", "b1 c1 d1 e1"),
        (4, r#"cost: "cost""#, "b1 c1"),
        (4, "cost: 2", "b1 c1"),
        (4, "crossing: #{ river: 1 }", "b1 c1 d1"),
        (9, "crossing: #{ river: () }", "b1 c1"),
        (9, r#"avoid: [cell_named("c1")]"#, "b1"),
        (9, "avoid: |cell| cell.column == 3", "b1"),
        (9, "stop_at: [game.cells[0], game.cells[2]]", "b1 c1"),
        (9, "stop_at: |cell| cell.column != 2", "b1 c1"),
        (3, "pass_only: [game.cells[1]]", "c1 d1"),
        (3, "pass_only: |cell| cell.column == 3", "b1 d1"),
        (2, r#"cost: "cost""#, ""),
        (2, r#"cost: "cost", one_step: true"#, "b1"),
    ] {
        assert_eq!(names(&desk, &format!("reachable(game.cells[0], {points}, #{{ {terms} }})")), cells, "{terms}");
    }
}

#[test]
fn a_bridge_undoes_a_river() {
    let path = "cheapest_path(game.cells[0], game.cells[4], #{ crossing: #{ river: (), bridge: 1 } })";
    assert_eq!(road("bridge = ['c1 d1']").result_of(path), json!({ "cells": ["b1", "c1", "d1", "e1"], "cost": 5 }));
    assert_eq!(road("bridge = []").result_of(path), json!(null));
}

#[test]
fn wrong_terms_are_explained() {
    let desk = road("");
    for (terms, words) in [
        ("stopat: []", "did you mean `stop_at`"),
        ("cost: |from, to| -1", "a step cannot cost -1"),
        ("cost: |from, to| true", "a cost must be a number"),
        ("crossing: #{ rivr: 1 }", "did you mean `river`"),
        ("avoid: [seat0]", "expected a cell"),
    ] {
        let error = error_of(&desk, &format!("reachable(game.cells[0], 3, #{{ {terms} }})"));
        assert!(error.contains(words), "{terms}: {error}");
    }
}

#[test]
fn a_line_meets_every_cell_that_it_passes_through() {
    let between = |desk: &Desk, from: &str, to: &str| {
        names(desk, &format!(r#"cells_between(cell_named("{from}"), cell_named("{to}"))"#))
    };
    let hexes = game("[board]\nhexes = { style = 'flat', numbering = '0101', rows = 8, columns = 8 }");
    assert_eq!(between(&hexes, "0101", "0104"), "0102 0103");
    assert_eq!(between(&hexes, "0102", "0302"), "0201 0202", "it runs along their shared side");
    assert_eq!(between(&hexes, "0101", "0402"), "0201 0302");
    assert_eq!(between(&hexes, "0101", "0203"), "0102 0202");
    let squares = game("[board]\ngrid = { rows = 8, columns = 8 }");
    assert_eq!(between(&squares, "a1", "c2"), "b1 b2");
    assert_eq!(between(&squares, "a1", "b2"), "a2 b1", "it passes their shared corner");
}

#[test]
fn sight_is_the_same_both_ways_and_a_rim_needs_both_sides() {
    let script = "fn blocks(cell) { (cell.row * 3 + cell.column * 5) % 4 == 0 }
        game.cells.all(|a| game.cells.all(|b| in_sight(a, b, |cell| blocks(cell)) == in_sight(b, a, |cell| blocks(cell))))";
    for board in BOARDS {
        assert_eq!(game(&format!("[board]\n{board}")).result_of(script), true, "{board}");
    }
    let desk = game("[board]\nhexes = { style = 'flat', numbering = '0101', rows = 4, columns = 4 }");
    let sees = |walls: &str| {
        desk.result_of(&format!(r#"in_sight(cell_named("0102"), cell_named("0302"), |cell| id_of(cell) in {walls})"#))
    };
    assert_eq!([sees(r#"["0201"]"#), sees(r#"["0201", "0202"]"#), sees(r#"["0102", "0302"]"#)], [true, false, true]);
}

#[test]
fn groups_go_by_owner_or_by_a_closure() {
    let desk =
        game("[board]\ngrid = { rows = 2, columns = 4 }\n[pieces.stone]\nstart = { Red = 'a1 b1 c2', Blue = 'c1' }");
    assert_eq!(names(&desk, r#"connected(cell_named("a1"))"#), "a1 b1");
    assert_eq!(names(&desk, r#"connected(cell_named("a2"))"#), "a2 b2");
    assert_eq!(names(&desk, r#"connected(cell_named("a1"), |from, to| !to.is_empty)"#), "a1 b1 c1 c2");
    assert_eq!(desk.result_of("groups(game.empty_cells)"), json!([["d1", "d2"], ["a2", "b2"]]));
    assert_eq!(desk.result_of("groups(game.cells, |from, to| from.row == to.row).len()"), 2);
}

#[test]
fn directions_go_by_the_seat() {
    let ways = r#"seats.map(|seat| ["forward", "forward_left", "back_right"].map(|way| relative(seat, way)))"#;
    let chess = game("[board]\ngrid = { rows = 2, columns = 2 }");
    assert_eq!(
        chess.result_of(ways),
        json!([["north", "north_west", "south_east"], ["south", "south_east", "north_west"]])
    );
    let hexes = game("[board]\nhexes = { rows = 2, columns = 2 }\nfacing = ['east', 'south_west']");
    assert_eq!(
        hexes.result_of(ways),
        json!([["east", "north_east", "south_west"], ["south_west", "south_east", "north_west"]])
    );
    assert!(
        error_of(&hexes, r#"relative(seat0, "left")"#).contains("facing east, these cells have no link that is `left`")
    );
}

#[test]
fn cells_of_ones_own_have_distances_too() {
    let desk =
        game("[board.cells]\nhall = { links = { door = 'yard' } }\nyard = { links = { gate = 'road' } }\nroad = {}");
    let facts =
        "let cells = game.cells; [distance(cells[0], cells[2]), distance(cells[2], cells[0]), directions(cells[1])]";
    assert_eq!(desk.result_of(facts), json!([2, null, ["gate"]]));
}

#[test]
fn an_endless_search_of_the_map_runs_out_of_fuel() {
    let desk = game("[board]\nhexes = { rows = 140, columns = 140 }");
    assert!(error_of(&desk, "loop { reachable(game.cells[0], 999); }").contains("too long"));
}

#[test]
fn a_wall_blocks_sight_and_the_rim_of_the_board_does_not_let_it_by() {
    let desk = game("[board]\nhexes = { rows = 3, columns = 4 }\nedges = { wall = ['b2 c2'] }");
    let sees = |from: &str, to: &str, rest: &str| {
        let [there, back] = [(from, to), (to, from)].map(|(from, to)| {
            desk.result_of(&format!(r#"in_sight(cell_named("{from}"), cell_named("{to}"), {rest})"#))
        });
        assert_eq!(there, back);
        there
    };
    let walled = r#"|cell| false, "wall""#;
    assert_eq!([sees("b2", "c2", walled), sees("a2", "d2", walled), sees("a1", "d1", walled)], [false, false, true]);
    assert_eq!([sees("a1", "a3", "|cell| true"), sees("a1", "a3", "|cell| false")], [false, true]);
}

#[test]
fn no_path_ends_where_a_move_cannot() {
    let desk = game("[board]\ngrid = { rows = 1, columns = 3 }");
    let script = "let c = game.cells; [c[1], c[2]].map(|to| cheapest_path(c[0], to, #{ pass_only: [c[1]] })?.cost)";
    assert_eq!(desk.result_of(script), json!([null, 2]));
}

#[test]
fn a_mistaken_query_says_what_to_write() {
    let desk = game("[board]\nhexes = { rows = 2, columns = 2 }");
    for (script, words) in [
        ("reachable(game.cells[0], 2, #{ cost: |to| 1 })", "needs a parameter for each of (cell, cell)"),
        (r#"let cell = game.cells[0]; cell == "a1""#, "`short_name`"),
        ("cell_named(`${game.cells[0]}`)", "`id_of(...)`"),
        (r#"relative(seat0, "forward")"#, "a `facing`"),
        (r#"region("top", seat0)"#, "leave out the seat"),
    ] {
        let error = error_of(&desk, script);
        assert!(error.contains(words), "{script}: {error}");
    }
}
