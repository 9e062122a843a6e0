//! Editing the rules of a game in play.

use serde_json::{Value, json};

use super::{Client, Server, open_game, points, secret_game};

#[test]
fn edits_reach_a_game_in_play() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let links = server.pair(1);
    let [mut red, mut host] = [&links["seats"][0], &links["host"]].map(|link| server.join(link));
    red.answer("3");
    desk.edit("g/scripts/s.rhai", "Second?", "And then?");
    red.until(|state| state["prompt"]["text"] == "And then?");
    desk.edit("g/scripts/s.rhai", "seat.bid", "seat.bdi");
    assert!(
        red.until(|state| state["edit"]["kind"] == "broken")["edit"]["error"]
            .as_str()
            .unwrap()
            .contains("did you mean `bid`?")
    );
    assert_eq!(red.answer("1")["type"], "accepted");
    desk.edit("g/scripts/s.rhai", "seat.bdi", "seat.bid").edit(
        "g/scripts/s.rhai",
        "\"First?\", 1..=3",
        "\"First?\", 1..=2",
    );
    assert_eq!(host.until(|state| state["edit"]["kind"] == "misfit")["edit"]["input"], 2);
    host.send(&json!({ "type": "rules", "rewind": false }));
    assert_eq!((&host.catch_up()["edit"], &red.catch_up()["prompt"]), (&Value::Null, &Value::Null));
    desk.edit("g/scripts/s.rhai", "Go on?", "Sure?");
    host.until(|state| state["edit"]["kind"] == "misfit");
    host.send(&json!({ "type": "rules", "rewind": true }));
    assert_eq!(
        red.until(|state| state["prompt"]["text"] == "First?")["prompt"]["choices"].as_array().unwrap().len(),
        2
    );
}

/// Ann, who is the host, has scored 2 and then 1, and Bo 1.
fn table_in_its_second_round(server: &Server, mods: &[&str]) -> (Value, Client) {
    let links = server.table(json!({ "game": "g", "seats": ["human", "human"], "names": ["Ann", "Bo"], "mods": mods }));
    let (mut ann, mut bo) = (as_host(server, &links), server.join(&links["seats"][1]));
    ann.answer("two");
    bo.answer("one");
    ann.answer("one");
    (links, ann)
}

fn as_host(server: &Server, links: &Value) -> Client {
    let mut ann = server.join(&links["seats"][0]);
    ann.ask(json!({ "type": "host", "key": links["host"].as_str().unwrap().trim_start_matches("/t/") }));
    ann
}

#[test]
fn an_edit_that_changes_past_results_says_so_and_can_be_taken_back() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let (links, mut ann) = table_in_its_second_round(&server, &[]);
    desk.edit("g/scripts/s.rhai", "How much", "How many");
    assert_eq!(ann.until(|state| state["edit"]["kind"] == "taken")["edit"]["changes"], json!([]));
    desk.edit("g/scripts/s.rhai", "else { 2 }", "else { 5 }");
    assert_eq!(
        ann.until(|state| points(state) == [6, 1])["edit"]["changes"],
        json!([
            "Ann: Points was 3, and is now 6",
            "The log differs from Round 1 on: it said \"Ann: Points 0 → 2\", and now says \"Ann: Points 0 → 5\"",
        ])
    );
    server.join(&links["seats"][1]).answer("two");
    drop(server);
    let server = Server::start(&desk, "g");
    let mut ann = as_host(&server, &links);
    assert_eq!(points(&ann.ask(json!({ "type": "undo_edit" }))), [3, 3], "play since the edit is kept");
    assert_eq!(ann.log.last().unwrap(), "The host took back an edit to the rules");
    drop(server);
    let server = Server::start(&desk, "g");
    assert_eq!(points(&as_host(&server, &links).state), [3, 3], "the same files are not taken up again");
}

#[test]
fn a_move_that_no_longer_fits_is_named_and_going_back_can_be_undone() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let (_, mut ann) = table_in_its_second_round(&server, &[]);
    desk.edit("g/scripts/s.rhai", "[\"one\", ", "[");
    let misfit = ann.until(|state| state["edit"]["kind"] == "misfit")["edit"].clone();
    assert_eq!(
        misfit["about"],
        "Bo's answer \"one\" to \"How much, Bo?\" in Round 1. Now `one` is not one of the choices"
    );
    assert_eq!(misfit["answers_lost"], 2);
    assert_eq!(points(&ann.ask(json!({ "type": "rules", "rewind": true }))), [2, 0]);
    desk.edit("g/scripts/s.rhai", "How much", "How many");
    ann.until(|state| state["edit"]["count"] == 2);
    assert_eq!(points(&ann.ask(json!({ "type": "undo_edit" }))), [3, 1], "a further edit loses nothing");
    assert!(!ann.log.iter().any(|line| line.contains("went back")), "{:?}", ann.log);
}

#[test]
fn a_host_is_not_told_a_rivals_secret_answer_that_no_longer_fits() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let links = server.pair(1);
    server.join(&links["seats"][1]).answer("3");
    let mut red = as_host(&server, &links);
    desk.edit("g/scripts/s.rhai", "1..=3", "1..=2");
    assert_eq!(red.until(|state| state["edit"]["kind"] == "misfit")["edit"]["about"], "an answer of Blue's");
}

#[test]
fn keeping_the_old_rules_is_not_asked_again_after_a_restart() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let (links, mut ann) = table_in_its_second_round(&server, &[]);
    desk.edit("g/scripts/s.rhai", "[\"one\", ", "[");
    ann.until(|state| state["edit"]["kind"] == "misfit");
    ann.ask(json!({ "type": "rules", "rewind": false }));
    drop(server);
    assert_eq!(as_host(&Server::start(&desk, "g"), &links).state["edit"], Value::Null);
}

#[test]
fn an_edit_to_one_of_the_games_own_mods_is_noticed_however_the_folder_is_spelt() {
    let desk = open_game();
    desk.write("g/mods/rich/mod.toml", "[mod]\nid = 'rich'\noverrides = ['worth']");
    desk.write("g/mods/rich/scripts/s.rhai", "fn worth(pick) { 2 }");
    let (links, _) = table_in_its_second_round(&Server::start(&desk, "g"), &["rich"]);
    let absolute = desk.path().join("g").display().to_string();
    for (worth, spelling) in (3..).zip(["g", "./g", "g/", "g/game.toml", "g/../g", &absolute]) {
        let server = Server::start(&desk, spelling);
        let mut ann = as_host(&server, &links);
        desk.write("g/mods/rich/scripts/s.rhai", "fn worth(pick) { pikc }");
        ann.until(|state| state["edit"]["error"].as_str().is_some_and(|error| error.contains("no variable `pikc`")));
        desk.write("g/mods/rich/scripts/s.rhai", format!("fn worth(pick) {{ {worth} }}"));
        ann.until(|state| points(state) == [2 * worth, worth]);
    }
}

#[test]
fn a_broken_edit_does_not_keep_the_server_from_starting() {
    let desk = open_game();
    let (links, _) = table_in_its_second_round(&Server::start(&desk, "g"), &[]);
    desk.edit("g/game.toml", "[game]", "[game");
    let server = Server::start(&desk, "g");
    let mut bo = server.join(&links["seats"][1]);
    assert_eq!(
        (bo.answer("one")["type"].clone(), bo.state["edit"]["kind"].clone()),
        (json!("accepted"), json!("broken"))
    );
    assert!(server.request("GET /api/games", "", "").1.contains("g/game.toml:1"));
    desk.edit("g/game.toml", "[game", "[game]");
    bo.until(|state| state["edit"].is_null());
    server.pair(1);
}

#[test]
fn a_draw_that_no_longer_fits_is_named_by_its_zone() {
    let desk = secret_game();
    let server = Server::start(&desk, "g");
    let mut red = as_host(&server, &server.pair(1));
    desk.edit("g/scripts/s.rhai", "draw(game.deck, seats[0].hand)", "roll(\"d6\")");
    let about = red.until(|state| state["edit"]["kind"] == "misfit")["edit"]["about"].clone();
    assert_eq!(about, "the draw of a card from the deck before the first answer");
}

#[test]
fn an_edit_that_would_have_ended_the_game_already_says_so() {
    let desk = open_game();
    let server = Server::start(&desk, "g");
    let (_, mut ann) = table_in_its_second_round(&server, &[]);
    desk.edit("g/game.toml", "default = 30", "default = 2");
    let about = ann.until(|state| state["edit"]["kind"] == "misfit")["edit"]["about"].clone();
    assert!(about.as_str().unwrap().ends_with("in Round 1. Now the game would be over by then"), "{about}");
}
