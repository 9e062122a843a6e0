//! Mistakes in a TOML file.

use insta::assert_snapshot;

use super::{TOML, checked};

#[test]
fn a_word_without_quotes() {
    let message = checked(TOML, "hand_size = 3", "hand_size = three");
    assert_snapshot!(message, @r#"
    error: this is not valid TOML: invalid boolean, expected `true`
      --> g/game.toml:16:13
       |
    16 | hand_size = three
       |             ^^^^^
       |
       = help: a line is `key = value` or a `[heading]`; text needs quotes, and every quote and bracket must be closed
    "#);
}

#[test]
fn curly_quotes() {
    let message = checked(TOML, "label = \"Round\"", "label = “Round”");
    assert_snapshot!(message, @r#"
    error: this is not valid TOML: string values must be quoted, expected literal string
      --> g/game.toml:43:9
       |
    43 | label = “Round”
       |         ^^^^^^^
       |
       = help: use straight quotes ("), not the curly ones that word processors type
    "#);
}

#[test]
fn a_misspelt_key() {
    let message = checked(TOML, "shuffled = true", "shufled = true");
    assert_snapshot!(message, @r#"
    error: unknown key `shufled`
      --> g/game.toml:23:30
       |
    23 | deck = { seen_by = "nobody", shufled = true, pile = true }
       |                              ^^^^^^^
       |
       = help: did you mean `shuffled`?
    "#);
}

#[test]
fn a_misspelt_word() {
    let message = checked(TOML, "seen_by = \"owner\"", "seen_by = \"ownr\"");
    assert_snapshot!(message, @r#"
    error: there is no `seen_by` called `ownr`
      --> g/game.toml:25:34
       |
    25 | hand = { per = "seat", seen_by = "ownr" }
       |                                  ^^^^^^
       |
       = help: did you mean `owner`?
    "#);
}

#[test]
fn a_default_out_of_range() {
    let message = checked(TOML, "default = 3,", "default = 30,");
    assert_snapshot!(message, @r#"
    error: this must be at most 20, not 30
      --> g/game.toml:13:29
       |
    13 | points_to_win = { default = 30, min = 1, max = 20, about = "Points that win the game." }
       |                             ^^
       |
       = help: change it to fit
    "#);
}

#[test]
fn a_misspelt_function() {
    let message = checked(TOML, "run = \"score\"", "run = \"scor\"");
    assert_snapshot!(message, @r#"
    error: there is no function `scor`
      --> g/game.toml:49:11
       |
    49 |   { run = "scor" },
       |           ^^^^^^
       |
       = help: did you mean `score`?
    "#);
}

#[test]
fn a_modifier_of_a_stored_value() {
    let message = checked(TOML, "value = \"strength\", add = \"bonus\"", "value = \"points\", add = \"bonus\"");
    assert_snapshot!(message, @r#"
    error: there is no derived value `points`
      --> g/game.toml:36:24
       |
    36 | modifiers = [{ value = "points", add = "bonus", when = "owner.points == 0" }]
       |                        ^^^^^^^^
       |
       = help: give `points` a `base`: only a derived value can be modified
    "#);
}

#[test]
fn a_misspelt_property_in_a_string() {
    let message = checked(TOML, "owner.points == 0", "owner.pionts == 0");
    assert_snapshot!(message, @r#"
    error: nothing in this game has a property `pionts`
      --> g/game.toml:36:65
       |
    36 | modifiers = [{ value = "strength", add = "bonus", when = "owner.pionts == 0" }]
       |                                                                 ^^^^^^
       |
       = help: did you mean `points`?
    "#);
}

#[test]
fn a_gap_in_a_chart() {
    let message = checked(TOML, "\"5-9\"", "\"6-9\"");
    assert_snapshot!(message, @r#"
    error: nothing covers 5, between `2-4` and `6-9`
      --> g/game.toml:40:22
       |
    40 | rows = { "2-4" = -1, "6-9" = 0, "10-12" = 2 }
       |                      ^^^^^
       |
       = help: widen one of them, or add the missing heading
    "#);
}

#[test]
fn rows_that_overlap() {
    let message = checked(TOML, "\"5-9\"", "\"4-9\"");
    assert_snapshot!(message, @r#"
    error: `4-9` overlaps `2-4`
      --> g/game.toml:40:22
       |
    40 | rows = { "2-4" = -1, "4-9" = 0, "10-12" = 2 }
       |                      ^^^^^
       |
       = help: each number must have exactly one heading
    "#);
}

#[test]
fn a_roll_that_goes_off_its_chart() {
    let message = checked(TOML, "\"10-12\"", "\"10-11\"");
    assert_snapshot!(message, @r#"
    error: 12 is off the chart Luck: extend the chart, or give it `off_chart = "nearest"`
      --> g/game.toml:39:8
       |
    39 | roll = "2d6"
       |        ^^^^^
    "#);
}

#[test]
fn an_unfinished_roll() {
    let message = checked(TOML, "\"2d6\"", "\"2d6 +\"");
    assert_snapshot!(message, @r#"
    error: expected dice such as 2d6, a number or a name
      --> g/game.toml:39:14
       |
    39 | roll = "2d6 +"
       |              ^
    "#);
}

#[test]
fn a_later_format() {
    let message = checked(TOML, "format = 1", "format = 2");
    assert_snapshot!(message, @r#"
    error: this is written in format 2, and this Turnwright reads up to format 1
     --> g/game.toml:4:10
      |
    4 | format = 2
      |          ^
      |
      = help: update Turnwright
    "#);
}

#[test]
fn a_bare_function_that_takes_a_later_variable_first() {
    let desk = crate::support::Desk::with_bare_game("[events.hit]\n[effects.x]\nalways = true\nbefore.hit = 'dodge'");
    assert_eq!(
        desk.write("g/scripts/s.rhai", "fn dodge(event) { }").problems("g"),
        ["warning | g/game.toml | `dodge` is given `card` here, and takes it as `event` | \
          a bare name is given (card, owner, event) in that order: write the call out, as dodge(event)"]
    );
    assert!(desk.write("g/scripts/s.rhai", "fn dodge(card, seat, event) { }").problems("g").is_empty());
}
