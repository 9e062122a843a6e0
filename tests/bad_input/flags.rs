//! Mistakes in a command.

use insta::assert_snapshot;

use super::refused;

#[test]
fn a_misspelt_option() {
    let message = refused("check g --set points_to_wn=2");
    assert_snapshot!(message, @r#"
    error: there is no rule option `points_to_wn`
     --> --set:1:1
      |
    1 | points_to_wn=2
      | ^^^^^^^^^^^^
      |
      = help: did you mean `points_to_win`?
    "#);
}

#[test]
fn a_word_for_a_number() {
    let message = refused("check g --set points_to_win=many");
    assert_snapshot!(message, @r#"
    error: expected a whole number, but found `many`
     --> --set:1:15
      |
    1 | points_to_win=many
      |               ^^^^
      |
      = help: write it like 3, without quotes
    "#);
}

#[test]
fn a_misspelt_path() {
    let message = refused("check g --set cards.gaint.power=1");
    assert_snapshot!(message, @r#"
    error: there is no `gaint` in `cards.gaint.power`
     --> --set:1:1
      |
    1 | cards.gaint.power=1
      | ^^^^^^^^^^^^^^^^^
      |
      = help: did you mean `giant`?
    "#);
}

#[test]
fn too_many_players() {
    let message = refused("check g --players 5");
    assert_snapshot!(message, @r#"
    error: G is for 2 to 4 players, not 5
     --> g/game.toml:8:11
      |
    8 | players = [2, 4]
      |           ^^^^^^
      |
      = help: change --players
    "#);
}

#[test]
fn a_misspelt_game() {
    let message = refused("check athlets");
    assert_snapshot!(message, @r#"
    error: there is no game or folder called `athlets`
     |
     = help: did you mean `athletes`?
    "#);
}

#[test]
fn a_wrong_roll() {
    let message = refused("odds 3d6kq");
    assert_snapshot!(message, @r#"
    error: expected an operator, or one of kh, kl, dh, dl, ro, rr, min, cs, e and !
     --> roll:1:5
      |
    1 | 3d6kq
      |     ^
    "#);
}

#[test]
fn a_games_name_from_within_its_folder() {
    let desk = crate::support::Desk::new();
    let message = super::message(desk.write("game.toml", ""), "check low-tide", 2);
    assert!(message.contains("you are in a game's folder: write `.` for it"), "{message}");
}
