//! A game that was written before these names were Turnwright's keeps its own.

use serde_json::json;

use crate::support::{Desk, fixture};

#[test]
fn a_game_with_its_own_neighbours_pay_and_team_plays_as_in_the_first_release() {
    let (desk, game) = (Desk::new(), fixture("own-names"));
    assert_eq!(desk.problems(&game), [""; 0]);
    let report = desk.run(&format!("sim {game} --games 50 --seed 1 --bots random --json")).ok().json();
    // As the first release gives them.
    assert_eq!([&report["digest"], &report["decisions"]], [&json!("879bde11afbff2cd"), &json!(600)]);
    assert_eq!(
        report["measures"]["score"]["count"], 50,
        "what it records as `score` is not mixed with the declared one"
    );
}
