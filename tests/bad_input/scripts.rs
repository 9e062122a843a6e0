//! Mistakes in a script, which `check` finds.

use insta::assert_snapshot;

use super::{SCRIPT, checked};

#[test]
fn a_missing_semicolon() {
    let message = checked(SCRIPT, "seat.points += 1;", "seat.points += 1");
    assert_snapshot!(message, @r#"
    error: this is not valid Rhai: Expecting ';' to terminate this statement
      --> g/scripts/round.rhai:29:5
       |
    29 |     if seat.points >= options.points_to_win {
       |     ^^
       |
       = help: look here and just before for a missing `;`, bracket or quote
    "#);
}

#[test]
fn a_misspelt_function() {
    let message = checked(SCRIPT, "award_point(best[0])", "award_pont(best[0])");
    assert_snapshot!(message, @r#"
    error: there is no function `award_pont`
      --> g/scripts/round.rhai:22:9
       |
    22 |         award_pont(best[0]);
       |         ^^^^^^^^^^
       |
       = help: did you mean `award_point`?
    "#);
}

#[test]
fn too_few_values() {
    let message = checked(SCRIPT, "award_point(best[0])", "award_point()");
    assert_snapshot!(message, @r#"
    error: `award_point` is given 0 value(s)
      --> g/scripts/round.rhai:22:9
       |
    22 |         award_point();
       |         ^^^^^^^^^^^
       |
       = help: it takes 1
    "#);
}

#[test]
fn a_misspelt_variable() {
    let message = checked(SCRIPT, "award_point(best[0])", "award_point(bets[0])");
    assert_snapshot!(message, @r#"
    error: there is no variable `bets`
      --> g/scripts/round.rhai:22:21
       |
    22 |         award_point(bets[0]);
       |                     ^^^^
       |
       = help: did you mean `best`?
    "#);
}

#[test]
fn a_misspelt_property() {
    let message = checked(SCRIPT, "seat.strength", "seat.strenght");
    assert_snapshot!(message, @r#"
    error: nothing in this game has a property `strenght`
      --> g/scripts/round.rhai:17:43
       |
    17 |     let best = highest(seats, |seat| seat.strenght + roll_chart("luck", #{}, `${seat}`));
       |                                           ^^^^^^^^
       |
       = help: did you mean `strength`?
    "#);
}

#[test]
fn a_constant_read_as_an_option() {
    let message = checked(SCRIPT, "options.points_to_win", "options.hand_size");
    assert_snapshot!(message, @r#"
    error: there is no rule option `hand_size`
      --> g/scripts/round.rhai:29:31
       |
    29 |     if seat.points >= options.hand_size {
       |                               ^^^^^^^^^
       |
       = help: use one of: points_to_win
    "#);
}

#[test]
fn a_misspelt_chart() {
    let message = checked(SCRIPT, "\"luck\"", "\"lick\"");
    assert_snapshot!(message, @r#"
    error: there is no chart `lick`
      --> g/scripts/round.rhai:17:65
       |
    17 |     let best = highest(seats, |seat| seat.strength + roll_chart("lick", #{}, `${seat}`));
       |                                                                 ^
       |
       = help: did you mean `luck`?
    "#);
}

#[test]
fn a_function_called_like_a_built_in() {
    let message = checked(SCRIPT, "fn refill(seat)", "fn shuffle(zone) {}\nfn refill(seat)");
    assert_snapshot!(message, @r#"
    error: `shuffle` is one of Turnwright's own functions
     --> g/scripts/round.rhai:2:4
      |
    2 | fn shuffle(zone) {}
      |    ^^^^^^^
      |
      = help: give yours another name
    "#);
}

#[test]
fn a_constant_outside_any_function() {
    let message = checked(SCRIPT, "fn refill(seat)", "const SIZE = 3;\nfn refill(seat)");
    assert_snapshot!(message, @r#"
    error: this is outside any function, so it would never run
     --> g/scripts/round.rhai:2:1
      |
    2 | const SIZE = 3;
      | ^^^^^
      |
      = help: move it into a function; put named numbers under [constants]
    "#);
}

#[test]
fn a_map_without_its_sign() {
    let message = checked(SCRIPT, "seat.points += 1;", "roll(\"d6\", { bonus: 1 });");
    assert!(message.contains("= help: a map starts with `#{`"), "{message}");
}

#[test]
fn one_equals_sign_in_a_condition() {
    let message = checked(SCRIPT, "seat.points += 1;", "if seat.points = 1 { }");
    assert!(message.contains("= help: `=` sets a value, and `==` compares two"), "{message}");
}

#[test]
fn curly_quotes() {
    let message = checked(SCRIPT, "seat.points += 1;", "log(“hello”);");
    assert!(message.contains("= help: use straight quotes"), "{message}");
}

#[test]
fn single_quotes() {
    let message = checked(SCRIPT, "seat.points += 1;", "log('hello');");
    assert!(message.contains("= help: text goes between double quotes"), "{message}");
}

#[test]
fn the_word_and() {
    let message = checked(SCRIPT, "seat.points += 1;", "if true and false { }");
    assert!(message.contains("= help: write `&&` for and"), "{message}");
}

#[test]
fn a_misspelt_setting() {
    let message = checked(SCRIPT, "seat.points += 1;", r#"choose(seat, "Go?", [1], #{ pas: "no" });"#);
    assert!(message.contains("`choose` takes no `pas` here") && message.contains("did you mean `pass`?"), "{message}");
}

#[test]
fn an_input_that_a_chart_lacks() {
    let message = checked(SCRIPT, "seat.points += 1;", r#"roll_chart("luck", #{ bonus: 1 });"#);
    assert!(message.contains("`roll_chart` takes no `bonus` here"), "{message}");
}

#[test]
fn a_seats_value_read_from_the_table() {
    let message = checked(SCRIPT, "seat.points += 1;", r#"game.points += 1;"#);
    assert!(message.contains("the table has no `points`") && message.contains("write `seat.points`"), "{message}");
}

#[test]
fn a_misspelt_result_of_a_chart() {
    let desk = crate::support::Desk::with_bare_game("[charts.tide]\nroll = 'd2'\nrows = { 1 = 'wave', 2 = 'calm' }");
    let problems = |rule: &str| desk.write("g/scripts/s.rhai", format!("fn f() {{ {rule} }}")).problems("g");
    let warning = "warning | g/scripts/s.rhai | the chart `tide` never gives \"waves\" | did you mean `wave`?";
    assert_eq!(problems(r#"let result = roll_chart("tide"); result == "waves""#), [warning]);
    assert_eq!(problems(r#"switch roll_chart("tide") { "waves" => 1, "calm" => 2 }"#), [warning]);
    assert!(problems(r#"let result = roll_chart("tide"); result += "s"; result == "waves""#).is_empty());
}
