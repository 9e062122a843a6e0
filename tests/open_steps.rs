use turnwright::{Game, Input, Refusal, Save, Setup, Viewer};

use crate::support::{choices, load, small_game};

const TOML: &str = r#"
[values.table]
stall = ["apple", "pear", "plum"]
[values.seat]
basket = []
[actions]
take = { run = "take", when = "game.stall.len() > 0" }
gamble = { run = "gamble" }
hurry = { run = 'start_timer("clock", 30, 2)', when = "is_ready(actor) && !game.timer_running", while_ready = true }
[phases.game]
steps = [{ kind = "open", actions = ["take", "gamble", "hurry"], timers = { clock = "close_step()" } }, { run = 'end_game([], "closed")' }]
"#;
const SCRIPT: &str = r#"
fn take(seat) {
    let all = ["apple", "pear", "plum"].map(|fruit| #{ id: fruit, forbidden: if fruit !in game.stall { "it has been taken" } });
    let fruit = choose(seat, "Which?", all);
    if confirm(seat, "Sure?") {
        game.stall = without(game.stall, fruit);
        seat.basket.push(fruit);
        clear_ready(seat.others);
    }
}
fn gamble(seat) { roll("d6"); confirm(seat, "Keep it?"); }
"#;

fn market(live: bool, answers: &[(usize, &str)]) -> Game {
    let mut setup = Setup::seeded(1);
    setup.live = live;
    let mut game = Game::new(&load(small_game(TOML, SCRIPT)), setup).unwrap();
    answers.iter().for_each(|(seat, answer)| game.answer(*seat, answer).unwrap());
    game
}

#[test]
fn the_first_to_arrive_wins_and_a_late_claim_costs_nothing() {
    let mut game = market(true, &[(0, "take"), (0, "pear"), (1, "take"), (1, "pear")]);
    assert!(game.inputs().is_empty(), "drafts are private");
    let late = game.prompt(0).unwrap().number;
    game.answer(1, "yes").unwrap();
    assert_eq!(
        game.answer_numbered(0, late, "yes"),
        Err(Refusal::Illegal("the table has changed: it has been taken".into()))
    );
    assert_eq!(choices(&game, 0), ["apple", "plum"]);
    assert!(game.inputs().iter().all(|input| matches!(input, Input::Answer { seat: 1, .. })));
}

#[test]
fn another_seats_action_leaves_a_legal_answer_good() {
    let mut game = market(true, &[(0, "take"), (0, "apple"), (1, "take"), (1, "pear")]);
    let number = game.prompt(0).unwrap().number;
    game.answer(1, "yes").unwrap();
    game.answer_numbered(0, number, "yes").unwrap();
    assert_eq!(game.view(Viewer::Spectator).unwrap().table.values[0].value, serde_json::json!(["plum"]));
}

#[test]
fn an_answer_sent_twice_counts_once() {
    let mut game = market(true, &[(0, "take"), (0, "apple")]);
    let number = game.prompt(0).unwrap().number;
    game.answer_numbered(0, number, "yes").unwrap();
    let once = game.save();
    game.answer_numbered(0, number, "yes").unwrap();
    assert_eq!(game.save(), once);
}

#[test]
fn an_action_that_has_rolled_holds_the_table() {
    let mut game = market(true, &[(1, "take"), (0, "gamble")]);
    assert!(game.prompt(1).is_none() && game.withdraw(0).is_err());
    game.answer(0, "yes").unwrap();
    assert_eq!(choices(&game, 1), ["apple", "pear", "plum"], "the other draft has waited");
    game.withdraw(1).unwrap();
    assert_eq!(choices(&game, 1), ["take", "gamble", "ready"]);
}

#[test]
fn drafts_survive_a_save() {
    let game = market(true, &[(0, "take"), (0, "apple"), (1, "take")]);
    assert_eq!(Save::from_json("save", &game.save().to_json()).unwrap().resume().unwrap().prompts(), game.prompts());
}

#[test]
fn rules_can_clear_ready_marks() {
    let mut game = market(true, &[(0, "ready"), (1, "take"), (1, "pear"), (1, "yes"), (1, "ready")]);
    assert!(game.outcome().is_none());
    game.answer(0, "ready").unwrap();
    assert!(game.outcome().is_some());
}

#[test]
fn a_timer_is_a_recorded_input() {
    let mut live = market(true, &[(0, "ready"), (0, "hurry")]);
    assert_eq!(live.timer(), Some(("clock", 30)));
    live.expire_timer().unwrap();
    let gamble = [(1, "gamble"), (1, "yes")];
    let in_rotation = market(false, &[&[(0, "ready")], &gamble[..], &[(0, "hurry")], &gamble, &gamble].concat());
    for game in [live, in_rotation] {
        assert_eq!(game.inputs().last(), Some(&Input::Timer { timer: "clock".into() }));
        assert_eq!(game.save().resume().unwrap().outcome().unwrap().reason, "closed");
    }
}

#[test]
fn in_rotation_one_seat_acts_at_a_time() {
    let game = market(false, &[(0, "take"), (0, "pear"), (0, "yes")]);
    assert_eq!(game.view(Viewer::Spectator).unwrap().waiting_for, [1]);
}
