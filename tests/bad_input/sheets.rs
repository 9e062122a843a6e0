//! Mistakes in a sheet.

use insta::assert_snapshot;

use super::{SHEET, checked};

#[test]
fn a_word_for_a_number() {
    let message = checked(SHEET, "Knight,4,3", "Knight,4,three");
    assert_snapshot!(message, @r#"
    error: expected a whole number, but found `three` (row 4, column D)
     --> g/cards.csv:4:17
      |
    4 | knight,Knight,4,three,fighter,
      |                 ^^^^^
      |
      = help: write a number, or say what this counts as: `means = { "three" = NUMBER }` in the sheet's section, such as [sheets.cards]
    "#);
}

#[test]
fn a_blank_number() {
    let message = checked(SHEET, "Knight,4,3", "Knight,4,");
    assert_snapshot!(message, @r#"
    error: this card has no `power` (row 4, column D)
     --> g/cards.csv:4:17
      |
    4 | knight,Knight,4,,fighter,
      |                 ^
      |
      = help: fill it in, or give `power` a default under [card_fields]
    "#);
}

#[test]
fn blank_copies() {
    let message = checked(SHEET, "Knight,4,3", "Knight,,3");
    assert_snapshot!(message, @r#"
    error: this card's `copies` is blank (row 4, column C)
     --> g/cards.csv:4:15
      |
    4 | knight,Knight,,3,fighter,
      |               ^
      |
      = help: write how many there are; 0 leaves the card out
    "#);
}

#[test]
fn too_many_copies() {
    let message = checked(SHEET, "Knight,4,3", "Knight,4000000,3");
    assert_snapshot!(message, @r#"
    error: 4000000 is out of range (row 4, column C)
     --> g/cards.csv:4:15
      |
    4 | knight,Knight,4000000,3,fighter,
      |               ^^^^^^^
      |
      = help: use a number from 0 to 1000
    "#);
}

#[test]
fn a_spreadsheets_error() {
    let message = checked(SHEET, "Knight,4,3", "Knight,4,#REF!");
    assert_snapshot!(message, @r#"
    error: this cell holds a spreadsheet error (row 4, column D)
     --> g/cards.csv:4:17
      |
    4 | knight,Knight,4,#REF!,fighter,
      |                 ^^^^^
      |
      = help: mend the formula and save the sheet again
    "#);
}

#[test]
fn an_id_used_twice() {
    let message = checked(SHEET, "knight,Knight", "scout,Knight");
    assert_snapshot!(message, @r#"
    error: the id `scout` is used twice (row 4, column A)
     --> g/cards.csv:4:1
      |
    4 | scout,Knight,4,3,fighter,
      | ^^^^^
      |
      = note: first at g/cards.csv:2
      = help: give each card its own id, and use `copies` for more of one card
    "#);
}

#[test]
fn an_effect_without_its_value() {
    let message = checked(SHEET, "underdog(3)", "underdog");
    assert_snapshot!(message, @r#"
    error: `underdog` takes 1 value(s), but is given 0 (row 2, column E)
     --> g/cards.csv:2:17
      |
    2 | scout,Scout,6,1,fighter; underdog,+3 while you have no points.
      |                 ^^^^^^^^^^^^^^^^^
      |
      = help: write it as underdog(bonus)
    "#);
}

#[test]
fn an_open_quote() {
    let message = checked(SHEET, "+3 while", "\"+3 while");
    assert_snapshot!(message, @r#"
    error: this quote is never closed (row 2, column F)
     --> g/cards.csv:2:38
      |
    2 | scout,Scout,6,1,fighter; underdog(3),"+3 while you have no points.
      |                                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      |
      = help: close it, and write a quote inside a cell as ""
    "#);
}

#[test]
fn a_comma_in_a_cell() {
    let message = checked(SHEET, "+3 while", "+3, while");
    assert_snapshot!(message, @r#"
    error: this row has more cells than the header (row 2, column G)
     --> g/cards.csv:2:41
      |
    2 | scout,Scout,6,1,fighter; underdog(3),+3, while you have no points.
      |                                         ^^^^^^^^^^^^^^^^^^^^^^^^^^
      |
      = help: put quotes around a cell that has a comma in it
    "#);
}

#[test]
fn no_heading_for_ids_or_names() {
    let message = checked(SHEET, "id,name", "key,label");
    assert_snapshot!(message, @r#"
    error: this card sheet has no header row with an `id` or a `name` column (row 1, column A)
     --> g/cards.csv:1:1
      |
    1 | key,label,copies,power,effect,text
      | ^^^
      |
      = help: say which column has the names: under [sheets.cards], add a line such as `columns = { "key" = "name" }`
    "#);
}
