//! The figures are OpenSpiel 2.0.2's, from walking the same games.

use serde_json::{Value, json};

use crate::support::run;

fn tree(game: &str) -> Value {
    run(&format!("tree {game} --json")).ok().json()
}

#[track_caller]
fn assert_odds(tree: &Value, wins: [f64; 2], draw: f64, score: f64) {
    let (found_wins, scores) = (&tree["win_probability"], &tree["expected_score"]);
    for (found, wanted) in [
        (&found_wins[0], wins[0]),
        (&found_wins[1], wins[1]),
        (&tree["draw_probability"], draw),
        (&scores[0], score),
        (&scores[1], -score),
    ] {
        assert!((found.as_f64().unwrap() - wanted).abs() < 1e-9, "{found} is not {wanted}");
    }
}

#[test]
fn kuhn_poker() {
    let tree = tree("kuhn-poker");
    assert_odds(&tree, [9.0 / 16.0, 7.0 / 16.0], 0.0, 1.0 / 8.0);
    assert_eq!(tree["information_sets"], json!([6, 6]));
}

#[test]
fn leduc_poker() {
    let tree = tree("leduc-poker");
    assert_odds(&tree, [95.0 / 192.0, 41.0 / 96.0], 5.0 / 64.0, -5.0 / 64.0);
    assert_eq!(tree["information_sets"], json!([468, 468]));
}

#[test]
fn goofspiel() {
    assert_odds(&tree("goofspiel --set size=4"), [29.0 / 72.0, 29.0 / 72.0], 7.0 / 36.0, 0.0);
}

#[test]
fn the_openings_of_the_grid_games() {
    assert_eq!(tree("tic-tac-toe --depth 6")["nodes_per_depth"], json!([1, 9, 72, 504, 3024, 15120, 54720]));
    assert_eq!(tree("connect-four --depth 4")["nodes_per_depth"], json!([1, 7, 49, 343, 2401]));
}

#[test]
fn the_openings_of_hex_and_reversi() {
    assert_eq!(tree("hex --set size=3 --depth 5")["nodes_per_depth"], json!([1, 9, 72, 504, 3024, 15120]));
    assert_eq!(tree("reversi --depth 5")["nodes_per_depth"], json!([1, 4, 12, 56, 244, 1396]));
}

#[test]
#[ignore = "walks half a million positions; .ci/run runs it"]
fn all_of_hex_on_three_by_three() {
    let tree = tree("hex --set size=3");
    assert_eq!(tree["nodes_per_depth"], json!([1, 9, 72, 504, 3024, 15120, 54720, 146880, 207360, 120960]));
    assert_eq!(tree["wins"], json!([165600, 92160]));
    assert_odds(&tree, [2.0 / 3.0, 1.0 / 3.0], 0.0, 1.0 / 3.0);
}

#[test]
#[ignore = "walks half a million positions; .ci/run runs it"]
fn all_of_tic_tac_toe() {
    let tree = tree("tic-tac-toe");
    assert_eq!(tree["nodes_per_depth"], json!([1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]));
    assert_eq!(
        [&tree["terminals"], &tree["wins"], &tree["draws"]],
        [&json!(255168), &json!([131184, 77904]), &json!(46080)]
    );
    assert_odds(&tree, [737.0 / 1260.0, 121.0 / 420.0], 8.0 / 63.0, 187.0 / 630.0);
}

#[test]
#[ignore = "walks a million positions; .ci/run runs it"]
fn connect_four_to_depth_seven() {
    assert_eq!(tree("connect-four --depth 7")["nodes_per_depth"], json!([1, 7, 49, 343, 2401, 16807, 117649, 823536]));
}

#[test]
fn a_large_game_is_refused() {
    for game in ["connect-four", "pig", "athletes"] {
        let output = run(&format!("tree {game}"));
        assert!(output.code == 1 && output.stderr.contains("too large to walk"), "{game}: {}", output.stderr);
    }
}
