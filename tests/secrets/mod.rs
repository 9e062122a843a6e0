mod guards;
mod leaks;
mod search;
mod undo;

use turnwright::{Bot, Game, Viewer};

use crate::support::{choices, small_game, start};

const TOML: &str = r#"
card_zone = "deck"
[values.seat]
bid = { seen_by = "owner" }
[zones]
deck = { per = "seat", seen_by = "nobody" }
hand = { per = "seat", seen_by = "owner" }
table = { per = "seat", seen_by = "owner" }
[cards]
ace = {}
king = {}
queen = {}
[phases.game]
steps = [{ run = "deal" }, { kind = "sealed", run = "bluff", then = "lay" }, { kind = "in-turn", run = "finish" }]
"#;
const SCRIPT: &str = r#"
fn deal() { for seat in seats { move(seat.deck, seat.hand); } }
fn bluff(seat) { [choose(seat, "Card?", seat.hand), choose(seat, "Bid?", 1..=3)] }
fn lay(seat, answers) {
    move(answers[0], seat.table);
    seat.bid = answers[1];
    log(`${seat} lays ${answers[0]}`);
    move(seat.table, seat.hand);
}
fn finish(seat) {
    reveal(having(seat.rival.hand, "id", "king"));
    move(seat.hand, seat.table);
    reveal(seat.table);
    confirm(seat, "Done?");
}
fn bot_nosy(seat, question) { seat.rival.bid }
fn bot_peeking(seat, question) { seat.rival.hand.cards }
"#;

fn shown(game: &Game, viewer: Viewer) -> String {
    let prompt = if let Viewer::Seat(seat) = viewer { game.prompt(seat) } else { None };
    format!("{:?} {:?} {prompt:?}", game.view(viewer).unwrap(), game.log(viewer))
}

#[test]
fn twin_games_look_the_same_to_whoever_cannot_tell_them_apart() {
    let mut twins = [start(small_game(TOML, SCRIPT), 1), start(small_game(TOML, SCRIPT), 2)];
    for (seat, answers) in [(0, ["ace", "queen"]), (1, ["king", "king"]), (0, ["1", "3"]), (1, ["2", "2"])] {
        twins.iter_mut().zip(answers).for_each(|(game, answer)| game.answer(seat, answer).unwrap());
        for viewer in [Viewer::Seat(1), Viewer::Spectator] {
            assert_eq!(shown(&twins[0], viewer), shown(&twins[1], viewer));
        }
        assert_ne!(shown(&twins[0], Viewer::Seat(0)), shown(&twins[1], Viewer::Seat(0)));
    }
    assert!(shown(&twins[0], Viewer::Seat(1)).contains("Red lays a face-down card"));
    assert!(shown(&twins[0], Viewer::Seat(0)).contains("Red lays Ace"));
}

#[test]
fn the_order_of_sealed_answers_never_matters() {
    let play = |order: [(usize, &str); 4]| {
        let mut game = start(small_game(TOML, SCRIPT), 1);
        order.into_iter().for_each(|(seat, answer)| game.answer(seat, answer).unwrap());
        (game.digest(), game.log(Viewer::Referee))
    };
    assert_eq!(
        play([(0, "ace"), (0, "1"), (1, "king"), (1, "2")]),
        play([(1, "king"), (0, "ace"), (1, "2"), (0, "1")])
    );
}

#[test]
fn a_bot_that_reads_a_secret_gets_an_error() {
    let game = start(small_game(TOML, SCRIPT), 1);
    for name in ["nosy", "peeking"] {
        let error = Bot::named(game.rules(), name).unwrap().choose(&game, 0).unwrap_err();
        assert!(error.to_string().contains("may not read what its seat cannot see"), "{error}");
    }
}

#[test]
fn undo_stops_at_new_information() {
    let mut game = start(small_game(TOML, SCRIPT), 1);
    for (seat, answer) in [(1, "king"), (1, "2"), (0, "ace")] {
        game.answer(seat, answer).unwrap();
    }
    game.undo(0).unwrap();
    assert_eq!((choices(&game, 0), choices(&game, 1)), (vec!["ace", "king", "queen"], vec![]));
    game.answer(0, "queen").unwrap();
    game.answer(0, "1").unwrap();
    assert!(game.undo(0).is_err() && game.undo(1).is_err());
}
