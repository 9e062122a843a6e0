//! Timers, time limits and head starts.

use serde_json::json;

use super::Server;
use crate::live_play;
use crate::support::Desk;

fn live_market(edits: &[(&str, &str)]) -> Desk {
    let edited = |text: &str| edits.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    let desk = Desk::new();
    desk.write("g/game.toml", format!("[game]\nid = 'g'\nplayers = 2\n{}", edited(live_play::TOML)));
    desk.write("g/scripts/rules.rhai", edited(live_play::SCRIPT));
    desk
}

#[test]
fn starting_a_timer_again_restarts_its_clock() {
    let desk = live_market(&[("\"clock\", 30,", "\"clock\", if game.timer_running { 5000 } else { 1000 },")]);
    let server = Server::start(&desk, "g");
    let mut red = server.join(&server.pair(1)["seats"][0]);
    red.answer("hurry");
    assert!(red.state["timer"].as_u64().unwrap() <= 1000);
    red.answer("hurry");
    assert!(red.state["timer"].as_u64().unwrap() > 1000, "{}", red.state["timer"]);
}

#[test]
fn a_question_whose_time_runs_out_takes_its_default() {
    let desk = live_market(&[("seconds: 10", "seconds: 1")]);
    let server = Server::start(&desk, "g");
    let mut red = server.join(&server.pair(1)["seats"][0]);
    red.answer("grab:pear");
    let state = red.until(|state| !state["timed_out"].is_null());
    assert_eq!(state["timed_out"], "time ran out, so \"Pay how?\" was answered for you: credit");
    assert!(red.heard.iter().any(|message| message.contains("\"time_to_answer\":1")));
}

#[test]
fn a_head_start_holds_bots_back_until_the_people_are_ready() {
    let desk = live_market(&[("head_start(3600);", "head_start(3600); clear_ready(seats);")]);
    desk.write("g/bots/quick.rhai", "fn bot_quick(seat, question) { \"ready\" }");
    let server = Server::start(&desk, "g");
    let mut red = server.join(&server.table(json!({ "game": "g", "seats": ["human", "quick"] }))["seats"][0]);
    red.until(|state| state["view"]["ready"] == json!([1]));
    for answer in ["grab:pear", "cash", "fill", "a", "c", "rest"] {
        red.answer(answer);
        assert_eq!(red.state["view"]["ready"], json!([]), "after {answer}");
    }
    red.answer("ready");
    red.until(|state| !state["review"].is_null());
}
