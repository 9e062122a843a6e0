//! Mistakes that show only in play.

use insta::assert_snapshot;

use super::{SCRIPT, TOML, played};

#[test]
fn text_for_a_number() {
    let message = played(SCRIPT, "seat.points += 1;", "seat.points = \"one\";");
    assert_snapshot!(message, @r#"
    error: `points` is of type number, so it cannot be text
      --> g/scripts/round.rhai:28:10
       |
    28 |     seat.points = "one";
       |          ^^^^^^
       |
       = note: in `award_point`, called at g/scripts/round.rhai:22
       = note: in `score`
       = note: it comes of Blue's answer `scout`
       = note: to see it again: turnwright play g --players 2 --seed 1 --seats random,random
    "#);
}

#[test]
fn a_derived_value_assigned() {
    let message = played(SCRIPT, "seat.points += 1;", "seat.strength += 1;");
    assert_snapshot!(message, @r#"
    error: `strength` cannot be assigned, because it is derived: change what its base reads, or use `modify`
      --> g/scripts/round.rhai:28:10
       |
    28 |     seat.strength += 1;
       |          ^^^^^^^^
       |
       = note: in `award_point`, called at g/scripts/round.rhai:22
       = note: in `score`
       = note: it comes of Blue's answer `scout`
       = note: to see it again: turnwright play g --players 2 --seed 1 --seats random,random
    "#);
}

#[test]
fn a_seat_compared_with_a_number() {
    let message = played(SCRIPT, "seat.points += 1;", "if seat == 0 { }");
    assert_snapshot!(message, @r#"
    error: a seat cannot be compared with a number: compare one of its properties, such as `id`
      --> g/scripts/round.rhai:28:13
       |
    28 |     if seat == 0 { }
       |             ^
       |
       = note: in `award_point`, called at g/scripts/round.rhai:22
       = note: in `score`
       = note: it comes of Blue's answer `scout`
       = note: to see it again: turnwright play g --players 2 --seed 1 --seats random,random
    "#);
}

#[test]
fn a_property_of_nothing() {
    let message = played(SCRIPT, "seat.points += 1;", "seat.played.top.power;");
    assert_snapshot!(message, @r#"
    error: this is nothing, so it has no `power`
      --> g/scripts/round.rhai:28:21
       |
    28 |     seat.played.top.power;
       |                     ^^^^^
       |
       = note: in `award_point`, called at g/scripts/round.rhai:22
       = note: in `score`
       = note: it comes of Blue's answer `scout`
       = note: to see it again: turnwright play g --players 2 --seed 1 --seats random,random
       = help: test for `()` first, or use `?.`
    "#);
}

#[test]
fn a_seat_for_a_zone() {
    let message = played(SCRIPT, "move(card, seat.played)", "move(card, seat)");
    assert_snapshot!(message, @r#"
    error: `move` cannot be used on (card, seat)
      --> g/scripts/round.rhai:12:5
       |
    12 |     move(card, seat);
       |     ^^^^
       |
       = note: in `play_card`
       = note: it comes of Blue's answer `scout`
       = note: to see it again: turnwright play g --players 2 --seed 1 --seats random,random
       = help: it is used as move(cards, to)
    "#);
}

#[test]
fn a_change_in_a_sealed_part() {
    let message = played(SCRIPT, "    choose(seat,", "    seat.points = 1;\n    choose(seat,");
    assert_snapshot!(message, @r#"
    error: a sealed part may only ask its own seat: it cannot change, roll or log anything; return what was chosen, and act on it in `then`
     --> g/scripts/round.rhai:8:10
      |
    8 |     seat.points = 1;
      |          ^^^^^^
      |
      = note: in `pick_card`
      = note: to see it again: turnwright play g --players 2 --seed 1
    "#);
}

#[test]
fn a_division_by_nought() {
    let message = played(TOML, "add = \"card.power\"", "add = \"card.power / (game.round - 1)\"");
    assert_snapshot!(message, @r#"
    error: Division by zero: 2 / 0
      --> g/game.toml:32:54
       |
    32 | modifiers = [{ value = "strength", add = "card.power / (game.round - 1)" }]
       |                                                      ^
       |
       = note: in the effect of Soldier, called at g/scripts/round.rhai:17
       = note: in `score`
       = note: it comes of Blue's answer `scout`
       = note: to see it again: turnwright play g --players 2 --seed 1 --seats random,random
    "#);
}
