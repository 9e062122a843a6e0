//! What the engine keeps from a seat, whatever a script does.

use std::collections::BTreeSet;

use turnwright::{Game, Refusal, Setup, Viewer};

use crate::support::{Desk, choices, load, small_game, start};

const TOML: &str = r#"
card_zone = "deck"
[values.table]
notes = { type = "list" }
[values.seat]
gold = { seen_by = "owner" }
[zones]
deck = { seen_by = "nobody", shuffled = true }
row = { seen_by = "nobody" }
market = { seen_by = "all" }
vault = { seen_by = "all", holds = { kind = "gem" } }
[board]
grid = { rows = 1, columns = 2 }
[pieces.marshal]
seen_by = "owner"
[pieces.bomb]
seen_by = "owner"
[card_fields]
kind = { one_of = ["gem", "stone"] }
[cards]
amber = { kind = "gem" }
chalk = { kind = "stone" }
flint = { kind = "stone" }
jade = { kind = "gem" }
[events]
auction = { fields = ["pot"], run = 'sealed(seats, |seat| { event.pot += choose(seat, "Bid?", 1..=3); })' }
[phases.game]
steps = [{ run = "act" }, { run = 'confirm(seats[0], "Done?")' }]
"#;

fn content(body: &str) -> turnwright::Content {
    small_game(TOML, &format!("fn act() {{ {body} }}"))
}

fn notes(game: &Game, viewer: Viewer) -> String {
    game.view(viewer).unwrap().table.values[0].value.to_string()
}

#[test]
fn a_choices_name_is_as_blind_as_its_label() {
    for (offered, names) in [
        ("[[cards[0], cards[1]], [cards[2], cards[3]]]", ["row#1+row#2", "row#3+row#4"]),
        ("[`Flip ${cards[0]}`, `Flip ${cards[1]}`]", ["Flip row#1", "Flip row#2"]),
        ("game.cells.map(|cell| cell.piece)", ["hidden#1", "hidden#2"]),
    ] {
        let body = format!(
            r#"let cards = draw(game.deck, game.row, 4);
               let kinds = pick([["marshal", "bomb"], ["bomb", "marshal"]], "order");
               for place in 0..2 {{ place(create(kinds[place], seats[1]), game.cells[place]); }}
               choose(seats[0], "Which?", {offered});"#
        );
        for seed in 0..4 {
            let mut game = start(content(&body), seed);
            assert_eq!(choices(&game, 0), names);
            assert!(game.prompt(0).unwrap().choices.iter().all(|choice| choice.holder.is_none()));
            assert!(matches!(game.answer(0, "seat1.bomb"), Err(Refusal::Illegal(_))));
            game.answer(0, names[1]).unwrap();
            assert_eq!(game.save().resume().unwrap().digest(), game.digest());
        }
    }
}

#[test]
fn a_card_within_a_list_value_is_worded_for_each_viewer() {
    let game =
        start(content(r#"let card = having(game.deck, "id", "jade")[0]; game.notes = [`drew ${card}`, [card]];"#), 1);
    assert_eq!(notes(&game, Viewer::Seat(0)), r#"["drew a face-down card",["a face-down card"]]"#);
    assert_eq!(notes(&game, Viewer::Referee), r#"["drew Jade",["Jade"]]"#);
}

#[test]
fn a_sealed_part_cannot_write_to_an_event() {
    let mut game = start(content(r#"emit("auction", #{ pot: 0 });"#), 1);
    let refusal = game.answer(0, "2").unwrap_err().to_string();
    assert!(refusal.contains("a sealed part may only ask its own seat"), "{refusal}");
}

#[test]
fn a_call_whose_error_is_caught_has_changed_nothing() {
    let untouched = start(content(""), 1);
    for call in [
        r#"move(having(game.deck, "id", "chalk"), game.vault)"#,
        r#"move(having(game.deck, "id", ["amber", "chalk"]), game.vault)"#,
        "draw(game.deck, game.vault, 4)",
        r#"create_card("flint", game.vault)"#,
    ] {
        let game =
            start(content(&format!("try {{ {call}; throw 1; }} catch (error) {{ if error == 1 {{ throw 2; }} }}")), 1);
        assert_eq!(game.view(Viewer::Referee), untouched.view(Viewer::Referee), "{call}");
        assert_eq!(game.log(Viewer::Referee), [], "{call}");
    }
}

#[test]
fn chance_decides_the_order_in_which_a_shuffled_deck_is_met() {
    for (body, outcomes) in [
        ("for card in game.deck { game.notes.push(card.id); }", 24),
        ("game.notes.push(game.deck.cards[0].id);", 4),
        (r#"game.notes.push(game.deck.filter(|card| card.kind == "gem")[0].id);"#, 2),
    ] {
        let rules = load(content(body));
        let met = |seed| notes(&Game::new(&rules, Setup::seeded(seed)).unwrap(), Viewer::Referee);
        assert_eq!((0..200).map(met).collect::<BTreeSet<_>>().len(), outcomes, "{body}");
    }
}

#[test]
fn a_test_that_is_written_from_such_a_game_keeps_its_order() {
    let desk = Desk::new();
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\n{TOML}")).write("g/tests/played.toml", "");
    desk.write("g/scripts/act.rhai", r#"fn act() { choose(seats[0], "Which?", [game.deck.cards[0].id]); }"#);
    for seed in 2..8 {
        desk.typing(&format!("play g --seed {seed} --write-test g/tests/played.toml"), "1\n").ok();
    }
    assert_eq!(desk.read("g/tests/played.toml").matches("[[test]]").count(), 6);
    desk.assert_scenarios_pass("g");
}

#[test]
fn where_chance_is_asked_for_that_order_must_decide_nothing() {
    let mut asking = Setup::seeded(1);
    asking.ask_chance = true;
    let problems = Game::new(&load(content("for card in game.deck { move(card, game.market); }")), asking).unwrap_err();
    let problem = problems.iter().next().unwrap();
    assert!(problem.line == 1 && problem.hint.as_ref().unwrap().contains("`draw`"), "{problems}");
    let body = r#"let gems = 0;
                  for card in game.deck { if card.kind == "gem" { gems += 1; } }
                  game.notes = [gems, count(game.deck, "kind", "stone"), game.deck.find(|card| card.id == "jade").id];"#;
    for setup in [asking, Setup::seeded(1)] {
        let game = Game::new(&load(content(body)), setup).unwrap();
        assert_eq!((notes(&game, Viewer::Referee).as_str(), game.inputs()), (r#"[2,2,"jade"]"#, &[][..]));
    }
}

#[test]
fn a_secret_roll_is_seen_only_by_the_seats_that_it_names() {
    let game = start(content(r#"seats[1].gold = secret_roll(seats[1], "2d6 + luck", #{ luck: 1 }, "Loot");"#), 1);
    let log = game.log(Viewer::Seat(1));
    assert!(log[0].text.starts_with("Loot: 2d6") && log[0].dice.len() == 2, "{log:?}");
    assert_eq!(game.view(Viewer::Seat(1)).unwrap().seats[1].values[0].value, log[0].dice.iter().sum::<i64>() + 1);
    assert_eq!((game.log(Viewer::Seat(0)), game.log(Viewer::Spectator)), (vec![], vec![]));
}
