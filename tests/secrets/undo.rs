//! An answer can be taken back only if its seat has learnt nothing by it.

use crate::support::{choices, small_game, start};

const TOML: &str = r#"
card_zone = "deck"
[values.table]
count = 0
tally = { start = 0, internal = true }
memo = { start = 0, internal = true }
[values.seat]
code = { seen_by = "owner" }
[zones]
deck = { seen_by = "nobody", shuffled = true }
hand = { per = "seat", seen_by = "owner" }
[board]
grid = { rows = 1, columns = 3 }
[pieces.ship]
seen_by = "owner"
[cards]
ace = { copies = 2 }
king = { copies = 2 }
[phases.game]
steps = [{ run = "hide" }, { run = "act" }]
"#;

/// Blue has hidden things. Red answers, this is done, and Red is asked again.
fn can_undo_after(statement: &str) -> bool {
    let script = format!(
        r#"fn hide() {{
               place(create("ship", seats[1]), choose(seats[1], "Hide where?", game.cells));
               for seat in seats {{ seat.code = pick(1..=9, "code"); draw(game.deck, seat.hand); }}
               game.memo = pick(1..=9, "memo");
           }}
           fn act() {{
               let red = seats[0];
               let blue = seats[1];
               let thought = choose(blue, "Think of a number", 1..=3);
               let at = choose(red, "Where?", game.cells);
               {statement};
               confirm(red, "Done?");
           }}"#
    );
    let mut game = start(small_game(TOML, &script), 1);
    for (seat, answer) in [(1, "b1"), (1, "2"), (0, "a1")] {
        game.answer(seat, answer).unwrap();
    }
    let can_undo = game.can_undo(0);
    assert_eq!(game.undo(0).is_ok(), can_undo);
    assert_eq!(choices(&game, 0)[0], if can_undo { "a1" } else { "yes" });
    can_undo
}

#[test]
fn it_is_barred_by_chance_or_by_a_read_of_something_hidden() {
    for statement in [
        r#"disclose(if pieces("ship")[0].cell == at { "hit" } else { "miss" })"#,
        r#"log(if at.is_empty { "miss" } else { "hit" })"#,
        "tell(red, `The code is ${blue.code}`)",
        "if blue.code > 4 { game.count += 1; }",
        "log(blue.hand.cards[0].name)",
        r#"game.count = count(blue.hand, "id", "ace")"#,
        "log(`${game.memo}`)",
        "log(`${thought}`)",
        r#"roll("1d6")"#,
        r#"secret_roll(blue, "1d6")"#,
        r#"pick(1..=3, "luck")"#,
        "draw(game.deck, blue.hand)",
    ] {
        assert!(!can_undo_after(statement), "{statement}");
    }
}

#[test]
fn what_the_seat_can_see_does_not_bar_it() {
    let toml = TOML.replace(r#"{ run = "act" }"#, r#"{ run = "act" }, { run = "act" }"#);
    for statement in ["game.count += 1", "game.tally += 1", "log(`${red.code}`)", "game.count = blue.hand.count"] {
        let script = format!(
            r#"fn hide() {{ for seat in seats {{ seat.code = pick(1..=9, "code"); draw(game.deck, seat.hand); }} }}
               fn act() {{ let red = seats[0]; let blue = seats[1]; choose(red, "Where?", game.cells); {statement}; }}"#
        );
        let mut game = start(small_game(&toml, &script), 1);
        game.answer(0, "a1").unwrap();
        assert_eq!(game.undo(0), Ok(()), "{statement}");
        assert!(game.inputs().iter().all(|input| !matches!(input, turnwright::Input::Answer { .. })));
    }
}
