//! Undo, and taking back what undo would not.

use serde_json::{Value, json};

use super::{Server, open_game, points, secret_game};

#[test]
fn undo_says_why_it_is_barred() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let links = server.table(json!({ "game": "g", "seats": ["human", "human"], "names": ["", "Bo"] }));
    let [mut red, mut bo] = [0, 1].map(|seat| server.join(&links["seats"][seat]));
    assert_eq!(red.state["why_no_undo"], "you have not answered anything yet");
    red.answer("one");
    assert_eq!((&red.state["can_undo"], &red.state["why_no_undo"]), (&json!(true), &Value::Null));
    bo.answer("one");
    assert_eq!(red.catch_up()["why_no_undo"], "Bo has answered since");
    red.answer("gamble");
    assert_eq!(red.send(&json!({ "type": "undo" }))["reason"], "there is nothing to undo: dice have been rolled since");
    assert_eq!(red.send(&json!({ "type": "take_back" }))["reason"], "this table does not allow taking back");
}

#[test]
fn undo_outlives_the_server() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let links = server.pair(1);
    let mut red = server.join(&links["seats"][0]);
    red.answer("1");
    red.answer("2");
    drop(server);
    let server = Server::start(&desk, "g");
    let mut red = server.join(&links["seats"][0]);
    let questions = [(); 2].map(|()| red.ask(json!({ "type": "undo" }))["prompt"]["text"].clone());
    assert_eq!(questions, ["Second?", "First?"]);
}

#[test]
fn a_restart_does_not_allow_an_undo_that_was_barred() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let links = server.pair(1);
    server.join(&links["seats"][0]).answer("gamble");
    drop(server);
    assert_eq!(Server::start(&desk, "g").join(&links["seats"][0]).state["can_undo"], false);
}

#[test]
fn undo_is_offered_while_a_screen_is_handed_over() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let links = server.table(json!({ "game": "g", "seats": ["human", "human"], "hot_seat": true }));
    let mut screen = server.join(&links["hot_seat"]);
    screen.ask(json!({ "type": "sit", "seat": 0 }));
    screen.answer("1");
    screen.answer("2");
    let handing_over = screen.ask(json!({ "type": "sit", "seat": null }));
    assert_eq!((&handing_over["can_undo"], &handing_over["undo_seat"]), (&json!(true), &json!(0)));
    assert_eq!(screen.ask(json!({ "type": "undo" }))["view"]["waiting_for"], json!([0, 1]));
}

#[test]
fn against_bots_an_answer_is_taken_back_at_once_and_the_log_keeps_that() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let links = server.table(json!({ "game": "g", "seats": ["human", "random"], "take_backs": true }));
    let mut red = server.join(&links["seats"][0]);
    red.answer("gamble");
    red.until(|state| !state["prompt"].is_null());
    assert_eq!(points(&red.ask(json!({ "type": "take_back" }))), [0, 0]);
    red.answer("one");
    drop(server);
    let red = Server::start(&desk, "g").join(&links["seats"][0]);
    assert_eq!(red.log[..3], ["Round 1", "Red took back an answer", "Red: Points 0 → 1"]);
}

#[test]
fn among_people_taking_back_needs_everybodys_consent() {
    let desk = open_game();
    desk.edit("g/game.toml", "players = 2", "players = 3");
    let server = Server::start(&desk, "g");
    let links = server.table(json!({ "game": "g", "seats": ["human", "human", "human"], "take_backs": true }));
    let [mut red, mut blue, mut green] = [0, 1, 2].map(|seat| server.join(&links["seats"][seat]));
    let consent = |agree| json!({ "type": "consent", "agree": agree });
    red.answer("two");
    blue.answer("one");
    red.ask(json!({ "type": "take_back" }));
    blue.ask(consent(true));
    assert_eq!(green.ask(consent(false))["proposal"]["refused_by"], 2);
    assert_eq!(green.send(&consent(true))["type"], "refused");
    red.ask(json!({ "type": "take_back" }));
    red.ask(consent(true));
    assert_eq!(server.join(&links["spectator"]).send(&consent(true))["type"], "refused");
    assert_eq!(points(&green.ask(consent(true))), [2, 1], "Blue must agree afresh");
    assert_eq!(points(&blue.ask(consent(true))), [0, 0]);
    assert_eq!(blue.log, ["Round 1", "Red took back an answer, with everybody's consent"]);
}
