//! Open steps in which nobody waits for anybody: targets, forced actions, defaults and deadlines.

use turnwright::{Game, Refusal, Setup, Viewer};

use crate::support::{Desk, assert_problems, choices, load, small_game};

pub const TOML: &str = r#"
[zones]
stall = { seen_by = "all" }
[cards]
apple = { zone = "stall", copies = 2 }
pear = { zone = "stall" }
[values.seat]
debt = 0
basket = []
[actions]
grab = { label = "Grab", targets = "wares", run = "actor.debt += 1; actor.basket.push(target.id); head_start(3600);" }
fill = { run = "fill" }
roll = { run = 'roll("d6"); actor.basket.push(choose(actor, "Keep it?", ["kept"], #{ pass: "No" }) ?? "passed")' }
rest = { run = "()", why_not = 'if actor.basket.is_empty() { "you have done nothing yet" }' }
hurry = { run = 'start_timer("clock", 30, 2)', while_ready = true }
pay = { forced = true, when = "actor.debt > 0", run = "pay" }
[[phases.game.steps]]
kind = "open"
actions = ["grab", "fill", "roll", "rest", "hurry", "pay"]
timers = { clock = "close_step()" }
deadline = "clock"
patience = 20
limit = 4
[[phases.game.steps]]
run = 'end_game([], `${seats[0].basket}`)'
"#;
pub const SCRIPT: &str = r#"
fn wares(seat) {
    game.stall.cards.map(|card| #{ value: card, forbidden: if card.id in seat.next.basket { "it is taken" } })
}
fn pay(seat) {
    seat.basket.push(choose(seat, "Pay how?", ["cash", "credit"], #{ default_answer: "credit", seconds: 10 }));
    seat.debt -= 1;
}
fn fill(seat) {
    let first = choose(seat, "First?", ["a", "b"]);
    let second = choose(seat, "Second?", ["c", "d"], #{ default_answer: "d" });
    seat.basket += [first, second];
}
"#;

fn begin(toml: &str, script: &str, live: bool) -> Game {
    let mut setup = Setup::seeded(1);
    setup.live = live;
    Game::new(&load(small_game(toml, script)), setup).unwrap()
}

fn market(live: bool, answers: &[(usize, &str)]) -> Game {
    let mut game = begin(TOML, SCRIPT, live);
    answers.iter().for_each(|(seat, answer)| game.answer(*seat, answer).unwrap());
    game
}

fn barred(game: &Game, seat: usize) -> Vec<(&str, &str)> {
    game.prompt(seat).unwrap().forbidden.iter().map(|choice| (choice.name.as_str(), choice.reason.as_str())).collect()
}

/// Red's basket, once the deadline has passed.
fn basket_at_deadline(answers: &[(usize, &str)]) -> String {
    let mut game = market(true, &[&[(1, "hurry")], answers].concat());
    game.expire_timer().unwrap();
    assert_eq!(game.save().resume().unwrap().digest(), game.digest(), "defaults are recorded as answers");
    game.outcome().unwrap().reason.clone()
}

#[test]
fn each_target_is_a_choice_that_points_at_its_card() {
    let game = market(true, &[]);
    assert_eq!(choices(&game, 0), ["fill", "roll", "hurry", "grab:apple", "grab:pear", "ready"]);
    let pear = &game.prompt(0).unwrap().choices[4];
    assert_eq!((pear.label.as_str(), pear.card.clone()), ("Grab Pear", Some(("stall".into(), 2))));
}

#[test]
fn a_menu_says_why_a_choice_is_barred() {
    let game = market(true, &[(0, "grab:pear")]);
    assert_eq!(barred(&game, 1), [("grab:pear", "it is taken"), ("rest", "you have done nothing yet")]);
    let game = market(true, &[(0, "hurry"); 4]);
    assert_eq!(choices(&game, 0), ["ready"]);
    assert!(barred(&game, 0).contains(&("fill", "you have taken as many actions as you may here (4)")));
}

#[test]
fn others_go_on_while_a_forced_question_waits() {
    let mut game = market(true, &[(0, "grab:pear"), (1, "grab:apple"), (1, "cash"), (1, "ready")]);
    let prompt = game.prompt(0).unwrap();
    assert_eq!((prompt.default.as_deref(), prompt.seconds, prompt.can_withdraw), (Some("credit"), Some(10), false));
    assert_eq!(game.save().resume().unwrap().prompt(0).unwrap().text, "Pay how?");
    game.answer(0, "cash").unwrap();
    assert!(choices(&game, 0).contains(&"ready"));
}

#[test]
fn in_rotation_a_forced_question_comes_at_once_and_has_no_clock() {
    let mut game = market(false, &[(0, "grab:pear")]);
    assert_eq!(game.prompts().iter().map(|prompt| (prompt.seat, prompt.seconds)).collect::<Vec<_>>(), [(0, None)]);
    game.answer(0, "cash").unwrap();
    assert_eq!(game.prompts()[0].seat, 1);
}

#[test]
fn a_forced_action_must_ask_first() {
    for body in ["seat.debt = 0; confirm(seat, \"?\");", "confirm(seat.next, \"?\");", ""] {
        let script = SCRIPT.replace("fn pay(seat) {", &format!("fn pay(seat) {{ {body} }}\nfn unused(seat) {{"));
        let Err(Refusal::Failed(problems)) = begin(TOML, &script, true).answer(0, "grab:pear") else {
            panic!("{body}")
        };
        assert!(problems.to_string().contains("a forced action must ask its own seat a question before"), "{problems}");
    }
}

#[test]
fn a_default_that_is_no_choice_is_an_error() {
    let script = SCRIPT.replace("default_answer: \"credit\"", "default_answer: \"credt\"");
    let refusal = begin(TOML, &script, true).answer(0, "grab:pear").unwrap_err().to_string();
    assert!(refusal.contains("the default answer `credt` is not one of the choices") && refusal.contains("`credit`"));
}

#[test]
fn a_deadline_answers_a_forced_question() {
    assert_eq!(basket_at_deadline(&[(0, "grab:pear")]), r#"["pear", "credit"]"#);
}

#[test]
fn a_deadline_finishes_a_draft_that_has_a_default() {
    assert_eq!(basket_at_deadline(&[(0, "fill"), (0, "b")]), r#"["b", "d"]"#);
}

#[test]
fn a_deadline_drops_a_draft_that_has_none() {
    assert_eq!(basket_at_deadline(&[(0, "fill")]), "[]");
}

#[test]
fn a_deadline_passes_for_an_action_that_holds_the_table() {
    assert_eq!(basket_at_deadline(&[(0, "roll")]), r#"["passed"]"#);
}

#[test]
fn patience_limits_only_a_question_that_holds_the_table() {
    let limit = |game: Game| game.prompt(0).map(|prompt| (prompt.seconds, prompt.default.clone())).unwrap();
    assert_eq!(limit(market(true, &[(0, "roll")])), (Some(20), Some("pass".into())));
    assert_eq!(limit(market(true, &[(0, "fill")])), (None, None));
}

#[test]
fn an_answer_that_comes_after_its_time_is_told_so() {
    let mut game = market(true, &[(0, "grab:pear")]);
    let number = game.prompt(0).unwrap().number;
    game.time_out(0).unwrap();
    let refusal = game.answer_numbered(0, number, "cash").unwrap_err().to_string();
    assert_eq!(refusal, "time ran out, so \"Pay how?\" was answered for you: credit");
}

#[test]
fn a_seat_with_two_pieces_is_listed_once() {
    let toml = r#"
        [pieces.car]
        [actions]
        wave = { run = "log(`wave`)" }
        [phases.game]
        steps = [
          { run = 'for lap in 0..2 { for seat in seats { create("car", seat); } }' },
          { kind = "open", who = 'pieces("car")', actions = ["wave"] },
          { run = 'end_game([], "done")' },
        ]"#;
    let mut game = begin(toml, "", true);
    assert_eq!(game.view(Viewer::Spectator).unwrap().waiting_for, [0, 1]);
    [0, 1].into_iter().for_each(|seat| game.answer(seat, "ready").unwrap());
    assert!(game.outcome().is_some());
}

#[test]
fn check_names_mistakes_in_these_keys() {
    let desk = Desk::new();
    let toml = TOML.replace("deadline = \"clock\"", "deadline = \"clok\"").replace("when = \"actor.debt > 0\", ", "");
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\n{toml}")).write("g/scripts/rules.rhai", SCRIPT);
    assert_problems(&desk.problems("g"), &[&["`when`"], &["clok", "`clock`"]]);
}

#[test]
fn show_flow_lists_forced_actions_too() {
    let flow = Desk::new().run("show chimera flow").ok().stdout;
    assert!(flow.contains("retract, countdown, settle)"), "{flow}");
}
